"""Sentences that spin, move pawns, lay cards on spaces, and choose a space."""

from dataclasses import replace
from string import digits

from generator.problems import Refusal, quoted
from generator.sentences.checking.boards.spaces import (
    NEAR,
    direction_in,
    several_spaces,
    spaces,
    spaces_in,
    text,
)
from generator.sentences.checking.phrases.fields import different
from generator.sentences.checking.phrases.groups import NARROWINGS, narrow
from generator.sentences.checking.phrases.kinds import as_kind, number, operation
from generator.sentences.checking.phrases.owners import counter_of, holder_in, named, topic_register
from generator.sentences.checking.phrases.values import scaled
from generator.sentences.checking.scope import Scope, statement_rule
from generator.sentences.checking.statements.cards import WHICH, source_in, with_cards
from generator.sentences.checking.statements.choices import labelled
from generator.sentences.checking.statements.counters import for_each_holder
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops, space_ops
from generator.sentences.tree.board_parts import BoardInPlay
from generator.sentences.tree.kinds import NOWHERE, Kind
from generator.sentences.tree.nodes import Phrase, Statement


@statement_rule("spin")
def spin(part: ParseNode, scope: Scope) -> list[Statement]:
    spinner = nodes.Constant(Kind.NUMBER, scope.meanings(part["spinner"])[0].index)
    scope.flow.name(nodes.THAT_WEDGE)
    wedge = operation(Kind.WEDGE, space_ops.SPIN, spinner)
    spun = nodes.Remember(scope.site, nodes.THAT_WEDGE, wedge)
    return [spun, *labelled(part, nodes.THAT_WEDGE, scope)]


