"""Runs blocks until a player must choose, within limits. It keeps the steps and the counters."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, Self

from generator import limits
from generator.engine import State, Unplayable
from generator.problems import Refusal, quoted
from generator.sentences.compiling.blocks import Block, Code, FrameShape, StackFrame
from generator.sentences.compiling.layout import Layout, hashed
from generator.sentences.compiling.library import OutOfFuel
from generator.sentences.compiling.moves import NO_MORE, Pick
from generator.sentences.reading.words import is_nearly_a_number
from generator.sentences.running.observers import Observer
from generator.sentences.tree.nodes import IT, THIS_CARD, Site
from generator.sentences.tree.program import Event

Offers = Callable[[Any, StackFrame], Sequence[Any]]
Waiting = tuple[FrameShape, int, int]
"""An event's sentences, whom they are for, and their card."""

PRIME = 2**61 - 1
_STEPS_A_MOVE = 2_000
_STEPS_A_CARD = 20
_STEPS_A_SPACE = 200
_SPINNING = 500
"""A loop that has gone round this often is the likeliest cause of a game that does not stop."""
_MOST_DICE = 1_000


class GameOver(Exception):
    """A sentence has ended the game."""


class NotANumber(Refusal):
    """A card's field holds the word `value`, where a number is needed."""

    def __init__(self, word: str, field: str, card: int) -> None:
        super().__init__(value=word)
        self.field, self.card = field, card


