"""A class name has one meaning, so that a search for it finds the right code."""

import re
from collections import defaultdict

from tests.support.projects import ROOT

PACKAGE = ROOT / "generator"
# Like each bundled game, rules in sentences have a `View`: what one seat may know.
GAME_PARTS = {("sentences/running/views/view.py", "View")}


def clashes(classes):
    """The files of each name that is used twice. Different games may share a name."""
    files = defaultdict(list)
    for file, name in classes:
        files[name].append(file)

    def game_of(file, name):
        if (file, name) in GAME_PARTS:
            return file
        return file.split("/")[1] if file.startswith("games/") else None

    found = {}
    for name, own in files.items():
        games = [game_of(file, name) for file in own]
        if len(own) > 1 and (None in games or len(set(games)) < len(games)):
            found[name] = own
    return found


def test_no_two_classes_share_a_name():
    classes = [
        (path.relative_to(PACKAGE).as_posix(), name)
        for path in sorted(PACKAGE.rglob("*.py"))
        for name in re.findall(r"^ *class (\w+)[(:]", path.read_text("utf-8"), re.MULTILINE)
    ]
    assert ("problems.py", "Problem") in classes
    assert clashes(classes) == {}
