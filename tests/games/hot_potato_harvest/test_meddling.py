"""Gossip, Till and the penalty."""

import pytest

from generator.games.hot_potato_harvest.view import Step
from tests.games.hot_potato_harvest.positions import (
    FULL,
    due,
    farm,
    field,
    kinds,
    meddling,
    offered,
    play,
)


def discards(game):
    return [card.name for card in game.seeds.discards]


def test_a_player_must_gossip_or_till():
    game = meddling(farm(), farm("Pea"))
    assert kinds(game) == {"Gossip", "Till, naming a card", "Till, naming nothing"}


def test_gossip_asks_any_rival_about_a_colour_or_a_season():
    questions = "are green, are red, are yellow, grow in spring, grow in summer, grow in fall"
    assert offered(meddling(farm(), farm(), farm())) == [
        f"Ask Player {rival} which cards {question}"
        for rival in (2, 3)
        for question in questions.split(", ")
    ]


@pytest.mark.parametrize(
    ("question", "answer"), [("red", "A2, A3"), ("spring", "A1, A2"), ("yellow", "none")]
)
def test_gossip_is_answered_truthfully_about_the_field_only(question, answer):
    game = meddling(farm(), farm("Pea Radish TOMATO", hand="Corn"))
    game.news = []
    play(game, f"Ask {question}")
    assert game.news == [f"Player 2 answers: {answer}."]
    assert field(game, 1) == "Pea Radish TOMATO"


def test_everyone_hears_the_answer():
    game = meddling(farm(), farm("Pea Radish"), farm())
    play(game, "Ask 2 red")
    red = game.components.having["colour"]["red"]
    assert game.view(2).farms[1].clues == {"A1": game.components.all_seeds & ~red, "A2": red}


def test_only_a_rivals_face_down_card_may_be_tilled():
    game = meddling(farm("Pea"), farm("PEA Corn"))
    tills = [move for move in game.moves() if move.kind().startswith("Till")]
    assert {(till.rival, till.cell) for till in tills} == {(1, "A2")}


def test_a_tilled_vegetable_stays_face_up():
    game = meddling(farm(), farm("Corn Pea"))
    play(game, "Till A1 nothing")
    assert field(game, 1) == "CORN Pea"


def test_a_tilled_potato_is_discarded():
    game = meddling(farm(), farm("Spud Pea"))
    play(game, "Till A1 Tater")
    assert (field(game, 1), discards(game)) == ("- Pea", ["Spud"])
    assert game.events["potatoes dug up"] == game.events["wrong guesses"] == 1


def test_a_tilled_sweet_potato_stays_and_turns_up_its_four_neighbours():
    game = meddling(farm(), farm("Pea Pea Pea Pea Yam Pea Pea Pea Pea"))
    play(game, "Till B2 nothing")
    assert field(game, 1) == "Pea PEA Pea PEA YAM PEA Pea PEA Pea"


def test_neighbours_are_not_lost_do_not_chain_and_do_not_wrap():
    game = meddling(farm(), farm("Pea Yam Yam Pea Pea Spud"))
    play(game, "Till A3 nothing")
    assert (field(game, 1), discards(game)) == ("Pea YAM YAM Pea Pea SPUD", [])


@pytest.mark.parametrize("name", ["Corn", "Spud"])
def test_a_right_name_steals_the_card_face_up_with_no_penalty(name):
    game = meddling(farm("PEA"), farm(name, hand="Pea"))
    play(game, f"Till A1 {name}", "Place A3")
    assert (field(game, 0), field(game, 1)) == (f"PEA - {name.upper()}", "")
    assert due(game) == (Step.WORK, 1)
    assert game.events["thefts"] == 1


def test_a_stolen_sweet_potato_still_turns_up_its_neighbours():
    game = meddling(farm(), farm("Yam Pea Pea"))
    play(game, "Till A1 Yam", "Place A1")
    assert (field(game, 0), field(game, 1)) == ("YAM", "- PEA Pea")


def test_a_card_stolen_into_a_full_field_is_discarded():
    game = meddling(farm(FULL), farm("Corn"))
    play(game, "Till A1 Corn")
    assert (field(game, 1), discards(game)) == ("", ["Corn"])


@pytest.mark.parametrize("name", ["Pea", "nothing"])
def test_a_till_without_the_right_name_lets_the_owner_take_a_face_up_card(name):
    game = meddling(farm("KALE Pea"), farm("Corn"))
    play(game, f"Till A1 {name}")
    assert game.mover() == 1
    assert offered(game) == ["Take Kale (green, fall) from Player 1's A1", "Waive the penalty"]
    play(game, "Take", "Place A2")
    assert (field(game, 0), field(game, 1)) == ("- Pea", "CORN KALE")
    assert game.events["cards taken as a penalty"] == 1


def test_the_owner_may_sow_one_card_instead():
    game = meddling(farm("KALE"), farm(), farm("Corn", hand="Pea Pea"))
    play(game, "Till A1 nothing", "Sow A2")
    assert (field(game, 0), field(game, 2)) == ("KALE", "CORN Pea")
    assert due(game) == (Step.WORK, 1)


def test_a_card_taken_into_a_full_field_is_discarded():
    game = meddling(farm("PEA"), farm(FULL))
    play(game, "Till A1 nothing", "Take")
    assert (field(game, 0), discards(game)) == ("", ["Pea"])


def test_a_penalty_that_cannot_be_taken_lapses():
    game = meddling(farm("Pea"), farm(FULL, hand="Pea"))
    play(game, "Till A1 nothing")
    assert due(game) == (Step.WORK, 1)


@pytest.mark.parametrize(("name", "step"), [("nothing", Step.WORK), ("Pea", Step.PENALTY)])
def test_a_setting_limits_the_penalty_to_wrong_guesses(name, step):
    game = meddling(farm("KALE"), farm("Corn"), penalty_only_for_wrong_guess=True)
    play(game, f"Till A1 {name}")
    assert due(game) == (step, 1)
