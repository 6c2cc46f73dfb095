"""Writes styled words as a row for a translator, and reads the translation back.

Bold is `**words**`, italic `*words*`, any other style `{style: words}`, and a value `{its.name}`.
"""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby, takewhile
from typing import NamedTuple

from markupsafe import escape

from generator.render.template.rich_text.spans import BREAK, literal, plain

_BOLD = re.compile(r"""font-weight\s*[:=]\s*["']?(?:bold|[6-9]00)""")
_ITALIC = re.compile(r"""font-style\s*[:=]\s*["']?(?:italic|oblique)""")
_NOTATION = re.compile(
    r"\\(?P<escaped>[*{}])|(?P<stars>\*\*?)|\{(?P<style>style\d*): ?|\{(?P<name>[^{}]+)\}|\}"
)


@dataclass(frozen=True)
class SpanStyle:
    """The tags of a <tspan>. Two are the same if they `look` alike."""

    look: str
    start: str = field(compare=False)
    end: str = field(compare=False)

    @property
    def stars(self) -> str:
        """How rich text would mark it, if it would."""
        marks = "**" * bool(_BOLD.search(self.look)), "*" * bool(_ITALIC.search(self.look))
        return "" if all(marks) else "".join(marks)


_STARRED = {
    stars: SpanStyle(look, f"<tspan {look}>", "</tspan>")
    for stars, look in (("**", 'font-weight="bold"'), ("*", 'font-style="italic"'))
}


class StyledWord(NamedTuple):
    """A word, a space or a line break as markup, in its styles. A value has a `name`."""

    markup: str
    styles: tuple[SpanStyle, ...]
    name: str = ""

    @property
    def is_space(self) -> bool:
        return not (self.name or self.markup.strip(f" \t\r\n{BREAK}"))


class Placeholders(dict[str, str]):
    """What each value of one row prints, by a name that nothing else in the row has."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        super().__init__()
        self._taken = set(taken)
        self._numbers: dict[str, Iterator[int]] = {}

    def add(self, name: str, printed: str) -> str:
        """Gives the name in its braces. A field that is printed twice keeps one name."""
        if "." not in name or self.get(name) != printed:
            stem, numbers = name, self._numbers.setdefault(name, count(2))
            while name in self or name in self._taken:
                name = f"{stem}{next(numbers)}"
        self[name] = printed
        return f"{{{name}}}"


def as_markup(words: Iterable[StyledWord]) -> str:
    return "".join(
        "".join(style.start for style in styles)
        + "".join(word.markup for word in alike)
        + "".join(style.end for style in reversed(styles))
        for styles, alike in groupby(words, lambda word: word.styles)
    )


def translated_row(
    words: Sequence[StyledWord], translate: Callable[[str], str]
) -> list[StyledWord] | None:
    """The words in translation, or None if that is the same. The first and last are no spaces."""
    row = _Row(words)
    source = row.write()
    translation = translate(source)
    return None if translation == source else list(row.read(translation))


class _Row:
    """The notation of one row. Styles that all its words share have no mark."""

    def __init__(self, words: Sequence[StyledWord]) -> None:
        self._words = words
        self._shared = _shared([word.styles for word in words if not word.is_space])
        self._values = Placeholders()
        self._styles: dict[str, SpanStyle] = {}
        self._marks: dict[SpanStyle, str] = {}
        self._style_names = (f"style{number if number > 1 else ''}" for number in count(1))

    def write(self) -> str:
        stars = sum(word.markup.count("*") for word in self._words if not word.name)
        is_styled = any(word.styles != self._shared for word in self._words)
        special = "[*{}]" if stars > 1 or is_styled else "[{}]"
        row: list[str] = []
        inside: tuple[SpanStyle, ...] = ()
        gap = ""  # it waits, so that no mark has a space on its inner side
        for word in self._words:
            if word.is_space:
                gap = gap.strip(" ") + "\n" if word.markup == BREAK else gap or " "
                continue
            styles = word.styles[len(self._shared) :]
            kept = len(_shared([inside, styles]))
            row += *map(self._end, reversed(inside[kept:])), gap, *map(self._start, styles[kept:])
            inside, gap = styles, ""
            if word.name:
                row.append(self._values.add(word.name, word.markup))
            else:
                row.append(re.sub(special, r"\\\g<0>", plain(html.unescape(word.markup))))
        return "".join((*row, *map(self._end, reversed(inside))))

    def _start(self, style: SpanStyle) -> str:
        if style not in self._marks:
            is_free = style.stars and style.stars not in self._styles
            self._marks[style] = mark = style.stars if is_free else next(self._style_names)
            self._styles[mark] = style
        mark = self._marks[style]
        return mark if mark in _STARRED else f"{{{mark}: "

    def _end(self, style: SpanStyle) -> str:
        return self._marks[style] if self._marks[style] in _STARRED else "}"

    def read(self, translation: str) -> Iterator[StyledWord]:
        """Whatever is not this row's notation prints as it was typed."""
        styles, marks = _STARRED | self._styles, list(_NOTATION.finditer(translation))
        last = {found["stars"]: found for found in marks}
        inside: list[str] = []
        done = 0

        def word(markup: str) -> StyledWord:
            return StyledWord(markup, (*self._shared, *(styles[mark] for mark in inside)))

        for found in marks:
            yield word(escape(literal(translation[done : found.start()])))
            done, stars = found.end(), found["stars"]
            braced = [mark for mark in inside if mark not in _STARRED]
            if stars in inside:
                inside.remove(stars)
            elif stars and found is not last[stars]:
                inside.append(stars)
            elif found["style"] in styles:
                inside.append(found["style"])
            elif found[0] == "}" and braced:
                inside.remove(braced[-1])
            elif found["name"] in self._values:
                yield word(self._values[found["name"]])
            else:
                yield word(escape(literal(found["escaped"] or found[0])))
        yield word(escape(literal(translation[done:])))


def _shared(stacks: Sequence[tuple[SpanStyle, ...]]) -> tuple[SpanStyle, ...]:
    """The outer styles that all of these have."""
    levels = takewhile(lambda level: len(set(level)) == 1, zip(*stacks, strict=False))
    return tuple(level[0] for level in levels)
