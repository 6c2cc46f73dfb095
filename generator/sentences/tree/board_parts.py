"""The parts, spinners and fields of the boards that a game's sentences use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from generator.engine import SpaceMap
from generator.model.spinners import Wedge
from generator.sentences.tree.kinds import Kind


@dataclass(eq=False)
class PartKind:
    """A part of a board that the rules use. With `each_player`, every seat has its own.

    Printed spaces and wedges are counted through the whole game, and its own start at `first`.
    """

    name: str
    map: SpaceMap
    each_player: bool
    first: int
    index: int


@dataclass(eq=False)
class SpinnerKind:
    """A spinner that the rules spin."""

    name: str
    wedges: Sequence[Wedge]
    first: int
    index: int


@dataclass(eq=False)
class SpaceField:
    """A field of the spaces, or as its `holder` says, of the wedges, by their printed number."""

    name: str
    kind: Kind
    holder: Kind
    values: Mapping[int, object]

    def has(self, value: object) -> bool:
        return value in self.values.values()


@dataclass
class BoardInPlay:
    """The parts and spinners of a game. `traits` has every word of each printed space or wedge."""

    parts: list[PartKind] = field(default_factory=list)
    spinners: list[SpinnerKind] = field(default_factory=list)
    traits: list[frozenset[str]] = field(default_factory=list)
    holds_cards: bool = False
