"""printed.json: what has been printed of a game, so that a later build can print only changes."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from generator.files.project_folder import read_bytes, shown
from generator.model.labels import labels_of
from generator.press.faces.printables import Printable, by_component
from generator.problems import Location, ProjectError, Refusal

RECORD = "printed.json"
FORMAT = 1
DAMAGED = "this record is damaged. Run a full build."

_LATER = (
    "a later cardmill wrote this record, so this one will not write over it. Upgrade cardmill, or "
    "choose another folder with --out."
)


class LaterFormat(ProjectError):
    """Unlike a damaged record, this one is worth keeping."""


@dataclass(frozen=True)
class PrintedItem:
    """Identical copies. `look` is a digest of their faces, which leaves out how they are cut.

    `shape` is optional in format 1.
    """

    deck: str
    name: str
    look: str
    copies: int
    shape: str | None = None


@dataclass(frozen=True)
class PrintRecord:
    """`pending` is what `printed` becomes once the latest changes are marked as printed."""

    printed: Sequence[PrintedItem]
    pending: Sequence[PrintedItem] | None = None
    files: Sequence[str] = ()
    options: dict[str, Any] = field(default_factory=dict)

    def write(self, path: Path) -> None:
        pending = None
        if self.pending is not None:
            pending = [vars(item) for item in self.pending]
        data = {
            "format": FORMAT,
            "printed": [vars(item) for item in self.printed],
            "pending": pending,
            "files": self.files,
            "options": self.options,
        }
        path.write_text(json.dumps(data) + "\n", encoding="utf-8")


def printed_items(printables: Sequence[Printable], *, backs: bool) -> list[PrintedItem]:
    """One for each printable, in order. A card's back counts only if `backs` are printed."""
    labels = {}
    for component in by_component(printables):
        labels.update(labels_of(component))
    items = []
    for item in printables:
        faces = item.faces if backs or item.is_piece else (item.front,)
        look = "/".join(face.look for face in faces)
        component = item.component
        items.append(PrintedItem(component.id, labels[item.card], look, item.copies, _shape(item)))
    return items


def _shape(item: Printable) -> str:
    """A drawn outline is told by its points, so that only a change to the cut counts."""
    if not item.component.drawing:
        return item.component.shape
    points = [sorted({f"{x:.2f} {y:.2f}" for x, y in ring}) for ring in item.front.trim.outline]
    return f"drawn {hashlib.sha256(repr(sorted(points)).encode()).hexdigest()[:20]}"


def read_record(folder: Path) -> PrintRecord:
    path = folder / RECORD
    location = Location(shown(path))
    if not path.is_file():
        raise ProjectError.at(
            location,
            "there is no record of an earlier build to compare with. Run a full build first.",
        )
    try:
        data = json.loads(read_bytes(path))
        if data["format"] != FORMAT:
            raise LaterFormat.at(location, _LATER)
        pending = None if data["pending"] is None else _read_items(data["pending"])
        files = [str(name) for name in data["files"]]
        return PrintRecord(_read_items(data["printed"]), pending, files, dict(data["options"]))
    except (Refusal, ValueError, KeyError, TypeError, RecursionError, OverflowError) as error:
        raise ProjectError.at(location, DAMAGED) from error


def files_on_record(folder: Path) -> Sequence[str]:
    """With a missing or damaged record, no file here is known to be ours."""
    try:
        return read_record(folder).files
    except LaterFormat:
        raise
    except ProjectError:
        return ()


def _read_items(items: Any) -> list[PrintedItem]:
    return [_read_item(item) for item in items]


def _read_item(item: Any) -> PrintedItem:
    deck, name, look = (str(item[key]) for key in ("deck", "name", "look"))
    shape = item.get("shape")
    return PrintedItem(deck, name, look, int(item["copies"]), str(shape) if shape else None)
