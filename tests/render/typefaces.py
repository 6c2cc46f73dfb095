"""Fonts for tests. Those made here draw every character as a block."""

import io
from pathlib import Path

import matplotlib
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

DEJAVU = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")
"""It has Hebrew, Arabic, ligatures and combining accents."""


def droid():
    path = Path("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf")
    if not path.exists():
        pytest.skip("needs Debian's fonts-droid-fallback")
    return path.read_bytes()


def blocks(family, characters, kind="ttf", *, height=700):
    """Each block is 0.8 em wide in an advance of 1 em. A variable one is half as tall at 400."""
    names = {ord(character): f"u{ord(character):04X}" for character in " " + characters}
    order = [".notdef", *names.values()]
    builder = FontBuilder(1000, isTTF=kind != "otf")
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    top = height // 2 if kind == "variable" else height
    outlines = {}
    for name in order:
        pen = T2CharStringPen(1000, None) if kind == "otf" else TTGlyphPen(None)
        if name != "u0020":
            pen.moveTo((100, 0))
            for corner in ((100, top), (900, top), (900, 0)):
                pen.lineTo(corner)
            pen.closePath()
        outlines[name] = pen.getCharString() if kind == "otf" else pen.glyph()
    postscript_name = family.replace(" ", "") + "-Regular"
    if kind == "otf":
        builder.setupCFF(postscript_name, {}, outlines, {})
    else:
        builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(dict.fromkeys(order, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable(
        {"familyName": family, "styleName": "Regular", "psName": postscript_name}
    )
    builder.setupOS2(usWeightClass=400, fsType=0)
    builder.setupPost()
    if kind == "variable":
        builder.setupFvar([("wght", 400, 400, 700, "Weight")], [])
        taller = [(0, 0), (0, top), (0, top), *[(0, 0)] * 5]
        grown = [TupleVariation({"wght": (0, 1, 1)}, taller)]
        builder.setupGvar({name: grown for name in order if name != "u0020"})
    output = io.BytesIO()
    builder.save(output)
    return output.getvalue()
