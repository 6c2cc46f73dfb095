import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from generator.editing import Editor, Splice, Stale
from generator.editing import editor as editor_module
from generator.problems import Refusal
from tests.support.links import CAN_LINK, needs_links
from tests.support.projects import ROOT


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "game").mkdir()
    (folder / "a.txt").write_bytes(b"one\r\ntwo\r\n")
    (folder / "b.txt").write_bytes(b"b")
    return folder


@pytest.fixture
def editor(folder):
    return Editor(folder / "cards.yaml")


def files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write(editor, label="Write", merge="", **contents):
    with editor.change(label, merge=merge) as change:
        for name, data in contents.items():
            change.write(f"{name}.txt", data)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_splice_keeps_the_encoding_and_line_ends(editor, folder, codec, line_end):
    (folder / "a.txt").write_bytes("Crème\nand\nthé\n".replace("\n", line_end).encode(codec))
    with editor.change("Edit") as change:
        assert change.text("a.txt") == "Crème\nand\nthé\n"
        change.splice("a.txt", [Splice(6, 9, "or\nelse")])
    assert files(folder)["a.txt"] == "Crème\nor\nelse\nthé\n".replace("\n", line_end).encode(codec)


def test_a_letter_that_the_encoding_lacks_is_refused_with_the_fix(editor, folder):
    (folder / "a.txt").write_bytes("Crème".encode("cp1252"))
    with pytest.raises(Refusal, match=r'no "Ł".*UTF-8'), editor.change("Edit") as change:
        change.splice("a.txt", [Splice(0, 1, "Ł")])


def test_undo_and_redo_take_all_files_of_a_step(editor, folder):
    before = files(folder)
    write(editor, "Both", a=b"A", c=b"new")
    after = files(folder)
    assert (editor.undo(), files(folder), editor.history()) == ("Both", before, (None, "Both"))
    assert (editor.redo(), files(folder), editor.history()) == ("Both", after, ("Both", None))
    with pytest.raises(Refusal, match="nothing to redo"):
        editor.redo()


def test_an_edit_made_elsewhere_is_never_overwritten(editor, folder):
    seen = {"a.txt": editor.version("a.txt")}
    with pytest.raises(Stale), editor.change("Edit", seen) as change:
        change.write("b.txt", b"ours")
        change.write("a.txt", b"ours")
        (folder / "a.txt").write_bytes(b"theirs")
    with pytest.raises(Stale), editor.change("Edit", seen):
        pass
    assert files(folder) == {"a.txt": b"theirs", "b.txt": b"b"}


def test_undo_spares_an_edit_made_elsewhere_and_goes_on_in_other_files(editor, folder):
    write(editor, b=b"B")
    write(editor, a=b"A")
    (folder / "a.txt").write_bytes(b"theirs")
    with pytest.raises(Stale, match="would lose that change"):
        editor.undo()
    editor.undo()
    assert files(folder) == {"a.txt": b"theirs", "b.txt": b"b"}


def test_steps_merge_but_not_across_an_edit_made_elsewhere(editor, folder):
    write(editor, merge="nudge", b=b"1")
    (folder / "b.txt").write_bytes(b"theirs")
    write(editor, merge="nudge", b=b"2")
    write(editor, merge="nudge", b=b"3")
    editor.undo()
    assert files(folder)["b.txt"] == b"theirs"


@pytest.mark.parametrize(("bound", "most"), [("MOST_STEPS", 2), ("MOST_BYTES", 4)])
def test_the_history_is_bounded(editor, folder, monkeypatch, bound, most):
    monkeypatch.setattr(editor_module, bound, most)
    for data in (b"1", b"2", b"3", b"4"):
        write(editor, b=data)
    while editor.history().undo:
        editor.undo()
    assert files(folder)["b.txt"] == b"2"


def test_a_locked_file_leaves_all_files_as_they_were(editor, folder, monkeypatch):
    before, replace = files(folder), Path.replace

    def locked(source, target):
        if target.name == "b.txt":
            raise PermissionError(errno.EACCES, "in use")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(Refusal, match=r"b\.txt was not saved.*Excel"):
        write(editor, a=b"A", b=b"B", c=b"C")
    assert (files(folder), editor.history()) == (before, (None, None))


def test_a_full_disk_loses_nothing_and_undo_can_be_tried_again(editor, folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    write(editor, b=b"B")
    saved = files(folder)
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="disk is full"):
        patch.setattr(os, "fsync", full)
        editor.undo()
    assert files(folder) == saved
    editor.undo()
    assert files(folder)["b.txt"] == b"b"


def test_a_read_only_file_is_left_alone(editor, folder):
    (folder / "b.txt").chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        write(editor, b=b"B")


def test_a_new_file_never_overwrites(editor, folder):
    with editor.change("Add art") as change:
        drops = [("Hen.png", b"1"), ("hen.png", b"2"), ("hen.png", b"1")]
        names = [change.create(f"art/{name}", data) for name, data in drops]
    assert names == ["art/Hen.png", "art/hen-2.png", "art/Hen.png"]
    assert files(folder / "art") == {"Hen.png": b"1", "hen-2.png": b"2"}


@pytest.mark.parametrize(
    "name",
    [
        *("../x.txt", "/x.txt", "a?.txt", "nul"),
        *(pytest.param(name, marks=needs_links) for name in ("out/x.txt", "link.txt")),
    ],
)
def test_nothing_is_written_outside_the_project(editor, folder, name):
    (outside := folder.parent / "outside").mkdir()
    if CAN_LINK:
        (folder / "out").symlink_to(outside)
        (folder / "link.txt").symlink_to(outside / "x.txt")
    with pytest.raises(Refusal), editor.change("Edit") as change:
        change.write(name, b"x")
    assert not list(folder.parent.rglob("x.txt"))


@needs_links
def test_undo_does_not_follow_a_link_that_came_later(editor, folder):
    with editor.change("Add art") as change:
        change.create("art/hen.png", b"1")
    (folder / "art").rename(folder.parent / "moved")
    (folder / "art").symlink_to(folder.parent / "moved")
    with pytest.raises(Stale):
        editor.undo()
    assert files(folder.parent / "moved") == {"hen.png": b"1"}


def test_a_killed_process_leaves_the_file_whole_with_all_that_it_reported_saved(folder):
    script = """if True:
        import itertools, pathlib, sys
        from generator.editing import Editor
        editor = Editor(pathlib.Path(sys.argv[1], "cards.yaml"))
        for number in itertools.count():
            with editor.change("Count") as change:
                change.write("a.txt", b"%d " % number * 50_000)
            print(number, flush=True)
    """
    command = [sys.executable, "-c", script, folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as process:
        reported = [process.stdout.readline() for _ in range(5)]
        process.kill()
        reported += process.stdout.readlines()
    numbers = (folder / "a.txt").read_bytes().split()
    assert numbers == numbers[:1] * 50_000 and int(numbers[0]) >= int(reported[-1])
