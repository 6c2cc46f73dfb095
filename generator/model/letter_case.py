"""Capital and small letters, in the languages whose rules are not those that Python has."""

import re
import unicodedata
from typing import TypeVar

from generator.model.language_codes import base_language

Text = TypeVar("Text", bound=str)

_DOTTED = {"upper": "i", "title": r"\bi", "capitalize": "^i", "lower": "(?!)"}
"""For each change of case, the letters i that become capitals."""


def ready_for(change: str, text: Text, language: str) -> Text:
    """The text, such that "upper", "lower", "title" or "capitalize" will get it right.

    Turkish keeps the dot on a capital i, and Greek drops its accents in words of capitals.
    """
    language = base_language(language)
    if language in ("tr", "az") and change in _DOTTED:
        small = str(text).replace("I", "ı").replace("İ", "i")
        return type(text)(re.sub(_DOTTED[change], "İ", small))
    if language == "el" and change == "upper":
        apart = re.sub("(?<=[α-ωΑ-Ω])(\u0308?)\u0301", r"\1", unicodedata.normalize("NFD", text))
        return type(text)(unicodedata.normalize("NFC", apart))
    return text
