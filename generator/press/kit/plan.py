"""Draws, checks and lays out a game's whole kit."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from generator.model import CardDesign, Game
from generator.model.values import ValueList
from generator.press.faces.printables import Printable, draw_printables
from generator.press.faces.session import RenderSession
from generator.press.kit.sheet_sets import KitSheets, plan_sheets
from generator.press.options import PrintOptions
from generator.press.pdf.caption_font import CaptionFont
from generator.press.pdf.small_print import SmallPrint
from generator.problems import Problems
from generator.render import DrawFace, GameContext, TemplateFields

if TYPE_CHECKING:
    from generator.press.rulebook import Rulebook


@dataclass(frozen=True)
class KitPlan:
    """A kit that has been drawn, checked and laid out, but not written."""

    game: Game
    options: PrintOptions
    session: RenderSession
    printables: Sequence[Printable]
    sheets: KitSheets
    rulebook: "Rulebook | None" = None


def plan_kit(
    session: RenderSession, game: Game, options: PrintOptions, problems: Problems
) -> KitPlan:
    """Draws and checks a game's faces, lays out its sheets, and sets its rulebook."""
    renderer, context = session.renderer, session.context(game, options.players)
    with session.pipeline.job(context, problems, session.progress) as draw:
        printables = draw_printables(
            draw, renderer.assets.folder, game, options.players, problems, session.progress
        )
        return lay_out_kit(session, context, draw, printables, options, problems)


def lay_out_kit(
    session: RenderSession,
    context: GameContext,
    draw: DrawFace,
    printables: Sequence[Printable],
    options: PrintOptions,
    problems: Problems,
    *,
    one_file: bool = False,
) -> KitPlan:
    """Lays out the sheets of what is drawn, and sets the rulebook, which may share `one_file`."""
    game, rulebook = context.game, None
    sheets = plan_sheets(printables, options, problems)
    check_small_print(session, game, problems)
    if game.rulebook and game.valid:
        from generator.press.rulebook import set_rulebook

        facts = printing_facts(printables, sheets, options, one_file=one_file)
        about, book = TemplateFields("fact about printing", facts), options.for_rulebook()
        rulebook = set_rulebook(
            session.renderer, draw, context, game, printables, book, about, problems
        )
    return KitPlan(game, options, session, printables, sheets, rulebook)


def printing_facts(
    printables: Sequence[Printable], sheets: KitSheets, options: PrintOptions, *, one_file: bool
) -> dict[str, object]:
    """What a rulebook reads as `printing`."""
    return {
        "paper": options.paper_name,
        "layout": sheets.layout,
        "flip": options.flip,
        "card_sheets": sheets.cards.count,
        "piece_sheets": sheets.pieces.count,
        "tile_sheets": sheets.tiles.count,
        "tiled": _tiled(printables, sheets),
        "marks": options.marks,
        "marks_on": options.marks_on,
        "on_grid": options.has_grid,
        "pre_cut": sheets.pre_cut(options.marks),
        "cutter": options.cutter or "",
        "one_file": one_file,
    }


def check_small_print(session: RenderSession, game: Game, problems: Problems) -> None:
    SmallPrint(game, CaptionFont(session.renderer.assets.fonts)).check(problems)


def _tiled(printables: Sequence[Printable], sheets: KitSheets) -> ValueList:
    """The ids of the pieces that are printed in tiles."""
    tilings = sheets.tilings
    return ValueList({item.component.id: None for item in printables if item.front in tilings})


def plan_selection(
    session: RenderSession,
    game: Game,
    options: PrintOptions,
    only: Container[CardDesign],
    problems: Problems,
) -> KitPlan:
    """Plans `only` some cards and pieces, with no rulebook."""
    printables = session.draw(game, options.players, problems, only)
    check_small_print(session, game, problems)
    return KitPlan(game, options, session, printables, plan_sheets(printables, options, problems))
