"""Text that follows a path: where it can be, and whether it stays on the path and the card."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.problems import Refusal
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box, Matrix, length, parse_transform
from generator.render.graphics.paths import path_bounds, path_length, path_polylines
from generator.render.prepare.marks import EVERYWHERE, Drawing, Lettering
from generator.render.svg.document import SVG, Element, text_in
from generator.render.text.lines.layout import PlacedText

_ANCHORS = {"middle": 0.5, "end": 1}
_OVERHANG = 0.3
"""In ems. A letter is still drawn while its middle is on the path."""
_BODY = 0.5
"""In ems: how far even the small letters rise from their baseline."""
_MOVES = ("x", "dx", "dy", "side", "baseline-shift")
_HAIR_MM = 0.1
_MOST_PLACES = 100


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


class Stretch(NamedTuple):
    """The part of a `path` that some words take up, from `start` to `end` along its `room`."""

    words: Element
    path: Element
    start: float
    end: float
    room: float


def stretches_of(lettering: Lettering, drawing: Drawing) -> Iterator[Stretch]:
    """The stretch of its path that each <textPath> of a text takes up."""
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
        yield Stretch(part, path, start, start + width, room)


def outruns_path(stretch: Stretch, lettering: Lettering) -> bool:
    return max(-stretch.start, stretch.end - stretch.room) > _OVERHANG * lettering.layout[0].size


def passes_cut(stretch: Stretch, lettering: Lettering, trim: Trim) -> bool:
    """Whether the body of a letter lies outside the cut. Moved letters are not followed."""
    parts = (lettering.element, *stretch.words.iter())
    if any(part.get(name) for part in parts for name in _MOVES):
        return False
    size = lettering.layout[0].size
    is_on_baseline = lettering.style.get("dominant-baseline", "auto") in ("auto", "alphabetic")
    rises = (0, _BODY * size) if is_on_baseline else (0,)
    matrix = lettering.viewport.matrix or Matrix()
    return any(
        trim.clearance(Box(x + dy * rise, y - dx * rise, 0, 0), matrix) < -_HAIR_MM
        for x, y, dx, dy in _places(stretch, size / 2)
        for rise in rises
    )


def _places(stretch: Stretch, step: float) -> Iterator[tuple[float, float, float, float]]:
    """Points a `step` apart along the stretch, each with the direction of the path there."""
    matrix = parse_transform(stretch.path.get("transform", ""))
    gone, wanted = 0.0, stretch.start + step / 2
    for line in path_polylines(stretch.path.get("d", "")):
        for (x, y), (to_x, to_y) in pairwise(matrix.apply(*point) for point in line):
            run = math.hypot(to_x - x, to_y - y)
            while run and wanted <= min(gone + run, stretch.end):
                dx, dy = (to_x - x) / run, (to_y - y) / run
                yield x + dx * (wanted - gone), y + dy * (wanted - gone), dx, dy
                wanted += max(step, (stretch.end - stretch.start) / _MOST_PLACES)
            gone += run


def _count_letters(element: Element) -> int:
    return len("".join(text_in(element).split()))


def _width(layout: Sequence[PlacedText]) -> float:
    return max(placed.x + placed.width for placed in layout) - min(placed.x for placed in layout)
