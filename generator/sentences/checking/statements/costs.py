"""Marks the sentences that give up cards or counters, and says how to mend one that falls short.

`checking.shortfalls` decides which of them are the price of something else.
"""

import re
from collections.abc import Sequence

from generator.problems import quoted
from generator.sentences.checking.phrases.kinds import as_kind, flag, number
from generator.sentences.checking.scope import Scope
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase, Statement

_WHERE_TO = re.compile(r" +(?:to|into|onto|in|on|at|under|back|face up)\b", re.IGNORECASE)
_UNSAID = "and the rules do not say whether the player still gets the rest."


def cost_of_cards(
    part: ParseNode,
    taking: nodes.Choose | nodes.Remember,
    needed: Phrase,
    zones: Sequence[nodes.Lookup],
    scope: Scope,
) -> list[Statement]:
    """Marks the `taking` of a player's own cards as a possible cost, unless from a discard."""
    spent = [zone.refills_from for zone in scope.game.zones]
    are_held = all(
        zone.operands == (scope.actor,)
        and not (zone.what in spent or "discard" in zone.what.name.lower())
        for zone in zones
    )
    if part.has("if_you_must") or not (zones and are_held):
        return []
    taken = number(ops.SIZE, as_kind(taking.register, Kind.CARDS, part))
    enough = flag(ops.AT_LEAST, taken, needed)
    advice = _advice_for_cards(part, is_chosen=isinstance(taking, nodes.Choose))
    message = f"{quoted(scope.site.text)} found too few cards, {_UNSAID} {advice}"
    return [scope.act(ops.POSSIBLE_COST, enough, nodes.Constant(Kind.WORD, message))]


def _advice_for_cards(part: ParseNode, *, is_chosen: bool) -> str:
    quantity = part["quantity"]
    if quantity.has("no_fewer_than"):
        return 'Start the next sentence with "If you do,", or put this first in an offered step.'
    many = quantity.text if quantity.parts[0].parts else "1"
    unit = "" if part.has("noun", "cards") else " cards"  # as in "Discard 2"
    comma = "," if _WHERE_TO.match(part.sentence, part.words[-1].end) else ""
    fewer = part.mended(f"{part.text}{unit}, or fewer if you must{comma}")
    exactly, up_to = (quantity.mended(f"{word} {many}{unit}") for word in ("exactly", "up to"))
    advice = f"If it takes them all, write:\n{exactly}\n"
    if is_chosen:
        advice += f"If the player may give fewer, write:\n{up_to}\n"
    return f"{advice}If it takes as many as there are, write:\n{fewer}"


def cost_of_gift(part: ParseNode, held: Phrase, needed: Phrase, scope: Scope) -> list[Statement]:
    """Marks a "Give 2 coins" as a possible cost."""
    if part.has("if_you_must") or part["sum_of"].has("all_of", "half_of"):
        return []
    payment = part.mended(f"Pay {part['sum_of'].text} to {part['players'].text}")
    message = (
        f"{quoted(part.text)} found too few, {_UNSAID} If it takes them all, write:\n{payment}\n"
        "If it takes as many as there are, write:\n"
        + part.mended(f"{part.text}, or fewer if you must")
    )
    enough = flag(ops.AT_LEAST, held, needed)
    return [scope.act(ops.POSSIBLE_COST, enough, nodes.Constant(Kind.WORD, message))]
