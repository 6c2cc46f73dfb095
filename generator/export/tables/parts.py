"""The parts of a game that go on a virtual table, and their piles."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from generator.export.job import ExportJob
from generator.model import Board, Component, Deck
from generator.model.game import BOX_SHAPES
from generator.press.faces.printables import Printable, by_component

USUAL_SEATS = 4

_SMALLEST_BOARD_MM = 130


def on_the_table(job: ExportJob) -> tuple[dict[Component, list[Printable]], list[str]]:
    """The decks and pieces, less boxes and washers, and a note of each box that is left out."""
    parts = by_component(job.printables)
    boxes = [part for part in parts if part.shape in BOX_SHAPES and not part.part_of]
    kept = {
        part: [replace(item, copies=1) for item in items] if is_pad(part) else items
        for part, items in parts.items()
        if part not in boxes and (not part.part_of or part.shape == "pointer")
    }
    return kept, [f"The table needs no box. Left out: {box.id}." for box in boxes]


def is_pad(part: Component) -> bool:
    """Whether it is a score pad, of which a table that cannot be written on needs one sheet."""
    kinds = {one.kind for one in part.parts.values()} if isinstance(part, Board) else set()
    return kinds - {"text"} == {"table"}


def stays_put(job: ExportJob, part: Component, items: Sequence[Printable]) -> bool:
    """Whether a piece is played on, and so is locked to the table.

    A board or a mat is, unless there are more than players: those are tiles to lay out. Any other
    piece is if it is large and comes once.
    """
    copies = sum(item.copies for item in items)
    if isinstance(part, Board):
        return copies <= max(job.game.players, default=USUAL_SEATS)
    is_handled = part.shape in ("die", "standee", "pointer")
    return copies == 1 and min(part.size) >= _SMALLEST_BOARD_MM and not is_handled


def by_pile(deck: Deck, printables: Sequence[Printable]) -> dict[str, list[Printable]]:
    piles: dict[str, list[Printable]] = defaultdict(list)
    for item in printables:
        piles[deck.pile_of(item.card)].append(item)
    return piles


def starts_front_up(pile: Sequence[Printable]) -> bool:
    """Whether a pile lies face up, as it does if each card has a back of its own."""
    backs, fronts = {item.back for item in pile}, {item.front for item in pile}
    return len(backs) >= max(len(fronts), 2)
