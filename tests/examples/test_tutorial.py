import re

from generator.engine import Search
from tests.support.docs import follow
from tests.support.projects import ROOT, cardmill

PAGE = "first-playtest.md"


def test_the_tutorial_finds_what_it_says(project, brief, monkeypatch):
    monkeypatch.setattr(Search, "budget", 2)  # a full search plays for seconds a game
    printed = follow(PAGE, fails="cardmill validate")
    assert 'Add "Do its effect"' in printed["cardmill validate"]
    assert re.search(r"line 14: Player \d's coins", printed["cardmill playtest --log 1"])
    played = printed["cardmill playtest --games 2000 --cards"]
    assert re.search(r"Seats: uneven\. Seat 1 wins 5", played)
    assert re.search(r"for a copy\n +Big Wheel +\+\d\d\.", played)
    compared = printed['cardmill compare --games 500 --set "Big Wheel.crowd=3"']
    assert re.search(r"Moves in a game .* \+\d+.* clear", compared)
    assert "40 cards" in printed["cardmill build"]
    project.edit("fairground/rules.yaml", ">= goal:", ">= goal, then finish the round:")
    assert not cardmill("validate").err


def test_every_example_is_listed_there_and_for_a_misspelt_name(project):
    names = sorted(path.parent.name for path in ROOT.glob("examples/*/cards.yaml"))
    page = (ROOT / "docs" / PAGE).read_text(encoding="utf-8")
    assert sorted(re.findall(r"^\| `(.+?)` \|", page, re.MULTILINE)) == names
    said = cardmill("new", "mine", "--from", "milpond", status=2).err
    assert all(name in said for name in names)
