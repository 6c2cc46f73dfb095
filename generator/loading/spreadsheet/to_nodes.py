"""Turns the rows of a spreadsheet into written cards."""

import re
from dataclasses import replace
from typing import NamedTuple

from generator.loading.schema import keys
from generator.loading.schema.node_reader import Reader
from generator.loading.source.nodes import Entries, Items, Node, Scalar
from generator.loading.spreadsheet.headings import (
    doubt_headings,
    heading_row,
    holds_yaml,
    read_headings,
)
from generator.loading.spreadsheet.stray_rows import check_alignment, find_totals, warn_of_notes
from generator.loading.spreadsheet.table import Row, Table, rows_named, shows_error
from generator.loading.yaml.parser import read_yaml
from generator.problems import Problems

_SPREADSHEET_ERROR = re.compile(
    r"#(REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!|SPILL!|CALC!|ERROR!)|#{5,}"
)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


class CardList(NamedTuple):
    """`headings` has each field's heading as typed, if the cards came from a spreadsheet.

    `notes` say what was skipped or assumed.
    """

    cards: list[Node]
    headings: dict[str, str]
    notes: tuple[str, ...] = ()


def cards_from_table(table: Table, reader: Reader) -> CardList:
    if not table.rows:
        return CardList([], {})
    start = 0 if table.one_column else heading_row(table.rows)
    headings = table.rows[start]
    reader.budget.read(len(table.rows) * len(headings.cells), table.at(reader.location, headings))
    names = read_headings(table, start, reader)
    doubt_headings(table, start, reader)
    rows, notes = _card_rows(table, start, names, reader)
    columns = [
        (at, name, _read_yaml_cell if holds_yaml(headings.cells[at]) else _read_cell)
        for at, name in names.items()
    ]
    cards: list[Node] = [
        Entries(
            row.line,
            {name: read(table, row, at, name, reader) for at, name, read in columns},
            cell=table.cell_name(row),
        )
        for row in rows
    ]
    typed = {name: headings.cells[at] for at, name, read in columns if read is _read_cell}
    return CardList(cards, typed, tuple(f"{reader.location.file}: {note}" for note in notes))


def _card_rows(
    table: Table, start: int, names: dict[int, str], reader: Reader
) -> tuple[list[Row], list[str]]:
    """The rows that are cards, and notes that name the others."""
    headings, rows = table.rows[start], table.rows[start + 1 :]
    repeats = []
    if len(names) > 1:  # long lists often repeat their headings
        repeats = [row for row in rows if row.cells == headings.cells]
        rows = [row for row in rows if row.cells != headings.cells]
    check_alignment(table, headings, rows, reader)
    rows = [row for row in rows if not row.cells.keys().isdisjoint(names)]
    totals = find_totals(table, names, rows, reader)
    total_numbers = {row.number for row in totals}
    rows = [row for row in rows if row.number not in total_numbers]
    warn_of_notes(table, names, rows, reader)
    skipped = {
        "above the headings": table.rows[:start],
        "as repeated headings": repeats,
        "as a total": totals,
    }
    notes = [f"skipped {rows_named(some)} {why}." for why, some in skipped.items() if some]
    return rows, [*table.notes, *notes]


def _read_cell(table: Table, row: Row, column: int, name: str, reader: Reader) -> Node:
    text = row.cells.get(column, "")
    if name not in keys.CARD:
        if text.startswith("#") and _SPREADSHEET_ERROR.fullmatch(text):
            reader.problems.error(table.at(reader.location, row, column), shows_error(text))
        # Semicolons show that the comma is the decimal mark. Elsewhere 1,200 could be either.
        decimal_comma = "," in text and (
            table.delimiter == ";" or (table.delimiter != "," and not _THOUSANDS.fullmatch(text))
        )
        number = table.numbers.get((row.number, column))
        is_zero = text == "-" and number == "0"
        # In German, 1200 is shown as 1.200, which must not be taken for 1.2.
        is_grouped = "." in text and text.replace(".", "") == number
        return Scalar(text, row.line, is_grouped, "", decimal_comma, is_zero)
    if name == "count":
        text = table.numbers.get((row.number, column), text)
    if name in ("count", "each") and ":" in text:
        return _read_yaml_cell(table, row, column, name, reader)
    return Scalar(text, row.line, cell=table.cell_name(row, column))


def _read_yaml_cell(table: Table, row: Row, column: int, name: str, reader: Reader) -> Node:
    text = row.cells.get(column, "")
    if name in ("count", "each") and ":" in text and text[0] not in "{[-" and "\n" not in text:
        text = f"{{{text}}}"  # a table by player count needs no braces in a cell
    problems = Problems()
    location = table.at(reader.location, row, column)
    node = read_yaml(text, location, problems, reader.budget) or Scalar("", 1)
    reader.budget.read(0, location)
    reader.problems.extend(replace(problem, location=location) for problem in problems)
    if table.exported and isinstance(node, Scalar):  # the export quotes a 1,5 that is text
        node.decimal_comma = True
    _move_to(node, row.line, location.cell)
    return node


def _move_to(node: Node, line: int, cell: str) -> None:
    node.line, node.cell = line, cell
    if isinstance(node, Entries):
        node.key_lines.clear()
        for child in node.entries.values():
            _move_to(child, line, cell)
    elif isinstance(node, Items):
        for child in node.items:
            _move_to(child, line, cell)
