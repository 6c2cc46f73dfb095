"""Spinners: what is printed, exported and played has the odds that were written."""

import json
import math
import re
import zipfile
from collections import Counter
from fractions import Fraction

import pytest
import shapely

import generator
from generator.engine import Kit
from generator.model import Size
from generator.press.faces.pointer import pointer
from tests.support.pdfs import near
from tests.support.projects import ROOT, cardmill

PAINTS = {"#ff8080": (255, 128, 128), "#80ff80": (128, 255, 128), "#8080ff": (128, 128, 255)}


def spinner(project, wedges, more="size: 100 mm", game=""):
    """A list of wedges starts on line 8."""
    listed = "".join(f"\n          - {one}" for one in wedges) if type(wedges) is list else wedges
    text = (
        f"games:\n  g:\n    pieces:\n      wind:\n        shape: spinner\n        {more}\n"
        f"        wedges: {listed}\n    {game}\n"
    )
    project.write("cards.yaml", text)
    return project


def printed(project, *options):
    assert not project.warnings(*options)
    pdf = project.pdf("pieces.pdf")
    return pdf, max(pdf.faces(), key=lambda face: face.box.width * face.box.height)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_printed_angles_follow_the_weights_clockwise_from_the_top(project, paper):
    weights = dict(zip(PAINTS, (5, 0.5, 2.5), strict=True))
    wedges = [f'{{name: W, weight: {n}, colour: "{paint}"}}' for paint, n in weights.items()]
    pdf, dial = printed(spinner(project, wedges), "--paper", paper)
    assert dial.box[2:] == pytest.approx((100, 100), abs=0.01)
    image = pdf.image(dial, 8)
    for paint, (start, end) in zip(
        PAINTS.values(), [(0, 225), (225, 247.5), (247.5, 360)], strict=True
    ):
        for turn in map(math.radians, (start + 1, end - 1)):
            at = (400 + 360 * math.sin(turn), 400 - 360 * math.cos(turn))
            assert near(image.getpixel(at), paint)
    assert len(pdf.faces()) == 4  # with the pointer's two sides, and the washer
    assert "split pin" in pdf.text(0)


@pytest.mark.parametrize("options", [(), ("--low-ink",)])
def test_every_wedge_is_labelled_however_thin_or_wordy(project, options):
    wedges = [
        "{name: Sandstorm on the high pass, weight: 9, text: 'Lose **2** {coin}.'}",
        "{name: Jackpot, weight: 0.6}",
        "{icon: heart, weight: 2}",
        "{steps: 3, weight: 2}",
        "{name: Turn, angle: 90, path: left, weight: 5}",
        *(f"Hippopotamus{n}" for n in range(15)),
    ]
    pdf, dial = printed(spinner(project, wedges, "size: 130 mm"), *options)
    words = "".join(pdf.text(dial).split())
    either_way = words + words[::-1]  # small words that are upside down are read backwards
    assert all(word in either_way for word in ("Sandstorm", "Jackpot", "steps3", "angle", "left"))
    assert words.count("Hippopotamus") == 15


@pytest.mark.parametrize(
    ("wedge", "says"),
    [
        *((f"{{name: B, weight: {bad}}}", "above 0") for bad in (0, "0.0", -1, "lots", "true")),
        *((f"{{name: B, weight: {bad}}}", "above 0") for bad in ("[1]", ".inf", ".nan", "1/0")),
        ("{name: B, weight: 25%}", "write 25 here"),
        ("{name: B, weight: 0.001}", "needs 1°"),
        ("{name: B, weight: 0.01}", 'give the spinner "size: 131 mm"'),
        *((f"{{name: B, {key}: 2}}", 'Call it "weight"') for key in ("wieght", "Weight", "count")),
        ("{weight: 2}", "needs one name"),
    ],
)
def test_a_bad_wedge_is_an_error_at_its_line(project, wedge, says):
    (problem,) = spinner(project, ["A", wedge]).errors().split("cards.yaml:")[1:]
    assert problem.startswith("9:") and says in " ".join(problem.split())


