"""Reads the words of a set-up diagram, and lays out the real faces that they name."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from generator.model import Board, Component, Deck, Game, Piece, Size
from generator.model.phrases import in_words, own_list, printed_name, said
from generator.model.space_labels import NAMES, first_of
from generator.model.spaces import BoardPart, Space
from generator.model.translator import Translator
from generator.press.faces.printables import Printable
from generator.problems import Refusal, quoted, suggest
from generator.render import Box, Face

_ITEM = re.compile(
    r"(?:(?P<number>\d{1,4}) )?(?P<id>.+?)(?: face[ -](?P<side>up|down))?"
    r"(?: on (?P<where>.+?))?(?: face[ -](?P<later_side>up|down))?",
    re.IGNORECASE,
)
_EXAMPLE = 'setup("board", "goods: Draw pile, 3 goods")'
_MOST_SHOWN, _IN_A_ROW = 60, 6
_GAP, _PILE_STEP, _PILE_CARDS = 3.0, 1.4, 4
"""Millimetres between things side by side and between the cards of a pile, and cards in a pile."""


class LaidFace(NamedTuple):
    """A face on the table, in millimetres from the top left of its group.

    With no `face`, it is the edge of a card that lies under others.
    """

    face: Face | None
    box: Box


@dataclass
class TableGroup:
    """Things that lie together, from the bottom up, under one number of the diagram's key."""

    component: Component
    label: str
    size: Size
    faces: list[LaidFace]
    copies: int
    translator: Translator
    on_top: list[str] = field(default_factory=list)
    """The labels of what has been put on it."""

    @property
    def words(self) -> str:
        label = self.label[:1].upper() + self.label[1:]
        if not self.on_top:
            return label
        others = said(own_list(self.on_top), self.translator)
        return self.translator.own("{piece}, with {others}", piece=label, others=others)


def plan_table(
    rows: Sequence[str], game: Game, printables: Sequence[Printable]
) -> list[list[TableGroup]]:
    """Each row's groups. Whatever is not printed for this player count is left out."""
    lines = [line for row in rows for line in row.split("\n") if line.strip()]
    if not lines:
        raise Refusal(f"setup() needs the things to lay out, like {_EXAMPLE}.")
    table: list[list[TableGroup]] = []
    for line in lines:
        table.append([])
        for written in filter(str.strip, line.split(",")):
            _add(written, table, game, printables)
    return [row for row in table if row]


def _add(
    written: str, table: list[list[TableGroup]], game: Game, printables: Sequence[Printable]
) -> None:
    words, _, label = (" ".join(part.split()) for part in written.partition(":"))
    known = {part.id.casefold(): part for part in game.components}
    # An id may itself start with a number, or hold "on".
    match = _ITEM.fullmatch(words) if words.casefold() not in known else None
    asked = match.groupdict() if match else {}
    name = asked.get("id", words)
    if name.casefold() not in known:
        advice = suggest(name, [part.id for part in game.components])
        raise Refusal(f"there is no deck or piece {quoted(name)} to set up. {advice}")
    part = known[name.casefold()]
    number = int(asked["number"]) if asked.get("number") else None
    most = min(part.printed(None), _MOST_SHOWN)
    if number is not None and not 0 < number <= most:
        raise Refusal(f"a diagram can show from 1 to {most} of {quoted(part.id)}, not {number}.")
    is_pile = isinstance(part, Deck) and number is None
    side = (asked.get("side") or asked.get("later_side") or ("down" if is_pile else "up")).lower()
    items = [item for item in printables if item.component is part]
    shown = _copies(items, _PILE_CARDS if is_pile else number or min(len(items), _MOST_SHOWN))
    faces = [(item.back if side == "down" else None) or item.front for item in shown]
    if not faces:
        return
    called = "" if label else printed_name(part, game.translator)
    if (number or 0) > 1:
        called += f" ×\xa0{len(faces)}"
    if where := asked.get("where"):
        board, place, space = _put_on(where, faces[:1] if is_pile else faces, table)
        if game.translator.translates and not label:
            where = _translated_place(place, space, game.translator)
        board.on_top.append(
            label or game.translator.own("{piece} on {place}", piece=called, place=where)
        )
        return
    laid = _piled(faces) if is_pile else _side_by_side(faces)
    if isinstance(part, Piece) and part.spinner:
        laid += _pointers(part, laid, printables)
    boxes = [one.box for one in laid]
    size = Size(max(box.right for box in boxes), max(box.bottom for box in boxes))
    table[-1].append(TableGroup(part, label or called, size, laid, len(faces), game.translator))


