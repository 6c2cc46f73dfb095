from tests.games.harvest_island.positions import (
    arrange,
    growing,
    named,
    offered,
    play,
    release_two,
    rules,
)

HAND = "Mango 6, Mango 7, Lychee 1, Peach 1"
FERTILISERS = "Fertiliser, Fertiliser, Fertiliser"


def test_any_fruit_may_be_sown_in_any_empty_field():
    game = arrange({"hand": HAND})
    assert len(offered(game, "Sow")) == 4 * 3
    play(game, "Sow Peach 1 in the hill")
    assert named([game.farms[0].fields[1].seed]) == "Peach 1"
    assert growing(game, 0, "hill") == ""


def test_a_field_cannot_be_sown_again_but_its_fruit_may_be_sown_in_another():
    game = arrange({"hand": HAND, "hill": "Mango 1"})
    assert offered(game, "Sow Mango 6") == [
        "Sow Mango 6 in the mountain",
        "Sow Mango 6 in the plain",
    ]


def test_fruit_is_planted_only_on_ones_own_matching_seed():
    game = arrange({"hand": HAND, "hill": "Peach 2", "plain": "Papaya 4"}, {"hill": "Mango 1"})
    assert offered(game, "Plant") == ["Plant Peach 1 in the hill"]


def test_the_second_card_may_be_planted_on_the_first():
    game = play(arrange({"hand": HAND}), "Sow Mango 6 in the hill", "Plant Mango 7")
    assert growing(game, 0, "hill") == "Mango 7"


def test_a_fertiliser_needs_a_seed_and_cannot_be_sown_or_released():
    game = arrange({"hand": "Mango 6, Mango 7, Peach 1, Fertiliser", "hill": "Lychee 1"})
    assert [move for move in offered(game) if "Fertilise" in move] == ["Fertilise the hill"]
    assert growing(play(game, "Fertilise"), 0, "hill") == "Fertiliser"


def test_released_fruit_goes_to_storage():
    assert named(play(arrange({"hand": HAND}), "Release Mango 7").storage) == "Mango 7"


def test_fruit_and_fertilisers_count_one_each_towards_capacity_and_the_seed_none():
    farm = {"hand": "Mango 6, Mango 7, Peach 1, Fertiliser"}
    game = arrange(farm | {"mountain": "Mango 1, Mango 2, Fertiliser"})
    play(game, "Plant Mango 6")
    assert not offered(game, "Plant") + offered(game, "Fertilise")


def test_a_hill_holds_five_and_a_plain_any_number():
    hill, plain = f"Mango 1, Mango 2, Mango 3, {FERTILISERS}", f"Peach 2{', Fertiliser' * 9}"
    game = arrange({"hand": HAND, "hill": hill, "plain": plain})
    assert offered(game, "Plant") == ["Plant Peach 1 in the plain"]


def test_cultivating_is_exactly_two_cards_with_no_harvest_between():
    game = play(arrange({"hand": HAND}), "Sow Mango 6 in the hill")
    assert {move.kind() for move in game.moves()} == {"Sow", "Plant", "Release"}
    assert offered(play(game, "Release Peach 1")) == ["Draw from the season pile"]


def test_a_first_play_that_leaves_no_second_is_illegal():
    game = arrange({"hand": f"Mango 6, {FERTILISERS}"})
    assert {move.kind() for move in game.moves()} == {"Sow"}


def test_the_last_place_cannot_go_to_the_only_fruit_when_fertilisers_must_follow():
    game = arrange({"hand": f"Mango 6, {FERTILISERS}", "mountain": "Mango 1, Mango 2, Mango 3"})
    assert not offered(game, "Plant")
    assert offered(game, "Release")
    assert offered(game, "Fertilise")


def test_cards_alike_are_offered_once():
    game = arrange({"hand": "Mango 6, Mango 6, Peach 1, Peach 2"}, supply="Papaya 4, Papaya 4")
    assert len(offered(game, "Release")) == 3
    assert len(offered(release_two(game), "Take")) == 1


def test_the_hand_is_refilled_card_by_card_from_the_pile_or_supply_never_storage():
    game = release_two(arrange({"hand": HAND}, supply="Peach 8, Peach 9", storage="Lychee 9"))
    assert offered(game) == [
        "Draw from the season pile",
        "Take Peach 8 from the Supply",
        "Take Peach 9 from the Supply",
        "Draw a Fertiliser",
    ]
    play(game, "Draw from", "Take Peach 9")
    assert named(game.farms[0].hand) == "Peach 9, Lychee 1, Peach 1, Grape 1"
    assert named(game.supply) == "Peach 8"
    assert game.mover() == 1


