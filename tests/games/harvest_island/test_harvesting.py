import pytest

from tests.games.harvest_island.positions import (
    arrange,
    growing,
    named,
    offered,
    play,
    release_two,
    rules,
)

THREE_MANGOES = "Mango 1, Mango 2, Mango 3, Mango 4"


def test_any_set_of_sown_fields_may_be_harvested():
    assert offered(arrange({"hill": "Mango 1", "plain": "Peach 1"}), "Harvest") == [
        "Harvest the hill",
        "Harvest the plain",
        "Harvest the hill and the plain",
    ]
    game = arrange({"mountain": "Lychee 1", "hill": "Mango 1", "plain": "Peach 1"})
    assert len(offered(game, "Harvest")) == 7


def test_there_is_no_passing_and_no_harvest_without_a_seed():
    assert {move.kind() for move in arrange().moves()} == {"Sow", "Release"}


def test_a_harvest_scores_the_fruit_returns_fertilisers_and_discards_the_seed():
    game = arrange({"hill": "Mango 9, Mango 5, Fertiliser", "plain": "Peach 1, Peach 2"})
    play(game, "Harvest the hill")
    assert named(game.farms[0].harvested) == "Mango 5"
    assert (named(game.discards), len(game.fertilisers)) == ("Mango 9", 12)
    assert game.farms[0].fields[1].seed is None
    assert (growing(game, 0, "hill"), growing(game, 0, "plain")) == ("", "Peach 2")


def test_a_harvest_is_the_whole_turn_and_does_not_check_storage():
    game = arrange({"hill": "Mango 1"}, storage="Peach 1, Peach 2, Peach 3, Peach 4")
    play(game, "Harvest")
    assert (game.mover(), len(game.pile), len(game.storage)) == (1, 9, 4)


@pytest.mark.parametrize(
    ("hill", "claims"),
    [
        pytest.param("Mango 1, Mango 2, Mango 3", {}, id="two and a seed are too few"),
        pytest.param(THREE_MANGOES, {"Mango": (0, 3)}, id="three claim it"),
        pytest.param("Mango 1, Mango 2, Fertiliser", {"Mango": (0, 3)}, id="a Fertiliser is two"),
        pytest.param("Mango 1, Fertiliser, Fertiliser", {}, id="it takes one fruit card"),
    ],
)
def test_the_first_claim_of_a_medal(hill, claims):
    assert play(arrange({"hill": hill}), "Harvest").claims == claims


def test_a_medal_sums_one_fruit_over_the_fields_of_one_harvest():
    farm = {"mountain": "Mango 1, Fertiliser", "hill": "Mango 2, Mango 3"}
    farm["plain"] = "Peach 1, Peach 2, Peach 3"
    all_three = "Harvest the mountain, the hill and the plain"
    assert play(arrange(farm), all_three).claims == {"Mango": (0, 3)}
    farm["harvested"] = "Mango 8, Mango 9"
    assert play(arrange(farm), "Harvest the hill and the plain").claims == {}


def test_one_harvest_may_win_several_medals():
    game = arrange({"hill": THREE_MANGOES, "plain": "Peach 1, Peach 2, Fertiliser"})
    play(game, "Harvest the hill and the plain")
    assert (game.medals_of(0), game.events["medals"]) == (["Mango", "Peach"], 2)


def test_equalling_the_marker_is_not_enough():
    game = play(arrange({"hill": THREE_MANGOES}, claims=[("Mango", 1, 3)]), "Harvest")
    assert game.claims == {"Mango": (1, 3)}


def test_beating_the_marker_takes_the_medal_from_its_holder():
    game = arrange({"hill": f"{THREE_MANGOES}, Mango 5"}, claims=[("Mango", 1, 3)])
    play(game, "Harvest")
    assert (game.claims, game.events["medals changing hands"]) == ({"Mango": (0, 4)}, 1)
    assert game.news[-1] == "Player 1 takes the Mango medal from Player 2 with 4."


def test_a_holder_may_raise_their_own_marker():
    game = arrange({"hill": f"{THREE_MANGOES}, Fertiliser"}, claims=[("Mango", 0, 3)])
    play(game, "Harvest")
    assert (game.claims, game.events["markers raised"]) == ({"Mango": (0, 5)}, 1)


def test_sums_stop_at_the_maximum_so_a_marker_there_is_safe():
    using = rules(("medal_maximum: 22", "medal_maximum: 4"))
    ours, theirs = f"{THREE_MANGOES}, Fertiliser", f"Mango 8, Mango 9{', Fertiliser' * 4}"
    game = play(arrange({"hill": ours}, {"hill": theirs}, using=using), "Harvest", "Harvest")
    assert game.claims == {"Mango": (0, 4)}


def test_play_goes_round_in_seat_order():
    game, seats = arrange({}, {}, {}), []
    for _ in range(4):
        seats.append(game.mover())
        play(release_two(game), "Draw from", "Draw from")
    assert seats == [0, 1, 2, 0]


def test_after_the_last_card_the_round_is_finished():
    game = arrange({}, {}, {"hill": "Mango 1"}, pile="Grape 1, Grape 2", active=1)
    play(release_two(game), "Draw from", "Draw from")
    assert game.mover() == 2
    assert play(game, "Harvest").mover() is None


def test_if_the_last_seat_draws_the_last_card_the_game_ends_with_that_turn():
    game = play(release_two(arrange(pile="Grape 1", supply="Peach 1", active=1)), "Draw from")
    assert game.mover() == 1
    assert play(game, "Take").mover() is None


def test_one_card_left_means_another_round():
    game = release_two(arrange(pile="Grape 1, Grape 2, Grape 3", active=1))
    assert play(game, "Draw from", "Draw from").mover() == 0


def test_the_score_is_fruit_and_medals_and_two_for_each_card_left_in_a_field():
    farm = {"harvested": "Peach 7, Lychee 4", "hill": f"{THREE_MANGOES}, Fertiliser"}
    game = arrange(farm, {"hill": "Peach 9"}, claims=[("Peach", 0, 3)], pile="", active=1)
    assert play(game, "Harvest").mover() is None
    assert game.score_parts()[0] == {"harvested fruit": 11, "medals": 8, "left in fields": 8}
    assert (game.scores(), game.winners()) == ([27, 0], [0])
    assert game.verdict() == ["Player 1's medals: Peach."]


def test_seeds_and_hands_score_nothing_and_ties_are_shared():
    game = arrange({"hand": "Mango 9, Mango 8, Mango 7, Fertiliser", "hill": "Peach 9"})
    assert (game.scores(), game.winners()) == ([0, 0], [0, 1])
