"""Every edit that cannot be played is refused, with a way to mend it."""

import pytest

from generator.engine import Flaw
from generator.games.palm_island import PalmIsland
from tests.games.kits import flaws_of
from tests.games.palm_island.positions import CARDS, ROUND, half, kit_with, producer, upgradable

WOOD = producer("Wood", "1 wood")


def flaws(*cards_and_players, **changes):
    return flaws_of(PalmIsland, kit_with(*cards_and_players, **changes))


def only_flaw(*cards_and_players, **changes) -> Flaw:
    (flaw,) = flaws(*cards_and_players, **changes)
    return flaw


@pytest.mark.parametrize(
    ("halves", "words"),
    [
        ({"b": half()}, 'starts on half "a"'),
        ({"a": "lovely"}, '"key: value" pairs'),
        ({"a": half(rotat="free")}, 'Did you mean "rotate"?'),
        ({"a": {"level": 0}}, '"stars" must be a whole number'),
        ({"a": half(stars=-1)}, '"stars" must be a whole number'),
        ({"a": half(stars=1.5)}, '"stars" must be a whole number'),
        ({"a": half(level=True)}, '"level" must be a whole number'),
        ({"a": half(store="free")}, '"store" and "produces" go together'),
        ({"a": half(produces="1 wood")}, '"store" and "produces" go together'),
        ({"a": half(produces="1 wood or 1 fish", store="free")}, 'cannot read "produces'),
        ({"a": half(flip="free")}, '"flip" leads to half "c", which is missing'),
        ({"a": half(), "b": half()}, 'no arrow reaches half "b"'),
        ({"a": half(), "rounds": {"a": [1]}}, "a round card has no halves"),
    ],
)
def test_a_miswritten_card_is_named(halves, words):
    found = [flaw for flaw in flaws([WOOD, ROUND, {"name": "Odd", **halves}]) if flaw.card]
    assert [(flaw.card.name, words in flaw.message) for flaw in found] == [("Odd", True)]


def test_halves_that_only_reach_each_other_are_unreachable():
    card = {"name": "Odd", "a": half(), "c": half(rotate="free"), "d": half(rotate="free")}
    assert ["no arrow reaches" in flaw.message for flaw in flaws([card, ROUND])] == [True, True]


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        ("1 wod", 'Did you mean "wood"?'),
        ("1 gold", "Choose from wood, fish, stone."),
        ("1 wood + 1 wood", "names wood twice"),
        *[
            (cost, "Write each term as a number")
            for cost in ("wood", "0 wood", "1000 wood", "1 wood+1 fish", "free or 1 wood", 2, "")
        ],
    ],
)
def test_a_cost_must_be_spelled_as_the_templates_read_it(cost, words):
    assert words in only_flaw([WOOD, ROUND, upgradable("Odd", cost)]).message


@pytest.mark.parametrize(
    "cards",
    [
        pytest.param([upgradable("Odd", "1 fish"), WOOD], id="nothing produces it"),
        pytest.param([upgradable("Odd", "2 wood"), WOOD], id="too few copies"),
        pytest.param([upgradable("Odd", "5 wood"), producer("Wood", "1 wood", 9)], id="the limit"),
        pytest.param([producer("Odd", "1 wood", store="1 wood")], id="only itself"),
        pytest.param([producer("Odd", "1 wood", 2, store="1 wood")], id="only each other"),
    ],
)
def test_a_cost_that_can_never_be_paid(cards):
    flaw = only_flaw([*cards, ROUND])
    assert flaw.card.name == "Odd"
    assert "can never be paid" in flaw.message


def test_one_card_cannot_pay_from_two_of_its_halves():
    both = {
        "name": "Both",
        "a": half(produces="1 wood", store="free", rotate="free"),
        "b": half(produces="1 fish", store="free"),
    }
    assert flaws([both, upgradable("Odd", "1 fish"), ROUND]) == []
    assert len(flaws([both, upgradable("Odd", "1 wood + 1 fish"), ROUND])) == 1


def test_one_payable_alternative_is_enough():
    assert flaws([WOOD, upgradable("Odd", "9 stone or 1 wood"), ROUND]) == []


@pytest.mark.parametrize(
    "rounds", [8, {"e": [1]}, {"a": 1}, {"a": []}, {"a": [1, 3]}, {"a": [1], "b": [1]}]
)
def test_the_round_card_must_show_each_round_once(rounds):
    assert only_flaw([WOOD, {"name": "Round", "rounds": rounds}]).card.name == "Round"


@pytest.mark.parametrize(
    ("cards", "deck", "words"),
    [
        ([WOOD], {}, 'has 0 cards with "rounds"'),
        ([WOOD, {**ROUND, "count": 2}], {}, 'has 2 cards with "rounds"'),
        ([ROUND], {}, "has no buildings"),
        ([WOOD, ROUND], {"each": [{"colour": "red"}]}, "a pile of their own"),
        (CARDS, {"remove_at_random": {"red": 1}}, 'Delete "remove_at_random"'),
    ],
)
def test_each_player_needs_a_whole_pile(cards, deck, words):
    flaw = only_flaw(cards, 2, deck=deck)
    assert flaw.deck == "island"
    assert words in flaw.message


@pytest.mark.parametrize(
    ("setting", "value", "words"),
    [
        ("resources", [], "different single words"),
        ("resources", ["wood", "wood"], "different single words"),
        ("resources", ["palm wood"], "different single words"),
        ("resources", ["or"], "different single words"),
        ("storage_limit", 0, "from 1 up"),
        ("ratings", "good", "a list"),
        ("ratings", [{"from": 1, "name": "A"}], 'start with "from: 0"'),
        ("ratings", [{"from": 0, "name": "A"}, {"from": 0, "name": "B"}], "and rise"),
        ("ratings", [{"from": 0, "name": "A"}, {"from": 1, "name": "A"}], "is taken"),
        ("ratings", [{"from": 0}], 'needs a "name"'),
        ("achievements", ["Rich"], '"key: value" pairs'),
        ("achievements", [{"name": "A"}], "asks for nothing"),
        ("achievements", [{"name": "A", "card": "Hut"}], 'Add the "level"'),
        ("achievements", [{"name": "A", "card": "Hutt", "level": 1}], 'Did you mean "Hut"?'),
    ],
)
def test_a_miswritten_setting_is_named(setting, value, words):
    flaw = only_flaw(**{setting: value})
    assert flaw.setting == setting
    assert words in flaw.message


def test_a_stock_too_large_to_list_the_ways_to_pay():
    assert flaws([producer("Wood", "1 wood", 20), ROUND], storage_limit=99) == []
    flaw = only_flaw([producer("Wood", "1 wood", 21), ROUND], storage_limit=99)
    assert flaw.setting == "storage_limit"


def test_every_mistake_is_reported_once_however_many_piles_hold_it():
    cards = [upgradable("Odd", "wood"), upgradable("Odder", "wood"), ROUND]
    assert len(flaws(cards, 2, ratings=["good"])) == 3
