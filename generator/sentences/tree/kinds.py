"""The types of phrases, and the value of each that stands for nothing."""

from enum import Enum


class Kind(Enum):
    """The type of a phrase. Its value is how messages name it."""

    NUMBER = "a number"
    WORD = "a word"
    MIXED = "a number or a word"
    FLAG = "a yes or no"
    CARD = "one card"
    CARDS = "cards"
    PLAYER = "one player"
    PLAYERS = "players"
    ZONE = "a pile"
    LIST = "a list"
    SPACE = "one space"
    SPACES = "spaces"
    WEDGE = "a wedge"

    @property
    def is_list(self) -> bool:
        return BLANKS.get(self) == ()

    @property
    def may_be_unnamed(self) -> bool:
        """Whether its register holds None until it is named, and is an error to read till then."""
        return not (self.is_list or self in (Kind.CARD, Kind.FLAG, Kind.SPACE))


NOWHERE = -1
"""The space of a pawn that is off the board, and the one beyond an edge."""

SINGLE = {Kind.CARDS: Kind.CARD, Kind.PLAYERS: Kind.PLAYER, Kind.SPACES: Kind.SPACE}
BLANKS: dict[Kind, object] = {
    Kind.NUMBER: 0, Kind.FLAG: False, Kind.WORD: "", Kind.MIXED: "", Kind.CARD: -1,
    Kind.CARDS: (), Kind.PLAYERS: (), Kind.LIST: (), Kind.SPACE: NOWHERE, Kind.SPACES: (),
}  # fmt: skip
"""The value of each kind that stands for nothing. One player, or one pile, has none."""
