"""Plans a kit's sheets from its printables, and writes them."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from generator import limits
from generator.model import Board, Component, Game
from generator.model.phrases import OwnPhrase, PieceName
from generator.press.faces.printables import Printable, by_component
from generator.press.imposition.card_grid import Places, best_places, lay_out_cards
from generator.press.imposition.chosen_grid import ChosenGrid
from generator.press.imposition.page import PageLayout
from generator.press.imposition.tiling import ChosenTiles, Tiling
from generator.press.options import PrintOptions
from generator.press.pdf.assembly import assemble
from generator.press.pdf.caption_font import CaptionFont
from generator.press.pdf.credits import credit_for
from generator.press.pdf.marks import draw_marks
from generator.press.pdf.small_print import SmallPrint
from generator.problems import Problems, Refusal
from generator.render import Face, FacePages, Trim

if TYPE_CHECKING:
    from generator.press.imposition.piece_packing import PieceSheets

TilesToPrint = Mapping[Printable, Sequence[ChosenTiles]]
"""The seams and tiles of each face of some pieces, where an earlier print has settled them."""
ALL_TILES: TilesToPrint = {}

_SPINNER_WORDS = (
    OwnPhrase("A washer like this goes between a spinner’s dial and its pointer."),
    OwnPhrase("Pierce all three at their centres, and push a split pin down through them."),
    OwnPhrase("Open its legs underneath, loosely enough for the pointer to glide."),
    OwnPhrase("No pin? Stand a pencil point in the holes."),
)


@dataclass(frozen=True)
class Sheets:
    """The pages of one PDF. `flip` is set if they are two-sided, and `tilings` if any are tiles."""

    pages: Sequence[PageLayout[Face]]
    items: int
    flip: str | None = None
    folded: bool = False
    tilings: Mapping[Face, Tiling] = field(default_factory=dict)
    grid: ChosenGrid | None = None
    """The cells that --grid or --origin gave every sheet."""

    @property
    def count(self) -> int:
        return len(self.pages) // (2 if self.flip else 1)

    @property
    def layout(self) -> str:
        """The layout as it came out: cards with no backs are "fronts", whatever was asked for."""
        if self.flip:
            return "duplex"
        if self.folded:
            return "fold"
        return "fronts"

    def write(
        self,
        path: Path,
        title: str,
        game: Game,
        faces: FacePages,
        font: CaptionFont,
        margin: float,
    ) -> bool:
        """Saves the sheets as a PDF, with their marks, captions and faces.

        False if they show icons whose credit found no room in any margin.
        """
        small_print = SmallPrint(game, font)
        credit = credit_for((slot.face for page in self.pages for slot in page.slots), game)
        worded = [small_print.worded(page, margin, credit) for page in self.pages]
        marks = draw_marks([page for page, _ in worded], font, small_print.say(title))
        assemble(marks, [page.slots for page in self.pages], faces, path, flip=self.flip)
        return not credit or any(is_credited for _, is_credited in worded)


def plan_cards(
    printables: Sequence[Printable], options: PrintOptions, problems: Problems
) -> Sheets:
    """Lays the cards out to be cut by hand, or on pre-cut sheets."""
    return sheets_of([item for item in printables if not item.is_piece], options, problems)


def sheets_of(cards: Sequence[Printable], options: PrintOptions, problems: Problems) -> Sheets:
    """Lays these out as cards are. Decks that are cut alike share sheets."""
    backed = {item.component for item in cards if item.back}
    marks_behind = bool(cards) and options.marks_on == "backs" and options.marks != "none"
    duplex = (bool(backed) or marks_behind) and options.layout == "duplex"
    groups: dict[tuple[Trim, bool], list[Printable]] = defaultdict(list)
    for item in cards:
        folded = options.layout == "fold" and item.component in backed
        groups[item.front.trim, folded].append(item)
    grids: list[tuple[Places, list[Printable]]] = []
    needed: dict[Component, float] = defaultdict(float)
    for (trim, folded), group in groups.items():
        try:
            grid = best_places(trim, options, folded=folded)
        except Refusal as refusal:
            problems.error(group[0].component.location, str(refusal))
        else:
            grids.append((grid, group))
            for item in group:
                needed[item.component] += item.copies / grid.capacity
    if is_past_limit(needed, problems):
        return Sheets([], 0)
    sheets: list[tuple[PageLayout[Face], ...]] = []
    for grid, group in grids:
        sheets += lay_out_cards(by_back(group), grid, options, duplex=duplex)
    if is_past_limit(needed, problems, len(sheets)):
        return Sheets([], 0)
    for number, pages in enumerate(sheets, 1):
        _caption(pages, number, len(sheets), options.flip)
    chosen = next((grid for grid, _ in grids if isinstance(grid, ChosenGrid)), None)
    return Sheets(
        [page for pages in sheets for page in pages],
        sum(item.copies for item in cards),
        options.flip if duplex else None,
        folded=any(folded for _, folded in groups),
        grid=chosen if options.is_pre_cut else None,
    )


def _caption(sides: Sequence[PageLayout[Face]], number: int, count: int, flip: str) -> None:
    """Gives a sheet of cards its captions, on its one side or on both."""
    true_size = OwnPhrase("Print at actual size (100%)")
    front, *backs = sides
    front.captions = [OwnPhrase("Sheet {number} of {count}", number=number, count=count), true_size]
    if any(line.kind == "fold" for line in front.lines):
        front.captions.append(OwnPhrase("Fold on the dashes, glue, then cut"))
    for back in backs:
        turn = OwnPhrase(
            "Two-sided, flip on the long edge"
            if flip == "long"
            else "Two-sided, flip on the short edge"
        )
        of_front = OwnPhrase("Sheet {number} of {count}, front", number=number, count=count)
        of_back = OwnPhrase("Sheet {number} of {count}, back", number=number, count=count)
        front.captions, back.captions = [of_front, true_size, turn], [of_back, true_size, turn]


def by_back(printables: Sequence[Printable]) -> list[tuple[Face, Face | None]]:
    """Every copy's front and back, grouped by back, so that drift shows no other colour."""
    groups: dict[Face | None, list[tuple[Face, Face | None]]] = defaultdict(list)
    for item in printables:
        groups[item.back] += [(item.front, item.back)] * item.copies
    return [card for group in groups.values() for card in group]


