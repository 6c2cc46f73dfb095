"""Where an element stands in its drawing."""

from typing import NamedTuple

from generator.render.graphics.geometry import Box, Matrix, length
from generator.render.svg.document import Element
from generator.render.svg.style import Style


class Viewport(NamedTuple):
    """`matrix` leads to millimetres, where that is known. `port` is what 100% means."""

    matrix: Matrix | None
    port: tuple[float, float]
    depth: int = 0
    defined: bool = False
    masking: bool = False
    clipped: bool = False
    layered: bool = False


def box_of(element: Element, style: Style, viewport: Viewport, missing: str = "0") -> Box:
    across, down = viewport.port

    def side(name: str, whole: float, default: str) -> float:
        written = element.get(name, default)
        return length(default if written == "auto" else written, style.size, whole)

    return Box(
        side("x", across, "0"),
        side("y", down, "0"),
        side("width", across, missing),
        side("height", down, missing),
    )
