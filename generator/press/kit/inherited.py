"""The options that reprints and selections take from earlier builds."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from generator.files.project_folder import shown
from generator.model import Game
from generator.press.options import PrintOptions
from generator.press.reprint.record import RECORD, read_record, required_record
from generator.problems import Location, Problems, listed
from generator.render import LEAST_BLEED


def options_as_printed(folder: Path, given: Mapping[str, Any], problems: Problems) -> PrintOptions:
    """The options for a reprint: those of the printed kit, unless others are given."""
    before = required_record(folder).printed.options
    now = before.with_given(given)
    earlier = _visible_options(before)
    differing = [flag for flag, value in _visible_options(now).items() if value != earlier[flag]]
    if differing:
        problems.warn(
            Location(shown(folder / RECORD)),
            f"the printed kit had another {listed(differing)}, which counts as a change. "
            "Leave it out to print only your edits.",
        )
    return now


def options_for_selection(
    folder: Path, given: Mapping[str, Any], game: Game, picked: Game
) -> PrintOptions:
    """The options for a selection: the last full build's, but for players and ink.

    Pieces that are `picked` alone do not take over the grid of the game's cards.
    """
    record = read_record(folder)
    before = record.kit_options if record else PrintOptions()
    if game.decks and not picked.decks:
        before = before.without_grid()
    return replace(before, players=None, low_ink=False).with_given(given)


def _visible_options(options: PrintOptions) -> dict[str, object]:
    """The options that change how cards look."""
    return {
        "--low-ink": options.low_ink,
        "--layout": options.layout == "fronts",
        "--bleed": max(options.bleed, LEAST_BLEED),
    }
