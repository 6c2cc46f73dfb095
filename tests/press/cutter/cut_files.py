"""Reads cut files back with other people's parsers, as shapes in millimetres on the page."""

import re

import ezdxf
import ezdxf.path
import svgelements
from shapely import Polygon


def dxf_shapes(path):
    drawing = ezdxf.readfile(path)
    assert (drawing.acad_release, drawing.units) == ("R2010", ezdxf.units.MM)
    assert not drawing.audit().has_errors
    lines = list(drawing.modelspace())
    assert all(line.dxftype() == "LWPOLYLINE" and line.closed for line in lines)
    points = (ezdxf.path.make_path(line).flattening(0.005) for line in lines)
    return [Polygon([(point.x, -point.y) for point in ring]) for ring in points]


def svg_shapes(path):
    shapes = []
    for one in svgelements.SVG.parse(str(path), ppi=25.4).elements():
        if isinstance(one, svgelements.Path):
            assert one.fill.value is None and isinstance(one[-1], svgelements.Close)
            points = [step.point(at / 8) for step in one[1:] for at in range(9)]
            shapes.append(Polygon([(point.x, point.y) for point in points]))
    return shapes


def cuts_of(folder, pdf, page):
    """The shapes in the files that a sheet names. The DXF and the SVG must agree."""
    stem = re.search(r"Cut with ([\w-]+):", pdf.text(page))[1]
    dxf, svg = dxf_shapes(folder / f"{stem}.dxf"), svg_shapes(folder / f"{stem}.svg")
    assert all(a.hausdorff_distance(b) < 0.05 for a, b in zip(dxf, svg, strict=True))
    return dxf
