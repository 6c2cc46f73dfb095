"""What can be told of a statement before the game is played, so that its code does less work."""

from collections.abc import Sequence

from generator.sentences.compiling.scan_code import is_safe
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.ops import Family
from generator.sentences.tree.program import Program
from generator.sentences.tree.walk import (
    every_statement,
    is_act,
    phrases_in,
    phrases_of,
    registers_in,
)


def registers_read(routines: Sequence[nodes.Routine]) -> frozenset[nodes.Register]:
    phrases = (phrase for one in every_statement(routines) for phrase in phrases_of(one))
    return frozenset().union(*map(registers_in, phrases))


def registers_inherited(program: Program) -> frozenset[nodes.Register]:
    """Those that a step, an event or a score may read from whichever routine is running."""
    steps = [one for one in program.routines if one is not program.play]
    scores = [one[0] for one in program.score.values()] + [one[0] for one in program.tie_breaks]
    return registers_read(steps).union(*map(registers_in, scores))


def as_named(phrase: Phrase, before: Statement | None) -> Phrase:
    """The phrase, or what it stands for if the statement before has just set it."""
    if isinstance(before, nodes.Remember) and before.register == phrase:
        return before.phrase
    return phrase


def is_simple_move(operands: Sequence[Phrase]) -> bool:
    """Whether a move is to the top of a zone, and its operands may be worked out twice."""
    *others, under = operands
    is_on_top = isinstance(under, nodes.Constant) and not under.value
    return is_on_top and all(is_safe(part) for one in others for part in phrases_in(one))


def seats_are_apart(loop: nodes.EachPlayer, program: Program) -> bool:
    """Whether each seat only chooses and moves its own cards, so that no other can be affected."""
    if program.triggers or any(counter.holder == "card" for counter in program.counters):
        return False
    named: set[nodes.Register] = set()

    def is_own(part: Phrase) -> bool:
        match part:
            case nodes.Register():
                return part in named
            case nodes.Lookup(what=nodes.ZoneKind()):
                return part.operands == (nodes.ACTOR,)
            case nodes.Lookup(what=what):
                return isinstance(what, nodes.Column)
            case nodes.Operation(op=op):
                return op in (ops.ACTOR, ops.CONTENTS, ops.CARD_ALONE) or op.family is Family.LOGIC
        return True

    for one in loop.body:
        if not all(is_own(part) for phrase in phrases_of(one) for part in phrases_in(phrase)):
            return False
        if isinstance(one, nodes.Choose | nodes.Remember):
            named.add(one.register)
        elif not is_act(one, ops.MOVE):
            return False
    return True
