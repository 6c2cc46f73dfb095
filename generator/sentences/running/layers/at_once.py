"""Merges what the seats did in an "Each player at once".

Seats really act one after another. Each is given the table as it was when they all began, and their
changes are put together at the end. Only the shared zones cannot wait: two seats that draw must get
different cards.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from generator.engine import list_text, player_name
from generator.problems import Refusal
from generator.sentences.compiling.blocks import Block, StackFrame
from generator.sentences.compiling.layout import Layout
from generator.sentences.table.zones import REMOVED
from generator.sentences.tree.ops import CounterClaim

Zones = Sequence[list[int]]

IN_TURN = (
    'If they go in turn, leave out "at once". Otherwise let each choose at once, and do this '
    "afterwards."
)


class Snapshot(NamedTuple):
    """The zones and counters at one moment, and how long the table's log was. It never changes."""

    zones: Zones
    counters: Sequence[Any]
    events: int


class SeatChanges(NamedTuple):
    """What one seat did: the table that it was given, and the table that it left."""

    seat: int
    before: Snapshot
    after: Snapshot
    changed_zones: Sequence[int]
    claims: Mapping[int, CounterClaim]


@dataclass(slots=True)
class AtOnce:
    """An "Each player at once" that is running. Its values are replaced, never changed in place.

    Its loop is in the step at `depth`, starts each seat at `head`, and has the rest in `slot`.
    `zones` has the changes of the `finished` seats put together. The `seat` that is acting was
    `given` a table, and has made `claims`.
    """

    depth: int
    slot: int
    head: Block
    rounds: int
    registers: StackFrame
    start: Snapshot
    zones: Zones
    given: Snapshot
    claims: Mapping[int, CounterClaim]
    seat: int | None = None
    finished: tuple[SeatChanges, ...] = ()
    lacks_open_cards: bool = False
    """Whether an earlier seat has taken a card that lay face up for everyone."""
    ends_the_game: bool = False


def zones_for_next_seat(start: Zones, now: Zones, layout: Layout) -> Zones:
    """The zones of the `start`, less the cards that earlier seats took from shared ones.

    Those are set aside meanwhile. A shared face-down pile is as it is `now`.
    """
    changed = [zone for zone in layout.shared_zones if start[zone] != now[zone]]
    if not changed:
        return start
    piles = [zone for zone in changed if not layout.zones[zone].viewers]
    in_piles = {card for zone in piles for card in now[zone]}
    taken = {card for zone in changed for card in set(start[zone]).difference(now[zone])}
    gone = taken | in_piles
    zones = [[card for card in cards if card not in gone] for cards in start]
    for zone in piles:
        zones[zone] = now[zone]
    zones[REMOVED] += sorted(taken - in_piles)
    return zones


def with_changes(zones: Zones, changes: SeatChanges) -> Zones:
    """These zones, after one seat's moves of cards."""
    changed = list(zones)
    for card, to in _moved_from_elsewhere(zones, changes):
        changed = [
            [one for one in cards if one != card or zone == to]
            for zone, cards in enumerate(changed)
        ]
    for zone in changes.changed_zones:
        old, new = changes.before.zones[zone], changes.after.zones[zone]
        changed[zone] = new if changed[zone] == old else _merged(changed[zone], old, new)
    return changed


def refuse_shared_cards(zones: Zones, changes: SeatChanges, layout: Layout) -> None:
    """Raises a Refusal if an earlier seat has sent one of the same cards somewhere else."""
    for card, to in _moved_from_elsewhere(zones, changes):
        if card not in zones[to]:
            raise Refusal(
                f"{player_name(changes.seat)} and another player both moved one "
                f"{layout.labels[card]} at once, and the rules do not say who is first. {IN_TURN}"
            )


def _moved_from_elsewhere(zones: Zones, changes: SeatChanges) -> Iterator[tuple[int, int]]:
    """Each card that a seat moved which is not where the seat found it, with the zone it got."""
    before, after = changes.before.zones, changes.after.zones
    for zone in changes.changed_zones:
        if before[zone] != zones[zone]:
            for card in sorted(set(before[zone]).difference(after[zone], zones[zone])):
                yield card, next(to for to in changes.changed_zones if card in after[to])


def _merged(other: list[int], old: list[int], new: list[int]) -> list[int]:
    """A zone that one seat changed from `old` to `new`, and others from `old` to `other`."""
    were_there = set(old)
    stayed = were_there.intersection(other, new)
    order = [card for card in new if card in stayed]
    if order == [card for card in old if card in stayed]:  # this seat did not shuffle it
        order = [card for card in other if card in stayed]
    for cards in (other, new):
        bottom = next((at for at, card in enumerate(cards) if card in were_there), 0)
        order = [*cards[:bottom], *order, *(c for c in cards[bottom:] if c not in were_there)]
    return list(dict.fromkeys(order))


def counters_after(at_once: AtOnce, layout: Layout) -> Iterator[tuple[int, Any, int]]:
    """Each counter that was changed: its address, its value, and how many seats changed it."""
    start = at_once.start.counters
    changers: dict[int, list[SeatChanges]] = {}
    for changes in at_once.finished:
        now = changes.after.counters
        if now == start and not changes.claims:
            continue
        for address in {
            *changes.claims,
            *(at for at, value in enumerate(now) if value != start[at]),
        }:
            changers.setdefault(address, []).append(changes)
    for address, by_seat in sorted(changers.items()):
        yield address, _value_after(address, start[address], by_seat, layout), len(by_seat)


def _value_after(address: int, first: Any, by_seat: Sequence[SeatChanges], layout: Layout) -> Any:
    values = [changes.after.counters[address] for changes in by_seat]
    if len(by_seat) == 1:
        return values[0]
    claims = [changes.claims.get(address) for changes in by_seat]
    is_set = [claim in (CounterClaim.SETS, CounterClaim.RECALCULATES) for claim in claims]
    settings = [value for value, sets in zip(values, is_set, strict=True) if sets]
    agree = len(settings) < 2 or (
        len(set(settings)) == 1 and CounterClaim.RECALCULATES not in claims
    )
    total = settings[0] if settings else first
    if type(first) in (int, float) and all(type(value) in (int, float) for value in values):
        total += sum(value - first for value, sets in zip(values, is_set, strict=True) if not sets)
        agree = agree and not (CounterClaim.SPENDS in claims and total < 0)
    elif not settings:
        total = values[0]
    if not agree:
        who = list_text(player_name(changes.seat) for changes in by_seat)
        raise Refusal(
            f"{who} changed {layout.counter_name(address)} at once, and the result depends on "
            f"who is first. {IN_TURN}"
        )
    return total
