"""Finds a spreadsheet's headings, and gives each column its field."""

import re

from generator.loading.schema import keys
from generator.loading.schema.node_reader import Reader
from generator.loading.schema.typos import mistaken_key
from generator.loading.spreadsheet.table import (
    YAML_COLUMN,
    Row,
    Table,
    field_name,
    letters,
    rows_named,
)
from generator.model.game import PICTURE_SUFFIXES
from generator.model.values import from_text, is_number
from generator.problems import Problem, quoted

ROWS_SEARCHED = 20

_TELLING = frozenset(("name", "title", "card_name", *keys.COUNT_HEADINGS))
_USUAL = _TELLING | frozenset(
    "card text card_text description effect cost type points value question prompt word".split()
)
_LABEL = re.compile(
    r"(game|project|deck|title|version|author|designer|date)( \w+)?|.*:", re.IGNORECASE
)
_COUNT_OR_SERIAL = re.compile(r"(number|num|no|nr)\.?|#")
_LIKE_A_COUNT = re.compile(
    r"((number|num|no|nr)_)?(of_)?(copies|cards)|(card|deck|print)_(count|qty|quantity)"
    r"|(count|qty|quantity|copies|number|no)_(in|per)_deck|how_many|counts|quantities"
    r"|amount|amt|qnty|anzahl|menge|aantal|antal|cantidad|quantit[éà]"
)


def _names(row: Row) -> set[str]:
    return {field_name(cell) for cell in row.cells.values() if len(cell) < 40}


def known_headings(row: Row) -> int:
    return len(_names(row) & _USUAL)


def _numbers(row: Row) -> set[int]:
    return {at for at, cell in row.cells.items() if is_number(from_text(cell, decimal_comma=True))}


def _is_like_headings(row: Row) -> bool:
    return known_headings(row) > 0 and row.first[0].isupper() and not _numbers(row)


def _is_set_apart(rows: list[Row], index: int) -> bool:
    return index > 0 and rows[index].number > rows[index - 1].number + 1


def _heads_numbers(rows: list[Row], index: int) -> bool:
    below = [_numbers(row) for row in rows[index + 1 : index + 3]]
    return bool(below) and not _numbers(rows[index]) and bool(set.intersection(*below))


def heading_row(rows: list[Row]) -> int:
    """The first row with a usual heading and no card above it, or else the first full row."""
    top = rows[:ROWS_SEARCHED]
    widths = sorted(len(row.cells) for row in top[len(top) // 2 :])
    typical = widths[(len(widths) - 1) // 2]
    full = next(index for index, row in enumerate(top) if len(row.cells) * 2 > typical)
    for index, row in enumerate(top):
        known, width = known_headings(row), len(row.cells)
        # One word above fuller headings is a title, even if the word is "Title".
        if not known or width == 1 < typical:
            continue
        as_full = [one for one in top[:index] if len(one.cells) >= min(typical, width)]
        cards = [one for one in as_full if not _LABEL.fullmatch(one.first)]
        opens = _is_set_apart(top, index) and _is_like_headings(row)
        stands_out = known > 1 or width > typical or opens
        if not cards or (len(cards) == 1 and stands_out) or _heads_numbers(top, index):
            return index
    return full


def doubt_headings(table: Table, start: int, reader: Reader) -> None:
    """Warns where a title is as full as a card, so that either could be taken for the other."""
    rows, headings = table.rows[:ROWS_SEARCHED], table.rows[start]
    full = [row for row in rows[:start] if len(row.cells) >= len(headings.cells)]
    if full and not _is_set_apart(rows, start):
        reader.problems.warn(
            table.at(reader.location, headings),
            f"this row is read as the headings, so {rows_named(full)} will not print. If that is "
            "right, put an empty row above this one. If not, move the headings to the top.",
        )
    rivals = [rows[at] for at in range(start + 1, len(rows)) if _may_be_headings(rows, at, start)]
    if rivals and not known_headings(headings):
        reader.problems.warn(
            table.at(reader.location, rivals[0]),
            "this row is printed as a card. If it holds the headings, delete the rows above it. "
            f'If it is a card, call a column of row {headings.number} "Name" or "Text".',
        )


def _may_be_headings(rows: list[Row], index: int, start: int) -> bool:
    row, apart = rows[index], _is_set_apart(rows, index)
    is_usual = _is_like_headings(row)
    if index == start + 1:
        under_a_title = rows[start].first.lower() == "game" or (apart and len(row.cells) == 1)
        if is_usual or (under_a_title and not _numbers(row)):
            return True
    return known_headings(row) > 1 or (apart and (is_usual or _heads_numbers(rows, index)))


def looks_like_cards(rows: list[Row]) -> bool:
    """Whether a sheet has a heading for names or counts, and something under it."""
    return len(rows) > 1 and not _TELLING.isdisjoint(_names(rows[heading_row(rows)]))


def holds_yaml(heading: str) -> bool:
    return heading.lower().endswith(YAML_COLUMN)


def read_headings(table: Table, start: int, reader: Reader) -> dict[int, str]:
    row, below = table.rows[start], table.rows[start + 1 :]
    has_count = not _names(row).isdisjoint((*keys.COUNT_HEADINGS, "count_yaml"))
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
        if not has_count and _may_be_counts(heading, column, below):
            reader.problems.warn(
                location,
                f"{quoted(heading)} is read as a field of your own, so each card is printed once. "
                'If it says how many to print, rename it to "Count". If not, add an empty column '
                'called "Count".',
            )
    numbers = sorted(at for at in _numbers(row) if "," not in row.cells[at])
    if numbers and _USUAL.isdisjoint(map(field_name, columns)):
        reader.problems.error(
            table.at(reader.location, row, numbers[0]),
            f"the first row holds the number {row.cells[numbers[0]]}, so it looks like a card. "
            'Add a row above it that names each column, or call one column "Name".',
        )
    return {column: name for name, column in columns.items()}


def _may_be_counts(heading: str, column: int, rows: list[Row]) -> bool:
    name = field_name(heading) or heading
    if not (_LIKE_A_COUNT.fullmatch(name) or _COUNT_OR_SERIAL.fullmatch(name)):
        return False
    values = [from_text(row.cells[column]) for row in rows if column in row.cells]
    counts = [value for value in values if type(value) is int]
    # Cards that are numbered have a number each: in a run, or too many to differ by chance.
    in_a_run = len(counts) > 2 and counts == list(range(counts[0], counts[0] + len(counts)))
    if _COUNT_OR_SERIAL.fullmatch(name) and (in_a_run or len(set(counts)) == len(counts) > 7):
        return False
    return len(counts) * 2 > len(values) and set(counts) != {1}


def _holds_words(rows: list[Row], column: int) -> bool:
    cells = [row.cells[column].lower() for row in rows if column in row.cells]
    return bool(cells) and not any(map(_names_a_face, cells))


def _names_a_face(cell: str) -> bool:
    return ".svg" in cell or cell == "none" or cell.endswith(PICTURE_SUFFIXES)
