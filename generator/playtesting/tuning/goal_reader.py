"""Reads what --goal is given. A few games show which metrics there are, and what is dealt."""

import math
from collections.abc import Sequence
from dataclasses import replace

from generator.playtesting.analysis.comparison import MOST_REMOVALS, metrics_of
from generator.playtesting.batch.outcomes import sides_at
from generator.playtesting.batch.totals import DealBatch, PlaytestTotals
from generator.playtesting.batch.training import trained
from generator.playtesting.batch.workers import Workers
from generator.playtesting.play.setup import Setup, in_sentences
from generator.playtesting.tuning.goals import (
    CardNames,
    EvenSeats,
    FairDealtCards,
    FairUndealtCards,
    Goal,
    WantedFigure,
    varied_groups,
)
from generator.problems import UsageError, listed, nearest, quoted

_FIRST_LOOK = 20
_SECOND_LOOK = 200
_GOALS = 'The goal is "seats", "cards", or METRIC=VALUE like game_length=40.'


def read_goal(text: str, setup: Setup, varied: CardNames, workers: Workers) -> Goal:
    name, equals, value = (part.strip() for part in text.rpartition("="))
    if equals:
        return _wanted_figure(name, value, setup, workers)
    if value.lower() == "seats":
        return _even_seats(setup)
    if value.lower() == "cards":
        return _fair_cards(setup, varied, workers)
    raise UsageError(f"There is no goal {quoted(text)}. {_GOALS}")


def _first_look(setup: Setup, workers: Workers) -> PlaytestTotals:
    quick = replace(setup, bots=("random",) * setup.players, rotate=False)
    return workers.run(DealBatch(quick, details=True), _FIRST_LOOK)


def _even_seats(setup: Setup) -> Goal:
    if len(sides_at(setup)) == 1:
        advice = "Try --goal win_rate=50%."
        if setup.players == 1 and max(setup.game.players, default=2) > 1:
            advice = "Give --players."
        raise UsageError(f"With no rivals, there are no seats to make even. {advice}")
    if len(set(setup.bots)) > 1 and not setup.rotate:
        raise UsageError("With unlike bots, seat and skill are mixed. Add --rotate.")
    return EvenSeats()


def _fair_cards(setup: Setup, varied: CardNames, workers: Workers) -> Goal:
    look = _first_look(setup, workers)
    dealt = {design[:2] for design in look.slopes}
    piles = {design[:2] for design in varied_groups(setup, varied)}
    if dealt and (not piles or piles & dealt):
        return FairDealtCards(varied)
    goal = FairUndealtCards(varied, piles or {design[:2] for design in look.used})
    if len(goal.designs(setup)) > MOST_REMOVALS or len(goal.batches(setup)) < 2:
        raise UsageError(
            "These cards cannot be weighed: the shuffle deals them to no seat, and taking each "
            f"out in turn needs 2 to {MOST_REMOVALS} different cards that the game can do without. "
            "Aim at a metric instead, like --goal mean_score=20."
        )
    return goal


def _wanted_figure(name: str, value: str, setup: Setup, workers: Workers) -> Goal:
    target = _number(value)
    look = _first_look(setup, workers)
    keys = [key for key, _, _ in metrics_of(setup, look, can_be_lost=True)]
    may_be_rare = name.startswith(("events.", "score_parts."))
    if name not in keys and may_be_rare and not in_sentences(type(setup.rules)):
        bots = (setup.stand_in,) * setup.players
        skilled = trained(replace(setup, bots=bots, rotate=False), workers)
        look.merge(workers.run(DealBatch(skilled), _SECOND_LOOK))
    metrics = list(metrics_of(setup, look, can_be_lost=True))
    for key, words, figure in metrics:
        if key == name:
            goal = WantedFigure(f"{name}={value}", words, figure, target)
            if goal.is_share and not 0 <= target <= 1:
                raise UsageError(f"{name} is a share of games. Write it like 0.5 or 50%.")
            return goal
    raise UsageError(_unknown(name, [key for key, _, _ in metrics]))


def _unknown(name: str, keys: Sequence[str]) -> str:
    guess = nearest(name, keys)
    advice = f'Did you mean "{guess}"? ' if guess else ""
    return f"There is no metric {quoted(name)}. {advice}Choose from {listed(keys, 'or', 60)}."


def _number(text: str) -> float:
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise UsageError(f"{quoted(text)} is not a number. {_GOALS}")
    return number / 100 if text.endswith("%") else number
