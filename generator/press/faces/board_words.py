"""Asks for a part's words once a template draws it, and reports those that are too long.

Until then they are only measured, since a template of the designer's own may print few of them.
"""

import re

from generator.model.board_wording import BoardWording
from generator.model.space_labels import COLOURS, first_of, name_from, words_of, words_on
from generator.model.spaces import BoardPart, Captions
from generator.problems import Problems, quoted


def will_print(
    part: BoardPart, captions: Captions, wording: BoardWording, problems: Problems
) -> str:
    """A template calls this where it draws labels or a key. It gives nothing to print."""
    if wording.translator.translates:
        _ask_for_words(part, captions, wording)
        _report_too_long(part, captions, wording, problems)
    return ""


def _ask_for_words(part: BoardPart, captions: Captions, wording: BoardWording) -> None:
    for space in part.spaces.values():
        words_on(part, space, wording)
    for route in part.routes:
        words_of(route.fields, part.unprinted, wording)
        for place in route.between if route.in_key else ():
            wording.words(place)
    for entry in captions.key:
        words_of(entry.fields, part.unprinted, wording)
        if entry.is_route:
            wording.words(name_from(first_of(entry.fields, COLOURS)))


def _report_too_long(
    part: BoardPart, captions: Captions, wording: BoardWording, problems: Problems
) -> None:
    """Each error is at the translation of a label's longest text."""
    written_at = wording.translator.written_at
    for words in captions.too_long:
        text = max(re.split("\n| · ", words), key=len)
        at = written_at(text) or written_at(max(text.split(), key=len, default=""))
        problems.error(
            at or part.location,
            f"{quoted(text)} is too long for its place on {quoted(part.id)}, and no key can take "
            "it. Shorten the translation, or make the board or its spaces larger.",
        )
