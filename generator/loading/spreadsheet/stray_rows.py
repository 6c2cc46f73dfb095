"""Finds what a spreadsheet holds besides cards: totals, notes, and cells that have slipped."""

import math
import re
from collections.abc import Mapping

from generator.loading.schema.node_reader import Reader
from generator.loading.spreadsheet.table import Row, Table
from generator.model.values import from_text
from generator.problems import quoted

_OF_CARDS = r"(number|no\.?|#|of|in|the|all|cards?|copies|count|qty|deck)"
_TOTAL = re.compile(
    rf"({_OF_CARDS} )*(grand |sub-? ?)?(totals?|sum)( {_OF_CARDS})*\W*", re.IGNORECASE
)
_MAYBE_A_TOTAL = re.compile(
    r"\b(totals?|totale|totaal|totalt|gesamt|insgesamt|summe|summa|suma|somme|razem|итого|всего)\b",
    re.IGNORECASE,
)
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


def find_totals(
    table: Table, names: Mapping[int, str], rows: list[Row], reader: Reader
) -> list[Row]:
    """The closing rows that add up a column, and say "Total" or have no name."""
    totals: list[Row] = []
    start, first = 0, min(names, default=0)
    last_rows = rows[-_ROWS_OF_SUMS:]
    last_label = next((_label(row, names) for row in reversed(last_rows) if _has_number(row)), None)
    closes = last_label == "" or bool(_TOTAL.fullmatch(last_label or ""))
    counts = [at for at in names if names[at] == "count"]
    for index, row in enumerate(rows[1:], 1):
        near_end = index >= len(rows) - _ROWS_OF_SUMS
        if not near_end and "total" not in row.cells.get(first, "").lower():
            continue
        label = _label(row, names)
        if label is None:
            continue
        above = rows[start:index] if near_end else []
        says_total = bool(_TOTAL.fullmatch(label))
        nameless = len(above) > 1 and first not in row.cells and _all_named(above, first)
        # Without that word, only the count is evidence enough.
        columns = names if says_total else counts
        adds_up = any(_adds_up(row, above, at, at in counts) for at in columns)
        if says_total and near_end and not adds_up:  # a grand total, under subtotals
            cards = [one for one in rows[:index] if one not in totals]
            adds_up = any(_adds_up(row, cards, at, at in counts) for at in columns)
        is_subtotal = says_total and label.lower().startswith("sub")
        is_total = is_subtotal or (says_total and closes and near_end)
        if adds_up and (is_total or (nameless and not label)):
            totals.append(row)
            start = index + 1
        elif is_total or ((says_total or adds_up) and _MAYBE_A_TOTAL.search(label)):
            why = "its numbers are not the sums of those above"
            if adds_up or not near_end:
                why = "it is not plainly a closing total"
            reader.problems.warn(
                table.at(reader.location, row),
                f"{quoted(label)} is printed as a card, because {why}. If it is not a card, "
                "delete the row. If it is, move it to the top.",
            )
    return totals


def _label(row: Row, names: Mapping[int, str]) -> str | None:
    """The words of a row of numbers, if it has no more than one cell of them."""
    words = [cell for at, cell in row.cells.items() if at in names and _number(cell) is None]
    if len(words) > 1 or len(words) == len(row.cells):
        return None
    return "".join(words)


def _has_number(row: Row) -> bool:
    return any(_number(cell) is not None for cell in row.cells.values())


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
