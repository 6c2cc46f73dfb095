"""An edit to the YAML either plays, or is refused with the way to mend it."""

import pytest

from generator.engine.bots import RandomBot
from generator.games.harvest_island import HarvestIsland
from tests.games.harvest_island.positions import finished, kit, positions, rules
from tests.games.kits import flaws_of

HILL = "- {name: Hill, holds: 5, count: 1 per player}"
MEDALS = "[Mango, Lychee, Peach, Grape, Papaya]"
PAPAYA = "name: Papaya, points: 4"

REFUSED = {
    "a missing setting": ("      medal_points: 8\n", "", 'need the setting "medal_points"'),
    "a setting in words": ("hand_size: 4", "hand_size: four", "Make it a whole number from 1 up"),
    "a setting too low": ("catastrophe_at: 3", "catastrophe_at: 0", "from 1 up"),
    "more plays than cards": ("cards_a_turn: 2", "cards_a_turn: 5", 'Lower "cards_a_turn"'),
    "a hand of Fertilisers": ("cards_a_turn: 2", "cards_a_turn: 1", "fewer than 4 Fertilisers"),
    "no medal within reach": ("medal_maximum: 22", "medal_maximum: 2", "no medal can be won"),
    "an unknown kind": (PAPAYA, f"{PAPAYA}, kind: nut", "Make it fruit or weather"),
    "no points": (PAPAYA, "name: Papaya", '"Papaya" has no "points"'),
    "half points": (PAPAYA, f"{PAPAYA}.5", '"points: 4.5". Make it a whole number'),
    "points that are true": (PAPAYA, "name: Papaya, points: true", "Make it a whole number"),
    "a third weather": ("winter, name: Sun", "winter, name: Son", 'Name it "Sun" or "Rain"'),
    "too few fruit": ("hand_size: 4", "hand_size: 12", "which has 28. Add 1 more"),
    "too few after removal": ("{winter: 2}", "{spring: 16}", "16 may be removed at random"),
    "a field of nothing": ("holds: 5", "holds: 0", "from 1 up, or any"),
    "a field of lots": ("holds: 5", "holds: lots", "from 1 up, or any"),
    "unequal fields": ("5, count: 1 per player", "5, count: 3", '"count: 1 per player"'),
    "too many fields": ("5, count: 1 per", "5, count: 7 per", "Give each player 1 to 8"),
    "no fields": ("count: 1 per player", "count: 0", "there are 0 fields"),
    "a fruit with no medal": (MEDALS, "[Mango, Lychee, Peach, Grape]", '"fruit: Papaya"'),
    "two medals": (MEDALS, MEDALS.replace("[", "[Peach, "), '"Peach" has 2 medals'),
    "a nameless fruit": (PAPAYA, "points: 4", "has no medal"),
    "a missing deck": ("fertilisers:", "manure:", 'need a deck or piece "fertilisers"'),
    "a missing field": ("holds:", "size_limit:", 'need a field "holds"'),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refused(case):
    old, new, words = REFUSED[case]
    (flaw,) = flaws_of(HarvestIsland, kit((old, new)))
    assert words in flaw.message


def test_every_flaw_is_reported_at_once_and_points_at_its_cause():
    edits = [REFUSED[case][:2] for case in ("no medal within reach", "no points", "no fields")]
    setting, card, deck = flaws_of(HarvestIsland, kit(*edits))
    assert (setting.setting, card.card.name, deck.deck) == ("medal_maximum", "Papaya", "fields")


def test_a_deck_may_be_large_enough_for_two_players_but_not_for_four():
    edit = ("hand_size: 4", "hand_size: 6")
    assert not flaws_of(HarvestIsland, kit(edit))
    assert "4 players takes 29" in flaws_of(HarvestIsland, kit(edit, players=4))[0].message


PLAYABLE = {
    "the whole hand a turn": [("cards_a_turn: 2", "cards_a_turn: 4")],
    "one card a turn": [("cards_a_turn: 2", "cards_a_turn: 1"), ("count: 12", "count: 3")],
    "no Fertilisers": [("count: 12", "count: 0")],
    "no weather": [("weather, count: 3", "weather, count: 0"), ("count: 2}", "count: 0}")],
    "constant catastrophes": [("catastrophe_at: 3", "catastrophe_at: 1")],
    "a restless Supply": [("storage_limit: 4", "storage_limit: 1")],
    "tiny fields": [(f"holds: {holds}", "holds: 1") for holds in (3, 5, "any")],
    "two hills": [(HILL, HILL.replace("count: 1", "count: 2"))],
    "worthless fruit": [("1, 2, 3, 4, 5, 6, ", "0, " * 6), ("points: 4,", "points: -40,")],
    "nothing but medals": [("medal_points: 8", "medal_points: 900")],
    "an easy medal": [("minimum: 3", "minimum: 1"), ("maximum: 22", "maximum: 1")],
    "one pile": [
        ("        piles: season\n        remove_at_random:\n", ""),
        ("          2 players: {winter: 2}\n", ""),
    ],
    "a player aid": [
        ("    pieces:", "      aids: {size: poker, front: a.svg, cards: [{name: A}]}\n    pieces:")
    ],
}


@pytest.mark.parametrize("case", PLAYABLE)
def test_playable(case):
    using = rules(*PLAYABLE[case], players=3)
    search = type("Hasty", (using.bots["search"],), {"budget": 1, "turns": 1})
    finished(using, [RandomBot, using.bots["heuristic"], search], seed=0)
    finished(using, [using.bots["heuristic"]] * 3, seed=1)
    for game in positions(using, [RandomBot] * 3, seed=2):
        assert len(set(map(str, game.moves()))) == len(game.moves()) > 0
        assert using.show(game.view(0))


def test_one_player_can_play():
    using = rules(players=1)
    search = type("Hasty", (using.bots["search"],), {"budget": 1, "turns": 1})
    assert finished(using, [search], seed=0).scores()[0] > 0
