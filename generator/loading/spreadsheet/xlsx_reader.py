"""Reads one sheet of an XLSX workbook, with each cell as the spreadsheet shows it."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from generator import limits
from generator.files.project_folder import read_bytes
from generator.loading.schema.node_reader import Reader
from generator.loading.spreadsheet.cell_formats import as_shown, is_read, was_turned_into_a_date
from generator.loading.spreadsheet.headings import ROWS_SEARCHED, looks_like_cards
from generator.loading.spreadsheet.table import Row, Table
from generator.problems import Refusal, listed, quoted, suggest

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")


def read_workbook(path: Path, sheet_name: str | None, reader: Reader) -> Table:
    with _opened(path, stored_results=True) as book:
        sheet = _named(book, sheet_name) if sheet_name else _likeliest(book, reader)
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
    _fill_merged(table.rows, xml)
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
        return [str(sheet.title) for sheet in _candidates(book)]


def _fill_merged(rows: list[Row], xml: bytes) -> None:
    """A cell that is merged down several rows belongs to each of them."""
    numbers = [row.number for row in rows]
    filled = 0
    for found in _MERGED.finditer(xml):
        column = column_index_from_string(found[1].decode()) - 1
        top = int(found[2])
        covered = rows[bisect_left(numbers, top) : bisect_right(numbers, int(found[3]))]
        filled += len(covered)
        if filled > limits.VALUES:
            raise _too_many_values()
        if covered and covered[0].number == top and column in covered[0].cells:
            for row in covered[1:]:
                row.cells.setdefault(column, covered[0].cells[column])


def _too_many_values() -> Refusal:
    return Refusal(f"the sheet has more than the limit of {limits.VALUES:,} values. Split it.")


@contextmanager
def _opened(path: Path, *, stored_results: bool) -> Iterator[Any]:
    data = io.BytesIO(read_bytes(path))
    try:
        with zipfile.ZipFile(data) as archive:
            if sum(item.file_size for item in archive.infolist()) > limits.BINARY_FILE_BYTES:
                raise Refusal(
                    f"{path.name} unpacks to more than the limit of "
                    f"{limits.BINARY_FILE_BYTES // limits.MEGABYTE} MB. "
                    "Copy the cards to a new workbook."
                )
        with warnings.catch_warnings(action="ignore"):  # about styles and charts, which go unread
            book = openpyxl.load_workbook(
                data, read_only=True, data_only=stored_results, keep_links=False
            )
            with closing(book):
                yield book
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets any error of a damaged file through
        raise Refusal(
            f"{path.name} is damaged, locked with a password, or not a workbook. Open it, and "
            "save it again as XLSX."
        ) from error


def _candidates(book: Any) -> list[Any]:
    """Sheets with a heading for names or counts; else those with rows; else the first."""
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tops = [(sheet, _top(sheet)) for sheet in visible or book.worksheets]
    return (
        [sheet for sheet, rows in tops if looks_like_cards(rows)]
        or [sheet for sheet, rows in tops if len(rows) > 1]
        or [tops[0][0]]
    )


def _top(sheet: Any) -> list[Row]:
    rows: dict[int, Row] = {}
    for cell in _cells(sheet):
        if cell.value is not None and (text := str(cell.value).strip()):
            if len(rows) > ROWS_SEARCHED:
                break
            rows.setdefault(cell.row, Row(cell.row, cell.row, {})).cells[cell.column - 1] = text
    return list(rows.values())


def _likeliest(book: Any, reader: Reader) -> Any:
    first, *others = _candidates(book)
    if others:
        reader.problems.warn(
            reader.location,
            f"only the sheet {quoted(first.title)} is read, not "
            f"{listed((quoted(sheet.title) for sheet in others), 'or')}. Say which one you want, "
            f'with a line like "sheet: {first.title}" in the deck.',
        )
    return first


def _named(book: Any, name: str) -> Any:
    for sheet in book.worksheets:
        if sheet.title.strip().lower() == name.strip().lower():
            return sheet
    raise Refusal(f"there is no sheet {quoted(name)}. {suggest(name, book.sheetnames)}")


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
            raise _too_many_values()


def _refuse_unsaved_formulas(
    path: Path, table: Table, empty: set[tuple[int, int]], reader: Reader
) -> None:
    """A program that writes formulas but cannot calculate them leaves cells that look blank."""
    with _opened(path, stored_results=False) as book:
        for cell in _cells(book[table.sheet]):
            if cell.data_type == "f" and (cell.row, cell.column) in empty:
                reader.problems.error(
                    table.at(reader.location, Row(cell.row, cell.row, {}), cell.column - 1),
                    "this formula has no stored result. Open the workbook in a spreadsheet "
                    "program, and save it again.",
                )
                return
