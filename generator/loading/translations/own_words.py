"""cardmill's own phrases in the language that a game is written in."""

from collections.abc import Mapping

from generator.checks.translations import differences
from generator.files.project_folder import Folder
from generator.loading.translations.cells import SAME_WORDS, is_formula_error, key_of
from generator.loading.translations.table import read_table, without_mark
from generator.model.phrase_catalogue import catalogue
from generator.model.translator import Translator, fill_in
from generator.problems import Problems


class OwnWordsTranslator(Translator):
    """Leaves a game's words as they are, but has the designer's wording for some `phrases`."""

    def __init__(self, language: str, phrases: Mapping[str, str]) -> None:
        super().__init__(language)
        self._phrases = phrases

    def own(self, phrase: str, /, **values: object) -> str:
        if phrase in self._phrases:
            return fill_in(self._phrases[phrase], values)
        return super().own(phrase, **values)


def own_words(folder: Folder, language: str) -> Translator:
    """A wrong row is passed over, so that it stops no build. `validate` reports it."""
    table, phrases = read_table(folder, language, language, Problems()), {}
    for phrase in catalogue() if table.sound else ():
        row = table.by_source.get(key_of(phrase))
        text, is_meant = without_mark(row.translation if row else "")
        text = phrase if text == SAME_WORDS else text
        if text and not is_formula_error(text) and (is_meant or not differences(phrase, text)):
            phrases[phrase] = text
    return OwnWordsTranslator(language, phrases)
