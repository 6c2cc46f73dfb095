"""The options of a build and of a playtest, in a designer's words."""

from dataclasses import asdict
from typing import Any

from generator.model.options import OptionRow, rows_of
from generator.model.sizes import PAPERS
from generator.press.options import PrintOptions
from generator.studio.wording import Control, for_page

_WORDS = {
    "paper": Control("Paper", {name: name.capitalize() for name in PAPERS}),
    "layout": Control(
        "Backs",
        {
            "duplex": "Double-sided",
            "separate": "In a PDF of their own",
            "fold": "Beside the fronts, to fold",
            "fronts": "Left out",
        },
    ),
    "flip": Control("The printer flips on", {"long": "The long edge", "short": "The short edge"}),
    "grid": Control("Pre-cut grid"),
    "gap": Control("Gap (mm)"),
    "origin": Control("First card (mm)"),
    "marks": Control(
        "Cut marks",
        {"corners": "Corners", "lines": "Lines", "margin": "In the margin", "none": "None"},
    ),
    "marks_on": Control("Marks on", {"fronts": "Fronts", "backs": "Backs", "both": "Both sides"}),
    "cutter": Control("Cutting machine", {"none": "None", "silhouette": "Silhouette"}),
    "bleed": Control("Bleed (mm)"),
    "margin": Control("Margin (mm)"),
    "back_offset": Control("Move the backs (mm)"),
    "corners": Control("Corner radius (mm)"),
    "low_ink": Control("Save ink"),
}
_HINTS = {
    "paper": "",
    "layout": "",
    "flip": "Choose the same in the print dialog.",
    "grid": "Columns by rows of perforated cards or labels, like 2x5.",
    "gap": "Between the cards: across, then down.",
    "origin": "From the paper's left, then its top. Leave it blank to centre the cards.",
    "marks": "",
    "marks_on": "",
    "bleed": "Extra picture round each card. With 0, cards share their cuts.",
    "margin": "The edge that your printer cannot reach.",
    "back_offset": "Right, then down, if backs miss their fronts.",
}
_USUAL = ("paper", "layout", "flip", "low_ink")

BUILD_CONTROLS = {
    name: _WORDS.get(name) or Control(name.replace("_", " ").capitalize())
    for name in rows_of(PrintOptions)
} | {
    "players": Control("Players"),
    "language": Control("Language"),
    "changed": Control("Only what changed"),
    "mark_printed": Control("I have printed these"),
}
BOTS = {"learned": "Self-taught", "search": "Looking ahead", "random": "Random"}
"""Those that every game has."""
PLAYTEST_CONTROLS = {
    "players": Control("Players"),
    "games": Control("Games"),
    "bots": Control("Bots", BOTS | {"heuristic": "Usual for this game"}),
}


def print_form() -> list[dict[str, Any]]:
    """A field for each row of `PrintOptions`, so that a new option needs nothing here."""
    return [_field(name, row) for name, row in rows_of(PrintOptions).items()]


def form_values(options: PrintOptions) -> dict[str, object]:
    """The options as the form holds them."""
    return {name: _as_typed(value) for name, value in asdict(options).items()}


def _field(name: str, row: OptionRow) -> dict[str, Any]:
    control = BUILD_CONTROLS[name]
    listed = row.metavar.split("|") if row.metavar and "|" in row.metavar else []
    return {
        "name": name,
        "label": control.label,
        "hint": _HINTS.get(name, for_page(row.help, BUILD_CONTROLS)),
        "choices": [*({one: one for one in listed} | dict(control.values)).items()],
        "is_switch": row.kind is bool,
        "is_usual": name in _USUAL,
    }


def _as_typed(value: object) -> object:
    if isinstance(value, tuple):
        return ", ".join(str(_as_typed(one)) for one in value)
    if isinstance(value, float):
        return f"{value:g}"
    return "" if value is None else value
