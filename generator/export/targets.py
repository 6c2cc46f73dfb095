"""Every target of an export, and what sets it apart."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial

from generator.export import services
from generator.export.card_lists import check_headings, export_csv
from generator.export.contents import Contents
from generator.export.job import ExportJob
from generator.export.options import ExportOptions
from generator.export.png import check_pixels, export_png
from generator.export.print_shop import decks as print_shop
from generator.export.svg import export_svg
from generator.export.tables.screentop import export_screentop
from generator.export.tables.tabletop import export_tabletop
from generator.export.tables.vtt import export_vtt
from generator.model import Game
from generator.problems import Problems
from generator.render import Face


@dataclass(frozen=True)
class Target:
    """A kind of export: how it is written, and all that the `export` command must know of it."""

    write: Callable[[ExportJob], Contents]
    options: tuple[str, ...] = ()
    """The rows of `ExportOptions` that it takes."""
    in_manifest: Mapping[str, str] = field(default_factory=dict)
    """The options that its manifest records, each with its key there."""
    check: Callable[[Game, int | None, Problems], None] | None = None
    """Checks a game at a player count, before anything is drawn."""
    check_faces: Callable[[Iterable[Face], ExportOptions, Problems], None] | None = None
    bleed: float = 0.0
    """The millimetres that its faces need, unless --bleed is given."""
    bleed_for: Callable[[Game], float] | None = None
    """The same, where it depends on the game."""
    cards_only: bool = False
    is_printed: bool = False
    takes_boxes: bool = True
    lists_unprinted_cards: bool = False
    """Whether it keeps the cards whose count is 0, unless --players is given."""
    is_whole_kit: bool = False
    """Whether it writes every language, unless one is named, and prints the icons' credit."""


def _export_pnp(job: ExportJob) -> Contents:
    from generator.export.pnp.editions import export_pnp  # it loads all that sets a rulebook

    return export_pnp(job)


def _service(name: str) -> Target:
    service = services.SERVICES[name]
    return Target(
        partial(services.export_for, service),
        check=partial(services.check_sizes, service),
        bleed_for=partial(services.bleed_for, service),
        cards_only=True,
        is_printed=True,
    )


TARGETS = {
    "pnp": Target(_export_pnp, is_whole_kit=True),
    "png": Target(
        export_png, ("dpi", "bleed"), {"dpi": "dpi", "bleed": "bleed_mm"}, check_faces=check_pixels
    ),
    "svg": Target(export_svg, ("dpi", "bleed"), {"bleed": "bleed_mm"}),
    "csv": Target(
        export_csv,
        check=lambda game, _, problems: check_headings(game, problems),
        cards_only=True,
        lists_unprinted_cards=True,
    ),
    "tts": Target(export_tabletop, ("url",), takes_boxes=False),
    "vtt": Target(export_vtt, takes_boxes=False),
    "screentop": Target(export_screentop, takes_boxes=False),
    "gamecrafter": _service("gamecrafter"),
    "mpc": _service("mpc"),
    "pdf": Target(
        print_shop.export_pdf,
        ("bleed", "cmyk", "profile"),
        {"bleed": "bleed_mm"},
        check=print_shop.check_pages,
        bleed=print_shop.BLEED,
        is_printed=True,
    ),
    "drivethru": Target(
        print_shop.export_drivethru,
        ("cmyk", "profile"),
        check=print_shop.check_drivethru,
        bleed=print_shop.BLEED,
        cards_only=True,
        is_printed=True,
    ),
}
