"""The choice of language in the preview, the gallery and Finish."""

from playwright.sync_api import expect

from tests.languages.translations import translated, write_german
from tests.studio.running import cards_of, previewing, studio_running


def says(words):
    return lambda state: [card["words"] for card in cards_of(state)] == [words]


def test_the_preview_follows_a_translation_and_its_faults(project):
    translated(project)
    with previewing(project.folder, "--language", "de") as preview:
        assert preview.state(says("Henne"))["problems"] == []
        write_german(project, {"Hen": "Huhn"})
        preview.state(says("Huhn"))
        write_german(project, {"Hen": ""})
        assert "Hen" in preview.state(lambda state: state["problems"])["problems"][0]["message"]
        project.edit("cards.yaml", "title: Farm", "title: Farm # saved again")
        revision = preview.state()["revision"]
        project.edit("cards.yaml", "saved again", "and again")
        assert preview.state(lambda state: state["revision"] > revision)["problems"]


def test_the_gallery_and_finish_offer_each_language(page, project):
    translated(project)
    with studio_running(project.folder) as studio:
        page.goto(studio.address + "#gallery")
        page.locator("#language").select_option(label="German (de)")
        studio.state(says("Henne"))
        page.reload()
        expect(page.locator("#language")).to_have_value("de")
        studio.state(says("Henne"))

        page.locator("#tabs").get_by_text("Finish").click()
        studio.state(says("Hen"))  # the other tabs edit the game as it is written
        page.locator("[name=language]").select_option("de")
        page.get_by_role("button", name="Make the PDFs").click()
        link = page.get_by_role("link", name="cards.pdf")
        _, pdf, _ = studio.get("/" + link.get_attribute("href"))
        assert pdf == (project.folder / "output/g/de/cards.pdf").read_bytes()

        project.edit("cards.yaml", "name: Hen", "name: Owl")
        page.get_by_role("button", name="Make the PDFs").click()
        expect(page.get_by_text('Press "Gather the texts" in Finish')).to_be_visible()
        page.get_by_role("button", name="Gather the texts").click()
        expect(page.get_by_text("with 1 left to translate")).to_be_visible()
        assert b"Owl" in (project.folder / "languages/de.csv").read_bytes()

        page.locator("[name=language]").select_option(label="English (en)")
        expect(link).to_have_count(0)
        assert studio.get("/api/finish/file/g/cards.pdf?language=..")[0] == 400

        project.edit("cards.yaml", "[en, de]", "[en]")
        expect(page.locator("[name=language]")).to_have_count(0)
        page.locator("#tabs").get_by_text("Gallery").click()
        expect(page.locator("#language")).to_be_hidden()
