"""The command line: the only code that prints or exits.

Each command imports its work when it runs, so that `--help` starts at once.
"""

import gc
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from generator.cli import (
    add,
    build,
    calibrate,
    compare,
    export,
    icons,
    new,
    odds,
    play,
    playtest,
    preview,
    pull,
    schema,
    studio,
    translate,
    tune,
    validate,
)
from generator.cli.terminal import reporting, stop_cleanly_on_sigterm

app = typer.Typer(
    help="Print, check and playtest card games from one YAML file.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

_COMMANDS: tuple[Callable[..., None], ...] = (
    studio.studio,
    new.new,
    add.add,
    pull.pull,
    build.build,
    validate.validate,
    translate.translate,
    preview.preview,
    playtest.playtest,
    play.play,
    compare.compare,
    tune.tune,
    odds.odds,
    export.export,
    icons.icons,
    calibrate.calibrate,
    schema.schema,
)
for command in _COMMANDS:
    app.command()(reporting(command))


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"cardmill {version('cardmill')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    pass


def main() -> None:
    # Nearly all that a command makes lives until it ends, so frequent collections find nothing.
    gc.set_threshold(100_000, 20, 100)
    # Outlines load numpy, whose idle threads would spin on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # an old console cannot show every card's name
            stream.reconfigure(errors="backslashreplace")
    stop_cleanly_on_sigterm()
    try:
        # Left to read them itself, Typer on Windows takes "cards [2].csv" for a pattern, which
        # finds "cards 2.csv", and makes "$" of "$$".
        app([*map(_with_home, sys.argv[1:])], prog_name="cardmill")
    finally:
        gc.freeze()  # or Python sifts it all once more as it exits


def _with_home(argument: str) -> str:
    """Windows' shells pass on the "~" of "~/games", which stands for the home folder."""
    return re.sub(r"^~(?=[\\/])", lambda _: str(Path.home()), argument)
