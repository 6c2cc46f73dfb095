"""Pictures for cells: files that the user drops in, and the searchable set of icons."""

import base64
import io
from pathlib import PureWindowsPath

from generator.files.project_folder import Folder, read_bytes
from generator.model.game import PICTURE_SUFFIXES
from generator.problems import Refusal, quoted
from generator.render import Icons, game_icons
from generator.studio.parts.cards.table import Json
from generator.studio.routing import PageRequest
from generator.studio.workspace import Studio

_MOST_ICONS = 120
# `mimetypes` reads Windows' own table, which any program may have changed, and may lack WebP.
_MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "webp": "image/webp"}


def upload(studio: Studio, call: PageRequest) -> Json:
    """Copies a picture into art/. The cell that names it follows, with the same `merge`."""
    name = PureWindowsPath(call.text("name")).name
    if not _is_picture(name, call.data):
        raise Refusal(f"{quoted(name)} is not a picture. Use a PNG, JPEG, WebP or SVG file.")
    with studio.editor.change(f"Add {name}", merge=call.text("merge", "")) as change:
        name = change.create(f"art/{name}", call.data)
    return {"name": name, "saved": f"Added {name}"}


def _is_picture(name: str, data: bytes) -> bool:
    from PIL import Image

    if name.lower().endswith(".svg"):
        return b"svg" in data.replace(b"\0", b"")
    try:
        Image.open(io.BytesIO(data)).close()
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
    return name.lower().endswith(PICTURE_SUFFIXES)


def icons(studio: Studio, call: PageRequest) -> Json:
    """The first icons that match the `words` or, if none does, those that are spelt like them."""
    folder, words = Folder(studio.folder), call.text("words", "")
    library = Icons(folder)
    names = library.search(words.split()) or library.near(words)
    # On Windows it is slow to look for a file of each name.
    in_files = {name.casefold() for name in library.file_names()}

    def picture(name: str) -> str:
        file = library.file(name) if name.casefold() in in_files else None
        data = read_bytes(folder.find(file)) if file else game_icons.drawing(name).encode()
        kind = _MEDIA_TYPES[file.rpartition(".")[2] if file else "svg"]
        return f"data:{kind};base64,{base64.b64encode(data).decode()}"

    shown = [{"name": name, "picture": picture(name)} for name in names[:_MOST_ICONS]]
    return {"icons": shown, "found": len(names)}
