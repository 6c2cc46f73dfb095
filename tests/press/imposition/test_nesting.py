import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import Polygon

from generator.model import Size
from generator.press.faces.die import fold_up_die
from generator.press.imposition.card_grid import best_places, lay_out_cards
from generator.press.imposition.nesting import nest
from generator.press.imposition.page import Outline
from generator.press.options import PrintOptions
from generator.render.graphics.cut_shape import Trim, hexagon, triangle


def flag(size):
    """Like no mirror image or turn of itself."""
    shares = [(0, 0), (1, 0.2), (0.3, 0.5), (0.3, 1), (0, 1), (0, 0)]
    return Trim(size, outline=(tuple((x * size.width, y * size.height) for x, y in shares),))


def disc(size):
    return Trim(Size(size.width, size.width), round=True)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.sampled_from([hexagon, triangle, flag, disc]),
    st.builds(Size, st.integers(20, 120), st.integers(20, 120)),
    st.sampled_from([2, 3, 10]),
)
def test_nested_shapes_keep_their_bleeds_apart_and_stay_in_the_room(make, size, bleed):
    trim = make(size)
    places = nest(trim, Size(150, 200), bleed).places
    cuts = [Polygon(Outline(trim, box, angle).rings()[0]) for box, angle in places]
    assert all(one.distance(other) > 2 * bleed - 0.03 for one, other in combinations(cuts, 2))
    assert all(box.x >= 0 and box.right < 150.01 and box.bottom < 200.01 for box, _ in places)
    across, down = (side + 2 * bleed for side in trim.size)
    assert len(cuts) >= (150 + 2 * bleed) // across * ((200 + 2 * bleed) // down)


def test_triangles_lie_head_to_tail():
    nested = nest(triangle(Size(40, 34.641)), Size(190, 40), 2)
    assert [angle for _, angle in nested.places] == [0, 180, 0, 180, 0, 180, 0]


@pytest.mark.parametrize("size", [Size(30, 70), Size(100, 45), Size(40, 40)], ids=str)
@pytest.mark.parametrize(
    ("layout", "flip"), [("duplex", "long"), ("duplex", "short"), ("fold", "long")]
)
def test_each_back_lies_exactly_behind_its_front(size, layout, flip):
    trim, options = flag(size), PrintOptions(layout=layout, flip=flip)
    places = best_places(trim, options, folded=layout == "fold")
    cards = [("front", "back")] * places.capacity
    [pages] = lay_out_cards(cards, places, options, duplex=layout == "duplex")
    backs = [slot for page in pages for slot in page.slots if slot.face == "back"]
    sideways = places.fold == "x" if places.fold else flip == "long"
    for front, back in zip(pages[0].outlines, backs, strict=True):
        [ring] = back.outline(trim.from_behind()).rings()
        turned_over = Polygon([(210 - x, y) if sideways else (x, 297 - y) for x, y in ring])
        assert turned_over.symmetric_difference(Polygon(front.rings()[0])).area < 0.01


@pytest.mark.parametrize("side", [5, 16, 60])
def test_a_dies_net_is_six_sides_and_seven_tabs_that_do_not_overlap(side):
    die = fold_up_die(side)
    trim = Trim(die.size, net=die.net)
    cut, depth = Polygon(trim.rings()[0]), min(die.tabs[0][2:])
    assert cut.bounds == pytest.approx((0, 0, *die.size))
    assert cut.area == pytest.approx(6 * side**2 + 7 * depth * (side - depth))
    assert [math.dist(*fold) for fold in trim.folds()] == pytest.approx([side] * 12)
    assert cut.is_valid
