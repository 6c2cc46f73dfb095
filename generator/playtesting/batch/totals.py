"""Plays deals and counts what happened. Totals merge exactly, however the work was split."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from generator.engine import Move, State
from generator.playtesting.batch.outcomes import (
    Key,
    add_figures,
    decisive_wins,
    side_shares,
    sides_at,
)
from generator.playtesting.play.match import Match
from generator.playtesting.play.setup import Setup
from generator.playtesting.stats.card_effects import Design, Designs, Slope, is_uneven
from generator.playtesting.stats.estimates import Sample

_DEALS_WITH_OFFERS = 100
"""Listing the kind of every legal move is slow, and a few games show them all."""


@dataclass
class PlaytestTotals:
    """`figures` has one value a deal, since games that share a deal are not independent.

    `slopes` are of wins on the cards dealt. A table with no rivals has `score_slopes` too.
    """

    games: int = 0
    stalled: int = 0
    decisions: int = 0
    deals: int = 0
    first_stalled: int | None = None
    scores: Sample = field(default_factory=Sample)
    lengths: Sample = field(default_factory=Sample)
    figures: dict[Key, Sample] = field(default_factory=lambda: defaultdict(Sample))
    slopes: dict[Design, Slope] = field(default_factory=lambda: defaultdict(Slope))
    score_slopes: dict[Design, Slope] = field(default_factory=lambda: defaultdict(Slope))
    used: Counter[Design] = field(default_factory=Counter)
    offered: set[str] = field(default_factory=set)

    def merge(self, later: "PlaytestTotals") -> None:
        self.games += later.games
        self.stalled += later.stalled
        self.decisions += later.decisions
        self.deals += later.deals
        if self.first_stalled is None:
            self.first_stalled = later.first_stalled
        self.scores.merge(later.scores)
        self.lengths.merge(later.lengths)
        self.used.update(later.used)
        self.offered |= later.offered
        for key, sample in later.figures.items():
            self.figures[key].merge(sample)
        for design, slope in later.slopes.items():
            self.slopes[design].merge(slope)
        for design, slope in later.score_slopes.items():
            self.score_slopes[design].merge(slope)

    def note(self, figures: Mapping[Key, float]) -> None:
        self.deals += 1
        for key, value in figures.items():
            self.figures[key].add(value)

    def sample(self, kind: str, name: object = "") -> Sample:
        return self.figures.get((kind, str(name)), Sample()).with_zeros(self.deals)

    def names(self, kind: str) -> list[str]:
        return sorted(name for other, name in self.figures if other == kind)


@dataclass(frozen=True)
class DealBatch:
    """Deals of one setup. With `details`, it also follows each card and kind of move.

    With a `base`, each deal is played in both, and the figures are the differences from it.
    """

    setup: Setup
    details: bool = False
    base: Setup | None = None

    def play(self, deals: range) -> PlaytestTotals:
        totals = PlaytestTotals()
        designs = Designs(self.setup.game, self.setup.players) if self.details else None
        for deal in deals:
            figures = _play_deal(self.setup, deal, totals, designs)
            if self.base:
                before = _play_deal(self.base, deal, totals, None)
                if not (before and figures):
                    continue  # a deal counts only if it finished in both
                figures = _differences(before, figures)
            if figures:
                totals.note(figures)
        return totals


def _differences(before: Mapping[Key, float], after: Mapping[Key, float]) -> dict[Key, float]:
    changes = {key: after.get(key, 0) - before.get(key, 0) for key in (*before, *after)}
    return changes | {(f"base {kind}", name): value for (kind, name), value in before.items()}


def _play_deal(
    setup: Setup, deal: int, totals: PlaytestTotals, designs: Designs | None
) -> dict[Key, float]:
    """The deal's figures, averaged over those of its games that finished."""
    sums: dict[Key, float] = defaultdict(float)
    sides = sides_at(setup)
    dealt: dict[Design, _Dealt] = defaultdict(_Dealt)
    finished = 0
    for number in range(deal * setup.games_a_deal, (deal + 1) * setup.games_a_deal):
        match = Match(setup, number)
        usage = _Usage(designs, totals.offered if deal < _DEALS_WITH_OFFERS else None)
        ended = match.play(usage.watch if designs else None)
        totals.games += 1
        totals.decisions += match.decisions
        if not ended:
            totals.stalled += 1
            if totals.first_stalled is None:
                totals.first_stalled = number
            continue
        finished += 1
        scores, wins = match.result()
        shares = side_shares(wins, sides)
        for score in scores:
            totals.scores.add(score)
        totals.lengths.add(match.decisions)
        totals.used.update(usage.cards)
        with match.tracing():
            add_figures(sums, match, sides, scores, shares)
            for kind, times in usage.kinds.items():
                sums["move", kind] += times
            if designs:
                for design, excess in designs.excesses(match.state.dealt, sides):
                    dealt[design].excesses += excess
                    dealt[design].shares += shares
                    dealt[design].scores.append(sum(scores) / len(scores))
    for design, one in dealt.items():
        if is_uneven(one.excesses):
            totals.slopes[design].add(one.excesses, one.shares, len(sides))
            if len(sides) == 1:
                totals.score_slopes[design].add(one.excesses, one.scores, 1)
    figures = {key: total / finished for key, total in sums.items()}
    return figures | decisive_wins(figures, sides)


class _Dealt:
    """One design in the games of a deal: each side's excess and win, and the table's score."""

    def __init__(self) -> None:
        self.excesses: list[float] = []
        self.shares: list[float] = []
        self.scores: list[float] = []


class _Usage:
    """The kinds of move that one game's bots chose, and the cards that they put to use."""

    def __init__(self, designs: Designs | None, offered: set[str] | None) -> None:
        self._designs = designs.by_number if designs else []
        self._offered = offered
        self.kinds: dict[str, int] = defaultdict(int)
        self.cards: set[Design] = set()

    def watch(self, _state: State, _seat: int, moves: Sequence[Move], move: Move) -> None:
        self.kinds[move.kind()] += 1
        self.cards.update(self._designs[card.design] for card in move.uses())
        if self._offered is not None:
            self._offered.update(other.kind() for other in moves)
