"""Phrases for spaces, and for the cards, players and numbers that are found from them."""

from collections.abc import Sequence
from dataclasses import replace

from generator.problems import Refusal, listed, quoted
from generator.sentences.checking.phrases.fields import equal
from generator.sentences.checking.phrases.kinds import as_kind, flag, negated, number, operation
from generator.sentences.checking.phrases.owners import holder_for, holder_in, named
from generator.sentences.checking.phrases.players import player_ref
from generator.sentences.checking.phrases.predicates import said_of
from generator.sentences.checking.phrases.space_names import as_spaces, in_play, it_on_board
from generator.sentences.checking.phrases.traits import TRAITS, having_traits
from generator.sentences.checking.phrases.values import number_in
from generator.sentences.checking.scope import Scope, phrase_rule
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops, space_ops
from generator.sentences.tree.board_parts import SpaceField
from generator.sentences.tree.kinds import BLANKS, NOWHERE, Kind
from generator.sentences.tree.nodes import Phrase
from generator.sentences.tree.ops import Operator

NEAR = (
    "next_to",
    "around",
    "within",
    "away",
    "toward",
    "joined_to",
    "in_between",
    "lined_up",
    "in_line",
)

_DIRECTIONS = {
    "above": "north", "top": "north", "below": "south", "bottom": "south", "left": "west",
    "right": "east",
}  # fmt: skip
_ANY_WAY = nodes.Constant(Kind.SPACES, None)
_FIXED: dict[str, Phrase] = {
    "that_wedge": nodes.THAT_WEDGE,
    "this_space": nodes.THIS_SPACE,
    "nowhere": nodes.Constant(Kind.SPACE, NOWHERE),
}

phrase_rule("pawn_owner")(player_ref)


def spaces(op: Operator, *operands: Phrase) -> Phrase:
    return operation(Kind.SPACES, op, *operands)


def text(word: str) -> Phrase:
    return nodes.Constant(Kind.WORD, word)


def direction_in(part: ParseNode) -> Phrase:
    word = "".join(stem for stem in part.key if stem not in ("to", "of"))
    return text(_DIRECTIONS.get(word, word))


def spaces_in(part: ParseNode, scope: Scope) -> Phrase:
    """A part of a sentence as spaces, where "it" is the last space named, if there is one."""
    is_it = part.key == ("it",) and (place := it_on_board(scope)) and place.kind is Kind.SPACE
    return as_spaces(place if is_it and place else scope.phrase(part), part, scope)


@phrase_rule(*_FIXED)
def fixed(part: ParseNode, _scope: Scope) -> Phrase:
    return _FIXED[part.rule]


@phrase_rule("that_space")
def that_space(_part: ParseNode, scope: Scope) -> Phrase:
    return scope.that_space


@phrase_rule("space_ref", "target")
def wrapped(part: ParseNode, scope: Scope) -> Phrase:
    return scope.phrase(part.parts[0])


@phrase_rule("through")
def through(part: ParseNode, scope: Scope) -> Phrase:
    return spaces_in(part["target"], scope)


@phrase_rule("card_space")
def card_space(part: ParseNode, scope: Scope) -> Phrase:
    return as_kind(as_spaces(scope.phrase(part.parts[0]), part, scope), Kind.SPACE, part)


@phrase_rule("named_space", "part")
def named_space(part: ParseNode, scope: Scope) -> Phrase:
    return named(part.find("space_name") or part, holder_in(part, scope), scope)


def _only_part(part: ParseNode, scope: Scope, example: str) -> Phrase:
    """The spaces of the one part in play, for a phrase that names none."""
    names = [one.name for one in scope.game.board.parts]
    if not names:
        raise Refusal(f'{quoted(part.text)} needs a board. Add one under "boards" in cards.yaml.')
    if len(names) > 1:
        raise Refusal(
            f"say where to look for {quoted(part.text)} ({listed(names, 'or')}), as in:\n"
            + part.mended(f"{part.text} {example} the {names[0]}")
        )
    return in_play(scope)


@phrase_rule("edge")
def edge(part: ParseNode, scope: Scope) -> Phrase:
    side, whose = part.find("compass", "side"), part.find("part", "target")
    if side and len("".join(side.key)) > len("bottom"):
        raise Refusal("an edge is north, south, east or west. Write one of those.")
    source = spaces_in(whose, scope) if whose else _only_part(part, scope, "of")
    return spaces(space_ops.EDGE, source, direction_in(side) if side else text(""))


