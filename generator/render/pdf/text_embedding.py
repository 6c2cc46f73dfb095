"""Writes plain text into converted pages, in place of its placeholders, and embeds its fonts."""

import re
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

import pikepdf
import uharfbuzz as hb
from pikepdf import Array, Dictionary, Name, String

from generator.render.text.plain_text import Passage
from generator.render.text.typefaces.fonts import Font
from generator.render.text.typefaces.glyphs import ShapedText

_LAYOUT_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"MATH")
_POSTSCRIPT_NAME = 6
_SYMBOLIC = 4
_MOST_MAPPINGS = 100
"""In one block of a ToUnicode map."""


class _Words(dict[ShapedText, bytes]):
    """The glyph codes of each word that has been asked for."""

    def __missing__(self, word: ShapedText) -> bytes:
        self[word] = codes = _glyph_codes(word)
        return codes


class _UsedFont(NamedTuple):
    """A font of the PDF: its resource name, its dictionary and the words set in it."""

    name: str
    dictionary: pikepdf.Object
    words: _Words


class Embedder:
    """Writes text for the pages of one PDF. `finish` then embeds the glyphs that were used."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._fonts: dict[Font, _UsedFont] = {}

    def add_fonts(self, resources: pikepdf.Object, passages: Sequence[Passage]) -> None:
        """Gives a page the fonts that the `operators` of its passages name."""
        if Name.Font not in resources:
            resources.Font = Dictionary()
        for font in {plain.run.font for passage in passages for plain in passage}:
            resources.Font[self._fonts[font].name] = self._fonts[font].dictionary

    def fonts(self) -> pikepdf.Object:
        """The font resources for all the `operators` so far."""
        return Dictionary({used.name: used.dictionary for used in self._fonts.values()})

    def operators(self, passage: Passage) -> bytes:
        """The PDF operators that draw a passage."""
        steps = [b"BT"]
        for run, _, _ in passage:
            used = self._used(run.font)
            shown = b"".join(map(used.words.__getitem__, run.parts)).replace(b"><", b"")
            # SVG's y runs down the page, so the letters are turned the right way up.
            steps.append(
                b"%s %.5f Tf 1 0 0 -1 %.4f %.4f Tm[%s]TJ"
                % (used.name.encode(), run.size, run.x, run.y, shown)
            )
        return b"\n".join((*steps, b"ET"))

    def _used(self, font: Font) -> _UsedFont:
        if font not in self._fonts:
            dictionary = self._pdf.make_indirect(Dictionary())
            self._fonts[font] = _UsedFont(f"/T{len(self._fonts)}", dictionary, _Words())
        return self._fonts[font]

    def finish(self) -> None:
        for font, used in self._fonts.items():
            texts: dict[int, str] = {}
            for word in used.words:
                ids = [glyph.id for glyph in word.glyphs]
                texts.update(zip(ids, word.characters(), strict=True))
            for key, value in self._type_0(font, dict(sorted(texts.items()))).items():
                used.dictionary[key] = value

    def _type_0(self, font: Font, texts: Mapping[int, str]) -> pikepdf.Object:
        """A subset that keeps the glyphs' numbers, which the text is written in."""
        subset = _subset(font, list(texts))
        tag = "".join(ascii_uppercase[zlib.crc32(subset) // 26**digit % 26] for digit in range(6))
        own_name = re.sub(r"[^\w-]", "", font.face.get_name(_POSTSCRIPT_NAME) or "", flags=re.ASCII)
        name = Name(f"/{tag}+{own_name or 'Font'}")
        extents = font.shaper.get_font_extents("ltr")
        top, bottom = (
            round(at * 1000 / font.face.upem) for at in (extents.ascender, extents.descender)
        )
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=name,
            Flags=_SYMBOLIC,
            FontBBox=[-1000, min(bottom, -500), 3000, max(top, 1500)],
            ItalicAngle=-12 if font.italic else 0,
            Ascent=top,
            Descent=bottom,
            CapHeight=round(font.ink("H")[0] * 1000),
            StemV=font.weight // 5,
            FontFile2=self._pdf.make_stream(subset, Length1=len(subset)),
        )
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=name,
            CIDSystemInfo=Dictionary(
                Registry=String("Adobe"), Ordering=String("Identity"), Supplement=0
            ),
            CIDToGIDMap=Name.Identity,
            FontDescriptor=self._pdf.make_indirect(descriptor),
            W=Array([part for glyph in texts for part in (glyph, [font.advance(glyph)])]),
        )
        return Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[self._pdf.make_indirect(glyphs)],
            ToUnicode=self._pdf.make_stream(to_unicode(texts)),
        )


@lru_cache(maxsize=20_000)
def _glyph_codes(word: ShapedText) -> bytes:
    """The inside of a TJ array: each glyph, and its kerning in thousandths of an em."""
    font, codes = word.font, []
    for glyph in word.glyphs:
        codes.append(f"<{glyph.id:04x}>")
        kerning = round(glyph.advance * 1000 / font.face.upem) - font.advance(glyph.id)
        if kerning:
            codes.append(str(-kerning))
    return "".join(codes).replace("><", "").encode()


def _subset(font: Font, glyphs: Sequence[int]) -> bytes:
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(set(glyphs))
    wanted.flags = hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.NO_HINTING
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in _LAYOUT_TABLES})
    return bytes(hb.subset(font.face, wanted).blob.data)


def to_unicode(texts: Mapping[int, str], digits: int = 4) -> bytes:
    """The ToUnicode map, which makes the text selectable and searchable, for codes of `digits`."""
    pairs = [f"<{at:0{digits}x}><{text.encode('utf-16-be').hex()}>" for at, text in texts.items()]
    blocks = (pairs[at : at + _MOST_MAPPINGS] for at in range(0, len(pairs), _MOST_MAPPINGS))
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        f"1 begincodespacerange <{'0' * digits}> <{'f' * digits}> endcodespacerange",
        *("\n".join((f"{len(block)} beginbfchar", *block, "endbfchar")) for block in blocks),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines).encode()
