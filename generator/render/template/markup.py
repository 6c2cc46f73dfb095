"""Reads the markup of card text: stars, braces, and the tags that other tools use."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.render.template.rich_text import BREAK, SPACE, Part
from generator.render.template.vocabulary import Vocabulary

_VALUE = r"\{(?:card|piece|settings)\.[^{}*\\\n]{1,80}\}"
_BRACES = (
    r"(?<!\{)\{(?P<colour>#\w{1,9}|[A-Za-z]{1,30}): *(?=[^}])"
    rf"|(?<!\{{)\{{(?P<name>[^{{}}*\\\n]{{1,80}}(?:(?<= ){_VALUE})?)\}}"
    r"|\}"
)
_STARS = r"\\(?P<escaped>[*{}\\])|(?P<stars>\*+)"
_TAGS = r"(?P<line_end>\\n|(?i:<br ?/?>))|<(?P<slash>/?)(?P<tag>(?i:b|strong|i|em))>"
_RICH = re.compile(f"{_STARS}|{_BRACES}")
_RICH_WITH_TAGS = re.compile(f"{_STARS}|{_TAGS}|{_BRACES}")
_IN_MARKDOWN = re.compile(rf"(?<!\\)(?:{_BRACES})")
_PAIRING = re.compile(r"\\.|[{}]|\n(?=[ \t]*(?:\n|[-*+] |#+ |\||\d+\. ))")
"""Braces do not pair across the paragraphs, items and rows of Markdown."""
_TAG_MARKS = {"b": "<b>", "strong": "<b>", "i": "<i>", "em": "<i>"}


class Reading(NamedTuple):
    """How text is read. `html` gives meaning to <b>, <i>, <br> and a typed \\n."""

    vocabulary: Vocabulary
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


def parse_rich(text: str, reading: Reading) -> tuple[list[Part], bool]:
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


def _tokens(text: str, syntax: re.Pattern[str], reading: Reading) -> Iterator[Part | Typed | _Mark]:
    closers = _closers(text) if ":" in text else {}
    colours = [(-1, "")]  # each open colour, with the place of its closing brace
    done = at = 0
    while found := syntax.search(text, at):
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
