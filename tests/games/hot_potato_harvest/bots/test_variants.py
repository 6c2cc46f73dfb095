"""The bots use each variant where it pays, and do no worse than a bot that ignores it."""

from random import Random
from statistics import fmean

import pytest

from generator.games.hot_potato_harvest import HotPotatoHarvest
from generator.games.hot_potato_harvest.bots.fast_rollout import FastRollout
from generator.games.hot_potato_harvest.bots.heuristic import HeuristicBot
from generator.games.hot_potato_harvest.bots.search import SearchBot
from tests.games.hot_potato_harvest.positions import (
    FAIR,
    choice,
    farm,
    meddling,
    play,
    playthrough,
    position,
)
from tests.games.kits import kit_of

both = pytest.mark.parametrize("bot", [HeuristicBot, SearchBot])


class NoPoison(HeuristicBot):
    def ratings(self, view, moves):
        allowed = [move for move in moves if move.kind() != "Harvest with poison"]
        return super().ratings(view, allowed or moves)


def test_the_heuristic_outscores_one_that_ignores_poison():
    rules = HotPotatoHarvest(kit_of("hot-potato-harvest", 2, poison_fits_any_season=True))
    leads = []
    for seed in range(60):
        for seat, bots in enumerate([(HeuristicBot, NoPoison), (NoPoison, HeuristicBot)]):
            *_, game = playthrough(rules, bots, seed)
            leads.append(game.scores()[seat] - game.scores()[1 - seat])
    assert fmean(leads) > 0


@both
def test_a_potato_is_not_poisoned_while_its_own_harvest_is_coming(bot):
    own = farm("CORN TOMATO SPUD Pea Radish")
    game = position(own, farm(), weather=["no_till"] * 7, poison_fits_any_season=True)
    play(game, "Reap Pea")
    assert str(choice(bot, game)) == "Do not harvest"


@both
def test_a_stray_potato_is_poisoned_in_the_last_round(bot):
    own = farm("CORN TOMATO SPUD", hand="Kale")
    game = position(own, farm(), weather=[FAIR], poison_fits_any_season=True)
    assert choice(bot, game).kind() == "Harvest with poison"


def test_a_rollout_ends_on_a_poisoned_harvest_only_in_the_variant():
    for fits in (False, True):
        own = farm("CORN TOMATO SPUD", hand="Kale")
        game = position(own, farm(), weather=["no_till"], poison_fits_any_season=fits)
        assert FastRollout(game, Random(0)).final_scores()[0] == int(fits)


def test_poison_that_gains_nothing_is_not_used():
    game = position(farm("PEA PEA SPUD"), farm(), weather=[FAIR])
    assert {move.points for move in game.moves()} == {2}
    rated = HeuristicBot(HotPotatoHarvest(game.components.kit), Random(0)).ratings(
        game.view(0), game.moves()
    )
    ratings = {move.kind(): rating for rating, move in rated}
    assert ratings["Harvest"] > ratings["Harvest with poison"]


@both
@pytest.mark.parametrize("free", [False, True])
def test_a_potato_of_unknown_name_is_dug_up_only_if_that_is_free(bot, free):
    full = farm("YAM YAM " + "Kale " * 7)  # much to lose, and no room for loot
    game = meddling(full, farm("Spud"), penalty_only_for_wrong_guess=free)
    game.farms[1].clues["A1"] = game.components.having["kind"]["potato"]
    assert (str(choice(bot, game)) == "Till Player 2's A1, naming nothing") == free
