"""Sentences that ask a player: to choose a card, a player, a word, a number or a pile."""

from collections.abc import Sequence

from generator.problems import Refusal, quoted, suggest
from generator.sentences.checking.phrases.fields import as_list, different
from generator.sentences.checking.phrases.groups import narrow, other_than_this, refilling
from generator.sentences.checking.phrases.kinds import as_kind, flag, number, operation, read_as
from generator.sentences.checking.phrases.melds import meld_in
from generator.sentences.checking.phrases.owners import topic_register, zone_of
from generator.sentences.checking.phrases.predicates import said_of
from generator.sentences.checking.phrases.traits import TRAITS, having_traits
from generator.sentences.checking.phrases.values import as_number, beside, number_in
from generator.sentences.checking.scope import Label, Scope, statement_rule
from generator.sentences.checking.statements.costs import cost_of_cards
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import (
    IT,
    ONE,
    THAT_NUMBER,
    THAT_PILE,
    THAT_PLAYER,
    THE_REST,
    THEM,
    ZERO,
    Choose,
    Column,
    Constant,
    Lookup,
    Operation,
    Phrase,
    Register,
    Remember,
    Require,
    Scan,
    Statement,
    ZoneKind,
)
from generator.sentences.tree.walk import is_operation, is_scan, zones_behind

_ANY_NUMBER = Constant(Kind.NUMBER, 10**9)


def labelled(part: ParseNode, phrase: Phrase, scope: Scope) -> list[Statement]:
    """What "as NAME" at the end of a sentence does, if it is there."""
    if not part.has("label"):
        return []
    labels = [one for one in scope.meanings(part["label"], "value_name") if isinstance(one, Label)]
    if not labels:
        raise Refusal(f"{quoted(part['label'].text)} already means something. Give another name.")
    scope.game.label_kinds[labels[0]] = phrase.kind
    return [Remember(scope.site, Register(phrase.kind, labels[0].name), phrase)]


@statement_rule("choose")
def choose(part: ParseNode, scope: Scope) -> list[Statement]:
    what = part.parts[0]
    if what.rule == "selection":
        statements, chosen = selected(what, scope, "Choose")
    else:
        statements = scope.statements(what)
        assert isinstance(statements[0], Choose | Remember)
        chosen = statements[0].register
    return statements + labelled(part, chosen, scope)


def selected(part: ParseNode, scope: Scope, verb: str) -> tuple[list[Statement], Register]:
    """The cards of "a card from your hand" or "2 random cards", which become "it" or "them"."""
    quantity = part["quantity"]
    fewest, many = _bounds_of(quantity, scope)
    may_stop = quantity.has("up_to", "any_number", "no_fewer_than")
    register = IT if many == ONE and not may_stop else THEM
    source = _source_in(part, scope)
    zones, is_exact = list(zones_behind(source)), quantity.has("exact")
    is_random = part.has("random", "at_random")
    if is_random and may_stop:
        raise Refusal(f'say how many to take at random, not "{quantity.text}".')
    meld = meld_in(part, scope) if part.has("a_set", "a_run") else None
    if meld and (is_random or register is IT or part.has("if_you_must")):
        raise Refusal(f'{meld.name} takes several chosen cards. Write "exactly 3" or "at least 3".')
    is_exact = is_exact or bool(meld and not may_stop)
    is_by_place = verb != "Choose" and not (may_stop or meld) and _is_a_stack(source, zones, scope)
    before: list[Statement] = []
    taking: Choose | Remember
    if is_random or is_by_place:
        cards, wanted = refilling(source, many), many
        if is_exact:
            enough = flag(ops.AT_LEAST, number(ops.SIZE, cards), many)
            before, wanted = [Require(scope.site, enough)], number(ops.IF, enough, many, ZERO)
        op = ops.RANDOM_CARDS if is_random else ops.TOP_CARDS
        taken = operation(Kind.CARDS, op, cards, wanted)
        if register is IT:
            taken = operation(Kind.CARD, ops.TOP_CARD, taken)
        taking = Remember(scope.site, register, taken)
    else:
        _refuse_unseen(part, zones, scope)
        taking = Choose(scope.site, register, source, "a card", verb=verb)
        taking.skips = is_exact or (verb == "Choose" and quantity.key[0] != "1")
        taking.is_exact, taking.meld = is_exact, meld
        if register is THEM:
            taking.count, taking.may_stop, taking.fewest = many, may_stop, fewest
            taking.topic = meld.name if meld else taking.topic
    rest = _with_the_rest(taking, source, scope)
    needed = fewest if may_stop else many
    if needed and not (is_exact or meld):
        rest = [*cost_of_cards(part, taking, needed, zones, scope), *rest]
    return [*before, taking, *rest, *_named(register, scope)], register


