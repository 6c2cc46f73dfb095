"""Card sheets, read back from the real PDF."""

import pytest

from tests.support.pdfs import near
from tests.support.projects import cardmill, svg

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
CORNER = '<rect width="10" height="10" fill="{}"/>'


def numbered(project, cards, deck="back: back.svg", game=""):
    """Each face says which it is, and has a red or blue square at its top left."""
    label = '<text x="6" y="20" font-size="4">{} {{{{ card.n }}}}</text>'
    project.write("templates/back.svg", svg(CORNER.format("blue") + label.format("back")))
    listed = f"- {{each: {{n: {list(range(cards))}}}}}" if isinstance(cards, int) else cards
    return project.deck(listed, CORNER.format("red") + label.format("front"), deck=deck, game=game)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("size", "millimetres"),
    [
        ("poker", (63.5, 88.9)),
        ("mini-euro", (44, 67)),
        ("tarot", (69.85, 120.65)),
        ("2 x 3.5 in", (50.8, 88.9)),
    ],
)
def test_pages_and_cards_are_true_to_size(project, paper, size, millimetres):
    pdf = project.deck(deck=f"size: {size}").build("--paper", paper)
    assert pdf.size() == pytest.approx(PAPERS[paper], abs=0.01)
    [card] = pdf.faces()
    assert sorted(card.box[2:]) == pytest.approx(millimetres, abs=0.01)
    assert pdf.pdf.Root.ViewerPreferences.PrintScaling == "/None"


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("bleed", [0, 3])
def test_each_back_is_behind_its_own_front_and_upright(project, paper, flip, bleed):
    pdf = numbered(project, 10).build("--paper", paper, "--flip", flip, "--bleed", bleed)
    width, height = PAPERS[paper]
    assert len(pdf) == 4
    seen = []
    for page in (0, 2):
        backs = {pdf.text(back): back for back in pdf.faces(page + 1)}
        for front in pdf.faces(page):
            seen.append(pdf.text(front))
            back = backs.pop(seen[-1].replace("front", "back"))
            x, y, w, h = front.box
            behind = (width - x - w, y) if flip == "long" else (x, height - y - h)
            assert back.box == pytest.approx((*behind, w, h), abs=0.01)
            assert back.turn == (-front.turn if flip == "long" else 180 - front.turn) % 360
        assert not backs
    assert seen == [f"front {n}" for n in range(10)]
    assert near(pdf.colour(front, 5, 5), (255, 0, 0))
    assert near(pdf.colour(back, 5, 5), (0, 0, 255))


def test_nine_cards_make_one_sheet_and_no_back_page(project):
    assert len(project.deck("- {name: Hen, count: 9}").build()) == 1


def test_a_lone_back_is_behind_its_own_card(project):
    pdf = numbered(
        project, "- {each: {n: [1, 2, 3, 4]}}\n- {n: 5, back: back.svg}", deck=""
    ).build()
    [fifth] = [face for face in pdf.faces(0) if pdf.text(face) == "front 5"]
    [back] = pdf.faces(1)
    assert (back.box.x, back.box.y) == pytest.approx((210 - fifth.box.right, fifth.box.y), abs=0.01)


def test_decks_of_two_sizes_keep_duplex_pages_in_step(project):
    numbered(project, 2)
    project.edit(
        "cards.yaml",
        "    decks:\n",
        "    decks:\n      small: {size: mini-us, front: front.svg, cards: [{n: 7}]}\n",
    )
    pdf = project.build()
    assert [[pdf.text(face) for face in pdf.faces(page)] for page in range(4)] == [
        ["front 7"],
        [],
        ["front 0", "front 1"],
        ["back 0", "back 1"],
    ]
    assert sorted(pdf.faces(0)[0].box[2:]) == pytest.approx([41, 63], abs=0.01)


def test_cards_with_the_same_back_lie_together(project):
    project.write("templates/back.svg", svg("", "{{ card.side }}"))
    cards = "- {name: A, side: red}\n- {name: B, side: blue}\n- {name: C, side: red}"
    pdf = project.deck(cards, deck="back: back.svg").build()
    assert [pdf.text(face) for face in pdf.faces(0)] == ["A", "C", "B"]


