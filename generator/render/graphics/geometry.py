"""How SVG writes lengths, transforms and viewBoxes, and the boxes and matrices that they mean."""

import math
import re
from functools import lru_cache

from generator.model.geometry import Box as Box
from generator.model.geometry import Matrix as Matrix
from generator.problems import Refusal, quoted

NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"

_NUMBER = re.compile(NUMBER)
_NUMBER_OR_GAP = re.compile(rf"{NUMBER}|[\s,]")
_LENGTH = re.compile(rf"\s*({NUMBER})(px|pt|pc|mm|cm|in|em|ex|%|)\s*")
_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_STEP = re.compile(r"[\s,]*(\w+)\s*\(([^()]*)\)[\s,]*")


def turn(degrees: float) -> Matrix:
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return Matrix(round(cos, 12), round(sin, 12), round(-sin, 12), round(cos, 12))


def shift(x: float, y: float = 0) -> Matrix:
    return Matrix(e=x, f=y)


@lru_cache(maxsize=4096)
def length(text: str, em: float = 16, whole: float = 0) -> float:
    """Reads a length, in user units. `whole` is what 100% means."""
    found = _LENGTH.fullmatch(text)
    if not found or abs(float(found[1])) > 1e12:
        raise Refusal(f'{quoted(text)} is not a number. Write it like "2.5".')
    relative = {"em": em, "ex": em / 2, "%": whole / 100}
    return float(found[1]) * relative.get(found[2], _UNITS.get(found[2], 1))


def numbers(text: str) -> list[float]:
    if _NUMBER_OR_GAP.sub("", text):
        raise Refusal(f'{quoted(text)} is not a list of numbers. Write it like "10 2.5".')
    return [length(number) for number in _NUMBER.findall(text)]


@lru_cache(maxsize=4096)
def parse_transform(text: str) -> Matrix:
    matrix = Matrix()
    steps = _STEP.findall(text)
    if _STEP.sub("", text).strip() not in ("", "none"):
        steps = [("", "")]
    for name, arguments in steps:
        match name, numbers(arguments):
            case "matrix", [a, b, c, d, e, f]:
                matrix @= Matrix(a, b, c, d, e, f)
            case "translate", [x, *rest] if len(rest) < 2:
                matrix @= shift(x, *rest)
            case "scale", [x, *rest] if len(rest) < 2:
                matrix @= Matrix(a=x, d=rest[0] if rest else x)
            case "rotate", [angle]:
                matrix @= turn(angle)
            case "rotate", [angle, x, y]:
                matrix @= shift(x, y) @ turn(angle) @ shift(-x, -y)
            case "skewX", [angle]:
                matrix @= Matrix(c=math.tan(math.radians(angle)))
            case "skewY", [angle]:
                matrix @= Matrix(b=math.tan(math.radians(angle)))
            case _:
                raise Refusal(
                    f'the transform {quoted(text)} cannot be read. Write it like "translate(5 10) '
                    'rotate(90)".'
                )
    return matrix


@lru_cache(maxsize=256)
def parse_view_box(text: str) -> Box:
    parts = numbers(text)
    if len(parts) != 4 or min(parts[2:]) <= 0:
        raise Refusal(f'the viewBox {quoted(text)} cannot be read. Write it like "0 0 63.5 88.9".')
    return Box(*parts)


@lru_cache(maxsize=1024)
def fit(view: Box, port: Box, aspect: str = "") -> Matrix:
    """Maps a viewBox into a viewport, as `preserveAspectRatio` says."""
    across, down = port.width / view.width, port.height / view.height
    if "none" not in aspect:
        across = down = max(across, down) if "slice" in aspect else min(across, down)
    left, top = (  # the shares of the spare room that go before the drawing
        0 if f"{axis}Min" in aspect else 1 if f"{axis}Max" in aspect else 0.5 for axis in "xY"
    )
    x = port.x + (port.width - view.width * across) * left - view.x * across
    y = port.y + (port.height - view.height * down) * top - view.y * down
    return Matrix(across, 0, 0, down, x, y)
