"""A picture with words in it has another for each language."""

import io

import pytest
from PIL import Image

from tests.support.projects import cardmill
from tests.translating.files import BILINGUAL, fill

ART = '<image href="{{ card.art }}" width="63" height="88"/>'


@pytest.fixture
def painted(project):
    for colour in ("red", "blue"):
        data = io.BytesIO()
        Image.new("RGB", (750, 1050), colour).save(data, "PNG")
        project.write(f"{colour}.png", data.getvalue())
    return project


def colours(project, language):
    """Of the middle of each exported face, in the order of their names."""
    cardmill("export", "png", "--language", language, "--dpi", "72")
    found = []
    for path in sorted(project.folder.glob(f"output/g/{language}/png/**/*.png")):
        with Image.open(path) as image:
            red, _, blue = image.convert("RGB").getpixel((image.width // 2, image.height // 2))
        found.append("red" if red > blue else "blue")
    return found


@pytest.mark.parametrize(
    "card",
    [
        "{art: red.png, art_de: blue.png}",
        "{front: red.png, front_de: blue.png, back: red.png, back_de: blue.png}",
    ],
)
def test_each_language_prints_its_own(painted, card):
    fill(painted.deck(f"- {card}", ART, game=BILINGUAL), {})
    assert set(colours(painted, "en")) == {"red"}
    assert set(colours(painted, "de")) == {"blue"}


def test_a_finished_picture_that_was_forgotten_is_an_error(painted):
    painted.write("list.csv", "Front,Front (de)\nred.png,blue.png\nblue.png,\n")
    painted.write(
        "cards.yaml", f"games:\n  g:\n    {BILINGUAL}\n    decks: {{d: {{cards: list.csv}}}}"
    )
    fill(painted, {})
    said = painted.errors("--language", "de")
    assert "list.csv:3" in said and '"blue.png" has no picture in de' in said
    painted.edit("list.csv", "\nblue.png,", "\nblue.png,=")
    assert set(colours(painted, "de")) == {"blue"}
    cardmill("export", "csv")
    assert "front_de" in (painted.folder / "output/g/csv/d.csv").read_text("utf-8-sig")


def test_a_picture_for_a_side_that_is_not_given_is_an_error(painted):
    painted.deck("- {art: red.png, back_de: blue.png}", ART, game=BILINGUAL)
    assert 'back_de is filled in, but "back" is not' in painted.errors()
