"""Where the seed packets lie: in a player's farm, or in the piles that belong to nobody."""

from dataclasses import dataclass, field, replace
from random import Random

from generator.engine import Card
from generator.games.hot_potato_harvest.components import CardSet, card_set
from generator.games.hot_potato_harvest.moves import Cell, Harvest
from generator.games.hot_potato_harvest.view import Deed, FarmView


@dataclass(slots=True)
class Farm:
    """A clue is the set of packets that a hidden card could be, by all that was said and shown."""

    hand: list[Card]
    hand_clue: CardSet
    up: dict[Cell, Card] = field(default_factory=dict)
    down: dict[Cell, Card] = field(default_factory=dict)
    clues: dict[Cell, CardSet] = field(default_factory=dict)
    harvests: tuple[Harvest, ...] = ()
    score: int = 0
    deeds: list[Deed] = field(default_factory=list)

    def empty(self, cells: list[Cell]) -> list[Cell]:
        up, down = self.up, self.down
        return [cell for cell in cells if cell not in down and cell not in up]

    def sow(self, card: Card, cell: Cell) -> None:
        self.hand.remove(card)
        self.down[cell] = card
        self.clues[cell] = self.hand_clue

    def turn_up(self, cell: Cell) -> Card:
        del self.clues[cell]
        card = self.up[cell] = self.down.pop(cell)
        return card

    def harvest(self, harvest: Harvest) -> None:
        for cell in harvest.cells:
            del self.up[cell]
        self.harvests += (harvest,)
        self.score += harvest.points

    def own_up(self, cards: CardSet) -> list[Cell]:
        """Tells everyone which face-down cards are in a set, and so which are not."""
        matches = []
        for cell, card in self.down.items():
            if cards >> card.serial & 1:
                matches.append(cell)
                self.clues[cell] &= cards
            else:
                self.clues[cell] &= ~cards
        return sorted(matches)

    def view(self) -> FarmView:
        return FarmView(
            self.up.copy(),
            self.clues.copy(),
            len(self.hand),
            self.harvests,
            self.score,
            tuple(self.deeds),
        )

    def copy(self) -> "Farm":
        return Farm(
            self.hand.copy(),
            self.hand_clue,
            self.up.copy(),
            self.down.copy(),
            self.clues.copy(),
            self.harvests,
            self.score,
            self.deeds.copy(),
        )


@dataclass(slots=True)
class Seeds:
    """`removed` is what `remove_at_random` took. Clues are as in `Farm`."""

    pile: list[Card]
    removed: list[Card]
    discards: list[Card]
    pile_clue: CardSet
    removed_clue: CardSet

    def reshuffle(self, farms: list[Farm], rng: Random) -> CardSet:
        """Makes a new pile of the discards, and returns them."""
        self.pile, self.discards = self.discards, []
        rng.shuffle(self.pile)
        # Everyone has seen these cards, and knows that they lie nowhere else.
        self.pile_clue = recycled = card_set(self.pile)
        self.removed_clue &= ~recycled
        for farm in farms:
            farm.hand_clue &= ~recycled
            farm.clues = {cell: clue & ~recycled for cell, clue in farm.clues.items()}
        return recycled

    def copy(self) -> "Seeds":
        return replace(
            self, pile=self.pile.copy(), removed=self.removed.copy(), discards=self.discards.copy()
        )
