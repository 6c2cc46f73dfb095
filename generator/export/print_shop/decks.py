"""The targets `pdf` and `drivethru`: a PDF for each deck."""

from collections.abc import Mapping, Sequence

import pikepdf

from generator import limits
from generator.export.contents import Contents, ExportedItem, missing_backs
from generator.export.job import ExportJob
from generator.export.print_shop import shifts
from generator.export.print_shop.document import ShopPdf
from generator.export.print_shop.flattening import PATCH_DPI
from generator.export.print_shop.profile import PressProfile
from generator.export.print_shop.separation import FaceContent
from generator.model import Component, Deck, Game
from generator.model.sizes import CARD_SIZES, MM_PER_INCH
from generator.press.faces.printables import Printable, by_component
from generator.problems import Problems, listed
from generator.render import Face, Trim

BLEED = MM_PER_INCH / 8


def check_pages(game: Game, players: int | None, problems: Problems) -> None:
    for component in game.components:
        if component.printed(players) > limits.SHEETS_IN_A_PDF:
            problems.error(
                component.location,
                f"these {component.printed(players):,} copies are past the limit of "
                f"{limits.SHEETS_IN_A_PDF:,} sheets in a PDF. Split them, or use --where.",
            )


def check_drivethru(game: Game, players: int | None, problems: Problems) -> None:
    check_pages(game, players, problems)
    for deck in game.decks.values():
        if deck.shape != "rectangle" and deck.printed(players):
            problems.error(
                deck.location,
                "a file for DriveThruCards cannot give a shape, so these cards would come as "
                'rectangles. If that will do, delete the deck\'s "shape". Or pick the other decks '
                'with --deck, and use "export pdf --cmyk" for a shop that cuts shapes.',
            )


def export_pdf(job: ExportJob) -> Contents:
    """Writes a PDF for each deck and piece, and a cut file for each that is no rectangle."""
    writer, notes = _DeckWriter(job, cmyk=job.options.cmyk), []
    one_sided, cut_files = [], []
    for component, printables in by_component(job.printables).items():
        two_sided = any(item.back for item in printables)
        writer.write(component, printables, ("front", "back") if two_sided else ("front",))
        if two_sided:
            notes += missing_backs(component, printables)
        else:
            one_sided.append(component.id)
        trim = printables[0].front.trim
        if trim.is_cut_out and not trim.is_rectangle:
            cut = _cut_file(trim, job.options.bleed)
            cut_files.append(job.folder.write(f"{component.id}.cut.svg", cut))
    if one_sided:
        notes.append(f"With no backs, there are only fronts for {listed(one_sided)}.")
    if cut_files:
        notes.append(f"To cut what is no rectangle, the shop needs {listed(cut_files)}.")
    return writer.finish(notes)


def export_drivethru(job: ExportJob) -> Contents:
    writer, notes = _DeckWriter(job, cmyk=True, upright=True), []
    for deck, printables in by_component(job.printables).items():
        if isinstance(deck, Deck):
            writer.write(deck, printables, ("back", "front"))
            notes += missing_backs(deck, printables)
            if sorted(deck.size) != sorted(CARD_SIZES["poker"]):
                notes.append(f"{deck.id} is {deck.size}. Check that DriveThruCards offers that.")
    if job.game.pieces:
        notes.append(f"Only cards are exported. Left out: {listed(job.game.pieces)}.")
    return writer.finish(notes)


class _DeckWriter:
    """Writes a game's PDFs. If `upright`, it turns landscape cards to portrait."""

    def __init__(self, job: ExportJob, *, cmyk: bool, upright: bool = False) -> None:
        self._job = job
        self._upright = upright
        self._profile = PressProfile(job.options.profile) if cmyk else None
        self._items: list[ExportedItem] = []
        self._usage: dict[Face, FaceContent] = {}

    def write(
        self, component: Component, printables: Sequence[Printable], sides: Sequence[str]
    ) -> None:
        """Writes one PDF, with a page for each of the `sides` of every copy."""
        job, first_pages = self._job, []
        with pikepdf.new() as pdf:
            document = ShopPdf(pdf, job.pages, job.options.bleed, self._profile)
            for done, item in enumerate(printables):
                job.progress(f"Exporting {component.id}", done, len(printables))
                first_pages.append(document.page_count + 1)
                for _ in range(item.copies):
                    for side in sides:
                        self._add_side(document, item, side)
            data = document.saved(f"{job.labels.title(job.game)}: {component.id}")
        name = job.folder.write(f"{component.id}.pdf", data)
        self._usage |= document.usage
        for item, page in zip(printables, first_pages, strict=True):
            files = {"file": name, "page": page, "sides": list(sides)}
            self._items.append(ExportedItem(item, item.copies, files))

    def _add_side(self, document: ShopPdf, item: Printable, side: str) -> None:
        size = item.front.size
        degrees = 90 if self._upright and size.width > size.height else 0
        if side == "front":
            document.add_page(item.front, size, -degrees)
        else:
            document.add_page(item.back, size, degrees)

    def finish(self, notes: Sequence[str]) -> Contents:
        if not self._profile:
            return Contents(self._items, notes)
        _warn(self._usage, self._profile, self._job.problems)
        return Contents(self._items, [f"PDF/X-1a:2003, for {self._profile.name}.", *notes])


def _warn(usage: Mapping[Face, FaceContent], profile: PressProfile, problems: Problems) -> None:
    shifts.warn_of_colours({face: used.colours for face, used in usage.items()}, profile, problems)
    bright = [face for face, used in usage.items() if used.has_bright_picture]
    shifts.warn_of_pictures(bright, problems)
    for face, used in usage.items():
        if used.dpi and used.dpi < PATCH_DPI * 2 / 3:
            problems.warn(
                face.location,
                f"this is so large that its transparent areas are flattened at {used.dpi:.0f} dpi. "
                "If they look blurred, make them opaque.",
            )
    if profile.version > 2:
        problems.warn(
            profile.location,
            f"this profile is of ICC version {profile.version}, which is newer than PDF/X-1a, so "
            "a strict check may refuse the PDF. Ask the shop for version 2.",
        )


def _cut_file(trim: Trim, bleed: float) -> bytes:
    """The front's cut, on a page of the same size as the PDF's."""
    x, y, width, height = (f"{side:.7g}" for side in trim.box.grown(bleed))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="{x} {y} {width} {height}">'
        f'<path d="{trim.path()}" fill="none" stroke="#000" stroke-width="0.1"/></svg>\n'
    ).encode()
