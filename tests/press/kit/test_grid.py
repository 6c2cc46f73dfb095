"""Pre-cut and label sheets, read back from the real PDF."""

import json
import re
from pathlib import Path

import pytest
from PIL import ImageChops, ImageDraw

import generator
from generator.model.sizes import parse_size
from generator.press.imposition.chosen_grid import chosen_grid
from generator.press.options import PrintOptions
from generator.problems import UsageError
from generator.render import Box, Trim
from tests.support.pdfs import near
from tests.support.projects import cardmill, svg

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
BUSINESS = ("--paper", "letter", "--grid", "2x5")
LABELS = ("--grid", "3x7", "--gap", "2.5,0", "--origin", "6,12")
"""Off centre both ways, so that a back which is not mirrored misses its front."""
TOKENS = """
pieces:
  coin: {size: 1.5 in, shape: circle, front: front.svg, back: back.svg, count: 3}
"""


def deck(project, size, cards, extra="back: back.svg", game=""):
    """Red fronts and blue backs, each with its number."""
    label = '<text x="14" y="20" font-size="4" fill="white">{} {{{{ card.n | default(0) }}}}</text>'
    project.write("templates/back.svg", svg(label.format("back"), "blue"))
    listed = f"- {{each: {{n: {list(range(cards))}}}}}"
    front = svg(label.format("front"), "red")
    return project.deck(listed, front, deck=f"size: {size}\n{extra}", game=game)


def cells(columns, rows, origin, pitch, size):
    return [
        Box(origin[0] + column * pitch[0], origin[1] + row * pitch[1], *size)
        for row in range(rows)
        for column in range(columns)
    ]


BUSINESS_CELLS = cells(2, 5, (19.05, 12.7), (88.9, 50.8), (88.9, 50.8))
LABEL_CELLS = cells(3, 7, (6, 12), (66, 38.1), (63.5, 38.1))


def assert_at(faces, boxes):
    assert [face.box for face in faces] == [pytest.approx(box, abs=0.1) for box in boxes]


def behind(box, paper, flip, offset=(0, 0)):
    x, y = (paper[0] - box.right, box.y) if flip == "long" else (box.x, paper[1] - box.bottom)
    return box._replace(x=x + offset[0], y=y + offset[1])


def colours(pdf, page, box, inset=0.3):
    """The colours that are printed in a box."""
    x, y, width, height = (round(at * 4) for at in box.grown(-inset))
    return {one for _, one in pdf.image(page).crop((x, y, x + width, y + height)).getcolors(10**6)}


def strokes(pdf, page):
    return pdf.pdf.pages[page].Resources.XObject.Marks.read_bytes()


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("layout", ["duplex", "separate"])
@pytest.mark.parametrize(
    ("size", "options", "paper", "expected"),
    [
        ("3.5 x 2 in", BUSINESS, (215.9, 279.4), BUSINESS_CELLS),
        ("63.5 x 38.1 mm", LABELS, (210, 297), LABEL_CELLS),
    ],
    ids=["business cards", "labels"],
)
def test_every_front_and_back_is_on_its_cell(project, size, options, paper, expected, layout, flip):
    deck(project, size, len(expected) + 3)
    fronts = project.build(*options, "--layout", layout, "--flip", flip, "--back-offset", "1,-0.5")
    backs = project.pdf("backs.pdf") if layout == "separate" else fronts
    pages = [(0, 0), (1, 1)] if layout == "separate" else [(0, 1), (2, 3)]
    for (front, back), used in zip(pages, (expected, expected[:3]), strict=True):
        assert_at(fronts.faces(front), used)
        assert_at(backs.faces(back), [behind(box, paper, flip, (1, -0.5)) for box in used])
        assert {face.turn for face in fronts.faces(front)} == {0}
        assert {face.turn for face in backs.faces(back)} == {0 if flip == "long" else 180}
        assert [backs.text(face) for face in backs.faces(back)] == [
            fronts.text(face).replace("front", "back") for face in fronts.faces(front)
        ]
    for box in expected[3:]:
        assert colours(fronts, front, box) == {WHITE}
        assert colours(backs, back, behind(box, paper, flip, (1, -0.5))) == {WHITE}


