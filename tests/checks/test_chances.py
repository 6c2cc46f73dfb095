import random
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from generator.checks.chances import PileMatches, chances_of_matches


def hypergeometric(cards, matching, draw):
    hands = comb(cards, draw)
    ways = (comb(matching, k) * comb(cards - matching, draw - k) for k in range(draw + 1))
    return {k: Fraction(way, hands) for k, way in enumerate(ways) if way}


def as_fractions(piles, draw):
    left = {0: 1}
    for pile in piles:
        left, before = Counter(), left
        for own, chance in hypergeometric(pile.cards, pile.matching, pile.kept).items():
            for others, so_far in before.items():
                left[own + others] += chance * so_far
    exactly = [0] * (min(draw, max(left)) + 1)
    for matching, chance in left.items():
        for k, then in hypergeometric(sum(pile.kept for pile in piles), matching, draw).items():
            exactly[k] += chance * then
    return exactly


def agree(piles, draw):
    return [*map(float, chances_of_matches(piles, draw))] == [
        *map(float, as_fractions(piles, draw))
    ]


def test_random_piles_have_the_floats_of_their_fractions():
    chance = random.Random(1)
    for _ in range(150):
        sizes = [chance.randint(0, 30) for _ in range(chance.randint(1, 3))]
        piles = [PileMatches(n, chance.randint(0, n), chance.randint(0, n) // 2) for n in sizes]
        piles.append(PileMatches(4, chance.randint(0, 4), chance.randint(0, 3)))
        draw = chance.randint(1, sum(pile.kept for pile in piles))
        assert agree(piles, draw), (piles, draw)


@pytest.mark.parametrize("piles", [[(2600, 1300, 0)], [(1300, 600, 1), (1300, 700, 1)]])
def test_so_do_chances_as_small_as_a_float_can_be(piles):
    piles = [PileMatches(*pile) for pile in piles]
    assert agree(piles, 1300)
    assert any(0 < float(chance) < 1e-310 for chance in chances_of_matches(piles, 1300))


def test_a_huge_deck_keeps_its_mean():
    piles = [PileMatches(10_000, 1000 * n, 1500 * n) for n in range(1, 6)]
    share = sum(pile.kept * pile.matching / pile.cards for pile in piles) / 27_500
    mean = sum(k * chance for k, chance in enumerate(chances_of_matches(piles, 7)))
    assert float(mean) == pytest.approx(7 * share, rel=1e-12)
