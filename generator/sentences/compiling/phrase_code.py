"""Phrases as Python expressions, which run many times faster than a walk of the tree.

No text of the author's reaches the source: names become numbers, and words go in a table.
In generated code, `s` is the state, and `f` holds the registers of the step that is running.
"""

from typing import Any

from generator.sentences.compiling import library
from generator.sentences.compiling.layout import Layout
from generator.sentences.compiling.scan_code import (
    as_scan,
    ends_of_plain_distance,
    free_variables,
    is_printed,
    is_test_of_a_mark,
    lets_all_pass,
    loop_invariants,
    printed_tests,
)
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.board_parts import SpaceField
from generator.sentences.tree.kinds import BLANKS, Kind
from generator.sentences.tree.nodes import Phrase
from generator.sentences.tree.ops import Family
from generator.sentences.tree.walk import is_in_family, is_operation, is_scan, phrases_in, size_of

_CARDS_A_STEP = 16
"""Copying a list costs about a step for this many cards."""


class PhraseCode:
    """Turns a phrase into an expression, when it is called.

    `names` is what the generated code may use. `wanted` lists functions still to be written.
    """

    def __init__(self, layout: Layout, slots: dict[nodes.Register, int]) -> None:
        self._layout = layout
        self._slots = slots
        self._constants: dict[object, str] = {}
        self._worked_out: dict[int, str] = {}
        """The phrases that the scan being written has worked out once, by their ids."""
        self.tests_steps = False
        """Whether any phrase asks if a player can do a step."""
        self.wanted: list[nodes.Definition | nodes.Routine] = []
        self.loops: dict[tuple[str, ...], str] = {}
        """The name of each scan's function, by its parameters and then its lines."""
        self.tables: dict[str, str] = {}
        """The name of each list that has a test's result for every card, by its expression."""
        self._functions: dict[nodes.Definition | nodes.Routine, str] = {}
        self.names: dict[str, Any] = {
            name: value for name, value in vars(library).items() if not name.startswith("_")
        }
        kit, designs = layout.kit, layout.designs
        traits = [layout.program.traits.get(design, frozenset()) for design in designs]
        self.names.update(
            BOARD=layout.board,
            SEATS=layout.seats,
            TURN_ORDERS=layout.turn_orders,
            SIDES=layout.sides,
            DESIGNS=[*designs, -1],
            TRAITS=[*traits, frozenset()],
            PRINTED=range(len(designs)),
            PRINTED_OR_NONE=range(len(designs) + 1),
            DECKS={deck: [card.serial for card in kit.cards(deck)] for deck in kit.deck_ids},
        )

    def constant(self, value: object, key: object = None) -> str:
        """The name by which generated code reaches a value."""
        if type(value) in (int, bool):
            return f"({value!r})"
        key = key or (type(value), value)
        if key not in self._constants:
            self._constants[key] = f"k{len(self._constants)}"
            self.names[self._constants[key]] = value
        return self._constants[key]

    def function_for(self, what: nodes.Definition | nodes.Routine) -> str:
        """The name of a term's function, or of the one that lists what a step offers."""
        if what not in self._functions:
            self._functions[what] = f"t{len(self._functions)}"
            self.wanted.append(what)
        return self._functions[what]

    def cost(self, phrase: Phrase) -> int:
        """The fuel that a phrase uses, less what its scans charge as they run."""
        copies = sum(part.kind is Kind.CARDS for part in phrases_in(phrase) if _copies(part))
        return size_of(phrase) + copies * len(self._layout.cards) // _CARDS_A_STEP

    def __call__(self, phrase: Phrase) -> str:
        if id(phrase) in self._worked_out:
            return self._worked_out[id(phrase)]
        if isinstance(phrase, nodes.Constant):
            return self.constant(phrase.value)
        if isinstance(phrase, nodes.Variable):
            return f"v{phrase.number}"
        if isinstance(phrase, nodes.Register):
            held = f"f[{self._slots[phrase]}]"
            if phrase.kind.may_be_unnamed:
                return f"named({held}, {self.constant(phrase.name)})"
            return held
        if scan := as_scan(phrase):
            return self._scan(scan)
        if isinstance(phrase, nodes.Lookup):
            return self._lookup(phrase)
        assert isinstance(phrase, nodes.Operation)
        if phrase.op is ops.ANY and (zones := self.every_zone(phrase.operands[0])):
            return f"any(s.zones[{zones.start}:{zones.stop}])"
        if phrase.op is ops.ONE_PLAYER and is_operation(owners := phrase.operands[0], ops.OWNERS):
            return f"s.one_owner({self(owners.operands[0])})"
        if ends := ends_of_plain_distance(phrase):
            return f"BOARD.apart({self(ends[0])}, {self(ends[1])})"
        operands = [self(operand) for operand in phrase.operands]
        if is_test_of_a_mark(phrase):
            return f"({operands[0]} != () and within({operands[0]}, {operands[1]}))"
        if phrase.op is ops.CARD_ALONE and isinstance(phrase.operands[0], nodes.Register):
            return f"(() if {operands[0]} == NO_CARD else ({operands[0]},))"
        return phrase.op.code.format(*operands, all=", ".join(operands))

    def _scan(self, scan: nodes.Scan) -> str:
        if code := self.without_loop(scan):
            return code
        lines, result = self.loop(scan)
        parameters = ", ".join(["s", "f", *(f"v{n}" for n in sorted(free_variables(scan)))])
        function = (parameters, *lines, f"return {result}")
        return f"{self.loops.setdefault(function, f'scan{len(self.loops)}')}({parameters})"

    def without_loop(self, scan: nodes.Scan) -> str | None:
        """The expression for "every hand", or for a search of those for one particular card."""
        if zones := self.every_zone(scan):
            return f"[{', '.join(f'*s.zones[{zone}]' for zone in zones)}]"
        (source, test), each = scan.operands, scan.variable
        if scan.op is ops.FILTER and is_printed(test, each) and (zones := self.every_zone(source)):
            outer, self._worked_out = self._worked_out, {}
            passing = f"[{self(each)} for {self(each)} in PRINTED if {self(test)}]"
            self._worked_out = outer
            if len(cards := eval(passing, self.names)) == 1:
                is_there = f"{zones.start} <= s.table.where[{cards[0]}] < {zones.stop}"
                return f"({cards} if {is_there} else [])"
        return None

    def loop(self, scan: nodes.Scan) -> tuple[list[str], str]:
        """The lines of a function that does a scan, and what it returns."""
        (source, body), loop = scan.operands, scan.op
        outer, self._worked_out = self._worked_out, {}
        lines = [
            f"items = {self(source)}",
            f"s.fuel -= len(items) * {self.cost(body)}",
            "if s.fuel < 0: raise OutOfFuel",
        ]
        each = self(scan.variable)
        for test in printed_tests(scan):
            results = f"[{self(test)} for {each} in PRINTED_OR_NONE]"
            table = self.tables.setdefault(results, f"passes{len(self.tables)}")
            self._worked_out[id(test)] = f"{table}[{each}]"
        waivers = []
        for number, part in enumerate(loop_invariants(scan)):
            lines.append(f"w{number} = {self(part)}")
            self._worked_out[id(part)] = f"w{number}"
            if lets_all_pass(scan, part):
                waivers.append(f"if w{number}: return [*items]")
        lines += waivers
        step = loop.step.format(each=each, body=self(body))
        lines += [f"found = {loop.start}", f"for {each} in items:"]
        lines += [f"    {one}" for one in step.split("\n")]
        self._worked_out = outer
        return lines, loop.result.format(blank=self.constant(BLANKS.get(scan.kind)))

    def every_zone(self, phrase: Phrase) -> range | None:
        """For "every hand", the numbers of those zones."""
        if not is_scan(phrase, ops.JOINED):
            return None
        seats, cards = phrase.operands
        if seats == nodes.SEATS and is_operation(cards, ops.CONTENTS):
            zone = cards.operands[0]
            if isinstance(zone, nodes.Lookup) and isinstance(zone.what, nodes.ZoneKind):
                first = self._layout.first_zone[zone.what]
                return range(first, first + len(self._layout.seats)) if zone.operands else None
        return None

    def _lookup(self, lookup: nodes.Lookup) -> str:
        what, layout = lookup.what, self._layout
        operands = [self(operand) for operand in lookup.operands]
        if isinstance(what, nodes.ZoneKind | nodes.Counter):
            first = (
                layout.first_zone[what]
                if isinstance(what, nodes.ZoneKind)
                else layout.first_counter[what]
            )
            if len(operands) == 2:  # a seat's counter on a space. Each seat has one for nowhere too
                return f"({first} + {operands[0]} * {layout.board.count + 1} + {operands[1]})"
            return f"({first} + {operands[0]})" if operands else str(first)
        if isinstance(what, nodes.Column):
            if what not in self._constants:
                cells = [what.values[design] for design in layout.designs]
                self.constant([*cells, BLANKS[what.kind]], what)
            return f"{self._constants[what]}[{operands[0]}]"
        if isinstance(what, SpaceField):
            if what not in self._constants:
                cells = [what.values[printed] for printed in layout.board.printed]
                self.constant([*cells, BLANKS[what.kind]], what)
            return f"{self._constants[what]}[{operands[0]}]"
        if isinstance(what, nodes.Routine):
            self.tests_steps = True
            return f"s.is_able({self.function_for(what)}, {', '.join(operands)})"
        return f"{self.function_for(what)}(s, f, {', '.join(operands)})"


def _copies(phrase: Phrase) -> bool:
    return is_in_family(phrase, Family.COPIES) or is_scan(phrase, ops.JOINED)
