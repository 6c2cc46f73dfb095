"""Translates what the <text> elements of a drawing hold, and leaves all else as it is.

It works on the markup as text, in which a numbered mark stands for each value.
"""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, Protocol

from markupsafe import escape

from generator.problems import Location
from generator.render.template.rich_text.spans import BREAK
from generator.render.template.static_markup import LOCATION_MARK
from generator.render.template.traces import IN_THE_TEMPLATE, Insert, Part, Translating
from generator.render.template.translating.rows import (
    SpanStyle,
    StyledWord,
    as_markup,
    translated_row,
)

_VALUE = re.compile("\ufdea([0-9]+)\ufdeb")
_TAG = re.compile(
    r"<!--(?:.*?-->|.*)|<!\[CDATA\[(?P<data>.*?)(?:]]>|\Z)|"
    r"""<(?P<closes>/?)(?:\w+:)?(?P<name>[\w.-]+)(?:[^<>"']+|"[^"<]*"|'[^'<]*')*+>""",
    re.DOTALL,
)
_MORE_THAN_SPANS = re.compile(r"<(?!/?tspan\b)")
_WORD = re.compile(rf"{_VALUE.pattern}|{BREAK}|[ \t\r\n]+|[^\ufdea{BREAK} \t\r\n]+")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*("[^"]*"|'[^']*')""")
_NO_LOOK = frozenset({"id", "x", "y", "dx", "dy", "sodipodi:role", "translate", LOCATION_MARK})
_TRANSLATE = re.compile(r"""\stranslate\s*=\s*["'](yes|no)""")
_HIDDEN = re.compile(r"""(?<![\w-])display\s*[:=]\s*["']?none""")
_ID = re.compile(r"""\sid\s*=\s*["']([^"']*)""")
_REFERENCE = re.compile(r"""#([^\s"'()<>#&;]+)""")
_BOXED = re.compile(
    r"""\sdata-box\s*=|shape-inside\s*[:=]["'\s]*url|inline-size[:="'\s]+0?\.?[1-9]"""
)
_KEEPS_LINES = re.compile(r"""white-space\s*[:=]\s*["']?pre""")
_LETTER_PLACES = re.compile(r'(\sd?[xy]="\s*[^"\s,]+)[\s,][^"]+')
_LOCATION = re.compile(rf' {LOCATION_MARK}="(\d+)"')


class Asking(Translating, Protocol):
    """A `Wording`, which is told the line of each text."""

    where: Location


@dataclass
class _Span:
    """A <text>, or an element within one. One that is `kept` prints as it was written."""

    name: str
    start: str
    state: "_Inherited"
    children: list["_Span | str"] = field(default_factory=list)
    end: str = ""

    @property
    def kept(self) -> bool:
        return self.state.is_hidden or self.state.stays

    @cached_property
    def attributes(self) -> dict[str, str]:
        return {name: value[1:-1] for name, value in _ATTRIBUTE.findall(self.start)}

    @cached_property
    def style(self) -> SpanStyle:
        looks = (f"{name}={one}" for name, one in self.attributes.items() if name not in _NO_LOOK)
        return SpanStyle(" ".join(sorted(looks)), self.start, self.end)

    @cached_property
    def own_text(self) -> str:
        """What the template itself writes in it."""
        return "" if self.kept else "".join(map(_own_text, self.children))

    @cached_property
    def is_line(self) -> bool:
        """Whether it has a place of its own, or holds something that has."""
        place = self.attributes.get("x") or self.attributes.get("y", "")
        is_kerned = place.endswith("px ")  # as Affinity writes a letter that it has moved
        is_placed = self.name != "tspan" or bool(place and not is_kerned)
        inner = (child.is_line for child in self.children if isinstance(child, _Span))
        return is_placed or any(inner)


def _own_text(child: _Span | str) -> str:
    return child.own_text if isinstance(child, _Span) else html.unescape(_VALUE.sub("", child))


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def reworded(parts: Sequence[Part], wording: Asking, locations: Sequence[Location] | None) -> str:
    """A drawing with its words translated. With no `locations`, it is art as its file has it."""
    return _Rewriter(parts, wording).drawing(locations)


