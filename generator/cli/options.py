"""Arguments and options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from generator.cli.terminal import warn

Games = Annotated[
    list[str] | None,
    Argument(metavar="[GAME]...", help="The games' ids. The default is every game."),
]
Game = Annotated[
    str | None, Argument(metavar="[GAME]", help="The game's id, if the file has several.")
]


def _mind_the_folder(file: Path | None) -> Path | None:
    """In a project's subfolder, the bundled games would be a surprise."""
    if file is None and not Path("cards.yaml").exists():
        above = (folder / "cards.yaml" for folder in Path.cwd().parents)
        if found := next(filter(os.path.isfile, above), None):
            warn(f"This folder has no cards.yaml, so the bundled games are used, not {found}.")
    return file


File = Annotated[
    Path | None,
    Option(
        "--file",
        "-f",
        callback=_mind_the_folder,
        help="The default is ./cards.yaml, else the bundled games.",
    ),
]
Out = Annotated[Path, Option("--out", "-o", help="The folder to write to.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document, and nothing else.")]

OnlyPlayers = Annotated[
    int | None, Option(metavar="N", help="Only what N players need. The default is every count.")
]
Decks = Annotated[
    list[str] | None,
    Option("--deck", metavar="ID", help="Only this deck or piece. Repeatable."),
]
Where = Annotated[
    list[str] | None,
    Option(
        metavar="FIELD=VALUE",
        help="Only cards with this value. Also !=, <, <=, > and >=. Repeatable.",
    ),
]
Paper = Annotated[
    str | None,
    Option(metavar="SIZE", help='a4 (the default), letter, a3, legal, tabloid or "W x H mm".'),
]
Flip = Annotated[
    str | None,
    Option(metavar="long|short", help="The edge that the printer turns over. The default is long."),
]
BackOffset = Annotated[
    str | None,
    Option(metavar="RIGHT,DOWN", help='Moves the backs, in mm. "cardmill calibrate" finds it.'),
]
LowInk = Annotated[bool, Option("--low-ink", help="Pale areas, with dark lines and text.")]

Players = Annotated[
    int | None, Option(metavar="N", help="How many play. The default is the fewest allowed.")
]
Plays = Annotated[
    int | None,
    Option(metavar="N", help="How many games to play. The default takes a few seconds."),
]
Bots = Annotated[
    str | None,
    Option(metavar="A,B", help="For each seat, or for all: random, heuristic, learned or search."),
]
Seed = Annotated[int, Option(metavar="N", help="The same seed plays the same games.")]
Jobs = Annotated[
    int | None, Option(metavar="N", help="How many processes play. The default is one a core.")
]
Set = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="KEY=VALUE",
        help='Changes a setting, or a card as in "Lobster.points=3", for this run. Repeatable.',
    ),
]
Budget = Annotated[
    int | None, Option(metavar="N", help="How hard the search bot thinks, in steps.")
]
Rotate = Annotated[
    bool, Option("--rotate", help="Play each deal once for each seat, moving the bots round.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]

OUTPUT = Path("output")
