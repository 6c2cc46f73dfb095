"""Finds a way for each route that passes no other place, and a clear spot for its label."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from generator.model import Size
from generator.model.board_wording import BoardWording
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

    def __init__(
        self,
        centres: Mapping[str, Point],
        diameter: float,
        unprinted: Sequence[str],
        wording: BoardWording,
    ) -> None:
        self._centres, self._diameter, self._unprinted = centres, diameter, unprinted
        self._wording = wording
        self._places, self._labels = _Taken(), _Taken()
        self.key: list[KeyEntry] = []
        for name, centre in centres.items():
            self._places.add(Box.about(centre, diameter, diameter), name)

    def lay(self, written: Sequence[Joined]) -> list[Route]:
        twins, seen = Counter(frozenset(one.between) for one in written), Counter[object]()
        routes = []
        for between, fields in written:
            pair = frozenset(between)
            # Routes between the same two places bow apart.
            aside = (
                (seen[pair] - (twins[pair] - 1) / 2) * 8 * (1 if between[0] < between[1] else -1)
            )
            seen[pair] += 1
            routes.append(Route(between, fields, self._way(between, aside)))
        return self.label(routes)

    def label(self, routes: Sequence[Route]) -> list[Route]:
        """The same routes, with their labels."""
        lone_field = self._lone_field(routes)
        labelled = [self._labelled(route, lone_field) for route in routes]
        if lone_field:
            example = next(route for route in labelled if route.label)
            field = self._wording.label(lone_field)
            name = self._wording.translator.own("A route's {field}", field=field)
            self.key.insert(0, KeyEntry(example.label, {}, name, "", is_route=True))
        self.key += self._colours(routes)
        return labelled

    def _colours(self, routes: Sequence[Route]) -> list[KeyEntry]:
        """An entry for each colour that has a name. In grey, only its dashes say which it is."""
        shown = [name for name in COLOURS if name not in self._unprinted]
        colours = dict.fromkeys(first_of(route.fields, shown).lower() for route in routes)
        return [
            KeyEntry("", {"colour": one}, self._wording.words(name_from(one)), "", is_route=True)
            for one in colours
            if one.isalpha() and len(colours) > 1
        ]

    def _lone_field(self, routes: Sequence[Route]) -> str:
        """The one number that routes print, if that is all. It then needs no name on each."""
        hidden = (*self._unprinted, *COLOURS)
        shown = [(n, value) for one in routes for n, value in one.fields.items() if n not in hidden]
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

    def _labelled(self, route: Route, lone_field: str) -> Route:
        icon, name, text = words_of(route.fields, self._unprinted, self._wording)
        name = f"{{{icon.strip('{}')}}} {name}".strip() if icon else name
        words = "\n".join(filter(None, (name, text)))
        if not words:
            return route
        label = as_text(route.fields[lone_field]) if lone_field else words
        box = self._spot(route.points, label)
        if in_key := box is None:
            label = _letter(len(self.key))
            box = self._spot(route.points, label)
            ends = " \u2013 ".join(map(self._wording.words, route.between))
            self.key.append(KeyEntry(label if box else "", {}, ends, words, is_route=True))
        if box:
            self._labels.add(box.grown(0.3))
        return replace(route, label=label if box else "", box=box, in_key=in_key)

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
