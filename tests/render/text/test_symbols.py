import pytest

from tests.render.looking import box, cards, colour, faces, ink, ink_area, line, lines_of, problems
from tests.render.typefaces import blocks
from tests.support.pdfs import near
from tests.support.projects import cardmill

SYMBOLS = "♠♥★⬢➜💰🛡🗡🧙"


def test_symbols_and_emoji_print_with_no_set_up(project):
    pdf = project.deck(cards(*({"name": one} for one in SYMBOLS)), box()).build()
    assert [lines_of(pdf, at) for at in range(9)] == [[one] for one in SYMBOLS]
    assert all(ink_area(face) > 2 for face in faces(pdf))


@pytest.mark.parametrize("style", ["", 'letter-spacing="1"', 'font-weight="bold" opacity=".9"'])
def test_an_emoji_selector_prints_nothing(project, style):
    listed = cards({"name": "♠\ufe0f💰\ufe0f"}, {"name": "♠💰"})
    marked, bare = faces(project.deck(listed, line(attributes=style)).build())
    assert ink_area(marked) == pytest.approx(ink_area(bare), rel=0.05)
    assert ink_area(bare) > 10


RED, BLUE, GREEN = (0xDD, 0x2E, 0x2E), (0x24, 0x78, 0xD8), (0x3F, 0xA6, 0x44)
JOINED = [
    "🧙\u200d♂\ufe0f",
    "🏴\u200d☠\ufe0f",
    "👍🏽",
    "☝🏽",
    "🇩🇪",
    "1\ufe0f\u20e3",
    "❤\ufe0f\u200d🔥",
]


@pytest.mark.parametrize("options", [(), ("--low-ink",)])
def test_emoji_that_differ_only_in_colour_print_in_it(project, options):
    rows = ["🔴🔵🟢⚪", "🟥🟦🟩 ⬜", "❤\ufe0f💙💚", "📕📘📗"]
    project.deck(cards(*({"name": row} for row in rows)), box())
    for face in faces(project.build(*options)):
        assert all(map(near, (colour(face, x, 12.7) for x in (9, 14.7, 20.4)), (RED, BLUE, GREEN)))


@pytest.mark.parametrize("style", ["", 'letter-spacing=".2" opacity=".9"'])
def test_a_joined_emoji_is_one_glyph(project, style):
    project.deck(cards(*({"name": emoji} for emoji in JOINED)), box(attributes=style))
    for left, _, right, _ in map(ink, faces(project.build())):
        assert 2 < right - left < 6.4


def test_an_emoji_that_no_font_joins_is_an_error_at_its_card(project):
    project.deck(cards({"name": "Hen"}, {"name": "A 🐱\u200d👤"}), box())
    [(severity, file, at, text)] = problems()
    assert (severity, file, at) == ("error", "cards.yaml", 9) and "as one picture" in text


def test_a_rulebook_draws_coloured_and_joined_emoji(project):
    project.deck(game="rulebook: rules.md")
    project.write("templates/rules.md", f"Pay 🔴 or 🔵 to {JOINED[0]}.")
    project.build()
    pdf = project.pdf("rules.pdf")
    page = pdf.image(0, 8)
    assert ink(page, RED)[2] < ink(page, BLUE)[0]
    assert len(pdf.faces()) == 2 and "♂" not in pdf.text(0).replace(JOINED[0], "")
    assert JOINED[0] in pdf.text(0)
    project.write("templates/rules.md", "One\n\nA 🐱\u200d👤")
    assert "rules.md:3" in project.errors()


def test_a_projects_own_font_comes_first(project):
    project.write("fonts/own.ttf", blocks("Own", "♠🔴"))
    fonts = str(project.deck(cards({"name": "♠🔴"}), box()).build().fonts())
    assert "Own" in fonts and "DejaVu" not in fonts
    assert project.pdf().texts() == ["♠🔴"]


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
