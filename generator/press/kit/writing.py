"""Writes a planned kit's PDFs and cut files, and says what to do with each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from generator.files.atomic_output import Output
from generator.model.counts import spans
from generator.model.phrases import OwnPhrase, printed_title
from generator.press.cutter.cut_files import as_dxf, as_svg
from generator.press.cutter.paths import CutPath, extent
from generator.press.cutter.registration import Registration
from generator.press.faces.printables import faces_of
from generator.press.kit.cutting import CutSheets
from generator.press.kit.names import KIT, FileNames, cut_file_stem
from generator.press.kit.plan import KitPlan
from generator.press.kit.sheets import Sheets
from generator.press.pdf.caption_font import CaptionFont
from generator.press.pdf.credits import credit_for, credit_page, with_credit_at_foot
from generator.press.pdf.small_print import SmallPrint
from generator.problems import counted

if TYPE_CHECKING:
    from generator.press.rulebook import Rulebook


class WrittenFile(NamedTuple):
    """A file, with what is in it and how to print it, in words."""

    path: Path
    summary: str


def write_kit(plan: KitPlan, output: Output, folder: Path, names: FileNames) -> list[WrittenFile]:
    """Writes each PDF and cut file that the plan has, under these names."""
    writer = _KitWriter(plan, output, folder, CaptionFont(plan.session.renderer.assets.fonts))
    cards, pieces, backs, tiles = plan.sheets
    written = []
    if cards.pages:
        written += writer.sheets(cards, names.cards, writer.summary(cards, "card"))
    if backs.pages:
        advice = (
            f"the backs of {names.cards}. Print that first, turn its sheets over on the "
            f"{plan.options.flip} edge, and feed them in again, sheet 1 first. Try one sheet"
        )
        written += writer.sheets(backs, names.backs, advice)
    if pieces.pages:
        written += writer.sheets(pieces, names.pieces, writer.summary(pieces, "piece"))
    if tiles.pages:
        summary = f"{writer.summary(tiles, 'piece')}, to cut by hand"
        written += writer.sheets(tiles, names.tiles, summary)
    if plan.rulebook and names.rules:
        written.append(writer.rulebook(plan.rulebook, names.rules))
    if writer.owes_credit:
        written.append(writer.credit_page(names.credits))
    return written


@dataclass
class _KitWriter:
    """Writes the sheets of one kit into its folder."""

    plan: KitPlan
    output: Output
    folder: Path
    font: CaptionFont
    owes_credit: bool = False
    """Whether icons were printed whose credit has found no room so far."""

    @property
    def credit(self) -> str:
        figures = self.plan.rulebook.faces if self.plan.rulebook else []
        return credit_for([*faces_of(self.plan.printables), *figures], self.plan.game)

    def rulebook(self, rulebook: "Rulebook", name: str) -> WrittenFile:
        """Writes the rulebook. Version and credit are added only now, so they cause no reprint."""
        path, options = self.folder / name, self.plan.options.for_rulebook()
        stamped = SmallPrint(self.plan.game, self.font).with_version(rulebook.text, options.page)
        rulebook = replace(rulebook, text=stamped)
        if credit := self.credit:
            text = with_credit_at_foot(rulebook.text, credit, options.page, self.font)
            rulebook, self.owes_credit = replace(rulebook, text=text or rulebook.text), not text
        rulebook.write(self.output.sealed_draft(path), self.plan.session.pages)
        summary = counted(len(rulebook.slots), "page")
        if options.paper != self.plan.options.paper:
            summary += f" of {options.paper_name}"
        return WrittenFile(path, summary)

    def credit_page(self, name: str) -> WrittenFile:
        path = self.folder / name
        page = credit_page(self.credit, self.plan.game, self.plan.options.page, self.font)
        self.output.sealed_draft(path).write_bytes(page)
        return WrittenFile(path, "the credit that the icons' licence asks for, to go with the game")

    def summary(self, sheets: Sheets, noun: str) -> str:
        amount = f"{counted(sheets.items, noun)} on {counted(sheets.count, 'sheet')}"
        sides = f"two-sided, flip on the {sheets.flip} edge" if sheets.flip else "one-sided"
        if sheets.folded:
            sides += ", to fold over and glue"
        if isinstance(sheets, CutSheets):
            sides = f"landscape, {sides}"
        if grid := sheets.grid:
            sides += f", on a grid of {grid}"
            if self.plan.options.marks == "margin":
                sides += ". If the sheets are not pre-cut, use --marks corners"
        elif self.plan.options.is_pre_cut:
            sides += ", not pre-cut"
        return f"{amount} of {self.plan.options.paper_name}, {sides}"

    def sheets(self, sheets: Sheets, name: str, summary: str) -> list[WrittenFile]:
        plan, path = self.plan, self.folder / name
        plan.session.progress(f"Writing {name}", 0, 1)
        written = [WrittenFile(path, summary)]
        if isinstance(sheets, CutSheets):
            written += self._cut_files(sheets, name)
        title, faces = self._title(path), plan.session.pages
        self.owes_credit |= not sheets.write(
            self.output.sealed_draft(path), title, plan.game, faces, self.font, plan.options.margin
        )
        return written

    def _title(self, path: Path) -> str:
        """The title of a PDF. That of a reprint or a selection has the file's name."""
        title = printed_title(self.plan.game)
        titles: dict[str, str] = {
            KIT.cards: OwnPhrase("{title}: cards", title=title),
            KIT.backs: OwnPhrase("{title}: backs", title=title),
            KIT.pieces: OwnPhrase("{title}: pieces", title=title),
            KIT.tiles: OwnPhrase("{title}: tiles", title=title),
        }
        return titles.get(path.name, f"{title}: {path.stem}")

    def _cut_files(self, sheets: CutSheets, pdf: str) -> list[WrittenFile]:
        """Writes the cut files. Sheets that are cut alike share one, and each names its own."""
        alike: dict[tuple[CutPath, ...], list[int]] = defaultdict(list)
        for number, paths in enumerate(sheets.cuts, 1):
            alike[paths].append(number)
        written = []
        for index, (paths, numbers) in enumerate(alike.items(), 1):
            stem = cut_file_stem(pdf, index)
            self._label(sheets, numbers, stem, paths)
            which = f"{'sheet' if len(numbers) == 1 else 'sheets'} {spans(numbers)}"
            summary = f"{counted(len(paths), 'cut path')}, for {which} of {pdf}"
            contents = {"dxf": as_dxf(paths), "svg": as_svg(paths, self.plan.options.page)}
            for suffix, content in contents.items():
                path = self.folder / f"{stem}.{suffix}"
                self.output.sealed_draft(path).write_bytes(content)
                written.append(WrittenFile(path, summary))
        return written

    def _label(
        self, sheets: CutSheets, numbers: Sequence[int], stem: str, paths: Sequence[CutPath]
    ) -> None:
        """Prints on each sheet its cut file and where the paths belong, as a DXF has no page."""
        game, options = self.plan.game, self.plan.options
        marks = Registration.of(options)
        x, y, width, height = (f"{round(measure, 2):g}" for measure in extent(paths))
        small_print, below = SmallPrint(game, self.font), marks.figures(options.paper_name)
        title = ". ".join(filter(None, (small_print.version, small_print.title)))
        fronts = [page for page in sheets.pages if page.registration]
        for number in numbers:
            above = OwnPhrase(
                "Sheet {number} of {count}. Cut with {file}: paths {width} x {height} mm, "
                "{left} mm from the left and {top} mm from the top. {title}",
                number=number,
                count=sheets.count,
                file=stem,
                width=width,
                height=height,
                left=x,
                top=y,
                title=title,
            )
            fronts[number - 1].notes += marks.notes(above, below)
