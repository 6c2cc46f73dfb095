"""Finds the columns of a list that translate others, such as "Text (de)" beside "Text"."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from generator.loading.sections.languages import parse_language, split_language, without_language
from generator.starter.columns import ListColumn, is_picture_name

UNKNOWN = "und"
"""The standard code for a language that is not known."""

_CODES = (
    "af|ar|be|bg|bn|bs|ca|cs|cy|da|de|el|en|eo|es|et|eu|fa|fi|fr|ga|gl|he|hi|hr|hu|hy|id|is|it|ja"
    "|ka|kk|ko|lt|lv|mk|ms|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sq|sr|sv|sw|ta|th|tl|tr|uk|ur|vi|zh"
)
_CODE_AT_END = re.compile(
    rf"(.+?)(?:[-_]| ?\()((?:{_CODES})(?:[-_](?:[a-z]{{2}}|hans|hant|419))?)\)?", re.IGNORECASE
)
_ALSO_WORDS = ("id", "no", "is")
"""One column that ends like this, as "Card ID" does, is not enough to show a language."""


class ListLanguages(NamedTuple):
    """A list's languages, with the one that it is written in first, and its untranslated columns.

    The first is only a guess unless the headings `state` it.
    """

    codes: tuple[str, ...]
    columns: list[ListColumn]
    state: bool = False


def languages_of(columns: Sequence[ListColumn], first: str = "") -> ListLanguages:
    """`first` is the language of a game that exists already."""
    names = {column.name for column in columns}
    coded = [
        (found[1], parse_language(found[2]))
        for column in columns
        if (found := _CODE_AT_END.fullmatch(column.name)) and _could_translate(column)
    ]
    fields, uses = Counter(name for name, _ in coded), Counter(code for _, code in coded)
    coded = [
        (name, code)
        for name, code in coded
        if (name in names or fields[name] > 1) and (uses[code] > 1 or code not in _ALSO_WORDS)
    ]
    if not coded:
        return ListLanguages((), list(columns))
    stated = [code for name, code in coded if name not in names]
    if first and (first in stated or not stated):
        source = first
    else:
        source = next(iter(stated), UNKNOWN if "en" in uses else "en")
    codes = tuple(dict.fromkeys([source, *(code for _, code in coded)]))
    renamed = [ListColumn(*without_language(c.name, c.heading, codes), c.cells) for c in columns]
    sources = {column.name: column for column in reversed(renamed)}
    kept = [
        column
        for column in renamed
        if sources[column.name] is column and not _is_twin(column.name, codes, sources)
    ]
    return ListLanguages(codes, kept, bool(stated))


def _could_translate(column: ListColumn) -> bool:
    """One that is still empty waits for its translator."""
    return not column.cells or (column.holds_words and not column.mostly(is_picture_name))


def _is_twin(name: str, codes: tuple[str, ...], sources: dict[str, ListColumn]) -> bool:
    source, code = split_language(name, codes)
    return bool(code) and source in sources
