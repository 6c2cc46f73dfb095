"""Tells from a picture's shape how it lies on its card: to the cut, with bleed, or neither."""

from typing import Literal, NamedTuple

from generator.model import Size
from generator.model.sizes import MM_PER_INCH
from generator.render.graphics.geometry import Box

_SHAPE_TOLERANCE_MM = 0.7
"""Enough for a picture of a 63 x 88 mm card, or one in the shape of A4, to fill a poker card."""
_LEAST_BLEED, _MOST_BLEED = 1.4, 5.2
_LEAST_USUAL_BLEED, _MOST_USUAL_BLEED = 2.7, 3.7
"""3 mm and 1/8 in, as they come out on a card that is a millimetre larger or smaller."""
_USUAL_BLEEDS = (3.0, 0.12 * MM_PER_INCH, MM_PER_INCH / 8)
_USUAL_DPIS = (300, 600, 1200)

Kind = Literal["fits", "guessed bleed", "wrong shape"]


class Fit(NamedTuple):
    """`box` is the picture, once turned, in millimetres from the corner of the cut."""

    kind: Kind
    box: Box
    dpi: float
    is_turned: bool = False

    @property
    def bleed(self) -> float:
        return -max(self.box.x, self.box.y)


def fit_picture(width: int, height: int, card: Size, stated_dpi: float) -> Fit:
    """It is never stretched. One of the wrong shape is shown whole."""
    upright = _fit_upright(width, height, card, stated_dpi)
    if upright.kind == "wrong shape":
        turned = _fit_upright(height, width, card, stated_dpi)
        if turned.kind != "wrong shape":
            return turned._replace(is_turned=True)
    return upright


def _fit_upright(width: int, height: int, card: Size, stated_dpi: float) -> Fit:
    def centred(kind: Kind, pixel: float) -> Fit:
        across, down = width * pixel, height * pixel
        box = Box((card.width - across) / 2, (card.height - down) / 2, across, down)
        return Fit(kind, box, MM_PER_INCH / pixel)

    inside, covering = sorted((card.width / width, card.height / height))
    lost = max(width * covering - card.width, height * covering - card.height)
    has_card_shape = lost <= _SHAPE_TOLERANCE_MM

    # A square has one shape with bleed and without, so only its size can tell.
    for dpi in (round(stated_dpi), *_USUAL_DPIS):
        bleed = _bleed_at(dpi, width, height, card)
        is_usual = any(abs(bleed - usual) < 0.05 for usual in _USUAL_BLEEDS)
        if is_usual or (_LEAST_BLEED <= bleed <= _MOST_BLEED and not has_card_shape):
            is_sure = dpi == round(stated_dpi) or not has_card_shape
            return centred("fits" if is_sure else "guessed bleed", MM_PER_INCH / dpi)
    if has_card_shape:
        return centred("fits", covering)
    if width != height:
        pixel = (card.height - card.width) / (height - width)
        bleed = (width * pixel - card.width) / 2
        if _LEAST_USUAL_BLEED <= bleed <= _MOST_USUAL_BLEED:
            return centred("fits", pixel)
        if _LEAST_BLEED <= bleed <= _MOST_BLEED:
            return centred("guessed bleed", pixel)
    return centred("wrong shape", inside)


def _bleed_at(dpi: int, width: int, height: int, card: Size) -> float:
    """The margin round the card at this resolution, if it is even to two pixels. Or else 0."""
    if dpi <= 0:
        return 0
    pixel = MM_PER_INCH / dpi
    across, down = width * pixel - card.width, height * pixel - card.height
    return min(across, down) / 2 if abs(across - down) <= 2 * pixel else 0
