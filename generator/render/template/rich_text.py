"""How values enter a template's output: as literal text, or through the `rich` filter."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from jinja2 import Undefined
from markupsafe import Markup, escape

from generator.model.values import as_text
from generator.problems import Refusal, quoted
from generator.render.template.context import PlayerCounts

# Two noncharacters carry a value's own breaks and spaces past the collapsing of the template's.
BREAK = "\ufdd0"
SPACE = "\ufdd1"

DISC = "(disc)"
"""Stands for the name of an icon, where a number is in a plain disc."""

_UNUSUAL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]|  ")
_LINE_END = re.compile("\r\n|[\n\r\x0b\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")
_VALUE = r"\{(?:card|piece|settings)\.[^{}*\\\n]{1,80}\}"
_BRACES = (
    r"(?<!\{)\{(?P<colour>#\w{1,9}|[A-Za-z]{1,30}): *(?=[^}])"
    rf"|(?<!\{{)\{{(?P<name>[^{{}}*\\\n]{{1,80}}(?:(?<= ){_VALUE})?)\}}"
    r"|\}"
)
_STARS = r"\\(?P<escaped>[*{}\\])|(?P<stars>\*+)"
_TAGS = r"(?P<line_end>\\n|(?i:<br ?/?>))|<(?P<slash>/?)(?P<tag>(?i:b|strong|i|em))>"
_RICH = f"{_STARS}|{_BRACES}"
_RICH_WITH_TAGS = f"{_STARS}|{_TAGS}|{_BRACES}"
_IN_MARKDOWN = rf"(?<!\\)(?:{_BRACES})"
_PAIRING = re.compile(r"\\.|[{}]|\n(?=[ \t]*(?:\n|[-*+] |#+ |\||\d+\. ))")
"""Braces do not pair across the paragraphs, items and rows of Markdown."""
_TAG_MARKS = {"b": "<b>", "strong": "<b>", "i": "<i>", "em": "<i>"}


class Part(NamedTuple):
    """A stretch of rich text, or an icon's name and the `number` on it."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False
    number: str = ""
    colour: str = ""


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


class Meaning(NamedTuple):
    """Of a name in braces. A keyword's `reminder` is itself rich text."""

    part: Part
    reminder: str = ""


class Meanings(Protocol):
    """Each gives None for what is to print as typed."""

    def colour(self, name: str) -> str | None: ...

    def meaning(self, name: str) -> Meaning | None: ...


class _IconsAlone:
    """For text outside any project, where one word in braces is taken for an icon."""

    def colour(self, name: str) -> str | None:
        return None

    def meaning(self, name: str) -> Meaning | None:
        return Meaning(Part(name, icon=True)) if re.fullmatch(r"[\w-]+", name) else None


class Reading(NamedTuple):
    """How text is read. `html` gives meaning to <b>, <i>, <br> and a typed \\n."""

    vocabulary: Meanings
    reminders: bool = True
    html: bool = False


class _Mark(NamedTuple):
    """Stars or a tag, which may start or end bold or italic."""

    text: str
    opens: bool
    closes: bool
    colour: str = ""


class Typed(NamedTuple):
    """Text that has no meaning here."""

    text: str
    colour: str


_NO_PROJECT = Reading(_IconsAlone())


def parse_rich(text: str, reading: Reading = _NO_PROJECT) -> tuple[list[Part], bool]:
    """The parts, and whether some `**` found no partner. Stray marks print as typed."""
    tokens = list(_tokens(text, _RICH_WITH_TAGS if reading.html else _RICH, reading))
    open_at: dict[str, int] = {}
    paired = set()
    for index, token in enumerate(tokens):
        if not isinstance(token, _Mark):
            continue
        if token.closes and token.text in open_at:
            paired |= {open_at.pop(token.text), index}
        elif token.opens:
            open_at[token.text] = index
    parts, inside = [], set[str]()
    for index, token in enumerate(tokens):
        if index in paired:
            inside ^= {token.text}
        elif isinstance(token, _Mark) and token.text[0] == "<":  # a tag needs no partner
            inside = inside | {token.text} if token.opens else inside - {token.text}
        elif token.text:
            part = token if isinstance(token, Part) else Part(token.text, colour=token.colour)
            bold = part.bold or "**" in inside or "<b>" in inside
            italic = part.italic or "*" in inside or "<i>" in inside
            parts.append(part._replace(bold=bold, italic=italic) if inside else part)
    return parts, "**" in open_at


