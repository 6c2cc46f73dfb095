"""Which stored cards can pay a price."""

from itertools import combinations
from random import Random

from generator.games.palm_island.costs import payments


def covers(price, stock, cards):
    return all(sum(stock[card][kind] for card in cards) >= n for kind, n in enumerate(price))


def test_the_payments_are_every_set_that_covers_a_price_with_no_card_to_spare():
    rng = Random(1)

    def amount(most):
        return tuple(rng.randint(0, most) for _ in range(3))

    for _ in range(300):
        price, stock = amount(3), tuple(amount(2) for _ in range(rng.randint(0, 6)))
        expected = [
            cards
            for size in range(len(stock) + 1)
            for cards in combinations(range(len(stock)), size)
            if covers(price, stock, cards)
            and not any(covers(price, stock, {*cards} - {card}) for card in cards)
        ]
        assert list(payments(price, stock)) == sorted(expected)
