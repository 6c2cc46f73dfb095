from random import Random

import pytest

from generator.games.harvest_island import HarvestIsland
from tests.games.harvest_island.positions import rules
from tests.games.kits import flaws_of, kit_of


@pytest.mark.parametrize(
    ("players", "removed", "in_play"),
    [(2, [0, 6, 6, 6], 117), (3, [0, 0, 6, 6], 123), (4, [0, 0, 0, 6], 129)],
)
def test_the_published_numbers_of_cards_are_removed(players, removed, in_play):
    kit = kit_of("harvest-island", players)
    assert not flaws_of(HarvestIsland, kit)
    game = HarvestIsland(kit).start(Random(0))
    seasons = [card.season for card in game.removed]
    assert [seasons.count(season) for season in kit.piles("seasons")] == removed
    hands = [card for farm in game.farms for card in farm.hand]
    assert len(game.pile + game.supply + game.storage + hands) == in_play


def test_removal_is_random_and_may_take_weather():
    removed = [card for seed in range(30) for card in rules().start(Random(seed)).removed]
    assert {card.name for card in removed} == {"Grape", "Papaya", "Sun"}


@pytest.mark.parametrize("seed", range(5))
def test_supply_storage_and_hands_are_dealt_spring_fruit(seed):
    game = rules(players=4).start(Random(seed))
    places = [game.supply, game.storage, *(farm.hand for farm in game.farms)]
    assert [len(place) for place in places] == [2, 3, 4, 4, 4, 4]
    assert {(card.season, card.kind) for place in places for card in place} == {("spring", "fruit")}


def test_weather_drawn_in_set_up_is_shuffled_back_into_spring():
    games = [rules().start(Random(seed)) for seed in range(20)]
    for game in games:
        assert sum(card.kind == "weather" and card.season == "spring" for card in game.pile) == 6
        assert not game.weather
    assert {game.pile[-1].kind for game in games} == {"fruit", "weather"}


def test_the_seasons_lie_in_order():
    seasons = [card.season for card in reversed(rules().start(Random(0)).pile)]
    assert seasons == ["spring"] * 21 + ["winter"] * 25


def test_each_player_has_one_empty_field_of_each_kind():
    for farm in rules(players=3).start(Random(0)).farms:
        assert [(field.plot.name, field.room, field.seed) for field in farm.fields] == [
            ("mountain", 3, None),
            ("hill", 5, None),
            ("plain", float("inf"), None),
        ]


def test_fertilisers_and_medals_begin_on_the_board_and_the_first_seat_starts():
    game = rules().start(Random(0))
    assert len(game.places()["Fertilisers"]) == 12
    assert len(game.places()["medals"]) == 5
    assert game.mover() == 0


def test_opening_hands_are_recorded_as_dealt():
    game = rules().start(Random(0))
    assert game.dealt == [(seat, card) for seat in (0, 1) for card in game.farms[seat].hand]
