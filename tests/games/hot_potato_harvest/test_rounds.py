"""Set-up, the seasons, the weather, drawing and the end."""

from random import Random

import pytest

from generator.games.hot_potato_harvest import HotPotatoHarvest
from generator.games.hot_potato_harvest.view import Step
from tests.games.hot_potato_harvest.positions import (
    FAIR,
    FULL,
    due,
    farm,
    field,
    finish_round,
    kinds,
    kit,
    meddling,
    offered,
    play,
    position,
)


def new_game(players=2, seed=0, **options):
    return HotPotatoHarvest(kit(players, **options)).start(Random(seed))


def seasons_of(weather):
    game, seasons = position(farm(), farm(), weather=weather), []
    while game.mover() is not None:
        seasons.append(game.season)
        finish_round(game)
    return seasons


def test_both_decks_are_shuffled():
    rules = HotPotatoHarvest(kit(weather=[FAIR] * 12))
    one, other = (rules.start(Random(seed)).places() for seed in (1, 2))
    assert one["seed deck"] != other["seed deck"]
    assert one["weather deck"] != other["weather deck"]


def test_each_player_is_dealt_eleven():
    game = new_game(3)
    assert [len(own.hand) for own in game.farms] == [11, 11, 11]
    assert game.dealt == [(seat, card) for seat in range(3) for card in game.farms[seat].hand]


def test_each_player_chooses_six_for_the_top_two_rows_and_keeps_five():
    game = new_game()
    assert {move.card.name for move in game.moves()} == {c.name for c in game.farms[0].hand}
    finish_round(game)
    for own in game.farms:
        assert sorted(own.down) == ["A1", "A2", "A3", "B1", "B2", "B3"]
        assert (len(own.hand), own.up) == (5, {})


def test_round_one_is_in_spring():
    game = new_game()
    finish_round(game)
    assert (game.season, len(game.past_weather)) == ("spring", 1)


def test_the_season_advances_each_round_and_returns_to_spring():
    assert seasons_of([FAIR] * 4) == ["spring", "summer", "fall", "spring"]


def test_weather_may_hold_the_season():
    assert seasons_of([FAIR, FAIR, "hold_season", FAIR]) == ["spring", "summer", "summer", "fall"]


def test_one_turn_each_with_the_same_first_player_until_the_last_weather_is_played_out():
    game, turns = position(farm(), farm(), farm(), weather=[FAIR, FAIR]), []
    while game.mover() is not None:
        if due(game)[0] is Step.WORK:
            turns.append(game.mover())
        game.play(game.moves()[0])
    assert turns == [0, 1, 2, 0, 1, 2]
    assert not game.moves()


def test_weather_lasts_one_round():
    game = position(farm(hand="Pea"), farm(), weather=["no_sow", FAIR])
    assert kinds(game) == {"Pass"}
    finish_round(game)
    assert kinds(game) == {"Sow"}


def test_mixed_season_reaps_this_season_and_the_next():
    for season, cells in [("spring", "A1 A2"), ("summer", "A2 A3"), ("fall", "A1 A3")]:
        game = position(farm("Pea Corn Kale"), farm(), weather=["mixed_season"], season=season)
        assert [move.cell for move in game.moves()] == cells.split()


def test_a_harvest_in_a_mixed_season_still_needs_one_season():
    game = position(farm("PEA PEA Corn"), farm(), weather=["mixed_season"])
    play(game, "Reap Corn")
    assert due(game) == (Step.MEDDLE, 0)


def test_perfect_season_gives_four_actions_then_gossip_or_till():
    game = position(farm(hand="Pea Corn Kale Kale"), farm(), weather=["perfect_season"])
    play(game, "Sow Pea A1", "Sow Corn A2", "Reap Pea", "Sow Kale A3")
    assert field(game, 0) == "PEA Corn Kale"
    assert due(game) == (Step.MEDDLE, 0)


def test_perfect_season_may_be_cut_short():
    game = position(farm(hand="Pea Corn"), farm(), weather=["perfect_season"])
    play(game, "Sow Pea A1", "no more actions")
    assert due(game) == (Step.MEDDLE, 0)


