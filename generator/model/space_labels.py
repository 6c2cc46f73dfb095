"""What is written on a board's space, and how much of it fits.

A board is arranged before any font is read, so widths here are estimates that err on the wide
side. The renderer then fits each text to its box with the real letters.
"""

import math
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from generator.model.board_wording import AS_WRITTEN, BoardWording
from generator.model.geometry import Box
from generator.model.spaces import BoardPart, Space
from generator.model.values import BLANK, Fields, Flag, as_text, is_number
from generator.problems import shorten

SMALLEST_TEXT = 2.2
"""In millimetres: just over 6 pt."""
LINE_HEIGHT = 1.15
KEY_SWATCH, KEY_NAME_SIZE, KEY_TEXT_SIZE = 9.0, 3.5, 3.0
HEADING_SIZE = 4.0
NAMED_SPACE = 18
"""A grid's space this wide has room for its id. Smaller ones get rulers along the grid's edges."""
RULER = 4.5

NAMES = ("name", "title")
COLOURS = ("colour", "color")
PICTURES = ("art", "image")
JUMP = "go_to"
"""The field with which a space of a track sends a pawn to another, as a snake or a ladder does."""
_TEXTS = ("text", "effect")
_PLACED = (*NAMES, *COLOURS, *PICTURES, *_TEXTS, "icon")

_ICON = re.compile(r"\{(?:[\w+-]+ )?[a-z\d+-]+(?: [\d+-]+)?\}")
_WORD = re.compile(r"[\u2e80-\ua4cf\uff00-\uffef]|[^ \u2e80-\ua4cf\uff00-\uffef]+ ?")
_NUMBER = re.compile(r"[+\u2212-]?\d{1,6}")
_FEW_LETTERS = 30
_SHRINKING = (1, 0.88, 0.77, 0.67, 0.58, 0.5, 0.42, 0.35, 0)


class SpaceWords(NamedTuple):
    """A space's fields as they print. `text` has its effect, after fields such as its cost."""

    icon: str = ""
    name: str = ""
    text: str = ""


def first_of(fields: Fields, names: Collection[str]) -> str:
    return next((text for name in names if (text := as_text(fields.get(name, BLANK)))), "")


def id_size(side: float) -> float:
    """The size of the id on a grid's space, which is 0 if the space is too small for one."""
    return min(max(side / 12, SMALLEST_TEXT), 3.2) if side >= NAMED_SPACE - 0.01 else 0


def name_from(identifier: str) -> str:
    """An id as a heading: "Score track" for score-track."""
    words = identifier.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


def words_of(
    fields: Fields, unprinted: Collection[str] = (), wording: BoardWording = AS_WRITTEN
) -> SpaceWords:
    shown = {name: one for name, one in fields.items() if name not in unprinted and one != BLANK}
    names = [wording.value(shown, name) for name in NAMES if name in shown]
    details = " · ".join(_details(shown, wording))
    texts = (details, *(wording.value(shown, name) for name in _TEXTS))
    return SpaceWords(first_of(shown, ("icon",)), " · ".join(names), "\n".join(filter(None, texts)))


def title_words(
    fields: Fields,
    game_title: str,
    listed: Collection[str],
    wording: BoardWording = AS_WRITTEN,
    *,
    varied: bool,
) -> tuple[str, str]:
    """A board's title, and the `listed` fields as words to go under it.

    Boards that are `varied` by colour alone name it, for those who cannot tell colours apart.
    """
    names = [name for name in NAMES if fields.get(name, BLANK) != BLANK]
    own = (wording.value(fields, name) for name in names if as_text(fields[name]).lower() != "none")
    title = " · ".join(own) if names else wording.words(game_title)
    icon, _, text = words_of({name: fields.get(name, BLANK) for name in listed}, (), wording)
    colour = first_of(fields, COLOURS)
    if varied and colour.isalpha() and not (text or fields.get("name")) and title:
        title = f"{title} · {wording.words(name_from(colour))}"
    return f"{{{icon.strip('{}')}}} {title}" if icon else title, text


def _details(fields: Fields, wording: BoardWording) -> Iterator[str]:
    """Each other field with its value. A flag shows only its name, and only if it is true."""
    for name, value in fields.items():
        if name in _PLACED:
            continue
        if not isinstance(value, Flag):
            sign = "" if is_number(value) else ":"
            yield f"{wording.label(name)}{sign} {wording.value(fields, name)}"
        elif value:
            yield wording.label(name)


def width_of(text: str) -> float:
    """About how wide rich text is on one line, in ems."""
    return sum(map(_letter_width, _ICON.sub("\ufffc", text).replace("**", "")))


