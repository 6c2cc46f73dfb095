"""A spreadsheet's cells, whichever kind of file they came from."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from generator import limits
from generator.problems import Location, Refusal, listed, quoted

MOST_ROWS = limits.CARDS_IN_A_GAME + 100

# Spreadsheets run a cell that starts with one of these. An apostrophe in front keeps it text.
FORMULA_START = re.compile(r"'*[=+\-@\t\r]")

YAML_COLUMN = " (yaml)"
"""Ends the heading of a column whose cells hold lists or nested values."""

_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")
_NOT_IN_A_NAME = re.compile(r"[\s\x00-/:-@\[-`{-\x9f]+")


class Row(NamedTuple):
    """`line` is the line of the file, which runs ahead of `number` after a cell with breaks.

    `width` counts the empty cells too, in a text file.
    """

    number: int
    line: int
    cells: dict[int, str]
    width: int = 0

    @property
    def first(self) -> str:
        return self.cells[min(self.cells)]


@dataclass(frozen=True)
class Table:
    """Holds only the rows and cells that are not empty. A workbook has no `delimiter`.

    `notes` say what was assumed in reading it. `numbers` has, by row and column, each number that
    its format hides or puts in words.
    """

    rows: list[Row]
    sheet: str = ""
    delimiter: str = ""
    one_column: bool = False
    exported: bool = False
    notes: tuple[str, ...] = ()
    numbers: dict[tuple[int, int], str] = field(default_factory=dict)

    def cell_name(self, row: Row, column: int | None = None) -> str:
        name = f"row {row.number}"
        if self.sheet:
            name = f"sheet {quoted(self.sheet)}, {name}"
        if column is not None:
            name += f", column {letters(column)}"
        return name

    def at(self, file: Location, row: Row, column: int | None = None) -> Location:
        return Location(file.file, row.line, file.subject, self.cell_name(row, column))


def too_many_rows() -> Refusal:
    return Refusal(f"this has more than the limit of {limits.CARDS_IN_A_GAME:,} cards. Split it.")


def shows_error(text: str) -> str:
    return f"the spreadsheet shows the error {text} here. Mend the cell, and save again."


def rows_named(rows: list[Row]) -> str:
    """Each by its number and its first cell."""
    names = (f"row {row.number} ({quoted(row.first)})" for row in rows)
    return listed(names, most=5)


def letters(column: int) -> str:
    last = chr(ord("A") + column % 26)
    return last if column < 26 else letters(column // 26 - 1) + last


def field_name(heading: str) -> str:
    """ " Card Text " as card_text."""
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", heading))
    return _NOT_IN_A_NAME.sub("_", visible.lower()).strip("_")
