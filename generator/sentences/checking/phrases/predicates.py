"""Tests of what players and cards have, and what they are."""

from collections.abc import Callable
from dataclasses import replace

from generator.problems import Refusal, quoted
from generator.sentences.checking.phrases.conditions import (
    ENDINGS,
    JOINERS,
    joined,
    relation_in,
    with_pronouns,
)
from generator.sentences.checking.phrases.kinds import (
    as_kind,
    as_several,
    chained,
    flag,
    negated,
    number,
    operation,
    read_as,
)
from generator.sentences.checking.phrases.space_names import ON_BOARD, describes_spaces, it_on_board
from generator.sentences.checking.phrases.space_tests import is_on_board
from generator.sentences.checking.phrases.traits import has_traits
from generator.sentences.checking.phrases.values import count_of, number_in
from generator.sentences.checking.scope import Scope, phrase_rule
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import SINGLE, Kind
from generator.sentences.tree.nodes import STILL_IN, ZERO, Phrase, Scan
from generator.sentences.tree.ops import Family, Operator
from generator.sentences.tree.walk import is_in_family, is_operation


@phrase_rule("players_left", "counted_players")
def players_left(part: ParseNode, scope: Scope) -> Phrase:
    bound = part["bound"]
    players = _those(part, scope) if part.has("predicates") else STILL_IN
    sign = relation_in(bound) or ops.EQUAL
    is_bare = relation_in(bound) is None and "only" not in bound.key
    if part.rule == "counted_players" and is_bare and _bound_in(bound, scope) != ZERO:
        raise _bare_number(part)
    # Two players may go out together, and "only one is left" must not be passed by.
    if sign is ops.EQUAL and (part.rule == "players_left" or part.key[0] == "only"):
        sign = ops.AT_MOST
    return flag(sign, number(ops.SIZE, players), _bound_in(bound, scope))


def _bare_number(part: ParseNode) -> Refusal:
    """The refusal of "you have 3 coins", which may or may not mean 3 or more."""
    at_least, exactly = (part.mended(f"{word} {part.text}") for word in ("at least", "exactly"))
    return Refusal(
        f"it is not plain whether {quoted(part.text)} is true of more than that. If it is, "
        f"write:\n{at_least}\nIf it is not, write:\n{exactly}"
    )


def _bound_in(bound: ParseNode, scope: Scope) -> Phrase:
    amount = next(one for one in bound.parts if one.rule not in ("relation_word", *ENDINGS))
    return number_in(amount, scope)


@phrase_rule("some_players", "some_zones")
def some_players(part: ParseNode, scope: Scope) -> Phrase:
    if part.has("every", "every_one"):
        return flag(ops.NOT, _those(part, scope, failing=True))
    return negated(flag(ops.ANY, _those(part, scope)), part.has("none_of", "no_one"))


def _those(part: ParseNode, scope: Scope, *, failing: bool = False) -> Phrase:
    """The players of whom the last of a part is true, or who are `failing` it."""
    players = scope.phrase(part["other_players"]) if part.has("other_players") else STILL_IN
    for left_out in part.all("leaving_out"):
        others = as_kind(scope.phrase(left_out.parts[0]), Kind.PLAYERS, left_out)
        players = operation(Kind.PLAYERS, ops.WITHOUT, players, others)
    each, inside = scope.looking_at(Kind.PLAYER)
    test = with_pronouns(lambda scope: scope.phrase(part.parts[-1]), inside)
    return Scan(Kind.PLAYERS, ops.FILTER, each, (players, negated(test, failing)))


@phrase_rule("about_players", "about_cards")
def about(part: ParseNode, scope: Scope) -> Phrase:
    subject, predicate = part.parts
    place = it_on_board(scope) if subject.key == ("it",) and scope.element is None else None
    if place and nodes.IT in scope.flow.named:
        raise Refusal('it is not plain what "it" is here. Write "that card" or "that space".')
    return said_of(scope.phrase(subject), predicate, scope)


@phrase_rule("has", "is", "possession", "predicates")
def about_the_element(part: ParseNode, scope: Scope) -> Phrase:
    assert scope.element
    return said_of(scope.element, part, scope)


def said_of(subject: Phrase, predicate: ParseNode, scope: Scope) -> Phrase:
    joiners = [ops.AND, *(JOINERS[one.rule] for one in predicate.all(*JOINERS))]
    if predicate.rule == "predicates":
        tests = [said_of(subject, one, scope) for one in predicate.all("has", "is")]
        return joined(list(zip(joiners, tests, strict=True)))
    if predicate.rule == "possession":
        return _has(subject, predicate, scope)
    if predicate.rule == "has":
        first, *others = predicate.all("possession")
        held = [_has(subject, first, scope), *(_also_has(subject, one, scope) for one in others)]
        return negated(joined(list(zip(joiners, held, strict=True))), predicate.has("not"))
    return negated(_is(subject, predicate, scope), predicate.has("not", "differs"))


def _also_has(holder: Phrase, possession: ParseNode, scope: Scope) -> Phrase:
    """A later test of "has". In "has a Fox and no cards in the deck", it stands by itself."""
    held = possession.parts[0]
    counted = held.find("countable")
    is_elsewhere = counted is not None and not counted.has("held_cards", "value_name")
    if is_elsewhere and holder.kind not in (Kind.PLAYER, Kind.PLAYERS):
        return scope.phrase(held)
    return _has(holder, possession, scope)


