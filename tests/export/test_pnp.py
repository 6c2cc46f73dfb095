"""`export pnp`: each PDF is the whole kit, and prints rightly on both sides."""

import csv
import re
import zipfile

import pytest
from PIL import Image

from generator.export.pnp import editions
from tests.export.exported import contents, export
from tests.support.pdfs import Pdf, near
from tests.support.projects import ROOT, cardmill, svg

ABOUT = "about: {author: A name, version: 1.10, minutes: 20-30, age: 10, credits: Art by Ann.}"
BOARD = "boards: {map: {size: 300 x 200 mm, parts: {land: {grid: squares, rows: 2, columns: 3}}}}"
RULES = (
    "# Title\n\n## Setting up\n\n{{ page_break() }}\n\n### Dealing\n\n{{ page_break() }}\n\n"
    '## Making it\n\n{% include "printing.md" %}'
)


@pytest.fixture
def on_a4(monkeypatch):
    """Spares the work of the second paper."""
    monkeypatch.setattr(editions, "PAPERS", ("a4",))


def low_ink_kit(project, *options):
    """The one file of a quick export."""
    done = export(project, "pnp", "--low-ink", *options)
    return Pdf(done.folder / done.manifest["pdfs"][0]["file"])


def outline_of(pdf):
    pages = [page.objgen for page in pdf.pdf.pages]

    def walk(items, depth):
        for item in items:
            yield depth, item.title, pages.index(item.destination[0].objgen) + 1
            yield from walk(item.children, depth + 1)

    return list(walk(pdf.pdf.open_outline().root, 0))


def is_blank(pdf, page):
    return pdf.image(page, 1).getextrema() == ((255, 255),) * 3


def test_a_whole_kit_in_every_paper_and_ink(project):
    project.write("templates/rules.md", RULES)
    project.write("templates/back.svg", svg('<text x="9" y="20">Of {{ card.name }}</text>', "tan"))
    cards = "- {name: Hen, count: 8, back: back.svg}\n- {name: Owl, back: back.svg}\n- {name: Fox}"
    game = f"title: Coop\nlanguages: [en]\nplayers: 2-4\nrulebook: rules.md\n{ABOUT}\n{BOARD}"
    done = export(project.deck(cards, game=game + "\npieces: {coin: {size: 20 mm}}"), "pnp")
    names = [
        f"g-en-{paper}-{ink}.pdf" for ink in ("colour", "low-ink") for paper in ("a4", "letter")
    ]
    assert done.result.err == ""
    assert list(done.manifest["files"]) == [*names, "g.zip"]
    with zipfile.ZipFile(done.folder / "g.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            name: (done.folder / name).read_bytes() for name in names
        }

    for name in names:
        pdf = Pdf(done.folder / name)
        size = (210, 297) if "a4" in name else (215.9, 279.4)
        assert all(pdf.size(page) == pytest.approx(size, abs=0.01) for page in range(len(pdf)))
        for fact in ("Coop", "by A name", "2-4 players", "20-30 minutes", "Ages 10+", "by Ann."):
            assert fact in pdf.text(0)
        rows = "Rules 3-6 2 Plain paper Both Cards 7-10 2 Thick card Both Pieces 11-12 1 Thick "
        assert f"{rows}card Front only Map 13-16 2 Thick card Front only All 1-16 8" in pdf.text(1)
        assert outline_of(pdf) == [
            (0, "Cover", 1),
            (0, "What to print", 2),
            (1, "Cutting and assembly", 2),
            (0, "Rules", 3),
            (1, "Setting up", 3),
            (2, "Dealing", 4),
            (1, "Making it", 5),
            (0, "Cards", 7),
            (0, "Pieces", 11),
            (0, "Map", 13),
        ]
        blank = [page + 1 for page in range(len(pdf)) if is_blank(pdf, page)]
        assert (len(pdf), blank) == (16, [6, 10, 12, 14, 16])
        for page in range(len(pdf)):
            assert ("Version 1.10" in pdf.text(page)) == (page + 1 not in blank)
            assert ".pdf" not in pdf.text(page)
        assert "as the guide behind the cover says" in pdf.text(4)
        for step in ("Cut the cards", "Cut the pieces", "Join the tiles"):
            assert [page for page in range(6) if step in pdf.text(page)] == [1]

        width = pdf.size()[0]
        for front, back in zip(pdf.faces(6), pdf.faces(7), strict=True):
            assert pdf.text(back) == f"Of {pdf.text(front)}"
            assert (width - back.box.right, back.box.y) == pytest.approx(front.box[:2], abs=0.01)
        root = pdf.pdf.Root
        assert (root.Lang, pdf.pdf.docinfo.Title, pdf.pdf.docinfo.Author) == (
            "en",
            "Coop",
            "A name",
        )
        assert dict(root.ViewerPreferences) == {
            "/Duplex": "/DuplexFlipLongEdge",
            "/PrintScaling": "/None",
        }
        assert near(pdf.colour(0, 16, 40), (255, 255, 255), 2) == ("low-ink" in name)


