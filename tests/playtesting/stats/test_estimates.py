"""Tests and intervals at the sizes where approximations fail."""

import math
from random import Random

import pytest

from generator.playtesting.stats.estimates import Sample
from generator.playtesting.stats.tails import at_least, binomial_tails, t_critical, t_tails
from generator.playtesting.stats.tally import MOST_BINS


def test_t_is_right_far_out_in_the_tail():
    assert t_tails(1, 1) == pytest.approx(0.5)
    assert t_critical(5, 0.001) == pytest.approx(6.869, abs=0.001)
    assert t_tails(500, 10**6) < 1e-20


@pytest.mark.parametrize("hits", range(-1, 33, 3))
def test_the_binomial_tail_is_the_sum_of_its_terms(hits):
    terms = (math.comb(30, n) * 5 ** (30 - n) / 6**30 for n in range(max(hits, 0), 31))
    assert at_least(hits, 30, 1 / 6) == pytest.approx(sum(terms), rel=1e-9)


def test_a_seat_that_wins_none_of_ten_games_is_no_surprise_among_six():
    assert binomial_tails(0, 10, 1 / 6) == pytest.approx(2 * (5 / 6) ** 10)
    assert binomial_tails(5.5, 6, 0.5) == binomial_tails(5, 6, 0.5)


def test_a_yes_or_no_event_gets_the_interval_of_a_share():
    assert Sample({1: 10}).rate() == pytest.approx((1, 0.6915, 1), abs=1e-4)
    assert Sample({1: 7, 0: 3}).rate() == pytest.approx((0.7, 0.3475, 0.9333), abs=1e-4)


def test_a_rare_count_may_be_commoner_than_t_allows():
    assert Sample({0: 99, 5: 1}).rate().high > 0.27 > Sample({0: 99, 5: 1}).mean().high


@pytest.mark.parametrize(
    ("differences", "p_value"),
    [({2: 6}, 1 / 32), ({1: 4, 0: 996}, 1 / 8), ({10: 3, 11: 2}, 1 / 16), ({0: 50}, 1)],
)
def test_few_or_equal_differences_say_no_more_than_as_many_coins(differences, p_value):
    assert Sample(differences).p_value() == pytest.approx(p_value)


def test_an_interval_holds_zero_unless_the_test_rules_it_out():
    assert Sample({2: 4}).difference() == (2, 0, 2)
    assert Sample({2: 40}).difference() == (2, 2, 2)


def test_lopsided_differences_are_seldom_called_clear():
    chance = Random(1)
    samples = (Sample(chance.expovariate(1) - 1 for _ in range(20)) for _ in range(500))
    assert sum(sample.p_value() <= 0.05 for sample in samples) <= 33


def test_floats_stay_bounded_and_merge_exactly_however_they_are_split():
    chance = Random(1)
    values = [chance.gauss(0, 30) for _ in range(3 * MOST_BINS)]
    whole = Sample(values)
    assert len(whole) <= MOST_BINS
    assert whole.average == pytest.approx(math.fsum(values) / len(values))
    assert (whole.lowest, whole.highest) == pytest.approx((min(values), max(values)))
    assert whole.percentile(0.5) == pytest.approx(sorted(values)[len(values) // 2], abs=0.2)
    for step in (7, MOST_BINS + 500):
        merged = Sample()
        for start in reversed(range(0, len(values), step)):
            merged.merge(Sample(values[start : start + step]))
        assert vars(merged) == vars(whole)
