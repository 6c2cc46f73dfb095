"""Boards, spinners, dice and boxes in the real PDFs, with words that are 40% longer."""

import csv
import re
import textwrap

import pytest

from generator import load
from generator.press.faces.session import RenderSession
from generator.problems import Problems
from tests.loading.sections.boards.test_editions import EVERY_PART, LONG, Longer
from tests.support.projects import ROOT, cardmill, native

KIT = """\
games:
  g:
    title: Salt road
    languages: [en, de]
    players: 2-4
    keywords: {Poison N: Loses N life.}
    decks: {trade-goods: {cards: [{name: Salt, count: 30}]}}
    pieces:
      tuck: {shape: box, holds: trade-goods, text: Trade and travel.}
      chest: {shape: lidded box}
      fate: {shape: die, size: 20 mm, sides: [1, Miss, Miss a turn]}
      wheel:
        shape: spinner
        size: 120 mm
        wedges:
          - Black
          - {icon: coin, effect: Gain 2 coins., move_by: 2}
          - {name: Well, name_de: Brunnenzz}
          - {name: Lose a card, icon: skull, title: Thief}
    boards:
      mat:
        size: 150 x 100 mm
        parts:
          cargo: {slots: 1, holds: trade-goods}
          road:
            track: 1-4
            space: 14 mm
            spaces: {2: {name: Well, name_de: Quellezz, effect: "{Poison 2} Pay or go back."}}
      b:
"""


def rows(project):
    with (project.folder / "languages/de.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def translate(project, translator):
    cardmill("translate", "de")
    filled = [
        [source, text or translator.preview(source), at] for source, text, at in rows(project)
    ]
    with (project.folder / "languages/de.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(filled)


def test_every_word_of_every_kind_of_piece_is_translated_whole(project):
    project.write("cards.yaml", KIT + textwrap.indent(EVERY_PART.strip(), " " * 8))
    translate(project, Longer())
    sources = {source for source, _, at in rows(project)[1:] if "own words" not in at}
    assert {"move by", "Miss a turn", "trade goods", "Towns", "On your turn", "Buy"} <= sources
    assert not [one for one in sources if re.search(r"·|\b[A-Z]\d|×", one) or one in "ABCF"]
    assert not cardmill("build", "--language", "de", "--paper", "a3").err
    pdf = project.pdf("de/pieces.pdf")
    printed = " ".join(" ".join(pdf.text(page) for page in range(len(pdf))).split())
    words = {word for one in sources for word in re.findall("[A-Za-z]{3,}", one)}
    assert words.isdisjoint(re.findall(r"\w+", printed))
    for text in ("Brunnenzz", "Quellezz", "Poisonzz 2", "tollzz einer Strecke", "mittig gefaltet"):
        assert text in printed


def test_a_translation_with_no_place_is_an_error_at_its_row(project):
    road = "{track: 1-6, space: 14 mm, key: none, spaces: {4: {name: Toll, cost: 2}}}"
    parts = f"{{road: {road}, help: {{text: Trade.}}}}"
    game = f"{{languages: [en, de], boards: {{b: {{parts: {parts}}}}}}}"
    project.write("cards.yaml", f"games: {{g: {game}}}")
    translate(project, Longer(0, {"Toll": LONG}))
    line = 1 + [source for source, _, _ in rows(project)].index("Toll")
    errors = project.errors("--language", "de")
    assert f"{native('languages/de.csv')}:{line}: " in errors
    assert "Shorten the translation" in errors and "1 error" in errors
    cardmill("translate", "de")
    assert "no longer used" not in str(rows(project))


@pytest.mark.parametrize(
    ("name", "piece"), [("harvest-island", "board"), ("hot-potato-harvest", "spinner")]
)
def test_the_bundled_board_and_spinner_take_longer_words(name, piece):
    # This name all but fills its medal, and a longer one is an overflow like any other.
    translator = Longer(given={"Mikado Pheasant": "Mikadofasan"})
    source, problems = load(ROOT).game(name), Problems()
    game = source.worded_by(translator)
    with RenderSession(ROOT) as session:
        assert session.draw(game, None, problems, only=game.pieces[piece].cards)
    assert [str(problem) for problem in problems if problem.severity == "error"] == []
    assert translator.asked and "Pier" not in translator.asked
    assert [one.layout.to_json() for one in game.boards.values()] == [
        one.layout.to_json() for one in source.boards.values()
    ]
