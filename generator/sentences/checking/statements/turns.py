"""Headings, and sentences that say whose turn it is, what is done next, and who has won."""

from dataclasses import replace
from functools import partial

from generator.problems import Refusal
from generator.sentences.checking.phrases.conditions import with_pronouns
from generator.sentences.checking.phrases.fields import different
from generator.sentences.checking.phrases.kinds import (
    as_kind,
    as_several,
    flag,
    negated,
    number,
    read_as,
)
from generator.sentences.checking.phrases.owners import holder_for, named, topic_register
from generator.sentences.checking.phrases.space_names import ON_BOARD
from generator.sentences.checking.phrases.values import number_in
from generator.sentences.checking.scope import Scope, statement_rule
from generator.sentences.checking.statements.choices import labelled
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import SINGLE, Kind
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.walk import is_operation, phrases_in

_WITH_ONE_PLAYER = {"give_turn": ops.GIVE_THE_TURN, "goes_next": ops.GOES_NEXT}
_WITH_PLAYERS = {
    "skip": ops.SKIP, "misses_turn": ops.SKIP, "knock_out": ops.KNOCK_OUT, "is_out": ops.KNOCK_OUT,
    "bring_back": ops.BRING_BACK, "wins": ops.WIN, "loses": ops.LOSE,
}  # fmt: skip
_PLAIN = {
    "go_again": ops.GO_AGAIN, "finish_round": ops.FINISH_THE_ROUND, "reverse": ops.REVERSE,
    "do_nothing": ops.NOTHING, "pass": ops.NOTHING,
}  # fmt: skip
_LEAVING = {
    "end_turn": nodes.Exit.TURN, "end_round": nodes.Exit.ROUND, "end_game": nodes.Exit.GAME,
    "stop_repeating": nodes.Exit.REPEAT,
}  # fmt: skip


def _players_in(part: ParseNode, scope: Scope, kind: Kind = Kind.PLAYERS) -> Phrase:
    """The players named, or with none, as in "and misses a turn", whoever is acting."""
    named = part.find("players")
    return as_kind(scope.phrase(named) if named else scope.actor, kind, named or part)


@statement_rule("if", "otherwise_if")
def if_heading(part: ParseNode, scope: Scope) -> list[Statement]:
    condition = read_as(Kind.FLAG, part["condition"], scope)
    heading = nodes.If(scope.site, negated(condition, part.has("unless")))
    subject: Phrase = condition
    while subject.operands:
        # "If the top of the deck is red, move it"
        if is_operation(subject, ops.TOP_CARD, ops.BOTTOM_CARD):
            if scope.flow.implies(nodes.IT):
                return [nodes.Remember(scope.site, nodes.IT, subject), heading]
            break
        # "If you have 4 cards of that rank in your hand, move them"
        is_counted = is_operation(subject, ops.SIZE, ops.ANY)
        cards = subject.operands[0]
        if is_counted and cards.kind is Kind.CARDS and nodes.THEM not in phrases_in(cards):
            if scope.flow.implies(nodes.THEM):
                return [nodes.Remember(scope.site, nodes.THEM, cards), heading]
            scope.flow.unsure[nodes.THEM] = scope.site
        subject = subject.operands[0]
    return [heading]


@statement_rule("guarded")
def guarded(part: ParseNode, scope: Scope) -> list[Statement]:
    condition = negated(read_as(Kind.FLAG, part["condition"], scope), part.has("unless"))
    return [nodes.If(scope.site, condition, scope.statements(part.parts[0]))]


def _until_in(part: ParseNode, scope: Scope) -> Phrase:
    if not part.has("condition"):
        return nodes.FALSE
    return negated(read_as(Kind.FLAG, part["condition"], scope), part.has("while"))


def _times_in(part: ParseNode, scope: Scope) -> Phrase | None:
    if part.has("value"):
        return number_in(part["value"], scope)
    return nodes.TWO if part.has("twice") else nodes.ONE if part.has("once") else None


@statement_rule("repeat")
def repeat(part: ParseNode, scope: Scope) -> list[Statement]:
    return [nodes.Repeat(scope.site, _times_in(part, scope) or _until_in(part, scope))]


