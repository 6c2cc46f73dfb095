"""Paper Boats, which comes in English and in German."""

import re

import pytest

from tests.support.pdfs import Pdf
from tests.support.projects import cardmill

FILES = ("cards.pdf", "pieces.pdf", "rules.pdf")
SHARED = {"an", "gold", "in", "mm", "so", "start", "version", "wind", "delapouite", "lorc"}
"""Words that German has too, and the makers of the icons."""


@pytest.fixture(scope="module")
def boats(tmp_path_factory):
    folder = tmp_path_factory.mktemp("boats")
    cardmill("new", folder, "--from", "paper-boats")
    for language in ((), ("--language", "de")):
        assert not cardmill("build", "-f", folder, "-o", folder / "out", *language).err
    return folder


def pages_in(folder):
    pdfs = [Pdf(folder / name) for name in FILES]
    return [[pdf.text(page) for page in range(len(pdf))] for pdf in pdfs]


def words_in(folder):
    """The words of a kit, but for the names of files and addresses."""
    text = " ".join(page for pages in pages_in(folder) for page in pages)
    text = re.sub(r"\S+\.pdf|game-icons\.net|CC BY|creativecommons\S+", "", text)
    text = re.sub("(?<=[a-z])(?=[A-Z])", " ", text)  # two labels side by side
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def test_no_english_word_is_left_in_the_german_kit(boats):
    english, german = (words_in(boats / "out/paper-boats" / one) for one in ("", "de"))
    assert {"duckling", "squall", "reeds", "sheet", "glue", "swamped"} <= english
    assert {"entenküken", "sturmbö", "schilf", "bogen", "kleben", "sprachmodell"} <= german
    assert english & german == SHARED


def test_both_kits_have_the_same_things_in_the_same_places(boats):
    for name in FILES[:2]:
        english, german = (Pdf(boats / "out/paper-boats" / one / name) for one in ("", "de"))
        sizes = [sorted(sorted(face.box[2:]) for face in pdf.faces()) for pdf in (english, german)]
        assert len(english) == len(german) and sizes[0] == sizes[1]
    english, german = (
        cardmill("validate", "-f", boats, "--language", code, "--json").json
        for code in ("en", "de")
    )
    assert english == german and not german["problems"]


def test_a_translation_changes_no_playtest(boats, tmp_path):
    cardmill("new", tmp_path, "--from", "paper-boats")
    file = tmp_path / "cards.yaml"
    file.write_text(re.sub(" +languages: .*\n", "", file.read_text("utf-8")), "utf-8")
    options = ("--games", 10, "--players", 2, "--bots", "random", "--seed", 1, "--json")
    one, two = (cardmill("playtest", "-f", folder, *options).json for folder in (tmp_path, boats))
    assert one == two
