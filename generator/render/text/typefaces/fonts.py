"""Chooses a font for each character, and measures text exactly as it will be drawn."""

import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from generator.files.project_folder import Folder, bundled_folder, shown
from generator.problems import Location, Problems, Refusal, quoted, suggest
from generator.render.face_problems import MissingGlyph
from generator.render.text.typefaces.emoji import EMOJI, UnjoinedEmoji, is_joined
from generator.render.text.typefaces.font_folder import is_safe, unread_in
from generator.render.typst_converter import list_fonts

TEXT_FAMILY, TITLE_FAMILY = "Nunito", "Baloo 2"

_SYMBOL_FOLDER = Path(__file__).with_name("symbol_fonts")
"""Not under fonts/, all of which the converter reads for every deck, and may fall back on."""
_FIRST_EMOJI = "\U0001f100"
_GENERIC = re.compile(r"(ui-)?(sans|serif|sans-serif|monospace|cursive|fantasy|system-ui|rounded)")
_STRETCHES = {
    "ultra-condensed": 0.5, "extra-condensed": 0.625, "condensed": 0.75, "semi-condensed": 0.875,
    "normal": 1.0, "semi-expanded": 1.125, "expanded": 1.25, "extra-expanded": 1.5,
    "ultra-expanded": 2.0,
}  # fmt: skip
_THICKENING, _SLANT = 0.035, 0.2
"""In ems, and as a slope: for a bold or an italic that a font lacks."""
_CHARACTER = re.compile(f"{EMOJI.pattern}|.", re.DOTALL)
_FAMILY_NAME, _FULL_NAME, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY = 1, 4, 6, 16


class Font:
    """One typeface at one weight. All measures are in ems.

    `imitates` holds "bold" or "italic" where that style is synthetic: thickened or slanted.
    """

    def __init__(
        self, listing: Any, data: bytes, weight: int | None = None, imitates: str = ""
    ) -> None:
        self.imitates = imitates
        self._imitations: dict[str, Font] = {"": self}
        self.listing = listing
        self.data = data
        self.path = Path(listing.path)
        self.family: str = listing.family
        self.weight: int = weight or listing.weight
        self.italic: bool = listing.style != "normal"
        self.stretch: float = listing.stretch
        self.face = hb.Face(hb.Blob(data), listing.index)
        self.weights = next(
            ((a.min_value, a.max_value) for a in self.face.axis_infos if a.tag == "wght"),
            (self.weight, self.weight),
        )
        self._widths: dict[tuple[str, ...], dict[str, float]] = defaultdict(lambda: {"": 0.0})
        self._covered: set[str] = set()

    def imitating(self, weight: int, italic: bool) -> "Font":
        """This font, with a synthetic bold or italic where it lacks the one that is asked for."""
        lacks = {"bold": weight >= 600 > self.weight, "italic": italic and not self.italic}
        styles = " ".join(style for style, is_lacking in lacks.items() if is_lacking)
        if styles not in self._imitations:
            self._imitations[styles] = Font(self.listing, self.data, self.weight, styles)
        return self._imitations[styles]

    @cached_property
    def attributes(self) -> dict[str, str]:
        """The SVG attributes that make the converter choose this very font."""
        return {
            "font-family": "'" + self.family.replace("'", "\\'") + "'",
            "font-weight": str(_in_hundreds(self.weight)),
            "font-style": self.listing.style,
            "font-stretch": min(_STRETCHES, key=lambda name: abs(_STRETCHES[name] - self.stretch)),
        }

    @cached_property
    def _code_points(self) -> Any:
        return self.face.unicodes

    def covers(self, text: str) -> bool:
        """True if it has a glyph for each character as it stands."""
        if self._covered.issuperset(text):
            return True
        self._covered.update(one for one in text if ord(one) in self._code_points)
        return self._covered.issuperset(text)

    @cached_property
    def is_plain(self) -> bool:
        """True for ordinary TrueType outlines: no colours, variations or synthetic style."""
        tables = self.face.table_tags
        return "glyf" in tables and not ("fvar" in tables or self.has_colours or self.imitates)

    @cached_property
    def has_colours(self) -> bool:
        return not {"COLR", "SVG ", "CBDT", "sbix"}.isdisjoint(self.face.table_tags)

    @cached_property
    def has_small_caps(self) -> bool:
        usual, small = (self.shape("a", features).glyph_infos for features in ((), ("smcp",)))
        return bool(usual[0].codepoint != small[0].codepoint)

    def advance(self, glyph: int) -> int:
        """A glyph's width in thousandths of an em, as a PDF gives it."""
        width: float = self.shaper.get_glyph_h_advance(glyph) * 1000 / self.face.upem
        return round(width)

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self.data)

    @cached_property
    def shaper(self) -> Any:
        font = hb.Font(self.face)
        font.set_variations({"wght": self.weight})
        if "bold" in self.imitates:
            font.synthetic_bold = (_THICKENING, _THICKENING, False)
        if "italic" in self.imitates:
            font.synthetic_slant = _SLANT
        return font

    def has(self, cluster: str) -> bool:
        """True if it can draw the cluster, with its accents composed or not."""
        if is_joined(cluster):
            shaped = self.shape(cluster)
            pairs = zip(shaped.glyph_infos, shaped.glyph_positions, strict=True)
            drawn = [glyph.codepoint for glyph, position in pairs if position.x_advance]
            return len(drawn) == 1 and all(glyph.codepoint for glyph in shaped.glyph_infos)
        return any(
            all(self.covers(c) or is_invisible(c) for c in unicodedata.normalize(f, cluster))
            for f in ("NFC", "NFD")
        )

    def shape(self, text: str, features: tuple[str, ...] = (), *, rtl: bool = False) -> Any:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        # HarfBuzz guesses from the script. Punctuation has none, and Arabic numbers run rightward.
        if rtl:
            buffer.direction = "rtl"
        elif buffer.direction == "rtl" and not any(map(str.isalpha, text)):
            buffer.direction = "ltr"
        hb.shape(self.shaper, buffer, {name.lstrip("-"): name[0] != "-" for name in features})
        return buffer

    def width(self, word: str, features: tuple[str, ...] = ()) -> float:
        widths = self._widths[features]
        if word not in widths:
            glyphs = self.shape(word, features).glyph_positions
            widths[word] = sum(glyph.x_advance for glyph in glyphs) / self.face.upem
        return widths[word]

    def ink(self, text: str) -> tuple[float, float]:
        """How far the text really reaches above the baseline, and below it."""
        glyphs = self.shape(text).glyph_infos if text else ()
        boxes = [box for g in glyphs if (box := self.shaper.get_glyph_extents(g.codepoint))]
        above = max((box.y_bearing for box in boxes), default=0)
        below = max((-box.y_bearing - box.height for box in boxes), default=0)
        return above / self.face.upem, below / self.face.upem

    @cached_property
    def baseline_below_middle(self) -> float:
        """Where Inkscape puts the baseline in a line. It scales the font's height to one em."""
        top, bottom = self.baseline("text-top"), self.baseline("text-bottom")
        return (top + bottom) / 2 / (top - bottom or 1)

    def baseline(self, name: str) -> float:
        """How far `dominant-baseline` moves text down."""
        extents = self.shaper.get_font_extents("ltr")
        top, bottom = extents.ascender / self.face.upem, extents.descender / self.face.upem
        if name == "middle":
            return self.ink("x")[0] / 2
        shifts = {"central": (top + bottom) / 2, "hanging": top * 0.8, "mathematical": top / 2}
        shifts |= dict.fromkeys(("text-before-edge", "text-top"), top)
        shifts |= dict.fromkeys(("text-after-edge", "text-bottom", "ideographic"), bottom)
        return float(shifts.get(name, 0))


