"""Marks the steps and choices that must look ahead, since they may lead to a dead end.

`shortfalls` puts the dead ends in, and `running.layers.whole_moves` does the looking.
"""

from collections.abc import Iterator, Sequence

from generator.sentences.tree import nodes, ops, space_ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.program import Program
from generator.sentences.tree.walk import is_act, is_operation, registers_in, statements_in

_CARDS = (Kind.CARD, Kind.CARDS)


def mark_whole_moves(program: Program) -> None:
    """Marks each step with a dead end, its own or in a step that it does, and its choices."""
    unmarked = [routine for routine in program.routines if routine is not program.play]
    while found := [one for one in unmarked if _may_dead_end(one.body)]:
        for routine in found:
            routine.may_dead_end = True
        unmarked = [routine for routine in unmarked if not routine.may_dead_end]
    whole = [routine for routine in program.routines if routine.may_dead_end]
    for routine in whole:
        _mark_choices(routine.body)
    if whole:
        program.secret_values = frozenset(
            register for routine in program.routines for register in _secret_values(routine)
        )


def _is_a_dead_end(one: Statement) -> bool:
    if isinstance(one, nodes.Call):
        return isinstance(one.what, nodes.Routine) and one.what.may_dead_end
    return is_act(one, ops.DEAD_END)


def _may_dead_end(body: Sequence[Statement]) -> bool:
    return any(map(_is_a_dead_end, statements_in(body)))


def _mark_choices(body: list[Statement]) -> None:
    """Marks the choices before the last dead end, and the place where the looking can stop."""
    ahead: set[nodes.Site] = set()
    for one in reversed(list(statements_in(body))):
        if _is_a_dead_end(one):
            ahead.add(one.site)
        elif isinstance(one, nodes.Choose | nodes.Offer):
            one.looks_ahead = bool(ahead - {one.site})
    last = max(index for index, one in enumerate(body) if _may_dead_end([one]))
    choice = body[last - 1]
    if isinstance(choice, nodes.Choose) and choice.site is body[last].site:
        choice.is_last_risk = choice.count is None and not choice.may_stop
    body.insert(last + 1, nodes.Act(body[last].site, ops.PAST_DEAD_ENDS))


def _secret_values(routine: nodes.Routine) -> Iterator[nodes.Register]:
    """The names for numbers and words that may have been worked out from hidden cards."""
    is_seen: dict[nodes.Register, bool] = {}
    for one in statements_in(routine.body):
        if isinstance(one, nodes.Choose):
            is_seen[one.register] = True
        elif isinstance(one, nodes.Remember | nodes.ForEach):
            phrase = one.phrase if isinstance(one, nodes.Remember) else one.items
            read = registers_in(phrase)
            is_seen[one.register] = _is_in_view(phrase, nodes.ACTOR) and all(
                is_seen.get(register, register.kind not in _CARDS) for register in read
            )
            if not is_seen[one.register] and one.register.kind not in _CARDS:
                yield one.register


def _is_in_view(phrase: Phrase, viewer: Phrase | None) -> bool:
    """Whether it reads only open zones, the viewer's own, and the sizes of the rest."""
    if is_operation(phrase, ops.SIZE, ops.ANY) and is_operation(phrase.operands[0], ops.CONTENTS):
        return True
    if is_operation(phrase, ops.CONTENTS) and not isinstance(phrase.operands[0], nodes.Lookup):
        return False
    if is_operation(phrase, space_ops.CARDS_ON):  # some may lie face down
        return False
    what = phrase.what if isinstance(phrase, nodes.Lookup) else None
    is_own = phrase.operands[:1] == (viewer,)
    if isinstance(what, nodes.ZoneKind):
        return what.sight == "open" or (what.sight == "private" and is_own)
    if isinstance(what, nodes.Definition):
        inside = [what.phrase] if what.phrase else [one for one, _ in what.by_design.values()]
        if not all(_is_in_view(one, nodes.ASKED_OF if is_own else None) for one in inside):
            return False
    return all(_is_in_view(operand, viewer) for operand in phrase.operands)
