"""Hot Potato Harvest, with four more bots: the heuristic less one kind of move.

If a bot does worse without a move, that move is worth choosing.
"""

from collections.abc import Sequence
from typing import ClassVar

from generator.engine import Move
from generator.games.hot_potato_harvest import HotPotatoHarvest
from generator.games.hot_potato_harvest.bots.heuristic import HeuristicBot
from generator.games.hot_potato_harvest.moves import Gossip, Harvest, Till
from generator.games.hot_potato_harvest.view import View


class NoGossip(HeuristicBot):
    barred: type[Move] = Gossip

    def ratings(self, view: View, moves: Sequence[Move]) -> Sequence[tuple[float, Move]]:
        allowed = [move for move in moves if not isinstance(move, self.barred)] or moves
        rated = [(rating, move) for rating, move in super().ratings(view, moves) if move in allowed]
        return rated or [(0, allowed[0])]


class NoTill(NoGossip):
    barred = Till


class NoPoison(HeuristicBot):
    def ratings(self, view: View, moves: Sequence[Move]) -> Sequence[tuple[float, Move]]:
        allowed = [move for move in moves if not (isinstance(move, Harvest) and move.poisoned)]
        return super().ratings(view, allowed or moves)


class NoNameless(HeuristicBot):
    def ratings(self, view: View, moves: Sequence[Move]) -> Sequence[tuple[float, Move]]:
        rated = super().ratings(view, moves)
        named = [pair for pair in rated if not isinstance(pair[1], Till) or pair[1].guess]
        return named or rated


class Barred(HotPotatoHarvest):
    bots: ClassVar = {
        **HotPotatoHarvest.bots,
        "no-gossip": NoGossip,
        "no-till": NoTill,
        "no-poison": NoPoison,
        "no-nameless": NoNameless,
    }
