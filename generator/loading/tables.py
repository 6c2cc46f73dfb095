"""Turns the rows of a spreadsheet into written cards."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from generator import limits
from generator.loading import keys
from generator.loading.nodes import Entries, Node, Scalar
from generator.loading.reader import Reader
from generator.loading.spelling import mistaken_key
from generator.loading.yaml_reader import read_yaml
from generator.model.values import from_text
from generator.problems import Location, Problem, Problems, Refusal, quoted

# Spreadsheets run a cell that starts with one of these. An apostrophe in front keeps it text.
FORMULA_START = re.compile(r"'*[=+\-@\t\r]")

YAML_COLUMN = " (yaml)"
"""Ends the heading of a column whose cells hold lists or nested values."""

_DELIMITERS = ",;\t|"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!|SPILL!|ERROR!)")
_ROWS_SEARCHED_FOR_HEADINGS = 10


class Row(NamedTuple):
    """`line` is the line of the file, which runs ahead of `number` after a cell with breaks."""

    number: int
    line: int
    cells: dict[int, str]


@dataclass(frozen=True)
class Table:
    """Holds only the rows and cells that are not empty."""

    rows: list[Row]
    sheet: str = ""
    decimal_comma: bool = False

    def cell_name(self, row: Row, column: int | None = None) -> str:
        sheet = f"sheet {quoted(self.sheet)}, " if self.sheet else ""
        return f"{sheet}row {row.number}" + (
            "" if column is None else f", column {letters(column)}"
        )


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def field_name(heading: str) -> str:
    """ " Card Text " as card_text."""
    return re.sub(r"[\s!-/:-@\[-`{-~]+", "_", heading.lower()).strip("_")


def read_delimited(text: str, suffix: str, reader: Reader) -> Table:
    line = 1
    if declared := _DECLARED_DELIMITER.match(text):
        delimiter, text, line = declared[1], text[declared.end() :], 2
    else:
        delimiter = _guess_delimiter(text, "\t" if suffix == ".tsv" else ",")
    csv.field_size_limit(limits.TEXT_FILE_BYTES)
    # The marker line shows whether the last quoted cell was ever closed.
    records = _records(text + "\n\0", delimiter)
    first_line, rows = line, []
    for number, record in enumerate(records, 1):
        cells = {at: _unguarded(cell.strip()) for at, cell in enumerate(record) if cell.strip()}
        if cells:
            rows.append(Row(number, line, cells))
        if len(rows) > limits.CARDS_IN_A_GAME + _ROWS_SEARCHED_FOR_HEADINGS:
            raise Refusal(
                f"this has more than the limit of {limits.CARDS_IN_A_GAME:,} cards. Split it."
            )
        line = first_line + records.line_num
    last = rows.pop()
    if last.cells != {0: "\0"}:
        reader.problems.error(
            reader.place.on_line(last.line),
            f"row {last.number} opens a quotation mark that is never closed. Close it, or save "
            "the file again from a spreadsheet.",
        )
    return Table(rows, decimal_comma=delimiter != ",")


def _records(text: str, delimiter: str) -> "csv._reader.Reader":  # type: ignore[name-defined]
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != " ")


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA_START.match(cell) else cell


def _guess_delimiter(text: str, usual: str) -> str:
    """The one that splits most rows into the same number of cells as their headings."""

    def evenness(delimiter: str) -> tuple[float, bool]:
        filled = (row for row in _records(text, delimiter) if any(map(str.strip, row)))
        widths = [len(row) for row in islice(filled, 50)]
        heading = next((width for width in widths[:4] if width > 1), 0)
        share = Counter(widths)[heading] / len(widths) if heading else 0
        # A first row that splits is better evidence than text that happens to hold commas.
        return share + (bool(heading) and widths[0] > 1), delimiter == usual

    best = max(_DELIMITERS, key=evenness)
    return best if evenness(best)[0] >= 0.5 else usual


def cards_from_table(table: Table, reader: Reader) -> list[Node]:
    if not table.rows:
        return []
    start = _heading_row(table.rows)
    names = _read_headings(table, table.rows[start], reader)
    nested = {at for at, text in table.rows[start].cells.items() if text.endswith(YAML_COLUMN)}
    unnamed: dict[int, Row] = {}
    cards: list[Node] = []
    for row in table.rows[start + 1 :]:
        for column in row.cells.keys() - table.rows[start].cells.keys():
            unnamed.setdefault(column, row)
        if not row.cells.keys().isdisjoint(names):
            entries = {
                name: (_read_yaml_cell if at in nested else _read_cell)(
                    table, row, at, name, reader
                )
                for at, name in names.items()
            }
            cards.append(Entries(row.line, entries, cell=table.cell_name(row)))
    for column, row in unnamed.items():
        # In a text file, a cell past the last heading means that the row's cells have shifted.
        shifted = not table.sheet and column > max(table.rows[start].cells)
        advice = "Put quotes round text with commas, or give" if shifted else "To print it, give"
        problem = Problem(
            "error" if shifted else "warning",
            _at(table, row, column, reader),
            f"{quoted(row.cells[column])} is under no heading. {advice} the column a heading.",
        )
        reader.problems.extend([problem])
    return cards


def _at(table: Table, row: Row, column: int, reader: Reader) -> Location:
    return Location(reader.place.file, row.line, reader.place.subject, table.cell_name(row, column))


def _heading_row(rows: list[Row]) -> int:
    """Skips a title and notes above the headings: they fill fewer cells than the rows below."""
    top = rows[:_ROWS_SEARCHED_FOR_HEADINGS]
    widest = max(len(row.cells) for row in top)
    for index, row in enumerate(top):
        headings = {field_name(cell) for cell in row.cells.values()}
        if len(row.cells) > 1 and not headings.isdisjoint(("name", *keys.COUNT_HEADINGS)):
            return index
    for index, row in enumerate(top):
        if len(row.cells) * 2 > widest or field_name(row.cells[min(row.cells)]) == "name":
            return index
    return 0


def _read_headings(table: Table, row: Row, reader: Reader) -> dict[int, str]:
    columns: dict[str, int] = {}
    for column, heading in row.cells.items():
        name = field_name(heading) or f"column_{letters(column).lower()}"
        name = "count" if name in keys.COUNT_HEADINGS else name
        name = heading.removesuffix(YAML_COLUMN) if heading.endswith(YAML_COLUMN) else name
        location = _at(table, row, column, reader)
        if name in columns:
            reader.problems.error(
                location,
                f"{quoted(heading)} and {quoted(row.cells[columns[name]])} in column "
                f'{letters(columns[name])} both mean "{name}". Rename one.',
            )
            continue
        if mistake := mistaken_key(name, (*keys.CARD, "quantity")):
            reader.problems.extend([Problem(mistake[0], location, mistake[1])])
        columns[name] = column
    if all(not isinstance(from_text(cell), str) for cell in row.cells.values()):
        reader.problems.error(
            _at(table, row, min(row.cells), reader),
            "the first row holds numbers, not headings. Add a row that names each column.",
        )
    return {column: name for name, column in columns.items()}


def _read_cell(table: Table, row: Row, column: int, name: str, reader: Reader) -> Node:
    text = row.cells.get(column, "")
    if name not in keys.CARD:
        if text.startswith("#") and _SPREADSHEET_ERROR.fullmatch(text):
            reader.problems.error(
                _at(table, row, column, reader),
                f"the spreadsheet shows the error {text} here. Mend the formula, and save again.",
            )
        return Scalar(text, row.line, decimal_comma=table.decimal_comma)
    if name in ("count", "each") and ":" in text:
        return _read_yaml_cell(table, row, column, name, reader)
    return Scalar(text, row.line, cell=table.cell_name(row, column))


def _read_yaml_cell(table: Table, row: Row, column: int, name: str, reader: Reader) -> Node:
    text = row.cells.get(column, "")
    if name in ("count", "each") and ":" in text and not text.startswith("{"):
        text = f"{{{text}}}"  # a table by player count needs no braces in a cell
    problems = Problems()
    place = _at(table, row, column, reader)
    node = read_yaml(text, place, problems) or Scalar("", 1)
    reader.problems.extend(replace(problem, location=place) for problem in problems)
    _move_to(node, row.line)
    node.cell = place.cell
    return node


def _move_to(node: Node, line: int) -> None:
    node.line = line
    if isinstance(node, Entries):
        node.key_lines.clear()
    children = node.entries.values() if isinstance(node, Entries) else getattr(node, "items", ())
    for child in children:
        _move_to(child, line)