@phrase_rule("end_space")
def end_space(part: ParseNode, scope: Scope) -> Phrase:
    among = several_spaces(part["spaces_in"], scope)
    if not part.has("first", "last"):
        among = spaces(space_ops.LOWEST_FIRST, among)
    is_last = part.key[0] in ("last", "highest")
    return operation(Kind.SPACE, space_ops.LAST if is_last else space_ops.FIRST, among)


@phrase_rule("spaces_in")
def spaces_described(part: ParseNode, scope: Scope) -> Phrase:
    """Reads "the space north of it" as one step, and "the spaces north of it" as all that way."""
    before = part.sentence[: part.words[0].start].lower().split()[-1:]
    is_one = part.words[0].text.lower() == "space" or _is_one_by_name(part, scope)
    is_one &= before not in (["each"], ["every"], ["any"], ["a"], ["no"], ["per"])
    found = _linked(part, scope, one_step=is_one)
    is_single = is_one and part.has("toward", "numbered", "space_word")
    return as_kind(found, Kind.SPACE, part) if is_single else found


def _is_one_by_name(part: ParseNode, scope: Scope) -> bool:
    """Whether this is just the name, as printed, of a space that shares it with no other."""
    for word in scope.meanings(part, "space_word"):
        is_as_printed = scope.game.lexicon.spellings[word.value].casefold() == part.text.casefold()
        return is_as_printed and sum(word.value in one for one in scope.game.board.traits) == 1
    return False


@phrase_rule("some_spaces")
def some_spaces(part: ParseNode, scope: Scope) -> Phrase:
    """A test such as "any space next to it is a City"."""
    among, is_every = several_spaces(part["spaces_in"], scope), part.has("every")
    each, inside = scope.looking_at(Kind.SPACE)
    test = negated(said_of(each, part["predicates"], inside), is_every)
    found = flag(ops.ANY, nodes.Scan(Kind.SPACES, ops.FILTER, each, (among, test)))
    return negated(found, is_every or part.has("none_of"))


def several_spaces(part: ParseNode, scope: Scope) -> Phrase:
    return _linked(part, scope, one_step=False)


def _linked(part: ParseNode, scope: Scope, *, one_step: bool) -> Phrase:
    # The first link gives the order, which matters most along a direction.
    links = sorted(part.all(*NEAR, "on_part"), key=lambda link: link.rule != "toward")
    if links:
        found = near(links, scope, one_step=one_step)
    elif part.has("space_word", "numbered", *TRAITS):
        found = in_play(scope)
    else:
        found = _only_part(part, scope, "on")
    for one in part.all("numbered"):
        found = spaces(space_ops.NAMED, found, scope.phrase(one.parts[0]))
    for word in part.all("space_word"):
        found = spaces(space_ops.NAMED, found, scope.meanings(word)[0])
    found = having_traits(found, part, scope)
    if part.has("vacant"):
        return spaces(space_ops.EMPTY, found)
    if part.has("occupied"):
        return spaces(ops.WITHOUT, found, spaces(space_ops.EMPTY, found))
    return found


def near(links: Sequence[ParseNode], scope: Scope, *, one_step: bool = False) -> Phrase:
    """The spaces of which every link, such as "next to your pawn", is true."""
    found, *others = (_link(link, scope, one_step) for link in links)
    for other in others:
        found = spaces(space_ops.BOTH, found, other)
    return found


def _link(link: ParseNode, scope: Scope, one_step: bool) -> Phrase:
    if link.rule == "in_line":
        return _in_line(link, scope)
    start = spaces_in(link.find("part") or link["target"], scope)
    if link.rule in ("next_to", "around"):
        return spaces(space_ops.NEXT_TO if link.rule == "next_to" else space_ops.AROUND, start)
    if link.rule == "in_between":
        return spaces(space_ops.IN_BETWEEN, start, spaces_in(link.parts[-1], scope))
    if link.rule == "lined_up":
        return spaces(space_ops.LINED_UP, start)
    if link.rule == "joined_to":
        return spaces(space_ops.JOINED_TO, start, scope.phrase(link["through"]))
    if link.rule in ("within", "away"):
        is_exact = nodes.Constant(Kind.FLAG, link.rule == "away")
        length = number_in(link.parts[0], scope)
        return spaces(space_ops.IN_RANGE, start, length, is_exact, *_way_in(link, scope))
    if link.rule == "toward":
        *count, direction, _ = link.parts
        if not (count or one_step):
            return spaces(space_ops.RAY, start, direction_in(direction))
        steps = number_in(count[0], scope) if count else nodes.ONE
        return spaces(space_ops.TOWARD, start, direction_in(direction), steps)
    return start


