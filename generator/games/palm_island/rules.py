"""The game for one player count."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from generator.engine import Area, Bot, Flaw, Kit, Rules
from generator.games.palm_island.bots.heuristic import Heuristic
from generator.games.palm_island.bots.search import Planner
from generator.games.palm_island.components import Catalogue
from generator.games.palm_island.display import draw
from generator.games.palm_island.flaws import find_flaws
from generator.games.palm_island.goals import read_achievements, read_ratings
from generator.games.palm_island.island import View
from generator.games.palm_island.moves import Pass
from generator.games.palm_island.state import EVENTS, PalmIslandState


class PalmIsland(Rules):
    bots: ClassVar[Mapping[str, type[Bot]]] = {"heuristic": Heuristic, "search": Planner}

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.catalogue = catalogue = Catalogue(kit)
        self.ratings = read_ratings(kit)
        self.achievements = read_achievements(kit)
        self.passes = {card: Pass(card) for deck in catalogue.decks for card in deck}
        self.scoring_names = list(
            dict.fromkeys(face.half.name for face in catalogue.faces if face.half.stars)
        )
        # The game always ends, however many cards and rounds a designer gives it.
        self.move_cap = len(self.passes) * max(catalogue.rounds) + 1
        goals = [goal.event for goal in self.ratings] + [goal.event for goal in self.achievements]
        self.event_names = (*EVENTS, *goals)

    @classmethod
    def check(cls, kit: Kit) -> Iterable[Flaw]:
        return find_flaws(kit)

    def start(self, rng: Random) -> PalmIslandState:
        return PalmIslandState(self, rng)

    def show(self, view: View) -> Sequence[Area]:
        return list(draw(view, self.catalogue))
