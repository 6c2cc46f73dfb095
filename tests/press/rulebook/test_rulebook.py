import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.pdfs import near
from tests.support.projects import cardmill, native, svg


def with_rulebook(project, markdown, values="{hand: 4}"):
    game = f"players: 2-3\nrulebook: rules.md\nsettings: {values}"
    project.deck("- {name: Hen, count: 2 per player}", svg("", "red"), game=game)
    project.write("templates/rules.md", markdown)
    return project


def rulebook(project, markdown, *options, **more):
    with_rulebook(project, markdown, **more).build(*options)
    return project.pdf("rules.pdf")


def test_numbers_come_from_the_yaml(project):
    pdf = rulebook(
        project,
        """
        # Rules
        Deal **{{ settings.hand }}** cards.

        | Players | Cards |
        |---|---|
        {% for n in game.printed_for %}
        | {{ n }} | {{ game.decks.d.counts[n].in_play }} |
        {% endfor %}

        3. first
           - nested
        4. second

        > A note.
        """,
    )
    assert (
        "Rules Deal 4 cards. Players Cards 2 4 3 6 3. first • nested 4. second A note."
        in pdf.text(0)
    )
    assert all(pdf.fonts().values())


@pytest.mark.parametrize(
    "text", ["<b>&amp;</b>", "*a* _b_ `c` [d](e) # | {wood}", "1. {{ 7*7 }}", "Łódź Мёд"]
)
def test_values_stay_text(project, text):
    pdf = rulebook(
        project,
        "{{ settings.hand }}\n\n|x|\n|-|\n|{{ settings.hand }}|",
        values=f"{{hand: '{text}'}}",
    )
    assert pdf.text(0).count(text) == 2
    assert pdf.faces() == []


def test_pictures_are_the_real_cards_and_icons_are_vector(project):
    pdf = rulebook(
        project, 'Pay {coin}.\n\n{{ picture(find("d", name="Hen"), width=40, caption="A hen") }}'
    )
    icon, card = pdf.faces()
    assert card.clip[2:] == pytest.approx((40, 56), abs=0.01)
    assert near(pdf.colour(0, *card.clip.centre), (255, 0, 0))
    assert icon.clip.width < 5
    assert "A hen" in pdf.text(0)
    assert pdf.pictures() == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--paper", "letter"], "1 sheet of Letter card"),
        (["--layout", "fronts"], "Print on one side"),
    ],
)
def test_the_printing_instructions_describe_this_build(project, options, words):
    assert words in rulebook(project, '{% include "printing.md" %}', *options).text(0)


def test_a_long_note_runs_over_the_page(project):
    assert len(rulebook(project, "> word " * 3000 + "\n\n{{ page_break() }}\n\nEnd")) > 3


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{{ settings.hnad }}", 'Did you mean "hand"?'),
        ("Pay {con}.", 'unknown icon "{con}"'),
        ('{{ picture(find("d", name="Fox")) }}', 'no card with name "Fox"'),
        ('{{ picture(find("d"), "back") }}', "has no back"),
        ("![A hen](hen.png)", 'no file "hen.png"'),
        ("A dragon 龍", "no font has the character"),
        ("{% if %}", "cannot be read"),
    ],
)
def test_a_mistake_names_its_line(project, line, words):
    with_rulebook(project, f"# Rules\n\n{line}\n")
    message = cardmill("validate", status=1).err
    assert message.startswith(native("templates/rules.md:3: g: "))
    assert words in message


@settings(max_examples=30)
@given(
    st.lists(
        st.sampled_from([*"ab *_#>|-\n\n`[]()!<&\\", "1. ", "{coin}", "|-|\n", "    "]), max_size=40
    )
)
def test_no_markdown_gives_a_traceback(project, parts):
    with_rulebook(project, "".join(parts).encode())
    assert cardmill("build", status=None).status in (0, 1)