class Machine(State):
    """The lowest layer of the state: the call stack, the counters, chance and the fuel.

    `me` is who acts: the `stand_in` under a heading such as "Each player", else `turn`.
    """

    # Python reaches attributes slowly in an object that has more than 30 outside slots.
    __slots__ = (
        "_refuel", "_registers", "answer", "asking", "code", "counters", "draws", "frame", "fuel",
        "has_answered", "is_estimating", "layout", "luck", "me", "observer", "only_card", "options",
        "question", "stack", "stand_in", "turn", "waiting",
    )  # fmt: skip

    def __init__(self, layout: Layout, code: Code, rng: Random, observer: Observer | None) -> None:
        super().__init__(rng)
        self.layout, self.code, self.observer = layout, code, observer
        self.counters: list[Any] = [False] * len(layout.counters)
        self.frame: StackFrame = [code.play, *code.blank_registers, *code.play.blanks]
        self.stack: list[tuple[Block, StackFrame]] = []
        self.waiting: tuple[Waiting, ...] = ()
        self.me = self.turn = 0
        self.stand_in: int | None = None
        self.options: Sequence[Pick] = ()
        self.asking: Block | None = None
        self.question = ""
        self.answer: Any = None
        self.has_answered = False
        """The first choice of the step that is starting was part of the move."""
        self.only_card: int | None = None
        """While asking whether a step can be done with one card, that card."""
        self.is_estimating = False
        """A bot is asking for the scores of a game that has not ended."""
        self.fuel = limits.RULES_STEPS
        self._refuel = _STEPS_A_MOVE + _STEPS_A_CARD * len(layout.cards)
        self._refuel += _STEPS_A_SPACE * layout.board.count
        self.luck = rng.getrandbits(64)
        self.draws: dict[str, int] = {}
        self._registers = 1 + len(code.blank_registers)

    def sharing_twin(self) -> Self:
        """Another state with the very same parts. A loop over the slots takes thrice as long."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin._refuel, twin._registers, twin.fuel = self._refuel, self._registers, self.fuel
        twin.layout, twin.code, twin.observer = self.layout, self.code, self.observer
        twin.counters, twin.frame, twin.stack = self.counters, self.frame, self.stack
        twin.me, twin.turn, twin.stand_in = self.me, self.turn, self.stand_in
        twin.options, twin.asking, twin.question = self.options, self.asking, self.question
        twin.answer, twin.has_answered = self.answer, self.has_answered
        twin.only_card, twin.is_estimating = self.only_card, self.is_estimating
        twin.luck, twin.draws, twin.waiting = self.luck, self.draws, self.waiting
        return twin

    def mover(self) -> int | None:
        return self.me if self.options else None

    def moves(self) -> Sequence[Pick]:
        return self.options

    def run(self, block: Block | None) -> None:
        self.options = ()
        try:
            while block:
                if self.fuel < 0:
                    raise OutOfFuel
                block = block(self, self.frame)
        except GameOver:
            self.options = ()
        except (Refusal, ArithmeticError, RecursionError) as error:
            raise self._located(error, block) from error
        if not self.options:
            self.question = ""

    @contextmanager
    def evaluating(self) -> Iterator[None]:
        """Gives fresh fuel and located errors to a phrase outside the play, such as the score."""
        fuel, self.fuel = self.fuel, limits.RULES_STEPS
        try:
            yield
        except (Refusal, ArithmeticError, RecursionError) as error:
            raise self._located(error, None) from error
        finally:
            self.fuel = fuel

    def site_of(self, block: Block | None) -> Site:
        site = block and self.code.sites[block.__code__.co_firstlineno]
        return site or Site(self.layout.program.play.origin, "play")

    def _located(self, error: Exception, block: Block | None) -> Unplayable:
        site = self.code.site_of(error.__traceback__) or self.site_of(block)
        message = str(error)
        if isinstance(error, NotANumber):
            word, field, card = error.value, error.field, error.card
            text = quoted(self.layout.value_text(word))
            return Unplayable(
                f"the {field} of {self.layout.labels[card]} is {text}, and {quoted(site.text)} "
                f"({site.origin}) needs a number. Write a plain number here, or start the test "
                f"there with:\nwhere {field} is not {text} and",
                self.layout.cards[card],
                field=field,
            )
        if isinstance(error, OutOfFuel):
            turns, loop = max(self.loop_counts(), key=lambda one: one[0], default=(0, site))
            limit = f"the limit of {limits.RULES_STEPS:,} steps"
            message = f"{quoted(site.text)} is too much work, and ran past {limit}. Simplify it."
            if turns > _SPINNING:
                site = loop
                message = (
                    f"{quoted(site.text)} went round {turns:,} times, and ran past {limit}. Make "
                    "sure that it can end, and that a player always has something to do."
                )
        elif isinstance(error, ZeroDivisionError):
            message = f'{quoted(site.text)} divides by 0. Add ", at least 1" to what it divides by.'
        elif isinstance(error, ArithmeticError):
            message = f"a number in {quoted(site.text)} is too large. Make it smaller."
        elif isinstance(error, RecursionError):
            message = f"{quoted(site.text)} depends on itself without end. Break the circle."
        return self.unplayable(site, message)

    def unplayable(self, site: Site, message: str) -> Unplayable:
        line, card, field = site.origin
        return Unplayable(message, card, line=line, field=field)

    def loop_counts(self, *, endless_only: bool = False) -> Iterator[tuple[int, Site]]:
        for frame in (*(frame for _, frame in self.stack), self.frame):
            for slot, site, endless in frame[0].loops:
                if endless or not endless_only:
                    yield frame[slot], site

    def refuse_to_guess(self, message: str) -> None:
        """Stops at a sentence that could mean several things, unless this is just an estimate."""
        if not self.is_estimating:
            raise Refusal(message)

    def guard(self, holds: bool, message: str) -> None:
        """Stops the game where the rules do not say what happens. See `checking.shortfalls`."""
        if not holds:
            raise Refusal(message)

    # Steps

    def push(self, shape: FrameShape, back: Block) -> StackFrame:
        """Starts the frame of a routine, which will end by going on at `back`."""
        if len(self.stack) >= limits.RULES_CHAIN:
            raise Refusal(
                f"steps or effects set each other off past the limit of {limits.RULES_CHAIN} in a "
                "chain. Break the circle."
            )
        self.stack.append((back, self.frame))
        frame = self.frame = self.frame[: self._registers]
        frame[0] = shape
        frame += shape.blanks
        return frame

    def call_for(self, card: int, shape: FrameShape, back: Block) -> Block:
        frame = self.push(shape, back)
        frame[self.code.registers[IT]] = frame[self.code.registers[THIS_CARD]] = card
        entry: Block = shape.entry
        return entry

    def call_event(self, frame: StackFrame, slot: int, back: Block) -> Block:
        (shape, seat, card), frame[slot] = frame[slot][0], frame[slot][1:]
        self.me = self.stand_in = seat
        return self.call_for(card, shape, back)

    def unwind(self, depth: int) -> None:
        if len(self.stack) > depth:
            self.frame = self.stack[depth][1]
            del self.stack[depth:]

    def set_off(self, event: Event, zone: int | None, seat: int, card: int = -1) -> None:
        for shape in self.code.triggers.get((event, zone), ()):
            self.fuel -= len(self.waiting) // 16
            self.waiting += ((shape, seat, card),)

    def is_able(self, offers: Offers, seat: int, card: int | None = None) -> bool:
        """Whether a step could be offered, or with a `card`, be done with that one."""
        if self.fuel < 0:
            raise OutOfFuel
        me, frame, self.me = self.me, self.frame.copy(), seat
        if card is not None:
            frame[self.code.registers[IT]] = frame[self.code.registers[THIS_CARD]] = card
        self.only_card = card
        try:
            return any(answer != NO_MORE for answer in offers(self, frame))
        finally:
            self.me, self.only_card = me, None

    # Chance

    def chance(self, purpose: str) -> int:
        """A random number. Each purpose has its own stream, so that two versions stay in step."""
        drawn = self.draws[purpose] = self.draws.get(purpose, 0) + 1
        return hashed(f"{self.luck}/{purpose}/{drawn}") % (PRIME - 1) + 1

    def roll(self, dice: float, sides: float) -> int:
        if dice > _MOST_DICE or sides < 1:
            raise Refusal(f"roll up to {_MOST_DICE:,} dice, with 1 or more sides.")
        self.fuel -= 10 * max(int(dice), 0)
        total = sum(self.chance(f"dice {self.me}") % int(sides) + 1 for _ in range(int(dice)))
        if self.observer:
            self.observer.tell(f"Player {self.me + 1} rolls {total}")
        return total

    # Counters

    def set(self, address: int, value: Any) -> None:
        if isinstance(value, (int, float)) and not abs(value) <= limits.COUNTER:
            raise Refusal(
                f"{self.layout.counter_name(address)} would go past the limit of "
                f"{limits.COUNTER:,}. Look for a loop that never ends."
            )
        if self.layout.counters[address][1] == -1:  # there was no such card
            return
        if self.observer:
            self.observer.counter_changes(address, self.counters[address], value)
        self.counters[address] = value

    def add(self, address: int, amount: float) -> None:
        self.set(address, self.counters[address] + amount)

    def add_all(self, changes: Sequence[tuple[int, float]]) -> None:
        for address, amount in changes:
            self.add(address, amount)

    def counters_after(self, changes: Sequence[tuple[int, float]]) -> list[Any]:
        counters = self.counters.copy()
        for address, amount in changes:
            counters[address] += amount
        return counters

    def transfer(self, giver: int, taker: int, amount: float) -> None:
        amount = max(min(amount, self.counters[giver]), 0)
        if self.observer and not amount:
            self.observer.tell(f"{self.layout.counter_name(giver)}: none to take")
        self.add_all([(giver, -amount), (taker, amount)])

    def share(self, amount: float, addresses: Sequence[int]) -> None:
        """Splits an amount among counters. The remainder is dropped, of a loss as of a gain."""
        for address in addresses:
            self.add(address, int(amount / len(addresses)))

    def field_as_number(self, value: Any, field: str, card: int) -> Any:
        if isinstance(value, str) and value:
            raise NotANumber(value, field, card)
        return value or 0

    def field_beside_number(self, value: Any, field: str, card: int) -> Any:
        """A cell to compare with a number. "Jack" equals none, but "4+" is refused."""
        if isinstance(value, str) and is_nearly_a_number(value):
            raise NotANumber(value, field, card)
        return value

    def agreed(self, values: Sequence[Any], blank: Any) -> Any:
        """One value, where several cards or players were asked for it."""
        if not values and blank is None:
            raise Refusal('there is nobody here to ask this of. Check for that with an "If".')
        if any(value != values[0] for value in values):
            self.refuse_to_guess(
                "this needs one value, and asked several cards or players, whose values differed. "
                'Write "the total" or "the highest", or to test for any of them, "is among".'
            )
        return values[0] if values else blank
