"""Fits a board to the words of another language.

Its spaces stay where they are if the words can be read there, so that editions are one board.
Otherwise it is arranged again. Words that then have no place are `too_long`, and are never cut.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from generator import limits
from generator.loading.sections.boards import misfits
from generator.loading.sections.boards.arranging.board_plan import BoardPlan
from generator.loading.sections.boards.arranging.fitting import lay_out, not_in_key
from generator.loading.sections.boards.arranging.key_panels import KeyPanel
from generator.loading.sections.boards.parts.places import PlacesPlan
from generator.loading.sections.boards.reading import braces_of, longest_values, spelt_out
from generator.model import Board, Game
from generator.model.board_wording import BoardWording
from generator.model.geometry import Box, fits
from generator.model.space_labels import (
    PICTURES,
    SpaceWords,
    first_of,
    label_of,
    words_of,
    words_on,
)
from generator.model.spaces import BoardLayout, BoardPart, Captions, KeyEntry

GENERAL_FRONT = "board.svg"

_SHRUNK = 0.7
"""A heading or a key still reads well at this share of its estimated size."""


@dataclass(frozen=True)
class BoardEditions:
    """What it takes to lay a board out again. One that `may_grow` was given no size."""

    plan: BoardPlan
    may_grow: bool

    def for_game(self, board: Board, game: Game) -> Board:
        """The board as it prints with this game's translator."""
        wording = BoardWording(game.translator)
        spelt = partial(
            spelt_out, braces=braces_of(game, wording) | longest_values(board.cards, wording)
        )
        plans = {
            name: plan.reworded(board.parts[name], wording, spelt)
            for name, plan in self.plan.parts.items()
        }
        plan = replace(self.plan, parts=plans, wording=wording)
        is_general = all(card.front and card.front.name == GENERAL_FRONT for card in board.cards)
        kept = _InPlace(board.layout, self.plan, plan, spelt, has_keys=is_general)
        edition = replace(board, layout=kept.layout())
        if is_general and kept.is_cramped:
            return self._arranged_again(board, plan, spelt) or edition
        return edition

    def _arranged_again(
        self, board: Board, plan: BoardPlan, spelt: Callable[[str], str]
    ) -> Board | None:
        """The board laid out afresh, unless that loses words or takes spaces off their art."""
        found = lay_out(plan, [] if self.may_grow else [board.size], spelt)
        if not found or any(misfits.too_large_for_own_size(plan)):
            return None
        size, layout = found
        has_art = any(first_of(card.fields, PICTURES) for card in board.cards)
        if has_art and (size, layout.to_json()) != (board.size, board.layout.to_json()):
            return None
        is_sound = max(size) <= limits.PIECE_MILLIMETRES and not any(misfits.overlaps(layout.parts))
        if not (is_sound and _has_all_of(board.layout, layout, plan)):
            return None
        layout = replace(layout, title_fields=board.layout.title_fields)
        return replace(board, size=size, layout=layout)


