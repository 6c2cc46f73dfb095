"""Makes a game's PDFs for each language, paper and ink, and a ZIP of them all."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from generator.export.contents import Contents, ExportedItem
from generator.export.folder import slug
from generator.export.job import ExportJob
from generator.export.pnp.cover import check_facts, draw_cover, share_credits
from generator.export.pnp.document import WholeKit
from generator.export.pnp.guide import set_guide
from generator.export.pnp.showcase import Showcase
from generator.model import Game
from generator.press.faces.printables import Printable, faces_of
from generator.press.faces.session import RenderSession
from generator.press.kit.plan import KitPlan, lay_out_kit
from generator.press.options import PrintOptions
from generator.press.pdf.credits import credit_for
from generator.problems import Problem, Problems, counted
from generator.render import DrawFace, GameContext

PAPERS = ("a4", "letter")

_COLOUR = "#24506b"
"""For a game that is all in greys, or drawn in low ink."""


def export_pnp(job: ExportJob) -> Contents:
    """Writes the PDFs and the ZIP. Nothing is kept if a language or an ink has an error."""
    if not job.printables:  # another game of this export has something
        return Contents([])
    stem = slug(job.game.id) or "game"
    pdfs: dict[str, bytes] = {}
    rows: list[dict[str, object]] = []
    notes = []
    for kit in _every_kit(job):
        options, language = kit.plan.options, kit.plan.game.translator.language
        ink = "low" if options.low_ink else "colour"
        words = (stem, language, options.paper, "low-ink" if options.low_ink else ink)
        job.progress("Writing", len(pdfs), 0)
        data = kit.as_pdf()
        name = job.folder.write(f"{'-'.join(filter(None, words))}.pdf", data)
        pdfs[name] = data
        rows.append({"file": name, "language": language, "paper": options.paper, "ink": ink})
        rows[-1]["sections"] = [
            {"title": one.title, "first_page": one.first_page, "last_page": one.last_page}
            for one in kit.guide.sections
        ]
        sheets = sum(section.sheets for section in kit.guide.sections)
        notes.append(f"{name}: {counted(sheets, 'sheet')}, {_size_of(data)}")
    archive = _zipped(pdfs)
    notes.append(f"{job.folder.write(f'{stem}.zip', archive)}: all of these, {_size_of(archive)}")
    if not job.game.about.version:
        notes.append('Its sheets show no version. To give one, add "about: {version: 1.0}".')
    items = [ExportedItem(item, item.copies, {"file": rows[0]["file"]}) for item in job.printables]
    return Contents(items, notes, {"version": job.game.about.version, "pdfs": rows})


def _every_kit(job: ExportJob) -> Iterator[WholeKit]:
    """Each kit, while its faces are at hand. The job comes with those of the first."""
    reported = set(job.problems)
    yield from _kits_in_ink(job, job.session, reported)
    job.problems.raise_errors()
    if not job.session.renderer.low_ink:
        folder = job.session.renderer.assets.folder.root
        with RenderSession(folder, low_ink=True, progress=job.progress) as session:
            yield from _kits_in_ink(job, session, reported)
        job.problems.raise_errors()


def _kits_in_ink(
    job: ExportJob, session: RenderSession, reported: set[Problem]
) -> Iterator[WholeKit]:
    """A problem that is not yet `reported` says which language and ink have it."""
    for game in job.languages:
        language = game.translator.language if game is not job.languages[0] else ""
        edition = ", ".join(filter(None, (language, "" if session is job.session else "low ink")))
        players, found = job.options.players, Problems()
        printables = session.draw(game, players, found, job.only) if edition else job.printables
        if job.only is not None:  # neither rules nor guide may speak of what is not here
            here = {item.component.id for item in printables}
            game = replace(
                game,
                rulebook=None,
                pieces={name: piece for name, piece in game.pieces.items() if name in here},
            )
        kits = _whole_kits(session, game, printables, players, found)
        new = [one for one in found if one not in reported]
        reported.update(new)
        job.problems.extend(one.only_in(game.id, edition) if edition else one for one in new)
        if not job.problems.error_count:
            yield from kits


def check_cover(plan: KitPlan, problems: Problems) -> None:
    """Draws a kit's cover and guide, to find their errors and the words that they print."""
    context = plan.session.context(plan.game, plan.options.players)
    with plan.session.pipeline.job(context, problems) as draw:
        _with_cover(draw, context, plan, Showcase.of(plan.printables), _COLOUR, problems)


def _whole_kits(
    session: RenderSession,
    game: Game,
    printables: Sequence[Printable],
    players: int | None,
    problems: Problems,
) -> list[WholeKit]:
    """The kit for each paper, all from the same faces. One with errors is left out."""
    showcase, low_ink = Showcase.of(printables), session.renderer.low_ink
    if showcase.box:  # it has lost its lines, so it is not the face that is printed
        session.pages.convert([showcase.box], problems)
    colour = (not low_ink and showcase.colour(session.pages)) or _COLOUR
    context = session.context(game, players)
    kits: list[WholeKit | None] = []
    with session.pipeline.job(context, problems) as draw:
        for paper in PAPERS:
            session.progress("Laying out", len(kits), 0)
            options = PrintOptions(players=players, paper=paper, low_ink=low_ink)
            plan = lay_out_kit(session, context, draw, printables, options, problems, one_file=True)
            kits.append(_with_cover(draw, context, plan, showcase, colour, problems))
    return list(filter(None, kits))


def _with_cover(
    draw: DrawFace,
    context: GameContext,
    plan: KitPlan,
    showcase: Showcase,
    colour: str,
    problems: Problems,
) -> WholeKit | None:
    """The plan with its cover and guide, or None if they have errors."""
    game = plan.game
    if not check_facts(game, plan.session.renderer, problems):
        return None
    faces = [*faces_of(plan.printables), *(plan.rulebook.faces if plan.rulebook else ())]
    while True:
        icon_credit = credit_for(faces, game)
        on_cover, in_guide = share_credits(game, icon_credit)
        cover = draw_cover(draw, game, plan.options, showcase, colour, on_cover)
        guide = set_guide(draw, context, plan, colour, in_guide, problems)
        if not (cover and guide):
            return None
        faces += [cover.face, *guide.book.faces]  # these may show icons too
        if credit_for(faces, game) == icon_credit:
            return WholeKit(plan, cover, guide)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """A ZIP with no dates, so that the same project gives the same bytes."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _size_of(data: bytes) -> str:
    return f"{max(len(data) / 1e6, 0.1):.1f} MB"
