"""Checks that need every step at once: pronouns with nothing to stand for, and unused rules."""

from collections.abc import Iterator, Sequence

from generator.engine import Flaw
from generator.problems import quoted
from generator.sentences.checking.definitions import refuse_too_large
from generator.sentences.reading.problems import SentenceProblems
from generator.sentences.tree import nodes
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.ops import Impact
from generator.sentences.tree.program import Event, Program
from generator.sentences.tree.walk import (
    every_statement,
    phrases_in,
    phrases_of,
    registers_in,
    statements_in,
)

Needs = dict[nodes.Routine, dict[nodes.Register, nodes.Site]]
"""The pronouns that each routine uses before it names them, with where it first does."""

_GIVE_A_NAME = 'Give that name with "as" before this, in this step or one that does it.'
_ADVICE = {
    nodes.IT: 'Put "Choose a card" before it, or name one card, like "the top of" some cards.',
    nodes.THIS_CARD: 'It is for a card\'s own column. Write "it".',
    nodes.THEM: 'Name the cards, or put "Choose 2 cards" before it.',
    nodes.THAT_PLAYER: 'Put "Choose a player" before it, or write '
    '"Each of the players where ...:".',
    nodes.THAT_NUMBER: 'Put "Choose a number" or "Roll a die" before it.',
    nodes.THAT_SPACE: 'Put "Choose a space" before it, or name one, like "your pawn\'s space".',
    nodes.THIS_SPACE: 'It is for a space\'s own effect. Write "that space".',
    nodes.THAT_WEDGE: 'Put "Spin" and the name of a spinner before it.',
    nodes.THAT_PILE: 'Put "Choose a pile" before it.',
}


def steps_of(statement: Statement) -> Iterator[nodes.Routine]:
    """The routines that a statement may start, or ask about."""
    if isinstance(statement, nodes.Offer):
        yield from statement.steps
    elif isinstance(statement, nodes.Call):
        what = statement.what
        steps = what.by_design.values() if isinstance(what, nodes.Effects) else [what]
        yield from dict.fromkeys(steps)
    for phrase in phrases_of(statement):
        for part in phrases_in(phrase):
            if isinstance(part, nodes.Lookup) and isinstance(part.what, nodes.Routine):
                yield part.what


def pronouns_needed(program: Program) -> Needs:
    """The pronouns that each routine takes from those that start it."""
    needs: Needs = {routine: {} for routine in program.routines}
    changed = True
    while changed:
        before = sum(map(len, needs.values()))
        for routine in reversed(program.routines):
            needs[routine] |= needs_of(routine.body, needs)
        changed = sum(map(len, needs.values())) > before
    return needs


def check_pronouns(program: Program, needs: Needs, problems: SentenceProblems) -> None:
    """Reports a pronoun that reaches the play or an event with nothing to stand for."""
    given = {program.play: set[nodes.Register]()}
    for trigger in program.triggers:
        given[trigger.routine] = {nodes.IT, nodes.THIS_CARD} if trigger.zone else set()
    for routine, named in given.items():
        for register, site in needs[routine].items():
            if register not in named:
                field = register.name.removeprefix("that ")
                advice = f'Write "its {field}", or put "Choose a {field}" in an earlier sentence.'
                if not register.name.startswith("that "):
                    advice = _GIVE_A_NAME
                problems.error(
                    site.origin,
                    f"nothing has been named that {quoted(register.name)} could stand for in "
                    f"{quoted(site.text)}. {_ADVICE.get(register, advice)}",
                )


def needs_of(body: Sequence[Statement], needs: Needs) -> dict[nodes.Register, nodes.Site]:
    """The pronouns that a body uses before it names them, with where it first does."""
    named, needed = {nodes.DID}, dict[nodes.Register, nodes.Site]()
    for statement in statements_in(body):
        read = [registers_in(phrase) for phrase in phrases_of(statement)]
        wanted = {register: statement.site for registers in read for register in registers}
        of_a_card = isinstance(statement, nodes.Call) and statement.card is not None
        of_a_card |= any(_is_about_a_card(part) for part in phrases_of(statement))
        for step in steps_of(statement):
            for register, site in needs[step].items():
                if not (of_a_card and register in (nodes.IT, nodes.THIS_CARD)):
                    wanted.setdefault(register, site)
        for register in sorted(wanted.keys() - named, key=lambda one: one.name):
            needed.setdefault(register, wanted[register])
        if isinstance(statement, nodes.Remember | nodes.Choose | nodes.ForEach):
            named.add(statement.register)
    return needed


def _is_about_a_card(phrase: Phrase) -> bool:
    """Whether it asks if a step can be done with a card."""
    return len(phrase.operands) > 1 and isinstance(getattr(phrase, "what", None), nodes.Routine)


