"""Every release must open a format 1 project, and print the same cards from it."""

from collections import Counter
from pathlib import Path

import yaml

from generator import load
from generator.loading.schema import keys
from tests.support.pdfs import Pdf
from tests.support.projects import cardmill

FROZEN = Path(__file__).parent / "format_1"
ADDED = Path(__file__).parent / "format_1_added"
STATED = Path(__file__).parent / "format_1_stated"
COMPARED = Path(__file__).parent / "format_1_compared"
BOARDS = Path(__file__).parent / "format_1_boards"
ABOUT = Path(__file__).parent / "format_1_about"
PLACED = Path(__file__).parent / "format_1_placed"


def test_it_prints_the_same_cards(tmp_path):
    assert cardmill("build", "-f", FROZEN, "-o", tmp_path, "--layout", "fronts").err == ""
    assert Counter(Pdf(tmp_path / "orchard" / "cards.pdf").texts()) == {
        "Mango 6": 3,
        "Lychee 2": 1,
        "Lychee 3": 1,
        "Lychee 04": 1,
        "Storm 1": 2,
        "Basket 1": 4,
        "The Orchard": 1,
        "Spade 1": 2,
        "Spade 2": 2,
        "Wasp -1": 1,
        "Bee 1.50": 1,
    }
    assert "Deal 4 cards." in Pdf(tmp_path / "orchard" / "rules.pdf").text(0)


def test_it_means_the_same():
    game = load(FROZEN).game()
    fruit, box = game.decks["fruit"], game.pieces["box"]
    assert [tuple(fruit.tally(players)) for players in game.players] == [(10, 1), (12, 0), (13, 0)]
    assert [card.name for card in fruit.cards if not card.back] == ["Basket"]
    assert game.decks["tools"].cards[0].get("tags") == ("iron", "wood")
    assert [piece.printed(None) for piece in game.pieces.values()] == [1, 4, 1]
    assert (box.holds, box.stock, game.rules.name) == (("fruit", "tools"), 0.4, "orchard_rules.py")


def test_the_keys_added_since_mean_the_same():
    ember, tide = load(ADDED).game().decks.values()
    assert [[card.name for card in deck.cards] for deck in (ember, tide)] == [["Imp"], ["Eel"]]
    assert (tide.shape, tide.size) == ("hexagon", (69.282, 60))
    assert ember.link.address.endswith("/d/ID/edit#gid=7")
    assert load(ADDED).game().keywords == {"Poison N": "Loses N life each turn."}


def test_the_keys_that_settle_a_comparison_mean_the_same():
    letters = load(COMPARED).game().decks["letters"]
    assert [card.get("letter") for card in letters.cards] == ["a", "A"]


def test_the_keys_that_settle_a_guess_mean_the_same():
    project = load(STATED)
    (deck,) = project.game().decks.values()
    assert [(card.count.most, dict(card.fields)) for card in deck.cards] == [
        (3, {"name": "Żółw", "uwagi": "za słaby"}),
        (2, {"name": "Koń", "uwagi": ""}),
    ]
    assert (deck.unprinted, deck.picture_bleed) == (("uwagi",), 2)
    assert (project.problems, deck.notes) == ((), ())


def test_boards_mean_the_same():
    board, mat = load(BOARDS).game().boards.values()
    land, road, towns = board.parts.values()
    city = land.spaces["B2"]
    assert (board.size, round(city.x, 1), round(city.y, 1)) == ((297, 420), 83.3, 120)
    assert (city.fields, city.neighbours) == ({"name": "City"}, ("B1", "A2"))
    assert (road.spaces["10"].fields, road.spaces["50"].neighbours) == (
        {"name": "Well"},
        ("49", "0"),
    )
    assert [(one.between, one.fields) for one in towns.routes] == [(("Aden", "Basra"), {"cost": 3})]
    assert ([len(part.spaces) for part in mat.parts.values()], mat.printed(None)) == ([2, 6, 0], 2)


def test_the_keys_of_a_look_mean_the_same():
    assert load(PLACED).game().languages == ("fr",)
    placing = load(PLACED).game().decks["main"].placing
    assert placing.use == {"title": ("nom",), "type": ("clan",), "stat": ("force", "vie")}
    assert (placing.labels, placing.colours, placing.emblems) == (
        {"vie": "{heart}"},
        {"braise": "#b93a20"},
        {"braise": "flame"},
    )


def test_the_facts_about_a_game_mean_the_same():
    assert load(ABOUT).game().about.facts == {
        "author": "A name, Another name",
        "version": "1.10",
        "minutes": "20-30",
        "age": "010",
        "credits": "Art by the authors.\nTested by: bots.",
        "picture": "art/cover.png",
    }


def test_it_uses_every_key():
    """A key that is added later goes in a new frozen project, which is read here too."""
    file = yaml.safe_load((FROZEN / "cards.yaml").read_text(encoding="utf-8"))
    game = file["games"]["orchard"]
    added = yaml.safe_load((ADDED / "cards.yaml").read_text(encoding="utf-8"))["games"]["duel"]
    stated = yaml.safe_load((STATED / "cards.yaml").read_text(encoding="utf-8"))["games"]["zamek"]
    school = yaml.safe_load((COMPARED / "cards.yaml").read_text("utf-8"))["games"]["school"]
    boards = yaml.safe_load((BOARDS / "cards.yaml").read_text("utf-8"))["games"]["saltroad"]
    pieces = [piece for one in (game, stated, school) for piece in one["pieces"].values()]
    decks = [deck for one in (game, added, stated, school) for deck in one["decks"].values()]
    placed = yaml.safe_load((PLACED / "cards.yaml").read_text("utf-8"))["games"]["duel"]
    decks += placed["decks"].values()
    told = yaml.safe_load((ABOUT / "cards.yaml").read_text("utf-8"))["games"]["duel"]
    for known, parts in (
        (keys.FILE, [file]),
        (keys.GAME, [game, added, boards, placed, told]),
        (keys.ABOUT, [told["about"]]),
        (keys.DECK, decks),
        (keys.CARD, game["decks"]["fruit"]["cards"]),
        ({**keys.PIECE, **keys.BOX}, pieces),
        (keys.CHECK, [check for deck in decks for check in deck.get("checks", ())]),
    ):
        assert set(known) <= {key for part in parts for key in part}
