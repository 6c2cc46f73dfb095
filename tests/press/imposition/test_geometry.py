"""Sheet geometry, without any PDF. A face is just a name here."""

import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.model import Size
from generator.press.faces.tuck_box import tuck_box
from generator.press.imposition.captions import HEIGHT, annotate
from generator.press.imposition.card_grid import best_places, lay_out_cards
from generator.press.imposition.piece_packing import Pieces, PieceSheets
from generator.press.imposition.seams import choose_tiling
from generator.press.imposition.tiles import tile
from generator.press.imposition.tiling import ChosenTiles
from generator.press.options import PrintOptions
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box, Matrix

SLIGHT = 1e-4

options = st.builds(
    PrintOptions,
    paper=st.sampled_from(["a4", "letter"]),
    flip=st.sampled_from(["long", "short"]),
    bleed=st.sampled_from([0, 1, 3, 3.175]),
    margin=st.floats(0, 15),
)
card_sizes = st.builds(Size, st.floats(20, 80), st.floats(20, 125))


def overlap(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    return across > SLIGHT and min(one.bottom, other.bottom) - max(one.y, other.y) > SLIGHT


def within_margin(box, chosen):
    room = Box(0, 0, *chosen.page).grown(SLIGHT - chosen.margin)
    return (
        room.x <= box.x
        and room.y <= box.y
        and box.right <= room.right
        and box.bottom <= room.bottom
    )


def sheets_of(size, chosen, cards, *, folded=False):
    pairs = [(("front", number), ("back", number)) for number in range(cards)]
    grid = best_places(Trim(size), chosen, folded=folded)
    return list(lay_out_cards(pairs, grid, chosen, duplex=not folded))


def assert_back_to_back(front, back, size, turn_over):
    """Turned over like a page, a card's top left corner becomes its back's top right."""
    assert back.face == ("back", front.face[1])
    for x, y in Box(0, 0, *size).corners():
        behind = (turn_over @ front.matrix(size)).apply(x, y)
        assert back.matrix(size).apply(size.width - x, y) == pytest.approx(behind, abs=SLIGHT)


@given(card_sizes, options, st.integers(1, 40), st.booleans())
def test_every_card_is_whole_true_to_size_and_inside_the_margin(size, chosen, cards, folded):
    pages = [page for sheet in sheets_of(size, chosen, cards, folded=folded) for page in sheet]
    assert len({slot.face for page in pages for slot in page.slots}) == 2 * cards
    for page in pages:
        assert page.slots
        for slot in page.slots:
            assert slot.box[2:] == pytest.approx(size.turned() if slot.turn % 180 else size)
            assert within_margin(slot.box.grown(chosen.bleed), chosen)
        assert not any(overlap(a.clip, b.box) for a, b in itertools.permutations(page.slots, 2))


@given(card_sizes, options, st.integers(1, 40))
def test_each_back_is_behind_its_front(size, chosen, cards):
    width, height = chosen.page
    turn_over = Matrix(a=-1, e=width) if chosen.flip == "long" else Matrix(d=-1, f=height)
    for fronts, backs in sheets_of(size, chosen, cards):
        for front, back in zip(fronts.slots, backs.slots, strict=True):
            assert_back_to_back(front, back, size, turn_over)


@given(card_sizes, options, st.integers(1, 20))
def test_folding_puts_each_back_behind_its_front(size, chosen, cards):
    for (page,) in sheets_of(size, chosen, cards, folded=True):
        [(_, (x, y), (x2, _))] = [line for line in page.lines if line.kind == "fold"]
        fold = Matrix(a=-1, e=2 * x) if x == x2 else Matrix(d=-1, f=2 * y)
        half = len(page.slots) // 2
        for front, back in zip(page.slots[:half], page.slots[half:], strict=True):
            assert_back_to_back(front, back, size, fold)


@given(card_sizes, options, st.integers(1, 12), st.booleans())
def test_captions_and_marks_stay_off_the_cards(size, chosen, cards, folded):
    page = sheets_of(size, chosen, cards, folded=folded)[0][0]
    page.captions = ["Sheet 1 of 2", "A rather long title for a game", "Print at actual size"]
    annotate(page, chosen.margin, lambda text: len(text) * 1.1)
    marks = [
        Box(*a, b[0] - a[0], b[1] - a[1]).through(Matrix()).grown(0.01)
        for kind, a, b in page.lines
        if kind == "mark"
    ]
    for _, (x, y), room, turn, *_ in page.notes:
        width, height = (HEIGHT, room) if turn else (room, HEIGHT)
        marks.append(Box(x - width / 2, y - height / 2, width, height))
        assert within_margin(marks[-1], chosen)
    assert not any(overlap(mark, slot.clip) for mark in marks for slot in page.slots)


@pytest.mark.parametrize(
    ("paper", "bleed", "folded", "cards"),
    [
        ("a4", 0, False, 9),
        ("letter", 0, False, 9),
        ("a4", 3, False, 8),
        ("letter", 3, False, 6),
        ("a4", 0, True, 4),
        ("letter", 0, True, 4),
    ],
)
def test_poker_cards_on_a_sheet(paper, bleed, folded, cards):
    chosen = PrintOptions(paper=paper, bleed=bleed)
    assert best_places(Trim(Size(63.5, 88.9)), chosen, folded=folded).capacity == cards


@given(st.builds(Size, st.floats(290, 900), st.floats(30, 900)), options)
def test_tiles_cover_the_piece_and_fit_the_paper(size, chosen):
    texts = [Box(size.width * n / 12, size.height * n / 12, 25, 25) for n in range(12)]
    tiling = choose_tiling(Trim(size), texts, chosen)
    pages = tile("board", Trim(size), "board", ChosenTiles(tiling), chosen)
    area = 0
    for page in pages:
        [slot] = page.slots
        shown = slot.clip.grown(-2)
        assert within_margin(shown, chosen)
        assert all(within_margin(tab, chosen) for tab in page.tabs)
        area += shown.width * shown.height
    assert area == pytest.approx(size.width * size.height)
    assert len(
        {
            (
                round(p.slots[0].box.x - p.slots[0].clip.x, 3),
                round(p.slots[0].box.y - p.slots[0].clip.y, 3),
            )
            for p in pages
        }
    ) == len(pages)


@given(
    st.lists(
        st.tuples(st.floats(5, 170), st.floats(5, 170), st.integers(1, 9), st.booleans()),
        min_size=1,
        max_size=5,
    ),
    options,
)
def test_pieces_never_overlap_and_none_is_lost(kinds, chosen):
    sheets, expected = PieceSheets(chosen), []
    for kind, (width, height, copies, two_sided) in enumerate(kinds):
        pairs = [
            (("front", kind, n), ("back", kind, n) if two_sided else None) for n in range(copies)
        ]
        sheets.add(Pieces("piece", Trim(Size(width, height)), pairs))
        expected += [face for pair in pairs for face in pair if face]
    pages = sheets.pages()
    assert sorted(slot.face for page in pages for slot in page.slots) == sorted(expected)
    for page in pages:
        assert all(within_margin(slot.box, chosen) for slot in page.slots)
        assert not any(overlap(a.clip, b.clip) for a, b in itertools.combinations(page.slots, 2))


@given(card_sizes, st.integers(1, 300), st.floats(0.1, 0.7))
def test_a_box_closes_round_its_cards(size, cards, stock):
    net = tuck_box(size, cards, stock)
    panels = net.panels
    assert panels["front"][2:] == panels["back"][2:]
    assert panels["front"].width > size.width and panels["front"].height > size.height
    assert panels["left"].width == panels["right"].width == panels["top"].height > cards * stock
    assert panels["bottom"].height + net.glued[1].height >= net.depth + 8
    assert max(panels["bottom"].height, net.glued[0].width) <= net.depth
    assert not any(
        overlap(a, b) for a, b in itertools.combinations([*panels.values(), *net.glued], 2)
    )
    assert not re.search("nan|inf", net.net.cuts)
