"""The game as cardmill sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import ClassVar

from generator.engine import Area, Bot, Flaw, Kit, Rules
from generator.games.harvest_island import display
from generator.games.harvest_island.bots.heuristic import Grower
from generator.games.harvest_island.bots.priors import Forecast
from generator.games.harvest_island.bots.search import Planner
from generator.games.harvest_island.components import Box
from generator.games.harvest_island.flaws import flaws
from generator.games.harvest_island.moves import MoveBook
from generator.games.harvest_island.state import Island
from generator.games.harvest_island.view import View


class HarvestIsland(Rules):
    bots: ClassVar[Mapping[str, type[Bot]]] = {"heuristic": Grower, "search": Planner}
    event_names = (
        "harvests",
        "medals",
        "medals changing hands",
        "markers raised",
        "catastrophes",
        "fruit lost to weather",
        "weather cancelled",
        "fertilisers drawn",
        "supplies replaced",
    )

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.box = Box(kit)
        self.book = MoveBook(self.box)
        # A much larger deck makes a longer game, which is not a stalled one.
        self.move_cap = max(self.move_cap, 50 * len(self.box.season_of))

    @cached_property
    def forecast(self) -> Forecast:
        """Worked out once, for every bot of every play."""
        return Forecast(self.box)

    @classmethod
    def check(cls, kit: Kit) -> Iterable[Flaw]:
        return flaws(kit)

    def start(self, rng: Random) -> Island:
        return Island(self.box, self.book, rng)

    def show(self, view: View) -> Sequence[Area]:
        return display.show(self.box, view)
