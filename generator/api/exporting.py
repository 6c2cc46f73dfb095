"""`export`: the stages from a project to a target's files, with a build's checks and faces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from generator.api.projects import GameIds, Source, check_decks_and_rules, choose, folder_of
from generator.checks.selection import Selection, Texts
from generator.export.contents import Contents
from generator.export.credits import write_credit
from generator.export.empty import why_empty
from generator.export.folder import SELECTION, ExportFolder, folder_for_selection
from generator.export.job import ExportJob
from generator.export.labels import ExportLabels
from generator.export.options import ExportOptions
from generator.export.print_shop.profile import PressProfile
from generator.export.targets import TARGETS
from generator.files.atomic_output import Output, recover
from generator.files.project_folder import shown
from generator.loading.translations import in_language
from generator.model import Game, Project
from generator.model.options import checked_options, flag_of, one_of
from generator.press.faces.printables import faces_of
from generator.press.faces.session import RenderSession
from generator.problems import Problem, Problems, UsageError, listed
from generator.progress import Progress, unwatched


@dataclass(frozen=True)
class Exported:
    """What was written for one game. `reading_notes` are about its spreadsheets."""

    folder: Path
    files: int
    cards: int
    pieces: int
    notes: Sequence[str]
    reading_notes: Sequence[str] = ()


def export(
    target: str,
    project: Source = None,
    games: GameIds = None,
    *,
    out: Path = Path("output"),
    players: int | None = None,
    given: Mapping[str, object] | None = None,
    low_ink: bool = False,
    decks: Texts = None,
    where: Texts = None,
    language: str | None = None,
    progress: Progress = unwatched,
) -> tuple[list[Exported], Sequence[Problem]]:
    """Checks the games, then writes the target's files. `given` has values for `ExportOptions`."""
    target = one_of("target", tuple(TARGETS))(target)
    row, options = TARGETS[target], _checked(target, players, given or {})

    # 1. Put right what a killed run left, and read the project.
    recover(out)
    project, chosen, selection, problems = choose(
        project, games, players=players, decks=decks, where=where, language=language
    )
    narrowed = [selection.narrowed(game) for game in chosen] if selection else chosen
    only = selection.cards if selection else None

    # 2. Check what the decks are made of, and that the target can take them.
    for game, part in zip(chosen, narrowed, strict=True):
        check_decks_and_rules(project, game, players, problems)
        if row.check:
            row.check(part, players, problems)

    if row.bleed_for:
        options = replace(options, bleed=max(map(row.bleed_for, narrowed)))

    with RenderSession(
        project.folder,
        bleed=options.bleed,
        low_ink=low_ink,
        picture_dpi=options.dpi,
        progress=progress,
    ) as session:
        # 3. Draw and check the faces.
        drawn = [session.draw(game, players, problems, only) for game in chosen]
        if row.check_faces:
            faces = faces_of(item for printables in drawn for item in printables)
            row.check_faces(faces, options, problems)

        # 4. Stop here if any game has an error, or there is nothing to write.
        problems.raise_errors()
        _check_for_contents(target, narrowed, players, problems)
        problems.raise_errors()

        # 5. Write each game's files and its manifest.
        written = []
        with Output(out) as output:
            for game, part, printables in zip(chosen, narrowed, drawn, strict=True):
                path = folder_of(out, game, language) / target
                others = game.languages[1:] if row.is_whole_kit and not language else ()
                lacking = Problems()
                folder = ExportFolder(folder_for_selection(path) if selection else path, output)
                job = ExportJob(
                    part,
                    printables,
                    options,
                    folder,
                    progress,
                    problems,
                    session,
                    [game, *(in_language(project, game, code, problems) for code in others)],
                    only,
                    _labels(project, game, language, lacking),
                )
                contents = row.write(job)
                # A label is on no face, so one that stays as it was written spoils nothing.
                problems.extend(replace(problem, severity="warning") for problem in lacking)
                if not row.is_whole_kit:
                    credit_notes = write_credit(job, is_printed=row.is_printed)
                    contents = replace(contents, notes=[*contents.notes, *credit_notes])
                edited = folder.finish(_manifest(target, game, options, selection, contents))
                written.append(_summary(game, folder, contents, edited))
            problems.raise_errors()  # a target finds some only as it writes

    return written, tuple(problems)


def _labels(project: Project, game: Game, language: str | None, lacking: Problems) -> ExportLabels:
    translator, quiet = (
        in_language(project, game, language, problems).translator
        for problems in (lacking, Problems())
    )
    return ExportLabels(translator, quiet)


def _check_for_contents(
    target: str, games: Sequence[Game], players: int | None, problems: Problems
) -> None:
    """Reports each game that has nothing for the target: as an error, if none has anything."""
    reasons = [(game, why_empty(target, game, players)) for game in games]
    report = problems.error if all(reason for _, reason in reasons) else problems.warn
    for game, reason in reasons:
        if reason:
            report(game.location, f"there is nothing to export: {reason}")


def _manifest(
    target: str, game: Game, options: ExportOptions, selection: Selection | None, contents: Contents
) -> dict[str, object]:
    about: dict[str, object] = {"game": game.id, "target": target, "players": options.players}
    about |= {key: getattr(options, name) for name, key in TARGETS[target].in_manifest.items()}
    if game.translator.translates:
        about["language"] = game.translator.language
    if selection:
        about[SELECTION] = {"decks": selection.decks, "where": selection.where}
    about |= contents.in_manifest
    about["cards"] = contents.for_manifest(game)
    return about


def _summary(
    game: Game, folder: ExportFolder, contents: Contents, edited: Sequence[Path]
) -> Exported:
    cards = sum(one.quantity for one in contents.items if not one.printable.is_piece)
    pieces = sum(one.quantity for one in contents.items if one.printable.is_piece)
    notes = [
        f"{shown(path)} is not part of this export. You edited it, so it stays." for path in edited
    ]
    notes += contents.notes
    return Exported(folder.path, len(folder.files), cards, pieces, notes, game.notes)


def _checked(target: str, players: int | None, given: Mapping[str, object]) -> ExportOptions:
    for option in given:
        targets = [name for name, row in TARGETS.items() if option in row.options]
        if target not in targets:
            raise UsageError(f"{flag_of(option)} is for {listed(targets)} only. Leave it out.")
    defaults = {"players": players, "bleed": TARGETS[target].bleed, "cmyk": "profile" in given}
    options = checked_options(ExportOptions, {**defaults, **given})
    if options.profile:
        PressProfile(options.profile)  # refuses a bad one before anything is drawn
    return options
