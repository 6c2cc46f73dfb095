"""Plans a kit's sheets for a cutting machine."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from generator.model import Component, Size
from generator.model.phrases import OwnPhrase
from generator.model.sizes import SMALLEST_SIDE
from generator.press.cutter.cards import card_bleed, card_places, lay_out_for_cutter
from generator.press.cutter.large_pieces import alone_on_a_sheet
from generator.press.cutter.paths import CutPath, cut_paths
from generator.press.cutter.registration import Registration
from generator.press.faces.printables import Printable, by_component
from generator.press.imposition.nesting import LEAST_BLEED
from generator.press.imposition.page import PageLayout, fits
from generator.press.kit.sheets import Sheets, by_back, is_past_limit, plan_pieces
from generator.press.options import PrintOptions
from generator.problems import Problems
from generator.render import Face, Trim

CARD_CORNERS = 3.0


@dataclass(frozen=True)
class CutSheets(Sheets):
    """Sheets for a cutter, with the paths of each in `cuts`."""

    cuts: Sequence[tuple[CutPath, ...]] = ()


def plan_cut_cards(
    printables: Sequence[Printable], options: PrintOptions, problems: Problems
) -> Sheets:
    """Lays the cards out between a cutter's marks. Decks that are cut alike share sheets."""
    cards = [item for item in printables if not item.is_piece]
    duplex = options.layout == "duplex" and any(item.back for item in cards)
    groups: dict[Trim, list[Printable]] = defaultdict(list)
    for item in cards:
        groups[item.front.trim].append(item)
    placed = []
    needed: dict[Component, float] = defaultdict(float)
    for trim, group in groups.items():
        if places := card_places(trim, options):
            placed.append((places, group))
            for item in group:
                needed[item.component] += item.copies / places.nest.capacity
        else:
            message = _too_large("card", trim.size, card_bleed(trim, options), options)
            problems.error(group[0].component.location, message)
    if is_past_limit(needed, problems):
        return Sheets([], 0)
    sheets: list[tuple[PageLayout[Face], ...]] = []
    for places, group in placed:
        sheets += lay_out_for_cutter(by_back(group), places, options, duplex=duplex)
    if is_past_limit(needed, problems, len(sheets)):
        return Sheets([], 0)
    radius = CARD_CORNERS if options.corners is None else options.corners
    cuts = [cut_paths(front.outlines, radius) for front, *_ in sheets]
    pages: list[PageLayout[Face]] = []
    for number, (front, *backs) in enumerate(sheets, 1):
        for back in backs:
            back.captions = [
                OwnPhrase("Sheet {number} of {count}, back", number=number, count=len(sheets))
            ]
        pages += [_registered(front, options), *backs]
    total = sum(item.copies for item in cards)
    return CutSheets(pages, total, options.flip if duplex else None, cuts=cuts)


def is_tiled_board(item: Printable, options: PrintOptions) -> bool:
    """Whether it is cut by hand: a rectangle larger than the paper, or a box past the marks."""
    trim = item.front.trim
    if item.component.shape in ("lidded box", "lid"):
        rooms = [room for room in Registration.of(options).rooms() if min(room) >= SMALLEST_SIDE]
        return not any(_fits(item, room, options) for room in rooms)
    on_paper = fits(trim.size, options.page) or fits(trim.size.turned(), options.page)
    is_flat = item.is_piece and not _is_strip(item.component)
    return is_flat and trim.is_rectangle and not on_paper


def plan_cut_pieces(
    printables: Sequence[Printable], options: PrintOptions, problems: Problems
) -> Sheets:
    """Packs the pieces as for cutting by hand, but in the room between the marks."""
    pieces = [item for item in printables if item.is_piece]
    rooms = [room for room in Registration.of(options).rooms() if min(room) >= SMALLEST_SIDE]
    in_room: dict[Size, list[Printable]] = {room: [] for room in rooms}
    alone: list[PageLayout[Face]] = []
    for piece, group in by_component(pieces).items():
        sides = sides_apart(group)
        room = next((room for room in rooms if _fits(sides[0], room, options)), None)
        if room:
            in_room[room] += sides
        elif own := _sheets_of_their_own(sides, options):
            if not is_past_limit({piece: len(own)}, problems):
                alone += own
        else:
            noun = "strip for a standee" if _is_strip(piece) else "piece"
            message = _too_large(noun, sides[0].front.size, _piece_bleed(options), options)
            problems.error(piece.location, message)
    pages = []
    for room, sides in in_room.items():
        for block in plan_pieces(sides, _as_paper(room, options), problems).pages:
            page = PageLayout[Face](options.page)
            page.add_centred(block)
            pages.append(page)
    pages += alone
    cuts = [cut_paths(page.outlines, options.corners or 0) for page in pages]
    total = sum(item.copies for item in pieces)
    return CutSheets([_registered(page, options) for page in pages], total, cuts=cuts)


def sides_apart(group: Sequence[Printable]) -> list[Printable]:
    """Fronts and backs as pieces of their own, for sheets that cannot be folded."""
    piece = group[0].component
    if _is_strip(piece):
        return list(group)
    behind = replace(piece, id=f"{piece.id}, back")
    fronts = [replace(item, back=None) for item in group]
    backs = [
        replace(item, component=behind, front=item.back, back=None) for item in group if item.back
    ]
    return fronts + backs


def _is_strip(piece: Component) -> bool:
    """Whether its sides and base are cut as one strip, and folded afterwards."""
    return piece.shape == "standee"


def _sheets_of_their_own(
    sides: Sequence[Printable], options: PrintOptions
) -> list[PageLayout[Face]]:
    """A sheet for each copy, or none at all if any side is too large for that."""
    pages: list[PageLayout[Face]] = []
    for item in sides:
        page = alone_on_a_sheet(item.front, item.front.trim, Registration.of(options))
        if page is None or _is_strip(item.component):
            return []
        pages += [page] * item.copies
    return pages


def _fits(item: Printable, room: Size, options: PrintOptions) -> bool:
    """Whether a copy fits the room once it is laid out, which gives a standee its base."""
    paper, size = _as_paper(room, options), item.front.size
    if not (fits(size, paper.printable) or fits(size.turned(), paper.printable)):
        return False
    pages = plan_pieces([replace(item, copies=1)], paper, Problems()).pages
    return len(pages) == 1 and fits(Size(*pages[0].inked()[2:]), room)


def _as_paper(room: Size, options: PrintOptions) -> PrintOptions:
    paper = f"{room.width:.4f} x {room.height:.4f} mm"
    return replace(options.by_hand(), paper=paper, margin=_piece_bleed(options))


def _piece_bleed(options: PrintOptions) -> float:
    return max(options.bleed, LEAST_BLEED)


def _registered(page: PageLayout[Face], options: PrintOptions) -> PageLayout[Face]:
    """The page with the cutter's marks, and no outlines to show a stray cut unless asked."""
    outlines = page.outlines if options.marks == "lines" else []
    return replace(
        page,
        outlines=outlines,
        notes=list(page.notes),
        registration=Registration.of(options).bars(),
    )


def _too_large(noun: str, size: Size, bleed: float, options: PrintOptions) -> str:
    tall, wide = Registration.of(options).rooms()
    return (
        f"a {noun} of {size}, with {bleed:g} mm of bleed, does not fit inside the cutter's marks. "
        f"On {options.paper_name} paper they leave {tall}, or {wide}. Use a larger --paper or a "
        "smaller size, or pick the rest with --deck, and cut this by hand."
    )
