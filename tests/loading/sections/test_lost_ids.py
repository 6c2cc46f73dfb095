import pytest

from tests.loading.reading import problem, problems

WHOLE = """games:
  farm:
    decks:
      birds:
        cards: [{name: Hen}]
    pieces:
      coin:
        size: 20 mm
"""


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("  farm:\n", "cards.yaml:2: the game's id is missing"),
        ("      birds:\n", "cards.yaml:4: farm: the deck's id is missing"),
        ("      coin:\n", "cards.yaml:7: farm: the piece's id is missing"),
    ],
)
def test_a_deleted_id_is_one_error_that_names_the_cause(project, line, start):
    project.write("cards.yaml", WHOLE.replace(line, ""))
    assert problem().startswith(start)


def test_a_later_game_whose_id_is_deleted(project):
    project.write("cards.yaml", WHOLE + WHOLE.replace("games:\n  farm:\n", ""))
    assert len(problems()) == 2
    assert all("If another game starts at line 9, its id is missing" in one for one in problems())


def test_an_id_may_be_spelt_like_a_key(project):
    renamed = WHOLE.replace("farm", "pieces").replace("birds", "cards").replace("coin", "back")
    project.write("cards.yaml", renamed)
    assert problems() == []
