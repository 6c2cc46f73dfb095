"""One training of the learned bot. It is counted in games and moves, never in seconds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import fsum, sqrt
from random import Random
from statistics import fmean, stdev

from generator.engine import Move, State
from generator.playtesting.learning.learner import Explorer, Learner, Result
from generator.playtesting.learning.policy import Habits, Policy
from generator.playtesting.play.match import Match
from generator.playtesting.play.setup import Setup
from generator.progress import Progress, unwatched

MOST_LESSONS = 80
_TRIALS = (20, 40)
"""After each of these lessons, it goes on only if it beats itself as it was at the one before."""
_RESULTS_A_LESSON, _MOVES_A_LESSON, _MOST_GAMES_A_LESSON = 16, 400, 32
_GAMES_A_TRIAL_DEAL, _FEWEST_TRIAL_DEALS = 8, 4
_CLEAR = 1.5
"""Standard errors by which it must have improved."""
_GAMES_OF_MOVES = 500
"""It makes no more moves than this many of its first games would, which bounds the cost."""
_FEWEST_MOVES, _MOST_MOVES = 10_000, 100_000


@dataclass(frozen=True)
class _Practice(Setup):
    """Its games are none of those that are measured, whatever their seed."""

    training: int = 0

    def chance(self, number: int, purpose: str) -> Random:
        return Random(f"training {self.training}/{self.seed}/{number}/{purpose}")

    def replay(self, number: int) -> str:
        """Training comes before the game that is shown, and meets the fault again."""
        measured = Setup.replay(replace(self, bots=("learned",)), self.training)
        return f"{measured} (it is a game of the learned bot's training)"


def train(setup: Setup, training: int, progress: Progress = unwatched) -> Habits:
    practice = _Practice(
        setup.engine,
        setup.game,
        setup.players,
        ("random",) * setup.players,  # explorers take their seats
        setup.seed,
        aligned_with=setup.aligned_with,
        command=setup.command,
        training=training,
    )
    course = _Course(practice)
    earlier = None
    for lesson in range(1, MOST_LESSONS + 1):
        progress("Training", lesson - 1, MOST_LESSONS)
        course.take_lesson()
        if course.is_spent or (lesson == 2 and not course.habits().weights):
            break  # with no weights, the game has no choices
        if lesson in _TRIALS:
            if earlier and not course.has_improved_on(earlier):
                break
            earlier = course.habits()
    return course.habits()


class _Course:
    def __init__(self, practice: Setup) -> None:
        self._practice = practice
        self._learner = Learner()
        self.games = self.moves = 0
        self._moves_a_seat = 0.0
        self._most_moves = _MOST_MOVES

    @property
    def is_spent(self) -> bool:
        return self.moves >= self._most_moves

    def habits(self) -> Habits:
        return Habits(self._learner.steady_weights(), self._moves_a_seat, self.games)

    def take_lesson(self) -> None:
        practice, first_move = self._practice, self.moves
        habits = Habits(self._learner.weights, self._moves_a_seat, self.games)
        policies = [Policy(practice.clue_reader, habits, sharpness=1)] * practice.players
        results: list[Result] = []
        for _ in range(_MOST_GAMES_A_LESSON):
            game = _Game(practice, self.games, policies)
            results += game.play()
            self._count(game)
            length = game.match.decisions / practice.players
            self._moves_a_seat += (length - self._moves_a_seat) / min(self.games, 20)
            is_enough = self.moves - first_move >= _MOVES_A_LESSON
            if (is_enough and len(results) >= _RESULTS_A_LESSON) or self.is_spent:
                break
        self._learner.learn(results)
        if not first_move:
            allowed = _GAMES_OF_MOVES * self.moves // self.games
            self._most_moves = min(max(allowed, _FEWEST_MOVES), _MOST_MOVES)

    def _count(self, game: "_Game") -> None:
        self.games += 1
        self.moves += game.match.decisions

    def has_improved_on(self, earlier: Habits) -> bool:
        """Each deal is played by the earlier self alone, and again with one side taken over."""
        practice, seats = self._practice, range(self._practice.players)
        old, new = (Policy(practice.clue_reader, one) for one in (earlier, self.habits()))
        gains = []
        for deal in range(max(self.games // _GAMES_A_TRIAL_DEAL, _FEWEST_TRIAL_DEALS)):
            side, number = practice.sides.side_of(deal % len(seats)), self.games
            worths = []
            for policies in ([old for _ in seats], [new if s in side else old for s in seats]):
                game = _Game(practice, number, policies)
                own = [self._learner.worth(one) for one in game.play() if one.seat in side]
                worths.append(fmean(own))
                self._count(game)
            gains.append(worths[1] - worths[0])
        return fmean(gains) > _CLEAR * stdev(gains) / sqrt(len(gains))


class _Game:
    """A game of explorers. Each round is judged by itself, if nothing but scores outlasts it."""

    def __init__(self, practice: Setup, number: int, policies: Sequence[Policy]) -> None:
        self.match = Match(practice, number)
        self._setup = practice
        rng = practice.chance(number, "explorers")
        self._bots = [Explorer(practice.rules, rng, policy) for policy in policies]
        self._results: list[Result] = []
        self._banked: list[float] = [0] * practice.players

    def play(self) -> list[Result]:
        if not self.match.play(self._watch, self._bots):
            stalled = (Result(n, bot.choices, 0, 0, True) for n, bot in enumerate(self._bots))
            return [*self._results, *stalled]
        scores, wins = self.match.result()
        winners = None if self._results else [seat for seat, won in enumerate(wins) if won]
        self._judge(scores, winners, [len(bot.choices) for bot in self._bots])
        return self._results

    def _watch(self, state: State, seat: int, moves: Sequence[Move], _move: Move) -> None:
        if self.match.decisions and self._setup.clue_reader.starts_a_round(state):
            scores = list(state.scores())
            if scores != self._banked:
                counts = [len(bot.choices) for bot in self._bots]
                counts[seat] -= len(moves) > 1  # the choice just made is the new round's
                self._judge(scores, None, counts)

    def _judge(
        self, scores: Sequence[float], winners: Collection[int] | None, counts: Sequence[int]
    ) -> None:
        """Takes each seat's first `counts` choices. With no `winners`, the best gain wins."""
        sides = self._setup.sides
        gains = [new - old for new, old in zip(scores, self._banked, strict=True)]
        standings = sides.standings(gains)
        if winners is None:
            winners = sides.leaders(gains)
        for seat, (bot, count) in enumerate(zip(self._bots, counts, strict=True)):
            own = sides.side_of(seat)
            rivals = [standing for other, standing in enumerate(standings) if other not in own]
            lead = standings[seat] - fsum(rivals) / max(len(rivals), 1)
            won = len(own) / len(winners) if seat in winners else 0.0
            self._results.append(Result(seat, bot.choices[:count], lead, won))
            del bot.choices[:count]
        self._banked = list(scores)
