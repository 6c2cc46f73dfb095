"""A part of a board that has been read, but does not yet have a size or a place."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from generator.model import Size
from generator.model.board_wording import BoardWording
from generator.model.geometry import Box, fits
from generator.model.spaces import BoardPart, KeyEntry, PartKind, Route, Space
from generator.model.values import Fields
from generator.problems import Location


@dataclass(frozen=True, kw_only=True)
class PartKeys:
    """What every kind of part may say. `title` is None where it was left out."""

    id: str
    kind: PartKind
    location: Location
    title: str | None = None
    at: tuple[float, float] | None = None
    size: Size | None = None
    holds: tuple[str, ...] = ()
    unprinted: tuple[str, ...] = ()
    wants_key: bool = True
    fields: Fields = field(default_factory=dict)


class Laid(NamedTuple):
    """A part's spaces and routes, in their places."""

    spaces: Sequence[Space]
    routes: Sequence[Route] = ()


@dataclass(kw_only=True, eq=False)
class PartPlan(ABC):
    """What arranging a board asks of a part.

    A `scale` of 1 is the size that suits it. Those with a stated `space` ignore the scale.
    """

    keys: PartKeys
    form: str = ""
    legend: Sequence[KeyEntry] = ()
    """What its key has, whatever fits on its spaces."""

    @property
    def grows(self) -> bool:
        """Whether its spaces grow to fill its room."""
        return False

    @abstractmethod
    def sizes(self, scale: float) -> list[Size]:
        """The ways in which it can lie, with the best first."""

    @abstractmethod
    def size_in(self, room: Size) -> Size:
        """How much of this room it takes. If it does not fit, the least that it needs."""

    @abstractmethod
    def lay(self, box: Box) -> Laid:
        """Its spaces, in a box of a size that `size_in` gave."""

    def reworded(
        self, part: BoardPart, wording: BoardWording, spelt_out: Callable[[str], str]
    ) -> Self:
        """The plan for other words, whose spaces have the same neighbours as those of `part`."""
        return self

    def is_legible_in(self, part: BoardPart) -> bool:
        """Whether its words that are on no space read well in a part that was laid for others."""
        return True


class SpaceSize(NamedTuple):
    """How large a space may be, and what suits it best. All three are equal if it was stated."""

    least: float
    best: float
    most: float

    def at(self, scale: float) -> float:
        return self.nearest(self.best * scale)

    def nearest(self, side: float) -> float:
        return min(max(side, self.least), self.most)


@dataclass(kw_only=True, eq=False)
class ScaledPlan(PartPlan, ABC):
    """A part whose size follows that of one space. `shapes` are its sizes for a space of 1 mm."""

    space: SpaceSize
    shapes: Sequence[Size]

    @property
    def grows(self) -> bool:
        return self.space.most > self.space.least and not self.keys.size

    def sizes(self, scale: float) -> list[Size]:
        return [scaled(shape, self.space.at(scale)) for shape in self.shapes]

    def size_in(self, room: Size) -> Size:
        return scaled(*self.shape_in(room))

    def shape_in(self, room: Size) -> tuple[Size, float]:
        """The shape with the largest spaces in this room, and their size."""

        def merit(shape: Size) -> tuple[bool, float, float]:
            side = _largest(shape, room)
            fitting = fits(scaled(shape, self.space.least), room)
            skew = abs(math.log(shape.width * room.height / (shape.height * room.width)))
            return fitting, round(min(side, self.space.most), 3), -skew

        room = Size(max(room.width, 0.1), max(room.height, 0.1))
        shape = max(self.shapes, key=merit)
        return shape, self.space.nearest(_largest(shape, room))


def scaled(size: Size, by: float) -> Size:
    return Size(size.width * by, size.height * by)


def _largest(shape: Size, room: Size) -> float:
    return min(room.width / shape.width, room.height / shape.height)


def first_that_fits(sizes: Sequence[Size], room: Size) -> Size:
    """The first size that fits the room, or else the one that comes nearest."""
    fitting = (size for size in sizes if fits(size, room))
    return next(fitting, None) or max(sizes, key=lambda size: _largest(size, room))


def row_lengths(count: int) -> list[int]:
    """Ways to lay this many things in rows that are about equally full, the longest rows first."""
    rows = {round(1.25**step) for step in range(45)}
    return sorted({math.ceil(count / number) for number in rows} | {1}, reverse=True)