def _is(subject: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    last = part.parts[-1]
    if subject.kind in ON_BOARD or last.rule == "space_test":
        return is_on_board(subject, last, scope)
    several = as_several(subject, part)
    if last.rule == "empty" or last.key in (("nobody",), ("no", "one")):
        return flag(ops.NOT, several)
    if last.rule in ("players", "a_rival", "cards", "card_ref"):
        return flag(ops.WITHIN, several, read_as(several.kind, last, scope))
    one = as_kind(subject, SINGLE[several.kind], part)
    if last.rule in ("out", "still_playing"):
        return negated(flag(ops.IS_OUT, as_kind(one, Kind.PLAYER, part)), last.rule != "out")
    if last.rule == "traits" and one.kind is Kind.CARD:
        choices = [last, *last.all("or_trait")]
        return chained(ops.OR, [has_traits(one, choice, scope) for choice in choices])
    if last.rule == "traits":
        raise Refusal(f"{quoted(last.text)} describes cards, not players. Correct it.")
    return _about(one, scope).phrase(last)


def _about(one: Phrase, scope: Scope) -> Scope:
    if one.kind is Kind.PLAYER:
        return replace(scope, subject=one, their=one)
    return replace(scope, card=one)


def _has(holder: Phrase, possession: ParseNode, scope: Scope) -> Phrase:
    held = possession.parts[0]
    if is_in_family(holder, Family.TEAM):
        raise Refusal('for what a team has, compare its total, like "your team\'s tricks >= 7".')
    if holder.kind in (Kind.PLAYER, Kind.PLAYERS):
        inside = _about(as_kind(holder, Kind.PLAYER, possession), scope)
        inside = replace(inside, is_possessing=True)
    else:
        inside = replace(scope, within=as_kind(holder, Kind.CARDS, possession))
        if holder.kind is Kind.CARD:
            inside = replace(inside, card=holder)
        if holder.kind is Kind.SPACE:
            inside = replace(inside, space=holder)
    if held.rule == "card_held":  # "your hand has it", or "you have it"
        cards = as_kind(inside.phrase(held.parts[0]), Kind.CARDS, held)
        if inside.within is not None:
            return flag(ops.WITHIN, cards, inside.within)
        return flag(ops.IN, inside.subject, operation(Kind.PLAYERS, ops.OWNERS, cards))
    if held.rule == "more_than":
        return _more_than(held, inside, scope)
    is_own = inside.within is None and bool(scope.meanings(held, "counter"))
    is_own = is_own or (holder.kind is Kind.SPACE and describes_spaces(held, scope))
    if held.rule == "trait_held" and not is_own:
        return flag(ops.ANY, inside.phrase(held.parts[0]))
    if held.rule in ("truth", "trait_held"):
        name = held.parts[0] if held.rule == "truth" else replace(held, rule="value_name")
        value = inside.phrase(name)
        if value.kind is Kind.NUMBER:
            return flag(ops.MORE, value, ZERO)
        return as_kind(value, Kind.FLAG, held)
    return inside.phrase(held)


def _more_than(part: ParseNode, inside: Scope, scope: Scope) -> Phrase:
    own, other = count_of(part["countable"], inside), part.parts[-1]
    sign = ops.LESS if part.has("fewer") else ops.MORE
    if other.rule == "value":
        return flag(sign, own, number_in(other, scope))
    rivals = read_as(Kind.PLAYERS, other, scope)
    return _beats(own, sign, rivals, lambda rival: count_of(part["countable"], rival), scope)


@phrase_rule("superlative")
def superlative(part: ParseNode, scope: Scope) -> Phrase:
    """A test such as "has the most coins". A tie for the most counts as having it."""
    measure = part.parts[-1]
    read = count_of if measure.rule == "countable" else number_in
    if scope.within is not None or part.has("second"):
        raise Refusal('write this with "among", like "it is among the hand with the highest rank".')
    sign = ops.AT_MOST if part.has("fewest", "lowest") else ops.AT_LEAST
    return _beats(read(measure, scope), sign, STILL_IN, lambda rival: read(measure, rival), scope)


def _beats(
    own: Phrase, sign: Operator, rivals: Phrase, read: Callable[[Scope], Phrase], scope: Scope
) -> Phrase:
    each, inside = scope.looking_at(Kind.PLAYER)
    unbeaten = flag(ops.NOT, flag(sign, own, read(inside)))
    return flag(ops.NOT, Scan(Kind.PLAYERS, ops.FILTER, each, (rivals, unbeaten)))


@phrase_rule("holding")
def holding(part: ParseNode, scope: Scope) -> Phrase:
    count = count_of(part["countable"], scope)
    if not part.has("bound"):
        some: Phrase = flag(ops.MORE, count, ZERO)
        if is_operation(count, ops.SIZE):
            some = operation(Kind.FLAG, ops.ANY, *count.operands)
        return negated(some, part.has("none_of"))
    bound = _bound_in(part["bound"], scope)
    sign = relation_in(part["bound"]) or relation_in(part)
    if sign is None and bound == ZERO:
        sign = ops.AT_MOST
    elif sign is None:
        raise _bare_number(part)
    return flag(sign, count, bound)
