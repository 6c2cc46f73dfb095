"""Phrases that are true or false."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from generator.problems import quoted, suggest
from generator.sentences.checking.phrases.kinds import (
    NONE,
    ONE,
    SINGLE,
    TWO,
    ZERO,
    as_kind,
    as_several,
    flag,
    mentions,
    negated,
    number,
    operation,
)
from generator.sentences.checking.phrases.traits import has_traits
from generator.sentences.checking.phrases.values import as_number, beside, count_of, number_in
from generator.sentences.checking.scope import Scope, Spill, phrase_rule
from generator.sentences.reading.mistakes import Mistake
from generator.sentences.reading.parser import Part
from generator.sentences.tree import (
    DID,
    Column,
    Constant,
    Kind,
    Lookup,
    Operation,
    Phrase,
    Scan,
)

_RELATIONS = {"no_fewer": ">=", "no_more": "<=", "greater": ">", "smaller": "<", "exactly": "="}
_ENDINGS = {"or_more": ">=", "or_fewer": "<="}
_COUNTING = ("exists", "some_players", "about_players", "about_cards", "negation")
_STILL_IN = Operation(Kind.PLAYERS, "still in")


@phrase_rule("condition")
def condition(part: Part, scope: Scope) -> Phrase:
    return joined(tests_of(part, scope))


def tests_of(part: Part, scope: Scope) -> list[tuple[str, Phrase]]:
    """Each test, with the "and" or "or" before it."""
    tests: list[tuple[str, Phrase]] = []
    joiner = "and"
    for one in part.parts:
        if one.rule in ("and", "or"):
            joiner = one.rule
            continue
        spill = Spill(one.words[-1].end, scope.depth) if one.rule in _COUNTING else None

        def read(scope: Scope, test: Part = one, spill: Spill | None = spill) -> Phrase:
            if spill:
                spill.tests.clear()
            return replace(scope, spill=spill).phrase(test)

        phrase = with_pronouns(read, scope)
        if phrase.kind is not Kind.FLAG and len(part.parts) > 1:
            phrase = as_kind(phrase, Kind.FLAG, one)
        tests += [(joiner, phrase), *(spill.tests if spill else ())]
    return tests


def joined(tests: Sequence[tuple[str, Phrase]]) -> Phrase:
    """ "And" binds closer than "or"."""
    either: list[Phrase] = []
    for joiner, test in tests:
        if joiner == "and" and either:
            either[-1] = flag("and", either[-1], test)
        else:
            either.append(test)
    return reduce(lambda first, other: flag("or", first, other), either)


def with_pronouns(read: Callable[[Scope], Phrase], scope: Scope) -> Phrase:
    """In a "where", "it" is the card looked at, unless a bare field already stands for that one."""
    phrase, each = read(scope), scope.element
    if each is None or mentions(phrase, each):
        return phrase
    if each.kind is Kind.CARD:
        return phrase if scope.it == each else read(replace(scope, it=each))
    return phrase if scope.that_player == each else read(replace(scope, that_player=each))


@phrase_rule("truth")
def truth(part: Part, scope: Scope) -> Phrase:
    card = scope.element
    is_a_word = scope.meanings(part, "word") and not scope.meanings(part, "trait_flag")
    if card and card.kind is Kind.CARD and is_a_word:
        return flag("has word", card, scope.meanings(part, "word")[0])
    return as_kind(scope.phrase(part["sum"]), Kind.FLAG, part)


@phrase_rule("negation")
def negation(part: Part, scope: Scope) -> Phrase:
    return flag("not", scope.phrase(part.parts[0]))


@phrase_rule("did")
def did(part: Part, _scope: Scope) -> Phrase:
    return negated(DID, part.has("not"))


@phrase_rule("able")
def able(part: Part, scope: Scope) -> Phrase:
    player = as_kind(scope.phrase(part["players"]), Kind.PLAYER, part["players"])
    return negated(Lookup(Kind.FLAG, scope.meanings(part["step"])[0], (player,)), part.has("not"))


@phrase_rule("comparison")
def comparison(part: Part, scope: Scope) -> Phrase:
    scope = replace(scope, spill=None)
    first = part.parts[0]
    left = scope.phrase(first)
    if among := part.find("among_values"):
        items = as_kind(scope.phrase(among["values"]), Kind.LIST, among)
        return negated(flag("in", as_kind(left, Kind.MIXED, first), items), among.has("not"))
    if parity := part.find("parity"):
        is_odd = flag("=", number("mod", as_number(left, first), TWO), ONE)
        return negated(is_odd, parity.has("odd") == parity.has("not"))
    if between := part.find("between"):
        low, high = (number_in(end, scope) for end in between.all("sum"))
        return negated(flag("between", as_number(left, first), low, high), between.has("not"))
    second, sign = part.all("sum")[1], _relation_in(part) or "="
    if sign not in ("=", "!="):
        if part.has("or_value"):
            raise Mistake('give each side of "or" a test of its own, like "rank > 9 or rank is 1".')
        return negated(
            flag(sign, as_number(left, first), number_in(second, scope)), part.has("not")
        )
    others = [second, *(one.parts[0] for one in part.all("or_value"))]
    equal = joined([("or", _equal(left, first, other, scope)) for other in others])
    return negated(equal, part.has("not") or sign == "!=")


def _relation_in(part: Part) -> str | None:
    for one in part.parts:
        if one.rule == "symbol":
            return one.key[0]
        if one.rule == "relation_word":
            return _RELATIONS[one.parts[0].rule]
        if one.rule in _ENDINGS:
            return _ENDINGS[one.rule]
    return None


def _equal(left: Phrase, first: Part, second: Part, scope: Scope) -> Phrase:
    right = beside(left.kind, second, scope)
    _check_word(left, right, second, scope)
    _check_word(right, left, first, scope)
    if left.kind in (Kind.CARD, Kind.CARDS) and right.kind is Kind.WORD:
        return flag("has word", as_kind(left, Kind.CARD, first), right)
    if Kind.MIXED in (left.kind, right.kind):
        left, right = as_kind(left, Kind.MIXED, first), as_kind(right, Kind.MIXED, second)
        if ZERO in (left, right):  # a blank is 0
            return flag("not", right if left == ZERO else left)
        return flag("=", left, right)
    return flag("=", left, as_kind(right, left.kind, second))


def _check_word(field: Phrase, word: Phrase, part: Part, scope: Scope) -> None:
    """A word that no card has in a field would never match."""
    column = field.what if isinstance(field, Lookup) else None
    if not (isinstance(column, Column) and isinstance(word, Constant) and word.kind is Kind.WORD):
        return
    if word != NONE and word.value not in column.values.values():
        spellings = scope.game.vocabulary.spellings
        known = dict.fromkeys(spellings.get(str(one), "") for one in column.values.values())
        advice = suggest(part.text, filter(None, known))
        if any(word.value in traits for traits in column.traits.values()):
            advice = f'It is in a list, so write "it has {part.text}".'
        raise Mistake(f"no card's {column.name} is {quoted(part.text)}. {advice}")


@phrase_rule("players_left", "counted_players")
def players_left(part: Part, scope: Scope) -> Phrase:
    bound = part["bound"]
    players = _those(part, scope) if part.has("predicates") else _STILL_IN
    sign = _relation_in(bound) or "="
    # Two players may go out together, and "only one is left" must not be passed by.
    if sign == "=" and (part.rule == "players_left" or part.key[0] == "only"):
        sign = "<="
    return flag(sign, number("size", players), _bound_in(bound, scope))


def _bound_in(bound: Part, scope: Scope) -> Phrase:
    amount = next(one for one in bound.parts if one.rule not in ("relation_word", *_ENDINGS))
    return number_in(amount, scope)


@phrase_rule("some_players", "some_zones")
def some_players(part: Part, scope: Scope) -> Phrase:
    if part.has("every", "every_one"):
        return flag("not", _those(part, scope, failing=True))
    return negated(flag("any", _those(part, scope)), part.has("none_of", "no_one"))


def _those(part: Part, scope: Scope, *, failing: bool = False) -> Phrase:
    """The players of whom the last of a part is true, or who are `failing` it."""
    players = scope.phrase(part["other_players"]) if part.has("other_players") else _STILL_IN
    for left_out in part.all("leaving_out"):
        others = as_kind(scope.phrase(left_out.parts[0]), Kind.PLAYERS, left_out)
        players = operation(Kind.PLAYERS, "without", players, others)
    each, inside = scope.looking_at(Kind.PLAYER)
    test = with_pronouns(lambda scope: scope.phrase(part.parts[-1]), inside)
    return Scan(Kind.PLAYERS, "filter", each, (players, negated(test, failing)))


@phrase_rule("about_players", "about_cards")
def about(part: Part, scope: Scope) -> Phrase:
    subject, predicate = part.parts
    return _said_of(scope.phrase(subject), predicate, scope)


@phrase_rule("has", "is", "possession", "predicates")
def about_the_element(part: Part, scope: Scope) -> Phrase:
    assert scope.element
    return _said_of(scope.element, part, scope)


def _said_of(subject: Phrase, predicate: Part, scope: Scope) -> Phrase:
    if predicate.rule == "predicates":
        joiners = ["and", *(one.rule for one in predicate.all("and", "or"))]
        tests = [_said_of(subject, one, scope) for one in predicate.all("has", "is")]
        return joined(list(zip(joiners, tests, strict=True)))
    if predicate.rule == "possession":
        return _has(subject, predicate, scope)
    if predicate.rule == "has":
        return negated(_has(subject, predicate["possession"], scope), predicate.has("not"))
    return negated(_is(subject, predicate, scope), predicate.has("not", "differs"))


def _is(subject: Phrase, part: Part, scope: Scope) -> Phrase:
    last, several = part.parts[-1], as_several(subject, part)
    if last.rule == "empty" or last.key in (("nobody",), ("no", "one")):
        return flag("not", several)
    if last.rule in ("players", "cards", "card_ref"):
        return flag("within", several, as_kind(scope.phrase(last), several.kind, last))
    one = as_kind(subject, SINGLE[several.kind], part)
    if last.rule in ("out", "still_playing"):
        return negated(flag("is out", as_kind(one, Kind.PLAYER, part)), last.rule != "out")
    if last.rule == "traits" and one.kind is Kind.CARD:
        choices = [last, *last.all("or_trait")]
        return joined([("or", has_traits(one, choice, scope)) for choice in choices])
    if last.rule == "traits":
        raise Mistake(f"{quoted(last.text)} describes cards, not players. Correct it.")
    return _about(one, scope).phrase(last)


def _about(one: Phrase, scope: Scope) -> Scope:
    if one.kind is Kind.PLAYER:
        return replace(scope, subject=one, their=one)
    return replace(scope, card=one)


def _has(holder: Phrase, possession: Part, scope: Scope) -> Phrase:
    held = possession.parts[0]
    if holder.kind is Kind.PLAYERS and isinstance(holder, Operation) and "team" in holder.name:
        raise Mistake('for what a team has, compare its total, like "your team\'s tricks >= 7".')
    if holder.kind in (Kind.PLAYER, Kind.PLAYERS):
        inside = _about(as_kind(holder, Kind.PLAYER, possession), scope)
        inside = replace(inside, is_possessing=True)
    else:
        inside = replace(scope, within=as_kind(holder, Kind.CARDS, possession))
        if holder.kind is Kind.CARD:
            inside = replace(inside, card=holder)
    if held.rule == "card_held":  # "your hand has it", or "you have it"
        cards = as_kind(inside.phrase(held.parts[0]), Kind.CARDS, held)
        if inside.within is not None:
            return flag("within", cards, inside.within)
        return flag("in", inside.subject, operation(Kind.PLAYERS, "owners", cards))
    if held.rule == "more_than":
        return _more_than(held, inside, scope)
    if held.rule == "trait_held" and not (
        inside.within is None and scope.meanings(held, "counter")
    ):
        return flag("any", inside.phrase(held.parts[0]))
    if held.rule in ("truth", "trait_held"):
        name = held.parts[0] if held.rule == "truth" else replace(held, rule="value_name")
        value = inside.phrase(name)
        return (
            flag(">", value, ZERO) if value.kind is Kind.NUMBER else as_kind(value, Kind.FLAG, held)
        )
    return inside.phrase(held)


def _more_than(part: Part, inside: Scope, scope: Scope) -> Phrase:
    own, other = count_of(part["countable"], inside), part.parts[-1]
    sign = "<" if part.has("fewer") else ">"
    if other.rule == "value":
        return flag(sign, own, number_in(other, scope))
    rivals = as_kind(scope.phrase(other), Kind.PLAYERS, other)
    return _beats(own, sign, rivals, lambda rival: count_of(part["countable"], rival), scope)


@phrase_rule("superlative")
def superlative(part: Part, scope: Scope) -> Phrase:
    """A tie for the most counts as having it."""
    measure = part.parts[-1]
    read = count_of if measure.rule == "countable" else number_in
    if scope.within is not None or part.has("second"):
        raise Mistake('write this with "among", like "it is among the hand with the highest rank".')
    sign = "<=" if part.has("fewest", "lowest") else ">="
    return _beats(read(measure, scope), sign, _STILL_IN, lambda rival: read(measure, rival), scope)


def _beats(
    own: Phrase, sign: str, rivals: Phrase, read: Callable[[Scope], Phrase], scope: Scope
) -> Phrase:
    each, inside = scope.looking_at(Kind.PLAYER)
    unbeaten = flag("not", flag(sign, own, read(inside)))
    return flag("not", Scan(Kind.PLAYERS, "filter", each, (rivals, unbeaten)))


@phrase_rule("exists")
def exists(part: Part, scope: Scope) -> Phrase:
    return scope.phrase(part["holding"])


@phrase_rule("holding")
def holding(part: Part, scope: Scope) -> Phrase:
    count = count_of(part["countable"], scope)
    if not part.has("bound"):
        some: Phrase = flag(">", count, ZERO)
        if isinstance(count, Operation) and count.name == "size":
            some = operation(Kind.FLAG, "any", *count.operands)
        return negated(some, part.has("none_of"))
    bound = _bound_in(part["bound"], scope)
    sign = _relation_in(part["bound"]) or _relation_in(part)
    if sign is None and bound == ZERO:
        sign = "<="
    elif sign is None:
        sign, least = ("=", "exactly") if bound == ONE else (">=", "at least")
        scope.warn(
            f'{quoted(part.text)} is taken as "{least} {part.text}". Write "at least" or '
            '"exactly", to be plain.'
        )
    return flag(sign, count, bound)
