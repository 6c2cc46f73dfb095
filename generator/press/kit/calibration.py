"""A two-sided test sheet: whether a printer scales, how it flips, and how far backs drift."""

import io
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from generator.files.project_folder import Folder, bundled_folder
from generator.model import Size
from generator.press.imposition.page import fits
from generator.press.options import FLIPS, PrintOptions
from generator.press.pdf.assembly import assemble
from generator.press.pdf.reportlab_fonts import ReportlabFonts
from generator.problems import UsageError
from generator.render import TITLE_FAMILY, FontBook

SCALE_REACH = 8
"""Millimetres each way on the scales of the back."""
FLIP_MARK = (62.0, 90.0)
"""How far left of the page's centre, and above it, the front's dot lies."""


class _Positions(NamedTuple):
    """Where things lie, on paper at least `least` in size. Rulers and scales never shrink."""

    least: Size
    text_width: float
    text_scale: float
    heading: float
    flip_mark: tuple[float, float]
    scale_step: float
    ruler: float
    side_ruler: tuple[float, float]
    cross: float
    drift_step: float
    reading_step: float


_POSITIONS = (
    _Positions(Size(175, 260), 160, 1, 118, FLIP_MARK, 66, 44, (-75, -52), 32, -66, -45),
    _Positions(Size(148, 148), 112, 0.7, 63, (52, 44), -26, -42, (58, -64), 21, -52, -14),
)


class _TestSheet:
    """Draws the test sheet, in millimetres from the centre of the page, with y up."""

    def __init__(self, canvas: Canvas, fonts: ReportlabFonts, options: PrintOptions) -> None:
        self.canvas, self.fonts, self.options = canvas, fonts, options
        self.places = _positions_for(options.page)

    def start(self, right: float = 0, down: float = 0) -> None:
        width, height = self.options.page
        self.canvas.translate((width / 2 + right) * mm, (height / 2 - down) * mm)
        self.canvas.setLineWidth(0.4)

    def line(self, *ends: float) -> None:
        self.canvas.line(*(end * mm for end in ends))

    def label(self, x: float, y: float, text: str, points: float = 8) -> None:
        self.canvas.setFont(self.fonts.plain, points)
        self.canvas.drawCentredString(x * mm, y * mm - points * 0.35, text)

    def step(self, y: float, title: str, text: str, left: float | None = None) -> None:
        right, scale = self.places.text_width / 2, self.places.text_scale
        if left is None:
            left = -right
        self.canvas.setFont(self.fonts.name(TITLE_FAMILY, bold=True), 14 * scale)
        self.canvas.drawString(left * mm, y * mm, title)
        self.canvas.setFont(self.fonts.plain, 10 * scale)
        lines = simpleSplit(text, self.fonts.plain, 10 * scale, (right - left) * mm)
        for number, line in enumerate(lines):
            self.canvas.drawString(left * mm, (y - 6 * scale - number * 4.8 * scale) * mm, line)

    def front(self) -> None:
        """Draws the front: the three steps, with a dot, two rulers and a cross."""
        self.start()
        flip, places = self.options.flip, self.places
        self.step(
            places.heading,
            "Printer test: front",
            f"Print this sheet as you will print your cards: {self.options.paper_name} paper, "
            f"actual size, two-sided, flipped on the {flip} edge.",
        )
        x, y = places.flip_mark
        self.canvas.circle(-x * mm, y * mm, 4 * mm, stroke=0, fill=1)
        self.step(
            y + 4,
            "1. Which way does it flip?",
            "Look at the back against a light. This dot shows through one of two rings. "
            "Give cardmill the option that is written beside that ring.",
            left=-x + 12,
        )
        self.step(
            places.scale_step,
            "2. Does it scale?",
            'Measure both rulers. If either is not 100 mm, switch off "Fit to page" or "Shrink", '
            'choose "Actual size" or 100%, and print again.',
        )
        self._rulers()
        self.line(-places.cross, 0, places.cross, 0)
        self.line(0, -places.cross, 0, places.cross)
        self.step(
            places.drift_step,
            "3. How far do backs drift?",
            "Look at the back against a light, with its text upright. This cross shows through its "
            "two scales. If it does not, push a pin through the centre of the cross.",
        )

    def _rulers(self) -> None:
        y, (x, foot) = self.places.ruler, self.places.side_ruler
        self.line(-50, y, 50, y)
        self.line(x, foot, x, foot + 100)
        for step in range(0, 101, 5):
            tick = 1.5 if step % 10 else 3
            self.line(step - 50, y, step - 50, y + tick)
            self.line(x, foot + step, x + tick, foot + step)
            if step % 10 == 0:
                self.label(step - 50, y - 2.5, str(step))
                self.label(x + 6.5, foot + step, str(step))

    def back(self) -> None:
        """Draws the back: a ring for each way of flipping, and the scales that read the drift."""
        right, down = self.options.back_offset
        self.start(right, down)
        x, y = self.places.flip_mark
        for flip in FLIPS:
            side = 1 if replace(self.options, flip=flip).flip_axis == "x" else -1
            self.canvas.circle(side * x * mm, side * y * mm, 8 * mm)
            self.label(side * (x - 30), side * y, f"Dot here: --flip {flip}", 11)
        self.step(
            self.places.heading,
            "Printer test: back",
            "Hold this side toward you, with a light behind it.",
        )
        self._scales(right, down)
        self.step(
            self.places.reading_step,
            "Read the two numbers",
            "Read where the front's cross meets the scale RIGHT, then the scale DOWN. "
            "For 1.5 and -2, build with --back-offset 1.5,-2. To check, print this sheet again "
            "with that option: the cross should then meet the middle of both scales.",
        )

    def _scales(self, right: float, down: float) -> None:
        """Draws the scales, numbered to include the offset that this sheet is printed with."""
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


def _positions_for(page: Size) -> _Positions:
    for places in _POSITIONS:
        if fits(places.least, page):
            return places
    raise UsageError(
        f"The test sheet needs paper of at least {_POSITIONS[-1].least}, and this is {page}. Test "
        "your printer on larger paper."
    )


def write_calibration(path: Path, options: PrintOptions) -> None:
    fonts = ReportlabFonts(FontBook(Folder(bundled_folder())))
    output = io.BytesIO()
    sheet = _TestSheet(fonts.canvas(output, options.page, "Printer test"), fonts, options)
    for draw in (sheet.front, sheet.back):
        draw()
        sheet.canvas.showPage()
    sheet.canvas.save()
    assemble(output.getvalue(), [[], []], None, path, flip=options.flip)
