"""Phrases for players, and the pronouns and fixed words that need no working out."""

from generator.problems import Refusal, quoted
from generator.sentences.checking.phrases.kinds import as_kind, number, operation, read_as
from generator.sentences.checking.phrases.owners import named
from generator.sentences.checking.phrases.values import number_in
from generator.sentences.checking.scope import Scope, phrase_rule
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase

_KIN = {"team": ops.TEAM, "partners": ops.PARTNERS, "opponents": ops.OPPONENTS}
_FIXED: dict[str, Phrase] = {
    "everyone": nodes.SEATS,
    "still_in": nodes.STILL_IN,
    "nobody": nodes.Constant(Kind.PLAYERS, ()),
    "active_player": nodes.Operation(Kind.PLAYER, ops.TURN_HOLDER),
    "first_player": nodes.Constant(Kind.PLAYER, 0),
    "all_cards": nodes.Operation(Kind.CARDS, ops.ALL_CARDS),
    "yes": nodes.TRUE,
    "no": nodes.FALSE,
    "none": nodes.NONE,
    "the_roll": nodes.THAT_NUMBER,
}


@phrase_rule("player_ref")
def player_ref(part: ParseNode, scope: Scope) -> Phrase:
    first, *kin = part.parts
    if first.rule in (*_KIN, "left_neighbour", "right_neighbour", "players_name"):
        whose = {"your": scope.you, "their": scope.their}.get(part.key[0])
        players = _kin_of(first, whose if first.key != part.key[: len(first.key)] else None, scope)
    else:
        players = scope.phrase(first)
    for one in kin:
        players = _kin_of(one, players, scope)
    return players


def _kin_of(part: ParseNode, whose: Phrase | None, scope: Scope) -> Phrase:
    if part.rule == "players_name":
        return named(part, whose, scope)
    player = as_kind(whose or scope.actor, Kind.PLAYER, part)
    if part.rule not in _KIN:
        side = 1 if part.rule == "left_neighbour" else -1
        return operation(Kind.PLAYER, ops.NEIGHBOUR, player, nodes.Constant(Kind.NUMBER, side))
    if part.rule != "opponents":
        _need_teams(part, scope)
    return operation(Kind.PLAYERS, _KIN[part.rule], player)


def _need_teams(part: ParseNode, scope: Scope) -> None:
    if not scope.game.has_teams:
        raise Refusal(f'{quoted(part.text)} needs teams. Add a key such as "teams: 2".')


@phrase_rule("first_of")
def first_of(part: ParseNode, scope: Scope) -> Phrase:
    players = read_as(Kind.PLAYERS, part["players"], scope)
    return operation(Kind.PLAYERS, ops.FIRST_OF, players)


@phrase_rule("other_team")
def other_team(part: ParseNode, scope: Scope) -> Phrase:
    _need_teams(part, scope)
    return operation(Kind.PLAYERS, ops.OTHER_TEAM, scope.actor)


@phrase_rule("other_players", "a_rival")
def other_players(part: ParseNode, scope: Scope) -> Phrase:
    op = ops.OPPONENTS if part.key[-1] == "opponent" else ops.OTHERS
    return operation(Kind.PLAYERS, op, scope.actor)


@phrase_rule("seats_away", "numbered_player")
def by_seat(part: ParseNode, scope: Scope) -> Phrase:
    seats = number_in(part.parts[0], scope)
    if part.rule == "numbered_player":
        return operation(Kind.PLAYER, ops.SEAT_NUMBERED, seats)
    seats = number(ops.NEGATIVE, seats) if part.has("right") else seats
    return operation(Kind.PLAYER, ops.SEATS_AWAY, _counted_from(part, scope), seats)


@phrase_rule("beside", "next_player", "previous_player")
def neighbour(part: ParseNode, scope: Scope) -> Phrase:
    side: Phrase = nodes.ONE if part.rule == "beside" else number(ops.DIRECTION)
    if part.has("right") or part.rule == "previous_player":
        side = number(ops.NEGATIVE, side)
    return operation(Kind.PLAYER, ops.NEIGHBOUR, _counted_from(part, scope), side)


def _counted_from(part: ParseNode, scope: Scope) -> Phrase:
    if whose := part.find("player_ref"):
        return read_as(Kind.PLAYER, whose, scope)
    return scope.you if part.key[-2] == "your" else scope.actor


@phrase_rule("owner", "its_owner")
def owner(part: ParseNode, scope: Scope) -> Phrase:
    held = scope.phrase(part.parts[0]) if part.parts else scope.it
    return operation(Kind.PLAYERS, ops.OWNERS, as_kind(held, Kind.CARDS, part))


@phrase_rule("you", "your", "their", "that_player", "this_card", "that_pile")
def as_in_scope(part: ParseNode, scope: Scope) -> Phrase:
    if part.rule == "that_player" and part.key in (("they",), ("them",)):
        return scope.that_player if scope.their == nodes.THAT_PLAYER else scope.their
    meanings = {"you": scope.you, "your": scope.you, "their": scope.their}
    meanings |= {"that_player": scope.that_player, "this_card": scope.this_card}
    meanings |= {"that_pile": scope.that_pile}
    return scope.actor if part.key == ("yourself",) else meanings[part.rule]


@phrase_rule(*_FIXED)
def fixed(part: ParseNode, _scope: Scope) -> Phrase:
    return _FIXED[part.rule]
