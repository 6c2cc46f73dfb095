"""The list of components, the set-up diagram, the assembly steps and the bookmarks."""

import pytest

import generator
from tests.support.projects import svg

GAME = """
games:
  g:
    rulebook: rulebook.md
    decks:
      goods: {back: back.svg, cards: [{name: Salt, count: 5}, {name: Silk, count: 2}]}
    pieces:
      wind: {shape: spinner, size: 100 mm, wedges: [Calm, Gust]}
      pawn: {shape: circle, size: 12 mm}
      spare: {size: 20 mm, count: 0}
      box: {shape: lidded box}
    boards:
      map:
        size: 300 x 220 mm
        parts:
          market: {slots: 2, holds: goods}
          land: {grid: squares, rows: 2, columns: 3, spaces: {B2: Old Well}}
"""


def rulebook(project, text):
    project.write("cards.yaml", GAME)
    project.write("templates/rulebook.md", text)
    return project


def rules(project, text):
    assert not rulebook(project, text).warnings()
    return project.pdf("rules.pdf")


def test_components_assembly_and_bookmarks(project):
    pdf = rules(
        project,
        '# Title\n### In the *box*\n{% include "components.md" %}\n{{ page_break() }}\n'
        '## Making {star} it\n{% include "printing.md" %}',
    )
    listed, steps = pdf.text(0), pdf.text(1)
    assert "Goods: Salt, Silk 7 cards" in listed and "pointer and washer 1" in listed
    assert "Spare" not in listed and "Wind pointer" not in listed
    assert all(words in steps for words in ("tiles of the map", "split pin", "the lid"))
    with pdf.pdf.open_outline() as outline:
        (title,) = outline.root
        pages = [page.obj for page in pdf.pdf.pages]
        found = [(one.title, pages.index(one.destination[0])) for one in title.children]
    assert found == [("In the box", 0), ("Making it", 1)]


def test_components_show_a_die_folded_and_a_piece_in_each_of_four_colours(project):
    project.write(
        "cards.yaml",
        "games: {g: {rulebook: rulebook.md, pieces: {die: {shape: die, size: 16 mm}, "
        "pawn: {size: 18 mm, each: {colour: [red, blue, green, gold]}}}}}",
    )
    project.write("templates/rulebook.md", '{% include "components.md" %}')
    assert not project.warnings()
    die, *pawns = project.pdf("rules.pdf").faces()
    assert die.clip.width == pytest.approx(die.clip.height, abs=0.01)
    assert die.box.width > 4 * die.clip.width and len(pawns) == 4


def test_a_folded_tuck_box_shows_its_front(project):
    front = '<rect x="{{ box.front.x }}" width="{{ box.front.width }}" height="300" fill="red"/>'
    project.write("templates/carton.svg", svg(front, "blue"))
    project.write("templates/rulebook.md", '{{ picture(find("box"), "folded") }}')
    project.deck(game="rulebook: rulebook.md\npieces: {box: {shape: box, front: carton.svg}}")
    project.build()
    pdf = project.pdf("rules.pdf")
    assert pdf.colour(0, *pdf.faces()[0].clip.centre) == (255, 0, 0)


@pytest.mark.parametrize("where", ["b2", "old well"])
def test_a_diagram_is_to_scale_with_cards_and_pawns_on_their_spaces(project, where):
    row = f"map, 2 goods on market, pawn on land {where}"
    pdf = rules(project, f'{{{{ setup("{row}", "goods: Stock, wind") }}}}')
    board, *cards, pawn, pile, dial, _ = (face.clip for face in pdf.faces())
    scale = board.width / 300
    widths = [box.width / scale for box in (*cards, pawn, pile, dial)]
    assert widths == pytest.approx([63.5, 63.5, 12, 63.5, 100], abs=0.01)
    parts = generator.load(project.folder).game().boards["map"].parts
    spaces = [*parts["market"].spaces.values(), parts["land"].spaces["B2"]]
    for box, space in zip((*cards, pawn), spaces, strict=True):
        assert box.centre == pytest.approx((board.x + space.x * scale, board.y + space.y * scale))
    assert pile.y > board.bottom and "2 Stock" in pdf.text(0)


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("mpa", 'Did you mean "map"'),
        ("8 goods", "from 1 to 7"),
        ("goods on market", "Name its board before it"),
        ("map, 3 goods on market", "room for 2"),
        ("map, pawn on land Z9", "no space"),
    ],
)
def test_a_mistake_in_a_diagram_has_its_line(project, row, says):
    said = " ".join(rulebook(project, f'# T\n\n{{{{ setup("{row}") }}}}').errors().split())
    assert "rulebook.md:3" in said and says in said
