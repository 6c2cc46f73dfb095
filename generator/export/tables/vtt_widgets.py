"""The widgets of a room of VirtualTabletop.io. Their ids hold none of the designer's text."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from generator.export.job import ExportJob
from generator.export.labels import ExportLabels
from generator.export.tables.parts import starts_front_up
from generator.export.tables.vtt_assets import RoomAssets
from generator.export.tables.vtt_layout import MARGIN, SEATS
from generator.export.tables.vtt_spinner import arrow
from generator.model import Board, Deck, Size
from generator.model.spinners import Wedge
from generator.press.faces.printables import Printable
from generator.render import Box

Widget = dict[str, Any]
Step = dict[str, Any]
"""One step of what a button does."""

_BACK, _FRONT = 0, 1
_TURNS_IN_HAND = "turnsInHand"
"""A property of our own, on the cards of a pile that starts face down."""
_RIM = 4
"""Pixels between a card and the edge of its holder."""
_RIM_MM, _LABEL_MM, _BUTTON_MM, _NARROWEST_MM, _LETTERS_MM = 4, 22, 18, 66, 8.5
_ENLARGED_PIXELS = 480
_SEAT_WIDTH, _GATHER_WIDTH = 150, 190
_BOARD_LAYER = -4
"""Below holders, which are below cards."""
_MOST_SPREAD, _TOKENS_A_ROW, _TOKEN_GAP_MM = 24, 6, 3


@dataclass(frozen=True)
class Pile:
    """A holder of cards, and another for those that are `removed` at random."""

    id: str
    deck: Deck
    name: str
    items: Sequence[Printable]
    removed: int

    @property
    def card(self) -> Size:
        return self.items[0].front.size

    @property
    def size(self) -> Size:
        width, height = _place_for(self.card)
        return Size(2 * width if self.removed else width, height)

    @property
    def face(self) -> int:
        return _FRONT if starts_front_up(self.items) else _BACK

    def widgets(self, box: Box, scale: float, assets: RoomAssets) -> Iterator[Widget]:
        """The widgets that make it up, placed in `box`."""
        place = box._replace(width=_place_for(self.card).width * scale)
        cards = [n for n, item in enumerate(self.items, 1) for _ in range(item.copies)]
        # Seeded, so that the same project gives the same file, and each language the same order.
        random.Random(f"{ExportLabels().pile(self.deck, self.name)} {len(cards)}").shuffle(cards)
        labels = assets.job.labels
        yield from _holder(self.id, labels.pile(self.deck, self.name), place, self.card, scale)
        yield self._deck(scale, assets)
        yield from self._stack(self.id, cards[self.removed :], self.face, scale)
        shuffle = [{"func": "SHUFFLE", "holder": self.id}]
        words = labels.translator.own("Shuffle")
        yield _button(f"{self.id}-shuffle", words, _foot(place, scale), scale, shuffle)
        if self.removed:
            aside, holder = place._replace(x=place.right), f"{self.id}-removed"
            words = labels.translator.own("removed at random")
            yield from _holder(holder, words, aside, self.card, scale)
            yield from self._stack(holder, cards[: self.removed], _BACK, scale)

    def gathering(self) -> Iterator[Step]:
        """The steps of the button that gathers and shuffles this pile."""
        every = {"holder": self.id, "count": sum(item.copies for item in self.items)}
        yield {"func": "RECALL", "holder": self.id}
        yield {"func": "FLIP", **every, "face": self.face}
        yield {"func": "ROTATE", **every, "mode": "set", "angle": 0}
        yield {"func": "SHUFFLE", "holder": self.id}
        if self.removed:
            aside = f"{self.id}-removed"
            yield {
                "func": "MOVE",
                "from": self.id,
                "to": aside,
                "count": self.removed,
                "face": _BACK,
            }

    def _deck(self, scale: float, assets: RoomAssets) -> Widget:
        size = _pixels(self.card, scale)
        picture = {"type": "image", "x": 0, "y": 0, **size, "color": "transparent"}
        radius = round(3 * scale) if self.items[0].front.trim.is_rectangle else 0
        in_hand = "ignoreOnLeave" if self.face == _FRONT else _TURNS_IN_HAND
        return {
            "id": f"{self.id}-deck",
            "type": "deck",
            "parent": self.id,
            "cardDefaults": {**size, "enlarge": _enlargement(self.card, scale), in_hand: True},
            "cardTypes": {
                f"design{number}": {
                    "name": assets.job.name_of(item),
                    "front": assets.front(item),
                    "back": assets.back(item),
                }
                for number, item in enumerate(self.items, 1)
            },
            "faceTemplates": [
                {"radius": radius, "objects": [{**picture, "dynamicProperties": {"value": side}}]}
                for side in ("back", "front")
            ],
        }

    def _stack(self, holder: str, cards: list[int], face: int, scale: float) -> Iterator[Widget]:
        """The widgets of cards in a holder: in a pile, unless there is only one."""
        at = {"parent": holder, "x": _RIM, "y": _RIM}
        if len(cards) > 1:
            yield {"id": f"{holder}-stack", "type": "pile", **at, **_pixels(self.card, scale)}
            at = {"parent": f"{holder}-stack"}
        for z, design in enumerate(cards, 1):
            kind = {"type": "card", "deck": f"{self.id}-deck", "cardType": f"design{design}"}
            yield {"id": f"{holder}-card{z}", **kind, **at, "z": z, "activeFace": face}


@dataclass(frozen=True)
class Tokens:
    """The designs of one piece, side by side if they are few. Copies lie on one another."""

    id: str
    items: Sequence[Printable]

    @property
    def size(self) -> Size:
        spots, (width, height) = self._spots, self.items[0].component.size
        columns, rows = min(spots, _TOKENS_A_ROW), math.ceil(spots / _TOKENS_A_ROW)
        return Size(columns * (width + _TOKEN_GAP_MM), rows * (height + _TOKEN_GAP_MM))

    @property
    def _spots(self) -> int:
        return min(len(self.items), _MOST_SPREAD)

    def widgets(self, box: Box, scale: float, assets: RoomAssets) -> Iterator[Widget]:
        width, height = self.items[0].component.size
        for number, item in enumerate(self.items):
            row, column = divmod(number % self._spots, _TOKENS_A_ROW)
            x = box.x + column * (width + _TOKEN_GAP_MM) * scale
            y = box.y + row * (height + _TOKEN_GAP_MM) * scale
            look = _piece(item, Box(x, y, width * scale, height * scale), scale, assets)
            for copy in range(1, item.copies + 1):
                yield {"id": f"{self.id}-{number + 1}-{copy}", **look, "z": copy}


@dataclass(frozen=True)
class Dial:
    """One copy of a spinner. It stays where it is, since a click on it spins it."""

    id: str
    item: Printable
    wedges: Sequence[Wedge]

    @property
    def size(self) -> Size:
        return self.item.front.size

    def widgets(self, box: Box, scale: float, assets: RoomAssets) -> Iterator[Widget]:
        look = {"name": assets.job.name_of(self.item), "image": assets.front(self.item)}
        yield {"id": self.id, **_at(box), **look, "movable": False}
        yield arrow(self.id, _at(box)["width"], self.item.component, self.wedges, assets.job.labels)


def board(id_: str, item: Printable, box: Box, scale: float, assets: RoomAssets) -> Widget:
    fixed = {"movable": False, "layer": _BOARD_LAYER, "enlarge": False}
    return {"id": id_, **_piece(item, box, scale, assets), **fixed}


def _piece(item: Printable, box: Box, scale: float, assets: RoomAssets) -> Widget:
    """A piece's widget. A click rolls a die, and turns over a piece that has a back."""
    piece = {**_at(box), "name": assets.job.name_of(item), "movable": True}
    if item.component.shape == "die":
        sides = [{"value": n, "image": side} for n, side in enumerate(assets.sides(item), 1)]
        return {"type": "dice", **piece, "faces": sides, "imageScale": 1}
    if isinstance(item.component, Board):
        piece["layer"] = _BOARD_LAYER
    piece["enlarge"] = _enlargement(item.front.size, scale)
    if not item.back:
        return {**piece, "image": assets.front(item)}
    faces = [{"image": assets.front(item)}, {"image": assets.back(item)}]
    return {**piece, "faces": faces, "clickable": True}


