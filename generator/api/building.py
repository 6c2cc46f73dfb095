"""`build`: the stages from a project to the PDFs of its kits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from generator.api.projects import GameIds, Source, check_decks_and_rules, choose, folder_of, select
from generator.checks.selection import Texts
from generator.files.atomic_output import Output, recover
from generator.press.options import PrintKeywords, PrintOptions
from generator.problems import Problem, UsageError
from generator.progress import Progress, unwatched

if TYPE_CHECKING:
    from generator.press.kit.build import BuiltKit


@dataclass(frozen=True)
class Build:
    """The result of a build, with a kit in `runs` for each game.

    `problems` holds only warnings, since errors are raised. `notes` say what was skipped or assumed
    in reading spreadsheets.
    """

    runs: Sequence["BuiltKit"]
    problems: Sequence[Problem]
    notes: Sequence[str] = ()

    @property
    def files(self) -> list[Path]:
        return [file.path for kit in self.runs for file in kit.files]


def build(
    project: Source = None,
    games: GameIds = None,
    *,
    out: str | Path = "output",
    decks: Texts = None,
    where: Texts = None,
    settings: Mapping[str, object] | None = None,
    language: str | None = None,
    changed: bool = False,
    mark_printed: bool = False,
    progress: Progress = unwatched,
    **printing: Unpack[PrintKeywords],
) -> Build:
    """Checks the games, then writes their PDFs. On any error it raises, and writes nothing.

    `printing` takes the fields of `PrintOptions`. One that is left out, or None, has its default,
    or with `changed`, its value in the printed kit.

    A `language` has a folder of its own, with its own record of what is printed.

    `decks` and `where` write a selection, on sheets like the last full build's, and leave the kit
    and its record alone. `mark_printed` without `changed` draws nothing: it counts the sheets that
    are waiting as printed.
    """
    from generator.press.faces.session import RenderSessions
    from generator.press.kit.build import write_changes, write_full_kit, write_selection
    from generator.press.kit.inherited import options_as_printed, options_for_selection
    from generator.press.kit.plan import plan_kit, plan_selection

    given = {name: value for name, value in printing.items() if value is not None}
    # Corners alone will do if the last full build had the cutter, which is known only later.
    follows = changed or decks or where or mark_printed
    options = PrintOptions.checked(given | {"corners": None} if follows else given)
    if mark_printed and settings:
        raise UsageError(
            "A build with --set is a trial, and never counts as printed. To keep the change, make "
            "it in cards.yaml. Otherwise leave out --mark-printed."
        )
    if mark_printed and not changed:
        if decks or where:
            raise UsageError(
                "--mark-printed accepts all the sheets that are waiting, as they were written. "
                "Leave out --deck and --where."
            )
        return _mark_printed(project, games, Path(out), language)
    if changed and (decks or where):
        raise UsageError(
            "--changed keeps the whole kit up to date, so it cannot go with --deck or --where. "
            "Leave out one or the other."
        )

    # 1. Put right what a killed run left, and read the project.
    recover(Path(out))
    project, chosen, selection, problems = choose(
        project,
        games,
        players=options.players,
        decks=decks,
        where=where,
        settings=settings,
        language=language,
    )
    with RenderSessions(project.folder, progress) as sessions:
        plans = []
        for game in chosen:
            folder = folder_of(Path(out), game, language)
            if changed:
                options = options_as_printed(folder, given, problems)
            elif selection:
                picked = selection.narrowed(game)
                options = options_for_selection(folder, given, game, picked)
            # 2. Check what the decks are made of.
            check_decks_and_rules(project, game, options.players, problems)
            # 3. Draw and check the faces, lay out the sheets, and set the rulebook.
            session = sessions.for_options(options)
            if selection:
                plans.append(plan_selection(session, game, options, selection.cards, problems))
            else:
                plans.append(plan_kit(session, game, options, problems))

        # 4. Stop here if any game has an error.
        problems.raise_errors()

        # 5. Write the PDFs, and the record of what they hold.
        kits = []
        with Output(Path(out)) as output:
            for plan in plans:
                folder = folder_of(Path(out), plan.game, language)
                if selection:
                    kit = write_selection(plan, output, folder, problems)
                elif changed:
                    kit = write_changes(
                        plan,
                        output,
                        folder,
                        problems,
                        is_trial=bool(settings),
                        mark_printed=mark_printed,
                    )
                else:
                    kit = write_full_kit(plan, output, folder, is_trial=bool(settings))
                kits.append(kit)
    if language and not settings:
        from generator.api.translating import record_sources

        record_sources(chosen)
    return Build(kits, tuple(problems), tuple(note for game in chosen for note in game.notes))


def _mark_printed(project: Source, games: GameIds, out: Path, language: str | None) -> Build:
    from generator.press.kit.build import mark_as_printed

    _, chosen, _ = select(project, games, language)
    folders = {game.id: folder_of(out, game, language) for game in chosen}
    with Output(out) as output:
        kits = mark_as_printed(folders, output)
    return Build(kits, ())
