"""Phrases that are true or false: how tests join, and comparisons."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from generator.problems import Refusal, quoted, suggest
from generator.sentences.checking.phrases.fields import among, beside_number, equal
from generator.sentences.checking.phrases.kinds import (
    as_kind,
    chained,
    flag,
    negated,
    number,
    read_as,
)
from generator.sentences.checking.phrases.space_names import ON_BOARD, has_word
from generator.sentences.checking.phrases.values import as_number, beside, number_in
from generator.sentences.checking.scope import Scope, TrailingTests, phrase_rule
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import ops
from generator.sentences.tree.board_parts import SpaceField
from generator.sentences.tree.kinds import SINGLE, Kind
from generator.sentences.tree.nodes import (
    DID,
    NONE,
    ONE,
    TWO,
    ZERO,
    Column,
    Constant,
    Lookup,
    Phrase,
    Variable,
)
from generator.sentences.tree.ops import Operator
from generator.sentences.tree.walk import mentions

JOINERS = {"and": ops.AND, "or": ops.OR}
ENDINGS = {"or_more": ops.AT_LEAST, "or_fewer": ops.AT_MOST}
_RELATIONS = {
    "no_fewer": ops.AT_LEAST, "no_more": ops.AT_MOST, "greater": ops.MORE, "smaller": ops.LESS,
    "exactly": ops.EQUAL,
}  # fmt: skip
_SYMBOLS = {">=": ops.AT_LEAST, "<=": ops.AT_MOST, ">": ops.MORE, "<": ops.LESS}
_COUNTING = ("exists", "some_players", "about_players", "about_cards", "negation")


@phrase_rule("condition")
def condition(part: ParseNode, scope: Scope) -> Phrase:
    return joined(tests_of(part, scope))


def tests_of(part: ParseNode, scope: Scope) -> list[tuple[Operator, Phrase]]:
    """Each test, with the "and" or "or" before it."""
    tests: list[tuple[Operator, Phrase]] = []
    joiner = ops.AND
    for one in part.parts:
        if one.rule in JOINERS:
            joiner = JOINERS[one.rule]
            continue
        trailing = TrailingTests(one.words[-1].end, scope.depth) if one.rule in _COUNTING else None
        phrase = with_pronouns(partial(_read_test, one, trailing), scope)
        if phrase.kind is not Kind.FLAG and len(part.parts) > 1:
            phrase = as_kind(phrase, Kind.FLAG, one)
        tests += [(joiner, phrase), *(trailing.tests if trailing else ())]
    return tests


def _read_test(test: ParseNode, trailing: TrailingTests | None, scope: Scope) -> Phrase:
    if trailing:
        trailing.tests.clear()
    return replace(scope, trailing=trailing).phrase(test)


def joined(tests: Sequence[tuple[Operator, Phrase]]) -> Phrase:
    """The tests as one phrase, where "and" binds closer than "or"."""
    either: list[Phrase] = []
    for joiner, test in tests:
        if joiner is ops.AND and either:
            either[-1] = flag(ops.AND, either[-1], test)
        else:
            either.append(test)
    return chained(ops.OR, either)


def with_pronouns(read: Callable[[Scope], Phrase], scope: Scope) -> Phrase:
    """Reads a test in a "where". "It" is the card looked at, unless a bare field already is."""
    if scope.element and scope.element.kind is Kind.SPACE:
        return _about_a_space(read, scope.element, scope)
    phrase, each = read(scope), scope.element
    if each is None or mentions(phrase, each):
        return phrase
    if each.kind is Kind.CARD:
        return phrase if scope.it == each else read(replace(scope, it=each))
    return phrase if scope.that_player == each else read(replace(scope, that_player=each))


def _about_a_space(read: Callable[[Scope], Phrase], each: Variable, scope: Scope) -> Phrase:
    """The first reading that is about the space: as it stands, or with "it" or "that space"."""
    with suppress(Refusal):  # a test may make no sense of the card that "it" was
        if mentions(phrase := read(scope), each):
            return phrase
    phrase = read(replace(scope, it=each))
    return phrase if mentions(phrase, each) else read(replace(scope, that_space=each))


@phrase_rule("truth")
def truth(part: ParseNode, scope: Scope) -> Phrase:
    card = scope.element
    is_a_word = scope.meanings(part, "word") and not scope.meanings(part, "trait_flag")
    if card and card.kind in (Kind.CARD, Kind.SPACE) and is_a_word:
        return has_word(card, scope.meanings(part, "word")[0], part, scope)
    return as_kind(scope.phrase(part["sum"]), Kind.FLAG, part)


@phrase_rule("negation")
def negation(part: ParseNode, scope: Scope) -> Phrase:
    return flag(ops.NOT, scope.phrase(part.parts[0]))


@phrase_rule("did")
def did(part: ParseNode, _scope: Scope) -> Phrase:
    return negated(DID, part.has("not"))


@phrase_rule("able")
def able(part: ParseNode, scope: Scope) -> Phrase:
    player = read_as(Kind.PLAYER, part["players"], scope)
    return negated(Lookup(Kind.FLAG, scope.meanings(part["step"])[0], (player,)), part.has("not"))


@phrase_rule("comparison")
def comparison(part: ParseNode, scope: Scope) -> Phrase:
    scope = replace(scope, trailing=None)
    first = part.parts[0]
    left = scope.phrase(first)
    if listing := part.find("among_values"):
        items = as_kind(scope.phrase(listing["values"]), Kind.LIST, listing)
        return negated(among(as_kind(left, Kind.MIXED, first), items), listing.has("not"))
    if parity := part.find("parity"):
        is_odd = flag(ops.EQUAL, number(ops.MOD, as_number(left, first), TWO), ONE)
        return negated(is_odd, parity.has("odd") == parity.has("not"))
    if between := part.find("between"):
        low, high = (number_in(end, scope) for end in between.all("sum"))
        return negated(flag(ops.BETWEEN, as_number(left, first), low, high), between.has("not"))
    second, sign = part.all("sum")[1], relation_in(part) or ops.EQUAL
    if sign is not ops.EQUAL:
        if part.has("or_value"):
            raise Refusal('give each side of "or" a test of its own, like "rank > 9 or rank is 1".')
        holds = flag(sign, as_number(left, first), number_in(second, scope))
        return negated(holds, part.has("not"))
    others = [second, *(one.parts[0] for one in part.all("or_value"))]
    is_equal = chained(ops.OR, [_equal(left, first, other, scope) for other in others])
    differs = any(one.key == ("!=",) for one in part.all("symbol"))
    return negated(is_equal, differs or part.has("not"))


def relation_in(part: ParseNode) -> Operator | None:
    for one in part.parts:
        if one.rule == "symbol":
            return _SYMBOLS.get(one.key[0], ops.EQUAL)
        if one.rule == "relation_word":
            return _RELATIONS[one.parts[0].rule]
        if one.rule in ENDINGS:
            return ENDINGS[one.rule]
    return None


def _equal(left: Phrase, first: ParseNode, second: ParseNode, scope: Scope) -> Phrase:
    right = beside(left.kind, second, scope)
    _check_word(left, right, second, scope)
    _check_word(right, left, first, scope)
    if left.kind in (Kind.CARD, Kind.CARDS) and right.kind is Kind.WORD:
        return flag(ops.HAS_WORD, as_kind(left, Kind.CARD, first), right)
    if left.kind in ON_BOARD and right.kind is Kind.WORD:
        return has_word(
            as_kind(left, SINGLE.get(left.kind, left.kind), first), right, second, scope
        )
    if Kind.MIXED in (left.kind, right.kind):
        left, right = as_kind(left, Kind.MIXED, first), as_kind(right, Kind.MIXED, second)
        if ZERO in (left, right):  # a blank is 0
            return flag(ops.NOT, beside_number(right if left == ZERO else left, ZERO))
        return equal(left, right)
    return equal(left, as_kind(right, left.kind, second))


def _check_word(field: Phrase, word: Phrase, part: ParseNode, scope: Scope) -> None:
    """Refuses a word that no card has in the field, since it would never match."""
    column = field.what if isinstance(field, Lookup) else None
    if not (isinstance(column, Column | SpaceField) and isinstance(word, Constant)):
        return
    if word.kind is Kind.WORD and word != NONE and not column.has(word.value):
        spellings = scope.game.lexicon.spellings
        known = dict.fromkeys(spellings.get(str(one), "") for one in column.values.values())
        advice = suggest(part.text, filter(None, known))
        noun = "card" if isinstance(column, Column) else column.holder.name.lower()
        raise Refusal(f"no {noun}'s {column.name} is {quoted(part.text)}. {advice}")