@dataclass(frozen=True)
class Turner:
    """A holder with buttons that turn what is dropped in it, which dragging cannot do."""

    card: Size

    @property
    def size(self) -> Size:
        return _place_for(self.card)

    def widgets(self, box: Box, scale: float, assets: RoomAssets) -> Iterator[Widget]:
        words = assets.job.labels.translator.own("drop here to turn")
        label, holder = _holder("turner", words, box, self.card, scale)
        yield from (label, {**holder, "dropTarget": {}})
        foot = _foot(box, scale)
        for number, angle in enumerate((90, 30)):
            half = Box(foot.x + number * foot.width / 2, foot.y, foot.width / 2 - 2, foot.height)
            turn = [{"func": "ROTATE", "holder": "turner", "angle": angle}]
            yield _button(f"turn{angle}", f"{angle}°", half, scale, turn)


def seats(players: int) -> Iterator[Widget]:
    step = min((SEATS.width - _GATHER_WIDTH) / players, _SEAT_WIDTH + MARGIN)
    for index in range(1, players + 1):
        box = Box(SEATS.x + (index - 1) * step, SEATS.y, step * 0.93, SEATS.height)
        yield {"id": f"seat{index}", "type": "seat", **_at(box), "index": index, "hand": "hand"}


def hand(box: Box, card_width: float, piles: Sequence[Pile], job: ExportJob) -> Widget:
    """The one holder that is everybody's hand. Each player sees only their own cards in it.

    It turns a card up as it enters, and down as it leaves, unless its pile starts front up.
    """
    turning: Widget = {}
    if all(pile.face == _BACK for pile in piles):
        turning["onEnter"] = {"activeFace": _FRONT}
    else:  # a card can opt out of onLeave, but not of onEnter
        turning["enterRoutine"] = [
            {"func": "SELECT", "source": "child", "property": _TURNS_IN_HAND, "value": True},
            {"func": "FLIP", "face": _FRONT},
        ]
    if any(pile.face == _BACK for pile in piles):
        turning["onLeave"] = {"activeFace": _BACK}
    return {
        "id": "hand",
        "type": "holder",
        **_at(box),
        "text": job.labels.translator.own("Your hand"),
        "childrenPerOwner": True,
        "dropOffsetX": MARGIN,
        "dropOffsetY": MARGIN,
        "stackOffsetX": max(round(card_width * 0.7), 1),
        **turning,
    }


