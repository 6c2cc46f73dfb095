"""What a face draws, in order, as the walk through it found it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from generator.problems import Location
from generator.render.graphics.geometry import Box, Matrix
from generator.render.svg.document import Element, href_of
from generator.render.svg.styles.computed import Style
from generator.render.svg.viewport import Viewport
from generator.render.text.lines.layout import PlacedText

Extent = tuple[Sequence[PlacedText], Matrix]
"""Some lines of a text, and how they are turned within it."""

EVERYWHERE = Box(-1e6, -1e6, 2e6, 2e6)


class Footprint(NamedTuple):
    """Where a shape lies: in `box`, with a stroke that has `reach`. `bounds` are in millimetres.

    With `radii`, the shape is exactly that box with its corners rounded, as a circle is too.
    """

    bounds: Box
    box: Box
    radii: tuple[float, float] | None
    reach: float
    from_millimetres: Matrix

    def holds(self, bounds: Box) -> bool:
        """True if these bounds are all inside the shape, and clear of its stroke."""
        if self.radii is None:
            return False
        left, top, wide, high = bounds.through(self.from_millimetres)
        x, y, width, height = self.box
        across = min(left - x, x + width - left - wide) - self.reach
        down = min(top - y, y + height - top - high) - self.reach
        return across >= 0 and down >= 0 and not self._is_past_corner(across, down)

    def touches(self, bounds: Box) -> bool:
        left, top, wide, high = bounds.through(self.from_millimetres)
        x, y, width, height = self.box
        across = min(left + wide - x, x + width - left) + self.reach
        down = min(top + high - y, y + height - top) + self.reach
        return across > 0 and down > 0 and not self._is_past_corner(across, down)

    def _is_past_corner(self, across: float, down: float) -> bool:
        """True if a rounded corner cuts off the point that is this far in from two sides."""
        rx, ry = self.radii or (0, 0)
        return across < rx and down < ry and math.hypot(1 - across / rx, 1 - down / ry) > 1


@dataclass(frozen=True, eq=False)
class Members:
    """The marks that make up a piece of inline art, each with its area, lowest first."""

    placed: "Sequence[tuple[Mark, Footprint]]"
    drawing: "Drawing"
    locate: Callable[[Element], Location]


class Mark(NamedTuple):
    """A shape, or an image with the `box` that it fills, and any staged `picture`.

    Inline art is one image, which has `members`.
    """

    element: Element
    tag: str
    style: Style
    viewport: Viewport
    box: Box | None = None
    picture: Path | None = None
    members: Members | None = None


class Lettering(NamedTuple):
    """Text that is meant to be read. If the converter lays it out, it is somewhere in `box`.

    Its `layout` then gives only its words and styles. `order` counts the marks below.
    """

    element: Element
    style: Style
    viewport: Viewport
    words: str
    layout: list[PlacedText]
    box: Box | None
    order: int
    extents: Sequence[Extent]


class TransformedBox(NamedTuple):
    """A box under a transform, such as that of a nested <svg>, which clips what it holds."""

    box: Box
    matrix: Matrix


@dataclass
class Drawing:
    """The `marks` and texts under one root, and what may cut them off.

    `clips` has the viewport inside each element that is clipped or masked. `lifted` is as in its
    `Document`.
    """

    root: Element
    lifted: Mapping[Element, Element] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    letterings: list[Lettering] = field(default_factory=list)
    clips: dict[Element, Viewport] = field(default_factory=dict)
    frames: dict[Element, TransformedBox] = field(default_factory=dict)

    @cached_property
    def by_id(self) -> dict[str, Element]:
        found: dict[str, Element] = {}
        for element in reversed([*self.root.iterdescendants()]):
            if element in self.lifted:
                found |= ids_in(self.lifted[element])
            elif (name := element.get("id")) is not None:
                found[f"#{name}"] = element
        return found

    def linked_from(self, element: Element) -> Element | None:
        return self.by_id.get(href_of(element))


@lru_cache(maxsize=64)
def ids_in(holder: Element) -> dict[str, Element]:
    """The elements of inline art by their ids, which every face that shows it needs."""
    return Drawing(holder).by_id
