"""Exports, with the same counts, checks and faces as a build."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from generator.api.projects import GameIds, Source, check_game, select
from generator.export import services
from generator.export.card_lists import check_headings, export_csv
from generator.export.folder import ExportFolder
from generator.export.job import ExportJob, ExportOptions
from generator.export.png import check_pixels, export_png
from generator.export.svg import export_svg
from generator.export.tabletop import export_tabletop
from generator.files.atomic_output import Output
from generator.press.faces.printables import faces_of
from generator.press.faces.session import RenderSession
from generator.press.options import Length, checked_bleed, one_of
from generator.problems import Problem, UsageError, listed
from generator.progress import Progress, unwatched

TARGETS = ("png", "svg", "csv", "tts", *services.SERVICES)

_DPI_RANGE = range(10, 2401)
_FOLDER_ADDRESS = re.compile(r"(https?://[^/?#\s]|file://)[^?#]*", re.IGNORECASE)


@dataclass(frozen=True)
class Exported:
    folder: Path
    files: int
    cards: int
    pieces: int
    notes: Sequence[str]


def export(
    target: str,
    project: Source = None,
    games: GameIds = None,
    *,
    out: Path = Path("output"),
    players: int | None = None,
    dpi: int | None = None,
    bleed: Length | None = None,
    url: str | None = None,
    low_ink: bool = False,
    progress: Progress = unwatched,
) -> tuple[list[Exported], Sequence[Problem]]:
    target = one_of("target", target, TARGETS)
    options = _checked(target, players, dpi, bleed, url)
    service = services.SERVICES.get(target)
    project, chosen, problems = select(project, games)
    for game in chosen:
        check_game(project, game, players, problems)
        if service:
            services.check_sizes(service, game, players, problems)
        elif target == "csv":
            check_headings(game, problems)
    with RenderSession(
        project.folder,
        bleed=services.BLEED if service else options.bleed,
        low_ink=low_ink,
        picture_dpi=options.dpi,
        progress=progress,
    ) as session:
        printables = [session.draw(game, players, problems) for game in chosen]
        if target == "png":
            check_pixels(
                faces_of(item for drawn in printables for item in drawn), options, problems
            )
        problems.raise_errors()
        exporters: dict[str, Callable[[ExportJob], None]] = {
            "png": export_png,
            "svg": partial(export_svg, stage=session.renderer.assets.stage),
            "csv": export_csv,
            "tts": export_tabletop,
        }
        exporter = partial(services.export_for, service) if service else exporters[target]
        jobs = []
        with Output(out) as output:
            for game, drawn in zip(chosen, printables, strict=True):
                folder = ExportFolder(out / game.id / target, output, problems)
                job = ExportJob(game, drawn, session.pages, options, folder, progress)
                exporter(job)
                about: dict[str, object] = {"game": game.id, "target": target, "players": players}
                about |= {"dpi": options.dpi} if target == "png" else {}
                about |= {"bleed_mm": options.bleed} if target in ("png", "svg") else {}
                folder.finish({**about, "cards": job.cards})
                jobs.append(job)
            problems.raise_errors()
    for job in jobs:
        job.folder.remove_emptied_folders()
    return [_summary(job) for job in jobs], tuple(problems)


def _summary(job: ExportJob) -> Exported:
    cards, pieces = (job.copies[is_piece] for is_piece in (False, True))
    return Exported(job.folder.path, len(job.folder.files), cards, pieces, job.notes)


def _checked(
    target: str, players: int | None, dpi: int | None, bleed: Length | None, url: str | None
) -> ExportOptions:
    for flag, value, targets in (
        ("--dpi", dpi, ("png", "svg")),
        ("--bleed", bleed, ("png", "svg")),
        ("--url", url, ("tts",)),
    ):
        if value is not None and target not in targets:
            raise UsageError(f"{flag} is for {listed(targets)} only. Leave it out.")
    if dpi is not None and dpi not in _DPI_RANGE:
        raise UsageError(f"--dpi cannot be {dpi}. Give {_DPI_RANGE[0]} to {_DPI_RANGE[-1]}.")
    if url is not None and not _FOLDER_ADDRESS.fullmatch(url):
        raise UsageError(
            "--url is the address of a folder, to which each picture's name is added, like "
            '"https://example.com/my-game". A sharing link with "?" or "#" in it cannot work.'
        )
    return ExportOptions(players, dpi or 300, checked_bleed(bleed or 0), url)
