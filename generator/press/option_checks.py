"""Reads the value of each print option as a person types it, or says how to write it."""

import re
from collections.abc import Callable, Sequence

from generator.model import Size
from generator.model.sizes import PAPERS, SMALLEST_SIDE, parse_length, parse_size
from generator.problems import Refusal, UsageError, listed, quoted

_FARTHEST_OFFSET = 20
_PAPER_SIDES = (50, 2000)
_MOST_CELLS = _PAPER_SIDES[1] // SMALLEST_SIDE

Length = float | str
Lengths = Length | Sequence[Length]


def length_of(noun: str, least: float, most: float) -> Callable[[Length], float]:
    """A check that takes a length, and gives it in millimetres."""

    def check(value: Length) -> float:
        try:
            length = parse_length(value) if isinstance(value, str) else float(value)
        except Refusal as refusal:
            raise UsageError(f"The {noun}: {refusal}") from None
        if not least <= length <= most:
            raise UsageError(f"The {noun} is {length:g} mm. Keep it from {least} to {most} mm.")
        return length

    return check


def checked_paper(value: str) -> str:
    """The name of the paper, or its size in millimetres."""
    name = value.strip().lower()
    if name in PAPERS:
        return name
    if not re.search(r"\d.*[x×]", name):
        raise UsageError(
            f"There is no paper {quoted(value)}. Choose {listed(PAPERS, 'or')}, or measure it: "
            '"330 x 480 mm".'
        )
    try:
        size = parse_size(name)
    except Refusal:
        size = Size(0, 0)
    least, most = _PAPER_SIDES
    if min(size) < least or max(size) > most:
        raise UsageError(
            f'The paper {quoted(value)} cannot be used. Write it like "330 x 480 mm" or '
            f'"13 x 19 in", and keep each side from {least} to {most:,} mm.'
        )
    return next((name for name, known in PAPERS.items() if known == size), measured(size))


def measured(size: Size) -> str:
    return f"{size.width:g} x {size.height:g} mm"


def checked_offset(value: Lengths) -> tuple[float, float]:
    if isinstance(value, str):
        value = value.split(",")
    parts = value if isinstance(value, Sequence) else [value]
    if len(parts) not in (1, 2):
        raise UsageError('Give the back offset as right,down in millimetres, like "1.5,-0.5".')
    check = length_of("back offset", -_FARTHEST_OFFSET, _FARTHEST_OFFSET)
    return check(parts[0]), check(parts[1]) if len(parts) == 2 else 0.0


def checked_grid(value: str | Sequence[int]) -> str | None:
    """Columns by rows, written like "2x5"."""
    if _is_none(value):
        return None
    text = "x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[x×*,]\s*([0-9]{1,9})\s*", text.lower())
    if not found or not all(1 <= int(count) <= _MOST_CELLS for count in found.groups()):
        raise UsageError(
            f'The grid {quoted(text)} cannot be used. Write it as columns by rows, like "2x5", '
            f"with each from 1 to {_MOST_CELLS}."
        )
    return f"{int(found[1])}x{int(found[2])}"


def pair_of(noun: str, form: str) -> Callable[[Lengths], tuple[float, float] | None]:
    """A check that takes two lengths, or one for both. As in a size, a last unit serves both."""
    check = length_of(noun, 0, _PAPER_SIDES[1])

    def check_pair(value: Lengths) -> tuple[float, float] | None:
        if _is_none(value):
            return None
        if isinstance(value, str):
            value = value.lower().split(",")
            unit = re.search(r'cm|in|"|pt', value[-1])
            if unit and re.fullmatch(r"[\s\d.]+", value[0]):
                value[0] += unit[0]
        parts = value if isinstance(value, Sequence) else [value]
        if len(parts) not in (1, 2):
            raise UsageError(f"Give the {noun} as {form}. Write decimals with a point.")
        return check(parts[0]), check(parts[-1])

    return check_pair


def _is_none(value: object) -> bool:
    """Whether it is the word that undoes an option of an earlier build."""
    return isinstance(value, str) and value.strip().lower() == "none"
