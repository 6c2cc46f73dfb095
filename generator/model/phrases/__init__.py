"""The words that cardmill itself prints: on sheets, on boxes and in a rulebook's standard parts.

Each is a whole English phrase with `{names}`, so that a translation may put those in any order.
"""

from generator.model.phrase_catalogue import bundled
from generator.model.phrases.of_a_game import names_on_sheets, phrases_for
from generator.model.phrases.wording import (
    OwnPhrase,
    PieceName,
    in_words,
    own_list,
    printed_name,
    printed_title,
    said,
)

__all__ = [
    "OwnPhrase",
    "PieceName",
    "bundled",
    "in_words",
    "names_on_sheets",
    "own_list",
    "phrases_for",
    "printed_name",
    "printed_title",
    "said",
]
