"""Notices when "#" has turned the end of a value into a comment."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.loading.yaml.suggestions import quote
from generator.problems import Location, Problems, quoted

_HEX_COLOUR = re.compile(r"(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})(?=\s*$|\s+#)")

_PROSE_KEY = re.compile(r"(text|effect|description|ability|question|prompt):$", re.IGNORECASE)
# These take several words, and none is printed.
_UNPRINTED_KEY = re.compile(r"\b(count|size|stock|players|at_least|at_most|why|sheet|cards):$")


class Comment(NamedTuple):
    """One that follows an unquoted `value`. `found` holds the gap before it, and its words."""

    value: str
    line: int
    found: re.Match[str]


def check_comments(comments: Sequence[Comment], file: Location, problems: Problems) -> None:
    for value, line, found in comments:
        gap, words = found.groups()
        head = found.string[: found.start()].removesuffix(value).rstrip()
        tight = words[:1].strip() != ""
        is_prose = " " in value or words.startswith(" of ") or (value and _PROSE_KEY.search(head))
        wordy = is_prose and not _UNPRINTED_KEY.search(head)
        if not value and (colour := _HEX_COLOUR.match(words)):
            problems.error(
                file.on_line(line),
                '"#" starts a comment, so this colour is lost. Quote it:\n'
                f'{head} "#{colour[0]}"{words[colour.end() :]}',
            )
        elif (tight and (wordy or not value)) or (len(gap) == 1 and (tight or wordy)):
            problems.warn(
                file.on_line(line),
                f"{quoted('#' + words)} was read as a comment, and will not be printed. Put two "
                'spaces before a comment and one after its "#", or quote the text to keep it:\n'
                f"{head} {quote(found.string[len(head) :].strip())}",
            )