def reachable(program: Program) -> set[nodes.Routine]:
    reached = {program.play, *(trigger.routine for trigger in program.triggers)}
    waiting = list(reached)
    while waiting:
        for statement in statements_in(waiting.pop().body):
            for step in set(steps_of(statement)) - reached:
                reached.add(step)
                waiting.append(step)
    return reached


def unused_rules(program: Program) -> Iterator[Flaw]:
    """Errors for steps and columns that nothing does, since that is not the game as written."""
    reached = reachable(program)
    for routine in program.routines:
        if routine.is_step and routine not in reached:
            yield routine.origin.flaw(
                f"the step {quoted(routine.name)} never ran, since nothing does or offers it. Add "
                f'"Do {routine.name}" or "You may do {routine.name}", or remove it.',
            )
    for effects in program.effects:
        if effects.by_design and reached.isdisjoint(effects.by_design.values()):
            yield effects.origin.flaw(
                f"no card's {effects.name} ever ran, since nothing does it. Add \"Do its "
                f'{effects.name}" where a card is played, or remove this line.',
            )


def lost_choices(program: Program) -> Iterator[Flaw]:
    """Flaws for a chosen card that is lost, as in "Choose a card. Discard the top. Take it".

    With no later "it", the choice changes nothing, and is only worth a warning.
    """
    bodies = [routine.body for routine in program.routines]
    headings = [one for one in every_statement(program.routines) if isinstance(one, nodes.Heading)]
    bodies += [one.body for one in headings]
    bodies += [one.otherwise for one in headings if isinstance(one, nodes.If)]
    for body in bodies:
        for index, choice in enumerate(body):
            is_of_a_card = isinstance(choice, nodes.Choose) and choice.register == nodes.IT
            if is_of_a_card and (later := _replacing_it(choice.site, body[index + 1 :])):
                last = max(at for at, one in enumerate(body) if one.site is later)
                read = (p for one in statements_in(body[last + 1 :]) for p in phrases_of(one))
                yield choice.site.origin.flaw(
                    f"the card of {quoted(choice.site.text)} is never used, because after "
                    f'{quoted(later.text)}, "it" is another card. End the choice with "as" and a '
                    "name, and use that name.",
                    warning=not any(nodes.IT in registers_in(phrase) for phrase in read),
                )


def _replacing_it(choice: nodes.Site, following: Sequence[Statement]) -> nodes.Site | None:
    """The sentence that gives "it" a new meaning, unless the old one may have been used by then."""
    for one in following:
        if one.site is choice and isinstance(one, nodes.Remember) and one.register == nodes.THEM:
            continue
        read = {register for phrase in phrases_of(one) for register in registers_in(phrase)}
        if read & {nodes.IT, nodes.THEM} or isinstance(one, nodes.Heading) or any(steps_of(one)):
            return None
        if isinstance(one, nodes.Remember | nodes.Choose) and one.register == nodes.IT:
            return one.site
    return None


def check_statements(program: Program, problems: SentenceProblems) -> None:
    """Reports statements that are too large, or lack the "Take turns" or "Repeat" they need."""
    statements = every_statement(program.routines)
    has_turns = any(isinstance(one, nodes.TakeTurns) for one in statements)
    for one in statements:
        with problems.at(one.site.origin):
            for phrase in phrases_of(one):
                refuse_too_large(phrase)
        needs_turns = isinstance(one, nodes.Act) and one.op.impact is Impact.TURN_ORDER
        ends_a_round = isinstance(one, nodes.Leave) and one.what is nodes.Exit.ROUND
        if not has_turns and (needs_turns or ends_a_round):
            problems.error(
                one.site.origin,
                f'{quoted(one.site.text)} works inside "Take turns", and this game has none. Add '
                'it, or write "Give the turn to" a player.',
            )
    for stop in (one for routine in program.routines for one in _stray_stops(routine.body)):
        problems.error(
            stop.site.origin,
            f'{quoted(stop.site.text)} works straight under a "Repeat" of the same step, and not '
            'in an action or under "Each player". Set a counter here, and write "Repeat until" '
            'it is true. To let a player stop, write "You may repeatedly do".',
        )
    for trigger in program.triggers:
        if trigger.event in (Event.TURN_STARTS, Event.TURN_ENDS) and not has_turns:
            problems.error(trigger.routine.origin, 'this event needs a "Take turns". Add one.')


def _stray_stops(body: Sequence[Statement], *, repeats: bool = False) -> Iterator[nodes.Leave]:
    for one in body:
        if isinstance(one, nodes.Leave) and one.what is nodes.Exit.REPEAT and not repeats:
            yield one
        elif isinstance(one, nodes.If):
            yield from _stray_stops([*one.body, *one.otherwise], repeats=repeats)
        elif isinstance(one, nodes.ForEach):
            yield from _stray_stops(one.body, repeats=repeats)
        elif isinstance(one, nodes.Heading):
            yield from _stray_stops(one.body, repeats=isinstance(one, nodes.Repeat))
