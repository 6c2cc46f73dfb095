"""PDF to pixels. This is the only code that knows of pdfium."""

from typing import Any

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from generator.model.sizes import MM_PER_POINT
from generator.render.graphics.geometry import Box


def open_pdf(data: bytes) -> Any:
    return pdfium.PdfDocument(data)


def of_area(pdf: Any, index: int, area: Box, size: tuple[int, int]) -> Image.Image:
    """An area in millimetres, on white. pdfium's own scaling would round the size up."""
    width, height = size
    across, down = width / area.width, height / area.height
    matrix = raw.FS_MATRIX(
        across * MM_PER_POINT, 0, 0, down * MM_PER_POINT, -area.x * across, -area.y * down
    )
    page = pdf[index]
    bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)
    try:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, raw.FS_RECTF(0, 0, *size), 0)
        image = Image.frombytes("RGB", size, bitmap.buffer, "raw", "BGRX")
    finally:
        bitmap.close()
        page.close()
    return image


def drawn_area(pdf: Any, index: int) -> Box:
    """Round all that a page draws, in millimetres. Clipping may leave less."""
    page = pdf[index]
    try:
        bounds = [drawn.get_bounds() for drawn in page.get_objects(max_depth=1)]
        height = page.get_height()
    finally:
        page.close()
    lefts, bottoms, rights, tops = zip(*(bounds or [(0, 0, 0, 0)]), strict=True)
    box = (min(lefts), height - max(tops), max(rights) - min(lefts), max(tops) - min(bottoms))
    return Box(*(side * MM_PER_POINT for side in box))
