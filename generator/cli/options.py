"""Arguments and options that several commands share."""

import inspect
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args

from typer import Argument, Option

from generator.cli.terminal import warn
from generator.model.options import OptionRow, flag_of, rows_of
from generator.press.options import PrintOptions

Given = dict[str, Any]
"""The values of the flags that were given, by the names of their fields."""


class Flags(NamedTuple):
    """Marks a command's parameter that stands for the rows of a dataclass of options.

    `given: Annotated[Given, Flags(PrintOptions)]` is a flag for each row, or for those in `only`.
    """

    options: type
    only: tuple[str, ...] = ()


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer a parameter for each of the command's `Flags`, and gathers their values."""
    parameters, rows, gathering = [], {}, ""
    for parameter in inspect.signature(command).parameters.values():
        match get_args(parameter.annotation):
            case (_, Flags(options, only)):
                gathering, rows = parameter.name, rows_of(options)
                rows = {name: rows[name] for name in only or rows}
                parameters += [_parameter(name, row) for name, row in rows.items()]
            case _:
                parameters.append(parameter.replace(kind=parameter.KEYWORD_ONLY))

    @wraps(command)
    def run(**values: object) -> None:
        given = {name: value for name in rows if (value := values.pop(name)) is not None}
        command(**values, **{gathering: given})

    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(run)["__signature__"] = inspect.Signature(parameters)
    return run


def _parameter(name: str, row: OptionRow) -> inspect.Parameter:
    flag = Option(flag_of(name), metavar=row.metavar, help=row.help)
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=None, annotation=Annotated[row.kind | None, flag])


Games = Annotated[
    list[str] | None,
    Argument(metavar="[GAME]...", help="The games' ids. The default is every game."),
]
Game = Annotated[
    str | None, Argument(metavar="[GAME]", help="The game's id, if the file has several.")
]


def _warn_in_subfolder(file: Path | None) -> Path | None:
    """Warns if the bundled games are about to be used inside a project's subfolder."""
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
        callback=_warn_in_subfolder,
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
    Option("--deck", metavar="ID", help="Only this deck, piece or board. Repeatable."),
]
Where = Annotated[
    list[str] | None,
    Option(
        metavar="FIELD=VALUE",
        help="Only cards with this value. Also !=, <, <=, > and >=. Repeatable.",
    ),
]
Language = Annotated[
    str | None,
    Option(metavar="CODE", help="One of the game's languages. The default is its first."),
]
LowInk = Annotated[bool, Option("--low-ink", help=rows_of(PrintOptions)["low_ink"].help)]

Players = Annotated[
    int | None, Option(metavar="N", help="How many play. The default is the fewest allowed.")
]
Plays = Annotated[
    int | None,
    Option(metavar="N", help="How many games to play. The default is 200, or 10 with search."),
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
Trainings = Annotated[
    int | None,
    Option(
        metavar="N",
        help="How often the learned bot trains. The default is 6, or 1 for a first look.",
    ),
]
Rotate = Annotated[
    bool, Option("--rotate", help="Play each deal once for each seat, moving the bots round.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]

OUTPUT = Path("output")
