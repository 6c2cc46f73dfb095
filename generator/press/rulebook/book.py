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
from generator.press.pdf.reportlab_fonts import ReportlabFonts
from generator.press.rulebook.figures import FigureSlots
from generator.press.rulebook.markdown import MarkdownSetter
from generator.press.rulebook.styles import Styles
from generator.press.rulebook.template import RulebookTemplate
from generator.problems import Problem, Problems, Refusal
from generator.render import (
    DrawFace,
    Face,
    FaceError,
    FacePages,
    FaceRenderer,
    GameContext,
    MissingGlyph,
)

_MARGIN = 19
_WIDEST_MARGIN = 45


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
) -> Rulebook | None:
    """Sets the rulebook, or gives None if it has errors. `printing` describes the kit."""
    assert game.rulebook
    template = RulebookTemplate(renderer, draw, context, game, printables, game.rulebook)
    try:
        book = _set(template, template.fill(printing), options)
        if all(problem.severity == "warning" for problem in template.problems):
            return book
    except FaceError as error:
        location = error.problem.location
        if not location.subject:
            location = location.within(game.id)
        problems.error(location, error.problem.text)
    except MissingGlyph as missing:
        problems.error(template.locate(missing.value[0]).within(game.id), str(missing))
    except Refusal as refusal:
        problems.error(template.locate(refusal.value).within(game.id), str(refusal))
    except LayoutError:
        problems.error(
            game.rulebook.location,
            "a table row or a picture's paragraph in the rulebook is taller than a page. Split it.",
        )
    finally:
        problems.extend(template.templates.problems)
        for problem in template.problems:
            location = (
                problem.location if problem.location.subject else problem.location.within(game.id)
            )
            problems.extend([Problem(problem.severity, location, problem.text)])
    return None


def _set(template: RulebookTemplate, markdown: str, options: PrintOptions) -> Rulebook:
    fonts = ReportlabFonts(template.renderer.assets.fonts)
    styles = Styles(fonts, template.accent, low_ink=options.low_ink)
    figure_slots = FigureSlots(template.figures, options.page.height)
    margin = min(max(_MARGIN, options.margin + 7), _WIDEST_MARGIN) * mm
    width, height = (side * mm - 2 * margin for side in options.page)
    setter = MarkdownSetter(template, fonts, styles, figure_slots, height)
    flowables = setter.flowables(markdown, width)
    title = printed_title(template.game)
    of_file = template.game.translator.own("{title}: rules", title=title)
    output = io.BytesIO()
    canvas = fonts.canvas(output, options.page, of_file)
    canvas.setNamedCB("keep_for_icon", figure_slots.keep_for_icon)

    def footer(page: Canvas, _: object) -> None:
        page.saveState()
        page.setFont(fonts.plain, 8)
        page.setFillGray(0.35)
        page.drawString(margin, margin - 6 * mm, title if fonts.can_print(title) else "")
        page.drawRightString(margin + width, margin - 6 * mm, str(page.getPageNumber()))
        page.restoreState()

    frame = Frame(margin, margin, width, height, 0, 0, 0, 0)
    pages = PageTemplate(frames=[frame], onPage=footer)
    size = (options.page.width * mm, options.page.height * mm)
    about: Any = {"title": of_file, "author": "", "subject": "", "creator": "cardmill"}
    document = BaseDocTemplate(output, pagesize=size, pageTemplates=[pages], **about)
    document.build(flowables or [Spacer(0, 0)], canvasmaker=lambda *_, **__: canvas)
    slots = [figure_slots.slots[n + 1] for n in range(document.page)]
    return Rulebook(output.getvalue(), slots, setter.bookmarks)
