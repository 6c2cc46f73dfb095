"""Offers only the moves that can be finished, by trying them on a copy of the game.

In that copy, every card that the player cannot see, and all chance, is `_SECRET`. To touch it ends
the try, and the move is offered. So what is offered depends on nothing that is hidden.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NoReturn, Self

from generator import limits
from generator.problems import Refusal, quoted
from generator.sentences.compiling.blocks import Block, Code, FrameShape, StackFrame
from generator.sentences.compiling.layout import Layout
from generator.sentences.compiling.library import OutOfFuel
from generator.sentences.compiling.moves import NO_ANSWER, Pick
from generator.sentences.running.layers.machine import GameOver
from generator.sentences.running.layers.simultaneous import Simultaneous
from generator.sentences.running.observers import Observer
from generator.sentences.tree.kinds import Kind

_LONGEST_PATH = 200
"""Choices in a row, which Python's stack has room for."""

Path = tuple[tuple[int, frozenset[Any], bool], ...]
"""The choices made so far: the block that took each, its answers, and whether more may join."""


class _DeadEnd(Exception):
    """The move that is being tried cannot be finished this way."""


class _NoDeadEndInSight(Exception):
    """The move that is being tried is past its last dead end, or has come to a secret."""


class _TooManyWays(Exception):
    """The search has reached its limit."""


class _Secret:
    """Stands in for a card or a value that the player does not know. Any use of it raises."""

    def _touched(self, *_: object) -> NoReturn:
        raise _NoDeadEndInSight

    __index__ = __bool__ = __hash__ = __iter__ = __len__ = __format__ = __str__ = _touched
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __neg__ = __abs__ = _touched
    __add__ = __sub__ = __mul__ = __floordiv__ = __truediv__ = __mod__ = __getitem__ = _touched
    __radd__ = __rsub__ = __rmul__ = __rfloordiv__ = __rtruediv__ = __rmod__ = _touched


_SECRET: Any = _Secret()


@dataclass
class _Effort:
    """What is left to spend on one search, with the searches inside it."""

    tries: int
    fuel: int


@dataclass
class _LookAhead:
    """A search for a way to finish the step at `depth`, as `seat` sees the table."""

    seat: int
    depth: int
    effort: _Effort
    results: dict[Path, bool] = field(default_factory=dict)


def _step_is_over(_state: object, _frame: StackFrame) -> None:
    """Where a step that is being tried goes back to."""


