"""The options that `new` and `add` share."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from generator.starter.answers import Answers

Uses = Annotated[
    list[str] | None,
    Option(
        "--use",
        metavar="PLACE=HEADING",
        help="Where a column goes: count, title, art, cost, type, text, stat, back, small, "
        "flavour, keywords, icon, colour or nowhere. Repeat it for others. "
        "count=none prints each row once.",
    ),
]
LookName = Annotated[
    str | None,
    Option(
        "--look",
        metavar="NAME|FOLDER",
        help="The first design: trading, playing, party, counter, plain or a look of your own. "
        "By default, your columns decide.",
    ),
]
CardSize = Annotated[
    str | None,
    Option(
        "--size", metavar="SIZE", help='The size of the cards, like tarot, "63 x 88 mm" or 15mm.'
    ),
]
Sheet = Annotated[
    str | None,
    Option(metavar="NAME", help="One sheet of a workbook. By default, each sheet of cards."),
]
CountFrom = Annotated[
    str | None,
    Option(
        metavar="HEADING|none",
        help="As --use count=HEADING. With none, even a row like a subheading is a card.",
    ),
]
HeadingRow = Annotated[
    str | None, Option(metavar="N|none", help="The row of the list that has its headings.")
]
Separator = Annotated[
    str | None,
    Option(metavar="MARK|tab|space|none", help="What separates the cells of a CSV file."),
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The list's encoding, such as windows-1250.")
]


def _answers_from(
    *,
    uses: Uses = None,
    look: LookName = None,
    size: CardSize = None,
    sheet: Sheet = None,
    count_from: CountFrom = None,
    heading_row: HeadingRow = None,
    separator: Separator = None,
    encoding: Encoding = None,
) -> "Answers":
    from generator.loading.spreadsheet.list_keys import ListKeys
    from generator.starter.answers import Answers, ColumnUse

    keys = ListKeys(sheet, count_from, heading_row, separator, encoding, as_options=True)
    return Answers(keys, tuple(map(ColumnUse.parse, uses or ())), look, size)


def with_list_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command these options, in place of its parameter `answers`."""
    own, shared = signature(command), signature(_answers_from).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        answers = _answers_from(**{name: given.pop(name) for name in shared})
        command(**given, answers=answers)

    # Typer reads a command's options from these two.
    parameters = [one for one in own.parameters.values() if one.name != "answers"]
    parameters += shared.values()
    run.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run
