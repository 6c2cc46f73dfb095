"""How the search bot weighs Gossip against Till, from the evidence as well as the clues."""

from collections import defaultdict

from generator.engine import Card
from generator.games.hot_potato_harvest.bots.evaluation import Evaluation
from generator.games.hot_potato_harvest.bots.inference import Odds, read_rivals
from generator.games.hot_potato_harvest.bots.theft_value import FREE_REAP, TheftValue
from generator.games.hot_potato_harvest.components import POTATO, VEGETABLE, Components
from generator.games.hot_potato_harvest.moves import Gossip, Till
from generator.games.hot_potato_harvest.view import View

LOST_VEGETABLE = 0.2
"""What a rival loses with a vegetable: little, since it frees a cell."""

LATER_PENALTIES = {1.0: 0.5, 0.2: 0.15}
"""What a wrong guess might cost next turn, each with its weight in the worth of a question."""


class InferredTheftValue(TheftValue):
    """Values a Till by its odds, and a question by how much better it makes the next Till."""

    def __init__(self, view: View, components: Components) -> None:
        super().__init__(view, components, Evaluation(view, components))
        self.odds = read_rivals(view, components)
        suspects = {card for odds in self.odds.values() for card in odds}
        self.stakes = {card: self._stakes(card) for card in suspects}

    def _stakes(self, card: Card) -> tuple[float, float, float]:
        """A card's worth as loot, then its owner's loss if it is named, and if it is not."""
        settings = self.components.settings
        potato = settings.potato_points + settings.all_potato_points / settings.harvest_size / 2
        named = LOST_VEGETABLE if card.kind == VEGETABLE else potato
        unnamed = potato if card.kind == POTATO else -FREE_REAP
        return self.evaluation.worth(card), self.spite * named, self.spite * unnamed

    def _best_name(self, odds: Odds, penalty: float, *, room: bool = True) -> tuple[float, str]:
        """What the best Till of a card would gain, and the name to call."""
        missed = 0.0
        hits: dict[str, float] = defaultdict(float)
        for card, chance in odds.items():
            loot, named, unnamed = self.stakes[card]
            missed += chance * (unnamed - penalty)
            if not room:
                loot = 0.0
            hits[card.name] += chance * (loot + named - unnamed + penalty)
        name = max(hits, key=hits.__getitem__)
        return missed + hits[name], name

    def _tills(self) -> list[tuple[float, Till]]:
        penalty = self._penalty()
        rated = []
        for (rival, cell), odds in self.odds.items():
            gain, name = self._best_name(odds, penalty, room=self.evaluation.room > 0)
            rated.append((gain, Till(rival, cell, self.components.named[name])))
            if self.components.settings.penalty_only_for_wrong_guess:
                gain = sum(chance * self.stakes[card][2] for card, chance in odds.items())
                for card, chance in odds.items():
                    if card.kind == POTATO:
                        gain -= chance * self._later_loot(1 << card.serial)
                rated.append((gain, Till(rival, cell, None)))
        return rated

    def _questions(self) -> list[tuple[float, Gossip]]:
        """The last round's answers come too late."""
        rated = {ask: 0.0 for rival in self.rivals for ask in self.components.gossips[rival]}
        if not self.view.rounds_left:
            return [(rating, ask) for ask, rating in rated.items()]
        for (rival, _), odds in self.odds.items():
            odds = self._unreaped(odds, rival)
            unasked = self._promise(odds)
            for ask in self.components.gossips[rival]:
                asked = self.components.having[ask.trait][ask.value]
                yes = {card: chance for card, chance in odds.items() if asked >> card.serial & 1}
                no = {card: chance for card, chance in odds.items() if card not in yes}
                rated[ask] += self._promise(yes) + self._promise(no) - unasked
        return [(rating, ask) for ask, rating in rated.items()]

    def _unreaped(self, odds: Odds, rival: int) -> Odds:
        """The odds, less the chance that the rival reaps the card before the bot can till it."""
        season = self.view.season
        if rival < self.view.seat:
            season = self.components.season_after(season)
        unreaped = dict(odds)
        for card in odds:
            if card.season == season:
                unreaped[card] *= 0.7 if card.kind == VEGETABLE else 0.25
        return unreaped

    def _promise(self, odds: Odds) -> float:
        """What the option to till a card next turn is worth."""
        if not odds:
            return 0
        return sum(
            weight * max(0, self._best_name(odds, penalty)[0])
            for penalty, weight in LATER_PENALTIES.items()
        )
