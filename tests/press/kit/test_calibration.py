import pytest

from generator.press.kit.calibration import FLIP_MARK
from tests.support.pdfs import Pdf
from tests.support.projects import cardmill


def sheet(project, *options):
    cardmill("calibrate", *options)
    return Pdf(project.folder / "output/calibration.pdf")


def darkest(pdf, page, x, y):
    return (
        pdf.image(page, 10)
        .convert("L")
        .crop((x * 10 - 2, y * 10 - 2, x * 10 + 2, y * 10 + 2))
        .getextrema()[0]
    )


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_dot_shows_through_the_ring_of_the_flip_that_was_used(project, paper):
    pdf = sheet(project, "--paper", paper, "--flip", "short")
    width, height = pdf.size()
    x, y = width / 2 - FLIP_MARK[0], height / 2 - FLIP_MARK[1]
    assert darkest(pdf, 0, x, y) == 0
    for flip, (ring_x, ring_y) in {"long": (width - x, y), "short": (x, height - y)}.items():
        assert darkest(pdf, 1, ring_x, ring_y - 8) < 128
        assert pdf.text_near(1, width / 2, ring_y) == f"Dot here: --flip {flip}"
    assert pdf.pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"
    assert all(pdf.fonts().values())


def test_the_ruler_is_100_mm(project):
    pdf = sheet(project)
    assert [darkest(pdf, 0, x, 148.5 - 44) < 128 for x in (54, 55.5, 154.5, 156)] == [0, 1, 1, 0]


def test_a_reading_includes_the_offset_that_the_sheet_was_printed_with(project):
    assert sheet(project).text_near(1, 105, 148.5 - 22.5).replace(" ", "") == "-8-4048"
    moved = sheet(project, "--back-offset", "1.5,0")
    assert moved.text_near(1, 105, 148.5 - 22.5).replace(" ", "") == "-6.5-2.51.55.59.5"
    assert darkest(moved, 1, 106.5, 148.5 - 19.5) < 128
