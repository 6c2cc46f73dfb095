"""Which rows a template gives a translator, and what their translations print."""

import re

import pytest

from tests.render.looking import art, box, line
from tests.render.translating.pretend import Pretend, filled, only_game, words_in

HEN = (
    "- {name: Hen, type: Fire, cost: 3, tags: [wild, tame], kinds: 'ice, mud', hit_points: 2,\n"
    "   text: 'Lay **2** {coin}.', note: 'Feed CARDNAME.', gear: {wood: 2}, icon: flame}"
)
GAME = "title: Farm\nsettings: {size: 5, motto: Early bird}\nkeywords: {Poison N: Lose N life.}"
GERMAN = {
    "Hen": "Henne", "Fire": "Feuer", "wild": "frei", "tame": "zahm", "ice": "Eis", "mud": "Schlamm",
    "Farm": "Hof", "Early bird": "Früh auf", "wood": "Holz", "hit points": "Leben",
    "Lay **2** {coin}.": "Lege **2** {coin}.", "Feed CARDNAME.": "CARDNAME füttern.",
    "Poison N": "Gift N", "Lose N life.": "Verliere N Leben.",
}  # fmt: skip


def drawn(project, front, rows=None, cards=HEN):
    """The filled front, and the rows that it asked for."""
    project.deck(cards, front, game=GAME)
    translator = Pretend(GERMAN | (rows or {}), "de")
    [text], _, problems = filled(only_game(project.folder), project.folder, translator)
    assert problems == []
    return text, [row for row in translator.rows if row != "Farm"]


def inside_text(text):
    return re.search(r"<text[^>]*>(.*)</text\s*>", text, re.DOTALL)[1]


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("{{ card.name }}", "Henne"),
        ("{{ card.name | upper }}", "HENNE"),
        ("{{ card.name.lower() | trim }}", "henne"),
        ("{{ card.name[0] }}{{ card.type[:3] }}{{ card.name | last }}", "HFeue"),
        ("{{ card.name | length }} {{ card.name | as_printed | length }}", "3 5"),
        ("{{ card.name | as_printed | upper }}", "HENNE"),
        ("{{ card.type | replace('Fire', card.name) }}", "Henne"),
        ("{{ card.name | replace('enne', 'x') }}", "Henne"),
        ("{% for at in range(card.name | length) %}{{ card.name[at] }}{% endfor %}", "Henne"),
        ("{% set at = card.kinds.find(',') %}{{ card.kinds[:at] }}", "Eis"),
        ("{{ card.kinds[5:] }}", "Schlamm"),
        ("{% macro m(at) %}{{ at.index }}{% endmacro %}"
         "{% for tag in card.tags %}{{ m(loop) }}{{ tag }}{% endfor %}", "1frei2zahm"),
        ("{{ (['ice', 'mud'] | join(';')).split(';')[0] }}", "Eis"),
        ("{{ settings.motto | truncate(5, true, '', 0) }}", "Früh"),
        ("{% for letter in card.name %}{{ letter }}.{% endfor %}", "H.e.nne."),
        ("{% for letter in card.name | as_printed %}{{ letter }}.{% endfor %}", "H.e.n.n.e."),
        ("{{ card.name ~ ' · ' ~ card.type }}", "Henne · Feuer"),
        ("{{ ('-' if card.cost > 5) ~ card.name ~ ('-' if card.cost > 5) }}", "Henne"),
        ("{{ [card] | groupby('name') | map('first') | join }}", "Henne"),
        ("{% autoescape false %}{{ card.name }}{% endautoescape %}", "Henne"),
        ("{{ card.name + ': ' + card.type }}", "Henne: Feuer"),
        ("{{ '%s/%02d' % (card.name, card.cost) }}", "Henne/03"),
        ("{{ '%(name)s!' | format(name=card.name) }}", "Henne!"),
        ("{{ '{} ({type})'.format(card.name, type=card.type) }}", "Henne (Feuer)"),
        ("{{ card.tags }}", "frei, zahm"),
        ("{{ card.tags | map('title') | join('/') }}", "Frei/Zahm"),
        ("{{ '+'.join(card.tags) }}", "frei+zahm"),
        ("{{ [card] | join(', ', attribute='name') }}", "Henne"),
        ("{{ card.gear }}", "Holz: 2"),
        ("{% for key, n in card.gear.items() %}{{ n }} {{ key }}{% endfor %}", "2 Holz"),
        ("{{ card.kinds.split(', ')[1] }}", "Schlamm"),
        ("{{ card.get('none') | default(card.name, true) | string | e }}", "Henne"),
        ("{{ deck.fields[5] | replace('_', ' ') }}", "Leben"),
        ("{{ card.note | replace('CARDNAME', card.name) }}", "Henne füttern."),
        ("{% set said %}{{ card.name }}{% endset %}{{ said | upper }}", "HENNE"),
        ("{% macro say(x) %} {{ x }} {% endmacro %}{{ say(card.name) | trim }}", "Henne"),
        ("{% macro m() %}({{ caller() }}){% endmacro %}"
         "{% call m() %}{{ card.name }}{% endcall %}", "(Henne)"),
        ("{% filter upper %}{{ card.name }}{% endfilter %}", "HENNE"),
        ("{% block b %}{{ card.name }}{% endblock %} {{ self.b() }}", "Henne Henne"),
        ("{{ card.text | rich }}", "Lege 2 ."),
        ("{{ '{Poison 2}' | rich }}", "Gift 2 (Verliere 2 Leben.)"),
        ("{{ '{card.name}, {settings.motto}, {game.title}' | rich }}", "Henne, Früh auf, Hof"),
        ("{{ [card.name | styled(fill='red'), card.type] | lines }}", "Henne\nFeuer"),
        ("{{ ('<tspan>%s</tspan>' % card.name) | safe }}", "Henne"),
        ('<tspan data-repeat="card.kinds" data-text="{{ item }}!">x</tspan>', "Eis!Schlamm!"),
    ],
)  # fmt: skip
def test_a_value_keeps_its_row_whatever_a_template_does_to_it(project, words, printed):
    text, rows = drawn(project, box(words))
    assert words_in(text) == [printed]
    assert set(rows) <= set(GERMAN)


