"""The tutorial's commands run, and print what the page shows."""

import shlex
from pathlib import Path

from tests.support.docs import blocks
from tests.support.projects import cardmill


def test_the_tutorial_finds_and_mends_the_pump(project, monkeypatch):
    start, row, *steps = (text for _, _, text in blocks("tuning.md"))
    new, enter = map(shlex.split, start.splitlines())
    cardmill(*new[1:])
    monkeypatch.chdir(enter[1])
    with Path("cards.csv").open("a", encoding="utf-8") as cards:
        cards.write(row)
    assert len(steps) == 6
    for command, shown in zip(steps[::2], steps[1::2], strict=True):
        printed = cardmill(*shlex.split(command)[1:], "--jobs", 1).out
        assert " ".join(shown.split()) in " ".join(printed.split())
