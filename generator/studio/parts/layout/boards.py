"""A board's parts: moves and resizes them in cards.yaml, and paints a map from its legend."""

from typing import Any

from generator.editing import paint_map, remove_value, set_value, value_at
from generator.model import Board
from generator.model.geometry import Box
from generator.model.sizes import parse_length
from generator.model.space_labels import COLOURS, name_from
from generator.model.spaces import BoardPart, Point
from generator.problems import Refusal, quoted
from generator.render import is_colour, parse_colour
from generator.studio.parts.layout.placing import written
from generator.studio.parts.layout.side import OpenSide, path_of

_BORDER = "A border follows the board's edge. To move it, give it another path in cards.yaml."
_PINNED = (
    "Each part now stays where you put it, and has no panel. The title and keys find room round "
    "them. Undo lets the board arrange itself again."
)
_NEAR_MM = 0.3


def _board(side: OpenSide) -> Board:
    if not isinstance(side.deck, Board):
        raise Refusal(f"{quoted(side.deck.id)} is not a board, so it has no parts.")
    return side.deck


def _part(side: OpenSide, name: str) -> BoardPart:
    if name not in (parts := _board(side).parts):
        raise Refusal(f"This board has no part {quoted(name)}. Choose another.")
    return parts[name]


def _path(side: OpenSide, part: BoardPart) -> list[str | int]:
    return [*path_of(side.game, side.deck), "parts", part.id]


def _keys(side: OpenSide, part: BoardPart) -> dict[str, Any]:
    keys = value_at(side.change, _path(side, part))
    return keys if isinstance(keys, dict) else {}


def describe(side: OpenSide) -> list[dict[str, Any]]:
    return [
        {
            "key": f"part:{part.id}",
            "name": name_from(part.id),
            "kind": part.kind,
            "parent": None,
            "is_part": True,
            "box": part.box,
            "copies": [],
            "locked": _BORDER if part.form == "border" else "",
            "resizing": _resizing(part, _keys(side, part)),
            "fill": "none" if part.form == "border" else "",
            "map": _map(part, _keys(side, part)),
        }
        for part in _board(side).parts.values()
    ]


def _resizing(part: BoardPart, keys: dict[str, Any]) -> str:
    if part.kind == "places" or part.form == "border":
        return ""
    if part.kind == "grid" or part.form == "ring":
        return "proportion"
    return "" if "space" in keys or part.kind == "slots" else "free"


def _map(part: BoardPart, keys: dict[str, Any]) -> dict[str, Any] | None:
    """A grid's legend, and what the page needs to find the cell under the pointer."""
    if not (part.kind == "grid" and "map" in keys and isinstance(keys.get("legend"), dict)):
        return None
    first = next(iter(part.spaces.values()))
    legend = []
    for mark, fields in keys["legend"].items():
        fields = fields if isinstance(fields, dict) else {"name": fields}
        colour = next((str(fields[name]) for name in COLOURS if name in fields), "")
        paint = str(parse_colour(colour)) if is_colour(colour) else ""
        legend.append({"mark": mark, "name": str(fields.get("name") or mark), "colour": paint})
    return {
        "legend": legend,
        "form": part.form,
        "rows": max(space.row for space in part.spaces.values()),
        "columns": max(space.column for space in part.spaces.values()),
        "outline": [(x - first.x, y - first.y) for x, y in first.outline],
    }


def paint(side: OpenSide, name: str, cells: list[tuple[int, int]], mark: str) -> None:
    """Puts a letter of the legend, or a dot, in cells that are given by row and column from 0."""
    part = _part(side, name)
    if mark != "." and mark not in _keys(side, part).get("legend", {}):
        raise Refusal(f"The legend has no {quoted(mark)}. Choose one of its letters.")
    paint_map(side.change, _path(side, part), dict.fromkeys(cells, mark), scope=side.scope)


