"""The board of a game in sentences, as the learned bot and the report read it."""

from collections.abc import Mapping, Sequence
from typing import Any

from generator.engine import Move, State
from generator.engine.board_observation import BoardObservation
from generator.sentences.compiling.layout import Layout
from generator.sentences.compiling.moves import Pick
from generator.sentences.running.space_uses import SpaceCounter
from generator.sentences.running.state import SentenceState
from generator.sentences.tree.board_parts import SpaceField
from generator.sentences.tree.kinds import NOWHERE, Kind
from generator.sentences.tree.nodes import IT, Choose, Lookup
from generator.sentences.tree.walk import every_statement, phrases_in

_OWNERS = (Kind.PLAYER, Kind.PLAYERS)
_VALUES = (Kind.NUMBER, Kind.WORD, Kind.MIXED)


class BoardReader:
    """Reads what is public. Of the cards that lie face down, it only sees where there are any."""

    def __init__(self, layout: Layout) -> None:
        self._layout, counters = layout, layout.space_counters
        self.marks = [first for counter, first in counters if counter.kind in _OWNERS]
        self.amounts = {one.name: first for one, first in counters if one.kind not in _OWNERS}
        shares = {one.share: first for one, first in counters if one.share}
        self._amounts_by_seat = [
            [
                shares[one.share[0], (one.share[1] + seat) % len(layout.seats)] if one.share else at
                for one, at in counters
                if one.kind not in _OWNERS
            ]
            for seat in layout.seats
        ]
        """Where each player has a count on every space, the observer's own comes first."""
        self.chosen_fields = [
            phrase.what
            for choice in every_statement(layout.program.routines)
            if isinstance(choice, Choose) and choice.register.kind in _VALUES
            for phrase in phrases_in(choice.options)
            if isinstance(phrase, Lookup) and isinstance(phrase.what, SpaceField)
            if phrase.what.holder is Kind.SPACE
        ]
        """Those that a player chooses a value of, such as a column."""

    def spaces_of(self, seat: int, move: Pick) -> tuple[int, ...]:
        """The space that a move picks, or all that have the value that it picks."""
        if move.space is not None:
            return (move.space,)
        fields = [] if move.card else [one for one in self.chosen_fields if one.has(move.answer)]
        if not fields:
            return ()
        field = next((one for one in fields if one.name in move.heading), fields[0])
        board = self._layout.board
        spaces = board.in_play(seat)
        return tuple(n for n in spaces if field.values.get(board.printed[n]) == move.answer)

    def observe(
        self, state: SentenceState, zones: Sequence[Sequence[Any]], seat: int
    ) -> BoardObservation:
        layout, counters, count = self._layout, state.counters, self._layout.board.count
        marks: list[list[int]] = [[] for _ in layout.seats]
        for first in self.marks:
            for space, owners in enumerate(counters[first : first + count]):
                if owners != ():
                    for owner in [owners] if isinstance(owners, int) else owners:
                        marks[owner].append(space)
        pawns: list[list[int]] = [[] for _ in range(len(layout.seats) + 1)]
        for address in layout.pawns:
            if counters[address] != NOWHERE:
                holder = layout.counters[address][1]
                pawns[-1 if holder is None else holder].append(counters[address])
        firsts = self._amounts_by_seat[seat]
        amounts = [list(map(_amount, counters[at : at + count])) for at in firsts]
        on_spaces = zones[layout.first_space_zone :]
        return BoardObservation(
            list(map(frozenset, marks)),
            pawns,
            amounts,
            {space: cards[-1] for space, cards in enumerate(on_spaces[::2]) if cards},
            {space for space, cards in enumerate(on_spaces[1::2]) if cards},
            self._card_in_question(state, zones, seat),
        )

    def _card_in_question(
        self, state: SentenceState, zones: Sequence[Sequence[Any]], seat: int
    ) -> int | None:
        """The card that "it" stands for, if it lies where the seat sees it."""
        card: int = state.frame[state.code.registers[IT]]
        if not self._layout.has_cards_on_spaces or card not in range(len(self._layout.cards)):
            return None
        zone = state.table.where[card]
        return card if seat in self._layout.zones[zone].viewers and card in zones[zone] else None


class SentenceTally:
    """Reads the counts of a game that was started while spaces were being counted."""

    def watch(self, state: State, _seat: int, _moves: Sequence[Move], move: Move) -> None:
        assert isinstance(move, Pick)
        if move.space is not None:
            _counter_of(state).space_is_chosen(move.space)

    def uses(self, ended: State) -> Mapping[int, int]:
        assert isinstance(ended, SentenceState)
        return _counter_of(ended).uses(ended.starting)


def _amount(value: object) -> float:
    return value if isinstance(value, int | float) else bool(value)


def _counter_of(state: State) -> SpaceCounter:
    assert isinstance(state, SentenceState) and isinstance(state.observer, SpaceCounter)
    return state.observer
