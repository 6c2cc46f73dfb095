"""Observations for the learned bot, read straight from the zones and counters of a game.

A view would say the same, but it works out every seat's knowledge and words every card.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from generator.engine import Move, Rules, State, Turn
from generator.engine.board_observation import BoardObservation, ObservedPart, SpaceTally
from generator.engine.observation import (
    Labels,
    Observation,
    ObservationReader,
    Option,
    Owner,
    ZoneLabel,
)
from generator.model.values import is_number
from generator.sentences.compiling.layout import Layout
from generator.sentences.compiling.moves import Pick
from generator.sentences.running.board_reader import BoardReader, SentenceTally
from generator.sentences.running.layers.at_once import with_changes
from generator.sentences.running.state import SentenceState
from generator.sentences.tree import ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.program import Program
from generator.sentences.tree.walk import every_statement, is_act

_NUMERIC = (Kind.NUMBER, Kind.FLAG, Kind.MIXED)
_ON_THE_TABLE = ("table", "player")


class TableReader(ObservationReader):
    """Observes a game in sentences."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        start = rules.start(Random(0))
        assert isinstance(start, SentenceState)
        layout = self._layout = start.layout
        self._sights = [_Sight(layout, seat) for seat in layout.seats]
        self.labels = self._sights[0].labels
        self._options: list[dict[int, Option]] = [{} for _ in layout.seats]
        self._parts = [_part_of(layout, owner) for owner in (*layout.seats, None)]
        self._spans = [
            (first, first + (len(layout.seats) if kind.each_player else 1))
            for kind, first in layout.first_zone.items()
        ]
        self.has_rounds = layout.program.is_won_on_score and _shuffles(layout.program)
        self._first_sizes = self._sizes(start)
        self._first_counters = start.counters
        board = self._board = BoardReader(layout)
        self.parts = [ObservedPart(one.name, one.map, one.owner) for one in layout.board.copies]
        self.amount_names, self.picks_several = list(board.amounts), bool(board.chosen_fields)
        self.has_marks, self.has_pawns = bool(board.marks), bool(layout.pawns)
        self.has_cards_on_spaces = layout.has_cards_on_spaces

    def observe(self, turn: Turn) -> Observation:
        state, sight = turn._state, self._sights[turn.seat]
        assert isinstance(state, SentenceState)
        zones, counters = _seen_by_mover(state), state.counters
        numbers = [counters[address] for address in sight.counters]
        for addresses in sight.others_counters:
            numbers.append(max([counters[address] for address in addresses], default=0))
        for unseen in sight.unseen_zones:
            numbers.append(sum([len(zones[zone]) for zone in unseen]))
        return Observation(
            [
                zones[seen[0]] if len(seen) == 1 else [card for z in seen for card in zones[z]]
                for seen in sight.zones
            ],
            numbers,
            [self._layout.value_text(counters[address]) for address in sight.words],
        )

    def options(self, turn: Turn) -> list[Option]:
        known = self._options[turn.seat]
        return [known.get(id(move)) or self._option(turn.seat, move) for move in turn.moves]

    def _option(self, seat: int, move: Move) -> Option:
        """Describes a move. Its menu keeps it for good, so its id stays its own."""
        assert isinstance(move, Pick)
        answer = None if move.card or move.space is not None else move.answer
        is_amount = is_number(answer) and move.words.endswith(f" {move.space_id or answer}")
        words = self.words_from(seat, move.words)
        option = self._options[seat][id(move)] = Option(
            move.heading,
            words,
            tuple(move.uses()),
            answer if is_amount else None,
            self._layout.value_text(answer) if isinstance(answer, str) else None,
            self._board.spaces_of(seat, move),
        )
        return option

    def observe_board(self, state: State, seat: int) -> BoardObservation:
        assert isinstance(state, SentenceState)
        return self._board.observe(state, _seen_by_mover(state), seat)

    def new_tally(self) -> SpaceTally:
        return SentenceTally()

    def observe_all(self, state: State) -> list[Observation]:
        assert isinstance(state, SentenceState)
        zones, counters = state.zones, state.counters
        return [
            Observation([zones[zone] for zone in own], [counters[at] for at in addresses])
            for own, addresses in self._parts
        ]

    def _sizes(self, state: SentenceState) -> list[int]:
        sizes = list(map(len, state.zones))
        return [sum(sizes[first:end]) for first, end in self._spans]

    def starts_a_round(self, state: State) -> bool:
        """Whether the zones are as full as at the first move, and all but the scores are reset."""
        assert isinstance(state, SentenceState)
        if not self.has_rounds:
            return False
        (first, end), zones = self._spans[-1], state.zones
        if sum(map(len, zones[first:end])) != self._first_sizes[-1]:
            return False
        if self._sizes(state) != self._first_sizes:
            return False
        parts = state.score_parts()
        return all(
            now == then or now in parts[holder or 0].values()
            for (counter, holder), now, then in zip(
                self._layout.counters, state.counters, self._first_counters, strict=True
            )
            if counter and counter.holder == "player"
        )


