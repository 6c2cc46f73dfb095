"""Where each kind of part puts its spaces, and which of them are neighbours."""

import math
from itertools import combinations, pairwise

import pytest
from shapely import LineString, Point, Polygon

from tests.loading.sections.boards.boards import board, part, write
from tests.support.projects import cardmill


def centre(space):
    return space.x, space.y


def sharing_a_side(spaces):
    shapes = {name: Polygon(space.outline) for name, space in spaces.items()}
    found = {name: set() for name in spaces}
    for one, other in combinations(shapes, 2):
        assert shapes[one].intersection(shapes[other]).area < 0.05
        if shapes[one].buffer(0.02).intersection(shapes[other].exterior).length > 2:
            found[one].add(other)
            found[other].add(one)
    return found


@pytest.mark.parametrize(
    "keys",
    [
        "{grid: squares, rows: 3, columns: 4}",
        "{grid: hexagons, map: [.xxx, xx.x, xxxx]}",
        "{grid: pointed hexagons, map: [.xxx, xx.x, xxxx]}",
        "{track: 0-7}",
        "{track: 1-23, columns: 5}",
        "{track: 3, path: ring}",
        "{track: 17, path: ring}",
        "{track: 8, path: border}",
        "{track: 0-30, path: border}",
        "{table: {rows: 2, columns: 3}}",
    ],
)
def test_neighbours_are_the_spaces_that_share_a_side(project, keys):
    spaces = part(project, keys).spaces
    assert {name: set(one.neighbours) for name, one in spaces.items()} == sharing_a_side(spaces)
    for space in spaces.values():
        outline = Polygon(space.outline)
        assert outline.contains(Point(centre(space)))
        assert outline.buffer(0.05).contains(Polygon(space.box.corners()))


@pytest.mark.parametrize(
    ("grid", "centres"),
    [
        ("squares", {"A1": (35, 45), "B1": (65, 45), "A2": (35, 75)}),
        ("hexagons", {"A1": (37.32, 45), "B1": (63.3, 60), "A2": (37.32, 75)}),
        ("pointed hexagons", {"A1": (35, 47.32), "B1": (65, 47.32), "A2": (50, 73.3)}),
    ],
)
def test_a_grid_starts_at_its_corner(project, grid, centres):
    spaces = part(
        project, f"{{grid: {grid}, rows: 2, columns: 2, space: 3 cm, at: [20, 30]}}"
    ).spaces
    for name, expected in centres.items():
        assert centre(spaces[name]) == pytest.approx(expected, abs=0.01)
    assert (spaces["A2"].row, spaces["A2"].column) == (2, 1)


def test_a_grid_with_no_space_fills_its_room(project):
    box = (
        board(project, "size: A3\nparts: {p: {grid: squares, rows: 8, columns: 8}}").parts["p"].box
    )
    assert 270 < box.width == box.height < 297


def test_a_grid_may_fill_its_board_to_the_cut(project):
    keys = "size: 90 mm\nparts: {p: {grid: squares, rows: 3, columns: 3, space: 30 mm}}"
    assert board(project, keys).parts["p"].box == pytest.approx((0, 0, 90, 90))


@pytest.mark.parametrize("path", ["ring", "border"])
def test_a_loop_runs_clockwise_and_closes(project, path):
    track = part(project, f"{{track: 0-50, path: {path}}}")
    assert list(track.spaces) == [str(number) for number in range(51)]
    assert track.is_loop and track.spaces["0"].neighbours == ("50", "1")
    # With y downwards, clockwise on paper is anticlockwise to shapely.
    assert Polygon(map(centre, track.spaces.values())).exterior.is_ccw


@pytest.mark.parametrize(
    ("track", "names"),
    [
        ("3", {"1": "", "2": "", "3": ""}),
        ("1 to -1", {"1": "", "0": "", "-1": ""}),
        ("{from: 4, to: 5}", {"4": "", "5": ""}),
        ("[Go, {name: Mud, count: 2}, {}]", {"1": "Go", "2": "Mud", "3": "Mud", "4": ""}),
        ("road.csv", {"0": "Go", "1": "", "2": "Well"}),
    ],
)
def test_a_track_is_numbers_a_list_or_a_file(project, track, names):
    project.write("road.csv", "Number;Name\n0;Go\n1;\n2;Well\n")
    spaces = part(project, f"{{track: {track}}}").spaces
    assert {name: space.fields.get("name", "") for name, space in spaces.items()} == names