@pytest.mark.parametrize(
    "options",
    [
        ("--grid", "3 × 10", "--gap", "0.125in,0"),
        ("--gap", "0.125,0in", "--origin", "0.1875, 0.5 in"),
        ("--grid", "3X10", "--gap", "3.175,0", "--origin", "4.8,12.7"),
    ],
)
def test_a_label_sheet_may_lie_within_the_default_margin(project, options):
    project.deck("- {count: 30}", "<g/>", deck="size: 2.625 x 1 in")
    pdf = project.build("--paper", "letter", *options)
    assert_at(pdf.faces(), cells(3, 10, (4.7625, 12.7), (69.85, 25.4), (66.675, 25.4)))


def test_small_print_keeps_off_a_sheet_whose_cells_fill_it(project):
    deck(project, "70 x 37 mm", 1, "")
    assert "add --origin 0,0.5 to" in project.errors("--grid", "3x8")
    pdf = project.build("--grid", "3x8", "--origin", "0,0.5", "--marks-on", "backs")
    assert pdf.text(0) == "front 0"
    assert colours(pdf, 1, Box(0, 0.5, 210, 296)) == {WHITE}


def test_no_mark_lies_on_a_pre_cut_card_unless_it_is_asked_for(project):
    project.deck("- {count: 10}", svg("", "red"), deck="size: 3.5 x 2 in")
    block = Box(19.05, 12.7, 177.8, 254)
    assert all(near(one, RED, 70) for one in colours(project.build(*BUSINESS), 0, block))
    marked = project.build(*BUSINESS, "--marks", "corners")
    assert not all(near(one, RED, 70) for one in colours(marked, 0, block))


@pytest.mark.parametrize(("bleed", "outer"), [(0, 3), (1, 1), (5, 5)])
def test_bleed_stops_halfway_across_a_gap(project, bleed, outer):
    deck(project, "50 x 40 mm", 1, "")
    pdf = project.build("--grid", "2x2", "--gap", "4,0", "--origin", "20,30", "--bleed", bleed)
    [face] = pdf.faces(0, max(bleed, 3))
    assert_at([face], [Box(20, 30, 50, 40)])
    assert (face.clip.x, face.clip.y) == pytest.approx((20 - outer, 30 - outer), abs=0.01)
    assert (face.clip.right, face.clip.bottom) == pytest.approx((70 + min(outer, 2), 70), abs=0.01)


def test_a_gap_alone_spaces_upright_cards_of_any_size_and_folds(project):
    deck(project, "poker", 3)
    minis = "".join(f"      {name}: {{size: mini, cards: [{{name: A}}]}}\n" for name in "ef")
    project.edit("cards.yaml", "decks:\n", f"decks:\n{minis}")
    pdf = project.build("--gap", "5")
    assert_at(pdf.faces(2), cells(2, 3, (39, 10.15), (68.5, 93.9), (63.5, 88.9))[:3])
    pdf = project.build("--gap", "5", "--layout", "fold")
    fronts = cells(1, 3, (38.5, 10.15), (0, 93.9), (63.5, 88.9))
    assert_at(pdf.faces(1), fronts + [behind(box, (210, 297), "long") for box in fronts])


def test_reprints_and_selections_keep_the_cells_and_leave_pieces_off_them(project):
    deck(project, "63.5 x 38.1 mm", 5, game=TOKENS)
    generator.build(grid=(3, 7), gap=(2.5, 0), origin="6,12", marks_on="both")
    recorded = json.loads((project.folder / "output/g/printed.json").read_text())["options"]
    assert [recorded[key] for key in ("grid", "gap", "origin", "marks_on")] == [
        "3x7", [2.5, 0], [6, 12], "both",
    ]  # fmt: skip
    packed = [face.box for face in project.pdf("pieces.pdf").faces()]
    cardmill("build", "--where", "n=4")
    assert_at(project.pdf("selection.pdf").faces(0), LABEL_CELLS[:1])
    cardmill("build", "--deck", "coin")
    assert_at(project.pdf("selection-pieces.pdf").faces(), packed)
    project.edit("cards.yaml", "count: 3", "count: 6")
    cardmill("build", "--changed")
    assert_at(project.pdf("changed-pieces.pdf").faces(), packed)
    project.edit("cards.yaml", "3, 4]", "3, 4, 5, 6]")
    cardmill("build", "--changed")
    assert_at(project.pdf("changed.pdf").faces(0), LABEL_CELLS[:2])
    assert "on a grid" not in cardmill("build", "--changed", "--grid", "none").out
    assert project.pdf("changed.pdf").faces(0)[0].box.x != pytest.approx(6, abs=0.1)


