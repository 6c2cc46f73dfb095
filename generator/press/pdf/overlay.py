"""Adds small print to the pages of a rulebook that is already set."""

import io

import pikepdf

from generator.press.imposition.page import F, PageLayout
from generator.press.pdf.caption_font import CaptionFont
from generator.press.pdf.marks import draw_marks


def overlaid(
    book: bytes, notes: PageLayout[F], font: CaptionFont, name: str, first_page: int = 0
) -> bytes:
    """The PDF with these notes on each page from one on. `name` tells overlays apart."""
    output, drawn = io.BytesIO(), io.BytesIO(draw_marks([notes], font, ""))
    with pikepdf.open(io.BytesIO(book)) as pdf, pikepdf.open(drawn) as overlay:
        form = pdf.copy_foreign(overlay.pages[0].as_form_xobject())
        for page in list(pdf.pages)[first_page:]:
            page.add_resource(form, pikepdf.Name.XObject, pikepdf.Name(f"/{name}"))
            content = b"q\n%s\nQ /%s Do" % (page.Contents.read_bytes(), name.encode())
            page.obj.Contents = pdf.make_stream(content)
        pdf.save(output, deterministic_id=True)
    return output.getvalue()
