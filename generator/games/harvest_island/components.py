"""The kit, read once into the form that play needs."""

from collections import Counter
from dataclasses import dataclass
from math import inf
from typing import Protocol, Self

from generator.engine import Card, Kit

SEASONS, FERTILISERS, FIELDS, MEDALS = "seasons", "fertilisers", "fields", "medals"
FRUIT, WEATHER = "fruit", "weather"
UNLIMITED = "any"


@dataclass(frozen=True, slots=True)
class Settings:
    hand_size: int
    cards_a_turn: int
    supply_at_start: int
    storage_at_start: int
    storage_limit: int
    catastrophe_at: int
    medal_minimum: int
    medal_maximum: int
    medal_points: int
    fertiliser_for_medals: int
    unharvested_points: int

    @classmethod
    def of(cls, kit: Kit) -> Self:
        def whole(name: str, least: int) -> int:
            return kit.setting(name, int, at_least=least)

        return cls(
            hand_size=whole("hand_size", 1),
            cards_a_turn=whole("cards_a_turn", 1),
            supply_at_start=whole("supply_at_start", 0),
            storage_at_start=whole("storage_at_start", 0),
            storage_limit=whole("storage_limit", 1),
            catastrophe_at=whole("catastrophe_at", 1),
            medal_minimum=whole("medal_minimum", 1),
            medal_maximum=whole("medal_maximum", 1),
            medal_points=whole("medal_points", 0),
            fertiliser_for_medals=whole("fertiliser_for_medals", 0),
            unharvested_points=whole("unharvested_points", 0),
        )

    def fruit_to_deal(self, players: int) -> int:
        return self.supply_at_start + self.storage_at_start + players * self.hand_size


@dataclass(frozen=True, slots=True)
class Plot:
    """A field card, as every player has it."""

    index: int
    """Its place in a farm."""
    bit: int
    """2 ** index, so that a set of plots is one small number."""
    name: str
    holds: float

    def __str__(self) -> str:
        return f"the {self.name}"


class Components:
    """The parts of the game that never change, shared by every play of it."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.players = kit.players
        self.settings = Settings.of(kit)
        piles = kit.piles(SEASONS)
        self.season_of = {card: season for season, pile in piles.items() for card in pile}
        self.fruit = [card for card in self.season_of if card.kind == FRUIT]
        self.medals = {str(medal.fruit): medal for medal in kit.cards(MEDALS)}
        # Moves and ties follow this order, so the order in which cards are written changes no game.
        fields = tuple(sorted(kit.cards(FIELDS), key=lambda card: (_holds(card), card.name)))
        # Copies of a design lie together, so dealing them round gives everyone the same set.
        self.field_cards = [fields[seat :: kit.players] for seat in range(kit.players)]
        self.plots = _plots(self.field_cards[0])
        self.pile_sizes = {
            season: max(0, len(pile) - kit.removed(SEASONS, season))
            for season, pile in piles.items()
        }

    def piles_left(self, cards_left: int) -> dict[str, int]:
        """The size of each pile, in drawing order, when they hold this many cards in all."""
        sizes = {}
        for season, size in reversed(self.pile_sizes.items()):
            sizes[season] = min(size, cards_left)
            cards_left -= sizes[season]
        return dict(reversed(sizes.items()))


def _plots(cards: tuple[Card, ...]) -> tuple[Plot, ...]:
    names = [card.name.lower() or "field" for card in cards]
    copies = Counter(names)
    plots = []
    for index, (card, name) in enumerate(zip(cards, names, strict=True)):
        if copies[name] > 1:
            name = f"{name} #{names[: index + 1].count(name)}"
        plots.append(Plot(index, 1 << index, name, _holds(card)))
    return tuple(plots)


def _holds(field: Card) -> float:
    return inf if field.holds == UNLIMITED else int(field.holds)


class HasComponents(Protocol):
    """All that a bot needs of the game's `Rules`."""

    components: Components


def fruit_label(fruit: Card) -> str:
    """All that tells fruit cards apart in play: "Mango 6"."""
    return f"{fruit.name} {int(fruit.points)}"