def test_tokens_picked_alone_go_on_round_labels_with_a_label_for_each_side(project):
    deck(project, "3.5 x 2 in", 1, game=TOKENS).build(*BUSINESS, "--origin", "0.75,0.5in")
    said = cardmill("build", "--deck", "coin", "--grid", "4x5", "--gap", "0.5in").out
    assert "3 pieces on 1 sheet of Letter, one-sided, on a grid of 4 x 5" in said
    pdf = project.pdf("selection-pieces.pdf")
    labels = cells(4, 5, (12.7, 19.05), (50.8, 50.8), (38.1, 38.1))
    assert_at(pdf.faces(), labels[:6])
    assert [pdf.colour(face, 19, 5) for face in pdf.faces()] == [RED] * 3 + [BLUE] * 3
    assert b" c" not in strokes(pdf, 0).split(b"cm")[1], "a ring would show on the label"
    assert all(colours(pdf, 0, box) == {WHITE} for box in labels[6:])


def test_hexagons_on_a_grid_keep_their_outlines(project):
    pdf = deck(project, "60 mm", 2, "shape: hexagon").build("--grid", "2x2", "--gap", "4")
    assert strokes(pdf, 0).count(b" h S") == 4  # each is drawn in white, then in black
    assert {face.turn for face in pdf.faces()} == {0}


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("shape", ["rectangle", "triangle"])
@pytest.mark.parametrize("grid", [(), ("--origin", "20,30", "--marks", "corners")])
def test_marks_on_the_back_lie_behind_those_of_the_front(project, grid, shape, flip):
    project.write("templates/back.svg", svg(""))
    project.deck("- {count: 2}", "<g/>", deck=f"size: 60 mm\nshape: {shape}\nback: back.svg")

    def sides(marks_on):
        """Each side as it would look from the front, without the small print."""
        pdf = project.build(*grid, "--flip", flip, "--marks-on", marks_on, "--back-offset", "2,1")
        back = ImageChops.offset(pdf.image(1), -8, -4).transpose(0 if flip == "long" else 1)
        seen = [one.convert("L").point(lambda v: 255 * (v < 235)) for one in (pdf.image(0), back)]
        for one in seen:
            ImageDraw.Draw(one).rectangle((0, 0, *one.size), outline=0, width=48)
        return [one.getbbox() for one in seen]

    front, back = sides("both")
    assert front and back == pytest.approx(front, abs=1)
    assert sides("backs") == [None, back]


def test_a_folded_sheet_has_its_marks_on_the_half_with_the_backs(project):
    deck(project, "60 mm", 1, "shape: circle\nback: back.svg")
    pdf = project.build("--layout", "fold", "--marks-on", "backs")
    start = strokes(pdf, 0).split(b"\nq ")[1].split()[:2]
    back = pdf.faces(0)[1].box
    assert back.grown(0.01).x <= float(start[0]) <= back.grown(0.01).right
    assert back.grown(0.01).y <= float(start[1]) <= back.grown(0.01).bottom


def test_a_grid_that_does_not_fit_gives_the_figures_and_edits_that_work(project):
    said = " ".join(deck(project, "business", 1).errors(*BUSINESS).split())
    for part in (
        "It needs 101.6 x 444.5 mm, but Letter paper is 215.9 x 279.4 mm",
        "The most that fits is --grid 4x3.",
        'the other way round, as "88.9 x 50.8 mm"',
        '--paper "279.4 x 215.9 mm" --grid 5x2.',
    ):
        assert part in said
    assert "turn the sheet" in project.errors(*BUSINESS, "--origin", "0.75,0.5in")
    assert "turn the sheet" not in project.errors(*BUSINESS, "--origin", "10,10")
    assert not (project.folder / "output").exists()
    project.build("--paper", "letter", "--grid", "4x3")
    pdf = project.build("--paper", "279.4 x 215.9 mm", "--grid", "5x2")
    assert_at(pdf.faces(0), [Box(12.7, 19.05, 50.8, 88.9)])


@pytest.mark.parametrize(
    ("options", "part"),
    [
        (("--grid", "3x7", "--origin", "30,40"), "or 220.5 x 306.7 mm with its origin"),
        (("--grid", "3x7", "--gap", "2,5"), "gaps of 2 mm across and 5 mm down"),
        (("--origin", "1000"), "Check the size"),
        (("--grid", "400x400"), "--grid 3x7"),
        ((*LABELS, "--margin", "7"), "use --margin 6."),
    ],
)
def test_cards_stay_on_the_paper_and_inside_a_margin_that_is_given(project, options, part):
    assert part in " ".join(deck(project, "63.5 x 38.1 mm", 1).errors(*options).split())