@pytest.mark.parametrize(
    ("markdown", "severity", "said"),
    [
        ('{{ warn("Too few cards") }}', "warning", "Too few cards"),
        ("Deal **four cards.", "error", "never closed"),
        ("- Deal four** cards.", "error", "never closed"),
        ("Deal **four **cards.", "error", "never closed"),
        ("Pay {red: two.\n\nThen} rest.", "error", "never closed"),
        ("Pay {rde: two}.", "error", 'Did you mean "red"?'),
        ("Gain {Double strike}.", "error", "unknown keyword"),
        ("Pay {card.cost}.", "error", "no card here"),
        ("Pay <!-- a note\n\nMore", "error", "End it with -->"),
        ('<img src="a.png">', "error", "cannot set the HTML"),
        ("<center>Pay</center>", "error", "cannot set the HTML"),
        ("Say வணக்கம்.", "error", "no font has the characters"),
        ("Say {{ settings.hello }}.", "error", "Put a font that has it"),
        ('{{ fonts("Nunitto") }}', "error", 'Did you mean "Nunito"?'),
    ],
)
def test_a_fault_in_the_text_is_reported_at_its_line(project, markdown, severity, said):
    values = '{bold: "a **b", hello: 龍}'
    with_rulebook(project, f"# Rules\n\nTake **four**.\n\n{markdown}", values)
    [problem] = cardmill("validate", "--json", status=None).json["problems"]
    assert (problem["severity"], problem["line"]) == (severity, 5) and said in problem["message"]


def test_a_slip_in_a_setting_is_reported_at_the_setting(project):
    with_rulebook(project, "{{ settings.bold | rich }}", '{bold: "a **b"}')
    assert project.errors().startswith("cards.yaml:6: ")


def test_a_cell_past_the_last_column_is_an_error(project):
    with_rulebook(project, "| a | b |\n|-|-|\n| c | d |\n| e | 1|2 |")
    assert project.errors().startswith(native('templates/rules.md:4: g: "2" is past'))
    project.edit("templates/rules.md", "1|2", r"1\|2")
    project.build()
    assert project.pdf("rules.pdf").text(0).endswith("a b c d e 1|2")


def test_a_caption_may_be_rich_text(project):
    pdf = rulebook(project, '{{ picture(find("d"), caption="{coin} *Hen*, & co" | rich) }}')
    assert "Hen, & co" in pdf.text(0) and len(pdf.faces()) == 2


def test_a_picture_of_a_card_that_is_never_printed_is_an_error(project):
    project.deck("- {name: Hen}\n- {name: Fox, count: 0}", game="rulebook: rules.md")
    project.write("templates/rules.md", 'See\n\n{{ picture(find("d", name="Fox")) }}')
    assert project.errors().startswith(native('templates/rules.md:3: g: "Fox" has a count of 0'))


def test_comments_are_left_out(project):
    markdown = """
        # Rules <!-- {unknown} ** -->
        <!-- two

        paragraphs -->
        | a |
        |---|
        <!-- | b | -->
        | c |

        <!-- x --> Write `<!-- d -->` or \\<!-- e -->.
        """
    assert rulebook(project, markdown).text(0).endswith("Rules a c Write <!-- d --> or <!-- e -->.")


def test_simple_tags_work_and_other_marks_print_as_typed(project):
    typed = "<your name> 2*3*4 */* Draw 1*. Then rest*. {1, 2}"
    pdf = rulebook(project, f"<b>a</b><br><i>b</i> ~~c~~ \\{{d}} e\u0301 {typed}")
    assert f"a b c {{d}} é {typed}" in pdf.text(0)
    assert {"Bold", "Italic"} <= {name.partition("-")[2] for name in pdf.fonts()}


def test_stars_that_are_meant_print_without_a_warning(project):
    pdf = rulebook(
        project,
        r"\*\*a &amp; `b**` {{ settings.c }} ![x\*](templates/icons/star.svg)",
        values='{c: "**c"}',
    )
    assert "**a & b** **c" in pdf.text(0) and "x*" in pdf.text(0)
    assert cardmill("validate", "--json").json["problems"] == []
