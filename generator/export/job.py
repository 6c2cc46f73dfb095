"""What every exporter is given, and what several of them do alike."""

import io
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from PIL.Image import Image

from generator.export.contents import Contents, ExportedItem
from generator.export.folder import ExportFolder, slug
from generator.export.labels import ExportLabels
from generator.export.options import ExportOptions
from generator.model import CardDesign, Game
from generator.press.faces.printables import Printable, by_component, faces_of
from generator.press.faces.session import RenderSession
from generator.press.pdf.credits import credit_for
from generator.problems import Problems
from generator.progress import Progress
from generator.render import Face, FacePages


@dataclass(frozen=True)
class ExportJob:
    """One game, drawn and checked, and the folder that its files go in."""

    game: Game
    printables: Sequence[Printable]
    options: ExportOptions
    folder: ExportFolder
    progress: Progress
    problems: Problems
    session: RenderSession
    languages: Sequence[Game]
    """For a target that draws more: the whole game as it was drawn, then in other languages."""
    only: Container[CardDesign] | None
    """The cards of a selection."""
    labels: ExportLabels = field(default_factory=ExportLabels)

    @property
    def pages(self) -> FacePages:
        return self.session.pages

    @property
    def stage(self) -> Path:
        """Where the pictures are that the faces link."""
        return self.session.renderer.assets.stage

    @property
    def credit(self) -> str:
        """The credit for the icons on its faces, which is empty if none needs one."""
        return credit_for(faces_of(self.printables), self.game)

    def name_of(self, item: Printable) -> str:
        """What players read of a card or a piece. Files go by its name as it was written."""
        return self.labels.card(item.component, item.card)

    def write_each_face(self, suffix: str, encode: Callable[[Face], bytes]) -> Contents:
        """Writes a file for each distinct face, numbered to keep namesakes apart."""
        files: dict[Face, str] = {}
        total = len(faces_of(self.printables))

        def file_for(face: Face, stem: str) -> str:
            if face not in files:
                self.progress("Exporting", len(files), total)
                files[face] = self.folder.write(f"{stem}.{suffix}", encode(face))
            return files[face]

        exported = []
        for component, printables in by_component(self.printables).items():
            one_back = len({item.back for item in printables if item.back}) == 1
            for number, item in enumerate(printables, 1):
                stem = f"{component.id}-{numbered(number, len(printables), item.card.name)}"
                front = file_for(item.front, stem)
                back = None
                if item.back:
                    back_stem = f"{component.id}-back" if one_back else f"{stem}.back"
                    back = file_for(item.back, back_stem)
                exported.append(ExportedItem(item, item.copies, {"front": front, "back": back}))
        return Contents(exported)


def numbered(number: int, total: int, name: str) -> str:
    return f"{number:0{max(len(str(total)), 3)}}-{slug(name)}".rstrip("-")


def as_png(image: Image, dpi: float | None = None) -> bytes:
    output = io.BytesIO()
    if dpi:
        image.save(output, "PNG", compress_level=3, dpi=(dpi, dpi))
    else:
        image.save(output, "PNG", compress_level=3)
    return output.getvalue()
