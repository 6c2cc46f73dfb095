"""How a kit is to be printed."""

from collections.abc import Sequence
from dataclasses import dataclass

from generator.model import Size
from generator.model.sizes import parse_length
from generator.problems import Refusal, UsageError, listed, quoted

PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
LAYOUTS = ("duplex", "fold", "fronts")
FLIPS = ("long", "short")
MARGIN = 6.35
"""What most home printers lose at worst, and the most that leaves nine poker cards on Letter."""

_WIDEST_BLEED = 20
_FARTHEST_OFFSET = 20

Length = float | str


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """Lengths are in millimetres. With no `bleed`, neighbouring cards share their cuts."""

    players: int | None = None
    paper: str = "a4"
    layout: str = "duplex"
    flip: str = "long"
    bleed: float = 0
    margin: float = MARGIN
    back_offset: tuple[float, float] = (0, 0)
    low_ink: bool = False

    @classmethod
    def checked(
        cls,
        *,
        players: int | None = None,
        paper: str = "a4",
        layout: str = "duplex",
        flip: str = "long",
        bleed: Length = 0,
        margin: Length = MARGIN,
        back_offset: Length | Sequence[Length] = (0, 0),
        low_ink: bool = False,
    ) -> "PrintOptions":
        """From values as a person gives them."""
        return cls(
            players=players,
            paper=one_of("paper", paper, list(PAPERS)),
            layout=one_of("layout", layout, LAYOUTS),
            flip=one_of("flip", flip, FLIPS),
            bleed=checked_bleed(bleed),
            margin=_length("margin", margin, 0, 1000),
            back_offset=_offset(back_offset),
            low_ink=low_ink,
        )

    @property
    def page(self) -> Size:
        return PAPERS[self.paper]

    @property
    def printable(self) -> Size:
        return Size(*(max(side - 2 * self.margin, 0) for side in self.page))

    @property
    def paper_name(self) -> str:
        return self.paper.capitalize()

    def room(self) -> str:
        return (
            f"{self.paper_name} paper is {self.page}, and a margin of {self.margin:g} mm leaves "
            f"{self.printable}"
        )


def one_of(name: str, value: str, choices: Sequence[str]) -> str:
    if value.lower() not in choices:
        raise UsageError(f"There is no {name} {quoted(value)}. Choose {listed(choices, 'or')}.")
    return value.lower()


def checked_bleed(value: Length) -> float:
    return _length("bleed", value, 0, _WIDEST_BLEED)


def _length(name: str, value: Length, least: float, most: float) -> float:
    try:
        millimetres = parse_length(value) if isinstance(value, str) else float(value)
    except Refusal as refusal:
        raise UsageError(f"The {name}: {refusal}") from None
    if not least <= millimetres <= most:
        raise UsageError(f"The {name} is {millimetres:g} mm. Keep it from {least} to {most} mm.")
    return millimetres


def _offset(value: Length | Sequence[Length]) -> tuple[float, float]:
    if isinstance(value, str):
        value = value.split(",")
    parts = value if isinstance(value, Sequence) else [value]
    if len(parts) not in (1, 2):
        raise UsageError('Give the back offset as right,down in millimetres, like "1.5,-0.5".')
    lengths = [_length("back offset", part, -_FARTHEST_OFFSET, _FARTHEST_OFFSET) for part in parts]
    if len(lengths) == 1:
        return lengths[0], 0.0
    return lengths[0], lengths[1]
