"""Whatever is remembered from one card must never show on another."""

import pytest

from generator.loading.project import read_project
from generator.press.faces.printables import faces_of
from generator.press.faces.session import RenderSession
from generator.problems import Problems
from generator.render.template.filling import Templates
from tests.render.looking import RED, art, box, colour, faces, flat, ink, line, problems
from tests.support.pdfs import near

CARDS = "- {a: 1, b: x}\n- {a: 1, b: y}\n- {a: 2, b: y}\n- {a: 1, b: x}"
MACROS = """
{% macro own() %}{{ card.b }}{% endmacro %}
{% macro of(c) %}{{ c.b }}{% endmacro %}
{% macro round() %}{{ caller() }}{% endmacro %}
{% set kept = card.b %}
"""


@pytest.mark.parametrize(
    "way",
    [
        "{{ card.b }}",
        "{{ piece.b }}",
        "{{ card['b'] }}",
        "{{ card.get('b') }}",
        "{{ (card).b | lower }}",
        "{{ card | attr('get') is defined and card.b }}",
        "{{ (card | dictsort)[1][1] }}",
        "{{ (card.values() | list)[1] }}",
        "{{ [card] | map(attribute='b') | join }}",
        "{{ '%(b)s' % card }}",
        "{{ '{b}'.format(**card) }}",
        "{% set c = card %}{{ c.b }}",
        "{% set card = dict(card) %}{{ card.b }}",
        "{% set said %}{{ card.b }}{% endset %}{{ said }}",
        "{% with c = card %}{{ c.b }}{% endwith %}",
        "{% for key in card if key == 'b' %}{{ card[key] }}{% endfor %}",
        "{% for card in [card] %}{{ card.b }}{% endfor %}",
        "{% for c in deck.cards if c is sameas card %}{{ c.b }}{% endfor %}",
        "{% for n in [1] %}{% include 'b.svg' %}{% endfor %}",
        "{% include card.b ~ '.svg' %}",
        "{% import 'm.svg' as m with context %}{{ m.own() }}",
        "{% import 'm.svg' as m %}{{ m.kept }}",
        "{% from 'm.svg' import own %}{{ own() }}",
        "{% from 'm.svg' import of %}{{ of(card) }}",
        "{% from 'm.svg' import round %}{% call round() %}{{ card.b }}{% endcall %}",
        "{% block words %}{{ card.b }}{% endblock %}",
        "{{ card.b if card.a == 1 else 'y' }}",
    ],
)
def test_a_field_counts_however_the_template_reaches_it(project, way):
    for name, text in {"m": MACROS, "b": "{{ card.b }}", "x": "x", "y": "y"}.items():
        project.write(f"templates/{name}.svg", text)
    project.deck(CARDS, line("{{ card.a }}" + way))
    assert project.build().texts() == ["1x", "1y", "2y", "1x"]


def test_values_that_are_equal_but_print_differently_stay_apart(project):
    project.deck(
        '- {each: {a: [1, 01, "1", 1.0, 1.00, +1, true, True, "true"]}}',
        line("{{ card.a }}{{ 's' if card.a is string }}"),
    )
    assert project.build().texts() == "1 01 1s 1.0 1.00 +1 true True trues".split()


def test_a_cards_count_is_a_field_like_any_other(project):
    project.deck("- {a: 1, count: 2}\n- {a: 1}", line("{{ card.count }}"))
    assert project.build().texts() == ["2", "2", "1"]


def test_each_copy_shows_its_own_player_counts(project):
    listed = "- {a: 0, count: 1}\n- {a: 1, count: {2 players: 1, 3 players: 2, 4 players: 3}}"
    project.write("templates/tag.svg", "{{ only_for }}")
    front = line("n{% if card.a %}{% include 'tag.svg' %}{% endif %}")
    project.deck(listed, front, game="players: 2-4")
    assert project.build().texts() == ["n", "n", "n3-4", "n4"]


