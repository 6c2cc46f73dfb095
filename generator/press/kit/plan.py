"""Draws, checks and lays out a game's whole kit, and writes its PDFs."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from generator.files.atomic_output import Output
from generator.model import Card, Game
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
    options: PrintOptions
    session: RenderSession
    printables: Sequence[Printable]
    cards: Sheets
    pieces: Sheets
    rulebook: "Rulebook | None" = None


def plan_kit(
    session: RenderSession, game: Game, options: PrintOptions, problems: Problems
) -> KitPlan:
    renderer, context = session.renderer, session.context(game, options.players)
    printables = draw_printables(
        renderer, session.pictures, context, game, options.players, problems, session.progress
    )
    problems.extend(session.pictures.take_problems())
    cards, pieces = (
        plan_cards(printables, options, problems),
        plan_pieces(printables, options, problems),
    )
    rulebook = None
    if game.rulebook and game.valid:
        from generator.press.rulebook import set_rulebook

        printing = {
            "paper": options.paper_name,
            "layout": cards.layout,
            "flip": options.flip,
            "card_sheets": cards.count,
            "piece_sheets": pieces.count,
        }
        about = TemplateFields("fact about printing", printing)
        rulebook = set_rulebook(renderer, context, game, printables, options, about, problems)
    problems.extend(renderer.take_problems())
    faces = faces_of(printables) + (rulebook.faces if rulebook else [])
    session.pages.convert(faces, problems, session.progress)
    return KitPlan(game, options, session, printables, cards, pieces, rulebook)


def plan_selection(
    session: RenderSession,
    game: Game,
    options: PrintOptions,
    only: Container[Card],
    problems: Problems,
) -> KitPlan:
    """Some cards and pieces, with no rulebook."""
    printables = session.draw(game, options.players, problems, only)
    cards = plan_cards(printables, options, problems)
    pieces = plan_pieces(printables, options, problems)
    return KitPlan(game, options, session, printables, cards, pieces)


def write_kit(
    plan: KitPlan,
    output: Output,
    folder: Path,
    names: tuple[str, str, str] = (CARDS, PIECES, RULES),
) -> list[WrittenFile]:
    cards_path, pieces_path, rules_path = (folder / name for name in names)
    written = []
    if plan.cards.pages:
        written.append(_write_sheets(plan, plan.cards, "card", output, cards_path))
    if plan.pieces.pages:
        written.append(_write_sheets(plan, plan.pieces, "piece", output, pieces_path))
    if plan.rulebook:
        plan.rulebook.write(output.draft(rules_path), plan.session.pages)
        written.append(WrittenFile(rules_path, counted(len(plan.rulebook.slots), "page")))
    return written


def _write_sheets(
    plan: KitPlan, sheets: Sheets, noun: str, output: Output, path: Path
) -> WrittenFile:
    session, options = plan.session, plan.options
    session.progress(f"Writing {path.name}", 0, 1)
    fonts = ReportlabFonts(session.renderer.assets.fonts)
    title = f"{plan.game.title}: {path.stem}"
    sheets.write(output.draft(path), title, plan.game, session.pages, fonts, options.margin)

    amount = f"{counted(sheets.items, noun)} on {counted(sheets.count, 'sheet')}"
    sides = f"two-sided, flip on the {sheets.flip} edge" if sheets.flip else "one-sided"
    if sheets.folded:
        sides += ", to fold over and glue"
    return WrittenFile(path, f"{amount} of {options.paper_name}, {sides}")
