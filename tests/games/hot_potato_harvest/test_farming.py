"""Sow, Reap, harvests and their points."""

import pytest

from generator.games.hot_potato_harvest.view import Step
from tests.games.hot_potato_harvest.positions import (
    FULL,
    due,
    farm,
    field,
    kinds,
    offered,
    play,
    position,
)


def points_on_offer(cards, **settings):
    """The points of each harvest, by the cells that it poisons."""
    game = position(farm(cards), farm(), **settings)
    harvests = [move for move in game.moves() if move.kind().startswith("Harvest")]
    return {" ".join(move.poisoned): move.points for move in harvests}


def test_sow_plants_two_seeds_face_down_in_any_empty_cells():
    game = position(farm("KALE - Kale", hand="Pea Corn Corn"), farm())
    assert {move.cell for move in game.moves()} == {"A2", "B1", "B2", "B3", "C1", "C2", "C3"}
    play(game, "Sow Corn B2")
    assert kinds(game) == {"Sow"}
    play(game, "Sow Pea A2")
    assert field(game, 0) == "KALE Pea Kale - Corn"
    assert due(game) == (Step.MEDDLE, 0)


@pytest.mark.parametrize("own", [farm("Kale " * 8, hand="Pea Pea"), farm(hand="Pea")])
def test_sow_plants_one_seed_if_only_one_is_possible(own):
    game = position(own, farm())
    play(game, "Sow C3")
    assert due(game) == (Step.MEDDLE, 0)


def test_a_field_holds_nine_cards_and_with_no_sow_or_reap_the_step_is_skipped():
    game = position(farm(FULL, hand="Pea"), farm())
    assert offered(game) == ["Pass, with nothing to sow or reap"]
    play(game, "Pass")
    assert due(game) == (Step.MEDDLE, 0)
    assert game.events["turns with no Sow or Reap"] == 1


def test_a_player_who_can_sow_or_reap_may_not_pass():
    assert kinds(position(farm("Pea", hand="Pea"), farm())) == {"Sow", "Reap"}


def test_reap_turns_one_own_card_of_the_current_season():
    game = position(farm("Pea Corn Tomato Kale"), farm("- - - - Corn"), season="summer")
    assert [move.cell for move in game.moves()] == ["A2", "A3"]
    play(game, "Reap Corn")
    assert field(game, 0) == "Pea CORN Tomato Kale"
    assert due(game) == (Step.MEDDLE, 0)


def test_any_three_face_up_cards_of_a_season_are_a_harvest_and_no_card_slides():
    game = position(farm("PEA Kale CORN - RADISH - - - Pea"), farm())
    play(game, "Reap C3", "Harvest")
    assert field(game, 0) == "- Kale CORN"
    assert [card.name for card in game.places()["Player 1's harvests"]] == ["Pea", "Radish", "Pea"]


def test_face_down_cards_make_no_harvest():
    assert kinds(position(farm("PEA PEA Pea"), farm())) == {"Reap"}


def test_a_harvest_is_optional():
    game = position(farm("PEA PEA Pea"), farm())
    play(game, "Reap", "Do not harvest")
    assert (field(game, 0), game.scores()) == ("PEA PEA PEA", [0, 0])


def test_a_reap_may_be_just_the_harvest_in_any_season():
    game = position(farm("KALE KALE KALE"), farm())
    play(game, "Harvest")
    assert due(game) == (Step.MEDDLE, 0)


def test_one_harvest_a_reap():
    game = position(farm("KALE KALE KALE PEA PEA Pea"), farm())
    play(game, "Reap", "Harvest Pea")
    assert due(game) == (Step.MEDDLE, 0)


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        pytest.param("PEA PEA RADISH", 1, id="a harvest"),
        pytest.param("PEA PEA PEA", 2, id="one colour"),
        pytest.param("PEA RADISH SPUD", 2, id="a potato"),
        pytest.param("PEA SPUD YAM", 3, id="a sweet potato is a potato"),
        pytest.param("RADISH RADISH SPUD", 3, id="a potato has a colour"),
        pytest.param("SPUD SPUD YAM", 10, id="all potatoes, and bonuses add up"),
    ],
)
def test_scoring(cards, points):
    assert points_on_offer(cards)[""] == points


def test_points_come_from_the_settings_and_are_reported_by_part():
    points = {"harvest_points": 2, "one_colour_points": 30, "all_potato_points": 4000}
    game = position(farm("SPUD SPUD SPUD"), farm(), potato_points=100, **points)
    play(game, "Harvest 4332")
    parts = {"harvests": 2, "one colour": 30, "potatoes": 300, "all potatoes": 4000}
    assert (game.scores(), game.score_parts()[0]) == ([4332, 0], parts)
    assert game.events["all-potato harvests"] == 1
    assert game.verdict() == ["Player 1's harvests: 4332", "Player 2's harvests: none"]


@pytest.mark.parametrize("potato", ["SPUD", "YAM"])
def test_a_poison_potato_is_green_and_loses_its_point(potato):
    game = position(farm(f"PEA PEA {potato}"), farm())
    play(game, "Harvest poison")
    parts = {"harvests": 1, "one colour": 1, "potatoes": 0, "all potatoes": 0}
    assert game.score_parts()[0] == parts
    assert game.events["poison potatoes"] == 1


def test_poison_spoils_the_all_potato_bonus():
    points = points_on_offer("SPUD SPUD SPUD")
    assert (points[""], points["A1"], points["A1 A2"], points["A1 A2 A3"]) == (10, 3, 2, 2)


def test_a_poison_potato_keeps_its_season_unless_the_setting_frees_it():
    assert points_on_offer("KALE KALE SPUD") == {}
    assert points_on_offer("KALE KALE SPUD", poison_fits_any_season=True) == {"A3": 2}


def test_the_field_the_sowing_and_the_harvest_follow_their_settings():
    sizes = {"field_rows": 2, "field_columns": 4, "seeds_a_sowing": 1, "harvest_size": 2}
    game = position(farm("PEA PEA", hand="Corn Corn"), farm(), **sizes)
    assert "Harvest" in kinds(game)
    play(game, "Sow B4")
    assert due(game) == (Step.MEDDLE, 0)
