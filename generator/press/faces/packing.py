"""Works out how large a lidded box must be, by packing all that it holds.

Cards and small pieces stand in piles on the floor. Boards, dials and rules lie flat on top.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.model import Component, Deck, Game, Piece, Size
from generator.model.geometry import fits
from generator.press.faces.tuck_box import SLACK, box_for
from generator.problems import Refusal, quoted

ROOM = 3.0
"""Added to each inner measure, for the glued corners and for fingers."""
SHALLOWEST = 15.0

_FOLDED_WITHIN = Size(220, 220)
_MOST_FOLDS = 3
_SMALLEST_FLAT = 100
"""A piece with a side this long lies on top of the piles."""
_PIN = 6.0
"""What a pin, a washer and a pointer add to the thickness of a dial."""
_LOOSE = 2
"""Small pieces are tipped in, not stacked, and take this many times their own room."""
_RULES, _RULES_THICKNESS = Size(297, 216), 0.5
"""A rulebook on A4 or Letter, of five sheets of paper."""
_NARROWEST = 30.0
_DEPTH_STEP, _DEEPEST_PILE = 3, 90
_WIDTH_STEP = 1.08


class Packed(NamedTuple):
    """The `copies` of a deck or piece. Each covers `size`, once folded `folds` times."""

    id: str
    copies: int
    size: Size
    thickness: float
    folds: int = 0
    lies_on_top: bool = False


class Packing(NamedTuple):
    """The inner measures of a box, and what is in it."""

    floor: Size
    depth: float
    contents: Sequence[Packed]


def pack_box(box: Piece, game: Game, players: int | None) -> Packing:
    """The box that holds everything and takes the least card."""
    within = Size(*(side - ROOM for side in _lying(box.floor))) if box.floor else _FOLDED_WITHIN
    contents = [_packed(part, box, game, players, within) for part in _held(box, game, players)]
    if box.floor:
        for item in contents:
            if not fits(item.size, within):
                needed = Size(*(math.ceil(side + ROOM) for side in item.size))
                raise Refusal(
                    f"{quoted(item.id)} does not go in this box. It needs a floor of "
                    f'{needed}. Raise the box\'s "size", or remove it to have the box made to fit.'
                )
    given = within if box.floor else None
    rules = _folded_rules(given) if game.rulebook and not box.holds else []
    options = [
        Packing(floor, max(math.ceil(height + _on_top(held) + ROOM), SHALLOWEST), held)
        for held in [[*contents, one] for one in rules] or [contents]
        for floor, height in _floors(held, given)
    ]
    if not options:
        raise Refusal(
            f'all that this box holds does not fit a floor of {box.floor}. Raise its "size", or '
            "remove that to have the box made to fit."
        )
    floor, depth, held = min(options, key=lambda option: _cost(option.floor, option.depth))
    inside = box.floor or Size(*(math.ceil(side + ROOM) for side in _lying(floor)))
    return Packing(inside, depth, held)


def _folded_rules(floor: Size | None) -> list[Packed]:
    """The ways in which the rulebook can lie in the box, folded in half more and more often."""
    ways, size = [], _RULES
    for folds in range(_MOST_FOLDS + 1):
        if floor is None or fits(size, floor):
            ways.append(Packed("rulebook", 1, size, _RULES_THICKNESS * 2**folds, folds, True))
        size = _halved(size)
    return ways


def _on_top(contents: Sequence[Packed]) -> float:
    return sum(item.copies * item.thickness for item in contents if item.lies_on_top)


def _cost(floor: Size, depth: float) -> float:
    """The square of the net's diagonal, which is least for a small, squarish net."""
    return (floor.width + 2 * depth) ** 2 + (floor.height + 2 * depth) ** 2


def _held(box: Piece, game: Game, players: int | None) -> list[Component]:
    """What lies in the box by itself: no deck that is in a tuck box, and no part of a spinner."""
    parts = [
        part
        for part in game.components
        if (part.id in box.holds or not box.holds)
        and part.shape != "lidded box"
        and not part.part_of
        and part.size_known
        and part.printed(players)
    ]
    boxed = {name for part in parts if isinstance(part, Piece) for name in part.holds}
    return [part for part in parts if part.id not in boxed]


def _packed(part: Component, box: Piece, game: Game, players: int | None, within: Size) -> Packed:
    count, size = part.printed(players), _lying(part.size)
    if isinstance(part, Deck):
        return Packed(part.id, count, size, box.stock)
    assert isinstance(part, Piece)
    if part.shape == "box":
        outside = Size(size.width + 2 * SLACK, size.height + 2 * SLACK)
        return Packed(part.id, count, outside, box_for(part, game, players).depth + SLACK)
    if part.shape == "die":
        return Packed(part.id, count, size, size.width + SLACK)
    if part.shape == "standee":  # glued into a tent, on a base 0.4 of its height
        return Packed(part.id, count, size, max(0.4 * part.size.height, 7))
    thickness = box.piece_stock
    if part.spinner:
        return Packed(part.id, count, size, thickness + _PIN, lies_on_top=True)
    folds = 0
    while not fits(size, within) and size.width >= _SMALLEST_FLAT and folds < _MOST_FOLDS:
        size, folds = _halved(size), folds + 1
    if folds or size.width >= _SMALLEST_FLAT:
        return Packed(part.id, count, size, thickness * 2**folds, folds, lies_on_top=True)
    return Packed(part.id, count, size, thickness * _LOOSE)


def _floors(contents: Sequence[Packed], given: Size | None) -> Iterator[tuple[Size, float]]:
    """Floors that take everything, each with the height of the tallest pile on it."""
    piled = [item for item in contents if not item.lies_on_top]
    least = given or Size(
        max([_NARROWEST, *(item.size.width for item in contents)]),
        max([_NARROWEST, *(item.size.height for item in contents)]),
    )
    lowest = max((item.thickness for item in piled), default=0)
    for step in range(0, _DEEPEST_PILE, _DEPTH_STEP):
        piles = [(item, math.ceil(item.copies / _in_a_pile(item, lowest + step))) for item in piled]
        height = max((math.ceil(one.copies / n) * one.thickness for one, n in piles), default=0)
        for is_upright in (False, True):
            rows = [(item.size.turned() if is_upright else item.size, n) for item, n in piles]
            width = least.width
            while True:
                floor = Size(width, max(_length_of_rows(rows, width), least.height))
                if given is None or fits(floor, given):
                    yield floor, height
                if given or floor.height == least.height or floor.height < width / 2:
                    break
                width *= _WIDTH_STEP


def _in_a_pile(item: Packed, height: float) -> int:
    return max(int(height / item.thickness), 1)


def _length_of_rows(piles: Sequence[tuple[Size, int]], width: float) -> float:
    """How far these piles reach, in rows of this width. The longest start the rows."""
    length = free = 0.0
    for size, number in sorted(piles, key=lambda pile: -pile[0].height):
        pitch = size.width + SLACK
        beside = min(int(free / pitch), number)
        free -= beside * pitch
        if left := number - beside:
            in_a_row = max(int((width + SLACK) / pitch), 1)
            rows = math.ceil(left / in_a_row)
            length += rows * (size.height + SLACK)
            free = max(width + SLACK - (left - (rows - 1) * in_a_row) * pitch, 0)
    return length - SLACK


def _halved(size: Size) -> Size:
    return _lying(Size(size.width / 2, size.height))


def _lying(size: Size) -> Size:
    return Size(max(size), min(size))
