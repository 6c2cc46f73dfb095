"""What one player may know."""

from typing import NamedTuple

from generator.games.palm_island.island import Island


class View(NamedTuple):
    """Nothing is hidden: the decks may be looked through before the start."""

    seat: int
    islands: tuple[Island, ...]

    @property
    def own(self) -> Island:
        return self.islands[self.seat]