def _letter_width(letter: str) -> float:
    if letter in "iljtfrI.,:;'!|()· ":
        return 0.37
    if letter in "mwMW%@":
        return 0.98
    if ord(letter) > 0x2000:
        return 1.25
    return (0.74 if letter.isupper() else 0.6) + 0.08 * (ord(letter) > 0x370)


@lru_cache(maxsize=4096)
def _word_widths(text: str) -> list[list[float]]:
    lines = _ICON.sub("\ufffc", text).split("\n")
    return [[width_of(word) for word in _WORD.findall(line)] for line in lines]


def height_of(text: str, size: float, width: float) -> float:
    """About how tall wrapped text is. It is infinite if a word is too wide."""
    if not text:
        return 0
    room, lines = width / size + _letter_width(" "), 0
    for words in _word_widths(text):
        used, lines = 0.0, lines + 1
        for number, word in enumerate(words, 1):
            word += _letter_width(" ") * (number == len(words))
            if word > room:
                return math.inf
            if used + word > room:
                used, lines = 0, lines + 1
            used += word
    return lines * size * LINE_HEIGHT


class LabelRow(NamedTuple):
    """The `mark`, `icon`, `name` or `text` of a space. `box` is measured from the space's box."""

    role: str
    words: str
    size: float
    box: Box


class SpaceLabel(NamedTuple):
    """The rows that fit a space. Unless it is `complete`, a key must say the rest."""

    rows: tuple[LabelRow, ...]
    complete: bool


@lru_cache(maxsize=4096)
def label_for(
    words: SpaceWords, mark: str, width: float, height: float, *, always_marked: bool
) -> SpaceLabel:
    """As much as fits: all the words, then fewer, and at last the mark alone."""
    icon, name, text = words
    shown = mark if always_marked else ""
    choices = (
        (shown or ("" if icon or name else mark), icon, name, text),
        (shown or ("" if name and not mark.isdigit() else mark), icon, name, ""),
        (shown or ("" if icon and not mark.isdigit() else mark), icon, "", ""),
    )
    for choice in choices:
        if any(choice[1:]) and (rows := _stacked(choice, width, height)):
            return SpaceLabel(rows, choice[1:] == words)
    size = min(height / LINE_HEIGHT, width / (width_of(mark) or 1), 3 + min(width, height) / 5, 11)
    if not mark or size < SMALLEST_TEXT:
        return SpaceLabel((), not any(words))
    box = Box.about((width / 2, height / 2), width, size * LINE_HEIGHT)
    return SpaceLabel((LabelRow("mark", mark, size, box),), not any(words))


def _stacked(choice: tuple[str, ...], width: float, height: float) -> tuple[LabelRow, ...]:
    """The mark, icon, name and text, one under another and as large as they fit."""
    mark, icon, name, text = choice
    largest = min(1.6 + min(width, height) / 7, 7) * (1 if icon or mark or text else 1.15)
    # A few words may be tiny. Whole sentences read better in the key.
    least = SMALLEST_TEXT if len(text) <= _FEW_LETTERS else 2.6
    for share in _SHRINKING:
        size = max(largest * share, least + 0.1)
        small = max(size * 0.78, least)
        side = size * 2.3 if name or text or mark else min(width, height, 30) * max(share, 0.8)
        rows = [
            ("mark", mark, size, height_of(mark, size, width)),
            ("icon", icon, side, side if 3.5 <= side <= width else math.inf),
            ("name", name, size, height_of(name, size, width)),
            ("text", text, small, height_of(text, small, width)),
        ]
        rows = [row for row in rows if row[1]]
        top = (height - sum(row[3] for row in rows)) / 2
        if top >= -1e-9:
            placed = []
            for role, words, row_size, tall in rows:
                placed.append(LabelRow(role, words, row_size, Box(0, top, width, tall)))
                top += tall
            return tuple(placed)
    return ()


def words_on(part: BoardPart, space: Space, wording: BoardWording = AS_WRITTEN) -> SpaceWords:
    """What a space has to say. A place with no name of its own goes by its id."""
    words = words_of(space.fields, part.unprinted, wording) if space.fields else SpaceWords()
    if part.kind == "places" and not words.name:
        return words._replace(name=wording.words(space.id))
    return words


def id_and_name(space: Space) -> str:
    """A space as messages name it: "B2 (City)"."""
    name = shorten(first_of(space.fields, NAMES))
    return space.id if name in ("", space.id) else f"{space.id} ({name})"


def label_of(part: BoardPart, space: Space, wording: BoardWording = AS_WRITTEN) -> SpaceLabel:
    """What fits on a space. One on a track shows its number, unless another is its name."""
    words, mark = words_on(part, space, wording), space.mark
    if part.kind == "track" and _NUMBER.fullmatch(words.name):
        words, mark = words._replace(name=""), words.name
    width, height = round(space.box.width, 2), round(space.box.height, 2)
    return label_for(words, mark, width, height, always_marked=part.kind == "track")
