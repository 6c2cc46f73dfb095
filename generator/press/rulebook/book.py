"""Sets a rulebook's pages."""

import hashlib
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Spacer
from reportlab.platypus.doctemplate import LayoutError

from generator.model import Game
from generator.model.phrases import printed_title
from generator.press.faces.printables import Printable
from generator.press.imposition.page import Slot
from generator.press.options import PrintOptions
from generator.press.pdf.assembly import Bookmark, assemble
from generator.press.rulebook.markdown import MarkdownSetter
from generator.press.rulebook.overlay import Overlay
from generator.press.rulebook.styles import Styles
from generator.press.rulebook.template import RulebookTemplate
from generator.problems import Location, Problem, Problems, Refusal
from generator.render import (
    DrawFace,
    Face,
    FaceError,
    FacePages,
    FaceRenderer,
    GameContext,
    MissingGlyph,
    ProseLine,
    ProseLook,
    Typesetter,
)

_MARGIN = 19
_WIDEST_MARGIN = 45
_PAGE_NUMBER = 24
"""The room for it in the footer, in points."""


@dataclass(frozen=True)
class Rulebook:
    """A rulebook that is set: the PDF of its `text`, and each page's slots for faces."""

    text: bytes
    slots: Sequence[Sequence[Slot[Face]]]
    bookmarks: Sequence[Bookmark]

    @property
    def faces(self) -> list[Face]:
        return [slot.face for page in self.slots for slot in page]

    @property
    def digest(self) -> str:
        digests = "".join(face.look for face in self.faces)
        return hashlib.sha256(self.text + digests.encode()).hexdigest()[:20]

    def write(self, path: Path, faces: FacePages) -> None:
        assemble(self.text, self.slots, faces, path, faces_on_top=True, bookmarks=self.bookmarks)


def set_rulebook(
    renderer: FaceRenderer,
    draw: DrawFace,
    context: GameContext,
    game: Game,
    printables: Sequence[Printable],
    options: PrintOptions,
    printing: Mapping[str, Any],
    problems: Problems,
    first_page: int = 1,
) -> Rulebook | None:
    """Sets the rulebook, or gives None if it has errors. `printing` describes the kit."""
    assert game.rulebook
    template = RulebookTemplate(renderer, draw, context, game, printables, game.rulebook)

    def in_game(location: Location) -> Location:
        return location if location.subject else location.within(game.id)

    try:
        book = _set(template, template.fill(printing), options, first_page)
        if all(problem.severity == "warning" for problem in template.problems):
            return book
    except FaceError as error:
        problems.error(in_game(error.problem.location), error.problem.text)
    except MissingGlyph as missing:
        problems.error(in_game(template.locate(missing.value[0])), str(missing))
    except Refusal as refusal:
        problems.error(in_game(template.locate(refusal.value)), str(refusal))
    except LayoutError:
        problems.error(
            game.rulebook.location,
            "a table row or a picture's paragraph in the rulebook is taller than a page. Split it.",
        )
    finally:
        problems.extend(template.templates.problems)
        for problem in template.problems:
            problems.extend([Problem(problem.severity, in_game(problem.location), problem.text)])
    return None


def _set(
    template: RulebookTemplate, markdown: str, options: PrintOptions, first_page: int
) -> Rulebook:
    translator = template.game.translator
    typesetter = Typesetter(template.renderer.assets.fonts, translator.language)
    styles = Styles(template.accent, *template.families, low_ink=options.low_ink)
    overlay = Overlay(template.figures, options.page.height, translator.language)
    margin = min(max(_MARGIN, options.margin + 7), _WIDEST_MARGIN) * mm
    width, height = (side * mm - 2 * margin for side in options.page)
    setter = MarkdownSetter(template, typesetter, styles, overlay, height)
    flowables = setter.flowables(markdown, width)
    title = printed_title(template.game)
    of_file = translator.own("{title}: rules", title=title)
    # A title that only the footer shows may be left out, but a translation is checked in full.
    shown = title if translator.translates or typesetter.can_print(title) else ""
    running = _running_title(shown, typesetter, styles.footer, width - _PAGE_NUMBER, setter.rtl)

    def footer(canvas: Canvas, _: object) -> None:
        number = typesetter.prose(
            str(first_page + canvas.getPageNumber() - 1), styles.footer
        ).line()
        left, right = (number, running) if setter.rtl else (running, number)
        overlay.add_line(canvas, left, margin, margin - 6 * mm)
        overlay.add_line(canvas, right, margin + width - right.width, margin - 6 * mm)

    frame = Frame(margin, margin, width, height, 0, 0, 0, 0)
    output = io.BytesIO()
    document = BaseDocTemplate(
        output,
        pagesize=(options.page.width * mm, options.page.height * mm),
        pageTemplates=[PageTemplate(frames=[frame], onPage=footer)],
        invariant=True,
        pageCompression=0,  # pikepdf compresses it, faster
        title=of_file,
        author="",
        subject="",
        creator="cardmill",
    )
    document.build(flowables or [Spacer(0, 0)])
    slots = [overlay.slots[n + 1] for n in range(document.page)]
    return Rulebook(overlay.text.over(output.getvalue()), slots, overlay.bookmarks)


def _running_title(
    title: str, typesetter: Typesetter, look: ProseLook, room: float, rtl: bool
) -> ProseLine:
    """The title for the foot of each page, made smaller if it is too long."""
    title = " ".join(title.split())
    if (width := typesetter.prose(title, look).width) > room:
        look = look._replace(size=look.size * room / width)
    return typesetter.prose(title, look, within_rtl=rtl).line()
