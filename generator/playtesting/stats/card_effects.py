"""What being dealt a card does for a seat, beside an average card of the same pile.

Only the shuffle decides who is dealt what, so this is cause and not mere company. Each seat's
copies are set against its fair share of them, since a seat that draws more cards draws more of
every card. The result is the slope of the seat's outcome on that excess.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from generator.engine import Card
from generator.model import Game
from generator.model.labels import labels_of
from generator.playtesting.stats.estimates import Estimate, Z, p_of

_UNIT = 2**24
"""Sums are kept as whole numbers of 1/_UNIT, so that they merge exactly."""
_FEWEST_DEALS = 30


class Design(NamedTuple):
    """Cards that differ in nothing but their count."""

    deck: str
    pile: str
    label: str


class CardEffect(NamedTuple):
    design: Design
    effect: Estimate
    p_value: float
    flagged: bool = False


class Designs:
    def __init__(self, game: Game, players: int) -> None:
        self.by_number: list[Design] = []
        self.copies: Counter[Design] = Counter()
        self._pile_sizes: Counter[tuple[str, str]] = Counter()
        for component in game.components:
            deck, labels = game.decks.get(component.id), labels_of(component)
            for card in component.cards:
                design = Design(component.id, deck.pile_of(card) if deck else "", labels[card])
                self.by_number.append(design)
                self.copies[design] += card.count.at(players)
                self._pile_sizes[design[:2]] += card.count.at(players)

    def excesses(
        self, dealt: Iterable[tuple[int, Card]], players: int
    ) -> Iterator[tuple[Design, list[float]]]:
        """For each design, how many more copies each seat got than its share."""
        held: dict[Design, list[int]] = defaultdict(lambda: [0] * players)
        drawn: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0] * players)
        for seat, card in dealt:
            design = self.by_number[card.design]
            held[design][seat] += 1
            drawn[design[:2]][seat] += 1
        # Alone, a seat has no rivals to share with, so its share is that of the printed pile.
        designs = list(held) if players > 1 else [d for d in self.copies if d[:2] in drawn]
        for design in designs:
            copies, draws = held[design], drawn[design[:2]]
            if players > 1:
                share = sum(copies) / sum(draws)
            else:
                share = self.copies[design] / self._pile_sizes[design[:2]]
            yield design, [own - share * total for own, total in zip(copies, draws, strict=True)]


class Slope:
    """Sums over deals of excess times outcome, excess, and excess squared, and their products."""

    __slots__ = ("deals", "sums")

    def __init__(self) -> None:
        self.deals = 0
        self.sums = [0] * 9

    def add(self, excesses: Sequence[float], outcomes: Sequence[float]) -> None:
        terms = [
            round(total * _UNIT)
            for total in (
                sum(excess * outcome for excess, outcome in zip(excesses, outcomes, strict=True)),
                sum(excesses),
                sum(excess * excess for excess in excesses),
            )
        ]
        if terms[2]:
            self.deals += 1
            products = (a * b for a, b in combinations_with_replacement(terms, 2))
            self.sums = [old + new for old, new in zip(self.sums, (*terms, *products), strict=True)]

    def merge(self, other: "Slope") -> None:
        self.deals += other.deals
        self.sums = [old + new for old, new in zip(self.sums, other.sums, strict=True)]

    def estimate(self, average: float) -> tuple[Estimate, float]:
        """The slope and its p-value. `average` is the mean outcome."""
        a, b, v, aa, ab, av, bb, bv, vv = self.sums
        slope = (a - average * b) / v
        about_zero = aa - 2 * average * ab + average**2 * bb
        about_slope = about_zero - 2 * slope * (av - average * bv) + slope**2 * vv
        reach = Z * math.sqrt(max(about_slope, 0)) / v
        # The test uses the spread about "no effect", which stays honest for a rare card.
        p_value = p_of(slope * v / math.sqrt(about_zero)) if about_zero > 1 else 1
        return Estimate(slope, slope - reach, slope + reach), p_value


def dealt_effects(slopes: Mapping[Design, Slope], average: float) -> list[CardEffect]:
    return [
        CardEffect(design, *slope.estimate(average))
        for design, slope in sorted(slopes.items())
        if slope.deals >= _FEWEST_DEALS
    ]
