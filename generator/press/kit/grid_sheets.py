"""What goes on the user's own grid: the cards, or the pieces of a build that has no cards."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from generator.model import Component, Size
from generator.press.faces.printables import Printable, by_component
from generator.press.kit.cutting import sides_apart
from generator.press.kit.sheets import Sheets, sheets_of
from generator.press.options import PrintOptions
from generator.problems import Problems


def has_cards(printables: Sequence[Printable]) -> bool:
    return not all(item.is_piece for item in printables)


def suits_one_stock(
    printables: Sequence[Printable], options: PrintOptions, problems: Problems
) -> bool:
    """Whether these can all go on the same sheets, as pre-cut ones have cells of one kind."""
    kinds: dict[tuple[Size, bool], list[Component]] = defaultdict(list)
    for component, (item, *_) in by_component(printables).items():
        kinds[item.front.size, item.front.trim.round].append(component)
    if len(kinds) < 2 or not options.is_pre_cut:
        return True
    choices = (
        " ".join(f"--deck {one.id}" for one in same) + f" for {size}{' and round' * is_round}"
        for (size, is_round), same in kinds.items()
    )
    _, (odd_one, *_), *_ = kinds.values()
    problems.error(
        odd_one.location,
        "a pre-cut sheet has cells of one size and shape, so print one kind at a time. Add "
        f"{', or '.join(choices)}. Each replaces the last selection.pdf, so print that first. For "
        "the rules, the pieces and cards to cut by hand, build without --grid and --origin.",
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