@statement_rule("take_turns")
def take_turns(part: ParseNode, scope: Scope) -> list[Statement]:
    heading = nodes.TakeTurns(scope.site, _until_in(part, scope), part.has("finish_round"))
    scope.flow.named.clear()
    scope.flow.unsure.clear()
    if starting := part.find("starting"):
        first = _players_in(starting, scope, Kind.PLAYER)
        return [scope.act(ops.GOES_NEXT, first), heading]
    return [heading]


@statement_rule("for_each")
def for_each(part: ParseNode, scope: Scope) -> list[Statement]:
    what = part.parts[0]
    source = what if what.rule == "players" else what.parts[-1]
    items = as_several(scope.phrase(source), source)
    if what.rule == "each_field":
        each, inside = scope.looking_at(SINGLE[items.kind])
        items = different(items, each, named(what.parts[0], each, inside))
        register = topic_register(what.parts[0], scope)
    elif items.kind is Kind.PLAYERS:
        items = nodes.Operation(Kind.PLAYERS, ops.IN_TURN_ORDER, (items,))
        register = nodes.THAT_PLAYER
    else:
        register = nodes.THAT_SPACE if items.kind is Kind.SPACES else nodes.IT
    for order in part.all("in_order"):
        if items.kind not in SINGLE:
            raise Refusal("these already go from lowest to highest. Leave the order out.")
        each, inside = scope.looking_at(SINGLE[items.kind])
        key = with_pronouns(partial(number_in, order["sum"]), inside)
        key = number(ops.NEGATIVE, key) if order.has("highest") else key
        items = nodes.Scan(items.kind, ops.SORTED, each, (items, key))
    if starting := part.find("starting"):
        items = _round_from(starting, as_kind(items, Kind.PLAYERS, what), scope)
    scope.flow.name(register)
    return [nodes.ForEach(scope.site, register, items, labelled(part, register, scope))]


@statement_rule("each")
def each_player(part: ParseNode, scope: Scope) -> list[Statement]:
    players = _players_in(part, scope)
    if not part.has("starting"):
        return [nodes.EachPlayer(scope.site, players, part.has("at_once"))]
    if part.has("at_once"):
        raise Refusal('nobody starts when all act at once. Leave out "starting with".')
    # Who they are is settled first, since "other players" depends on who is acting.
    kept = scope.flow.temporary(Kind.PLAYERS)
    first = _players_in(part["starting"], scope, Kind.PLAYER)
    opener = as_kind(first, Kind.PLAYERS, part)
    each = nodes.EachPlayer(scope.site, opener, body=[nodes.EachPlayer(scope.site, kept)])
    return [nodes.Remember(scope.site, kept, players), each]


def _round_from(starting: ParseNode, players: Phrase, scope: Scope) -> Phrase:
    each, _ = scope.looking_at(Kind.PLAYER)
    ahead = number(ops.MINUS, each, _players_in(starting, scope, Kind.PLAYER))
    ahead = number(ops.TIMES, ahead, number(ops.DIRECTION))
    distance = number(ops.MOD, ahead, number(ops.SIZE, nodes.SEATS))
    return nodes.Scan(Kind.PLAYERS, ops.SORTED, each, (players, distance))


def as_another(part: ParseNode, scope: Scope) -> tuple[nodes.Remember, nodes.EachPlayer, Scope]:
    """Reads "That player draws 2", and gives the scope inside it, where "you" has not changed."""
    you = scope.flow.temporary(Kind.PLAYER)
    each = nodes.EachPlayer(scope.site, _players_in(part, scope), part.has("at_once"))
    inside = replace(scope, you=you, their=nodes.ACTOR)
    each.body = inside.statements(part.parts[-1])
    return nodes.Remember(scope.site, you, scope.you), each, inside


@statement_rule("acting")
def acting(part: ParseNode, scope: Scope) -> list[Statement]:
    if part["players"].key == ("you",):
        return scope.statements(part.parts[-1])
    return [*as_another(part, scope)[:2]]


@statement_rule(*_WITH_ONE_PLAYER)
def with_one_player(part: ParseNode, scope: Scope) -> list[Statement]:
    return [scope.act(_WITH_ONE_PLAYER[part.rule], _players_in(part, scope, Kind.PLAYER))]


