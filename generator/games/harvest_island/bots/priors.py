"""What the bots know before the deal: what each fruit is worth, and when it is likely to come."""

from collections import Counter, defaultdict
from functools import lru_cache
from statistics import fmean

from generator.engine import Card
from generator.games.harvest_island.components import FRUIT, SEASONS, Components

TURNS_AHEAD = 4
"""About how long a field stands. Cards further down the piles count for less and less."""


class Priors:
    """Worth is measured in average fruit cards, so that the bots suit any scale of points."""

    def __init__(self, components: Components) -> None:
        self.settings = settings = components.settings
        self.unit = fmean(abs(card.points) for card in components.fruit) or 1.0
        """The points of an average fruit card."""
        self.worth: dict[Card, float] = {card: card.points / self.unit for card in components.fruit}
        self.medal = settings.medal_points / self.unit
        self.unharvested = settings.unharvested_points / self.unit

        copies = defaultdict(list)
        for card, worth in self.worth.items():
            copies[card.name].append(worth)
        self.typical = {name: fmean(worths) for name, worths in copies.items()}

        self.odds = [dict.fromkeys(copies, 0.0)]
        """By the number of cards left: the chance that the top card is each fruit."""
        self.coming = [dict.fromkeys(copies, 0.0)]
        """By the number of cards left: how many of each fruit one player may soon draw."""
        fading = 1 - 1 / (TURNS_AHEAD * settings.cards_a_turn * components.players)
        for season, pile in reversed(components.kit.piles(SEASONS).items()):
            counts = Counter(card.name for card in pile if card.kind == FRUIT)
            odds = {name: counts[name] / max(1, len(pile)) for name in copies}
            for _ in range(components.pile_sizes[season]):
                later = self.coming[-1]
                self.odds.append(odds)
                self.coming.append(
                    {
                        name: odds[name] / components.players + fading * later[name]
                        for name in copies
                    }
                )


@lru_cache(maxsize=8)
def priors_of(components: Components) -> Priors:
    """Worked out once, for every bot of every play."""
    return Priors(components)
