"""What printed.json knows of shapes, and records of other versions."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.press.reprint.test_changes import changed
from tests.support.projects import cardmill, svg

FROZEN = Path(__file__).with_name("format_1")
UNCHANGED = "g: nothing has changed since it was printed."


def with_coin(project, shape):
    project.write("templates/plain.svg", svg("", "gold"))
    return project.deck(
        game=f"pieces: {{coin: {{size: 20 mm, front: plain.svg, count: 2{shape}}}}}"
    )


@pytest.mark.parametrize(("before", "after"), [("", ", shape: circle"), (", shape: circle", "")])
def test_a_token_with_another_cut_is_listed(project, before, after):
    with_coin(project, before).build()
    said, _ = changed(with_coin(project, after))
    assert "take out 2 x coin coin g: put in 2 x coin coin" in said
    assert len(project.pdf("changed-pieces.pdf").faces()) == 2
    cardmill("build", "--mark-printed")
    assert changed(project)[0] == UNCHANGED


def test_a_record_with_no_shapes_learns_them(project):
    with_coin(project, "").build()
    path = project.folder / "output/g/printed.json"
    record = json.loads(path.read_text())
    for item in record["printed"]:
        del item["shape"]
    path.write_text(json.dumps(record))
    assert changed(project)[0] == UNCHANGED
    assert "put in 2 x coin" in changed(with_coin(project, ", shape: circle"))[0]


def test_a_record_of_the_first_release_shows_no_false_change(project):
    """It has card.svg, every icon that was bundled then, a round token, a box and a rulebook.

    Only the rulebook looks different now, since its text is kerned.
    """
    shutil.copytree(FROZEN, project.folder, dirs_exist_ok=True)
    project.write("output/g/printed.json", (FROZEN / "printed.json").read_bytes())
    said, cards = changed(project)
    assert re.findall(r"(?:take out|put in) \d+ x (\S+)", said) == ["rules", "rules"]
    assert cards is None
    cardmill("build", "--mark-printed")
    assert changed(project) == (UNCHANGED, None)


def test_a_full_build_over_an_unchanged_record_with_no_shapes_leaves_nothing_waiting(project):
    with_coin(project, "").build()
    path = project.folder / "output/g/printed.json"
    record = json.loads(path.read_text())
    shapeless = [item | {"shape": None} for item in record["printed"]]
    path.write_text(json.dumps(record | {"printed": shapeless}))
    project.build()
    assert json.loads(path.read_text()) == record


@pytest.mark.parametrize("options", [(), ("--changed",), ("--mark-printed",)])
def test_a_record_of_a_later_format_is_not_overwritten(project, options):
    kit = project.deck().build().data
    record = project.deck("- {name: Fox}").write("output/g/printed.json", '{"format": 2}')
    assert "printed.json: a later cardmill wrote this" in project.errors(*options)
    assert record.read_text() == '{"format": 2}' and project.pdf().data == kit


def test_a_full_build_replaces_a_damaged_record(project):
    project.deck().write("output/g/printed.json", "{")
    project.build()
    assert changed(project)[0] == UNCHANGED
    assert (project.folder / "output/g/printed-damaged.json").read_text() == "{"


def test_a_selection_does_not_guess_the_paper_of_a_damaged_record(project):
    project.deck().write("output/g/printed.json", "{")
    assert "printed.json: this record is damaged" in project.errors("--deck", "d")
