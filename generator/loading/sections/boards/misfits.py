"""Reports parts that overlap, or that do not fit their board."""

import math
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import TYPE_CHECKING

from generator.loading.sections.boards.arranging.attempt import Attempt
from generator.loading.sections.boards.arranging.board_plan import BoardPlan
from generator.loading.sections.boards.arranging.fitting import arranged, size_needed
from generator.loading.sections.boards.arranging.frames import EDGE_TO_EDGE, TIGHT
from generator.model import Size
from generator.model.geometry import TOLERANCE, fits
from generator.model.spaces import BoardPart
from generator.problems import Location, Problem, listed, quoted

if TYPE_CHECKING:
    from shapely import Polygon


def why_no_fit(board: BoardPlan, size: Size, size_at: Location) -> Problem:
    """The error for a board that is too small. It is at a part that alone is too large."""
    enough = _size_that_fits(board, size)
    cure = f'Write "size: {enough}" on the board, or remove its size.' if enough else "Enlarge it."
    pinned = Attempt(board, size, EDGE_TO_EDGE, fills=True).pinned_at_least()
    for name, plan in board.parts.items():
        needs = _rounded(plan.size_in(plan.keys.size or size))
        if name in pinned and not fits(Size(pinned[name].right, pinned[name].bottom), size):
            x, y = (round(side, 1) for side in (pinned[name].right, pinned[name].bottom))
            text = f"it reaches {x:g} mm across and {y:g} mm down. Move it, or make it smaller"
        elif plan is not board.border and not fits(needs, size):
            text = f"it needs {needs}. Make it smaller"
        else:
            continue
        text = f"this does not fit a board of {size}: {text}. Or {cure[0].lower()}{cure[1:]}"
        return Problem("error", plan.keys.location, text)
    what = [*map(quoted, board.parts), *(["the title"] if board.title_height(EDGE_TO_EDGE) else [])]
    verb = "do" if len(what) > 1 else "does"
    return Problem("error", size_at, f"{listed(what)} {verb} not fit a board of {size}. {cure}")


def _size_that_fits(board: BoardPlan, size: Size) -> Size | None:
    """A size that has been tried, and is near the board's own."""
    if board.shape == "rectangle":
        size = Size(*map(max, size, size_needed(board, TIGHT, 0.6)))
    for step in range(25):
        width = math.ceil(size.width * 1.06**step)
        larger = Size(width, math.ceil(size.height * width / size.width))
        if arranged(board, [larger]):
            return larger
    return None


def _rounded(size: Size) -> Size:
    return Size(round(size.width, 1), round(size.height, 1))


def too_large_for_own_size(board: BoardPlan) -> Iterator[Problem]:
    for plan in board.parts.values():
        if (room := plan.keys.size) and not fits(needs := plan.size_in(room), room):
            yield Problem(
                "error",
                plan.keys.location,
                f'this needs {_rounded(needs)}, and does not fit its "size" of {room}. That is the '
                'room for the whole part: enlarge it, or remove it. One space\'s size is "space".',
            )


def overlaps(parts: Mapping[str, BoardPart]) -> Iterator[Problem]:
    """Parts that pass the top or the left of the board, and parts that lie on each other."""
    for part in parts.values():
        if (over := -min(part.box.x, part.box.y)) > TOLERANCE:
            text = f"this does not fit: it runs {over:.3g} mm past the board's top or left edge."
            yield Problem("error", part.location, f'{text} Move it in with its "at".')
    for first, second in combinations(parts.values(), 2):
        if first.box.overlaps(second.box) and _touch(first, second):
            moved, other = (first, second) if second.form == "border" else (second, first)
            left, top, width, height = (round(side, 1) for side in other.box)
            where = f"lies from [{left:g}, {top:g}] to [{left + width:g}, {top + height:g}]"
            if other.form == "border":
                where = "runs round the edge"
            yield Problem(
                "error",
                moved.location,
                f"this overlaps {quoted(other.id)}, which {where}. Move one of them, or remove "
                'its "at" to let it find a place.',
            )


def _touch(first: BoardPart, second: BoardPart) -> bool:
    """Whether their own shapes overlap. One may lie inside a ring, or in a map's corner."""
    from shapely import STRtree

    # Hexagons that share a side do not overlap, though rounding may say so.
    shrunk = [shape.buffer(-TOLERANCE, quad_segs=1) for shape in _shapes(first)]
    return bool(STRtree(_shapes(second)).query(shrunk, predicate="intersects").size)


def _shapes(part: BoardPart) -> "list[Polygon]":
    from shapely import LineString, Polygon

    if part.kind in ("table", "text"):
        return [Polygon(part.box.corners())]
    routes = [LineString(route.points).buffer(1) for route in part.routes]
    labels = [Polygon(route.box.corners()) for route in part.routes if route.box]
    return [*(Polygon(space.outline) for space in part.spaces.values()), *routes, *labels]