class _Sight:
    """The zones and counters that one seat looks at. Its rivals' are taken together, as are its
    partners'. Of a zone that it cannot see, it counts the cards.
    """

    def __init__(self, layout: Layout, seat: int) -> None:
        others: dict[str, list[int]] = {}
        if any(len(side) > 1 for side in layout.sides):
            others["partners'"] = [one for one in layout.sides[seat] if one != seat]
        if len(set(layout.sides)) > 1:
            others["rivals'"] = [one for one in layout.seats if one not in layout.sides[seat]]
        seen, unseen = _zones_for(seat, layout, others)
        counters: dict[str, int] = {}
        others_counters: dict[str, list[int]] = {}
        words: dict[str, int] = {}
        for counter, first in layout.first_counter.items():
            own = first + seat if counter.holder == "player" else first
            if counter.holder in _ON_THE_TABLE and counter.kind in _NUMERIC:
                counters[counter.name] = own
            if counter.holder in _ON_THE_TABLE and counter.kind in (Kind.WORD, Kind.MIXED):
                words[counter.name] = own
            elif counter.holder == "player" and counter.kind in _NUMERIC:
                for whose, seats in others.items():
                    others_counters[f"{whose} {counter.name}"] = [first + one for one in seats]
        self.zones, self.unseen_zones = list(seen.values()), list(unseen.values())
        self.counters, self.words = list(counters.values()), list(words.values())
        self.others_counters = list(others_counters.values())
        numbers = [*counters, *others_counters, *unseen]
        self.labels = Labels(list(seen), numbers, list(words), len(counters))


def _zones_for(
    seat: int, layout: Layout, others: dict[str, list[int]]
) -> tuple[dict[ZoneLabel, list[int]], dict[str, list[int]]]:
    """The zones whose cards a seat sees, and those whose size alone it knows."""
    seen: dict[ZoneLabel, list[int]] = {}
    unseen: dict[str, list[int]] = {}
    for kind, first in layout.first_zone.items():
        holders: list[tuple[str, Owner, list[int]]] = [("the", "shared", [0])]
        if kind.each_player:
            holders = [("own", "own", [seat])]
            holders += [(whose, "others", seats) for whose, seats in others.items()]
        for whose, owner, seats in holders:
            name, zones = f"{whose} {kind.name}", [first + one for one in seats]
            if kind.sight == "open" or (kind.sight == "private" and owner == "own"):
                seen[ZoneLabel(name, owner)] = zones
            else:
                unseen[f"size of {name}"] = zones
    return seen, unseen


def _part_of(layout: Layout, owner: int | None) -> tuple[list[int], list[int]]:
    """The zones and the numeric counters of a seat, or with None the shared ones."""
    zones = [n for n, zone in enumerate(layout.zones) if layout.kinds[n] and zone.owner == owner]
    counters = [
        address
        for address, (counter, holder) in enumerate(layout.counters)
        if holder == owner
        and (counter is None or (counter.holder in _ON_THE_TABLE and counter.kind in _NUMERIC))
    ]
    return zones, counters


def _seen_by_mover(state: SentenceState) -> Sequence[Sequence[Any]]:
    """The zones, without what others have done while all act at once."""
    at_once = state.at_once
    if at_once is None or at_once.given.zones is at_once.start.zones:
        return state.zones
    return with_changes(at_once.start.zones, state.changes_so_far())


def _shuffles(program: Program) -> bool:
    """Whether the rules shuffle. If not, zones may be as full as at first and hold the past."""
    return any(is_act(one, ops.SHUFFLE) for one in every_statement(program.routines))
