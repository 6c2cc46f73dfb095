"""The bundled fonts, for the English words that reportlab sets on the test sheet."""

import io

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from generator.model import Size
from generator.model.sizes import MM_PER_POINT
from generator.render import TEXT_FAMILY, Font, FontBook


class ReportlabFonts:
    """Chooses fonts, and registers each with reportlab on first use."""

    def __init__(self, fonts: FontBook) -> None:
        self._fonts = fonts
        self._plain = fonts.choose(TEXT_FAMILY, 400, False).fonts[0]

    @property
    def plain(self) -> str:
        return _registered(self._plain)

    def name(self, family: str, *, bold: bool = False) -> str:
        return _registered(self._fonts.choose(family, 700 if bold else 400, False).fonts[0])

    def canvas(self, output: io.BytesIO, page: Size, title: str) -> Canvas:
        """A new canvas in our own font, or the PDF would list an unembedded Helvetica."""
        canvas = Canvas(
            output,
            pagesize=(page.width / MM_PER_POINT, page.height / MM_PER_POINT),
            invariant=True,
            pageCompression=0,  # pikepdf compresses it, faster
            initialFontName=self.plain,  # type: ignore[arg-type]
        )
        canvas.setTitle(title)
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("cardmill")
        return canvas


def _registered(font: Font) -> str:
    name = f"font-{font.checksum:x}-{font.listing.index}"
    if name not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(name, str(font.path), subfontIndex=font.listing.index))
    return name
