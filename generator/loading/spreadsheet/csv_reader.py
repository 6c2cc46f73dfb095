"""Reads CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from generator import limits
from generator.loading.schema.node_reader import Reader
from generator.loading.spreadsheet.heading_row import ROWS_SEARCHED, known_headings, likely_headings
from generator.loading.spreadsheet.list_keys import NO_SEPARATOR, NONE, SEPARATOR_NAMES, ListKeys
from generator.loading.spreadsheet.table import (
    FORMULA_START,
    MOST_ROWS,
    Row,
    SheetCells,
    rows_named,
    too_many_rows,
)
from generator.problems import Refusal, quoted

_DELIMITERS = ",;\t|"
_DECLARED_DELIMITER = re.compile(r'"?sep=([^\w" \n])"?[,;]*\n', re.IGNORECASE)
_PROSE = re.compile(r"; |, [a-z]|[?.!]$")
_EXPORTED = re.compile(r"[^\n]*\bcount[,;\t]front\b")
_QUOTATION = re.compile(r"'[^']+'(?!\w)")
_SAMPLE = 100_000

Record = tuple[list[str], int, list[int]]
"""A row's cells, the lines read by its end, and the columns whose quotation is never closed."""


def read_delimited(
    text: str, suffix: str, keys: ListKeys, reader: Reader, *, exported: bool = False
) -> SheetCells:
    """In a file that cardmill `exported`, each apostrophe before a sign is only a guard."""
    csv.field_size_limit(limits.TEXT_FILE_BYTES)
    lines, first_line, guesses = text.split("\n"), 1, {}
    delimiter, usual = keys.delimiter(), "\t" if suffix == ".tsv" else ","
    if declared := _DECLARED_DELIMITER.match(text):
        delimiter, text, first_line = delimiter or declared[1], text[declared.end() :], 2
    elif not delimiter:
        delimiter = _separator(text[:_SAMPLE], usual, keys.row_number())
        if delimiter and delimiter != usual:
            guesses["separator"] = SEPARATOR_NAMES.get(delimiter, delimiter)
    one_column = delimiter in (None, NO_SEPARATOR)
    delimiter = delimiter or usual
    if delimiter == " ":
        text = "\n".join(line.strip() for line in text.split("\n"))
    if text.count(delimiter) + text.count("\n") > 5 * limits.VALUES:
        raise Refusal(f"this has more than the limit of {limits.VALUES:,} values. Split it.")
    try:
        rows, unclosed = _rows(_well_formed(text, delimiter), first_line)
    except csv.Error:
        rows, unclosed = _rows(_as_typed(text, delimiter), first_line)
    exported = exported or bool(_EXPORTED.match(text))
    guarded = _drop_guards(rows, exported)
    notes = []
    if guarded and not exported:
        notes.append(
            f"dropped the apostrophe before a sign in {rows_named(guarded)}, as a spreadsheet "
            "does. To print one, type two."
        )
    if one_column and not keys.separator and any(mark in text for mark in _DELIMITERS[1:]):
        notes.append("read as one column, because the first row has no separator.")
    table = SheetCells(
        rows, "", delimiter, one_column, exported, tuple(notes), guesses=guesses, lines=lines
    )
    if rows and delimiter != NO_SEPARATOR and (unsplit := _unsplit_headings(rows, keys)):
        row, mark = unsplit
        reader.problems.error(
            table.at(reader.location, row),
            f"{quoted(row.first)} is read as one cell. If it is several, "
            f"{keys.edit('separator', SEPARATOR_NAMES.get(mark, mark))}. If the list has one "
            f"column, give {NONE} instead.",
        )
        return SheetCells([])
    for row, column in unclosed:
        reader.problems.error(
            table.at(reader.location, row, column),
            "this cell opens a quotation mark that is never closed. Close it at the end of the "
            "cell, or save the file again from a spreadsheet.",
        )
    return table


def _rows(
    parsed: Iterator[Record], first_line: int, most: int | None = None
) -> tuple[list[Row], list[tuple[Row, int]]]:
    """The rows that are not empty, and each cell that opens a quotation and never closes it."""
    line, rows = first_line, []
    unclosed: list[tuple[Row, int]] = []
    for number, (record, lines_read, open_columns) in enumerate(parsed, 1):
        cells = {at: cell for at, cell in enumerate(map(str.strip, record)) if cell}
        if cells:
            row = Row(number, line, cells, len(record))
            rows.append(row)
            unclosed += [(row, column) for column in open_columns]
            if len(rows) > MOST_ROWS:
                raise too_many_rows()
            if len(rows) == most:
                break
        line = first_line + lines_read
    return rows, unclosed


