"""A board as its template sees it: parts and spaces, with their outlines and labels worked out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from string import digits
from typing import Any

from generator import limits
from generator.model import Board, Game
from generator.model.board_wording import BoardWording
from generator.model.geometry import Box
from generator.model.space_labels import (
    COLOURS,
    NAMES,
    PICTURES,
    RULER,
    LabelRow,
    first_of,
    id_size,
    label_of,
    title_words,
    width_of,
)
from generator.model.spaces import BoardPart, Captions, KeyEntry, Point, Route, Space
from generator.model.translator import Translated
from generator.model.values import BLANK, Fields, ValueList
from generator.press.faces.board_words import will_print
from generator.press.faces.track_arrows import exit_of, jumps_of
from generator.problems import Problems
from generator.render import WHITE, Matrix, TemplateFields, Trim, is_colour, parse_colour

_SAFE_ZONE = 3.0


def board_names(board: Board, game: Game, problems: Problems) -> TemplateFields:
    """The `board` of a template.

    Its fields are the source's. Words that are put together from several are `Translated` here.
    """
    layout = board.layout
    texts = {game.title: game.location, **(board.cards[0].texts or {})} if board.cards else {}
    printing = BoardWording(game.translator, board.location, texts)
    parts = {}
    for number, (name, part) in enumerate(layout.parts.items(), 1):
        captions, wording = layout.captions[name], replace(printing, location=part.location)
        parts[name] = _PartNames(part, captions, number, BoardWording(game.translator)).names()
        parts[name]["will_print"] = partial(will_print, part, captions, wording, problems)

    def title_of(fields: Fields) -> tuple[Translated, ...]:
        listed, varied = layout.title_fields, len(board.cards) > 1
        return tuple(
            map(Translated, title_words(fields, game.title, listed, printing, varied=varied))
        )

    names = {
        "parts": TemplateFields("part", parts),
        "title_box": _box(layout.title_box),
        "title_of": title_of,
        "solid": _solid,
    }
    seen = TemplateFields("part of a board", names)
    things = sum(len(part.spaces) + len(part.routes) for part in layout.parts.values())
    seen.steps = limits.STEPS_A_SPACE * things
    return seen


def check_inside_cut(board: Board, trim: Trim, problems: Problems) -> bool:
    """Reports each part that the cut of a shaped board runs through."""
    errors = problems.error_count
    for part in () if trim.is_rectangle else board.layout.parts.values():
        outlines = {f"its space {name}": one.outline for name, one in part.spaces.items()}
        if part.kind in ("table", "text"):
            outlines = {"it": part.box.corners()}
        for what, outline in outlines.items():
            corners = outline[:: max(len(outline) // 8, 1)]
            if any(trim.clearance(Box(x, y, 0, 0), Matrix()) < -0.1 for x, y in corners):
                problems.error(
                    part.location,
                    f"this does not fit the board's shape: the cut runs through {what}. Make the "
                    'board larger, or give the part a smaller "space" or another "at".',
                )
                break
    return problems.error_count == errors


class _PartNames:
    """One part. Spaces that are to look alike have the same `style`, which counts from 0."""

    def __init__(
        self, part: BoardPart, captions: Captions, number: int, measuring: BoardWording
    ) -> None:
        self._part, self._captions, self._number = part, captions, number
        self._measuring = measuring
        spaces = part.spaces.values()
        self._blanks = dict.fromkeys((name for one in spaces for name in one.fields), BLANK)
        looks = sorted(
            {self._look(space.mark, space.fields) for space in spaces}, key=_palest_first
        )
        self._styles = {look: number for number, look in enumerate(looks) if any(look)}
        self._shades = _shades(self._look(space.mark, space.fields) for space in spaces)
        colours = {first_of(route.fields, COLOURS).lower() for route in part.routes}
        self._route_styles = {one: n for n, one in enumerate(sorted(colours))}

    def _look(self, mark: str, fields: Fields) -> tuple[str, str]:
        return mark if self._part.kind == "grid" else "", self._colour(fields).lower()

    def _colour(self, fields: Fields) -> str:
        """A space's colour. On a grid, a name such as Black is one too."""
        name = first_of(fields, NAMES)
        is_named = self._part.kind == "grid" and name.isalpha() and is_colour(name)
        return first_of(fields, COLOURS) or (name if is_named else "")

    def names(self) -> TemplateFields:
        part, captions = self._part, self._captions
        spaces = {name: self._space(space) for name, space in part.spaces.items()}
        if part.kind == "track":
            order = [*part.spaces.values()]
            for space, following in pairwise(order + order[: part.is_loop]):
                spaces[space.id]["exit"] = exit_of(space, following, part.is_loop)
        names = {
            "id": part.id,
            "number": self._number,
            "kind": part.kind,
            "form": part.form,
            **_measures(part.box),
            "spaces": tuple(spaces.values()),
            "space": TemplateFields("space", spaces),
            "routes": tuple(map(self._route, part.routes)),
            "jumps": tuple(jumps_of(part, spaces)),
            "has_colours": any(colour for _, colour in self._styles),
            "plain_share": sum(one["is_plain"] for one in spaces.values()) / (len(spaces) or 1),
            "holds": ValueList(part.holds),
            "colour": _solid(first_of(part.fields, COLOURS)),
            "text": part.fields.get("text", BLANK),
            "title": captions.title,
            "heading": _box(captions.heading),
            "panel": _box(captions.panel),
            "rulers": tuple(self._rulers()),
            "key": tuple(self._entry(entry, spaces) for entry in captions.key),
            "key_panel": _box(captions.key_panel),
            "unsaid": ValueList(one.text or one.name or one.mark for one in captions.unsaid),
        }
        return TemplateFields("property of a part", names)

    def _space(self, space: Space) -> TemplateFields:
        part, box = self._part, space.box
        rows = as_written = label_of(part, space).rows
        if self._measuring.translator.translates:
            rows = label_of(part, space, self._measuring).rows
        label = [
            {
                "role": role,
                "words": Translated(words),
                "size": round(size, 3),
                **_measures(at, box.x, box.y),
            }
            for role, words, size, at in rows
        ]
        around, look = Box.around(space.outline), self._look(space.mark, space.fields)
        roles = {row.role for row in as_written} - ({"mark"} if part.kind != "grid" else set())
        fields = TemplateFields("field", {**self._blanks, **space.fields})
        names = {
            "id": space.id if part.kind == "places" else Translated(space.id),
            "x": round(space.x, 3),
            "y": round(space.y, 3),
            "outline": _path(space.outline) + "z",
            "bounds": _measures(around),
            "box": _measures(box),
            "row": space.row,
            "column": space.column,
            "neighbours": ValueList(space.neighbours),
            "fields": fields,
            "mark": Translated(space.mark),
            "label": label,
            "label_box": _label_box(rows, box),
            "colour": _solid(self._colour(space.fields)),
            "shade": self._shades.get(look),
            "art": first_of(space.fields, PICTURES),
            "style": self._styles.get(look),
            "is_plain": not space.fields,
            "needs_pattern": look in self._styles and not roles,
            "names_held": _names_held(part, space),
            "id_at": self._id_at(space, around),
            "exit": None,
        }
        seen = TemplateFields("field", names)
        seen.extras = dict(fields)
        return seen

    def _id_at(self, space: Space, around: Box) -> dict[str, Any] | None:
        """Where a grid's space shows its id, if it has the room."""
        side = min(around.size)
        size = round(id_size(side), 2)
        if self._part.kind != "grid" or self._captions.rulers or not size:
            return None
        x, y = space.x, space.box.y - side * 0.045
        if self._part.form == "squares":
            x, y = space.box.x + width_of(space.id) * size / 2, around.y + size + 0.6
        if y - size < _SAFE_ZONE:
            return None
        box = Box.about((x, y - size * 0.29), width_of(space.id) * size + 0.5, size * 1.1)
        return {"x": round(x, 3), "y": round(y, 3), "size": size, "box": _measures(box)}

    def _route(self, route: Route) -> TemplateFields:
        colour = first_of(route.fields, COLOURS)
        names = {
            "between": ValueList(route.between),
            "path": _path(route.points),
            "fields": TemplateFields("field", route.fields),
            "colour": _solid(colour),
            "style": self._route_styles[colour.lower()],
            "label": Translated(route.label),
            "box": _box(route.box),
        }
        seen = TemplateFields("field", names)
        seen.extras = dict(route.fields)
        return seen

    def _entry(self, entry: KeyEntry, spaces: Mapping[str, TemplateFields]) -> dict[str, Any]:
        """A line of the key, with one of the spaces that it explains."""
        like = (
            spaces[name]
            for name, space in self._part.spaces.items()
            if space.mark == entry.mark and space.fields == entry.fields
        )
        space = (
            None
            if entry.is_route
            else spaces.get(entry.mark)
            if self._part.kind == "track"
            else next(like, None)
        )
        colour = first_of(entry.fields, COLOURS) if entry.is_route else ""
        return {
            "mark": Translated(entry.mark),
            "name": Translated(entry.name),
            "text": Translated(entry.text),
            "icon": Translated(first_of(entry.fields, ("icon",))),
            "is_route": entry.is_route,
            "route": colour and {"colour": colour, "style": self._route_styles[colour]},
            "space": space,
            "box": _measures(entry.box),
        }

    def _rulers(self) -> Iterable[dict[str, Any]]:
        """The names of columns along the top, and of rows down the side."""
        part = self._part
        if part.kind == "table":
            yield from _table_headings(part)
        elif self._captions.rulers:
            yield from _grid_rulers(part)


