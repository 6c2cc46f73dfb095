"""The ways in which files get saved."""

import errno
import io
import os
from contextlib import closing

import openpyxl
from PIL import Image
from watchfiles import Change

from generator.studio.live import watching
from tests.studio.running import cards_of, names_of, previewing


def flat(colour):
    data = io.BytesIO()
    Image.new("RGB", (400, 400), colour).save(data, "PNG")
    return data.getvalue()


def test_editors_that_save_by_renaming_are_followed_every_time(project):
    cards, draft = project.deck().folder / "cards.yaml", project.folder / ".cards.yaml.new"
    text = cards.read_text()
    with previewing(project.folder) as preview:
        for name in ("Fox", "Owl"):
            draft.write_text(text.replace("Hen", name))
            draft.replace(cards)
            preview.state(lambda state, name=name: names_of(state) == [name])
        cards.rename(project.folder / "cards.yaml~")
        gone = preview.state(lambda state: state["problems"])
        assert names_of(gone) == ["Owl"] and "no such file" in gone["problems"][0]["text"]
        cards.write_text(text)
        assert preview.state(lambda state: names_of(state) == ["Hen"])["problems"] == []
        assert preview.next_line() == "No problems now.\n"


def test_a_workbook_is_followed(project):
    def save(name):
        book = openpyxl.Workbook()
        book.active.append(["Name", "Qty"])
        book.active.append([name, 3])
        book.save(project.folder / "list.xlsx")

    save("Hen")
    with previewing(project.deck("list.xlsx").folder) as preview:
        project.write("~$list.xlsx", "Excel's lock")
        save("Fox")
        assert cards_of(preview.state(lambda state: names_of(state) == ["Fox"]))[0]["count"] == 3


def test_a_folder_of_art_that_is_swapped_for_another_is_followed(project, tmp_path):
    project.write("art/hen.png", flat("red"))
    project.write("../new/hen.png", flat("blue"))
    project.deck(front='<image href="art/hen.png" x="5" y="5" width="30" height="30"/>')
    with previewing(project.folder) as preview:
        first = cards_of(preview.state())[0]["front"]
        (project.folder / "art").rename(tmp_path / "old")
        (tmp_path / "new").rename(project.folder / "art")
        later = preview.state(lambda state: cards_of(state)[0]["front"] != first)
        assert preview.picture(cards_of(later)[0]["front"]).getpixel((150, 150)) == (0, 0, 255)


def test_output_and_editors_scraps_are_not_news(project):
    scraps = ("output/g/png/a.png", ".git/index", "cards.yaml~", ".cards.yaml.swp", "a.pdf")
    for name in scraps:
        project.write(name, "old")
    exported = project.write("output/g/csv/d.csv", "old")
    for name in (*scraps, exported):  # a watcher that polls sees only whole seconds
        os.utime(project.folder / name, (1e9, 1e9))
    with closing(watching.saves(project.folder)) as saves:
        next(saves)
        for name in (*scraps, exported):
            project.write(name, "new")
        assert next(saves) == {exported.resolve()}


def test_a_save_in_a_folder_is_no_news_of_the_other_files_there(project, monkeypatch):
    project.write("art/fox.png", "old")
    saved = project.write("art/hen.png", "new").resolve()
    as_windows_has_it = {(Change.modified, str(path)) for path in (saved, saved.parent)}
    monkeypatch.setattr(watching, "watch", lambda *_, **__: [as_windows_has_it])
    assert list(watching.saves(project.folder)) == [{saved}]


def test_it_polls_when_the_system_has_no_watches_left(project, monkeypatch):
    real = watching.watch

    def watch(root, force_polling, **options):
        if not force_polling:
            raise OSError(errno.ENOSPC, "OS file watch limit reached")
        return real(root, force_polling=True, **options)

    monkeypatch.setattr(watching, "watch", watch)
    with closing(watching.saves(project.folder)) as saves:
        next(saves)
        assert project.write("cards.yaml", "new").resolve() in next(saves)
