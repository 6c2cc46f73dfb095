"""What is printed on the cards that a person at the terminal can see by name."""

import re

from generator.engine import Card, Kit
from generator.model.game import PICTURE_SUFFIXES
from generator.model.values import BLANK, as_text


def notes_on(kit: Kit, shown: str) -> list[tuple[str, str]]:
    """Each design's name and fields. Going by the words on the screen gives no secret away."""
    designs = [(card, kit.fields(deck)) for deck in kit.deck_ids for card in kit.designs(deck)]
    named = set()
    # The longest first, so that a "Fox Cub" is not taken for a "Fox" too.
    for name in sorted({card.name for card, _ in designs}, key=len, reverse=True):
        shown, found = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", "\n", shown)
        if found:
            named.add(name)
    notes = [(card.name, _note(card, fields)) for card, fields in designs if card.name in named]
    return [note for note in dict.fromkeys(notes) if note[1]]


def _note(card: Card, fields: tuple[str, ...]) -> str:
    texts = {field: as_text(card[field]) for field in fields if card[field] != BLANK}
    return "; ".join(
        f"{field}: {text}"
        for field, text in texts.items()
        if text != card.name and not text.lower().endswith((".svg", *PICTURE_SUFFIXES))
    )
