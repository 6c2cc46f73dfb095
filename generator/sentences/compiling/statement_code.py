"""A game's statements as blocks of Python. Blocks end at each choice, so a state can be copied."""

from collections.abc import Sequence
from typing import assert_never

from generator.sentences.compiling.choice_code import ChoiceCode
from generator.sentences.compiling.shortcuts import (
    as_named,
    is_simple_move,
    registers_inherited,
    registers_read,
    seats_are_apart,
)
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.ops import CounterClaim, Effect, Impact
from generator.sentences.tree.program import Event
from generator.sentences.tree.walk import (
    every_statement,
    has_effect,
    is_operation,
    opening_of,
    phrases_in,
)


class StatementCode:
    """Writes the statements of each routine."""

    def __init__(self, choices: ChoiceCode) -> None:
        self._choices, self._out, self._phrases = choices, choices.out, choices.out.phrases
        self._program = choices.layout.program
        self._slots, self._shapes = choices.slots, choices.shapes
        everything = every_statement(self._program.routines)
        self._has_turns = any(isinstance(one, nodes.TakeTurns) for one in everything)
        self._ends_turns = any(
            isinstance(one, nodes.Leave) and one.what is nodes.Exit.TURN for one in everything
        )
        self._layout = choices.layout
        self._events = {trigger.event for trigger in self._program.triggers}
        self._routine = self._program.play
        self._after_repeats: list[str] = []
        self._read = self._inherited = registers_inherited(self._program)
        """The registers that may be read after a sentence of this routine, and of any."""

    def write(self, routine: nodes.Routine) -> None:
        out = self._out
        self._routine = routine
        self._read = self._inherited | registers_read([routine])
        end = out.label()
        out.site = nodes.Site(routine.origin, routine.name)
        out.start(self._shapes[routine].label)
        self._body(routine.body, end)
        out.start(end)
        if routine is self._program.play:
            out.jump("None")
        else:
            out.line("back, s.frame = s.stack.pop()")
            out.jump("back")

    def _slot(self) -> int:
        return self._shapes[self._routine].slot()

    def _body(self, body: Sequence[Statement], skip: str) -> None:
        """Writes statements. `skip` is where a failed choice or payment goes."""
        out, site = self._out, None
        for before, statement in zip((None, *body), body, strict=False):
            out.site = statement.site
            if statement.site is not site:
                site = statement.site
                self._note(site)
            self._statement(statement, before, skip)

    def _note(self, site: nodes.Site) -> None:
        self._out.site = site
        self._out.line(f"if s.observer: s.observer.reached({self._phrases.constant(site)})")

    def _statement(self, one: Statement, before: Statement | None, skip: str) -> None:
        match one:
            case nodes.Act():
                self._act(one, before)
                self._run_events(one.op.impact in (Impact.MOVES_CARDS, Impact.KNOCKS_OUT))
            case nodes.Remember():
                self._remember(one)
                self._run_events(has_effect(one.phrase, Effect.DRAWS))
            case nodes.Require():
                self._choices.require(one, skip)
            case nodes.Choose():
                self._choices.choose(one, self._routine, skip)
            case nodes.Offer():
                self._choices.offer(one, self._routine, skip)
            case nodes.Call():
                self._call(one)
            case nodes.Leave():
                self._leave(one.what)
            case nodes.If():
                self._if(one, skip)
            case nodes.Repeat():
                self._repeat(one)
            case nodes.TakeTurns():
                self._take_turns(one)
            case nodes.EachPlayer():
                self._each_player(one)
            case nodes.ForEach():
                self._for_each(one)
            case _:
                assert_never(one)

    def _leave(self, what: nodes.Exit) -> None:
        if what is nodes.Exit.GAME:  # seats that act at once go on, so this may return
            self._out.line("s.end_the_game()")
            return
        ends = {nodes.Exit.TURN: "s.end_the_turn()", nodes.Exit.ROUND: "s.end_the_round()"}
        self._out.jump(self._after_repeats[-1] if what is nodes.Exit.REPEAT else ends[what])
        self._out.start(self._out.label())

    def _remember(self, one: nodes.Remember) -> None:
        is_alone = is_operation(one.phrase, ops.CARD_ALONE)
        is_a_copy = isinstance(one.phrase.operands[0] if is_alone else one.phrase, nodes.Register)
        if is_a_copy and one.register.kind is Kind.CARDS and one.register not in self._read:
            return  # most moves of a card set "them", which few sentences use
        value = self._out.code(one.phrase)
        if one.register.kind.is_list and not (is_alone or is_a_copy):
            value = f"tuple({value})"
        self._out.line(f"f[{self._slots[one.register]}] = {value}")

    def _act(self, act: nodes.Act, before: Statement | None) -> None:
        action, operands = act.op, list(act.operands)
        if action is ops.MOVE and is_operation(cards := operands[0], ops.CARD_ALONE):
            action, operands[0] = ops.MOVE_CARD, cards.operands[0]
        if claim := _claim_of(act):
            self._choices.claim(operands[0], claim)
        codes = list(map(self._out.code, operands))
        code = action.code.format(*codes)
        if action in (ops.MOVE, ops.MOVE_CARD) and is_simple_move(operands):
            moved, picker, to, _ = codes
            if action is ops.MOVE_CARD:
                code = f"if s.observer or not s.table.put({moved}, {picker}, {to}): {code}"
            elif zones := self._phrases.every_zone(as_named(operands[0], before)):
                sweep = f"s.table.sweep({moved}, {zones.start}, {zones.stop}, {to})"
                code = f"if s.observer or not {sweep}: {code}"
        self._out.line(code)

    def _run_events(self, may_be_waiting: bool) -> None:
        if not (may_be_waiting and self._events):
            return
        out, waiting, acting = self._out, self._slot(), self._slot()
        self._shapes[self._routine].cards.append((waiting, None))
        head, done = out.label(), out.label()
        out.line(f"if not s.waiting: return {done}")
        out.line(
            f"f[{waiting}], f[{acting}], s.waiting = s.waiting, (s.me, s.stand_in, s.given), ()"
        )
        out.start(head)
        out.line(f"if f[{waiting}]: return s.call_event(f, {waiting}, {head})")
        out.line(f"s.resume_acting(*f[{acting}])")
        out.start(done)

    def _call(self, call: nodes.Call) -> None:
        out, after = self._out, self._out.label()
        if isinstance(call.what, nodes.Effects):
            assert call.card
            shapes = {design: self._shapes[one] for design, one in call.what.by_design.items()}
            table = self._phrases.constant(shapes, call.what)
            out.line(f"card = {out.code(call.card)}")
            out.line(f"shape = {table}.get(DESIGNS[card])")
            out.line(f"if shape: return s.call_for(card, shape, {after})")
        elif call.card:
            shape, choice = self._shapes[call.what], opening_of(call.what)[1]
            out.line(f"card = {out.code(call.card)}")
            if choice and choice.register.kind in (Kind.CARD, Kind.CARDS):
                out.line("s.answer, s.has_answered = card, True")
            out.jump(f"s.call_for(card, {self._phrases.constant(shape)}, {after})")
        else:
            is_outermost = self._routine is self._program.play
            out.call(self._shapes[call.what], after, is_outermost=is_outermost)
        out.start(after)

    def _if(self, one: nodes.If, skip: str) -> None:
        out, otherwise, done = self._out, self._out.label(), self._out.label()
        out.line(f"if not {out.code(one.condition)}: return {otherwise if one.otherwise else done}")
        self._body(one.body, skip)
        if one.otherwise:
            out.jump(done)
            out.start(otherwise)
            self._body(one.otherwise, skip)
        out.start(done)

    def _loop_count(self, site: nodes.Site, *, endless: bool) -> str:
        slot = self._slot()
        self._shapes[self._routine].loops.append((slot, site, endless))
        self._out.line(f"f[{slot}] = 0")
        return f"f[{slot}]"

    def _repeat(self, one: nodes.Repeat) -> None:
        out, head, done = self._out, self._out.label(), self._out.label()
        count = self._loop_count(one.site, endless=one.limit.kind is Kind.FLAG)
        if one.limit.kind is Kind.FLAG:
            out.start(head)
            out.line(f"if {out.code(one.limit)}: return {done}")
        else:
            times = self._slot()
            out.line(f"f[{times}] = {out.code(one.limit)}")
            out.start(head)
            out.line(f"if {count} + 1 > f[{times}]: return {done}")
        out.line(f"{count} += 1")
        self._after_repeats.append(done)
        self._body(one.body, head)
        self._after_repeats.pop()
        out.jump(head)
        out.site = one.site
        out.start(done)
        out.line(f"{count} = 0")

    def _take_turns(self, one: nodes.TakeTurns) -> None:
        out = self._out
        head, ending, passing, done = (out.label() for _ in range(4))
        count = self._loop_count(one.site, endless=True)
        out.line(f"s.begin_turns({ending}, {done})")
        out.start(head)
        out.line(f"if s.turns_are_over({out.code(one.until)}, {one.finishes_round}): return {done}")
        out.line(f"{count} += 1")
        self._turn_event(Event.TURN_STARTS)
        self._body(one.body, ending)
        out.start(ending)
        self._note(one.site)
        out.line(f"s.turn_is_ending({passing})")
        self._turn_event(Event.TURN_ENDS)
        out.start(passing)
        out.line(f"s.pass_turn({ending})")
        out.jump(head)
        out.start(done)
        out.line(f"{count} = 0; s.end_turns()")

    def _turn_event(self, event: Event) -> None:
        if event in self._events:
            self._out.line(f"s.turn_event({self._phrases.constant(event)})")
            self._run_events(True)

    def _each_player(self, one: nodes.EachPlayer) -> None:
        out, head, done = self._out, self._out.label(), self._out.label()
        left, acting, were_out, began, turns = (self._slot() for _ in range(5))
        out.line(f"f[{left}], f[{acting}] = {self._in_turn_order(one.players)}, s.stand_in")
        if self._layout.knocks_out:
            out.line(f"f[{were_out}] = s.counters[: len(SEATS)]")
        if one.at_once:
            are_apart = seats_are_apart(one, self._program)
            out.line(f"f[{began}] = s.begin_at_once({left}, {head}, {are_apart})")
        is_a_round = self._ends_turns and not self._has_turns
        if is_a_round:
            out.line(f"f[{turns}] = s.begin_each_as_turns({head})")
        out.start(head)
        out.line(f"if not f[{left}]: return {done}")
        out.line(f"s.me = s.stand_in = f[{left}][0]; f[{left}] = f[{left}][1:]")
        if one.at_once:
            out.line(f"if f[{began}]: s.act_at_once()")
        if self._layout.knocks_out:
            out.line(f"if s.counters[s.me] and not f[{were_out}][s.me]: return {head}")
        self._body(one.body, head)
        out.jump(head)
        out.site = one.site
        out.start(done)
        if is_a_round:
            out.line(f"if f[{turns}]: s.rounds = s.rounds[:-1]")
        if one.at_once:
            out.line(f"if f[{began}]: s.end_at_once()")
        out.line(f"s.stand_in = f[{acting}]; s.me = s.turn if f[{acting}] is None else f[{acting}]")

    def _in_turn_order(self, players: Phrase) -> str:
        """The code that orders players. It is a look-up where nobody is ever knocked out."""
        code = f"s.in_turn_order({self._out.code(players)})"
        if self._layout.knocks_out:
            return code
        everyone = "TURN_ORDERS[s.direction][s.me]"
        if players == nodes.Operation(Kind.PLAYERS, ops.OTHERS, (nodes.ACTOR,)):
            return f"{everyone}[1:]"
        return everyone if players == nodes.STILL_IN else code

    def _for_each(self, one: nodes.ForEach) -> None:
        out, head, done = self._out, self._out.label(), self._out.label()
        items, index = self._slot(), self._slot()
        if one.register.kind is Kind.CARD:
            self._shapes[self._routine].cards.append((items, Kind.CARDS))
        out.line(f"f[{items}], f[{index}] = tuple({out.code(one.items)}), 0")
        out.start(head)
        out.line(f"if f[{index}] >= len(f[{items}]): return {done}")
        out.line(f"f[{self._slots[one.register]}] = f[{items}][f[{index}]]; f[{index}] += 1")
        self._body(one.body, head)
        out.jump(head)
        out.start(done)


def _claim_of(act: nodes.Act) -> CounterClaim | None:
    """How an act changes the counter that is its first operand, if not by plain adding."""
    impact = act.op.impact
    if impact in (Impact.SETS, Impact.ADDS) and act.operands[0] in phrases_in(act.operands[1]):
        return CounterClaim.RECALCULATES
    return {Impact.SETS: CounterClaim.SETS, Impact.SPENDS: CounterClaim.SPENDS}.get(impact)
