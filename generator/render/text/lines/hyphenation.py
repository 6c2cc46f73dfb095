"""Puts soft hyphens into long words, by the rules of a language."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from generator.model.language_codes import base_language
from generator.render.text.lines.line_breaking import SOFT_HYPHEN
from generator.render.text.spans import Paragraph
from generator.render.text.text_style import TextStyle

DICTIONARIES = {
    "af": "af_ZA", "be": "be_BY", "ca": "ca", "da": "da_DK", "de": "de_DE", "de-at": "de_AT",
    "de-ch": "de_CH", "el": "el_GR", "en": "en_US", "en-gb": "en_GB", "es": "es", "et": "et_EE",
    "fr": "fr", "hr": "hr_HR", "hu": "hu_HU", "is": "is", "it": "it_IT", "lt": "lt",
    "mn": "mn_MN", "pl": "pl_PL", "pt": "pt_BR", "sl": "sl_SI", "sq": "sq_AL", "sr": "sr",
    "sr-latn": "sr_Latn", "sv": "sv", "zu": "zu_ZA",
}  # fmt: skip
"""Those of pyphen's dictionaries whose own notice offers a licence other than the GPL.

Its others are under the GPL alone, as pt_PT is, or come with no notice, and are never opened.
"""

_WORD = re.compile(rf"(?:[^\W\d_]|{SOFT_HYPHEN})+")
_FEWEST_LETTERS, _MOST_LETTERS = 7, 100
_LETTERS_AT_AN_END = 3
_COMPOUND_LETTERS = 20
"""With no language stated, a word this long is taken for a compound, and broken as in German."""


def hyphenated(
    paragraphs: Sequence[Paragraph], language: str, wider_than: float = 0
) -> list[Paragraph]:
    """The paragraphs, with soft hyphens in each word that is wider than this and has none."""
    code = language.lower() or "de"
    dictionary = DICTIONARIES.get(code) or DICTIONARIES.get(base_language(code))
    fewest = _FEWEST_LETTERS if language else _COMPOUND_LETTERS

    def marked(text: str, text_style: TextStyle) -> str:
        def mark(found: re.Match[str]) -> str:
            word = found[0]
            is_long = fewest <= len(word) <= _MOST_LETTERS and text_style.width(word) > wider_than
            return _broken(word, dictionary) if dictionary and is_long else word

        return _WORD.sub(mark, text)

    return [
        replace(one, spans=[(marked(*span), span[1]) for span in one.spans]) for one in paragraphs
    ]


@lru_cache(maxsize=20_000)
def _broken(word: str, dictionary: str) -> str:
    if SOFT_HYPHEN in word or len(word.lower()) != len(word):
        return word
    import pyphen

    rules = pyphen.Pyphen(lang=dictionary, left=_LETTERS_AT_AN_END, right=_LETTERS_AT_AN_END)
    # A break with `data` would change the word's spelling, as some do in Hungarian.
    breaks = [at for at in rules.positions(word) if not at.data]
    return SOFT_HYPHEN.join(word[start:end] for start, end in pairwise([0, *breaks, len(word)]))
