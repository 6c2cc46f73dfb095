"""Writes the credit for the icons of game-icons.net into an export that shows any."""

from generator.export.job import ExportJob
from generator.files.project_folder import Folder, bundled_folder
from generator.model import Size
from generator.press.pdf.caption_font import CaptionFont
from generator.press.pdf.credits import credit_page
from generator.render import FontBook

_SLIP = Size(148, 105)
"""It fits on any paper."""


def write_credit(job: ExportJob, *, is_printed: bool) -> list[str]:
    """Writes it as text, and as a page too if the export `is_printed`. Gives the note to show."""
    if not job.credit:
        return []
    name = job.folder.write("CREDITS.txt", f"{job.credit}\n".encode())
    if is_printed:
        font = CaptionFont(FontBook(Folder(bundled_folder())))
        job.folder.write("icon-credits.pdf", credit_page(job.credit, job.game, _SLIP, font))
    where = "Print it in the rulebook or on the box" if is_printed else "Keep it with these files"
    return [f"{name} has the credit that the icons' licence asks for. {where}."]
