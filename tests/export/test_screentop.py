import pytest

from tests.export.exported import BLUE, PLAIN, export, middle, with_backs


def cell(done, card, side):
    image = done.image(card[side])
    assert image.width % card["columns"] == image.height % card["rows"] == 0
    width, height = image.width // card["columns"], image.height // card["rows"]
    row, column = divmod(card["cell"] - 1, card["columns"])
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


@pytest.mark.parametrize(("designs", "grids"), [(2, 1), (7, 1), (54, 1), (55, 2)])
def test_each_card_is_in_its_cell_of_both_grids(project, designs, grids):
    cards = "\n".join(
        f'- {{name: c{n}, colour: "#{n:02x}0080", reverse: "#00{n:02x}40"}}' for n in range(designs)
    )
    done = export(with_backs(project, cards, "size: 10 x 14 mm"), "screentop")
    assert len({card["front"] for card in done.cards}) == grids
    for n, card in enumerate(done.cards):
        assert middle(cell(done, card, "front")) == (n, 0, 128)
        assert middle(cell(done, card, "back")) == (0, n, 64)
        assert card["front"].endswith(f"-{card['columns']}x{card['rows']}.png")
        assert f"{card['front']}: {card['columns']} column" in done.result.out


def test_a_shared_back_is_one_picture(project):
    cards = "- {colour: red, reverse: blue, count: 3}\n- {colour: lime, reverse: blue}"
    done = export(with_backs(project, cards), "screentop")
    assert [(card["back"], card["shared_back"], card["quantity"]) for card in done.cards] == [
        ("d-1-back-1x1.png", True, 3),
        ("d-1-back-1x1.png", True, 1),
    ]
    assert done.colour("d-1-back-1x1.png") == BLUE


def test_each_pile_has_its_own_grid_and_back(project):
    cards = "- {colour: red, each: {number: [1, 2], reverse: [blue, red]}}"
    done = export(with_backs(project, cards, "piles: reverse"), "screentop")
    assert {(card["pile"], card["front"], card["back"]) for card in done.cards} == {
        ("blue", "d-1-fronts-2x1.png", "d-1-back-1x1.png"),
        ("red", "d-2-fronts-2x1.png", "d-2-back-1x1.png"),
    }


def test_large_pieces_get_a_grid_each_within_the_limit(project):
    mats = "pieces: {mat: {size: 600 x 450 mm, front: front.svg, each: {colour: [red, blue]}}}"
    done = export(project.deck("- {colour: red}", PLAIN, game=mats), "screentop")
    assert [card["back"] for card in done.cards[1:]] == [None, None]
    assert [done.image(card["front"]).size for card in done.cards[1:]] == [(4096, 3072)] * 2
