"""A bot that makes the move that looks best now."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, cast

from generator.engine import Bot, Move, Rules, Turn
from generator.games.harvest_island.bots.evaluation import Outlook
from generator.games.harvest_island.bots.weights import Weights
from generator.games.harvest_island.moves import DRAW, Plant, Release, Take

if TYPE_CHECKING:
    from generator.games.harvest_island.rules import HarvestIsland


class Grower(Bot):
    weights = Weights()

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.forecast = cast("HarvestIsland", rules).forecast

    def choose(self, turn: Turn) -> Move:
        outlook = self.outlook(turn)
        return max(onward(turn.moves, outlook), key=outlook.worth)

    def outlook(self, turn: Turn) -> Outlook:
        return Outlook(self.forecast, self.weights, turn.view())


def onward(moves: Sequence[Move], outlook: Outlook) -> Sequence[Move]:
    """The moves that cannot stall the game.

    Only a turn of nothing but Releases and Takes can repeat for ever. So such a turn must end by
    drawing from the pile, or by taking a card to plant; and nothing is released while a card can
    be planted.
    """
    view = outlook.view
    if view.plays_left:
        if Plant in map(type, moves):
            return [move for move in moves if type(move) is not Release]
    elif view.fertiliser_due and DRAW in moves:
        last = len(view.hand) + outlook.farm.fertilisers + 1 >= outlook.settings.hand_size
        if last and outlook.growing.isdisjoint(outlook.held):
            return [m for m in moves if type(m) is not Take or m.card.name in outlook.growing]
    return moves
