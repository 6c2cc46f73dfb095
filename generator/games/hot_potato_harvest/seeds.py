"""The seed packets that belong to nobody."""

from dataclasses import dataclass, replace
from random import Random

from generator.engine import Card
from generator.games.hot_potato_harvest.components import CardSet, card_set
from generator.games.hot_potato_harvest.farm import Farm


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
