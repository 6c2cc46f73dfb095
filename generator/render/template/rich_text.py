"""How values enter a template's output: as literal text, or through the `rich` filter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jinja2 import Undefined
from markupsafe import Markup, escape

from generator.model.values import as_text
from generator.problems import Refusal, quoted
from generator.render.template.context import PlayerCounts

# Two noncharacters carry a value's own breaks and spaces past the collapsing of the template's.
BREAK = "\ufdd0"
SPACE = "\ufdd1"

_UNUSUAL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]|  ")
_LINE_END = re.compile("\r\n|[\n\r\x0b\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")
_RICH = re.compile(r"\\([*{}\\])|(?<!\{)\{([\w-]+)\}(?!\})|(\*+)")


class Part(NamedTuple):
    """A stretch of rich text, or an icon's name."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False


def text_of(value: object) -> str:
    """A value as it prints."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if type(value) is float:
        return f"{value:.10g}" if abs(value) > 1e-9 else "0"  # 0.1 + 0.2 prints as 0.3
    if isinstance(value, Undefined | PlayerCounts):
        return str(value)
    if not isinstance(value, int | float | tuple | list | dict):
        name = getattr(value, "__name__", "")
        raise Refusal(
            f"unknown field {quoted(name)}. Add it to a card, or correct the name."
            if name in ("items", "keys", "values", "get")
            else 'this is not a value that can be printed. Add "()" to call it, or "| join".'
        )
    return as_text(value)


def literal(value: object) -> str:
    text = text_of(value)
    if isinstance(text, Markup) or not _UNUSUAL.search(text):
        return text
    if control := _CONTROL.search(text):
        raise Refusal(
            f"{quoted(text)} holds the invisible character U+{ord(control[0]):04X}. Delete it.",
            value=text,
        )
    return re.sub("(?<= ) ", SPACE, _LINE_END.sub(BREAK, text).replace("\t", " "))


def plain(text: str) -> str:
    return text.replace(BREAK, "\n").replace(SPACE, " ")


def parse_rich(text: str) -> tuple[list[Part], bool]:
    """The parts, and whether some `**` found no partner. Stray stars print as typed."""
    tokens = list(_tokens(text))
    open_at: dict[str, int] = {}
    paired = set()
    for index, (kind, mark, opens, closes) in enumerate(tokens):
        if kind == "mark" and closes and mark in open_at:
            paired |= {open_at.pop(mark), index}
        elif kind == "mark" and opens:
            open_at[mark] = index
    parts, inside = [], set[str]()
    for index, (kind, token, _, _) in enumerate(tokens):
        if index in paired:
            inside ^= {token}
        elif token:
            parts.append(Part(token, "**" in inside, "*" in inside, kind == "icon"))
    return parts, "**" in open_at


def unclosed_bold(text: object) -> str:
    return f'a "**" in {quoted(text)} is never closed, so it prints as typed. Close it.'


def _tokens(text: str) -> Iterator[tuple[str, str, bool, bool]]:
    done = 0
    for found in _RICH.finditer(text):
        yield "text", text[done : found.start()], False, False
        escaped, icon, stars = found.groups()
        before, after = text[found.start() - 1 : found.start()], text[found.end() :][:1]
        if icon:
            yield "icon", icon, False, False
        elif escaped or len(stars) > 3 or (stars == "*" and before.isalnum() and after.isalnum()):
            yield "text", escaped or stars, False, False  # as in 2*3*4
        else:
            opens, closes = (side.strip(BREAK + SPACE).strip() != "" for side in (after, before))
            marks = ["**", "*"] if len(stars) == 3 else [stars]
            for mark in marks:
                yield "mark", mark, opens, closes
        done = found.end()
    yield "text", text[done:], False, False


def as_svg(parts: list[Part]) -> Markup:
    pieces = []
    for part in parts:
        style = ""
        if part.bold:
            style += ' font-weight="bold"'
        if part.italic:
            style += ' font-style="italic"'
        text = escape(part.text)
        if part.icon:
            pieces.append(f'<tspan data-icon="{text}"/>')
        else:
            pieces.append(f"<tspan{style}>{text}</tspan>" if style else text)
    return Markup("".join(pieces))
