"""Lays seeds so that neither their cells nor their order says what they are."""

from collections.abc import Sequence
from random import Random

from generator.engine import Card, Move
from generator.games.hot_potato_harvest.components import Settings
from generator.games.hot_potato_harvest.moves import Sow
from generator.games.hot_potato_harvest.view import Step, View


def seeds_due(view: View, settings: Settings) -> int:
    """How many seeds go in one after the other, if the viewer sows now."""
    due = 1
    if view.step in (Step.PLANT, Step.SOW):
        due = view.agenda.count((view.step, view.seat))
    elif view.step is Step.WORK and not view.weather.perfect_season:
        due = view.weather.seeds_a_sowing(settings.seeds_a_sowing)
    room = settings.field_size - len(view.down) - len(view.farms[view.seat].up)
    return min(due, room, len(view.hand))


class Sower:
    """Holds the seeds that a bot picked for one Sow, or for the set-up, until all are laid.

    Bots pick their best seed first, and rivals see where each one goes. A sweet potato would gain
    a little from many neighbours, but a cell chosen for that would give it away.
    """

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.seeds: list[Card] = []

    def begin(self, seeds: Sequence[Card], moves: Sequence[Move]) -> Move:
        """Takes the seeds, and lays the first."""
        self.seeds = self.rng.sample(seeds, len(seeds))
        return self.rng.choice(self._ways(moves))

    def carry_on(self, view: View, moves: Sequence[Move]) -> Move | None:
        """Lays the next seed, unless the game has left the plan, as it may after a hint."""
        if self.seeds and view.step in (Step.PLANT, Step.SOW) and (ways := self._ways(moves)):
            return self.rng.choice(ways)
        self.seeds = []
        return None

    def _ways(self, moves: Sequence[Move]) -> list[Sow]:
        seed = self.seeds.pop()
        return [move for move in moves if isinstance(move, Sow) and move.card is seed]
