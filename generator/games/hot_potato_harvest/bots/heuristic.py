"""A bot that plays by rules of thumb, and never looks ahead."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, cast

from generator.engine import Bot, Card, Move, Rules, Turn
from generator.games.hot_potato_harvest import moves as m
from generator.games.hot_potato_harvest.bots.evaluation import ROUNDS_TO_GROW, Prospects, exposure
from generator.games.hot_potato_harvest.bots.theft_value import Meddler
from generator.games.hot_potato_harvest.settings import SWEET_POTATO, VEGETABLE
from generator.games.hot_potato_harvest.view import Step, View

if TYPE_CHECKING:
    from generator.games.hot_potato_harvest.rules import HotPotatoHarvest


class Farmer(Bot):
    """Grows sets of one season, saves potatoes for a harvest of their own, and tills on clues."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.almanac = cast("HotPotatoHarvest", rules).almanac

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        return max(self.ratings(turn), key=lambda rated: rated[0])[1]

    def ratings(self, turn: Turn) -> Sequence[tuple[float, Move]]:
        """The moves worth a thought, each with how good it looks. To pass is 0."""
        view: View = turn.view()
        prospects = Prospects(view, self.almanac)
        if view.step is Step.MEDDLE:
            meddling = Meddler(view, self.almanac, prospects).ratings()
            last = turn.moves[-1]
            return [*meddling, (0, last)] if isinstance(last, m.Pass) else meddling
        rated: list[tuple[float, Move]] = []
        sowings: dict[Card, list[m.Sow]] = {}
        for move in turn.moves:
            if isinstance(move, m.Sow):
                sowings.setdefault(move.card, []).append(move)
            else:
                rated.append((self._rate(move, view, prospects), move))
        for card, moves in sowings.items():
            rated.append((self._sowing(card, view, prospects), self._best_cell(moves)))
        return rated

    def _rate(self, move: Move, view: View, prospects: Prospects) -> float:
        match move:
            case m.Reap(card, cell):
                return self._reaping(card, cell, view, prospects)
            case m.Harvest():
                return self._harvesting(move, view, prospects)
            case m.Take(_, card, _):
                return 1 + prospects.worth(card)
            case m.Discard(card, _):
                return -prospects.worth(card, owned=True)
        return 0

    def _best_cell(self, moves: list[m.Sow]) -> m.Sow:
        """A tilled sweet potato turns up its neighbours for free, so it wants many of them."""
        if moves[0].card.kind == SWEET_POTATO:
            return max(moves, key=lambda move: len(self.almanac.neighbours[move.cell]))
        return moves[0]

    def _sowing(self, card: Card, view: View, prospects: Prospects) -> float:
        if view.rounds_left == 0:
            in_time = view.weather.perfect_season and card.season == view.season
            return 0.2 if in_time else 0.01
        size = self.almanac.settings.harvest_size
        growing = prospects.growing[card.season]
        rating = 0.25 + 0.05 * min(prospects.room, 4)
        begun = len(growing) % size
        if begun + sum(other.season == card.season for other in view.hand) >= size:
            rating += 0.4 * (begun + 1) / size  # the hand can finish this set
        rating += 0.2 * sum(other.colour == card.colour for other in growing)
        if card.season == self.almanac.season_after(view.season):
            rating += 0.05
        if card.kind != VEGETABLE:
            if prospects.potatoes[card.season] >= size:
                rating += 0.75
            elif view.rounds_left <= 2 * ROUNDS_TO_GROW:
                rating += 0.5  # no use waiting for more of them
        return rating

    def _reaping(self, card: Card, cell: m.Cell, view: View, prospects: Prospects) -> float:
        """A card can be sown in any round, but reaped in few: so Reap usually comes first."""
        size = self.almanac.settings.harvest_size
        farm = view.farms[view.seat]
        shown = sum(other.season == card.season for other in farm.up.values())
        rating = 2.2 + 0.4 * min(shown, size - 1)
        if shown >= size - 1:
            rating += 0.5  # a harvest comes with it
        elif len(prospects.growing[card.season]) < size:
            rating -= 0.35
        if card.kind != VEGETABLE:
            rating += 0.65 * prospects.worth(card, owned=True)
        # The more that rivals know of a card, the sooner it should be out of their reach.
        return rating + 0.65 * exposure(card, farm.clues[cell], self.almanac)

    def _harvesting(self, move: m.Harvest, view: View, prospects: Prospects) -> float:
        rating = move.points - 1.4 * prospects.forgone(move)
        if prospects.room == 0:
            rating += 0.8
        if view.step is not Step.HARVEST and view.rounds_left:
            rating -= 0.7  # it would come free with a later Reap
        return rating
