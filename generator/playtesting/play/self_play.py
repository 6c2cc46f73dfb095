"""One training of the learned bot. It is counted in games and moves, never in seconds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import fsum
from random import Random

from generator.engine import Move, State
from generator.engine.rules import winners_of
from generator.playtesting.learning.learner import Explorer, Learner, Result
from generator.playtesting.learning.policy import Habits, Policy
from generator.playtesting.play.match import Match
from generator.playtesting.play.setup import Setup
from generator.progress import Progress, unwatched

MOST_GAMES = 300
_MOST_MOVES = 15_000
"""Long games stop sooner, since each has more to teach and costs more."""
_RESULTS_A_LESSON = 16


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
    learner = Learner()
    games = moves = 0
    length = 0.0
    while games < MOST_GAMES and moves < _MOST_MOVES:
        progress("Training", max(games, MOST_GAMES * moves // _MOST_MOVES), MOST_GAMES)
        policy = Policy(practice.clue_reader, Habits(learner.weights, length, games), sharpness=1)
        results: list[Result] = []
        while len(results) < _RESULTS_A_LESSON and moves < _MOST_MOVES:
            game = _Game(practice, games, policy)
            results += game.play()
            games, moves = games + 1, moves + game.match.decisions
            length += (game.match.decisions / setup.players - length) / min(games, 20)
        learner.learn(results)
    return Habits(learner.weights, length, games)


class _Game:
    """A game of explorers. Each round is judged by itself, if nothing but scores outlasts it."""

    def __init__(self, practice: Setup, number: int, policy: Policy) -> None:
        self.match = Match(practice, number)
        self._setup = practice
        rng = practice.chance(number, "explorers")
        self._bots = [Explorer(practice.rules, rng, policy) for _ in range(practice.players)]
        self._results: list[Result] = []
        self._banked: list[float] = [0] * practice.players

    def play(self) -> list[Result]:
        ended = self.match.play(self._watch, self._bots)
        scores, _ = self.match.result()
        if not ended:  # nobody gains by dragging a game out
            self._judge(self._banked, (), [len(bot.choices) for bot in self._bots])
        else:
            with self.match.tracing():
                winners = None if self._results else winners_of(self.match.state, self._setup.sides)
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
