"""Phrases for cards, and the "where" and "with" that narrow cards and players alike."""

import re
from collections.abc import Sequence
from dataclasses import replace

from generator.problems import Refusal, listed, quoted
from generator.sentences.checking.phrases.conditions import joined, tests_of, with_pronouns
from generator.sentences.checking.phrases.fields import equal
from generator.sentences.checking.phrases.kinds import (
    as_kind,
    as_several,
    chained,
    number,
    operation,
    read_as,
)
from generator.sentences.checking.phrases.owners import holder_in, named, zone_of
from generator.sentences.checking.phrases.space_names import ON_BOARD
from generator.sentences.checking.phrases.traits import having_traits
from generator.sentences.checking.phrases.values import count_of, number_in
from generator.sentences.checking.scope import Scope, phrase_rule
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import SINGLE, Kind
from generator.sentences.tree.nodes import Phrase
from generator.sentences.tree.ops import Gives, Operator
from generator.sentences.tree.walk import is_operation, is_scan, mentions, zones_behind

_OWNING = re.compile(r"^(?:your|their) | you (?:have|own|control)$", re.IGNORECASE)
NARROWINGS = ("alike", "where", "ranked", "most", "leaving_out")


@phrase_rule("cards")
def cards(part: ParseNode, scope: Scope) -> Phrase:
    return _combined([scope.phrase(one) for one in part.parts], part, ops.OR)


@phrase_rule("card_union", "card_group", "held_cards", "zones_added", "players")
def group(part: ParseNode, scope: Scope) -> Phrase:
    """Cards or players, added up. A "where" narrows all that came since the one before it."""
    done: list[Phrase] = []
    adding: list[Phrase] = []
    narrowed = False
    for one in part.parts:
        if one.rule in NARROWINGS:
            adding, narrowed = [narrow(_combined(adding, part), one, scope)], True
        elif narrowed:
            done, adding, narrowed = done + adding, [scope.phrase(one)], False
        else:
            adding.append(scope.phrase(one))
    return _combined(done + adding, part)


def _combined(groups: Sequence[Phrase], part: ParseNode, op: Operator = ops.UNION) -> Phrase:
    if len(groups) == 1:
        return groups[0]
    kind = Kind.SPACES if all(one.kind in ON_BOARD for one in groups) else Kind.CARDS
    return chained(op, [as_kind(one, kind, part) for one in groups], kind)


