"""Rules of thumb for one season's cards. The same few cases recur, so the answers are cached."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from generator.engine import Card
from generator.games.hot_potato_harvest.components import VEGETABLE, Components
from generator.games.hot_potato_harvest.scoring import points

Cards = tuple[Card, ...]
"""Samples from `Components.sample`, sorted so that equal sets are equal: vegetables come first."""

ROUNDS_A_POTATO = 5
"""How long it takes to draw and grow one more potato of a season, with luck."""

remembered = lru_cache(maxsize=2**15)


class Bed(NamedTuple):
    """A player's cards of one season, wherever they lie."""

    hand: Cards = ()
    down: Cards = ()
    up: Cards = ()


@remembered
def plus(cards: Cards, card: Card) -> Cards:
    return tuple(sorted((*cards, card), key=lambda one: (one.kind != VEGETABLE, one.serial)))


@remembered
def minus(cards: Cards, card: Card) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def _potatoes(cards: Iterable[Card]) -> int:
    return [card.kind != VEGETABLE for card in cards].count(True)


@remembered
def sowing(bed: Bed, size: int) -> tuple[float, Bed]:
    """How good the best seed in the hand looks, and the bed once it is sown."""
    hand, down, up = bed
    colours = [card.colour for card in down + up]
    potato = 2.4 if _potatoes(hand + down + up) >= size else 0.8

    def appeal(card: Card) -> float:
        return 0.2 * colours.count(card.colour) + (potato if card.kind != VEGETABLE else 0)

    card = max(hand, key=appeal)
    begun = len(colours) % size
    rating = appeal(card) + 0.1 * begun
    if begun + len(hand) >= size:
        rating += 0.4 * (begun + 1) / size  # the hand can finish this set
    if len(down) >= size:
        rating -= 0.8  # more than there is time to reap
    return rating, Bed(minus(hand, card), plus(down, card), up)


@remembered
def reaping(bed: Bed, size: int) -> tuple[float, Bed]:
    """How good the best face-down card looks, and the bed once it is turned up."""
    hand, down, up = bed
    colours = [card.colour for card in down + up]
    card = max(down, key=lambda card: (card.kind != VEGETABLE, colours.count(card.colour)))
    rating = 1.0 if len(colours) >= size else 0.0
    if card.kind != VEGETABLE:
        rating += 0.5
    return rating, Bed(hand, minus(down, card), plus(up, card))


@remembered
def harvesting(bed: Bed, rounds: int, components: Components) -> tuple[int, Bed] | None:
    """The best harvest's points and what it leaves, if it should not wait up to `rounds`."""
    hand, down, up = bed
    size = components.settings.harvest_size
    groups = list(combinations(up, size))
    coming = _potatoes(hand + down)
    missing = size - coming - _potatoes(up)
    wait = ROUNDS_A_POTATO * missing if missing > 0 else coming
    if rounds >= wait:  # there is time for an all-potato harvest, so spend none on less
        groups = [group for group in groups if _potatoes(group) in (0, size)]
    if not groups:
        return None
    best = max(groups, key=lambda group: sum(points(group, components.settings)))
    for card in best:
        up = minus(up, card)
    return sum(points(best, components.settings)), Bed(hand, down, up)
