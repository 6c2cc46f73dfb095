"""A sheet's captions and notes, in the language of its game."""

from dataclasses import dataclass, replace

from generator.model import Game, Size
from generator.model.language_codes import base_language
from generator.model.phrases import names_on_sheets, phrases_for, printed_title, said
from generator.press.imposition.captions import annotate, fitted
from generator.press.imposition.page import F, Note, PageLayout
from generator.press.pdf.caption_font import CaptionFont
from generator.press.pdf.overlay import overlaid
from generator.problems import Problems, quoted

_BOOK_MARGIN, _BOOK_HEAD = 19, 11
_MOST_GROWTH, _SPARE = 1.6, 10
"""A translation may be this many times as wide as our English, and this many millimetres more.

Where the English has room, it can then be read even after it is made smaller.
"""


@dataclass(frozen=True)
class SmallPrint:
    """Words a game's sheets, which are laid out in English."""

    game: Game
    font: CaptionFont

    def say(self, text: str) -> str:
        return said(text, self.game.translator)

    @property
    def title(self) -> str:
        """What its sheets call the game."""
        return next(filter(self.font.can_print, (printed_title(self.game), self.game.id)), "")

    @property
    def version(self) -> str:
        """What its sheets say of its version, which is nothing if it has none."""
        version = self.game.about.version
        return version and self.game.translator.own("Version {version}", version=version)

    def with_version(self, book: bytes, paper: Size) -> bytes:
        """A rulebook's PDF with the version at the top right of each page."""
        if not self.version:
            return book
        width = self.font.width(self.version)
        note = Note(self.version, (paper.width - _BOOK_MARGIN - width / 2, _BOOK_HEAD), width)
        return overlaid(book, PageLayout[object](paper, notes=[note]), self.font, "Version")

    def worded(
        self, page: PageLayout[F], margin: float, credit: str = ""
    ) -> tuple[PageLayout[F], bool]:
        """The page with its captions in its margin, and whether the credit found room there."""
        captions = [*page.captions[:1], self.title, *page.captions[1:]]
        page = replace(
            page,
            captions=[text for text in captions if text and self.font.can_print(self.say(text))],
            lines=list(page.lines),
            notes=list(page.notes),
        )
        is_credited = False
        if not page.registration:  # nothing may stand near a cutter's marks
            is_credited = annotate(page, margin, self.font.width, credit, self.say, self.version)
        page.notes = [note._replace(text=self.say(note.text)) for note in page.notes]
        if self.is_translated:
            page.notes = [line for note in page.notes for line in fitted(note, self.font.width)]
        return page, is_credited

    @property
    def is_translated(self) -> bool:
        """False for a game as it was written, in English or with no language stated."""
        translator = self.game.translator
        return translator.translates or base_language(translator.language) not in ("", "en")

    def check(self, problems: Problems) -> None:
        """Reports translated small print that lacks a glyph, or is too long to be read.

        It takes all that any options could print, so that `validate` finds what a build would.
        """
        about = self.game.about
        if about.version and not self.font.can_print(about.version):
            problems.error(about.locations["version"], self._no_font_for(about.version))
        if not self.is_translated:
            return
        translator = self.game.translator
        texts = {translator.own(one): one for one in phrases_for(self.game, "sheets")}
        if translator.translates:
            texts |= dict.fromkeys(names_on_sheets(self.game), "")
        for text, english in texts.items():
            most = _MOST_GROWTH * self.font.width(english) + _SPARE
            if not self.font.can_print(text):
                fault = self._no_font_for(text)
            elif english and self.font.width(text) > most:
                letters = int(len(text) * most / self.font.width(text))
                fault = (
                    f"{quoted(text)} is too long for a sheet's small print. Cut it to {letters} "
                    "letters."
                )
            else:
                continue
            problems.error(translator.written_at(text) or self.game.location, fault)

    def _no_font_for(self, text: str) -> str:
        letter = next((one for one in text if not self.font.can_print(one)), text)
        return (
            f"{quoted(text)} is printed on sheets, and no font has its {quoted(letter)}. Add a "
            "font that has it to the project's fonts folder."
        )
