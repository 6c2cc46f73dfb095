"""Finds the long runs of artwork that a template writes alike for every card.

A run is only a guess from the text. Whether a face may share it is for `prepare` to say.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

LOCATION_MARK = "data-at"
"""The attribute that gives an element's location, as an index into `Templates.locations`."""
SHORTEST_RUN = 6_000
"""In characters. Less is as quickly drawn again."""

_TOKEN = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<(/?)([\w:.-]+)(?:[^<>"']+|"[^"<]*"|'[^'<]*')*+>""", re.DOTALL
)
_MARK = re.compile(rf' {LOCATION_MARK}="\d+"')
_ID = re.compile(r"""id\s*=\s*["']([^"']*)""")
_NAME = re.compile(r"""#([^"')#]*)""")
_HREF = re.compile(r"""href\s*=\s*["']\s*#([^"']*)""")
_NEVER_IN_A_RUN = ("text", "style")
_OWNERS = ("svg", "g", "a", "defs")
_DEFINITIONS = ("defs", "symbol")


@dataclass(eq=False)
class Markup:
    """Some SVG, and the ids that it may have or name. They are found without parsing it."""

    text: str
    _held: dict[str, bool] = field(default_factory=dict)

    def holds(self, words: str) -> bool:
        if words not in self._held:
            self._held[words] = words in self.text
        return self._held[words]

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(_ID.findall(self.text))

    @cached_property
    def names(self) -> frozenset[str]:
        """All that follows a #."""
        return frozenset(_NAME.findall(self.text))

    @cached_property
    def hrefs(self) -> frozenset[str]:
        return frozenset(name.strip() for name in _HREF.findall(self.text))


class Split(NamedTuple):
    """A filled template: each of the `runs` stands between two of the `gaps`."""

    gaps: tuple[str, ...]
    runs: tuple[Markup, ...] = ()

    def joined(self, fillings: Sequence[str]) -> str:
        pairs = zip(self.gaps, (*fillings, ""), strict=True)
        return "".join(part for pair in pairs for part in pair)


class Runs:
    """The runs of some templates, each known by the mark on its first element."""

    def __init__(self) -> None:
        self._by_mark: dict[str, tuple[int, Markup]] = {}

    def learn(self, fixed: str) -> None:
        """`fixed` lies between two Jinja tags, and has its marks."""
        if len(fixed) >= SHORTEST_RUN:
            for start, end in _runs_in(fixed):
                if mark := _MARK.search(fixed, start, end):
                    self._by_mark[mark[0]] = mark.start() - start, Markup(fixed[start:end])

    def split(self, text: str) -> Split:
        gaps, runs, done, at = [], [], 0, 0
        while self._by_mark and (mark := _MARK.search(text, at)):
            at = mark.end()
            offset, run = self._by_mark.get(mark[0], (0, None))
            start = mark.start() - offset
            if run and start >= done and text.startswith(run.text, start):
                gaps.append(text[done:start])
                runs.append(run)
                at = done = start + len(run.text)
        return Split((*gaps, text[done:]), tuple(runs))


class _Span(NamedTuple):
    """One whole element."""

    name: str
    start: int
    end: int


@dataclass
class _Open:
    """An element whose end is yet to come. None stands among its `children` where a run stops."""

    name: str
    start: int
    children: list[_Span | None] = field(default_factory=list)


def _runs_in(fixed: str) -> Iterator[tuple[int, int]]:
    """The text may start and end anywhere, even inside a tag."""
    stack, at = [_Open("g", 0)], 0
    for token in _TOKEN.finditer(fixed):
        closes, name = token[1], (token[2] or "").rpartition(":")[2]
        if stack[-1].name in _OWNERS and fixed[at : token.start()].strip():
            stack[-1].children.append(None)
        at = token.end()
        if not name:
            continue
        if not closes:
            is_stamp = "data-stamp" in token[0]
            stack.append(_Open(name, token.start(), [None] if is_stamp else []))
            if not token[0].endswith("/>"):
                continue
        elif len(stack) == 1:
            stack[0].children.append(None)
            continue
        ended = stack.pop()
        may_be_root = name == "svg" and len(stack) == 1
        if may_be_root or name in _NEVER_IN_A_RUN or None in ended.children:
            yield from _runs_among(ended)
            stack[-1].children.append(None)
        else:
            stack[-1].children.append(_Span(name, ended.start, at))
    for unended in stack:
        yield from _runs_among(unended)


def _runs_among(owner: _Open) -> Iterator[tuple[int, int]]:
    """Definitions stay apart from what is drawn, since a card's own elements may use them too."""
    if owner.name not in _OWNERS:
        return
    rows: list[list[_Span]] = [[]]
    for child in owner.children:
        if child is None:
            rows.append([])
        elif child.name in _DEFINITIONS:
            rows += [[child], []]
        else:
            rows[-1].append(child)
    for row in rows:
        if row and row[-1].end - row[0].start >= SHORTEST_RUN:
            yield row[0].start, row[-1].end
