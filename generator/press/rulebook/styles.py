"""How a rulebook looks: its type, its tables and its boxed notes."""

from typing import Any, NamedTuple

from reportlab.lib.colors import Color, HexColor

from generator.render import DARK_INK, TEXT_FAMILY, TITLE_FAMILY, WHITE, ProseLook, parse_colour

Commands = list[tuple[Any, ...]]

_ALL = ((0, 0), (-1, -1))
_HEADING_POINTS = {"h1": 28, "h2": 17, "h3": 12.5}
_ANCHORS = {"text-align:center": 0.5, "text-align:right": 1}


class BlockStyle(NamedTuple):
    """How a paragraph is set, in points.

    Its `indent` and `anchor` count from the side where lines start: the right, if it is `rtl`.
    """

    look: ProseLook
    leading: float
    before: float = 0
    after: float = 0
    indent: float = 0
    anchor: float = 0
    rtl: bool = False


class Styles:
    """A rulebook's paragraph and table styles, in its accent colour and font families."""

    def __init__(self, accent: str, text: str, headings: str, *, low_ink: bool) -> None:
        ink = DARK_INK if low_ink else accent
        self.accent = HexColor(ink)
        self._tint: Color | None = None
        if not low_ink:
            self._tint = HexColor(str(parse_colour(accent).toward(WHITE, 0.89)))
        plain = ProseLook(10, DARK_INK, text or TEXT_FAMILY)
        self.body = BlockStyle(plain, 13.6, after=5)
        self.item = BlockStyle(plain, 13.6, after=2.5)
        self.caption = BlockStyle(plain._replace(size=8), 10, anchor=0.5)
        self.footer = plain._replace(size=8, colour="#595959")
        self.number_in_disc = ProseLook(8, "#ffffff", bold=True)
        self._title = ProseLook(0, ink, headings or text or TITLE_FAMILY, bold=True)

    def heading(self, tag: str) -> BlockStyle:
        points = _HEADING_POINTS.get(tag, 11)
        return BlockStyle(self._title._replace(size=points), points * 1.2, points * 0.65, 3)

    def cell(self, alignment: str, *, is_heading: bool) -> BlockStyle:
        look = self.body.look._replace(size=9, bold=is_heading)
        return BlockStyle(look, 11.5, anchor=_ANCHORS.get(alignment, 0))

    def plain_table(self) -> Commands:
        """The style of a table that only arranges things."""
        sides = ("LEFT", "RIGHT", "TOP", "BOTTOM")
        return [("VALIGN", *_ALL, "TOP"), *((f"{side}PADDING", *_ALL, 0) for side in sides)]

    def table(self) -> Commands:
        return [
            ("VALIGN", *_ALL, "MIDDLE"),
            ("LINEBELOW", *_ALL, 0.3, HexColor("#b8b4ac")),
            ("LINEBELOW", (0, 0), (-1, 0), 0.9, self.accent),
            *self._tinted((0, 0), (-1, 0)),
        ]

    def note(self, *, rtl: bool) -> Commands:
        bar = ("LINEAFTER", (-1, 0), (-1, -1)) if rtl else ("LINEBEFORE", (0, 0), (0, -1))
        return [
            *self.plain_table(),
            (*bar, 2.5, self.accent),
            *((f"{side}PADDING", *_ALL, 6) for side in ("TOP", "BOTTOM")),
            *self._tinted(*_ALL),
        ]

    def _tinted(self, first: tuple[int, int], last: tuple[int, int]) -> Commands:
        if self._tint is None:
            return []
        return [("BACKGROUND", first, last, self._tint)]
