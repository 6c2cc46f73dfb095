"""`new --from` and `add --from`, given a list with translated columns."""

import pytest

from generator import load
from tests.support.projects import cardmill

ROWS = (
    "Hen,Henne,Lay one egg in any nest.,Lege ein Ei in ein beliebiges Nest.,2\n"
    "Fox,Fuchs,Steal an egg from a nest.,Stiehl ein Ei aus einem Nest.,1\n"
)


@pytest.mark.parametrize(
    ("headings", "languages"),
    [
        ("Name,Name (de),Text,Text (de),Count", ("en", "de")),
        ("Name (en),Name (de),Text (en),Text (de),Count", ("en", "de")),
        ("name_fr,name_pt_br,text_fr,text_pt_br,count", ("fr", "pt-BR")),
        ("Name,Name (en),Text,Text (en),Count", ("und", "en")),
    ],
)
def test_translated_columns_set_the_languages_and_get_no_place(project, headings, languages):
    project.write("list.csv", f"{headings}\n{ROWS}")
    cardmill("new", "g", "--from", "list.csv")
    game = load("g").game()
    assert (game.languages, game.decks["main"].field_names) == (languages, ("name", "text"))
    assert not cardmill("build", "-f", "g").err
    printed = " ".join(project.pdf().texts())
    assert "Steal" in printed and "Stiehl" not in printed and "Fuchs" not in printed


@pytest.mark.parametrize("headings", ["Card,Card ID,Text,Text (GP)", "Name,Made in,Size,Size (cm)"])
def test_other_headings_are_no_languages(project, headings):
    project.write("list.csv", f"{headings},Count\n{ROWS}")
    cardmill("new", "g", "--from", "list.csv")
    assert load("g").game().languages == ()


def test_a_translated_column_that_is_given_a_place_prints(project):
    project.write("list.csv", f"Name,Name (de),Text,Text (de),Count\n{ROWS}")
    cardmill("new", "g", "--from", "list.csv", "--use", "back=Name (de),Text (de)")
    assert "text_de" in load("g").game().decks["main"].field_names


@pytest.mark.parametrize(("listed", "status"), [("", 0), ("[en, fr, de]", 0), ("[en]", 1)])
def test_add_keeps_the_games_languages(project, listed, status):
    project.deck(game=f"languages: {listed}" * bool(listed))
    project.write("list.csv", f"Name (en),Name (de),Text (en),Text (de),Count\n{ROWS}")
    said = cardmill("add", "--from", "list.csv", status=status)
    if status:
        assert 'Write "languages: [en, de]"' in said.err
    else:
        assert load().game().decks["list"].field_names == ("name", "text")
