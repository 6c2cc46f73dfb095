""" "Each player at once". Seats really act one after another, and each is shown the table as it
was when they began, with only its own changes made."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from generator.sentences.compiling.blocks import Block, Frame


class Snapshot(NamedTuple):
    """The zones and counters as `seat` began to act, and how long the table's log was."""

    seat: int
    zones: Sequence[Sequence[int]]
    counters: Sequence[Any]
    events: int


class AtOnce(NamedTuple):
    """The loop is in the step at `depth`, starts each seat at `head`, with the rest in `slot`."""

    depth: int
    slot: int
    head: Block
    rounds: int
    registers: Frame
    snapshots: tuple[Snapshot, ...] = ()


def with_own_changes(
    start: Snapshot, before: Snapshot, after: Snapshot
) -> tuple[list[list[int]], list[Any]]:
    """The zones and counters of `start`, changed as one seat changed `before` into `after`."""
    moved = {
        card
        for old, new in zip(before.zones, after.zones, strict=True)
        if old != new
        for card in set(new).difference(old)
    }
    zones = []
    for first, old, new in zip(start.zones, before.zones, after.zones, strict=True):
        if first == old:
            zones.append(list(new))
        else:
            kept = [card for card in first if card not in moved]
            zones.append(kept + [card for card in new if card in moved])
    counters = [
        _changed(first, old, new)
        for first, old, new in zip(start.counters, before.counters, after.counters, strict=True)
    ]
    return zones, counters


def _changed(first: Any, old: Any, new: Any) -> Any:
    if old == new:
        return first
    are_numbers = all(type(value) in (int, float) for value in (first, old, new))
    return first + new - old if are_numbers and first != old else new
