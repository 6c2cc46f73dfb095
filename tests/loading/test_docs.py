"""The manual's tables equal the loader's own, and its examples load."""

import re

import pytest

from generator.loading.schema import board_keys, keys
from generator.model.sizes import CARD_SIZES
from tests.loading.reading import problems, workbook
from tests.support.projects import ROOT

REFERENCE = (ROOT / "docs" / "cards-yaml.md").read_text(encoding="utf-8")
SPREADSHEETS = (ROOT / "docs" / "spreadsheets.md").read_text(encoding="utf-8")
SECTIONS = {
    "The file": keys.FILE,
    "A game": keys.GAME,
    "About a game": keys.ABOUT,
    "A deck": keys.DECK,
    "A card": keys.CARD,
    "A piece": keys.PIECE,
    "A box": keys.BOX,
    "A lidded box": keys.LIDDED_BOX,
    "A spinner": keys.SPINNER,
    "A board": board_keys.BOARD,
    "Checks": keys.CHECK,
}


def table_under(heading):
    section = REFERENCE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return dict(re.findall(r"^\| `([\w-]+)` \| (.*) \|$", section, re.MULTILINE))


def examples(language, *pages):
    return re.findall(f"```{language}\n(.*?)```", "".join(pages), re.DOTALL)


@pytest.mark.parametrize("heading", SECTIONS)
def test_every_key_is_in_the_reference(heading):
    assert table_under(heading) == {
        name: key.meaning + " Required." * key.required for name, key in SECTIONS[heading].items()
    }


def test_sizes_and_count_headings():
    assert table_under("Sizes") == {name: str(size) for name, size in CARD_SIZES.items()}
    assert all(f"`{heading.title()}`" in SPREADSHEETS for heading in keys.COUNT_HEADINGS)


@pytest.mark.parametrize("example", examples("yaml", REFERENCE, SPREADSHEETS))
def test_a_yaml_example_loads(project, example):
    """An example is a whole file, a list of cards, or some lines of a game or a deck."""
    project.write("cards.xlsx", workbook({"Animals": [["Name"], ["Hen"]]}))
    cards = "- {name: Mango, season: summer, points: 6, count: 9}"
    if example.startswith("format:"):
        project.write("cards.yaml", example)
    elif example.startswith("-"):
        project.deck(example, game="players: 2-4")
    elif example.startswith("sheet:"):
        project.deck("cards.xlsx", deck=example.replace("cards: cards.xlsx", ""))
    elif example.startswith(("pieces:", "boards:")):
        project.deck(game=example)
    else:
        project.deck(cards, deck=example, game="players: 2-4")
    assert problems() == []


@pytest.mark.parametrize("example", examples("csv", SPREADSHEETS))
def test_a_spreadsheet_example_loads(project, example):
    project.deck("list.csv", game="players: 2-4").write("list.csv", example)
    assert problems() == []