def test_a_bare_list_says_only_what_is_known_and_is_always_the_same(project, on_a4):
    done = export(project.deck("- {name: Hen, count: 10}"), "pnp")
    first, pdf = contents(done.folder), Pdf(done.folder / "g-a4-colour.pdf")
    assert pdf.text(0) == "g Print and play, on A4 paper, in colour Hen"
    assert [is_blank(pdf, page) for page in range(len(pdf))] == [False] * 3 + [True, False, True]
    assert "Cut the cards" in pdf.text(1)
    assert "show no version" in done.result.out
    assert contents(export(project, "pnp").folder) == first


def test_long_credits_move_whole_to_the_guide_and_move_the_pages(project, on_a4):
    lines = [f"Thanks to *tester* <b>{{{number}}}" for number in range(60)]
    pdf = low_ink_kit(project.deck(game=f"about: {{credits: {lines}}}"))
    text = " ".join(map(pdf.text, range(len(pdf))))
    assert [line for line in lines if line not in text] == []
    assert "The credits follow this cover." in pdf.text(0)
    assert "Cover and this guide 1-4 2 Plain paper Both Cards 5-6 1" in pdf.text(1)
    assert pdf.text(pdf.faces(4)[0]) == "Hen"


def test_the_cover_has_the_picture_and_credits_the_icons(project, on_a4):
    Image.new("RGB", (1200, 1200), "red").save(project.write("cover.png", b""))
    front = svg('<image href="wolf-head" x="9" y="9" width="30" height="30"/>')
    done = export(project.deck(front=front, game="about: {picture: cover.png}"), "pnp")
    pdf = Pdf(done.folder / "g-a4-colour.pdf")
    assert near(pdf.colour(0, 105, 150), (255, 0, 0))
    assert re.search("Icons made by .* CC BY 3.0", pdf.text(0))


@pytest.mark.parametrize(
    ("fact", "words"),
    [("picture: lost.png", "lost.png"), ("author: 鶏", "鶏"), (f"version: {'9' * 21}", "20 char")],
)
def test_a_fact_that_cannot_be_printed_is_an_error_at_its_line(project, fact, words):
    project.deck(game=f"about:\n  age: 8\n  {fact}")
    line = (project.folder / "cards.yaml").read_text("utf-8").split(fact)[0].count("\n") + 1
    assert re.match(f"cards.yaml:{line}: .*{words}", cardmill("validate", status=1).err)


def test_a_cover_of_your_own(project, on_a4):
    words = '<text x="20" y="30" font-size="9">Mine, {{ game.about.version }}</text>'
    project.write(
        "templates/pnp-cover.svg", svg(words + "{{ lay(cover.cards[0], 99, 99, 60, 90) }}")
    )
    assert low_ink_kit(project.deck(game=ABOUT)).text(0) == "Mine, 1.10 Hen"
    example = (ROOT / "docs/publishing.md").read_text("utf-8").split("```xml")[1].split("```")[0]
    project.write("templates/pnp-cover.svg", example)
    assert "by A name" in low_ink_kit(project).text(0)
    project.edit("templates/pnp-cover.svg", "cover.cards[0]", "cover.box")
    assert "lay() needs" in cardmill("export", "pnp", status=1).err


def test_a_copy_of_an_older_printing_section_is_explained(project, on_a4):
    project.write("templates/rules.md", '{% include "printing.md" %}')
    project.write("templates/printing.md", "Print **cards.pdf** on {{ printing.card_sheets }}.")
    pdf = low_ink_kit(project.deck(game="rulebook: rules.md"))
    assert "Print cards.pdf on 1." in pdf.text(2)
    assert "Where the rules say cards.pdf, they mean pages 5-6 of this file." in pdf.text(1)


