"""Every choice in the game. `MoveBook` builds each of them once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from generator.engine import Card, Move, list_text
from generator.games.harvest_island.components import FERTILISERS, Components, Plot, fruit_label


@dataclass(frozen=True, slots=True)
class Sow(Move):
    card: Card
    plot: Plot

    def __str__(self) -> str:
        return f"Sow {fruit_label(self.card)} in {self.plot}"

    def menu(self) -> Sequence[str]:
        return ("Sow", fruit_label(self.card))


@dataclass(frozen=True, slots=True)
class Plant(Move):
    card: Card
    plot: Plot

    def __str__(self) -> str:
        return f"Plant {fruit_label(self.card)} in {self.plot}"


@dataclass(frozen=True, slots=True)
class Fertilise(Move):
    card: Card
    plot: Plot

    def __str__(self) -> str:
        return f"Fertilise {self.plot}"


@dataclass(frozen=True, slots=True)
class Release(Move):
    card: Card

    def __str__(self) -> str:
        return f"Release {fruit_label(self.card)} to Storage"

    def uses(self) -> Iterable[Card]:
        return ()  # A card that is only ever thrown away should be reported as unused.


@dataclass(frozen=True, slots=True)
class Harvest(Move):
    plots: tuple[Plot, ...]

    def __str__(self) -> str:
        return f"Harvest {list_text(self.plots)}"


@dataclass(frozen=True, slots=True)
class Draw(Move):
    def __str__(self) -> str:
        return "Draw from the season pile"

    def kind(self) -> str:
        return "Draw from the pile"


@dataclass(frozen=True, slots=True)
class Take(Move):
    card: Card

    def __str__(self) -> str:
        return f"Take {fruit_label(self.card)} from the Supply"

    def kind(self) -> str:
        return "Take from the Supply"

    def uses(self) -> Iterable[Card]:
        return ()


@dataclass(frozen=True, slots=True)
class DrawFertiliser(Move):
    def __str__(self) -> str:
        return "Draw a Fertiliser"

    def kind(self) -> str:
        return str(self)


@dataclass(frozen=True, slots=True)
class Decline(Move):
    """A Fertiliser is optional even when there is nothing else to draw."""

    def __str__(self) -> str:
        return "Decline the Fertiliser"

    def kind(self) -> str:
        return str(self)


@dataclass(frozen=True, slots=True)
class Expose(Move):
    """The owner's choice between fields that are tied for fullest."""

    plot: Plot

    def __str__(self) -> str:
        return f"Let the catastrophe strike {self.plot}"

    def kind(self) -> str:
        return "Break a catastrophe tie"


DRAW, DRAW_FERTILISER, DECLINE = Draw(), DrawFertiliser(), Decline()


class FruitMoves:
    """The moves of one fruit card."""

    __slots__ = ("label", "name", "plant", "sow_or_release", "take")

    def __init__(self, card: Card, plots: Sequence[Plot]) -> None:
        self.name = card.name
        self.label = fruit_label(card)
        self.take = Take(card)
        self.plant = [Plant(card, plot) for plot in plots]
        sow, release = [Sow(card, plot) for plot in plots], Release(card)
        self.sow_or_release: list[list[Move]] = [
            [*(move for move in sow if not sown & move.plot.bit), release]
            for sown in range(1 << len(plots))
        ]


class MoveBook:
    """Listing the legal moves is most of a game's work, so it only looks them up here.

    `harvests` and `sow_or_release` are indexed by the bits of the plots that hold a seed, and the
    other lists by a plot's index.
    """

    def __init__(self, components: Components) -> None:
        plots = components.plots
        self.fruit = {card: FruitMoves(card, plots) for card in components.fruit}
        self.fertilise = {
            card: [Fertilise(card, plot) for plot in plots]
            for card in components.kit.cards(FERTILISERS)
        }
        self.expose = [Expose(plot) for plot in plots]
        self.harvests = [
            _harvests([plot for plot in plots if sown & plot.bit])
            for sown in range(1 << len(plots))
        ]


def _harvests(sown: Sequence[Plot]) -> list[Harvest]:
    return [Harvest(some) for size in range(len(sown)) for some in combinations(sown, size + 1)]