def test_pre_cut_sheets_take_one_size_and_no_standee(project):
    deck(project, "poker", 1, game="pieces: {hero: {shape: standee, size: 20 x 30 mm}}")
    minis = "".join(f"      {name}: {{size: mini, cards: [{{name: A}}]}}\n" for name in "ef")
    project.edit("cards.yaml", "decks:\n", f"decks:\n{minis}")
    said = " ".join(project.errors("--grid", "2x2").split())
    assert "Add --deck e --deck f for 44.45 x 63.5 mm, or --deck d for 63.5 x 88.9 mm." in said
    assert "2 cards" in cardmill("build", "--grid", "2x2", "--deck", "e", "--deck", "f").out
    assert "cannot go on a grid" in project.errors("--grid", "2x2", "--deck", "hero")


@pytest.mark.parametrize(
    ("given", "part"),
    [
        *(({"grid": bad}, 'like "2x5"') for bad in ("10", "0x5", "-2x5", "2.5x5", "2x5x1", 10)),
        ({"grid": "9" * 5000 + "x1"}, "from 1 to 400"),
        ({"gap": "-1"}, "from 0 to"),
        ({"gap": "2,5,0"}, "decimals with a point"),
        ({"gap": "wide"}, "not a length"),
        ({"origin": (1, float("inf"))}, "from 0 to"),
        ({"origin": "5,"}, "not a length"),
        ({"marks_on": "top"}, "fronts, backs or both"),
        ({"marks_on": "backs", "layout": "fronts"}, "--marks-on fronts"),
        ({"marks_on": "both", "cutter": "silhouette"}, "--marks-on fronts"),
        ({"gap": 0, "cutter": "silhouette"}, "--grid none"),
        ({"grid": "2x2", "layout": "fold"}, "cannot be folded"),
        ({"grid": "2x2", "bleed": 3}, "--gap 0 if its cards touch, or --gap 6"),
    ],
)
def test_a_wrong_value_or_a_clash_says_what_to_write(given, part):
    with pytest.raises(UsageError, match=part):
        PrintOptions.checked(given)


@pytest.mark.parametrize(
    ("options", "says", "never"),
    [
        (BUSINESS, "pre-cut sheets of 2 x 5", "Cut the cards"),
        ((*BUSINESS, "--marks", "lines"), "from the front, along the lines", "pre-cut"),
        (("--marks-on", "backs"), "Cut the cards from the back", "from the front"),
        (("--marks", "margin"), "from the front, along the marks.", "corners"),
    ],
)
def test_the_rulebook_says_how_these_sheets_come_apart(project, options, says, never):
    project.write("rules.md", '{% include "printing.md" %}')
    deck(project, "3.5 x 2 in", 1, game="rulebook: rules.md").build(*options)
    text = project.pdf("rules.pdf").text(0)
    assert says in text and never not in text


def test_the_sheets_in_the_manual_fit_and_are_centred():
    page = (Path(generator.__file__).parents[1] / "docs/printing.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \d+ [^|]+ \| `([^`]+)`[^|]*\| `(--[^`]+)` \|$", page, re.MULTILINE)
    corners = []
    for size, flags in rows:
        options = PrintOptions.checked(dict(re.findall(r"--(\w+) (\S+)", flags)))
        corners.append(chosen_grid(Trim(parse_size(size)), options, folded=False).box[:2])
    expected = [(19.05, 12.7), (20, 11), (15, 13.5), (7.25, 15.15), (4.76, 12.7), (12.7, 19.05)]
    assert corners == [pytest.approx(corner, abs=0.01) for corner in expected]


def test_a_game_of_only_pieces_goes_on_the_grid_and_stays_there(project):
    deck(project, "poker", 1)
    project.write("rules.md", '{% include "printing.md" %}')
    pieces = TOKENS.replace("\n", "\n    ")
    project.write("cards.yaml", f"format: 1\ngames:\n  g:\n    rulebook: rules.md{pieces}")
    cardmill("build", "--origin", "10,20", "--gap", "4")
    text = project.pdf("rules.pdf").text(0)
    assert "pre-cut sheets of 4 x 6" in text and "solid lines" not in text
    project.edit("cards.yaml", "count: 3", "count: 4")
    cardmill("build", "--changed")
    labels = cells(2, 1, (10, 20), (42.1, 42.1), (38.1, 38.1))
    assert_at(project.pdf("changed-pieces.pdf").faces(), labels)
