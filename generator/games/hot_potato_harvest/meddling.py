"""How the heuristic bot weighs Gossip against Till, from the clues on the table."""

from functools import lru_cache
from math import sqrt

from generator.engine import Card, Move
from generator.games.hot_potato_harvest.almanac import Almanac, CardSet
from generator.games.hot_potato_harvest.moves import Gossip, Till
from generator.games.hot_potato_harvest.prospects import Prospects
from generator.games.hot_potato_harvest.settings import POTATO, VEGETABLE
from generator.games.hot_potato_harvest.view import View

FREE_REAP = 0.55
"""What a rival gains when a Till turns up a card that they keep."""
FREE_SEED = 0.8
"""What a rival gains by sowing a card as the penalty."""


@lru_cache(maxsize=4096)
def best_guess(almanac: Almanac, suspects: CardSet) -> tuple[Card, float]:
    """The name most worth calling for a card that is one of `suspects`, and its chance."""
    names = almanac.having["name"]

    def promise(card: Card) -> int:
        return (suspects & names[card.name]).bit_count() * (2 if card.kind == VEGETABLE else 3)

    guess = max(almanac.named.values(), key=promise)
    return guess, (suspects & names[guess.name]).bit_count() / suspects.bit_count()


class Meddler:
    """A card's suspects are the packets that fit its clue, less those that the bot can see."""

    def __init__(self, view: View, almanac: Almanac, prospects: Prospects) -> None:
        self.view = view
        self.almanac = almanac
        self.prospects = prospects
        self.rivals = [seat for seat in range(len(view.farms)) if seat != view.seat]
        self.spite = 0.9 / len(self.rivals)
        """What one rival's loss is worth: the more rivals there are, the less."""

    def ratings(self, boldness: float) -> list[tuple[float, Move]]:
        rated: list[tuple[float, Move]] = []
        if not self.view.weather.no_gossip:
            rated += self._questions()
        if not self.view.weather.no_till:
            rated += [(rating + boldness, till) for rating, till in self._tills()]
        return rated

    def _questions(self) -> list[tuple[float, Gossip]]:
        """A good question splits the suspects evenly, above all where few of them remain."""
        view, farms = self.view, self.view.farms
        rival = max(self.rivals, key=lambda seat: (len(farms[seat].clues), farms[seat].score))
        suspects = [clue & view.unseen for clue in farms[rival].clues.values()]
        counts = [(cards, cards.bit_count()) for cards in suspects if view.rounds_left]
        rated = []
        for question in self.almanac.gossips[rival]:
            asked = self.almanac.having[question.trait][question.value]
            split = 0.0
            for cards, count in counts:
                share = (cards & asked).bit_count() / count
                split += share * (1 - share) / sqrt(count)
            rated.append((1.2 * split, question))
        return rated

    def _tills(self) -> list[tuple[float, Till]]:
        view, almanac, settings = self.view, self.almanac, self.almanac.settings
        crop = settings.harvest_points / settings.harvest_size
        bonus = settings.all_potato_points / settings.harvest_size
        potato = crop + settings.potato_points + bonus / 2
        gain = self.spite + (1.5 if self.prospects.room else 0)  # a full field keeps no loot
        penalty = self._penalty()
        fragile = almanac.having["kind"].get(POTATO, 0)
        rated = []
        for rival in self.rivals:
            for cell, clue in view.farms[rival].clues.items():
                suspects = clue & view.unseen
                # With no right name, a potato is lost, and any other card is turned up for free.
                lost = (suspects & fragile).bit_count() / suspects.bit_count()
                unnamed = self.spite * (lost * potato - (1 - lost) * FREE_REAP)
                guess, chance = best_guess(almanac, suspects)
                theft = gain * (crop if guess.kind == VEGETABLE else potato)
                instead = self.spite * (potato if guess.kind == POTATO else -FREE_REAP)
                named = unnamed + chance * (theft - instead) - (1 - chance) * penalty
                if settings.penalty_only_for_wrong_guess and unnamed > named:
                    rated.append((unnamed, Till(rival, cell, None)))
                else:
                    rated.append((named, Till(rival, cell, guess)))
        return rated

    def _penalty(self) -> float:
        """The cost of a wrong guess. A face-up card took both a Sow and a Reap, so counts twice."""
        shown = self.view.farms[self.view.seat].up.values()
        stake = max([self.prospects.worth(card, owned=True) for card in shown], default=0)
        return max(2 * stake * (1 + self.spite), FREE_SEED * self.spite)