class _InPlace:
    """A layout with other words, and every space where it was.

    It `is_cramped` if some have no place, or must be very small. A template that may not draw
    keys never `has_keys` to take words from their spaces.
    """

    def __init__(
        self,
        source: BoardLayout,
        source_plan: BoardPlan,
        plan: BoardPlan,
        spelt: Callable[[str], str],
        *,
        has_keys: bool,
    ) -> None:
        self._source, self._source_plan, self._plan = source, source_plan, plan
        self._spelt, self._has_keys = spelt, has_keys
        self.is_cramped = False

    def layout(self) -> BoardLayout:
        parts = {name: self._part(part) for name, part in self._source.parts.items()}
        captions = {name: self._captions(part) for name, part in parts.items()}
        return replace(self._source, parts=parts, captions=captions)

    def _part(self, part: BoardPart) -> BoardPart:
        before, plan = self._source_plan.parts[part.id], self._plan.parts[part.id]
        self.is_cramped |= not plan.is_legible_in(part)
        if not (isinstance(before, PlacesPlan) and isinstance(plan, PlacesPlan)):
            return part
        box = plan.written.moved(part.box.x - before.written.x, part.box.y - before.written.y)
        self.is_cramped |= not part.box.grown(1.5).has_room_for(box)
        return replace(part, routes=tuple(plan.lay(box).routes))

    def _captions(self, part: BoardPart) -> Captions:
        before = self._source.captions[part.id]
        key = self._key(part, before)
        may_use_key = self._has_keys and self._plan.parts[part.id].keys.wants_key
        source = self._source.parts[part.id]
        too_long = [] if may_use_key else _lost(source, part, self._plan.wording)
        if may_use_key or before.key:
            too_long += map(_both, not_in_key(key, part, self._plan))
        self.is_cramped |= bool(too_long)
        return replace(
            before,
            heading=before.heading and self._heading(part, before.title, before.heading),
            key=key,
            too_long=() if before.unsaid else tuple(dict.fromkeys(too_long)),
        )

    def _heading(self, part: BoardPart, title: str, box: Box) -> Box:
        """A heading's box, as wide as its words or as the room beside it."""
        wanted = self._plan.heading_width(title)
        panel = self._source.captions[part.id].panel
        right = max(panel.right - (box.x - panel.x) if panel else part.box.right, box.right)
        if part.form == "border":
            right = part.box.right - (box.x - part.box.x)
        for other in self._taken():
            strip = box._replace(width=right - box.x)
            if other.overlaps(strip) and not other.overlaps(box):
                right = max(other.x - 1.5, box.right)
        self.is_cramped |= right - box.x < wanted * _SHRUNK
        return box._replace(width=min(wanted, right - box.x))

    def _taken(self) -> list[Box]:
        boxes = [self._source.title_box, *(part.box for part in self._source.parts.values())]
        for one in self._source.captions.values():
            boxes += [one.heading, one.panel, one.key_panel]
        return [box for box in boxes if box]

    def _key(self, part: BoardPart, before: Captions) -> tuple[KeyEntry, ...]:
        """The key in the room that it had. Its words shrink to the boxes that this gives them."""
        legend = self._plan.parts[part.id].legend
        entries = [*legend, *not_in_key(legend, part, self._plan)]
        if not (before.key and before.key_panel and entries):
            return ()
        room = before.key_panel.grown(before.key_panel.x - before.key[0].box.x)
        for scale in (1, _SHRUNK):
            panel = KeyPanel(entries, self._spelt, scale)
            if any(fits(size, room.size) for size in panel.sizes()):
                return panel.lay(room)
        if len(entries) > len(before.key):
            return ()
        key = tuple(one._replace(box=before.key[n].box) for n, one in enumerate(entries))
        self.is_cramped |= not panel.is_legible_in([one.box for one in key])
        return key


def _both(words: SpaceWords | KeyEntry) -> str:
    return f"{words.name}\n{words.text}".strip()


def _lost(before: BoardPart, part: BoardPart, wording: BoardWording) -> list[str]:
    """The words that have left their space or their route, and were there in the source."""
    lost = []
    for name, space in part.spaces.items():
        if space.fields or part.kind == "places":
            had = {row.role for row in label_of(before, before.spaces[name]).rows}
            gone = had - {"mark", *(row.role for row in label_of(part, space, wording).rows)}
            lost += [_both(words_on(part, space, wording))] if gone else []
    for old, route in zip(before.routes, part.routes, strict=True):
        if route.in_key and not old.in_key:
            lost.append(_both(words_of(route.fields, part.unprinted, wording)))
    return lost


def _has_all_of(source: BoardLayout, layout: BoardLayout, plan: BoardPlan) -> bool:
    """Whether it prints all that the source does. A tight board does without its extras."""
    for name, part in layout.parts.items():
        before, now = source.captions[name], layout.captions[name]
        has_no_key = not plan.parts[name].keys.wants_key
        if (
            now.unsaid
            or (before.heading and not now.heading)
            or (before.key and plan.parts[name].legend and not now.key)
            or (before.rulers and not now.rulers)
            or (has_no_key and _lost(source.parts[name], part, plan.wording))
        ):
            return False
    return bool(layout.title_box or not source.title_box)
