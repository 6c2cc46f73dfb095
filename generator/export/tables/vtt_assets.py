"""The pictures inside a .vtt file."""

import io
import zlib

from PIL import Image

from generator.export.job import ExportJob, as_png
from generator.export.tables.pictures import cell_size, cut_out, die_sides
from generator.press.faces.printables import Printable
from generator.render import Face, Trim

_PIXELS_A_MILLIMETRE = 8
# No picture of these sizes can pass the site's limit of 10 MiB: an opaque one may be a JPEG.
_LONGEST_OPAQUE, _LONGEST_CUT_OUT = 2400, 1600
_LARGEST_OPAQUE_PNG = 200_000
_DIE_PIXELS = 256


class RoomAssets:
    """A room's pictures. Its methods return their addresses, and `files` go in the archive."""

    def __init__(self, job: ExportJob) -> None:
        self.job = job
        self._addresses: dict[tuple[Face | None, Trim], str] = {}
        self.files: dict[str, bytes] = {}

    def front(self, item: Printable) -> str:
        return self._face(item.front, item.front.trim)

    def back(self, item: Printable) -> str:
        return self._face(item.back, item.front.trim.from_behind())

    def sides(self, die: Printable) -> list[str]:
        return [self._add(side) for side in die_sides(self.job, die.front, _DIE_PIXELS)]

    def _face(self, face: Face | None, trim: Trim) -> str:
        if (face, trim) not in self._addresses:
            limit = _LONGEST_OPAQUE if trim.is_rectangle else _LONGEST_CUT_OUT
            longest = min(round(max(trim.size) * _PIXELS_A_MILLIMETRE), limit)
            pixels = cell_size(trim.size, longest=longest)
            self._addresses[face, trim] = self._add(cut_out(self.job, face, trim, pixels))
        return self._addresses[face, trim]

    def _add(self, image: Image.Image) -> str:
        data = as_png(image)
        if image.mode == "RGB" and len(data) > _LARGEST_OPAQUE_PNG:
            # Every player downloads every picture, and a photograph makes a large PNG.
            smaller = io.BytesIO()
            image.save(smaller, "JPEG", quality=88, subsampling=0)
            data = min(data, smaller.getvalue(), key=len)
        signed = int.from_bytes(zlib.crc32(data).to_bytes(4), signed=True)
        name = f"assets/{signed}_{len(data)}"
        self.files[name] = data
        return f"/{name}"