def _bounds_of(quantity: ParseNode, scope: Scope) -> tuple[Phrase | None, Phrase]:
    """The fewest cards, if it is said, and the most."""
    if bounds := quantity.find("no_fewer_than"):
        fewest, *most = (number_in(one, scope) for one in bounds.parts)
        return fewest, most[0] if most else _ANY_NUMBER
    return None, _ANY_NUMBER if quantity.has("any_number") else number_in(quantity.parts[-1], scope)


def _with_the_rest(taking: Choose | Remember, source: Phrase, scope: Scope) -> list[Statement]:
    """The statements that name "the rest". The source may be "them", so that is set last."""
    if not scope.flow.keeps_the_rest:
        return []
    pronoun, taking.register = taking.register, scope.flow.temporary(taking.register.kind)
    taken: Phrase = taking.register
    if taken.kind is Kind.CARD:
        taken = operation(Kind.CARDS, ops.CARD_ALONE, taken)
    scope.flow.name(THE_REST)
    return [
        Remember(scope.site, THE_REST, operation(Kind.CARDS, ops.WITHOUT, source, taken)),
        Remember(scope.site, pronoun, taking.register),
    ]


def _named(register: Register, scope: Scope) -> list[Statement]:
    scope.flow.name(register)
    if register is IT and scope.flow.implies(THEM):
        return [Remember(scope.site, THEM, operation(Kind.CARDS, ops.CARD_ALONE, IT))]
    return []


def _source_in(part: ParseNode, scope: Scope) -> Phrase:
    if part.has("cards"):
        source = read_as(Kind.CARDS, part["cards"], scope)
    else:
        whose = None
        if part.has("players"):
            whose = read_as(Kind.PLAYER, part["players"], scope)
        source = as_kind(zone_of(scope.game.hand(), whose, scope), Kind.CARDS, part)
    if part.has("your_choice") and scope.you != scope.actor:
        raise Refusal('whoever the sentence starts with chooses. Write "Look at" and "Choose".')
    if part.key[0] == "another":
        source = other_than_this(source, scope)
    for where in part.all("alike", "where"):
        source = narrow(source, where, scope)
    noun = part.find("noun")
    return having_traits(source, noun, scope) if noun and noun.has(*TRAITS) else source


def _is_a_stack(source: Phrase, zones: Sequence[Lookup], scope: Scope) -> bool:
    """Whether the source is a face-down pile, where "a card" is the top one and no choice."""
    hidden = all(isinstance(zone.what, ZoneKind) and zone.what.sight == "hidden" for zone in zones)
    whole = is_operation(source, ops.CONTENTS)
    return bool(zones) and hidden and (whole or not scope.flow.has_looked)


def _refuse_unseen(part: ParseNode, zones: Sequence[Lookup], scope: Scope) -> None:
    """Refuses a choice among hidden cards. What cannot be told here is caught in play."""
    for zone in zones if not scope.flow.has_looked else ():
        assert isinstance(zone.what, ZoneKind)
        anothers = zone.what.sight == "private" and zone.operands[0] not in (scope.actor, scope.you)
        if zone.what.sight == "hidden" or anothers:
            source = part.find("cards", "players") or part
            raise scope.flow.refusal(
                f"the player cannot see {quoted(source.text)}, so cannot choose from it. Write "
                f'"Look at {source.text}" before this, or "a random card from {source.text}".'
            )


@statement_rule("a_player")
def a_player(part: ParseNode, scope: Scope) -> list[Statement]:
    players = read_as(Kind.PLAYERS, part["players"], scope)
    if part.has("another"):
        each, _ = scope.looking_at(Kind.PLAYER)
        other = flag(ops.NOT, flag(ops.EQUAL, each, scope.actor))
        players = Scan(Kind.PLAYERS, ops.FILTER, each, (players, other))
    if part.has("random"):
        picked = operation(Kind.PLAYER, ops.RANDOM_PLAYER, players)
        return [Remember(scope.site, THAT_PLAYER, picked)]
    return [Choose(scope.site, THAT_PLAYER, players, "a player")]