@pytest.mark.parametrize(
    ("words", "rows", "printed"),
    [
        (
            "Costs {{ card.cost }}\n   gold &amp; {{ card.name | upper }}",
            {"Costs {card.cost} gold & {card.name}": "{card.name} & {card.cost} Gold"},
            "HENNE &amp; 3 Gold",
        ),
        (
            '{{ ("**Draw** " ~ settings.size ~ " {card}") | rich }}',
            {"**Draw** {settings.size} {card}": "{settings.size} {card} *ziehen*"},
            '5 <tspan data-icon="card"/> <tspan font-style="italic">ziehen</tspan>',
        ),
        (
            'Pay<tspan font-weight="700"> {{ card.cost }} now </tspan>or {{ "{coin}" | rich }}',
            {"Pay **{card.cost} now** or {coin}": "{coin} oder **{card.cost}**"},
            '<tspan data-icon="coin"/> oder <tspan font-weight="700">3</tspan>',
        ),
        (
            'A <tspan fill="red">red</tspan> <tspan fill="blue">{{ card.name }}</tspan>',
            {"A {style: red} {card.name}": "{card.name} in {style: Rot}"},
            '<tspan fill="blue">Henne</tspan> in <tspan fill="red">Rot</tspan>',
        ),
        (
            '{{ card.cost }}<tspan font-size="4"> gold </tspan>',
            {"gold": "Gold"},
            '3<tspan font-size="4"> Gold </tspan>',
        ),
        (
            '{{ card.name }}{{ "\n" }}For {{ card.cost + 1 }} or {{ card.cost + 2 }}',
            {"For {card.cost} or {card.cost2}": "{card.cost2} statt {card.cost}"},
            "Henne\ufdd05 statt 4",
        ),
        (
            '{% macro cards(n) %}{{ n }} card{{ "s" if n != 1 }}{% endmacro %}'
            '{{ ("Draw **" ~ cards(2) ~ "**") | rich }}',
            {"Draw **{n} cards**": "{n} Karten"},
            "2 Karten",
        ),
        (
            '{{ card["hit_points"] }} of {{ card.get("cost") }}, {{ card.kinds.count("i") }}',
            {"{card.hit_points} of {card.cost}, {card.kinds}": "{card.cost}/{card.hit_points}"},
            "3/2",
        ),
        (
            '{{ card.tags | length }} tags<tspan display="none">, a note</tspan>',
            {"{number} tags": "Arten: {number}"},
            "Arten: 2",
        ),
        ("{{ {'Fire': 'Hot'}[card.type] }}", {"Hot": "Heiß"}, "Heiß"),
        ("{{ (card.name ~ '!') * 2 }}", {"Hen!Hen!": "Zwei"}, "Zwei"),
    ],
)  # fmt: skip
def test_a_templates_own_words_are_one_row(project, words, rows, printed):
    text, asked = drawn(project, box(words), rows)
    assert [row for row in asked if row not in GERMAN] == list(rows)
    assert inside_text(text) == printed


def test_conditions_lookups_and_attributes_see_the_source(project):
    project.write("art/Fire.svg", art('<rect width="10" height="10"/>'))
    front = """{% set colours = {"Fire": "red"} %}
    {% if card.type == "Fire" and "wild" in card.tags and card.name.startswith("Hen") %}
    <image href="art/{{ card.type }}.svg" width="9" height="9"/>
    <text x="6" y="20" font-size="5" id="{{ card.name }}" fill="{{ colours[card.type] }}">
      {{- ("{" ~ card.icon ~ "}") | rich }}{{ card.type | styled(id=card.type) -}}
    </text>{% endif %}"""
    text, rows = drawn(project, front, {"flame": "Flamme"})
    assert 'href="art/Fire.svg"' in text
    assert 'id="Hen" fill="red"><tspan data-icon="flame"/><tspan id="Fire">Feuer</tspan><' in text
    assert rows == ["Fire"]


