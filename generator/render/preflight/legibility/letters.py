"""Where the lines and letters of a text stand, and which of them may collide."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from generator.render.graphics.geometry import Box, Matrix
from generator.render.prepare.marks import Lettering
from generator.render.text.lines.layout import PlacedText
from generator.render.text.typefaces.fonts import Font

_ABOVE, _BELOW = 0.78, 0.22
"""In ems: how far the bodies of letters reach from their baseline."""
_SHADOW_OFFSET = 0.35
"""In ems: how far the same words may be moved, and still be a shadow or an outline."""
_CRAMPED = 0.55
"""In ems: lines whose baselines are closer than this print on each other."""


class Block:
    """One text. `lines` has bounds in millimetres for each of its `fragments`."""

    __slots__ = ("bounds", "em", "fragments", "lettering", "lines", "matrix")

    def __init__(self, lettering: Lettering, fragments: list[PlacedText]) -> None:
        self.lettering = lettering
        self.fragments = fragments
        self.matrix = matrix = lettering.viewport.matrix or Matrix()
        if box := lettering.box:
            self.lines = [box.through(matrix)] * len(fragments)
        else:
            self.lines = [_body(placed).through(matrix) for placed in fragments]
        self.bounds = Box.union(self.lines)
        self.em = fragments[0].size * matrix.scale

    def is_twin_of(self, other: "Block") -> bool:
        """Whether both are the same words in nearly one place, as with a shadow or an outline."""
        if self.lettering.words.casefold() != other.lettering.words.casefold():
            return False
        pairs = zip(self.bounds.corners(), other.bounds.corners(), strict=True)
        steps = (max(abs(x - to_x), abs(y - to_y)) for (x, y), (to_x, to_y) in pairs)
        return max(steps) <= _SHADOW_OFFSET * max(self.em, other.em)

    def may_collide_with(self, other: "Block") -> bool:
        if not any(line.meets(theirs) for line in self.lines for theirs in other.lines):
            return False
        back = self.matrix.inverse()
        if self.lettering.box or other.lettering.box or back is None:
            return True
        # In this text's own units, so that lines which are turned alike stay apart.
        matrix = back @ other.matrix
        for placed in self.fragments:
            for theirs in other.fragments:
                near = _body(theirs).through(matrix)
                if _body(placed).meets(near):
                    own = [letter for letter in _letters(placed) if letter.meets(near)]
                    others = [letter.through(matrix) for letter in _letters(theirs)]
                    if any(one.meets(two) for one in own for two in others):
                        return True
        return False

    def crosses_itself(self) -> bool:
        """Whether its own lines overlap, as when a cell of three lines meets the next <tspan>."""
        if self.lettering.box or len(self.fragments) < 2:
            return False
        ordered = zip(self.fragments, self.fragments[1:], strict=False)
        if all(_follows(one, other) for one, other in ordered):
            return False
        return any(_are_piled(one, other) for one, other in combinations(self.fragments, 2))


def blocks_of(letterings: Sequence[Lettering]) -> list[Block]:
    blocks = []
    for lettering in letterings:
        if fragments := [placed for placed in lettering.layout if _is_shown(placed)]:
            blocks.append(Block(lettering, fragments))
    return blocks


def _is_shown(placed: PlacedText) -> bool:
    text, style = placed.fragment.text, placed.fragment.text_style.style
    return bool(style.size) and style.is_visible and not (text.isspace() or style.is_decorative)


def _body(placed: PlacedText) -> Box:
    size = placed.size
    return Box(placed.x, placed.y - _ABOVE * size, placed.width, (_ABOVE + _BELOW) * size)


def _follows(one: PlacedText, other: PlacedText) -> bool:
    if other.y == one.y:
        return other.x >= one.x + one.width - 1e-6
    return other.y - one.y >= _CRAMPED * one.size


def _are_piled(one: PlacedText, other: PlacedText) -> bool:
    size = min(one.size, other.size)
    shared = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    is_same = one.fragment.text == other.fragment.text
    return not is_same and shared > size / 2 and abs(one.y - other.y) < _CRAMPED * size


def _letters(placed: PlacedText) -> list[Box]:
    text, text_style = placed.fragment.text, placed.fragment.text_style
    if text_style.icon or text_style.letter_spacing or text_style.word_spacing:
        return [_body(placed)]
    to_place = Matrix(placed.size, 0, 0, placed.size, placed.x, placed.y)
    boxes = _glyph_bounds(text, text_style.font, text_style.style.features)
    return [box.through(to_place) for box in boxes]


@lru_cache(maxsize=1024)
def _glyph_bounds(text: str, font: Font, features: tuple[str, ...]) -> list[Box]:
    """The bounding box of each glyph, in ems."""
    buffer, unit, x = font.shape(text, features), 1 / font.face.upem, 0
    found = []
    for glyph, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        ink = font.shaper.get_glyph_extents(glyph.codepoint)
        if ink and ink.width:
            left = (x + position.x_offset + ink.x_bearing) * unit
            top = -(position.y_offset + ink.y_bearing) * unit
            found.append(Box(left, top, ink.width * unit, -ink.height * unit))
        x += position.x_advance
    return found
