from tests.render.looking import art, line, problems
from tests.support.projects import svg


def guesses():
    return sorted((file, at) for _, file, at, text in problems() if "Windows-1252" in text)


def test_an_included_template_and_art_in_a_guessed_encoding_are_warnings(project):
    project.deck(front='{% include "part.svg" %}<image href="hen.svg" width="9" height="9"/>')
    project.write("templates/part.svg", line("Café crème").encode("cp1252"))
    project.write("hen.svg", art("<title>Poule dorée</title>").encode("cp1252"))
    assert guesses() == [("hen.svg", 2), ("templates/part.svg", 1)]


def test_a_part_of_a_rulebook_in_a_guessed_encoding_is_a_warning(project):
    project.deck(game="rulebook: rules.md")
    project.write("templates/rules.md", '{% include "part.md" %}')
    project.write("templates/part.md", "Café crème".encode("cp1252"))
    assert "part.md:1: warning: this file is not UTF-8" in project.warnings()


def test_a_front_in_a_guessed_encoding_is_reported_once(project):
    project.deck()
    project.write("templates/front.svg", svg(line("Café crème")).encode("cp1252"))
    assert guesses() == [("templates/front.svg", 3)]
    assert project.warnings().count("Windows-1252") == 1