def test_the_fold_layout_has_backs_beside_fronts(project):
    pdf = numbered(project, 5).build("--layout", "fold")
    assert len(pdf) == 2
    faces = {pdf.text(face): face for face in pdf.faces()}
    for n in range(5):
        front, back = faces[f"front {n}"], faces[f"back {n}"]
        assert front.page == back.page
        assert (back.box.x, back.box.y) == pytest.approx(
            (210 - front.box.right, front.box.y), abs=0.01
        )
        assert back.turn == -front.turn % 360


def test_fronts_only_warns_if_the_backs_are_part_of_the_game(project):
    assert numbered(project, 2).build("--layout", "fronts").texts() == ["front 0", "front 1"]
    assert "6 different backs" in numbered(project, 6).warnings("--layout", "fronts")


def test_the_back_offset_moves_only_the_backs(project):
    front, back = numbered(project, 1).build().faces()
    same, moved = project.build("--back-offset", "1.5,-2").faces()
    assert same.box == front.box
    assert (moved.box.x - back.box.x, moved.box.y - back.box.y) == pytest.approx(
        (1.5, -2), abs=0.01
    )


def test_shared_cuts_have_bleed_only_where_there_is_no_neighbour(project):
    cards = "- {colour: red}\n- {colour: blue}"
    pdf = project.deck(cards, svg("", "{{ card.colour }}")).build()
    red, blue = (face.box for face in pdf.faces())
    assert red.right == pytest.approx(blue.x, abs=0.001)
    middle = red.y + 40
    assert near(pdf.colour(0, red.x - 2, middle), (255, 0, 0))
    assert near(pdf.colour(0, red.right - 1, middle), (255, 0, 0))
    assert near(pdf.colour(0, blue.right + 2, middle), (0, 0, 255))
    assert near(pdf.colour(0, blue.right + 4, middle), (255, 255, 255))


@pytest.mark.parametrize("paper", PAPERS)
def test_a_full_sheet_has_cut_marks_a_label_and_a_ruler(project, paper):
    pdf = project.deck("- {name: Hen, count: 9}", game="title: Salt & Pepper").build(
        "--paper", paper
    )
    for words in ("Sheet 1 of 1", "Salt & Pepper", "50 mm"):
        assert words in pdf.text(0)
    page, corner = pdf.image(0, 10).convert("L"), pdf.faces()[4].box
    for x, y in ((corner.x + 0.6, corner.y), (pdf.faces()[0].box.x - 5, corner.y)):
        assert page.crop((x * 10 - 2, y * 10 - 2, x * 10 + 2, y * 10 + 2)).getextrema()[0] < 160


def test_players_prints_only_what_they_need(project):
    cards = (
        "- {name: Hen, count: 1 per player}\n- {name: Fox, count: {2 players: 0, 3-4 players: 1}}"
    )
    front = '<text x="6" y="20" font-size="4">{{ card.name }} {{ only_for }}</text>'
    project.deck(cards, front, game="players: 2-4")
    assert project.build().texts() == ["Hen", "Hen", "Hen 3-4", "Hen 4", "Fox 3-4"]
    assert project.build("--players", 2).texts() == ["Hen", "Hen"]
    assert "Choose 2, 3 or 4" in cardmill("build", "--players", 5, status=2).err


def test_a_face_is_stored_once_and_every_font_is_embedded(project):
    pdf = project.deck("- {name: Hen, count: 30}\n- {name: Hen, unused: 1}").build()
    assert len(pdf.faces()) == 31
    assert len({face.form for face in pdf.faces()}) == 1
    assert pdf.fonts() and all(pdf.fonts().values())


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        ("220 x 300 mm", [], ["220 x 300 mm", "210 x 297 mm"]),
        ("poker", ["--margin", 90], ["63.5 x 88.9 mm", "margin of 90 mm leaves 30 x 117 mm"]),
        ("150 x 200 mm", ["--layout", "fold"], ["beside its back", "--layout duplex"]),
    ],
)
def test_a_card_that_does_not_fit_gives_the_sizes(project, size, options, words):
    message = numbered(project, 1, deck=f"size: {size}\nback: back.svg").errors(*options)
    assert message.startswith("cards.yaml:5: g > d:")
    assert all(part in message for part in words)


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--paper", "a2", "a4, letter, a3, legal or tabloid"),
        ("--layout", "x", "duplex, separate, fold or fronts"),
        ("--bleed", "-1", "from 0 to 20"),
        ("--margin", "wide", "not a length"),
        ("--back-offset", "1,2,3", "right,down"),
    ],
)
def test_a_wrong_option_says_what_is_right(project, option, value, words):
    project.deck()
    assert words in cardmill("build", option, value, status=2).err
