"""A spinner in a room of VirtualTabletop.io: the site's own arrow, over the printed dial."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from generator.export.labels import ExportLabels
from generator.model import Component
from generator.model.spinners import Wedge

_DEGREES = 360
"""The site stops its arrow on a whole degree."""
_MARKS = re.compile(r"\{[^{}:]*: *|[{}*\\]")


def arrow(
    dial_id: str, pixels: int, dial: Component, wedges: Sequence[Wedge], labels: ExportLabels
) -> dict[str, Any]:
    """The widget that spins at a click, and then names the wedge.

    The site gives its options equal angles, clockwise from the right. So the widget is turned a
    quarter back, and its own dial is hidden.
    """
    letters = f"font-size: {max(pixels // 16, 9)}px; line-height: 1; overflow: hidden"
    label = "width: 34%; height: 18%; left: 33%; top: 41%; border-radius: 8px"
    return {
        "id": f"{dial_id}-arrow",
        "type": "spinner",
        "parent": dial_id,
        "x": 0,
        "y": 0,
        "width": pixels,
        "height": pixels,
        "rotation": -90,
        "movable": False,
        "options": _options([one._replace(name=labels.wedge(dial, one)) for one in wedges]),
        "value": labels.translator.own("Spin"),
        "backgroundCSS": "display: none",
        "valueCSS": f"transform: rotate(90deg); {label}; {letters}",
    }


def _options(wedges: Sequence[Wedge]) -> list[str]:
    """Each wedge's name, as many times as it has equal slices of the dial."""
    slices = min(math.lcm(*(wedge.share.denominator for wedge in wedges)), _DEGREES)

    def slices_before(share: Fraction) -> int:
        return math.floor(share * slices + Fraction(1, 2))

    return [
        _MARKS.sub("", wedge.name) or wedge.name
        for wedge in wedges
        for _ in range(slices_before(wedge.before), slices_before(wedge.before + wedge.share))
    ]
