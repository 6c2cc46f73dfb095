"""Writes a game's full kit or only its changes, and keeps the record of what was printed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from generator.loading.files import shown
from generator.press.changes import Changes, changes_since
from generator.press.kits import CARDS, PIECES, RULES, Proof, Written, write_kit
from generator.press.options import PrintOptions
from generator.press.output import Output
from generator.press.record import RECORD, Record, entries_of, read_record
from generator.press.sheets import plan_cards, plan_pieces
from generator.press.workshop import Workshop
from generator.problems import Location, Problems, ProjectError
from generator.render.faces import LEAST_BLEED

CHANGED = ("changed.pdf", "changed-pieces.pdf")


@dataclass(frozen=True)
class Run:
    """What was written for one game. `changes` is None for a full kit."""

    game: str
    files: Sequence[Written]
    changes: Changes | None = None


def print_all(
    proof: Proof, workshop: Workshop, options: PrintOptions, output: Output, folder: Path
) -> Run:
    files = write_kit(proof, workshop, options, output, folder)
    with suppress(ProjectError):  # with no record, no file here is known to be ours
        for name in {CARDS, PIECES, RULES, *CHANGED}.intersection(read_record(folder).files):
            output.remove(folder / name)
    entries = entries_of(proof.prints, backs=options.layout != "fronts")
    names = [file.path.name for file in files]
    Record(entries, None, names, _deciding(options)).write(output.draft(folder / RECORD))
    return Run(proof.game.id, files)


def print_changes(
    proof: Proof,
    workshop: Workshop,
    options: PrintOptions,
    output: Output,
    folder: Path,
    problems: Problems,
    *,
    mark_printed: bool,
) -> Run:
    record = read_record(folder)
    for flag, now in _deciding(options).items():
        if (then := record.options.get(flag, now)) != now:
            problems.warn(
                Location(shown(folder / RECORD)),
                f"the last full build had {_as_flag(flag, then)}, and this one has "
                f"{_as_flag(flag, now)}, which counts as a change. Give the same options to print "
                "only your edits.",
            )
    wanted = entries_of(proof.prints, backs=options.layout != "fronts")
    changes, prints = changes_since(record.printed, wanted, proof.prints)
    cards, pieces = plan_cards(prints, options, problems), plan_pieces(prints, options, problems)
    files = write_kit(
        Proof(proof.game, prints, cards, pieces), workshop, options, output, folder, CHANGED
    )
    for name in set(CHANGED).intersection(record.files):
        output.remove(folder / name)
    names = [name for name in record.files if name not in CHANGED] + [f.path.name for f in files]
    record = replace(record, files=names, pending=wanted if changes else None)
    (_marked(record) if mark_printed else record).write(output.draft(folder / RECORD))
    return Run(proof.game.id, files, changes)


def mark_changes_printed(folder: Path, output: Output) -> bool:
    """Accepts the changes last written, whatever has been edited since. False if there are none."""
    record = read_record(folder)
    if record.pending is not None:
        _marked(record).write(output.draft(folder / RECORD))
    return record.pending is not None


def _marked(record: Record) -> Record:
    return (
        record
        if record.pending is None
        else Record(record.pending, None, record.files, record.options)
    )


def _deciding(options: PrintOptions) -> dict[str, object]:
    """The options that decide which cards are printed, and how they look."""
    return {
        "--players": options.players,
        "--low-ink": options.low_ink,
        "--layout fronts": options.layout == "fronts",
        "--bleed": options.bleed if options.bleed > LEAST_BLEED else None,
    }


def _as_flag(flag: str, value: object) -> str:
    return f"no {flag}" if not value else flag if value is True else f"{flag} {value}"
