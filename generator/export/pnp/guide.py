"""Sets the pages that say what to print, from the template `pnp-guide.md`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.export.pnp.sections import KitSection, sections_of, sheets_for
from generator.model import FileName
from generator.model.translator import Translated
from generator.press.kit.names import KIT
from generator.press.kit.plan import KitPlan, printing_facts
from generator.press.rulebook import Rulebook, set_rulebook
from generator.problems import Problems
from generator.render import DrawFace, GameContext, TemplateFields, open_pdf

TEMPLATE = "pnp-guide.md"


class Guide(NamedTuple):
    """The guide's pages, and the sections that it lists."""

    book: Rulebook
    sections: Sequence[KitSection]


def set_guide(
    draw: DrawFace,
    context: GameContext,
    plan: KitPlan,
    colour: str,
    credits: Sequence[str],
    problems: Problems,
) -> Guide | None:
    """The guide, or None if it has errors. `credits` are those that the cover has no room for."""
    game = replace(plan.game, rulebook=FileName(TEMPLATE, plan.game.location))
    named = _files_named_in(plan.rulebook) if plan.rulebook else set()
    sheets = 1
    while True:  # its own length moves the pages that it lists
        sections = sections_of(plan, sheets)
        facts = {
            **printing_facts(plan.printables, plan.sheets, plan.options, one_file=True),
            "sections": [_for_template(section) for section in sections],
            "files": _pages_of_files(sections, named),
            "credits": credits,
            "colour": colour,
        }
        book = set_rulebook(
            plan.session.renderer,
            draw,
            context,
            game,
            plan.printables,
            plan.options,
            TemplateFields("fact about printing", facts),
            problems,
            first_page=2,
        )
        if book is None:
            return None
        needed = sheets_for(1 + len(book.slots))
        if needed <= sheets:
            return Guide(book, sections)
        sheets = needed


def _for_template(section: KitSection) -> TemplateFields:
    facts = {
        "kind": section.kind,
        "title": Translated(section.title),
        "pages": section.pages,
        "first_page": section.first_page,
        "sheets": section.sheets,
        "two_sided": section.is_two_sided,
        "trial_pages": section.trial_pages,
    }
    return TemplateFields("fact about a section", facts)


def _files_named_in(rulebook: Rulebook) -> set[str]:
    """The PDFs that the rules speak of, as a copy of an older printing.md does."""
    with open_pdf(rulebook.text) as pdf:
        text = " ".join(page.get_textpage().get_text_bounded() for page in pdf)
    return set(re.findall(r"[a-z]+\.pdf", text))


def _pages_of_files(sections: Sequence[KitSection], named: set[str]) -> dict[str, str]:
    """The pages that stand for each of these files of a build."""
    files = {"guide": "", "rules": KIT.rules, "cards": KIT.cards}
    pages: dict[str, str] = {}
    for name in sorted(named):
        if same := [one for one in sections if files.get(one.kind, KIT.pieces) == name]:
            pages[Translated(name)] = f"{same[0].first_page}-{same[-1].last_page}"
    return pages
