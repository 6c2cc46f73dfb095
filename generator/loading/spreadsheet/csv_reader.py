"""Reads CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from generator import limits
from generator.loading.schema.node_reader import Reader
from generator.loading.spreadsheet.headings import ROWS_SEARCHED, heading_row, known_headings
from generator.loading.spreadsheet.table import (
    FORMULA_START,
    MOST_ROWS,
    Row,
    Table,
    rows_named,
    too_many_rows,
)
from generator.problems import Refusal

_DELIMITERS = ",;\t|"
_DECLARED_DELIMITER = re.compile(r'"?sep=([^\w" \n])"?[,;]*\n', re.IGNORECASE)
_PROSE = re.compile(r"; |, [a-z]|[?.!]$")
_EXPORTED = re.compile(r"[^\n]*\bcount[,;\t]front\b")
_QUOTATION = re.compile(r"'[^']+'(?!\w)")
_SAMPLE = 100_000

Record = tuple[list[str], int, list[int]]
"""A row's cells, the lines read by its end, and the columns whose quotation is never closed."""


def read_delimited(text: str, suffix: str, reader: Reader) -> Table:
    first_line, one_column = 1, False
    csv.field_size_limit(limits.TEXT_FILE_BYTES)
    if declared := _DECLARED_DELIMITER.match(text):
        delimiter, text, first_line = declared[1], text[declared.end() :], 2
    else:
        usual = "\t" if suffix == ".tsv" else ","
        found = _separator(text[:_SAMPLE], usual)
        delimiter, one_column = found or usual, not found
    if text.count(delimiter) + text.count("\n") > 5 * limits.VALUES:
        raise Refusal(f"this has more than the limit of {limits.VALUES:,} values. Split it.")
    try:
        rows, unclosed = _rows(_well_formed(text, delimiter), first_line)
    except csv.Error:
        rows, unclosed = _rows(_as_typed(text, delimiter), first_line)
    exported = bool(_EXPORTED.match(text))
    guarded = _drop_guards(rows, exported)
    notes = []
    if guarded and not exported:
        notes.append(
            f"dropped the apostrophe before a sign in {rows_named(guarded)}, as a spreadsheet "
            "does. To print one, type two."
        )
    if one_column and any(mark in text for mark in _DELIMITERS[1:]):
        notes.append("read as one column, because the first row has no separator.")
    table = Table(rows, "", delimiter, one_column, exported, tuple(notes))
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
            is_guarded = cell[0] == "'" and FORMULA_START.match(cell)
            if is_guarded and (exported or not _QUOTATION.match(cell)):
                row.cells[at] = cell[1:]
                changed[row.number] = row
    return list(changed.values())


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


def _separator(text: str, usual: str) -> str | None:
    """The one that splits the heading row, and most rows under it alike. None for one column."""
    lines, scores = text.split("\n"), {}
    for mark in (mark for mark in _DELIMITERS if mark in text):
        rows, _ = _rows(islice(_as_typed(text, mark), 1000), 1, most=2 * ROWS_SEARCHED)
        start = heading_row(rows) if rows else 0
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