def narrow(source: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    """Those of the cards or players that a "where", "with" or "except" keeps."""
    source = as_several(source, part)
    each, inside = scope.looking_at(SINGLE[source.kind])
    if part.rule == "leaving_out":
        left_out = read_as(source.kind, part.parts[0], scope)
        return operation(source.kind, ops.WITHOUT, source, left_out)
    if part.rule == "alike":
        return nodes.Scan(source.kind, ops.FILTER, each, (source, _alike(part, each, scope)))
    if part.rule == "where":
        return nodes.Scan(source.kind, ops.FILTER, each, (source, _where(part, each, inside)))
    inside = replace(inside, trailing=None)
    measure = part.parts[-1]
    read = count_of if part.rule == "most" else number_in
    key = with_pronouns(lambda scope: read(measure, scope), inside)
    if not mentions(key, each):
        raise Refusal(
            f"{quoted(measure.text)} is the same for all of these {source.kind.value}. Put "
            'brackets round what comes before "with", or name something that differs.'
        )
    if part.has("lowest", "fewest"):
        key = number(ops.NEGATIVE, key)
    fold = ops.SECOND if part.has("second") else ops.HIGHEST
    return nodes.Scan(source.kind, fold, each, (source, key))


def _alike(part: ParseNode, each: nodes.Variable, scope: Scope) -> Phrase:
    field = part.parts[0]
    if not part.has("card_ref"):
        raise Refusal(
            f'say which card they are like, as in "{part.text} as it". For a set of cards, write '
            f'"Choose a {field.text} from your hand", and then "cards of that {field.text}".'
        )
    model = read_as(Kind.CARD, part["card_ref"], scope)
    return equal(named(field, each, scope), named(field, model, scope))


def _where(part: ParseNode, each: nodes.Variable, inside: Scope) -> Phrase:
    trailing, inside = inside.trailing, replace(inside, trailing=None)
    test = part.parts[0]
    if test.rule != "condition":
        if each.kind is Kind.SPACE and test.key[-2:] == ("on", "it"):  # "with a card on it"
            inside = replace(inside, it=each)
        return inside.phrase(test)
    tests = tests_of(test, inside)
    if trailing and trailing.end == part.words[-1].end:
        # In "no cards where red or the deck is empty", the deck is no part of the "where".
        depths = range(trailing.depth + 1, each.number + 1)
        looked_at = [nodes.Variable(kind, depth) for depth in depths for kind in SINGLE.values()]
        while len(tests) > 1 and not mentions(tests[-1][1], *looked_at):
            trailing.tests.insert(0, tests.pop())
    return joined(tests)


@phrase_rule("card_ref")
def card_ref(part: ParseNode, scope: Scope) -> Phrase:
    if part.has("cards_name"):
        return named(part["cards_name"], holder_in(part, scope), scope)
    return scope.phrase(part.parts[0])


@phrase_rule("place")
def place(part: ParseNode, scope: Scope) -> Phrase:
    if part.has("zone"):
        return named(part["zone"], holder_in(part, scope), scope)
    if holder := holder_in(part, scope):  # "your opponent's side of that lane"
        owner = as_kind(holder, Kind.PLAYER, part)
        return operation(Kind.ZONE, ops.ZONE_LIKE, scope.that_pile, owner)
    return scope.phrase(part.parts[0])


@phrase_rule("named_pile", "named_card", "source", "source_zone", "each_of")
@phrase_rule("values", "phrase", "lone_flag", "exists")
def wrapped(part: ParseNode, scope: Scope) -> Phrase:
    return scope.phrase(part.parts[0])


@phrase_rule("its_pile")
def its_pile(part: ParseNode, scope: Scope) -> Phrase:
    return operation(Kind.ZONE, ops.PILE_OF, as_kind(scope.phrase(part.parts[0]), Kind.CARD, part))


@phrase_rule("every_zone")
def every_zone(part: ParseNode, scope: Scope) -> Phrase:
    zone = scope.meanings(part["zone"])[0]
    return named(part["zone"], nodes.SEATS if zone.each_player else None, scope)


@phrase_rule("end_card", "end_cards")
def end_cards(part: ParseNode, scope: Scope) -> Phrase:
    is_top = not part.has("bottom")
    many = number_in(part.parts[-2], scope) if part.rule == "end_cards" else nodes.ONE
    source = refilling(as_kind(scope.phrase(part["card_group"]), Kind.CARDS, part), many)
    if part.rule == "end_cards":
        return operation(Kind.CARDS, ops.TOP_CARDS if is_top else ops.BOTTOM_CARDS, source, many)
    return operation(Kind.CARD, ops.TOP_CARD if is_top else ops.BOTTOM_CARD, source)


@phrase_rule("best_cards")
def best_cards(part: ParseNode, scope: Scope) -> Phrase:
    source = as_kind(scope.phrase(part["card_group"]), Kind.CARDS, part)
    each, inside = scope.looking_at(Kind.CARD)
    key = with_pronouns(lambda scope: number_in(part["product"], scope), inside)
    key = number(ops.NEGATIVE, key) if part.has("worst") else key
    many = number_in(part.parts[-3], scope)
    ranked = nodes.Scan(Kind.CARDS, ops.SORTED, each, (source, key))
    return operation(Kind.CARDS, ops.TOP_CARDS, ranked, many)


def refilling(cards: Phrase, many: Phrase) -> Phrase:
    """The same cards, from zones that refill first if they are short."""
    if isinstance(cards, nodes.Scan) and cards.op.gives is Gives.SUBSET:
        return replace(cards, operands=(refilling(cards.operands[0], nodes.ONE), cards.operands[1]))
    if is_scan(cards, ops.JOINED):
        return replace(cards, operands=(cards.operands[0], refilling(cards.operands[1], nodes.ONE)))
    if is_operation(cards, ops.OR, ops.UNION):
        return replace(cards, operands=tuple(refilling(one, many) for one in cards.operands))
    if is_operation(cards, ops.CONTENTS):
        zone = cards.operands[0]
        known = zone.what if isinstance(zone, nodes.Lookup) else None
        if not isinstance(known, nodes.ZoneKind) or known.refills_from:
            return operation(Kind.CARDS, ops.REFILLED, zone, many)
    for zone in zones_behind(cards) if isinstance(cards, nodes.Lookup) else ():
        if isinstance(zone.what, nodes.ZoneKind) and zone.what.refills_from:
            refilled = operation(Kind.CARDS, ops.REFILLED, zone, many)
            cards = operation(Kind.CARDS, ops.AFTER, refilled, cards)
    return cards


@phrase_rule("cards_in")
def cards_in(part: ParseNode, scope: Scope) -> Phrase:
    written = scope.phrase(part["zones_added"])
    if written.kind is Kind.CARD and part["zones_added"].key == ("it",) and scope.flow.place:
        written = scope.flow.place if written == nodes.IT else written
    source = as_kind(written, Kind.CARDS, part["zones_added"])
    if written.kind is Kind.SPACE and part["noun"].text.lower() == "card":
        return operation(Kind.CARD, ops.TOP_CARD, source)
    if part.has("other"):
        source = other_than_this(source, scope)
    return having_traits(source, part["noun"], scope)


def other_than_this(cards: Phrase, scope: Scope) -> Phrase:
    """The cards for "another card": less the one whose cell this is, or elsewhere, less "it"."""
    card = scope.this_card if scope.origin.card else scope.it
    return operation(Kind.CARDS, ops.WITHOUT, cards, operation(Kind.CARDS, ops.CARD_ALONE, card))


@phrase_rule("all_held")
def all_held(part: ParseNode, scope: Scope) -> Phrase:
    hand = zone_of(scope.game.hand(), scope.you if "your" in part.key else None, scope)
    return having_traits(as_kind(hand, Kind.CARDS, part), part["noun"], scope)


@phrase_rule("cards_in_hand")
def cards_in_hand(part: ParseNode, scope: Scope) -> Phrase:
    return scope.within or as_kind(zone_of(scope.game.hand(), None, scope), Kind.CARDS, part)


@phrase_rule("loose_cards")
def loose_cards(part: ParseNode, scope: Scope) -> Phrase:
    """Cards with no zone, as in "for each farm": those in play, if one zone holds them."""
    if scope.within:
        return having_traits(scope.within, part, scope)
    own = [zone for zone in scope.game.zones if zone.each_player]
    spent = [zone.refills_from for zone in own]
    in_play = [z for z in own if z.sight == "open" and z not in spent and "discard" not in z.name]
    if scope.is_possessing:  # what a player "has" may as well be in their hand
        in_play = sorted(own, key=lambda zone: zone.sight != "private")
    if len(in_play) != 1:
        example = (in_play or own or scope.game.zones or [nodes.ZoneKind("table", scope.origin)])[0]
        whose = "your" if scope.subject == scope.you else "their"
        where = f"{whose if example.each_player else 'the'} {example.name}"
        choices = f" ({listed((zone.name for zone in own), 'or')})" if own else ""
        raise Refusal(
            f"say where to look for {quoted(part.text)}{choices}, as in:\n"
            + part.mended(f"{_OWNING.sub('', part.text)} in {where}")
        )
    owner = scope.you if {"your", "you"} & set(part.key) else None
    source = as_kind(zone_of(in_play[0], owner, scope), Kind.CARDS, part)
    return having_traits(source, part, scope)


@phrase_rule("the_rest")
def the_rest(part: ParseNode, scope: Scope) -> Phrase:
    if nodes.THE_REST not in scope.flow.named:
        raise scope.flow.refusal(
            f"{quoted(part.text)} needs a choice of cards before it, in the same step. Write it "
            'like "Choose a card from them. Take it. Discard the rest."'
        )
    return nodes.THE_REST


@phrase_rule("it", "its", "them")
def pronoun(part: ParseNode, scope: Scope) -> Phrase:
    meant = nodes.THEM if part.rule == "them" else scope.it
    has_a_card = scope.card is not None or nodes.IT in scope.flow.named | scope.flow.implied
    if meant == nodes.IT and scope.flow.place and len(part.key) == 1 and not has_a_card:
        return scope.flow.place
    if meant.kind is Kind.SPACE and len(part.key) > 1:  # "that card"
        return nodes.IT
    if not isinstance(meant, nodes.Register) or scope.element is not None:
        return meant
    if meant in scope.flow.unsure:
        noun = "card" if meant == nodes.IT else "cards"
        raise Refusal(
            f"{quoted(part.text)} could be the {noun} named earlier, or the {noun} of "
            f'{quoted(scope.flow.unsure.pop(meant).text)}. For the earlier, put "Remember '
            f'{meant.name} as old" before that, and write "old" here. For the later, give a name '
            'with "as" too.'
        )
    if meant not in scope.flow.implied:
        scope.flow.named.add(meant)
    return meant
