"""Ceilings on what a project may ask for, so that a slip or a hostile file fails at once.

Each lies well above real use. docs/safety.md lists them, and a test holds the two equal.
"""

MEGABYTE = 1_000_000

TEXT_FILE_BYTES = 20 * MEGABYTE
BINARY_FILE_BYTES = 200 * MEGABYTE
NESTING = 50
VALUES = 2_000_000
PLAYERS = 100
COPIES_OF_A_CARD = 10_000
CARDS_IN_A_GAME = 100_000
PIECE_MILLIMETRES = 3_000
PICTURE_PIXELS = 150_000_000
TEMPLATE_STEPS = 200_000
TEMPLATE_CHARACTERS = 20 * MEGABYTE
DRAWN_ELEMENTS = 500_000
DRAWING_NESTING = 200
DRAWINGS_IN_DRAWINGS = 10
