"""How well the learned bot plays the examples, what training costs, and how far it can be trusted.

    python benchmarks/learning.py                    # everything
    python benchmarks/learning.py masquerade noise   # or some games, and "noise"

The games in `trial_games/` are unlike the examples, and each trips a weak bot in its own way. Three
have a mark, which is printed beside the figure.

`noise` trains one version many times, and gives each training the same deals. A run takes two
separate sets of trainings from that pool, and hands their differences to the real analysis.
"""

import sys
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

from generator.api.playing import prepare
from generator.engine import Bot, Move, Turn
from generator.playtesting.analysis.comparison import Comparison
from generator.playtesting.analysis.formatting import figure
from generator.playtesting.analysis.playtest import Playtest
from generator.playtesting.batch.outcomes import Key
from generator.playtesting.batch.totals import DealBatch, PlaytestTotals
from generator.playtesting.play.match import Match
from generator.playtesting.play.self_play import train
from generator.playtesting.play.setup import TRAININGS, Setup

EXAMPLES = Path(__file__).parents[1] / "examples"
TRIAL_GAMES = Path(__file__).parent / "trial_games"
TRIALS = {"treks": {"rounds": 1}, "countdown": None, "rummy": None, "auctions": None}
"""With the settings that each is played with."""
TRIAL_DEALS = 150
BOARD_GAMES = Path(__file__).parents[1] / "tests" / "sentences" / "boards"
GAMES = {
    "night-market": 300,
    "guildhall": 60,
    "masquerade": 300,
    "bramble": 48,
}
POOLED = 3
NOISY_GAME, POOL, NOISY_DEALS, NOISY_RUNS = "masquerade", 18, (30, 200), 200

Figures = Mapping[Key, float]


class MoneyBuyer(Bot):
    """Buys a Palace, else an Ingot, else a Crown. If it must discard, land and debts go first."""

    def choose(self, turn: Turn) -> Move:
        cards = {card.name: (move, card) for move in turn.moves for card in move.uses()}
        if turn.moves[0].kind() != "Purchase":
            return min(cards.values(), key=lambda one: one[1]["value"] or 0)[0]
        wanted = (cards[name][0] for name in ("Palace", "Ingot", "Crown") if name in cards)
        return next(wanted, turn.moves[-1])


class Pooled(Setup):
    """Fewer trainings than a playtest has take turns at the deals, which halves the wait."""

    def training_of(self, number: int) -> int:
        return number // self.games_a_deal % POOLED


def _trained(setup: Setup) -> tuple[Setup, str]:
    """The setup ready to play, and what one training took."""
    started = time.process_time()
    trainings = {number: train(setup, number) for number in range(POOLED)}
    seconds = (time.process_time() - started) / POOLED
    games = fmean(training.games for training in trainings.values())
    ready = Pooled(setup.engine, setup.game, setup.players, setup.bots, trainings=trainings)
    return ready, f"a training is {games:,.0f} games, and takes {seconds:.0f} s"


class AgainstMoney(Pooled):
    def bot(self, name: str, rng: Random, number: int = 0) -> Bot:
        return MoneyBuyer(self.rules, rng) if name == "money" else super().bot(name, rng, number)


