"""Seeded kits of pieces. Only `random()` is used, since its sequence is fixed across Pythons."""

import random


def random_kit(seed):
    """Print options, and each piece as (width, height, copies, two-sided)."""
    draw = random.Random(seed).random

    def pick(*choices):
        return choices[int(draw() * len(choices))]

    options = {"paper": pick("a4", "letter"), "bleed": pick(0, 0, 3), "margin": pick(6.35, 0, 12)}
    pieces = []
    for _ in range(pick(1, 2, 3, 5, 8)):
        longest, most = pick((30, 60), (70, 25), (150, 9), (290, 3))
        width, height = (round(8 + draw() * (longest - 8), 1) for _ in "xy")
        pieces.append((width, height, 1 + int(draw() * most), draw() < 0.3))
    return options, pieces
