"""Finds the size and spacing at which a board's parts fit, and makes their spaces."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from generator.loading.sections.boards.arranging import packing
from generator.loading.sections.boards.arranging.attempt import Arrangement, Attempt
from generator.loading.sections.boards.arranging.board_plan import HEADING, BoardPlan
from generator.loading.sections.boards.arranging.frames import (
    BARE,
    EDGE_TO_EDGE,
    ROOMY,
    SNUG,
    TIGHT,
    Spacing,
    size_round,
)
from generator.loading.sections.boards.arranging.key_panels import KeyPanel, unsaid_on
from generator.loading.sections.boards.plan import PartPlan
from generator.model import Size
from generator.model.geometry import Box, fits
from generator.model.spaces import BoardLayout, BoardPart, KeyEntry

_ONE_SHEET = Size(190, 255)
"""What prints on a single sheet of A4 or Letter, with the usual margin."""
_SIDES_A_PADDING = 35
"""A small board spends less on panels."""
_SAFE_ZONE = 3.1
_ROUNDS = 4


def lay_out(
    board: BoardPlan, sizes: Sequence[Size], spelt_out: Callable[[str], str]
) -> tuple[Size, BoardLayout] | None:
    """The board in the first of these sizes that takes it. With none, it is as large as it needs.

    A key takes room from the spaces, which may then hold fewer words. So this goes round again.
    """
    entries = {name: list(plan.legend) for name, plan in board.parts.items() if plan.keys.wants_key}
    needed = {name for name, some in entries.items() if any(one.is_route for one in some)}
    found = None
    for _ in range(_ROUNDS):
        keys = {name: KeyPanel(some, spelt_out) for name, some in entries.items() if some}
        keyed = replace(board, keys=keys, needs_key=frozenset(needed))
        made = arranged(keyed, sizes)
        if made is None and found is None and needed:  # its `unsaid` will say so
            made = arranged(replace(keyed, needs_key=frozenset()), sizes)
        if made is None:
            break
        parts = {name: _part(plan, made, board) for name, plan in board.parts.items()}
        unsaid = {name: not_in_key(made.captions[name].key, parts[name], board) for name in entries}
        captions = {n: replace(made.captions[n], unsaid=tuple(unsaid.get(n, ()))) for n in parts}
        found = made.size, BoardLayout(parts=parts, captions=captions, title_box=made.title_box)
        if not any(unsaid.values()):
            break
        for name, some in unsaid.items():
            known = {_said(one) for one in entries[name]}
            entries[name] += [one for one in some if _said(one) not in known]
            needed |= {name} if some else set()
    return found


def _said(entry: KeyEntry) -> tuple[str, str, str]:
    return entry.mark, entry.name, entry.text


def not_in_key(key: Sequence[KeyEntry], part: BoardPart, board: BoardPlan) -> list[KeyEntry]:
    """The entries that a part needs, and that this key does not have."""
    plan, said = board.parts[part.id], {_said(one) for one in key}
    wanted = unsaid_on(part, plan, board.wording)
    wanted += [one for one in plan.legend if one.is_route and one.text]
    return [one for one in wanted if _said(one) not in said]


def arranged(board: BoardPlan, sizes: Sequence[Size]) -> Arrangement | None:
    attempts = _at_sizes(board, sizes) if sizes else _at_its_own_size(board)
    return next(filter(None, (attempt.arrangement() for attempt in attempts)), None)


def _at_sizes(board: BoardPlan, sizes: Sequence[Size]) -> Iterator[Attempt]:
    last = (BARE, EDGE_TO_EDGE) if _is_only_spaces(board) else (BARE,)
    for spacings in ((ROOMY, SNUG, TIGHT), last):
        for size in sizes:
            for spacing in spacings:
                if min(size) >= _SIDES_A_PADDING * spacing.padding:
                    yield Attempt(board, size, spacing, fills=True)


def _is_only_spaces(board: BoardPlan) -> bool:
    """Whether all its words are in spaces. Those may run to the cut, as their words move in."""
    has_words = (
        plan.keys.title or plan.keys.kind not in ("grid", "track", "slots")
        for plan in board.parts.values()
    )
    return not (any(has_words) or board.needs_key or board.title_height(BARE))


def _at_its_own_size(board: BoardPlan) -> Iterator[Attempt]:
    size = size_needed(board, ROOMY)
    for _ in range(30):  # a border or a shape may leave a little less room than was reckoned
        yield Attempt(board, size, ROOMY, fills=False)
        width = math.ceil(size.width * 1.03)
        size = Size(width, round(size.height * width / size.width, 3))


def size_needed(board: BoardPlan, spacing: Spacing, scale: float = 1) -> Size:
    """The size that suits a board: compact, of usual proportions, and on one sheet if it can be."""
    pinned = list(Attempt(board, _ONE_SHEET, spacing, fills=False).pinned_at_least().values())
    title = board.title_height(spacing)
    rim = spacing.margin + (board.border.space.best + spacing.gap if board.border else 0)
    width = board.title.width if board.title and title else 0
    height = title + spacing.gap / 2 if title else 0
    if board.border and board.border.keys.title:
        height += HEADING
    if pinned:
        is_title_above = min(box.y for box in pinned) - HEADING - spacing.gap >= rim + height
        height *= not is_title_above and bool(board.title and board.title.asked)
        width = max(width, max(box.right for box in pinned) - rim + 1)
        height += max(box.bottom for box in pinned) - rim + HEADING + spacing.gap
    choices = [
        size_round(board.shape, Size(max(width, w), height + h), board.border, spacing)
        for w, h in (one.size for one in packing.packings(board.tree(spacing), scale, spacing.gap))
    ]
    return min(choices, key=_cost)


def _cost(size: Size) -> float:
    skew = abs(math.log(size.width / size.height / 1.3))
    is_one_sheet = fits(size, _ONE_SHEET) or fits(size.turned(), _ONE_SHEET)
    return size.width * size.height * (1 + skew**2 / 2) * (0.7 if is_one_sheet else 1)


def _part(plan: PartPlan, made: Arrangement, board: BoardPlan) -> BoardPart:
    keys, box = plan.keys, made.boxes[plan.keys.id]
    if board.border and plan is board.border:
        spaces, routes = board.border.lay_round(box, made.depth, is_round=board.shape == "circle")
    else:
        spaces, routes = plan.lay(box)
    safe = Box(0, 0, *made.size).grown(-_SAFE_ZONE)
    if not safe.has_room_for(box):
        spaces = [replace(one, box=one.box.within(safe)) for one in spaces]
    return BoardPart(
        id=keys.id,
        kind=keys.kind,
        form=plan.form,
        box=box,
        spaces={space.id: space for space in spaces},
        routes=tuple(routes),
        holds=keys.holds,
        fields=keys.fields,
        unprinted=keys.unprinted,
        location=keys.location,
    )
