"""Text that follows a path: where it can be, and whether the path is long enough."""

from collections.abc import Sequence

from generator.problems import Refusal
from generator.render.graphics.geometry import Box, length, parse_transform
from generator.render.graphics.paths import path_bounds, path_length
from generator.render.legibility.marks import EVERYWHERE, Drawing, Lettering
from generator.render.svg.document import SVG, Element
from generator.render.text.layout import PlacedText

_ANCHORS = {"middle": 0.5, "end": 1}
_OVERHANG = 0.3
"""In ems. A letter is still drawn while its middle is on the path."""


def reach_of(lettering: Lettering, drawing: Drawing) -> Box:
    """A box that holds all of a text which the converter lays out."""
    paths = [drawing.linked_from(part) for part in lettering.element.iter(f"{SVG}textPath")]
    if len(paths) != 1 or paths[0] is None:
        return EVERYWHERE
    box = path_bounds(paths[0].get("d", ""))
    if box is None:
        return EVERYWHERE
    size = max((placed.size for placed in lettering.layout), default=0)
    return box.through(parse_transform(paths[0].get("transform", ""))).grown(2 * size)


def outrun_path(lettering: Lettering, drawing: Drawing) -> Element | None:
    """The path that is too short for its words, if one is."""
    letters = _count_letters(lettering.element)
    for part in lettering.element.iter(f"{SVG}textPath"):
        path = drawing.linked_from(part)
        if path is None or not path.get("d") or not _count_letters(part):
            continue
        width = _width(lettering.layout) * _count_letters(part) / letters
        room = path_length(path.get("d", "")) * parse_transform(path.get("transform", "")).scale
        size = lettering.layout[0].size
        try:
            start = length(part.get("startOffset", "0"), size, room)
            if stretched := part.get("textLength") or lettering.element.get("textLength"):
                width = length(stretched, size, room)
        except Refusal:
            continue
        anchor = part.get("text-anchor") or lettering.style.get("text-anchor", "")
        start -= width * _ANCHORS.get(anchor, 0)
        if max(-start, start + width - room) > _OVERHANG * size:
            return path
    return None


def _count_letters(element: Element) -> int:
    return len("".join("".join(map(str, element.itertext())).split()))


def _width(layout: Sequence[PlacedText]) -> float:
    return max(placed.x + placed.width for placed in layout) - min(placed.x for placed in layout)
