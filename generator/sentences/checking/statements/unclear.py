"""Refuses amounts that a rulebook could mean in two ways, and writes out both."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from generator.problems import Refusal, quoted
from generator.sentences.checking.scope import Scope
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase
from generator.sentences.tree.walk import is_about, phrases_in

_UNSAID = nodes.Variable(Kind.PLAYER, -1)
"""Stands for the owner of a zone or counter that is written with none."""
_SEVERAL = re.compile(r"\b(?:each|every\w*|all|players|opponents)\b", re.IGNORECASE)


def refuse_unclear_limit(verb: str, part: ParseNode) -> None:
    """Refuses an "at most 5" or "up to 5" that may limit either the amount or the total."""
    counter, equal, cap = part["counter"], part.find("value"), part.find("cap")
    scaling = equal or part
    limit = scaling.find("at_most") if equal else part.find("at_most", "at_least")
    if cap and part.has("per") and verb == "gain":
        limit = cap
    elif limit is None or scaling.has("per") or (equal and verb == "lose"):
        return
    if equal:
        amount = part.sentence[equal.words[0].start : limit.words[0].start]
    else:
        amount = part.sentence[part.words[0].start : counter.words[0].start]
        amount += part.sentence[counter.words[-1].end : limit.words[0].start].lstrip()
    amount, bound = amount.strip(), limit["sum"].text
    of_amount = "at least" if limit.rule == "at_least" else "at most"
    done, of_counter = ("gained", "up to") if verb == "gain" else ("lost", "down to")
    raise Refusal(
        f"it is not plain whether {quoted(limit.text.lstrip(', '))} limits how much is {done}, or "
        f"the total afterwards. For how much is {done}, write:\n"
        + part.mended(f"({amount}, {of_amount} {bound}) {counter.text}")
        + "\nFor the total afterwards, write:\n"
        + part.mended(f"({amount}) {counter.text}, {of_counter} {bound}")
    )


def refuse_unclear_owner(
    clause: ParseNode,
    holder: ParseNode | None,
    amount: ParseNode,
    read: Callable[[Scope], Phrase],
    scope: Scope,
) -> None:
    """Refuses "Set every player's coins to coins * 2", where the last coins may be anyone's.

    `holder` is whose counter or zone the clause changes, and `read` gives its `amount`.
    """
    if holder is None or (whose := scope.phrase(holder)) in (scope.you, scope.subject):
        return
    follows = amount.words[0].start > holder.words[0].start
    if whose.kind in (Kind.CARDS, Kind.ZONE) and follows:
        parts = set(phrases_in(read(scope)))
        if nodes.IT in parts or (nodes.THIS_CARD in parts and "this" not in amount.key):
            raise Refusal(
                f"it is not plain whether {quoted(amount.text)} is about each of those cards. If "
                'it is, put this under "For each card in", with "it" for the cards. If it is '
                'about one card, write "this card", or name that card with "as".'
            )
    if whose.kind not in (Kind.PLAYER, Kind.PLAYERS):
        return
    their = _UNSAID if follows and scope.their == nodes.THAT_PLAYER != whose else scope.their
    value = read(replace(scope, subject=_UNSAID, their=their))
    names = (one.find("counter") for one in clause.all("tally", "sum_of"))
    changed = [scope.meanings(name)[0] for name in names if name]
    if is_about(value, _UNSAID) and (_SEVERAL.search(holder.text) or _reads(value, changed)):
        raise Refusal(_both_owners(clause, holder, amount, scope))


def _reads(value: Phrase, counters: list[nodes.Counter]) -> bool:
    lookups = (part for part in phrases_in(value) if isinstance(part, nodes.Lookup))
    return any(part.what in counters and part.operands == (_UNSAID,) for part in lookups)


def _both_owners(clause: ParseNode, holder: ParseNode, amount: ParseNode, scope: Scope) -> str:
    verb = "Set " if clause.rule == "setting" else "Deal " if clause.rule == "dealing" else ""
    text = verb + clause.text
    named = rf"(?:the )?{re.escape(holder.text)}"
    if holder.rule == "their":
        whom, theirs = "That player", text
    else:
        whom = next(re.finditer(named, text))[0]
        theirs = re.sub(named, "yourself", re.sub(rf"{named}['’]s?", "your", text), count=1)
    theirs = re.sub(r"\btheir\b", "your", theirs)
    yours = amount.text
    for name in _personal_names(amount, scope):
        bare = rf"(?<!your )(?<!every )(?<!['’]s )(?:the |their )?\b({re.escape(name)})\b"
        yours = re.sub(bare, r"your \1", yours)
    return (
        f"it is not plain whose {quoted(amount.text)} is meant. For each one's own, write:\n"
        f"{whom[:1].upper()}{whom[1:]}: {theirs[:1].lower()}{theirs[1:]}\n"
        f'For yours, say "your", as in:\n{amount.mended(yours)}'
    )


def _personal_names(part: ParseNode, scope: Scope) -> Iterator[str]:
    for meaning in scope.meanings(part)[:1] if part.rule in ("value_name", "zone") else ():
        if (
            (isinstance(meaning, nodes.ZoneKind) and meaning.each_player)
            or (isinstance(meaning, nodes.Counter) and meaning.holder == "player")
            or getattr(meaning, "is_personal", False)
        ):
            yield part.text
    for inner in part.parts:
        yield from _personal_names(inner, scope)
