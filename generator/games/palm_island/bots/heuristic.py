"""A quick bot that looks one move ahead."""

from typing import TYPE_CHECKING, cast

from generator.engine import Bot, Move, Turn
from generator.games.palm_island.bots.evaluation import Appraisal
from generator.games.palm_island.island import Island
from generator.games.palm_island.moves import Use

if TYPE_CHECKING:
    from generator.games.palm_island.rules import PalmIsland


class Heuristic(Bot):
    """Makes the move that adds most to the worth of its cards and its stock."""

    _appraisal: Appraisal | None = None

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        island: Island = turn.view().own
        if self._appraisal is None:
            catalogue = cast("PalmIsland", self.rules).catalogue
            # With no plan, much of what it produces will expire or be overpaid.
            self._appraisal = Appraisal(catalogue, island, income=0.5, savings=0.7)
        appraisal = self._appraisal
        step = appraisal.step_of(island)
        waiting, moved = appraisal.card_worths(step)

        def gain(move: Move) -> float:
            if not isinstance(move, Use):
                first = island.deck[0].face.number
                return moved[first] - waiting[first]
            becomes = move.becomes.number
            worth = moved[becomes] - waiting[island.deck[move.place].face.number]
            if move.action == "store":
                worth += appraisal.stored_worth(step, becomes, len(island.deck) - 1)
            for place, held in move.spent + move.given_up:
                worth -= appraisal.stored_worth(step, held.face.number, place - 1)
            return worth

        return max(turn.moves, key=gain)