def _drop_guards(rows: list[Row], exported: bool) -> list[Row]:
    """Drops the apostrophe that keeps '+1 from being a formula. Returns the rows that had one."""
    changed = {}
    for row in rows:
        for at, cell in row.cells.items():
            if cell[0] == "'" and is_guarded(cell, exported=exported):
                row.cells[at] = cell[1:]
                changed[row.number] = row
    return list(changed.values())


def is_guarded(cell: str, *, exported: bool = False) -> bool:
    """Whether the apostrophe that starts a cell is only there to keep it from being a formula."""
    return bool(FORMULA_START.match(cell)) and (exported or not _QUOTATION.match(cell))


def _well_formed(text: str, delimiter: str) -> Iterator[Record]:
    records = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    return ((record, records.line_num, []) for record in records)


def _as_typed(text: str, delimiter: str) -> Iterator[Record]:
    """Keeps the marks in a cell like `"Boo" she said`, which the csv module would drop."""
    stop = re.escape(delimiter)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *|([^{stop}\n]*))({stop}|\n|\Z)')
    record: list[str] = []
    unclosed: list[int] = []
    lines_read = 0
    for found in cell.finditer(text):
        inside, bare, end = found.groups()
        if inside is None and bare.lstrip().startswith('"') and bare.count('"') % 2:
            unclosed.append(len(record))
        record.append(bare if inside is None else inside.replace('""', '"'))
        lines_read += found[0].count("\n")
        if end != delimiter:
            yield record, lines_read, unclosed
            record, unclosed = [], []


def _unsplit_headings(rows: list[Row], keys: ListKeys) -> tuple[Row, str] | None:
    """Finds a lone heading with a mark in it that would split most of the rows under it alike."""
    number = keys.row_number() or 0
    top = [row for row in rows if row.number >= number][:ROWS_SEARCHED]
    if len(top) < 2 or 2 * sum(row.width > 1 for row in top) > len(top) or top[0].width > 1:
        return None
    heading = top[0].first
    for mark in (mark for mark in f"{_DELIMITERS}:~ " if mark in heading):
        words, *others = (row.first.split(None if mark == " " else mark) for row in top)
        known = known_headings(top[0]._replace(cells=dict(enumerate(words))))
        alike = [cells for cells in others if len(cells) == len(words)]
        # Short phrases often have as many words as each other, so a space needs more evidence.
        has_numbers = any(word.isdigit() for cells in alike for word in cells)
        is_phrase = len({word.islower() for word in words}) > 1 or bool(keys.heading_row)
        is_regular = 2 * len(alike) >= len(top) and (mark != " " or has_numbers or not is_phrase)
        if not known_headings(top[0]) and (known > 1 or is_regular):
            return top[0], mark
    return None


def _separator(text: str, usual: str, heading_number: int | None) -> str | None:
    """The one that splits the heading row, and most rows under it alike. None for one column."""
    lines, scores = text.split("\n"), {}
    for mark in (mark for mark in _DELIMITERS if mark in text):
        most = (heading_number or 0) + 2 * ROWS_SEARCHED
        rows, _ = _rows(islice(_as_typed(text, mark), 1000), 1, most)
        if heading_number is not None:
            rows = [row for row in rows if row.number >= heading_number]
        start = likely_headings(rows) if rows and heading_number is None else 0
        if not rows or rows[start].width == 1:
            continue
        headings, widths = rows[start], [row.width for row in rows]
        alike, known = widths.count(headings.width) / len(widths), known_headings(headings)
        is_prose = mark in ",;" and bool(_PROSE.search(lines[headings.line - 1].strip()))
        if rows[0].width > 1 or known > 1 or (alike > 0.5 and not is_prose):
            scores[mark] = (
                known > 1 or alike > 0.5,
                known,
                not is_prose,
                -start,
                alike,
                mark == usual,
            )
    return max(scores, key=scores.__getitem__, default=None)
