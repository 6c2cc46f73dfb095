"""One play of a game in sentences, as the rules protocol sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import floor
from random import Random
from statistics import fmean
from typing import Any, Self

from generator import limits
from generator.engine import Card, Move, list_text, player_name
from generator.engine.board_observation import counts_spaces
from generator.engine.random_play import Draws, PlaysAtRandom
from generator.sentences.compiling.blocks import Code
from generator.sentences.compiling.layout import Layout
from generator.sentences.compiling.moves import NO_MORE, Pick, QuestionOfCards
from generator.sentences.running.layers.at_once import AtOnce, SeatChanges, Snapshot, with_changes
from generator.sentences.running.layers.machine import GameOver
from generator.sentences.running.layers.whole_moves import WholeMoves
from generator.sentences.running.observers import Narrator, Observer
from generator.sentences.running.set_up import set_up
from generator.sentences.running.space_uses import SpaceCounter
from generator.sentences.running.views.board_view import parts_seen
from generator.sentences.running.views.view import CounterView, View, ZoneView
from generator.sentences.table.zones import BOX, NotRecorded
from generator.sentences.tree.kinds import NOWHERE, Kind
from generator.sentences.tree.nodes import THIS_CARD, Site

_PLACES = (Kind.SPACE, Kind.WEDGE)


class SentenceState(WholeMoves, PlaysAtRandom):
    """The top layer of the state: copies, views, redeals and the outcome."""

    def __init__(
        self, layout: Layout, code: Code, rng: Random, observer: Observer | None = None
    ) -> None:
        super().__init__(layout, code, rng, observer)
        if observer is None and self.news is not None:
            self.observer = Narrator(self, layout, self._this_card)
        elif observer is None and counts_spaces.get():
            counter = self.observer = SpaceCounter()
            counter.state = self

    def _this_card(self) -> Card | None:
        card = self.frame[self.code.registers[THIS_CARD]]
        return self.layout.cards[card] if card in range(len(self.layout.cards)) else None

    def begin(self) -> Self:
        set_up(self)
        self.run(self.code.play.entry)
        return self

    def copy(self) -> Self:
        twin = self.shallow_copy()
        twin.observer, twin.at_once = None, self.at_once and replace(self.at_once)
        twin.table = self.table.copy()
        twin.zones, twin.counters = twin.table.cards, self.counters.copy()
        twin.frame, twin.draws = self.frame.copy(), self.draws.copy()
        twin.stack = [(back, frame.copy()) for back, frame in self.stack]
        return twin

    def places(self) -> Mapping[str, Sequence[Card]]:
        cards, names = self.layout.cards, self.layout.zone_names
        return {
            names[zone] if zone > BOX else f"({names[zone]})": [cards[card] for card in held]
            for zone, held in enumerate(self.zones)
        }

    def prompt(self) -> str:
        """The question that is due, and the cards picked so far if it asks for several."""
        slot = self.question.picked if isinstance(self.question, QuestionOfCards) else 0
        if not (slot and self.options and self.frame[slot]):
            return self.question
        return f"{self.question} So far: {list_text(map(self._label, self.frame[slot]))}."

    def public_words_for(self, move: Move) -> str:
        """What the others are told. Not of declining, since having the choice may be a secret."""
        assert isinstance(move, Pick)
        if self.at_once or move.answer == NO_MORE:
            return ""
        is_seen = move.card and self.layout.zones[self.table.where[move.card.serial]].is_open
        return str(move) if is_seen else move.public()

    # Acting at once

    def play(self, move: Pick) -> None:
        if self.at_once and self.at_once.lacks_open_cards:
            self._as_seen_by(self.me)  # it refuses a choice that an earlier seat has narrowed
        self.answer = move.answer
        if self.fuel < limits.RULES_STEPS:
            self.fuel += self._refuel
        self.run(self.code.blocks[move.resume])

    def play_at_random(self, draws: Draws, move_cap: int) -> int | None:
        """`play` and `run` in one loop, with no record of who saw what, or who was dealt what."""
        code, blocks, made = self.code, self.code.blocks, 0
        most_fuel, refuel = limits.RULES_STEPS, self._refuel
        if not code.asks_what_was_seen:
            self.table.stop_recording(self.layout.has_no_effects)
        try:
            while (options := self.options) and made < move_cap:
                move = options[floor(draws[self.me]() * len(options))]
                made += 1
                if self.at_once:
                    self.play(move)
                    continue
                self.answer, self.options = move.answer, ()
                if self.fuel < most_fuel:
                    self.fuel += refuel
                block = blocks[move.resume]
                while block:
                    if self.fuel < 0:
                        return None
                    block = block(self, self.frame)
        except GameOver:
            self.options = ()
        except NotRecorded:
            code.asks_what_was_seen = True
            return None
        except Exception:  # the ordinary loop meets it again, and says where
            return None
        return made

    def _as_seen_by(self, seat: int) -> Self:
        """A copy in which nobody else has acted at once yet."""
        assert self.at_once
        start, by_seat = self.at_once.start, (*self.at_once.finished, self.changes_so_far())
        idle = SeatChanges(seat, start, start, (), {})
        own = next((changes for changes in reversed(by_seat) if changes.seat == seat), idle)
        twin = self.copy()
        twin.table.rearrange(with_changes(start.zones, own), range(len(self.zones)))
        twin.counters = list(own.after.counters)
        twin.table.log = twin.table.log[own.before.events : own.after.events]
        if seat == self.me and len(by_seat) > 1 and not twin._asks_the_same():
            raise self.unplayable(
                self.site_of(self.asking),
                "a choice here depends on what others chose at once, so the earlier seats would "
                'have first pick. If they go in turn, leave out "at once". Otherwise let each '
                "choose from their own zones.",
            )
        twin._let_others_act_again(seat, [changes.seat for changes in by_seat])
        twin.table.end_secrets()
        twin.table.keep_secrets()
        twin.at_once = replace(
            self.at_once, finished=(), seat=seat, claims=own.claims, lacks_open_cards=False
        )
        return twin

    def _asks_the_same(self) -> bool:
        asking, options = self.asking, self.options
        assert asking
        self.options = ()
        with self.evaluating():
            asking(self, self.frame)
        return list(self.options) == list(options)

    def _let_others_act_again(self, seat: int, begun: Sequence[int]) -> None:
        assert self.at_once
        depth, slot = self.at_once.depth, self.at_once.slot
        if seat != self.me:
            self.unwind(depth)
            self.rounds, self.asking = self.rounds[: self.at_once.rounds], self.at_once.head
        frame = self.frame if len(self.stack) == depth else self.stack[depth][1]
        frame[slot] = [*frame[slot], *(other for other in begun if other != seat)]

    # Hidden information

    def view(self, seat: int) -> View:
        state = self._as_seen_by(seat) if self.at_once else self
        layout = self.layout
        pool = state.table.knowledge(seat).pool
        zones, designs = [], set[int]()
        for number, zone in enumerate(layout.zones[BOX + 1 :], BOX + 1):
            held = state.zones[number]
            if zone.viewers and seat not in zone.viewers:  # the order of a hand is a secret too
                held = sorted(held, key=lambda card: (bool(pool[card]), layout.designs[card]))
            sees = seat in zone.viewers
            cards = tuple(state._label(card) if sees or not pool[card] else None for card in held)
            designs.update(layout.designs[card] for card in held if sees or not pool[card])
            zones.append(ZoneView(zone.name, zone.owner, cards, not zone.viewers))
        counters = tuple(
            CounterView(counter.name, owner, value, layout.value_text(value, counter.kind))
            for (counter, owner), value in zip(layout.counters, state.counters, strict=True)
            if counter and counter.holder in ("table", "player")
        )
        knocked_out = tuple(other for other in layout.seats if state.counters[other])
        named = state._named(pool) if seat == self.mover() else ()
        parts = parts_seen(layout, state.counters, lambda zone: zones[zone - BOX - 1].cards)
        declared, sides = tuple(zones[: layout.first_space_zone - BOX - 1]), tuple(layout.sides)
        seen, way = tuple(sorted(designs)), self.direction
        return View(seat, declared, counters, knocked_out, sides, way, named, seen, parts)

    def _label(self, card: int) -> str:
        label = self.layout.labels[card]
        changed = self.changed_counters(card) if self.layout.card_counters else ()
        return f"{label} ({', '.join(changed)})" if changed else label

    def _named(self, pool: Sequence[int]) -> tuple[tuple[str, str], ...]:
        """What the pronouns for players, words and numbers stand for, in words."""
        named = []
        for register, slot in self.code.registers.items():
            value = self.frame[slot]
            if register.is_temporary or value is None:
                continue
            if register.kind is Kind.PLAYER:
                named.append((register.name, player_name(value)))
            elif register.kind is Kind.MIXED or (register.kind in _PLACES and value != NOWHERE):
                named.append((register.name, self.layout.value_text(value, register.kind)))
        return tuple(named)

    def redeal_hidden(self, seat: int, rng: Random) -> None:
        was_asked = self.mover() == seat
        if self.at_once:
            masked = self._as_seen_by(seat)
            for name in ("table", "counters", "frame", "stack", "rounds", "asking", "at_once"):
                setattr(self, name, getattr(masked, name))
        becomes = self.table.redeal(seat, rng)
        self.zones = self.table.cards
        self.luck = rng.getrandbits(64)
        self._rename(becomes)
        if self.at_once:
            self.at_once = self._renamed_at_once(self.at_once, becomes)
        if was_asked and not self._asks_the_same():
            raise self.unplayable(
                self.site_of(self.asking),
                "what this offers depends on cards that the player cannot see, so it gives them "
                'away. Put "Look at" before it, or test them after the choice.',
            )
        if not was_asked and self.options:
            self.run(self.asking)

    def _rename(self, becomes: Sequence[int]) -> None:
        for frame in (self.frame, *(frame for _, frame in self.stack)):
            self._rename_in(frame, becomes)
        self.placed = frozenset(becomes[card] for card in self.placed)
        self.counters = self._renamed_counters(self.counters, becomes)

    def _renamed_counters(self, before: Sequence[Any], becomes: Sequence[int]) -> list[Any]:
        counters = list(before)
        for _, first in self.layout.card_counters:
            for card, new in enumerate(becomes[:-1]):
                value = before[first + card]
                is_changed = value != self.starting[first + card]
                counters[first + new] = value if is_changed else self.starting[first + new]
        return counters

    def _renamed_at_once(self, at_once: AtOnce, becomes: Sequence[int]) -> AtOnce:
        """The "at once" after a redeal, where the seat that redeals is the first to act."""
        registers = at_once.registers.copy()
        self._rename_in(registers, becomes, registers_only=True)
        zones = [[becomes[card] for card in cards] for cards in at_once.start.zones]
        for number, (then, now) in enumerate(zip(zones, self.zones, strict=True)):
            if self.layout.zones[number].viewers and set(then) == set(now):
                zones[number] = now.copy()  # a redeal also shuffles the hands that it cannot see
        start = Snapshot(zones, self._renamed_counters(at_once.start.counters, becomes), 0)
        return replace(at_once, registers=registers, start=start, zones=zones, given=start)

    # The outcome

    def _asked_of_each(self, function: Any) -> list[float]:
        """A score or tie-break for each seat. It must change nothing, so no deck refills."""
        self.may_refill, self.is_estimating = False, self.mover() is not None
        try:
            with self.evaluating():
                values = [function(self, self.frame, seat) for seat in self.layout.seats]
        finally:
            self.may_refill, self.is_estimating = True, False
        if not all(abs(value) <= limits.COUNTER for value in values):
            site = self.code.sites[function.__code__.co_firstlineno]
            assert isinstance(site, Site)
            raise self.unplayable(site, f"this is past the limit of {limits.COUNTER:,}. Reduce it.")
        return values

    def score_parts(self) -> Sequence[Mapping[str, float]]:
        if not self.code.scores:
            winners = self.winners() if self.mover() is None else ()
            return [{"win": int(seat in winners)} for seat in self.layout.seats]
        parts = {name: self._asked_of_each(score) for name, score in self.code.scores.items()}
        return [
            {name: values[seat] for name, values in parts.items()} for seat in self.layout.seats
        ]

    def scores(self) -> Sequence[float]:
        return [sum(parts.values()) for parts in self.score_parts()]

    def winners(self) -> Sequence[int]:
        program, sides = self.layout.program, self.layout.sides
        if self.declared is not None or program.ends_in_a_loss:
            return self.declared or ()
        seats = [seat for seat in self.layout.seats if seat not in self.losers]
        if program.last_standing:
            seats = [seat for seat in seats if not all(self.counters[one] for one in sides[seat])]
        measures = [(self.scores(), -1 if program.lowest_wins else 1)] if self.code.scores else []
        for function, (_, sign, _) in zip(self.code.tie_breaks, program.tie_breaks, strict=True):
            measures.append((self._asked_of_each(function), sign))
        for values, sign in measures:
            standings = {seat: sign * fmean(values[one] for one in sides[seat]) for seat in seats}
            seats = [seat for seat in seats if standings[seat] == max(standings.values())]
        return seats
