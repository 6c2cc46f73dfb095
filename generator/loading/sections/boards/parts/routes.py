"""Finds a way for each route that passes no other place, and a clear spot for its label."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from generator.model import Size
from generator.model.geometry import Box
from generator.model.space_labels import COLOURS, first_of, height_of, name_from, width_of, words_of
from generator.model.spaces import KeyEntry, Point, Route
from generator.model.values import Fields, as_text, is_number

LABEL_SIZE = 3.2

_WIDEST_LABEL = 24
_CLEARANCE = 2.5
_BENDS = (0, 0.7, -0.7, 1.1, -1.1, 1.7, -1.7, 2.5, -2.5)
"""How far a route's middle may swing aside, in diameters of a place."""
_SPOTS = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82)
_STEPS = 24


class Joined(NamedTuple):
    """A route as it was written."""

    between: tuple[str, str]
    fields: Fields


class _Taken:
    """A spatial index of the boxes that are in use."""

    def __init__(self) -> None:
        self._boxes: dict[tuple[int, int], list[tuple[str, Box]]] = defaultdict(list)

    def add(self, box: Box, name: str = "") -> None:
        for cell in self._cells(box):
            self._boxes[cell].append((name, box))

    def near(self, box: Box) -> Iterator[tuple[str, Box]]:
        for cell in self._cells(box):
            yield from (one for one in self._boxes.get(cell, ()) if one[1].overlaps(box))

    @staticmethod
    def _cells(box: Box, side: int = 30) -> Iterator[tuple[int, int]]:
        across = range(int(box.x // side), int(box.right // side) + 1)
        return product(across, range(int(box.y // side), int(box.bottom // side) + 1))


class RouteFinder:
    """Lays routes between places of one size. `key` then explains their labels and colours."""

    def __init__(self, centres: Mapping[str, Point], diameter: float, unprinted: Sequence[str]):
        self._centres, self._diameter, self._unprinted = centres, diameter, unprinted
        self._places, self._labels = _Taken(), _Taken()
        self.key: list[KeyEntry] = []
        for name, centre in centres.items():
            self._places.add(Box.about(centre, diameter, diameter), name)

    def lay(self, written: Sequence[Joined]) -> list[Route]:
        twins, seen = Counter(frozenset(one.between) for one in written), Counter[object]()
        lone_field = self._lone_field(written)
        routes = []
        for between, fields in written:
            pair = frozenset(between)
            # Routes between the same two places bow apart.
            aside = (
                (seen[pair] - (twins[pair] - 1) / 2) * 8 * (1 if between[0] < between[1] else -1)
            )
            seen[pair] += 1
            points = self._way(between, aside)
            _, name, text = words_of(fields, self._unprinted)
            icon = fields.get("icon") if "icon" not in self._unprinted else None
            name = f"{{{as_text(icon).strip('{}')}}} {name}".strip() if icon else name
            label = "\n".join(filter(None, (name, text)))
            if label and lone_field:
                label = as_text(fields[lone_field])
            routes.append(self._labelled(Route(between, fields, points, label), name, text))
        if lone_field:
            example = next(route for route in routes if route.label)
            name = f"A route's {lone_field.replace('_', ' ')}"
            self.key.insert(0, KeyEntry(example.label, {}, name, "", is_route=True))
        self.key += self._colours(written)
        return routes

    def _colours(self, written: Sequence[Joined]) -> list[KeyEntry]:
        """An entry for each colour that has a name. In grey, only its dashes say which it is."""
        shown = [name for name in COLOURS if name not in self._unprinted]
        colours = dict.fromkeys(first_of(fields, shown).lower() for _, fields in written)
        return [
            KeyEntry("", {"colour": one}, name_from(one), "", is_route=True)
            for one in colours
            if one.isalpha() and len(colours) > 1
        ]

    def _lone_field(self, written: Sequence[Joined]) -> str:
        """The one number that routes print, if that is all. It then needs no name on each."""
        hidden = (*self._unprinted, *COLOURS)
        shown = [(n, value) for _, one in written for n, value in one.items() if n not in hidden]
        names = {name for name, _ in shown}
        return names.pop() if len(names) == 1 and all(is_number(v) for _, v in shown) else ""

    def _way(self, between: tuple[str, str], aside: float) -> tuple[Point, ...]:
        start, end = (self._centres[name] for name in between)
        reach = self._diameter / 2 + _CLEARANCE
        steps = max(_STEPS, math.ceil(2 * math.dist(start, end) / reach))
        for bend in _BENDS:
            swing = aside + bend * self._diameter
            points = _bowed(start, end, swing, steps)
            if not any(self._touches(point, _CLEARANCE, between) for point in points):
                return _bowed(start, end, swing, _STEPS)
        return _bowed(start, end, aside, _STEPS)

    def _touches(self, point: Point, by: float, but: Sequence[str] = ()) -> bool:
        near = self._places.near(Box.about(point, 2 * by, 2 * by))
        reach = self._diameter / 2 + by
        return any(n not in but and math.dist(box.centre, point) < reach for n, box in near)

    def _labelled(self, route: Route, name: str, text: str) -> Route:
        if not route.label:
            return route
        box = self._spot(route.points, route.label)
        label = route.label
        if box is None:
            label = _letter(len(self.key))
            box = self._spot(route.points, label)
            ends = " \u2013 ".join(route.between)
            words = "\n".join(filter(None, (name, text)))
            self.key.append(KeyEntry(label if box else "", {}, ends, words, is_route=True))
        if box:
            self._labels.add(box.grown(0.3))
        return Route(route.between, route.fields, route.points, label if box else "", box)

    def _spot(self, points: Sequence[Point], label: str) -> Box | None:
        size = _label_size(label)
        for share in _SPOTS if size.height < 16 else ():
            box = Box.about(points[round(share * _STEPS)], *size)
            if not any(self._labels.near(box)) and not self._covers_a_place(box):
                return box
        return None

    def _covers_a_place(self, box: Box) -> bool:
        for _, place in self._places.near(box):
            x, y = place.centre
            nearest = min(max(x, box.x), box.right), min(max(y, box.y), box.bottom)
            if math.dist(nearest, (x, y)) < self._diameter / 2:
                return True
        return False


def _letter(number: int) -> str:
    last = chr(ord("a") + number % 26)
    return last if number < 26 else _letter(number // 26 - 1) + last


def _label_size(label: str) -> Size:
    width = min(max(map(width_of, label.split("\n"))) * LABEL_SIZE + 0.1, _WIDEST_LABEL)
    return Size(max(width + 2.6, 6), height_of(label, LABEL_SIZE, width) + 2.3)


def _bowed(start: Point, end: Point, swing: float, steps: int) -> tuple[Point, ...]:
    """A parabola from one point to another, whose middle lies `swing` to one side."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy) or 1
    shares = (step / steps for step in range(steps + 1))
    offsets = ((t, 4 * t * (1 - t) * swing / length) for t in shares)
    return tuple((start[0] + t * dx - off * dy, start[1] + t * dy + off * dx) for t, off in offsets)
