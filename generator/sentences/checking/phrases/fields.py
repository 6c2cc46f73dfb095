"""Compares and lists the fields of cards, whose cells may hold several values, or a stray word."""

from generator.sentences.checking.phrases.kinds import flag, operation
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase
from generator.sentences.tree.walk import is_operation


def equal(left: Phrase, right: Phrase) -> Phrase:
    """A test that two values are equal. A cell that lists several needs just one to match."""
    if nodes.NONE in (left, right) or not (_items_of(left) or _items_of(right)):
        return flag(ops.EQUAL, beside_number(left, right), beside_number(right, left))
    return flag(ops.OVERLAP, as_list(left), as_list(right))


def among(value: Phrase, values: Phrase) -> Phrase:
    if items := _items_of(value):
        return flag(ops.OVERLAP, items, values)
    if is_operation(values, ops.LIST):
        value = beside_number(value, values.operands[0])
    return flag(ops.IN, value, values)


def different(cards: Phrase, each: nodes.Variable, value: Phrase) -> Phrase:
    """The different values that `each` of the cards has."""
    if items := _items_of(value):
        return nodes.Scan(Kind.LIST, ops.DIFFERENT_ITEMS, each, (cards, items))
    return nodes.Scan(Kind.LIST, ops.DIFFERENT, each, (cards, value))


def as_list(value: Phrase) -> Phrase:
    return _items_of(value) or operation(Kind.LIST, ops.LIST, value)


def beside_number(field: Phrase, other: Phrase) -> Phrase:
    """The field, made to stop the game at a cell such as "4+" if `other` is a number."""
    if not (isinstance(field, nodes.Lookup) and isinstance(column := field.what, nodes.Column)):
        return field
    if column.has_near_numbers and (other.kind is Kind.NUMBER or other == nodes.THAT_NUMBER):
        name = nodes.Constant(Kind.WORD, column.name)
        return operation(field.kind, ops.FIELD_BESIDE_NUMBER, field, name, *field.operands)
    return field


def _items_of(field: Phrase) -> Phrase | None:
    column = field.what if isinstance(field, nodes.Lookup) else None
    if isinstance(column, nodes.Column) and column.lists:
        return nodes.Lookup(Kind.LIST, column.lists, field.operands)
    return None
