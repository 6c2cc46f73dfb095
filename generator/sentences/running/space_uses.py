"""Counts the uses of spaces, for `validate` and the report."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from generator.sentences.running.layers.machine import Machine
from generator.sentences.running.observers import Observer
from generator.sentences.tree.kinds import NOWHERE, Kind


class SpaceCounter(Observer):
    """An observer that counts a use when a space is chosen, a pawn stops there, or what lies on
    it changes or is looked at. All that one player does to one space in a row is one use.
    """

    state: Machine

    def __init__(self) -> None:
        self.forget_uses()

    def forget_uses(self) -> None:
        self._uses: Counter[int] = Counter()
        self._last: tuple[int, int] | None = None

    def uses(self, starting: Sequence[Any]) -> Counter[int]:
        """By space. A pawn's place among the `starting` counters is one too."""
        starts = (starting[address] for address in self.state.layout.pawns)
        return self._uses + Counter(space for space in starts if space != NOWHERE)

    def space_is_chosen(self, space: int) -> None:
        self._last = None
        self.space_is_used(space)

    def space_is_used(self, space: int) -> None:
        if space != NOWHERE and self._last != (space, self.state.me):
            self._last = space, self.state.me
            self._uses[space] += 1

    def counter_changes(self, address: int, old: Any, new: Any) -> None:
        counter, holder = self.state.layout.counters[address]
        if counter and old != new:
            if counter.holder == "space" and holder is not None:
                self.space_is_used(holder)
            elif counter.kind is Kind.SPACE:
                self.space_is_used(new)

    def cards_move(self, cards: Sequence[int], source: int, to: int, under: bool) -> None:
        for zone in (source, to) if cards else ():
            self._zone_is_used(zone)

    def cards_are_shown(self, cards: Sequence[int], zone: int, seats: Collection[int]) -> None:
        self._zone_is_used(zone)

    def _zone_is_used(self, zone: int) -> None:
        if (place := zone - self.state.layout.first_space_zone) >= 0:
            self.space_is_used(place // 2)
