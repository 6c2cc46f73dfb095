"""What builds and playtests have left in a project's output folder."""

import html
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.responses import FileResponse, HTMLResponse, Response

from generator.press.kit.names import CHANGED, KIT
from generator.press.options import PrintOptions
from generator.press.reprint.record import read_record
from generator.problems import ProjectError, Refusal
from generator.studio.parts.finish.controls import PLAYTEST_CONTROLS, form_values
from generator.studio.wording import for_page

REPORT = "playtest.html"
PUBLISHED = "pnp"
"""The export that Publish makes, and so its folder."""

# These files may have come with somebody else's project, so none may run as the studio.
_INERT = "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_MARKUP = re.compile(r"(<style.*?</style>|<[^>]*>)", re.DOTALL)


class NoSuchOutput(Refusal):
    """A file that is not among the project's own output."""

    status = 404


def output_folder(project: Path, game: str, language: str = "") -> Path:
    """The game's folder, as `cardmill build` has it. Raises if that is outside the project."""
    above = output_folder(project, game).resolve() if language else project.resolve() / "output"
    folder = project / "output" / game / language
    if folder.resolve().parent != above:
        raise Refusal(
            f'"{"/".join(filter(None, ("output", game, language)))}" is a link to another folder, '
            "and the studio stays inside the project. Remove the link."
        )
    return folder


def cache_folder(project: Path) -> Path:
    """Where the bots' trainings are kept. Raises if a link would lead them out of the project."""
    folder = output_folder(project, ".cache")
    real = folder.resolve()
    if any(one.resolve() != real / one.relative_to(folder) for one in folder.rglob("*")):
        raise Refusal(
            '"output/.cache" holds a link, and the studio stays inside the project. Delete that '
            "folder."
        )
    return folder


def output_json(project: Path, game: str, language: str = "") -> dict[str, Any]:
    """The game's files, and what its record says of them."""
    try:
        folder = output_folder(project, game, language)
        record = read_record(folder)
    except (Refusal, ProjectError):  # a build says what is wrong
        folder, record = None, None
    files = [one for one in sorted(folder.glob("*")) if _is_output(one)] if folder else []
    files.sort(key=lambda one: (one.suffix != ".pdf", one.name not in (KIT.cards, CHANGED.cards)))
    made = [{"name": one.name, "made": one.stat().st_mtime} for one in files]
    return {
        "kit": [one for one, path in zip(made, files, strict=True) if KIT.has(path.name)],
        "changed": [one for one, path in zip(made, files, strict=True) if CHANGED.has(path.name)],
        "report": next((one for one in made if one["name"] == REPORT), None),
        "options": form_values(record.kit_options if record else PrintOptions()),
        "printed_options": form_values(record.printed.options) if record else None,
        "changes_wait": bool(record and record.waiting_changes),
        "kit_waits": bool(record and record.waiting_kit),
    }


def published_json(project: Path, game: str) -> list[dict[str, Any]]:
    """The ZIP and the PDFs that Publish made."""
    files = sorted(_published(project, game), key=lambda one: (one.suffix != ".zip", one.name))
    return [{"name": one.name, "made": one.stat().st_mtime} for one in files]


def published_file(project: Path, game: str, name: str) -> Response:
    for path in _published(project, game):
        if path.name == name:
            return _sent(path)
    raise NoSuchOutput("There is no such file among this game's output. Make it again.")


def _published(project: Path, game: str) -> list[Path]:
    try:
        found = output_folder(project, game, PUBLISHED).glob("*")
    except Refusal:  # publishing says what is wrong
        return []
    ours = (path for path in found if path.suffix in (".pdf", ".zip"))
    return [path for path in ours if path.is_file() and not path.is_symlink()]


def last_edit(project: Path) -> float:
    """When a file that the output may be made of was last saved."""
    latest = 0.0
    for folder, inner, names in os.walk(project):
        inner[:] = [name for name in inner if not name.startswith(".") and name != "output"]
        for name in names:
            if not name.startswith((".", "~$")) and not name.endswith(".pdf"):
                with suppress(OSError):
                    latest = max(latest, Path(folder, name).stat().st_mtime)
    return latest


def output_file(project: Path, game: str, name: str, language: str = "") -> Response:
    path = output_folder(project, game, language) / name
    if path.name != name or not _is_output(path):
        raise NoSuchOutput("There is no such file among this game's output. Make it again.")
    if name == REPORT:
        page = _reworded(path.read_text(encoding="utf-8", errors="replace"))
        return HTMLResponse(page, headers={"Content-Security-Policy": _INERT})
    return _sent(path)


def _sent(path: Path) -> Response:
    is_pdf = path.suffix == ".pdf"  # a browser will not show one in a sandbox
    return FileResponse(
        path,
        headers={"Content-Security-Policy": "frame-ancestors 'none'" if is_pdf else _INERT},
        media_type="application/pdf" if is_pdf else "application/octet-stream",
        filename=path.name,
        content_disposition_type="inline" if is_pdf else "attachment",
    )


def _is_output(path: Path) -> bool:
    is_ours = path.name == REPORT or KIT.has(path.name) or CHANGED.has(path.name)
    return is_ours and path.is_file() and not path.is_symlink()


def _reworded(page: str) -> str:
    """The report, with its advice in the words of the page."""
    parts = _MARKUP.split(page)
    for at in range(0, len(parts), 2):
        text = html.unescape(parts[at])
        if (plain := for_page(text, PLAYTEST_CONTROLS)) != text:
            parts[at] = html.escape(plain)
    return "".join(parts)
