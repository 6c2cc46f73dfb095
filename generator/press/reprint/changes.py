"""Works out what to print and what to take out, to turn a printed kit into the current one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from generator.press.reprint.record import PrintedItem

_UNRECORDED_SHAPES = ("rectangle", "circle", "box")
"""All that there were when a record could leave them out."""


class Change(NamedTuple):
    deck: str
    name: str
    copies: int


@dataclass(frozen=True)
class Changes:
    to_add: Sequence[Change]
    to_take_out: Sequence[Change]

    def __bool__(self) -> bool:
        return bool(self.to_add or self.to_take_out)


def with_shapes(printed: Sequence[PrintedItem], wanted: Sequence[PrintedItem]) -> list[PrintedItem]:
    """An item recorded with no shape is taken to have that of the item that looks like it."""
    wanted = [item for item in wanted if item.shape in _UNRECORDED_SHAPES]
    in_deck = {(item.deck, item.look): item.shape for item in wanted}
    anywhere = {item.look: item.shape for item in wanted}
    shaped = []
    for item in printed:
        shape = item.shape or in_deck.get((item.deck, item.look)) or anywhere.get(item.look)
        shaped.append(replace(item, shape=shape))
    return shaped


def changes_since(
    printed: Sequence[PrintedItem], wanted: Sequence[PrintedItem]
) -> tuple[Changes, list[int]]:
    """Also how many of each wanted item to print. Cards that look alike count as one another."""
    lacking, spare = _unmatched(wanted, printed), _unmatched(printed, wanted)
    return Changes(_listed(wanted, lacking), _listed(printed, spare)), lacking


def _unmatched(items: Sequence[PrintedItem], others: Sequence[PrintedItem]) -> list[int]:
    """How many copies of each item have no twin among the others."""
    twins: Counter[tuple[str, str | None]] = Counter()
    for other in others:
        twins[other.look, other.shape] += other.copies
    left = []
    for item in items:
        matched = min(item.copies, twins[item.look, item.shape])
        twins[item.look, item.shape] -= matched
        left.append(item.copies - matched)
    return left


def _listed(items: Sequence[PrintedItem], numbers: Sequence[int]) -> list[Change]:
    totals: Counter[tuple[str, str]] = Counter()
    for item, copies in zip(items, numbers, strict=True):
        totals[item.deck, item.name] += copies
    return [Change(deck, name, copies) for (deck, name), copies in totals.items() if copies]
