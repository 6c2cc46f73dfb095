"""Tracks: numbered spaces in a line, a snake, a ring, or round the board's edge."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from generator.loading.schema.board_keys import PATHS
from generator.loading.sections.boards.parts import paths
from generator.loading.sections.boards.parts.grids import side_to_hold
from generator.loading.sections.boards.plan import Laid, ScaledPlan, SpaceSize, row_lengths
from generator.loading.sections.boards.reading import PartReader, side_for
from generator.loading.sections.cards import Traits, read_cards
from generator.loading.sections.decks.card_files import read_card_list
from generator.loading.sections.decks.shared_lists import SharedLists
from generator.loading.sections.ranges import range_ends
from generator.loading.source.nodes import Entries, Items, Node, Scalar
from generator.model import Size
from generator.model.board_wording import BoardWording
from generator.model.geometry import Box, fits
from generator.model.space_labels import JUMP, SMALLEST_TEXT, first_of, width_of, words_of
from generator.model.spaces import BoardPart, Space
from generator.model.values import BLANK, Fields
from generator.problems import quoted

_RANGE = re.compile(r"([+-]?[0-9]{1,9}) *(?:-|\u2013|\u2014|to|\.{2,3}|…) *([+-]?[0-9]{1,9})")
_OTHER_NAMES = {"circle": "ring", "loop": "ring", "edge": "border", "straight": "line"}
_LONGEST_LINE = 12
_NUMBER = "number"
_FEWEST = {"line": 1, "snake": 1, "ring": 3, "border": 8}
_WORDS_BOX = {"ring": Size(0.72, 0.62), "border": Size(0.84, 0.84)}
"""The room for words on a space of 1 mm."""


@dataclass(kw_only=True, eq=False)
class TrackPlan(ScaledPlan):
    """The plan of a track: the fields of each space, by its number."""

    fields: Mapping[str, Fields]

    def size_in(self, room: Size) -> Size:
        """How much of the room it takes. A line with a stated `size` stretches to fill it."""
        size = super().size_in(room)
        stretches = self.form == "line" and self.keys.size and self.space.most > self.space.least
        return room if stretches and fits(size, room) else size

    def lay(self, box: Box) -> Laid:
        shape, side = self.shape_in(box.size)
        if self.form == "ring":
            return self._along(list(paths.ring(len(self.fields), box, side)))
        return self._along(list(paths.snake(len(self.fields), round(shape.width), box)))

    def reworded(
        self, part: BoardPart, wording: BoardWording, spelt_out: Callable[[str], str]
    ) -> Self:
        if self.form != "snake":
            return self
        columns = max(space.column for space in part.spaces.values())
        return replace(self, shapes=_shapes(self.form, len(self.fields), columns))

    def depth_round(self, edge: Size, *, is_round: bool) -> float:
        """How deep a border's spaces are, if they are to be about square."""
        count = len(self.fields)
        if is_round:
            return min(edge.width / paths.ring_diameter(count), edge.width / 4)
        return min(2 * sum(edge) / (count + 4), min(edge) / 3)

    def lay_round(self, edge: Box, depth: float, *, is_round: bool) -> Laid:
        """The spaces of a border."""
        path = paths.ring if is_round else paths.border
        return self._along(list(path(len(self.fields), edge, depth)))

    def _along(self, cells: Sequence[paths.TrackCell]) -> Laid:
        names, spaces = list(self.fields), []
        is_loop = self.form in ("ring", "border")
        for number, (name, cell) in enumerate(zip(names, cells, strict=True)):
            beside = (
                n % len(names) for n in (number - 1, number + 1) if is_loop or 0 <= n < len(names)
            )
            neighbours = tuple(names[n] for n in beside)
            centre, outline, box, row, column = cell
            fields = self.fields[name]
            spaces.append(Space(name, *centre, outline, box, neighbours, fields, name, row, column))
        return Laid(spaces)


def read_track(part: PartReader) -> TrackPlan | None:
    stated = part.choice("path", PATHS, _OTHER_NAMES)
    fields = _read_spaces(part)
    if not fields:
        return None
    fields, count, columns = part.with_own_fields(fields), len(fields), part.number("columns")
    _check_jumps(fields, part)
    form = stated or ("snake" if count > _LONGEST_LINE or columns else "line")
    if count < _FEWEST[form]:
        part.error("path", f'a {form} needs {_FEWEST[form]} spaces or more. Write "path: line".')
    if columns and form != "snake":
        part.error("columns", 'only a snake has columns. Remove them, or write "path: snake".')
    for key in ("at", "size"):
        if form == "border" and key in part.given:
            part.error(key, f'a border runs round the edge of the board. Remove "{key}".')
    box = _WORDS_BOX.get(form, Size(0.75, 0.72))
    least = max(6, max(map(width_of, fields)) * (SMALLEST_TEXT + 0.1) / box.width)
    words = (words_of(one, part.keys.unprinted) for one in fields.values() if one)
    best = side_for(words, box, range(max(14, math.ceil(least)), 31, 2), marked=True)
    needed = max((side_to_hold(held, "squares") for held in part.held), default=0)
    return TrackPlan(
        keys=part.keys,
        form=form,
        space=part.space_size(SpaceSize(least, best, best * 3), needed),
        shapes=_shapes(form, count, columns),
        fields=fields,
    )


