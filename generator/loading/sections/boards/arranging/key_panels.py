"""A part's key: what goes in it, and how its entries lie."""

import math
from collections.abc import Callable, Iterable, Sequence

from generator.loading.sections.boards.plan import PartPlan, row_lengths
from generator.model import Size
from generator.model.board_wording import BoardWording
from generator.model.geometry import Box, fits
from generator.model.space_labels import (
    KEY_NAME_SIZE,
    KEY_SWATCH,
    KEY_TEXT_SIZE,
    height_of,
    label_of,
    width_of,
    words_on,
)
from generator.model.spaces import BoardPart, KeyEntry

_GAP = 2.5
_WIDTHS = (46, 32, 70)
"""The choices for the words of an entry. Short words take less."""


def unsaid_on(part: BoardPart, plan: PartPlan, wording: BoardWording) -> list[KeyEntry]:
    """An entry for the words of each space that do not fit on it. Spaces alike share one."""
    letters = {entry.mark: entry for entry in plan.legend if not entry.is_route}
    found: dict[tuple[str, str, str], tuple[KeyEntry, list[str]]] = {}
    for space in part.spaces.values():
        has_words = space.fields or part.kind == "places"
        if has_words and not label_of(part, space, wording).complete:
            icon, name, text = words_on(part, space, wording)
            entry = KeyEntry(space.mark, space.fields, name, text)
            _, ids = found.setdefault((icon, name, text), (entry, []))
            known = letters.get(space.mark)
            if not (known and known.fields == space.fields):
                ids.append(space.id)
    entries = []
    for entry, ids in found.values():
        if not ids:
            entry = letters[entry.mark]
        elif part.kind != "places" and ids != [entry.mark]:
            entry = entry._replace(name=": ".join(filter(None, (", ".join(ids), entry.name))))
        entries.append(entry)
    return entries


class KeyPanel:
    """Lays a key's entries in rows. `spelt_out` makes a text as long as it prints.

    The words are given room for `scale` times their usual size.
    """

    def __init__(
        self, entries: Sequence[KeyEntry], spelt_out: Callable[[str], str], scale: float = 1
    ) -> None:
        self._entries, self._scale = entries, scale
        self._spelt = spelt = [(spelt_out(one.name), spelt_out(one.text)) for one in entries]
        longest = scale * max(_widest(name.split("\n"), text.split("\n")) for name, text in spelt)
        word = scale * max(_widest(name.split(), text.split()) for name, text in spelt)
        self._forms: dict[Size, tuple[int, list[float]]] = {}
        for width in dict.fromkeys(min(max(one, word), longest) + 0.5 for one in _WIDTHS):
            heights = [max(self._height(*words, width), KEY_SWATCH) for words in spelt]
            for columns in row_lengths(len(entries)):
                rows = [max(heights[n : n + columns]) for n in range(0, len(heights), columns)]
                across = columns * (KEY_SWATCH + 2 + width + _GAP) - _GAP
                self._forms[Size(across, sum(rows) + _GAP * (len(rows) - 1))] = columns, rows

    def _height(self, name: str, text: str, width: float) -> float:
        name_size, text_size = KEY_NAME_SIZE * self._scale, KEY_TEXT_SIZE * self._scale
        return height_of(name, name_size, width) + height_of(text, text_size, width)

    def is_legible_in(self, boxes: Sequence[Box]) -> bool:
        """Whether each entry fits a box that was laid for other words."""
        return all(
            self._height(*words, box.width - KEY_SWATCH - 2) <= box.height
            for words, box in zip(self._spelt, boxes, strict=True)
        )

    def sizes(self) -> list[Size]:
        return [size for size in self._forms if size.height < math.inf]

    def lay(self, room: Box) -> tuple[KeyEntry, ...]:
        fitting = [size for size in self._forms if fits(size, room.size)]
        size = max(fitting, key=lambda one: min(room.width / one.width, room.height / one.height))
        columns, rows = self._forms[size]
        step = min((room.width + _GAP) / columns, (size.width + _GAP) / columns + 25)
        spare = min((room.height - size.height) / len(rows), 3)
        laid, y = [], room.y + spare / 2
        for row, height in enumerate(rows):
            for column, entry in enumerate(self._entries[row * columns : (row + 1) * columns]):
                laid.append(entry._replace(box=Box(room.x + column * step, y, step - _GAP, height)))
            y += height + _GAP + spare
        return tuple(laid)


def _widest(names: Iterable[str], texts: Iterable[str]) -> float:
    name, text = (max(map(width_of, some), default=0) for some in (names, texts))
    return max(name * KEY_NAME_SIZE, text * KEY_TEXT_SIZE)
