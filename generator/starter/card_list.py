"""Starts a project round a card list that the designer already has."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from generator.files.project_folder import Folder, read_bytes, shown
from generator.loading.project import PROJECT_FILE
from generator.loading.schema import keys
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.card_files import WORKBOOKS, cards_in
from generator.loading.sections.counts import parse_players
from generator.loading.sections.ranges import range_ends
from generator.loading.source.nodes import Entries, Items, Node, Scalar, value_of
from generator.loading.spreadsheet.to_nodes import CardList
from generator.model.counts import spans
from generator.model.values import as_text
from generator.problems import Location, Refusal, counted, listed, quoted
from generator.starter.columns import Columns, names_pictures, sort_columns
from generator.starter.front_template import front_for
from generator.starter.new_files import NewProject, in_yaml

_FRONT = "front.svg"
_USUAL_PLAYERS = (2, 3, 4)


def round_card_list(project: NewProject, source: Path, sheet: str | None) -> None:
    reader = Reader(Location(shown(source)), project.problems)
    cards, headings, notes = CardList([], {})
    try:
        if sheet is None and source.suffix.lower() in WORKBOOKS:
            sheet = _first_sheet(project, source)
        cards, headings, notes = cards_in(source, sheet, reader)
        name = _bring(project, source)
    except Refusal as refusal:
        project.problems.error(reader.location, str(refusal))
    fields = _fields(cards)
    if not any(fields.values()) and not project.problems.error_count:
        project.problems.error(
            reader.location,
            "there are no cards here. A spreadsheet needs a row of headings, then a row for each "
            'card. A YAML list needs lines like "- name: Mango".',
        )
    project.problems.raise_errors()
    icons = Folder(project.folder).names_in("templates/icons", ".svg")
    columns = sort_columns(fields, headings, icons, lambda one: _has_picture(project, source, one))
    _bring_pictures(project, source, columns)
    project.add(f"templates/{_FRONT}", front_for(columns, list(fields)))
    counts = [card.entries["count"] for card in _parts(cards) if "count" in card.entries]
    players = _players(counts)
    project.add_game(
        f"  {in_yaml(project.game_id)}:\n"
        f"    title: {in_yaml(project.title)}\n"
        f"    {'' if players else '# '}players: {spans(players or _USUAL_PLAYERS)}\n"
        "    decks:\n"
        "      main:\n"
        '        size: poker          # or bridge, tarot, mini-us, mini-euro, or "63 x 88 mm"\n'
        f"        front: {_FRONT}     # templates/{_FRONT}: open it, and make it yours\n"
        "        # back: back.svg     # remove the first # for a general back\n"
        f"        cards: {in_yaml(name)}\n"
        + (f"        sheet: {in_yaml(sheet)}\n" if sheet else "")
    )
    where = f" on the sheet {quoted(sheet)}" if sheet else ""
    project.notes.insert(0, f"Found {counted(len(cards), 'row')}{where}, with {listed(fields)}.")
    if headings and not counts:
        project.notes.insert(1, 'No column is called "Count", so each row is printed once.')
    project.notes += notes


def _first_sheet(project: NewProject, source: Path) -> str:
    from generator.loading.spreadsheet.xlsx_reader import card_sheets

    first, *others = card_sheets(source)
    if others:
        project.notes.append(
            f"Not used: {listed(map(quoted, others))}. To print another sheet too, copy the deck "
            f'in {PROJECT_FILE}, and change its id and "sheet".'
        )
    return first


def _bring(project: NewProject, source: Path) -> str:
    """The file's path in the project. One from outside the project is copied in."""
    real, root = source.resolve(), project.folder.resolve()
    if real.is_relative_to(root):
        return real.relative_to(root).as_posix()
    name = re.sub(r'[\x00-\x1f\\:*?"<>|]', "-", source.name).strip()
    if name.lower() == PROJECT_FILE:
        name = "card-list.yaml"
    project.add(name, read_bytes(source))
    project.notes.append(f"Your list was copied to {shown(project.folder / name)}. Edit it there.")
    return name


def _fields(cards: Sequence[Node]) -> dict[str, Mapping[int, str]]:
    """What each field holds on each card, where it is not blank."""
    fields: dict[str, dict[int, str]] = {}
    for number, card in enumerate(_parts(cards)):
        for name, node in card.entries.items():
            if name not in keys.CARD:
                cells = fields.setdefault(name, {})
                if text := as_text(value_of(node)):
                    cells[number] = text
    return dict(fields)


def _parts(cards: Sequence[Node]) -> Iterator[Entries]:
    """Each card, once for each single value of its `each`."""
    for card in cards:
        if not isinstance(card, Entries):
            continue
        for variant in _variants(card.entries.get("each")) or [{}]:
            yield Entries(card.line, card.entries | variant)


def _variants(each: Node | None) -> list[dict[str, Node]]:
    if isinstance(each, Items):
        return [one.entries for one in each.items if isinstance(one, Entries)]
    variants = []
    if isinstance(each, Entries):
        for name, choices in each.entries.items():
            values = choices.items if isinstance(choices, Items) else range_ends(choices)
            variants += [{name: one} for one in values]
    return variants


def _players(counts: Sequence[Node]) -> tuple[int, ...]:
    """Those that the counts speak of. Empty if no count depends on the players."""
    named: set[int] = set()
    for count in counts:
        if not isinstance(count, Entries):
            continue
        for key in count.entries:
            with suppress(Refusal):  # the build says what is wrong with it
                named.update(parse_players(key, _USUAL_PLAYERS[-1]))
    if named:
        return tuple(sorted(named))
    if any(isinstance(one, Scalar) and "player" in one.text.lower() for one in counts):
        return _USUAL_PLAYERS
    return ()


def _has_picture(project: NewProject, source: Path, name: str) -> bool:
    for folder in (project.folder, source.parent):
        with suppress(Refusal):
            return bool(Folder(folder).find(name))
    return False


def _bring_pictures(project: NewProject, source: Path, columns: Columns) -> None:
    beside, brought = Folder(source.parent), set()
    for name in (name for column in columns.pictures for name in column.values):
        with suppress(Refusal):  # the build says which are missing
            path = beside.find(name)
            inside = Path(os.path.normpath(name.strip().replace("\\", "/")))
            there = (project.folder / inside).exists() or inside.parts[0] == ".."
            if path.is_relative_to(beside.root) and not there:
                project.add(inside.as_posix(), read_bytes(path))
                brought.add(inside)
    if brought:
        project.notes.append(f"{counted(len(brought), 'picture')} came with it.")
    for column in (*columns.texts, *columns.details):
        if names_pictures(column.values):
            project.notes.append(
                f"The pictures under {quoted(column.label)} were not found, so their names are "
                "printed. Give each path from your list's folder, like art/hen.png."
            )
