"""Reads real PDFs back: where each face lies, what it says, and how it looks."""

import io
import math
from dataclasses import dataclass

import pikepdf
import pypdfium2 as pdfium

from generator.render.graphics.geometry import Box, Matrix

MM = 72 / 25.4


@dataclass(frozen=True)
class Placed:
    """A face on a page. Boxes are in millimetres from the top left, and `turn` is clockwise."""

    page: int
    form: tuple
    box: Box
    clip: Box
    turn: int


class Pdf:
    def __init__(self, path):
        self.data = path.read_bytes()
        self.pdf = pikepdf.open(io.BytesIO(self.data))
        self._pdfium = pdfium.PdfDocument(self.data)
        self._kept = {}

    def _latest(self, kind, key, make):
        """Keeps the last of each kind, since a page is read again for each face that is on it."""
        if kind not in self._kept or self._kept[kind][0] != key:
            self._kept[kind] = key, make()
        return self._kept[kind][1]

    def _page(self, page):
        return self._latest("page", page, lambda: self._pdfium[page])

    def __len__(self):
        return len(self.pdf.pages)

    def size(self, page=0):
        return tuple(float(side) / MM for side in self.pdf.pages[page].MediaBox)[2:]

    def faces(self, page=None, bleed=3):
        """The faces of a page, or of all. `bleed` is what each was drawn with."""
        if page is None:
            return [face for number in range(len(self)) for face in self.faces(number, bleed)]
        to_mm = Matrix(1 / MM, 0, 0, -1 / MM, 0, self.size(page)[1])
        placed = []
        for operands, operator in pikepdf.parse_content_stream(self.pdf.pages[page]):
            if str(operator) == "re":
                clip = Box(*map(float, operands)).through(to_mm)
            elif str(operator) == "cm":
                matrix = to_mm @ Matrix(*map(float, operands))
            elif str(operator) == "Do" and str(operands[0]).startswith("/Face"):
                form = self.pdf.pages[page].Resources.XObject[operands[0]]
                box = Box(*map(float, form.BBox)).grown(-bleed * MM).through(matrix)
                turn = round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360
                placed.append(Placed(page, form.objgen, box, clip, turn))
        return placed

    def text(self, face):
        """The selectable text of a placed face, or of a whole page, with single spaces."""
        page = face if isinstance(face, int) else face.page
        width, height = self.size(page)
        box = Box(0, 0, width, height) if isinstance(face, int) else face.box
        bounds = (box.x, height - box.bottom, box.right, height - box.y)
        letters = self._latest("text", page, lambda: self._page(page).get_textpage())
        words = letters.get_text_bounded(*(at * MM for at in bounds))
        return " ".join(words.split())

    def place_of(self, page, words):
        """The box round the letters of some words."""
        letters, height = self._page(page).get_textpage(), self.size(page)[1]
        start, count = letters.search(words).get_next()
        boxes = [letters.get_charbox(start + at) for at in range(count) if words[at] != " "]
        left, low, right, high = ([at / MM for at in side] for side in zip(*boxes, strict=True))
        return Box.between(min(left), height - max(high), max(right), height - min(low))

    def text_near(self, page, x, y):
        """On the line through a point, up to 50 mm either way."""
        strip = Box(x - 50, y - 1, 100, 2)
        return self.text(Placed(page, (), strip, strip, 0))

    def texts(self):
        return [self.text(face) for face in self.faces()]

    def image(self, face, scale=4):
        """A page, or a placed face turned upright, at `scale` pixels a millimetre."""
        page = face if isinstance(face, int) else face.page
        image = self._latest(
            "image", (page, scale), lambda: self._page(page).render(scale / MM).to_pil()
        )
        if isinstance(face, int):
            return image.convert("RGB")
        x, y, width, height = (round(at * scale) for at in face.box)
        return (
            image.crop((x, y, x + width, y + height)).convert("RGB").rotate(face.turn, expand=True)
        )

    def colour(self, face, x, y):
        """At a point in millimetres of a page, or of a face."""
        return self.image(face).getpixel((int(x * 4), int(y * 4)))

    def objects(self, key, value):
        kinds = (pikepdf.Dictionary, pikepdf.Stream)
        return [obj for obj in self.pdf.objects if isinstance(obj, kinds) and obj.get(key) == value]

    def fonts(self):
        """Each font's name, and whether it is embedded."""
        found = {}
        for font in self.objects("/Type", "/Font"):
            if font.Subtype not in ("/Type0", "/Type3"):
                keys = font.FontDescriptor.keys() if "/FontDescriptor" in font else ()
                found[str(font.BaseFont)[1:]] = any(key.startswith("/FontFile") for key in keys)
        return found

    def pictures(self):
        return self.objects("/Subtype", "/Image")


def near(colour, expected, tolerance=12):
    return all(abs(a - b) <= tolerance for a, b in zip(colour, expected, strict=False))
