"""cardmill build"""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from generator.cli import options
from generator.cli.playing import settings_of
from generator.cli.terminal import progress_bar, say, show_problems, show_table
from generator.problems import UsageError

if TYPE_CHECKING:
    from generator.press.reprint.changes import Changes


def build(
    games: options.Games = None,
    file: options.File = None,
    out: options.Out = options.OUTPUT,
    players: options.OnlyPlayers = None,
    decks: options.Decks = None,
    where: options.Where = None,
    settings: options.Set = None,
    paper: options.Paper = None,
    layout: Annotated[
        str | None,
        Option(
            metavar="duplex|separate|fold|fronts",
            help="Backs behind the fronts (the default), in backs.pdf, beside them, or left out.",
        ),
    ] = None,
    flip: options.Flip = None,
    bleed: Annotated[
        str | None,
        Option(metavar="MM", help="Bleed round every card. By default, cards share their cuts."),
    ] = None,
    margin: Annotated[
        str | None,
        Option(metavar="MM", help="The edge that your printer cannot reach. The default is 6.35."),
    ] = None,
    back_offset: options.BackOffset = None,
    marks: Annotated[
        str | None,
        Option(metavar="corners|lines|none", help="The cut marks. The default is corners."),
    ] = None,
    cutter: Annotated[
        str | None,
        Option(
            metavar="silhouette|none",
            help="Sheets with a cutting machine's marks, and their cut paths as DXF and SVG.",
        ),
    ] = None,
    corners: Annotated[
        str | None,
        Option(metavar="MM", help="The radius of the cutter's corners. By default, cards get 3."),
    ] = None,
    low_ink: options.LowInk = False,
    changed: Annotated[
        bool,
        Option(
            "--changed",
            help="Write only what differs from the last full build, and with its options.",
        ),
    ] = False,
    mark_printed: Annotated[
        bool, Option("--mark-printed", help="Count the latest --changed sheets as printed.")
    ] = False,
) -> None:
    """Check the games, then write their PDFs."""
    from generator.api import building
    from generator.files.project_folder import shown

    if mark_printed and not changed:
        if decks or where or settings:
            raise UsageError(
                "--mark-printed accepts all of the latest --changed sheets, as they were written. "
                "Leave out --deck, --where and --set."
            )
        marked = building.mark_printed(file, games, out)
        for game in marked:
            say(f"{game}: the changes now count as printed.")
        if not marked:
            say('No changes are waiting to be marked. "cardmill build --changed" writes them.')
        return
    with progress_bar() as progress:
        result = building.build(
            file,
            games,
            out=out,
            players=players,
            paper=paper,
            layout=layout,
            flip=flip,
            bleed=bleed,
            margin=margin,
            back_offset=back_offset,
            marks=marks,
            cutter=cutter,
            corners=corners,
            low_ink=low_ink or None,
            decks=decks,
            where=where,
            settings=settings_of(settings),
            changed=changed,
            mark_printed=mark_printed,
            progress=progress,
        )
    show_problems(result.problems)
    for note in result.notes:
        say(note)
    for kit in result.runs:
        if kit.changes is not None:
            _show_changes(kit.game, kit.changes)
        for path, summary in kit.files:
            say(f"{shown(path)}: {summary}")
    if result.files:
        say('Print at actual size (100%), not "fit to page".')
    elif not changed:
        say("There is nothing to print: every count is 0.")
    if any(path.suffix == ".dxf" for path in result.files):
        say("Each sheet names its cut file, and the figures to type into the cutter's program.")
    if settings and not (changed or decks or where):
        say("This kit counts as printed, with --set. Without it, --changed lists what differs.")
    if any(kit.changes for kit in result.runs):
        say(
            "These changes now count as printed."
            if mark_printed
            else 'Once your deck is up to date, run "cardmill build --mark-printed".'
        )


def _show_changes(game: str, changes: "Changes") -> None:
    if not changes:
        say(f"{game}: nothing has changed since it was printed.")
    for what, listed in (("take out", changes.to_take_out), ("put in", changes.to_add)):
        if listed:
            say(f"{game}: {what}", bold=True)
            show_table((), [(f"{copies} x", deck, name) for deck, name, copies in listed], left=3)
