"""Lays prose over pages that reportlab drew, since reportlab cannot shape text."""

import io
import re
from collections import defaultdict

import pikepdf
from reportlab.pdfgen.canvas import Canvas

from generator.render import ProseEmbedder, ProseLine

_FONT_SETTING = re.compile(rb"BT /F\d+ [\d.]+ Tf [\d.]+ TL ET")
"""reportlab chooses Helvetica even where it sets no text, and the PDF would list it."""


class TextLayer:
    """All the text of one PDF. Its canvas must draw none itself."""

    def __init__(self, language: str = "") -> None:
        self._language = language
        self._lines: dict[int, list[tuple[ProseLine, float, float]]] = defaultdict(list)

    def add(self, canvas: Canvas, line: ProseLine, x: float, y: float) -> None:
        """Adds a line, whose baseline starts at this point of the canvas."""
        self._lines[canvas.getPageNumber()].append((line, *canvas.absolutePosition(x, y)))

    def over(self, drawn: bytes) -> bytes:
        """The canvas's saved PDF, with the text on top."""
        output = io.BytesIO()
        with pikepdf.open(io.BytesIO(drawn)) as pdf:
            embedder = ProseEmbedder(pdf)
            for number, page in enumerate(pdf.pages, 1):
                below = _FONT_SETTING.sub(b"", page.Contents.read_bytes())
                text = (embedder.line(line, x, -y) for line, x, y in self._lines[number])
                steps = (b"q", below, b"Q q 1 0 0 -1 0 0 cm", *text, b"Q")
                page.obj.Contents = pdf.make_stream(b"\n".join(steps))
                page.obj.Resources.Font = embedder.fonts()
            embedder.finish()
            if self._language:
                pdf.Root.Lang = self._language
            pdf.save(output, deterministic_id=True, compress_streams=False)
        return output.getvalue()
