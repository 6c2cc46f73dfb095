"""A standee as one strip: base, back, front, base. It folds like a tent, with a floor."""

from generator.model import Size
from generator.model.phrases import OwnPhrase
from generator.press.imposition.page import F, GuideLine, Note, Outline, PageLayout, Slot
from generator.render import Box, Trim

_BASE_SHARE = 0.4
"""Of the height: deep enough to stand, with sides that lean too little to be hard to read."""
_LEAST_BASE = 7.0


def standee_strip(front: F, back: F, size: Size, bleed: float) -> PageLayout[F]:
    """A standee's strip. Its sides meet at their tops, and its bases are glued together."""
    base = max(size.height * _BASE_SHARE, _LEAST_BASE)
    cut = Box(bleed, bleed, size.width, 2 * (size.height + base))
    ridge = cut.centre[1]
    figure = Box(bleed, ridge, *size)
    slot = Slot(front, figure, 0, Box(0, ridge, size.width + 2 * bleed, size.height + bleed))
    strip = PageLayout[F](Size(cut.width + 2 * bleed, cut.height + 2 * bleed))
    strip.slots += [slot, slot.behind(back, "y", ridge)]
    strip.outlines.append(Outline(Trim(Size(cut.width, cut.height)), cut))
    for y in (cut.y + base, ridge, figure.bottom):
        strip.lines.append(GuideLine("fold", (cut.x, y), (cut.right, y)))
    # The colour runs round each fold by a little.
    depth = base - min(bleed, 2)
    for y, words in ((cut.y, OwnPhrase("Glue")), (cut.bottom - depth, OwnPhrase("Base"))):
        tab = Box(cut.x, y, cut.width, depth)
        strip.tabs.append(tab)
        strip.notes.append(Note(words, tab.centre, cut.width))
    return strip
