"""Shares a rectangle among panels, by cutting it in two again and again (a slicing floorplan)."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

from generator.model import Size
from generator.model.geometry import Box, fits

_MOST_KEPT = 16
_MOST_SEARCHED = 7
"""A longer list of panels is simply halved."""


@dataclass(frozen=True, eq=False)
class Panel:
    """A part or its key. `sizes` gives its choices at a scale.

    Spare room is shared by size times `appetite`. That is over 1 for a part that can grow.
    """

    part: str
    sizes: Callable[[float], Sequence[Size]]
    is_key: bool = False
    appetite: float = 1


@dataclass(frozen=True, eq=False)
class Split:
    """A cut that a `layout` asks for. `share` is the first side's part of the room."""

    first: "Tree"
    second: "Tree"
    across: bool
    share: float | None = None


Tree: TypeAlias = Split | tuple[Panel, ...]
"""The panels of a tuple keep their order, and are cut apart in whichever way suits."""


class Floorplan(NamedTuple):
    """One way to lay a tree out: a single panel, two halves, or nothing."""

    size: Size
    panel: Panel | None = None
    halves: "tuple[Floorplan, Floorplan] | None" = None
    across: bool = False
    share: float | None = None
    appetite: float = 0


def packings(tree: Tree, scale: float, gap: float) -> list[Floorplan]:
    """The ways to lay a tree out, but for those that are both wider and taller than another."""

    @cache
    def of(tree: Tree) -> list[Floorplan]:
        if isinstance(tree, Split):
            return _best(_joined(of(tree.first), of(tree.second), gap, tree.across, tree.share))
        if not tree:
            return [Floorplan(Size(0, 0))]
        if len(tree) == 1:
            return _best(
                [Floorplan(one, tree[0], appetite=tree[0].appetite) for one in tree[0].sizes(scale)]
            )
        found = []
        for cut in range(1, len(tree)) if len(tree) <= _MOST_SEARCHED else [len(tree) // 2]:
            for across in (True, False):
                found += _joined(of(tree[:cut]), of(tree[cut:]), gap, across, None)
        return _best(found)

    return of(tree)


def _joined(
    firsts: list[Floorplan], seconds: list[Floorplan], gap: float, across: bool, share: float | None
) -> list[Floorplan]:
    """Each of one half's ways, with the other half's best that is no longer along the cut."""
    along, other = (1, 0) if across else (0, 1)
    found = []
    for length in dict.fromkeys(one.size[along] for one in (*firsts, *seconds)):
        short = [[one for one in side if one.size[along] <= length] for side in (firsts, seconds)]
        if all(short):
            first, second = (min(side, key=lambda one: one.size[other]) for side in short)
            both = first.size[other] + gap + second.size[other]
            size = Size(both, length) if across else Size(length, both)
            appetite = max(first.appetite, second.appetite)
            found.append(Floorplan(size, None, (first, second), across, share, appetite))
    return found


def _best(found: list[Floorplan]) -> list[Floorplan]:
    kept: list[Floorplan] = []
    for one in sorted(found, key=lambda one: one.size):
        if not kept or one.size.height < kept[-1].size.height - 0.01:
            kept.append(one)
    if len(kept) <= _MOST_KEPT:
        return kept
    return [kept[round(n * (len(kept) - 1) / (_MOST_KEPT - 1))] for n in range(_MOST_KEPT)]


def largest(
    tree: Tree, room: Size, gap: float, scales: tuple[float, float]
) -> tuple[float, Floorplan] | None:
    """The largest scale in a range at which a tree fits a room, and how it then lies."""

    def at(scale: float) -> tuple[float, Floorplan] | None:
        fitting = [one for one in packings(tree, scale, gap) if fits(one.size, room)]
        return (scale, min(fitting, key=lambda one: _fullness(one.size, room))) if fitting else None

    least, most = scales
    best = at(least)
    if best is None or (top := at(most)):
        return best and top
    for _ in range(9):
        middle = math.sqrt(least * most)
        if found := at(middle):
            best, least = found, middle
        else:
            most = middle
    return best


def _fullness(size: Size, room: Size) -> float:
    return max(size.width / max(room.width, 1), size.height / max(room.height, 1))


def rooms(packing: Floorplan, room: Box, gap: float) -> Iterator[tuple[Panel, Box]]:
    """Each panel's room, with what is to spare shared out."""
    if packing.panel:
        yield packing.panel, room
    if not packing.halves:
        return
    first, second = packing.halves
    side = 0 if packing.across else 1
    whole, needs = room.size[side] - gap, (first.size[side], second.size[side])
    if packing.share is not None:
        length = min(max(whole * packing.share, needs[0]), whole - needs[1])
    else:
        claims = [need * half.appetite for need, half in zip(needs, packing.halves, strict=True)]
        length = needs[0] + (whole - sum(needs)) * claims[0] / (sum(claims) or 1)
    x, y, width, height = room
    if packing.across:
        one, two = Box(x, y, length, height), Box(x + length + gap, y, whole - length, height)
    else:
        one, two = Box(x, y, width, length), Box(x, y + length + gap, width, whole - length)
    yield from rooms(first, one, gap)
    yield from rooms(second, two, gap)


def without(free: Sequence[Box], taken: Box) -> list[Box]:
    """The largest rectangles that are left of some when a box is taken out. They may overlap."""
    left = []
    for room in free:
        if not room.overlaps(taken):
            left.append(room)
            continue
        left += [
            Box.between(room.x, room.y, room.right, taken.y),
            Box.between(room.x, taken.bottom, room.right, room.bottom),
            Box.between(room.x, room.y, taken.x, room.bottom),
            Box.between(taken.right, room.y, room.right, room.bottom),
        ]
    kept: list[Box] = []
    for room in sorted(left, key=lambda one: -one.width * one.height):
        if min(room.size) > 1 and not any(other.has_room_for(room) for other in kept):
            kept.append(room)
    return kept
