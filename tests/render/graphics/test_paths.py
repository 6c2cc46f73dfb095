import math

import pytest

from generator.render.graphics.paths import path_bounds, path_length, path_polylines

CIRCLE = "M0 10a10 10 0 1120 0 10 10 0 11-20 0z"


@pytest.mark.parametrize(
    ("d", "bounds", "length"),
    [
        ("M1 2h3v4z", (1, 2, 3, 4), 12),
        (CIRCLE, (0, 0, 20, 20), 20 * math.pi),
        ("M0 0Q5 10 10 0", (0, 0, 10, 5), 14.789),
        ("M1.5e-007 0L3e+000,4.", (0, 0, 3, 4), 5),
        ("M0 0A0 0 0 0 0 3 4", (0, 0, 3, 4), 5),
        ("M0 0h3m0 9h3", (0, 0, 6, 9), 6),
        ("M0 0L3 4L50", (0, 0, 3, 4), 5),
    ],
)
def test_a_path_is_measured(d, bounds, length):
    assert path_bounds(d) == pytest.approx(bounds, abs=0.01)
    assert path_length(d) == pytest.approx(length, rel=0.002)


@pytest.mark.parametrize("d", ["", "none", "M5 5", "M5 5 L50", "L1 1 2 2"])
def test_a_path_that_draws_nothing_has_no_bounds(d):
    assert (path_bounds(d), path_length(d), path_polylines(d)) == (None, 0, ())


def test_a_line_after_a_closed_subpath_starts_another():
    assert path_polylines("M0 0h1v1zl2 2") == (((0, 0), (1, 0), (1, 1), (0, 0)), ((0, 0), (2, 2)))
