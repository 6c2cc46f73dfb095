"""The version stands in the margin of every sheet, and causes no reprint."""

import pytest

from tests.support.pdfs import Placed
from tests.support.projects import cardmill, svg

ABOUT = "about: {version: 1.10}"


def built(project, name, *options):
    cardmill("build", *options)
    return project.pdf(name)


def meet(one, other):
    return (
        one.x < other.right
        and other.x < one.right
        and one.y < other.bottom
        and other.y < one.bottom
    )


def assert_stamped(pdf, backs=()):
    """Every page has it, clear of what is cut out. A front's is within a printer's reach."""
    for page in range(len(pdf)):
        assert pdf.text(page).count("Version 1.10") == 1
        version = pdf.place_of(page, "Version 1.10")
        if page not in backs:
            width, height = pdf.size(page)
            assert min(version.x, version.y, width - version.right, height - version.bottom) > 4
        for face in pdf.faces(page):
            if meet(version, face.clip):
                assert page not in backs and not meet(version.grown(0.5), face.box)


@pytest.mark.parametrize(
    ("size", "options"),
    [
        ("poker", ()),
        ("poker", ("--paper", "letter")),
        ("98 x 142 mm", ()),
        ("micro", ()),
        ("business", ("--paper", "letter")),
        ("mini-euro", ("--paper", "letter")),
    ],
)
def test_it_is_beside_the_cards_however_little_room_they_leave(project, size, options):
    project.write("templates/back.svg", svg("", "navy"))
    deck = f"size: {size}\nback: back.svg"
    project.deck("- {name: Hen, count: 24}", svg("", "tan"), deck=deck, game=ABOUT)
    assert_stamped(built(project, "cards.pdf", *options), backs=range(1, 24, 2))


@pytest.mark.parametrize("size", ["197 x 284 mm", "374 x 284 mm", "374 x 548 mm"])
def test_it_is_beside_a_piece_or_a_tile_that_fills_its_sheet(project, size):
    project.write("templates/mat.svg", svg("", "tan"))
    project.deck(game=f"{ABOUT}\npieces: {{mat: {{size: {size}, front: mat.svg}}}}")
    assert_stamped(built(project, "pieces.pdf"))


def test_no_caption_lands_behind_a_card_that_has_no_back(project):
    project.write("templates/back.svg", svg("", "navy"))
    cards = "- {name: Hen, count: 9, back: none}\n- {name: Fox, back: back.svg}"
    project.deck(cards, svg("", "tan"), game=ABOUT)
    pdf = built(project, "cards.pdf", "--paper", "letter")
    assert "Version 1.10" in pdf.text(1)
    for card in pdf.faces(0):  # the grid is centred, so each place has its mirror image
        assert pdf.text(Placed(1, (), card.box, card.box, 0)) == ""


def test_a_new_version_reprints_nothing(project):
    project.write("templates/rules.md", "One {{ page_break() }} Two")
    project.deck(game=f"{ABOUT}\nrulebook: rules.md")
    rules = built(project, "rules.pdf")
    assert ["Version 1.10" in rules.text(page) for page in range(len(rules))] == [True, True]
    project.edit("cards.yaml", "1.10", "1.11")
    cardmill("build", "--changed")
    assert not list((project.folder / "output/g").glob("changed*"))


def test_a_version_that_no_font_has_is_an_error(project):
    project.deck(game="about: {version: 第2版}")
    assert 'no font has its "第"' in project.errors()
