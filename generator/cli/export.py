"""cardmill export"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from generator.cli import options
from generator.cli.terminal import progress_bar, say, show_problems
from generator.problems import counted


def export(
    target: Annotated[
        str,
        Argument(
            metavar="TARGET",
            help="png, svg, csv, tts, vtt, screentop, gamecrafter, mpc, pdf or drivethru.",
        ),
    ],
    games: options.Games = None,
    file: options.File = None,
    out: options.Out = options.OUTPUT,
    players: options.OnlyPlayers = None,
    decks: options.Decks = None,
    where: options.Where = None,
    dpi: Annotated[
        int | None, Option(metavar="N", help="For png, and pictures in svg. The default is 300.")
    ] = None,
    bleed: Annotated[
        str | None,
        Option(metavar="MM", help="For png and svg (none by default), and pdf (1/8 in)."),
    ] = None,
    url: Annotated[
        str | None, Option(metavar="ADDRESS", help="For tts: where you will host the pictures.")
    ] = None,
    cmyk: Annotated[
        bool, Option("--cmyk", help="For pdf: write PDF/X-1a, in a press's four inks.")
    ] = False,
    profile: Annotated[
        Path | None,
        Option(metavar="FILE", help="For pdf and drivethru: the shop's own CMYK profile."),
    ] = None,
    low_ink: options.LowInk = False,
) -> None:
    """Write images, a card list, or files for a tabletop or a printer."""
    from generator.api import exporting
    from generator.files.project_folder import shown

    with progress_bar() as progress:
        exports, problems = exporting.export(
            target,
            file,
            games,
            out=out,
            players=players,
            dpi=dpi,
            bleed=bleed,
            url=url,
            cmyk=cmyk,
            profile=profile,
            low_ink=low_ink,
            decks=decks,
            where=where,
            progress=progress,
        )
    show_problems(problems)
    for note in dict.fromkeys(note for done in exports for note in done.reading_notes):
        say(note)
    for done in exports:
        pieces = f" and {counted(done.pieces, 'piece')}" if done.pieces else ""
        things = counted(done.cards, "card") + pieces
        say(f"{shown(done.folder)}: {things}, in {counted(done.files, 'file')}")
        for note in done.notes:
            say(f"  {note}")
