"""Card sheets and a saved object for Tabletop Simulator."""

import json
import math
import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from PIL import Image

from generator.export.contents import Contents, ExportedItem, missing_backs
from generator.export.job import ExportJob, as_png
from generator.model import Deck, Size
from generator.press.faces.printables import Printable, by_component
from generator.render.faces import Face
from generator.render.graphics.geometry import Box

COLUMNS, ROWS = 10, 7
LONGEST_SIDE = 4096

_CARDS_A_SHEET = COLUMNS * ROWS - 1
"""The last slot is for the face of a hidden card, so it is left free."""
_PIXELS_A_MILLIMETRE = 11.8
# At scale 1, a card is about as long as a poker card, and a tile two units on its shorter side.
_CARD_LENGTH_MM, _CARD_LENGTH_UNITS, _TILE_UNITS = 88.9, 3.06, 2
_BOX_TILE, _ROUND_TILE = 0, 2
_TABLE_WIDTH = 36

Thing = dict[str, Any]


def export_tabletop(job: ExportJob) -> Contents:
    table = _Tabletop(job)
    exported: list[ExportedItem] = []
    notes: list[str] = []
    for component, printables in by_component(job.printables).items():
        if isinstance(component, Deck):
            exported += table.add_deck(component, printables)
            notes += missing_backs(component, printables)
        elif component.shape == "box":
            notes.append(f"The table needs no box. Left out: {component.id}.")
        else:
            exported += [table.add_piece(item) for item in printables]
    saved = {"SaveName": job.game.title, "GameMode": "", "ObjectStates": table.things}
    name = job.folder.write(f"{job.game.id}.json", json.dumps(saved, indent=1).encode())
    notes.append(f'Copy {name} into Tabletop Simulator\'s "Saved Objects" folder.')
    if not job.options.url:
        notes.append("Only this computer can see the pictures. To play online, give --url.")
    return Contents(exported, notes)


