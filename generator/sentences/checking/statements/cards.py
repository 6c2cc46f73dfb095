"""Sentences that move, shuffle and show cards."""

from dataclasses import replace

from generator.problems import Refusal, quoted
from generator.sentences.checking.phrases.kinds import as_kind, number, operation, read_as
from generator.sentences.checking.phrases.owners import zone_of
from generator.sentences.checking.phrases.values import number_in, scaled
from generator.sentences.checking.scope import Scope, statement_rule
from generator.sentences.checking.statements.choices import labelled, selected
from generator.sentences.checking.statements.unclear import refuse_unclear_owner
from generator.sentences.reading.parser import ParseNode
from generator.sentences.table.zones import BY_NOBODY, BY_PLACE
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.ops import Action, Family
from generator.sentences.tree.walk import is_in_family, is_operation

WHICH = ("selection", "cards", "all_held")
_BY_PLACE = nodes.Constant(Kind.NUMBER, BY_PLACE)
_BY_CHANCE = nodes.Constant(Kind.NUMBER, BY_NOBODY)


def with_cards(
    part: ParseNode, scope: Scope, verb: str, op: Action, *operands: Phrase
) -> list[Statement]:
    """An act on the cards of a part, which then become "it" or "them"."""
    if part.rule == "selection":
        statements, cards = selected(part, scope, verb)
        first = next(one for one in statements if not isinstance(one, nodes.Require))
        how: Phrase = nodes.ACTOR if isinstance(first, nodes.Choose) else _BY_PLACE
        if part.has("random", "at_random") or (how == _BY_PLACE and _is_narrowed(first)):
            how = _BY_CHANCE
        listed = as_kind(cards, Kind.CARDS, part)
        return [*statements, scope.act(op, listed, how, *operands)]
    phrase = scope.phrase(part)
    pronoun = nodes.IT if phrase.kind is Kind.CARD else nodes.THEM
    phrase = as_kind(phrase, pronoun.kind, part)
    scope.flow.name(pronoun)
    held = phrase if isinstance(phrase, nodes.Register) else scope.flow.temporary(pronoun.kind)
    act = scope.act(op, as_kind(held, Kind.CARDS, part), _how_picked(phrase), *operands)
    return [*_kept(scope, held, phrase), act, *_kept(scope, pronoun, held)]


def _which_in(part: ParseNode) -> list[ParseNode]:
    """Each set of cards named. In "a Farm and a Mill from the market", both come from there."""
    chosen = part.all(*WHICH)
    for index in reversed(range(len(chosen) - 1)):
        one, later = chosen[index : index + 2]
        if one.rule == later.rule == "selection" and not one.has("cards", "players"):
            chosen[index] = replace(one, parts=(*one.parts, *later.all("cards", "players")))
    return chosen


def _kept(scope: Scope, register: nodes.Register, phrase: Phrase) -> list[Statement]:
    return [] if register == phrase else [nodes.Remember(scope.site, register, phrase)]


def _is_narrowed(taking: Statement) -> bool:
    assert isinstance(taking, nodes.Remember)
    return _how_picked(taking.phrase) != _BY_PLACE


def _how_picked(cards: Phrase) -> Phrase:
    """Who picks the cards. Everyone can follow the top of a pile, but not of a part of one."""
    if not is_in_family(cards, Family.PILE_END):
        return nodes.ACTOR
    source = cards.operands[0]
    if is_operation(source, ops.CONTENTS, ops.REFILLED, ops.OR):
        is_narrowed = any(isinstance(one, nodes.Scan) for one in source.operands)
        return _BY_CHANCE if is_narrowed else _BY_PLACE
    return _BY_PLACE if _how_picked(source) == _BY_PLACE else _BY_CHANCE


def one_place(part: ParseNode, scope: Scope) -> Phrase:
    """One zone. "Your opponent's hand" is one where there is one opponent."""
    return _as_one_zone(scope.phrase(part), part)


