"""`cardmill pull`, against the stand-in server."""

import pytest

from generator import limits
from generator.files.pull_record import PULL_RECORD, pull_record
from tests.links.stand_in import LINK
from tests.loading.reading import names_read, problem, workbook
from tests.support.links import needs_links
from tests.support.projects import cardmill

OLD = "Name,Qty,Cost\nHen,2,1\nFox,1,4\nOwl,1,2\n"
OTHER_LINK = LINK.replace("1aB", "2zY")


def pulled(project, name, content):
    """A list as an earlier pull left it."""
    project.write(PULL_RECORD, pull_record({name: project.write(name, content).read_bytes()}))


def linked(project, link=LINK, name="list.csv", content=OLD, deck=""):
    if content:
        pulled(project, name, content)
    return project.deck(name, deck=f"link: {link}\n{deck}")


def decks(project, **written):
    lines = "".join(f"      {name}: {{{keys}}}\n" for name, keys in written.items())
    project.write("cards.yaml", f"games:\n  g:\n    decks:\n{lines}")


def files(project):
    return {path: path.is_file() and path.read_bytes() for path in project.folder.rglob("*")}


def refused(project):
    """What a pull says that must fail and change nothing."""
    before = files(project)
    said = cardmill("pull", status=1).err
    assert files(project) == before
    return said


def test_it_saves_the_sheet_and_says_what_changed(project, google):
    new = "Name,Qty,Cost,Notes\nAnt,1,0,\nHen,3,2,\nOwl,1,2,\n"
    linked(project)
    google.share(new)
    before = files(project)
    assert cardmill("pull").out.splitlines() == [
        "g > d: 1 added, 1 removed, 1 edited",
        "  added   Ant",
        "  removed Fox",
        '  edited  Hen: cost "1" -> "2"; count "2" -> "3"',
        "Saved list.csv.",
    ]
    saved = {"list.csv": new.encode(), PULL_RECORD: pull_record({"list.csv": new.encode()})}
    assert files(project) == before | {project.folder / name: data for name, data in saved.items()}


def test_a_list_that_was_edited_since_the_last_pull_is_kept(project, google):
    linked(project, content=None)
    for text in (OLD, "Name\nAnt\n"):
        google.share(text)
        cardmill("pull")
    for number, copy in enumerate(("list-before-pull.csv", "list-before-pull-2.csv")):
        mine = project.write("list.csv", f"Name\nAnt\nBee {number}\n").read_bytes()
        google.share(OLD)
        said = refused(project)
        assert said.startswith("list.csv: this file was edited") and "pull --force" in said
        google.share(OLD)
        assert f"kept in {copy}" in cardmill("pull", "--force").out
        assert (project.folder / copy).read_bytes() == mine
        assert names_read() == ["Hen", "Fox", "Owl"]


def test_a_list_that_was_never_pulled_is_kept_unless_it_is_the_same(project, google):
    linked(project, content=None).write("list.csv", OLD)
    google.share("Name\nAnt\n")
    assert "list.csv: this file may be yours" in refused(project)
    for text in (OLD, "Name\nAnt\n"):
        google.share(text)
        assert cardmill("pull", "--force", "--json").json["copies"] == []


def test_pulling_one_game_does_not_forget_anothers_list(project, google):
    linked(project)
    other = f"  h: {{decks: {{d: {{cards: h.csv, link: {OTHER_LINK}}}}}}}\n"
    project.edit("cards.yaml", "games:\n", f"games:\n{other}")
    for game in "hg":
        google.share("Name\nAnt\n")
        assert "Saved" in cardmill("pull", game).out


def test_a_project_made_from_a_link_can_be_pulled(project, google):
    google.share(OLD)
    cardmill("new", ".", "--from", f"{LINK}#gid=0")
    google.share(OLD + "Elk,1,4\n")
    assert "added   Elk" in cardmill("pull").out


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (OLD, OLD, "no change"),
        ("Name\nA\nB", "Name\nB\nA", "in another order"),
        ("Name,Cost\nA,1\nA,2\nA,3", "Name,Cost\nA,2\nA,3", "g > d: 1 removed\n"),
        ("Name,Cost\nA,1.5", "Name,Cost\nA,1.50", 'cost "1.5" -> "1.50"'),
        (f"Name,Text\nA,{'so ' * 40}low", f"Name,Text\nA,{'so ' * 40}high", 'so high"'),
        ("Name\nA", "Name\nA\nB\x1b[2J", "added   B\\x1b[2J"),
        (OLD, OLD + "Total,4,\n", 'list.csv: skipped row 5 ("Total")'),
    ],
)
def test_what_it_says(project, google, old, new, said):
    linked(project, content=old)
    google.share(new)
    assert said in cardmill("pull").out


def test_json(project, google):
    linked(project)
    google.share(OLD.replace("Fox,1,4", "Fox,1,5"))
    edit = {"card": "Fox", "fields": {"cost": {"old": "4", "new": "5"}}}
    changes = {"added": [], "removed": [], "edited": [edit], "reordered": False}
    assert cardmill("pull", "--json").json == {
        "ok": True,
        "files": ["list.csv"],
        "copies": [],
        "decks": [{"game": "g", "deck": "d", **changes}],
        "problems": [],
    }


