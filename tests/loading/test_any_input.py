"""No YAML and no table gives a traceback, and whatever a table holds comes back as typed."""

import csv
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from generator.checks.composition import check_deck, failures
from generator.loading.project import read_project
from generator.loading.schema import keys
from generator.loading.spreadsheet.cell_formats import as_shown
from tests.loading.reading import rewritten, rows, workbook
from tests.loading.test_format_1 import FROZEN

FULL = (FROZEN / "cards.yaml").read_text(encoding="utf-8")
KEYS = sorted({*keys.GAME, *keys.DECK, *keys.PIECE, *keys.BOX, *keys.CHECK, "name", "2 players"})
WORDS = ["", "0", "-1", "2.5", "2-4", "1 per player", "box", "20 mm", "name", "true", "9" * 5000]
MARKS = [*"{}[]:,#&*!|>'\"\\-?%@`;\t\n\0 \xa0\ufeff\x85é", ": ", "- ", "<<: ", "---\n", "&a ", "*a"]
SCRAPS = st.lists(st.sampled_from(MARKS + KEYS + WORDS), max_size=6).map("".join)
TREES = st.recursive(
    st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3)
    ),
    max_leaves=5,
)
HEADINGS = ["Name", "Qty", "Each", "Back", "a (yaml)", "each (yaml)", "Total", "3"]
SHEET = workbook([["Name", "Qty", "Cost"], ["Hen", 2, 1.5], ["Fox", "=1", True]])


def read_and_check():
    project = read_project("cards.yaml")
    assert project.games or project.problems
    assert all(problem.file and str(problem) for problem in project.problems)
    for game in project.games.values():
        counts = game.player_counts()
        for deck in game.decks.values():
            if deck.valid:
                failures([found for n in counts for found in check_deck(deck, n)], counts)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, len(FULL)), st.integers(0, 8), SCRAPS), max_size=3))
def test_a_damaged_project(project, edits):
    text = FULL
    for at, lost, scrap in edits:
        text = text[:at] + scrap + text[at + lost :]
    project.write("cards.yaml", text.encode())
    read_and_check()


@settings(max_examples=150)
@given(st.sampled_from(range(5)), st.dictionaries(st.sampled_from(KEYS), TREES, max_size=3))
def test_any_value_under_any_key(project, level, entries):
    card, check, piece = {"name": "Hen"}, {"at_least": 1}, {"size": "20 mm"}
    deck = {"cards": [card], "checks": [check]}
    game = {"players": "2-4", "decks": {"d": deck}, "pieces": {"p": piece}}
    (game, deck, card, check, piece)[level].update(entries)
    project.write("cards.yaml", json.dumps({"games": {"g": game}}))
    read_and_check()


@given(st.binary(max_size=40), st.sampled_from(["cards.yaml", "a.csv", "a.yaml", "a.xlsx"]))
def test_any_bytes(project, data, name):
    project.deck(name).write(name, data)
    read_and_check()


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(HEADINGS) | SCRAPS, max_size=4), max_size=5))
def test_any_table(project, lines):
    project.deck("a.csv", game="players: 2-4")
    project.write("a.csv", "\n".join(map(",".join, lines)).encode())
    read_and_check()


@settings(max_examples=30)
@given(st.integers(300, 800), st.integers(0, 6), st.text('<>"/ r=A19-', max_size=4))
def test_a_damaged_sheet(project, at, lost, scrap):
    project.deck("a.xlsx").write(
        "a.xlsx", rewritten(SHEET, lambda x: x[:at] + scrap + x[at + lost :])
    )
    read_and_check()


@given(st.floats() | st.integers() | st.datetimes(), st.text('0#?/.,%;"\\[]$ ymdE', max_size=8))
def test_any_cell_format(value, number_format):
    as_shown(value, number_format)


@given(
    st.lists(st.text('ab1,;"\t|\n é', max_size=8).map(str.strip), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_text_that_a_spreadsheet_saved_comes_back(project, texts, delimiter):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([["Name", "Text"], *(["x", t] for t in texts)])
    project.deck("a.csv").write("a.csv", saved.getvalue().encode())
    assert [fields["text"] for _, fields in rows()] == texts