def _names_held(part: BoardPart, space: Space) -> bool:
    """Whether an empty slot says what it holds. The id decides, so that all languages agree."""
    is_empty_slot = part.kind == "slots" and not space.fields and len(part.holds) == 1
    return is_empty_slot and space.box.height > 34 and space.box.width > 1.7 * len(part.holds[0])


def _label_box(rows: Sequence[LabelRow], box: Box) -> dict[str, float] | None:
    """The box round a space's words. An icon alone has none."""
    if all(row.role == "icon" for row in rows):
        return None
    width = min(max(width_of(row.words) * row.size for row in rows) + 1, box.width)
    top, bottom = rows[0].box.y, rows[-1].box.bottom
    return _measures(Box((box.width - width) / 2, top, width, bottom - top), box.x, box.y)


def _shades(looks: Iterable[tuple[str, str]]) -> dict[tuple[str, str], float]:
    """For each letter with no colour, how dark it is, from 0 for the commonest up to 1."""
    counts = Counter((mark, colour) for mark, colour in looks if mark and not colour)
    return {look: n / max(len(counts) - 1, 2) for n, (look, _) in enumerate(counts.most_common())}


def _palest_first(look: tuple[str, str]) -> tuple[str, float, str]:
    """A sort key for looks. The first style has no pattern, which suits the palest colour."""
    mark, colour = look
    return mark, -parse_colour(colour).luminance if is_colour(colour) else -2, colour