def _in_line(link: ParseNode, scope: Scope) -> Phrase:
    """The spaces "in row 3", "in that column", or "in the same row as" a space of their part."""
    source = in_play(scope)
    if chosen := link.find("that_value"):
        field, value = replace(chosen["topic"], rule="space_field"), scope.phrase(chosen)
    elif model := link.find("target", "its", "space_ref"):
        field = link["space_field"]
        one = holder_for(field, link, scope) if model.rule == "its" else spaces_in(model, scope)
        assert one
        one = as_spaces(one, model, scope)
        source = spaces(space_ops.WHOLE_PART, one)
        value = named(field, as_kind(one, Kind.SPACE, model), scope)
    else:
        field, value = link["space_field"], scope.phrase(link.parts[-1])
    each, inside = scope.looking_at(Kind.SPACE)
    test = equal(named(field, each, inside), value)
    return nodes.Scan(Kind.SPACES, ops.FILTER, each, (source, test))


def _way_in(part: ParseNode, scope: Scope) -> tuple[Phrase, Phrase]:
    """The spaces that a way may pass through, and the field that it is measured by."""
    field = part.find("route_field", "space_field")
    passes = scope.phrase(part["through"]) if part.has("through") else _ANY_WAY
    return passes, text(scope.meanings(field)[0].name if field else "")


@phrase_rule("cards_near")
def cards_near(part: ParseNode, scope: Scope) -> Phrase:
    is_one = part["noun"].words[-1].text.lower() == "card"
    places = near(part.all(*NEAR), scope, one_step=is_one)
    return having_traits(as_kind(places, Kind.CARDS, part), part["noun"], scope)


@phrase_rule("players_on")
def players_on(part: ParseNode, scope: Scope) -> Phrase:
    players = operation(Kind.PLAYERS, space_ops.PLAYERS_ON, spaces_in(part["target"], scope))
    others = operation(Kind.PLAYERS, ops.OTHERS, scope.actor)
    among = others if part.has("other") else nodes.STILL_IN
    return operation(Kind.PLAYERS, space_ops.BOTH, among, players)


@phrase_rule("space_mark")
def space_mark(part: ParseNode, scope: Scope) -> Phrase:
    name = part["players_name"]
    return named(name, holder_for(name, part, scope), scope)


@phrase_rule("wedge_name")
def wedge_name(part: ParseNode, scope: Scope) -> Phrase:
    for field in scope.game.lexicon.names.meanings(("name",), "value_name"):
        if isinstance(field, SpaceField) and field.holder is Kind.WEDGE:
            return nodes.Lookup(field.kind, field, (nodes.THAT_WEDGE,))
    raise Refusal(f'{quoted(part.text)} needs a spinner. Put "Spin" and its name before this.')


@phrase_rule("distance")
def distance(part: ParseNode, scope: Scope) -> Phrase:
    ends = (spaces_in(one, scope) for one in part.all("target"))
    return number(space_ops.DISTANCE, *ends, *_way_in(part, scope))


@phrase_rule("route_value")
def route_value(part: ParseNode, scope: Scope) -> Phrase:
    column: nodes.Column = scope.meanings(part["route_field"])[0]
    ends = (as_kind(spaces_in(one, scope), Kind.SPACE, one) for one in part.all("target"))
    values = nodes.Constant(Kind.LIST, column)
    blank = nodes.Constant(column.kind, BLANKS[column.kind])
    return operation(column.kind, space_ops.ROUTE_FIELD, *ends, values, blank)


@phrase_rule("longest_line", "largest_group")
def largest(part: ParseNode, scope: Scope) -> Phrase:
    op = space_ops.LONGEST_LINE if part.rule == "longest_line" else space_ops.LARGEST_GROUP
    return number(op, spaces_in(part["card_group"], replace(scope, trailing=None)))


@phrase_rule("connects")
def connects(part: ParseNode, scope: Scope) -> Phrase:
    return flag(space_ops.CONNECTS, *(spaces_in(one, scope) for one in part.parts))


@phrase_rule("space_test")
def space_test(part: ParseNode, scope: Scope) -> Phrase:
    """The spaces of "is next to the Well" or "is on a Forest", which the subject must be among."""
    if part.has(*NEAR):
        return near(part.parts, scope, one_step=False)
    return spaces_in(replace(part, rule="card_group"), scope)
