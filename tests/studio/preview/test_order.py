"""What was edited or is in view is drawn first, and the end is as if all were drawn together."""

import pytest

from generator.api.projects import check_decks_and_rules
from generator.press.faces.session import RenderSession
from generator.studio.live import excerpts
from generator.studio.live.game_drawing import CardAddress
from generator.studio.live.state import LivePreview
from tests.studio.running import cards_of, names_of

CARDS = "\n".join(f"- {{name: C{n}.}}" for n in range(30))
ROWS = "name,cost\n" + "".join(f"C{n}.,{n}\n" for n in range(30))


@pytest.fixture
def live(project):
    with RenderSession(project.folder) as session:
        yield LivePreview(project.folder / "cards.yaml", (), None, session, check_decks_and_rules)


def drawn(live):
    return [card["name"] for card in cards_of(live.state) if card["front"]]


def test_the_cards_in_view_come_first_and_follow_a_scroll(project, live):
    project.deck(CARDS)
    live.want("tab", [CardAddress("g", "d", 20), CardAddress("g", "d", 99)])
    steps = live.steps(())
    next(steps)
    assert (drawn(live), len(names_of(live.state)), live.state["busy"]) == (["C20."], 30, True)
    live.want("tab", [CardAddress("g", "d", 29)])
    next(steps)
    assert drawn(live) == ["C20.", "C29."]
    list(steps)
    assert (len(drawn(live)), live.state["busy"]) == (30, False)


def test_problems_are_worded_as_in_a_build_even_if_work_was_cut_short(project, live):
    project.deck(CARDS, '<text x="1" y="20" font-size="5">{{ card.name }}</text>')
    next(live.steps(()))
    said = [problem.message for problem in live.refresh()]
    built = project.warnings()
    assert len(said) == 1 and said[0] in "".join(built)


def test_an_error_out_of_view_brings_back_the_last_good_cards(project, live):
    project.deck(CARDS, '<rect width="{{ 9 if card.name else 0 }}" height="9"/>')
    live.refresh()
    good = cards_of(live.state)
    project.edit("templates/front.svg", "9 if card.name else 0", "8 if card.name != 'C29.' else x")
    live.refresh({(project.folder / "templates/front.svg").resolve()})
    assert (cards_of(live.state), live.state["stale"]) == (good, True)
    assert live.picture(good[0]["front"])


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("name", ["cards.yaml", "list.csv"])
def test_an_edited_card_of_a_long_list_shows_before_the_list_is_read(
    project, live, monkeypatch, name, line_end
):
    monkeypatch.setattr(excerpts, "LONG_LIST", 20)
    project.write("list.csv", ROWS)
    front = '<text x="9" y="20" font-size="5">{{ card.name }} {{ position.number }}</text>'
    project.deck(CARDS if name == "cards.yaml" else name, front)
    project.write(name, (project.folder / name).read_bytes().replace(b"\n", line_end))
    live.refresh()

    def first_and_last(*edits):
        for old, new in edits:
            project.edit(name, old, new)
        revision, steps = live.state["revision"], live.steps({(project.folder / name).resolve()})
        next(steps)
        first = live.state
        list(steps)
        assert cards_of(first) == cards_of(live.state)
        return "excerpt" if first["revision"] == revision else "whole"

    assert first_and_last(("C17.", "Crème")) == "excerpt"
    assert names_of(live.state)[17] == "Crème"
    assert first_and_last(("C0.", "Hen")) == "excerpt"
    assert first_and_last(("C29.", "Fox")) == "whole"
    assert first_and_last(("C3.", "Owl"), ("C4.", "Bat")) == "whole"
