"""`translate`: gathers all that a project prints, and writes it out for a translator."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.api.projects import GameIds, Source, select
from generator.files.project_folder import Folder, shown
from generator.loading.project import read_project
from generator.loading.sections.languages import parse_language
from generator.model import Game, Project
from generator.problems import Location, Problem, Problems, ProjectError, Refusal, UsageError
from generator.progress import Progress, unwatched

if TYPE_CHECKING:
    from generator.loading.translations.translator import FileTranslator
    from generator.loading.translations.updating import LanguageUpdate


@dataclass(frozen=True)
class Translation:
    """What `translate` did. Of the `rows` that the games print, `left` have no translation yet.

    `copies` are Markdown files that wait to be translated, and `problems` are what is wrong with
    the translations that exist. `confirmed` were accepted as still right. `unlisted` has each game
    whose `languages` lacks this one.
    """

    language: str
    file: Path
    rows: int
    added: int
    left: int
    confirmed: Sequence[Location]
    copies: Sequence[Path]
    problems: Sequence[Problem]
    unlisted: Sequence[Game]

    def to_json(self) -> dict[str, Any]:
        counts = ("language", "rows", "added", "left")
        return {name: getattr(self, name) for name in counts} | {
            "confirmed": len(self.confirmed),
            "file": shown(self.file),
            "copies": list(map(shown, self.copies)),
            "problems": [problem.to_json() for problem in self.problems],
            "unlisted": [game.id for game in self.unlisted],
        }


def translate(
    project: Source = None,
    games: GameIds = None,
    *,
    language: str,
    still_right: bool = False,
    progress: Progress = unwatched,
) -> Translation:
    """Writes or updates languages/LANGUAGE.csv, for the games named or those that list it.

    With `still_right`, each translation whose source has changed is accepted as it is.
    """
    from generator.loading.translations.translator import FileTranslator
    from generator.loading.translations.updating import LanguageUpdate

    try:
        code = parse_language(language)
    except Refusal as refusal:
        raise UsageError(str(refusal)) from refusal
    project, chosen, unlisted = _games_to_translate(project, games, code)
    folder, wrong, update = Folder(project.folder), Problems(), None
    for game in chosen:
        asked = FileTranslator(folder, game, code, wrong, reports_missing=False)
        if not (asked.table.sound and asked.record.sound):
            raise ProjectError(wrong)
        update = update or LanguageUpdate(asked, project.games, still_right=still_right)
        update.take(game, asked, is_whole=_gather(project, game, asked, progress))
    assert update
    _save(update)
    settled = set(update.settled)
    return Translation(
        language=code,
        file=update.table.path,
        rows=len(update.needed),
        added=update.added,
        left=sum(not row.translation for row in update.needed.values()),
        confirmed=tuple(dict.fromkeys(one.location for one in update.settled)),
        copies=tuple(update.copies),
        problems=tuple(one for one in wrong if one not in settled),
        unlisted=unlisted,
    )


def record_sources(games: Sequence[Game]) -> None:
    """Records what the translations that were just built were made from, as `translate` does."""
    from generator.editing.saving import Rewrite, save
    from generator.loading.translations.translator import FileTranslator
    from generator.loading.translations.updating import with_new_sources

    asked = {one.id: one.translator for one in games if isinstance(one.translator, FileTranslator)}
    if asked and (change := with_new_sources(asked)):
        with suppress(Refusal):  # a project that cannot be written to can still be printed
            save([Rewrite(shown(change.path), *change)])


def _games_to_translate(
    source: Source, games: GameIds, code: str
) -> tuple[Project, list[Game], list[Game]]:
    """The project, its games as they are once they list the language, and those that do not."""
    project, chosen, _ = select(source, games)
    if not games:
        listing = [game for game in chosen if code in game.languages]
        # A game that is written in the language has only our own words to translate.
        chosen = [game for game in listing if code != game.languages[0]] or listing or chosen
    unlisted = [game for game in chosen if code not in game.languages]
    if unlisted:
        project = read_project(project.file, language=code)
    project, chosen, problems = select(project, [game.id for game in chosen])
    problems.raise_errors()
    return project, chosen, unlisted


def _gather(project: Project, source: Game, asked: "FileTranslator", progress: Progress) -> bool:
    """Asks for all that the game can print. False if a translation kept anything from drawing.

    Raises ProjectError if the game cannot be drawn in its own language either.
    """
    from generator.export.labels import ask_for_labels
    from generator.loading.translations.editions import ask_for_own_words
    from generator.model.phrases import printed_name

    if asked.language == source.languages[0]:
        ask_for_own_words(source, asked)
        return True
    game, problems = source.worded_by(asked), Problems()
    _draw(project, game, [None, *game.players], problems, progress, low_ink=False)
    in_colour = len(asked.uses)
    _draw(project, game, [None], problems, progress, low_ink=True)
    if len(asked.uses) > in_colour:  # low ink seldom has words of its own
        _draw(project, game, game.players, problems, progress, low_ink=True)
    if problems.error_count:
        _draw(project, source, [None], Problems(), progress, low_ink=False).raise_errors()
    ask_for_own_words(game, asked)
    for component in game.components:  # for bookmarks
        if not component.part_of and len(game.components) > 1:
            printed_name(component, asked)
    asked.from_now_on_optional()
    ask_for_labels(game)
    return not problems.error_count


def _draw(
    project: Project,
    game: Game,
    player_counts: Sequence[int | None],
    problems: Problems,
    progress: Progress,
    *,
    low_ink: bool,
) -> Problems:
    from generator.export.pnp.editions import check_cover
    from generator.press.faces.session import RenderSession
    from generator.press.kit.plan import plan_kit
    from generator.press.options import PrintOptions

    with RenderSession(project.folder, low_ink=low_ink, progress=progress, dry=True) as session:
        for players in player_counts:
            plan = plan_kit(session, game, PrintOptions(players=players, low_ink=low_ink), problems)
            if players is None:  # a build can do without the cover, so its errors stop nothing
                check_cover(plan, Problems())
    return problems


def _save(update: "LanguageUpdate") -> None:
    from generator.editing.saving import Rewrite, save

    try:
        changes = [one for one in update.contents() if one.before != one.after]
        save([Rewrite(shown(one.path), *one) for one in changes])
    except Refusal as refusal:
        raise ProjectError.at(Location(shown(update.table.path)), str(refusal)) from refusal
