"""Proofs a game's whole kit, and writes its PDFs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from generator.files.atomic_output import Output
from generator.model import Game
from generator.press.faces.printables import Printable, draw_printables, faces_of
from generator.press.faces.session import RenderSession
from generator.press.kit.sheets import Sheets, plan_cards, plan_pieces
from generator.press.options import PrintOptions
from generator.press.pdf.reportlab_fonts import ReportlabFonts
from generator.problems import Problems, counted
from generator.render.template.context import TemplateFields

if TYPE_CHECKING:
    from generator.press.rulebook import Rulebook

CARDS, PIECES, RULES = "cards.pdf", "pieces.pdf", "rules.pdf"


class WrittenFile(NamedTuple):
    """A file, with what is in it and how to print it, in words."""

    path: Path
    summary: str


@dataclass(frozen=True)
class KitPlan:
    """A kit that has been drawn, checked and laid out, but not written."""

    game: Game
    printables: Sequence[Printable]
    cards: Sheets
    pieces: Sheets
    rulebook: "Rulebook | None" = None


def plan_kit(
    session: RenderSession, game: Game, options: PrintOptions, problems: Problems
) -> KitPlan:
    renderer, context = session.renderer, session.context(game, options.players)
    printables = draw_printables(renderer, context, game, options.players, session.progress)
    cards, pieces = (
        plan_cards(printables, options, problems),
        plan_pieces(printables, options, problems),
    )
    rulebook = None
    if game.rulebook and game.valid:
        from generator.press.rulebook import set_rulebook

        printing = {
            "paper": options.paper_name,
            "layout": "duplex" if cards.flip else "fold" if cards.folded else "fronts",
            "flip": options.flip,
            "card_sheets": cards.count,
            "piece_sheets": pieces.count,
        }
        about = TemplateFields("fact about printing", printing)
        rulebook = set_rulebook(renderer, context, game, printables, options, about, problems)
    problems.extend(renderer.take_problems())
    faces = faces_of(printables) + (rulebook.faces if rulebook else [])
    session.pages.convert(faces, problems, session.progress)
    return KitPlan(game, printables, cards, pieces, rulebook)


def write_kit(
    plan: KitPlan,
    session: RenderSession,
    options: PrintOptions,
    output: Output,
    folder: Path,
    names: tuple[str, str, str] = (CARDS, PIECES, RULES),
) -> list[WrittenFile]:
    fonts = ReportlabFonts(session.renderer.assets.fonts)
    written = []
    for sheets, name, noun in zip(
        (plan.cards, plan.pieces), names[:2], ("card", "piece"), strict=True
    ):
        if sheets.pages:
            session.progress(f"Writing {name}", 0, 1)
            title = f"{plan.game.title}: {Path(name).stem}"
            path = output.draft(folder / name)
            sheets.write(path, title, plan.game, session.pages, fonts, options.margin)
            sides = f"two-sided, flip on the {sheets.flip} edge" if sheets.flip else "one-sided"
            sides += ", to fold over and glue" * sheets.folded
            amount = f"{counted(sheets.items, noun)} on {counted(sheets.count, 'sheet')}"
            written.append(WrittenFile(folder / name, f"{amount} of {options.paper_name}, {sides}"))
    if plan.rulebook:
        plan.rulebook.write(output.draft(folder / names[2]), session.pages)
        written.append(WrittenFile(folder / names[2], counted(len(plan.rulebook.slots), "page")))
    return written
