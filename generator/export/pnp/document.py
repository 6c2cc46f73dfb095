"""Joins a kit's cover, guide, rules and sheets into one PDF, which stores each face once."""

import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

import pikepdf
from pikepdf import Name

from generator.export.pnp.cover import Cover
from generator.export.pnp.guide import Guide
from generator.export.pnp.sections import KitSection, capitalised, first_pages
from generator.export.pnp.showcase import paint
from generator.model.phrases import in_words, printed_title
from generator.model.sizes import MM_PER_POINT
from generator.press.imposition.page import Slot
from generator.press.kit.plan import KitPlan
from generator.press.pdf.assembly import Bookmark, fill_page, finished
from generator.press.pdf.caption_font import CaptionFont
from generator.press.pdf.credits import credit_for
from generator.press.pdf.marks import draw_marks
from generator.press.pdf.small_print import SmallPrint
from generator.press.rulebook import Rulebook
from generator.render import Box, Forms


@dataclass(frozen=True)
class WholeKit:
    """All that goes in one PDF. It can be written once its faces are converted."""

    plan: KitPlan
    cover: Cover
    guide: Guide

    def as_pdf(self) -> bytes:
        plan = self.plan
        with ExitStack() as sources, pikepdf.new() as pdf:
            binder = _Binder(plan, pdf, sources)
            for section in self.guide.sections:
                if section.kind == "guide":
                    binder.add_cover(self.cover)
                    binder.add_book(self.guide.book)
                elif section.kind == "rules" and plan.rulebook:
                    binder.add_book(plan.rulebook)
                else:
                    binder.add_sheets(section)
                while len(pdf.pages) < section.last_page:
                    binder.add_blank()
            self._describe(pdf)
            return finished(pdf, flip=plan.options.flip, bookmarks=list(self._bookmarks()))

    def _describe(self, pdf: pikepdf.Pdf) -> None:
        game = self.plan.game
        facts = {
            Name.Title: printed_title(game),
            Name.Author: game.about.author,
            Name.Subject: self.cover.edition,
            Name.Creator: "cardmill",
        }
        for name, text in facts.items():
            if text:
                pdf.docinfo[name] = str(text)
        if game.translator.language:
            pdf.Root.Lang = game.translator.language

    def _bookmarks(self) -> Iterator[Bookmark]:
        plan, top = self.plan, self.plan.options.page.height / MM_PER_POINT
        yield Bookmark(plan.game.translator.own("Cover"), 1, 0, top)
        yield from (one._replace(page=one.page + 1) for one in self.guide.book.bookmarks)
        for section in self.guide.sections[1:]:
            start = section.first_page - 1
            yield Bookmark(section.title, 1, start, top)
            if section.kind == "rules" and plan.rulebook:
                for one in _headings(plan.rulebook.bookmarks):
                    yield one._replace(level=one.level + 1, page=one.page + start)
            elif len(parts := list(first_pages(section, plan))) > 1:
                for part, page in parts:  # a name that is not printed may go untranslated
                    name = plan.game.translator.preview(in_words(part.id))
                    yield Bookmark(capitalised(name), 2, page - 1, top)


def _headings(bookmarks: Sequence[Bookmark]) -> Sequence[Bookmark]:
    """A rulebook's headings, less a title that all the others stand under."""
    has_title = len(bookmarks) > 1 and all(one.level > bookmarks[0].level for one in bookmarks[1:])
    return bookmarks[1:] if has_title else bookmarks


class _Binder:
    """Adds pages to a PDF. Those that it copies from must stay open in `sources` until the end."""

    def __init__(self, plan: KitPlan, pdf: pikepdf.Pdf, sources: ExitStack) -> None:
        self._plan, self._pdf, self._sources = plan, pdf, sources
        self._forms = Forms(pdf, plan.session.pages)
        self._small_print = SmallPrint(plan.game, CaptionFont(plan.session.renderer.assets.fonts))

    def add_blank(self) -> pikepdf.Page:
        width, height = (round(side / MM_PER_POINT, 4) for side in self._plan.options.page)
        return self._pdf.add_blank_page(page_size=(width, height))

    def add_cover(self, cover: Cover) -> None:
        page, whole = self.add_blank(), Box(0, 0, *cover.face.size)
        fill_page(self._pdf, page.obj, [Slot(cover.face, whole, 0, whole)], self._forms)
        paint(page, cover.shown, self._forms, low_ink=self._plan.options.low_ink)

    def add_book(self, book: Rulebook) -> None:
        text = self._small_print.with_version(book.text, self._plan.options.page)
        for page, slots in zip(self._pages_of(text), book.slots, strict=True):
            fill_page(self._pdf, self._add(page), slots, self._forms, on_top=True)

    def add_sheets(self, section: KitSection) -> None:
        small_print, margin = self._small_print, self._plan.options.margin
        layouts = list(filter(None, section.layouts))
        faces = (slot.face for layout in layouts for slot in layout.slots)
        credit = credit_for(faces, self._plan.game)
        worded = [small_print.worded(layout, margin, credit)[0] for layout in layouts]
        marks = iter(self._pages_of(draw_marks(worded, small_print.font, "")))
        for layout in section.layouts:
            if layout:
                fill_page(self._pdf, self._add(next(marks)), layout.slots, self._forms)
            else:
                self.add_blank()

    def _pages_of(self, drawn: bytes) -> list[pikepdf.Page]:
        return list(self._sources.enter_context(pikepdf.open(io.BytesIO(drawn))).pages)

    def _add(self, page: pikepdf.Page) -> pikepdf.Object:
        self._pdf.pages.append(page)
        return self._pdf.pages[-1].obj
