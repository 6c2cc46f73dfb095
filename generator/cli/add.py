"""The `add` command: brings another deck into a project."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from generator.cli.list_options import with_list_options
from generator.cli.terminal import say, show_problems

if TYPE_CHECKING:
    from generator.starter.answers import Answers


@with_list_options
def add(
    source: Annotated[
        str,
        Option(
            "--from",
            metavar="FILE|LINK",
            help="Your card list: XLSX, ODS, CSV, TSV, JSON, YAML or a link to a Google Sheet.",
        ),
    ],
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="The game's id, if there are several.")
    ] = None,
    file: Annotated[
        Path | None,
        Option("--file", "-f", metavar="PATH", help="The project's folder, or its cards.yaml."),
    ] = None,
    *,
    answers: "Answers",
) -> None:
    """Add a deck to this project, from a list. The rest of cards.yaml stays as it is."""
    from generator.cli.asking import review
    from generator.starter import add_to_project

    project = add_to_project(file, game, source, answers, review)
    show_problems(project.problems)
    for note in project.notes:
        say(note)
