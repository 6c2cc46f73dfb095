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
    r"\b((sub)?totals?|totale|totaal|totalt|gesamt|insgesamt|summe|summa|suma|somme|razem|итого|всего)\b",
    re.IGNORECASE,
)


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
    """Each subtotal and a closing total, if it adds up a column."""
    last = next((row for row in reversed(rows) if any(map(_number, row.cells.values()))), None)
    totals, cards, section = [], rows[:1], 0
    for row in rows[1:]:
        may_be_one = row is last or _MAYBE_A_TOTAL.search(row.first)
        if not may_be_one or (label := _label(row, names, cards)) is None:
            cards.append(row)
            continue
        says_total = bool(_TOTAL.fullmatch(label))
        # Without that word, only the count is evidence enough.
        columns = {at: name for at, name in names.items() if says_total or name == "count"}
        adds_up = _adds_up(row, cards[section:], columns)
        if row is last:
            adds_up = adds_up or _adds_up(row, cards, columns)
        if adds_up and (says_total or not label) and (row is last or label[:3].lower() == "sub"):
            totals.append(row)
        else:
            cards.append(row)
            if says_total or (adds_up and _MAYBE_A_TOTAL.search(label)):
                reader.problems.warn(
                    table.at(reader.location, row),
                    f'{quoted(label)} is printed as a card, because it is not a closing "Total", '
                    "or its numbers are not the sums of those above. If it is not a card, delete "
                    "the row. If it is, move it to the top.",
                )
        section = len(cards)
    return totals


def _label(row: Row, names: Mapping[int, str], cards: list[Row]) -> str | None:
    """The one cell of words in a row of numbers. Blank if only this row lacks a name."""
    words = [cell for at, cell in row.cells.items() if at in names and _number(cell) is None]
    if words:
        return words[0] if len(words) == 1 < len(row.cells) else None
    first = min(names)
    all_named = all(_number(card.cells.get(first, "0")) is None for card in cards)
    return "" if all_named and len(cards) > 1 and first not in row.cells else None


def _number(cell: str) -> float | None:
    value = from_text(cell, decimal_comma=True)
    return value if isinstance(value, int | float) else None


def _adds_up(row: Row, cards: list[Row], columns: Mapping[int, str]) -> bool:
    for column, name in columns.items():
        total = _number(row.cells.get(column, ""))
        for blank in ("0", "1") if name == "count" else ("0",):
            added = sum(_number(card.cells.get(column, blank)) or 0 for card in cards)
            if total and math.isclose(total, added):
                return True
    return False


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
                f"this row, with {quoted(row.first)}, is printed as a card. Give "
                "it a count of 1 if it is one, or 0 if it is not.",
            )
