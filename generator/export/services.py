"""Card images at the exact pixel sizes that print services ask for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from generator.export.contents import Contents, ExportedItem, missing_backs
from generator.export.job import ExportJob, as_png, numbered
from generator.model import Deck, Game, Size
from generator.model.sizes import CARD_SIZES, MM_PER_INCH
from generator.press.faces.printables import Printable, by_component
from generator.problems import Problems, listed
from generator.render.faces import Face
from generator.render.graphics.geometry import Box

DPI = 300
BLEED = 3.3
"""Enough for either service, even on a card that is a shade under its size."""

_SAME_SIZE_MM = 0.2

Pixels = tuple[int, int]


@dataclass(frozen=True)
class Service:
    """`sizes` gives each upright card's image, with bleed.

    A service takes either a file for each copy, or the quantity in brackets in the file's name.
    """

    name: str
    sizes: Mapping[Size, Pixels]
    file_for_each_copy: bool = False
    most_cards: int | None = None

    def pixels(self, size: Size) -> Pixels | None:
        for known, pixels in self.sizes.items():
            if all(abs(a - b) <= _SAME_SIZE_MM for a, b in zip(known, sorted(size), strict=True)):
                return pixels
        return None


SERVICES = {
    "gamecrafter": Service(
        "The Game Crafter",
        {
            CARD_SIZES["poker"]: (825, 1125),
            CARD_SIZES["bridge"]: (750, 1125),
            Size(44.45, 63.5): (600, 825),
            CARD_SIZES["tarot"]: (900, 1500),
        },
    ),
    "mpc": Service(
        "MakePlayingCards",
        {CARD_SIZES["poker"]: (822, 1122), CARD_SIZES["euro-poker"]: (816, 1110)},
        file_for_each_copy=True,
        most_cards=612,
    ),
}


def check_sizes(service: Service, game: Game, players: int | None, problems: Problems) -> None:
    names = {size: f"{name} ({size})" for name, size in CARD_SIZES.items()}
    for deck in game.decks.values():
        if deck.size_known and deck.printed(players) and not service.pixels(deck.size):
            offered = listed((names.get(size, str(size)) for size in service.sizes), "or")
            problems.error(
                deck.location,
                f"cardmill knows no {deck.size} card at {service.name}. Make the size {offered}.",
            )
        if service.most_cards and deck.printed(players) > service.most_cards:
            problems.error(
                deck.location,
                f"{service.name} takes at most {service.most_cards} cards in an order, and this "
                f"deck has {deck.printed(players):,}. Split it.",
            )


def export_for(service: Service, job: ExportJob) -> Contents:
    exported: list[ExportedItem] = []
    notes: list[str] = []
    for component, printables in by_component(job.printables).items():
        if isinstance(component, Deck):
            exported += _export_deck(service, job, component, printables)
            notes += missing_backs(component, printables)
    if job.game.pieces:
        notes.append(f"Only cards are exported. Left out: {listed(job.game.pieces)}.")
    total = sum(item.quantity for item in exported)
    if service.most_cards and total > service.most_cards:
        notes.append(f"These {total:,} cards need several orders of {service.most_cards}.")
    return Contents(exported, notes)


def _export_deck(
    service: Service, job: ExportJob, deck: Deck, printables: Sequence[Printable]
) -> list[ExportedItem]:
    pixels = service.pixels(deck.size)
    assert pixels

    @lru_cache(maxsize=8)
    def encode(face: Face | None, turn: int = 90) -> bytes:
        image = _image(job, face, pixels, turn) if face else Image.new("RGB", pixels, "white")
        return as_png(image, DPI)

    shared_back = None
    if len({item.back for item in printables}) == 1:
        shared_back = job.folder.write(f"{deck.id}/back.png", encode(printables[0].back))
    total = sum(item.copies for item in printables)
    exported: list[ExportedItem] = []
    for done, item in enumerate(printables):
        job.progress(f"Exporting {deck.id}", done, len(printables))
        if service.file_for_each_copy:
            files, quantity = item.copies, 1
            front_tag = back_tag = ""
        else:
            files, quantity = 1, item.copies
            front_tag, back_tag = f"[face,{quantity}]", "[back]"
        for _ in range(files):
            name = numbered(len(exported) + 1, total, item.card.name)
            front = job.folder.write(
                f"{deck.id}/fronts/{name}{front_tag}.png", encode(item.front, -90)
            )
            back = shared_back or job.folder.write(
                f"{deck.id}/backs/{name}{back_tag}.png", encode(item.back)
            )
            exported.append(ExportedItem(item, quantity, {"front": front, "back": back}))
    return exported


def _image(job: ExportJob, face: Face, pixels: Pixels, turn: int) -> Image.Image:
    """A landscape card gets a `turn`: its front one way and its back the other, as on a sheet."""
    landscape = face.size.width > face.size.height
    size = (pixels[1], pixels[0]) if landscape else pixels
    width, height = (side / DPI * MM_PER_INCH for side in size)
    area = Box((face.size.width - width) / 2, (face.size.height - height) / 2, width, height)
    image = job.pages.pixels(face, area, size)
    if landscape:
        return image.rotate(turn, expand=True)
    return image