def test_the_first_pull_makes_the_file(project, google):
    linked(project, name="lists/all.xlsx", content=None, deck="sheet: Birds")
    assert 'no file "lists/all.xlsx" yet. Run "cardmill pull"' in problem()
    google.share(workbook({"Beasts": [["Name"], ["Fox"]], "Birds": [["Name"], ["Hen"]]}))
    assert "g > d: 1 added" in cardmill("pull").out
    assert google.requests[0].endswith("/export?format=xlsx")
    assert names_read() == ["Hen"]


def test_a_pull_mends_a_file_that_did_not_read(project, google):
    linked(project, content="Name,Qty\nHen,many\n")
    google.share(OLD)
    cardmill("pull")
    assert names_read() == ["Hen", "Fox", "Owl"]


@pytest.mark.parametrize(
    ("new", "said"),
    [
        (OLD + "Ant,many,1\n", "list.csv:5: g > d > Ant: row 5, column B"),
        (OLD + "Ant,1,#REF!\n", "shows the error #REF!"),
        (OLD.replace("Cost", "Price"), "cost"),
        ("", "has no cards"),
        (b"\0\1\2", "list.csv is not a text file"),
    ],
)
def test_the_old_file_stays_unless_the_new_one_reads(project, google, new, said):
    linked(project, deck="piles: cost")
    google.share(new)
    errors = refused(project)
    assert said in errors
    assert "nothing was pulled" in errors


def test_failures_of_the_download_point_at_the_link(project, google, monkeypatch):
    linked(project)
    google.answer(status=401)
    assert refused(project).startswith("cards.yaml:7: g > d: this sheet is not shared")
    google.answer(Content_Length=10**9)
    assert "larger than the limit" in refused(project)
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.2)
    google.drip(b"HTTP/1.1 200 OK\r\n\r\n")
    assert "timed out" in refused(project)


@pytest.mark.parametrize("second", [{"status": 401}, {"body": "Name,Qty\nA,many"}])
def test_all_files_or_none(project, google, second):
    project.write("a.csv", OLD)
    decks(project, a=f"cards: a.csv, link: {LINK}", b=f"cards: b.csv, link: {OTHER_LINK}")
    google.share("Name\nAnt\n")
    google.answer(**second)
    assert "nothing was pulled" in refused(project)


def test_decks_that_share_a_file_share_one_download(project, google):
    pulled(project, "list.csv", OLD)
    decks(
        project,
        cheap=f"cards: list.csv, where: {{cost: [1, 2]}}, link: {LINK}",
        dear="cards: ./list.csv, where: {cost: 4}",
        every=f"cards: list.csv, link: '{LINK}?usp=sharing'",
    )
    google.share(OLD + "Elk,1,4\n")
    out = cardmill("pull").out
    assert "cheap: no change\ng > dear: 1 added\n  added   Elk\ng > every: 1 added" in out
    assert len(google.requests) == 2


def test_another_game_that_reads_the_file_must_still_read(project, google):
    linked(project)
    other = "  other: {decks: {d: {cards: list.csv, piles: cost}}}\n"
    project.edit("cards.yaml", "games:\n", f"games:\n{other}")
    google.share("Name\nHen\n")
    assert "other > d" in cardmill("pull", "g", status=1).err
    assert names_read() == ["Hen", "Fox", "Owl"]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("cards: b.csv, link: https://example.invalid/b.csv", "not a link to a Google Sheet"),
        (f"cards: rules.py, link: {LINK}", "can only be saved as .xlsx, .ods, .csv or .tsv"),
        (f"cards: cards.yaml, link: {LINK}", "can only be saved as"),
        (f"cards: ../b.csv, link: {LINK}", "outside the project"),
        (f"cards: [{{name: A}}], link: {LINK}", "needs a file to be saved as"),
        (f"cards: a.csv, link: {OTHER_LINK}", "the link on line 4 is saved as a.csv too"),
    ],
)
def test_a_wrong_link_is_refused_before_any_connection(project, google, written, said):
    decks(project, a=f"cards: a.csv, link: {LINK}", b=written)
    assert said in refused(project)
    assert google.hosts == []


@needs_links
@pytest.mark.parametrize("target", ["../outside.csv", "rules.py"])
def test_a_symbolic_link_does_not_lead_it_to_another_file(project, google, target):
    kept = project.write(target, "Name\nKept\n")
    linked(project, content=None)
    (project.folder / "list.csv").symlink_to(kept)
    refused(project)
    assert google.hosts == []


def test_a_project_with_no_link(project):
    project.deck()
    assert "no deck has a link" in refused(project)


def test_other_commands_stay_offline(project, google):
    assert linked(project).build().texts() == ["Hen", "Hen", "Fox", "Owl"]
    cardmill("validate")
    cardmill("export", "csv")
    assert google.hosts == []