def plan_pieces(
    printables: Sequence[Printable],
    options: PrintOptions,
    problems: Problems,
    tiles: TilesToPrint = ALL_TILES,
) -> Sheets:
    """Packs the pieces on one-sided sheets, and tiles those that are too large.

    Each board comes after them, on sheets of its own.
    """
    groups = by_component(item for item in printables if item.is_piece)
    if not groups:
        return Sheets([], 0)
    from generator.press.imposition.piece_packing import PieceSheets, fewest_sheets

    needed: dict[Component, float] = {}
    for piece, group in groups.items():
        faces = sum(item.copies * len(item.faces) for item in group)
        try:
            needed[piece] = fewest_sheets(group[0].front.size, faces, options)
        except Refusal as refusal:
            problems.error(piece.location, str(refusal))
    if is_past_limit(needed, problems):
        return Sheets([], 0)
    washer = next((piece for piece in needed if piece.part_of and piece.shape == "circle"), None)
    loose = [piece for piece in needed if not isinstance(piece, Board)]
    boards: list[list[Component]] = [[piece] for piece in needed if isinstance(piece, Board)]
    pages: list[PageLayout[Face]] = []
    tilings: dict[Face, Tiling] = {}
    for sharing in (loose, *boards):
        sheets = PieceSheets[Face](options, lambda face: face.text_boxes)
        for piece in sharing:
            try:
                _add_piece(sheets, groups[piece], tiles, _SPINNER_WORDS if piece is washer else ())
            except Refusal as refusal:
                problems.error(piece.location, str(refusal))
        pages += sheets.pages()
        tilings |= sheets.tilings
    if is_past_limit(needed, problems, len(pages)):
        return Sheets([], 0)
    for number, page in enumerate(pages, 1):
        page.captions += [
            OwnPhrase("Pieces, sheet {number} of {count}", number=number, count=len(pages)),
            OwnPhrase("Print at actual size (100%), one-sided"),
        ]
    total = sum(item.copies for piece in needed for item in groups[piece])
    return Sheets(pages, total, tilings=tilings)


def _add_piece(
    sheets: "PieceSheets[Face]",
    group: Sequence[Printable],
    tiles: TilesToPrint,
    words: Sequence[str],
) -> None:
    """Adds every copy of one piece."""
    from generator.press.imposition.piece_packing import Pieces, side_names

    piece, trim = group[0].component, group[0].front.trim
    name = PieceName.of(piece)
    copies = [item for item in group for _ in range(item.copies)]
    if whole := [(item.front, item.back) for item in copies if item not in tiles]:
        add = sheets.add_standees if piece.shape == "standee" else sheets.add
        add(Pieces(name, trim, whole, words))
    for item in filter(tiles.__contains__, copies):
        sides = side_names(name) if item.back else (name,)
        for face, side, chosen in zip(item.faces, sides, tiles[item], strict=True):
            sheets.add_tiles(face, side, face.trim, chosen)


def is_past_limit(needed: Mapping[Component, float], problems: Problems, laid_out: int = 0) -> bool:
    """Whether a PDF needs too many sheets, which it reports. `needed` are lower bounds."""
    sheets = max(math.floor(sum(needed.values())), laid_out)
    if sheets <= limits.SHEETS_IN_A_PDF:
        return False
    problems.error(
        max(needed, key=needed.__getitem__).location,
        f"with this, the PDF needs at least {sheets:,} sheets, past the limit of "
        f"{limits.SHEETS_IN_A_PDF:,}. Lower its count or its size.",
    )
    return True