class FontStack(NamedTuple):
    """The font asked for, then its fallbacks.

    `symbols` gives the last resorts, which are read only when a character needs them.
    """

    fonts: tuple[Font, ...]
    symbols: Callable[[], Sequence[Font]]

    def by_font(self, text: str) -> list[tuple[Font, str]]:
        """Each stretch of the text, with the first font that has its characters."""
        if self.fonts[0].covers(text):
            return [(self.fonts[0], text)]
        runs, missing = [], ""
        for font, clusters in groupby(clusters_of(text), self._font_for):
            if font:
                runs.append((font, "".join(clusters)))
            else:
                missing += "".join(map(self._lacked_in, clusters))
        if missing:
            raise MissingGlyph(missing)
        return runs

    def _font_for(self, cluster: str) -> Font | None:
        for font in self.fonts:
            if font.has(cluster):
                return font
        # DejaVu's suits and stars are solid, as on cards. Its few emoji would not match Noto's.
        symbols = self.symbols()[::-1] if cluster >= _FIRST_EMOJI else self.symbols()
        return next((font for font in symbols if font.has(cluster)), None)

    def _lacked_in(self, cluster: str) -> str:
        if is_joined(cluster) and all(map(self._font_for, cluster)):
            raise UnjoinedEmoji(cluster)
        return next((one for one in cluster if not self._font_for(one)), cluster[0])


