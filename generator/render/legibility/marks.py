"""What a face draws, in order, as the walk through it found it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from generator.render.graphics.geometry import Box, Matrix
from generator.render.svg.document import Element, href_of
from generator.render.svg.style import Style
from generator.render.svg.viewport import Viewport
from generator.render.text.layout import PlacedText

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

EVERYWHERE = Box(-1e6, -1e6, 2e6, 2e6)


class Mark(NamedTuple):
    """A shape, or an image with the `box` that it fills, and any staged `picture`."""

    element: Element
    tag: str
    style: Style
    viewport: Viewport
    box: Box | None = None
    picture: Path | None = None


class Lettering(NamedTuple):
    """Text that is meant to be read. If the converter lays it out, it is somewhere in `box`.

    Its `layout` then gives only its words and styles. `order` counts the marks and crowds below.
    """

    element: Element
    style: Style
    viewport: Viewport
    words: str
    layout: list[PlacedText]
    box: Box | None
    order: int


class Frame(NamedTuple):
    """A nested <svg> cuts off whatever is outside its box."""

    box: Box
    matrix: Matrix


@dataclass
class Drawing:
    """`clips` has the viewport inside each element that is clipped or masked.

    `borrowed` is as in its `Document`.
    """

    root: Element
    borrowed: Mapping[Element, Element] = field(default_factory=dict)
    letterings: list[Lettering] = field(default_factory=list)
    clips: dict[Element, Viewport] = field(default_factory=dict)
    frames: dict[Element, Frame] = field(default_factory=dict)

    def add(self, run: "Drawing") -> None:
        self.clips |= run.clips
        self.frames |= run.frames

    @cached_property
    def by_id(self) -> dict[str, Element]:
        found: dict[str, Element] = {}
        for element in reversed([*self.root.iterdescendants()]):
            if element in self.borrowed:
                found |= ids_in(self.borrowed[element])
            elif (name := element.get("id")) is not None:
                found[f"#{name}"] = element
        return found

    def owners(self, element: Element) -> list[Element]:
        """From the root inward. A borrowed run has this face's owners, not its first face's."""
        owners = [*element.iterancestors()][::-1]
        for empty, full in self.borrowed.items():
            if full is element or full in owners:
                return [*empty.iterancestors()][::-1] + owners[[*owners, element].index(full) :]
        return owners

    def linked_from(self, element: Element) -> Element | None:
        return self.by_id.get(href_of(element))


@lru_cache(maxsize=64)
def ids_in(holder: Element) -> dict[str, Element]:
    """Of a run that has been prepared, and so no longer changes."""
    return Drawing(holder).by_id


def is_decorative(style: Style) -> bool:
    return style.get("data-decorative", "false") != "false"


def bounds_of(left: float, top: float, right: float, bottom: float, matrix: Matrix) -> Bounds:
    """The upright bounds round these, once transformed."""
    a, b, c, d, e, f = matrix
    if not (b or c) and a > 0 and d > 0:
        return a * left + e, d * top + f, a * right + e, d * bottom + f
    box = Box(left, top, right - left, bottom - top).through(matrix)
    return box.x, box.y, box.right, box.bottom


def around(parts: list[Bounds]) -> Bounds:
    if len(parts) == 1:
        return parts[0]
    lefts, tops, rights, bottoms = zip(*parts, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def meet(one: Bounds, other: Bounds) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def inverse(matrix: Matrix) -> Matrix | None:
    """None for a matrix that flattens everything, so that nothing is drawn."""
    a, b, c, d, e, f = matrix
    size = a * d - b * c
    if abs(size) < 1e-18:
        return None
    return Matrix(
        d / size, -b / size, -c / size, a / size, (c * f - d * e) / size, (b * e - a * f) / size
    )