def _as_one_zone(zones: Phrase, part: ParseNode) -> Phrase:
    if isinstance(zones, nodes.Scan) and isinstance(contents := zones.operands[1], nodes.Operation):
        zone = contents.operands[0]
        if isinstance(zone, nodes.Lookup):
            return replace(zone, operands=(as_kind(zones.operands[0], Kind.PLAYER, part),))
    return as_kind(zones, Kind.ZONE, part)


def _hand(scope: Scope, whose: Phrase | None = None) -> Phrase:
    hand = scope.game.hand()
    return zone_of(hand, whose if hand.each_player else None, scope)


@statement_rule("moving", "take", "discard", "give")
def move(part: ParseNode, scope: Scope) -> list[Statement]:
    if part.rule == "discard":
        to = zone_of(scope.game.discard(), None, scope)
    elif part.rule == "give":
        if part["players"].key[0] in ("each", "every", "all"):
            raise Refusal(
                f"give cards to one player at a time:\nFor {part['players'].text}: "
                + part["players"].mended("that player")
            )
        to = _hand(scope, read_as(Kind.PLAYER, part["players"], scope))
    else:
        to = one_place(part["place"], scope) if part.has("place") else _hand(scope)
    under = nodes.TRUE if part.has("underneath") else nodes.FALSE
    chosen = _which_in(part)
    if part.has("amount"):  # "Discard 2"
        quantity = replace(part["amount"], rule="quantity", parts=(part["amount"],))
        chosen = [replace(part, rule="selection", parts=(quantity,))]
    verb = "Move" if part.rule == "moving" else part.rule.capitalize()
    return [one for cards in chosen for one in with_cards(cards, scope, verb, ops.MOVE, to, under)]


@statement_rule("look", "show")
def show(part: ParseNode, scope: Scope) -> list[Statement]:
    viewers: Phrase = nodes.SEATS
    if part.rule == "look" or part.has("players"):
        whom = scope.phrase(part["players"]) if part.has("players") else scope.actor
        viewers = as_kind(whom, Kind.PLAYERS, part)
    statements = []
    for cards in _which_in(part):
        statements += with_cards(cards, scope, part.rule.capitalize(), ops.SHOW, viewers)
    scope.flow.has_looked = True
    return statements


def source_in(part: ParseNode, scope: Scope) -> Phrase:
    source = part.find("source", "source_zone")
    return one_place(source, scope) if source else zone_of(scope.game.deck(), None, scope)


@statement_rule("draw", "zone_draws")
def draw(part: ParseNode, scope: Scope) -> list[Statement]:
    if part.rule == "zone_draws":  # "The dealer draws a card"
        part = replace(part["draw"], parts=(*part["draw"].parts, part["place"]))
    amounts = [number_in(one, scope) for one in part.all("amount", "value")]
    many = scaled(amounts[-1] if amounts else nodes.ONE, part, scope)
    to = one_place(part["place"], scope) if part.has("place") else _hand(scope)
    drawn = scope.flow.temporary(Kind.CARDS)
    drawing = operation(Kind.CARDS, ops.DRAW, source_in(part, scope), many, to)
    statements: list[Statement] = [nodes.Remember(scope.site, drawn, drawing)]
    card = operation(Kind.CARD, ops.TOP_CARD, drawn)
    for pronoun, phrase in ((nodes.IT, card), (nodes.THEM, drawn))[many != nodes.ONE :]:
        if scope.flow.implies(pronoun):
            statements.append(nodes.Remember(scope.site, pronoun, phrase))
        elif not part.has("label"):
            scope.flow.unsure[pronoun] = scope.site
    return statements + labelled(part, card if many == nodes.ONE else drawn, scope)


@statement_rule("draw_up", "refill")
def top_up(part: ParseNode, scope: Scope) -> list[Statement]:
    to = one_place(part["place"], scope) if part.has("place") else _hand(scope)
    held = number(ops.SIZE, as_kind(to, Kind.CARDS, part))
    lacking = number(ops.MINUS, number_in(part["value"], scope), held)
    drawing = operation(Kind.CARDS, ops.DRAW, source_in(part, scope), lacking, to)
    return [nodes.Remember(scope.site, scope.flow.temporary(Kind.CARDS), drawing)]


