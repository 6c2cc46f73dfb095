"""Writes a game's full kit, its changes or a selection, and keeps the record of what is printed.

Only a game's first full build and `--mark-printed` change what counts as printed. A trial, which
is a build with `--set`, never does.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from generator.files.atomic_output import Output
from generator.files.disk import checksum_of
from generator.files.ownership import Owners
from generator.press.kit.grid_sheets import has_cards
from generator.press.kit.names import CHANGED, KIT, SELECTION, FileNames
from generator.press.kit.plan import KitPlan
from generator.press.kit.sheet_sets import plan_sheets
from generator.press.kit.writing import WrittenFile, write_kit
from generator.press.reprint.changes import Changes
from generator.press.reprint.comparer import KitComparer, Reprint
from generator.press.reprint.recolouring import chosen_themes, refuse_recolouring
from generator.press.reprint.record import (
    RECORD,
    DamagedRecord,
    Edition,
    PrintedItem,
    PrintRecord,
    printed_items,
    read_record,
    required_record,
)
from generator.problems import Problems

Standing = Literal[
    "first",
    "trial",
    "kit waits",
    "changes wait",
    "changes still wait",
    "old changes wait",
    "kit marked",
    "changes marked",
    "nothing waits",
]
"""What a build did to the record of what is printed."""


@dataclass(frozen=True)
class BuiltKit:
    """What was written for one game.

    `strays` have the names of its files, but may be the user's, and were left alone. `standing` is
    None if there is nothing to say, and `changes` is None for a full kit or a selection.
    """

    game: str
    files: Sequence[WrittenFile] = ()
    strays: Sequence[Path] = ()
    standing: Standing | None = None
    changes: Changes | None = None


def write_full_kit(plan: KitPlan, output: Output, folder: Path, *, is_trial: bool) -> BuiltKit:
    """Writes every sheet and the rulebook, and updates the record."""
    items, comparer = _items_of(plan), _comparer(plan)
    for index, item in enumerate(plan.printables):
        if tiles := comparer.in_full_kit(item):
            items[index] = replace(items[index], tiles=tiles)
    kit = Edition(items, plan.options, chosen_themes(plan.game))
    try:
        record = read_record(folder, kit.items)
    except DamagedRecord:
        record = None
        output.keep_copy(folder / RECORD, "damaged")
    record = record or PrintRecord(Edition([], plan.options), plan.options)
    standing: Standing | None
    if is_trial:
        record, standing = replace(record, waiting_kit=None), "trial"
    elif not record.printed.items:
        record, standing = PrintRecord(kit, plan.options, files=record.files), "first"
    else:
        record = replace(record, waiting_kit=None if kit == record.printed else kit)
        standing = "kit waits" if record.waiting_kit else None
        if changes := record.waiting_changes:
            standing = "changes still wait" if changes.looks_like(kit) else "old changes wait"

    files = write_kit(plan, output, folder, KIT)
    kinds = (KIT, SELECTION) if record.waiting_changes else (KIT, SELECTION, CHANGED)
    strays = _remove_stale(output, folder, kinds, files, record.files)
    record = replace(record, kit_options=plan.options, files=_names(record, kinds, files))
    _save(record, output, folder)
    return BuiltKit(plan.game.id, files, strays, standing)


def write_selection(plan: KitPlan, output: Output, folder: Path, problems: Problems) -> BuiltKit:
    """Writes the chosen cards in place of any earlier selection. The record is left alone.

    Tiles keep the seams of the printed ones, so that one may replace another.
    """
    if plan.sheets.tilings and (record := read_record(folder)):
        tiles = _comparer(plan).on_printed_seams(
            plan.printables, _items_of(plan), record.printed.items
        )
        plan = replace(plan, sheets=plan_sheets(plan.printables, plan.options, problems, tiles))
    files = write_kit(plan, output, folder, SELECTION)
    return BuiltKit(plan.game.id, files, _remove_stale(output, folder, [SELECTION], files))


def write_changes(
    plan: KitPlan,
    output: Output,
    folder: Path,
    problems: Problems,
    *,
    is_trial: bool,
    mark_printed: bool,
) -> BuiltKit:
    """Writes only what differs from the printed game, and updates the record."""
    items = _items_of(plan)
    record = required_record(folder, items)
    reprint = _comparer(plan).reprint(plan.printables, items, record.printed.items)
    changes, wanted = (
        reprint.changes,
        Edition(reprint.items, plan.options, chosen_themes(plan.game)),
    )
    if not is_trial:
        refuse_recolouring(plan.game, record.printed.themes, changes)
    files = write_kit(_plan_reprint(plan, reprint, problems), output, folder, CHANGED)
    strays = _remove_stale(output, folder, [CHANGED], files, record.files)

    record = replace(
        record,
        waiting_changes=wanted if changes and not is_trial else None,
        waiting_kit=None,
        files=_names(record, [CHANGED], files),
    )
    standing: Standing | None = None
    if changes and mark_printed:
        record, standing = record.marked(), "changes marked"
    elif changes:
        standing = "trial" if is_trial else "changes wait"
    _save(record, output, folder)
    return BuiltKit(plan.game.id, files, strays, standing, changes)


def mark_as_printed(folders: Mapping[str, Path], output: Output) -> list[BuiltKit]:
    """Accepts the sheets that are waiting, whatever has been edited since they were written.

    Changed sheets come first. While any game has some, no full build is accepted, since it may have
    been made just to look at. `folders` has each game's, by its id.
    """
    records = {game: record for game, path in folders.items() if (record := read_record(path))}
    if not records:
        required_record(next(iter(folders.values())))
    changes_first = any(record.waiting_changes for record in records.values())
    kits = []
    for game, record in records.items():
        if record.waiting_changes or (record.waiting_kit and not changes_first):
            standing: Standing = "changes marked" if record.waiting_changes else "kit marked"
            kits.append(BuiltKit(game, standing=standing))
            _save(record := record.marked(), output, folders[game])
        if record.waiting_kit:
            kits.append(BuiltKit(game, standing="kit waits"))
    return kits or [BuiltKit(game, standing="nothing waits") for game in records]


def _remove_stale(
    output: Output,
    folder: Path,
    kinds: Sequence[FileNames],
    written: Sequence[WrittenFile],
    on_record: Sequence[str] = (),
) -> list[Path]:
    """Removes the earlier files of these kinds. Returns those that stay, as they may be the user's.

    `output` refuses to remove one that was edited, and so stops the build: left beside the new
    files, it would be taken for one of them.
    """
    new = {file.path for file in written}
    strays = []
    for path in sorted(folder.glob("*")):
        if path in new or path.is_dir() or not any(kind.has(path.name) for kind in kinds):
            continue
        if path.name in on_record or Owners().of(path) == "ours":
            output.remove(path)
        else:
            strays.append(path)
    return strays


def _names(
    record: PrintRecord, replaced: Sequence[FileNames], written: Sequence[WrittenFile]
) -> list[str]:
    kept = [name for name in record.files if not any(kind.has(name) for kind in replaced)]
    return [*kept, *(file.path.name for file in written)]


def _save(record: PrintRecord, output: Output, folder: Path) -> None:
    """Writes the record over the earlier one, which has been read and carried into it."""
    path = folder / RECORD
    output.consult(lambda: {path: checksum_of(path)})
    record.write(output.draft(path))


def _plan_reprint(plan: KitPlan, reprint: Reprint, problems: Problems) -> KitPlan:
    """The plan, cut down to what must be printed again."""
    options = plan.options
    if has_cards(plan.printables) and not has_cards(reprint.printables):
        options = options.without_grid()  # it was for the cards
    return replace(
        plan,
        printables=reprint.printables,
        sheets=plan_sheets(reprint.printables, options, problems, reprint.tiles),
        rulebook=plan.rulebook if reprint.has_rulebook else None,
    )


def _comparer(plan: KitPlan) -> KitComparer:
    return KitComparer(plan.session.pages, plan.sheets.tilings, plan.options)


def _items_of(plan: KitPlan) -> list[PrintedItem]:
    """The planned game as the record holds it: an item for each printable, then the rulebook."""
    items = printed_items(plan.printables, backs=plan.options.layout != "fronts")
    if plan.rulebook:
        items.append(PrintedItem("rules", "the rulebook", plan.rulebook.digest, 1))
    return items
