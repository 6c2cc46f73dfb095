"""Set-up, rounds, scoring, two players, and what a player sees."""

from random import Random

import pytest

from generator.games.palm_island import PalmIsland
from tests.games.kits import flaws_of, kit_of
from tests.games.palm_island.positions import (
    CARDS,
    DUEL,
    ROUND,
    SOLO,
    deck_of,
    offered,
    pass_to_the_end,
    play,
    position,
    producer,
    rules_with,
)


def table(game, seat=0):
    return {area.title: area.rows for area in PalmIsland(game.components.kit).show(game.view(seat))}


@pytest.mark.parametrize("players", [1, 2])
def test_the_bundled_game_gives_each_player_an_identical_deck_of_one_colour(players):
    kit = kit_of("palm-island", players)
    assert flaws_of(PalmIsland, kit) == []
    decks = [
        [held.card for held in island.deck] for island in PalmIsland(kit).start(Random(0)).islands
    ]
    assert [{card.colour for card in deck} for deck in decks] == [{"red"}, {"blue"}][:players]
    assert sorted(map(str, decks[0])) == sorted(map(str, decks[-1]))


def test_a_deck_that_nobody_plays_stays_in_the_box():
    rules = rules_with(deck={"each": [{"colour": "red"}, {"colour": "blue"}]})
    places = rules.start(Random(0)).places()
    assert {card.colour for card in places["Player 1's deck"]} == {"red"}
    assert list(places["box"]) == list(rules.kit.piles("island")["blue"])


def test_cards_start_on_the_sun_half_over_the_round_card_at_one():
    game = SOLO.start(Random(0))
    assert not set(":*") & set(deck_of(game))
    assert deck_of(game).endswith("Round")
    assert game.islands[0].round == 1


def test_the_seed_shuffles_the_deck():
    first, again, other = (deck_of(SOLO.start(Random(seed))) for seed in (1, 1, 2))
    assert first == again != other


def test_the_round_card_cannot_be_used_in_second_place():
    assert offered(position("Rock Round Wood")) == ["Pass Rock"]


def test_the_round_ends_when_the_round_card_is_first():
    game = play(position("Rock Hut"), "Pass")
    assert game.islands[0].round == 1
    play(game, "Pass")
    assert (game.islands[0].round, deck_of(game)) == (2, "Rock Hut Round")
    assert game.news == ["Player 1 ends round 1 of 3."]


def test_stored_cards_stay_stored_into_the_next_round():
    assert deck_of(play(position("Rock Round Hut Wood*"), "Pass")) == "Hut Wood* Rock Round"


def test_the_game_ends_after_the_last_round_on_the_round_card():
    game = play(position("Rock Round Wood* Hut", round=3), "Pass")
    assert (game.mover(), game.moves()) == (None, ())
    assert game.events["expiries"] == 0


def test_each_building_moves_once_a_round_expiries_included():
    rng = Random(0)
    for _ in range(10):
        game, made = SOLO.start(rng), 0
        while moves := game.moves():
            game.play(rng.choice(moves))
            made += 1
        assert made + game.events["expiries"] == 15 * 3


def test_the_score_is_the_stars_on_active_halves_stored_cards_included():
    game = position("Hut:b Rock Hut:d*")
    assert game.scores() == [6]
    assert game.score_parts() == [{"Hut": 6}]


@pytest.mark.parametrize(("deck", "rating"), [("Hut", "Low"), ("Hut:b", "Low"), ("Hut:d", "High")])
def test_a_rating_starts_at_its_number_of_stars(deck, rating):
    game = pass_to_the_end(position(deck))
    assert game.verdict() == [f"Player 1's rating: {rating}."]
    assert game.events[f"rating: {rating}"] == 1


