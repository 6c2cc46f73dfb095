"""All the sheets of a kit, for whichever layout, marks and way of cutting were chosen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.press.faces.printables import Printable, by_component
from generator.press.imposition.chosen_marks import with_card_marks, with_piece_marks
from generator.press.kit.cutting import is_tiled_board, plan_cut_cards, plan_cut_pieces
from generator.press.kit.sheets import Sheets, plan_cards, plan_pieces
from generator.press.options import PrintOptions
from generator.problems import Problems

_NO_SHEETS = Sheets((), 0)


class KitSheets(NamedTuple):
    """A PDF each. Only `--layout separate` has `backs`, and only `--cutter` has `tiles`."""

    cards: Sheets
    pieces: Sheets
    backs: Sheets = _NO_SHEETS
    tiles: Sheets = _NO_SHEETS

    @property
    def layout(self) -> str:
        return "separate" if self.backs.pages else self.cards.layout


def plan_sheets(
    printables: Sequence[Printable], options: PrintOptions, problems: Problems
) -> KitSheets:
    plan = _for_cutter if options.cutter else _for_hand
    if options.layout != "separate":
        return plan(printables, options, problems)
    sheets = plan(printables, replace(options, layout="duplex"), problems)
    if not sheets.cards.flip:
        return sheets
    fronts, backs = _fronts_and_backs(sheets.cards)
    return sheets._replace(cards=fronts, backs=backs)


def _for_hand(
    printables: Sequence[Printable], options: PrintOptions, problems: Problems
) -> KitSheets:
    cards = plan_cards(printables, options, problems)
    pieces = plan_pieces(printables, options, problems)
    return KitSheets(
        replace(cards, pages=[with_card_marks(page, options.marks) for page in cards.pages]),
        replace(pieces, pages=[with_piece_marks(page, options.marks) for page in pieces.pages]),
    )


def _for_cutter(
    printables: Sequence[Printable], options: PrintOptions, problems: Problems
) -> KitSheets:
    boards = [item for item in printables if is_tiled_board(item, options)]
    rest = [item for item in printables if not is_tiled_board(item, options)]
    for board, (item, *_) in by_component(boards).items():
        problems.warn(
            board.location,
            f"a piece of {item.front.size} is larger than the paper, so the cutter gets no path "
            "for it. Its tiles have a PDF of their own, to cut by hand.",
        )
    return KitSheets(
        plan_cut_cards(rest, options, problems),
        plan_cut_pieces(rest, options, problems),
        tiles=plan_pieces(boards, options.by_hand(), problems),
    )


def _fronts_and_backs(duplex: Sheets) -> tuple[Sheets, Sheets]:
    """A sheet with no backs keeps its blank page, so that the stack stays in step."""
    turn = f"Turn over on the {duplex.flip} edge"
    pages = [replace(page, captions=[*page.captions[:2], turn]) for page in duplex.pages]
    return replace(duplex, pages=pages[::2], flip=None), Sheets(pages[1::2], duplex.items)
