"""The parts of a board, as named spaces with places, fields and neighbours.

Printing and playing both read these. Lengths are in millimetres from the board's top left.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from generator.model.geometry import Box
from generator.model.values import Fields, Flag, Value
from generator.problems import Location

Point: TypeAlias = tuple[float, float]
PartKind = Literal["grid", "track", "places", "slots", "table", "text"]


@dataclass(frozen=True, slots=True)
class Space:
    """One space. `x` and `y` are its centre, and `box` is an upright rectangle inside it.

    `row` and `column` count from 1, and are 0 where a part has none. `mark` is the short sign by
    which a key names it: its letter on a map, or its number on a track.
    """

    id: str
    x: float
    y: float
    outline: tuple[Point, ...]
    box: Box
    neighbours: tuple[str, ...]
    fields: Fields
    mark: str = ""
    row: int = 0
    column: int = 0

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "x": round(self.x, 3),
            "y": round(self.y, 3),
            "neighbours": list(self.neighbours),
            "fields": _as_json(self.fields),
        }


@dataclass(frozen=True, slots=True)
class Route:
    """A way between two places, in either direction. It runs through `points`.

    Its `label` lies in `box`. That is only a letter if its words are `in_key`.
    """

    between: tuple[str, str]
    fields: Fields
    points: tuple[Point, ...]
    label: str = ""
    box: Box | None = None
    in_key: bool = False


class KeyEntry(NamedTuple):
    """One line of a part's key: what a `mark` on a space, or on a route, stands for."""

    mark: str
    fields: Fields
    name: str
    text: str
    is_route: bool = False
    box: Box = Box(0, 0, 0, 0)


@dataclass(frozen=True, kw_only=True, eq=False)
class BoardPart:
    """A grid, a track, places, slots, a table or a text. `box` is the rectangle round its spaces.

    `form` is the word that follows `grid` or `path`. `spaces` run along a track, or else row by
    row. `fields` are the part's own, such as its colour or its text.
    """

    id: str
    kind: PartKind
    form: str
    box: Box
    spaces: Mapping[str, Space]
    routes: tuple[Route, ...] = ()
    holds: tuple[str, ...] = ()
    fields: Fields = field(default_factory=dict)
    unprinted: tuple[str, ...] = ()
    location: Location

    @property
    def is_loop(self) -> bool:
        return self.form in ("border", "ring")


@dataclass(frozen=True, kw_only=True)
class Captions:
    """Where the words round one part go. Each is None if it is not wanted, or has no room.

    `panel` is all the room that the part was given. With `rulers`, its columns and rows are named
    along its edges. `unsaid` has the words that fit neither their space nor a key, and `too_long`
    those that did until they were translated.
    """

    title: str = ""
    heading: Box | None = None
    panel: Box | None = None
    rulers: bool = False
    key: tuple[KeyEntry, ...] = ()
    key_panel: Box | None = None
    unsaid: tuple[KeyEntry, ...] = ()
    too_long: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class BoardLayout:
    """A board's parts, and the words round them. `title_fields` print beside the title."""

    parts: Mapping[str, BoardPart]
    captions: Mapping[str, Captions]
    title_box: Box | None = None
    title_fields: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            name: [space.to_json() for space in part.spaces.values()]
            for name, part in self.parts.items()
        }


def _as_json(value: Value) -> Any:
    if isinstance(value, Mapping):
        return {name: _as_json(item) for name, item in value.items()}
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return bool(value) if isinstance(value, Flag) else value
