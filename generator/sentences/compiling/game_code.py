"""A whole game as Python: its routines, terms, formulas and scores, ready to run."""

from generator.sentences.compiling.blocks import BlockWriter, Code, FrameShape
from generator.sentences.compiling.choice_code import ChoiceCode
from generator.sentences.compiling.layout import Layout
from generator.sentences.compiling.phrase_code import PhraseCode
from generator.sentences.compiling.statement_code import StatementCode
from generator.sentences.tree import nodes
from generator.sentences.tree.kinds import BLANKS
from generator.sentences.tree.nodes import Phrase
from generator.sentences.tree.program import Event
from generator.sentences.tree.walk import every_statement, phrases_of, registers_in


def compile_game(layout: Layout) -> Code:
    """Writes the game as Python source, and runs that to get its functions."""
    return _GameCode(layout).written()


def _registers_of(layout: Layout) -> dict[nodes.Register, int]:
    program = layout.program
    registers = [nodes.IT, nodes.THIS_CARD, nodes.DID]
    for statement in every_statement(program.routines):
        if isinstance(statement, nodes.Remember | nodes.Choose | nodes.ForEach):
            registers.append(statement.register)
        for phrase in phrases_of(statement):
            registers += sorted(registers_in(phrase), key=repr)
    return {register: slot for slot, register in enumerate(dict.fromkeys(registers), 1)}


class _GameCode:
    """Writes every function of one game, and gathers them as its `Code`."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._program = layout, layout.program
        self._slots = _registers_of(layout)
        self._phrases = PhraseCode(layout, self._slots)
        self._out = BlockWriter(self._phrases)
        first = 1 + len(self._slots)
        self._shapes = {one: FrameShape(first, self._out.label()) for one in self._program.routines}
        self._choices = ChoiceCode(self._out, layout, self._slots, self._shapes)

    def written(self) -> Code:
        program, out = self._program, self._out
        statements = StatementCode(self._choices)
        for routine in program.routines:
            statements.write(routine)
        starts = [self._function(c.start, nodes.Site(c.origin, c.name)) for c in program.counters]
        scores = {
            name: self._function(phrase, nodes.Site(origin, name))
            for name, (phrase, origin) in program.score.items()
        }
        ties = [
            self._function(one, nodes.Site(origin, "winner"))
            for one, _, origin in program.tie_breaks
        ]
        tables: dict[str, dict[int, str]] = {}
        while self._phrases.wanted:
            wanted = self._phrases.wanted.pop()
            if isinstance(wanted, nodes.Routine):
                self._choices.offers_of(wanted)
            else:
                tables |= self._write_definition(wanted)
        names, sites = out.finish()
        for table, functions in tables.items():
            names[table] = {design: names[name] for design, name in functions.items()}
        triggers: dict[tuple[Event, int | None], list[FrameShape]] = {}
        for trigger in program.triggers:
            zones = [
                n for n, kind in enumerate(self._layout.kinds) if kind and kind is trigger.zone
            ]
            for zone in zones or (None,):
                triggers.setdefault((trigger.event, zone), []).append(self._shapes[trigger.routine])
        for shape in self._shapes.values():
            shape.entry = names[shape.label]
        return Code(
            [names.get(f"b{number}") for number in range(out.labels)],
            self._shapes[program.play],
            self._slots,
            [None if one.kind.may_be_unnamed else BLANKS[one.kind] for one in self._slots],
            triggers,
            [names[name] for name in starts],
            {part: names[name] for part, name in scores.items()},
            [names[name] for name in ties],
            sites,
            asks_what_was_seen=self._phrases.tests_steps,
        )

    def _function(self, phrase: Phrase, site: nodes.Site, name: str = "") -> str:
        """Writes a phrase as a function of a player and a card, and returns its name."""
        out, name = self._out, name or self._out.label()
        out.site = site
        out.start(name, "s, f, v0, v1=-1", charged=False)
        # Looping here saves a call.
        if isinstance(phrase, nodes.Scan) and not self._phrases.without_loop(phrase):
            lines, result = self._phrases.loop(phrase)
            for line in lines:
                out.line(line)
            out.jump(result)
        else:
            out.jump(out.code(phrase))
        return name

    def _write_definition(self, definition: nodes.Definition) -> dict[str, dict[int, str]]:
        """Writes a term. For a column of formulas, it returns each design's function."""
        name, out = self._phrases.function_for(definition), self._out
        if definition.phrase is not None:
            self._function(definition.phrase, nodes.Site(definition.origin, definition.name), name)
            return {}
        written: dict[int, str] = {}
        for phrase, origin in definition.by_design.values():
            if id(phrase) not in written:
                written[id(phrase)] = self._function(phrase, nodes.Site(origin, definition.name))
        out.start(name, "s, f, v0, v1", charged=False)
        out.line(f"formula = {name}_table.get(DESIGNS[v1])")
        blank = self._phrases.constant(BLANKS.get(definition.kind, 0))
        out.jump(f"formula(s, f, v0, v1) if formula else {blank}")
        cells = definition.by_design.items()
        return {f"{name}_table": {design: written[id(cell[0])] for design, cell in cells}}
