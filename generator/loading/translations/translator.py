"""Gives a game in one of its languages."""

import csv
from pathlib import PurePosixPath

from generator.files.project_folder import Folder, Missing, read_text, shown
from generator.model import Game, Project
from generator.model.translator import Translator, has_words
from generator.model.values import Fields, as_text
from generator.problems import Location, Problems, UsageError, listed, quoted


def in_language(project: Project, game: Game, code: str | None, problems: Problems) -> Game:
    """The game as it prints in a language that it lists. None stands for its first.

    What is wrong with a translation is added to `problems` when its words are asked for.
    """
    if code is None:
        return game
    language = {one.lower(): one for one in game.languages}.get(code.lower().replace("_", "-"))
    if language is None:
        raise UsageError(f"{game.id} has no language {quoted(code)}. {listed(game.languages)}")
    if language == game.languages[0]:
        return game
    return game.worded_by(FileTranslator(Folder(project.folder), language, problems))


class FileTranslator(Translator):
    """Translates from the project's files, and notes all that it is asked."""

    translates = True

    def __init__(self, folder: Folder, language: str, problems: Problems) -> None:
        super().__init__(language)
        self._folder, self._problems = folder, problems
        self._rows: dict[str, str] = {}
        self._written: dict[str, Location] = {}
        path = folder.place_for(f"languages/{language}.csv")
        if path.exists():
            for line, row in enumerate(csv.DictReader(read_text(path).splitlines(True)), 2):
                self._rows[row["Source"]] = row["Translation"]
                self._written[row["Translation"]] = Location(shown(path), line)

    def words(self, source: str, where: Location) -> str:
        if not has_words(source):
            return source
        if not (found := self._rows.get(source.strip())):
            self._problems.error(where, f"{quoted(source)} has no translation.")
        return source if not found or found == "=" else found

    def field(self, fields: Fields, name: str, where: Location) -> str:
        return self.words(as_text(fields[name]), where)

    def markdown(self, name: str, where: Location) -> str:
        twin = str(PurePosixPath(name).with_suffix(f".{self.language}.md"))
        try:
            self._folder.find(twin)
        except Missing:
            self._problems.error(where, f"there is no {twin}.")
            return name
        return twin

    def written_at(self, text: str) -> Location | None:
        return next((at for words, at in self._written.items() if text in words), None)
