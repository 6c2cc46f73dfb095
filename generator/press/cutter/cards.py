"""Lays cards out between a cutter's marks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.model import Size
from generator.press.cutter.registration import Registration
from generator.press.imposition.card_grid import OUTER_BLEED, back_page, slots_behind
from generator.press.imposition.nesting import LEAST_BLEED, Nest, nest
from generator.press.imposition.page import TOLERANCE, F, PageLayout, Slot, around
from generator.press.options import PrintOptions
from generator.render import Box, Trim

_RECTANGLE_BLEED = 0.625
"""The most that leaves eight poker cards on Letter."""


class SheetPlaces(NamedTuple):
    """Where the cards of a full sheet lie. No ink goes outside the `room`."""

    nest: Nest
    room: Box


def card_bleed(trim: Trim, options: PrintOptions) -> float:
    return max(options.bleed, _RECTANGLE_BLEED if trim.is_rectangle else LEAST_BLEED)


def card_places(trim: Trim, options: PrintOptions) -> SheetPlaces | None:
    """The arrangement that gets most cards between the marks, or None if none fits."""
    bleed, (width, height) = card_bleed(trim, options), options.page
    choices = []
    for room in Registration.of(options).rooms():
        cards = nest(trim, Size(room.width - 2 * bleed, room.height - 2 * bleed), bleed)
        if cards.capacity:
            centred = cards.moved_to((width - cards.box.width) / 2, (height - cards.box.height) / 2)
            box = Box((width - room.width) / 2, (height - room.height) / 2, *room)
            choices.append(SheetPlaces(centred, box))
    return max(choices, key=lambda places: places.nest.capacity, default=None)


def lay_out_for_cutter(
    cards: Sequence[tuple[F, F | None]], places: SheetPlaces, options: PrintOptions, *, duplex: bool
) -> Iterator[tuple[PageLayout[F], ...]]:
    """Each sheet's pages: its front, and its back if `duplex`, even when that is blank."""
    page, nested = options.page, places.nest
    for start in range(0, len(cards), nested.capacity):
        batch = cards[start : start + nested.capacity]
        fronts = [nested.slot(front, index) for index, (front, _) in enumerate(batch)]
        if nested.trim.is_rectangle:
            block = around([slot.clip for slot in fronts])
            fronts = [_with_outer_bleed(slot, block, places.room) for slot in fronts]
        front = PageLayout(page, fronts, outlines=[slot.outline(nested.trim) for slot in fronts])
        back = PageLayout(page, slots_behind(fronts, batch, options.flip_axis, page))
        yield (front, back_page(back, options)) if duplex else (front,)


def _with_outer_bleed(slot: Slot[F], block: Box, room: Box) -> Slot[F]:
    """The slot with more bleed on the block's outer edges, to hide a back's drift."""
    clip, wide = slot.clip, around([slot.clip, slot.box.grown(OUTER_BLEED)])
    left, top, right, bottom = clip.x, clip.y, clip.right, clip.bottom
    if left < block.x + TOLERANCE:
        left = max(wide.x, room.x)
    if top < block.y + TOLERANCE:
        top = max(wide.y, room.y)
    if right > block.right - TOLERANCE:
        right = min(wide.right, room.right)
    if bottom > block.bottom - TOLERANCE:
        bottom = min(wide.bottom, room.bottom)
    return slot._replace(clip=Box(left, top, right - left, bottom - top))
