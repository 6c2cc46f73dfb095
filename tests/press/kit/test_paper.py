import json

import pytest

from tests.support.pdfs import Pdf, near
from tests.support.projects import cardmill, svg

NAME = '<text x="6" y="20" font-size="5">{{ card.name }}</text>'
A4, LETTER = (210, 297), (215.9, 279.4)


def deck(project, cards="- {name: Hen, count: 4}\n- {name: Fox}", game=""):
    project.write("templates/back.svg", svg(NAME))
    project.write("templates/rules.md", '{% include "printing.md" %}')
    project.deck(cards, NAME, deck="back: back.svg", game=f"rulebook: rules.md\n{game}")


@pytest.mark.parametrize(
    ("paper", "size", "cards", "rulebook"),
    [
        ("A3", (297, 420), 18, A4),
        ("legal", (215.9, 355.6), 10, (215.9, 355.6)),
        ("tabloid", (279.4, 431.8), 18, LETTER),
        ("13x19in", (330.2, 482.6), 25, A4),
        ("280 x 200 mm", (280, 200), 8, (200, 280)),
        ("4 x 6 in", (101.6, 152.4), 2, A4),
    ],
)
def test_cards_and_tiles_take_the_paper_and_the_rulebook_stays_readable(
    project, paper, size, cards, rulebook
):
    deck(project, "- {name: Hen, count: 30}", "pieces: {board: {size: 500 mm, name: B}}")
    pdf = project.build("--paper", paper)
    assert len(pdf.faces(0)) == cards
    for name, expected in (("cards", size), ("pieces", size), ("rules", rulebook)):
        assert project.pdf(f"{name}.pdf").size() == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("paper", ["300 x 400", "30 x 400 mm", "3 x 4 x 5 in", "9000 x 90 mm"])
def test_a_paper_that_cannot_be_used_says_how_to_write_one(project, paper):
    project.deck()
    assert "330 x 480 mm" in " ".join(cardmill("build", "--paper", paper, status=2).err.split())


def test_backs_on_wide_paper_are_mirrored_over_its_long_edge(project):
    deck(project)
    pdf = project.build("--paper", "280 x 200 mm")
    for front, back in zip(pdf.faces(0), pdf.faces(1), strict=True):
        x, y = front.box.centre
        assert (*back.box.centre, back.turn) == pytest.approx((x, 200 - y, 180), abs=0.01)


def test_separate_backs_are_the_duplex_backs_and_keep_in_step(project):
    project.write("templates/back.svg", svg(NAME))
    project.write("templates/rules.md", '{% include "printing.md" %}')
    cards = "- {name: Hen, count: 9}\n- {name: Fox, count: 2, back: back.svg}"
    project.deck(cards, NAME, game="rulebook: rules.md")
    duplex = project.build()
    fronts, backs = project.build("--layout", "separate"), project.pdf("backs.pdf")
    for side, pdf in enumerate((fronts, backs)):
        assert len(pdf) == 2 and pdf.pdf.Root.ViewerPreferences.Duplex == "/Simplex"
        for page in (0, 1):
            expected = [(face.box, face.turn) for face in duplex.faces(2 * page + side)]
            assert [(face.box, face.turn) for face in pdf.faces(page)] == expected
    assert "Sheet 2 of 2, back" in backs.text(1) and "Two-sided" not in backs.text(1)
    assert "to print backs.pdf on their blank sides" in project.pdf("rules.pdf").text(0)
    project.build()
    assert not (project.folder / "output/g/backs.pdf").exists()


def test_cards_with_no_backs_get_no_file_of_backs(project):
    project.deck().build("--layout", "separate")
    assert not (project.folder / "output/g/backs.pdf").exists()


def is_inked(pdf, x, y):
    around = [round(10 * at) for at in (x - 0.3, y - 0.3, x + 0.3, y + 0.3)]
    return pdf.image(0, 10).convert("L").crop(around).getextrema()[0] < 160


@pytest.mark.parametrize("bleed", ["0", "2"])
@pytest.mark.parametrize(
    ("marks", "expected"),
    [("corners", [1, 0, 1]), ("lines", [1, 1, 1]), ("none", [0, 0, 0])],
)
def test_marks_are_corners_lines_or_none(project, marks, expected, bleed):
    deck(project, game="pieces: {coin: {size: 30 mm, shape: circle, front: plain.svg}}")
    project.write("templates/plain.svg", svg(""))
    pdf, pieces = project.build("--marks", marks, "--bleed", bleed), project.pdf("pieces.pdf")
    card, coin = pdf.faces(0)[0].box, pieces.faces(0)[0].box
    assert [
        is_inked(pdf, card.x, card.y - 6),
        is_inked(pdf, card.x, card.centre[1]),
        is_inked(pieces, coin.x, coin.centre[1]),
    ] == expected
    assert near(pdf.colour(1, 210 - card.x, card.centre[1]), (255, 255, 255))


def test_folds_and_the_seams_of_tiles_outlast_marks_none(project):
    deck(project, game="pieces: {board: {size: 360 x 250 mm, name: B}}")
    project.build("--layout", "fold")
    tiles = project.pdf("pieces.pdf").data
    assert "Fold on the dashes" in project.build("--layout", "fold", "--marks", "none").text(0)
    assert project.pdf("pieces.pdf").data == tiles


def test_changes_follow_the_paper_and_the_marks(project):
    deck(project)
    project.build("--paper", "25 x 35 cm", "--marks", "lines")
    options = json.loads((project.folder / "output/g/printed.json").read_text())["options"]
    assert (options["paper"], options["marks"]) == ("250 x 350 mm", "lines")
    project.edit("cards.yaml", "Fox", "Cat")
    cardmill("build", "--changed")
    pdf = project.pdf("changed.pdf")
    (card,) = pdf.faces(0)
    assert pdf.size() == pytest.approx((250, 350), abs=0.01)
    assert is_inked(pdf, card.box.x, card.box.centre[1])


@pytest.mark.parametrize(
    ("options", "size"),
    [(("--cutter", "silhouette"), (297, 210)), (("--paper", "210 x 148 mm"), (210, 148))],
)
def test_a_landscape_test_sheet_names_the_right_flips(project, options, size):
    cardmill("calibrate", *options)
    pdf = Pdf(project.folder / "output/calibration.pdf")
    assert pdf.size() == pytest.approx(size, abs=0.01)
    x, y = size[0] / 2, size[1] / 2
    assert is_inked(pdf, x - 52, y - 44)
    assert pdf.text_near(1, x, y + 44) == "Dot here: --flip long"
    assert pdf.text_near(1, x, y - 44) == "Dot here: --flip short"


def test_paper_too_small_for_the_test_sheet_is_refused(project):
    said = cardmill("calibrate", "--paper", "4 x 6 in", status=2).err
    assert "at least 148 x 148 mm" in " ".join(said.split())
