"""Fields such as text_de, beside their sources."""

import pytest

from generator import load
from generator.editing import Editor
from generator.loading.translations import in_language
from generator.problems import Problems
from generator.studio.parts.cards.placing import DeckPlaces
from tests.support.projects import cardmill
from tests.translating.files import BILINGUAL, game_of, write


def german(component="d", language="de"):
    """Each card's fields as they print, and the problems."""
    project, problems = load(), Problems()
    game = in_language(project, project.game(), language, problems)
    [part] = (one for one in game.components if one.id == component)
    cards = [
        {name: game.translator.field(card.fields, name, card.location) for name in card.fields}
        for card in part.cards
    ]
    return cards, "\n".join(map(str, problems))


@pytest.mark.parametrize(
    "headings",
    [
        "Name,Name (de),Text,Text (de)",
        "Name (en),Name (DE),Text (EN),text_de",
        "name_en,NAME DE,Text-en,Text [de]",
    ],
)
def test_columns_translate_their_sources_and_are_no_fields(project, headings):
    project.write("cards.csv", f"{headings}\nHen,Henne,Rest.,Raste.\nFox,,Hunt.,Jage.\n")
    game_of(project, "cards.csv")
    write(project, {"Fox": "Fuchs", "Hen": "Huhn"})
    deck = load().game().decks["d"]
    assert deck.field_names == ("name", "text")
    assert [card.name for card in deck.cards] == ["Hen", "Fox"]
    assert deck.cards[0].fields == {"name": "Hen", "text": "Rest."}
    assert german() == (
        [{"name": "Henne", "text": "Raste."}, {"name": "Fuchs", "text": "Jage."}],
        "",
    )


@pytest.mark.parametrize("name", ["name_pt_br", "name_pt-BR", "name (pt-BR)"])
def test_a_language_may_have_a_region(project, name):
    project.deck(f"- {{name: Hen, {name}: Galinha}}", game="languages: [en, pt-br]")
    assert german(language="PT_br") == ([{"name": "Galinha"}], "")


@pytest.mark.parametrize("languages", ["", "languages: [en]", "languages: [en, fr]"])
def test_a_language_that_is_not_listed_leaves_a_field_alone(project, languages):
    project.deck("- {name: Hen, name_de: Henne}", game=languages)
    assert load().game().decks["d"].field_names == ("name", "name_de")


def test_a_field_that_only_ends_like_a_code_is_a_field(project):
    project.deck("- {name: Hen, card_no: 7}", game="languages: [en, no]")
    assert load().game().decks["d"].cards[0].fields == {"name": "Hen", "card_no": 7}


def test_a_default_keeps_its_translation_to_itself(project):
    cards = "- {text: Hunt.}\n- {}\n- {text_de: Schlafe.}\n- {text: Run., text_de: Lauf.}"
    game_of(project, cards, deck="defaults: {text: Rest., text_de: Raste.}")
    write(project, {"Hunt.": "Jage."})
    assert [card["text"] for card in german()[0]] == ["Jage.", "Raste.", "Schlafe.", "Lauf."]


def test_a_cards_own_twin_wins_over_a_default_one(project):
    game_of(project, "- {text: Run., text_de: Lauf.}", deck="defaults: {text_de: Raste.}")
    assert german() == ([{"text": "Lauf."}], "")


@pytest.mark.parametrize(
    "each",
    [
        "{suit: [Red, Blue], suit_de: [Rot, Blau]}",
        "{suit_de: [Rot, Blau], suit_en: [Red, Blue]}",
        "[{suit: Red, suit_de: Rot}, {suit: Blue, suit_de: Blau}]",
    ],
)
@pytest.mark.parametrize("on_deck", [True, False])
def test_a_twin_in_each_makes_no_more_cards(project, each, on_deck):
    cards = "- {rank: 1}" if on_deck else f"- {{rank: 1, each: {each}}}"
    game_of(project, cards, deck=f"each: {each}" * on_deck)
    assert german() == ([{"rank": "1", "suit": "Rot"}, {"rank": "1", "suit": "Blau"}], "")


@pytest.mark.parametrize(
    "card",
    ["{each: {suit: [Red, Blue], suit_de: [Rot]}}", "{suit: [Red, Blue], suit_de: [Rot]}"],
)
def test_a_list_of_another_length_stops_only_its_language(project, card):
    game_of(project, f"- {card}")
    assert '"suit_de" must have one item for each' in german()[1]


