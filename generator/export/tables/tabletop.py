"""Card sheets and a saved object for Tabletop Simulator."""

import json
import math
import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from PIL import Image

from generator.export.contents import Contents, ExportedItem, missing_backs
from generator.export.job import ExportJob, as_png
from generator.export.tables.parts import by_pile, on_the_table, starts_front_up, stays_put
from generator.export.tables.pictures import Grid, cell_size, cut_out, die_sides, in_a_grid, uncut
from generator.model import Component, Deck, Size
from generator.press.faces.printables import Printable
from generator.problems import listed
from generator.render import Face, Trim

COLUMNS, ROWS = 10, 7

_CARDS_A_SHEET = COLUMNS * ROWS - 1
"""The last slot is for the face of a hidden card, so it is left free."""
# At scale 1, a card is about as long as a poker card, and a tile two units on its shorter side.
_CARD_LENGTH_MM, _CARD_LENGTH_UNITS, _TILE_UNITS = 88.9, 3.06, 2
# Rough: the side of a square as large as a token, a figurine's height, and a die's side.
_TOKEN_UNITS, _FIGURINE_UNITS, _DIE_UNITS = 3.6, 2, 1
# The shapes that the game has. Any other is cut from a picture's transparency.
_CARD_TYPES = {"rectangle": 0, "hexagon": 3, "circle": 4}
_TILE_TYPES = {"rectangle": 0, "hexagon": 1, "circle": 2, "spinner": 2}
_SIX_SIDED = 1
_DIE_CELL = 682
_DIE_ROTATIONS = ((-90, 0), (0, 0), (0, -90), (0, 90), (0, -180), (90, 0))
"""About x and z, to bring up each of the sides 1 to 6."""
_TABLE_WIDTH = 36

Thing = dict[str, Any]
Files = dict[str, str | None]


def export_tabletop(job: ExportJob) -> Contents:
    """Writes the pictures, and the saved object that lays them on the table."""
    table = _Tabletop(job)
    exported: list[ExportedItem] = []
    parts, notes = on_the_table(job)
    for component, printables in parts.items():
        if not isinstance(component, Deck):
            add = table.add_board if stays_put(job, component, printables) else table.add_piece
            exported += map(add, printables)
        elif _is_built_in(component):
            exported += table.add_deck(component, printables)
            notes += missing_backs(component, printables)
        else:
            exported += table.add_bags(component, printables)
            notes.append(
                f"The game lacks cards of this shape, so {component.id} is a bag of tokens."
            )
    if holed := [part.id for part, items in parts.items() if _has_holes(items[0].front.trim)]:
        notes.append(f"The game cuts no holes in a token, so those of {listed(holed)} are solid.")
    if credit := job.credit:  # objects get copied to other tables, so each has it
        for thing in table.things:
            thing["Description"] = f"{thing.get('Description', '')}\n{credit}".strip()
    saved = {"SaveName": job.labels.title(job.game), "GameMode": "", "ObjectStates": table.things}
    name = job.folder.write(f"{job.game.id}.json", json.dumps(saved, indent=1).encode())
    notes.append(f'Copy {name} into Tabletop Simulator\'s "Saved Objects" folder.')
    if not job.options.url:
        notes.append("Only this computer can see the pictures. To play online, give --url.")
    return Contents(exported, notes)


def _has_holes(trim: Trim) -> bool:
    return trim.is_cut_out and len(trim.rings()) > 1


def _is_built_in(component: Component) -> bool:
    """Whether Tabletop Simulator has this shape. Its hexagons point sideways."""
    if component.shape == "hexagon":
        return component.size.width >= component.size.height
    return component.shape in _TILE_TYPES


