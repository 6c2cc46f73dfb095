import pytest
from PIL import Image, ImageChops

from tests.support.pdfs import near
from tests.support.projects import svg

GRADIENTS = """
<linearGradient id="a"><stop stop-color="#f00"/><stop offset="1" stop-color="#0f0"/></linearGradient>
<linearGradient id="b" x2="0" y2="1"><stop stop-color="#00f" stop-opacity="0"/><stop offset="1" stop-color="#00f"/></linearGradient>
<rect width="{{ width }}" height="{{ height }}" fill="url(#a)"/>
<rect width="{{ width }}" height="{{ height }}" fill="url(#b)" opacity="0.7"/>
"""  # noqa: E501


def pieces(project, listed, *options, cards=1):
    project.deck(f"- {{name: Hen, count: {cards}}}", game=f"pieces: {{{listed}}}").build(*options)
    return project.pdf("pieces.pdf")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("width", "height", "tiles"), [(380, 260, 3), (500, 360, 4)])
def test_tiles_join_into_the_whole_board(project, paper, width, height, tiles):
    project.write("templates/board.svg", svg(GRADIENTS, "grey"))
    pdf = pieces(
        project, f"board: {{size: {width} x {height} mm, front: board.svg}}", "--paper", paper
    )
    assert len(pdf) <= tiles
    joined = None
    for number, tile in enumerate(pdf.faces(), 1):
        assert f"Tile {number}" in pdf.text(tile.page)
        joined = joined or Image.new("RGB", [round(side * 2) for side in tile.box[2:]], "white")
        x, y, w, h = (at * 2 for at in tile.clip.grown(-2))
        cut_out = pdf.image(tile.page, 2).crop((x, y, x + w + 1, y + h + 1))
        joined.paste(cut_out, (round(x - tile.box.x * 2), round(y - tile.box.y * 2)))
    assert "Glue tile 2 here" in pdf.text(0)
    whole = pieces(project, f"board: {{size: {width / 4} x {height / 4} mm, front: board.svg}}")
    expected = whole.image(whole.faces()[0], 8).resize((width * 2, height * 2))
    wrong = ImageChops.difference(joined.rotate(tile.turn, expand=True), expected).convert("L")
    inside = wrong.crop((4, 4, width * 2 - 4, height * 2 - 4))
    assert sum(inside.histogram()[8:]) < 0.004 * inside.width * inside.height  # the seams' marks


def test_a_round_token_is_true_to_size_with_round_bleed(project):
    project.write("templates/coin.svg", svg("", "red"))
    pdf = pieces(project, "coin: {size: 20 mm, shape: circle, front: coin.svg, count: 3}")
    assert [face.box[2:] for face in pdf.faces()] == [pytest.approx((20, 20), abs=0.01)] * 3
    box = pdf.faces()[0].box
    assert near(pdf.colour(0, box.x - 1, box.y + 10), (255, 0, 0))
    assert near(pdf.colour(0, box.x, box.y), (255, 255, 255))


def test_a_two_sided_token_folds_onto_its_own_back(project):
    for side in ("heads", "tails"):
        project.write(
            f"templates/{side}.svg",
            svg(f'<text x="3" y="9" font-size="3">{side} {{{{ piece.n }}}}</text>'),
        )
    pdf = pieces(
        project, "coin: {size: 25 x 15 mm, front: heads.svg, back: tails.svg, each: {n: [1, 2]}}"
    )
    faces = {pdf.text(face): face for face in pdf.faces()}
    folds = set()
    for n in (1, 2):
        front, back = faces[f"heads {n}"], faces[f"tails {n}"]
        assert (front.turn, back.turn, back.box.x) == (0, 180, pytest.approx(front.box.x))
        folds.add(round(front.box.bottom + back.box.y, 2))
    assert len(folds) == 1


def test_a_piece_too_large_to_fold_prints_both_sides(project):
    pdf = pieces(project, "mat: {size: 180 x 250 mm, back: token.svg}")
    assert len(pdf.faces()) == len(pdf) == 2


def test_a_box_grows_with_its_cards_and_their_stock(project):
    def girth(cards, stock=""):
        project.write(
            "templates/plain.svg",
            '{% extends "box.svg" %}{% block front %}'
            '<text y="30" font-size="3" x="9">deep {{ box.depth }} mm</text>{% endblock %}',
        )
        pdf = pieces(project, f"box: {{shape: box, front: plain.svg{stock}}}", cards=cards)
        return float(pdf.text(0).split("deep ")[1].split()[0])

    assert girth(50) == pytest.approx(50 * 0.32 + 1.5)
    assert girth(50, ", stock: 0.6 mm") == pytest.approx(50 * 0.6 + 1.5)


def test_a_box_is_printed_only_inside_its_net(project):
    pdf = pieces(project, "box: {shape: box, colour: red}", cards=60)
    [net] = pdf.faces()
    assert near(pdf.colour(net, 40, 5), (255, 0, 0))
    assert near(pdf.colour(net, 140, 5), (255, 255, 255))
