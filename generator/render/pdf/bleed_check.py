"""Tells from a face's pixels whether its colour stops at the cut."""

from PIL.Image import Image

from generator.render.graphics.cut_shape import Trim

PIXELS_A_MILLIMETRE = 4

_INSIDE_MM = 1.0
"""Deep enough to pass over a thin outline drawn on the cut itself."""
_RIM_MM = 0.3
"""An outline may be drawn round its art with a rim of paper, as a sticker's is."""
_PAPER, _INK = 253, 245
_SHARE_OF_EDGE = 0.1


def stops_at_the_cut(image: Image, trim: Trim, bleed: float) -> bool:
    scale = image.width / (trim.size.width + 2 * bleed)

    def darkest_part(x: float, y: float) -> int:
        column = min(max(int((x + bleed) * scale), 0), image.width - 1)
        row = min(max(int((y + bleed) * scale), 0), image.height - 1)
        pixel = image.getpixel((column, row))
        assert isinstance(pixel, tuple)
        return min(pixel)

    reach = bleed - 0.5
    depths = (_INSIDE_MM, _RIM_MM) if trim.outline else (_INSIDE_MM,)
    bare = [
        all(darkest_part(x - dx * depth, y - dy * depth) < _INK for depth in depths)
        and darkest_part(x + dx * reach, y + dy * reach) >= _PAPER
        for x, y, dx, dy in trim.edge_samples()
    ]
    return sum(bare) > len(bare) * _SHARE_OF_EDGE
