"""Every card on every half, and what a stock of stored cards lets it do."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Protocol

from generator.engine import Card, Kit
from generator.games.palm_island.cards import (
    START,
    Half,
    is_round_card,
    player_decks,
    printed_sides,
    read_half,
    read_rounds,
)
from generator.games.palm_island.costs import Amount, payments, read_resources


@dataclass(frozen=True, slots=True)
class Facing:
    """A design with one half up. Its copies share it, and `number` indexes the bots' tables."""

    number: int
    design: int = field(compare=False)
    half: Half = field(compare=False)


class Option(NamedTuple):
    """One way to use a card. `spent` and `given_up` are indexes into the stock."""

    action: str
    becomes: Facing
    spent: tuple[int, ...]
    given_up: tuple[int, ...]
    overpaid: int


class Components:
    """The kit, read once. The game and the search both take what is legal from `options`."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.resources = read_resources(kit)
        self.limit = kit.setting("storage_limit", int, at_least=1)
        self.decks = player_decks(kit)
        self.rounds = [read_rounds(next(filter(is_round_card, deck))) for deck in self.decks]
        self.facings: list[Facing] = []
        self.sides: dict[int, dict[str, Facing]] = {}
        """The facings of each design."""
        for deck in self.decks:
            for card in deck:
                if card.design not in self.sides:
                    self._add(card)
        halves = [facing.half for facing in self.facings]
        # The same few stocks recur in every game.
        self.options = lru_cache(maxsize=1 << 16)(self._options)
        self.scoring_names = list(dict.fromkeys(half.name for half in halves if half.stars))

    def _add(self, card: Card) -> None:
        # The round card gets one half with no arrows, so nobody can use it.
        halves = [read_half(card, side, self.resources) for side in printed_sides(card)]
        sides = self.sides[card.design] = {}
        for half in halves or [Half(card.name, START)]:
            sides[half.side] = Facing(len(self.facings), card.design, half)
            self.facings.append(sides[half.side])

    def _options(self, facing: Facing, stock: tuple[Amount, ...]) -> tuple[Option, ...]:
        """Each way to use a card, given what the stored cards produce."""
        options = []
        for action, cost, _, to in facing.half.arrows:
            becomes = self.sides[facing.design][to]
            for spent, overpaid in _ways_to_pay(cost, stock):
                if action == "store" and len(stock) - len(spent) >= self.limit:
                    for card in range(len(stock)):
                        options.append(Option(action, becomes, spent, (card,), overpaid))
                else:
                    options.append(Option(action, becomes, spent, (), overpaid))
        return tuple(options)


class HasComponents(Protocol):
    """All that a bot needs of the game's `Rules`."""

    components: Components


@lru_cache(maxsize=1 << 16)
def _ways_to_pay(
    cost: tuple[Amount, ...], stock: tuple[Amount, ...]
) -> tuple[tuple[tuple[int, ...], int], ...]:
    """Each set of cards that can be spent, with the resources that it wastes."""
    # Cards that cover two alternatives make one move, since no change is given either way.
    ways: dict[tuple[int, ...], int] = {}
    for price in cost:
        for spent in payments(price, stock):
            overpaid = sum(sum(stock[card]) for card in spent) - sum(price)
            ways[spent] = min(overpaid, ways.get(spent, overpaid))
    return tuple(ways.items())
