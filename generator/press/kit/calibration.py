"""A two-sided test sheet: whether a printer scales, how it flips, and how far backs drift."""

import io
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from generator.files.project_folder import Folder, bundled_folder
from generator.press.options import PrintOptions
from generator.press.pdf.assembly import assemble
from generator.press.pdf.reportlab_fonts import TITLE_FAMILY, ReportlabFonts
from generator.render.text.fonts import FontBook

SCALE_REACH = 8
"""Millimetres each way on the scales of the back."""
FLIP_MARK = (62.0, 90.0)
"""How far left of the page's centre, and above it, the front's dot lies."""

_TEXT_WIDTH = 160
_CROSS = 32


class _Sheet:
    """Measures are millimetres from the centre of the page, with y up."""

    def __init__(self, canvas: Canvas, fonts: ReportlabFonts, options: PrintOptions) -> None:
        self.canvas, self.fonts, self.options = canvas, fonts, options

    def start(self, right: float = 0, down: float = 0) -> None:
        width, height = self.options.page
        self.canvas.translate((width / 2 + right) * mm, (height / 2 - down) * mm)
        self.canvas.setLineWidth(0.4)

    def line(self, *ends: float) -> None:
        self.canvas.line(*(end * mm for end in ends))

    def label(self, x: float, y: float, text: str, points: float = 8) -> None:
        self.canvas.setFont(self.fonts.plain, points)
        self.canvas.drawCentredString(x * mm, y * mm - points * 0.35, text)

    def step(self, y: float, title: str, text: str, left: float = -_TEXT_WIDTH / 2) -> None:
        self.canvas.setFont(self.fonts.name(TITLE_FAMILY, bold=True), 14)
        self.canvas.drawString(left * mm, y * mm, title)
        self.canvas.setFont(self.fonts.plain, 10)
        lines = simpleSplit(text, self.fonts.plain, 10, (_TEXT_WIDTH / 2 - left) * mm)
        for number, line in enumerate(lines):
            self.canvas.drawString(left * mm, (y - 6 - number * 4.8) * mm, line)

    def front(self) -> None:
        self.start()
        flip = self.options.flip
        self.step(
            118,
            "Printer test: front",
            f"Print this sheet as you will print your cards: {self.options.paper_name} paper, "
            f"actual size, two-sided, flipped on the {flip} edge.",
        )
        x, y = FLIP_MARK
        self.canvas.circle(-x * mm, y * mm, 4 * mm, stroke=0, fill=1)
        self.step(
            y + 4,
            "1. Which way does it flip?",
            "Look at the back against a light. This dot shows through one of two rings. "
            "Give cardmill the option that is written beside that ring.",
            left=-x + 12,
        )
        self.step(
            66,
            "2. Does it scale?",
            'Measure both rulers. If either is not 100 mm, switch off "Fit to page" or "Shrink", '
            'choose "Actual size" or 100%, and print again.',
        )
        self._rulers()
        self.line(-_CROSS, 0, _CROSS, 0)
        self.line(0, -_CROSS, 0, _CROSS)
        self.step(
            -66,
            "3. How far do backs drift?",
            "Look at the back against a light, with its text upright. This cross shows through its "
            "two scales. If it does not, push a pin through the centre of the cross.",
        )

    def _rulers(self) -> None:
        self.line(-50, 44, 50, 44)
        self.line(-75, -52, -75, 48)
        for step in range(0, 101, 5):
            tick = 1.5 if step % 10 else 3
            self.line(step - 50, 44, step - 50, 44 + tick)
            self.line(-75, step - 52, -75 + tick, step - 52)
            if step % 10 == 0:
                self.label(step - 50, 41.5, str(step))
                self.label(-68.5, step - 52, str(step))

    def back(self) -> None:
        right, down = self.options.back_offset
        self.start(right, down)
        x, y = FLIP_MARK
        for flip, side in (("long", 1), ("short", -1)):
            self.canvas.circle(side * x * mm, side * y * mm, 8 * mm)
            self.label(side * (x - 30), side * y, f"Dot here: --flip {flip}", 11)
        self.step(118, "Printer test: back", "Hold this side toward you, with a light behind it.")
        self._scales(right, down)
        self.step(
            -45,
            "Read the two numbers",
            "Read where the front's cross meets the scale RIGHT, then the scale DOWN. "
            "For 1.5 and -2, build with --back-offset 1.5,-2. To check, print this sheet again "
            "with that option: the cross should then meet the middle of both scales.",
        )

    def _scales(self, right: float, down: float) -> None:
        """Numbered so that the reading includes the offset that this sheet was printed with."""
        self.canvas.setLineWidth(0.25)
        for halves in range(-2 * SCALE_REACH, 2 * SCALE_REACH + 1):
            at = halves / 2
            if halves % 8 == 0:
                tick = 6
            elif halves % 2 == 0:
                tick = 4
            else:
                tick = 2
            self.line(at, 14, at, 14 + tick)
            self.line(14, -at, 14 + tick, -at)
            if halves % 8 == 0:
                self.label(at, 22.5, f"{round(at + right, 1):g}", 6.5)
                self.label(24, -at, f"{round(at + down, 1):g}", 6.5)
        self.canvas.setStrokeGray(0.6)
        for at in range(-SCALE_REACH, SCALE_REACH + 1, 2):
            self.line(at, -SCALE_REACH, at, 14)
            self.line(-SCALE_REACH, at, 14, at)
        self.label(0, 28, "RIGHT, in mm", 9)
        self.label(40, 0, "DOWN, in mm", 9)


def write_calibration(path: Path, options: PrintOptions) -> None:
    fonts = ReportlabFonts(FontBook(Folder(bundled_folder())))
    output = io.BytesIO()
    sheet = _Sheet(fonts.canvas(output, options.page, "Printer test"), fonts, options)
    for draw in (sheet.front, sheet.back):
        draw()
        sheet.canvas.showPage()
    sheet.canvas.save()
    assemble(output.getvalue(), [[], []], None, path, flip=options.flip)
