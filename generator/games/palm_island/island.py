"""One player's deck. It never changes, so a view or a copy of the game can share it."""

from dataclasses import dataclass
from typing import NamedTuple

from generator.engine import Card
from generator.games.palm_island.components import Facing


# Never changed, but not frozen: many are made in each game, and frozen ones are slow to make.
@dataclass(slots=True, unsafe_hash=True)
class Held:
    """A card as it lies in the deck."""

    card: Card
    facing: Facing
    stored: bool = False


class Island(NamedTuple):
    deck: tuple[Held, ...]
    """From the first card to the last, with the round card among them."""
    round_card: Card
    rounds: int
    round: int = 1

    @property
    def finished(self) -> bool:
        return self.round > self.rounds

    @property
    def cards_left(self) -> int:
        """How many cards lie ahead of the round card."""
        return [held.card for held in self.deck].index(self.round_card)

    @property
    def buildings(self) -> list[Held]:
        return [held for held in self.deck if held.card is not self.round_card]

    @property
    def stock(self) -> list[tuple[int, Held]]:
        """The stored cards with their places, the next to expire first."""
        return [(place, held) for place, held in enumerate(self.deck) if held.stored]

    @property
    def stars(self) -> int:
        return sum([held.facing.half.stars for held in self.deck])

    @property
    def levels(self) -> int:
        return sum(held.facing.half.level for held in self.deck)
