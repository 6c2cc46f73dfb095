"""Sentences that ask a player: to choose a card, a player, a word, a number, a pile or a step."""

from collections.abc import Sequence
from dataclasses import replace

from generator.problems import quoted, suggest
from generator.sentences.checking.phrases.groups import narrow, other_than_this, refilling
from generator.sentences.checking.phrases.kinds import ONE, as_kind, flag, operation
from generator.sentences.checking.phrases.owners import topic_register, zone_of
from generator.sentences.checking.phrases.traits import TRAITS, having_traits
from generator.sentences.checking.phrases.values import beside, number_in
from generator.sentences.checking.scope import Label, Scope, statement_rule
from generator.sentences.reading.mistakes import Mistake
from generator.sentences.reading.parser import Part
from generator.sentences.tree import (
    IT,
    THAT_NUMBER,
    THAT_PILE,
    THAT_PLAYER,
    THEM,
    Act,
    Choose,
    Column,
    Constant,
    If,
    Kind,
    Lookup,
    Offer,
    Operation,
    Phrase,
    Register,
    Remember,
    Require,
    Routine,
    Scan,
    Statement,
    ZoneKind,
    zones_behind,
)

_ANY_NUMBER = Constant(Kind.NUMBER, 10**9)
_ALTERNATIVE_WORDS = 60


def labelled(part: Part, phrase: Phrase, scope: Scope) -> list[Statement]:
    """What "as NAME" at the end of a sentence does, if it is there."""
    if not part.has("label"):
        return []
    labels = [one for one in scope.meanings(part["label"], "value_name") if isinstance(one, Label)]
    if not labels:
        raise Mistake(f"{quoted(part['label'].text)} already means something. Give another name.")
    scope.game.label_kinds[labels[0]] = phrase.kind
    return [Remember(scope.site, Register(phrase.kind, labels[0].name), phrase)]


@statement_rule("choose")
def choose(part: Part, scope: Scope) -> list[Statement]:
    what = part.parts[0]
    if what.rule == "selection":
        statements, chosen = selected(what, scope, "Choose")
    elif what.rule == "a_player":
        statements, chosen = _a_player(what, scope), THAT_PLAYER
    else:
        choice = _CHOICES[what.rule](what, scope)
        statements, chosen = [choice], choice.register
    return statements + labelled(part, chosen, scope)


def selected(part: Part, scope: Scope, verb: str) -> tuple[list[Statement], Register]:
    """The cards of "a card from your hand" or "2 random cards", which become "it" or "them"."""
    quantity = part["quantity"]
    many = number_in(quantity.parts[-1], scope) if not quantity.has("any_number") else _ANY_NUMBER
    may_stop = quantity.has("up_to", "any_number")
    register = IT if many == ONE and not may_stop else THEM
    source = _source_in(part, scope)
    zones = list(zones_behind(source))
    if part.has("random", "at_random"):
        if may_stop:
            raise Mistake(f'say how many to take at random, not "{quantity.text}".')
        taken = operation(Kind.CARDS, "random cards", refilling(source, many), many)
    elif verb != "Choose" and not may_stop and _is_a_stack(source, zones, scope):
        taken = operation(Kind.CARDS, "top cards", refilling(source, many), many)
    else:
        _refuse_unseen(part, zones, scope)
        choice = Choose(scope.site, register, source, "a card", verb=verb)
        choice.skips = verb == "Choose" and quantity.key[0] != "1"
        if register is THEM:
            choice.count, choice.may_stop = many, may_stop
        return [choice, *_named(register, scope)], register
    if register is IT:
        taken = operation(Kind.CARD, "top card", taken)
    return [Remember(scope.site, register, taken), *_named(register, scope)], register


def _named(register: Register, scope: Scope) -> list[Statement]:
    scope.flow.name(register)
    if register is IT and scope.flow.implies(THEM):
        return [Remember(scope.site, THEM, operation(Kind.CARDS, "card alone", IT))]
    return []


