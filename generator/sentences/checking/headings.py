"""Refuses the headings under which it is not plain who "you" is."""

from collections.abc import Iterator, Sequence

from generator.problems import quoted
from generator.sentences.checking.whole_game import Needs, needs_of
from generator.sentences.reading.problems import SentenceProblems
from generator.sentences.reading.words import key_of
from generator.sentences.tree import nodes
from generator.sentences.tree.nodes import Statement
from generator.sentences.tree.program import Program
from generator.sentences.tree.walk import every_statement, is_about, phrases_of

_YOU = frozenset(key_of("you your yourself"))
_RIVALS = frozenset(key_of("other opponent"))
_GETTING = frozenset(key_of("draw gain get score"))


def check_headings(program: Program, needs: Needs, problems: SentenceProblems) -> None:
    for one in every_statement(program.routines):
        if isinstance(one, nodes.TakeTurns) and is_about(one.until, nodes.ACTOR):
            problems.error(
                one.site.origin,
                f'it is not plain whom {quoted(one.site.text)} asks about. After "until", write '
                '"any player has" or "every player has". To ask only the one whose turn is about '
                'to start, write "the active player has".',
            )
        elif isinstance(one, nodes.ForEach) and one.register == nodes.THAT_PLAYER:
            _check_for_each_player(one, needs, problems)


def _check_for_each_player(loop: nodes.ForEach, needs: Needs, problems: SentenceProblems) -> None:
    """Refuses a "For each player" whose "you" a rulebook might mean as each of them."""
    heading = [one for one in loop.body if one.site is loop.site]
    body = loop.body[len(heading) :]
    names = {
        nodes.THAT_PLAYER,
        *(one.register for one in heading if isinstance(one, nodes.Remember)),
    }
    own = list(_done_by_you(body))
    is_of_rivals = not _RIVALS.isdisjoint(key_of(loop.site.text))
    if not own or names & needs_of(body, needs).keys() or _is_plainly_yours(own, is_of_rivals):
        return
    text = next((one for one in own if not isinstance(one, nodes.Heading)), own[0]).site.text
    clause, whom = text[:1].lower() + text[1:], loop.site.text.split(maxsplit=1)[-1]
    is_a_setting = is_of_rivals and clause.startswith("set ")
    yours = f"set your {clause[4:]}" if is_a_setting else f"you {clause}"
    problems.error(
        loop.site.origin,
        f"it is not plain who does {quoted(text)} under {quoted(loop.site.text)}. If each of them "
        f"does, write:\n{whom[:1].upper()}{whom[1:]}: {clause}\n"
        f"If you do, once for each of them, write:\n{loop.site.text}: {yours}",
    )


def _is_plainly_yours(own: Sequence[Statement], is_of_rivals: bool) -> bool:
    """Whether the statements say "you", or beside "other players", "your" or "draw a card"."""
    keys = [key_of(one.site.text) for one in own]
    if any(key[0] == "you" for key in keys):
        return True
    says_your = any(_YOU.intersection(key) for key in keys)
    return is_of_rivals and (says_your or all(key[0] in _GETTING for key in keys))


def _done_by_you(body: Sequence[Statement]) -> Iterator[Statement]:
    for one in body:
        is_yours = any(is_about(phrase, nodes.ACTOR) for phrase in phrases_of(one))
        if is_yours or isinstance(one, nodes.Call | nodes.Offer):
            yield one
        if isinstance(one, nodes.Heading) and not isinstance(one, nodes.EachPlayer):
            yield from _done_by_you([*one.body, *getattr(one, "otherwise", ())])
