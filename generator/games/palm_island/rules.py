"""The game for one player count."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from generator.engine import Area, Bot, Flaw, Kit, Rules
from generator.games.palm_island.bots.heuristic import HeuristicBot
from generator.games.palm_island.bots.search import SearchBot
from generator.games.palm_island.components import Components
from generator.games.palm_island.display import show_table
from generator.games.palm_island.flaws import find_flaws
from generator.games.palm_island.goals import Goals, read_achievements, read_ratings
from generator.games.palm_island.moves import Pass
from generator.games.palm_island.state import EVENTS, PalmIslandState
from generator.games.palm_island.view import View


class PalmIsland(Rules):
    bots: ClassVar[Mapping[str, type[Bot]]] = {"heuristic": HeuristicBot, "search": SearchBot}

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.components = components = Components(kit)
        self.goals = Goals(read_ratings(kit), read_achievements(kit))
        self.passes = {card: Pass(card) for deck in components.decks for card in deck}

        # The game always ends, however many cards and rounds a designer gives it.
        self.move_cap = len(self.passes) * max(components.rounds) + 1
        ratings = [rating.event for rating in self.goals.ratings]
        achievements = [achievement.event for achievement in self.goals.achievements]
        self.event_names = (*EVENTS, *ratings, *achievements)

    @classmethod
    def check(cls, kit: Kit) -> Iterable[Flaw]:
        return find_flaws(kit)

    def start(self, rng: Random) -> PalmIslandState:
        return PalmIslandState(self.components, self.passes, self.goals, rng)

    def show(self, view: View) -> Sequence[Area]:
        return list(show_table(view, self.components))
