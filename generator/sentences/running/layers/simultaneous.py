"""Runs "Each player at once": it starts each seat on the same table, and joins what they did."""

from collections.abc import Sequence
from random import Random

from generator.problems import Refusal
from generator.sentences.compiling.blocks import Block, Code, StackFrame
from generator.sentences.compiling.layout import Layout
from generator.sentences.running.layers.at_once import (
    AtOnce,
    SeatChanges,
    Snapshot,
    counters_after,
    refuse_shared_cards,
    with_changes,
    zones_for_next_seat,
)
from generator.sentences.running.layers.space_acts import SpaceActs
from generator.sentences.running.layers.turns import Round
from generator.sentences.running.observers import Observer
from generator.sentences.tree.ops import CounterClaim


class Simultaneous(SpaceActs):
    """The layer of the state that lets seats act at once."""

    def __init__(self, layout: Layout, code: Code, rng: Random, observer: Observer | None) -> None:
        super().__init__(layout, code, rng, observer)
        self.at_once: AtOnce | None = None
        self._first_registers: StackFrame = []

    def begin_at_once(self, slot: int, head: Block, are_apart: bool) -> bool:
        """Starts to keep secrets. False inside another "at once", which already keeps them.

        If the seats `are_apart`, and nobody will look, they can simply act in turn.
        """
        if self.at_once:
            return False
        if are_apart and not self.table.is_recording:
            self._first_registers = self.frame[: self._registers]
            return True
        self.table.keep_secrets()
        if self.observer:
            self.observer.keep_secrets(True)
        start = Snapshot(list(map(list.copy, self.zones)), self.counters.copy(), 0)
        depth, rounds, registers = len(self.stack), len(self.rounds), self.frame[: self._registers]
        self.at_once = AtOnce(depth, slot, head, rounds, registers, start, start.zones, start, {})
        return True

    def act_at_once(self) -> None:
        """Gives the seat that is `me` the table as it was when all began."""
        at_once, layout = self.at_once, self.layout
        if not at_once:
            self.frame[: self._registers] = self._first_registers
            return
        start, zones, changed = at_once.start, at_once.given.zones, self._finish_seat(at_once)
        if not layout.shared_zones.isdisjoint(changed):
            zones = zones_for_next_seat(start.zones, at_once.zones, layout)
            changed = range(len(zones))
            at_once.lacks_open_cards = any(
                layout.zones[zone].is_open and start.zones[zone] != zones[zone]
                for zone in layout.shared_zones
            )
        self.table.rearrange(zones, changed)
        self.counters[:] = start.counters
        self.frame[: self._registers] = at_once.registers
        self.fuel -= len(zones)
        at_once.seat, at_once.claims = self.me, {}
        at_once.given = Snapshot(zones, start.counters, len(self.table.log))

    def end_at_once(self) -> None:
        """Puts all the seats' changes on the table, and lets out their secrets."""
        at_once, layout = self.at_once, self.layout
        if not at_once:
            return
        self._finish_seat(at_once)
        if at_once.zones != self.zones:
            self.table.rearrange(at_once.zones, range(len(self.zones)))
        self.counters[:] = at_once.start.counters
        for address, value, changers in counters_after(at_once, layout):
            self.counters[address] = value
            if self.observer and changers > 1 and layout.counters[address][0]:
                name, text = layout.counter_name(address), layout.value_text(value)
                self.observer.tell(f"{name}: {text}, when all have acted")
        self.at_once = None
        self.table.end_secrets()
        if self.observer:
            self.observer.keep_secrets(False)
        if at_once.ends_the_game:
            self.end_the_game()

    def changes_so_far(self) -> SeatChanges:
        """What the seat that is acting has done."""
        at_once, now = self.at_once, self.zones
        assert at_once
        assert at_once.seat is not None
        zones, changed = at_once.given.zones, []
        if zones != now:
            changed = [zone for zone, cards in enumerate(zones) if cards != now[zone]]
            zones = list(zones)
            for zone in changed:
                zones[zone] = now[zone].copy()
        after = Snapshot(zones, self.counters.copy(), len(self.table.log))
        return SeatChanges(at_once.seat, at_once.given, after, changed, at_once.claims)

    def _finish_seat(self, at_once: AtOnce) -> Sequence[int]:
        """Merges a seat's changes with the earlier seats'. Returns the zones that it changed."""
        if at_once.seat is None:
            return ()
        changes = self.changes_so_far()
        if changes.changed_zones:
            refuse_shared_cards(at_once.zones, changes, self.layout)
            at_once.zones = with_changes(at_once.zones, changes)
        at_once.finished += (changes,)
        return changes.changed_zones

    def claim(self, address: int, claim: CounterClaim) -> None:
        """Notes a change of a counter that another seat's change may contradict."""
        assert self.at_once
        if address not in self.at_once.claims or claim is not CounterClaim.SPENDS:
            self.at_once.claims = {**self.at_once.claims, address: claim}

    def end_the_game(self) -> None:
        """Ends the game, but only when all who act at once have done, so that several may win."""
        if self.at_once:
            self.at_once.ends_the_game = True
        else:
            super().end_the_game()

    def break_off(self, current: Round) -> None:
        if self.at_once and self.at_once.rounds >= len(self.rounds):
            raise Refusal(
                'this would cut "at once" short, before the later seats have acted. Set a counter '
                'here, and test it with an "If" after all have acted.'
            )
        super().break_off(current)