class _Tabletop:
    def __init__(self, job: ExportJob) -> None:
        self._job = job
        self.things: list[Thing] = []
        self._sheets = 0
        self._files: dict[Face | None, str] = {}
        self._x = self._z = self._row_depth = 0.0

    def add_deck(self, deck: Deck, printables: Sequence[Printable]) -> list[ExportedItem]:
        piles: dict[str, list[Printable]] = defaultdict(list)
        for item in printables:
            piles[deck.pile_of(item.card)].append(item)
        scale = deck.size.height / _CARD_LENGTH_MM
        exported = []
        for pile, items in piles.items():
            transform = self._next_transform(deck.size, scale, face_down=True)
            cards = []
            for start in range(0, len(items), _CARDS_A_SHEET):
                for card, design in self._cards(deck, items[start : start + _CARDS_A_SHEET]):
                    cards += [card | {"Transform": transform}] * design.quantity
                    exported.append(design)
            stack = {
                "Name": "DeckCustom",
                "Nickname": _plain(f"{deck.id}: {pile}" if pile else deck.id),
                "Description": self._removals(deck, pile),
                "Transform": transform,
                "DeckIDs": [card["CardID"] for card in cards],
                "CustomDeck": {n: sheet for c in cards for n, sheet in c["CustomDeck"].items()},
                "ContainedObjects": cards,
            }
            self.things.append(stack if len(cards) > 1 else cards[0])
        return exported

    def _removals(self, deck: Deck, pile: str) -> str:
        lines = []
        for players in self._job.game.player_counts(self._job.options.players):
            number = deck.removed(pile, players)
            if number and players:
                lines.append(f"{players} players: remove {number} at random.")
            elif number:
                lines.append(f"Remove {number} at random.")
        return "\n".join(lines)

    def _cards(self, deck: Deck, items: Sequence[Printable]) -> list[tuple[Thing, ExportedItem]]:
        """Writes one sheet of fronts and its backs. Returns a card for each design on it."""
        self._sheets += 1
        number, stem = self._sheets, f"{deck.id}-{self._sheets}"
        columns = min(max(math.ceil(math.sqrt((len(items) + 1) * COLUMNS / ROWS)), 2), COLUMNS)
        grid = columns, max(math.ceil((len(items) + 1) / columns), 2)
        backs = [item.back for item in items]
        unique = len(set(backs)) > 1
        front = self._sheet(f"{stem}-faces", [item.front for item in items], deck.size, grid)
        if unique:
            back = self._sheet(f"{stem}-backs", backs, deck.size, grid)
        else:
            back = self._sheet(f"{stem}-backs", backs[:1], deck.size, (1, 1))
        sheet = {
            "FaceURL": self._address(front),
            "BackURL": self._address(back),
            "NumWidth": grid[0],
            "NumHeight": grid[1],
            "BackIsHidden": True,
            "UniqueBack": unique,
        }
        cards = []
        for slot, item in enumerate(items):
            card_id = 100 * number + slot
            card = {
                "Name": "Card",
                "Nickname": _plain(item.card.name),
                "CardID": card_id,
                "CustomDeck": {str(number): sheet},
                "Hands": True,
            }
            files = {"front": front, "back": back, "card_id": card_id}
            cards.append((card, ExportedItem(item, item.copies, files)))
        return cards

    def _sheet(
        self, stem: str, faces: Sequence[Face | None], size: Size, grid: tuple[int, int]
    ) -> str:
        columns, rows = grid
        fitting = min(LONGEST_SIDE / columns / size.width, LONGEST_SIDE / rows / size.height)
        width, height = (max(int(side * min(fitting, _PIXELS_A_MILLIMETRE)), 1) for side in size)
        sheet = Image.new("RGB", (width * columns, height * rows), "white")
        for slot, face in enumerate(faces):
            self._job.progress(f"Exporting {stem}", slot, len(faces))
            if face:
                picture = self._job.pages.pixels(face, Box(0, 0, *size), (width, height))
                sheet.paste(picture, (slot % columns * width, slot // columns * height))
        data = as_png(sheet)
        # The game caches a picture by its address, so a changed one needs a new name.
        return self._job.folder.write(f"{stem}-{zlib.crc32(data):08x}.png", data)

    def add_piece(self, item: Printable) -> ExportedItem:
        size = item.front.size
        for face in item.faces:
            if face not in self._files:
                stem = f"{item.component.id}-{len(self._files) + 1}"
                self._files[face] = self._sheet(stem, [face], size, (1, 1))
        front, back = self._files[item.front], self._files.get(item.back)
        transform = self._next_transform(size, _units(min(size)) / _TILE_UNITS, face_down=False)
        kind = _ROUND_TILE if item.component.shape == "circle" else _BOX_TILE
        picture = {
            "ImageURL": self._address(front),
            "ImageSecondaryURL": self._address(back or front),
            "CustomTile": {"Type": kind, "Thickness": 0.1, "Stackable": False, "Stretch": True},
        }
        for copy in range(item.copies):
            tile = {
                "Name": "Custom_Tile",
                "Nickname": _plain(item.card.name),
                "Transform": transform | {"posY": round(1 + 0.12 * copy, 2)},
                "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
                "CustomImage": picture,
            }
            self.things.append(tile)
        return ExportedItem(item, item.copies, {"front": front, "back": back})

    def _next_transform(self, size: Size, scale: float, *, face_down: bool) -> Thing:
        """The next free spot, in rows across the table."""
        width, depth = (_units(side) + 0.4 for side in size)
        if self._x and self._x + width > _TABLE_WIDTH:
            self._x, self._z, self._row_depth = 0, self._z + self._row_depth, 0
        x, z = self._x + width / 2 - _TABLE_WIDTH / 2, -self._z - depth / 2
        self._x, self._row_depth = self._x + width, max(self._row_depth, depth)
        return {
            "posX": round(x, 2),
            "posY": 1,
            "posZ": round(z, 2),
            "rotX": 0,
            "rotY": 180,
            "rotZ": 180 if face_down else 0,
            "scaleX": round(scale, 3),
            "scaleY": 1,
            "scaleZ": round(scale, 3),
        }

    def _address(self, name: str) -> str:
        if url := self._job.options.url:
            return f"{url.rstrip('/')}/{quote(name)}"
        return file_address((self._job.folder.path / name).absolute())


def file_address(path: PurePath) -> str:
    """Unlike `as_uri`, it leaves spaces and accents as they are. A network share keeps its host."""
    text = path.as_posix()
    if path.drive.startswith("\\\\"):
        # Windows also writes \\nas\games as \\?\UNC\nas\games, and C: as \\?\C:.
        text = re.sub(r"^//[?.]/UNC/", "//", text, flags=re.IGNORECASE)
        if not text.startswith(("//?/", "//./")):
            return f"file:{text}"
        text = text[len("//?/") :]
    return "file:///" + text.lstrip("/")


def _units(millimetres: float) -> float:
    return millimetres / _CARD_LENGTH_MM * _CARD_LENGTH_UNITS


def _plain(text: str) -> str:
    """The game reads [b] and [ff0000] in a name as styling."""
    return text.replace("[", "(").replace("]", ")")