def gather_button(piles: Sequence[Pile], job: ExportJob) -> Widget:
    box = Box(SEATS.right - _GATHER_WIDTH, SEATS.y, _GATHER_WIDTH, SEATS.height)
    steps = [step for pile in piles for step in pile.gathering()]
    return _button("gather", job.labels.translator.own("Gather and shuffle"), box, 2, steps)


def _place_for(card: Size) -> Size:
    width = max(card.width + 2 * _RIM_MM, _NARROWEST_MM)
    return Size(width + _RIM_MM, _LABEL_MM + card.height + 3 * _RIM_MM + _BUTTON_MM)


def _foot(place: Box, scale: float) -> Box:
    height = _BUTTON_MM * scale
    return Box(place.x, place.bottom - height, place.width - _RIM_MM * scale, height)


def _holder(id_: str, title: str, place: Box, card: Size, scale: float) -> tuple[Widget, Widget]:
    """A holder's label, and the holder."""
    above = Box(place.x, place.y, place.width - _RIM_MM * scale, _LABEL_MM * scale)
    size = {side: pixels + 2 * _RIM for side, pixels in _pixels(card, scale).items()}
    corner = {"x": round(above.centre[0] - size["width"] / 2), "y": round(above.bottom)}
    label = {"id": f"{id_}-label", "type": "label", **_at(above), "text": title}
    return {**label, "css": _letters(scale)}, {"id": id_, "type": "holder", **corner, **size}


def _button(id_: str, text: str, box: Box, scale: float, steps: Sequence[Step]) -> Widget:
    look = {"text": text, "borderRadius": 6, "css": _letters(scale)}
    return {"id": id_, "type": "button", **_at(box), **look, "clickRoutine": steps}


def _letters(scale: float) -> str:
    return f"font-size: {_LETTERS_MM * scale:.0f}px"


def _enlargement(size: Size, scale: float) -> float:
    """How many times larger it shows under the pointer."""
    return round(min(max(_ENLARGED_PIXELS / max(size) / scale, 1), 5), 1)


def _pixels(size: Size, scale: float) -> dict[str, int]:
    width, height = (max(round(side * scale), 1) for side in size)
    return {"width": width, "height": height}


def _at(box: Box) -> dict[str, int]:
    return {"x": round(box.x), "y": round(box.y), **_pixels(Size(box.width, box.height), 1)}