@statement_rule("a_number")
def a_number(part: ParseNode, scope: Scope) -> list[Statement]:
    low, high = (number_in(end, scope) for end in part.all("value"))
    numbers = operation(Kind.LIST, ops.RANGE, low, high)
    if part.has("except"):
        left_out = _left_out(part["except"], Kind.NUMBER, scope)
        numbers = operation(Kind.LIST, ops.WITHOUT, numbers, left_out)
    return [Choose(scope.site, topic_register(part.find("topic"), scope), numbers, "a number")]


def _left_out(part: ParseNode, kind: Kind, scope: Scope) -> Phrase:
    """The list of what follows "except": one value, or those of several cards or players."""
    written = part.parts[0]
    left_out = beside(kind, written, scope)
    if left_out.kind is Kind.LIST:
        return left_out
    if is_scan(left_out, ops.AGREED):
        return different(left_out.operands[0], left_out.variable, left_out.operands[1])
    one = as_number(left_out, written) if kind is Kind.NUMBER else left_out
    return as_list(as_kind(one, Kind.MIXED, written))


@statement_rule("a_pile")
def a_pile(part: ParseNode, scope: Scope) -> list[Statement]:
    piles: Phrase = operation(Kind.LIST, ops.LIST)
    for one in part.all("place", "every_zone"):
        zones = scope.phrase(one)
        if isinstance(zones, Scan):
            whose, contents = zones.operands
            assert isinstance(contents, Operation)
            zones = Scan(Kind.LIST, ops.MAP, zones.variable, (whose, contents.operands[0]))
        else:
            zones = operation(Kind.LIST, ops.LIST, zones)
        piles = operation(Kind.LIST, ops.UNION, piles, zones)
    each, inside = scope.looking_at(Kind.ZONE)
    tests: list[Phrase] = [flag(ops.ANY, as_kind(each, Kind.CARDS, part))] * part.has("not_empty")
    for test in (where.parts[0] for where in part.all("where")):
        is_whole = test.rule == "condition"
        tests.append(inside.phrase(test) if is_whole else said_of(each, test, inside))
    for passes in tests:
        piles = Scan(Kind.LIST, ops.FILTER, each, (piles, passes))
    return [Choose(scope.site, THAT_PILE, piles, "a pile")]


@statement_rule("a_listed_word")
def a_listed_word(part: ParseNode, scope: Scope) -> list[Statement]:
    topic, *written = part.parts
    words = [scope.phrase(one) for one in written]
    for column in scope.meanings(topic, "field")[:1]:
        for one, word in zip(written, words, strict=True):
            if isinstance(word, Constant) and not column.has(word.value):
                spellings = scope.game.lexicon.spellings
                known = dict.fromkeys(spellings.get(v, str(v)) for v in column.values.values() if v)
                raise Refusal(
                    f"no card's {column.name} is {quoted(one.text)}. {suggest(one.text, known)}"
                )
    options = operation(Kind.LIST, ops.LIST, *words)
    return [Choose(scope.site, topic_register(topic, scope), options, f"a {topic.text}")]


@statement_rule("a_field")
def a_field(part: ParseNode, scope: Scope) -> list[Statement]:
    column: Column = scope.meanings(part["field"])[0]
    cards: Phrase = Operation(Kind.CARDS, ops.PRINTED_CARDS)
    if part.has("cards"):
        cards = read_as(Kind.CARDS, part["cards"], scope)
        _refuse_unseen(part, list(zones_behind(cards)), scope)
    each, _ = scope.looking_at(Kind.CARD)
    values = different(cards, each, Lookup(column.kind, column, (each,)))
    if part.has("except"):
        left_out = _left_out(part["except"], column.kind, scope)
        values = operation(Kind.LIST, ops.WITHOUT, values, left_out)
    return [Choose(scope.site, topic_register(part["field"], scope), values, f"a {column.name}")]


@statement_rule("roll")
def roll(part: ParseNode, scope: Scope) -> list[Statement]:
    sides = number_in(part["value"], scope) if part.has("value") else Constant(Kind.NUMBER, 6)
    total = operation(Kind.NUMBER, ops.ROLL, scope.phrase(part["amount"]), sides)
    return [Remember(scope.site, THAT_NUMBER, total), *labelled(part, THAT_NUMBER, scope)]


@statement_rule("remember")
def remember(part: ParseNode, scope: Scope) -> list[Statement]:
    phrase = scope.phrase(part.parts[0])
    kept = as_kind(phrase, Kind.CARDS, part) if phrase.kind is Kind.ZONE else phrase
    return labelled(part, kept, scope)
