"""Every edit to the YAML either plays, or is refused with a way to mend it."""

import pytest

from generator.engine.bots import RandomBot
from generator.games.hot_potato_harvest import HotPotatoHarvest
from generator.games.hot_potato_harvest.bots.heuristic import HeuristicBot
from generator.games.hot_potato_harvest.weather import KEYWORDS, MEANINGS
from tests.games.hot_potato_harvest.positions import SEEDS, kit, packet, playthrough
from tests.games.kits import flaws_of, kit_of


def with_packet(*fields):
    return {"seeds": [*SEEDS, packet(*fields)]}


def without_field(field):
    return {"seeds": [{k: v for k, v in card.items() if k != field} for card in SEEDS]}


FLAWED = {
    "Gossip and Till need a rival": {"players": 1},
    'the rules need the setting "hand_size"': {"hand_size": None},
    "Make it a whole number from 1 up": {"seeds_a_sowing": 0},
    "Make it true or false": {"poison_fits_any_season": "maybe"},
    '"field_rows" is 6. Make it 5 or less': {"field_rows": 6},
    '"field_columns" is 6. Make it 5 or less': {"field_columns": 6},
    '"planted_at_start" is 10. Make it 9 or less': {"planted_at_start": 10},
    '"harvest_size" is 6. Make it 5 or less': {"harvest_size": 6},
    '"harvest_size" is 4. Make it 3': {"harvest_size": 4, "field_rows": 1, "planted_at_start": 1},
    "Make it 100 or less": {"perfect_season_actions": 101},
    '"seasons" must name each season once': {"seasons": ["spring", "spring"]},
    "as in [spring, summer, fall]": {"seasons": []},
    "no weather card is in play": {"decks": {"weather": {"remove_at_random": 4}}},
    'unknown effect "fog". Leave it out, or use': {"weather": [["ripen", "fog"]]},
    'Leek has the unknown season "winter"': with_packet("Leek", "green", "winter"),
    "Leek has no season. Use one of: spring, summer, fall": with_packet("Leek", "green", ""),
    'Leek has the unknown kind "herb"': with_packet("Leek", "green", "fall", "herb"),
    "Leek needs one colour": with_packet("Leek", ["green", "red"], "fall"),
    "Pea is both a vegetable and a potato": with_packet("Pea", "green", "fall", "potato"),
    'the rules need a field "colour"': without_field("colour"),
    'Take out "piles"': {"decks": {"seeds": {"piles": "season"}}},
    "takes 55 seed packets (11 each), and only 54 are in play. Add 1": {"players": 5},
    "only 21 are in play": {"decks": {"seeds": {"remove_at_random": 33}}},
    "no season has the 3 packets": {
        "seeds": [packet("Pea", "green", "spring", count=2)],
        "hand_size": 1,
        "planted_at_start": 0,
    },
    "no packet has that colour. Use one of: green, red, yellow": {"poison_colour": "blue"},
}

PLAYABLE = {
    "nothing planted": {"planted_at_start": 0},
    "one cell": {"field_rows": 1, "field_columns": 1, "planted_at_start": 1, "harvest_size": 1},
    "a large field": {"field_rows": 5, "field_columns": 5, "seeds_a_sowing": 99, "harvest_size": 5},
    "a season with no seeds": {"seasons": ["winter", "spring", "summer", "fall"]},
    "one kind of seed": {"seeds": [packet("Pea", "green", "fall", count=22)], "seasons": ["fall"]},
    "only potatoes": {"seeds": [packet("Spud", "green", "fall", "potato", 30)]},
    "negative points": {"harvest_points": -1, "potato_points": -2, "all_potato_points": 0},
    "both variants": {"penalty_only_for_wrong_guess": True, "poison_fits_any_season": True},
    "every effect at once": {"weather": [list(KEYWORDS)] * 3},
    "seeds that run out": {"players": 4, "decks": {"seeds": {"remove_at_random": 6}}},
    "a deck that the rules do not know": {"decks": {"aids": {"cards": [{"name": "Aid"}]}}},
}


@pytest.mark.parametrize("words", FLAWED)
def test_a_flaw_says_how_to_mend_it(words):
    (flaw,) = flaws_of(HotPotatoHarvest, kit(**FLAWED[words]))
    assert words in flaw.message


def test_all_flaws_come_at_once_and_point_at_their_cause():
    flawed = kit(field_rows=6, weather=["fog"], **with_packet("Leek", "green", "winter"))
    setting, weather, seed = flaws_of(HotPotatoHarvest, flawed)
    assert (setting.setting, weather.card.name, seed.card.name) == ("field_rows", "Day 1", "Leek")


@pytest.mark.parametrize("edit", PLAYABLE)
def test_an_odd_kit_plays_to_its_end(edit):
    odd = kit(**{"weather": KEYWORDS, **PLAYABLE[edit]})
    assert flaws_of(HotPotatoHarvest, odd) == []
    rules = HotPotatoHarvest(odd)
    everything = sorted(card.serial for deck in ("seeds", "weather") for card in odd.cards(deck))
    for game in playthrough(rules, [HeuristicBot, *[RandomBot] * (odd.players - 1)], 0):
        assert len(set(game.moves())) == len(game.moves())
        assert rules.show(game.view(0))
        guess = game.copy()
        guess.redeal_hidden(0, guess.rng)
        assert guess.view(0) == game.view(0)
        assert sorted(c.serial for place in guess.places().values() for c in place) == everything
    assert set(game.events) <= set(rules.event_names)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_bundled_kit_has_no_flaws(players):
    assert flaws_of(HotPotatoHarvest, kit_of("hot-potato-harvest", players)) == []


def test_every_effect_is_explained_at_the_table():
    assert tuple(MEANINGS) == KEYWORDS
