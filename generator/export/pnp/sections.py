"""The sections of a kit's one PDF, and the pages that each takes.

The file is made to be printed on both sides. So every section has an even number of pages, and a
one-sided sheet is followed by a blank page.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from generator.export.tables.parts import is_pad
from generator.model import Board, Component
from generator.model.phrases import printed_name
from generator.press.imposition.page import PageLayout
from generator.press.kit.plan import KitPlan
from generator.render import Face

SectionKind = Literal["guide", "rules", "cards", "pieces", "board", "pad"]
SheetPage = PageLayout[Face] | None
"""None is a blank page."""


@dataclass(frozen=True)
class KitSection:
    """A run of whole sheets. `layouts` has every page of the cards, the pieces or a board."""

    kind: SectionKind
    title: str
    first_page: int
    sheets: int
    is_two_sided: bool
    layouts: Sequence[SheetPage] = ()

    @property
    def last_page(self) -> int:
        return self.first_page + 2 * self.sheets - 1

    @property
    def pages(self) -> str:
        """As it is typed into a print dialog."""
        return f"{self.first_page}-{self.last_page}"

    @property
    def trial_pages(self) -> str:
        """Those of its first sheet that has backs, which shows whether they line up."""
        backs = (number for number, back in enumerate(self.layouts[1::2]) if back)
        front = self.first_page + 2 * next(backs, 0)
        return f"{front}-{front + 1}"


def sheets_for(pages: int) -> int:
    return (pages + 1) // 2


def sections_of(plan: KitPlan, guide_sheets: int) -> list[KitSection]:
    """The sections in order. The first, of `guide_sheets`, starts with the cover."""
    translator = plan.game.translator
    own = translator.own
    sections = [KitSection("guide", own("Cover and this guide"), 1, guide_sheets, True)]

    def add(kind: SectionKind, title: str, pages: Sequence[SheetPage]) -> None:
        first, has_backs = sections[-1].last_page + 1, any(pages[1::2])
        sections.append(KitSection(kind, title, first, len(pages) // 2, has_backs, pages))

    if plan.rulebook:
        first, length = sections[-1].last_page + 1, len(plan.rulebook.slots)
        sections.append(KitSection("rules", own("Rules"), first, sheets_for(length), length > 1))
    cards = plan.sheets.cards
    if cards.flip:
        add("cards", own("Cards"), [page if page.slots else None for page in cards.pages])
    elif cards.pages:
        add("cards", own("Cards"), _with_blank_backs(cards.pages))
    boards = {
        face: item.component
        for item in plan.printables
        if isinstance(item.component, Board)
        for face in item.faces
    }
    for board, run in groupby(plan.sheets.pieces.pages, lambda one: boards.get(one.slots[0].face)):
        if board:
            name = capitalised(printed_name(board, translator))
            add("pad" if is_pad(board) else "board", name, _with_blank_backs(list(run)))
        else:
            add("pieces", own("Pieces"), _with_blank_backs(list(run)))
    return sections


def _with_blank_backs(pages: Sequence[PageLayout[Face]]) -> list[SheetPage]:
    return [side for page in pages for side in (page, None)]


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def first_pages(section: KitSection, plan: KitPlan) -> Iterator[tuple[Component, int]]:
    """Each deck or piece in a section, with the page on which it starts. A lid is left out."""
    starts: dict[Face, int] = {}
    for number, page in enumerate(section.layouts, section.first_page):
        for slot in page.slots if page else ():
            starts.setdefault(slot.face, number)
    found: dict[Component, int] = {}
    for item in plan.printables:
        is_wanted = item.is_piece != (section.kind == "cards") and not item.component.part_of
        if is_wanted and (number := starts.get(item.front, 0)):
            found[item.component] = min(number, found.get(item.component, number))
    yield from sorted(found.items(), key=lambda pair: pair[1])
