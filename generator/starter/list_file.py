"""Reads the designer's list, and mends what would stop it in the project's own copy."""

import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from generator.files.project_folder import read_bytes, read_text, without_fence
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.card_files import WORKBOOKS, cards_in
from generator.loading.source.nodes import Entries, Scalar, is_blank, value_of
from generator.loading.spreadsheet.csv_reader import read_delimited
from generator.loading.spreadsheet.headings import heading_row
from generator.loading.spreadsheet.table import FORMULA_START, Table, field_name
from generator.loading.spreadsheet.to_nodes import CardList, cards_from_table
from generator.model.values import as_text
from generator.problems import counted, quoted
from generator.starter.columns import names_pictures
from generator.starter.new_files import in_yaml

_BARE_COLOUR = re.compile(
    r"(^[ -]*[\w -]+: +|^[ -]*\{(?:[^\"'\n]*, *)?[\w -]+: +)"
    r"(#(?:[0-9a-f]{3}){1,2})(?= *(?:$|[,}]| #))",
    re.IGNORECASE | re.MULTILINE,
)


class ListFile(NamedTuple):
    """`mended` says how `content` differs from the designer's file, if it does."""

    cards: CardList
    content: bytes
    suffix: str
    mended: str = ""


def sheets_in(path: Path) -> list[str]:
    """Those that may hold the cards. A text file has none."""
    if path.suffix.lower() in WORKBOOKS:
        from generator.loading.spreadsheet import xlsx_reader

        return xlsx_reader.card_sheets(path)
    if path.suffix.lower() == ".ods":
        from generator.loading.spreadsheet import ods_reader

        return ods_reader.card_sheets(path)
    return []


def read_list(path: Path, sheet: str | None, reader: Reader) -> ListFile:
    suffix = path.suffix.lower()
    if suffix in (".yaml", ".yml") and not sheet:
        text, mendings = _BARE_COLOUR.subn(r'\1"\2"', without_fence(read_text(path)))
        if mendings:
            root = reader.yaml(text)
            if isinstance(root, Entries):
                root = root.entries.get("cards")
            cards = CardList(getattr(root, "items", []), {})
            mended = f'put quotes round {counted(mendings, "colour")}, since "#" starts a comment'
            return ListFile(cards, text.encode(), suffix, mended)
    elif (table := _table(path, sheet, reader)) and table.rows:
        start = 0 if table.one_column else heading_row(table.rows)
        if renamed := _sides(table, start):
            rows = list(table.rows)
            old = rows[start].cells
            rows[start] = rows[start]._replace(cells=old | renamed)
            table = replace(table, rows=rows)
            names = [f"{quoted(old[at])} to {quoted(new)}" for at, new in renamed.items()]
            mended = f"renamed {' and '.join(names)}"
            return ListFile(cards_from_table(table, reader), _as_csv(table), ".csv", mended)
    return ListFile(cards_in(path, sheet, reader), read_bytes(path), path.suffix)


def as_finished_cards(cards: CardList, sides: dict[str, str]) -> bytes:
    """A YAML list in which the fields of `sides` are each card's own front and back."""
    lines = ["# Each picture fills its card."]
    for card in cards.cards:
        entries = card.entries if isinstance(card, Entries) else {}
        pairs = []
        for name, node in entries.items():
            text = as_text(value_of(node))
            if isinstance(node, Scalar) and not text.isdecimal():
                text = json.dumps(text, ensure_ascii=False)
            if not is_blank(node):
                pairs.append(f"{in_yaml(sides.get(name, name))}: {text}")
        lines.append(f"- {{{', '.join(pairs)}}}")
    return "\n".join([*lines, ""]).encode()


def _table(path: Path, sheet: str | None, reader: Reader) -> Table | None:
    suffix = path.suffix.lower()
    if suffix in WORKBOOKS:
        from generator.loading.spreadsheet.xlsx_reader import read_xlsx

        return read_xlsx(path, sheet, reader)
    if suffix == ".ods":
        from generator.loading.spreadsheet.ods_reader import read_ods

        return read_ods(path, sheet, reader)
    if suffix in (".csv", ".tsv", ".txt") and not sheet:
        return read_delimited(without_fence(read_text(path, reader.problems)), suffix, reader)
    return None


def _sides(table: Table, start: int) -> dict[int, str]:
    """New headings for Front and Back, where they hold words."""
    renamed = {}
    for column, heading in table.rows[start].cells.items():
        cells = [row.cells[column] for row in table.rows[start + 1 :] if column in row.cells]
        are_files = any(names_pictures([cell]) or cell.lower() == "none" for cell in cells)
        if field_name(heading) in ("front", "back") and cells and not are_files:
            renamed[column] = f"{heading} text"
    return renamed


def _as_csv(table: Table) -> bytes:
    saved = io.StringIO()
    width = max(max(row.cells) for row in table.rows) + 1
    for row in table.rows:
        cells = (row.cells.get(column, "") for column in range(width))
        csv.writer(saved).writerow(f"'{one}" if FORMULA_START.match(one) else one for one in cells)
    return saved.getvalue().encode("utf-8-sig")  # with the mark, Excel opens it rightly
