"""`--language` for builds and exports."""

import json
import zipfile

import pytest

import generator
from tests.export.exported import Export, cards_on_table, contents, table_of
from tests.languages.translations import translated, write_german
from tests.support.projects import cardmill

CARDS = "- {name: Hen, kind: Bird, art: hen, count: 2}\n- {name: Fox, kind: Bird, count: 3}"
ROWS = {"Hen": "Henne", "Fox": "Fuchs", "Bird": "Vogel"}


def test_each_language_has_its_own_files_and_record(project):
    translated(project, ROWS, CARDS)
    cardmill("build")
    english = contents(project.folder / "output/g")
    assert "Run a full build first" in project.errors("--language", "de", "--changed")
    said = cardmill("build", "--language", "DE").out
    assert '"cardmill build --language DE --changed"' in " ".join(said.split())
    german = project.pdf(game="g/de")
    assert german.texts() == ["Henne"] * 2 + ["Fuchs"] * 3
    assert all(words in german.text(0) for words in ("Bogen 1 von 1", "Hof"))

    write_german(project, ROWS | {"Hen": "Huhn"})
    cardmill("build", "--language", "de", "--changed")
    assert project.pdf("changed.pdf", "g/de").texts() == ["Huhn"] * 2
    assert "No changes are waiting" in cardmill("build", "--mark-printed").out
    assert "now count as printed" in cardmill("build", "--language=de", "--mark-printed").out
    assert english.items() <= contents(project.folder / "output/g").items()

    kept = contents(project.folder / "output/g/de")
    assert "nothing has changed" in cardmill("build", "--changed").out
    cardmill("build")
    assert contents(project.folder / "output/g/de") == kept


def test_selections_and_settings_go_by_the_source(project):
    translated(project, ROWS, CARDS)
    built = generator.build(language="de", where="name=Fox", settings={"Fox.count": 1})
    assert [path.parts[-3:] for path in built.files] == [("g", "de", "selection.pdf")]
    assert project.pdf("selection.pdf", "g/de").texts() == ["Fuchs"]


def test_the_first_language_gets_a_folder_too_and_needs_no_translation(project):
    translated(project, cards="- {name: Owl}")
    cardmill("build", "--language", "en")
    assert project.pdf(game="g/en").texts() == ["Owl"]
    assert "Owl" in project.errors("--language", "de")


@pytest.mark.parametrize("command", [("build",), ("export", "png"), ("preview",)])
def test_a_language_that_no_game_lists(project, command):
    translated(project)
    said = cardmill(*command, "--language", "fr", status=None)
    assert said.status
    assert 'There is no language "fr" in g. Choose en or de' in " ".join(said.err.split())


def test_only_the_games_that_list_a_language_are_built_in_it(project):
    translated(project)
    with (project.folder / "cards.yaml").open("a") as file:
        file.write("  h: {decks: {d: {front: front.svg, cards: [{name: Owl}]}}}\n")
    assert [kit.game for kit in generator.build(language="de").runs] == ["g"]
    with pytest.raises(generator.UsageError, match='no language "de" in h'):
        generator.build(games=["g", "h"], language="de")


def exported(project, target):
    """The export in English, and in German."""
    results = cardmill("export", target), cardmill("export", target, "--language", "de")
    folders = (project.folder / "output/g" / above / target for above in ("", "de"))
    return map(Export, folders, results)


@pytest.mark.parametrize("target", ["png", "svg", "screentop", "mpc", "gamecrafter", "pdf"])
def test_an_export_has_other_faces_under_the_same_names(project, target):
    english, german = exported(translated(project), target)
    assert (english.cards, german.manifest["language"]) == (german.cards, "de")
    assert english.manifest["files"].keys() == german.manifest["files"].keys()
    assert english.manifest["files"] != german.manifest["files"]


def test_a_list_has_the_words_that_are_translated(project):
    _, german = exported(translated(project, ROWS, CARDS, deck="unprinted: [kind]"), "csv")
    lines = (german.folder / "d.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[:2] == ["name,kind,art,count,front", "Henne,Bird,hen,2,front.svg"]


def test_tabletop_simulator(project):
    translated(project, ROWS, CARDS, deck="piles: kind\nremove_at_random: {Bird: 1}")
    english, german = exported(project, "tts")
    [before], [pile] = table_of(english), table_of(german)
    assert (pile["Nickname"], pile["Description"]) == ("Stapel: Vogel", "Entferne 1 zufällig.")
    assert {card["Nickname"] for card in cards_on_table(pile)} == {"Henne", "Fuchs"}
    assert (pile["DeckIDs"], german.result.err) == (before["DeckIDs"], "")


def test_a_piece_is_called_by_its_own_field_and_a_pointer_after_its_dial(project):
    boat = '{size: 20 mm, name: "{piece.team}", each: {team: [Red]}}'
    pieces = f"pieces: {{boat: {boat}, wind: {{shape: spinner, size: 60 mm, wedges: [1, 2]}}}}"
    translated(project, {"Hen": "Henne", "Red": "Rot", "wind": "Windrad"}, game=pieces)
    english, german = ([one["Nickname"] for one in table_of(t)] for t in exported(project, "tts"))
    assert english == ["Hen", "Red", "wind", "wind"]
    assert german == ["Henne", "Rot", "Windrad", "Windrad (Zeiger)"]


def test_a_label_that_is_on_no_face_and_has_no_translation_is_named(project):
    translated(project, {"Hen": "Henne", "Fox": "Fuchs"}, CARDS, deck="piles: kind")
    _, german = exported(project, "tts")
    assert table_of(german)[0]["Nickname"] == "Stapel: Bird"
    assert all(words in german.result.err for words in ("warning", "Bird"))


def test_a_room_differs_only_in_its_words_and_pictures(project):
    spinner = "pieces: {w: {shape: spinner, size: 60 mm, wedges: [Calm, Gust]}}"
    rows = ROWS | {"Calm": "Flaute", "Gust": "Bö", "w": "Wind"}
    rooms = []
    for done in exported(translated(project, rows, CARDS, game=spinner), "vtt"):
        with zipfile.ZipFile(done.folder / "g.vtt") as archive:
            rooms.append(json.loads(archive.read("0.json")))
    english, german = rooms
    assert [(key, one.get("cardType")) for key, one in english.items()] == [
        (key, one.get("cardType")) for key, one in german.items()
    ]
    assert {one["text"] for one in german.values() if "text" in one} == {
        "Deine Hand", "Einsammeln und mischen", "Stapel", "Mischen", "zum Drehen hier ablegen",
        "90°", "30°",
    }  # fmt: skip
    arrow = german["spinner1-arrow"]
    assert (arrow["value"], arrow["options"]) == ("Drehen", ["Flaute", "Bö"])
    assert german["_meta"]["info"]["name"] == "Hof"
    assert german["pile1-deck"]["cardTypes"]["design1"]["name"] == "Henne"
