"""Prints the credit for icons at the foot of a rulebook, or on a page of its own."""

from collections.abc import Iterable

from generator.model import Game, Size
from generator.model.phrases import said
from generator.press.imposition.captions import HEIGHT, fitted, take_line
from generator.press.imposition.page import Note, PageLayout
from generator.press.pdf.caption_font import CaptionFont
from generator.press.pdf.marks import draw_marks
from generator.press.pdf.overlay import overlaid
from generator.render import Face, icon_credit

_MARGIN = 19
_FOOT = 9.5
"""From the paper's edge to the middle of a line below a rulebook's page number."""
_MOST_FOOT_LINES = 2


def credit_for(faces: Iterable[Face], game: Game) -> str:
    """The credit that these faces need, in the game's language. It is empty for most."""
    return said(icon_credit({name for face in faces for name in face.game_icons}), game.translator)


def credit_page(credit: str, game: Game, paper: Size, font: CaptionFont) -> bytes:
    """A PDF of one page, with just the credit."""
    title = game.translator.own("Credit for the icons")
    return draw_marks([_page(credit, paper, _MARGIN, font)], font, title)


def with_credit_at_foot(book: bytes, credit: str, paper: Size, font: CaptionFont) -> bytes | None:
    """A rulebook's PDF with the credit on its last page, or None if it is too long for that."""
    page = _page(credit, paper, paper.height - _FOOT, font)
    if len(page.notes) > _MOST_FOOT_LINES:
        return None
    return overlaid(book, page, font, "Credit", first_page=-1)


def _page(credit: str, paper: Size, y: float, font: CaptionFont) -> PageLayout[Face]:
    page, words = PageLayout[Face](paper), credit.split()
    room = paper.width - 2 * min(_MARGIN, paper.width / 10)
    while words:
        line = take_line(words, room, font.width) or words.pop(0)
        note = Note(line, (paper.width / 2, y + HEIGHT * len(page.notes)), room)
        page.notes += fitted(note, font.width)
    return page