def _check_jumps(spaces: Mapping[str, Fields], part: PartReader) -> None:
    """Reports a `go_to` whose number is no other space. Words there are only printed."""
    for name, fields in spaces.items():
        target = first_of(fields, (JUMP,))
        if isinstance(fields.get(JUMP), int) and (target == name or target not in spaces):
            part.reader.problems.error(
                part.sources.texts.get(target, part.keys.location),
                f"space {name} cannot lead to {target}. Give the number of another space, from "
                f"{next(iter(spaces))} to {next(reversed(list(spaces)))}.",
            )


def _shapes(form: str, count: int, columns: int | None) -> list[Size]:
    if form == "ring":
        return [Size(paths.ring_diameter(count), paths.ring_diameter(count))]
    if form != "snake":
        return [Size(count, 1)]
    lengths = [length for length in row_lengths(count) if 3 <= length < count] or [count]
    shapes = [
        Size(n, math.ceil(count / n)) for n in ([min(columns, count)] if columns else lengths)
    ]
    return sorted(shapes, key=lambda shape: abs(math.log(shape.width / shape.height / 2)))


def _read_spaces(part: PartReader) -> dict[str, Fields]:
    """The fields of each space, by its number."""
    node = part.given["track"]
    text = node.text.strip() if isinstance(node, Scalar) else ""
    if found := _RANGE.fullmatch(text) or _RANGE.fullmatch(f"1-{text}"):
        first, last = int(found[1]), int(found[2])
        if text == "0" or (text[0] == "-" and found[1] == "1"):
            part.error("track", 'a track needs spaces. Write its numbers, like "0-50".')
            return {}
    elif ends := range_ends(node):
        first, last = (int(end.text) for end in ends)
    elif isinstance(node, Items) or "." in text:
        spaces = read_listed(part, "track")
        return _numbered(spaces, _number_field(spaces) if text else _NUMBER, part)
    else:
        part.error("track", 'a track takes its numbers, like "0-50", a list of spaces, or a file.')
        return {}
    part.count(abs(last - first) + 1)
    step = 1 if last >= first else -1
    return {str(number): {} for number in range(first, last + step, step)}


def read_listed(part: PartReader, key: str) -> list[Fields]:
    """The spaces of a list or a file, which takes `count` and `each` as a deck's cards do."""
    node, reader = part.given[key], part.reader
    errors = reader.problems.error_count
    if isinstance(node, Items):
        node = Items(node.line, [_as_pairs(item) for item in node.items])
    listed, list_reader, _ = read_card_list(
        {**part.given, "cards": node}, reader, part.sources.folder, SharedLists(), "part"
    )
    spaces: list[Fields] = []
    for card in read_cards(listed.cards, list_reader, Traits(), [Traits()]):
        if card.count.by_players:
            text = "a board has the same spaces for any number of players. Give one count."
            reader.problems.error(card.location, text)
        part.count(card.count.most)
        fields = {name: value for name, value in card.fields.items() if value != BLANK}
        for value in fields.values():
            part.note(value, card.location)
        spaces += [fields] * card.count.most
    if not spaces and reader.problems.error_count == errors:
        part.error(key, "this list has no spaces. Add some.")
    return spaces


def _as_pairs(item: Node) -> Node:
    return Entries(item.line, {"name": item}) if isinstance(item, Scalar) else item


def _number_field(spaces: Sequence[Fields]) -> str:
    """The field that numbers a file's spaces: its first column, if that only counts the rows."""
    if len(spaces) < 2 or any(_NUMBER in fields for fields in spaces):
        return _NUMBER
    name = next(iter(spaces[0]), _NUMBER)
    values = [fields.get(name) for fields in spaces]
    counts = any(values == list(range(first, first + len(values))) for first in (0, 1))
    return name if counts else _NUMBER


def _numbered(spaces: Sequence[Fields], field: str, part: PartReader) -> dict[str, Fields]:
    """The spaces by number: from 1, or from the number that the first has in this field."""
    first = spaces[0].get(field, 1) if spaces else 1
    numbered: dict[str, Fields] = {}
    for number, fields in enumerate(spaces, first if isinstance(first, int) else 1):
        if fields.get(field, number) != number:
            part.error(
                "track",
                f"the space with the number {quoted(fields[field])} is space {number} of this "
                'list. List every space, or write the track like "0-50" with these under "spaces".',
            )
            return {}
        numbered[str(number)] = {name: one for name, one in fields.items() if name != field}
    return numbered
