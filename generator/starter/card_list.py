"""Starts a project round a card list that the designer already has."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from generator import limits
from generator.loading import keys
from generator.loading.card_files import cards_in
from generator.loading.files import Folder, read_bytes, shown
from generator.loading.nodes import Entries, Items, Node, Scalar, value_of
from generator.loading.reader import Reader
from generator.model.values import as_text
from generator.problems import Location, Refusal, counted, listed, quoted
from generator.starter.columns import Columns, sort_columns
from generator.starter.draft import Draft, in_yaml
from generator.starter.front import front_for

_FRONT = "front.svg"


def round_card_list(draft: Draft, source: Path, sheet: str | None) -> None:
    reader = Reader(Location(shown(source)), draft.problems)
    cards: Sequence[Node] = ()
    try:
        if sheet is None and source.suffix.lower() in (".xlsx", ".xlsm"):
            from generator.loading.workbooks import sheet_with_most_cells

            sheet = sheet_with_most_cells(source)
        cards = cards_in(source, sheet, reader)
        name = _bring(draft, source)
    except Refusal as refusal:
        draft.problems.error(reader.place, str(refusal))
    values = _values(cards)
    if not values and not draft.problems.error_count:
        draft.problems.error(
            reader.place, "there are no cards here. Add headings, and a row a card."
        )
    draft.problems.raise_errors()
    icons = Folder(draft.folder).names_in("templates/icons", ".svg")
    columns = sort_columns(values, icons, lambda picture: _has_picture(draft, source, picture))
    _bring_pictures(draft, source, columns)
    draft.add(f"templates/{_FRONT}", front_for(columns))
    by_players = any(_depends_on_players(card) for card in cards)
    draft.add_game(
        f"  {in_yaml(draft.game_id)}:\n"
        f"    title: {in_yaml(draft.title)}\n"
        f"    {'' if by_players else '# '}players: 2-4\n"
        "    decks:\n"
        "      main:\n"
        '        size: poker          # or bridge, tarot, mini-us, mini-euro, or "63 x 88 mm"\n'
        f"        front: {_FRONT}     # templates/{_FRONT}: open it, and make it yours\n"
        "        # back: back.svg     # remove the first # for a general back\n"
        f"        cards: {in_yaml(name)}\n"
        + (f"        sheet: {in_yaml(sheet)}\n" if sheet else "")
    )
    where = f" on the sheet {quoted(sheet)}" if sheet else ""
    draft.notes.insert(0, f"Found {counted(len(cards), 'row')}{where}, with {listed(values)}.")


def _bring(draft: Draft, source: Path) -> str:
    """The file's path in the project. One from outside the project is copied in."""
    real, root = source.resolve(), draft.folder.resolve()
    if real.is_relative_to(root):
        return real.relative_to(root).as_posix()
    name = source.name if source.name != "cards.yaml" else "card-list.yaml"
    draft.add(name, read_bytes(source))
    draft.notes.append(f"Your list was copied to {shown(draft.folder / name)}. Edit it there.")
    return name


def _values(cards: Sequence[Node]) -> dict[str, list[str]]:
    """What each field holds, where it is not blank."""
    values: dict[str, list[str]] = {}
    for card in cards:
        for name, node in card.entries.items() if isinstance(card, Entries) else ():
            if name == "each":
                for field, more in _values(_variants(node)).items():
                    values.setdefault(field, []).extend(more)
            elif name not in keys.CARD and (text := as_text(value_of(node))):
                values.setdefault(name, []).append(text)
    return values


def _variants(each: Node) -> Sequence[Node]:
    if not isinstance(each, Entries):
        return each.items if isinstance(each, Items) else ()
    return [
        Entries(each.line, {name: value})
        for name, choices in each.entries.items()
        for value in (choices.items if isinstance(choices, Items) else ())
    ]


def _depends_on_players(card: Node) -> bool:
    count = card.entries.get("count") if isinstance(card, Entries) else None
    return isinstance(count, Entries) or (isinstance(count, Scalar) and "player" in count.text)


def _has_picture(draft: Draft, source: Path, name: str) -> bool:
    for folder in (draft.folder, source.parent):
        with suppress(Refusal):
            return bool(Folder(folder).find(name))
    return False


def _bring_pictures(draft: Draft, source: Path, columns: Columns) -> None:
    beside, brought = Folder(source.parent), 0
    for name in dict.fromkeys(name for column in columns.pictures for name in column.values):
        with suppress(Refusal):  # the build says which are missing
            path = beside.find(name)
            if path.is_relative_to(beside.root):
                inside = path.relative_to(beside.root).as_posix()
                if not (draft.folder / inside).exists():
                    draft.add(inside, read_bytes(path, limits.BINARY_FILE_BYTES))
                    brought += 1
    if brought:
        draft.notes.append(f"{counted(brought, 'picture')} came with it.")
