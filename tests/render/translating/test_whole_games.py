"""All that ships prints whole in another language, and nothing but its words changes."""

import re

import pytest

from generator.loading.project import read_project
from tests.looks.decks import LOOKS, deck_in
from tests.looks.test_printing import EVERY_COLUMN, EVERY_PLACE
from tests.render.looking import RED, flat
from tests.render.translating.pretend import (
    Pretend,
    filled,
    only_game,
    undisguised,
    without_words,
    words_in,
)
from tests.support.projects import ROOT

EXAMPLES = sorted(path.parent.name for path in ROOT.glob("examples/*/cards.yaml"))
LATIN = re.compile(r"[A-Za-z](?!\d)")
"""A letter that was not translated. A space's id, such as B2, stays."""


def check(game, folder):
    source, _, _ = filled(game, folder, faces=False)
    disguised, _, _ = filled(game, folder, Pretend(), faces=False)
    assert all_words(map(undisguised, disguised)) == all_words(source)
    if not game.boards:  # which are fitted to their words again
        assert set(map(without_words, disguised)) == set(map(without_words, source))
    return set(filter(LATIN.search, all_words(disguised)))


def all_words(texts):
    return {words for text in texts for words in words_in(text)}


def test_a_board_that_is_translated_into_the_same_words_is_the_same():
    folder = ROOT / "examples" / "clover-hollow"
    game = only_game(folder)
    same, _, _ = filled(game, folder, Pretend(str), faces=False)
    assert same == filled(game, folder, faces=False)[0]


@pytest.mark.parametrize(
    ("name", "from_its_rulebook"),
    [
        ("harvest-island", {"Field", "Fruit", "Seed"}),
        ("hot-potato-harvest", set()),
        ("palm-island", set()),
    ],
)
def test_a_bundled_game(name, from_its_rulebook):
    assert check(read_project(ROOT).game(name), ROOT) == from_its_rulebook


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example(name):
    folder = ROOT / "examples" / name
    assert check(only_game(folder), folder) == set()


@pytest.mark.parametrize("look", LOOKS)
def test_a_look(project, look):
    project.write("art/hen.png", flat(RED, 600))
    deck_in(project, look, EVERY_COLUMN, EVERY_PLACE, "back: back.svg", "labels: {prix: Price}")
    assert check(only_game(project.folder), project.folder) == set()


@pytest.mark.parametrize("template", ["card", "text-card", "tile", "token", "standee", "back"])
def test_a_general_template(project, template):
    project.write(
        "cards.yaml",
        f"""
        games:
          g:
            title: Farm
            players: [2, 3]
            decks:
              farm-animals:
                front: {template}.svg
                cards:
                  - {{name: Hen, title: Layer, type: Bird, text: Lay., flavour: Cluck, cost: two,
                     hit_points: few, count: {{2: 0, 3: 1}}}}
              other_deck: {{front: {template}.svg, cards: [{{name: Fox}}]}}
        """,
    )
    assert check(only_game(project.folder), project.folder) == set()
