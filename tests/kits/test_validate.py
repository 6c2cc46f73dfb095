"""The bundled decks, and what `validate` says when they are broken."""

import re

import pytest

from tests.support.projects import ROOT, cardmill


@pytest.fixture(scope="module")
def checked():
    return cardmill("validate", "-f", ROOT, "--json").json


def decks(checked, game, players):
    return checked["games"][game]["players"][str(players)]["decks"]


def test_every_check_passes_with_no_warning(checked):
    assert (checked["ok"], checked["problems"]) == (True, [])


@pytest.mark.parametrize(("players", "in_play"), [(2, 117), (3, 123), (4, 129)])
def test_harvest_island_in_play(checked, players, in_play):
    seasons = decks(checked, "harvest-island", players)["seasons"]
    assert (seasons["printed"], seasons["in_play"]) == (135, in_play)


def test_the_published_components(checked):
    harvest = checked["games"]["harvest-island"]["players"]["4"]
    counts = {
        name: part["printed"] for name, part in (harvest["decks"] | harvest["pieces"]).items()
    }
    assert [counts[name] for name in ("fertilisers", "fields", "medals", "markers")] == [12] * 4
    piles = decks(checked, "palm-island", 2)["island"]["piles"]
    assert {colour: pile["printed"] for colour, pile in piles.items()} == {"red": 17, "blue": 17}
    assert list(checked["games"]["hot-potato-harvest"]["players"]) == list("23456")


def test_deleting_a_mango_fails_and_says_why(project):
    cardmill("new", ".", "--from", "harvest-island")
    project.edit("cards.yaml", "mango,        each: {points: [3, 3, ", "mango, each: {points: [3, ")
    result = cardmill("validate", status=1)
    assert re.search(
        r"cards.yaml:\d+: .*name Mango: expected 11, found 10\. Add 1 card", result.err
    )
    assert re.search(r"FAIL +seasons +cards with name Mango +2-4 +11 +10", result.out)
    assert re.search(r"seasons +all +2 +134 +18 +116", result.out)
    assert project.errors() == result.err
    assert not (project.folder / "output").exists()


def test_too_few_seed_packets_for_six_fails_and_says_why(project):
    cardmill("new", ".", "--from", "hot-potato-harvest")
    project.edit("cards.yaml", "6 players: 9}", "6 players: 2}")
    message = cardmill("validate", status=1).err
    assert "expected at least 66, found 60 with 6 players. Each player is dealt 11" in message
    cardmill("validate", "--players", 5)
