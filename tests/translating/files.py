"""A project's German file, as a translator reads and fills it."""

import csv
import io

from generator.loading.project import read_project
from generator.loading.translations import in_language
from generator.problems import Problems
from tests.support.projects import cardmill

BILINGUAL = "languages: [en, de]"
FILE = "languages/de.csv"
FRONT = (
    '<text x="6" y="6" data-box="50 20" font-size="4">{{ card.name }}</text>\n'
    '<text x="6" y="30" data-box="50 50" font-size="3">{{ card.text | rich }}</text>'
)


def game_of(project, cards='- {name: Hen, text: "Gain 2 {coin}."}', *, game="", deck=""):
    return project.deck(cards, FRONT, game=f"{BILINGUAL}\n{game}", deck=deck)


def rows(project, name=FILE):
    text = (project.folder / name).read_bytes().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def by_source(project):
    return {row["Source"]: row for row in rows(project)}


def as_csv(lines, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(lines)
    return text.getvalue()


def save(project, table, name=FILE):
    lines = [list(table[0]), *(row.values() for row in table)]
    project.write(name, as_csv(lines).encode("utf-8-sig"))


def write(project, translations):
    save(project, [{"Source": s, "Translation": t, "Where": ""} for s, t in translations.items()])


def fill(project, translations):
    """Runs `translate`, and fills in these rows. Any other blank one keeps its words."""
    cardmill("translate", "de")
    table = rows(project)
    assert translations.keys() <= {row["Source"] for row in table}
    for row in table:
        row["Translation"] = translations.get(row["Source"], row["Translation"] or "=")
    save(project, table)


def asked(*texts, language="de"):
    """What the only game prints for these texts, and the problems as one text."""
    project, problems = read_project(), Problems()
    assert not project.problems
    game = in_language(project, project.game(), language, problems)
    printed = [game.translator.words(text, game.location) for text in texts]
    return printed, "\n".join(map(str, problems))
