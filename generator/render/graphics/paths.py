"""Measures SVG path data. A path with a mistake counts up to the mistake, as it is drawn."""

import math
import re
from functools import lru_cache
from itertools import pairwise
from typing import Any

from generator.render.graphics.geometry import NUMBER, Box

Point = tuple[float, float]
Polyline = tuple[Point, ...]

_STEPS_IN_A_CURVE = 16
_STEPS_IN_A_TURN = 96

# SVG's grammar. svgelements passes over some mistakes, and is slow to import for a mere check.
_NUMBER = rf"(?>\s*{NUMBER}\s*,?)"
_FLAG = r"(?>\s*[01]\s*,?)"
_ARGUMENTS = {
    "MmLlTt": f"{_NUMBER}{{2}}",
    "HhVv": _NUMBER,
    "SsQq": f"{_NUMBER}{{4}}",
    "Cc": f"{_NUMBER}{{6}}",
    "Aa": f"{_NUMBER}{{3}}{_FLAG}{_FLAG}{_NUMBER}{{2}}",
}
_COMMANDS = "|".join(f"[{letters}](?:{numbers})++" for letters, numbers in _ARGUMENTS.items())
_PATH = re.compile(rf"\s*(?:(?=[Mm])(?:(?:{_COMMANDS}|[Zz])\s*)*+)?")


def readable_part(d: str) -> str:
    """Path data up to its first mistake."""
    found = _PATH.match(d)
    return found[0] if found else ""


@lru_cache(maxsize=1024)
def path_polylines(d: str, fineness: int = 1) -> tuple[Polyline, ...]:
    """Each subpath as points, with curves as short lines. A closed one ends where it starts."""
    import svgelements

    # svgelements stops at a number such as "5.", which the converter reads.
    data = re.sub(r"(?<![\d.])(\d+)\.(?!\d)", r"\1.0", readable_part(d))
    lines: list[list[Point]] = []
    closed = False
    for segment in svgelements.Path(data):
        if isinstance(segment, svgelements.Move):
            lines.append([_point(segment.end)])
        else:
            if closed:
                lines.append([lines[-1][-1]])
            if (steps := _steps(segment, fineness)) > 1:
                points = segment.npoint([step / steps for step in range(1, steps)])
                lines[-1] += [(float(x), float(y)) for x, y in points]
            lines[-1].append(_point(segment.end))
        closed = isinstance(segment, svgelements.Close)
    return tuple(tuple(line) for line in lines if len(line) > 1)


@lru_cache(maxsize=1024)
def path_bounds(d: str) -> Box | None:
    """Without its stroke. None if the path draws nothing."""
    points = [point for line in path_polylines(d) for point in line]
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


@lru_cache(maxsize=1024)
def path_length(d: str) -> float:
    return sum(math.dist(*step) for line in path_polylines(d) for step in pairwise(line))


def _steps(segment: Any, fineness: int) -> int:
    import svgelements

    if isinstance(segment, svgelements.Arc):
        return math.ceil(abs(float(segment.sweep)) / math.tau * _STEPS_IN_A_TURN * fineness)
    return 1 if isinstance(segment, svgelements.Linear) else _STEPS_IN_A_CURVE * fineness


def _point(point: Any) -> Point:
    return float(point.x), float(point.y)
