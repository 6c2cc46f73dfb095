"""The features that a move has from the space that it is about, and the board's context.

A move is about the space that it picks, or where its card lies. One that picks a row or the like is
about the first and the last empty space there. Any other is about where the mover's pawn would
land if it advanced by the move's number or rank, or else where the pawn stands.
"""

from collections.abc import Sequence
from functools import partial

from generator.engine.board_observation import BoardObservation
from generator.engine.observation import ObservationReader
from generator.playtesting.learning.cards import TOP_LEVEL, CardIndex, Memo
from generator.playtesting.learning.geometry import (
    NO_PATTERN,
    PATTERN,
    SHAPE,
    Geometry,
    Patterns,
    signed_size,
)
from generator.playtesting.learning.subjects import COUNTS, FLAGS, QUARTERS, pack

_MOST_AMOUNTS, _MOST_PAWNS, _FARTHEST = 4, 4, 1000
_WHOSE = ("own", "partners'", "rivals'", "the table's")
_CARDS = (
    "face up",
    "face down",
    "face up beside",
    "face down beside",
    "ranks beside",
    "same group beside",
    "same family beside",
    "same group under",
)
_SIGNED: Memo[int, bytes] = Memo(lambda quarters: pack(signed_size(quarters / 4)))


class SpaceFeatures:
    """All that stays the same through a game. `names` are those of a move's features."""

    def __init__(self, reader: ObservationReader, cards: CardIndex) -> None:
        self.reader, self.cards, self.geometry = reader, cards, Geometry(reader.parts)
        most = 200_000 // len(self.geometry.places) + reader.kit.players
        self.patterns = Memo(partial(Patterns, self.geometry), most)
        """By a seat and its marks."""
        self.beside_pawns = Memo(self._beside_pawns)
        names = [*self.geometry.trait_names, "own part"]
        if reader.has_marks:
            names += ["own mark", "rival's mark"]
            names += [f"{does} {name}" for does in ("makes", "blocks") for name in PATTERN]
        if reader.has_pawns:
            names += [f"{whose} pawn {at}" for whose in _WHOSE for at in ("on", "away", "behind")]
        for name in reader.amount_names[:_MOST_AMOUNTS]:
            names += [f"{name} on", f"any {name} on", f"{name} beside"]
        if reader.has_cards_on_spaces:
            names += [*_CARDS, *(f"card's {name}" for name in cards.traits)]
        self.blank = bytes(len(names))
        ends = ("space", "first space") if reader.picks_several else ("space",)
        self.names = [f"{end}: {name}" for end in ends for name in names]
        own = [*SHAPE, "along"]
        self.context_names = [f"{whose} {name}" for whose in ("own", "rivals'") for name in own]
        self.card_traits = [
            pack(*(one.traits.get(name, 0) for name in cards.traits)) for one in cards.by_serial
        ]

    def _beside_pawns(self, placed: tuple[int, tuple[int, ...]]) -> bytes:
        """Whether one is on a space, the steps from the nearest, and its lead over the leader."""
        (space, pawns), geometry = placed, self.geometry
        if not pawns:
            return bytes(3)
        ways = [geometry.distances[pawn].get(space) for pawn in pawns]
        away = min([steps for steps in ways if steps is not None], default=0)
        ahead = min([geometry.ahead(pawn, space) for pawn in pawns])
        return FLAGS[space in pawns] + COUNTS[away] + _SIGNED[4 * ahead]

    def standing(self, board: BoardObservation, seat: int) -> list[int]:
        """A seat's `SHAPE`, and how far along their tracks its pawns are, in whole numbers."""
        geometry = self.geometry
        along = sum(n - geometry.firsts[n] for n in board.pawns[seat] if geometry.is_on_track(n))
        return [*self.patterns[seat, board.marks[seat]].shape, QUARTERS[along]]


