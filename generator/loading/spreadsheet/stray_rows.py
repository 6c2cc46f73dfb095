"""Finds what a spreadsheet holds besides cards: totals, notes, and cells that have slipped."""

import math
import re
from collections.abc import Mapping

from generator.loading.schema.node_reader import Reader
from generator.loading.spreadsheet.table import Row, Table
from generator.model.values import from_text
from generator.problems import quoted

_TOTAL = re.compile(r"(grand |sub-? ?)?(totals?|sum)( (of )?(cards|copies))?\W*", re.IGNORECASE)
_ROWS_OF_SUMS = 5


def check_alignment(table: Table, headings: Row, rows: list[Row], reader: Reader) -> None:
    last = max(headings.cells)
    unnamed: dict[int, Row] = {}
    longer = [row for row in rows if row.width > headings.width]
    named = headings.cells.keys()
    for row in rows:
        if row.cells.keys() <= named:
            continue
        for column in sorted(row.cells.keys() - named):
            if column >= headings.width > 0:
                # In a text file, a cell past the headings means that the row's cells have shifted.
                reader.problems.error(
                    table.at(reader.location, row, column),
                    f"{quoted(row.cells[column])} is under no heading. Put quotes round text that "
                    f"holds {_mark(table)}, or give the column a heading.",
                )
                break
            unnamed.setdefault(column, row)
    few_are_longer = len(longer) * 2 <= len(rows)
    for row in longer:
        if few_are_longer and max(row.cells) == last:
            reader.problems.warn(
                table.at(reader.location, row),
                "this row has more cells than there are headings, so some may have slipped. Put "
                f"quotes round text that holds {_mark(table)}, or remove the last one.",
            )
    for column, row in unnamed.items():
        reader.problems.warn(
            table.at(reader.location, row, column),
            f"{quoted(row.cells[column])} is under no heading. To print it, give the column one.",
        )


def _mark(table: Table) -> str:
    return {",": "a comma", ";": "a semicolon", "\t": "a tab"}.get(
        table.delimiter, quoted(table.delimiter)
    )


def without_totals(
    table: Table, names: Mapping[int, str], rows: list[Row], reader: Reader
) -> list[Row]:
    """A row near the end is left out if it adds up a column, and says "Total" or has no name."""
    for index in range(max(len(rows) - _ROWS_OF_SUMS, 1), len(rows)):
        row, above = rows[index], rows[:index]
        words = [cell for at, cell in row.cells.items() if at in names and _number(cell) is None]
        if len(words) > 1 or len(words) == len(row.cells):
            continue
        if words and not _TOTAL.fullmatch(words[0]):
            continue
        first = min(names)
        nameless = index > 1 and first not in row.cells and _all_named(above, first)
        # With no label, only the count is evidence enough.
        columns = [at for at in names if words or (nameless and names[at] == "count")]
        if any(_adds_up(row, above, at, names[at] == "count") for at in columns):
            return above + without_totals(table, names, rows[index + 1 :], reader)
        if words:
            reader.problems.warn(
                table.at(reader.location, row),
                f"{quoted(words[0])} is printed as a card, because its numbers are not the sums "
                "of those above. If it is not a card, delete the row.",
            )
    return rows


def _all_named(rows: list[Row], column: int) -> bool:
    return all(column in row.cells and _number(row.cells[column]) is None for row in rows)


def _number(cell: str) -> float | None:
    value = from_text(cell, decimal_comma=True)
    return value if isinstance(value, int | float) else None


def _adds_up(row: Row, above: list[Row], column: int, is_count: bool) -> bool:
    total = _number(row.cells.get(column, ""))
    if not total:
        return False
    added = sum(_number(one.cells.get(column, "")) or 0 for one in above)
    if math.isclose(total, added):
        return True
    blanks = sum(column not in one.cells for one in above)  # a blank count is one copy
    return is_count and math.isclose(total, added + blanks)


def warn_of_notes(table: Table, names: Mapping[int, str], rows: list[Row], reader: Reader) -> None:
    """A subheading, a footnote or a row of spare formulas would be printed as a card."""
    columns = {name: at for at, name in names.items()}
    if "count" not in columns:
        return
    uncounted = [row for row in rows if columns["count"] not in row.cells]
    for row in uncounted:
        alone = len(row.cells) == 1 and len(names) > 2 and len(uncounted) * 2 < len(rows)
        if alone or ("name" in columns and columns["name"] not in row.cells):
            reader.problems.warn(
                table.at(reader.location, row),
                f"this row, with {quoted(row.cells[min(row.cells)])}, is printed as a card. Give "
                "it a count of 1 if it is one, or 0 if it is not.",
            )