def _table_headings(part: BoardPart) -> Iterable[dict[str, Any]]:
    rows, columns = (part.fields[name] for name in ("rows", "columns"))
    assert isinstance(rows, tuple) and isinstance(columns, tuple)
    for space in part.spaces.values():
        cell = Box.around(space.outline)
        if space.row == 1 and cell.y > part.box.y + 0.1:
            top = Box.between(cell.x, part.box.y, cell.right, cell.y)
            yield {"words": columns[space.column - 1], "is_top": True, **_measures(top)}
        if space.column == 1 and cell.x > part.box.x + 0.1:
            side = Box.between(part.box.x, cell.y, cell.x, cell.bottom)
            yield {"words": rows[space.row - 1], "is_top": False, **_measures(side)}


def _grid_rulers(part: BoardPart) -> Iterable[dict[str, Any]]:
    """The names of a grid's columns and rows, or of every second one if spaces are small."""
    spaces = [*part.spaces.values()]
    side = min(Box.around(spaces[0].outline).size)
    tops: dict[int, Space] = {}
    lefts: dict[int, Space] = {}
    # Shifted rows and columns go by the ones that are not.
    for space in sorted(spaces, key=lambda one: (one.row % 2 == 0, one.column % 2 == 0)):
        tops.setdefault(space.column, space)
        lefts.setdefault(space.row, space)
    step = 1 if side >= 4.6 else 2
    for column, space in tops.items():
        if (column - 1) % step == 0:
            at = Box.about((space.x, part.box.y - RULER / 2), side, RULER)
            yield {"words": Translated(space.id.rstrip(digits)), "is_top": True, **_measures(at)}
    for row, space in lefts.items():
        at = Box.about((part.box.x - RULER / 2, space.y), RULER, side)
        yield {"words": row, "is_top": False, **_measures(at)}


def _path(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{round(x, 3):.7g} {round(y, 3):.7g}" for x, y in points)


def _measures(box: Box, dx: float = 0, dy: float = 0) -> dict[str, float]:
    moved = box.moved(dx, dy)
    return {name: round(length, 3) for name, length in zip(moved._fields, moved, strict=True)}


def _box(box: Box | None) -> dict[str, float] | None:
    return _measures(box) if box else None


def _solid(colour: object) -> str:
    """A colour as it looks on paper, so that the ink chosen for it is right."""
    text = str(colour)
    if not is_colour(text) or (parsed := parse_colour(text)).alpha == 1:
        return text
    return str(WHITE.toward(parsed, parsed.alpha))
