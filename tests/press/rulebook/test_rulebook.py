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
        ("Deal **four cards.", "warning", "never closed"),
        ("- Deal four** cards.", "warning", "never closed"),
        ("Deal **four **cards.", "warning", "never closed"),
        ("{{ settings.bold | rich }}", "warning", "never closed"),
        ("Say שלום.", "error", "right-to-left"),
        ("Say {{ settings.hello }}.", "error", "right-to-left"),
    ],
)
def test_a_fault_in_the_text_is_reported_at_its_line(project, markdown, severity, said):
    values = '{bold: "a **b", hello: שלום}'
    with_rulebook(project, f"# Rules\n\nTake **four**.\n\n{markdown}", values)
    [problem] = cardmill("validate", "--json", status=None).json["problems"]
    assert (problem["severity"], problem["line"]) == (severity, 5) and said in problem["message"]


def test_stars_that_are_meant_print_without_a_warning(project):
    pdf = rulebook(
        project,
        r"\*\*a &amp; `b**` {{ settings.c }} ![x\*](templates/icons/star.svg)",
        values='{c: "**c"}',
    )
    assert "**a & b** **c" in pdf.text(0) and "x*" in pdf.text(0)
    assert cardmill("validate", "--json").json["problems"] == []