def _wins(setup: Setup, strong: str, weak: str, games: int) -> str:
    setup = replace(setup, bots=(strong, *[weak] * (setup.players - 1)), rotate=True)
    played = Playtest(setup, DealBatch(setup).play(range(games // setup.players)))
    share = figure(played.bots[0].win_share, share=True)
    return f"{strong} wins {share} of {played.finished:,} games against {weak}"


def strength(example: str) -> Iterator[str]:
    setup, cost = _trained(prepare(EXAMPLES / example, None, contract=False)[0])
    yield cost
    yield _wins(setup, "learned", "random", GAMES[example])
    if example == "guildhall":
        rival = AgainstMoney(setup.engine, setup.game, 2, setup.bots, trainings=setup.trainings)
        yield _wins(rival, "learned", "money", 120)


def _mark(words: str, holds: bool) -> str:
    return f" (mark: {words}, {'holds' if holds else 'MISSED'})"


def trial(name: str) -> Iterator[str]:
    """Figures pooled over the trainings, which take turns at the deals."""
    setup = prepare(TRIAL_GAMES / name, None, settings=TRIALS[name], contract=False)[0]
    setup, cost = _trained(setup)
    yield cost
    matches = (Match(setup, number) for number in range(TRIAL_DEALS))
    ended = [(fmean(match.result()[0]), match.decisions) for match in matches if match.play()]
    score, moves = (fmean(column) for column in zip(*ended, strict=True))
    stalled = 1 - len(ended) / TRIAL_DEALS
    mark = {
        "treks": _mark("5 or more, within 100 moves", score >= 5 and moves <= 100 and not stalled),
        "countdown": _mark("65 or more", score >= 65),
        "rummy": _mark("under 5% stall", stalled < 0.05),
    }.get(name, "")
    yield f"a mean score of {score:.1f} in {moves:.0f} moves, and {stalled:.1%} stall{mark}"
    if name == "auctions":
        yield _wins(setup, "learned", "random", TRIAL_DEALS)


def connect_four() -> Iterator[str]:
    setup, cost = _trained(prepare(BOARD_GAMES / "connect-four", None, contract=False)[0])
    yield cost
    setup = replace(setup, bots=("learned", "random"), rotate=True)
    played = Playtest(setup, DealBatch(setup).play(range(TRIAL_DEALS)))
    share = played.bots[0].win_share
    yield (
        f"learned wins {figure(share, share=True)} of {played.finished:,} games against random"
        + _mark("85% or more", share.value >= 0.85)
    )


def _figures_of(setup: Setup, training: int, deals: int) -> list[Figures]:
    trainings = dict.fromkeys(range(TRAININGS), train(setup, training))
    batch = DealBatch(replace(setup, trainings=trainings))
    played = (batch.play(range(deal, deal + 1)) for deal in range(deals))
    return [{key: sample.sum for key, sample in one.figures.items()} for one in played]


def noise() -> Iterator[str]:
    setup, rng = prepare(EXAMPLES / NOISY_GAME, None, contract=False)[0], Random(1)
    pool = [_figures_of(setup, training, max(NOISY_DEALS)) for training in range(POOL)]
    for games in NOISY_DEALS:
        clear = by_deals_alone = 0
        for _ in range(NOISY_RUNS):
            chosen, totals = rng.sample(pool, 2 * TRAININGS), PlaytestTotals()
            for number, deal in enumerate(rng.sample(range(max(NOISY_DEALS)), games)):
                training = number % TRAININGS
                old, new = chosen[training][deal], chosen[TRAININGS + training][deal]
                changes = {key: new.get(key, 0) - old.get(key, 0) for key in (*old, *new)}
                totals.trainings[training].note(changes)
            for part in list(totals.trainings.values()):
                totals.merge(part)
            clear += _is_clear(setup, totals)
            by_deals_alone += _is_clear(setup, replace(totals, trainings={}))
        yield (
            f"{games} games: clearly different in {clear / NOISY_RUNS:.1%} of {NOISY_RUNS} runs, "
            f"and in {by_deals_alone / NOISY_RUNS:.1%} if the trainings were ignored"
        )


def _is_clear(setup: Setup, totals: PlaytestTotals) -> bool:
    return any(metric.clear for metric in Comparison(setup, setup, totals).metrics)


def _figures(name: str) -> str:
    others = {"connect-four": connect_four, "noise": noise}
    measure = trial if name in TRIALS else strength
    lines = others[name]() if name in others else measure(name)
    return "\n".join(f"{name}: {line}" for line in lines)


def main() -> None:
    names = sys.argv[1:] or ["noise", *TRIALS, *GAMES, "connect-four"]  # the longest first
    with ProcessPoolExecutor() as workers:
        for figures in workers.map(_figures, names):
            print(figures, flush=True)


if __name__ == "__main__":
    main()
