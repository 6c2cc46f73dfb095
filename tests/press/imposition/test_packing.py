"""Few sheets, with each piece's copies together. A face is just a name here."""

import itertools
import json
from pathlib import Path

import pytest

from generator.model import Size
from generator.press.imposition.page import around
from generator.press.imposition.piece_packing import Pieces, PieceSheets, fewest_sheets
from generator.press.options import PrintOptions
from generator.render.graphics.cut_shape import Trim
from tests.press.imposition.random_kits import random_kit
from tests.press.imposition.test_geometry import SLIGHT, overlap, within_margin

SHEETS_BEFORE = json.loads(Path(__file__).with_name("sheets_in_0_1_0.json").read_text())
"""What cardmill 0.1.0 took for `random_kit(0)`, `random_kit(1)` and so on."""

every_paper = pytest.mark.parametrize("paper", ["a4", "letter"])


def packed(pieces, **options):
    sheets = PieceSheets(PrintOptions(**options))
    for kind, (width, height, copies, two_sided) in enumerate(pieces):
        pairs = [
            ((kind, n, "front"), (kind, n, "back") if two_sided else None) for n in range(copies)
        ]
        sheets.add(Pieces("piece", Trim(Size(width, height)), pairs))
    return sheets.pages()


def sheets_with(pages, *kinds):
    return sum(any(slot.face[0] in kinds for slot in page.slots) for page in pages)


def can_be_cut_apart(boxes):
    """By straight cuts from edge to edge."""
    if len(boxes) < 2:
        return True
    for axis in (0, 1):
        ordered, reach = sorted(boxes, key=lambda box: box[axis]), 0
        for at, box in enumerate(ordered):
            if at and box[axis] >= reach - SLIGHT:
                return can_be_cut_apart(ordered[:at]) and can_be_cut_apart(ordered[at:])
            reach = max(reach, box[axis] + box[axis + 2])
    return False


@every_paper
@pytest.mark.parametrize("size", [(95, 135), (135, 95)])
def test_eight_large_pieces_take_four_sheets(paper, size):
    assert len(packed([(*size, 8, False)], paper=paper)) <= 4


@every_paper
@pytest.mark.parametrize("large", [(95, 135), (150, 200), (140, 130)])
@pytest.mark.parametrize("sticker", [(20, 20), (25, 15), (10, 40)])
def test_stickers_stay_together_and_add_no_sheet(paper, large, sticker):
    pages = packed([(*sticker, 12, False), (*large, 8, False)], paper=paper)
    assert sheets_with(pages, 0) == 1
    assert len(pages) == len(packed([(*large, 8, False)], paper=paper))


def test_stickers_lie_in_one_patch_of_their_sheet():
    pages = packed([(20, 20, 12, False), (95, 135, 8, False)])
    patch = around([slot.clip for page in pages for slot in page.slots if slot.face[0] == 0])
    assert patch.width * patch.height < 16 * 26 * 26


def test_stickers_that_are_each_a_piece_of_their_own_stay_together():
    pages = packed([(20, 20, 1, False)] * 12 + [(150, 200, 8, False)])
    assert (len(pages), sheets_with(pages, *range(12))) == (8, 1)


def test_pieces_are_turned_into_the_room_beside_upright_ones():
    assert len(packed([(40, 100, 9, False)])) == 1


def test_a_piece_is_split_only_to_save_a_sheet_and_then_as_little_as_can_be():
    pages = packed([(25, 15, 12, False), (170, 130, 8, False)])
    assert (len(pages), sheets_with(pages, 0)) == (4, 2)


def test_a_piece_that_fills_the_room_exactly_is_placed():
    assert len(packed([(193.3, 272.3, 2, False), (272.3, 193.3, 1, False)])) == 3


def test_random_kits_are_whole_apart_and_on_no_more_sheets_than_ever():
    total = 0
    for seed, before in enumerate(SHEETS_BEFORE):
        options, pieces = random_kit(seed)
        pages, chosen = packed(pieces, **options), PrintOptions(**options)
        total += len(pages)
        floor = sum(fewest_sheets(Size(w, h), n * (1 + two), chosen) for w, h, n, two in pieces)
        assert floor - SLIGHT <= len(pages) <= before, seed
        shared = [page for page in pages if not page.captions]
        faces = [slot.face for page in shared for slot in page.slots]
        assert len(faces) == len(set(faces)), seed
        faces += {page.slots[0].face for page in pages if page.captions}
        assert len(faces) == sum(n * (1 + two) for _, _, n, two in pieces), seed
        for page in shared:
            clips = [slot.clip for slot in page.slots]
            assert all(within_margin(clip, chosen) for clip in clips), seed
            assert not any(overlap(*pair) for pair in itertools.combinations(clips, 2)), seed
            assert can_be_cut_apart(clips), seed
            for slot in page.slots:
                size = Size(*pieces[slot.face[0]][:2])
                assert slot.box[2:] == pytest.approx(size.turned() if slot.turn % 180 else size)
    assert total < 0.95 * sum(SHEETS_BEFORE)
