import csv
import io
import json
from collections.abc import Mapping

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from generator.export.card_lists import check_headings, deck_as_csv
from generator.loading.project import read_project
from generator.problems import Problems
from tests.export.exported import export
from tests.support.projects import cardmill


def exactly(value):
    """1, 01, 1.0 and "1" must not pass for each other."""
    if isinstance(value, Mapping):
        return {key: exactly(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(exactly, value))
    return type(value).__name__, str(value)


def described(deck):
    return [
        (
            {name: exactly(card.get(name)) for name in deck.field_names},
            card.count,
            card.front.name,
            card.back and card.back.name,
        )
        for card in deck.cards
    ]


def read_back(project, data):
    project.write("list.csv", data)
    again = read_project(project.deck("list.csv", game="players: 1-4").folder)
    assert [str(problem) for problem in again.problems if problem.severity == "error"] == []
    return again.game().decks["d"]


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_the_list_is_resolved_and_opens_in_excel(project):
    cards = """
        - {name: Мёд, each: {points: [1, -2]}, count: 3}
        - {name: "Salt, Pepper", text: "a\\nb", count: {2 players: 1, 3-4 players: 2}}
    """
    project.deck(cards, deck="defaults: {points: 0}", game="players: 2-4")
    data = (export(project, "csv").folder / "d.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    assert rows_of(data) == [
        ["points", "name", "text", "count", "front"],
        ["1", "Мёд", "", "3", "front.svg"],
        ["-2", "Мёд", "", "3", "front.svg"],
        ["0", "Salt, Pepper", "a\nb", "{2 players: 1, 3-4 players: 2}", "front.svg"],
    ]


def test_for_one_player_count_the_counts_are_plain_numbers(project):
    cards = """
        - {name: Hen, count: 2 per player}
        - {name: Fox, count: {2 players: 0, 3 players: 1}}
    """
    done = export(project.deck(cards, game="players: 2-3"), "csv", "--players", 2)
    assert rows_of((done.folder / "d.csv").read_bytes())[1:] == [["Hen", "4", "front.svg"]]


@pytest.mark.parametrize("name", ["=1+1", "+1 gold", "-2 food", "@hen", "'=1"])
def test_a_name_like_a_formula_stays_text_and_reads_back_unchanged(project, name):
    data = (export(project.deck(f'- {{name: "{name}"}}'), "csv").folder / "d.csv").read_bytes()
    assert rows_of(data)[1][0] == f"'{name}"
    assert read_back(project, data).cards[0].name == name


@pytest.mark.parametrize("name", ["'+1' means more", "+1 to all players' hands"])
def test_apostrophes_read_back_as_typed(project, name):
    data = (export(project.deck(f'- {{name: "{name}"}}'), "csv").folder / "d.csv").read_bytes()
    assert read_back(project, data).cards[0].name == name


def test_a_decimal_comma_reads_back_as_typed_and_as_a_number(project):
    project.write("first.csv", "Name;Weight\nHen;1,5\nFox;1,250\nOwl;light\n")
    data = (export(project.deck("first.csv"), "csv").folder / "d.csv").read_bytes()
    weights = [card.get("weight") for card in read_back(project, data).cards]
    assert weights == [1.5, 1.25, "light"]
    assert list(map(str, weights)) == ["1,5", "1,250", "light"]


def test_a_card_that_looks_like_a_row_of_totals_is_kept(project):
    project.deck("- {name: Hen}\n- {name: Fox}\n- {name: Total, count: 2}")
    data = (export(project, "csv").folder / "d.csv").read_bytes()
    assert [card.name for card in read_back(project, data).cards] == ["Hen", "Fox", "Total"]


@pytest.mark.parametrize("value", ["#REF!", "#DIV/0!", "#N/A", "######", " a ", "a\rb", "a\x7f"])
def test_a_value_that_a_plain_cell_would_alter_is_written_as_yaml(project, value):
    project.deck(f"- {{name: Hen, note: {quoted(value)}}}")
    data = (export(project, "csv").folder / "d.csv").read_bytes()
    assert rows_of(data)[0][1] == "note (yaml)"
    assert read_back(project, data).cards[0].get("note") == value


def test_a_field_name_that_would_not_read_back_is_refused(project):
    project.deck('- {name: Hen, "cost ": 1}')
    said = cardmill("export", "csv", status=1).err
    assert 'cards.yaml:8: g > d > Hen: the field name "cost " cannot head a column' in said


def quoted(text):
    return json.dumps(text, ensure_ascii=True)


_PARTS = [
    *"=+-@'\",;|:#{}[]&*!%\\`~?<> \t\n\r\xa0\x85\u2028\ufeff\u200b\x7fЖé1.“”：，",
    *("a", "Hen", "true", "null", "<<", "#REF!", "#N/A", "#####", "1,5", "010", "sep=", "```"),
]
_texts = st.lists(st.sampled_from(_PARTS), max_size=5).map("".join)
_scalars = _texts.map(quoted) | st.sampled_from(
    ["1", "-2", "+1", "010", "1.10", "-.5", "3.", "true", "False", "No", "1:30", "2024-01-02"]
)


def _mappings(names, values, **sizes):
    pairs = st.dictionaries(names, values, **sizes)
    return pairs.map(lambda d: "{" + ", ".join(f"{quoted(k)}: {v}" for k, v in d.items()) + "}")


_values = st.recursive(
    _scalars,
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | _mappings(_texts, inner, max_size=3)
    ),
    max_leaves=4,
)
_names = _texts.map(str.strip).filter(bool) | st.sampled_from(
    ["name", "text", "Name", "Card Text", "qty", "Count", "Back", "a (yaml)", "title", "1"]
)
_counts = st.sampled_from(["0", "1", "3", "2 per player"]) | st.lists(
    st.integers(0, 2), min_size=4, max_size=4
).map(lambda ns: "{" + ", ".join(f"{i} players: {n}" for i, n in enumerate(ns, 1)) + "}")
_backs = st.sampled_from(["none", "back.svg", "=b.svg", "my backs/b.svg"])


@st.composite
def _decks(draw):
    names = draw(st.lists(_names, min_size=1, max_size=4, unique=True))
    lines = []
    for _ in range(draw(st.integers(1, 4))):
        fields = [f"{quoted(name)}: {draw(_values)}" for name in names if draw(st.integers(0, 4))]
        own = f"count: {draw(_counts)}", f"back: {quoted(draw(_backs))}"
        lines.append(f"- {{{', '.join([*fields, *own])}}}")
    return "\n".join(lines)


@settings(max_examples=150)
@given(_decks())
def test_any_deck_reads_back_the_same_and_holds_no_formula(project, cards):
    first = read_project(project.deck(cards, game="players: 1-4").folder)
    problems = Problems(first.problems)
    for game in first.games.values():
        check_headings(game, problems)
    assume(not problems.error_count)
    deck = first.game().decks["d"]
    data = deck_as_csv(deck, None)
    assert described(read_back(project, data)) == described(deck)
    for cell in (cell for row in rows_of(data) for cell in row):
        assert not cell.startswith(tuple("=+@\t\r"))
        assert not cell.startswith("-") or float(cell) <= 0
