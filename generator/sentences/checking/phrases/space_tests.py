"""Tests of what a space is, and of where a pawn, a card or a player is on the board."""

from dataclasses import replace

from generator.problems import Refusal, quoted
from generator.sentences.checking.phrases.kinds import as_kind, chained, flag, negated, operation
from generator.sentences.checking.phrases.space_names import as_spaces
from generator.sentences.checking.phrases.traits import has_traits
from generator.sentences.checking.scope import Scope
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops, space_ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase


def is_on_board(subject: Phrase, test: ParseNode, scope: Scope) -> Phrase:
    """What follows "is", where either it or the subject is of the board."""
    if test.has("face_up", "face_down"):
        is_down = nodes.Constant(Kind.FLAG, test.has("face_down"))
        return flag(space_ops.LIE, as_kind(subject, Kind.CARDS, test), is_down)
    if test.rule in ("traits", "truth"):
        one = subject if subject.kind is Kind.WEDGE else as_kind(subject, Kind.SPACE, test)
        if test.rule == "truth":
            return replace(scope, space=one).phrase(test)
        choices = [test, *test.all("or_trait")]
        return chained(ops.OR, [has_traits(one, choice, scope) for choice in choices])
    spaces = as_spaces(subject, test, scope)
    is_a_term = isinstance(subject, nodes.Lookup | nodes.Register) and subject.kind is Kind.SPACES
    if test.has("nowhere") or test.key == ("none",) or (test.rule == "empty" and is_a_term):
        return flag(ops.NOT, spaces)
    empty = operation(Kind.SPACES, space_ops.EMPTY, spaces)
    if test.rule == "empty":
        if subject.kind is Kind.SPACES:
            return negated(operation(Kind.SPACES, ops.WITHOUT, spaces, empty))
        return flag(ops.WITHIN, spaces, empty)  # nowhere is not an empty space
    if test.has("full", "occupied"):
        return flag(ops.AND, flag(ops.ANY, spaces), negated(empty))
    if test.rule not in ("space_test", "cards", "card_ref"):
        raise Refusal(
            f"a space cannot be {quoted(test.text)}. Test a field or a counter of it, as in "
            '"the mark of that space is you".'
        )
    others = as_spaces(scope.phrase(test), test, scope)
    is_of_players = subject.kind in (Kind.PLAYER, Kind.PLAYERS)
    return flag(ops.OVERLAP if is_of_players else ops.WITHIN, spaces, others)
