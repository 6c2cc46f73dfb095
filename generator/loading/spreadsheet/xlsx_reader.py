"""Reads one sheet of an XLSX workbook, with each cell as the spreadsheet shows it."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from generator import limits
from generator.loading.schema.node_reader import Reader
from generator.loading.spreadsheet import workbook
from generator.loading.spreadsheet.cell_formats import as_shown, is_read, was_turned_into_a_date
from generator.loading.spreadsheet.headings import ROWS_SEARCHED
from generator.loading.spreadsheet.table import Row, Table
from generator.problems import Refusal, quoted

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")


def read_xlsx(path: Path, sheet_name: str | None, reader: Reader) -> Table:
    with _opened(path, stored_results=True) as book:
        if sheet_name:
            sheet = book[workbook.sheet_named(sheet_name, [one.title for one in book.worksheets])]
        else:
            sheet = book[workbook.first_sheet(_likely_sheets(book), reader)]
        rows: dict[int, Row] = {}
        unsaved, dates, numbers = set(), [], {}
        unread: dict[str, tuple[Row, int]] = {}
        for cell in _cells(sheet):
            if cell.value is None:
                if cell.data_type == "n":
                    unsaved.add((cell.row, cell.column))
                continue
            column, number_format = cell.column - 1, cell.number_format or "General"
            text = as_shown(cell.value, number_format).strip()
            if type(cell.value) is int and not text.isdigit():
                numbers[cell.row, column] = str(cell.value)
            if text:
                row = rows.setdefault(cell.row, Row(cell.row, cell.row, {}))
                row.cells[column] = text
                if was_turned_into_a_date(cell.value, number_format):
                    dates.append((row, column))
                if not is_read(cell.value, number_format):
                    unread.setdefault(number_format, (row, column))
        table = Table(list(rows.values()), sheet.title, numbers=numbers)
        with sheet._get_source() as source:  # openpyxl's quick reader skips merged cells
            xml = source.read()
    workbook.fill_merged(table.rows, _merges(xml))
    reader.budget.read(len(xml) // 200, reader.location)
    for row, column in dates:
        reader.problems.warn(
            table.at(reader.location, row, column),
            f"this prints as the date {quoted(row.cells[column])}. If you typed something like "
            "1-2 or 3/4, format the cell as text and type it again.",
        )
    for number_format, (row, column) in unread.items():
        reader.problems.warn(
            table.at(reader.location, row, column),
            f"the format {quoted(number_format)} is not read, so this prints as "
            f"{quoted(row.cells[column])}. Choose another format for the cells that have it, or "
            "format them as text and type them again.",
        )
    if unsaved and re.search(rb"<(\w+:)?f[ >]", xml):
        _refuse_unsaved_formulas(path, table, unsaved, reader)
    return table


def card_sheets(path: Path) -> list[str]:
    """The sheets that may hold the cards, in their order."""
    with _opened(path, stored_results=True) as book:
        return _likely_sheets(book)


def _merges(xml: bytes) -> Iterator[workbook.Merge]:
    for found in _MERGED.finditer(xml):
        column = column_index_from_string(found[1].decode()) - 1
        yield workbook.Merge(column, int(found[2]), int(found[3]))


@contextmanager
def _opened(path: Path, *, stored_results: bool) -> Iterator[Any]:
    try:
        data = workbook.read_archive(path)
        with warnings.catch_warnings(action="ignore"):  # about styles and charts, which go unread
            book = openpyxl.load_workbook(
                data, read_only=True, data_only=stored_results, keep_links=False
            )
            with closing(book):
                yield book
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets any error of a damaged file through
        raise workbook.damaged(path) from error


def _likely_sheets(book: Any) -> list[str]:
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tops = {sheet.title: _top(sheet) for sheet in visible or book.worksheets}
    return workbook.likely_sheets(tops)


def _top(sheet: Any) -> list[Row]:
    rows: dict[int, Row] = {}
    for cell in _cells(sheet):
        if cell.value is not None and (text := str(cell.value).strip()):
            if len(rows) > ROWS_SEARCHED:
                break
            rows.setdefault(cell.row, Row(cell.row, cell.row, {})).cells[cell.column - 1] = text
    return list(rows.values())


def _cells(sheet: Any) -> Iterator[Any]:
    """The cells that the file holds. The size that it states is often wrong, and is ignored."""
    sheet.reset_dimensions()
    seen = 0
    for row in sheet.iter_rows():
        seen += 1 + len(row) // 20
        for cell in row:
            if hasattr(cell, "row"):
                if cell.value is not None:
                    seen += 1
                yield cell
        if seen > limits.VALUES:
            raise workbook.too_many_values()


def _refuse_unsaved_formulas(
    path: Path, table: Table, empty: set[tuple[int, int]], reader: Reader
) -> None:
    """A program that writes formulas but cannot calculate them leaves cells that look blank."""
    with _opened(path, stored_results=False) as book:
        for cell in _cells(book[table.sheet]):
            if cell.data_type == "f" and (cell.row, cell.column) in empty:
                reader.problems.error(
                    table.at(reader.location, Row(cell.row, cell.row, {}), cell.column - 1),
                    workbook.NO_STORED_RESULT,
                )
                return
