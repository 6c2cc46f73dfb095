"""A quick bot that looks one move ahead."""

from typing import cast

from generator.engine import Bot, Move, Turn
from generator.games.palm_island.bots.evaluation import Evaluation
from generator.games.palm_island.components import HasComponents
from generator.games.palm_island.island import Island
from generator.games.palm_island.moves import Use


class HeuristicBot(Bot):
    """Makes the move that adds most to the worth of its cards and its stock."""

    _evaluation: Evaluation | None = None

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        island: Island = turn.view().own
        if self._evaluation is None:
            components = cast(HasComponents, self.rules).components
            # With no plan, much of what it produces will expire or be overpaid.
            self._evaluation = Evaluation(components, island, income=0.5, savings=0.7)
        evaluation = self._evaluation
        step = evaluation.step_of(island)
        waiting, moved = evaluation.card_worths(step)

        def gain(move: Move) -> float:
            if not isinstance(move, Use):
                first = island.deck[0].facing.number
                return moved[first] - waiting[first]
            becomes = move.becomes.number
            worth = moved[becomes] - waiting[island.deck[move.place].facing.number]
            if move.action == "store":
                worth += evaluation.stored_worth(step, becomes, len(island.deck) - 1)
            for place, held in move.spent + move.given_up:
                worth -= evaluation.stored_worth(step, held.facing.number, place - 1)
            return worth

        return max(turn.moves, key=gain)
