"""Puts faces and drawn pages together into one PDF."""

import io
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pikepdf
from pikepdf import Dictionary, Name

from generator.model.sizes import MM_PER_POINT
from generator.press.imposition.page import Slot
from generator.render import Face, FacePages, Forms, Loop, Matrix, Trim


class Bookmark(NamedTuple):
    """An entry of a PDF's outline. `page` counts from 0, and `top` is in points from its foot."""

    title: str
    level: int
    page: int
    top: float


def assemble(
    drawn: bytes,
    slots: Sequence[Sequence[Slot[Face]]],
    faces: FacePages | None,
    path: Path,
    *,
    flip: str | None = None,
    faces_on_top: bool = False,
    bookmarks: Sequence[Bookmark] = (),
) -> None:
    """Saves `drawn` with each page's slots filled. `flip` asks for two-sided printing."""
    with pikepdf.open(io.BytesIO(drawn)) as pdf:
        forms = Forms(pdf, faces) if faces else None
        for page, on_page in zip(list(pdf.pages), slots, strict=True):
            if forms and on_page:
                fill_page(pdf, page.obj, on_page, forms, on_top=faces_on_top)
        data = finished(pdf, flip=flip, bookmarks=bookmarks)
    path.write_bytes(data)


def finished(pdf: pikepdf.Pdf, *, flip: str | None, bookmarks: Sequence[Bookmark]) -> bytes:
    """The bytes of a PDF that asks to be printed at its true size."""
    if bookmarks:
        _add_outline(pdf, bookmarks)
    sides = f"/DuplexFlip{flip.capitalize()}Edge" if flip else "/Simplex"
    pdf.Root.ViewerPreferences = Dictionary(PrintScaling=Name("/None"), Duplex=Name(sides))
    # qpdf aborts the whole process if a write fails, so it is given no file.
    saved = io.BytesIO()
    pdf.save(
        saved,
        deterministic_id=True,
        min_version="1.7",
        object_stream_mode=pikepdf.ObjectStreamMode.generate,
        stream_decode_level=pikepdf.StreamDecodeLevel.none,
    )
    return saved.getvalue()


def _add_outline(pdf: pikepdf.Pdf, bookmarks: Sequence[Bookmark]) -> None:
    """Puts each bookmark under the last one before it that has a lower level."""
    with pdf.open_outline() as outline:
        parents = [(0, outline.root)]
        for title, level, page, top in bookmarks:
            while parents[-1][0] >= level:
                parents.pop()
            item = pikepdf.OutlineItem(title, page, "FitH", top=round(top, 2))
            parents[-1][1].append(item)
            parents.append((level, item.children))
    pdf.Root.PageMode = Name.UseOutlines


def fill_page(
    pdf: pikepdf.Pdf,
    page: pikepdf.Object,
    slots: Sequence[Slot[Face]],
    forms: Forms,
    *,
    on_top: bool = False,
) -> None:
    """Puts faces under what is drawn on a page, or on top of it."""
    to_page = Matrix(1 / MM_PER_POINT, 0, 0, -1 / MM_PER_POINT, 0, float(page.MediaBox[3]))
    if Name.XObject not in page.Resources:
        page.Resources.XObject = Dictionary()
    named = page.Resources.XObject
    steps = []
    for slot in slots:
        name, form = forms.named(slot.face)
        named[name] = form
        place = Slot(slot.face.trim, slot.box, slot.turn, slot.clip, slot.rim)
        steps.append(f"q {_placing(place, slot.face.bleed, to_page)} {name} Do Q")
    faces = "\n".join(steps).encode()
    drawn = b"q\n" + page.Contents.read_bytes() + b"\nQ"
    layers = (drawn, faces) if on_top else (faces, drawn)
    page.Contents = pdf.make_stream(b"\n".join(layers))


@lru_cache(maxsize=256)
def _placing(slot: Slot[Trim], bleed: float, to_page: Matrix) -> str:
    """The clip and the matrix for any face with this trim. Most sheets have the same few."""
    trim = slot.face
    from_form = Matrix(MM_PER_POINT, 0, 0, -MM_PER_POINT, -bleed, trim.size.height + bleed)
    clip = f"{_numbers(*slot.clip.through(to_page))} re W n"
    placed = to_page @ slot.matrix(trim.size)
    if slot.rim is not None and trim.is_cut_out and not trim.is_rectangle:
        clip += f" {' '.join(map(path_operators, trim.loops(placed, slot.rim)))} W n"
    return f"{clip} {_numbers(*placed @ from_form)} cm"


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 5) + 0:.5f}".rstrip("0").rstrip(".") for value in values)


def path_operators(loop: Loop, numbers: Callable[..., str] = _numbers) -> str:
    """A closed path in PDF's operators. `numbers` writes its coordinates."""
    start, *steps = (numbers(*(at for point in step for at in point)) for step in loop)
    operators = ("l" if len(step) == 1 else "c" for step in loop[1:])
    return f"{start} m {' '.join(map(' '.join, zip(steps, operators, strict=True)))} h"
