"""How the heuristic bot weighs Gossip against Till, from the clues on the table."""

from functools import lru_cache
from math import sqrt

from generator.engine import Card, Move
from generator.games.hot_potato_harvest.bots.evaluation import Evaluation
from generator.games.hot_potato_harvest.components import POTATO, VEGETABLE, CardSet, Components
from generator.games.hot_potato_harvest.moves import Gossip, Till
from generator.games.hot_potato_harvest.view import View

FREE_REAP = 0.55
"""What a rival gains when a Till turns up a card that they keep."""
FREE_SEED = 0.8
"""What a rival gains by sowing a card as the penalty."""
LATER_THEFT = 0.5
"""The chance that a potato left in the ground could be named and stolen in a later round."""


@lru_cache(maxsize=4096)
def best_guess(components: Components, suspects: CardSet) -> tuple[Card, float]:
    """The name most worth calling for a card that is one of `suspects`, and its chance."""
    names = components.having["name"]

    def promise(card: Card) -> int:
        return (suspects & names[card.name]).bit_count() * (1 if card.kind == VEGETABLE else 2)

    guess = max(components.named.values(), key=promise)
    return guess, (suspects & names[guess.name]).bit_count() / suspects.bit_count()


def insight(suspects: CardSet, asked: CardSet, potatoes: CardSet) -> float:
    """How much an answer would tell of one card: what it is, and whether it is a potato."""
    yes, no = suspects & asked, suspects & ~asked
    if not (yes and no):
        return 0
    count, ayes, noes = suspects.bit_count(), yes.bit_count(), no.bit_count()
    contrast = (yes & potatoes).bit_count() / ayes - (no & potatoes).bit_count() / noes
    return ayes * noes / count**2 * (1.2 / sqrt(count) + contrast**2)


class TheftValue:
    """A card's suspects are the packets that fit its clue, less those that the bot can see."""

    def __init__(self, view: View, components: Components, evaluation: Evaluation) -> None:
        self.view = view
        self.components = components
        self.evaluation = evaluation
        self.rivals = [seat for seat in range(len(view.farms)) if seat != view.seat]
        self.spite = 0.9 / len(self.rivals)
        """What one rival's loss is worth: the more rivals there are, the less."""

    def ratings(self) -> list[tuple[float, Move]]:
        rated: list[tuple[float, Move]] = []
        if not self.view.weather.no_gossip:
            rated += self._questions()
        if not self.view.weather.no_till:
            rated += self._tills()
        return rated

    def _questions(self) -> list[tuple[float, Gossip]]:
        """Questions for the rival with the most to hide. The last round's answers come too late."""
        view, farms = self.view, self.view.farms
        rival = max(self.rivals, key=lambda seat: (len(farms[seat].clues), farms[seat].score))
        hidden = []
        if view.rounds_left:
            hidden = [clue & view.unseen for clue in farms[rival].clues.values()]
        rated = []
        for question in self.components.gossips[rival]:
            asked = self.components.having[question.trait][question.value]
            rating = sum(insight(suspects, asked, self.components.potatoes) for suspects in hidden)
            rated.append((rating, question))
        return rated

    def _tills(self) -> list[tuple[float, Till]]:
        view, components, settings = self.view, self.components, self.components.settings
        bonus = settings.all_potato_points / settings.harvest_size
        # What a rival loses with a potato. A vegetable is little loss, since it frees a cell.
        potato = settings.potato_points + bonus / 2
        penalty = self._penalty()
        fragile = components.having["kind"].get(POTATO, 0)
        rated = []
        for rival in self.rivals:
            for cell, clue in view.farms[rival].clues.items():
                suspects = clue & view.unseen
                # With no right name, a potato is lost, and any other card is turned up for free.
                lost = (suspects & fragile).bit_count() / suspects.bit_count()
                unnamed = self.spite * (lost * potato - (1 - lost) * FREE_REAP)
                guess, chance = best_guess(components, suspects)
                # A right name brings the theft `instead` of that, and a wrong one the penalty.
                theft = self._loot(suspects & components.having["name"][guess.name])
                if guess.kind != VEGETABLE:
                    theft += self.spite * potato
                instead = self.spite * (potato if guess.kind == POTATO else -FREE_REAP)
                named = unnamed + chance * (theft - instead) - (1 - chance) * penalty
                tills = [(named, Till(rival, cell, guess))]
                if settings.penalty_only_for_wrong_guess:
                    forgone = lost * self._later_loot(suspects & fragile)
                    tills.append((unnamed - forgone, Till(rival, cell, None)))
                rated.append(max(tills, key=lambda till: till[0]))
        return rated

    def _later_loot(self, potatoes: CardSet) -> float:
        """What is given up by digging up one of these, which could have been stolen later."""
        if not (potatoes and self.view.rounds_left):
            return 0
        return LATER_THEFT * self._loot(potatoes)

    def _loot(self, cards: CardSet) -> float:
        """What one of these cards would add to the farm. A full field keeps no loot."""
        if not self.evaluation.room:
            return 0
        return self.evaluation.worth(self.components.any_of(cards))

    def _penalty(self) -> float:
        """The cost of a wrong guess. A face-up card took both a Sow and a Reap, so counts twice."""
        shown = self.view.farms[self.view.seat].up.values()
        stake = max([self.evaluation.worth(card, owned=True) for card in shown], default=0)
        return max(2 * stake * (1 + self.spite), FREE_SEED * self.spite)
