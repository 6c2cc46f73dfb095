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

TIED = {"hill": "Mango 1, Mango 2, Mango 3", "plain": "Peach 1, Peach 2, Peach 3"}


def draw(card, *farms, weather="", **position):
    game = arrange(*farms, weather=weather, pile=f"{card}, Grape 1, Grape 2, Grape 3", **position)
    return play(release_two(game), "Draw from")


def catastrophe(*farms, **position):
    return draw("Sun", *farms, weather="Sun, Sun", **position)


def test_weather_goes_to_the_weather_area_and_the_player_keeps_drawing():
    game = play(draw("Sun", weather="Sun"), "Draw from")
    assert (named(game.weather), game.mover(), game.events["catastrophes"]) == ("Sun, Sun", 0, 0)
    assert len(play(game, "Draw from").farms[0].hand) == 4


def test_sun_and_rain_cancel_before_any_catastrophe():
    game = draw("Rain", weather="Sun, Sun")
    assert (named(game.weather), named(game.discards)) == ("Sun", "Sun, Rain")
    assert (game.events["weather cancelled"], game.events["catastrophes"]) == (1, 0)


def test_the_weather_area_carries_across_seasons():
    game = play(release_two(arrange(pile="Sun, Grape 1, Grape 2")), "Draw from", "Draw from")
    assert named(game.weather) == "Sun"


@pytest.mark.parametrize("kind", ["Sun", "Rain"])
def test_three_of_a_kind_are_a_catastrophe_and_are_then_discarded(kind):
    game = draw(kind, weather=f"{kind}, {kind}")
    assert (game.weather, len(game.discards), game.events["catastrophes"]) == ([], 3, 1)
    assert (game.mover(), offered(game)[0]) == (0, "Draw from the season pile")


def test_the_setting_decides_how_many_make_a_catastrophe():
    game = draw("Sun", using=rules(("catastrophe_at: 3", "catastrophe_at: 1")))
    assert game.events["catastrophes"] == 1


def test_every_fullest_field_loses_half_rounded_down_and_the_best_fruit_first():
    ours = {"hill": "Mango 9, Mango 2, Mango 8, Mango 1, Mango 7, Mango 3"}
    theirs = {"hill": "Peach 1, Peach 9", "plain": "Lychee 9, Lychee 3, Lychee 2"}
    game = catastrophe(ours, theirs)
    assert growing(game, 0, "hill") == "Mango 2, Mango 1, Mango 3"
    assert (growing(game, 1, "hill"), growing(game, 1, "plain")) == ("Peach 9", "Lychee 2")
    assert named(game.discards) == "Mango 8, Mango 7, Lychee 3, Sun, Sun, Sun"
    assert game.events["fruit lost to weather"] == 3


def test_fertilisers_count_one_each_towards_the_fullest_field():
    hill = "Mango 1, Mango 2, Fertiliser, Fertiliser"
    game = catastrophe({"hill": hill, "plain": "Peach 1, Peach 2, Peach 3"})
    assert growing(game, 0, "hill") == "Fertiliser, Fertiliser"
    game = catastrophe({"hill": hill, "plain": "Peach 1, Peach 2, Peach 3, Peach 4, Peach 5"})
    assert growing(game, 0, "plain") == "Peach 2, Peach 3"


def test_four_fertilisers_and_one_fruit_lose_only_the_fruit():
    game = catastrophe({"hill": f"Mango 9, Mango 2{', Fertiliser' * 4}"})
    assert growing(game, 0, "hill") == "Fertiliser, Fertiliser, Fertiliser, Fertiliser"
    assert named([game.farms[0].fields[1].seed]) == "Mango 9"


def test_harvested_fruit_and_a_lone_card_are_safe():
    game = catastrophe({"harvested": "Peach 8, Peach 9", "hill": "Mango 1, Mango 2"})
    assert (len(game.farms[0].harvested), growing(game, 0, "hill")) == (2, "Mango 2")


def test_the_owner_chooses_between_tied_fields():
    game = catastrophe({}, TIED | {"mountain": "Lychee 1, Lychee 2"})
    assert game.mover() == 1
    assert offered(game) == [
        "Let the catastrophe strike the hill",
        "Let the catastrophe strike the plain",
    ]
    assert len(game.weather) == 3
    play(game, "Let the catastrophe strike the plain")
    assert (growing(game, 1, "hill"), growing(game, 1, "plain")) == ("Mango 2, Mango 3", "Peach 2")
    assert (game.mover(), game.weather) == (0, [])


def test_ties_are_broken_in_turn_order_from_the_player_who_drew():
    other = {"hill": "Lychee 1, Lychee 2, Lychee 3", "plain": "Lychee 4, Lychee 5, Lychee 6"}
    game, seats = catastrophe(TIED, {}, other, active=1), []
    for _ in range(2):
        seats.append(game.mover())
        play(game, "Let the catastrophe strike the hill")
    assert (seats, game.mover()) == ([2, 0], 1)


def test_a_tie_may_be_broken_towards_a_field_with_nothing_to_lose():
    game = catastrophe(TIED | {"plain": "Peach 1, Fertiliser, Fertiliser"})
    play(game, "Let the catastrophe strike the plain")
    assert game.events["fruit lost to weather"] == 0


def test_a_tie_with_nothing_at_stake_is_not_asked():
    game = catastrophe({}, {"hill": "Mango 1, Mango 2", "plain": "Peach 1, Peach 2"})
    assert game.mover() == 0


def test_a_catastrophe_on_the_very_last_card_still_strikes():
    game = arrange(TIED, weather="Sun, Sun", pile="Sun", active=1)
    play(release_two(game), "Draw a Fertiliser", "Draw from", "Let the catastrophe strike the hill")
    assert (game.mover(), growing(game, 0, "hill")) == (None, "Mango 2")