class WholeMoves(Simultaneous):
    """The layer of the state that looks ahead. `checking.dead_ends` marks where it must."""

    def __init__(self, layout: Layout, code: Code, rng: Random, observer: Observer | None) -> None:
        super().__init__(layout, code, rng, observer)
        self.look_ahead: _LookAhead | None = None
        """Set only in the copies on which moves are tried."""
        self.picks_several = False
        """In such a copy, whether the choice that is due adds one card to several."""

    def dead_end(self, goes_on: bool, message: str) -> None:
        """Ends a try that has failed. A real move fails only where a secret hid the dead end."""
        if self.look_ahead and not goes_on:
            raise _DeadEnd
        self.guard(goes_on, message)

    def past_dead_ends(self) -> None:
        if self.look_ahead and len(self.stack) <= self.look_ahead.depth:
            raise _NoDeadEndInSight

    def whole_openings(
        self, step: FrameShape, name: str, frame: StackFrame, answers: Sequence[Any]
    ) -> list[Any]:
        """Those of a step's opening `answers` with which it can be finished."""
        if not answers:
            return []
        trial = self._as_known(frame, len(self.stack) + 1)
        trial.push(step, _step_is_over)
        trial.has_answered = answers[0] != NO_ANSWER
        plain = [answer[0] if isinstance(answer, tuple) else answer for answer in answers]
        results = self._search(
            trial, name, [(one, step.entry, ((-1, frozenset([one]), False),)) for one in plain]
        )
        return [answer for answer, finishes in zip(answers, results, strict=True) if finishes]

    def whole_options(self, name: str, picks_several: bool) -> None:
        """Narrows the choice that is due. If no option can finish, the dead end will say why."""
        if self.look_ahead:
            self.picks_several = picks_several
        elif len(self.options) > 1:
            trial = self._as_known(self.frame, len(self.stack))
            trial.picks_several = picks_several
            results = self._search(trial, name, [trial._way(move, ()) for move in self.options])
            whole = [move for move, finishes in zip(self.options, results, strict=True) if finishes]
            self.options = whole or self.options

    def _search(
        self, trial: Self, name: str, ways: Sequence[tuple[Any, Block, Path]]
    ) -> list[bool]:
        if self.look_ahead:
            return [trial._can_finish(*way) for way in ways]
        assert trial.look_ahead
        try:
            results = [trial._can_finish(*way) for way in ways]
        except _TooManyWays:
            raise Refusal(
                f"the search for a way to finish {quoted(name)} ran past its limit of "
                f"{limits.WAYS_TO_FINISH:,} tries, or {limits.RULES_STEPS:,} steps. Narrow its "
                'choices with "where", or open it with an "Only if" that rules out hopeless cases.'
            ) from None
        self.fuel -= limits.WAYS_TO_FINISH - trial.look_ahead.effort.tries
        return results

    def _way(self, move: Pick, path: Path) -> tuple[Any, Block, Path]:
        """A move to try. The same cards, picked in another order, have the same path."""
        block, answers = self.code.blocks[move.resume], frozenset([move.answer])
        assert block
        adds_a_card = self.picks_several and move.card is not None
        if adds_a_card and path and path[-1][0] == move.resume and path[-1][2]:
            path, answers = path[:-1], answers | path[-1][1]
        return move.answer, block, (*path, (move.resume, answers, adds_a_card))

    def _can_finish(self, answer: Any, block: Block, path: Path) -> bool:
        search = self.look_ahead
        assert search
        if path not in search.results:
            search.effort.tries -= 1
            if search.effort.tries < 0 or sum([len(one[1]) for one in path]) > _LONGEST_PATH:
                raise _TooManyWays
            try:
                after = self._trial_copy()
                after._try(answer, block, search)
            except _DeadEnd:
                search.results[path] = False
            except OutOfFuel:
                raise _TooManyWays from None
            except (_NoDeadEndInSight, GameOver, Refusal, ArithmeticError):
                search.results[path] = True  # a fault in the rules is for the real move to report
            else:
                # To stop or decline comes last in a menu, and is the shortest way to an end.
                ways = (after._way(move, path) for move in reversed(after.options))
                search.results[path] = any(after._can_finish(*way) for way in ways)
        return search.results[path]

    def _try(self, answer: Any, block: Block | None, search: _LookAhead) -> None:
        """Plays on to the same player's next choice in the step. Any other end raises."""
        self.answer, self.options, self.picks_several = answer, (), False
        self.fuel = before = search.effort.fuel
        try:
            while block and len(self.stack) >= search.depth:
                if self.fuel < 0:
                    raise OutOfFuel
                block = block(self, self.frame)
        finally:
            search.effort.fuel -= before - self.fuel
        if not self.options or self.me != search.seat:
            raise _NoDeadEndInSight

    def _as_known(self, frame: StackFrame, depth: int) -> Self:
        """A copy to try moves on, which holds only what the acting player knows."""
        outer, trial = self.look_ahead, self._trial_copy()
        if outer and outer.seat != self.me:
            raise _NoDeadEndInSight
        effort = outer.effort if outer else _Effort(limits.WAYS_TO_FINISH, limits.RULES_STEPS)
        trial.look_ahead = _LookAhead(self.me, depth, effort)
        trial.frame, trial.only_card, trial.has_answered = frame.copy(), None, False
        if not outer:
            table = self.table
            knowledge = table.knowledge_with_secrets if self.at_once else table.knowledge
            trial._hide_secrets(knowledge(self.me).pool)
            trial.observer, trial.events, trial.dealt, trial.draws = None, Counter(), [], {}
        return trial

    def _trial_copy(self) -> Self:
        """A copy of only what a try can change and then read. It is far quicker than `copy`."""
        twin = self.sharing_twin()
        twin.table, twin.at_once = self.table.unrecorded(), self.at_once and replace(self.at_once)
        twin.zones, twin.counters = twin.table.cards, self.counters.copy()
        twin.frame = self.frame.copy()
        twin.stack = [(back, frame.copy()) for back, frame in self.stack]
        return twin

    def _refuse_unseen(self, cards: Sequence[int], zone: int) -> None:
        if not self.look_ahead:  # in a try, an unseen card has already ended it
            super()._refuse_unseen(cards, zone)

    def _hide_secrets(self, pool: Sequence[int]) -> None:
        table, frame = self.table, self.frame
        known: list[Any] = [*range(len(pool)), -1]
        for zone, cards in zip(table.zones, self.zones, strict=True):
            if self.me not in zone.viewers:
                if zone.viewers:  # the order of a hand is a secret too
                    cards.sort(key=lambda card: (bool(pool[card]), self.layout.designs[card]))
                for place, card in enumerate(cards):
                    if pool[card]:
                        cards[place] = known[card] = table.where[card] = _SECRET
        self.luck = _SECRET
        self._rename_in(frame, known)
        for register in self.layout.program.secret_values:
            frame[self.code.registers[register]] = _SECRET

    def _rename_in(
        self, frame: StackFrame, becomes: Sequence[int], *, registers_only: bool = False
    ) -> None:
        slots = [(slot, register.kind) for register, slot in self.code.registers.items()]
        for slot, kind in slots if registers_only else slots + frame[0].cards:
            if kind is Kind.CARD:
                frame[slot] = becomes[frame[slot]]
            elif kind is Kind.CARDS:
                frame[slot] = tuple(becomes[card] for card in frame[slot] or ())
            elif kind is None:
                frame[slot] = tuple((s, seat, becomes[card]) for s, seat, card in frame[slot] or ())
