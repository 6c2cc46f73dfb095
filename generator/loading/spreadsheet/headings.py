"""Finds a spreadsheet's headings, and gives each column its field."""

import re
from statistics import median_low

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
_MAYBE_A_COUNT = re.compile(r"amount|amt|qnty|anzahl|menge|aantal|antal|cantidad|quantit[éà]")
_COUNT_OR_SERIAL = re.compile(r"(number|num|no|nr)\.?|#")


def _names(row: Row) -> set[str]:
    return {field_name(cell) for cell in row.cells.values() if len(cell) < 40}


def known_headings(row: Row) -> int:
    return len(_names(row) & _USUAL)


def _numbers(row: Row) -> list[int]:
    return [at for at, cell in row.cells.items() if is_number(from_text(cell, decimal_comma=True))]


def is_set_apart(rows: list[Row], index: int) -> bool:
    """Whether an empty row stands above this one."""
    return index > 0 and rows[index].number > rows[index - 1].number + 1


def heads_numbers(rows: list[Row], index: int) -> bool:
    """Whether this row is all words, and a column of numbers starts under it."""
    below = [set(_numbers(row)) for row in rows[index + 1 : index + 3]]
    return bool(below) and not _numbers(rows[index]) and bool(set.intersection(*below))


def heading_row(rows: list[Row]) -> int:
    """The first row with a usual heading and only a title above it, or else the first full row."""
    top = rows[:ROWS_SEARCHED]
    typical = median_low(len(row.cells) for row in top[len(top) // 2 :])
    full = next(index for index, row in enumerate(top) if len(row.cells) * 2 > typical)
    for index, row in enumerate(top):
        known = known_headings(row)
        if index <= full:
            # One word above fuller headings is a title, even if the word is "Title".
            heads = len(row.cells) > 1 or known >= max(map(known_headings, top[: full + 1]))
        else:
            heads = _is_under_a_title(top, index, typical)
        if known and heads:
            return index
    return full


def _is_under_a_title(rows: list[Row], index: int, typical: int) -> bool:
    """A card can hold the word "name" too, so that word alone never makes a row the headings."""
    row, above = rows[index], max(len(one.cells) for one in rows[:index])
    wider, apart, second = len(row.cells) > above, is_set_apart(rows, index), index == 1
    if heads_numbers(rows, index):
        return True
    if known_headings(row) > 1:
        return wider or apart or second
    if _numbers(row):
        return False
    if wider:
        return above < typical or apart or second
    return second and apart and row.cells[min(row.cells)].istitle()


def doubt_headings(table: Table, start: int, reader: Reader) -> None:
    """Warns where a title is as full as a card, so that either could be taken for the other."""
    rows, headings = table.rows[:ROWS_SEARCHED], table.rows[start]
    full = [row for row in rows[:start] if len(row.cells) >= len(headings.cells)]
    if full and not is_set_apart(rows, start):
        reader.problems.warn(
            table.at(reader.location, headings),
            f"this row is read as the headings, so {rows_named(full)} will not print. If that is "
            "right, put an empty row above this one. If not, move the headings to the top.",
        )
    if known_headings(headings):
        return
    for index, row in enumerate(rows[start + 1 :], start + 1):
        opens = is_set_apart(rows, index) and not is_set_apart(rows, min(index + 1, len(rows) - 1))
        like_headings = "Name" in row.cells.values() or heads_numbers(rows, index)
        first_cell = row.cells[min(row.cells)]
        leads = index == start + 1 and first_cell.istitle() and field_name(first_cell) in _USUAL
        if known_headings(row) > 1 or leads or (opens and like_headings):
            reader.problems.warn(
                table.at(reader.location, row),
                "this row is printed as a card. If it holds the headings, delete the rows above "
                f'it. If it is a card, call a column of row {headings.number} "Name" or "Text".',
            )
            return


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
        for column in columns.values():
            if _may_be_counts(row.cells[column], column, below):
                reader.problems.warn(
                    table.at(reader.location, row, column),
                    f"{quoted(row.cells[column])} is read as a field of your own, so each card is "
                    'printed once. If it says how many to print, rename it to "Count". If not, '
                    'add an empty column called "Count".',
                )
    numbers = [at for at in _numbers(row) if "," not in row.cells[at]]
    if numbers and _USUAL.isdisjoint(map(field_name, columns)):
        reader.problems.error(
            table.at(reader.location, row, numbers[0]),
            f"the first row holds the number {row.cells[numbers[0]]}, so it looks like a card. "
            'Add a row above it that names each column, or call one column "Name".',
        )
    return {column: name for name, column in columns.items()}


def _may_be_counts(heading: str, column: int, rows: list[Row]) -> bool:
    name = field_name(heading) or heading
    if _LIKE_A_COUNT.fullmatch(name):
        return column in _numbers(rows[0])
    if not (_MAYBE_A_COUNT.fullmatch(name) or _COUNT_OR_SERIAL.fullmatch(name)):
        return False
    values = [from_text(row.cells[column]) for row in rows if column in row.cells]
    counts = [value for value in values if type(value) is int and value >= 0]
    if len(counts) * 2 <= len(values) or set(counts) == {1}:
        return False
    # Cards that are numbered have a number each: in a run, or too many to differ by chance.
    in_a_run = len(counts) > 2 and counts == list(range(counts[0], counts[0] + len(counts)))
    numbered = in_a_run or len(set(counts)) == len(counts) > 7
    return not (numbered and _COUNT_OR_SERIAL.fullmatch(name))


def _holds_words(rows: list[Row], column: int) -> bool:
    cells = [row.cells[column].lower() for row in rows if column in row.cells]
    return bool(cells) and not any(".svg" in cell or cell == "none" for cell in cells)