class FontBook:
    """All usable fonts: the project's, then the bundled ones. System fonts vary, so are not."""

    def __init__(self, folder: Folder) -> None:
        self.problems = problems = Problems()
        own, bundled = folder.root / "fonts", bundled_folder() / "fonts"
        usable = own != bundled and own.is_dir() and is_safe(own, folder, problems)
        self.folders = [own, bundled] if usable else [bundled]
        self._fonts = [font for source in self.folders for font in _fonts_in(source)]
        self._unread = unread_in(own, [font.path for font in self._fonts]) if usable else []
        for path in self._unread:
            problems.warn(Location(shown(path)), "this font cannot be read. Use a TTF or OTF file.")
        self._symbol_fonts: list[Font] = []
        self._stacks: dict[tuple[str, int, bool, str], FontStack] = {}
        self._instances: dict[tuple[Font, int], Font] = {}

    @property
    def families(self) -> list[str]:
        return list(dict.fromkeys(font.family for font in self._fonts))

    def _symbols(self) -> list[Font]:
        if not self._symbol_fonts:
            self._symbol_fonts = _fonts_in(_SYMBOL_FOLDER)
            self.folders.append(_SYMBOL_FOLDER)
        return self._symbol_fonts

    def choose(
        self, families: str, weight: int, italic: bool, stretch: str = "normal"
    ) -> FontStack:
        key = (families, weight, italic, stretch)
        if key not in self._stacks:
            self._stacks[key] = self._choose(families, weight, italic, _STRETCHES.get(stretch, 1))
        return self._stacks[key]

    def _choose(self, families: str, weight: int, italic: bool, stretch: float) -> FontStack:
        weight = _in_hundreds(weight)
        names = [name.strip().strip("'\"") for name in families.split(",") if name.strip()]
        asked = [f for name in names if (f := self._named(name, weight, italic, stretch))]
        # A generic family after an unknown one is a browser's way to hide the mistake.
        unknown = [name for name in names if not _GENERIC.fullmatch(name.lower())]
        # Nor may another family stand in for one that could be in a file which was not read.
        first = unknown and self._named(unknown[0], weight, italic, stretch)
        if unknown and not first and (self._unread or not asked):
            known = self.families
            raise Refusal(
                f"unknown font {quoted(unknown[0])}. {suggest(unknown[0], known)} To use another, "
                "put its TTF or OTF file in the project's fonts/ folder."
                + (f" {self._unread[0].name} is there, but cannot be read." if self._unread else "")
            )
        others = dict.fromkeys([TEXT_FAMILY, *self.families])
        fallbacks = [self._nearest(family, weight, italic, 1) for family in others]
        return FontStack(tuple(dict.fromkeys([*asked, *fallbacks])), self._symbols)

    def _named(self, name: str, weight: int, italic: bool, stretch: float) -> Font | None:
        wanted = _squashed(name)
        for font in self._fonts:
            if _squashed(font.family) == wanted:
                return self._nearest(font.family, weight, italic, stretch)
        # Illustrator writes PostScript names, which stand for a family, weight and slant at once.
        named = [font for font in self._fonts if wanted in _other_names(font)]
        if named:
            font = min(named, key=lambda one: (one.italic, abs(one.weight - 400)))
            weight = font.weight if weight == 400 else max(weight, font.weight)
            return self._nearest(font.family, weight, italic or font.italic, font.stretch)
        return None

    def _nearest(self, family: str, weight: int, italic: bool, stretch: float) -> Font:
        def reachable(font: Font) -> int:
            return int(min(max(weight, font.weights[0]), font.weights[1]))

        font = min(
            (font for font in self._fonts if font.family == family),
            key=lambda f: (
                f.italic != italic,
                abs(f.stretch - stretch),
                abs(reachable(f) - weight),
            ),
        )
        key = (font, reachable(font))
        if key[1] != font.weight and key not in self._instances:
            self._instances[key] = Font(font.listing, font.data, key[1])
        return self._instances.get(key, font)


def _fonts_in(folder: Path) -> list[Font]:
    """Loads a folder's fonts. They are not mapped, as Windows could then not save over them."""
    listings = sorted(list_fonts(folder), key=lambda font: (font.path, font.index))
    files = {path: Path(path).read_bytes() for path in {listing.path for listing in listings}}
    return [Font(listing, files[listing.path]) for listing in listings]


def clusters_of(text: str) -> list[str]:
    """Each character with the marks that sit on it, and each emoji whole."""
    clusters: list[str] = []
    for character in _CHARACTER.findall(text):
        if clusters and unicodedata.category(character[0]) in ("Mn", "Me", "Mc", "Cf"):
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


def _in_hundreds(weight: int) -> int:
    """Rounds a weight to one that the converter knows. It ignores any other."""
    return min(max((weight + 50) // 100, 1), 9) * 100


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def _squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def _other_names(font: Font) -> set[str]:
    kinds = (_FAMILY_NAME, _FULL_NAME, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY)
    return {_squashed(font.face.get_name(kind) or "") for kind in kinds}
