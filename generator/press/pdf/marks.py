"""Draws what is not a face: cut and fold lines, tabs, captions and rulers."""

import io
from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from generator.model.sizes import MM_PER_POINT
from generator.press.imposition.page import F, Layout, Line, Note, Outline
from generator.press.pdf.reportlab_fonts import ReportlabFonts

NOTE_POINTS = 6.5

_HAIRLINE, _HALO = 0.12, 0.36
_DASHES = (2, 1.5)


def draw_marks(pages: Sequence[Layout[F]], fonts: ReportlabFonts, title: str) -> bytes:
    """A PDF with a page for each layout, to lay over its faces."""
    output = io.BytesIO()
    canvas = fonts.canvas(output, pages[0].size, title)
    forms: dict[tuple[tuple[Line, ...], tuple[Outline, ...]], str] = {}
    for page in pages:
        # Most sheets of a deck have the same lines, so those are stored once.
        key = (tuple(page.lines), tuple(page.outlines))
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
    canvas.setFillGray(0.9)
    for kind, box, _ in page.outlines:
        if kind == "tab":
            canvas.rect(*box, stroke=0, fill=1)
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
            _draw_outline(canvas, outline)


def _draw_outline(canvas: Canvas, outline: Outline) -> None:
    kind, box, clip = outline
    canvas.saveState()
    if clip:
        path = canvas.beginPath()
        path.rect(*clip)
        canvas.clipPath(path, stroke=0)
    if kind == "circle":
        canvas.circle(*box.centre, box.width / 2)
    elif kind == "rectangle":
        canvas.rect(*box)
    canvas.restoreState()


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
