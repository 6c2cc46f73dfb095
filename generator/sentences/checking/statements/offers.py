"""Sentences that offer a player steps, or other sentences, to choose between."""

from dataclasses import replace

from generator.sentences.checking.phrases.kinds import negated
from generator.sentences.checking.scope import Scope, statement_rule
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Statement

_ALTERNATIVE_WORDS = 60


@statement_rule("choose_to")
def choose_to(part: ParseNode, scope: Scope) -> list[Statement]:
    if part["alternatives"].has("stop_repeating"):
        return _or_stop(part["alternatives"], scope)
    steps = [_as_step(one, scope) for one in part["alternatives"].parts]
    return [nodes.Offer(scope.site, steps, skips=True)]


def _or_stop(alternatives: ParseNode, scope: Scope) -> list[Statement]:
    """An offer that can leave a "Repeat": "Choose to Roll or stop", or "You may stop"."""
    stop = alternatives["stop_repeating"]
    steps = [_as_step(one, scope) for one in alternatives.parts if one is not stop]
    offer = nodes.Offer(scope.site, steps or [_asking(stop, scope)], optional=True, reports=True)
    stops = scope.flow.temporary(Kind.FLAG)
    return [
        offer,
        nodes.Remember(scope.site, stops, negated(nodes.DID, bool(steps))),
        nodes.If(scope.site, stops, scope.statements(stop)),
    ]


def _asking(part: ParseNode, scope: Scope) -> nodes.Routine:
    """A step that does nothing but be offered, in the words of a part."""
    asking = nodes.Routine(_as_a_move(part), scope.origin, [scope.act(ops.NOTHING)])
    scope.game.routines.append(asking)
    return asking


@statement_rule("may")
def may(part: ParseNode, scope: Scope) -> list[Statement]:
    alternatives, repeated = part["alternatives"].parts, part.has("repeatedly")
    only = alternatives[0] if len(alternatives) == 1 and not repeated else None
    if only and only.rule == "stop_repeating":
        return _or_stop(part["alternatives"], scope)
    if only and only.rule not in ("step", "pass"):
        unsure = set(scope.flow.unsure)
        statements = scope.statements(only)
        scope.flow.keep_unsure(unsure)
        first = statements[0]
        if (
            isinstance(first, nodes.Choose)
            and (not first.count or first.may_stop)
            and not first.fewest
        ):
            first.may_stop = True
            return statements
        if only.rule == "choose":  # so that what it chose is named afterwards
            offer = nodes.Offer(scope.site, [_asking(only, scope)], optional=True, skips=True)
            return [offer, *statements]
    steps = [_as_step(one, scope) for one in alternatives]
    skips = only is not None and (only.rule == "pay" or "exactly" in only.key[:2])
    return [nodes.Offer(scope.site, steps, optional=True, repeated=repeated, skips=skips)]


def _as_step(part: ParseNode, scope: Scope) -> nodes.Routine:
    """The step that is offered. A sentence becomes one, with its own words for a name."""
    if part.rule == "step":
        step: nodes.Routine = scope.meanings(part)[0]
        return step
    routine = nodes.Routine(_as_a_move(part), scope.origin)
    flow = replace(scope.flow, named=set(scope.flow.named), unsure=dict(scope.flow.unsure))
    site = replace(scope.site, text=part.text)
    routine.body = replace(scope, flow=flow, site=site).statements(part)
    if part.has("step_with") and isinstance(able := routine.body[0], nodes.If):
        routine.body = [nodes.Require(site, able.condition), *able.body]
    scope.game.routines.append(routine)
    return routine


def _as_a_move(part: ParseNode) -> str:
    text = " ".join(part.text.split())[:_ALTERNATIVE_WORDS]
    return text[:1].upper() + text[1:]
