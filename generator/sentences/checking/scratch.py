"""Finds the counters that are only the rules' own arithmetic, which `play` need not show."""

from collections.abc import Iterator, Sequence

from generator.sentences.tree import nodes, ops
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.program import Program
from generator.sentences.tree.walk import is_act, phrases_in, phrases_of, statements_in

_BREAKS = nodes.Choose | nodes.Offer | nodes.Call | nodes.TakeTurns
"""The statements in which a player may be looking at the table."""


def scratch_counters(program: Program) -> frozenset[nodes.Counter]:
    """The counters that are read, but only ever just after they are set, with no choice between."""
    uses = _Uses()
    for routine in program.routines:
        uses.follow(routine.body, set())
    for phrase in [one[0] for one in program.score.values()] + [t[0] for t in program.tie_breaks]:
        uses.read(phrase, set())
    return frozenset(uses.are_read - uses.last)


class _Uses:
    """Which counters `are_read`, and which must `last` from one choice to another."""

    def __init__(self) -> None:
        self.are_read: set[nodes.Counter] = set()
        self.last: set[nodes.Counter] = set()

    def read(self, phrase: Phrase, fresh: set[Phrase], *, is_a_use: bool = True) -> None:
        for lookup, counter in _counters_in(phrase):
            self.are_read |= {counter} if is_a_use else set()
            if lookup not in fresh:
                self.last.add(counter)

    def follow(self, body: Sequence[Statement], fresh: set[Phrase]) -> None:
        """Goes through a body. `fresh` has the counters that were set since the last choice."""
        for one in body:
            if any(isinstance(inner, _BREAKS) for inner in statements_in([one])):
                is_tested_first = isinstance(one, nodes.If)
                fresh = fresh if is_tested_first else set()
            phrases = list(phrases_of(one))
            target = phrases.pop(0) if is_act(one, ops.SET, ops.ADD) else None
            for phrase in phrases:
                self.read(phrase, fresh)
            if target and is_act(one, ops.SET):
                for holder in target.operands:
                    self.read(holder, fresh)
                fresh = fresh | {target}
            elif target:
                self.read(target, fresh, is_a_use=False)
            if isinstance(one, nodes.Heading):
                is_anothers = isinstance(one, nodes.EachPlayer)
                inside = {counter for counter in fresh if not (is_anothers and counter.operands)}
                self.follow(one.body, inside)
                self.follow(one.otherwise if isinstance(one, nodes.If) else (), inside)
                if any(isinstance(inner, _BREAKS) for inner in statements_in([one])):
                    fresh = set()


def _counters_in(phrase: Phrase) -> Iterator[tuple[Phrase, nodes.Counter]]:
    """Each counter that a phrase reads, in its terms too."""
    for part in phrases_in(phrase):
        what = part.what if isinstance(part, nodes.Lookup) else None
        if isinstance(what, nodes.Counter):
            yield part, what
        elif isinstance(what, nodes.Definition):
            cells = {id(cell): cell for cell, _ in what.by_design.values()}
            for inside in [what.phrase] if what.phrase else cells.values():
                yield from _counters_in(inside)
