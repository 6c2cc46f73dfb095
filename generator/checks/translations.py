"""Holds a translation to its source: the same icons, keywords, placeholders and numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from generator.problems import listed

_ESCAPED = re.compile(r"\\[*{}\\]")
_COLOUR = re.compile(r"\{[^{}:\n]{1,40}:")
_NAME = re.compile(r"(?<!\\)\{((?:[^{}:]|\{[^{}]{0,80}\}){1,200}+)\}")
_AMOUNT = re.compile(r"(?<!\S)(?:[+−-]?(?:[0-9]{1,4}|[XN])|\{[^{}]*\})(?!\S)")
_GROUPS = "[.,'’ \xa0\u2009\u202f٬]"
_NUMBER = re.compile(
    rf"(?P<list>\d+(?:,\d){{2,}}(?!\d))"
    rf"|(?P<whole>[1-9]\d{{0,2}}(?:,\d\d){{0,3}}(?:{_GROUPS}\d{{3}}){{1,6}}(?!\d)|\d+)"
    r"(?:[.,٫](?P<fraction>\d+))?"
)
_DIGITS = re.compile(r"\d+|[¼-¾⅐-⅞]")
_NEGATIVE = re.compile(r"(?<![^\s(*:])[−-](\d+)")
_AFTER_A_DASH = re.compile(r"[−–－-] ?(\d+)|(\d+)[−-](?!\w)")
_TAG = re.compile(r"\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\}", re.DOTALL)
_COMMENT = re.compile(r"\{#(?![0-9a-fA-F]{3,8}:)(.{0,5000}?)#\}|<!--(.{0,5000}?)-->", re.DOTALL)
_VALUE = re.compile(r"(?<![\w.])(?:game\.(?=settings\.))?((?:game|settings|printing)\.\w+)")
_IN_QUOTES = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")


class Differences(NamedTuple):
    """What a translation lacks, and what it adds."""

    lacks: list[str]
    adds: list[str]

    def __bool__(self) -> bool:
        return bool(self.lacks or self.adds)

    def __str__(self) -> str:
        parts = (("lacks", self.lacks), ("adds", self.adds))
        return ", and ".join(f"{verb} {listed(some, most=8)}" for verb, some in parts if some)


def differences(source: str, translation: str) -> Differences:
    """Compares them in any order, but counts each."""
    (names, words), (other_names, other_words) = _split(source), _split(translation)
    lacks, adds = _beyond(names, other_names), _beyond(other_names, names)
    # The same digits in the same order agree, however they are grouped.
    if _DIGITS.findall(words) != _DIGITS.findall(other_words):
        numbers, others = _numbers(words), _numbers(other_words)
        lacks += (numbers - others - _numerals(other_words)).elements()
        adds += (others - numbers - _numerals(words)).elements()
    lacks += _minus_signs(words, other_words)
    return Differences(lacks, adds + _minus_signs(other_words, words))


def markdown_differences(source: str, translation: str) -> Differences:
    """Compares two rulebooks. Prose may repeat itself or not, so each thing need only occur.

    A number may well be spelt out, so it counts only if another has come in its place. What the
    translation names in a comment is not missed.
    """
    names, numbers = _in_markdown(_COMMENT.sub(" ", source))
    others, other_numbers = _in_markdown(_COMMENT.sub(lambda c: f" {c[1] or c[2]} ", translation))
    lacks = [name for key, name in names.items() if key not in others]
    gone, come = numbers - other_numbers, other_numbers - numbers
    if gone and come and numbers.keys() != other_numbers.keys():
        lacks += sorted(gone.keys() - other_numbers or gone)
        return Differences(lacks, sorted(come.keys() - numbers or come))
    return Differences(lacks, [])


def names_in(text: str) -> set[str]:
    """What a text has in braces, without amounts, in small letters."""
    return {_key(name)[0] for name in _split(text)[0]}


def with_keywords_renamed(text: str, new_names: Mapping[str, str]) -> str:
    """Turns {Gift 2} into {Poison 2}. `new_names` is like {"gift": "Poison N"}."""

    def renamed(found: re.Match[str]) -> str:
        words, amount = _key(found[1])
        new = new_names.get(" ".join(found[1].casefold().split())) or new_names.get(words)
        if new is None:
            return found[0]
        return "{" + re.sub(r"(?<!\S)N(?!\S)", lambda _: amount or "N", new, count=1) + "}"

    return _NAME.sub(renamed, text) if new_names and "{" in text else text


def keyword_key(name: str) -> str:
    """A keyword's name without its N, in small letters."""
    return " ".join(word for word in name.split() if word != "N").casefold()


def _key(name: str) -> tuple[str, str]:
    """The words and the amount of a name in braces, so that {2 coin} is {coin 2}."""
    amount = _AMOUNT.search(name)
    words = " ".join(_AMOUNT.sub("", name, count=1).split())
    return words.removeprefix("icon.").casefold(), amount[0] if amount else ""


def _split(text: str) -> tuple[list[str], str]:
    """The names in braces, and the rest, with every script's digits as 0 to 9."""
    text = _COLOUR.sub(" ", _ESCAPED.sub(" ", text))
    rest = _NAME.sub(" | ", text)
    if not rest.isascii():
        rest = re.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0])), rest)
    return _NAME.findall(text), rest


def _beyond(names: Iterable[str], others: Iterable[str]) -> list[str]:
    left, found = Counter(map(_key, others)), []
    for name in names:
        left[_key(name)] -= 1
        if left[_key(name)] < 0:
            found.append(f"{{{name}}}")
    return found


def _numbers(text: str) -> Counter[str]:
    numbers = Counter(re.findall("[¼-¾⅐-⅞]", text))
    for found in _NUMBER.finditer(text):
        if found["list"]:
            numbers.update(found["list"].split(","))
        else:
            whole = re.sub(r"\D", "", found["whole"]).lstrip("0") or "0"
            numbers[f"{whole}.{found['fraction']}" if found["fraction"] else whole] += 1
    return numbers


def _numerals(text: str) -> Counter[str]:
    """The numbers that are letters too, such as 二."""
    values = (unicodedata.numeric(one, None) for one in text if one.isalpha())
    return Counter(f"{value:g}" for value in values if value is not None)


def _minus_signs(text: str, other: str) -> list[str]:
    """The negative numbers of a text that the other has without a sign."""
    signed = Counter(before or after for before, after in _AFTER_A_DASH.findall(other))
    digits = set(_DIGITS.findall(other))
    lost = Counter(_NEGATIVE.findall(text)) - signed
    return [f"the minus of -{number}" for number in lost if number in digits]


def _in_markdown(text: str) -> tuple[dict[object, str], Counter[str]]:
    """Its names in braces and the values that it prints, by their keys, and its numbers."""
    tags = " ".join(_TAG.findall(text))
    names, words = _split(_TAG.sub(" | ", text))
    for double, single in _IN_QUOTES.findall(tags):
        names += (name for name in _split(double or single)[0] if name[0].isalpha())
    found: dict[object, str] = {
        _key(name): f"{{{name}}}" for name in names if not _VALUE.match(name) and "|" not in name
    }
    values = _VALUE.findall(" ".join([_IN_QUOTES.sub(" ", tags), *names]))
    return found | {value: f"{{{{ {value} }}}}" for value in values}, _numbers(words)
