"""How many games a stage of a run can afford. Work is counted in moves, never by the clock.

The unit is one move of rules in Python, by a bot that does not learn.
"""

from collections.abc import Sequence

from generator.engine import Move, Search, State
from generator.playtesting.play.match import Match
from generator.playtesting.play.setup import Setup, bots_of, in_sentences

TABLE_WORK = 2_000_000
"""For each table of a report, unless the number of games is given."""
FEWEST_TABLE_GAMES = 100

_SAMPLE_GAMES = 8
_MOVE_IN_SENTENCES, _LEARNED_CHOICE, _MOST_WEIGHED = 5, 10, 128
"""A choice of the learned bot also costs one for each move that it weighs."""
_OWN_SEARCH = 50_000
"""What a game's own search is taken to imagine, since its author has fitted it to the game."""


class Workload:
    """The size of an average game at one table, from its first few deals."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._moves = self._choices = self._weighing = 0
        for deal in range(_SAMPLE_GAMES):
            Match(setup, deal).play(self._watch)

    def _watch(self, _state: State, _seat: int, moves: Sequence[Move], _move: Move) -> None:
        self._moves += 1
        if len(moves) > 1:
            self._choices += 1
            self._weighing += _LEARNED_CHOICE + min(len(moves), _MOST_WEIGHED)

    def _work_of_a_move(self, *, by_learned: bool) -> float:
        plain = _MOVE_IN_SENTENCES if in_sentences(type(self._setup.rules)) else 1
        return plain + by_learned * self._weighing / max(self._moves, 1)

    def games_within(self, work: int) -> int:
        """How many games of this table take that much work."""
        a_move = self._work_of_a_move(by_learned=self._setup.needs_training)
        return int(work * _SAMPLE_GAMES / max(self._moves, 1) / a_move)

    def table_games(self, wanted: int) -> int:
        """As many of the `wanted` games as one table of a report can afford, in round figures."""
        return min(wanted, max(self.games_within(TABLE_WORK) // 100 * 100, FEWEST_TABLE_GAMES))

    @property
    def imagined_moves(self) -> int:
        """About how many moves a search imagines in one game, for one seat."""
        setup = self._setup
        if bots_of(type(setup.rules))["search"] is not Search and not setup.learns("search"):
            return _OWN_SEARCH
        choices = self._choices / _SAMPLE_GAMES / setup.players
        playout = min(self._moves / _SAMPLE_GAMES / 2, Search.horizon) + 5  # a copy costs a few
        return round(choices * (setup.budget or Search.budget) * playout) + 1

    def searches_within(self, work: float, seats: int) -> int:
        """How many games take that much work, with a search in so many seats."""
        a_move = self._work_of_a_move(by_learned=self._setup.learns("search"))
        return int(work / (self.imagined_moves * seats * a_move))
