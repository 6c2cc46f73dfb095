"""Holds a phrase to the kind that its place needs, and builds the commonest phrases."""

from collections.abc import Sequence
from functools import reduce

from generator.problems import Refusal, quoted
from generator.sentences.checking.scope import Scope
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops, space_ops
from generator.sentences.tree.kinds import SINGLE, Kind
from generator.sentences.tree.nodes import Phrase
from generator.sentences.tree.ops import Operator
from generator.sentences.tree.walk import is_operation

_PLURAL = {one: several for several, one in SINGLE.items()}

_CONVERSIONS = {
    (Kind.ZONE, Kind.CARDS): ops.CONTENTS,
    (Kind.CARD, Kind.CARDS): ops.CARD_ALONE,
    (Kind.CARDS, Kind.CARD): ops.ONE_CARD,
    (Kind.PLAYER, Kind.PLAYERS): ops.ALONE,
    (Kind.PLAYERS, Kind.PLAYER): ops.ONE_PLAYER,
    (Kind.MIXED, Kind.NUMBER): ops.AS_NUMBER,
    (Kind.SPACE, Kind.SPACES): space_ops.SPACE_ALONE,
    (Kind.SPACES, Kind.SPACE): space_ops.ONE_SPACE,
    (Kind.SPACES, Kind.CARDS): space_ops.CARDS_ON,
    (Kind.WEDGE, Kind.NUMBER): space_ops.NUMBER,
}
_MENDS = {
    (Kind.SPACE, Kind.NUMBER): "the number of {}",
    (Kind.SPACES, Kind.NUMBER): "the number of {}",
    (Kind.CARDS, Kind.NUMBER): "the number of {}",
    (Kind.PLAYERS, Kind.NUMBER): "the number of {}",
    (Kind.NUMBER, Kind.FLAG): "{} > 0",
    (Kind.CARDS, Kind.FLAG): "any {}",
    (Kind.PLAYERS, Kind.FLAG): "any {}",
    (Kind.FLAG, Kind.NUMBER): "(1 if {}, otherwise 0)",
}


def operation(kind: Kind, op: Operator, *operands: Phrase) -> nodes.Operation:
    return nodes.Operation(kind, op, operands)


def flag(op: Operator, *operands: Phrase) -> nodes.Operation:
    return nodes.Operation(Kind.FLAG, op, operands)


def number(op: Operator, *operands: Phrase) -> nodes.Operation:
    return nodes.Operation(Kind.NUMBER, op, operands)


def chained(op: Operator, phrases: Sequence[Phrase], kind: Kind = Kind.FLAG) -> Phrase:
    """The phrases, with an operator between each and the next."""
    return reduce(lambda first, other: operation(kind, op, first, other), phrases)


def negated(phrase: Phrase, wanted: bool = True) -> Phrase:
    return flag(ops.NOT, phrase) if wanted else phrase


def as_kind(phrase: Phrase, kind: Kind, part: ParseNode) -> Phrase:
    """The phrase converted to a kind, or a refusal that quotes the `part` it was read from."""
    if phrase.kind is Kind.ZONE and kind is not Kind.ZONE:
        phrase = operation(Kind.CARDS, ops.CONTENTS, phrase)
    if kind is Kind.SPACE and is_operation(phrase, space_ops.SPACE_ALONE):
        return phrase.operands[0]
    if phrase.kind is Kind.SPACE and kind is Kind.CARDS:
        phrase = as_kind(phrase, Kind.SPACES, part)
    if phrase.kind is kind or (kind is Kind.MIXED and phrase.kind in (Kind.NUMBER, Kind.WORD)):
        return phrase
    is_mixed = kind is Kind.NUMBER and phrase.kind is Kind.MIXED
    if is_mixed and isinstance(phrase, nodes.Lookup) and isinstance(phrase.what, nodes.Column):
        field = nodes.Constant(Kind.WORD, phrase.what.name)  # so that a word here names its card
        return number(ops.FIELD_AS_NUMBER, phrase, field, *phrase.operands)
    if conversion := _CONVERSIONS.get((phrase.kind, kind)):
        return operation(kind, conversion, phrase)
    message = f"{quoted(part.text)} is {phrase.kind.value}, and this needs {kind.value}."
    if mend := _MENDS.get((phrase.kind, kind)):
        raise Refusal(f"{message} Did you mean:\n{part.mended(mend.format(part.text))}")
    raise Refusal(f"{message} Correct it.")


def read_as(kind: Kind, part: ParseNode, scope: Scope) -> Phrase:
    """The meaning of a part, held to a kind."""
    return as_kind(scope.phrase(part), kind, part)


def as_several(phrase: Phrase, part: ParseNode) -> Phrase:
    """The phrase as cards, players or spaces, whichever it is."""
    if phrase.kind in SINGLE:
        return phrase
    return as_kind(phrase, _PLURAL.get(phrase.kind, Kind.CARDS), part)