def test_lengths_and_letters_are_the_sources(project):
    front = """<circle r="1" data-repeat="card.type | length" data-if="card.name | count == 3"/>
    {% for letter in card.type %}<g id="{{ letter }}"/>{% endfor %}<g id="{{ card.type | list }}"/>"""  # fmt: skip  # noqa: E501
    text, rows = drawn(project, front)
    assert text.count("<circle") == 4
    assert re.findall('id="(.*?)"', text) == [*"Fire", "F, i, r, e"]
    assert rows == []


def test_a_translation_stays_text(project):
    hostile = '<image href="x"/> {{ 7 * 7 }} & "'
    ways = ("string", "safe", "upper | lower", "replace('#', '<tspan/>' | safe)")
    words = "|".join(f"{{{{ card.name | {way} }}}}" for way in ways)
    front = box(words) + box("Own <tspan font-weight='bold'>words</tspan>")
    text, _ = drawn(project, front, {"Hen": hostile, "Own **words**": hostile})
    assert words_in(text) == ["|".join([hostile] * 4), hostile]


def test_lines_paths_and_inkscapes_frames(project):
    front = """<path id="p" d="M6 70h50" fill="none"/><rect id="r" x="6" y="30" width="50" height="20" fill="none"/>
    <text font-size="4"><tspan x="6" y="10">First line</tspan><tspan x="6" y="20">Second</tspan></text>
    <text font-size="4" style="shape-inside:url(#r);white-space:pre"><tspan x="6" y="34"><tspan
      style="fill:red">One long </tspan></tspan><tspan x="6" y="39"><tspan style="fill:red">sentence
Another</tspan></tspan></text>
    <text font-size="4"><title>Not printed</title><textPath href="#p">Round {{ card.name }}</textPath></text>"""  # fmt: skip  # noqa: E501
    rows = {
        "First line": "Erste", "Second": "Zweite", "One long sentence\nAnother": "Satz\nMehr",
        "Round {card.name}": "{card.name} rund",
    }  # fmt: skip
    text, asked = drawn(project, front, rows)
    assert set(asked) == {*rows, "Hen"}
    assert words_in(text) == ["ErsteZweite", "Satz\nMehr", "Not printedHenne rund"]


def test_letters_that_were_placed_one_by_one_are_one_row(project):
    kerned = (
        '<text x="6" y="10" font-size="4">T<tspan x="8px 10px " y="10px 10px ">ow</tspan>n</text>'
    )
    placed = '<text font-size="4"><tspan x="6 9 12" y="20">Inn</tspan></text>'
    text, _ = drawn(project, kerned + placed, {"Town": "Stadt", "Inn": "Gasthof"})
    assert '"4">Stadt</text>' in text
    assert '<tspan x="6" y="20">Gasthof</tspan>' in text


def test_words_that_stay_or_do_not_print_have_no_row(project):
    front = (
        f'<g translate="no">{line("Logo {{ card.name }}")}</g><!-- {line("Old")} -->'
        f'<g style="display:none">{line("Guide")}</g>'
        + box('Go to <tspan translate="no">B2</tspan>')
    )
    text, rows = drawn(project, front, {"Go to {text}": "Nach {text}"})
    assert rows == ["Go to {text}"]
    assert "Logo Hen<" in text
    assert 'Nach <tspan translate="no">B2</tspan>' in text


def test_hidden_text_has_a_row_only_if_something_shows_it(project):
    front = f"""<defs>{line("Spare")}<g id="Fire">{line("Used")}</g></defs>
    <symbol id="spare">{line("Unused")}</symbol><use href="#{{{{ card.type }}}}"/>
    <g display="none">{line("Guide")}<text id="é" x="6" y="30">Cloned</text></g><use href="#é"/>"""
    assert drawn(project, front)[1] == ["Used", "Cloned"]


@pytest.mark.parametrize(
    ("language", "words", "printed"),
    [
        ("tr", "iki ılık", "İKİ ILIK İki Ilık"),
        ("el", "ήλιος", "ΗΛΙΟΣ Ήλιος"),
        ("de", "groß", "GROSS Groß"),
    ],
)
def test_capitals_are_those_of_the_printed_language(project, language, words, printed):
    project.deck(HEN, box("{{ card.name | upper }} {{ card.name | title }}"))
    translator = Pretend({"Hen": words}, language)
    [text], _, _ = filled(only_game(project.folder), project.folder, translator)
    assert words_in(text) == [printed]
