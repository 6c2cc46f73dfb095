"""Runs exports, and reads them back."""

import json

from PIL import Image

from tests.support.projects import cardmill, svg

TARGETS = ("pnp", "png", "svg", "csv", "tts", "vtt", "screentop", "gamecrafter", "mpc")
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)

PLAIN = svg("", "{{ card.colour }}")
# The trim is blue, its top left corner green, and all outside it red.
FRAMED = svg(
    '<rect width="{{ width }}" height="{{ height }}" fill="#00f"/>'
    '<rect width="10" height="10" fill="#0f0"/>',
    "#f00",
)


class Export:
    def __init__(self, folder, result=None):
        self.folder, self.result = folder, result
        self.manifest = json.loads((folder / "manifest.json").read_bytes())
        self.cards = self.manifest["cards"]

    def image(self, name):
        with Image.open(self.folder / name) as image:
            return image.copy()

    def colour(self, name):
        return middle(self.image(name))


def export(project, target, *options):
    result = cardmill("export", target, *options)
    return Export(project.folder / "output/g" / target, result)


def middle(image):
    return image.getpixel((image.width // 2, image.height // 2))


def contents(folder):
    """Every file's bytes, and None for every folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def with_backs(project, cards, deck=""):
    """Fronts of each card's `colour`, and backs of its `reverse`."""
    project.write("templates/back.svg", svg("", "{{ card.reverse }}"))
    return project.deck(cards, PLAIN, deck=f"back: back.svg\n{deck}")


def cards_on_table(thing):
    return thing.get("ContainedObjects", [thing] * (thing["Name"] == "Card"))


def table_of(done):
    saved = done.folder / f"{done.manifest['game']}.json"
    return json.loads(saved.read_bytes())["ObjectStates"]


class Sheets:
    """Cuts cards out of their sheets by their ids, as Tabletop Simulator does."""

    def __init__(self, done):
        self._done, self._images = done, {}

    def at(self, address):
        name = address.rpartition("/")[2]
        if name not in self._images:
            self._images[name] = self._done.image(name)
        return self._images[name]

    def cut(self, card, side="Face"):
        number, slot = divmod(card["CardID"], 100)
        sheet = card["CustomDeck"][str(number)]
        image = self.at(sheet[f"{side}URL"])
        if side == "Back" and not sheet["UniqueBack"]:
            return image
        width, height = image.width / sheet["NumWidth"], image.height / sheet["NumHeight"]
        row, column = divmod(slot, sheet["NumWidth"])
        return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
