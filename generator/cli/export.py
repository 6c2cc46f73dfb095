"""The `export` command: writes files for other tools."""

from typing import Annotated

from typer import Argument, Option

from generator.cli import options
from generator.cli.terminal import progress_bar, say, show_problems
from generator.export.options import ExportOptions
from generator.problems import counted


@options.with_flags
def export(
    *,
    target: Annotated[
        str,
        Argument(
            metavar="TARGET",
            help="pnp, png, svg, csv, tts, vtt, screentop, gamecrafter, mpc, pdf or drivethru.",
        ),
    ],
    games: options.Games = None,
    file: options.File = None,
    out: options.Out = options.OUTPUT,
    players: options.OnlyPlayers = None,
    decks: options.Decks = None,
    where: options.Where = None,
    language: Annotated[
        str | None,
        Option(
            metavar="CODE",
            help="One of the game's languages. The default is its first, or all of them for pnp.",
        ),
    ] = None,
    given: Annotated[options.Given, options.Flags(ExportOptions)],
    low_ink: options.LowInk = False,
) -> None:
    """Write the kit as one PDF, as pictures, or for a tabletop or a print service."""
    from generator.api import exporting
    from generator.files.project_folder import shown

    with progress_bar() as progress:
        exports, problems = exporting.export(
            target,
            file,
            games,
            out=out,
            players=players,
            given=given,
            low_ink=low_ink,
            decks=decks,
            where=where,
            language=language,
            progress=progress,
        )
    show_problems(problems)
    for note in dict.fromkeys(note for done in exports for note in done.reading_notes):
        say(note)
    for done in exports:
        counts = ((done.cards, "card"), (done.pieces, "piece"))
        things = " and ".join(counted(*one) for one in counts if one[0]) or "0 cards"
        say(f"{shown(done.folder)}: {things}, in {counted(done.files, 'file')}")
        for note in done.notes:
            say(f"  {note}")
