"""Guards the sentences that may fail where the rules do not say what happens next.

A payment may be short, a choice may have no option, and a hand may have too few cards. Whether
that ever happens shows only in play. So each such sentence gets a guard, which stops the game
at that moment, and rules in which it never happens are left in peace.

Where the failure would waste a move, the guard is a dead end, which the game steers clear of by
looking ahead. That stops the game only if something hidden kept it from being seen in time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from generator.problems import quoted
from generator.sentences.checking.whole_game import Needs, needs_of
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Statement
from generator.sentences.tree.ops import Effect, Impact, Worth
from generator.sentences.tree.program import Program
from generator.sentences.tree.walk import (
    every_statement,
    has_effect,
    is_act,
    is_operation,
    opening_of,
    statements_in,
)

_IF_YOU_DO = 'Follow it with "If you do:", and put what depends on it under that.'
_UNPAID = (
    'could not be paid, and the rules do not say what happens then. Follow it with "If you '
    'cannot,". For as much as there is, write "Give", or "Lose" with ", down to 0". For a price, '
    "put it first in a step."
)
_WASTED = (
    "so the move was wasted. Only a step that is offered can be held back, and not for what "
    "depends on chance, a hidden card or another player."
)
_UNAFFORDABLE = (
    "could not be paid after a choice, so the move was wasted. Offer only what can be paid for, "
    'like "Choose a card from the market where cost <= coins". If a miss is part of the game, '
    'start the next sentence with "If you do,".'
)
_UNMET = (
    f"failed after its step was chosen, {_WASTED} Put it first in the step, or into "
    'the choice with "where". If a miss is part of the game, write "If".'
)
_NO_OPTION = (
    f"had no option after its step was chosen, {_WASTED} Open the step with an "
    '"Only if" that makes sure of an option. If a miss is part of the game, start the next '
    'sentence with "If you do,".'
)


def add_guards(program: Program, needs: Needs) -> None:
    """Adds a guard after each statement whose failure the rules do not cover."""
    offers = [one for one in every_statement(program.routines) if isinstance(one, nodes.Offer)]
    offered = {step for offer in offers for step in offer.steps}
    offered.update(filter(_is_a_move_on_a_board, program.routines))
    bargains = {step for one in offers if one.reports for step in one.steps if not step.is_step}
    for routine in program.routines:
        is_play = routine is program.play
        guards = _Guards(routine, needs, is_play, routine in offered, routine in bargains)
        guards.add_to(routine.body, (), (), is_outermost=True)


def _is_a_move_on_a_board(routine: nodes.Routine) -> bool:
    """Whether it is a step that opens with a choice, and chooses a space.

    Such a step must be finished even after a "Do", or to choose a blocked piece would be a pass.
    """
    choices = (one for one in statements_in(routine.body) if isinstance(one, nodes.Choose))
    chooses_a_space = any(one.register.kind is Kind.SPACE for one in choices)
    return routine.is_step and chooses_a_space and opening_of(routine)[1] is not None


@dataclass
class _Guards:
    """Adds the guards of one routine. It `is_bargain` in "You may discard 2 cards. If you do"."""

    routine: nodes.Routine
    needs: Needs
    is_play: bool
    is_offered: bool
    is_bargain: bool

    def add_to(
        self,
        body: list[Statement],
        earlier: Sequence[Statement],
        later: Sequence[Statement],
        *,
        is_outermost: bool,
    ) -> None:
        """Guards a body. `earlier` and `later` are the statements round the "If"s that hold it.

        A failure skips the rest of the body, and the `later` ones too.
        """
        guarded: list[Statement] = []
        for index, one in enumerate(body):
            before, after = [*earlier, *body[:index]], [*body[index + 1 :], *later]
            if is_act(one, ops.POSSIBLE_COST):
                if is_outermost and self._is_a_cost(one, before, after):
                    guard = ops.DEAD_END if self._is_a_trade() else ops.GUARD
                    guarded.append(nodes.Act(one.site, guard, one.operands))
                continue
            guarded.append(one)
            if isinstance(one, nodes.If):
                for branch in (one.body, one.otherwise):
                    self.add_to(branch, before, after, is_outermost=is_outermost)
            elif isinstance(one, nodes.Heading):
                self.add_to(one.body, (), (), is_outermost=False)
            elif isinstance(one, nodes.Failing) and (
                text := self._failure_text(one, before, after, is_outermost=is_outermost)
            ):
                one.reports = True
                message = nodes.Constant(Kind.WORD, f"{quoted(one.site.text)} {text}")
                is_a_dead_end = text in (_UNMET, _NO_OPTION, _UNAFFORDABLE)
                guard = ops.DEAD_END if is_a_dead_end else ops.GUARD
                guarded.append(nodes.Act(one.site, guard, (nodes.DID, message)))
        body[:] = guarded

    def _is_a_trade(self) -> bool:
        """Whether it is an offered step with several choices, whose costs must all be met."""
        choices = sum(isinstance(one, nodes.Choose) for one in statements_in(self.routine.body))
        return self.is_offered and self.routine.is_step and choices > 1

    def _is_a_cost(self, cost: nodes.Act, before: list[Statement], after: list[Statement]) -> bool:
        """Whether the player gets something for it that does not depend on how much was given."""
        taking = before[-1] if before and before[-1].site is cost.site else None
        if isinstance(taking, nodes.Require) and taking.reports:  # a random pick that may miss
            return False
        if isinstance(taking, nodes.Choose):
            if taking.reports or _may_skip(taking) or (taking.may_stop and not taking.fewest):
                return False
            if self.is_bargain and taking is opening_of(self.routine)[1] and not taking.fewest:
                taking.is_exact = taking.count is not None
                return False
        if self.is_bargain:
            return True
        if not (self.routine.is_step or self.routine.is_effect):
            return False
        if self.is_offered and any(is_act(one, ops.ADD) and _is_reward(one) for one in before):
            return True
        given = _named_by(cost.site, [*before, *after]) if taking else set()
        using = {one.site for one in statements_in(after) if _reads(one, given, self.needs)}
        return any(map(_is_reward, _apart_from({cost.site, *using}, after)))

    def _failure_text(
        self,
        one: nodes.Failing,
        before: list[Statement],
        after: list[Statement],
        *,
        is_outermost: bool,
    ) -> str:
        """What to say if it fails, or nothing if skipping what comes after it is plainly meant."""
        gates, choice = opening_of(self.routine)
        is_opening = any(one is opening for opening in (*gates, choice))
        if not _may_skip(one) or (is_opening and (self.routine.is_step or self.is_offered)):
            return ""
        in_a_step = is_outermost and self.routine.is_step
        follows_a_choice = any(isinstance(other, nodes.Choose) for other in before)
        if _is_payment(one) and in_a_step and follows_a_choice:
            return _UNAFFORDABLE
        if _is_payment(one) and all(map(_is_bookkeeping, after)):
            return _UNPAID
        if self.is_play:
            return _failure_text_in_play(one, after, self.needs, is_outermost=is_outermost)
        if in_a_step and self.is_offered and _is_part_of_the_move(one, before):
            return _NO_OPTION
        is_optional = getattr(one, "may_stop", False) or getattr(one, "optional", False)
        if is_optional or _is_payment(one) or not (in_a_step and self.is_offered):
            return ""
        if any(map(_does_something, statements_in(before))):
            return ""
        return _UNMET if isinstance(one, nodes.Require) else _NO_OPTION


def _failure_text_in_play(
    one: nodes.Failing, after: list[Statement], needs: Needs, *, is_outermost: bool
) -> str:
    """As `_failure_text`, in the play, where a failure may skip only what plainly needs it."""
    lines = {other.site.origin for other in after} - {one.site.origin}
    failed = "could not be paid" if _is_payment(one) else "did not happen"
    if is_outermost:
        if lines or _is_payment(one) or any(isinstance(other, nodes.TakeTurns) for other in after):
            return f"{failed}, which would skip the rest of the game. {_IF_YOU_DO}"
        return ""
    if isinstance(one, nodes.Choose):
        chosen = _named_by(one.site, [one, *after])
        lines -= {other.site.origin for other in after if _reads(other, chosen, needs)}
    if not lines or (isinstance(one, nodes.Require) and not _is_payment(one)):  # "Only if" is plain
        return ""
    skipped = next(other.site for other in after if other.site.origin in lines)
    return (
        f"{failed}, and the rules do not say whether {quoted(skipped.text)} "
        f"({skipped.origin}) still does. {_IF_YOU_DO}"
    )


def _may_skip(one: nodes.Failing) -> bool:
    if isinstance(one, nodes.Choose):
        return not one.reports and (one.is_all_or_none or (one.skips and one.count is None))
    return not one.reports and (isinstance(one, nodes.Require) or one.skips)


def _is_payment(one: Statement) -> bool:
    return isinstance(one, nodes.Require) and bool(one.changes)


def _is_bookkeeping(one: Statement) -> bool:
    if isinstance(one, nodes.Act):
        return one.op.worth is Worth.BOOKKEEPING
    return isinstance(one, nodes.Leave)


def _does_something(one: Statement) -> bool:
    if isinstance(one, nodes.Remember):
        return has_effect(one.phrase, Effect.CHANCE, Effect.DRAWS)
    is_a_check = is_act(one, ops.POSSIBLE_COST, ops.GUARD, ops.DEAD_END)
    return isinstance(one, nodes.Act | nodes.Call | nodes.Offer) and not is_a_check


def _is_part_of_the_move(choice: nodes.Failing, before: Sequence[Statement]) -> bool:
    """Whether it is a meld, or a space or an "exactly" after only the likes of "Discard a bird"."""
    if not isinstance(choice, nodes.Choose):
        return False
    choosing = {one.site for one in before if isinstance(one, nodes.Choose)}
    done = {one.site for one in statements_in(before) if _does_something(one)}
    is_needed = choice.is_exact or (choice.register.kind is Kind.SPACE and not choice.may_stop)
    return bool(choice.meld) or (is_needed and done <= choosing)


def _is_reward(one: Statement) -> bool:
    if isinstance(one, nodes.Act):
        is_a_loss = one.op.impact is Impact.ADDS and is_operation(one.operands[1], ops.NEGATIVE)
        return one.op.worth is Worth.REWARD and not is_a_loss
    if isinstance(one, nodes.Remember):
        return has_effect(one.phrase, Effect.DRAWS)
    return isinstance(one, nodes.Call | nodes.Offer)


def _named_by(site: nodes.Site, statements: Sequence[Statement]) -> set[nodes.Register]:
    """The pronouns and names that one part of a sentence gives."""
    there = (one for one in statements if one.site is site)
    return {one.register for one in there if isinstance(one, nodes.Choose | nodes.Remember)}


def _reads(one: Statement, registers: set[nodes.Register], needs: Needs) -> bool:
    """Whether a statement reads one of the registers: itself, under it, or in a step it starts."""
    return not registers.isdisjoint(needs_of([one], needs))


def _apart_from(sites: set[nodes.Site], body: Sequence[Statement]) -> Iterator[Statement]:
    """Every statement, except those of these sites and all that is under them."""
    for one in body:
        if one.site not in sites:
            yield one
            if isinstance(one, nodes.Heading):
                yield from _apart_from(sites, one.body)
