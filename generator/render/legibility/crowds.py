"""The many marks of a run that faces share, arranged so that no face need look at them all."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from generator.problems import Location
from generator.render.legibility.areas import Area, area_of
from generator.render.legibility.marks import Bounds, Mark
from generator.render.svg.document import Element

_STEPS = 128

Choice = int
"""Some of a crowd's marks, as one bit for each."""


class _Edges:
    """One side of every mark."""

    def __init__(self, places: Sequence[float]) -> None:
        order = sorted(range(len(places)), key=places.__getitem__)
        self._places = [places[index] for index in order]
        self._step = len(order) // _STEPS + 1
        self._choices = [0]
        for start in range(0, len(order), self._step):
            more = sum(1 << index for index in order[start : start + self._step])
            self._choices.append(self._choices[-1] | more)

    def before(self, place: float) -> Choice:
        """With a few that are not."""
        return self._choices[-(-bisect_left(self._places, place) // self._step)]


class Crowd:
    """The `marks` that are drawn in `holder`, each with its area."""

    def __init__(
        self, holder: Element, marks: Sequence[Mark], locate: Callable[[Element], Location]
    ) -> None:
        self.holder = holder
        self.locate = locate
        self.marks = [(mark, area) for mark in marks if (area := area_of(mark))]
        sides = [area.bounds for _, area in self.marks]
        self._edges = [_Edges([one[side] for one in sides]) for side in (0, 1)]
        self._edges += [_Edges([-one[side] for one in sides]) for side in (2, 3)]
        self._choices: dict[Hashable, Choice] = {}

    def near(self, bounds: Bounds) -> Choice:
        """All whose bounds meet these, and perhaps a few more."""
        left, top, right, bottom = bounds
        lefts, tops, rights, bottoms = self._edges
        across = lefts.before(right) & rights.before(-left)
        return across & tops.before(bottom) & bottoms.before(-top)

    def round(self, bounds: Bounds) -> Choice:
        """All whose bounds hold these, and perhaps a few more."""
        left, top, right, bottom = bounds
        return self.near((right, bottom, left, top))

    def those(self, name: Hashable, test: Callable[[Mark, Area], object]) -> Choice:
        """The answer is kept under the `name`, so the test must be the same for every face."""
        if name not in self._choices:
            passed = (index for index, one in enumerate(self.marks) if test(*one))
            self._choices[name] = sum(1 << index for index in passed)
        return self._choices[name]

    def chosen(self, choice: Choice) -> list[tuple[Mark, Area]]:
        return [self.marks[index] for index in indices(choice)]


class Excerpt(NamedTuple):
    """A crowd's marks from the `first` on. If it `is_opaque`, that one hides all below it."""

    crowd: Crowd
    first: int = 0
    is_opaque: bool = False

    def choice(self, bounds: Bounds) -> Choice:
        return self.crowd.near(bounds) >> self.first << self.first

    def near(self, bounds: Bounds) -> list[tuple[Mark, Area]]:
        return self.crowd.chosen(self.choice(bounds))


def indices(choice: Choice) -> Iterator[int]:
    while choice:
        lowest = choice & -choice
        yield lowest.bit_length() - 1
        choice ^= lowest