def _narrowed(found: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    for one in part.all(*NARROWINGS):
        found = narrow(found, one, scope)
    return found


@statement_rule("a_space")
def a_space(part: ParseNode, scope: Scope) -> list[Statement]:
    options = _narrowed(several_spaces(part["spaces_in"], scope), part, scope)
    if part.has("another"):
        options = spaces(ops.WITHOUT, options, as_kind(scope.that_space, Kind.SPACES, part))
    scope.flow.name(nodes.THAT_SPACE)
    if part.has("random"):
        picked = operation(Kind.SPACE, space_ops.RANDOM_SPACE, options)
        return [nodes.Remember(scope.site, nodes.THAT_SPACE, picked)]
    return [nodes.Choose(scope.site, nodes.THAT_SPACE, options, "a space")]


@statement_rule("a_space_field")
def a_space_field(part: ParseNode, scope: Scope) -> list[Statement]:
    field = part["space_field"]
    each, inside = scope.looking_at(Kind.SPACE)
    value = named(field, each, inside)
    values = different(spaces_in(part["cards"], scope), each, value)
    choice = nodes.Choose(scope.site, topic_register(field, scope), values, f"a {field.text}")
    if isinstance(value, nodes.Lookup):
        choice.rulers = _rulers(value.what.name, scope.game.board)
    return [choice]


def _rulers(field: str, board: BoardInPlay) -> dict[object, str]:
    """What is printed beside each row or column of the grids. Any other field has nothing."""
    if any(field in space.fields for part in board.parts for space in part.map.values()):
        return {}
    cells = [one for part in board.parts if part.map.kind == "grid" for one in part.map.values()]
    if field == "column":
        return {cell.column: cell.id.rstrip(digits) for cell in cells}
    return {cell.row: str(cell.row) for cell in cells if field == "row"}


def _destination(
    part: ParseNode, written: ParseNode, scope: Scope
) -> tuple[list[Statement], Phrase]:
    """The spaces that something goes to, after the choice, if it is to "a space"."""
    if written.rule == "a_space":
        return a_space(written, scope), as_kind(nodes.THAT_SPACE, Kind.SPACES, part)
    return [], _narrowed(spaces_in(written, scope), part, scope)


def _it_as_landmark(part: ParseNode) -> ParseNode | None:
    """The "it" of "next to it" or the like, other than in a "where"."""
    if part.rule in NEAR and part.parts[-1].key == ("it",):
        return part.parts[-1]
    inner = (_it_as_landmark(one) for one in part.parts if one.rule not in NARROWINGS)
    return next(filter(None, inner), None)


def _with_pawn_as_it(pawn: ParseNode, written: ParseNode, scope: Scope) -> Scope:
    """The scope of "Move your camel to a space next to it", where nothing else may be meant."""
    if not (it := _it_as_landmark(written)):
        return scope
    flow = scope.flow
    if flow.place or nodes.IT in flow.named | flow.implied or scope.card is not None:
        earlier = "that space" if flow.place else "this card" if scope.card else "that card"
        raise Refusal(
            f'it is not plain whether "it" is {quoted(pawn.text)} or what was named earlier. '
            f"Write one of these:\n{it.mended(pawn.text)}\n{it.mended(earlier)}"
        )
    place = named(pawn["pawn_name"], holder_in(pawn, scope), scope)
    return replace(scope, it=place) if place.kind is Kind.SPACE else scope


@statement_rule("advance", "move_pawn", "lift_pawn")
def move_pawn(part: ParseNode, scope: Scope) -> list[Statement]:
    pawn, name = part["pawn"], part["pawn"]["pawn_name"]
    choice: list[Statement] = []
    value: Phrase = nodes.Constant(Kind.SPACE, NOWHERE)
    if part.rule == "advance":
        value = scaled(scope.phrase(part["amount"]), part, scope)
        value = number(ops.NEGATIVE, value) if part.has("backward") else value
    elif written := part.find("a_space", "target"):
        choice, places = _destination(part, written, _with_pawn_as_it(pawn, written, scope))
        value = as_kind(places, Kind.SPACE, written)

    def act(owner: Phrase | None, to: Phrase) -> list[Statement]:
        address = counter_of(scope.meanings(name)[0], name, owner, scope)
        now = operation(Kind.SPACE, ops.COUNTER, address)
        if compass := part.find("compass"):
            to = operation(Kind.SPACE, space_ops.SLID, now, direction_in(compass), to)
        elif part.rule == "advance":
            to = operation(Kind.SPACE, space_ops.ADVANCED, now, to)
        return [
            scope.act(ops.SET if part.rule == "lift_pawn" else space_ops.MOVE_PAWN, address, to)
        ]

    return choice + for_each_holder(holder_in(pawn, scope), value, scope, act)


@statement_rule("swap_pawns")
def swap_pawns(part: ParseNode, scope: Scope) -> list[Statement]:
    addresses = []
    for pawn in part.parts:
        name, owner = pawn["pawn_name"], holder_in(pawn, scope)
        owner = owner and as_kind(owner, Kind.PLAYER, pawn)
        addresses.append(counter_of(scope.meanings(name)[0], name, owner, scope))
    first, second = (operation(Kind.SPACE, ops.COUNTER, address) for address in addresses)
    kept = scope.flow.temporary(Kind.SPACE)
    return [
        nodes.Remember(scope.site, kept, first),
        scope.act(ops.SET, addresses[0], second),
        scope.act(ops.SET, addresses[1], kept),
    ]


def _is_face_down(part: ParseNode) -> Phrase:
    return nodes.Constant(Kind.FLAG, part.has("face_down"))


@statement_rule("put_on")
def put_on(part: ParseNode, scope: Scope) -> list[Statement]:
    which = part.parts[0]
    written = part.all("a_space", "space_ref", "card_ref", "word")[-1]
    scope.game.board.holds_cards = True
    place = scope.flow.place
    choice, to = _destination(part, written, scope)
    scope.flow.place = None  # what is moved is a card, whatever was named last
    statements = with_cards(which, scope, "Move", space_ops.PUT_ON, to, _is_face_down(part))
    if which.rule == "cards" and which.key != ("it",) and not choice:
        scope.flow.place = scope.flow.place or place
    at = next(n for n, one in enumerate(statements) if getattr(one, "op", 0) is space_ops.PUT_ON)
    return [*statements[:at], *choice, *statements[at:]]


@statement_rule("deal_on")
def deal_on(part: ParseNode, scope: Scope) -> list[Statement]:
    written = part["space_ref"]
    to = scope.phrase(written)
    before = part.sentence[: written.words[0].start].lower().split()
    if to.kind is not Kind.SPACE and not {"each", "every"} & {*before[-1:], written.key[0]}:
        raise Refusal(
            f"say how many cards each space of {quoted(written.text)} gets, as in:\n"
            + part.mended(f"Deal 1 card to each empty space of the {written.text}")
        )
    to = _narrowed(as_kind(to, Kind.SPACES, written), part, scope)
    scope.game.board.holds_cards = True
    many = scope.phrase(part["amount"])
    return [scope.act(space_ops.DEAL_ON, source_in(part, scope), many, to, _is_face_down(part))]


@statement_rule("turn_cards")
def turn_cards(part: ParseNode, scope: Scope) -> list[Statement]:
    way = "down" if part.has("face_down") else "up" if part.has("face_up", "reveal") else "over"
    which = part.all(*WHICH)[0]
    statements = with_cards(which, scope, part.key[0].capitalize(), space_ops.TURN_CARDS, text(way))
    scope.flow.has_looked = True
    return statements
