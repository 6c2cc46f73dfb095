"""What can be told of a phrase before the game is played, so that its code does less work."""

from collections.abc import Iterator
from dataclasses import replace

from generator.sentences.tree import nodes, ops, space_ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase
from generator.sentences.tree.ops import Effect, Family, Fold, Gives
from generator.sentences.tree.walk import is_operation, is_scan, phrases_in


def as_scan(phrase: Phrase) -> nodes.Scan | None:
    """The scan that a phrase comes to. "Any" and "the number of" need no list of what passed."""
    if is_operation(phrase, ops.ANY, ops.SIZE):
        (scan,) = phrase.operands
        if is_scan(scan, ops.FILTER):
            stops_early = phrase.op is ops.ANY
            if not stops_early or all(map(is_safe, phrases_in(scan.operands[1]))):
                return replace(
                    scan, kind=phrase.kind, op=ops.EXISTS if stops_early else ops.HOW_MANY
                )
    if is_operation(phrase, ops.MORE) and phrase.operands[1] == nodes.ZERO:
        total = phrase.operands[0]
        if is_scan(total, ops.TOTAL) and _is_never_negative(total.operands[1]):
            return replace(total, kind=phrase.kind, op=ops.EXISTS)  # the first such card settles it
    return phrase if isinstance(phrase, nodes.Scan) else None


def _is_never_negative(phrase: Phrase) -> bool:
    match phrase:
        case nodes.Lookup(what=nodes.Column(values=cells), operands=(nodes.Variable(),)):
            return all(isinstance(cell, int | float) and cell >= 0 for cell in cells.values())
    return False


def ends_of_plain_distance(phrase: nodes.Operation) -> list[Phrase]:
    """The two spaces, if it is the distance from one to another, by any way and in steps."""
    if phrase.op is not space_ops.DISTANCE:
        return []
    ends = [one.operands[0] for one in phrase.operands if is_operation(one, space_ops.SPACE_ALONE)]
    is_plain = all(isinstance(one, nodes.Constant) and not one.value for one in phrase.operands[2:])
    return ends if is_plain and len(ends) == 2 else []


def is_test_of_a_mark(phrase: nodes.Operation) -> bool:
    """Whether it is like "where bee is you", which is false at once of every unmarked space."""
    if phrase.op is not ops.WITHIN:
        return False
    mark, seats = phrase.operands
    is_a_mark = isinstance(mark, nodes.Lookup) and isinstance(mark.what, nodes.Counter)
    is_yours = is_operation(seats, ops.ALONE) and seats.operands[0] in (nodes.ACTOR, nodes.ASKED_OF)
    return is_a_mark and is_yours and all(isinstance(one, nodes.Variable) for one in mark.operands)


def free_variables(phrase: Phrase) -> set[int]:
    """The numbers of the variables that a phrase takes from the phrases around it."""
    if isinstance(phrase, nodes.Variable):
        return {phrase.number}
    if isinstance(phrase, nodes.Scan):
        source, body = phrase.operands
        return free_variables(source) | (free_variables(body) - {phrase.variable.number})
    return {number for operand in phrase.operands for number in free_variables(operand)}


def loop_invariants(scan: nodes.Scan) -> Iterator[Phrase]:
    """The parts of a scan's body that come out the same for each of its cards or players."""
    body = scan.operands[1]
    moves_cards = any(map(may_move_cards, phrases_in(body)))

    def within(part: Phrase) -> Iterator[Phrase]:
        if isinstance(part, nodes.Constant | nodes.Variable):
            return
        is_fixed = scan.variable.number not in free_variables(part)
        is_worth_it = isinstance(part, nodes.Scan) or not moves_cards
        if is_fixed and is_worth_it and all(map(is_safe, phrases_in(part))):
            yield part
        elif isinstance(part, nodes.Operation | nodes.Lookup):
            for operand in part.operands:
                yield from within(operand)

    return within(body)


def is_printed(test: Phrase, card: nodes.Variable) -> bool:
    """Whether a test reads nothing but what is printed on the card."""

    def allows(part: Phrase) -> bool:
        if isinstance(part, nodes.Lookup):
            return isinstance(part.what, nodes.Column)
        if isinstance(part, nodes.Operation):
            return part.op.family is Family.LOGIC and part.op.effect is Effect.SAFE
        return isinstance(part, nodes.Constant) or part == card

    return all(map(allows, phrases_in(test)))


def printed_tests(scan: nodes.Scan) -> Iterator[Phrase]:
    """The tests in a scan's body that read nothing but what is printed on each card."""

    def within(part: Phrase) -> Iterator[Phrase]:
        if isinstance(part, nodes.Operation):
            if is_printed(part, scan.variable) and free_variables(part):
                yield part
            else:
                for operand in part.operands:
                    yield from within(operand)

    return within(scan.operands[1]) if scan.variable.kind is Kind.CARD else iter(())


def lets_all_pass(scan: nodes.Scan, part: Phrase) -> bool:
    """Whether a filter need test nothing else, once this unvarying part is true."""
    body = scan.operands[1]
    is_enough = scan.op is ops.FILTER and any(one is part for one in alternatives(body))
    return is_enough and all(map(is_safe, phrases_in(body)))


def alternatives(phrase: Phrase) -> list[Phrase]:
    """The parts of "A or B or C", or of "A, or else B, or else C"."""
    if is_operation(phrase, ops.OR):
        return [one for part in phrase.operands for one in alternatives(part)]
    return [phrase]


def is_in_sight(cards: Phrase, chooser: Phrase | None = nodes.ACTOR) -> bool:
    """Whether the cards are sure to lie in one zone, which the chooser sees."""
    match cards:
        case nodes.Operation(op=ops.OR):
            return all(is_in_sight(one, chooser) for one in cards.operands)
        case nodes.Operation(
            op=ops.CONTENTS, operands=(nodes.Lookup(what=nodes.ZoneKind() as zone) as place,)
        ):
            return zone.sight == "open" or (
                zone.sight == "private" and place.operands == (chooser,)
            )
        case nodes.Scan(op=Fold(gives=Gives.SUBSET), operands=(source, body)):
            return is_in_sight(source, chooser) and not any(map(may_move_cards, phrases_in(body)))
        case nodes.Lookup(what=nodes.Definition(phrase=phrase)) if phrase:
            return is_in_sight(phrase, nodes.ASKED_OF if cards.operands[0] == chooser else None)
    return False


def may_move_cards(phrase: Phrase) -> bool:
    """Whether working a phrase out may move cards. Even a look at a deck may refill it."""
    if isinstance(phrase, nodes.Lookup):
        return isinstance(phrase.what, nodes.Definition | nodes.Routine)
    return isinstance(phrase, nodes.Operation) and phrase.op.effect in (
        Effect.REFILLS,
        Effect.DRAWS,
    )


def is_safe(phrase: Phrase) -> bool:
    """Whether a phrase, apart from its operands, may be worked out early or never."""
    if isinstance(phrase, nodes.Lookup):
        return not isinstance(phrase.what, nodes.Definition | nodes.Routine)
    if isinstance(phrase, nodes.Operation | nodes.Scan):
        return phrase.op.effect is Effect.SAFE
    return not (isinstance(phrase, nodes.Register) and phrase.kind.may_be_unnamed)
