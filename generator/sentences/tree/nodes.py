"""The typed tree: what sentences declare, and their phrases and statements, with names resolved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, TypeAlias

from generator.sentences.reading.problems import Origin
from generator.sentences.tree import ops
from generator.sentences.tree.board_parts import SpaceField
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.melds import Meld
from generator.sentences.tree.ops import Action, Fold, Operator

# What a game declares

Holder: TypeAlias = Literal["table", "player", "card", "space"]


@dataclass(eq=False)
class ZoneKind:
    """A zone as declared. With `each_player`, it is one zone for every seat."""

    name: str
    origin: Origin
    sight: Literal["open", "private", "hidden"] = "open"
    each_player: bool = False
    decks: list[str] = field(default_factory=list)
    refills_from: "ZoneKind | None" = None
    leaves_top: bool = False


@dataclass(eq=False)
class Counter:
    """A counter as declared: one for the table, or one for each player, card or space."""

    name: str
    origin: Origin
    holder: Holder
    kind: Kind
    start: "Phrase"
    by_seat: Sequence["Counter"] = ()
    """If each player has it on each space, the counters of the spaces that it is kept in."""
    share: tuple[str, int] | None = None
    """Of one of those, the name as declared, and the seat."""


@dataclass(eq=False)
class Column:
    """A field of the cards, by design.

    A word is held as its stem, and a blank as 0, "" or False. `traits` has every word of each
    design's cell, since a cell may be a list. If any is, `lists` is the same field with a list of
    values for each design.
    """

    name: str
    kind: Kind
    values: Mapping[int, object]
    traits: Mapping[int, frozenset[str]]
    lists: "Column | None" = None
    has_near_numbers: bool = False
    """Whether a cell is a word such as "4+", which may or may not be meant as 4."""

    def has(self, value: object) -> bool:
        """Whether any card has this value, alone or in a list."""
        return value in self.values.values() or any(value in one for one in self.traits.values())


@dataclass(eq=False)
class Definition:
    """A term, or a column of formulas, which has a phrase for each design that has one.

    It is asked of a player, and of a card if it is `about_a_card`.
    """

    name: str
    origin: Origin
    kind: Kind
    about_a_card: bool
    phrase: "Phrase | None" = None
    by_design: "Mapping[int, tuple[Phrase, Origin]]" = field(default_factory=dict)
    size: int = 1
    """How many phrases it stands for, with the terms in it written out."""
    registers: "frozenset[Register]" = frozenset()
    about_a_space: bool = False
    is_personal: bool = False
    """Whether it is a term that reads a zone or counter of the player who is asked."""


@dataclass(eq=False)
class Routine:
    """A named list of statements: the play, a step, an event's sentences, or a card's."""

    name: str
    origin: Origin
    body: "list[Statement]" = field(default_factory=list)
    is_step: bool = False
    is_effect: bool = False
    is_shared: bool = False
    """Whether cards of other names have the same sentences."""
    may_dead_end: bool = False
    """Whether it can fail part-way, and so is offered only if there is a way to finish it."""


@dataclass(eq=False)
class Effects:
    """A column of steps: the routine of each design that has one."""

    name: str
    origin: Origin
    by_design: dict[int, Routine] = field(default_factory=dict)


@dataclass(eq=False)
class SpaceEffects:
    """A field of steps. `numbers` counts each space's among the `routines` from 1, or is 0."""

    numbers: SpaceField
    routines: list[Routine]


# Phrases


class _Leaf:
    """A phrase that is made of no others."""

    operands: "tuple[Phrase, ...]" = ()


@dataclass(frozen=True)
class Constant(_Leaf):
    """A value that is known when the rules are read."""

    kind: Kind
    value: object


@dataclass(frozen=True)
class Register(_Leaf):
    """A variable behind a pronoun or an "as" name. Steps inherit them, and give none back."""

    kind: Kind
    name: str
    is_temporary: bool = False


@dataclass(frozen=True)
class Variable(_Leaf):
    """The card or player that a scan is at, or that a term is asked of."""

    kind: Kind
    number: int


@dataclass(frozen=True)
class Operation:
    """An operator, applied to other phrases."""

    kind: Kind
    op: Operator
    operands: "tuple[Phrase, ...]" = ()


@dataclass(frozen=True)
class Scan:
    """A fold. Its operands are some cards or players, and a phrase about each as `variable`."""

    kind: Kind
    op: Fold
    variable: Variable
    operands: "tuple[Phrase, Phrase]"


@dataclass(frozen=True)
class Lookup:
    """Something declared, of the players or the card in `operands`."""

    kind: Kind
    what: ZoneKind | Counter | Column | SpaceField | Definition | Routine
    operands: "tuple[Phrase, ...]" = ()


Phrase: TypeAlias = Constant | Register | Variable | Operation | Scan | Lookup

ZERO, ONE, TWO = (Constant(Kind.NUMBER, value) for value in (0, 1, 2))
TRUE, FALSE = Constant(Kind.FLAG, True), Constant(Kind.FLAG, False)
NONE = Constant(Kind.WORD, "")