def test_nothing_in_an_imported_file_carries_over_to_the_next_card(project):
    project.write("templates/m.svg", "{% set seen = [] %}")
    front = "{% import 'm.svg' as m %}{{ m.seen.append(card.b) }}{{ m.seen | join }}"
    assert project.deck(CARDS, line(front)).build().texts() == ["x", "y", "y", "x"]


def test_a_template_is_filled_once_for_each_set_of_fields_that_it_reads(project, monkeypatch):
    filled, fill = [], Templates.fill
    monkeypatch.setattr(Templates, "fill", lambda *given: filled.append(1) or fill(*given))
    assert project.deck(CARDS, line("{{ card.b }}")).build().texts() == ["x", "y", "y", "x"]
    assert len(filled) == 2


def test_decks_that_share_a_template_keep_their_own_names_and_shapes(project):
    project.write("templates/t.svg", art("").replace("</svg>", "<!-- blank --></svg>"))
    pieces = "pieces:\n" + "".join(
        f"  {shape}: {{size: 20 mm, shape: {shape}, front: t.svg}}\n"
        for shape in ("circle", "rectangle")
    )
    project.deck(front=line("{{ deck.id }}"), game=pieces)
    project.edit("cards.yaml", "decks:\n", "decks:\n      c: {front: front.svg, cards: [{a: 1}]}\n")
    assert project.build().texts() == ["c", "d"]
    with RenderSession(project.folder) as session:
        prints = session.draw(read_project(None).game(), None, Problems())
    assert [item.front.trim.round for item in prints if item.is_piece] == [True, False]


@pytest.mark.parametrize(
    "outer",
    ['font-weight="bold"', 'text-anchor="end"', 'letter-spacing="1"', 'transform="scale(1.1)"'],
)
def test_the_same_words_are_set_again_under_another_style(project, outer):
    front = f"<g {{% if card.a == 2 %}}{outer}{{% endif %}}>{box('Same old words')}</g>"
    first, second = map(ink, faces(project.deck("- {a: 1}\n- {a: 2}", front).build()))
    alone = ink(faces(project.deck("- {a: 2}", front).build())[0])
    assert second == pytest.approx(alone, abs=0.2)
    assert second != pytest.approx(first, abs=0.2)


def test_the_same_words_are_checked_again_in_another_place(project):
    front = f'<g transform="translate({{{{ card.a }}}})">{line("Same words")}</g>'
    project.deck("- {name: A, a: 0}\n- {name: B, a: 50}\n- {name: C, a: 50, b: 1}", front)
    [(severity, _, _, message)] = problems()
    assert severity == "error" and "> B:" in message and "also on C" in message


def test_a_changed_picture_shows_in_the_next_build_of_the_same_process(project):
    project.deck(front='<image href="a.png" x="9" y="9" width="40" height="40"/>')
    for shade in ((0, 0, 255), RED):
        project.write("a.png", flat(shade))
        assert near(colour(faces(project.build())[0], 20, 20), shade)


@pytest.mark.parametrize("name", ["templates/part.svg", "templates/icons/dot.svg", "a.svg"])
def test_a_saved_file_shows_when_the_same_renderer_draws_again(project, name):
    for file in ("templates/part.svg", "templates/icons/dot.svg", "a.svg"):
        project.write(file, art('<circle r="1" fill="#0000ff"/>'))
    front = '{% include "part.svg" %}<image href="a.svg"/>' + line("{{ '{dot}' | rich }}")
    game = read_project(project.deck(front=front).folder).game()
    with RenderSession(project.folder) as session:
        [before] = faces_of(session.draw(game, None, Problems()))
        project.edit(name, "#0000ff", "#ff0000")
        session.renderer.forget([(project.folder / name).resolve()])
        [after] = faces_of(session.draw(game, None, Problems()))
    assert b"#ff0000" in after.svg and before.digest != after.digest
