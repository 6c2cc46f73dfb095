"""The small print in a sheet's margins."""

from generator.model.sizes import MM_PER_POINT
from generator.render import FontBook, ProseLine, ProseLook, Typesetter

_LOOK = ProseLook(6.5)
_BASELINE_BELOW_MIDDLE = 0.3
"""In ems."""


class CaptionFont:
    """Sets captions, in any script that the project's fonts have."""

    def __init__(self, fonts: FontBook) -> None:
        self._typesetter = Typesetter(fonts)
        self._lines: dict[str, ProseLine] = {}

    def can_print(self, text: str) -> bool:
        return text in self._lines or self._typesetter.can_print(text)

    def width(self, text: str) -> float:
        """The text's width in millimetres."""
        return self._line(text).width * MM_PER_POINT

    def centred(self, text: str) -> tuple[ProseLine, float, float]:
        """The text's line, and where it starts if it is centred on the origin, in points."""
        line = self._line(text)
        return line, -line.width / 2, _BASELINE_BELOW_MIDDLE * _LOOK.size

    def _line(self, text: str) -> ProseLine:
        if text not in self._lines:
            self._lines[text] = self._typesetter.prose(text, _LOOK).line()
        return self._lines[text]
