"""The printed board, shaded by use."""

import lxml.html

from generator import load
from generator.report.boards import SHADES, _shaded
from tests.support.projects import ROOT, cardmill


def test_a_board_example_goes_from_new_to_a_shaded_board(project, monkeypatch):
    monkeypatch.setattr("generator.playtesting.play.self_play.LESSONS", 1)
    cardmill("new", ".", "--from", "clover-hollow")
    project.edit("cards.yaml", "players: 2-4", "players: 2")
    project.edit("cards.yaml", "track: 1-8", "track: 1-2")
    options = "--games 4 --bots random --trainings 1 --budget 1 --jobs 1 --report report.html"
    cardmill("playtest", *options.split())
    page = lxml.html.fromstring((project.folder / "report.html").read_text(encoding="utf-8"))
    [board] = page.find_class("board")
    assert board.xpath("svg/image/@href")[0].startswith("data:image/webp")
    spaces = {
        one.text_content(): float(one.get("fill-opacity")) for one in board.xpath("svg/polygon")
    }
    assert len(spaces) == 48 + 2 == len(board.xpath("svg/text"))
    assert spaces["E3 (Hive): 2.0"] == max(spaces.values())  # where both queens start
    assert spaces["B3 (Pond): 0"] == 0
    assert "Never used:" in board.text_content()


def test_a_start_far_above_the_rest_does_not_pale_them():
    meadow = load(ROOT / "examples/clover-hollow").game().boards["map"].parts["meadow"]
    uses = {space: 0.1 + 0.01 * number for number, space in enumerate(meadow.spaces)} | {"E3": 4}
    shaded = _shaded(meadow, uses, 350)
    assert len({space.shade for space in shaded.spaces}) >= len(SHADES) - 1
    assert shaded.steps[-1] == "4.0"
