"""Finish: builds and playtests as jobs, consent to a project's Python, and fetching the output."""

import time

import pytest
from playwright.sync_api import expect

from generator.files.locks import try_lock
from generator.model.options import rows_of
from generator.press.options import PrintOptions
from generator.studio.parts.finish.controls import BUILD_CONTROLS, print_form
from generator.studio.wording import for_page
from tests.playtesting.conftest import LOTTERY
from tests.studio.running import studio_running
from tests.support.browser import PATIENCE
from tests.support.links import CAN_LINK

# The lock shows whether the process lives, on any system.
ENDLESS = """
import pathlib, time
from generator.files.locks import try_lock
held = try_lock(pathlib.Path("alive.lock"), create=True)
pathlib.Path("started").touch()
while True:
    try:
        time.sleep(0.05)
    except {}:
        pass
"""


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def with_rules(project, rules):
    project.write("own.py", rules)
    cards = "\n".join(f"- {{name: c{number}, points: 1}}" for number in range(10))
    return project.deck(cards, game="players: 2\nrules: own.py\nsettings: {luck: 6}")


def test_building_reprinting_and_errors(page, project):
    project.deck("- {name: Hen}\n- {name: Fox}")
    with studio_running(project.folder) as studio:
        page.goto(studio.address + "#finish")
        expect(page.get_by_text("this game has none yet")).to_be_visible()
        page.locator("[name=paper]").select_option("letter")
        click(page, "Make the PDFs")
        link = page.get_by_role("link", name="cards.pdf").get_attribute("href")
        status, pdf, headers = studio.get(f"/{link}")
        assert (status, headers["Content-Type"]) == (200, "application/pdf")
        assert pdf == (project.folder / "output/g/cards.pdf").read_bytes()
        assert '"paper": "letter"' in (project.folder / "output/g/printed.json").read_text()

        project.edit("cards.yaml", "Fox", "Owl")
        expect(page.get_by_text("You have edited the game since")).to_be_visible()
        expect(page.locator(".finish-files")).to_contain_text("before your latest edit")
        page.get_by_label("Only what changed").check()
        click(page, "Make the PDFs")
        expect(page.get_by_role("link", name="changed.pdf")).to_be_visible()
        expect(page.locator(".finish-swaps")).to_have_text(["1 × Fox (d)", "1 × Owl (d)"])
        click(page, "I have printed these")
        expect(page.get_by_text("The changes now count as printed")).to_be_visible()

        project.edit("cards.yaml", "name: Owl", "name: Owl, count: many")
        click(page, "Make the PDFs")
        expect(page.locator("#panel-finish .note.error")).to_contain_text("cards.yaml, line 9")
        click(page, "Go to it")
        expect(page.locator("#panel-cards")).to_be_visible()


def test_publishing(page, project):
    project.deck().write("output/g/pnp/notes.txt", "mine")
    with studio_running(project.folder) as studio:
        page.goto(studio.address + "#finish")
        click(page, "Make the download")
        for name in ("g.zip", "g-letter-low-ink.pdf"):
            link = page.get_by_role("link", name=name).get_attribute("href")
            assert (
                studio.get(f"/{link}")[1] == (project.folder / "output/g/pnp" / name).read_bytes()
            )
        assert studio.get(f"/{link}".replace(name, "notes.txt"))[0] == 404


def test_python_runs_only_as_agreed(page, project):
    with_rules(project, f'open(".ran", "w").close()\nprint("noise")\n{LOTTERY}')
    with studio_running(project.folder) as studio:
        page.goto(studio.address + "#finish")
        page.get_by_role("spinbutton", name="Games").fill("4")
        page.get_by_label("Bots").select_option("random")
        click(page, "Run the playtest")
        page.get_by_role("dialog", name="Run own.py?").get_by_text("Cancel").click()
        assert studio.api("finish/jobs")[1] == {}
        assert not (project.folder / ".ran").exists()
        click(page, "Run the playtest")
        click(page, "Run own.py")
        expect(page.get_by_text("4 games of 2 players, by random bots")).to_be_visible()
        cautions = studio.api("finish/jobs")[1]["playtest"]["cautions"]
        assert "Random bots do not try to win" in cautions[-1]
        expect(page.locator("#panel-finish .note.warning").first).to_have_text(cautions[0])
        assert "--" not in page.locator("#panel-finish").inner_text()

        agreed = studio.api("finish/jobs")[1]["playtest"]["request"]["agreed"]
        project.edit("own.py", "noise", "more noise")
        assert studio.api("finish/playtest", {"agreed": agreed})[1]["to_agree"]["name"] == "own.py"


