"""Draws what is not a face: cut and fold lines, tabs, captions and rulers.

They are a few operators, and reportlab would take a tenth of a small build to load.
"""

import io
from collections.abc import Iterator, Sequence

import pikepdf
from pikepdf import Array, Dictionary, Name

from generator.model.sizes import MM_PER_POINT
from generator.press.imposition.page import F, Note, Outline, PageLayout
from generator.press.pdf.assembly import path_operators
from generator.press.pdf.caption_font import CaptionFont
from generator.render import Box, Matrix, ProseEmbedder, shift, turn

_HAIRLINE, _HALO = 0.12, 0.36
_DASHED, _SOLID = "[2 1.5] 0 d", "[] 0 d"


def draw_marks(pages: Sequence[PageLayout[F]], font: CaptionFont, title: str) -> bytes:
    """A PDF with a page for each layout, to lay over its faces."""
    width, height = pages[0].size
    unit = 1 / MM_PER_POINT
    paper = [0, 0, round(width * unit, 4), round(height * unit, 4)]
    millimetres = f"{_numbers(*Matrix(unit, 0, 0, -unit, 0, paper[3]))} cm"
    with pikepdf.new() as pdf:
        embedder, tree = ProseEmbedder(pdf), pdf.Root.Pages
        forms: dict[object, pikepdf.Object] = {}
        kids = []
        for page in pages:
            # Most sheets of a deck have the same lines, so those are stored once.
            key = (tuple(page.lines), tuple(page.outlines), tuple(page.tabs), *page.registration)
            if key not in forms:
                steps = "\n".join((millimetres, *_lines(page))).encode()
                forms[key] = pdf.make_stream(
                    steps, Type=Name.XObject, Subtype=Name.Form, BBox=paper, Resources=Dictionary()
                )
            notes = [_note(note, font, embedder) for note in page.notes]
            content = b"\n".join((f"/Marks Do {millimetres} .2 g".encode(), *notes))
            resources = Dictionary(XObject=Dictionary(Marks=forms[key]), Font=embedder.fonts())
            kid = Dictionary(Type=Name.Page, Parent=tree, MediaBox=paper, Resources=resources)
            kid.Contents = pdf.make_stream(content)
            kids.append(pdf.make_indirect(kid))
        embedder.finish()
        tree.Kids, tree.Count = Array(kids), len(kids)
        pdf.docinfo[Name.Title], pdf.docinfo[Name.Creator] = title, "cardmill"
        output = io.BytesIO()
        pdf.save(output, deterministic_id=True, compress_streams=False)
    return output.getvalue()


def _lines(page: PageLayout[F]) -> Iterator[str]:
    yield from (f"0 g {_numbers(*bar)} re f" for bar in page.registration)
    yield from (f".9 g {_numbers(*tab)} re f" for tab in page.tabs)
    outlines = [_outline(outline) for outline in page.outlines if outline.trim.is_cut_out]
    # A white edge keeps a black line visible on a dark card.
    for pen, kinds in (
        (f"1 G {_HALO} w", ("cut", "fold")),
        (f"0 G {_HAIRLINE} w", ("cut", "fold", "mark")),
    ):
        yield pen
        for wanted in kinds:
            if lines := [line for line in page.lines if line.kind == wanted]:
                yield _DASHED if wanted == "fold" else _SOLID
                yield from (f"{_numbers(*start)} m {_numbers(*end)} l" for _, start, end in lines)
                yield "S"
        yield _SOLID
        yield from outlines


def _outline(outline: Outline) -> str:
    steps = [f"{_numbers(*outline.clip)} re W* n"] if outline.clip else []
    steps += [path_operators(loop, _numbers) for loop in outline.trim.loops(outline.matrix)]
    return f"q {' '.join(steps)} S Q"


def _note(note: Note, font: CaptionFont, embedder: ProseEmbedder) -> bytes:
    text = note.text
    while len(text) > 1 and font.width(text) * note.scale > note.room + 0.01:
        text = text[:-2] + "…"
    unit = MM_PER_POINT * note.scale
    middle = shift(*note.centre) @ turn(note.turn)
    placed, white = middle @ Matrix(a=unit, d=unit), ""
    if note.white_height:
        strip = Box(
            -note.room / 2 - _HALO, -note.white_height / 2, note.room + 2 * _HALO, note.white_height
        )
        white = f"q 1 g {_numbers(*strip.through(middle))} re f Q "
    letters = embedder.line(*font.centred(text))
    return f"{white}q {_numbers(*placed)} cm ".encode() + letters + b" Q"


def _numbers(*values: float) -> str:
    """Numbers to seven figures, and with no exponent, which PDF lacks."""
    rounded = (float(f"{value:.7g}") for value in values)
    return " ".join(f"{value:.6f}".rstrip("0").rstrip(".") for value in rounded)
