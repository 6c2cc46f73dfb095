"""Writes a game's full kit or only its changes, and keeps the record of what was printed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from generator.files.atomic_output import Output
from generator.files.project_folder import shown
from generator.press.faces.session import RenderSession
from generator.press.kit.plan import CARDS, PIECES, RULES, KitPlan, WrittenFile, write_kit
from generator.press.kit.sheets import plan_cards, plan_pieces
from generator.press.options import PrintOptions
from generator.press.reprint.changes import Changes, changes_since
from generator.press.reprint.record import (
    DAMAGED,
    RECORD,
    PrintedItem,
    PrintRecord,
    printed_items,
    read_record,
)
from generator.problems import Location, Problems, ProjectError, listed
from generator.render.faces import LEAST_BLEED

CHANGED = ("changed.pdf", "changed-pieces.pdf", "changed-rules.pdf")


@dataclass(frozen=True)
class BuiltKit:
    """What was written for one game. `changes` is None for a full kit."""

    game: str
    files: Sequence[WrittenFile]
    changes: Changes | None = None


def write_full_kit(
    plan: KitPlan, session: RenderSession, options: PrintOptions, output: Output, folder: Path
) -> BuiltKit:
    files = write_kit(plan, session, options, output, folder)
    with suppress(ProjectError):  # with no record, no file here is known to be ours
        for name in {CARDS, PIECES, RULES, *CHANGED}.intersection(read_record(folder).files):
            output.remove(folder / name)
    names = [file.path.name for file in files]
    record = PrintRecord(_items_of(plan, options), None, names, asdict(options))
    record.write(output.draft(folder / RECORD))
    return BuiltKit(plan.game.id, files)


def options_as_printed(folder: Path, given: Mapping[str, Any], problems: Problems) -> PrintOptions:
    """Reprints must match the deck that they join, so the full build's options are the defaults."""
    location, stored = Location(shown(folder / RECORD)), read_record(folder).options
    try:
        before = PrintOptions.checked(**stored)
    except (TypeError, ValueError, AttributeError) as error:
        raise ProjectError.at(location, DAMAGED) from error
    now = PrintOptions.checked(**{**stored, **given})
    if differing := [
        flag
        for flag, value in _visible_options(now).items()
        if value != _visible_options(before)[flag]
    ]:
        problems.warn(
            location,
            f"the last full build had another {listed(differing)}, which counts as a change. "
            "Leave it out to print only your edits.",
        )
    return now


def write_changes(
    plan: KitPlan,
    session: RenderSession,
    options: PrintOptions,
    output: Output,
    folder: Path,
    problems: Problems,
    *,
    mark_printed: bool,
) -> BuiltKit:
    record, wanted = read_record(folder), _items_of(plan, options)
    changes, lacking = changes_since(record.printed, wanted)
    printables = [replace(p, copies=n) for p, n in zip(plan.printables, lacking, strict=False) if n]
    cards, pieces = (
        plan_cards(printables, options, problems),
        plan_pieces(printables, options, problems),
    )
    rulebook = plan.rulebook if any(lacking[len(plan.printables) :]) else None
    reprint = KitPlan(plan.game, printables, cards, pieces, rulebook)
    files = write_kit(reprint, session, options, output, folder, CHANGED)
    for name in set(CHANGED).intersection(record.files):
        output.remove(folder / name)
    names = [name for name in record.files if name not in CHANGED] + [f.path.name for f in files]
    record = replace(record, files=names, pending=wanted if changes else None)
    (_marked(record) if mark_printed else record).write(output.draft(folder / RECORD))
    return BuiltKit(plan.game.id, files, changes)


def _items_of(plan: KitPlan, options: PrintOptions) -> list[PrintedItem]:
    """One for each print, then one for the rulebook."""
    rules = [PrintedItem("rules", "the rulebook", plan.rulebook.digest, 1)] if plan.rulebook else []
    return printed_items(plan.printables, backs=options.layout != "fronts") + rules


def mark_changes_printed(folder: Path, output: Output) -> bool:
    """Accepts the changes last written, whatever has been edited since. False if there are none."""
    record = read_record(folder)
    if record.pending is not None:
        _marked(record).write(output.draft(folder / RECORD))
    return record.pending is not None


def _marked(record: PrintRecord) -> PrintRecord:
    return (
        record
        if record.pending is None
        else PrintRecord(record.pending, None, record.files, record.options)
    )


def _visible_options(options: PrintOptions) -> dict[str, object]:
    """The options that change how cards look."""
    return {
        "--low-ink": options.low_ink,
        "--layout": options.layout == "fronts",
        "--bleed": max(options.bleed, LEAST_BLEED),
    }
