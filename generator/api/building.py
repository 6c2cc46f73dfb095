"""Builds kits."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from generator.api.projects import GameIds, Source, check_game, select
from generator.press.options import MARGIN, Length, PrintOptions
from generator.press.output import Output
from generator.problems import Problem, UsageError
from generator.progress import Progress, unwatched

if TYPE_CHECKING:
    from generator.press.runs import Run


@dataclass(frozen=True)
class Build:
    """`problems` holds only warnings, since a build with errors raises them."""

    runs: Sequence["Run"]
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
    paper: str = "a4",
    layout: str = "duplex",
    flip: str = "long",
    bleed: Length = 0,
    margin: Length = MARGIN,
    back_offset: Length | Sequence[Length] = (0, 0),
    low_ink: bool = False,
    changed: bool = False,
    mark_printed: bool = False,
    progress: Progress = unwatched,
) -> Build:
    """Checks the games, then writes their PDFs. On any error it raises, and writes nothing."""
    from generator.press.kits import make_proof
    from generator.press.runs import print_all, print_changes
    from generator.press.workshop import Workshop

    options = PrintOptions.checked(
        players=players,
        paper=paper,
        layout=layout,
        flip=flip,
        bleed=bleed,
        margin=margin,
        back_offset=back_offset,
        low_ink=low_ink,
    )
    if mark_printed and not changed:
        raise UsageError("mark_printed needs changed: a full build always counts as printed.")
    project, chosen, problems = select(project, games)
    for game in chosen:
        check_game(project, game, players, problems)
    with Workshop(project.folder, bleed=options.bleed, low_ink=low_ink, progress=progress) as shop:
        proofs = [make_proof(shop, game, options, problems) for game in chosen]
        problems.raise_errors()
        with Output(Path(out)) as output:
            runs = []
            for proof in proofs:
                job = (proof, shop, options, output, Path(out, proof.game.id))
                runs.append(
                    print_changes(*job, problems, mark_printed=mark_printed)
                    if changed
                    else print_all(*job)
                )
    return Build(runs, tuple(problems))


def mark_printed(project: Source, games: GameIds, out: Path) -> list[str]:
    """Counts the changes last written as printed. Returns the games that had some."""
    from generator.press.runs import mark_changes_printed

    _, chosen, _ = select(project, games)
    with Output(out) as output:
        return [game.id for game in chosen if mark_changes_printed(out / game.id, output)]
