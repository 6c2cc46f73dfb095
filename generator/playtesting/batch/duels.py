"""Plays each deal with one bot in every seat, and again with a challenger on one side."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from generator.engine import Move, State
from generator.playtesting.batch.outcomes import side_shares, sides_at
from generator.playtesting.batch.workers import Workers
from generator.playtesting.play.challengers import Challenger
from generator.playtesting.play.match import Chooser, Match, Pause, Watcher
from generator.playtesting.play.setup import Setup
from generator.playtesting.stats.estimates import Sample
from generator.progress import Progress, unwatched

FIRST_DEALS, _FEWEST_DEALS_TO_WIN = 4, 8
"""A duel doubles its deals while the challenger is ahead, and then while it is ahead by enough."""
_ALPHA = 0.02
"""Strict, since several challengers are tried, and each is looked at several times."""
_PATIENCE, _LONG_GAME = 4, 500
"""A challenger gives up at so many times the usual bot's moves, once the game is also long."""


class GameResult(NamedTuple):
    """Side by side: the mean score, the lead over the mean of the rivals, and the win share."""

    scores: list[float]
    leads: list[float]
    wins: list[float]
    moves: int


def result_of(
    match: Match, watcher: Watcher | None = None, choosers: Sequence[Chooser] = ()
) -> GameResult | None:
    """Plays the match. None if it did not end."""
    if not match.play(watcher, choosers):
        return None
    scores, wins = match.result()
    sides, standings = sides_at(match.setup), match.setup.sides.standings(scores)
    own = [standings[side[0]] for side in sides]
    leads = [one - (sum(own) - one) / max(len(own) - 1, 1) for one in own]
    means = [fmean(scores[seat] for seat in side) for side in sides]
    return GameResult(means, leads, side_shares(wins, sides), match.decisions)


class Pair(NamedTuple):
    """One deal, as the usual bot played it and as it went with the challenger on `side`."""

    usual: GameResult
    challenged: GameResult
    side: int


class Bar(NamedTuple):
    """How much better a challenger must be, in either of two ways.

    `wins` is a share of the games that the usual bot loses, and `lead` is in standard deviations.
    """

    wins: float
    lead: float


@dataclass
class Duel:
    """The deals so far between a challenger and the bot that fills `setup`."""

    setup: Setup
    challenger: Challenger
    pairs: list[Pair] = field(default_factory=list)
    is_open: bool = True
    """False once more deals would be of no use."""

    @property
    def wins(self) -> Sample:
        return Sample(pair.challenged.wins[pair.side] for pair in self.pairs)

    @property
    def usual_wins(self) -> float:
        return fmean(win for pair in self.pairs for win in pair.usual.wins)

    @property
    def score(self) -> float:
        return fmean(pair.challenged.scores[pair.side] for pair in self.pairs)

    @property
    def usual_score(self) -> float:
        return fmean(pair.usual.scores[pair.side] for pair in self.pairs)

    @property
    def gains(self) -> Sample:
        """What the challenger added to its side's lead."""
        return Sample(new.leads[side] - old.leads[side] for old, new, side in self.pairs)

    def beats(self, bar: Bar, *, clearly: bool = True) -> bool:
        """Whether the challenger is past the bar: beyond doubt, or else just on average."""
        if len(self.pairs) < (_FEWEST_DEALS_TO_WIN if clearly else 1):
            return False
        return self.beats_in_wins(bar, clearly=clearly) or self._beats_in_lead(bar, clearly)

    def beats_in_wins(self, bar: Bar, *, clearly: bool = True) -> bool:
        if self.setup.rules.plays_for_score:
            return False
        needed = self.usual_wins + bar.wins * (1 - self.usual_wins)
        if not clearly:
            return self.wins.average > needed
        return (self.wins.share(_ALPHA).low or 0) > needed and self._win_gains.p_value() < _ALPHA

    def _beats_in_lead(self, bar: Bar, clearly: bool) -> bool:
        if self._win_gains.sum < 0 and not self.setup.rules.plays_for_score:
            return False  # points that cost games are no gain
        leads = Sample(lead for pair in self.pairs for lead in pair.usual.leads)
        # A solo score that hardly varies must not make a trifle look large.
        needed = bar.lead * max(leads.deviation, abs(leads.average) / 10)
        gains = self.gains
        if not clearly:
            return gains.average > needed
        return (gains.mean(_ALPHA).low or 0) > needed and gains.p_value() < _ALPHA

    @property
    def _win_gains(self) -> Sample:
        return Sample(new.wins[side] - old.wins[side] for old, new, side in self.pairs)


def duel(
    setup: Setup,
    challenger: Challenger,
    bar: Bar,
    most_deals: int,
    workers: Workers | None = None,
    progress: Progress = unwatched,
) -> Duel:
    """Plays until the challenger is clearly past the bar, falls short of it, or deals run out."""
    workers, found, done = workers or Workers(), Duel(setup, challenger), 0
    while done < most_deals:
        deals = range(done, min(max(2 * done, FIRST_DEALS), most_deals))
        size = -(-len(deals) // workers.count) if workers.submit else 1
        chunks = [(setup, challenger, deals[at : at + size]) for at in range(0, len(deals), size)]
        results = workers.each(_pairs, chunks, progress, f"Trying {challenger}")
        found.pairs += chain.from_iterable(results)
        done = deals.stop
        promise = bar if done >= _FEWEST_DEALS_TO_WIN else Bar(0, 0)
        if found.beats(bar) or not found.beats(promise, clearly=False):
            found.is_open = False
            break
    return found


def _pairs(setup: Setup, challenger: Challenger, deals: Iterable[int]) -> list[Pair]:
    """A deal that the usual bot stalls is left out. A challenger that stalls gains nothing."""
    pairs, sides = [], sides_at(setup)
    for deal in deals:
        if usual := result_of(Match(setup, deal)):
            side = deal % len(sides)
            challenged = _challenged(Match(setup, deal), challenger, sides[side], usual.moves)
            pairs.append(Pair(usual, challenged or usual, side))
    return pairs


def _challenged(
    match: Match, challenger: Challenger, seats: Sequence[int], usual_moves: int
) -> GameResult | None:
    setup, choosers = match.setup, list[Chooser](match.bots)
    with match.tracing():
        for seat in seats:
            rng = setup.chance(match.number, f"challenger {seat}")
            choosers[seat] = challenger.seated(setup, choosers[seat], rng, match.number)

    def give_up(_state: State, _seat: int, _moves: Sequence[Move], _move: Move) -> None:
        if match.decisions > max(_PATIENCE * usual_moves, _LONG_GAME):
            raise Pause

    return result_of(match, give_up, choosers)
