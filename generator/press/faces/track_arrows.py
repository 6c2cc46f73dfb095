"""The arrows of a track: from each space to the next, and from a space to where it sends you."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from generator.model.geometry import Box
from generator.model.space_labels import JUMP, first_of
from generator.model.spaces import BoardPart, Space
from generator.render import TemplateFields

_CLEARANCE = 0.8
"""Millimetres between an end of an arrow and the words of its space."""


def exit_of(space: Space, following: Space, is_loop: bool) -> dict[str, float]:
    """Where a track leaves a space for the next, and at what angle from the right."""
    shared = [
        point
        for point in space.outline
        if any(math.dist(point, other) < 0.01 for other in following.outline)
    ]
    centres = [(space.x, space.y), (following.x, following.y)]
    x, y = Box.around(shared if is_loop and shared else centres).centre
    angle = math.degrees(math.atan2(following.y - space.y, following.x - space.x))
    return {"x": round(x, 3), "y": round(y, 3), "angle": round(angle, 2)}


def jumps_of(part: BoardPart, seen: Mapping[str, TemplateFields]) -> Iterator[dict[str, Any]]:
    """A straight arrow for each `go_to`. `seen` has the spaces as the template sees them."""
    if part.kind != "track" or JUMP in part.unprinted:
        return
    for start in part.spaces.values():
        if end := part.spaces.get(first_of(start.fields, (JUMP,))):
            angle = math.atan2(end.y - start.y, end.x - start.x)
            before, after = (_past_words(seen[one.id], angle) for one in (start, end))
            yield {
                "space": seen[start.id],
                "x": round(start.x + before * math.cos(angle), 3),
                "y": round(start.y + before * math.sin(angle), 3),
                "angle": round(math.degrees(angle), 2),
                "length": round(math.hypot(end.x - start.x, end.y - start.y) - before - after, 3),
            }


def _past_words(space: TemplateFields, angle: float) -> float:
    """How far a line from the middle of a space runs, at this angle, before it clears the words."""
    words = space["label_box"] or space["box"]
    sides = (words["width"], math.cos(angle)), (words["height"], math.sin(angle))
    return float(min(side / 2 / abs(share) for side, share in sides if share)) + _CLEARANCE