class _Tabletop:
    """Builds the saved object's `things`, and writes their pictures."""

    def __init__(self, job: ExportJob) -> None:
        self._job = job
        self.things: list[Thing] = []
        self._sheets = 0
        self._files: dict[tuple[Face, bool], str] = {}
        self._x = self._z = self._row_depth = 0.0

    def add_deck(self, deck: Deck, printables: Sequence[Printable]) -> list[ExportedItem]:
        """Adds a stack of cards for each pile."""
        scale = deck.size.height / _CARD_LENGTH_MM
        exported = []
        for pile, items in by_pile(deck, printables).items():
            transform = self._next_transform(deck.size, scale, face_down=not starts_front_up(items))
            cards = []
            for start in range(0, len(items), _CARDS_A_SHEET):
                for card, design in self._cards(deck, items[start : start + _CARDS_A_SHEET]):
                    cards += [card | {"Transform": transform}] * design.quantity
                    exported.append(design)
            stack = {
                "Name": "DeckCustom",
                "Nickname": _plain(self._job.labels.pile(deck, pile)),
                "Description": self._removals(deck, pile),
                "Transform": transform,
                "DeckIDs": [card["CardID"] for card in cards],
                "CustomDeck": {n: sheet for c in cards for n, sheet in c["CustomDeck"].items()},
                "ContainedObjects": cards,
            }
            self.things.append(stack if len(cards) > 1 else cards[0])
        return exported

    def add_bags(self, deck: Deck, printables: Sequence[Printable]) -> list[ExportedItem]:
        """Adds a bag of tokens for each pile, for cards of a shape that the simulator lacks."""
        exported = []
        for pile, items in by_pile(deck, printables).items():
            transform = self._next_transform(Size(80, 80), 1, face_down=False)
            tokens = []
            for item in items:
                token, files = self._token(item, transform | _scaled(_token_scale(deck.size)))
                tokens += [token] * item.copies
                exported.append(ExportedItem(item, item.copies, files))
            bag = {
                "Name": "Bag",
                "Nickname": _plain(self._job.labels.pile(deck, pile)),
                "Description": self._removals(deck, pile),
                "Transform": transform,
                "ContainedObjects": tokens,
            }
            self.things.append(bag)
        return exported

    def _removals(self, deck: Deck, pile: str) -> str:
        lines, translator = [], self._job.labels.translator
        for players in self._job.game.player_counts(self._job.options.players):
            number = deck.removed(pile, players)
            if number and players:
                lines.append(
                    translator.own(
                        "{players} players: remove {number} at random.",
                        players=players,
                        number=number,
                    )
                )
            elif number:
                lines.append(translator.own("Remove {number} at random.", number=number))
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
            "Type": _CARD_TYPES[deck.shape],
        }
        cards = []
        for slot, item in enumerate(items):
            card_id = 100 * number + slot
            card = {
                "Name": "Card",
                "Nickname": _plain(self._job.name_of(item)),
                "CardID": card_id,
                "CustomDeck": {str(number): sheet},
                "Hands": True,
            }
            files = {"front": front, "back": back, "card_id": card_id}
            cards.append((card, ExportedItem(item, item.copies, files)))
        return cards

    def _sheet(self, stem: str, faces: Sequence[Face | None], size: Size, grid: Grid) -> str:
        pixels = cell_size(size, grid)

        def cell(slot: int) -> Image.Image:
            self._job.progress(f"Exporting {stem}", slot, len(faces))
            return uncut(self._job, faces[slot], pixels)

        return self._write(stem, in_a_grid(map(cell, range(len(faces))), grid))

    def _write(self, stem: str, image: Image.Image) -> str:
        data = as_png(image)
        # The game caches a picture by its address, so a changed one needs a new name.
        return self._job.folder.write(f"{stem}-{zlib.crc32(data):08x}.png", data)

    def _pictures(self, item: Printable, *, cut: bool) -> Files:
        for face in item.faces:
            if (face, cut) not in self._files:
                stem, pixels = f"{item.component.id}-{len(self._files) + 1}", cell_size(face.size)
                if cut:
                    image = cut_out(self._job, face, face.trim, pixels)
                else:
                    image = uncut(self._job, face, pixels)
                self._files[face, cut] = self._write(stem, image)
        back = self._files[item.back, cut] if item.back else None
        return {"front": self._files[item.front, cut], "back": back}

    def add_board(self, item: Printable) -> ExportedItem:
        """Adds a piece's copies side by side, each locked to the table."""
        for _ in range(item.copies):
            exported = self.add_piece(replace(item, copies=1))
            self.things[-1]["Locked"] = True
        return ExportedItem(item, item.copies, exported.files)

    def add_piece(self, item: Printable) -> ExportedItem:
        """Adds a piece's copies, stacked: as dice, figurines, tiles or tokens."""
        piece, rise = item.component, 0.12

        def at(scale: float) -> Thing:
            return self._next_transform(piece.size, scale, face_down=False)

        if piece.shape == "die":
            scale, rise = _units(piece.size.width) / _DIE_UNITS, _units(piece.size.width)
            thing, files = self._die(item, at(scale) | {"scaleY": round(scale, 3)})
        elif piece.shape == "standee":
            scale, rise = _units(piece.size.height) / _FIGURINE_UNITS, _units(piece.size.height)
            thing, files = self._two_sided(item, at(scale) | {"scaleY": round(scale, 3)})
            thing["Name"] = "Figurine_Custom"
        elif _is_built_in(piece):
            thing, files = self._two_sided(item, at(_units(min(piece.size)) / _TILE_UNITS))
            tile = {"Thickness": 0.1, "Stackable": False, "Stretch": True}
            thing["CustomImage"]["CustomTile"] = {"Type": _TILE_TYPES[piece.shape], **tile}
        else:
            thing, files = self._token(item, at(_token_scale(piece.size)))
        for copy in range(item.copies):
            height = {"posY": round(1 + rise * copy, 2)}
            self.things.append(thing | {"Transform": thing["Transform"] | height})
        return ExportedItem(item, item.copies, files)

    def _two_sided(self, item: Printable, transform: Thing) -> tuple[Thing, Files]:
        files = self._pictures(item, cut=False)
        front, back = files["front"], files["back"]
        assert front
        thing = self._custom("Custom_Tile", item, transform, front)
        thing["CustomImage"]["ImageSecondaryURL"] = self._address(back or front)
        return thing, files

    def _token(self, item: Printable, transform: Thing) -> tuple[Thing, Files]:
        """A token and its files. It has one picture, so a back is its second state."""
        files = self._pictures(item, cut=True)
        front, *backs = (
            self._custom("Custom_Token", item, transform, name) for name in files.values() if name
        )
        for side in (front, *backs):
            token = {"Thickness": 0.1, "MergeDistancePixels": 5, "Stackable": False}
            side["CustomImage"]["CustomToken"] = token
        if backs:
            front["States"] = {"2": backs[0]}
        return front, files

    def _die(self, item: Printable, transform: Thing) -> tuple[Thing, Files]:
        """A die, whose grid is a spare row, then 2, 4, 5, then 1, 3, 6, with 1 and 6 upturned."""
        one, two, three, four, five, six = die_sides(self._job, item.front, _DIE_CELL)
        cells = [two, four, five] * 2 + [one.rotate(180), three, six.rotate(180)]
        name = self._write(f"{item.component.id}-sides", in_a_grid(cells, (3, 3)))
        die = self._custom("Custom_Dice", item, transform, name)
        die["CustomImage"]["CustomDice"] = {"Type": _SIX_SIDED}
        die["RotationValues"] = [
            {"Value": side, "Rotation": {"x": x, "y": 0, "z": z}}
            for side, (x, z) in enumerate(_DIE_ROTATIONS, 1)
        ]
        return die, {"front": name, "back": None}

    def _custom(self, kind: str, item: Printable, transform: Thing, picture: str) -> Thing:
        return {
            "Name": kind,
            "Nickname": _plain(self._job.name_of(item)),
            "Transform": transform,
            "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
            "CustomImage": {"ImageURL": self._address(picture)},
        }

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
            **_scaled(scale),
        }

    def _address(self, name: str) -> str:
        if url := self._job.options.url:
            return f"{url.rstrip('/')}/{quote(name)}"
        return file_address((self._job.folder.path / name).absolute())


def file_address(path: PurePath) -> str:
    """A file's address. Unlike `as_uri`, it keeps spaces, accents and a share's host."""
    text = path.as_posix()
    if path.drive.startswith("\\\\"):
        # Windows also writes \\nas\games as \\?\UNC\nas\games, and C: as \\?\C:.
        text = re.sub(r"^//[?.]/UNC/", "//", text, flags=re.IGNORECASE)
        if not text.startswith(("//?/", "//./")):
            return f"file:{text}"
        text = text[len("//?/") :]
    return "file:///" + text.lstrip("/")


def _token_scale(size: Size) -> float:
    return _units(math.sqrt(size.width * size.height)) / _TOKEN_UNITS


def _scaled(scale: float) -> Thing:
    return {"scaleX": round(scale, 3), "scaleY": 1, "scaleZ": round(scale, 3)}


def _units(millimetres: float) -> float:
    return millimetres / _CARD_LENGTH_MM * _CARD_LENGTH_UNITS


def _plain(text: str) -> str:
    """A name with no square brackets, which the simulator would read as styling."""
    return text.replace("[", "(").replace("]", ")")
