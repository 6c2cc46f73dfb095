"""Builds kits."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.api.projects import GameIds, Source, check_game, select
from generator.files.atomic_output import Output
from generator.press.options import Length, PrintOptions
from generator.problems import Problem, UsageError
from generator.progress import Progress, unwatched

if TYPE_CHECKING:
    from generator.press.kit.build import BuiltKit


@dataclass(frozen=True)
class Build:
    """`problems` holds only warnings, since a build with errors raises them."""

    runs: Sequence["BuiltKit"]
    problems: Sequence[Problem]

    @property
    def files(self) -> list[Path]:
        return [file.path for run in self.runs for file in run.files]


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
    from generator.press.faces.session import RenderSession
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
    project, chosen, problems = select(project, games)
    with ExitStack() as stack:
        shops: dict[tuple[float, bool], RenderSession] = {}
        jobs = []
        for game in chosen:
            if changed:
                options = options_as_printed(Path(out, game.id), given, problems)
            check_game(project, game, options.players, problems)
            if (look := (options.bleed, options.low_ink)) not in shops:
                shop = RenderSession(
                    project.folder, bleed=look[0], low_ink=look[1], progress=progress
                )
                shops[look] = stack.enter_context(shop)
            jobs.append((plan_kit(shops[look], game, options, problems), shops[look], options))
        problems.raise_errors()
        output = stack.enter_context(Output(Path(out)))
        write = partial(write_changes, problems=problems, mark_printed=mark_printed)
        runs = [
            (write if changed else write_full_kit)(*job, output, Path(out, job[0].game.id))
            for job in jobs
        ]
    return Build(runs, tuple(problems))


def mark_printed(project: Source, games: GameIds, out: Path) -> list[str]:
    """Counts the changes last written as printed. Returns the games that had some."""
    from generator.press.kit.build import mark_changes_printed

    _, chosen, _ = select(project, games)
    with Output(out) as output:
        return [game.id for game in chosen if mark_changes_printed(out / game.id, output)]
