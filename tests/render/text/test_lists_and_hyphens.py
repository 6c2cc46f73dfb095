"""Hyphens, lists and tables in a card's text."""

import pyphen
import pytest

from generator.render.text.lines.hyphenation import DICTIONARIES
from tests.render.looking import box, cards, differing, faces, ink, line, lines_of, problems

TEXT = "{{ card.text | rich }}"
WORD = "Donaudampfschifffahrtsgesellschaftsrat"


def deck(project, *texts, front=None, game=""):
    return project.deck(cards(*({"text": text} for text in texts)), front or box(TEXT), game=game)


def starts(pdf, *words):
    """The left end and the baseline of each word's first letter, in millimetres."""
    page = pdf._pdfium[0].get_textpage()
    text = page.get_text_range()
    boxes = (page.get_charbox(text.index(word), loose=True) for word in words)
    return [(round(x * 25.4 / 72, 1), round(-y * 25.4 / 72, 1)) for x, y, _, _ in boxes]


@pytest.mark.parametrize("game", ["languages: [de]", ""])
def test_a_long_german_word_is_hyphenated_and_keeps_its_size(project, game):
    typed = "Donaudampfschiff-\nfahrtsgesellschaftsrat"
    assert differing(*faces(deck(project, WORD, typed, game=game).build())) == 0


def test_each_game_has_its_own_languages_hyphens(project):
    front = box(TEXT, "22 60")
    assert deck(project, "unbelievably", front=front, game="languages: en-US").build().texts() != [
        "unbelievably"
    ]
    for game in ("", "languages: [cs]"):
        assert lines_of(deck(project, "unbelievably", front=front, game=game).build()) == [
            "unbelievably"
        ]


@pytest.mark.parametrize(
    "front", [box(TEXT, attributes='style="hyphens: none"'), box(TEXT, attributes='hyphens="none"')]
)
def test_hyphens_can_be_turned_off(project, front):
    assert lines_of(deck(project, WORD, front=front, game="languages: [de]").build()) == [WORD]


def test_text_that_fits_has_no_hyphens(project):
    pdf = deck(project, "Ziehe eine Ereigniskarte", game="languages: [de]").build()
    assert lines_of(pdf) == ["Ziehe eine", "Ereigniskarte"]


def test_the_dictionaries_exist_and_none_is_under_the_gpl_alone():
    assert set(DICTIONARIES.values()) <= set(pyphen.LANGUAGES)
    assert not {"cs_CZ", "gl", "nb_NO", "nn_NO", "pt_PT", "ro_RO", "uk_UA"} & {
        *DICTIONARIES.values()
    }


@pytest.mark.parametrize(("written", "advice"), [("[German]", "[de]"), ("[de, Thai]", "[de]")])
def test_languages_that_cannot_be_honoured_stop(project, written, advice):
    deck(project, "Hen", game=f"languages: {written}")
    [(severity, _, number, message)] = problems()
    assert (severity, number) == ("error", 4) and advice in message


def test_a_list_hangs_from_its_bullets(project):
    text = "Choose:\n- Draw **two** cards from the Top\n  * *Or* not\n- Rest\nEnd"
    pdf = deck(project, text).build()
    assert lines_of(pdf) == [
        "Choose:", "• Draw two cards", "from the Top", "• Or not", "• Rest", "End",
    ]  # fmt: skip
    words = "Choose", "Draw", "from", "Or", "Rest", "End"
    choose, draw, wrapped, inner, rest, end = (x for x, _ in starts(pdf, *words))
    assert choose == end < draw == wrapped == rest < inner


def test_what_only_looks_like_a_list_or_table_keeps_its_marks(project):
    texts = ["- 1 attack\n- 2 speed", "+ Fly\n- Swim\n- Run", "Draw*\n* Once", "a | b\nc | d"]
    pdf = deck(project, *texts).build()
    assert ["\n".join(lines_of(pdf, face)) for face in range(4)] == texts


def test_a_table_is_set_in_columns(project):
    text = "| Roll | Result |\n|---|---|\n| One | Gain a card or a coin |\n| Sixteen | Lose \\| win"
    pdf = deck(project, text).build()
    roll, result, one, gain, six, lose = starts(pdf, "Roll", "Result", "One", "Gain", "Six", "Lose")
    assert roll[0] == one[0] == six[0] < result[0] == gain[0] == lose[0]
    assert roll[1] < one[1] == gain[1] < six[1] == lose[1]
    assert lines_of(pdf)[-1] == "Sixteen Lose | win"
    assert ink(faces(pdf)[0])[2] <= 56


@pytest.mark.parametrize(
    ("text", "front", "advice"),
    [
        ("a|b\n-|-\n1|2|3", None, "more cells than its table's 2 columns"),
        ("a|b\n-|-\n1|2", line(TEXT), "a table needs a box"),
        ("a|b\n-|-\n" + "1|2\n" * 40, None, "and its box holds"),
    ],
)
def test_a_table_that_cannot_be_set_stops(project, text, front, advice):
    assert advice in deck(project, text, front=front).errors()
