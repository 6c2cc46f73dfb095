"""A whole game as a typed tree, and the events that its sentences wait for."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from generator.sentences.reading.problems import Origin
from generator.sentences.tree.board_parts import BoardInPlay
from generator.sentences.tree.nodes import Counter, Effects, Phrase, Register, Routine, ZoneKind


class Event(StrEnum):
    """What sentences under "when" can wait for."""

    KNOCKED_OUT = auto()
    TURN_STARTS = auto()
    TURN_ENDS = auto()
    ENTERS = auto()
    LEAVES = auto()


@dataclass(frozen=True)
class Trigger:
    """The routine that an event runs. `zone` is the one that a card enters or leaves."""

    event: Event
    routine: Routine
    zone: ZoneKind | None = None


@dataclass
class Program:
    """A whole game, for any number of players. Each tie-break has a sign: 1 if highest wins."""

    zones: list[ZoneKind]
    counters: list[Counter]
    play: Routine
    routines: list[Routine]
    spellings: dict[str, str]
    """Each word as the designer wrote it, by its stem."""
    traits: dict[int, frozenset[str]]
    """Every word of each design's fields."""
    board: BoardInPlay
    effects: list[Effects] = field(default_factory=list)
    triggers: list[Trigger] = field(default_factory=list)
    score: dict[str, tuple[Phrase, Origin]] = field(default_factory=dict)
    is_won_on_score: bool = True
    plays_for_score: bool = False
    lowest_wins: bool = False
    last_standing: bool = False
    tie_breaks: list[tuple[Phrase, int, Origin]] = field(default_factory=list)
    cooperative: bool = False
    ends_in_a_loss: bool = False
    scratch: frozenset[Counter] = frozenset()
    """The counters that mean nothing to a player, since each use of them starts afresh."""
    secret_values: frozenset[Register] = frozenset()
    """The registers that may hold what was worked out from hidden cards."""
