"""Recognises emoji that are joined from several characters, or that differ only in colour."""

import re

from generator.problems import Refusal

SELECTOR = "\ufe0f"
"""Follows a character to ask for its emoji form."""

_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_MODIFIER = f"[{SELECTOR}\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
EMOJI = re.compile(
    f"[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]{SELECTOR}?\u20e3"
    f"|{_PICTURE}{_MODIFIER}*(?:\u200d{_PICTURE}{_MODIFIER}*)*"
)
"""A flag, a keycap, or pictures with their skin tones and joiners."""

# In each row the emoji are in the order of the colours, and a space stands for none.
_COLOURS = (
    "#dd2e2e", "#f58a0c", "#fcd535", "#3fa644", "#2478d8", "#9145c4", "#8a5634", "#1c1a17",
    "#ffffff", "#f78fb8", "#9a9a9a", "#8fd3f7",
)  # fmt: skip
_SHAPES = {
    "circle": "🔴🟠🟡🟢🔵🟣🟤⚫⚪",
    "square": "🟥🟧🟨🟩🟦🟪🟫⬛⬜",
    "heart": "❤🧡💛💚💙💜🤎🖤🤍🩷🩶🩵",
    "diamond": " 🔶  🔷",
    "small diamond": " 🔸  🔹",
    "book": "📕📙 📗📘",
}
_SWATCHES = {
    emoji: (shape, colour)
    for shape, row in _SHAPES.items()
    for emoji, colour in zip(row, _COLOURS, strict=False)
    if emoji != " "
}


class UnjoinedEmoji(Refusal):
    """An emoji of several characters that the fonts can draw only one by one."""

    def __init__(self, emoji: str) -> None:
        super().__init__(
            f'no font draws the emoji "{emoji}" as one picture. Use another, or an icon such as '
            "{star}.",
            value=emoji,
        )


def swatch_of(emoji: str) -> tuple[str, str] | None:
    """The shape and colour of an emoji that a one-colour font cannot tell from its fellows."""
    if emoji == "❤":  # without the selector it is a symbol, in the colour of its text
        return None
    return _SWATCHES.get(emoji.removesuffix(SELECTOR))


def is_joined(cluster: str) -> bool:
    """True for one emoji that is made of several characters."""
    return len(cluster.replace(SELECTOR, "")) > 1 and bool(EMOJI.fullmatch(cluster))
