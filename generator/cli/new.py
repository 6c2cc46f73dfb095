"""The `new` command: starts a project."""

import re
import shlex
from pathlib import Path, PurePath, PureWindowsPath
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from generator.cli.list_options import with_list_options
from generator.cli.terminal import say, show_problems

if TYPE_CHECKING:
    from generator.starter.answers import Answers


@with_list_options
def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder for the new project.")],
    source: Annotated[
        str | None,
        Option(
            "--from",
            metavar="GAME|FILE|LINK",
            help="A bundled game or an example to copy, such as millpond, or your card list: XLSX, "
            "ODS, CSV, TSV, JSON, YAML or a link to a Google Sheet.",
        ),
    ] = None,
    *,
    answers: "Answers",
) -> None:
    """Start a project. It asks where it is unsure about your list, and never overwrites a file."""
    from generator.cli.asking import review
    from generator.starter import start_project

    project = start_project(folder, source, answers, review)
    show_problems(project.problems)
    say(f"Started {folder / 'cards.yaml'}.")
    for note in project.notes:
        say(note)
    say("\nNext:")
    if folder.resolve() != Path.cwd():
        say(f"  {way_into(folder, Path.cwd())}")
    say("  cardmill preview    shows the cards as you edit them")
    say("  cardmill build      writes the PDFs")


def way_into(folder: PurePath, here: PurePath) -> str:
    """The shell command that enters a folder. On Windows it suits both cmd and PowerShell."""
    name = str(folder)
    if name.startswith("-"):  # it would be taken for an option
        name = str(here / folder)
    if not isinstance(folder, PureWindowsPath):
        return f"cd {shlex.quote(name)}"
    if re.search(r"[$`\[\]]|%.*%", name):  # no quoting of these works in both
        return f"(open a terminal in {name})"
    # In cmd, "cd" neither changes the drive nor enters a network share.
    command = "cd" if folder.drive.lower() in ("", here.drive.lower()) else "pushd"
    return f"{command} {name}" if re.fullmatch(r"[\w\\.:-]+", name) else f'{command} "{name}"'
