"""Every release must read format 1 of the translation files, and print the same words."""

import shutil
from pathlib import Path

from tests.support.projects import cardmill
from tests.translating.files import rows

FROZEN = Path(__file__).parent / "format_1"


def test_it_prints_the_same_words(project):
    shutil.copytree(FROZEN, project.folder, dirs_exist_ok=True)
    assert not cardmill("build", "--language", "de").err
    assert project.pdf(game="farm/de").texts() == [
        "Karte: Henne 2",
        "Karte: Schlange Sofort Gift 2 (Verliere 2 Leben.).",
        "Karte: Mango Ziehe eine Karte.",
        "Karte: 5. Mai +1 Ei",
        "Karte: Ochse Raste.",
    ]
    rules = project.pdf("rules.pdf", "farm/de").text(0)
    assert "Der Hof" in rules and "Gib 2 Karten mit Gift 1 (Verliere 1 Leben.)" in rules


def test_it_is_kept_whole_and_its_record_still_holds(project):
    shutil.copytree(FROZEN, project.folder, dirs_exist_ok=True)
    before = [(row["Source"], row["Translation"], row["Notes"]) for row in rows(project)]
    project.edit("cards.yaml", "Rest.", "Pull.")
    project.edit("templates/rulebook.md", "Deal", "Discard")
    cardmill("translate", "de")
    after = [(row["Source"], row["Translation"], row["Notes"]) for row in rows(project)]
    assert after[: len(before)] == before
    said = project.errors("--language", "de")
    assert '"Raste." was made from "Rest."' in said and "rulebook.md has changed since" in said
