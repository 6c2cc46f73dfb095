"""Reads "form a set" and "form a run", and finds the fields that they go by."""

from collections.abc import Sequence

from generator.problems import Refusal, listed, quoted
from generator.sentences.checking.phrases.kinds import flag, read_as
from generator.sentences.checking.scope import Scope, phrase_rule
from generator.sentences.reading.parser import ParseNode
from generator.sentences.reading.words import key_of
from generator.sentences.tree import ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.melds import Meld
from generator.sentences.tree.nodes import THEM, Column, Constant, Phrase

_RANKS = ("rank", "number", "value")


@phrase_rule("forms")
def forms(part: ParseNode, scope: Scope) -> Phrase:
    cards = read_as(Kind.CARDS, part["cards"], scope) if part.has("cards") else THEM
    return flag(ops.FORMS, Constant(Kind.LIST, meld_in(part, scope)), cards)


def meld_in(part: ParseNode, scope: Scope) -> Meld:
    """The set or run that a part asks for."""
    if meld := part.find("a_set"):
        alike = _fields_in(meld, scope) or [_usual_field(meld, _varying(scope))]
        return Meld("a set", _families(alike, alike))
    meld = part["a_run"]
    numbers = [one for one in _varying(scope) if one.kind in (Kind.NUMBER, Kind.MIXED)]
    (rank,) = _fields_in(meld, scope) or [_usual_field(meld, numbers)]
    ranks = {design: one for design, one in rank.values.items() if isinstance(one, int | float)}
    if rank.kind is not Kind.NUMBER:
        raise Refusal(
            f"a run goes up by numbers, and not every {rank.name} is one. Give the cards a field "
            'that numbers them, such as "order", and write "a run by order".'
        )
    suits = _suits_of(meld, scope)
    return Meld("a run", _families(suits, [rank, *suits]), ranks)


def _fields_in(part: ParseNode, scope: Scope) -> list[Column]:
    return [scope.meanings(field)[0] for field in part.all("field")]


def _varying(scope: Scope) -> list[Column]:
    """The fields in which cards differ. A column's `traits` has each design that is not blank."""
    columns = scope.game.lexicon.columns
    return [one for one in columns if len({one.values[design] for design in one.traits}) > 1]


def _called(names: Sequence[str], columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if key_of(column.name) in map(key_of, names)]


def _usual_field(meld: ParseNode, columns: Sequence[Column]) -> Column:
    """The rank, by any of its usual names, or else the only field that could be meant."""
    fitting = _called(_RANKS[:1], columns) or _called(_RANKS, columns) or columns
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        raise Refusal(f'{quoted(meld.text)} needs a field to go by. Give the cards a "rank".')
    shape = meld.rule.replace("_", " ")
    ways = listed((f'"{shape} by {column.name}"' for column in fitting), "or")
    raise Refusal(f"it is not plain which field {quoted(meld.text)} goes by. Write {ways}.")


def _suits_of(run: ParseNode, scope: Scope) -> list[Column]:
    """The fields that all of a run must share. Games differ on colours, so they must say."""
    if said := run.find("one_suit", "any_suit"):
        return _fields_in(said, scope) if said.rule == "one_suit" else []
    suits, colours = (_called(names, _varying(scope)) for names in (["suit"], ["colour", "color"]))
    if colours and not suits:
        one, any_ = (run.mended(f"{run.text} of {w} {colours[0].name}") for w in ("one", "any"))
        raise Refusal(
            f"it is not plain whether a run keeps to one {colours[0].name}. If it does, write:\n"
            f"{one}\nIf it need not, write:\n{any_}"
        )
    return suits


def _families(alike: Sequence[Column], needed: Sequence[Column]) -> dict[int, tuple[object, ...]]:
    for column in alike:
        if column.lists:
            raise Refusal(
                f"a card may have several {column.name}, so it is not plain which are alike. Go by "
                "a field that has one value for each card."
            )
    designs = set.intersection(*(set(column.traits) for column in needed))
    return {design: tuple(column.values[design] for column in alike) for design in designs}
