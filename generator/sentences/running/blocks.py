"""Collects generated functions, and remembers which sentence each of their lines came from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from types import TracebackType
from typing import Any

from generator.sentences.running.phrase_code import PhraseCode
from generator.sentences.tree import Kind, Phrase, Register, Site

FILE = "<rules in sentences>"

Frame = list[Any]
"""A running step: its `Shape`, the registers, then what its loops keep. Nothing in it is changed
in place, so a copy of the list is a copy of the frame."""

Block = Callable[[Any, Frame], "Block | None"]
"""Runs from one jump to the next, and returns the block to go on with. None waits for a move."""


@dataclass(eq=False)
class Shape:
    """What one routine keeps in its frame, after the registers."""

    first: int
    entry: Any = None
    blanks: Frame = field(default_factory=list)
    cards: list[tuple[int, Kind | None]] = field(default_factory=list)
    """The slots that hold cards. Those of no kind hold events that are waiting."""
    loops: list[tuple[int, Site, bool]] = field(default_factory=list)
    """The slot that counts each loop's turns, and whether it may go on for ever."""

    def slot(self) -> int:
        self.blanks.append(0)
        return self.first + len(self.blanks) - 1


@dataclass
class Code:
    """A game, ready to run."""

    blocks: list[Block | None]
    play: Shape
    registers: dict[Register, int]
    blank_registers: Frame
    triggers: dict[tuple[str, int | None], list[Shape]]
    """By event, and by zone for cards that enter or leave one."""
    starts: list[Callable[..., Any]]
    scores: dict[str, Callable[..., Any]]
    tie_breaks: list[Callable[..., Any]]
    sites: list[Site | None]
    """By line of the generated source."""

    def site_of(self, trace: TracebackType | None) -> Site | None:
        site = None
        while trace:
            if trace.tb_frame.f_code.co_filename == FILE:
                site = self.sites[trace.tb_lineno] or site
            trace = trace.tb_next
        return site


class Writer:
    """Writes one function at a time. A block that is not left otherwise runs on into the next."""

    def __init__(self, phrases: PhraseCode) -> None:
        self.phrases = phrases
        self.site: Site | None = None
        self.labels = 0
        self._source = [""]
        self.sites: list[Site | None] = [None, None]
        self._charge_at: int | None = None
        self._cost = 0
        self._is_open = False

    def label(self) -> str:
        self.labels += 1
        return f"b{self.labels - 1}"

    def start(self, name: str, parameters: str = "s, f", *, charged: bool = True) -> None:
        if self._is_open:
            self.jump(name)
        self._settle()
        self._add(f"def {name}({parameters}):")
        self._charge_at, self._cost, self._is_open = len(self._source), 1, True
        self._add("    pass")
        if not charged:
            self._charge_at = None

    def line(self, text: str) -> None:
        self._cost += 1
        self._add(f"    {text}")

    def jump(self, to: str) -> None:
        self.line(f"return {to}")
        self._is_open = False

    def code(self, phrase: Phrase) -> str:
        self._cost += self.phrases.cost(phrase)
        return self.phrases(phrase)

    def _add(self, line: str) -> None:
        self._source.append(line)
        self.sites.append(self.site)

    def _settle(self) -> None:
        if self._charge_at is not None:
            self._source[self._charge_at] = f"    s.fuel -= {self._cost}"

    def finish(self) -> dict[str, Any]:
        """Runs the source, and returns all that it defines."""
        self._settle()
        names = self.phrases.names
        exec(compile("\n".join(self._source), FILE, "exec"), names)
        return names
