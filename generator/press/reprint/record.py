"""printed.json: what has been printed of a game, so that a later build can print only changes."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from generator.files.project_folder import read_bytes, shown
from generator.model.labels import labels_of
from generator.press.faces.printables import Printable
from generator.problems import Location, ProjectError, Refusal

RECORD = "printed.json"
FORMAT = 1
DAMAGED = "this record is damaged. Run a full build."


@dataclass(frozen=True)
class PrintedItem:
    """Identical copies. `look` is a digest of their faces."""

    deck: str
    name: str
    look: str
    copies: int


@dataclass(frozen=True)
class PrintRecord:
    """`pending` is what `printed` becomes once the latest changes are marked as printed."""

    printed: Sequence[PrintedItem]
    pending: Sequence[PrintedItem] | None = None
    files: Sequence[str] = ()
    options: dict[str, Any] = field(default_factory=dict)

    def write(self, path: Path) -> None:
        fields = vars(self) | {"printed": [*map(vars, self.printed)]}
        fields["pending"] = self.pending and [*map(asdict, self.pending)]
        path.write_text(json.dumps({"format": FORMAT, **fields}) + "\n", encoding="utf-8")


def printed_items(printables: Sequence[Printable], *, backs: bool) -> list[PrintedItem]:
    """One for each print, in order. A card's back counts only if `backs` are printed."""
    components = dict.fromkeys(item.component for item in printables)
    labels = {card: label for part in components for card, label in labels_of(part).items()}
    return [
        PrintedItem(
            item.component.id,
            labels[item.card],
            "/".join(face.digest for face in item.faces[: 2 if backs or item.is_piece else 1]),
            item.copies,
        )
        for item in printables
    ]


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
            raise ProjectError.at(location, "a later cardmill wrote this record. Upgrade cardmill.")
        pending = None if data["pending"] is None else _read_items(data["pending"])
        files = [str(name) for name in data["files"]]
        return PrintRecord(_read_items(data["printed"]), pending, files, dict(data["options"]))
    except (Refusal, ValueError, KeyError, TypeError, RecursionError, OverflowError) as error:
        raise ProjectError.at(location, DAMAGED) from error


def _read_items(items: Any) -> list[PrintedItem]:
    return [
        PrintedItem(str(i["deck"]), str(i["name"]), str(i["look"]), int(i["copies"])) for i in items
    ]
