"""Passing, storing, upgrading, paying and expiry."""

from random import Random

import pytest

from tests.games.palm_island.positions import (
    CARDS,
    SOLO,
    deck_of,
    offered,
    play,
    position,
    rules_with,
    upgradable,
)


def test_passing_sends_the_first_card_to_the_back_unchanged():
    assert deck_of(play(position("Hut:b Rock"), "Pass")) == "Rock Round Hut:b"


def test_with_no_action_possible_the_first_card_must_be_passed():
    assert offered(position("Hut Rock Wood")) == ["Pass Hut"]


def test_the_first_card_may_always_be_passed_and_the_second_never():
    assert offered(position("Wood Fish"), "Pass") == ["Pass Wood"]


def test_only_the_first_two_cards_can_be_used():
    assert offered(position("Wood Fish Shoal"), "Store") == [
        "Store Wood (card 1) for 1 wood",
        "Store Fish (card 2) for 1 fish",
    ]


def test_using_the_second_card_leaves_the_first_in_place():
    assert deck_of(play(position("Hut Fish Rock"), "Store")) == "Hut Rock Round Fish*"


def test_only_the_arrows_of_the_active_half_count():
    game = position("Hut:c Rock Wood* Fish* Stall*")
    assert [move.kind() for move in game.moves()] == ["Pass", "Rotate"]


def test_storing_turns_the_card_sideways_and_sends_it_back_on_the_same_half():
    assert deck_of(play(position("Hut:d Rock"), "Store")) == "Rock Round Hut:d*"


def test_storing_can_have_a_cost():
    assert offered(position("Stall Rock"), "Store") == []
    assert deck_of(play(position("Stall Rock Wood*"), "Store")) == "Rock Wood Round Stall*"


@pytest.mark.parametrize(
    ("before", "action", "after"),
    [
        ("Hut", "Rotate", "Hut:b"),
        ("Hut:c", "Rotate", "Hut:d"),
        ("Hut:d", "Rotate", "Hut:c"),
        ("Hut", "Flip", "Hut:c"),
        ("Hut:b", "Flip", "Hut:d"),
        ("Hut:d", "Flip", "Hut:b"),
    ],
)
def test_rotating_swaps_top_and_bottom_and_flipping_swaps_front_and_back(before, action, after):
    game = position(f"{before} Rock Wood* Wood* Fish* Stall*")
    game.play(next(move for move in game.moves() if move.kind() == action))
    assert deck_of(game).split()[-1] == after


def test_only_stored_cards_pay():
    assert offered(position("Hut Rock Wood Fish")) == ["Pass Hut"]


def test_a_cost_must_be_paid_in_full():
    assert offered(position("Hut:b Rock Wood* Shoal*"), "Flip") == []


def test_a_spent_card_is_straightened_where_it_lies():
    game = play(position("Hut Rock Wood* Rock Fish*"), "Rotate")
    assert deck_of(game) == "Rock Wood Rock Fish* Round Hut:b"


def test_the_player_chooses_which_cards_pay():
    assert offered(position("Hut Rock Wood* Wood* Raft*"), "Rotate") == [
        "Rotate Hut (card 1) to level 1 with 1 star, spending 1 wood (card 3)",
        "Rotate Hut (card 1) to level 1 with 1 star, spending 1 wood (card 4)",
        "Rotate Hut (card 1) to level 1 with 1 star, spending 1 wood + 1 fish (card 5)",
    ]


def test_each_card_that_pays_must_be_needed():
    assert offered(position("Hut:b Rock Fish* Wood* Raft*"), "Flip") == [
        "Flip Hut (card 1) to level 3 with 5 stars, "
        "spending 1 wood (card 4) and 1 wood + 1 fish (card 5)"
    ]


def test_no_change_is_given():
    game = play(position("Hut Hut Rock Shoal*"), "Flip Hut (card 1)")
    assert offered(game) == ["Pass Hut"]
    assert game.events["resources overpaid"] == 1


def test_an_or_cost_offers_each_alternative():
    assert offered(position("Stall Rock Wood* Shoal*"), "Store") == [
        "Store Stall (card 1) for 1 stone, spending 1 wood (card 3)",
        "Store Stall (card 1) for 1 stone, spending 2 fish (card 4)",
    ]


def test_an_or_cost_is_one_whole_alternative():
    rules = rules_with([*CARDS, upgradable("Dock", "2 wood or 2 fish")])
    assert offered(position("Dock Rock Wood* Fish*", rules=rules)) == ["Pass Dock"]


def test_cards_that_cover_two_alternatives_make_one_move_with_the_lesser_waste():
    rules = rules_with([*CARDS, upgradable("Dock", "1 wood or 1 wood + 1 fish")])
    game = play(position("Dock Rock Raft*", rules=rules), "Rotate")
    assert game.events["resources overpaid"] == 0


def test_a_fourth_card_is_stored_freely():
    game = play(position("Fish Rock Wood* Wood* Wood*"), "Store")
    assert deck_of(game).count("*") == 4


def test_storing_a_fifth_card_gives_up_one_of_the_players_choice():
    game = position("Fish Rock Wood* Wood* Shoal* Raft*")
    assert len(offered(game, "Store")) == 4
    play(game, "Store Fish (card 1) for 1 fish, giving up 2 fish (card 5)")
    assert deck_of(game) == "Rock Wood* Wood* Shoal Raft* Round Fish*"
    assert game.events["cards given up"] == 1


def test_paying_comes_before_the_storage_limit():
    game = play(position("Stall Rock Wood* Fish* Hut:d* Hut:d*"), "Store")
    assert deck_of(game) == "Rock Wood Fish* Hut:d* Hut:d* Round Stall*"


def test_the_storage_limit_is_a_setting():
    game = position("Fish Rock Wood* Wood*", rules=rules_with(storage_limit=2))
    assert deck_of(play(game, offered(game, "Store")[0])).count("*") == 2


def test_a_stored_second_card_cannot_be_used():
    assert offered(position("Rock Hut:d* Wood* Fish*")) == ["Pass Rock"]


def test_a_stored_second_card_can_pay_for_the_first_and_then_be_stored_again():
    game = play(position("Hut Wood* Rock"), "Rotate", "Store")
    assert deck_of(game) == "Rock Round Hut:b Wood*"
    assert game.events["expiries"] == 0


def test_a_stored_card_that_comes_first_expires_and_goes_back_at_once():
    game = play(position("Rock Shoal* Wood* Hut"), "Pass")
    assert deck_of(game) == "Hut Round Rock Shoal Wood"
    assert game.events["expiries"] == 2
    assert game.news[0] == "Player 1's Shoal expires, and 2 fish is lost."


def test_a_move_names_its_kind_its_menu_and_its_card():
    passing, flip = position("Rock Hut:b Wood* Wood* Fish*").moves()
    assert (passing.kind(), list(passing.uses())) == ("Pass", [])
    assert (flip.kind(), flip.menu()) == ("Flip", ("Flip Hut (card 2)",))
    assert [card.name for card in flip.uses()] == ["Hut"]
    assert flip.public().endswith("1 wood (card 3), 1 wood (card 4) and 1 fish (card 5)")


def test_no_two_moves_are_equal_or_read_alike():
    rng = Random(0)
    for _ in range(20):
        game = SOLO.start(rng)
        while moves := game.moves():
            assert len(set(moves)) == len(set(map(str, moves))) == len(moves)
            game.play(rng.choice(moves))