def parse_braces(markdown: str, reading: Reading) -> list[Part | Typed]:
    """For Markdown, which reads its own stars and backslashes."""
    tokens = _tokens(markdown, _IN_MARKDOWN, reading)
    return [token for token in tokens if not isinstance(token, _Mark)]


def _tokens(text: str, syntax: str, reading: Reading) -> Iterator[Part | Typed | _Mark]:
    closers = _closers(text) if ":" in text else {}
    colours = [(-1, "")]  # each open colour, with the place of its closing brace
    pattern = re.compile(syntax)
    done = at = 0
    while found := pattern.search(text, at):
        (start, at), (end, colour) = found.span(), colours[-1]
        meant: list[Part | Typed | _Mark] = []
        if start == end:
            colours.pop()
        elif found["colour"]:
            named = start in closers and reading.vocabulary.colour(found["colour"])
            if not named:
                continue
            colours.append((closers[start], named))
        elif found["name"]:
            is_doubled = text[at : at + 1] == "}" and at != end
            parts = None if is_doubled else _named(found["name"], reading)
            if parts is None:
                at = start + 1
                continue
            meant += [part._replace(colour=part.colour or colour) for part in parts]
        elif found[0] == "}":
            continue
        else:
            meant += _marks(found, colour)
        yield Typed(text[done:start], colour)
        yield from meant
        done = at
    yield Typed(text[done:], "")


def _closers(text: str) -> dict[int, int]:
    """The place of each opening brace's partner."""
    closers: dict[int, int] = {}
    opened: list[int] = []
    for found in _PAIRING.finditer(text):
        if found[0] == "{":
            opened.append(found.start())
        elif found[0] == "}" and opened:
            closers[opened.pop()] = found.start()
        elif found[0] == "\n":
            opened.clear()
    return closers


def _named(name: str, reading: Reading) -> list[Part] | None:
    meaning = reading.vocabulary.meaning(name)
    if meaning is None:
        return None
    part, reminder = meaning
    if not (reminder and reading.reminders):
        return [part]
    # Keywords in a reminder get none of their own, so two may name each other.
    inside, _ = parse_rich(reminder, reading._replace(reminders=False))
    bracketed = [Part("("), *inside, Part(")")]
    return [part, Part(" "), *(one._replace(italic=True) for one in bracketed)]


def _marks(found: re.Match[str], colour: str) -> list[Typed | _Mark]:
    text, stars = found.string, found["stars"]
    if found["escaped"]:
        return [Typed(found["escaped"], colour)]
    if not stars and found["line_end"]:
        return [Typed(BREAK, colour)]
    if not stars:
        return [_Mark(_TAG_MARKS[found["tag"].lower()], not found["slash"], bool(found["slash"]))]
    before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
    if len(stars) > 3 or (stars == "*" and before.isalnum() and after.isalnum()):
        return [Typed(stars, colour)]  # as in 2*3*4
    opens, closes = (side.strip(BREAK + SPACE).strip() != "" for side in (after, before))
    marks = ["**", "*"] if len(stars) == 3 else [stars]
    return [_Mark(mark, opens, closes, colour) for mark in marks]


def unclosed_bold(text: object) -> str:
    return f'a "**" in {quoted(text)} is never closed, so it prints as typed. Close it.'


def as_svg(parts: list[Part]) -> Markup:
    pieces = []
    for part in parts:
        style = ""
        if part.bold:
            style += ' font-weight="bold"'
        if part.italic:
            style += ' font-style="italic"'
        paint = f' fill="{part.colour}"' if part.colour else ""
        style += paint
        text = escape(part.text)
        if part.icon:
            number = f' data-number="{part.number}"' if part.number else ""
            if part.text == DISC and part.colour:
                number += f' data-disc="{part.colour}"'
            pieces.append(f'<tspan data-icon="{text}"{number}{paint}/>')
        else:
            pieces.append(f"<tspan{style}>{text}</tspan>" if style else text)
    return Markup("".join(pieces))