@pytest.mark.parametrize(
    ("asks", "enough", "short"),
    [
        ({"stars": 6}, "Hut:d Hut:b", "Hut:d Hut"),
        ({"level": 2}, "Hut:d Hut:c", "Hut:d Hut:c Rock"),
        ({"card": "Hut", "level": 2}, "Hut:d Hut:c Rock", "Hut:d Hut:b"),
        ({"stars": 6, "level": 2}, "Hut:d Hut:c", "Hut:c Hut:c"),
    ],
)
def test_an_achievement_needs_all_that_it_asks_for(asks, enough, short):
    rules = rules_with(ratings=[], achievements=[{"name": "Feat", **asks}])
    assert "achievement: Feat" in rules.event_names
    game = pass_to_the_end(position(enough, rules=rules))
    assert game.verdict() == ["Player 1's achievements: Feat."]
    assert game.events["achievement: Feat"] == 1
    assert pass_to_the_end(position(short, rules=rules)).verdict() == []


def test_two_players_take_a_round_each_in_turn():
    game, movers = position("Rock Hut", "Rock"), []
    while game.mover() is not None:
        movers.append(game.mover())
        play(game, "Pass")
    assert movers == [0, 0, 1] * 3


def test_a_player_cannot_pay_with_a_rivals_stock():
    assert offered(position("Hut Rock", "Rock Wood*")) == ["Pass Hut"]


def test_more_stars_win_whatever_the_levels():
    assert position("Hut:c Hut:c", "Hut:d").winners() == [1]


def test_tied_stars_go_to_the_higher_sum_of_levels():
    game = position("Hut:b", "Hut:c")
    assert game.winners() == [1]
    assert game.verdict()[-1] == "The stars are tied, and the levels add up to 1 and 2."


def test_tied_stars_and_levels_share_the_win():
    assert position("Hut:b", "Hut:b").winners() == [0, 1]


def test_the_whole_deck_is_shown_only_before_the_start():
    game, title = position("Rock Hut Wood Shoal"), "The deck, to look through before the start"
    assert table(game)[title] == [("Rock, Hut, Wood, Shoal",)]
    assert title not in table(pass_to_the_end(game.copy()))
    assert title not in table(play(game, "Pass"))
    assert title not in table(play(game, "Pass", "Pass", "Pass"))


def test_two_cards_show_both_sides_and_the_third_its_front_beside_the_stock():
    areas = table(position("Stall Hut:b Hut Raft Shoal*", round=2))
    assert areas["Card 1: Stall"][1:] == [("now", "0", "0", "1S", "1W or 2F", "-", "-")]
    assert areas["Card 2: Hut"] == [
        ("", "level", "stars", "produces", "store", "rotate", "flip"),
        ("now", "1", "1", "-", "-", "-", "2W+1F"),
        ("rotated", "0", "0", "-", "-", "1W", "1F"),
        ("flipped", "3", "5", "2S", "free", "1W", "1F"),
        ("both", "2", "1", "-", "-", "1S", "-"),
    ]
    assert [row[0] for row in areas["Card 3: Hut"][1:]] == ["now", "rotated"]
    assert areas["Stored: 1 of 4"] == [("card 5", "Shoal", "2 fish")]
    assert "Raft" not in str(areas)


def test_resources_that_share_an_initial_are_spelled_out():
    rules = rules_with([producer("Farm", "1 wood + 2 wool"), ROUND], resources=["wood", "wool"])
    assert table(position("Farm", rules=rules))["Card 1: Farm"][1][3] == "1 wood+2 wool"


def test_the_bundled_table_fits_80_columns():
    rng = Random(0)
    game = PalmIsland(kit_of("palm-island", 2)).start(rng)
    while moves := game.moves():
        game.play(rng.choice(moves))
        for title, rows in table(game).items():
            widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
            assert max(len(title), sum(widths)) <= 80


def test_nothing_is_hidden_so_a_redeal_changes_nothing():
    game = DUEL.start(Random(0))
    before = game.view(0)
    game.redeal_hidden(0, Random(1))
    assert game.view(0) == before


def test_playing_a_copy_leaves_the_game_and_its_views_alone():
    game = position("Rock Wood* Hut")
    twin = game.copy()
    before = twin.view(0)
    pass_to_the_end(twin)
    assert game.view(0) == before != twin.view(0)
    assert not game.events


def test_decks_that_the_rules_do_not_know_are_ignored():
    rules = rules_with(CARDS, other_decks={"aids": {"cards": [{"name": "Aid"}]}})
    assert "Aid" not in deck_of(rules.start(Random(0)))