@pytest.mark.parametrize(
    ("wedges", "more", "says"),
    [
        ("", "size: 100 mm", "needs a list of wedges"),
        ("[Red Blue]", "size: 100 mm", "two wedges"),
        ("1-6", "size: 100 mm", "{from: 1, to: 6}"),
        ("settings.winds", "size: 100 mm", "no setting"),
        ("[A, B]", "count: 1", '"size: 120 mm"'),
        ("[A, B]", "size: 30 mm", "no room for its pin"),
        ("[A, B]", "size: 90 x 60 mm", "one size"),
        ("[A, B]", "size: 90 mm\n        pointer: arrow", "no piece"),
        ("[A, B]", "size: 90 mm\n        each: {wedges: [[C, D]]}", "cannot change"),
    ],
)
def test_a_bad_spinner_is_refused(project, wedges, more, says):
    assert says in " ".join(spinner(project, wedges, more).errors().split())


def test_a_mistake_in_a_wedges_words_names_its_line(project):
    assert "cards.yaml:9" in spinner(project, ["A", "{name: B, text: 'Gain {coyn}'}"]).errors()


def test_wedges_follow_a_setting_that_is_set_for_one_run(project):
    spinner(project, "settings.winds", game="settings: {winds: [Calm, Gust]}")
    wedges = Kit(generator.load(project.folder).game(), 1).wedges("wind")
    assert [(one.name, one.share) for one in wedges] == [
        (n, Fraction(1, 2)) for n in ("Calm", "Gust")
    ]
    pdf, dial = printed(project, "--set", "winds=[Calm, Gust, Gale]")
    assert "Gale" in pdf.text(dial)
    assert "needs a list" in cardmill("build", "--set", "winds=3", status=2).err


def test_each_copy_has_its_parts_and_they_are_picked_with_it(project):
    spinner(project, "[A, B]", "size: 60 mm\n        count: 2")
    assert "6 pieces" in cardmill("build", "--deck", "wind").out


def test_the_template_in_the_manual_draws_a_dial(project):
    manual = (ROOT / "docs" / "spinners.md").read_text(encoding="utf-8")
    project.write("templates/own.svg", re.search("```xml\n(.*?)```", manual, re.DOTALL)[1])
    more = "size: 120 mm\n        front: own.svg"
    pdf, dial = printed(spinner(project, "[{name: A, weight: 3}, B]", more))
    assert near(pdf.colour(dial, 30, 70), (255, 215, 0))
    assert near(pdf.colour(dial, 50, 20), (135, 206, 235))


@pytest.mark.parametrize("size", [Size(29, 11), Size(69.6, 15.6), Size(174, 39)])
def test_the_pointer_balances_on_its_hole(size):
    edge, hole = pointer(size).rings()
    arrow = shapely.Polygon(edge, [hole])
    middle = pytest.approx((size.width / 2, size.height / 2), abs=0.01)
    assert arrow.is_valid and arrow.bounds == pytest.approx((0, 0, *size))
    assert arrow.centroid.coords[0] == middle and shapely.Polygon(hole).centroid.coords[0] == middle


@pytest.mark.parametrize("weights", [(4, 1), (1, 2, 4), (0.7, 33.3, 66)])
def test_it_spins_in_virtualtabletop_with_the_printed_odds(project, weights):
    wedges = [f"{{name: W{number}, weight: {weight}}}" for number, weight in enumerate(weights)]
    spinner(project, wedges, "size: 190 mm")
    cardmill("export", "vtt")
    with zipfile.ZipFile(next(project.folder.rglob("g.vtt"))) as archive:
        room = json.loads(archive.read("0.json"))
    (arrow,) = (widget for widget in room.values() if widget.get("type") == "spinner")
    assert room[arrow["parent"]]["image"] and arrow["rotation"] == -90
    options = arrow["options"]
    landed = [options[degree * len(options) // 360] for degree in range(360)]  # as the site does
    assert landed == sorted(landed)
    for number, weight in enumerate(weights):
        assert Counter(landed)[f"W{number}"] == pytest.approx(360 * weight / sum(weights), abs=1)
    assert not any(name.startswith("piece") for name in room)  # no loose pointer or washer


def test_hot_potato_cannot_print_other_seasons_than_it_plays(project):
    cardmill("new", ".", "--from", "hot-potato-harvest")
    project.edit("cards.yaml", "settings.seasons", "[spring, fall, summer]")
    assert "wedges: settings.seasons" in " ".join(project.errors("--players", 2).split())


def test_a_flag_prints_as_its_name_or_not_at_all(project):
    pdf, _ = printed(spinner(project, ["{name: Calm, safe: true}", "{name: Gale, safe: false}"]))
    text = " ".join(pdf.texts())
    assert (text.count("safe"), "true" in text, "false" in text) == (1, False, False)
