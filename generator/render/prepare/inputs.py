"""What the preparing of a drawing is given."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from generator.problems import Location
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box
from generator.render.icons.lookup import Icons
from generator.render.prepare.images.art import Art
from generator.render.prepare.marks import Extent
from generator.render.svg.styles.computed import Style
from generator.render.text.lines.layout import PlacedText
from generator.render.text.typefaces.fonts import FontBook

if TYPE_CHECKING:  # pillow is slow to import, and many decks have no pictures
    from generator.render.prepare.images.raster import Picture

Source: TypeAlias = "Art | Picture"


class Destination(NamedTuple):
    """What is being made: a face, which has a `trim` and a `bleed`, or art, which has neither."""

    low_ink: bool
    trim: Trim | None = None
    bleed: float = 0
    language: str = ""


class SetText(NamedTuple):
    """Text that is laid out, unless it does not fit. An intricate `layout` is only a guide."""

    layout: list[PlacedText] | None
    words: str
    extents: Sequence[Extent] = ()
    is_intricate: bool = False
    rules: Sequence[Box] = ()
    """Between the rows of its tables."""


class Assets(Protocol):
    """A project's fonts and art. Pictures go to `stage`, at no more than about `picture_dpi`."""

    fonts: FontBook
    icons: Icons
    root_style: Style
    stage: Path
    picture_dpi: float

    def icon(self, name: str) -> Art: ...

    def image(self, href: str, named_in: Location, *, low_ink: bool) -> Source: ...

    def kept_layout(self, key: Hashable) -> SetText | None: ...

    def keep_layout(self, key: Hashable, layout: SetText) -> None: ...