def test_perfect_season_keeps_the_season_limit():
    game = position(farm("Pea Corn"), farm(), weather=["perfect_season"])
    play(game, "Reap Pea")
    assert offered(game) == ["Take no more actions"]


def test_a_harvest_after_a_reap_costs_no_action_in_a_perfect_season():
    game = position(farm("PEA PEA Pea Pea Pea Pea"), farm(), weather=["perfect_season"])
    play(game, "Reap A3", "Harvest", "Reap B1", "Reap B2", "Reap B3", "Harvest")
    assert game.events["harvests"] == 2


def test_ripen_acts_at_once_on_any_season_and_brings_no_harvest():
    game = position(farm("KALE KALE Kale"), farm("Corn"), weather=["ripen"])
    play(game, "Ripen Kale", "Turn nothing up")
    assert (field(game, 0), field(game, 1)) == ("KALE KALE KALE", "Corn")
    assert due(game) == (Step.WORK, 0)


def test_lose_crop_makes_each_owner_choose_a_face_up_card():
    game = position(farm("PEA CORN Kale"), farm("Pea"), weather=["lose_crop"])
    assert [move.cell for move in game.moves()] == ["A1", "A2"]
    play(game, "Discard Corn")
    assert [card.name for card in game.seeds.discards] == ["Corn"]
    assert due(game) == (Step.WORK, 0)
    assert game.events["crops lost to weather"] == 1


def test_a_card_may_list_effects_and_crops_are_lost_before_they_ripen():
    game = position(farm("PEA Kale"), farm(), weather=[["ripen", "lose_crop"]])
    play(game, "Discard Pea", "Ripen Kale")
    assert field(game, 0) == "- KALE"


def test_extra_seed_sows_three():
    game = position(farm(hand="Pea Pea Pea Pea"), farm(), weather=["extra_seed"])
    play(game, "Sow A1", "Sow A2", "Sow A3")
    assert due(game) == (Step.MEDDLE, 0)


def test_no_sow_also_stops_the_penalty_sowing():
    game = meddling(farm(), farm("Pea", hand="Corn"), weather=["no_sow"])
    play(game, "Till A1 nothing")
    assert due(game) == (Step.WORK, 1)


def test_no_gossip_leaves_a_till_optional():
    game = meddling(farm(), farm("Pea"), weather=["no_gossip"])
    assert kinds(game) == {"Till, naming a card", "Till, naming nothing", "Pass"}


def test_no_till_leaves_only_gossip():
    assert kinds(meddling(farm(), farm("Pea"), weather=["no_till"])) == {"Gossip"}


def test_a_player_who_can_neither_gossip_nor_till_passes():
    game = meddling(farm(), farm("PEA"), weather=["no_gossip"])
    assert offered(game) == ["Pass, unable to gossip or till"]


def test_a_turn_ends_by_drawing_back_to_five():
    game = meddling(farm(hand="Pea Pea"), farm())
    play(game, "Ask red")
    assert [len(own.hand) for own in game.farms] == [5, 0]
    assert not game.events["seeds ran out"]


@pytest.mark.parametrize(("discards", "hand", "short"), [(9, 5, 0), (2, 3, 1), (0, 1, 1)])
def test_out_of_seeds_the_discards_are_shuffled_or_the_hand_stays_short(discards, hand, short):
    game = meddling(farm(), farm())
    game.seeds.pile, game.seeds.discards = game.seeds.pile[:1], game.seeds.pile[1 : 1 + discards]
    play(game, "Ask red")
    assert (len(game.farms[0].hand), game.seeds.discards) == (hand, [])
    assert game.events["seeds ran out"] == 1
    assert game.events["reshuffles"] == bool(discards)
    assert game.events["short hands"] == short


def test_fields_and_hands_score_nothing_and_ties_are_shared():
    game = meddling(farm("SPUD SPUD SPUD", hand="Yam"), farm(FULL), weather=[FAIR])
    finish_round(game)
    assert (game.mover(), game.scores(), game.winners()) == (None, [0, 0], [0, 1])


def test_weather_removed_at_random_shortens_the_game():
    game = new_game(decks={"weather": {"remove_at_random": 3}})
    finish_round(game)
    finish_round(game)
    assert game.mover() is None