def _translated_place(part: BoardPart, space: Space | None, translator: Translator) -> str:
    """A place as the translated board names it. A space with no name goes by its id."""
    for name in NAMES:
        if space and first_of(space.fields, [name]):
            return translator.field(space.fields, name, part.location)
    called = translator.words(in_words(part.id), part.location)
    return f"{called} {space.id}" if space else called


def _put_on(
    where: str, faces: Sequence[Face], table: list[list[TableGroup]]
) -> tuple[TableGroup, BoardPart, Space | None]:
    """Puts faces on a part of the latest board that has it: in its slots, or all on one space.

    Gives that board, the part, and the space if one was named.
    """
    places = {
        words.casefold(): (group, part)
        for row in table
        for group in row
        if isinstance(group.component, Board)
        for part in group.component.parts.values()
        for words in (part.id, f"{group.component.id} {part.id}")
        if part.spaces
    }
    names = [name for name in places if f"{where.casefold()} ".startswith(f"{name} ")]
    if not names:
        advice = suggest(where, places) if places else "Name its board before it."
        raise Refusal(f"no board in this diagram has a part {quoted(where)}. {advice}")
    name = max(names, key=len)
    group, part = places[name]
    spaces = list(part.spaces.values())
    if wanted := " ".join(where.split()[len(name.split()) :]):
        called = {first_of(space.fields, NAMES): space for space in reversed(spaces)}
        called.pop("", None)
        by_words = {words.casefold(): one for words, one in {**called, **part.spaces}.items()}
        spaces = [by_words[wanted.casefold()]] if wanted.casefold() in by_words else []
        if not spaces:
            advice = suggest(wanted, [*reversed(called), *part.spaces])
            raise Refusal(f"{quoted(part.id)} has no space {quoted(wanted)}. {advice}")
    if part.kind == "slots" and not wanted:
        if len(faces) > len(spaces):
            raise Refusal(f"{quoted(part.id)} has room for {len(spaces)}, not {len(faces)}.")
        centres = [(space.x, space.y) for space in spaces]
    else:
        first = spaces[0]
        step = min(faces[0].trim.shown_part.width / 2, first.box.width / len(faces))
        centres = [
            (first.x + step * (n - (len(faces) - 1) / 2), first.y) for n in range(len(faces))
        ]
    for board in group.faces[: group.copies]:
        for face, (x, y) in zip(faces, centres, strict=False):
            group.faces.append(_centred(face, board.box.x + x, board.box.y + y))
    return group, part, spaces[0] if wanted else None


def _copies(items: Sequence[Printable], number: int) -> list[Printable]:
    """One of each design, before a second of any."""
    rounds = zip_longest(*([item] * min(item.copies, number) for item in items[:number]))
    return [item for one_each in rounds for item in one_each if item][:number]


def _piled(faces: Sequence[Face]) -> list[LaidFace]:
    """The first face, on the edges of the others."""
    return [
        LaidFace(None if depth else face, Box(depth * _PILE_STEP, depth * _PILE_STEP, *face.size))
        for depth, face in reversed(list(enumerate(faces)))
        if face.trim.is_rectangle or not depth
    ]


def _side_by_side(faces: Sequence[Face]) -> list[LaidFace]:
    _, _, width, height = faces[0].trim.shown_part
    columns = math.ceil(len(faces) / math.ceil(len(faces) / _IN_A_ROW))
    return [
        LaidFace(
            face, Box(n % columns * (width + _GAP), n // columns * (height + _GAP), width, height)
        )
        for n, face in enumerate(faces)
    ]


def _pointers(
    dial: Piece, laid: Sequence[LaidFace], printables: Sequence[Printable]
) -> list[LaidFace]:
    own = dial.spinner and dial.spinner.pointer
    name = own.name if own else f"{dial.id}-pointer"
    fronts = [item.front for item in printables if item.component.id == name]
    return [_centred(face, *one.box.centre) for one in laid for face in fronts[:1]]


def _centred(face: Face, x: float, y: float) -> LaidFace:
    _, _, width, height = face.trim.shown_part
    return LaidFace(face, Box(x - width / 2, y - height / 2, width, height))
