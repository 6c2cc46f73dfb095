import pytest

from tests.render.looking import box, cards, faces, ink_area, line, lines_of, problems
from tests.render.typefaces import blocks
from tests.support.projects import cardmill

SYMBOLS = "♠♥★⬢➜💰🛡🗡🧙"


def test_symbols_and_emoji_print_with_no_set_up(project):
    pdf = project.deck(cards(*({"name": one} for one in SYMBOLS)), box()).build()
    assert [lines_of(pdf, at) for at in range(9)] == [[one] for one in SYMBOLS]
    assert all(ink_area(face) > 2 for face in faces(pdf))


@pytest.mark.parametrize("style", ["", 'letter-spacing="1"', 'font-weight="bold" opacity=".9"'])
def test_an_emoji_selector_prints_nothing(project, style):
    listed = cards({"name": "❤\ufe0f💰\ufe0f"}, {"name": "❤💰"})
    marked, bare = faces(project.deck(listed, line(attributes=style)).build())
    assert ink_area(marked) == pytest.approx(ink_area(bare), rel=0.05)
    assert ink_area(bare) > 10


def test_a_projects_own_font_comes_first(project):
    project.write("fonts/own.ttf", blocks("Own", "♠"))
    fonts = str(project.deck(cards({"name": "♠"}), box()).build().fonts())
    assert "Own" in fonts and "DejaVu" not in fonts


def test_what_no_font_has_comes_in_one_list(project):
    project.deck(
        cards({"name": "龍 and\n**虎**"}, {"name": "♠ 猫龍"}), box("{{ card.name | rich }}")
    )
    [(severity, file, at, text)] = problems()
    assert (severity, file, at) == ("error", "cards.yaml", 8)
    assert [text.count(f'"{one}" (U+') for one in "龍虎猫♠"] == [1, 1, 1, 0]


def test_a_rulebook_prints_symbols_and_lists_what_is_missing(project):
    project.deck(game="rulebook: rules.md")
    project.write("templates/rules.md", "# ♠ Rules\n\nPay 💰 or ❤\ufe0f.")
    project.build()
    fonts = str(project.pdf("rules.pdf").fonts())
    assert "DejaVuSans" in fonts and "NotoEmoji" in fonts
    project.write("templates/rules.md", "One\n\n龍\n\n虎")
    said = project.errors()
    assert "rules.md:3" in said and "龍" in said and "虎" in said


def test_an_exported_svg_draws_symbols_as_outlines(project):
    project.deck(cards({"name": "♠💰"}), box())
    cardmill("export", "svg")
    [drawing] = [path.read_text("utf-8") for path in project.folder.glob("output/**/*.svg")]
    assert 'aria-label="♠"' in drawing and 'aria-label="💰"' in drawing
    assert "<text" not in drawing
