"""Remakes the pictures of the README and the docs from real output: python run.py pictures"""

import io
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageDraw, ImageFilter
from playwright.sync_api import sync_playwright

import generator
from generator.api.exporting import export
from generator.press.faces.printables import Printable
from generator.press.faces.session import RenderSession
from generator.problems import Problems
from generator.starter import start_project
from generator.starter.answers import Answers
from generator.studio.server import listen, serving
from generator.studio.workspace import Studio

DOCS = Path(__file__).resolve().parent
TABLE = "#efe9dd"
GAP = 18

# Of each game: a deck, a card's name, and whether to show its back.
SHOWN = {
    "harvest-island": [
        ("seasons", "Mango", False),
        ("seasons", "Dragon Fruit", False),
        ("seasons", "Blazing Sun", False),
        ("fields", "Hill", False),
        ("seasons", "Pomelo", True),
        ("fertilisers", "Fertiliser", False),
    ],
    "hot-potato-harvest": [
        ("seeds", "Eggplant", False),
        ("seeds", "Gold Potato", False),
        ("weather", "Perfect Season", False),
        ("seeds", "Sweet Potato", False),
        ("seeds", "Pea", True),
        ("aids", "Player aid", False),
    ],
    "palm-island": [
        ("island", "Canoe House", False),
        ("island", "Temple", True),
        ("island", "Logger", False),
        ("island", "Market", True),
        ("island", "Housing", True),
        ("island", "Round", False),
    ],
}


def face(session: RenderSession, item: Printable, back: bool, longest: int) -> Image.Image:
    chosen = item.faces[back]
    image = session.pages.thumbnail(chosen, longest * 2)
    mask = Image.new("L", image.size)
    radius = image.width / 2 if chosen.trim.round else 18
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, image.width - 1, image.height - 1), radius, 255)
    image.putalpha(mask)
    return image.reduce(2)


def save(name: str, rows: list[list[Image.Image]]) -> None:
    widths = [sum(image.width + GAP for image in row) + GAP for row in rows]
    heights = [max(image.height for image in row) + GAP for row in rows]
    table = Image.new("RGB", (max(widths), sum(heights) + GAP), TABLE)
    y = GAP
    for row, width, height in zip(rows, widths, heights, strict=True):
        x = (table.width - width) // 2 + GAP
        for image in (image.convert("RGBA") for image in row):
            shadow = Image.new("L", table.size)
            shadow.paste(90, (x + 1, y + 3), image)
            table.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(4)))
            table.paste(image, (x, y), image)
            x += image.width + GAP
        y += height
    (DOCS / "pictures").mkdir(exist_ok=True)
    table.save(DOCS / "pictures" / f"{name}.webp", quality=72, method=6)


def page(path: Path, number: int) -> Image.Image:
    with pdfium.PdfDocument(path) as pdf:
        return pdf[number].render(1.2).to_pil().reduce(2)


def looks() -> None:
    """A few cards of each starter look, and its back if it has one."""
    rows = (
        {"trading": (0, 1, 3), "party": (0, 2)},
        {"playing": (6, 24, 52), "plain": (0,), "counter": (0, 1, 3)},
    )
    save("looks", [[one for look in row for one in samples(look, row[look])] for row in rows])


def samples(look: str, numbers: tuple[int, ...]) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        start_project(Path(folder, look), answers=Answers(look=look))
        project = generator.load(Path(folder, look))
        with RenderSession(project.folder) as session:
            prints = session.draw(project.game(), None, Problems())
            designs = list({item.card: item for item in prints}.values())
            longest = 110 if look == "counter" else 230
            images = [face(session, designs[number], False, longest) for number in numbers]
            if designs[0].card.back:
                images.append(face(session, designs[0], True, longest))
    return images


def boards() -> None:
    """The first example of boards.md."""
    example = (DOCS / "boards.md").read_text(encoding="utf-8").split("```yaml\n")[1].split("```")[0]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cards.yaml").write_text(example, encoding="utf-8")
        project = generator.load(folder)
        with RenderSession(project.folder) as session:
            *_, board = session.draw(project.game(), None, Problems())
            save("boards", [[face(session, board, False, 900)]])


def board_games() -> None:
    """The map of each example that has one, beside some of its other things."""
    shown = {
        "clover-hollow": {"map": 620, "mat": 320, "flowers": 150},
        "paper-boats": {"map": 620, "wind": 320, "flotsam": 150},
    }
    rows = []
    for name, lengths in shown.items():
        project = generator.load(DOCS.parent / "examples" / name)
        with RenderSession(project.folder) as session:
            prints = session.draw(project.game(), None, Problems())
            first = {item.component.id: item for item in reversed(prints)}
            rows.append([face(session, first[part], False, at) for part, at in lengths.items()])
    save("board-games", rows)


def download() -> None:
    """The cover, guide, rules and first cards of an example, in English above German."""
    with tempfile.TemporaryDirectory() as out:
        export("pnp", DOCS.parent / "examples" / "paper-boats", out=Path(out))
        rows = []
        for language in ("en", "de"):
            path = Path(out, "paper-boats", "pnp", f"paper-boats-{language}-a4-colour.pdf")
            rows.append([page(path, number) for number in (0, 1, 2, 6)])
    save("download", [[one.resize((250, 354), Image.LANCZOS) for one in row] for row in rows])


def studio() -> None:
    """The Cards tab, on an example, in the system's Chromium."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    with closing(Studio(DOCS)) as opened, listen(0) as listener, sync_playwright() as playwright:
        opened.open(DOCS.parent / "examples" / "guildhall")
        with serving(opened, listener) as address:
            browser = playwright.chromium.launch(executable_path=program)
            tab = browser.new_page(viewport={"width": 1280, "height": 680})
            tab.goto(address)
            tab.get_by_text("Up to date").wait_for()
            tab.locator("#cell-5-0").click()
            tab.wait_for_function("() => document.querySelector('.live-card img')?.complete")
            image = Image.open(io.BytesIO(tab.screenshot()))
    image.save(DOCS / "pictures" / "studio.webp", quality=85, method=6)


def main() -> None:
    studio()
    looks()
    boards()
    board_games()
    download()
    project = generator.load(DOCS.parent)
    cards: dict[tuple[str, bool], list[Image.Image]] = {}
    large: dict[str, Image.Image] = {}
    for low_ink in (False, True):
        with RenderSession(project.folder, low_ink=low_ink) as session:
            for game, shown in SHOWN.items():
                prints = session.draw(project.games[game], None, Problems())
                named = {(item.component.id, item.card.name): item for item in reversed(prints)}
                cards[game, low_ink] = [
                    face(session, named[d, n], back, 290) for d, n, back in shown
                ]
                for piece in ("board", "spinner"):
                    if not low_ink and (piece, piece) in named:
                        longest = 830 if piece == "board" else 484
                        large[piece] = face(session, named[piece, piece], False, longest)
    save("kits", [[card for game in SHOWN for card in cards[game, False][:2]]])
    save("pieces", [[large["board"], large["spinner"]]])
    save("low-ink", [[card.convert("LA") for game in SHOWN for card in cards[game, True][:2]]])
    with tempfile.TemporaryDirectory() as out:
        generator.build(project, out=out)
        for game in SHOWN:
            sheets = [
                page(Path(out, game, f"{name}.pdf"), 0) for name in ("cards", "pieces", "rules")
            ]
            save(game, [cards[game, False], [s.resize((430, 608), Image.LANCZOS) for s in sheets]])


if __name__ == "__main__":
    main()