def start_endless(studio, project):
    digest = studio.api("finish/playtest", {})[1]["to_agree"]["digest"]
    assert studio.api("finish/playtest", {"agreed": digest})[0] == 200
    wait_for((project.folder / "started").exists)
    assert not try_lock(project.folder / "alive.lock")


def test_a_job_survives_a_reload_and_cancel_ends_even_a_stubborn_one(page, project):
    with_rules(project, ENDLESS.format("KeyboardInterrupt"))
    with studio_running(project.folder) as studio:
        start_endless(studio, project)
        assert "running already" in studio.api("finish/playtest", {})[1]["error"]
        assert studio.api("start/add", {"look": "plain", "title": "more"})[0] == 200
        page.goto(studio.address + "#finish")
        click(page, "Cancel")
        expect(page.get_by_text("Cancelled.")).to_be_visible()
        try_lock(project.folder / "alive.lock").release()


def test_a_job_does_not_outlive_a_killed_server(project):
    with_rules(project, ENDLESS.format("OSError"))
    with pytest.raises(InterruptedError), studio_running(project.folder) as studio:
        start_endless(studio, project)
        raise InterruptedError  # on which the server is killed
    wait_for(lambda: try_lock(project.folder / "alive.lock")).release()


def test_only_the_output_can_be_fetched(project):
    project.deck()
    secret = project.write("../cards.pdf", "secret")
    project.write("output/g/notes.pdf", "secret")
    project.write("output/g/playtest.html", "<style>a{--b:1}</style><p>Try --bots search.</p>")
    if CAN_LINK:
        (project.folder / "output/g/cards.pdf").symlink_to(secret)
        (project.folder / "output/link").symlink_to(secret.parent)
    with studio_running(project.folder) as studio:
        for path in "g/notes.pdf", "g/cards.pdf", "link/cards.pdf", "../cards.yaml", "..%2F../x":
            assert studio.get(f"/api/finish/file/{path}")[0] in (400, 404)
        _, report, headers = studio.get("/api/finish/file/g/playtest.html")
    assert headers["Content-Security-Policy"].startswith("sandbox;")
    assert report == b"<style>a{--b:1}</style><p>Try &quot;Bots: Looking ahead&quot;.</p>"


def test_every_print_option_has_a_field_in_plain_words():
    assert [one["name"] for one in print_form()] == list(rows_of(PrintOptions))
    assert not [one for one in print_form() if "--" in one["hint"] or "cardmill" in one["hint"]]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("No room. Use --layout duplex.", 'No room. Use "Backs: Double-sided".'),
        ("Use --marks none or lines.", 'Use "Cut marks: None or Lines".'),
        ("Use --grid 3x7 --gap 2.5,0.", 'Use "Pre-cut grid: 3x7" "Gap (mm): 2.5,0".'),
        ("Use a larger --paper.", 'Use a larger "Paper".'),
        ("Move it, or choose another folder with --out.", "Move it."),
        ('It is lost. Run "cardmill pull".', "It is lost."),
        ('"Go --on" is too long. Cut it.', '"Go --on" is too long. Cut it.'),
        ('The card "--odd" -- is fine.', 'The card "--odd" -- is fine.'),
    ],
)
def test_advice_names_the_controls_of_the_page(text, plain):
    assert for_page(text, BUILD_CONTROLS) == plain


def test_a_pre_cut_grid_brings_its_own_marks_and_can_be_cleared(page, project):
    project.deck("- {name: Hen}", deck="size: 85 x 55 mm", front="<g/>")
    with studio_running(project.folder) as studio:
        page.goto(studio.address + "#finish")
        page.get_by_text("More options").first.click()
        page.fill('[name="grid"]', "2 x 5")
        page.keyboard.press("Tab")
        expect(page.locator('[name="marks"]')).to_have_value("margin")
        click(page, "Make the PDFs")
        expect(page.locator(".finish-files")).to_contain_text("on a grid of 2 x 5")
        assert project.pdf().faces()[0].box == pytest.approx((20, 11, 85, 55), abs=0.1)

        project.edit("cards.yaml", "{name: Hen}", "{name: Hen, count: 2}")
        page.get_by_label("Only what changed").check()
        expect(page.locator('[name="grid"]')).to_have_value("2x5")
        page.fill('[name="grid"]', "")
        click(page, "Make the PDFs")
        expect(page.locator(".finish-files").first).to_contain_text("changed.pdf")
        expect(page.locator(".finish-files").first).not_to_contain_text("on a grid")
