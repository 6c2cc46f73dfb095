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
from generator.playtesting.stats.estimates import ALPHA, Estimate, Sample
from generator.playtesting.stats.tails import t_critical, t_tails

_UNIT = 2**24
"""Sums are kept as whole numbers of 1/_UNIT, so that they merge exactly."""
_FEWEST_DEALS = 30


class Design(NamedTuple):
    """Cards that differ in nothing but their count."""

    deck: str
    pile: str
    label: str


class CardEffect(NamedTuple):
    """The test rests on `deals` samples, and on `error` as the standard error of no effect."""

    design: Design
    effect: Estimate
    p_value: float
    error: float
    deals: int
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

    __slots__ = ("deals", "shuffled", "sums")

    def __init__(self) -> None:
        self.deals = 0
        self.sums = [0] * 9
        self.shuffled = 0
        """The variance of the first sum, were each deal's outcomes shuffled among the seats."""

    def add(self, excesses: Sequence[float], outcomes: Sequence[float], players: int) -> None:
        """The games of one deal, seat by seat."""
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
            self.shuffled += round(_shuffled_variance(excesses, outcomes, players) * _UNIT**2)
            products = (a * b for a, b in combinations_with_replacement(terms, 2))
            self.sums = [old + new for old, new in zip(self.sums, (*terms, *products), strict=True)]

    def merge(self, other: "Slope") -> None:
        self.deals += other.deals
        self.shuffled += other.shuffled
        self.sums = [old + new for old, new in zip(self.sums, other.sums, strict=True)]

    def effect(self, design: Design, solo_scores: Sample | None) -> CardEffect:
        a, b, v, aa, ab, av, bb, bv, vv = self.sums
        average, shuffled = 0.0, float(self.shuffled)
        if solo_scores is not None:
            average, shuffled = solo_scores.average, v * _UNIT * solo_scores.deviation**2
        slope = (a - average * b) / v
        about_zero = aa - 2 * average * ab + average**2 * bb
        about_slope = about_zero - 2 * slope * (av - average * bv) + slope**2 * vv
        # Wins are rare among many seats. A card that happened never to win shows little spread,
        # and one that won often shows much, so take the larger of what was seen and expected.
        reach = t_critical(self.deals - 1) * math.sqrt(max(about_slope, shuffled)) / v
        error = math.sqrt(max(about_zero, shuffled)) / v
        p_value = t_tails(slope / error, self.deals - 1) if error * v > 1 else 1
        estimate = Estimate(slope, slope - reach, slope + reach)
        return CardEffect(design, estimate, p_value, error, self.deals)


def _shuffled_variance(excesses: Sequence[float], outcomes: Sequence[float], players: int) -> float:
    if players == 1:
        return 0
    games = len(outcomes) // players
    held = [sum(excesses[seat::players]) for seat in range(players)]
    won = [sum(outcomes[seat::players]) / games for seat in range(players)]
    even = sum(won) / players
    return sum(one * one for one in held) * sum((one - even) ** 2 for one in won) / (players - 1)


def dealt_effects(slopes: Mapping[Design, Slope], solo_scores: Sample | None) -> list[CardEffect]:
    """With `solo_scores`, the outcomes were scores. Otherwise they were shares of a win."""
    return [
        slope.effect(design, solo_scores)
        for design, slope in sorted(slopes.items())
        if slope.deals >= _FEWEST_DEALS
    ]


def smallest_clear_effect(cards: Sequence[CardEffect]) -> float:
    """What the middle card would have to show, to stand alone after Holm's correction."""
    middle = sorted(cards, key=lambda card: card.error)[len(cards) // 2]
    return t_critical(max(middle.deals - 1, 1), ALPHA / len(cards)) * middle.error
