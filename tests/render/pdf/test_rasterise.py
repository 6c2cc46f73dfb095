import io
import random

import pypdfium2 as pdfium
from PIL import Image

from generator.model.sizes import MM_PER_POINT
from generator.render.graphics.geometry import Box
from generator.render.pdf import rasterise


def test_a_picture_of_several_strips_has_every_pixel_in_its_place():
    size, data = (1501, 2003), io.BytesIO()
    Image.frombytes("RGB", (15, 20), random.Random(1).randbytes(900)).resize(size).save(data, "PDF")
    area = Box(0, 0, size[0] * MM_PER_POINT, size[1] * MM_PER_POINT)
    with pdfium.PdfDocument(data.getvalue()) as pdf:
        whole = pdf[0].render().to_pil().convert("RGB")
        assert rasterise.of_area(pdf, 0, area, size).tobytes() == whole.tobytes()
