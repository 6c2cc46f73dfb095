"""A bot that looks ahead: it tries the heuristic's best few moves in imagined games."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import cast

from generator.engine import Move, Rules, Search, State, Turn
from generator.games.hot_potato_harvest.heuristic import Farmer
from generator.games.hot_potato_harvest.moves import Discard, Till
from generator.games.hot_potato_harvest.state import Game
from generator.games.hot_potato_harvest.view import Step, View

LAST_ROUNDS = 2
"""How many rounds at the end are played out with every rival."""

LAST_PLANTINGS = 3
"""The heuristic plants its best seeds first, so only this many are in doubt."""

WINNING = 2
"""Points added to a playout that is won, and taken from one that is lost."""


class Planner(Search):
    """Until the last rounds, it imagines its own farm alone.

    A farm's score owes most to its own seeds and the weather. With the rivals left out, a playout
    is quicker and far less noisy, so a few of them can tell two moves apart.
    """

    budget = 112
    width = 7

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.farmer = Farmer(rules, rng)
        self.alone = True

    def candidates(self, turn: Turn) -> Sequence[Move]:
        view: View = turn.view()
        self.alone = view.rounds_left >= LAST_ROUNDS
        rated = sorted(self.farmer.ratings(turn), key=lambda rated: -rated[0])
        if not self._in_doubt(view):
            return [rated[0][1]]
        if view.step is Step.MEDDLE and self.alone:
            # A farm alone cannot see what a Till gives a rival, so try none that looks bad.
            rated[1:] = [(rating, move) for rating, move in rated[1:] if rating >= 0]
        distinct: dict[Hashable, Move] = {}
        for _, move in rated:
            distinct.setdefault(_gist(move), move)
        return list(distinct.values())[: self.width]

    def _in_doubt(self, view: View) -> bool:
        """Whether playouts can improve on the heuristic's choice."""
        if view.step is Step.PLANT:
            return view.agenda.count((Step.PLANT, view.seat)) <= LAST_PLANTINGS
        return not (view.step is Step.PENALTY and self.alone)

    def value(self, state: State, seat: int) -> float:
        lead = super().value(state, seat)
        return lead + WINNING * ((lead > 0) - (lead < 0))

    def playout(self, state: State, seat: int, rng: Random) -> float:
        if not self.alone:
            return super().playout(state, seat, rng)
        game = cast(Game, state)
        while (mover := game.mover()) is not None:
            kept = [due for due in game.agenda if _concerns(seat, *due)]
            if kept == game.agenda:
                game.play(self.farmer.choose(Turn(game, mover, game.moves())))
            else:
                game.agenda = kept
                game.advance()
        return game.scores()[seat]


def _concerns(seat: int, step: Step, mover: int) -> bool:
    """A farm alone does its own work, and pays for the Till that is being tried."""
    return step in (Step.PENALTY, Step.PLACE) or (mover == seat and step is not Step.MEDDLE)


def _gist(move: Move) -> Hashable:
    """Moves with one gist are too alike to race: other cells, other copies, other questions."""
    if isinstance(move, Till | Discard):
        return move
    return (move.kind(), *sorted(card.design for card in move.uses()))
