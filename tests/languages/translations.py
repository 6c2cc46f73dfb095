"""A small game in English and German."""

import csv
import io


def write_german(project, rows):
    """These rows from line 2, and then those of the title and the deck."""
    text = io.StringIO()
    rows = {**rows, "Farm": "Hof", "d": "Stapel"}
    csv.writer(text).writerows([("Source", "Translation"), *rows.items()])
    project.write("languages/de.csv", text.getvalue().encode())


def translated(project, rows=None, cards="- {name: Hen}", *, game="", **others):
    project.deck(cards, game=f"title: Farm\nlanguages: [en, de]\n{game}", **others)
    write_german(project, rows or {"Hen": "Henne"})
    return project
