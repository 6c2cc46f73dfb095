"""How the heuristic bot weighs Gossip against Till, from the clues on the table."""

from functools import lru_cache

from generator.engine import Card, Move
from generator.games.hot_potato_harvest.almanac import Almanac, CardSet
from generator.games.hot_potato_harvest.moves import Gossip, Till
from generator.games.hot_potato_harvest.prospects import Prospects
from generator.games.hot_potato_harvest.settings import POTATO, VEGETABLE
from generator.games.hot_potato_harvest.view import View

Q = dict(harm=0.5, gift=0.25, sow=0.15, ask=0.05, risk=1.0)


@lru_cache(maxsize=4096)
def best_guess(almanac: Almanac, suspects: CardSet) -> tuple[Card, float]:
    """The name most worth calling for a card that is one of `suspects`, and its chance."""
    names = almanac.having["name"]

    def promise(card: Card) -> int:
        return (suspects & names[card.name]).bit_count() * (2 if card.kind == VEGETABLE else 3)

    guess = max(almanac.named.values(), key=promise)
    return guess, (suspects & names[guess.name]).bit_count() / suspects.bit_count()


class Meddler:
    def __init__(self, view: View, almanac: Almanac, prospects: Prospects) -> None:
        self.view = view
        self.almanac = almanac
        self.prospects = prospects
        self.rivals = [seat for seat in range(len(view.farms)) if seat != view.seat]
        self.harm = Q["harm"] * 2 / len(self.rivals)
        """How much a rival's loss counts as our gain: less, the more rivals share in it."""

    def ratings(self, boldness: float) -> list[tuple[float, Move]]:
        rated: list[tuple[float, Move]] = []
        if not self.view.weather.no_gossip:
            rated += self._questions()
        if not self.view.weather.no_till:
            rated += [(rating + boldness, till) for rating, till in self._tills()]
        return rated

    def _questions(self) -> list[tuple[float, Gossip]]:
        """A question is as good as it splits the suspects evenly, summed over a rival's cards."""
        view, having = self.view, self.almanac.having
        rival = max(
            self.rivals, key=lambda seat: (len(view.farms[seat].clues), view.farms[seat].score)
        )
        suspects = [clue & view.unseen for clue in view.farms[rival].clues.values()]
        counts = [(cards, cards.bit_count()) for cards in suspects]
        rated = []
        for question in self.almanac.gossips[rival]:
            asked = having[question.trait][question.value]
            split = 0.0
            for cards, count in counts:
                share = (cards & asked).bit_count() / count
                # An answer is of most use where few suspects remain.
                split += share * (1 - share) / count**0.5
            rated.append(
                (Q["ask"] * split * len(view.farms) ** 0 * 10 * (view.rounds_left > 0), question)
            )
        return rated

    def _tills(self) -> list[tuple[float, Till]]:
        view, almanac, prospects = self.view, self.almanac, self.prospects
        settings = almanac.settings
        crop = settings.harvest_points / settings.harvest_size
        potato = (
            crop + settings.potato_points + settings.all_potato_points / settings.harvest_size / 2
        )
        stakes = [prospects.worth(card, owned=True) for card in view.farms[view.seat].up.values()]
        penalty = Q["risk"] * max(max(stakes, default=0) * (1 + self.harm), Q["sow"] * self.harm)
        plain = almanac.having["kind"].get(POTATO, 0)
        rated = []
        for rival in self.rivals:
            for cell, clue in view.farms[rival].clues.items():
                suspects = clue & view.unseen
                guess, right = best_guess(almanac, suspects)
                prize = crop if guess.kind == VEGETABLE else potato
                theft = prize * ((prospects.room > 0) * 1.5 + self.harm)
                potatoes = (suspects & plain).bit_count() / suspects.bit_count()
                # A potato that is not named is lost. Any other card is turned up for free.
                blind = self.harm * (potatoes * potato - (1 - potatoes) * Q["gift"])
                named = blind + right * theft - (1 - right) * penalty
                named -= right * self.harm * (potato if guess.kind == POTATO else -Q["gift"])
                if settings.penalty_only_for_wrong_guess and blind > named:
                    rated.append((blind, Till(rival, cell, None)))
                else:
                    rated.append((named, Till(rival, cell, guess)))
        return rated
