"""The options that say how a kit is printed, and their checks."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, TypedDict

from generator.model import Size
from generator.model.options import checked_options, one_of, option, switch
from generator.model.sizes import PAPERS, parse_size
from generator.press.option_checks import (
    Length,
    Lengths,
    checked_grid,
    checked_offset,
    checked_paper,
    length_of,
    measured,
    pair_of,
)
from generator.problems import UsageError

LAYOUTS = ("duplex", "separate", "fold", "fronts")
FLIPS = ("long", "short")
MARKS = ("corners", "lines", "margin", "none")
MARKED_SIDES = ("fronts", "backs", "both")
CUTTERS = ("silhouette", "none")
MARGIN = 6.35
"""What most home printers lose at worst, and the most that leaves nine poker cards on Letter."""

_WIDEST_BLEED = 20
_ROUNDEST_CORNER = 10
"""A rounder one would cut into a card's safe zone."""
_SMALLEST_RULEBOOK = Size(180, 250)
_NO_GRID = {"grid": None, "gap": None, "origin": None}

checked_bleed = length_of("bleed", 0, _WIDEST_BLEED)


def _cutter(value: str | None) -> str | None:
    return None if value is None or value.lower() == "none" else one_of("cutter", CUTTERS)(value)


class PrintKeywords(TypedDict, total=False):
    """What type checkers let a script give to `generator.build` for each of the `PrintOptions`."""

    players: int | None
    paper: str | None
    layout: str | None
    flip: str | None
    bleed: Length | None
    margin: Length | None
    back_offset: Lengths | None
    grid: str | Sequence[int] | None
    gap: Lengths | None
    origin: Lengths | None
    marks: str | None
    marks_on: str | None
    cutter: str | None
    corners: Length | None
    low_ink: bool | None


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """How a kit is printed. Lengths are in millimetres.

    Each row is also a flag of `cardmill build`, a keyword of `generator.build` and a key of
    printed.json, where a record that lacks it gets the default.
    """

    players: int | None = None
    paper: str = option(
        "a4", checked_paper, "SIZE", 'a4 (the default), letter, a3, legal, tabloid or "W x H mm".'
    )
    layout: str = option(
        "duplex",
        one_of("layout", LAYOUTS),
        "|".join(LAYOUTS),
        "Backs behind the fronts (the default), in backs.pdf, beside them, or left out.",
    )
    flip: str = option(
        "long",
        one_of("flip", FLIPS),
        "|".join(FLIPS),
        "The edge that the printer turns over. The default is long.",
    )
    bleed: float = option(
        0.0, checked_bleed, "MM", "Bleed round every card. By default, cards share their cuts."
    )
    margin: float = option(
        MARGIN,
        length_of("margin", 0, 1000),
        "MM",
        "The edge that your printer cannot reach. The default is 6.35.",
    )
    back_offset: tuple[float, float] = option(
        (0.0, 0.0),
        checked_offset,
        "RIGHT,DOWN",
        'Moves the backs, in mm. "cardmill calibrate" finds it.',
    )
    grid: str | None = option(
        None, checked_grid, "COLUMNSxROWS", "Upright cards for pre-cut or label sheets, like 2x5."
    )
    gap: tuple[float, float] | None = option(
        None,
        pair_of("gap", 'across,down, like "2.5,0" or "0.125in,0", or as one length for both'),
        "ACROSS,DOWN",
        "The space between the cards' cuts, in mm.",
    )
    origin: tuple[float, float] | None = option(
        None,
        pair_of("origin", 'left,top, like "15,13.5" or "0.75in,0.5in"'),
        "LEFT,TOP",
        "The first card's corner from the paper's, in mm. By default, cards are centred.",
    )
    marks: str = option(
        "corners",
        one_of("kind of marks", MARKS),
        "|".join(MARKS),
        "The cut marks. The default is corners, or margin for pre-cut sheets.",
    )
    marks_on: str = option(
        "fronts",
        one_of("side for the marks", MARKED_SIDES),
        "|".join(MARKED_SIDES),
        "The side of the cards that gets the cut marks. The default is fronts.",
    )
    cutter: str | None = option(
        None,
        _cutter,
        "|".join(CUTTERS),
        "Sheets with Silhouette Studio's marks, and their cut paths as DXF and SVG.",
    )
    corners: float | None = option(
        None,
        length_of("corner", 0, _ROUNDEST_CORNER),
        "MM",
        "The radius of the cutter's corners. By default, cards get 3.",
    )
    low_ink: bool = switch("Pale areas, with dark lines and text.")

    @classmethod
    def checked(cls, given: Mapping[str, object]) -> "PrintOptions":
        """The options for a person's values. Raises UsageError if one is wrong, or two clash."""
        options = checked_options(cls, given)
        if given.get("marks") is None:
            options = replace(options, marks=options.usual_marks)
        _refuse_grid_clashes(options)
        _refuse_cutter_clashes(options)
        if options.marks_on == "backs" and options.layout == "fronts":
            raise UsageError(
                "--layout fronts prints no backs to put the marks on. Use --marks-on fronts, or "
                "--layout duplex."
            )
        return options

    def with_given(self, given: Mapping[str, Any]) -> "PrintOptions":
        """These options with some changed.

        Another way of cutting starts with its own marks, and a grid of "none" takes the gap and
        the origin with it.
        """
        values = asdict(self)
        if self.marks == self.usual_marks:
            values.update(marks=None)
        if "grid" in given and checked_grid(given["grid"]) is None:
            values.update(_NO_GRID)
        if "cutter" in given and _cutter(given["cutter"]) != self.cutter:
            values.update(marks=None, marks_on=None, corners=None)
        return self.checked({**values, **given})

    def without_grid(self) -> "PrintOptions":
        return self.with_given({"grid": "none"})

    def by_hand(self) -> "PrintOptions":
        return replace(self, cutter=None, corners=None, marks="corners")

    def for_rulebook(self) -> "PrintOptions":
        """The rulebook's options: upright, on the kit's paper if that suits reading."""
        width, height = sorted(self.page)
        least, most = _SMALLEST_RULEBOOK, PAPERS["legal"]
        if least.width <= width <= most.width and least.height <= height <= most.height:
            paper = self.paper if self.paper in PAPERS else measured(Size(width, height))
        elif self.paper == "tabloid":
            paper = "letter"
        else:
            paper = "a4"
        return replace(self.by_hand(), paper=paper)

    @property
    def has_grid(self) -> bool:
        """Whether the user has a say in where the cards lie."""
        return bool(self.grid or self.gap or self.origin)

    @property
    def is_pre_cut(self) -> bool:
        """Whether the sheets are taken to be perforated, or labels. A gap alone is cut by hand."""
        return bool(self.grid or self.origin)

    @property
    def usual_marks(self) -> str:
        """The marks that suit this way of cutting."""
        if self.cutter:
            return "none"
        return "margin" if self.is_pre_cut else "corners"

    @property
    def page(self) -> Size:
        """The size of a sheet. A cutter takes its sheets in landscape."""
        size = PAPERS.get(self.paper) or parse_size(self.paper)
        return Size(max(size), min(size)) if self.cutter else size

    @property
    def flip_axis(self) -> Literal["x", "y"]:
        """The coordinate that is mirrored when the sheet is turned over."""
        is_upright = self.page.width <= self.page.height
        return "x" if is_upright == (self.flip == "long") else "y"

    @property
    def printable(self) -> Size:
        return Size(*(max(side - 2 * self.margin, 0) for side in self.page))

    @property
    def paper_name(self) -> str:
        return self.paper.capitalize()

    def room(self) -> str:
        """The printable area in words, for a message about something that does not fit."""
        paper = f"{self.paper_name} paper" if self.paper in PAPERS else "the paper"
        return f"{paper} is {self.page}, and a margin of {self.margin:g} mm leaves {self.printable}"


