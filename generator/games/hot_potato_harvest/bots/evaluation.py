"""Rough values of a player's cards, in points."""

from functools import lru_cache
from math import exp, factorial

from generator.engine import Card
from generator.games.hot_potato_harvest.components import VEGETABLE, CardSet, Components
from generator.games.hot_potato_harvest.moves import Harvest
from generator.games.hot_potato_harvest.view import View

DRAWS_A_ROUND = 0.8
ROUNDS_TO_GROW = 3
"""A seed drawn later than this before the end is seldom harvested."""

NEEDLESS_POISON = 0.01
"""Settles a tie between one harvest with poison and without."""


@lru_cache(maxsize=4096)
def chance_of(wanted: int, expected: float) -> float:
    """The chance of drawing at least `wanted` cards, if `expected` come on average (Poisson)."""
    return 1 - sum(exp(-expected) * expected**count / factorial(count) for count in range(wanted))


def exposure(card: Card, clue: CardSet, components: Components) -> float:
    """The share of the packets that fit a face-down card's clue which have its name."""
    return (clue & components.having["name"][card.name]).bit_count() / clue.bit_count()


class Evaluation:
    """What the viewer's cards could become."""

    def __init__(self, view: View, components: Components) -> None:
        self.view = view
        self.components = components
        self.settings = settings = components.settings
        field = [*view.farms[view.seat].up.values(), *view.down.values()]
        self.room = settings.field_size - len(field)
        self.draws = DRAWS_A_ROUND * max(0, view.rounds_left - ROUNDS_TO_GROW)
        self.growing: dict[str, list[Card]] = {season: [] for season in settings.seasons}
        self.potatoes = dict.fromkeys(settings.seasons, 0)
        for card in field:
            self.growing[card.season].append(card)
        for card in (*field, *view.hand):
            if card.kind != VEGETABLE:
                self.potatoes[card.season] += 1

    def sow(self, card: Card) -> None:
        """Counts a card of the hand as growing."""
        self.growing[card.season].append(card)
        self.room -= 1

    def jackpot(self, season: str, potatoes: int) -> float:
        """The all-potato bonus to expect of a season, with this many of its potatoes owned."""
        unseen = self.view.unseen
        wanted = unseen & self.components.having["season"][season] & self.components.potatoes
        expected = round(self.draws * wanted.bit_count() / (unseen.bit_count() or 1), 1)
        chance = chance_of(self.settings.harvest_size - potatoes, expected)
        return self.settings.all_potato_points * chance

    def worth(self, card: Card, *, owned: bool = False) -> float:
        """What a face-up card adds to the farm, or already does if it is `owned`."""
        settings = self.settings
        itself = 1 if owned else 0
        fellows = len(self.growing[card.season]) - itself
        worth = settings.harvest_points / settings.harvest_size
        worth *= 1 + fellows % settings.harvest_size / settings.harvest_size
        if card.kind != VEGETABLE:
            others = self.potatoes[card.season] - itself
            worth += settings.potato_points
            worth += self.jackpot(card.season, others + 1) - self.jackpot(card.season, others)
        return worth

    def poison_cost(self) -> float:
        """What a poisoned potato gives up: its point, and a later harvest of its own season."""
        later = max(0, self.settings.potato_points + self.settings.harvest_points)
        return later * min(1, self.view.rounds_left / ROUNDS_TO_GROW) + NEEDLESS_POISON

    def forgone(self, harvest: Harvest) -> float:
        """What the potatoes in a harvest might have scored, had they been kept."""
        spent = [card.season for card in harvest.cards if card.kind != VEGETABLE]
        if self.view.rounds_left == 0 or (
            len(spent) == len(harvest.cards) and not harvest.poisoned
        ):
            return 0
        forgone = 0.0
        for season in dict.fromkeys(spent):
            owned = self.potatoes[season]
            forgone += self.jackpot(season, owned)
            forgone -= self.jackpot(season, owned - spent.count(season))
        return forgone
