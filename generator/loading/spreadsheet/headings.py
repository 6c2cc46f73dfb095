"""Finds a spreadsheet's headings, and gives each column its field."""

import re
from statistics import median_low

from generator.loading.schema import keys
from generator.loading.schema.node_reader import Reader
from generator.loading.schema.typos import mistaken_key
from generator.loading.spreadsheet.table import YAML_COLUMN, Row, Table, field_name, letters
from generator.model.values import from_text, is_number
from generator.problems import Problem, quoted

ROWS_SEARCHED = 20

_TELLING = frozenset(("name", "title", "card_name", *keys.COUNT_HEADINGS))
_USUAL = _TELLING | frozenset(
    "card text card_text description effect cost type points value question prompt word".split()
)
_LIKE_A_COUNT = re.compile(
    r"((number|num|no|nr)_)?(of_)?(copies|cards)|(card|deck|print)_(count|qty|quantity)"
    r"|(count|qty|quantity|copies|number|no)_(in|per)_deck|how_many|counts|quantities"
)


def _names(row: Row) -> set[str]:
    return {field_name(cell) for cell in row.cells.values() if len(cell) < 40}


def has_a_heading(cells: list[str]) -> bool:
    return any(field_name(cell) in _USUAL for cell in cells[:50] if len(cell) < 40)


def _numbers(row: Row) -> list[int]:
    return [at for at, cell in row.cells.items() if is_number(from_text(cell))]


def heading_row(rows: list[Row]) -> int:
    """Skips a title and notes above the headings, but never a card such as "Count"."""
    top = rows[:ROWS_SEARCHED]
    usual = [len(_names(row) & _USUAL) for row in top]
    typical = median_low(len(row.cells) for row in top[len(top) // 2 :])
    full = next(index for index, row in enumerate(top) if len(row.cells) * 2 > typical)
    for index, row in enumerate(top):
        if not usual[index]:
            continue
        if index <= full:
            # One word above fuller headings is a title, even if the word is "Title".
            if len(row.cells) > 1 or usual[index] >= max(usual[: full + 1]):
                return index
        elif not _numbers(row) or usual[index] > 1:
            widest = all(len(row.cells) > len(above.cells) for above in top[:index])
            if widest or usual[index] > 1 or "name" in _names(row):
                return index
    return full


def looks_like_cards(rows: list[Row]) -> bool:
    """Whether a sheet has a heading for names or counts, and something under it."""
    return len(rows) > 1 and not _TELLING.isdisjoint(_names(rows[heading_row(rows)]))


def holds_yaml(heading: str) -> bool:
    return heading.lower().endswith(YAML_COLUMN)


def read_headings(table: Table, start: int, reader: Reader) -> dict[int, str]:
    row, below = table.rows[start], table.rows[start + 1 :]
    columns: dict[str, int] = {}
    for column, heading in row.cells.items():
        name = field_name(heading) or f"column_{letters(column).lower()}"
        if holds_yaml(heading):
            name = heading[: -len(YAML_COLUMN)].strip()
        elif name in keys.COUNT_HEADINGS:
            name = "count"
        location = table.at(reader.location, row, column)
        if name in columns:
            reader.problems.error(
                location,
                f"{quoted(heading)} and {quoted(row.cells[columns[name]])} in column "
                f'{letters(columns[name])} both mean "{name}". Rename one.',
            )
        elif name in ("front", "back") and _holds_words(below, column):
            reader.problems.error(
                location,
                f'a column called {quoted(heading)} names each card\'s template, like "{name}.svg"'
                f'. To print what it holds, rename it, for example to "{heading} text".',
            )
        else:
            if mistake := mistaken_key(name, (*keys.CARD, "quantity")):
                reader.problems.extend([Problem(mistake[0], location, mistake[1])])
            columns[name] = column
    if below and "count" not in columns:
        for name, column in columns.items():
            if _LIKE_A_COUNT.fullmatch(name) and column in _numbers(below[0]):
                reader.problems.warn(
                    table.at(reader.location, row, column),
                    f"{quoted(row.cells[column])} is read as a field of your own, so each card is "
                    'printed once. If it says how many to print, rename it to "Count".',
                )
    numbers = _numbers(row)
    if numbers and _USUAL.isdisjoint(map(field_name, columns)):
        reader.problems.error(
            table.at(reader.location, row, numbers[0]),
            f"the first row holds the number {row.cells[numbers[0]]}, so it looks like a card. "
            'Add a row above it that names each column, or call one column "Name".',
        )
    return {column: name for name, column in columns.items()}


def _holds_words(rows: list[Row], column: int) -> bool:
    cells = [row.cells[column].lower() for row in rows if column in row.cells]
    return bool(cells) and not any(".svg" in cell or cell == "none" for cell in cells)
