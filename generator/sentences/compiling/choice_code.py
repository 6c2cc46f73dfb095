"""Choices as blocks: one that asks, and one that goes on with the answer.

The block that asks changes nothing, so it can be run again after a redeal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from generator.problems import listed
from generator.sentences.compiling.blocks import BlockWriter, FrameShape
from generator.sentences.compiling.layout import Layout
from generator.sentences.compiling.moves import NO_ANSWER, NO_MORE, Menu, QuestionOfCards
from generator.sentences.compiling.scan_code import alternatives, is_in_sight
from generator.sentences.table.zones import NO_CARD
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase
from generator.sentences.tree.ops import CounterClaim
from generator.sentences.tree.walk import every_statement, is_operation, opening_of

_NUMBERED = (Kind.CARD, Kind.SPACE)
"""The kinds for which NO_CARD, the same number as NOWHERE, stands for none."""


@dataclass
class ChoiceCode:
    """Writes the statements that ask a player, or that may fail and jump to `skip`."""

    out: BlockWriter
    layout: Layout
    slots: dict[nodes.Register, int]
    shapes: dict[nodes.Routine, FrameShape]

    @cached_property
    def _answered_early(self) -> set[nodes.Routine | nodes.Effects]:
        """The steps that may be given their first answer: by an offer, or as the card they get."""
        found: set[nodes.Routine | nodes.Effects] = set()
        for one in every_statement(self.layout.program.routines):
            if isinstance(one, nodes.Offer):
                found.update(one.steps)
            elif isinstance(one, nodes.Call) and one.card:
                found.add(one.what)
        return found

    def _menu(
        self, verb: str, heading: str, resume: str, choice: nodes.Choose | None = None
    ) -> str:
        """The name of a function that gives the move for an answer."""
        menu = Menu(self.layout, verb, heading, int(resume[1:]), choice)
        return self.out.phrases.constant(menu.__getitem__, id(menu))

    def _report(self, statement: nodes.Failing, outcome: object) -> None:
        if statement.reports:
            self.out.line(f"f[{self.slots[nodes.DID]}] = {outcome}")

    def _changes(self, require: nodes.Require) -> str:
        code = self.out.code
        return "[" + ", ".join(f"({code(to)}, {code(by)})" for to, by in require.changes) + "]"

    def claim(self, counter: Phrase, claim: CounterClaim) -> None:
        """Writes the note of a change to a counter, for `Simultaneous.claim`."""
        if self.layout.acts_at_once:
            out = self.out
            out.line(f"if s.at_once: s.claim({out.code(counter)}, {out.phrases.constant(claim)})")

    def require(self, require: nodes.Require, skip: str) -> None:
        out = self.out
        out.line(f"ok = {out.code(require.condition)}")
        self._report(require, "ok")
        for counter, amount in require.changes:
            if is_operation(amount, ops.NEGATIVE):
                self.claim(counter, CounterClaim.SPENDS)
        if require.changes:
            out.line(f"if ok: s.add_all({self._changes(require)})")
        if not require.reports:
            out.line(f"if not ok: return {skip}")

    def _answers(self, choice: nodes.Choose, options: str) -> str:
        if choice.register.kind in (Kind.CARD, Kind.CARDS):
            return f"s.card_answers({options})"
        return f"unique({options})"

    def _card_answers(self, cards: Phrase, code: str) -> str:
        """The code that lists cards as answers. Those in sight that all differ are just sorted."""
        layout = self.layout
        if not is_in_sight(cards):
            return f"((cards := {code}) and s.card_answers(cards))"
        if layout.has_twins or layout.card_counters or layout.menu_order:
            return f"s.answers_in_sight({code})"
        return f"sorted({code})"

    def _next_cards(
        self, choice: nodes.Choose, pool: str, held: str, fewest: str, most: str
    ) -> str:
        meld = self.out.phrases.constant(choice.meld)
        return f"{meld}.next_cards({pool}, {held}, {fewest}, {most}, DESIGNS)"

    def _look_ahead(
        self, choice: nodes.Choose | nodes.Offer, routine: nodes.Routine, *, picks_several: bool
    ) -> None:
        if choice.looks_ahead:
            name = self.out.phrases.constant(routine.name)
            self.out.line(f"s.whole_options({name}, {picks_several})")

    def choose(self, choice: nodes.Choose, routine: nodes.Routine, skip: str) -> None:
        """Writes a choice. One of several cards asks for each in turn."""
        out, shape = self.out, self.shapes[routine]
        ask, resume, failed, done = (out.label() for _ in range(4))
        held = f"f[{self.slots[choice.register]}]"
        opens = opening_of(routine)[1] is choice
        verb, heading = choice.verb, f"{choice.verb} {choice.topic}"
        if opens and routine.is_step:
            verb, heading = routine.name if verb == "Choose" else verb, routine.name
        elif routine.origin.card:
            others = " and others" if routine.is_shared else ""
            heading = f"{routine.origin.card.name}{others}: {heading.lower()}"
        elif routine.is_step:
            heading = f"{routine.name}: {heading.lower()}"
        menu = self._menu(verb, heading, resume, choice)
        options = out.code(choice.options)
        if choice.count is not None:
            pool, wanted = shape.slot(), shape.slot()
            shape.cards.append((pool, Kind.CARDS))
            out.line(f"f[{pool}], f[{wanted}] = tuple({options}), {out.code(choice.count)}")
            out.line(f"{held} = ()")
            if choice.is_exact:
                out.line(f"if len(f[{pool}]) < f[{wanted}]: f[{pool}] = ()")
            options = f"f[{pool}] if len({held}) + 1 <= f[{wanted}] else ()"
        if choice.fewest:
            fewest = shape.slot()
            out.line(f"f[{fewest}] = {out.code(choice.fewest)}")
        if choice.meld:
            least = f"f[{fewest}]" if choice.fewest else "0" if choice.may_stop else f"f[{wanted}]"
            options = self._next_cards(choice, f"f[{pool}]", held, least, f"f[{wanted}]")
        out.start(ask)
        if opens and routine in self._answered_early:
            out.line(f"if s.has_answered: s.has_answered = False; return {resume}")
        if choice.count is None:
            options = out.code(choice.options)
        answers = self._answers(choice, options)
        if choice.count is None and choice.register.kind is Kind.CARD:
            parts = alternatives(choice.options)
            answers = " or ".join(self._card_answers(one, out.phrases(one)) for one in parts)
        elif choice.register.kind is Kind.CARDS:
            answers = self._card_answers(choice.options, options)
        out.line(f"answers = {answers}")
        out.line(f"if not answers: return {failed}")
        if choice.is_last_risk:
            out.line(ops.PAST_DEAD_ENDS.code)
        if choice.may_stop:
            tests = [f"len({held}) >= f[{fewest}]"] if choice.fewest else []
            if choice.meld:
                meld = out.phrases.constant(choice.meld)
                tests.append(f"(not {held} or {meld}.is_formed_by({held}, DESIGNS))")
            has_enough = f"if {' and '.join(tests)}: " if tests else ""
            out.line(f"{has_enough}answers.append({out.phrases.constant(NO_MORE)})")
        question = choice.prompt
        if choice.count is not None:
            question = QuestionOfCards(question)
            question.picked = self.slots[choice.register]
        prompt = out.phrases.constant(question, id(choice))
        out.line(f"s.options, s.asking, s.question = [*map({menu}, answers)], {ask}, {prompt}")
        self._look_ahead(choice, routine, picks_several=choice.count is not None)
        out.jump("None")
        out.start(resume)
        if choice.may_stop:
            out.line(f"if s.answer == {out.phrases.constant(NO_MORE)}: return {failed}")
        if choice.count is not None:
            out.line(f"{held} += (s.answer,)")
            out.line(f"f[{pool}] = all_but(f[{pool}], s.answer)")
            out.jump(ask)
            out.start(failed)
            enough = f"f[{fewest}]" if choice.fewest else 1 if choice.may_stop else f"f[{wanted}]"
            self._report(choice, f"len({held}) >= {enough}")
            if choice.is_all_or_none and not choice.reports:
                out.line(f"if len({held}) < {enough}: return {skip}")
        else:
            out.line(f"{held} = s.answer")
            self._report(choice, True)
            out.jump(done)
            out.start(failed)
            out.line(f"{held} = {NO_CARD if choice.register.kind in _NUMBERED else None}")
            self._report(choice, False)
            if choice.skips and not choice.reports:
                out.jump(skip)
        out.start(done)

    def offer(self, offer: nodes.Offer, routine: nodes.Routine, skip: str) -> None:
        """Writes an offer of steps, whose moves include each step's opening choice."""
        out = self.out
        ask, declined, taken, done = (out.label() for _ in range(4))
        resumes = [out.label() for _ in offer.steps]
        self._report(offer, False)
        out.start(ask)
        out.line("moves = []")
        for step, resume in zip(offer.steps, resumes, strict=True):
            choice = opening_of(step)[1]
            verb = step.name if step.is_step or not choice else choice.verb
            menu = self._menu(verb, step.name, resume, choice)
            out.line(f"moves += map({menu}, {out.phrases.function_for(step)}(s, f))")
        out.line(f"if not moves: return {declined}")
        if offer.optional:
            words = f"Do not {_names_of(offer.steps)}"
            menu = self._menu(words, words, declined)
            out.line(f"moves.append({menu}({out.phrases.constant(NO_MORE)}))")
        prompt = out.phrases.constant(offer.prompt)
        out.line(f"s.options, s.asking, s.question = moves, {ask}, {prompt}")
        self._look_ahead(offer, routine, picks_several=False)
        out.jump("None")
        for step, resume in zip(offer.steps, resumes, strict=True):
            out.start(resume)
            if opening_of(step)[1]:
                out.line("s.has_answered = True")
            out.call(self.shapes[step], taken)
        out.start(taken)
        self._report(offer, True)
        out.jump(ask if offer.repeated else done)
        out.start(declined)
        if offer.skips and not offer.reports:
            out.jump(skip)
        out.start(done)

    def offers_of(self, step: nodes.Routine) -> None:
        """Writes a function that lists the answers with which a step can be taken now."""
        out = self.out
        gates, choice = opening_of(step)
        out.start(out.phrases.function_for(step))
        out.line("counters = s.counters")
        for gate in gates:
            out.site = gate.site
            out.line(f"if not {out.code(gate.condition)}: s.counters = counters; return ()")
            if gate.changes:  # what follows sees them paid
                out.line(f"s.counters = s.counters_after({self._changes(gate)})")
        answers = f"[{out.phrases.constant(NO_ANSWER)}]"
        if choice:
            out.site = choice.site
            options = out.code(choice.options)
            fewest = choice.count if choice.is_exact else choice.fewest
            if choice.meld and choice.count:
                least, most = out.code(fewest or nodes.ZERO), out.code(choice.count)
                options = self._next_cards(choice, options, "()", least, most)
            elif fewest:
                options = f"({options} if len({options}) >= {out.code(fewest)} else ())"
            if choice.count is not None:
                options = f"{options} if {out.code(choice.count)} >= 1 else ()"
            answers = self._answers(choice, options)
        out.line(f"answers, s.counters = {answers}, counters")
        if choice and choice.may_stop:
            needs_none = f" and {out.code(choice.fewest)} <= 0" if choice.fewest else ""
            out.line(f"if answers{needs_none}: answers.append({out.phrases.constant(NO_MORE)})")
        if step.may_dead_end:
            shape, name = map(out.phrases.constant, (self.shapes[step], step.name))
            out.line(f"answers = s.whole_openings({shape}, {name}, f, answers)")
        out.jump("answers")


def _names_of(steps: Sequence[nodes.Routine]) -> str:
    names = (s.name if s.is_step else s.name[:1].lower() + s.name[1:] for s in steps)
    return listed(names, "or")