def _refuse_grid_clashes(options: PrintOptions) -> None:
    if options.has_grid and options.cutter:
        raise UsageError(
            "A cutter's cards must lie between its marks, so --grid, --gap and --origin cannot "
            "place them. Use --cutter none, or leave them out, and space the cards with --bleed. "
            "If they come from an earlier build, use --grid none."
        )
    if options.is_pre_cut and options.layout == "fold":
        raise UsageError(
            "--grid and --origin are for pre-cut sheets, which cannot be folded over. Use "
            "--layout duplex, separate or fronts, or leave them out: a --gap alone does fold. If "
            "they come from an earlier build, use --grid none."
        )
    if options.is_pre_cut and options.bleed and not options.gap:
        raise UsageError(
            f"A bleed of {options.bleed:g} mm would move the cards apart, and off the cuts of a "
            "pre-cut sheet. Give the sheet's own gap, such as --gap 0 if its cards touch, or "
            f"--gap {2 * options.bleed:g} for the whole bleed round each."
        )


def _refuse_cutter_clashes(options: PrintOptions) -> None:
    if not options.cutter:
        if options.corners is not None:
            raise UsageError("--corners rounds a cutter's paths. Add --cutter silhouette.")
    elif options.layout == "fold":
        raise UsageError(
            "A cutter cannot read the marks of a folded sheet. Use --layout duplex, separate or "
            "fronts, or --cutter none."
        )
    elif options.marks_on != "fronts":
        raise UsageError("A cutter cuts from the front. Use --marks-on fronts, or --cutter none.")
    elif options.marks in ("corners", "margin"):
        raise UsageError(
            "A cutter could mistake corner marks for its own. Use --marks none or lines, or "
            "--cutter none."
        )
