"""Ties the parts of the game to the rules protocol."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from generator.engine import Area, Bot, Flaw, Kit, Rules
from generator.games.hot_potato_harvest.bots.heuristic import HeuristicBot
from generator.games.hot_potato_harvest.bots.search import SearchBot
from generator.games.hot_potato_harvest.components import Components
from generator.games.hot_potato_harvest.display import show_table
from generator.games.hot_potato_harvest.flaws import find_flaws
from generator.games.hot_potato_harvest.state import HotPotatoHarvestState
from generator.games.hot_potato_harvest.view import View


class HotPotatoHarvest(Rules):
    bots: ClassVar[Mapping[str, type[Bot]]] = {"heuristic": HeuristicBot, "search": SearchBot}
    event_names = (
        "harvests",
        "all-potato harvests",
        "poison potatoes",
        "thefts",
        "wrong guesses",
        "potatoes dug up",
        "cards taken as a penalty",
        "crops lost to weather",
        "turns with no Sow or Reap",
        "seeds ran out",
        "reshuffles",
        "short hands",
    )

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.components = components = Components(kit)
        # The weather ends every game, so let a designer's long one run its course.
        settings = components.settings
        longest_turn = 2 * settings.perfect_season_actions + settings.field_size + 6
        longest_game = kit.players * longest_turn * (len(components.weather) + 1)
        self.move_cap = max(self.move_cap, longest_game)

    @classmethod
    def check(cls, kit: Kit) -> Iterable[Flaw]:
        return find_flaws(kit)

    def start(self, rng: Random) -> HotPotatoHarvestState:
        return HotPotatoHarvestState(self.components, rng)

    def show(self, view: View) -> Sequence[Area]:
        return show_table(view, self.components)