def test_only_blind_draws_are_recorded_as_dealt():
    game = release_two(arrange(supply="Peach 9", pile="Sun, Grape 1, Grape 2"))
    play(game, "Take", "Draw from", "Draw from")
    assert [(seat, named([card])) for seat, card in game.dealt] == [(0, "Grape 1")]


def test_an_empty_pile_passes_to_the_next_season_at_once():
    game = release_two(arrange({"hand": HAND}, pile="Peach 9, Grape 1, Grape 2"))
    play(game, "Draw from", "Draw from")
    assert named(game.farms[0].hand[2:]) == "Peach 9, Grape 1"
    assert game.news == ["The winter pile begins."]


def test_with_nothing_to_draw_the_hand_stays_short():
    game = arrange({"hand": HAND}, pile="Grape 1")
    play(game, "Sow Peach 1 in the hill", "Release Lychee 1", "Draw from")
    assert (len(game.farms[0].hand), game.mover()) == (3, 1)


def test_two_releases_earn_one_fertiliser_in_place_of_a_fruit():
    game = play(release_two(arrange()), "Draw a Fertiliser")
    assert not offered(game, "Draw a Fertiliser")
    play(game, "Draw from")
    assert (len(game.farms[0].hand), len(game.farms[0].fertilisers), game.mover()) == (3, 1, 1)
    assert (len(game.fertilisers), game.events["fertilisers drawn"]) == (11, 1)


def test_the_fertiliser_may_be_the_second_card_drawn():
    assert offered(play(release_two(arrange()), "Draw from"), "Draw a Fertiliser")


def test_one_release_earns_no_fertiliser():
    sow, release = "Sow Peach 1 in the hill", "Release Lychee 1"
    for plays in ((sow, release), (release, sow)):
        assert not offered(play(arrange({"hand": HAND}), *plays), "Draw a Fertiliser")


def test_a_fertiliser_needs_stock():
    game = arrange({"plain": f"Peach 1{', Fertiliser' * 12}"})
    assert offered(release_two(game)) == ["Draw from the season pile"]


def test_the_fertiliser_is_optional_even_with_nothing_else_to_draw():
    game = release_two(arrange(pile=""))
    assert offered(game) == ["Draw a Fertiliser", "Decline the Fertiliser"]
    play(game, "Decline")
    assert (game.farms[0].fertilisers, game.mover()) == ([], 1)


def test_four_in_storage_replace_the_supply_after_the_refill():
    game = arrange({"hand": HAND}, supply="Peach 8, Peach 9", storage="Lychee 8, Lychee 9")
    play(release_two(game), "Take Peach 9")
    assert len(game.storage) == 4
    play(game, "Draw from")
    assert named(game.supply) == "Lychee 8, Lychee 9, Mango 6, Mango 7"
    assert (named(game.discards), game.storage) == ("Peach 8", [])
    assert game.events["supplies replaced"] == 1


def test_the_supply_may_hold_more_than_four():
    game = release_two(arrange(storage="Lychee 7, Lychee 8, Lychee 9"))
    assert len(play(game, "Draw from", "Draw from").supply) == 5


def test_three_in_storage_leave_even_an_empty_supply_alone():
    game = release_two(arrange(supply="Peach 9", storage="Lychee 9"))
    play(game, "Take", "Draw from")
    assert (game.supply, len(game.storage)) == ([], 3)


def test_releasing_and_taking_may_go_on_for_ever():
    game = arrange(supply="Peach 1, Peach 2, Peach 3, Peach 4")
    for _ in range(20):
        release_two(game)
        for _ in range(2):
            play(game, offered(game, "Take")[0])
    assert len(game.pile) == 9


def test_the_settings_decide_the_hand_and_the_cards_a_turn():
    using = rules(("hand_size: 4", "hand_size: 5"), ("cards_a_turn: 2", "cards_a_turn: 3"))
    game = release_two(arrange({"hand": f"{HAND}, Peach 2"}, using=using))
    play(game, "Release Peach 2", "Draw from", "Draw from", "Draw from")
    assert (len(game.farms[0].hand), game.mover()) == (5, 1)
