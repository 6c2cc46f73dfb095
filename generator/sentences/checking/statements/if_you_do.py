"""Finds the sentence that an "If you do" asks about, and has it report whether it happened."""

from collections.abc import Iterator

from generator.problems import quoted
from generator.sentences.checking.phrases.kinds import flag, number, operation
from generator.sentences.checking.scope import Scope
from generator.sentences.tree import nodes, ops, space_ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Statement
from generator.sentences.tree.ops import Family
from generator.sentences.tree.walk import is_in_family, is_operation, phrases_in

Body = list[Statement]

_ABOUT_A_DRAW = (
    'To ask whether there was a card, test first, as in "If the deck is not empty,", or write '
    '"Take exactly 1 card from the deck".'
)


def asks_if_you_do(one: Statement) -> bool:
    return isinstance(one, nodes.If) and nodes.DID in phrases_in(one.condition)


def report_outcome(body: Body, scope: Scope) -> None:
    """Makes the last choice, payment, test or random pick in `body` set DID."""
    misses = list(_may_miss(body, with_picks=True))
    asked = [(holder, index) for holder, index in misses if not _is_a_draw(holder[index])]
    if not asked:
        advice = f" {_ABOUT_A_DRAW}" if misses else ""
        raise scope.flow.refusal(
            f'this needs a "You may", "Choose" or "Pay" before it, under one heading.{advice}'
        )
    holder, index = asked[-1]
    last, latest = holder[index], misses[-1][0][misses[-1][1]]
    # After "If it is red, pay 1 coin and draw 1", it asks about all that the heading governs.
    is_one_act = holder is not body and holder is misses[-1][0]
    if latest.site is not last.site and not is_one_act:
        raise scope.flow.refusal(
            f"it is not plain whether this asks about {quoted(latest.site.text)} or about "
            f"{quoted(last.site.text)}. For {quoted(last.site.text)}, put it straight after that "
            f"sentence. {_ABOUT_A_DRAW}"
        )
    if isinstance(last, nodes.Failing):
        last.reports = True
    else:
        assert isinstance(last, nodes.Remember)
        holder[index : index + 1] = _reporting(last)


def _may_miss(body: Body, *, with_picks: bool) -> Iterator[tuple[Body, int]]:
    """Where each statement that could be asked about is, in the order that they were written."""
    tested = {one.site for one in body if isinstance(one, nodes.Require)}
    for index, one in enumerate(body):
        is_a_pick = with_picks and (_random_pick(one) or _is_a_draw(one)) and one.site not in tested
        if is_a_pick or isinstance(one, nodes.Failing):
            yield body, index
        # In "If you do, take a random card. If you do not,", both ask about the same thing.
        picks_inside = with_picks and not asks_if_you_do(one)
        if isinstance(one, nodes.Heading):
            yield from _may_miss(one.body, with_picks=picks_inside)
        if isinstance(one, nodes.If):
            yield from _may_miss(one.otherwise, with_picks=picks_inside)


def _is_a_draw(one: Statement) -> bool:
    """Whether it takes what lies at the end of a pile, which may be empty."""
    if not isinstance(one, nodes.Remember) or _random_pick(one):
        return False
    return is_operation(one.phrase, ops.DRAW) or is_in_family(one.phrase, Family.PILE_END)


def _random_pick(one: Statement) -> nodes.Operation | None:
    picks = (ops.RANDOM_CARDS, ops.RANDOM_PLAYER, space_ops.RANDOM_SPACE)
    parts = phrases_in(one.phrase) if isinstance(one, nodes.Remember) else ()
    return next((part for part in parts if is_operation(part, *picks)), None)


def _reporting(taking: nodes.Remember) -> Body:
    """A random pick, with the test of whether there was enough to pick from."""
    site, taken, pick = taking.site, taking.register, _random_pick(taking)
    assert pick
    if taken.kind is Kind.PLAYER:  # to pick from no players is an error, so the test comes first
        anybody = nodes.Require(site, flag(ops.ANY, pick.operands[0]), reports=True)
        return [anybody, nodes.If(site, nodes.DID, [taking])]
    if taken.kind is Kind.SPACE:
        enough = flag(ops.ANY, operation(Kind.SPACES, space_ops.SPACE_ALONE, taken))
    elif taken.kind is Kind.CARD:
        enough = flag(ops.ANY, operation(Kind.CARDS, ops.CARD_ALONE, taken))
    else:
        enough = flag(ops.AT_LEAST, number(ops.SIZE, taken), pick.operands[1])
    return [taking, nodes.Require(site, enough, reports=True)]