@statement_rule(*_WITH_PLAYERS)
def with_players(part: ParseNode, scope: Scope) -> list[Statement]:
    players = _players_in(part, scope)
    if part.rule == "bring_back" and part.key[1] in ("each", "every"):
        players = nodes.SEATS
    return [scope.act(_WITH_PLAYERS[part.rule], players)]


@statement_rule(*_PLAIN)
def plain(part: ParseNode, scope: Scope) -> list[Statement]:
    return [scope.act(_PLAIN[part.rule])]


@statement_rule(*_LEAVING)
def leave(part: ParseNode, scope: Scope) -> list[Statement]:
    return [nodes.Leave(scope.site, _LEAVING[part.rule])]


@statement_rule("only_if")
def only_if(part: ParseNode, scope: Scope) -> list[Statement]:
    return [nodes.Require(scope.site, read_as(Kind.FLAG, part["condition"], scope))]


@statement_rule("do", "do_step", "do_column")
def do(part: ParseNode, scope: Scope) -> list[Statement]:
    statement: Statement
    if with_card := part.find("step_with"):
        step = scope.meanings(with_card["step"])[0]
        card = read_as(Kind.CARD, with_card.parts[1], scope)
        is_able = nodes.Lookup(Kind.FLAG, step, (scope.actor, card))
        return [nodes.If(scope.site, is_able, [nodes.Call(scope.site, step, card)])]
    if part.has("step"):
        statement = nodes.Call(scope.site, scope.meanings(part["step"])[0])
    else:
        statement = _effects_of(holder_for(part["column"], part, scope), part, scope)
    times = _times_in(part, scope)
    return [nodes.Repeat(scope.site, times, [statement]) if times else statement]


def _effects_of(cards: Phrase | None, part: ParseNode, scope: Scope) -> Statement:
    is_on_board = cards is not None and cards.kind in ON_BOARD
    for effects in scope.meanings(part["column"]):
        if cards and is_on_board and isinstance(effects, nodes.SpaceEffects):
            return _space_effects(effects, cards, scope)
    effects = scope.meanings(part["column"])[0]
    if is_on_board or isinstance(effects, nodes.SpaceEffects):
        name = part["column"].text
        raise Refusal(
            f'say whose {name} this is, as in "the {name} of your pawn\'s space" or "the {name} of '
            'the card on that space".'
        )
    if cards is None or cards.kind in (Kind.PLAYER, Kind.PLAYERS):
        raise Refusal(f'say which card, as in "Do its {part["column"].text}".')
    if cards.kind is Kind.CARD:
        return nodes.Call(scope.site, effects, cards)
    each = scope.flow.temporary(Kind.CARD)
    several = as_kind(cards, Kind.CARDS, part)
    return nodes.ForEach(scope.site, each, several, [nodes.Call(scope.site, effects, each)])


def _space_effects(effects: nodes.SpaceEffects, places: Phrase, scope: Scope) -> Statement:
    """Does the effect of a space or a wedge, in a step of its own, which knows "this space"."""
    site, is_a_wedge = scope.site, places.kind is Kind.WEDGE
    this = nodes.THAT_WEDGE if is_a_wedge else nodes.THIS_SPACE
    if places.kind is Kind.SPACES:
        each = scope.flow.temporary(Kind.SPACE)
        return nodes.ForEach(site, each, places, [_space_effects(effects, each, scope)])
    body: list[Statement] = [nodes.Remember(site, this, places)]
    which = nodes.Lookup(Kind.NUMBER, effects.numbers, (this,))
    first_wedge = sum(len(part.map) for part in scope.game.board.parts)
    own = {n for at, n in effects.numbers.values.items() if (at >= first_wedge) == is_a_wedge}
    for index, routine in enumerate(effects.routines, 1):
        if index not in own:
            continue
        is_its = flag(ops.EQUAL, which, nodes.Constant(Kind.NUMBER, index))
        body.append(nodes.If(site, is_its, [nodes.Call(site, routine)]))
    step = nodes.Routine(site.text, scope.origin, body)
    scope.game.routines.append(step)
    return nodes.Call(site, step)


@statement_rule("count")
def count(part: ParseNode, scope: Scope) -> list[Statement]:
    return [scope.act(ops.COUNT, nodes.Constant(Kind.WORD, part["quotation"].words[0].text))]
