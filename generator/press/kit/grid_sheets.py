"""What goes on the user's own grid: the cards, or the pieces of a build that has no cards."""

from collections.abc import Sequence
from dataclasses import replace

from generator.model import Component, Size
from generator.press.faces.printables import Printable, by_component
from generator.press.kit.cutting import sides_apart
from generator.press.kit.sheets import Sheets, sheets_of
from generator.press.options import PrintOptions
from generator.problems import Problems, listed, quoted


def has_cards(printables: Sequence[Printable]) -> bool:
    return not all(item.is_piece for item in printables)


def suits_one_stock(
    printables: Sequence[Printable], options: PrintOptions, problems: Problems
) -> bool:
    """Whether these can all go on the same sheets, as pre-cut ones have cells of one kind."""
    kinds: dict[tuple[Size, bool], Component] = {}
    for item in printables:
        kinds.setdefault((item.front.size, item.front.trim.round), item.component)
    if len(kinds) < 2 or not options.is_pre_cut:
        return True
    sizes = (
        f"{quoted(one.id)} is {size}{' and round' if is_round else ''}"
        for (size, is_round), one in kinds.items()
    )
    first, second, *_ = kinds.values()
    problems.error(
        second.location,
        f"a pre-cut sheet has cells of one size and shape, but {listed(sizes)}. Print each on its "
        f"own sheets, as with --deck {first.id}. To cut them by hand, leave out --grid and "
        "--origin.",
    )
    return False


def plan_labels(pieces: Sequence[Printable], options: PrintOptions, problems: Problems) -> Sheets:
    """Lays pieces out on the grid. The sheets are one-sided, so a back has a cell of its own."""
    groups = by_component(pieces)
    standees = [piece for piece in groups if piece.shape == "standee"]
    for piece in standees:
        problems.error(
            piece.location,
            "a standee is a strip to fold, so it cannot go on a grid. Leave out --grid, --gap and "
            "--origin, or pick the other pieces with --deck.",
        )
    if standees or not suits_one_stock(pieces, options, problems):
        return Sheets([], 0)
    sides = [side for group in groups.values() for side in sides_apart(group)]
    sheets = sheets_of(sides, replace(options, layout="fronts"), problems)
    return replace(sheets, items=sum(item.copies for item in pieces))
