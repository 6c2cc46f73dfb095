"""Draws what is not a face: cut and fold lines, tabs, captions and rulers."""

import io
from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from generator.model.sizes import MM_PER_POINT
from generator.press.imposition.page import F, Layout, Note, Outline
from generator.press.pdf.reportlab_fonts import ReportlabFonts
from generator.render.graphics.cut_shape import Loop

NOTE_POINTS = 6.5

_HAIRLINE, _HALO = 0.12, 0.36
_DASHES = (2, 1.5)


def draw_marks(pages: Sequence[Layout[F]], fonts: ReportlabFonts, title: str) -> bytes:
    """A PDF with a page for each layout, to lay over its faces."""
    output = io.BytesIO()
    canvas = fonts.canvas(output, pages[0].size, title)
    forms: dict[object, str] = {}
    for page in pages:
        # Most sheets of a deck have the same lines, so those are stored once.
        key = (tuple(page.lines), tuple(page.outlines), tuple(page.tabs), *page.registration)
        if key not in forms:
            forms[key] = f"marks{len(forms)}"
            canvas.beginForm(forms[key])
            _draw_lines(canvas, page)
            canvas.endForm()
        canvas.doForm(forms[key])
        for note in page.notes:
            _draw_note(canvas, note, page.size.height, fonts)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _draw_lines(canvas: Canvas, page: Layout[F]) -> None:
    unit = 1 / MM_PER_POINT
    canvas.transform(unit, 0, 0, -unit, 0, page.size.height * unit)
    for bar in page.registration:
        canvas.setFillGray(0)
        canvas.rect(*bar, stroke=0, fill=1)
    canvas.setFillGray(0.9)
    for tab in page.tabs:
        canvas.rect(*tab, stroke=0, fill=1)
    # A white edge keeps a black line visible on a dark card.
    for grey, width, kinds in (
        (1, _HALO, {"cut", "fold"}),
        (0, _HAIRLINE, {"cut", "fold", "mark"}),
    ):
        canvas.setStrokeGray(grey)
        canvas.setLineWidth(width)
        for wanted in sorted(kinds):
            canvas.setDash(_DASHES if wanted == "fold" else ())
            if lines := [(*start, *end) for kind, start, end in page.lines if kind == wanted]:
                canvas.lines(lines)
        canvas.setDash(())
        for outline in page.outlines:
            if outline.trim.is_cut_out:
                _draw_outline(canvas, outline)


def _draw_outline(canvas: Canvas, outline: Outline) -> None:
    canvas.saveState()
    if outline.clip:
        path = canvas.beginPath()
        path.rect(*outline.clip)
        canvas.clipPath(path, stroke=0)
    stroke_loops(canvas, outline.trim.loops(outline.matrix))
    canvas.restoreState()


def stroke_loops(canvas: Canvas, loops: Sequence[Loop]) -> None:
    path = canvas.beginPath()
    for (start,), *steps in loops:
        path.moveTo(*start)
        for step in steps:
            if len(step) == 1:
                path.lineTo(*step[0])
            else:
                path.curveTo(*step[0], *step[1], *step[2])
        path.close()
    canvas.drawPath(path)


def _draw_note(canvas: Canvas, note: Note, page_height: float, fonts: ReportlabFonts) -> None:
    text = note.text
    while len(text) > 1 and fonts.width(text, NOTE_POINTS) > note.room + 0.01:
        text = text[:-2] + "…"
    x, y = note.centre
    canvas.saveState()
    canvas.translate(x / MM_PER_POINT, (page_height - y) / MM_PER_POINT)
    if note.turn:
        canvas.rotate(-note.turn)
    canvas.setFillGray(0.2)
    canvas.setFont(fonts.plain, NOTE_POINTS)
    canvas.drawCentredString(0, -NOTE_POINTS * 0.3, text)
    canvas.restoreState()