def _source_in(part: Part, scope: Scope) -> Phrase:
    if part.has("cards"):
        source = as_kind(scope.phrase(part["cards"]), Kind.CARDS, part["cards"])
    else:
        whose = None
        if part.has("players"):
            whose = as_kind(scope.phrase(part["players"]), Kind.PLAYER, part["players"])
        source = as_kind(zone_of(scope.game.hand(), whose, scope), Kind.CARDS, part)
    if part.has("your_choice") and scope.you != scope.actor:
        raise Mistake('whoever the sentence starts with chooses. Write "Look at" and "Choose".')
    if part.key[0] == "another":
        source = other_than_this(source, scope)
    for where in part.all("where"):
        source = narrow(source, where, scope)
    noun = part.find("noun")
    return having_traits(source, noun, scope) if noun and noun.has(*TRAITS) else source


def _is_a_stack(source: Phrase, zones: Sequence[Lookup], scope: Scope) -> bool:
    """Nobody chooses from a face-down pile: "a card from the deck" is its top card."""
    hidden = all(isinstance(zone.what, ZoneKind) and zone.what.sight == "hidden" for zone in zones)
    whole = isinstance(source, Operation) and source.name == "contents"
    return bool(zones) and hidden and (whole or not scope.flow.has_looked)


def _refuse_unseen(part: Part, zones: Sequence[Lookup], scope: Scope) -> None:
    """What cannot be told here is caught as the game is played."""
    for zone in zones if not scope.flow.has_looked else ():
        assert isinstance(zone.what, ZoneKind)
        anothers = zone.what.sight == "private" and zone.operands[0] not in (scope.actor, scope.you)
        if zone.what.sight == "hidden" or anothers:
            source = part.find("cards", "players") or part
            raise Mistake(
                f"the player cannot see {quoted(source.text)}, so cannot choose from it. Write "
                f'"Look at {source.text}" before this, or "a random card from {source.text}".'
            )


def _a_player(part: Part, scope: Scope) -> list[Statement]:
    players = as_kind(scope.phrase(part["players"]), Kind.PLAYERS, part["players"])
    if part.has("another"):
        each, _ = scope.looking_at(Kind.PLAYER)
        other = flag("not", flag("=", each, scope.actor))
        players = Scan(Kind.PLAYERS, "filter", each, (players, other))
    if part.has("random"):
        return [Remember(scope.site, THAT_PLAYER, operation(Kind.PLAYER, "random player", players))]
    return [Choose(scope.site, THAT_PLAYER, players, "a player")]


def _a_number(part: Part, scope: Scope) -> Choose:
    low, high = (number_in(end, scope) for end in part.all("value"))
    numbers = operation(Kind.LIST, "range", low, high)
    if part.has("except"):
        numbers = operation(Kind.LIST, "except", numbers, number_in(part["except"]["value"], scope))
    return Choose(scope.site, topic_register(part.find("topic"), scope), numbers, "a number")


def _a_pile(part: Part, scope: Scope) -> Choose:
    piles: Phrase = operation(Kind.LIST, "list")
    for one in part.all("place", "every_zone"):
        zones = scope.phrase(one)
        if isinstance(zones, Scan):
            whose, contents = zones.operands
            assert isinstance(contents, Operation)
            zones = Scan(Kind.LIST, "all", zones.variable, (whose, contents.operands[0]))
        else:
            zones = operation(Kind.LIST, "list", zones)
        piles = operation(Kind.LIST, "union", piles, zones)
    return Choose(scope.site, THAT_PILE, piles, "a pile")


def _a_listed_word(part: Part, scope: Scope) -> Choose:
    topic, *written = part.parts
    words = [scope.phrase(one) for one in written]
    for column in scope.meanings(topic, "field")[:1]:
        for one, word in zip(written, words, strict=True):
            if isinstance(word, Constant) and word.value not in column.values.values():
                spellings = scope.game.vocabulary.spellings
                known = dict.fromkeys(spellings.get(v, str(v)) for v in column.values.values() if v)
                raise Mistake(
                    f"no card's {column.name} is {quoted(one.text)}. {suggest(one.text, known)}"
                )
    options = operation(Kind.LIST, "list", *words)
    return Choose(scope.site, topic_register(topic, scope), options, f"a {topic.text}")


