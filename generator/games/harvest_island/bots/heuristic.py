"""A bot that makes the move that looks best now."""

from collections.abc import Sequence
from random import Random
from typing import cast

from generator.engine import Bot, Move, Rules, Turn
from generator.games.harvest_island.bots.evaluation import Evaluation
from generator.games.harvest_island.bots.priors import priors_of
from generator.games.harvest_island.bots.weights import Weights
from generator.games.harvest_island.components import HasComponents
from generator.games.harvest_island.moves import DRAW, Plant, Release, Take


class HeuristicBot(Bot):
    weights = Weights()

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.priors = priors_of(cast(HasComponents, rules).components)

    def choose(self, turn: Turn) -> Move:
        evaluation = self.evaluation(turn)
        return max(onward(turn.moves, evaluation), key=evaluation.worth)

    def evaluation(self, turn: Turn) -> Evaluation:
        return Evaluation(self.priors, self.weights, turn.view())


def onward(moves: Sequence[Move], evaluation: Evaluation) -> Sequence[Move]:
    """The moves that cannot stall the game.

    Only a turn of nothing but Releases and Takes can repeat for ever. So such a turn must end by
    drawing from the pile, or by taking a card to plant; and nothing is released while a card can
    be planted.
    """
    view = evaluation.view
    if view.plays_left:
        if Plant in map(type, moves):
            return [move for move in moves if type(move) is not Release]
    elif view.fertiliser_due and DRAW in moves:
        last = len(view.hand) + evaluation.farm.fertilisers + 1 >= evaluation.settings.hand_size
        if last and evaluation.growing.isdisjoint(evaluation.held):
            return [m for m in moves if type(m) is not Take or m.card.name in evaluation.growing]
    return moves
