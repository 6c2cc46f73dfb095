"""A bot that plays by rules of thumb, and never looks ahead."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, cast

from generator.engine import Bot, Card, Move, Rules, Turn
from generator.games.hot_potato_harvest import moves as m
from generator.games.hot_potato_harvest.meddling import Meddler
from generator.games.hot_potato_harvest.prospects import Prospects
from generator.games.hot_potato_harvest.settings import SWEET_POTATO, VEGETABLE
from generator.games.hot_potato_harvest.view import Step, View

if TYPE_CHECKING:
    from generator.games.hot_potato_harvest.rules import HotPotatoHarvest

P = dict(
    reap=1.0,
    rp=0.5,
    rprog=0.3,
    rdone=0.5,
    rexp=0.5,
    rlone=0.5,
    sow=0.3,
    sroom=0.15,
    sfit=0.3,
    scol=0.1,
    spot=-0.3,
    strio=0.6,
    snext=0.1,
    hold=1.0,
    hfull=1.0,
    slate=0.5,
    hup=0.5,
)


class Farmer(Bot):
    """Grows sets of one season, saves potatoes for a harvest of their own, and tills on clues."""

    boldness = 0.0
    """Points added to every Till when it is weighed against Gossip."""
    P = P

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
        if view.agenda[-1][0] is Step.MEDDLE:
            return Meddler(view, self.almanac, prospects).ratings(self.boldness)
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
        P = self.P
        size = self.almanac.settings.harvest_size
        if view.rounds_left == 0 and not (
            view.weather.perfect_season and card.season == view.season
        ):
            return 0.01
        growing = prospects.growing[card.season]
        rating = P["sow"] + P["sroom"] * min(prospects.room, 4)
        in_hand = sum(other.season == card.season for other in view.hand)
        if len(growing) % size + in_hand >= size:
            rating += P["sfit"] * (1 + len(growing) % size) / size
        rating += P["scol"] * sum(other.colour == card.colour for other in growing)
        if card.season == self.almanac.season_after(view.season):
            rating += P["snext"]
        if card.kind != VEGETABLE:
            if prospects.potatoes[card.season] >= size:
                rating += P["strio"]
            else:
                rating += P["spot"] if prospects.draws > 2 else P["slate"]
        return rating

    def _reaping(self, card: Card, cell: m.Cell, view: View, prospects: Prospects) -> float:
        P = self.P
        size = self.almanac.settings.harvest_size
        farm = view.farms[view.seat]
        shown = sum(other.season == card.season for other in farm.up.values())
        rating = P["reap"] + P["rprog"] * min(shown, size - 1)
        if shown >= size - 1:
            rating += P["rdone"]
        elif len(prospects.growing[card.season]) < size:
            rating -= P["rlone"]
        if card.kind != VEGETABLE:
            rating += P["rp"] * prospects.worth(card, owned=True)
        # The more that rivals know of a card, the sooner it should be out of their reach.
        clue = farm.clues[cell]
        exposure = (clue & self.almanac.having["name"][card.name]).bit_count() / clue.bit_count()
        return rating + P["rexp"] * exposure

    def _harvesting(self, move: m.Harvest, view: View, prospects: Prospects) -> float:
        P = self.P
        rating = move.points - P["hold"] * prospects.forgone(move)
        if prospects.room == 0:
            rating += P["hfull"]
        return rating - P["hup"] * (view.agenda[-1][0] is not Step.HARVEST and view.rounds_left > 0)