def line_reworded(parts: Sequence[Part], wording: Asking) -> str:
    """The same, for markup that goes inside a <text>."""
    whole = reworded(["<text>", *parts, "</text>"], wording, ())
    return whole[len("<text>") : whole.rindex("<")]


class _Rewriter:
    """Rewrites one drawing."""

    def __init__(self, parts: Sequence[Part], wording: Asking) -> None:
        self._wording = wording
        self._values: list[Insert] = []
        self._marked = "".join(
            part if isinstance(part, str) else self._mark(part) for part in parts
        )
        self._is_boxed = self._keeps_lines = False
        self._changes = 0

    def _mark(self, value: Insert) -> str:
        if _MORE_THAN_SPANS.search(value.source):  # whole elements, whose words are then its own
            return value.source
        self._values.append(value)
        return f"\ufdea{len(self._values) - 1}\ufdeb"

    def drawing(self, locations: Sequence[Location] | None) -> str:
        marked, start = self._marked, self._wording.where
        pieces: list[str] = []
        done = 0
        referred_to = set(_REFERENCE.findall(self._as_written(marked)))
        for text, begins, ends in _texts_in(marked, referred_to):
            if (mark := _LOCATION.search(text.start)) and int(mark[1]) < len(locations or ()):
                assert locations
                self._wording.where = locations[int(mark[1])]
            self._is_boxed = bool(_BOXED.search(text.start))
            self._keeps_lines = bool(_KEEPS_LINES.search(text.start))
            markup = self._span(text)
            lost_lines = "\n" * (marked.count("\n", begins, ends) - markup.count("\n"))
            pieces += marked[done:begins], markup[:-1], lost_lines, ">"
            done, self._wording.where = ends, start
        return self._as_written("".join((*pieces, marked[done:])))

    def _as_written(self, marked: str) -> str:
        return _VALUE.sub(lambda mark: self._values[int(mark[1])].source, marked)

    def _span(self, span: _Span) -> str:
        changes = self._changes
        if span.kept:
            inner = [one if isinstance(one, str) else self._span(one) for one in span.children]
        else:
            inner = [self._line(line) for line in self._lines(span.children)]
        # The places of single letters would be wrong for other words.
        start = _LETTER_PLACES.sub(r"\1", span.start) if changes < self._changes else span.start
        return "".join((start, *inner, span.end))

    def _lines(self, children: Sequence[_Span | str]) -> Iterator[Sequence[_Span | str]]:
        """In a box, the places of spans count for nothing."""

        def is_line(child: _Span | str) -> bool:
            return not self._is_boxed and isinstance(child, _Span) and child.is_line

        for are_lines, alike in groupby(children, is_line):
            run = list(alike)
            yield from ([line] for line in run) if are_lines else [run]

    def _line(self, children: Sequence[_Span | str]) -> str:
        """A row is the least that holds all of a line's own words."""
        worded = [child for child in children if _has_letters(_own_text(child))]
        if any(isinstance(one, str) for one in worded) or len({*map(_own_text, worded)}) > 1:
            words = list(self._words(children, ()))
            first, last = _extent_of_row(words)
            ask = self._wording.words
            if row := translated_row(words[first:last], lambda row: ask(row, IN_THE_TEMPLATE)):
                self._changes += 1
                return as_markup([*words[:first], *row, *words[last:]])
            return "".join(map(self._with_values, children))
        return "".join(
            self._span(child) if isinstance(child, _Span) else self._with_values(child)
            for child in children
        )

    def _with_values(self, child: _Span | str) -> str:
        if isinstance(child, str):
            return _VALUE.sub(lambda at: self._values[int(at[1])].translate(self._wording), child)
        if child.kept:
            return self._span(child)
        return "".join((child.start, *map(self._with_values, child.children), child.end))

    def _words(
        self, children: Sequence[_Span | str], styles: tuple[SpanStyle, ...]
    ) -> Iterator[StyledWord]:
        for child in children:
            if isinstance(child, str):
                text = child.replace("\n", BREAK) if self._keeps_lines else child
                for word in _WORD.finditer(text):
                    name = self._values[int(word[1])].name if word[1] else ""
                    yield StyledWord(self._with_values(word[0]), styles, name)
            elif child.state.is_hidden:
                continue
            elif self._is_one_value(child):
                yield StyledWord(self._with_values(child), styles, self._name_of(child))
            else:
                inner = (*styles, child.style) if child.style.look else styles
                yield from self._words(child.children, inner)

    def _is_one_value(self, span: _Span) -> bool:
        """An icon, or a value that takes its own style wherever a translation puts it."""
        if span.kept or "data-icon" in span.attributes or "data-cell" in span.attributes:
            return True
        has_no_mark = span.style.look and not span.style.stars
        return bool(has_no_mark and not span.own_text.strip() and self._first_value(span))

    def _first_value(self, child: _Span | str) -> str:
        if isinstance(child, _Span):
            return next(filter(None, map(self._first_value, child.children)), "")
        return self._values[int(mark[1])].name if (mark := _VALUE.search(child)) else ""

    def _name_of(self, span: _Span) -> str:
        icon = span.attributes.get("data-icon", "")
        return self._first_value(span) or (icon if re.fullmatch(r"[\w-]+", icon) else "text")


