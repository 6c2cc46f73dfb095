"""A bot that plays by rules of thumb, and never looks ahead."""

from collections.abc import Sequence
from random import Random
from typing import cast

from generator.engine import Bot, Card, Move, Rules, Turn
from generator.games.hot_potato_harvest import moves as m
from generator.games.hot_potato_harvest.bots.evaluation import ROUNDS_TO_GROW, Evaluation, exposure
from generator.games.hot_potato_harvest.bots.sowing import Sower, seeds_due
from generator.games.hot_potato_harvest.bots.theft_value import TheftValue
from generator.games.hot_potato_harvest.components import VEGETABLE, HasComponents
from generator.games.hot_potato_harvest.view import Step, View


class HeuristicBot(Bot):
    """Grows sets of one season, saves potatoes for a harvest of their own, and tills on clues."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.components = cast(HasComponents, rules).components
        self.sower = Sower(rng)

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        view: View = turn.view()
        if planned := self.sower.carry_on(view, turn.moves):
            return planned
        rated = self.ratings(view, turn.moves)
        best = max(rating for rating, _ in rated)
        # Always to reap the first of two equal cards would say something of the one that is left.
        move = self.rng.choice([move for rating, move in rated if rating == best])
        if isinstance(move, m.Sow):
            return self.sower.begin(self._seeds(move.card, view), turn.moves)
        return move

    def ratings(self, view: View, moves: Sequence[Move]) -> Sequence[tuple[float, Move]]:
        """The moves worth a thought, each with how good it looks. To pass is 0.

        A seed is rated once, in any cell.
        """
        evaluation = Evaluation(view, self.components)
        if view.step is Step.MEDDLE:
            meddling = TheftValue(view, self.components, evaluation).ratings()
            last = moves[-1]
            return [*meddling, (0, last)] if isinstance(last, m.Pass) else meddling
        rated: list[tuple[float, Move]] = []
        sowings: dict[Card, m.Sow] = {}
        for move in moves:
            if isinstance(move, m.Sow):
                sowings[move.card] = move
            else:
                rated.append((self._rate(move, view, evaluation), move))
        for card, move in sowings.items():
            rated.append((self._sowing(card, view.hand, view, evaluation), move))
        return rated

    def _rate(self, move: Move, view: View, evaluation: Evaluation) -> float:
        match move:
            case m.Reap(card, cell):
                return self._reaping(card, cell, view, evaluation)
            case m.Harvest():
                return self._harvesting(move, view, evaluation)
            case m.Take(_, card, _):
                return 1 + evaluation.worth(card)
            case m.Discard(card, _):
                return -evaluation.worth(card, owned=True)
        return 0

    def _seeds(self, first: Card, view: View) -> list[Card]:
        """All the seeds of a Sow that starts with this one, each the best after those before."""
        seeds = [first]
        hand = [self.components.sample[card] for card in view.hand]
        evaluation = Evaluation(view, self.components)
        for _ in range(seeds_due(view, self.components.settings) - 1):
            hand.remove(seeds[-1])
            evaluation.sow(seeds[-1])
            ratings = [self._sowing(card, hand, view, evaluation) for card in hand]
            seeds.append(hand[ratings.index(max(ratings))])
        return seeds

    def _sowing(
        self, card: Card, hand: Sequence[Card], view: View, evaluation: Evaluation
    ) -> float:
        if view.rounds_left == 0:
            in_time = view.weather.perfect_season and card.season == view.season
            return 0.2 if in_time else 0.01
        size = self.components.settings.harvest_size
        growing = evaluation.growing[card.season]
        rating = 0.25 + 0.05 * min(evaluation.room, 4)
        begun = len(growing) % size
        if begun + sum(other.season == card.season for other in hand) >= size:
            rating += 0.4 * (begun + 1) / size  # the hand can finish this set
        rating += 0.2 * sum(other.colour == card.colour for other in growing)
        if card.season == self.components.season_after(view.season):
            rating += 0.05
        if card.kind != VEGETABLE:
            if evaluation.potatoes[card.season] >= size:
                rating += 0.75
            elif view.rounds_left <= 2 * ROUNDS_TO_GROW:
                rating += 0.5  # no use waiting for more of them
        return rating

    def _reaping(self, card: Card, cell: m.Cell, view: View, evaluation: Evaluation) -> float:
        """A card can be sown in any round, but reaped in few: so Reap usually comes first."""
        size = self.components.settings.harvest_size
        farm = view.farms[view.seat]
        shown = sum(other.season == card.season for other in farm.up.values())
        rating = 2.2 + 0.4 * min(shown, size - 1)
        if shown >= size - 1:
            rating += 0.5  # a harvest comes with it
        elif len(evaluation.growing[card.season]) < size:
            rating -= 0.35
        if card.kind != VEGETABLE:
            rating += 0.65 * evaluation.worth(card, owned=True)
        # The more that rivals know of a card, the sooner it should be out of their reach.
        return rating + 0.65 * exposure(card, farm.clues[cell], self.components)

    def _harvesting(self, move: m.Harvest, view: View, evaluation: Evaluation) -> float:
        rating = move.points - 1.4 * evaluation.forgone(move)
        rating -= len(move.poisoned) * evaluation.poison_cost()
        if evaluation.room == 0:
            rating += 0.8
        if view.step is not Step.HARVEST and view.rounds_left:
            rating -= 0.7  # it would come free with a later Reap
        return rating
