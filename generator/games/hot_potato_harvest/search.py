"""A bot that looks ahead: it tries the heuristic's best few moves in imagined games."""

from collections.abc import Sequence
from random import Random
from typing import cast

from generator.engine import Move, Rules, Search, State, Turn
from generator.games.hot_potato_harvest.heuristic import Farmer
from generator.games.hot_potato_harvest.state import Game
from generator.games.hot_potato_harvest.view import Step, View

LAST_ROUNDS = 2
"""How many rounds at the end are played out with every rival."""

LAST_PLANTINGS = 3
"""The heuristic plants its best seeds first, so only this many are in doubt."""


class Planner(Search):
    """Until the last rounds, it imagines its own farm alone.

    A farm's score owes most to its own seeds and the weather. With the rivals left out, a playout
    is quicker and far less noisy, so a few of them can tell two moves apart.
    """

    budget = 112
    width = 4

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.farmer = Farmer(rules, rng)
        self.alone = True

    def candidates(self, turn: Turn) -> Sequence[Move]:
        view: View = turn.view()
        self.alone = view.rounds_left >= LAST_ROUNDS
        best_first = sorted(self.farmer.ratings(turn), key=lambda rated: -rated[0])
        return [move for _, move in best_first[: self.width if self._in_doubt(view) else 1]]

    def _in_doubt(self, view: View) -> bool:
        """Whether playouts can improve on the heuristic's choice."""
        match view.step:
            case Step.PLANT:
                return view.agenda.count((Step.PLANT, view.seat)) <= LAST_PLANTINGS
            case Step.MEDDLE | Step.PENALTY:
                return not self.alone
        return view.step is not Step.PLACE

    def playout(self, state: State, seat: int, rng: Random) -> float:
        if not self.alone:
            return super().playout(state, seat, rng)
        game = cast(Game, state)
        while game.agenda:
            chores = [due for due in game.agenda if due[1] == seat and due[0] is not Step.MEDDLE]
            if chores != game.agenda:
                game.agenda = chores
                game.advance()
            else:
                game.play(self.farmer.choose(Turn(game, seat, game.moves())))
        return game.scores()[seat]