class BoardPosition:
    """The board at one turn, as its mover sees it."""

    def __init__(self, features: SpaceFeatures, board: BoardObservation, seat: int) -> None:
        self._features, self._board, self._seat = features, board, seat
        self._geometry, seats = features.geometry, range(len(board.marks))
        side = features.reader.sides.side_of(seat)
        self._rivals = [one for one in seats if one not in side]
        self._own_marks = frozenset().union(*(board.marks[one] for one in side))
        self._own = features.patterns[seat, board.marks[seat]]
        self._theirs = [features.patterns[one, board.marks[one]] for one in self._rivals]
        holders = [seat], [one for one in side if one != seat], self._rivals, [len(seats)]
        self._pawns = [
            tuple([space for one in some for space in board.pawns[one][:_MOST_PAWNS]])
            for some in holders
        ]
        self._taken = {*board.face_up, *board.face_down}.union(*board.marks, *board.pawns)
        self._lying = {serial: space for space, serial in board.face_up.items()}
        self._rows = Memo(self._row)

    def context(self) -> list[int]:
        own = self._features.standing(self._board, self._seat)
        theirs = [self._features.standing(self._board, one) for one in self._rivals]
        return [*own, *map(max, zip([0] * len(own), *theirs, strict=True))]

    def row(self, spaces: Sequence[int], card: int | None, rank: float | None) -> bytes:
        """The sizes of the features of a move that names these, in the order of their names."""
        first = last = None
        if len(spaces) > 1:
            empty = [space for space in spaces if self._is_empty(space)] or spaces
            first, last = empty[0], empty[-1]
        elif spaces:
            last = spaces[0]
        elif card in self._lying:
            last = self._lying[card]
        elif pawns := self._pawns[0] or self._pawns[-1]:
            last = next(filter(self._geometry.is_on_track, pawns), pawns[0])
            if rank and abs(rank) < _FARTHEST and self._geometry.is_on_track(last):
                last = self._geometry.advanced(last, int(rank))
        rows = self._rows
        return rows[last] + rows[first] if self._features.reader.picks_several else rows[last]

    def _is_empty(self, space: int) -> bool:
        if space in self._taken:
            return False
        # Where there are marks, a counter may be a yield that lies on every space.
        return self._features.reader.has_marks or not any(one[space] for one in self._board.amounts)

    def _row(self, space: int | None) -> bytes:
        if space is None:
            return self._features.blank
        geometry, reader = self._geometry, self._features.reader
        pieces = [geometry.traits[space], FLAGS[geometry.places[space][0].owner == self._seat]]
        if reader.has_marks:
            is_theirs = any(space in self._board.marks[one] for one in self._rivals)
            theirs = [patterns[space] for patterns in self._theirs] or [NO_PATTERN]
            blocks = theirs[0] if len(theirs) == 1 else bytes(map(max, *theirs))
            pieces += FLAGS[space in self._own_marks], FLAGS[is_theirs], self._own[space], blocks
        if reader.has_pawns:
            pieces += [self._features.beside_pawns[space, pawns] for pawns in self._pawns]
        for amounts in self._board.amounts[:_MOST_AMOUNTS]:
            here = QUARTERS[amounts[space]]
            beside = sum([QUARTERS[amounts[other]] for other in geometry.neighbours[space]])
            pieces += _SIGNED[here], FLAGS[bool(here)], _SIGNED[beside]
        if reader.has_cards_on_spaces:
            pieces.append(self._beside_cards(space))
        return b"".join(pieces)

    def _beside_cards(self, space: int) -> bytes:
        """The `_CARDS` features, then the traits of the card on it."""
        board, cards = self._board, self._features.cards
        neighbours, top = self._geometry.neighbours[space], board.face_up.get(space)
        beside = [cards.by_serial[board.face_up[n]] for n in neighbours if n in board.face_up]
        serial = top if board.card is None else board.card
        own = None if serial is None else cards.by_serial[serial]
        under = None if top is None or top == serial else cards.by_serial[top]
        counts = (
            top is not None,
            space in board.face_down,
            len(beside),
            sum(other in board.face_down for other in neighbours),
            sum(one.level for one in beside) * 4 // TOP_LEVEL,
            sum(one.group == own.group for one in beside) if own else 0,
            sum(one.family == own.family for one in beside) if own else 0,
            bool(own and under and under.group == own.group),
        )
        traits = bytes(len(cards.traits)) if top is None else self._features.card_traits[top]
        return b"".join(map(COUNTS.__getitem__, counts)) + traits
