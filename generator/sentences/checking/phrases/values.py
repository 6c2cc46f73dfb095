"""Phrases for numbers, words and lists of them."""

from dataclasses import replace

from generator.problems import Refusal, quoted
from generator.sentences.checking.phrases.fields import different
from generator.sentences.checking.phrases.kinds import (
    as_kind,
    as_several,
    number,
    operation,
    read_as,
)
from generator.sentences.checking.phrases.owners import is_deck_and_word, named
from generator.sentences.checking.phrases.space_names import describes_spaces, holder_kind
from generator.sentences.checking.scope import Scope, phrase_rule
from generator.sentences.reading.parser import ParseNode
from generator.sentences.reading.words import number_of
from generator.sentences.tree import ops, space_ops
from generator.sentences.tree.kinds import SINGLE, Kind
from generator.sentences.tree.nodes import ONE, TWO, Constant, Phrase, Scan
from generator.sentences.tree.ops import Family
from generator.sentences.tree.walk import is_in_family, is_operation, mentions

SCALES = ("per", "at_least", "at_most", "provided", "rounded", "extra")

_SIGNS = {
    "plus": ops.PLUS, "minus": ops.MINUS, "times": ops.TIMES, "divided": ops.DIVIDE,
    "modulo": ops.MOD,
}  # fmt: skip


def number_in(part: ParseNode, scope: Scope) -> Phrase:
    return as_number(scope.phrase(part), part)


def as_number(phrase: Phrase, part: ParseNode) -> Phrase:
    if phrase.kind is Kind.WORD and len(part.key) == 1 and number_of(part.key[0]) is not None:
        return Constant(Kind.NUMBER, number_of(part.key[0]))  # although a card is called "Two"
    return as_kind(phrase, Kind.NUMBER, part)


@phrase_rule("value")
def value(part: ParseNode, scope: Scope) -> Phrase:
    return scaled(scope.phrase(part.parts[0]), part, scope)


