"""Sentences that change counters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from generator.problems import Refusal, quoted
from generator.sentences.checking.phrases.kinds import (
    as_kind,
    chained,
    flag,
    number,
    operation,
    read_as,
)
from generator.sentences.checking.phrases.owners import HOLDERS, counter_of, holder_for, holder_in
from generator.sentences.checking.phrases.space_names import as_spaces
from generator.sentences.checking.phrases.values import beside, number_in, scaled
from generator.sentences.checking.scope import Scope, statement_rule
from generator.sentences.checking.statements.costs import cost_of_gift
from generator.sentences.checking.statements.unclear import (
    refuse_unclear_limit,
    refuse_unclear_owner,
)
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import SINGLE, Kind
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.ops import Family
from generator.sentences.tree.walk import is_in_family


def _amount_in(part: ParseNode, scope: Scope, giver: Phrase | None = None) -> Phrase:
    """The amount of "2 coins per mine", "coins equal to its cost" or "half your coins"."""
    if part.has("cap"):
        raise Refusal(f'{quoted(part["cap"].text.lstrip(", "))} goes with "Gain" or "Lose".')
    if part.has("all_of", "half_of"):
        held = _held(_numeric(part["counter"], giver, scope))
        amount = number(ops.DIVIDE, held, nodes.TWO) if part.has("half_of") else held
        return scaled(amount, part, scope)
    return scaled(number_in(part.find("amount") or part["value"], scope), part, scope)


def _numeric(name: ParseNode, holder: Phrase | None, scope: Scope) -> nodes.Lookup:
    counter: nodes.Counter = scope.meanings(name)[0]
    if counter.kind is not Kind.NUMBER:
        raise Refusal(
            f"{quoted(name.text)} holds {counter.kind.value}, so nothing can be added to it. Use "
            f'"Set", or start it at 0 on {counter.origin}.'
        )
    return counter_of(counter, name, holder, scope)


def _at_its_space(tally: ParseNode, scope: Scope) -> Scope:
    """The scope in which to change "your cubes on that space"."""
    if not (written := tally.find("whereabouts")):
        return scope
    return replace(scope, space=as_kind(scope.phrase(written), Kind.SPACE, written))


def _held(lookup: nodes.Lookup) -> Phrase:
    return operation(lookup.kind, ops.COUNTER, lookup)


def for_each_holder(
    holder: Phrase | None,
    value: Phrase,
    scope: Scope,
    act: Callable[[Phrase | None, Phrase], list[Statement]],
) -> list[Statement]:
    """An act for each holder. The value is worked out once, before any of them changes."""
    if holder is not None and holder.kind is Kind.ZONE:
        holder = operation(Kind.CARDS, ops.CONTENTS, holder)
    if holder is None or holder.kind not in SINGLE:
        return act(holder, value)
    if is_in_family(holder, Family.TEAM):
        raise Refusal(
            "a team has no counters of its own. Change one player's, and the team's total follows."
        )
    kept, each = scope.flow.temporary(value.kind), scope.flow.temporary(SINGLE[holder.kind])
    loop = nodes.ForEach(scope.site, each, holder, act(each, kept))
    return [nodes.Remember(scope.site, kept, value), loop]


def _adding(
    name: ParseNode, holder: Phrase | None, amount: Phrase, scope: Scope
) -> list[Statement]:
    def act(one: Phrase | None, value: Phrase) -> list[Statement]:
        return [scope.act(ops.ADD, _numeric(name, one, scope), value)]

    return for_each_holder(holder, amount, scope, act)


def _capped(verb: str, part: ParseNode, holder: Phrase | None, scope: Scope) -> Phrase:
    """The amount within its limit. "Up to 20" limits the counter, and "at most 20" the gain."""
    refuse_unclear_limit(verb, part)
    uncapped = replace(part, parts=tuple(one for one in part.parts if one.rule != "cap"))
    amount = _amount_in(uncapped, scope)
    if not part.has("cap"):
        return amount
    held = _held(_numeric(part["counter"], holder, scope))
    cap = number_in(part["cap"]["sum"], scope)
    room = number(ops.MINUS, cap, held) if verb == "gain" else number(ops.MINUS, held, cap)
    return number(ops.SMALLER, amount, number(ops.LARGER, room, nodes.ZERO))


@statement_rule("gain", "lose", "card_gains")
def gain(part: ParseNode, scope: Scope) -> list[Statement]:
    holder, whole = None, part
    if part.rule == "card_gains":
        holder, part = scope.phrase(part["cards"]), part.parts[1]
    statements = []
    for one in part.all("sum_of"):
        if one.has("all_of", "half_of") and (holder or part.rule == "gain"):
            raise Refusal('say whose, as in "Take all coins from that player", or use "Set".')
        read = partial(_capped, part.rule, one, holder)
        refuse_unclear_owner(whole, whole.find("cards"), one, read, scope)
        amount = read(scope)
        amount = number(ops.NEGATIVE, amount) if part.rule == "lose" else amount
        statements += _adding(one["counter"], holder, amount, scope)
    return statements


@statement_rule("add", "subtract", "change_by")
def add(part: ParseNode, scope: Scope) -> list[Statement]:
    counted = part.find("sum_of")
    if counted and counted.has("all_of", "half_of"):
        raise Refusal('say how many, or use "Set", as in "Set its damage to 0".')
    target, written = part.find("tally") or part, counted or part["value"]
    read = partial(_amount_in if counted else number_in, written)
    refuse_unclear_owner(part, target.find(*HOLDERS), written, read, scope)
    amount = read(scope)
    if part.rule == "subtract" or part.has("lower"):
        amount = number(ops.NEGATIVE, amount)
    name = target.find("counter") or part["sum_of"]["counter"]
    holder = holder_for(name, target, scope)
    # In "Put 1 cube on that space", the cube can only be your own.
    scope = replace(_at_its_space(target, scope), is_possessing=part.rule == "add")
    return _adding(name, holder, amount, scope)


@statement_rule("rescale")
def rescale(part: ParseNode, scope: Scope) -> list[Statement]:
    def act(holder: Phrase | None, factor: Phrase) -> list[Statement]:
        counter = _numeric(part["tally"]["counter"], holder, _at_its_space(part["tally"], scope))
        value = number(ops.DIVIDE if part.has("halve") else ops.TIMES, _held(counter), factor)
        return [scope.act(ops.SET, counter, value)]

    holder = holder_for(part["tally"]["counter"], part["tally"], scope)
    return for_each_holder(holder, nodes.TWO, scope, act)


@statement_rule("set", "deal", "move")
def each_in_turn(part: ParseNode, scope: Scope) -> list[Statement]:
    return [statement for one in part.parts for statement in scope.statements(one)]


@statement_rule("becomes")
def becomes(part: ParseNode, scope: Scope) -> list[Statement]:
    """Reads "You become the leader" as "Set the leader to you"."""
    players, tally = part.parts
    return set_counters(replace(part, parts=(tally, players)), scope)


@statement_rule("setting")
def set_counters(part: ParseNode, scope: Scope) -> list[Statement]:
    """Sets counters. With several, the value is worked out before any of them changes."""
    *tallies, written = part.parts
    keeping: list[Statement] = []
    setting: list[Statement] = []
    for tally in _with_one_owner(tallies, scope):
        read = partial(_value_for, scope.meanings(tally["counter"])[0], written)
        refuse_unclear_owner(part, tally.find(*HOLDERS), written, read, scope)
        value = read(scope)
        if len(tallies) > 1:
            kept = scope.flow.temporary(value.kind)
            keeping.append(nodes.Remember(scope.site, kept, value))
            value = kept
        setting += _setting(tally, value, scope)
    return keeping + setting


def _with_one_owner(tallies: Sequence[ParseNode], scope: Scope) -> Iterator[ParseNode]:
    """The counters, with a shared owner given to each: "that player's coins and points"."""
    owned = [tally for tally in tallies if tally.has(*HOLDERS)]
    for tally in tallies:
        if len(owned) == 1 and tally is not owned[0]:
            own, other = (scope.meanings(one["counter"])[0] for one in (tally, owned[0]))
            if own.holder == other.holder:
                tally = replace(tally, parts=(*tally.parts, *owned[0].all(*HOLDERS)))
        yield tally


def _value_for(counter: nodes.Counter, written: ParseNode, scope: Scope) -> Phrase:
    value = beside(counter.kind, written, scope)
    if counter.kind is Kind.SPACE:
        value = as_spaces(value, written, scope)
    elif counter.kind is Kind.PLAYERS:
        value = nodes.Constant(Kind.PLAYERS, ()) if value == nodes.NONE else value
        value = operation(Kind.PLAYERS, ops.ONE_OR_NOBODY, as_kind(value, Kind.PLAYERS, written))
    elif value.kind is not counter.kind and value.kind not in (Kind.MIXED, Kind.NUMBER, Kind.WORD):
        starts = {Kind.FLAG: "false", Kind.PLAYER: "nobody", Kind.PLAYERS: "nobody"}
        starts |= {Kind.SPACE: "nowhere", Kind.SPACES: "nowhere"}
        advice = "Move a card to a zone to keep it, or set this to one of its fields."
        if value.kind in starts:
            advice = f'Start it at "{starts[value.kind]}" on {counter.origin}.'
        raise Refusal(f"{quoted(counter.name)} cannot hold {value.kind.value}. {advice}")
    elif value.kind is Kind.WORD and counter.kind is Kind.NUMBER:
        raise Refusal(f'{quoted(counter.name)} holds a number. Start it at "none" for a word.')
    return as_kind(value, counter.kind, written)


def _setting(tally: ParseNode, value: Phrase, scope: Scope) -> list[Statement]:
    counter: nodes.Counter = scope.meanings(tally["counter"])[0]

    def act(one: Phrase | None, kept: Phrase) -> list[Statement]:
        address = counter_of(counter, tally["counter"], one, _at_its_space(tally, scope))
        return [scope.act(ops.SET, address, kept)]

    return for_each_holder(holder_for(tally["counter"], tally, scope), value, scope, act)


@statement_rule("pay")
def pay(part: ParseNode, scope: Scope) -> list[Statement]:
    payee = part.find("tally", "players")
    if payee and payee.key[0] in ("each", "every", "all"):
        raise Refusal(f"pay one player at a time:\nFor {payee.text}: {payee.mended('that player')}")
    tests, changes = [], []
    for one in part.all("sum_of"):
        price = number(ops.LARGER, _amount_in(one, scope), nodes.ZERO)
        purse = _numeric(one["counter"], None, scope)
        tests.append(flag(ops.AT_LEAST, _held(purse), price))
        changes.append((purse, number(ops.NEGATIVE, price)))
        if payee:
            holder = scope.phrase(payee) if payee.rule == "players" else holder_in(payee, scope)
            holder = holder and as_kind(holder, SINGLE.get(holder.kind, holder.kind), payee)
            name = payee.find("counter") or one["counter"]
            changes.append((_numeric(name, holder, _at_its_space(payee, scope)), price))
    return [nodes.Require(scope.site, chained(ops.AND, tests), changes)]


@statement_rule("hand_over", "steal")
def transfer(part: ParseNode, scope: Scope) -> list[Statement]:
    """Moves an amount between two players' counters, or as much as the giver has."""
    name = part["sum_of"]["counter"]

    def act(other: Phrase | None, amount: Phrase) -> list[Statement]:
        purses = (_numeric(name, None, scope), _numeric(name, other, scope))
        giver, taker = purses if part.rule == "hand_over" else purses[::-1]
        if part.rule == "steal" and part["sum_of"].has("all_of", "half_of"):
            amount = _amount_in(part["sum_of"], scope, other)
        return [scope.act(ops.TRANSFER, giver, taker, amount)]

    amount, others = _amount_in(part["sum_of"], scope), scope.phrase(part["players"])
    statements = for_each_holder(others, amount, scope, act)
    if part.rule == "steal":
        return statements
    needed = number(ops.TIMES, amount, number(ops.SIZE, as_kind(others, Kind.PLAYERS, part)))
    return [*cost_of_gift(part, _held(_numeric(name, None, scope)), needed, scope), *statements]


@statement_rule("share")
def share(part: ParseNode, scope: Scope) -> list[Statement]:
    players = read_as(Kind.PLAYERS, part["players"], scope)
    each, inside = scope.looking_at(Kind.PLAYER)
    purse = _numeric(part["sum_of"]["counter"], each, replace(inside, card=None))
    purses = nodes.Scan(Kind.LIST, ops.MAP, each, (players, purse))
    return [scope.act(ops.SHARE, _amount_in(part["sum_of"], scope), purses)]
