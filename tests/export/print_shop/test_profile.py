import struct

import pytest
from PIL import Image, ImageCms

from tests.export.exported import PLAIN, contents
from tests.export.print_shop.shop import assert_is_pdf_x, cmyk_pdf, inks, most_ink, saved, shop_pdf
from tests.support.projects import ROOT, cardmill, svg

BUNDLED = (ROOT / "generator/export/print_shop/profiles/swop-tr003.icc").read_bytes()
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def heavy_profile():
    """The bundled one, with output curves that lay on four times the ink."""
    data, starts = bytearray(BUNDLED), set()
    for tag in (b"B2A0", b"B2A1", b"B2A2"):
        starts.add(struct.unpack_from(">II", data, data.index(tag) + 4))
    for start, size in starts:
        count = 4 * struct.unpack_from(">H", data, start + 50)[0]
        at = start + size - 2 * count
        levels = struct.unpack_from(f">{count}H", data, at)
        struct.pack_into(f">{count}H", data, at, *(min(4 * level, 65535) for level in levels))
    return bytes(data)


def test_the_shops_profile_is_used_and_embedded_and_its_ink_is_limited(project):
    path = project.write("shop.icc", heavy_profile())
    black = Image.new("RGB", (400, 400))
    unlimited = ImageCms.profileToProfile(
        black, ImageCms.createProfile("sRGB"), str(path), 1, "CMYK"
    )
    assert most_ink(unlimited) > 300
    project.write("night.png", saved(black))
    body = (
        '<linearGradient id="g"><stop/><stop offset="1" stop-color="#204"/></linearGradient>'
        '<rect width="30" height="30" fill="url(#g)"/><rect y="30" width="9" height="9" '
        'opacity=".5"/><image href="night.png" y="50" width="30" height="30"/>'
    )
    project.deck(front=svg(body, "#000"))
    for target in ("pdf", "drivethru"):
        pdf = shop_pdf(project, "--profile", path, target=target)
        assert_is_pdf_x(pdf)
        assert pdf.pdf.Root.OutputIntents[0].DestOutputProfile.read_bytes() == heavy_profile()
        assert 235 < most_ink(inks(pdf, len(pdf) - 1)) <= 240


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (SRGB, "this is a profile for RGB, not a CMYK profile. Ask the shop"),
        (b"%PDF-1.4 a price list", "this is not a CMYK profile"),
        (b"", "this is not a CMYK profile"),
        (BUNDLED[:30_000], "or it is damaged"),
        (BUNDLED[:12] + b"scnr" + BUNDLED[16:], "not the CMYK profile of a printer"),
        (None, "cannot read shop.icc"),
    ],
    ids=["rgb", "other", "empty", "cut short", "scanner", "missing"],
)
def test_a_bad_profile_is_refused_and_the_last_export_stays(project, data, message):
    cmyk_pdf(project.deck())
    before = contents(project.folder / "output")
    if data is not None:
        project.write("shop.icc", data)
    said = cardmill("export", "pdf", "--cmyk", "--profile", "shop.icc", status=1).err
    assert said.startswith("shop.icc: ") and message in said
    assert contents(project.folder / "output") == before


def test_a_profile_that_is_newer_than_the_standard_gets_a_warning(project):
    project.deck().write("shop.icc", BUNDLED[:8] + b"\x04" + BUNDLED[9:])
    assert "ICC version 4" in cmyk_pdf(project, "--profile", "shop.icc").said


def test_colours_that_shift_get_one_warning_for_their_template(project):
    cards = "".join(
        f"- {{name: {name}, colour: '{colour}'}}\n"
        for name, colour in {
            "Clay": "#b92d22",
            "Sky": "#00f",
            "Lime": "#0f0",
            "Ink": "#000",
        }.items()
    )
    (line,) = cmyk_pdf(project.deck(cards, PLAIN)).said.splitlines()
    assert "front.svg" in line and "g > d > Sky: " in line and '(and on "Lime")' in line
    assert "#00ff00 will print like #" in line and "#0000ff" in line
    assert "#b92d22" not in line and "Ink" not in line
    assert not shop_pdf(project).said


def test_many_bright_templates_and_pictures_get_few_warnings(project):
    cards = ""
    for number in range(8):
        project.write(f"templates/t{number}.svg", svg("", f"#0f{number}"))
        project.write(f"p{number}.png", saved(Image.new("RGB", (750, 1050), (number, 0, 255))))
        cards += f"- {{name: T{number}, front: t{number}.svg}}\n"
        cards += f"- {{name: P{number}, front: p{number}.png}}\n"
    *templates, pictures = cmyk_pdf(project.deck(cards)).said.splitlines()
    assert len(templates) == 4 and "t7.svg" in templates[-1]
    assert pictures.startswith("p0.png") and '"P3" and 4 others' in pictures
