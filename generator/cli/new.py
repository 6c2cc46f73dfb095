"""cardmill new"""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from generator.cli.terminal import say, show_problems


def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder for the new project.")],
    source: Annotated[
        str | None,
        Option(
            "--from",
            metavar="GAME|FILE",
            help="A bundled game to copy, or your card list: XLSX, CSV, TSV or YAML.",
        ),
    ] = None,
    sheet: Annotated[
        str | None, Option(metavar="NAME", help="The sheet of an XLSX file that has the cards.")
    ] = None,
) -> None:
    """Start a project. It never overwrites a file."""
    from generator.starter import start_project

    project = start_project(folder, source, sheet)
    show_problems(project.problems)
    say(f"Started {folder / 'cards.yaml'}.")
    for note in project.notes:
        say(note)
    say("\nNext:")
    if folder.resolve() != Path.cwd():
        say(f"  cd {shlex.quote(str(folder))}")
    say("  cardmill preview    shows the cards as you edit them")
    say("  cardmill build      writes the PDFs")
