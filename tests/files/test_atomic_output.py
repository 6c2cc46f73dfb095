import errno
import os
import subprocess
import sys

import pytest

from generator.press.reprint import record
from tests.support.links import needs_links
from tests.support.projects import ROOT, cardmill


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_same_input_gives_the_same_bytes_in_any_process(project):
    builds = []
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-m", "generator", "build", "palm-island", "-o", seed]
        subprocess.run(command, env=environment, check=True, capture_output=True)
        builds.append({path.name: data for path, data in files_in(project.folder / seed).items()})
    assert len(builds[0]) == 4
    assert builds[0] == builds[1]


def test_a_failed_build_leaves_earlier_output_whole(project):
    project.deck().build()
    before = files_in(project.folder / "output")
    project.deck("- {name: Fox, count: two}").errors()
    assert files_in(project.folder / "output") == before


def test_an_interrupted_build_leaves_earlier_output_whole(project, monkeypatch):
    project.deck().build()
    before = files_in(project.folder / "output")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(record.PrintRecord, "write", interrupt)
    project.deck("- {name: Fox}")
    assert cardmill("build", status=130).err == "Stopped.\n"
    assert files_in(project.folder / "output") == before


def test_a_pdf_that_the_game_no_longer_has_is_removed(project):
    project.deck(game="pieces: {coin: {size: 20 mm}}").build()
    project.write("output/g/rules.pdf", b"written by the designer")
    project.deck().build()
    names = {path.name for path in files_in(project.folder / "output")}
    assert names == {"cards.pdf", "printed.json", "rules.pdf"}


@pytest.mark.parametrize("blocker", ["output", "output/g", "output/g/cards.pdf/x"])
def test_something_in_the_way_is_an_error(project, blocker):
    project.deck().write(blocker, b"mine")
    assert project.errors().startswith("output")
    assert (project.folder / blocker).read_bytes() == b"mine"


def test_a_path_past_the_limit_of_windows_is_called_too_long(project, monkeypatch):
    def as_windows_does(_, path):
        raise FileNotFoundError(errno.ENOENT, "No such file or directory", str(path))

    monkeypatch.setattr(record.PrintRecord, "write", as_windows_does)
    deep = project.folder / ("a" * (230 - len(str(project.folder))))
    assert "the path is too long" in project.deck().errors("--out", deep)
    assert "too long" not in project.errors()


@needs_links
def test_a_link_out_of_the_output_folder_is_not_followed(project, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (project.folder / "output").mkdir()
    (project.folder / "output/g").symlink_to(tmp_path / "elsewhere")
    assert "leads outside" in project.deck().errors()
    assert not list((tmp_path / "elsewhere").iterdir())
