"""All the sheets of a kit, for whichever layout, marks and way of cutting were chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.model.phrases import OwnPhrase
from generator.press.faces.printables import Printable, by_component
from generator.press.imposition.chosen_marks import with_card_marks, with_piece_marks
from generator.press.imposition.tiling import Tiling
from generator.press.kit.cutting import is_tiled_board, plan_cut_cards, plan_cut_pieces
from generator.press.kit.grid_sheets import has_cards, plan_labels, suits_one_stock
from generator.press.kit.sheets import ALL_TILES, Sheets, TilesToPrint, plan_cards, plan_pieces
from generator.press.options import PrintOptions
from generator.problems import Problems
from generator.render import Face

_FEW_BACKS = 4
_NO_SHEETS = Sheets((), 0)


class KitSheets(NamedTuple):
    """The sheets of each PDF. `backs` are for --layout separate, and `tiles` for --cutter."""

    cards: Sheets
    pieces: Sheets
    backs: Sheets = _NO_SHEETS
    tiles: Sheets = _NO_SHEETS

    @property
    def layout(self) -> str:
        return "separate" if self.backs.pages else self.cards.layout

    def pre_cut(self, marks: str) -> str:
        """The grid of pre-cut sheets, like "2 x 5". Empty if they are marked to cut by hand."""
        grid = self.cards.grid or self.pieces.grid
        return grid.counts if grid and marks in ("margin", "none") else ""

    @property
    def tilings(self) -> Mapping[Face, Tiling]:
        """The seams of each face that is printed in tiles."""
        return {**self.pieces.tilings, **self.tiles.tilings}


def plan_sheets(
    printables: Sequence[Printable],
    options: PrintOptions,
    problems: Problems,
    tiles: TilesToPrint = ALL_TILES,
) -> KitSheets:
    """Lays out every sheet of a kit, to be cut by hand or by machine."""
    if options.layout == "fronts":
        _warn_of_lost_backs([item for item in printables if not item.is_piece], problems)
    plan = _for_cutter if options.cutter else _for_hand
    if options.layout != "separate":
        return plan(printables, options, problems, tiles)
    sheets = plan(printables, replace(options, layout="duplex"), problems, tiles)
    if not sheets.cards.flip:
        return sheets
    fronts, backs = _fronts_and_backs(sheets.cards)
    return sheets._replace(cards=fronts, backs=backs)


def _warn_of_lost_backs(cards: Sequence[Printable], problems: Problems) -> None:
    """Warns of a deck whose backs vary much as its fronts do, and so are part of the game."""
    for deck, own in by_component(cards).items():
        backs = len({item.back for item in own} - {None})
        if backs > _FEW_BACKS and backs > len({item.front for item in own}) / 2:
            problems.warn(
                deck.location,
                f"these cards have {backs} different backs, and --layout fronts prints none of "
                "them. If the game needs them, use --layout duplex or fold.",
            )


def _for_hand(
    printables: Sequence[Printable], options: PrintOptions, problems: Problems, tiles: TilesToPrint
) -> KitSheets:
    def marked(sheets: Sheets) -> Sheets:
        return replace(sheets, pages=[with_card_marks(one, options.marks) for one in sheets.pages])

    # Cards with errors are left out, and the grid was not meant for the pieces that remain.
    if options.has_grid and not has_cards(printables) and not problems.error_count:
        return KitSheets(_NO_SHEETS, marked(plan_labels(printables, options, problems)))
    if not suits_one_stock([item for item in printables if not item.is_piece], options, problems):
        return KitSheets(_NO_SHEETS, _NO_SHEETS)
    cards = plan_cards(printables, options, problems)
    pieces = plan_pieces(printables, options, problems, tiles)
    return KitSheets(
        marked(cards),
        replace(pieces, pages=[with_piece_marks(page, options.marks) for page in pieces.pages]),
    )


def _for_cutter(
    printables: Sequence[Printable], options: PrintOptions, problems: Problems, tiles: TilesToPrint
) -> KitSheets:
    boards = [item for item in printables if is_tiled_board(item, options)]
    rest = [item for item in printables if not is_tiled_board(item, options)]
    for board, (item, *_) in by_component(boards).items():
        room = "the paper" if item.front.trim.is_rectangle else "the room between the marks"
        problems.warn(
            board.location,
            f"a piece of {item.front.size} is larger than {room}, so the cutter gets no path "
            "for it. Its tiles have a PDF of their own, to cut by hand.",
        )
    return KitSheets(
        plan_cut_cards(rest, options, problems),
        plan_cut_pieces(rest, options, problems),
        tiles=plan_pieces(boards, options.by_hand(), problems, tiles),
    )


def _fronts_and_backs(duplex: Sheets) -> tuple[Sheets, Sheets]:
    """Splits duplex sheets in two. Blank backs stay, to keep the stack in step."""
    turn = OwnPhrase(
        "Turn over on the long edge" if duplex.flip == "long" else "Turn over on the short edge"
    )
    pages = [replace(page, captions=[*page.captions[:2], turn]) for page in duplex.pages]
    return replace(duplex, pages=pages[::2], flip=None), Sheets(pages[1::2], duplex.items)
