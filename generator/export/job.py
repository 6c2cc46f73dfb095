"""What every exporter is given, and what several of them do alike."""

import io
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PIL.Image import Image

from generator.export.folder import ExportFolder, slug
from generator.model import Component, Deck, Game
from generator.model.labels import labels_of
from generator.press.faces.printables import Printable, faces_of
from generator.progress import Progress
from generator.render.faces import Face
from generator.render.pdf.pages import FacePages


@dataclass(frozen=True)
class ExportOptions:
    players: int | None = None
    dpi: int = 300
    bleed: float = 0
    url: str | None = None


@dataclass
class ExportJob:
    """An exporter adds to `cards`, which go in the manifest, and to `notes`, which are said."""

    game: Game
    printables: Sequence[Printable]
    pages: FacePages
    options: ExportOptions
    folder: ExportFolder
    progress: Progress
    cards: list[dict[str, object]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    copies: Counter[bool] = field(default_factory=Counter)
    """How many have been listed, by whether they are pieces."""

    def __post_init__(self) -> None:
        parts = self.game.components
        self.labels = {card: label for part in parts for card, label in labels_of(part).items()}

    def by_component(self) -> dict[Component, list[Printable]]:
        groups: dict[Component, list[Printable]] = defaultdict(list)
        for item in self.printables:
            groups[item.component].append(item)
        return groups

    def note_missing_backs(self, deck: Deck, printables: Sequence[Printable]) -> None:
        if not all(item.back for item in printables):
            self.notes.append(f"Cards of {deck.id} that have no back get a white one.")

    def list_card(self, item: Printable, quantity: int | None = None, **files: object) -> None:
        part, quantity = item.component, quantity or item.copies
        self.copies[item.is_piece] += quantity
        self.cards.append(
            {
                "deck": part.id,
                "pile": part.pile_of(item.card) if isinstance(part, Deck) else "",
                "name": item.card.name,
                "label": self.labels[item.card],
                "quantity": quantity,
                "size_mm": list(item.front.size),
                **files,
            }
        )

    def write_each_face(self, suffix: str, encode: Callable[[Face], bytes]) -> None:
        """A number in each name keeps namesakes apart, on any file system."""
        files: dict[Face, str] = {}
        total = len(faces_of(self.printables))
        for component, printables in self.by_component().items():
            shared = len({item.back for item in printables} - {None}) == 1
            for number, item in enumerate(printables, 1):
                stem = numbered(number, len(printables), item.card.name)
                for face, name in zip(
                    item.faces, (stem, "back" if shared else f"{stem}.back"), strict=False
                ):
                    if face not in files:
                        self.progress("Exporting", len(files), total)
                        files[face] = self.folder.write(
                            f"{component.id}-{name}.{suffix}", encode(face)
                        )
                self.list_card(item, front=files[item.front], back=item.back and files[item.back])


def numbered(number: int, total: int, name: str) -> str:
    return f"{number:0{max(len(str(total)), 3)}}-{slug(name)}".rstrip("-")


def as_png(image: Image, dpi: float | None = None) -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG", compress_level=3, **({"dpi": (dpi, dpi)} if dpi else {}))
    return output.getvalue()