@statement_rule("dealing")
def deal(part: ParseNode, scope: Scope) -> list[Statement]:
    everything = part.find("everything")
    source = source_in(part, scope)
    if everything and everything.has("place"):
        source = one_place(everything["place"], scope)
    each, inside = scope.looking_at(Kind.PLAYER)
    places = (part.find("each_place") or part).all("place")
    if len(places) > 1 or (places and not isinstance(scope.phrase(places[0]), nodes.Scan)):
        zones: Phrase = operation(Kind.LIST, ops.LIST, *(one_place(one, scope) for one in places))
    else:
        named = part.find("place", "every_zone") or part
        zone = scope.meanings(named["zone"])[0] if named.has("zone") else scope.game.hand()
        whom = named.find("players", "player_ref")
        players = read_as(Kind.PLAYERS, whom, scope) if whom else nodes.STILL_IN
        in_order = operation(Kind.PLAYERS, ops.IN_TURN_ORDER, players)
        zones = nodes.Scan(Kind.LIST, ops.MAP, each, (in_order, zone_of(zone, each, inside)))
    if everything:
        return [scope.act(ops.DEAL_OUT, source, zones)]

    def many(scope: Scope) -> Phrase:
        return scaled(scope.phrase(part["amount"]), part, scope)

    holder = (part.find("place") or part).find("players", "player_ref")
    refuse_unclear_owner(part, holder, part.find("per") or part["amount"], many, scope)
    return [scope.act(ops.DEAL, source, many(scope), zones)]


@statement_rule("shuffle")
def shuffle(part: ParseNode, scope: Scope) -> list[Statement]:
    statements: list[Statement] = []
    for cards in _which_in(part):
        to = one_place(part["place"], scope)
        statements += with_cards(cards, scope, "Shuffle in", ops.MOVE, to, nodes.FALSE)
    for one in part.all("place", "every_zone"):
        zones = scope.phrase(one)
        if isinstance(zones, nodes.Scan):
            player = scope.flow.temporary(Kind.PLAYER)
            zone = _as_one_zone(replace(zones, operands=(player, zones.operands[1])), one)
            act = scope.act(ops.SHUFFLE, zone)
            statements.append(nodes.ForEach(scope.site, player, zones.operands[0], [act]))
        else:
            statements.append(scope.act(ops.SHUFFLE, as_kind(zones, Kind.ZONE, one)))
    return statements


@statement_rule("swap")
def swap(part: ParseNode, scope: Scope) -> list[Statement]:
    first, second = part.parts
    own = one_place(first, scope)
    if second.rule == "place":
        return [scope.act(ops.SWAP, own, one_place(second, scope))]
    if not (isinstance(own, nodes.Lookup) and own.operands):
        raise Refusal(f'name two zones, as in "Swap {first.text} with that player\'s hand".')
    other = replace(own, operands=(read_as(Kind.PLAYER, second, scope),))
    return [scope.act(ops.SWAP, own, other)]


@statement_rule("swap_cards")
def swap_cards(part: ParseNode, scope: Scope) -> list[Statement]:
    cards = [read_as(Kind.CARD, one, scope) for one in part.parts]
    return [scope.act(ops.SWAP_CARDS, *cards, *map(_how_picked, cards))]


@statement_rule("pass_zones")
def pass_zones(part: ParseNode, scope: Scope) -> list[Statement]:
    name = (part.find("every_zone") or part)["zone"]
    zone: nodes.ZoneKind = scope.meanings(name)[0]
    if not zone.each_player:
        raise Refusal(f'there is only one {quoted(name.text)}. Add "each player" to it.')
    each, inside = scope.looking_at(Kind.PLAYER)
    zones = nodes.Scan(Kind.LIST, ops.MAP, each, (nodes.STILL_IN, zone_of(zone, each, inside)))
    side = nodes.Constant(Kind.NUMBER, -1 if part.has("right") else 1)
    return [scope.act(ops.PASS_ROUND, zones, side)]
