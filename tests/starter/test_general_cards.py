"""The general cards print both columns where a field has two names."""

import pytest

PICTURE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<text y="5" font-size="2">{}</text></svg>"""


def printed(project, card, front="card.svg"):
    deck = f"{{front: {front}, cards: [{card}]}}"
    project.write("cards.yaml", f"games: {{g: {{decks: {{d: {deck}}}}}}}")
    (text,) = project.build().texts()
    return text


@pytest.mark.parametrize("front", ["card.svg", "text-card.svg"])
@pytest.mark.parametrize("name", ["Ada", ""])
def test_name_and_title(project, front, name):
    text = printed(project, f'{{name: "{name}", title: Countess, text: Draw}}', front)
    assert name in text
    assert text.count("Countess") == 1


def test_art_and_image(project):
    project.write("a.svg", PICTURE.format("First"))
    project.write("b.svg", PICTURE.format("Second"))
    text = printed(project, "{name: Ada, art: a.svg, image: b.svg}")
    assert "First" in text
    assert "Second" in text
    assert "b.svg" not in text


@pytest.mark.parametrize("image", ["sketch", "gone.png", "C:/b.png"])
def test_an_image_that_is_no_picture_is_listed(project, image):
    project.write("a.svg", PICTURE.format("First"))
    assert image in printed(project, f'{{name: Ada, art: a.svg, image: "{image}"}}')


def test_both_spellings_of_flavour(project):
    text = printed(project, "{name: Ada, flavour: Sweet, flavor: Sour}")
    assert "Sweet" in text
    assert "Sour" in text
