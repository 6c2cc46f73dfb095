"""Brings a language's files up to date with all that a translator was asked."""

from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from generator import limits
from generator.files.project_folder import read_bytes, shown
from generator.loading.translations.cells import SAME_WORDS, key_of
from generator.loading.translations.editions import VIRTUAL_TABLES
from generator.loading.translations.record import FieldSources
from generator.loading.translations.table import TranslationRow, TranslationTable
from generator.loading.translations.translator import FileTranslator, SourceUse
from generator.loading.translations.where import (
    MODEL_MADE,
    OPTIONAL,
    OWN_WORDS,
    UNUSED,
    as_note,
    is_the_designers,
    notes_in,
    with_note,
)
from generator.model import Game
from generator.model.language_codes import base_language
from generator.model.phrases import bundled, phrases_for
from generator.problems import Location, Problem, ProjectError


class NewContent(NamedTuple):
    """A file's bytes as they were read, and as they should be. None stands for no file."""

    path: Path
    before: bytes | None
    after: bytes | None


class LanguageUpdate:
    """One language's files in memory, which each game of the project brings up to date in turn.

    `needed` has the rows that these games print. `settled` has the errors that `still_right`
    answered, and `copies` each Markdown file that is not translated yet, with its source.
    """

    def __init__(
        self, first: FileTranslator, game_ids: Container[str], *, still_right: bool
    ) -> None:
        self.table, self._record, self._still_right = first.table, first.record, still_right
        self._game_ids = game_ids
        self.needed: dict[str, TranslationRow] = {}
        self.copies: dict[Path, Path] = {}
        self.settled: list[Problem] = []
        self.added = 0

    def take(self, game: Game, asked: FileTranslator, *, is_whole: bool) -> None:
        """Unless the game `is_whole`, some of it failed to draw, and was not asked for."""
        self._take_rows(game, asked)
        before = {} if is_whole else self._record.fields.get(game.id, {})
        now = self._sources_of_twins(asked)
        self._record.fields[game.id] = {
            name: before.get(name, {}) | now.get(name, {}) for name in before | now
        }
        for name, pair in asked.files.items():
            if pair.translation is not None or pair.has_words:
                self._record.files[name] = pair.record(still_right=self._still_right)
            if pair.is_untranslated:
                self.copies[pair.path] = pair.source_path
        self.settled += asked.stale if self._still_right else ()

    def _take_rows(self, game: Game, asked: FileTranslator) -> None:
        phrases, optional = phrases_for(game), phrases_for(game, VIRTUAL_TABLES)
        # Ours come last, whether or not a template has asked for them. English needs none.
        uses = {key: use for key, use in asked.uses.items() if use.place != OWN_WORDS}
        ours = [use.source for use in asked.uses.values() if use.place == OWN_WORDS]
        is_english = base_language(asked.language) == "en"
        if not is_english or asked.language == game.languages[0]:
            ours = phrases + ours
        for phrase in ours:
            use = SourceUse(phrase, OWN_WORDS, is_optional=phrase in optional)
            uses.setdefault(key_of(phrase), use)
        for key, use in uses.items():
            if is_new := key not in self.table.by_source:
                self.table.add(TranslationRow(use.source))
            row = self.table.by_source[key]
            note = f"{use.place} and elsewhere" if use.elsewhere else use.place
            if use.place == OWN_WORDS and (made := bundled(use.source, asked.language)):
                others = with_note(row.where, game.id, "")
                row.translation = row.translation or made * (not is_the_designers(others))
                if row.translation == made:
                    note += MODEL_MADE
                elif row.translation and MODEL_MADE in row.where:
                    note += f"{MODEL_MADE} at first"  # either it or our wording has changed since
            elif use.place == OWN_WORDS and is_english:
                row.translation = row.translation or SAME_WORDS
            elif asked.is_borrowed(row):
                row.translation = ""
            if row.translation or not use.is_optional:
                self.needed[key] = row
                self.added += is_new
            note += OPTIONAL * use.is_optional
            for name, old in notes_in(row.where).items():
                if name not in self._game_ids and old == as_note(note):  # the game's former name
                    row.where = with_note(row.where, name, "")
            row.where = with_note(row.where, game.id, note)
        _mark_unused(self.table, game.id, uses.keys())

    def _sources_of_twins(self, asked: FileTranslator) -> FieldSources:
        """A twin whose source has changed keeps its old one, or a second run would hide that."""
        record: FieldSources = {}
        for name, texts in asked.twins.items():
            for text, sources in texts.items():
                olds = (asked.old_sources(name, text, one) for one in sources)
                kept = None if self._still_right else next(filter(None, olds), None)
                record.setdefault(name, {})[text] = sorted(set(kept or sources))
        return record

    def contents(self) -> Iterator[NewContent]:
        table, data = self.table, self.table.as_bytes()
        if len(table.rows) > limits.TRANSLATIONS or len(data) > limits.TEXT_FILE_BYTES:
            raise ProjectError.at(
                Location(shown(table.path)),
                f"this would be past the limit of {limits.TRANSLATIONS:,} rows or "
                f"{limits.TEXT_FILE_BYTES // limits.MEGABYTE} MB. Delete the rows that are no "
                "longer used, or split the project.",
            )
        yield NewContent(table.path, table.data, data)
        yield NewContent(self._record.path, self._record.data, self._record.as_bytes())
        for path, source in self.copies.items():
            if not path.exists():
                yield NewContent(path, None, read_bytes(source))


def with_new_sources(translators: Mapping[str, FileTranslator]) -> NewContent | None:
    """The record, with what these games have printed in one language. None if that is no news."""
    record = next(iter(translators.values())).record
    before = record.as_bytes()
    for game_id, asked in translators.items():
        for name, texts in asked.twins.items():
            known = record.fields.setdefault(game_id, {}).setdefault(name, {})
            for text, sources in texts.items():
                known[text] = sorted({*known.get(text, ()), *sources})
        for name, pair in asked.files.items():
            if pair.translation is not None:
                record.files[name] = pair.record(still_right=False)
    after = record.as_bytes()
    return NewContent(record.path, record.data, after) if after != before else None


def _mark_unused(table: TranslationTable, game_id: str, used: Iterable[str]) -> None:
    """Marks the rows that the game no longer prints. One with nothing of a person's in it goes."""
    keys, kept = set(used), []
    for row in table.rows:
        notes = notes_in(row.where)
        note, key = notes.pop(game_id, None), key_of(row.source)
        if key and key not in keys and (note is not None or not notes):
            others_use_it = any(not one.startswith(UNUSED) for one in notes.values())
            is_bare = not row.translation and row.others.keys() <= set(table.columns)
            if note is not None and is_bare and not with_note(row.where, game_id, ""):
                if table.by_source.get(key) is row:
                    del table.by_source[key]
                continue
            marked = UNUSED + (note or "added by you").removeprefix(UNUSED)
            row.where = with_note(row.where, game_id, "" if others_use_it else marked)
        kept.append(row)
    table.rows = kept
