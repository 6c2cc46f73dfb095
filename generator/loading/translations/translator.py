"""Translates a game's words from the project's files, and checks each translation that is used."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from generator.checks.translations import differences, keyword_key, names_in, with_keywords_renamed
from generator.files.project_folder import Folder
from generator.loading.translations.cells import (
    SAME_WORDS,
    is_formula_error,
    key_of,
    without_copied_guard,
)
from generator.loading.translations.markdown import MarkdownPair, twin_name
from generator.loading.translations.missing import (
    former_row,
    in_full,
    missing_problem,
    written_values,
)
from generator.loading.translations.record import FieldSources, read_record
from generator.loading.translations.table import AS_MEANT, TranslationRow, read_table, without_mark
from generator.loading.translations.where import MODEL_MADE, OWN_WORDS, TextPlaces, is_the_designers
from generator.model import Game
from generator.model.language_codes import base_language
from generator.model.phrases import bundled
from generator.model.translator import Translator, fill_in, has_words
from generator.model.twins import Twin, twins_of
from generator.model.values import Fields, ValueList, ValueMapping, as_text
from generator.problems import Location, Problem, Problems, Refusal, quoted

_MOST_MISSING = 10
_N = re.compile(r"(?<!\\)\bN\b")


@dataclass(slots=True)
class SourceUse:
    """A text that needs a row, the first place that prints it, and whether others do."""

    source: str
    place: str
    elsewhere: bool = False
    is_optional: bool = False


class _Given(NamedTuple):
    """A translation as it prints, and where it was written."""

    text: str
    location: Location | None = None


class FileTranslator(Translator):
    """Translates one game. What it is asked is noted in `uses`, `twins` and `files`.

    A text whose translation is missing or wrong is given back as it is, so that one run reports
    them all.
    """

    translates = True

    def __init__(
        self,
        folder: Folder,
        game: Game,
        language: str,
        problems: Problems,
        *,
        reports_missing: bool = True,
    ) -> None:
        super().__init__(language)
        self._folder, self._game, self._problems = folder, game, problems
        self._source_language = next(iter(game.languages), "")
        self.table = read_table(folder, language, self._source_language, problems)
        self.record = read_record(folder, language, problems)
        self.uses: dict[str, SourceUse] = {}
        self.twins: FieldSources = {}
        self.files: dict[str, MarkdownPair] = {}
        self._given: dict[tuple[str, Twin | None], _Given] = {}
        self.stale: list[Problem] = []
        """The errors that `translate --still-right` answers."""
        self._missing = 0
        self._is_optional = False
        self._reports_missing = reports_missing and self.table.sound

    def words(self, source: str, where: Location) -> str:
        return self._value(source, where, "")

    def field(self, fields: Fields, name: str, where: Location) -> str:
        return self._value(fields[name], where, name)

    def preview(self, source: str) -> str:
        text, twin = as_text(source), twins_of(source).get(self.language)
        row = self.table.by_source.get(key_of(text)) if has_words(text) else None
        written = twin.text if twin and twin.fits else row.translation if row else ""
        return _in_place_of(text, self._printed(text, written))

    def own(self, phrase: str, /, **values: object) -> str:
        row = self.table.by_source.get(key_of(phrase))
        ours = bundled(phrase, self.language)
        if base_language(self.language) == "en" or self.language == self._source_language:
            ours = ours or phrase
        # A card may be called "Cover", and mean something else by it.
        is_reworded = row and row.translation and not is_the_designers(row.where, self._game.id)
        if ours is None or (is_reworded and key_of(phrase) not in self._values):
            ours = self._value(phrase, Location("", None, (self._game.id, OWN_WORDS)), "")
        return fill_in(ours, values)

    def markdown(self, name: str, where: Location) -> str:
        twin = twin_name(name, self.language, self._source_language)
        if twin not in self.files:
            try:
                source, path = self._folder.find(name), self._folder.place_for(twin)
                pair = MarkdownPair.read(source, path, self.record.files.get(twin))
            except Refusal as refusal:
                self._problems.error(where, str(refusal))
                return name
            self.files[twin] = pair
            if pair.is_stale and not pair.is_copy:
                self._report_stale(pair.stale_problem(self.language))
            if self._reports_missing or not pair.is_untranslated:
                found = pair.problems(self.language, lambda text: self._renamed(text, pair.source))
                self._problems.extend(found)
        return name if self.files[twin].translation is None else twin

    def with_source_keywords(self, text: str) -> str:
        return self._renamed(text, " ".join(f"{{{name}}}" for name in self._game.keywords))

    def written_at(self, text: str) -> Location | None:
        part = text.strip()
        given = [one for one in self._given.values() if one.location and part in one.text]
        whole = (one for one in given if one.text.strip() == part)
        return next(whole, given[-1]).location if given and part else None

    def is_borrowed(self, row: TranslationRow, where: Location | None = None) -> bool:
        """Whether a designer's text would get what cardmill filled in for a phrase of its own."""
        if MODEL_MADE not in row.where or (where and where.subject[-1:] == (OWN_WORDS,)):
            return False
        is_as_made = row.translation == bundled(row.source, self.language)
        return is_as_made and not is_the_designers(row.where, self._game.id)

    def from_now_on_optional(self) -> None:
        """What is asked from now on is on no paper. It gets a row, but none of it is reported."""
        self._problems, self._is_optional = Problems(), True

    def old_sources(self, name: str, translation: str, source: str) -> list[str]:
        """What a twin was made from, if that is not its source of today. All three are keys."""
        recorded = self.record.fields.get(self._game.id, {}).get(name, {}).get(translation, [])
        return [] if source in recorded else recorded

    def _value(self, value: object, where: Location, name: str) -> str:
        if isinstance(value, tuple | list | Mapping):
            return as_text(self._items(value, where, name))
        text, twin = str(value), twins_of(value).get(self.language)
        if twin is None:
            if not has_words(text):
                return text
            self._note(text, where, name)
        if (text, twin) not in self._given:
            given = self._from_twin(text, twin) if twin else self._from_row(text, where)
            self._given[text, twin] = given._replace(text=_in_place_of(text, given.text))
        return self._given[text, twin].text

    def _items(self, value: object, where: Location, name: str) -> ValueList | ValueMapping | str:
        if isinstance(value, Mapping):
            return ValueMapping(
                (self._value(key, where, name), self._items(item, where, name))
                for key, item in value.items()
            )
        if isinstance(value, tuple | list):
            return ValueList(self._items(item, where, name) for item in value)
        return self._value(value, where, name)

    def _note(self, text: str, where: Location, name: str) -> None:
        key = key_of(text)
        use = self.uses.get(key)
        if use and (use.elsewhere or self._is_optional):
            return
        place = self._places.of(text, where, name)
        if use:
            use.elsewhere = use.place != place
        else:
            self.uses[key] = SourceUse(text.strip(), place, is_optional=self._is_optional)

    def _from_row(self, source: str, where: Location) -> _Given:
        key = key_of(source)
        row = self.table.by_source.get(key)
        if row and row.translation and row.location and not self.is_borrowed(row, where):
            subject = where.subject or (self._game.id,)
            at = Location(row.location.file, row.location.line, subject, row.location.cell)
            return self._checked(source, row.translation, at, "this translation")
        self._missing += self._reports_missing
        if 0 < self._missing <= _MOST_MISSING:
            place = self.uses[key].place
            former = None
            if place != OWN_WORDS:
                in_use = self._values | self.uses.keys()
                former = former_row(self.table, self._game.id, source, place, in_use)
            problem = missing_problem(self.table, self.language, source, where, former)
            self._problems.extend([problem])
        elif self._missing == _MOST_MISSING + 1:
            self._problems.error(
                self._game.location,
                f"more texts have no translation into {self.language}. To list them all, run "
                f'"cardmill translate {self.language}".',
            )
        return _Given(source)

    def _from_twin(self, source: str, twin: Twin) -> _Given:
        name, at = twin.name, twin.location
        if not twin.fits:
            text = f"{quoted(name)} must have one item for each of its source's, in the same order."
            self._problems.error(at, f"{text} Add or remove some.")
            return _Given(source)
        given = self._checked(source, twin.text, at, name)
        if twin.text != SAME_WORDS:
            key, translation = key_of(source), key_of(twin.text)
            self.twins.setdefault(name, {}).setdefault(translation, []).append(key)
            # One that is wrong anyway needs no second error.
            if given.location and (old := self.old_sources(name, translation, key)):
                # A new card that was copied from another is as likely to be wrong as an edited one.
                copied = ", or it was copied from another card" * (old[0] in self._values)
                text = (
                    f"the source of {name} has changed{copied}: "
                    f"{in_full(twin.text)} was made from {in_full(old[0])}, not {in_full(source)}. "
                    "Translate it again. If it is still right, run "
                    f'"cardmill translate {self.language} --still-right".'
                )
                self._report_stale(Problem("error", at, text))
                return _Given(source)
        return given

    def _report_stale(self, problem: Problem) -> None:
        self.stale.append(problem)
        self._problems.extend([problem])

    def _checked(self, source: str, written: str, at: Location, what: str) -> _Given:
        if is_formula_error(written) and written != source:
            self._problems.error(
                at,
                f"the spreadsheet took {what} for a formula, and saved {written}. Type it again, "
                "with an apostrophe in front, like '+1.",
            )
            return _Given(source)
        text = self._printed(source, written)
        found = differences(source, text)
        if key_of(source) in self._texts_with_n and not _N.search(text):
            found.lacks.append("the N that stands for its number")
        is_own = at.subject[-1:] == (OWN_WORDS,)
        # cardmill's own words are not rich text, so a new name in braces would print as typed.
        may_be_meant = not (is_own and any("{" in one for one in found.adds))
        if found and not (may_be_meant and without_mark(written)[1]):
            way_out = f" If that is meant, end it with {AS_MEANT}." if may_be_meant else ""
            self._problems.error(
                at,
                f"{what} {found}: it gives {in_full(source)} as {in_full(written)}. Correct it."
                f"{way_out}",
            )
            return _Given(source)
        return _Given(text, at)

    def _printed(self, source: str, written: str) -> str:
        text = "\n".join(line.rstrip() for line in without_mark(written)[0].split("\n"))
        if text in ("", SAME_WORDS):
            return source
        return self._renamed(without_copied_guard(text, source), source)

    def _renamed(self, text: str, source: str) -> str:
        """A translation with its keywords by their source names, but for the names of `source`."""
        if "{" not in text or not self._keywords:
            return text
        kept = names_in(source)
        names = {words: name for words, name in self._keywords.items() if words not in kept}
        return with_keywords_renamed(text, names)

    @cached_property
    def _keywords(self) -> dict[str, str]:
        """Each keyword's source name, by the words of its translated one."""
        rows = ((name, self.table.by_source.get(key_of(name))) for name in self._game.keywords)
        return {keyword_key(without_mark(row.translation)[0]): name for name, row in rows if row}

    @cached_property
    def _texts_with_n(self) -> set[str]:
        pairs = (pair for pair in self._game.keywords.items() if _N.search(pair[0]))
        return {key_of(text) for pair in pairs for text in pair if _N.search(text)}

    @cached_property
    def _places(self) -> TextPlaces:
        return TextPlaces(self._game)

    @cached_property
    def _values(self) -> set[str]:
        return {key_of(value) for value in written_values(self._game) if isinstance(value, str)}


def _in_place_of(source: str, translation: str) -> str:
    """The translation, with the space that stands round its source."""
    before, _, after = source.partition(source.strip()) if source.strip() else ("", "", "")
    return f"{before}{translation.strip()}{after}"
