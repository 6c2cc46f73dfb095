"""The parts of the search bot: inference, meddling and rollouts."""

from random import Random

import pytest

from generator.engine.bots import RandomBot
from generator.games.hot_potato_harvest import HotPotatoHarvest
from generator.games.hot_potato_harvest.bots.fast_rollout import FastRollout
from generator.games.hot_potato_harvest.bots.inference import RivalInference, read_rivals
from generator.games.hot_potato_harvest.bots.search import InferredTurn
from generator.games.hot_potato_harvest.weather import KEYWORDS
from tests.games.hot_potato_harvest.positions import (
    FAIR,
    HastySearchBot,
    farm,
    kit,
    play,
    playthrough,
    position,
    turn_of,
)


def chance(game, cell, **traits):
    """How likely Player 2 thinks it that Player 1's card has these traits."""
    odds = read_rivals(game.view(1), game.components)[0, cell]
    return sum(share for card, share in odds.items() if vars(card).items() >= traits.items())


def test_a_card_left_for_a_sowing_is_seldom_in_season():
    game = position(farm("Corn", hand="Kale"), farm())
    assert chance(game, "A1", season="spring") > 0.4
    play(game, "Sow A2")
    assert 0 < chance(game, "A1", season="spring") < 0.05


def test_a_card_left_for_a_vegetable_is_seldom_a_ripe_potato():
    game = position(farm("Pea Radish"), farm())
    play(game, "Reap Pea")
    assert chance(game, "A2", name="Spud") < 0.01 < chance(game, "A2", name="Tater")


def test_a_rival_who_belies_a_tell_is_trusted_less():
    game = position(farm("Pea", hand="Kale"), farm())
    play(game, "Sow A2", "Ask green", "Pass", "Till A1 Pea")
    assert RivalInference(game.view(1), 0, game.components).surprises == 1


def test_a_hunch_follows_the_tells_and_keeps_to_the_clues():
    game = position(farm("Corn", hand="Kale"), farm(hand="Pea"))
    play(game, "Sow A2", "Ask green")
    inferred = InferredTurn(turn_of(game), Random(0))
    guesses = [inferred.imagine(Random(seed)) for seed in range(40)]
    assert all(guess.view(1) == game.view(1) for guess in guesses)
    assert sum(guess.farms[0].down["A1"].season == "spring" for guess in guesses) < 5


def test_a_sketch_waits_for_an_all_potato_harvest_and_leaves_the_game_alone():
    weather = ["no_till", ["hold_season", "no_till"]]
    game = position(farm("PEA SPUD Spud Yam"), farm(), weather=weather)
    before = repr(game.places())
    assert FastRollout(game, Random(0)).final_scores()[0] == 10
    assert repr(game.places()) == before


@pytest.mark.parametrize(
    ("players", "settings"),
    [
        (2, {"penalty_only_for_wrong_guess": True, "poison_fits_any_season": True}),
        (2, {"field_rows": 1, "planted_at_start": 0, "harvest_size": 1}),
        (4, {"harvest_size": 4}),
        (6, {"planted_at_start": 3, "hand_size": 3}),
    ],
)
def test_search_plays_other_tables(players, settings):
    rules = HotPotatoHarvest(kit(players, weather=[*KEYWORDS, FAIR], **settings))
    *_, game = playthrough(rules, [HastySearchBot, RandomBot] * (players // 2), 0)
    assert game.mover() is None