@pytest.mark.parametrize(
    ("column", "ids", "kept"), [("123", "123", False), ("012", "012", False), ("245", "123", True)]
)
def test_a_first_column_that_counts_the_rows_numbers_the_spaces(project, column, ids, kept):
    rows = "{},Go,\n{},,\n{},Well,Drink.\n".format(*column)
    project.write("road.csv", f"Square,Name,Effect\n{rows}")
    spaces = part(project, "{track: road.csv}").spaces
    assert "".join(spaces) == ids
    assert all(("square" in space.fields) == kept for space in spaces.values())


def test_slots_are_as_large_as_what_they_hold(project):
    made = board(project, "parts: {a: {slots: 2, holds: goods}, b: {slots: [Pot], holds: coin}}")
    card, coin = (Polygon(made.parts[name].spaces["1"].outline) for name in "ab")
    left, top, right, bottom = card.bounds
    assert (right - left, bottom - top) == pytest.approx((65.5, 90.9))
    assert coin.area == pytest.approx(math.pi * 11**2, rel=0.01)


def test_places_stay_where_they_were_put_and_routes_go_round_others(project):
    towns = part(
        project,
        "{places: {Aden: {at: [40, 30]}, Basra: [100, 30], Sur: {at: [160, 30], size: 2}}, "
        "routes: [{between: [Aden, Sur], cost: 3}, {between: [Basra, Sur]}]}",
    )
    assert centre(towns.spaces["Aden"]) == pytest.approx((40, 30))
    assert towns.spaces["Sur"].neighbours == ("Aden", "Basra")
    assert towns.spaces["Sur"].fields == {"size": 2}
    far, _ = towns.routes
    assert (far.between, far.fields) == (("Aden", "Sur"), {"cost": 3})
    assert not LineString(far.points).intersects(Polygon(towns.spaces["Basra"].outline))


def test_a_layout_says_which_part_lies_where(project):
    parts = board(
        project,
        """
        size: A3
        layout: |
          help  help
          cards land
        parts:
          land: {grid: hexagons, rows: 4, columns: 4}
          road: {track: 40, path: border}
          cards: {slots: 2, holds: goods}
          help: {text: Trade.}
        """,
    ).parts
    land, road, cards, words = (one.box for one in parts.values())
    assert words.bottom < min(cards.y, land.y) and cards.right < land.x
    assert all(road.grown(-12).has_room_for(box) for box in (land, cards, words))


def test_parts_with_no_at_find_room_round_those_with_one(project):
    made = board(
        project,
        """
        size: 300 x 200 mm
        parts:
          land: {grid: squares, rows: 4, columns: 4, at: [10, 20]}
          cards: {slots: 1, holds: goods}
          ring: {track: 12, path: ring}
        """,
    )
    boxes = [one.box for one in made.parts.values()]
    assert boxes[0][:2] == (10, 20) and boxes[0].width > 120
    assert not any(one.overlaps(other) for one, other in pairwise(boxes + boxes[:1]))


def test_a_part_may_lie_inside_a_ring(project):
    ring = "{track: 16, path: ring, space: 20 mm, at: [10, 10]}"
    assert board(project, f"parts: {{r: {ring}, pot: {{slots: 1, holds: coin, at: [60, 60]}}}}")


@pytest.mark.parametrize(
    ("size", "slots", "expected"),
    [("A4", 2, (210, 297)), ("a4 landscape", 2, (297, 210)), ("A4", 4, (297, 210))],
)
def test_a_paper_is_upright_unless_it_must_turn(project, size, slots, expected):
    keys = f"size: {size}\nparts: {{p: {{slots: {slots}, columns: 4, holds: goods}}}}"
    assert board(project, keys).size == expected


def test_validate_gives_the_spaces(project):
    write(
        project,
        """
        parts:
          land: {grid: squares, space: 20 mm, at: [10, 10], map: F .,
                 legend: {F: {wet: true, n: 2}}}
          help: {text: Trade.}
        """,
    )
    space = {"id": "A1", "x": 20, "y": 20, "neighbours": [], "fields": {"wet": True, "n": 2}}
    boards = cardmill("validate", "--json").json["games"]["g"]["boards"]
    assert boards == {"b": {"land": [space], "help": []}}