ACTOR = Operation(Kind.PLAYER, ops.ACTOR)
SEATS, STILL_IN = Operation(Kind.PLAYERS, ops.SEATS), Operation(Kind.PLAYERS, ops.STILL_IN)
ASKED_OF, ASKED_ABOUT = Variable(Kind.PLAYER, 0), Variable(Kind.CARD, 1)
ASKED_AT = Variable(Kind.SPACE, 1)

IT, THIS_CARD = Register(Kind.CARD, "it"), Register(Kind.CARD, "this card")
THEM, THE_REST = Register(Kind.CARDS, "them"), Register(Kind.CARDS, "the rest")
THAT_PLAYER, THAT_PILE = Register(Kind.PLAYER, "that player"), Register(Kind.ZONE, "that pile")
THAT_NUMBER = Register(Kind.MIXED, "that number")
THAT_SPACE, THIS_SPACE = Register(Kind.SPACE, "that space"), Register(Kind.SPACE, "this space")
THAT_WEDGE = Register(Kind.WEDGE, "that wedge")
DID = Register(Kind.FLAG, "if you do")


# Statements


@dataclass(frozen=True, eq=False)
class Site:
    """Where a statement was written, and its words there."""

    origin: Origin
    text: str
    rare: bool = False


@dataclass
class Act:
    """An action, applied to phrases."""

    site: Site
    op: Action
    operands: Sequence[Phrase] = ()


@dataclass
class Remember:
    """An assignment of a phrase's value to a register."""

    site: Site
    register: Register
    phrase: Phrase


@dataclass
class Require:
    """A test that must hold to go on: an "Only if", or a "Pay" with its `changes` to counters.

    This, a Choose or an Offer `reports` if "If you do" follows: it sets DID, and skips nothing.
    """

    site: Site
    condition: Phrase
    changes: Sequence[tuple[Lookup, Phrase]] = ()
    reports: bool = False


@dataclass
class Choose:
    """A player's choice of one of `options`, or with a `count`, of that many cards.

    `may_stop` allows fewer, down to `fewest` or else none. If there are too few for a `count` that
    `is_exact`, none is chosen. The cards may have to form a `meld`. A Choose or an Offer that
    `looks_ahead` leaves out the options with which its step cannot be finished.
    """

    site: Site
    register: Register
    options: Phrase
    topic: str
    count: Phrase | None = None
    may_stop: bool = False
    skips: bool = True
    reports: bool = False
    prompt: str = ""
    verb: str = "Choose"
    fewest: Phrase | None = None
    is_exact: bool = False
    meld: Meld | None = None
    is_last_risk: bool = False
    """Whether its step is sure to finish, once it has any option."""
    looks_ahead: bool = False
    rulers: Mapping[object, str] = field(default_factory=dict)
    """If the options are a grid's columns or rows, what the printed board calls each."""

    @property
    def is_all_or_none(self) -> bool:
        return self.is_exact or bool(self.meld and self.fewest)


@dataclass
class Offer:
    """A choice of steps. Declining one that is `optional` skips the rest only if it `skips`."""

    site: Site
    steps: Sequence[Routine]
    optional: bool = False
    repeated: bool = False
    skips: bool = False
    reports: bool = False
    prompt: str = ""
    looks_ahead: bool = False


@dataclass
class Call:
    """A "Do" of a step, or of a `card`'s cell in a column of steps."""

    site: Site
    what: Routine | Effects
    card: Phrase | None = None


class Exit(Enum):
    """What a sentence can leave early."""

    TURN, ROUND, GAME, REPEAT = range(4)


@dataclass
class Leave:
    """A jump out of the turn, the round, the game or the nearest "Repeat"."""

    site: Site
    what: Exit


@dataclass
class If:
    """An "If" or "Unless", with its "Otherwise"."""

    site: Site
    condition: Phrase
    body: "list[Statement]" = field(default_factory=list)
    otherwise: "list[Statement]" = field(default_factory=list)


@dataclass
class Repeat:
    """A loop. `limit` is how many times, or a condition to stop at."""

    site: Site
    limit: Phrase
    body: "list[Statement]" = field(default_factory=list)


@dataclass
class TakeTurns:
    """A loop that passes the turn round the table."""

    site: Site
    until: Phrase
    finishes_round: bool = False
    body: "list[Statement]" = field(default_factory=list)


@dataclass
class EachPlayer:
    """A loop in which each player acts. Those who are knocked out meanwhile are passed over."""

    site: Site
    players: Phrase
    at_once: bool = False
    body: "list[Statement]" = field(default_factory=list)


@dataclass
class ForEach:
    """A loop that puts each of `items` in a register. Whoever is acting stays the same."""

    site: Site
    register: Register
    items: Phrase
    body: "list[Statement]" = field(default_factory=list)


Failing: TypeAlias = Require | Choose | Offer
Heading: TypeAlias = If | Repeat | TakeTurns | EachPlayer | ForEach
Statement: TypeAlias = Act | Remember | Failing | Call | Leave | Heading
