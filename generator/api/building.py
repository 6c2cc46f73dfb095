"""Builds kits."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.api.projects import GameIds, Source, check_decks_and_rules, select
from generator.files.atomic_output import Output, recover
from generator.press.options import Length, PrintOptions
from generator.problems import Problem, UsageError
from generator.progress import Progress, unwatched

if TYPE_CHECKING:
    from generator.press.kit.build import BuiltKit


@dataclass(frozen=True)
class Build:
    """`runs` has a kit for each game. `problems` holds only warnings, since errors are raised.

    `notes` say what was skipped or assumed in reading spreadsheets.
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
    players: int | None = None,
    paper: str | None = None,
    layout: str | None = None,
    flip: str | None = None,
    bleed: Length | None = None,
    margin: Length | None = None,
    back_offset: Length | Sequence[Length] | None = None,
    low_ink: bool | None = None,
    changed: bool = False,
    mark_printed: bool = False,
    progress: Progress = unwatched,
) -> Build:
    """Checks the games, then writes their PDFs. On any error it raises, and writes nothing.

    An option that is None has its default, or with `changed`, its value in the last full build.
    """
    from generator.press.faces.session import RenderSessions
    from generator.press.kit.build import options_as_printed, write_changes, write_full_kit
    from generator.press.kit.plan import plan_kit

    asked: dict[str, Any] = {
        "players": players,
        "paper": paper,
        "layout": layout,
        "flip": flip,
        "bleed": bleed,
        "margin": margin,
        "back_offset": back_offset,
        "low_ink": low_ink,
    }
    given = {name: value for name, value in asked.items() if value is not None}
    options = PrintOptions.checked(**given)
    if mark_printed and not changed:
        raise UsageError("mark_printed needs changed: a full build always counts as printed.")

    # 1. Put right what a killed run left, and read the project.
    recover(Path(out))
    project, chosen, problems = select(project, games)
    with RenderSessions(project.folder, progress) as sessions:
        plans = []
        for game in chosen:
            if changed:
                options = options_as_printed(Path(out, game.id), given, problems)
            # 2. Check what the decks are made of.
            check_decks_and_rules(project, game, options.players, problems)
            # 3. Draw and check the faces, lay out the sheets, and set the rulebook.
            plans.append(plan_kit(sessions.for_options(options), game, options, problems))

        # 4. Stop here if any game has an error.
        problems.raise_errors()

        # 5. Write the PDFs, and the record of what they hold.
        kits = []
        with Output(Path(out)) as output:
            for plan in plans:
                folder = Path(out, plan.game.id)
                if changed:
                    kit = write_changes(plan, output, folder, problems, mark_printed=mark_printed)
                else:
                    kit = write_full_kit(plan, output, folder)
                kits.append(kit)
    return Build(kits, tuple(problems), tuple(note for game in chosen for note in game.notes))


def mark_printed(project: Source, games: GameIds, out: Path) -> list[str]:
    """Counts the changes last written as printed. Returns the games that had some."""
    from generator.press.kit.build import mark_changes_printed

    _, chosen, _ = select(project, games)
    marked = []
    with Output(out) as output:
        for game in chosen:
            if mark_changes_printed(out / game.id, output):
                marked.append(game.id)
    return marked