def _a_field(part: Part, scope: Scope) -> Choose:
    column: Column = scope.meanings(part["field"])[0]
    cards: Phrase = Operation(Kind.CARDS, "printed cards")
    if part.has("cards"):
        cards = as_kind(scope.phrase(part["cards"]), Kind.CARDS, part["cards"])
        _refuse_unseen(part, list(zones_behind(cards)), scope)
    each, _ = scope.looking_at(Kind.CARD)
    values: Phrase = Scan(
        Kind.LIST, "different", each, (cards, Lookup(column.kind, column, (each,)))
    )
    if part.has("except"):
        left_out = beside(column.kind, part["except"]["value"], scope)
        values = operation(
            Kind.LIST, "except", values, as_kind(left_out, Kind.MIXED, part["except"])
        )
    return Choose(scope.site, topic_register(part["field"], scope), values, f"a {column.name}")


_CHOICES = {
    "a_number": _a_number,
    "a_pile": _a_pile,
    "a_listed_word": _a_listed_word,
    "a_field": _a_field,
}


@statement_rule("choose_to")
def choose_to(part: Part, scope: Scope) -> list[Statement]:
    steps = [_as_step(one, scope) for one in part["alternatives"].parts]
    return [Offer(scope.site, steps, skips=True)]


@statement_rule("may")
def may(part: Part, scope: Scope) -> list[Statement]:
    alternatives, repeated = part["alternatives"].parts, part.has("repeatedly")
    only = alternatives[0] if len(alternatives) == 1 and not repeated else None
    if only and only.rule not in ("step", "pass"):
        statements = scope.statements(only)
        first = statements[0]
        if isinstance(first, Choose) and (first.count is None or first.may_stop):
            first.may_stop = True
            return statements
        if only.rule == "choose":  # so that what it chose is named afterwards
            asking = Routine(_as_a_move(only), scope.origin, [Act(scope.site, "nothing")])
            scope.game.routines.append(asking)
            return [Offer(scope.site, [asking], optional=True, skips=True), *statements]
    steps = [_as_step(one, scope) for one in alternatives]
    skips = only is not None and only.rule == "pay"
    return [Offer(scope.site, steps, optional=True, repeated=repeated, skips=skips)]


def _as_step(part: Part, scope: Scope) -> Routine:
    """A sentence that is offered becomes a step with its own words for a name."""
    if part.rule == "step":
        step: Routine = scope.meanings(part)[0]
        return step
    routine = Routine(_as_a_move(part), scope.origin)
    flow = replace(scope.flow, named=set(scope.flow.named), unsure=dict(scope.flow.unsure))
    site = replace(scope.site, text=part.text)
    routine.body = replace(scope, flow=flow, site=site).statements(part)
    if part.has("step_with") and isinstance(able := routine.body[0], If):
        routine.body = [Require(site, able.condition), *able.body]
    scope.game.routines.append(routine)
    return routine


def _as_a_move(part: Part) -> str:
    text = " ".join(part.text.split())[:_ALTERNATIVE_WORDS]
    return text[:1].upper() + text[1:]


@statement_rule("roll")
def roll(part: Part, scope: Scope) -> list[Statement]:
    sides = number_in(part["value"], scope) if part.has("value") else Constant(Kind.NUMBER, 6)
    total = operation(Kind.NUMBER, "roll", scope.phrase(part["amount"]), sides)
    return [Remember(scope.site, THAT_NUMBER, total), *labelled(part, THAT_NUMBER, scope)]


@statement_rule("remember")
def remember(part: Part, scope: Scope) -> list[Statement]:
    phrase = scope.phrase(part.parts[0])
    return labelled(
        part, as_kind(phrase, Kind.CARDS, part) if phrase.kind is Kind.ZONE else phrase, scope
    )