def test_lists_and_numbers_have_twins(project):
    game_of(project, '- {tags: [Fire, Ice], tags_de: "Feuer, Eis", cost: 1.5, cost_de: "1,5"}')
    assert load().game().decks["d"].cards[0].fields == {"tags": ("Fire", "Ice"), "cost": 1.5}
    assert german() == ([{"tags": "Feuer, Eis", "cost": "1,5"}], "")


def test_keys_that_name_fields_take_a_columns_heading(project):
    project.write("cards.csv", "Name,Type (en),Type (de)\nHen,Bird,Vogel\nFox,Beast,Tier\n")
    deck = "where: {type: Bird}\nother_rows: skip\npiles: Type (en)\nunprinted: [type_de]"
    deck = load(game_of(project, "cards.csv", deck=deck).folder).game().decks["d"]
    assert (deck.field_names, deck.pile_field) == (("name", "type"), "type")
    assert (len(deck.cards), deck.placing.headings["type"]) == (1, "Type")


def test_pieces_spaces_wedges_and_settings_have_twins(project):
    game = """\
settings: {motto: Onward, motto_de: Weiter}
pieces:
  coin: {size: 20 mm, name: Coin, name_de: Münze}
  wind: {shape: spinner, size: 100 mm, wedges: [{name: Calm, name_de: Flaute}, {name: Gust}]}
boards:
  land:
    parts:
      road: {track: [{name: Well, name_de: Brunnen}, Mill], spaces: {2: {name_de: Mühle}}}
"""
    loaded = load(game_of(project, game=game).folder)
    game = in_language(loaded, loaded.game(), "de", Problems())
    spaces = loaded.game().boards["land"].parts["road"].spaces.values()
    owners = [game.pieces["coin"].cards[0], game.wedges(game.pieces["wind"])[0], *spaces]
    all_fields = [game.settings, *(one.fields for one in owners)]
    printed = [game.translator.preview(value) for one in all_fields for value in one.values()]
    assert printed == ["Weiter", "Münze", "Flaute", "Brunnen", "Mühle"]


def test_a_twin_that_could_never_print_is_an_error(project):
    game_of(project, '- {text: "", text_de: Raste.}')
    assert "its source is blank" in german()[1]


def test_a_source_given_twice_is_an_error(project):
    game_of(project, "- {name: Hen, text: Rest., text_en: Hunt.}")
    assert 'cards.yaml:9: g > d > Hen: the game is written in en, so "text"' in project.errors()


def test_a_general_template_does_not_list_twins(project):
    deck = "games:\n  g:\n    languages: [en, de, es]\n    decks: {d: {cards: [%s]}}\n"
    cards = "{name_en: Hen, name_de: Henne, cost: 2}, {name_en: Fox}, {name_en: Ox, name_es: Buey}"
    project.write("cards.yaml", deck % cards)
    texts = project.build().texts()
    project.write("cards.yaml", deck % "{name: Hen, cost: 2}, {name: Fox}, {name: Ox}")
    assert texts == project.build().texts()


def test_an_exported_list_keeps_its_twins(project):
    game_of(project, "- {name: Hen, name_de: Henne, text: '', tags: [A b, C d], tags_de: [E, F]}")
    cardmill("export", "csv")
    game_of(project, "output/g/csv/d.csv")
    assert german() == ([{"name": "Henne", "text": "", "tags": "E, F"}], "")


def test_the_studio_gives_a_translated_column_no_place(project):
    project.write("cards.csv", "Name (en),Name (de),Text\nHen,Henne,Rest.\n")
    game_of(project, "cards.csv")
    with Editor(project.folder / "cards.yaml").change("look") as change:
        places = DeckPlaces(change, "g", "d", ["name_en", "name_de", "text"])
        captions = [places.caption(field) for field in ("name_en", "name_de")]
    assert captions == ["By the layout", "Translation (de)"]


def test_a_template_that_reads_a_twin_is_told_what_it_is(project):
    front = '<text x="5" y="10" font-size="4">{{ card.name_de }}</text>'
    project.deck("- {name: Hen, name_de: Henne}", front, game=BILINGUAL)
    assert '"name_de" is the translation of "name"' in project.errors()
