"""Collects generated functions, and remembers which sentence each of their lines came from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, TracebackType
from typing import Any

from generator.sentences.compiling.phrase_code import PhraseCode
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase, Register, Site
from generator.sentences.tree.program import Event

FILE = "<rules in sentences>"

_SHORT_BLOCK, _MOST_WRITTEN_OUT = 8, 4

StackFrame = list[Any]
"""A running step: its `FrameShape`, the registers, then what its loops keep. Nothing in it is
changed in place, so a copy of the list is a copy of the frame."""

Block = Callable[[Any, StackFrame], "Block | None"]
"""Runs from one jump to the next, and returns the block to go on with. None waits for a move."""


@dataclass(eq=False)
class FrameShape:
    """A routine's first block, and the slots that its frame has after the registers."""

    first: int
    label: str
    """The name of its first block, which becomes `entry` once the source has run."""
    entry: Any = None
    blanks: StackFrame = field(default_factory=list)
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
    play: FrameShape
    registers: dict[Register, int]
    blank_registers: StackFrame
    triggers: dict[tuple[Event, int | None], list[FrameShape]]
    """By event, and by zone for cards that enter or leave one."""
    starts: list[Callable[..., Any]]
    scores: dict[str, Callable[..., Any]]
    tie_breaks: list[Callable[..., Any]]
    sites: list[Site | None]
    """By line of the generated source."""
    asks_what_was_seen: bool
    """Whether games must record each seat's knowledge. It is set once one has needed it, and from
    the start where a score might, by asking whether a step can be done."""

    def site_of(self, trace: TracebackType | None) -> Site | None:
        site = None
        while trace:
            if trace.tb_frame.f_code.co_filename == FILE:
                site = self.sites[trace.tb_lineno] or site
            trace = trace.tb_next
        return site


@dataclass
class _Function:
    """A generated function. `to` is what it returns, or None while it is still being written."""

    header: tuple[str, Site | None]
    is_charged: bool
    lines: list[tuple[str, Site | None]] = field(default_factory=list)
    cost: int = 1
    to: tuple[str, Site | None] | None = None


class BlockWriter:
    """Writes one function at a time. A block that is not left otherwise runs on into the next."""

    def __init__(self, phrases: PhraseCode) -> None:
        self.phrases = phrases
        self.site: Site | None = None
        self.labels = 0
        self._functions: dict[str, _Function] = {}
        self._last = _Function(("", None), is_charged=False, to=("", None))

    def label(self) -> str:
        self.labels += 1
        return f"b{self.labels - 1}"

    def start(self, name: str, parameters: str = "s, f", *, charged: bool = True) -> None:
        if self._last.to is None:
            self.jump(name)
        self._last = _Function((f"def {name}({parameters}):", self.site), charged)
        self._functions[name] = self._last

    def line(self, text: str) -> None:
        self._last.cost += 1
        self._last.lines.append((text, self.site))

    def jump(self, to: str) -> None:
        self._last.to = (to, self.site)

    def call(self, shape: FrameShape, back: str, *, is_outermost: bool = False) -> None:
        """Ends a block by starting a routine, which may then be written out in place.

        The outermost call cannot make a chain too long, so it does without `Machine.push`.
        """
        name = self.phrases.constant(shape)
        if is_outermost:
            frame = f"s.frame = f = f[:{shape.first}] + {name}.blanks; f[0] = {name}"
            self.line(f"s.stack.append(({back}, f)); {frame}")
        else:
            self.line(f"f = s.push({name}, {back})")
        self.jump(shape.label)

    def code(self, phrase: Phrase) -> str:
        self._last.cost += self.phrases.cost(phrase)
        return self.phrases(phrase)

    def source(self) -> list[tuple[str, Site | None]]:
        """Each line, with its site."""
        source = []
        for function in self._functions.values():
            lines, cost, last = function.lines, function.cost, function
            # A short block is written out where it is jumped to, which saves a call.
            for _ in range(_MOST_WRITTEN_OUT):
                following = self._functions.get(last.to[0] if last.to else "")
                if following is None or len(following.lines) > _SHORT_BLOCK:
                    break
                lines, cost, last = lines + following.lines, cost + following.cost, following
            assert last.to
            if function.is_charged:
                lines = [(f"s.fuel -= {cost}", function.header[1]), *lines]
            lines = [*lines, (f"return {last.to[0]}", last.to[1])]
            source += [function.header, *((f"    {text}", site) for text, site in lines)]
        # A scan's lines have no site, so a fault in one is put down to the sentence that ran it.
        for (parameters, *loop), name in self.phrases.loops.items():
            source += [(f"def {name}({parameters}):", None)]
            source += [(f"    {one}", None) for one in loop]
        source += [(f"{name} = {table}", None) for table, name in self.phrases.tables.items()]
        return source

    def finish(self) -> tuple[dict[str, Any], list[Site | None]]:
        """Runs the source. Returns all that it defines, and the site of each of its lines."""
        source, names = self.source(), self.phrases.names
        exec(_compiled("\n".join(text for text, _ in source)), names)
        return names, [None, *(site for _, site in source)]


@lru_cache(maxsize=8)
def _compiled(source: str) -> CodeType:
    """Python's code object, cached since a playtest sets the same game up several times."""
    return compile(source, FILE, "exec")
