"""A quick box round a path. Its exact bounds would take longer than the rest of a build."""

import math
import re
from functools import lru_cache

from generator.render.graphics.geometry import NUMBER, Box

_COMMAND = re.compile(r"([MmLlHhVvCcSsQqTtAaZz])([^MmLlHhVvCcSsQqTtAaZz]*)")
_NUMBER = re.compile(NUMBER)
_ARC = re.compile(
    r"[\s,]*".join([f"((?>{NUMBER}))"] * 3 + ["([01])"] * 2 + [f"((?>{NUMBER}))"] * 2)
)
_POINTS_A_STEP = {"m": 1, "l": 1, "c": 3, "s": 2, "q": 2, "t": 1}


@lru_cache(maxsize=1 << 14)
def hull_of(d: str) -> Box | None:
    """A curve stays between its control points. None if the path has no points."""
    xs: list[float] = []
    ys: list[float] = []
    x = y = start_x = start_y = 0.0
    previous = ""
    for command, arguments in _COMMAND.findall(d):
        kind, is_relative = command.lower(), command.islower()
        if kind == "z":
            x, y, previous = start_x, start_y, kind
        for number, step in enumerate(_steps(kind, arguments)):
            left, top = (x, y) if is_relative else (0, 0)
            if (kind == "s" and len(xs) > 1) or (kind == "t" and previous in ("q", "t")):
                xs.append(2 * x - xs[-2])
                ys.append(2 * y - ys[-2])
            elif kind == "t":  # with no curve before it, its control point is where it starts
                xs.append(x)
                ys.append(y)
            if kind == "a":
                around = _around_arc(x, y, left + step[5], top + step[6], step)
                xs += (around.x, around.right)
                ys += (around.y, around.bottom)
                step = step[5:]
            elif kind == "h":
                step = [step[0], y - top]
            elif kind == "v":
                step = [x - left, step[0]]
            xs += [left + value for value in step[::2]]
            ys += [top + value for value in step[1::2]]
            x, y, previous = xs[-1], ys[-1], kind
            if kind == "m" and not number:
                start_x, start_y = x, y
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) if xs else None


def _steps(kind: str, arguments: str) -> list[list[float]]:
    if kind == "a":
        return [[*map(float, arc)] for arc in _ARC.findall(arguments)]
    values = [*map(float, _NUMBER.findall(arguments))]
    size = 2 * _POINTS_A_STEP[kind] if kind in _POINTS_A_STEP else 1
    return [values[at : at + size] for at in range(0, len(values) - size + 1, size)]


def _around_arc(x: float, y: float, to_x: float, to_y: float, arc: list[float]) -> Box:
    short, long = sorted((abs(arc[0]), abs(arc[1])))
    reach = math.hypot(to_x - x, to_y - y) / 2 * (long / short if short else 1)
    if arc[3]:  # the long way round
        reach = max(reach, 2 * long)
    return Box((x + to_x) / 2, (y + to_y) / 2, 0, 0).grown(reach)
