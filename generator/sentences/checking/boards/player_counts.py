"""Phrases and sentences for a counter that each player has on each space, such as "your cubes"."""

from generator.sentences.checking.boards.spaces import spaces_in
from generator.sentences.checking.phrases.kinds import as_kind, flag, number
from generator.sentences.checking.phrases.owners import holder_in, owner_on_space
from generator.sentences.checking.phrases.space_names import space_for
from generator.sentences.checking.scope import Scope, phrase_rule, statement_rule
from generator.sentences.checking.statements.counters import for_each_holder
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import SINGLE, Kind
from generator.sentences.tree.nodes import Phrase, Statement


@phrase_rule("whereabouts")
def whereabouts(part: ParseNode, scope: Scope) -> Phrase:
    """The spaces of "on that space". In a term, "on it" is on the space that is asked about."""
    written = part["target"]
    if written.key == ("it",) and scope.it == nodes.ASKED_ABOUT:
        return nodes.ASKED_AT
    return spaces_in(written, scope)


@phrase_rule("player_count")
def player_count(part: ParseNode, scope: Scope) -> Phrase:
    """How many there are, added up over the players and the spaces."""
    name = part["player_counter"]
    counter: nodes.Counter = scope.meanings(name)[0]
    players = holder_in(part, scope) or owner_on_space(name, scope)
    if written := part.find("whereabouts"):
        places = whereabouts(written, scope)
    else:
        places = space_for(counter, name, None, scope)
    ones, loops = [], []
    for holder, kind in ((players, Kind.PLAYER), (places, Kind.SPACE)):
        if holder.kind in SINGLE:
            each, scope = scope.looking_at(kind)
            loops.append((each, holder))
        ones.append(each if holder.kind in SINGLE else as_kind(holder, kind, part))
    address = nodes.Lookup(Kind.NUMBER, counter.by_seat[0], tuple(ones))
    count: Phrase = number(ops.COUNTER, address)
    for each, holders in reversed(loops):
        count = nodes.Scan(Kind.NUMBER, ops.TOTAL, each, (holders, count))
    return count


@statement_rule("move_pieces")
def move_pieces(part: ParseNode, scope: Scope) -> list[Statement]:
    """Reads "Move 2 of your cubes from A1 to A2". No more leave a space than are on it."""
    counter: nodes.Counter = scope.meanings(part["player_counter"])[0]
    ends = part.all("leaving", "arriving")
    places = [as_kind(spaces_in(end["target"], scope), Kind.SPACE, end) for end in ends]

    def act(player: Phrase | None, many: Phrase) -> list[Statement]:
        assert player
        addresses = [nodes.Lookup(Kind.NUMBER, counter.by_seat[0], (player, at)) for at in places]
        if len(addresses) == 2:
            is_somewhere = flag(ops.ANY, as_kind(places[1], Kind.SPACES, part))
            moving = scope.act(ops.TRANSFER, *addresses, many)
            return [nodes.If(scope.site, is_somewhere, [moving])]
        if part.has("leaving"):
            held = number(ops.COUNTER, addresses[0])
            many = number(ops.NEGATIVE, number(ops.SMALLER, many, held))
        return [scope.act(ops.ADD, addresses[0], many)]

    return for_each_holder(holder_in(part, scope), scope.phrase(part["amount"]), scope, act)
