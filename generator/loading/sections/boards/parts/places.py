"""Named places, joined by routes."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise
from typing import Self

from generator import limits
from generator.loading.sections.boards import outlines
from generator.loading.sections.boards.parts.grids import side_to_hold
from generator.loading.sections.boards.parts.routes import Joined, RouteFinder
from generator.loading.sections.boards.plan import Laid, PartPlan, SpaceSize
from generator.loading.sections.boards.reading import PartReader, read_point, side_for
from generator.loading.source.nodes import Entries, Items, Node, Scalar, as_list
from generator.model import Size
from generator.model.board_wording import BoardWording
from generator.model.geometry import TOLERANCE, Box
from generator.model.space_labels import words_of
from generator.model.spaces import BoardPart, Point, Route, Space
from generator.model.values import Fields
from generator.problems import ProjectError, quoted, suggest

_WORDS_BOX = Size(0.8, 0.58)
"""The room for words on a place that is 1 mm across."""
_SMALLEST = 6
_EXAMPLE = "{Aden: {at: [40, 30]}, Basra: {at: [120, 50]}}"


@dataclass(kw_only=True, eq=False)
class PlacesPlan(PartPlan):
    """The plan of some named places.

    Its places keep their distances. `written` is the box round them, where they were put.

    Places that were given no `at` stand in a ring, which may go anywhere: it `is_free`.
    """

    laid: Laid
    is_free: bool

    @cached_property
    def written(self) -> Box:
        spaces, routes = self.laid
        reach = [point for space in spaces for point in Box.around(space.outline).corners()]
        reach += [point for route in routes for point in route.points]
        reach += [point for route in routes if route.box for point in route.box.corners()]
        return Box.around(reach)

    def sizes(self, scale: float) -> list[Size]:
        return [self.written.size]

    def size_in(self, room: Size) -> Size:
        return self.written.size

    def lay(self, box: Box) -> Laid:
        dx, dy = box.x - self.written.x, box.y - self.written.y

        def moved(points: Sequence[Point]) -> tuple[Point, ...]:
            return tuple((x + dx, y + dy) for x, y in points)

        spaces = [
            replace(
                one,
                x=one.x + dx,
                y=one.y + dy,
                outline=moved(one.outline),
                box=one.box.moved(dx, dy),
            )
            for one in self.laid.spaces
        ]
        routes = [
            replace(one, points=moved(one.points), box=one.box and one.box.moved(dx, dy))
            for one in self.laid.routes
        ]
        return Laid(spaces, routes)

    def reworded(
        self, part: BoardPart, wording: BoardWording, spelt_out: Callable[[str], str]
    ) -> Self:
        spaces, routes = self.laid
        centres = {space.id: (space.x, space.y) for space in spaces}
        diameter = spaces[0].box.width / _WORDS_BOX.width
        finder = RouteFinder(centres, diameter, part.unprinted, wording)
        routes = finder.label(routes)
        return replace(self, legend=finder.key, laid=Laid(spaces, routes))


def read_places(part: PartReader) -> PlacesPlan | None:
    reader, errors = part.reader, part.reader.problems.error_count
    written = _by_name(part)
    points = {
        name: read_point(node.entries.get("at"), reader) if isinstance(node, Entries) else None
        for name, node in written.items()
    }
    centres = {name: point for name, point in points.items() if point}
    for name in written if centres and reader.problems.error_count == errors else ():
        if name not in centres:
            text = f'{quoted(name)} has no "at", as other places have. Add one, like [40, 30].'
            reader.error(written[name], text)
    own = {name: part.fields(node, without=("at",)) for name, node in written.items()}
    fields = part.with_own_fields(own) if own else {}
    joined = _read_routes(part, list(written))
    if not written or reader.problems.error_count > errors:
        return None
    words = (words_of({"name": name, **one}, part.keys.unprinted) for name, one in fields.items())
    best = side_for(words, _WORDS_BOX, range(20, 33, 2), marked=False)
    needed = max((side_to_hold(held, "circles") for held in part.held), default=0)
    size = part.space_size(SpaceSize(_SMALLEST, best, best), needed)
    diameter = _diameter(size, centres, written, part) if centres else size.best
    placed = centres or _in_a_ring(list(written), diameter)
    finder = RouteFinder(placed, diameter, part.keys.unprinted, part.sources.wording)
    routes = finder.lay(joined)
    spaces = _spaces(placed, diameter, fields, routes)
    return PlacesPlan(
        keys=part.keys, legend=finder.key, laid=Laid(spaces, routes), is_free=not centres
    )


def _by_name(part: PartReader) -> dict[str, Node]:
    """The places as they were written: under their names, or in a list."""
    node, reader = part.given["places"], part.reader
    if not isinstance(node, Items):
        written = dict(reader.mapping(node, '"places"', _EXAMPLE).entries)
    else:
        written = {}
        for item in node.items:
            name = reader.text(
                item.entries.get("name") if isinstance(item, Entries) else item, "name"
            )
            if not name or name in written:
                reader.error(
                    item, 'each place needs a name of its own. Add one, like "name: Aden".'
                )
            else:
                written[name] = item if isinstance(item, Entries) else Entries(item.line)
    if not written and not isinstance(node, Scalar):
        part.error("places", f"there are no places. Add some, like {_EXAMPLE}.")
    _check_count(len(written), "places", limits.PLACES, part)
    for name, item in written.items():
        part.note(name, reader.at(item))
        if isinstance(item, Items):  # Aden: [40, 30]
            written[name] = Entries(item.line, {"at": item})
    return written


def _check_count(count: int, key: str, limit: int, part: PartReader) -> None:
    if count > limit:
        text = f"there are more than the limit of {limit:,} {key}. Use fewer, or use a grid."
        raise ProjectError.at(part.reader.at(part.given[key]), text)
    part.count(count)


def _read_routes(part: PartReader, places: Sequence[str]) -> list[Joined]:
    reader, joined = part.reader, []
    for item in as_list(part.given["routes"]) if "routes" in part.given else ():
        ends = item.entries.get("between") if isinstance(item, Entries) else item
        names = reader.texts(ends, "between")
        if len(names) < 2:
            reader.error(item, "a route needs two places, like {between: [Aden, Basra], cost: 3}.")
            continue
        for name in names:
            if name not in places:
                text = f"this route leads nowhere: there is no place {quoted(name)}."
                reader.error(ends or item, f"{text} {suggest(name, places)}")
        fields = part.fields(item, without=("between",)) if isinstance(item, Entries) else {}
        for start, end in pairwise(names):
            if start == end:
                reader.error(item, f"this route leads from {quoted(start)} to itself. Change one.")
            joined.append(Joined((start, end), fields))
    if joined:
        _check_count(len(joined), "routes", limits.ROUTES, part)
    return joined


def _diameter(
    size: SpaceSize, centres: Mapping[str, Point], written: Mapping[str, Node], part: PartReader
) -> float:
    """The diameter of each place.

    As large as suits the words, while routes show between places and none passes the edge.
    """
    apart, first, second = min(
        ((math.dist(centres[a], centres[b]), a, b) for a, b in combinations(centres, 2)),
        default=(math.inf, "", ""),
    )
    to_edge = min(min(centre) for centre in centres.values()) + min(part.keys.at or (0,))
    diameter = size.nearest(min(apart * 0.62, 2 * (to_edge - 3)))
    if apart < diameter - TOLERANCE:
        part.reader.error(
            written[second],
            f"{quoted(second)} overlaps {quoted(first)}: they are {apart:.3g} mm apart, and "
            f'{diameter:.3g} mm across. Move one. An "at" is in millimetres.',
        )
    return diameter


def _in_a_ring(names: Sequence[str], diameter: float) -> dict[str, Point]:
    radius = diameter * 1.05 / math.sin(math.pi / max(len(names), 2))
    turn = 360 / len(names)
    start = 0 if len(names) % 2 else -turn / 2
    return {
        one: outlines.on_circle((0, 0), radius, start + n * turn) for n, one in enumerate(names)
    }


def _spaces(
    centres: Mapping[str, Point], diameter: float, fields: Mapping[str, Fields], routes: list[Route]
) -> list[Space]:
    neighbours: dict[str, dict[str, None]] = {name: {} for name in centres}
    for start, end in (route.between for route in routes):
        neighbours[start][end] = neighbours[end][start] = None
    width, height = _WORDS_BOX.width * diameter, _WORDS_BOX.height * diameter
    return [
        Space(
            name,
            *centre,
            outlines.circle(centre, diameter),
            Box.about(centre, width, height),
            tuple(neighbours[name]),
            fields[name],
            str(number),
        )
        for number, (name, centre) in enumerate(centres.items(), 1)
    ]