def scaled(amount: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    """The amount, with each "per", "at least", "rounded up" or the like that `part` has."""
    for scale in part.all(*SCALES):
        if scale.rule == "provided":
            amount = _provided(amount, scale, scope)
        elif scale.rule == "per":
            amount = _per(as_number(amount, part.parts[0]), scale, scope)
        elif scale.rule == "rounded":
            amount = _rounded(as_number(amount, part.parts[0]), up=scale.has("up"))
        elif scale.rule == "extra":
            amount = _extra(as_number(amount, part.parts[0]), scale, part, scope)
        else:
            bound = number_in(scale["sum"], scope)
            op = ops.LARGER if scale.rule == "at_least" else ops.SMALLER
            amount = number(op, as_number(amount, part.parts[0]), bound)
    return amount


def _rounded(amount: Phrase, *, up: bool) -> Phrase:
    if not up:
        return number(ops.DIVIDE, amount, ONE)
    return _divided_up(_with_divisions_up(amount), ONE)


def _with_divisions_up(amount: Phrase) -> Phrase:
    if not is_in_family(amount, Family.ARITHMETIC):
        return amount
    operands = tuple(map(_with_divisions_up, amount.operands))
    return _divided_up(*operands) if amount.op is ops.DIVIDE else replace(amount, operands=operands)


def _divided_up(amount: Phrase, by: Phrase) -> Phrase:
    return number(ops.NEGATIVE, number(ops.DIVIDE, number(ops.NEGATIVE, amount), by))


def _extra(amount: Phrase, extra: ParseNode, whole: ParseNode, scope: Scope) -> Phrase:
    """The amount with its extra, as in "1 coin, plus 1 for each farm"."""
    unit, own = extra.find("counter"), whole.find("counter")
    if unit and not (own and own.key == unit.key):
        raise Refusal(
            f'{quoted(extra.text.lstrip(", "))} adds to a number of something else. Write "and" '
            "between the two."
        )
    more = scaled(number_in(extra["product"], scope), extra, scope)
    return number(ops.MINUS if extra.has("minus") else ops.PLUS, amount, more)


def _provided(amount: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    other = scope.phrase(part["value"])
    kind = amount.kind
    if kind is not other.kind:
        kind = Kind.MIXED
        amount, other = as_kind(amount, kind, part), as_kind(other, kind, part["value"])
    return operation(kind, ops.IF, scope.phrase(part["condition"]), amount, other)


def _per(amount: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    times = count_of(part["countable"], scope)
    if part.has("literal"):
        times = number(ops.DIVIDE, times, scope.phrase(part["literal"]))
    return number(ops.TIMES, amount, times)


@phrase_rule("sum", "product")
def arithmetic(part: ParseNode, scope: Scope) -> Phrase:
    first, *rest = part.parts
    result, sign = scope.phrase(first), ops.PLUS
    for one in rest:
        if one.rule in _SIGNS:
            sign = _SIGNS[one.rule]
        elif one.rule == "per":
            result = _per(as_number(result, first), one, scope)
        else:
            result = number(sign, as_number(result, first), number_in(one, scope))
    return result


@phrase_rule("negative")
def negative(part: ParseNode, scope: Scope) -> Phrase:
    return number(ops.NEGATIVE, number_in(part.parts[0], scope))


@phrase_rule("halved", "doubled")
def halved(part: ParseNode, scope: Scope) -> Phrase:
    sign = ops.DIVIDE if part.rule == "halved" else ops.TIMES
    return number(sign, number_in(part.parts[0], scope), TWO)


@phrase_rule("amount")
def amount(part: ParseNode, scope: Scope) -> Phrase:
    return number_in(part.parts[0], scope) if part.parts else ONE


@phrase_rule("how_many")
def how_many(part: ParseNode, scope: Scope) -> Phrase:
    """A count, as in "the number of". Of one card, it is the field "number", if there is one."""
    field = ParseNode("field", (), part.words[:1], part.sentence)
    counted = part["countable"].parts[0]
    if counted.rule == "cards" and scope.game.board.traits and not _describes_cards(counted, scope):
        place = scope.phrase(counted)
        if place.kind in (Kind.SPACE, Kind.WEDGE):
            return number(space_ops.NUMBER, place)
    if counted.rule != "cards" or not scope.meanings(field):
        return count_of(part["countable"], scope)
    cards = scope.phrase(counted)
    return named(field, cards, scope) if cards.kind is Kind.CARD else _size(cards, counted)


def count_of(countable: ParseNode, scope: Scope) -> Phrase:
    """How many cards, players or values there are, or what a counter holds."""
    inner = countable.parts[0]
    if inner.rule in ("value_name", "cards") and _describes_cards(inner, scope):
        inner = replace(inner, rule="loose_cards", parts=(replace(inner, rule="trait", parts=()),))
    counted = scope.phrase(inner)
    is_held = inner.rule == "cards" and counted.kind is not Kind.SPACES
    if scope.within is not None and is_held:  # "your hand has it"
        cards = as_kind(counted, Kind.CARDS, inner)
        elsewhere = operation(Kind.CARDS, ops.WITHOUT, cards, scope.within)
        counted = operation(Kind.CARDS, ops.WITHOUT, cards, elsewhere)
    return _size(counted, inner)


def _describes_cards(name: ParseNode, scope: Scope) -> bool:
    """Whether a name that is counted is a word on the cards, whatever else it also is."""
    if scope.within is not None:
        return bool(scope.meanings(name, "trait")) and not describes_spaces(name, scope)
    if name.rule == "cards":
        return is_deck_and_word(name, scope)
    meaning = scope.meanings(name)[0]
    return isinstance(meaning, Constant) and meaning.kind is Kind.WORD


def _size(phrase: Phrase, part: ParseNode) -> Phrase:
    if phrase.kind in (Kind.NUMBER, Kind.MIXED, Kind.WORD):
        return as_kind(phrase, Kind.NUMBER, part)
    if phrase.kind is Kind.FLAG:
        return number(ops.FLAG_AS_NUMBER, phrase)
    return number(ops.SIZE, phrase if phrase.kind is Kind.LIST else as_several(phrase, part))


@phrase_rule("total", "extreme", "different")
def over_all(part: ParseNode, scope: Scope) -> Phrase:
    name, among = part.parts[-2:]
    source = as_several(scope.phrase(among), among)
    if source.kind is Kind.SPACES and not any(map(holder_kind, scope.meanings(name))):
        source = as_kind(source, Kind.CARDS, among)  # "the total cost in your cargo"
    each, inside = scope.looking_at(SINGLE[source.kind])
    measure = named(name, each, inside)
    if part.rule == "different":
        return different(source, each, measure)
    if not mentions(measure, each):
        raise Refusal(f"{quoted(name.text)} does not belong to {source.kind.value}. Correct it.")
    measure = _size(measure, name)
    if part.rule == "total":
        return Scan(Kind.NUMBER, ops.TOTAL, each, (source, measure))
    sign = Constant(Kind.NUMBER, -1 if part.has("lowest") else 1)
    place = Constant(Kind.NUMBER, 2 if part.has("second") else 1)
    return number(ops.EXTREME, Scan(Kind.LIST, ops.MAP, each, (source, measure)), sign, place)


@phrase_rule("item")
def item(part: ParseNode, scope: Scope) -> Phrase:
    items = read_as(Kind.LIST, part["values"], scope)
    kinds = {Kind.MIXED}
    if is_operation(items, ops.LIST):
        kinds = {one.kind for one in items.operands}
    kind = Kind.NUMBER if kinds == {Kind.NUMBER} else Kind.MIXED
    return operation(kind, ops.ITEM, number_in(part.parts[0], scope), items)


@phrase_rule("listed")
def listed_values(part: ParseNode, scope: Scope) -> Phrase:
    items = (read_as(Kind.MIXED, one, scope) for one in part.parts)
    return operation(Kind.LIST, ops.LIST, *items)


@phrase_rule("literal")
def literal(part: ParseNode, _scope: Scope) -> Phrase:
    return Constant(Kind.NUMBER, number_of(part.key[0]))


@phrase_rule("quotation")
def quotation(part: ParseNode, scope: Scope) -> Phrase:
    return Constant(Kind.WORD, scope.game.lexicon.word(part.words[0].text))


@phrase_rule("word")
def word(part: ParseNode, scope: Scope) -> Phrase:
    meaning: Phrase = scope.meanings(part, "word")[0]
    return meaning


def beside(other: Kind, part: ParseNode, scope: Scope) -> Phrase:
    """Reads a value that meets one of another kind, which settles whether a name is a word."""
    if other in (Kind.WORD, Kind.MIXED) and scope.meanings(part, "word"):
        phrase = scope.phrase(part) if _is_held(part, scope) else None
        if phrase is None or phrase.kind not in (Kind.WORD, Kind.MIXED):
            return word(part, scope)
    if other is Kind.NUMBER and len(part.key) == 1 and number_of(part.key[0]) is not None:
        return literal(part, scope)
    return scope.phrase(part)


def _is_held(part: ParseNode, scope: Scope) -> bool:
    """Whether a name is also that of something that holds a word."""
    meanings = scope.meanings(part, "value_name")
    return any(getattr(one, "kind", Kind.MIXED) is Kind.MIXED for one in meanings)