def test_the_guide_has_a_sheet_with_backs_tried_first(project, on_a4):
    project.write("templates/rules.md", "One page.")
    decks = "d: {cards: [{name: Hen}]}, e: {size: mini, back: back.svg, cards: [{name: Owl}]}"
    project.write("cards.yaml", "games: {g: {rulebook: rules.md, decks: {" + decks + "}}}")
    pdf = low_ink_kit(project)
    assert "Try pages 7-8 first" in pdf.text(1)
    assert (is_blank(pdf, 5), is_blank(pdf, 7)) == (True, False)
    assert "Rules 3-4 1 Plain paper Front only" in pdf.text(1)


def test_a_board_in_tiles_is_not_cut_on_lines_that_it_lacks(project, on_a4):
    project.write("cards.yaml", f"games: {{g: {{{BOARD}}}}}")
    done = export(project, "pnp", "--low-ink")
    guide = Pdf(done.folder / "g-a4-low-ink.pdf").text(1)
    assert "Join the tiles" in guide and "solid lines" not in guide
    assert ": 1 piece, in" in done.result.out


def test_the_cover_has_the_front_of_a_tuck_box_and_none_of_its_lines(project, on_a4):
    front = '<rect x="{{ box.front.x }}" width="{{ box.front.width }}" height="300" fill="red"/>'
    project.write("templates/carton.svg", svg(front, "blue"))
    project.write("templates/pnp-cover.svg", svg("{{ lay(cover.box, 100, 100, 65, 200) }}"))
    done = export(project.deck(game="pieces: {box: {shape: box, front: carton.svg}}"), "pnp")
    inside = Pdf(done.folder / "g-a4-colour.pdf").image(0).crop((280, 225, 520, 570))
    assert inside.getcolors() == [(240 * 345, (255, 0, 0))]


def test_credits_with_colons_print_as_typed(project, on_a4):
    game = "about:\n  credits:\n    - Art: Ann\n    - Testers: [Bo, Cy]\n    - Thanks!"
    assert "Art: Ann Testers: Bo, Cy Thanks!" in low_ink_kit(project.deck(game=game)).text(0)


def test_a_fact_outside_about_is_sent_there(project):
    assert 'It belongs under "about"' in project.deck(game="author: Ann").errors()


def test_a_selection_has_no_rules(project, on_a4):
    project.write("templates/rules.md", RULES)
    game = "rulebook: rules.md\npieces: {box: {shape: box}}"
    project.deck("- {name: Hen}\n- {name: Fox}", game=game)
    pdf = low_ink_kit(project, "--where", "name=Fox")
    assert (len(pdf), pdf.text(pdf.faces(2)[0])) == (4, "Fox")
    assert "box" not in pdf.text(1)


def test_a_problem_of_low_ink_alone_says_so_and_writes_nothing(project, on_a4):
    project.deck(front=svg('{{ fail("too pale") if low_ink }}'))
    assert "g (low ink) > d > Hen: too pale" in cardmill("export", "pnp", status=1).err
    assert not (project.folder / "output/g").exists()


def test_every_language_is_gathered_checked_and_written(project, on_a4):
    project.deck(game=f"title: Coop\nlanguages: [en, de]\n{ABOUT}")
    cardmill("translate", "de")
    path = project.folder / "languages/de.csv"
    rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    german = {"Coop": "Stall", "d": "Stapel", "Hen": "Henne", "Art by Ann.": "Bilder von Ann."}
    assert {row[0] for row in rows if not row[1]} == german.keys()

    def save(translations):
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(
                [one[0], translations.get(one[0], one[1]), *one[2:]] for one in rows
            )

    save(german | {"Art by Ann.": ""})
    assert "Art by Ann." in cardmill("export", "pnp", status=1).err
    assert not (project.folder / "output/g").exists()

    save(german)
    done = export(project, "pnp", "--low-ink")
    assert [one["language"] for one in done.manifest["pdfs"]] == ["en", "de"]
    pdf = Pdf(done.folder / "g-de-a4-low-ink.pdf")
    for words in ("Stall", "von A name", "20-30 Minuten", "Bilder von Ann.", "Henne"):
        assert words in pdf.text(0)
    assert (pdf.pdf.Root.Lang, outline_of(pdf)[1][1]) == ("de", "Was zu drucken ist")

    cardmill("export", "pnp", "--low-ink", "--language", "de")
    alone = project.folder / "output/g/de/pnp"
    assert [path.read_bytes() for path in alone.glob("*.pdf")] == [pdf.data]
