"""A deck's list as the page is told of it, and the one way in which this part saves."""

from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any, NamedTuple, TypeVar

from generator.editing import CardGrid, Change, Scope, Shared, deck_ids, read_grid
from generator.loading.sections.decks.card_files import JSON_FILES, TEXT_TABLES, YAML_FILES
from generator.problems import Location, Problem, Refusal
from generator.studio.parts.cards.placing import DeckPlaces
from generator.studio.routing import PageRequest, question_about
from generator.studio.workspace import Studio

T = TypeVar("T")
Json = dict[str, Any]


class DeckEdit(NamedTuple):
    """A change that is being made to one deck. `scope` is the user's answer about shared values."""

    change: Change
    game: str
    deck: str
    scope: Scope


def show(studio: Studio, call: PageRequest) -> Json:
    """The deck that was asked for or, if there is no such deck, the first."""
    files = studio.editor.reading()
    decks = _decks(files)
    asked = (call.text("game", ""), call.text("deck", ""))
    if not deck_ids(files):
        raise Refusal(f"Mend {files.project_file} in a text editor. Its error is listed below.")
    if not decks:
        return {"decks": [], "columns": [], "rows": [], "read_only": "There is no deck to edit."}
    return _table(files, *(asked if asked in decks else decks[0]))


def links(studio: Studio, call: PageRequest) -> Json:
    """The cards that each row prints, as indexes in the deck, and the cell of each problem."""
    game, deck, state = call.text("game"), call.text("deck"), studio.state()
    grid = read_grid(studio.editor.reading(), game, deck)
    shown = [one for own in state["games"] if own["id"] == game for one in own["decks"]]
    cards: list[list[int]] = [[] for _ in grid.rows]
    for card in (card for one in shown if one["id"] == deck for card in one["cards"]):
        row = grid.row_of(Location(card["file"], card["line"], (game, deck, card["name"])))
        if row is not None:
            cards[row].append(card["indexes"][0])
    problems = []
    for one in state["problems"]:
        where = Location(one["file"], one["line"], tuple(one["subject"]), one["cell"])
        text = one["message"].removeprefix(Problem(one["severity"], where, "").message + ": ")
        if cell := grid.cell_of(Problem(one["severity"], where, text)):
            problems.append({**one, "message": text, "row": cell[0], "column": cell[1]})
    return {"versions": grid.versions, "cards": cards, "problems": problems}


def save(
    studio: Studio, call: PageRequest, label: str, done: str, edit: Callable[[DeckEdit], object]
) -> Json:
    """Makes one step of undo, and answers with the list as that left it.

    If the edit reaches other cards, nothing is saved, and the answer is the question to ask.
    """
    game, deck = call.text("game"), call.text("deck")
    seen, merge = texts_by_name(call, "seen"), call.text("merge", "")
    try:
        with studio.editor.change(label, seen=seen, merge=merge) as change:
            made = edit(DeckEdit(change, game, deck, call.scope))
            table = _table(change, game, deck)
    except Shared as shared:
        return question_about(shared)
    return {"saved": done, "made": made, "table": table}


def list_of(call: PageRequest, name: str, kind: type[T]) -> list[T]:
    value = call.values.get(name)
    if not (value and isinstance(value, list) and all(isinstance(one, kind) for one in value)):
        raise Refusal(f'"{name}" must be given, as a list that is not empty.')
    return value


def texts_by_name(call: PageRequest, name: str) -> dict[str, str]:
    value = call.values.get(name)
    if not (isinstance(value, dict) and all(isinstance(one, str) for one in value.values())):
        raise Refusal(f'"{name}" must be given, as texts by name.')
    return value


def _decks(files: Change) -> list[tuple[str, str]]:
    return [(game, deck) for game, decks in deck_ids(files).items() for deck in decks]


def _table(files: Change, game: str, deck: str) -> Json:
    grid = read_grid(files, game, deck)
    places = DeckPlaces(files, game, deck, [column.field for column in grid.columns])
    table: Json = grid.to_json()
    for column in table["columns"]:
        column["place"] = places.place_of(column["field"])
        column["prints"] = places.caption(column["field"])
    for row, number in zip(table["rows"], _row_numbers(grid), strict=True):
        row["number"] = number
    return table | {"game": game, "deck": deck, "decks": _decks(files), "places": places.choices()}


def _row_numbers(grid: CardGrid) -> Iterator[int]:
    """A spreadsheet's rows keep their own numbers, which messages use too."""
    suffix, breaks = PurePath(grid.file).suffix.lower(), 0
    for index, row in enumerate(grid.rows, 1):
        yield index if suffix in (*YAML_FILES, *JSON_FILES) else row.line - breaks
        if suffix in TEXT_TABLES:
            breaks += sum(cell.count("\n") for cell in row.cells)
