"""The spaces and wedges of one game as numbers, and all that can be asked of their geometry."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import Any

from generator.engine import SpaceMap, player_name
from generator.model.space_labels import NAMES, first_of
from generator.problems import Refusal, shorten
from generator.sentences.tree.board_parts import BoardInPlay, PartKind
from generator.sentences.tree.kinds import NOWHERE
from generator.sentences.tree.nodes import Column

NO_WAY = 9999
"""The distance between spaces that no way joins."""
_MOST_KEPT = 1_000_000
"""Distances are kept for the next time, up to this many."""

Spaces = Sequence[int]


@dataclass(frozen=True, eq=False)
class PartCopy:
    """A part as it lies on the table: the only one, or one player's. `numbers` go by id."""

    map: SpaceMap
    name: str
    owner: int | None
    numbers: Mapping[str, int]
    spaces: tuple[int, ...]


class BoardNumbering:
    """Numbers each space of each copy of a part from 0 to `count`, and after them each wedge.

    `printed` has each one's place among those that are printed, by which fields are listed. Tables
    have one more entry at their end, for nowhere.
    """

    def __init__(self, board: BoardInPlay, seats: Sequence[int]) -> None:
        self.copies: list[PartCopy] = []
        self.copy_of: list[PartCopy] = []
        self.ids: list[str] = []
        self.labels: list[str] = []
        self.printed: list[int] = []
        self._first_copy = []
        for part in board.parts:
            self._first_copy.append((len(self.copies), part.each_player))
            for owner in seats if part.each_player else (None,):
                self._add_copy(part, owner, is_alone=len(board.parts) == 1)
        self.count = len(self.ids)
        self.neighbours = [
            tuple(sorted(copy.numbers[other] for other in copy.map[space].neighbours))
            for copy, space in zip(self.copy_of, self.ids, strict=True)
        ]
        self.spinners: list[tuple[str, int, list[int]]] = []
        """Each one's name, its first wedge, and its wedges' running total of whole weights."""
        for spinner in board.spinners:
            shares: list[Fraction] = [wedge.share for wedge in spinner.wedges]
            whole = lcm(*(share.denominator for share in shares))
            totals = list(accumulate(int(share * whole) for share in shares))
            self.spinners.append((spinner.name, len(self.labels), totals))
            self.labels += [wedge.name for wedge in spinner.wedges]
            self.printed += range(spinner.first, spinner.first + len(shares))
        self.labels.append("nowhere")
        self.traits = [*(board.traits[number] for number in self.printed), frozenset()]
        self._in_play = [
            tuple(n for n, copy in enumerate(self.copy_of) if copy.owner in (None, seat))
            for seat in seats
        ]
        self._distances: dict[tuple[int, str], dict[str, float]] = {}
        self._apart: dict[tuple[int, int], float] = {}

    def _add_copy(self, part: PartKind, owner: int | None, *, is_alone: bool) -> None:
        numbers = {space: number for number, space in enumerate(part.map, len(self.ids))}
        copy = PartCopy(part.map, part.name, owner, numbers, tuple(numbers.values()))
        self.copies.append(copy)
        self.copy_of += [copy] * len(numbers)
        self.ids += numbers
        self.printed += range(part.first, part.first + len(numbers))
        whose = "" if owner is None else f"{player_name(owner)}'s "
        kind = part.map.kind
        is_plain = owner is None and (kind == "places" or (kind == "grid" and is_alone))
        for space in part.map.values():
            name = shorten(first_of(space.fields, NAMES))
            label = space.id if is_plain else f"{whose}{part.name} {space.id}"
            self.labels.append(f"{label} ({name})" if name not in ("", space.id) else label)

    def _by_copy(self, spaces: Spaces) -> Iterator[tuple[PartCopy, list[str]]]:
        ids: dict[PartCopy, list[str]] = {}
        for space in spaces:
            ids.setdefault(self.copy_of[space], []).append(self.ids[space])
        return iter(ids.items())

    # Sets of spaces

    def part(self, index: int, seat: int) -> Spaces:
        first, each_player = self._first_copy[index]
        return self.copies[first + seat * each_player].spaces

    def in_play(self, seat: int) -> Spaces:
        """The shared spaces, and a seat's own."""
        return self._in_play[seat]

    def whole_part(self, spaces: Spaces) -> Spaces:
        return [space for copy, _ in self._by_copy(spaces) for space in copy.spaces]

    def named(self, spaces: Spaces, name: Any) -> Spaces:
        """Those of the spaces that have a number for an id, or a word for an id or a field."""
        if isinstance(name, str):
            return [space for space in spaces if name in self.traits[space]]
        return [space for space in spaces if self.ids[space] == f"{name:g}"]

    def next_to(self, spaces: Spaces) -> Spaces:
        if len(spaces) == 1:
            return self.neighbours[spaces[0]]
        return sorted({other for space in spaces for other in self.neighbours[space]})

    def around(self, spaces: Spaces) -> Spaces:
        """The neighbours, and on squares those that touch at a corner too."""
        found = set(self.next_to(spaces))
        squares = [space for space in spaces if self.copy_of[space].map.form == "squares"]
        for corner in ("northeast", "southeast", "southwest", "northwest"):
            found.update(self.toward(squares, corner, 1))
        return sorted(found)

    def toward(self, spaces: Spaces, direction: str, steps: float) -> Spaces:
        return [
            copy.numbers[found]
            for copy, ids in self._by_copy(spaces)
            for space in ids
            if (found := copy.map.toward(space, direction, int(steps))) is not None
        ]

    def ray(self, spaces: Spaces, direction: str) -> Spaces:
        found = (
            copy.numbers[one]
            for copy, ids in self._by_copy(spaces)
            for space in ids
            for one in copy.map.ray(space, direction)
        )
        return list(dict.fromkeys(found))

    def _rays(self, spaces: Spaces) -> Iterator[list[int]]:
        for space in spaces:
            copy = self.copy_of[space]
            yield from (
                [copy.numbers[one] for one in ray] for ray in copy.map.rays(self.ids[space])
            )

    def lined_up(self, spaces: Spaces) -> Spaces:
        return sorted({space for ray in self._rays(spaces) for space in ray})

    def between(self, starts: Spaces, ends: Spaces) -> Spaces:
        """The spaces on a straight line from a start to an end. Round a loop, it goes forward."""
        found: dict[int, None] = {}
        for start in starts:
            rays = list(self._rays([start]))[: 1 if self.copy_of[start].map.is_loop else None]
            for ray in rays:
                stop = next((at for at, space in enumerate(ray) if space in ends), 0)
                found.update(dict.fromkeys(ray[:stop]))
        return list(found)

    def edge(self, spaces: Spaces, side: str) -> Spaces:
        copies = (copy for copy, _ in self._by_copy(spaces))
        return [copy.numbers[space] for copy in copies for space in copy.map.edge(side)]

    def lowest_first(self, spaces: Spaces) -> Spaces:
        """The spaces from the bottom of the board up, but along a track from its start."""

        def height(space: int) -> float:
            part = self.copy_of[space].map
            return space if part.kind == "track" else -part[self.ids[space]].y

        return sorted(spaces, key=height)

    # Ways

    def _lengths(self, start: int, through: Spaces | None, by: str) -> dict[str, float]:
        copy, space = self.copy_of[start], self.ids[start]
        if through is not None:
            ids = {self.ids[one] for one in through if self.copy_of[one] is copy}
            return copy.map.distances(space, ids, by or None)
        if (start, by) not in self._distances:
            if len(self._distances) * self.count > _MOST_KEPT:
                self._distances.clear()
            self._distances[start, by] = copy.map.distances(space, by=by or None)
        return self._distances[start, by]

    def distance(self, starts: Spaces, ends: Spaces, through: Spaces | None, by: str) -> float:
        """The shortest way from any of the starts to any of the ends."""
        shortest: float = NO_WAY
        for start in starts:
            lengths = self._lengths(start, through, by)
            for end in ends:
                if self.copy_of[end] is self.copy_of[start]:
                    shortest = min(shortest, lengths.get(self.ids[end], NO_WAY))
        return shortest

    def apart(self, start: int, end: int) -> float:
        """The plain `distance` between two spaces, which a scan may ask of every space."""
        if (far := self._apart.get((start, end))) is None:
            if len(self._apart) > _MOST_KEPT // 10:
                self._apart.clear()
            far = NO_WAY if NOWHERE in (start, end) else self.distance([start], [end], None, "")
            self._apart[start, end] = far
        return far

    def in_range(
        self, starts: Spaces, length: float, is_exact: bool, through: Spaces | None, by: str
    ) -> Spaces:
        """The other spaces that are at most, or exactly, this far from one of the starts."""
        found = {
            self.copy_of[start].numbers[space]
            for start in starts
            for space, far in self._lengths(start, through, by).items()
            if (far == length if is_exact else far <= length) and space != self.ids[start]
        }
        return sorted(found)

    def route_field(self, first: int, second: int, field: Column, blank: Any) -> Any:
        """A field of the route between two places."""
        if NOWHERE in (first, second) or self.copy_of[first] is not self.copy_of[second]:
            return blank
        route = self.copy_of[first].map.route(self.ids[first], self.ids[second])
        if route is None:
            raise Refusal(
                f"no route joins {self.labels[first]} and {self.labels[second]}. Choose a space "
                '"next to" the other, or ask for "the distance" between them.'
            )
        return field.values.get(id(route), blank)

    def advanced(self, space: int, steps: float, *, jumps: bool = True) -> int:
        if space == NOWHERE:
            raise Refusal('this pawn is on no space, so it cannot advance. "Move" it to one first.')
        copy = self.copy_of[space]
        return copy.numbers[copy.map.advance(self.ids[space], int(steps), jumps=jumps)]

    def slid(self, space: int, direction: str, steps: float) -> int:
        """Where a pawn ends that goes straight, and stops at an edge."""
        way = self.ray([space] if space != NOWHERE else [], direction)[: max(int(steps), 0)]
        return way[-1] if way else space

    def number_of(self, space: int) -> int:
        """The number that a space of a track, a slot or a wedge goes by."""
        if space == NOWHERE:
            return 0
        name = self.ids[space] if space < self.count else self.labels[space]
        if not name.lstrip("+-").isdecimal():
            raise Refusal(f"{self.labels[space]} has no number. Ask for one of its fields.")
        return int(name)

    # Lines and groups

    def longest_line(self, spaces: Spaces) -> int:
        return max((copy.map.longest_line(ids) for copy, ids in self._by_copy(spaces)), default=0)

    def largest_group(self, spaces: Spaces) -> int:
        groups = (group for copy, ids in self._by_copy(spaces) for group in copy.map.groups(ids))
        return max(map(len, groups), default=0)

    def joined_to(self, starts: Spaces, through: Spaces) -> Spaces:
        """Those of `through` that are among the starts, or that a chain of them joins to one."""
        left = set(through)
        found = [space for space in starts if space in left]
        left.difference_update(found)
        reached = [*starts]
        for space in reached:
            for other in self.neighbours[space]:
                if other in left:
                    left.remove(other)
                    reached.append(other)
                    found.append(other)
        return sorted(found)

    def connects(self, spaces: Spaces, starts: Spaces, ends: Spaces) -> bool:
        """Whether one group of the spaces holds one of the starts and one of the ends."""
        held = set(spaces).intersection(starts)
        return not set(ends).isdisjoint(self.joined_to(list(held), spaces))
