from random import Random

import pytest

from generator.engine.bots import RandomBot
from generator.games.hot_potato_harvest import HotPotatoHarvest
from generator.games.hot_potato_harvest.bots.heuristic import HeuristicBot
from generator.games.hot_potato_harvest.bots.search import SearchBot
from generator.games.hot_potato_harvest.weather import KEYWORDS
from tests.games.hot_potato_harvest.positions import (
    FAIR,
    HastySearchBot,
    choice,
    farm,
    kit,
    meddling,
    play,
    playthrough,
    position,
    turn_of,
)


def test_the_heuristic_gossips_rather_than_till_blind():
    assert choice(HeuristicBot, meddling(farm("PEA"), farm("Kale Corn"))).kind() == "Gossip"


def test_the_heuristic_steals_what_gossip_revealed_even_to_another_player():
    game = meddling(farm(), farm(), farm("Corn Kale"))
    play(game, "Ask 3 fall", "Pass")
    assert str(choice(HeuristicBot, game)) == "Till Player 3's A2, naming Kale"


def test_the_heuristic_risks_no_blind_till_when_it_may_not_gossip():
    game = meddling(farm("SPUD"), farm("Kale Corn"), weather=["no_gossip", FAIR])
    assert str(choice(HeuristicBot, game)) == "Do not till"


def test_the_heuristic_takes_the_best_harvest():
    game = position(farm("PEA SPUD SPUD YAM"), farm(), weather=[FAIR])
    assert choice(HeuristicBot, game).points == 10


def test_the_heuristic_beats_random():
    rules = HotPotatoHarvest(kit(weather=[FAIR] * 12))
    for seed in range(6):
        seat = seed % 2
        *_, game = playthrough(
            rules, [RandomBot, HeuristicBot] if seat else [HeuristicBot, RandomBot], seed
        )
        assert game.winners() == [seat]


def test_search_sees_that_a_reap_now_would_leave_no_time_to_sow():
    game = position(farm("Pea CORN CORN", hand="Corn"), farm(), weather=[FAIR, "no_sow"])
    assert choice(HeuristicBot, game).kind() == "Reap"
    assert choice(SearchBot, game).kind() == "Sow"


def test_search_plans_its_own_farm_before_the_last_rounds():
    weather = ["no_till", *[["no_sow", "no_till"]] * 2]
    game = position(farm("Pea CORN CORN", hand="Corn"), farm(), weather=weather)
    assert choice(SearchBot, game).kind() == "Sow"


@pytest.mark.parametrize("bot", [HeuristicBot, HastySearchBot])
def test_hidden_cards_do_not_change_a_choice(bot):
    rules = HotPotatoHarvest(kit(3, weather=KEYWORDS))
    for game in playthrough(rules, [HeuristicBot] * 3, 2):
        if game.mover() is not None:
            other = game.copy()
            other.redeal_hidden(game.mover(), Random(1))
            one, two = (bot(rules, Random(0)).choose(turn_of(g)) for g in (game, other))
            assert one == two
            assert one in game.moves()