def _extent_of_row(words: Sequence[StyledWord]) -> tuple[int, int]:
    """From the first line that has words of the template's to the last, less outer spaces."""
    worded = [
        at
        for at, word in enumerate(words)
        if not word.name and _has_letters(_own_text(word.markup))
    ]
    breaks = [at for at, word in enumerate(words) if word.markup == BREAK]
    start = max((at for at in breaks if at < worded[0]), default=0)
    end = min((at for at in breaks if at > worded[-1]), default=len(words))
    printed = [at for at in range(start, end) if not words[at].is_space]
    return printed[0], printed[-1] + 1


def _texts_in(markup: str, referred_to: set[str]) -> Iterator[tuple[_Span, int, int]]:
    """Each <text>, with where it begins and ends. It stops at a fault, which the parser reports."""
    states = [_Inherited()]  # for each open element
    spans: list[_Span] = []
    begins = done = 0
    for tag in _TAG.finditer(markup):
        name, is_empty = tag["name"], tag[0].endswith("/>")
        if spans:
            spans[-1].children += filter(None, (markup[done : tag.start()], _data_in(tag)))
        done = tag.end()
        if name and tag["closes"]:
            if len(states) == 1 or (spans and spans[-1].name != name):
                return
            states.pop()
            if spans:
                span = spans.pop()
                span.end = tag[0]
                if not spans:
                    yield span, begins, done
        elif name:
            state = states[-1].inside(name, tag[0], referred_to)
            if spans or (name == "text" and not is_empty):
                span = _Span(name, tag[0], state)
                if spans:
                    spans[-1].children.append(span)
                else:
                    begins = tag.start()
                spans += [] if is_empty else [span]
            states += [] if is_empty else [state]


def _data_in(tag: re.Match[str]) -> str:
    return str(escape(tag["data"] or ""))


class _Inherited(NamedTuple):
    """Why an element's words need no row: they do not print, or they have translate="no"."""

    is_hidden: bool = False
    stays: bool = False

    def inside(self, name: str, start: str, referred_to: set[str]) -> "_Inherited":
        """The state of a child. What is hidden may still print through a <use> or a pattern."""
        is_hidden, stays = self
        if "translate" in start and (choice := _TRANSLATE.search(start)):
            stays = choice[1] == "no"
        is_off = "display" in start and "data-display" not in start and _HIDDEN.search(start)
        is_hidden |= bool(is_off) or name in ("title", "desc", "metadata", "defs", "symbol")
        if is_hidden and (its := _ID.search(start)):
            is_hidden = not (its[1] in referred_to or _VALUE.search(its[1]))
        return _Inherited(is_hidden, stays)
