"""Every choice in the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from generator.engine import Card, Move, count_text, player_name

Cell = str
"""A place in a field: a row letter and a column number, from A1 at the top left."""


def packet(card: Card) -> str:
    """All that tells one seed packet from another."""
    return f"{card.name} ({card.colour}, {card.season})"


@dataclass(frozen=True, slots=True)
class Sow(Move):
    """Puts one seed face down. `card` stands for any copy of it in the hand."""

    card: Card
    cell: Cell

    def __str__(self) -> str:
        return f"{self.kind()} {packet(self.card)} in {self.cell}"

    def public(self) -> str:
        return f"{self.kind()} a seed in {self.cell}"

    def menu(self) -> Sequence[str]:
        return (self.kind(), packet(self.card))


@dataclass(frozen=True, slots=True)
class Plant(Sow):
    """The same, at set-up."""


@dataclass(frozen=True, slots=True)
class Reap(Move):
    """Turns up one of your own cards."""

    card: Card
    cell: Cell

    def __str__(self) -> str:
        return f"{self.kind()} {packet(self.card)} in {self.cell}"


@dataclass(frozen=True, slots=True)
class Ripen(Reap):
    """The same, by the weather: of any season, and with no harvest after it."""


# Never changed, but not frozen: many are made in each game, and frozen ones are slow to make.
@dataclass(slots=True, unsafe_hash=True)
class Harvest(Move):
    """`cards` lie in `cells`. The potatoes in the `poisoned` cells change colour."""

    cells: tuple[Cell, ...]
    cards: tuple[Card, ...]
    poisoned: tuple[Cell, ...]
    points: int

    def __str__(self) -> str:
        crops = ", ".join(
            f"{'poison ' if cell in self.poisoned else ''}{card.name} {cell}"
            for cell, card in zip(self.cells, self.cards, strict=True)
        )
        return f"Harvest {crops} for {count_text(self.points, 'point')}"

    def kind(self) -> str:
        return "Harvest with poison" if self.poisoned else "Harvest"

    def menu(self) -> Sequence[str]:
        crops = zip(self.cells, self.cards, strict=True)
        return (self.kind(), *(f"with {card.name} {cell}" for cell, card in crops))

    def uses(self) -> Iterable[Card]:
        return self.cards


@dataclass(frozen=True, slots=True)
class Gossip(Move):
    """Asks which of a rival's cards have `value` as their `trait`: colour or season."""

    rival: int
    trait: str
    value: str

    @property
    def predicate(self) -> str:
        return f"are {self.value}" if self.trait == "colour" else f"grow in {self.value}"

    def __str__(self) -> str:
        return f"Ask {player_name(self.rival)} which cards {self.predicate}"

    def menu(self) -> Sequence[str]:
        return ("Gossip", player_name(self.rival))


@dataclass(frozen=True, slots=True)
class Till(Move):
    """Turns up a rival's card. Only the name of `guess` counts, not its season."""

    rival: int
    cell: Cell
    guess: Card | None

    def __str__(self) -> str:
        name = self.guess.name if self.guess else "nothing"
        return f"Till {player_name(self.rival)}'s {self.cell}, naming {name}"

    def kind(self) -> str:
        return "Till, naming a card" if self.guess else "Till, naming nothing"

    def menu(self) -> Sequence[str]:
        naming = f"Name something {self.guess.colour}" if self.guess else "Name nothing"
        return ("Till", player_name(self.rival), self.cell, naming)

    def uses(self) -> Iterable[Card]:
        return ()  # to name a card is not to use it


@dataclass(frozen=True, slots=True)
class Take(Move):
    """The penalty for a failed Till: the tiller loses a face-up card to you."""

    rival: int
    card: Card
    cell: Cell

    def __str__(self) -> str:
        return f"Take {packet(self.card)} from {player_name(self.rival)}'s {self.cell}"


@dataclass(frozen=True, slots=True)
class PlaceLoot(Move):
    """Lays a card won from a rival face up in your own field."""

    card: Card
    cell: Cell

    def __str__(self) -> str:
        return f"Place {packet(self.card)} face up in {self.cell}"

    def kind(self) -> str:
        return "Place"


@dataclass(frozen=True, slots=True)
class Discard(Move):
    """Gives up a face-up card to the weather."""

    card: Card
    cell: Cell

    def __str__(self) -> str:
        return f"Discard {packet(self.card)} from {self.cell}"

    def uses(self) -> Iterable[Card]:
        return ()


@dataclass(frozen=True, slots=True)
class Pass(Move):
    words: str

    def __str__(self) -> str:
        return self.words


NO_WORK = Pass("Pass, with nothing to sow or reap")
NO_MEDDLING = Pass("Pass, unable to gossip or till")
NO_TILLING = Pass("Do not till")
NO_MORE_ACTIONS = Pass("Take no more actions")
NO_HARVEST = Pass("Do not harvest")
NO_RIPENING = Pass("Turn nothing up")
NO_PENALTY = Pass("Waive the penalty")
