import random
import re

from generator.render.graphics.geometry import Box
from generator.render.graphics.paths import path_bounds
from generator.render.legibility.hulls import hull_of

NUMBERS = {"m": 2, "l": 4, "h": 1, "v": 2, "c": 6, "s": 4, "q": 4, "t": 2, "z": 0}


def step(chance):
    letter = chance.choice([*NUMBERS, "a"])
    numbers = [chance.randint(-40, 40) for _ in range(NUMBERS.get(letter, 2))]
    if letter == "a":
        numbers = [*chance.sample(range(1, 50), 3), *chance.choices((0, 1), k=2), *numbers]
    return chance.choice((letter, letter.upper())) + " ".join(map(str, numbers))


def test_a_hull_holds_all_of_its_path():
    chance = random.Random(1)
    for _ in range(300):
        d = "M3 4L5 6" + "".join(step(chance) for _ in range(3))
        if re.search("(?i)[cs][^a-z]*t", d):  # svgelements bends this T, and SVG does not
            continue
        hull, exact = hull_of(d).grown(1e-6), path_bounds(d)
        assert hull.x <= exact.x and exact.right <= hull.right, d
        assert hull.y <= exact.y and exact.bottom <= hull.bottom, d


def test_a_smooth_curve_swings_to_the_other_side():
    assert hull_of("M0 0q5 -4 10 0t10 0") == Box(0, -4, 20, 8)
    assert hull_of("M0 0c0 -4 10 -4 10 0t10 0") == Box(0, -4, 20, 4)


def test_straight_lines_have_their_exact_bounds():
    assert hull_of("m1 2h10v5l-2 3z") == Box(1, 2, 10, 8)
    assert hull_of("") is None
