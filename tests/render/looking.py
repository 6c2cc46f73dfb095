"""Ways to draw one small thing and to measure what came out."""

import io
import json

from PIL import Image, ImageChops

from tests.support.projects import cardmill

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 128, 0), (0, 0, 255), (255,) * 3, (0,) * 3
SCALE = 8
THREE = "- {name: Hen}\n- {name: Fox}\n- {name: Owl}"


def cards(*fields):
    return "\n".join(f"- {json.dumps(one, ensure_ascii=False)}" for one in fields)


def line(words="{{ card.name }}", attributes=""):
    return f'<text x="6" y="20" font-size="5" {attributes}>{words}</text>'


def box(words="{{ card.name }}", size="50 60", attributes=""):
    return f'<text x="6" y="10" data-box="{size}" font-size="5" {attributes}>{words}</text>'


def art(body, attributes=""):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10" {attributes}>\n{body}</svg>'
    )


def picture(image, kind="PNG", **options):
    output = io.BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def flat(colour, side=400):
    return picture(Image.new("RGB", (side, side), colour))


def problems(command="validate"):
    """Each as (severity, file, line, message)."""
    found = cardmill(command, "--json", status=None).json["problems"]
    return [(p["severity"], p["file"].replace("\\", "/"), p["line"], p["message"]) for p in found]


def faces(pdf):
    pages = [pdf.image(page, SCALE) for page in range(len(pdf))]
    drawn = []
    for face in pdf.faces():
        x, y, width, height = (round(at * SCALE) for at in face.box)
        cut = pages[face.page].crop((x, y, x + width, y + height))
        drawn.append(cut.rotate(face.turn, expand=True))
    return drawn


def colour(image, x, y):
    return image.getpixel((int(x * SCALE), int(y * SCALE)))


def _inked(image, only):
    """A mask of what is not white, or of one colour. It leaves out the cut marks at the rim."""
    apart = ImageChops.difference(image, Image.new("RGB", image.size, only or WHITE))
    red, green, blue = apart.split()
    apart = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    mask = Image.new("L", image.size)
    inner = (2 * SCALE, 2 * SCALE, image.width - 2 * SCALE, image.height - 2 * SCALE)
    mask.paste(apart.point(lambda by: 255 * (by < 60 if only else by > 90)).crop(inner), inner)
    return mask


def ink(image, only=None):
    """Left, top, right and bottom in millimetres, or None if there is none."""
    bounds = _inked(image, only).getbbox()
    return bounds and tuple(side / SCALE for side in bounds)


def ink_area(image):
    return _inked(image, None).histogram()[255] / SCALE**2


def differing(one, other):
    """How many pixels differ by more than smoothing would explain."""
    return sum(ImageChops.difference(one, other).convert("L").histogram()[110:])


def lines_of(pdf, face=0):
    """The selectable text of a face, line by line."""
    placed = pdf.faces()[face]
    height = pdf.size(placed.page)[1]
    bounds = (placed.box.x, height - placed.box.bottom, placed.box.right, height - placed.box.y)
    page = pdf._pdfium[placed.page].get_textpage()
    text = page.get_text_bounded(*(side * 72 / 25.4 for side in bounds))
    return [part.strip() for part in text.splitlines()]
