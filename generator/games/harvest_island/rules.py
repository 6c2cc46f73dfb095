"""The game as cardmill sees it."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from generator.engine import Area, Bot, Flaw, Kit, Rules
from generator.games.harvest_island.bots.heuristic import HeuristicBot
from generator.games.harvest_island.bots.search import SearchBot
from generator.games.harvest_island.components import Components
from generator.games.harvest_island.display import show_table
from generator.games.harvest_island.flaws import find_flaws
from generator.games.harvest_island.moves import MoveBook
from generator.games.harvest_island.state import HarvestIslandState
from generator.games.harvest_island.view import View


class HarvestIsland(Rules):
    bots: ClassVar[Mapping[str, type[Bot]]] = {"heuristic": HeuristicBot, "search": SearchBot}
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
        self.components = Components(kit)
        self.book = MoveBook(self.components)
        # A much larger deck makes a longer game, which is not a stalled one.
        self.move_cap = max(self.move_cap, 50 * len(self.components.season_of))

    @classmethod
    def check(cls, kit: Kit) -> Iterable[Flaw]:
        return find_flaws(kit)

    def start(self, rng: Random) -> HarvestIslandState:
        return HarvestIslandState(self.components, self.book, rng)

    def show(self, view: View) -> Sequence[Area]:
        return show_table(view, self.components)
