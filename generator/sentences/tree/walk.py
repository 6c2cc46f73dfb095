"""Walks the typed tree, and asks questions of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeGuard

from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.ops import Action, Effect, Family, Fold, Operator


def is_operation(phrase: object, *operators: Operator) -> TypeGuard[nodes.Operation]:
    return isinstance(phrase, nodes.Operation) and phrase.op in operators


def is_in_family(phrase: object, family: Family) -> TypeGuard[nodes.Operation]:
    return isinstance(phrase, nodes.Operation) and family in phrase.op.family


def is_scan(phrase: object, *folds: Fold) -> TypeGuard[nodes.Scan]:
    return isinstance(phrase, nodes.Scan) and phrase.op in folds


def is_act(statement: object, *actions: Action) -> TypeGuard[nodes.Act]:
    return isinstance(statement, nodes.Act) and statement.op in actions


def has_effect(phrase: Phrase, *effects: Effect) -> bool:
    """Whether any operator that is written in the phrase has one of these effects."""
    return any(
        isinstance(one, nodes.Operation) and one.op.effect in effects for one in phrases_in(phrase)
    )


def phrases_in(phrase: Phrase) -> Iterator[Phrase]:
    """The phrase and all that it is made of, but not the insides of its terms."""
    yield phrase
    for operand in phrase.operands:
        yield from phrases_in(operand)


def mentions(phrase: Phrase, *variables: nodes.Variable) -> bool:
    return any(part in variables for part in phrases_in(phrase) if isinstance(part, nodes.Variable))


def is_about(phrase: Phrase, player: Phrase) -> bool:
    """Whether a phrase reads a zone or counter of this player's own, in its terms too."""
    return any(
        isinstance(part, nodes.Lookup)
        and part.operands[:1] == (player,)
        and (
            isinstance(part.what, nodes.ZoneKind | nodes.Counter)
            or getattr(part.what, "is_personal", False)
        )
        for part in phrases_in(phrase)
    )


def registers_in(phrase: Phrase) -> frozenset[nodes.Register]:
    """The registers that a phrase reads, in its terms too."""
    registers = set()
    for part in phrases_in(phrase):
        if isinstance(part, nodes.Register):
            registers.add(part)
        elif isinstance(part, nodes.Lookup) and isinstance(part.what, nodes.Definition):
            registers |= part.what.registers
    return frozenset(registers)


def size_of(phrase: Phrase) -> int:
    """How many parts a phrase has, with its terms written out."""
    what = getattr(phrase, "what", None)
    size = 1 + what.size if isinstance(what, nodes.Definition) else 1
    return size + sum(map(size_of, phrase.operands))


def zones_behind(cards: Phrase) -> Iterator[nodes.Lookup]:
    """The zones that a phrase takes its cards from, as far as they are written in it."""
    if isinstance(cards, nodes.Lookup) and isinstance(cards.what, nodes.ZoneKind):
        yield cards
    elif (
        isinstance(cards, nodes.Lookup)
        and isinstance(cards.what, nodes.Definition)
        and cards.what.phrase
    ):
        for zone in zones_behind(cards.what.phrase):
            if zone.operands in ((), (nodes.ASKED_OF,)):
                yield nodes.Lookup(zone.kind, zone.what, cards.operands[: len(zone.operands)])
    elif isinstance(cards, nodes.Operation) or (
        isinstance(cards, nodes.Scan) and cards.op is not ops.JOINED
    ):
        takes_from_all = isinstance(cards, nodes.Operation) and cards.op is not ops.WITHOUT
        sources = cards.operands if takes_from_all else cards.operands[:1]
        for source in sources:
            if source.kind in (Kind.CARD, Kind.CARDS, Kind.ZONE):
                yield from zones_behind(source)


def phrases_of(statement: Statement) -> Iterator[Phrase]:
    """The phrases of a statement itself, and not those of the statements under it."""
    if isinstance(statement, nodes.Act):
        yield from statement.operands
    elif isinstance(statement, nodes.Require):
        yield from (phrase for change in statement.changes for phrase in change)
    for name, value in vars(statement).items():
        if name != "register" and isinstance(value, Phrase):
            yield value


def statements_in(body: Sequence[Statement]) -> Iterator[Statement]:
    """Each statement of a body, followed by those under it."""
    for statement in body:
        yield statement
        if isinstance(statement, nodes.Heading):
            yield from statements_in(statement.body)
        if isinstance(statement, nodes.If):
            yield from statements_in(statement.otherwise)


def opening_of(step: nodes.Routine) -> tuple[list[nodes.Require], nodes.Choose | None]:
    """The tests, and the choice after them, that decide whether a step is offered."""
    gates: list[nodes.Require] = []
    for statement in step.body:
        if not isinstance(statement, nodes.Require) or statement.reports:
            return gates, statement if isinstance(
                statement, nodes.Choose
            ) and not statement.reports else None
        gates.append(statement)
    return gates, None


def every_statement(routines: Iterable[nodes.Routine]) -> list[Statement]:
    return [one for routine in routines for one in statements_in(routine.body)]
