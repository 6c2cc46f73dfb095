"""Writes a game's full kit, its changes or a selection, and records what was printed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pikepdf

from generator.files.atomic_output import Output
from generator.files.project_folder import shown
from generator.press.cutter.cut_files import SIGNATURE
from generator.press.kit.names import CHANGED, KIT, SELECTION
from generator.press.kit.plan import KitPlan
from generator.press.kit.sheet_sets import plan_sheets
from generator.press.kit.writing import WrittenFile, write_kit
from generator.press.options import PrintOptions
from generator.press.reprint.changes import Changes, changes_since, with_shapes
from generator.press.reprint.record import (
    DAMAGED,
    RECORD,
    PrintedItem,
    PrintRecord,
    files_on_record,
    printed_items,
    read_record,
)
from generator.problems import Location, Problems, ProjectError, listed
from generator.render.renderer import LEAST_BLEED


@dataclass(frozen=True)
class BuiltKit:
    """What was written for one game. `changes` is None for a full kit or a selection."""

    game: str
    files: Sequence[WrittenFile]
    changes: Changes | None = None


def write_full_kit(plan: KitPlan, output: Output, folder: Path) -> BuiltKit:
    earlier = files_on_record(folder)
    files = write_kit(plan, output, folder, KIT)
    for name in earlier:
        if KIT.has(name) or CHANGED.has(name):
            output.remove(folder / name)
    names = [file.path.name for file in files]
    record = PrintRecord(_items_of(plan), None, names, plan.options.stored())
    record.write(output.draft(folder / RECORD))
    return BuiltKit(plan.game.id, files)


def write_selection(plan: KitPlan, output: Output, folder: Path) -> BuiltKit:
    """The kit and its record are left alone. No half of an earlier selection stays behind."""
    files = write_kit(plan, output, folder, SELECTION)
    for path in sorted(folder.glob("selection*")):
        if SELECTION.has(path.name) and _is_ours(path):
            output.remove(path)
    return BuiltKit(plan.game.id, files)


def _is_ours(path: Path) -> bool:
    """A selection is on no record, so only the file itself can say who wrote it."""
    if not path.is_file():
        return False
    try:
        if path.suffix != ".pdf":
            return SIGNATURE.encode() in path.read_bytes()
        with pikepdf.open(path) as pdf:
            return str(pdf.docinfo.get("/Creator", "")) == "cardmill"
    except (pikepdf.PdfError, pikepdf.PasswordError, OSError):
        return False


def options_as_printed(folder: Path, given: Mapping[str, Any], problems: Problems) -> PrintOptions:
    """Reprints must match the deck that they join, so the full build's options are the defaults."""
    before = _options_on_record(folder)
    now = before.with_given(given)
    earlier = _visible_options(before)
    differing = [flag for flag, value in _visible_options(now).items() if value != earlier[flag]]
    if differing:
        problems.warn(
            Location(shown(folder / RECORD)),
            f"the last full build had another {listed(differing)}, which counts as a change. "
            "Leave it out to print only your edits.",
        )
    return now


def options_for_selection(
    folder: Path, given: Mapping[str, Any], problems: Problems
) -> PrintOptions:
    """The sheets are like the last full build's, if there was one. What is on them is not."""
    before = PrintOptions()
    if (folder / RECORD).is_file():
        try:
            before = replace(_options_on_record(folder), players=None, low_ink=False)
        except ProjectError:
            problems.warn(
                Location(shown(folder / RECORD)),
                "this record cannot be read, so the selection does not take its paper and layout.",
            )
    return before.with_given(given)


def _options_on_record(folder: Path) -> PrintOptions:
    stored = read_record(folder).options
    try:
        return PrintOptions.checked(**stored)
    except (TypeError, ValueError, AttributeError) as error:
        raise ProjectError.at(Location(shown(folder / RECORD)), DAMAGED) from error


def write_changes(
    plan: KitPlan, output: Output, folder: Path, problems: Problems, *, mark_printed: bool
) -> BuiltKit:
    record = read_record(folder)
    wanted = _items_of(plan)
    record = replace(record, printed=with_shapes(record.printed, wanted))
    changes, lacking = changes_since(record.printed, wanted)
    files = write_kit(_plan_reprint(plan, lacking, problems), output, folder, CHANGED)
    for name in filter(CHANGED.has, record.files):
        output.remove(folder / name)

    names = [name for name in record.files if not CHANGED.has(name)]
    names += [file.path.name for file in files]
    record = replace(record, files=names, pending=wanted if changes else None)
    if mark_printed:
        record = _marked(record)
    record.write(output.draft(folder / RECORD))
    return BuiltKit(plan.game.id, files, changes)


def _plan_reprint(plan: KitPlan, lacking: Sequence[int], problems: Problems) -> KitPlan:
    """`lacking` has the copies to print of each of `_items_of(plan)`."""
    printables = [
        replace(item, copies=copies)
        for item, copies in zip(plan.printables, lacking, strict=False)
        if copies
    ]
    return replace(
        plan,
        printables=printables,
        sheets=plan_sheets(printables, plan.options, problems),
        rulebook=plan.rulebook if plan.rulebook and lacking[-1] else None,
    )


def _items_of(plan: KitPlan) -> list[PrintedItem]:
    """One for each printable, then one for the rulebook."""
    items = printed_items(plan.printables, backs=plan.options.layout != "fronts")
    if plan.rulebook:
        items.append(PrintedItem("rules", "the rulebook", plan.rulebook.digest, 1))
    return items


def mark_changes_printed(folder: Path, output: Output) -> bool:
    """Accepts the changes last written, whatever has been edited since. False if there are none."""
    record = read_record(folder)
    if record.pending is None:
        return False
    _marked(record).write(output.draft(folder / RECORD))
    return True


def _marked(record: PrintRecord) -> PrintRecord:
    if record.pending is None:
        return record
    return replace(record, printed=record.pending, pending=None)


def _visible_options(options: PrintOptions) -> dict[str, object]:
    """The options that change how cards look."""
    return {
        "--low-ink": options.low_ink,
        "--layout": options.layout == "fronts",
        "--bleed": max(options.bleed, LEAST_BLEED),
    }
