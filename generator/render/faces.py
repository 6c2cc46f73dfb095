"""A face, which is one finished side of a card or piece, and the request to draw one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from generator.model import CardDesign, Component, FileName, Size
from generator.model.counts import ONE
from generator.problems import Location
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box
from generator.render.prepare.images.other_formats import is_other_format
from generator.render.svg.parts import Parts, filled, hash_of
from generator.render.text.plain_text import Passage, with_text
from generator.render.text.typefaces.fonts import Font


@dataclass(frozen=True, eq=False)
class Face:
    """Finished SVG, `bleed` larger than the trim all round. `pictures` are the files it links.

    `skeleton` has placeholders for the `passages` of plain text, and slots for its `parts`.
    """

    skeleton: bytes
    passages: Sequence[Passage]
    trim: Trim
    bleed: float
    fonts: frozenset[Font]
    pictures: Mapping[str, int]
    template: Location
    subject: tuple[str, ...]
    parts: Parts = field(default_factory=dict)
    game_icons: frozenset[str] = frozenset()
    """The names of the icons on it that need a credit."""
    unstamped: str = ""
    """The digest that it would have without its stamps, if it has any."""
    has_long_markup: bool = False
    """Whether its template writes long artwork out, which other faces may have too."""
    text_boxes: Sequence[Box] = ()
    """Where its text lies, in millimetres. Only a piece has these, for the seams of its tiles."""

    @property
    def svg(self) -> bytes:
        """The face as ordinary SVG."""
        return filled(with_text(self.skeleton, self.passages), self.parts)

    @property
    def location(self) -> Location:
        """Its template, and the first card that has it."""
        return replace(self.template, subject=self.subject)

    @property
    def size(self) -> Size:
        return self.trim.size

    def without_net_lines(self) -> "Face":
        """A box's bare artwork, with no lines to cut or fold on."""
        net = self.trim.net
        return replace(self, skeleton=self.skeleton.replace(net.lines, b"")) if net else self

    @cached_property
    def digest(self) -> str:
        """A hash that changes when the face would look different."""
        fonts = sorted(font.checksum for font in self.fonts)
        digest = hash_of(with_text(self.skeleton, self.passages), self.parts)
        digest.update(repr(fonts).encode())
        return digest.hexdigest()[:20]

    @property
    def look(self) -> str:
        """A hash that changes when the face is worth printing again."""
        return self.unstamped or self.digest


class FaceRequest(NamedTuple):
    """One face to draw. `extra` adds names for the template. A rulebook's drawing has no card."""

    component: Component | None
    card: CardDesign | None
    template: FileName
    trim: Trim
    only_for: tuple[int, ...] = ()
    extra: Mapping[str, Any] = {}
    is_back: bool = False

    @property
    def is_picture(self) -> bool:
        """True if a finished picture takes the place of a template."""
        return self.template.is_picture or is_other_format(self.template.name)

    @property
    def subject(self) -> CardDesign:
        """The card to blame for its problems."""
        name = self.template
        return self.card or CardDesign(name.name, {}, ONE, name, None, name.location)


DrawFace = Callable[[FaceRequest], Face | None]
"""Draws one face. It gives None if the face has errors."""


def svg_page(body: bytes, art: Mapping[str, bytes], page: Box, trim: Trim) -> bytes:
    x, y, width, height = (f"{side:.7g}" for side in page)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="{x} {y} {width} {height}"><defs>'
    )
    return b"".join((head.encode(), *art.values(), b"</defs>", trim.finish(body), b"</svg>"))
