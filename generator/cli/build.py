"""The `build` command: writes the kits, and says what counts as printed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from generator.cli import options
from generator.cli.playing import settings_of
from generator.cli.terminal import progress_bar, say, show_problems, show_table
from generator.press.options import PrintOptions
from generator.problems import command_line, listed

if TYPE_CHECKING:
    from generator.press.kit.build import BuiltKit, Standing
    from generator.press.reprint.changes import Changes


@options.with_flags
def build(
    *,
    games: options.Games = None,
    file: options.File = None,
    out: options.Out = options.OUTPUT,
    players: options.OnlyPlayers = None,
    decks: options.Decks = None,
    where: options.Where = None,
    settings: options.Set = None,
    language: options.Language = None,
    printing: Annotated[options.Given, options.Flags(PrintOptions)],
    changed: Annotated[
        bool,
        Option(
            "--changed",
            help="Write only what differs from the printed kit, and with its options.",
        ),
    ] = False,
    mark_printed: Annotated[
        bool,
        Option("--mark-printed", help="Say that you have printed the sheets that are waiting."),
    ] = False,
) -> None:
    """Check the games, then write their PDFs."""
    from generator.api import building
    from generator.files.project_folder import shown

    with progress_bar() as progress:
        result = building.build(
            file,
            games,
            out=out,
            players=players,
            decks=decks,
            where=where,
            settings=settings_of(settings),
            language=language,
            changed=changed,
            mark_printed=mark_printed,
            progress=progress,
            **printing,
        )
    show_problems(result.problems)
    for note in result.notes:
        say(note)
    for kit in result.runs:
        if kit.changes is not None:
            _show_changes(kit.game, kit.changes)
        for path, summary in kit.files:
            say(f"{shown(path)}: {summary}")
        for path in kit.strays:
            say(f"{shown(path)}: not from this build. It may hold your work, so it stays.")
    if result.files:
        say('Print at actual size (100%), not "fit to page".')
    elif not (changed or mark_printed):
        say("There is nothing to print: every count is 0.")
    if any(path.suffix == ".dxf" for path in result.files):
        say("Each sheet names its cut file, and the figures to type into the cutter's program.")
    command = ["cardmill", "build", *(games or ())]
    command += ["-f", str(file)] if file else []
    command += ["-o", str(out)] if out != options.OUTPUT else []
    command += ["--language", language] if language else []
    _show_standing(result.runs, command_line(command))


def _show_standing(kits: Sequence["BuiltKit"], command: str) -> None:
    """Says what counts as printed. Games that stand alike share a line."""
    mark, changed = f'"{command} --mark-printed"', f'"{command} --changed"'
    still_wait = "This build does not count as printed, and the changed sheets are still waiting."
    words: dict[Standing, str] = {
        "first": f"This first build counts as printed. Later, {changed} reprints only your edits.",
        "trial": "A build with --set never counts as printed.",
        "changes marked": "The changes now count as printed.",
        "kit marked": "The latest full build now counts as printed.",
        "kit waits": f"The full build does not count as printed. If you print it, run {mark}.",
        "changes wait": f"Once your deck is up to date, run {mark}.",
        "changes still wait": f"{still_wait} Once you have printed them, run {mark}.",
        "old changes wait": f"{still_wait} They differ from it: to update them, run {changed}.",
        "nothing waits": f"No changes are waiting to be marked. {changed} writes them.",
    }
    for standing, line in words.items():
        games = [kit.game for kit in kits if kit.standing == standing]
        if games:
            say(line if set(games) == {kit.game for kit in kits} else f"{listed(games)}: {line}")


def _show_changes(game: str, changes: "Changes") -> None:
    if not changes:
        say(f"{game}: nothing has changed since it was printed.")
    for what, cards in (("take out", changes.to_take_out), ("put in", changes.to_add)):
        if cards:
            say(f"{game}: {what}", bold=True)
            show_table((), [(f"{copies} x", deck, name) for deck, name, copies in cards], left=3)
