"""Rich text prints what was meant, or the build stops at the card."""

import pytest

from tests.render.looking import box, cards, differing, faces, problems
from tests.render.template.test_markup import deck, words
from tests.support.projects import cardmill

RICH = box("{{ card.text | rich }}")


def test_a_loose_spelling_prints_the_same_as_the_usual_one(project):
    pairs = {
        "{3 coin}": "{coin 3}",
        "{ coin }": "{coin}",
        "{coin\xa0 +1}": "{coin +1}",
        "{ red : a}": "{red:a}",
        "{{card.cost} coin}": "{coin 11}",
    }
    loose, usual = (faces(deck(project, *texts).build()) for texts in (pairs, pairs.values()))
    assert [*map(differing, loose, usual)] == [0] * 5


def test_a_signed_number_is_in_a_disc(project):
    assert words(deck(project, "{+1}", "{-2}", "{−3}", "{+X}").build()) == ["+1", "-2", "−3", "+X"]


def test_a_value_is_rich_text_too(project):
    listed = cards({"cost": "{2}{flame}", "text": "Pay {card.cost}"}, {"text": "Pay {2}{flame}"})
    assert differing(*faces(project.deck(listed, RICH).build())) == 0


def test_what_cannot_be_markup_prints_as_typed(project):
    texts = ["{a, b}", "{1, 2, 3}", "{}", "{{ 7*7 }}", "<b>a</b>\\n", "2*3*4", "a * b", "*/*"]
    texts += ["Draw 1*. Then rest*.", "1*, 2**; 3**.", "1*–3*", "(*) or (*)", "2*(a) or 3*(b)"]
    texts += ["Draw 1* *Once", "*/1+*", "Rank: **"]
    assert words(deck(project, *texts).build()) == texts


def test_stars_round_words_still_mark_them(project):
    texts = ["*...and so*", "Fly*(once)*", "**Fly:**Deal", "(*a*), *+1*", "*Deal 2*3*", "a**b**c"]
    printed = ["...and so", "Fly(once)", "Fly:Deal", "(a), +1", "Deal 2*3", "abc"]
    assert words(deck(project, *texts).build()) == printed


SLIPS = {
    "{Swfit}": '"{Swift}"',
    "{Poisn 2}": '"{Poison N}"',
    "{Poison}": '"{Poison N}"',
    "{con}": '"coin"',
    "{3 coins}": '"{coin 3}"',
    "{rde: hot}": '"red"',
    "{Note: hi}": "unknown colour",
    "{#c0392: hot}": "unknown colour",
    "{card.cots}": '"cost"',
    "{game.titel}": '"title"',
    "{game.decks}": "unknown part of a game",
    "{settings.handsize}": '"hand_size"',
    "{Double strike}": '"Double strike": ""',
    "{Swift, Poison 2}": "unknown keyword",
    "{W/U}": "unknown keyword",
    "{red: open": "never closed",
    "{coin or gem": "never closed",
    "{{star}}": 'Write "{star}"',
    "{{ card.name }}": 'Write "{card.name}"',
    "Pay (coin}": "closes nothing",
    "{card.text}": "leads back to itself",
    "**Hen": "never closed",
    "** Hen **": "never closed",
    "*Hen**": "never closed",
    "**Hen*": "never closed",
}


def test_each_slip_is_one_error_at_its_card(project):
    deck(project, *SLIPS)
    found = sorted(problems(), key=lambda problem: problem[2])
    assert [one[:3] for one in found] == [("error", "cards.yaml", 13 + at) for at in range(25)]
    assert [
        one[3] for one, said in zip(found, SLIPS.values(), strict=True) if said not in one[3]
    ] == []


def test_a_capital_in_an_icon_s_name_matters_where_it_does_in_a_file_s(project):
    deck(project, "{Coin 3}")
    ignores_case = (project.folder / "CARDS.YAML").exists()
    assert ['"coin"' in one[3] for one in problems()] == ([] if ignores_case else [True])


def test_a_backslash_prints_each_slip_as_typed(project):
    escaped = (text.replace("{", "\\{").replace("*", "\\*") for text in SLIPS)
    pdf = deck(project, *(text.replace("(coin}", "(coin\\}") for text in escaped)).build()
    assert words(pdf) == [*SLIPS]


def test_the_advised_line_declares_a_keyword(project):
    deck(project, "{First strike 2}")
    line = project.errors().partition("put the line ")[2].partition(" under")[0]
    project.edit("cards.yaml", "      Swift:", f"      {line}\n      Swift:")
    assert words(project.build()) == ["First strike 2"]


def test_the_advised_line_declares_a_games_first_keyword(project):
    listed = cards({"text": "{Double strike}"})
    said = project.deck(listed, RICH).errors()
    line = said.partition("put the line ")[2].partition(" in the game")[0]
    assert words(project.deck(listed, RICH, game=line).build()) == ["Double strike"]


def test_a_slip_in_a_spreadsheet_names_its_row_and_no_pdf_is_written(project):
    project.write("a.csv", "Name,Text\nHen,Peck\nFox,Gain {rde: 2} and {con}\n")
    project.deck("a.csv", RICH)
    assert [problem[:3] for problem in problems()] == [("error", "a.csv", 3)] * 2
    assert "a.csv:3" in project.errors()
    assert not (project.folder / "output").exists()


def test_a_blank_number_for_an_icon_is_an_error(project):
    project.deck(cards({"cost": "", "text": "{coin {card.cost}}"}), RICH)
    assert "is blank" in project.errors()


def test_a_slip_in_a_reminder_is_reported_once_at_the_keyword(project):
    listed = cards({"text": "{Swift}"}, {"text": "{Swift} too"})
    project.deck(listed, RICH, game="keywords:\n  Swift: Gain {con}.")
    assert [problem[:3] for problem in problems()] == [("error", "cards.yaml", 5)]


def test_endless_slips_are_not_all_searched(project):
    project.deck(cards({"text": " ".join(f"{{w{at}x}}" for at in range(5000))}), RICH)
    assert 1 <= len(cardmill("validate", "--json", status=1).json["problems"]) <= 21


@pytest.mark.parametrize(
    ("reminder", "printed"),
    [
        ("Go N or S, N spaces.", "Go N or S, 2 spaces."),
        ("Go E or W, N spaces N/S.", "Go E or W, 2 spaces N/S."),
        ("Go N spaces N, E, S or W.", "Go 2 spaces N, E, S or W."),
        (r"Go N steps \N, or N/A.", "Go 2 steps N, or N/A."),
        ("N'avancez que de N, ou N-1.", "N'avancez que de 2, ou 2-1."),
    ],
)
def test_n_in_a_reminder_is_the_number_only_where_it_is_no_letter(project, reminder, printed):
    project.deck(cards({"text": "{Move 2}"}), RICH, game=f"keywords:\n  Move N: {reminder}")
    assert words(project.build()) == [f"Move 2 ({printed})"]