def place(side: OpenSide, name: str, wanted: Box) -> str:
    """Pins a part. The others are pinned where they lie, or they would rearrange themselves.

    Gives a note for the user, if there is anything to say.
    """
    board, moved, change = _board(side), _part(side, name), side.change
    if moved.form == "border":
        raise Refusal(_BORDER)
    path = path_of(side.game, board)
    if value_at(change, [*path, "layout"]) is not None:
        remove_value(change, [*path, "layout"], scope=side.scope)
    is_resized = max(abs(a - b) for a, b in zip(wanted[2:], moved.box[2:], strict=True)) > 0.05
    if is_resized and "space" in _keys(side, moved):
        remove_value(change, [*_path(side, moved), "space"], scope=side.scope)
    pinned = {name: part for name, part in board.parts.items() if part.form != "border"}
    for part in pinned.values():
        _pin(side, part, wanted if part is moved else part.box)
    if value_at(change, [*path, "size"]) is None or _reread(side).size != board.size:
        set_value(change, [*path, "size"], _size(*board.size), scope=side.scope)
    box = _reread(side).parts[name].box
    if max(abs(box.x - wanted.x), abs(box.y - wanted.y)) > _NEAR_MM:
        raise Refusal(f"{name_from(name)} cannot go there, so it was left as it was.")
    return _PINNED if any(board.layout.captions[one].panel for one in pinned) else ""


def _size(width: float, height: float) -> str:
    return f"{written(width, 2)} x {written(height, 2)} mm"


def _pin(side: OpenSide, part: BoardPart, box: Box) -> None:
    keys, path, corner = _keys(side, part), _path(side, part), (box.x, box.y)
    if box == part.box and "at" in keys and ("size" in keys or part.kind == "places"):
        return
    if part.kind == "places" and (drawn := _first_place(keys)):
        # Its places count from its "at", which is thus how far they have moved.
        space = next(iter(part.spaces.values()))
        corner = space.x - drawn[0] + box.x - part.box.x, space.y - drawn[1] + box.y - part.box.y
        if "at" not in keys and not any(round(one, 2) for one in corner):
            return
        if min(corner) < 0:
            _move_places(side, part, keys, box)
            return
    at = [int(one) if (one := round(value, 2)) == int(one) else one for value in corner]
    set_value(side.change, [*path, "at"], at, scope=side.scope)
    if part.kind != "places" and (box[2:] != part.box[2:] or "size" not in keys):
        # Rounding down could leave a space too small for what it holds.
        set_value(
            side.change,
            [*path, "size"],
            _size(box.width + 0.004, box.height + 0.004),
            scope=side.scope,
        )


def _places(keys: dict[str, Any]) -> dict[str | int, Any]:
    places = keys.get("places")
    return dict(enumerate(places)) if isinstance(places, list) else dict(places or {})


def _first_place(keys: dict[str, Any]) -> Point | None:
    first = next(iter(_places(keys).values()), None)
    if not (at := first.get("at") if isinstance(first, dict) else None):
        return None
    pair = at.split(",") if isinstance(at, str) else [at["x"], at["y"]] if "x" in at else at
    return parse_length(pair[0]), parse_length(pair[1])


def _move_places(side: OpenSide, part: BoardPart, keys: dict[str, Any], box: Box) -> None:
    """An "at" cannot be negative, so to go up or left each place gets a new one of its own."""
    path, across, down = _path(side, part), box.x - part.box.x, box.y - part.box.y
    if "at" in keys:
        remove_value(side.change, [*path, "at"], scope=side.scope)
    for key, space in zip(_places(keys), part.spaces.values(), strict=True):
        at = [round(space.x + across, 2), round(space.y + down, 2)]
        set_value(side.change, [*path, "places", key, "at"], at, scope=side.scope)


def _reread(side: OpenSide) -> Board:
    """The board as it would now be. A new error in it is the reason to refuse."""
    project = side.reread()
    if error := side.new_error(project):
        raise Refusal(f"The part was left where it was. The trouble with that change: {error}")
    return project.game(side.game.id).boards[side.deck.id]
