"""All three bundled games through every target, for two players."""

from collections import Counter
from contextlib import ExitStack, nullcontext

import pytest
from PIL import Image, ImageChops, ImageStat

import generator
from generator.export.card_lists import deck_as_csv
from generator.loading.project import read_project
from generator.press.faces.session import RenderSession
from tests.export.exported import TARGETS, Export, Sheets, cards_on_table, table_of
from tests.export.room import Room
from tests.export.test_card_lists import described
from tests.support.projects import ROOT, cardmill

GAMES = ("harvest-island", "hot-potato-harvest", "palm-island")
AT_FULL_SIZE = (("harvest-island", "tts"), ("harvest-island", "vtt"))
"""The largest tables meet their limits on size. The others are drawn coarsely, which is quicker."""


@pytest.fixture(scope="module")
def shared_session():
    """Stands in for `RenderSession`, so that targets with the same bleed draw each face once."""
    sessions = {}

    def session_for(folder, progress, **options):
        key = tuple(options.items())
        if key not in sessions:
            sessions[key] = closing.enter_context(RenderSession(folder, **options))
        return nullcontext(sessions[key])

    with ExitStack() as closing:
        yield session_for


@pytest.fixture(scope="module")
def exported(tmp_path_factory, shared_session):
    out = tmp_path_factory.mktemp("exports")

    def once(game, target):
        if not (out / game / target).exists():
            small = ("--dpi", 40) * (target == "png")
            options = ("-f", ROOT, "-o", out, "--players", 2, *small)
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr("generator.api.exporting.RenderSession", shared_session)
                patch.setattr("generator.export.pnp.editions.PAPERS", ("a4",))
                if (game, target) not in AT_FULL_SIZE:
                    patch.setattr("generator.export.tables.pictures._PIXELS_A_MILLIMETRE", 6)
                ran = cardmill("export", target, game, *options)
            assert ran.err == ""
        return Export(out / game / target)

    return once


@pytest.fixture(scope="module")
def games():
    return generator.load(ROOT).games


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("game", GAMES)
def test_every_card_is_there_in_its_quantity(exported, games, game, target):
    done, found = exported(game, target), Counter()
    for card in done.cards:
        found[card["deck"]] += card["quantity"]
        assert (done.folder / card.get("front", card.get("file"))).is_file()
    pieces = [
        piece
        for piece in games[game].pieces.values()
        if target in ("pnp", "png", "svg")
        or (target in ("tts", "vtt", "screentop") and piece.shape != "box" and not piece.part_of)
    ]
    assert found == {part.id: part.printed(2) for part in (*games[game].decks.values(), *pieces)}
    if pixels := {"gamecrafter": (825, 1125), "mpc": (822, 1122)}.get(target):
        for name in done.manifest["files"]:
            with Image.open(done.folder / name) as image:
                assert image.size == pixels


def test_harvest_island_has_a_deck_for_each_season_and_its_board(exported):
    done = exported("harvest-island", "tts")
    things = {thing["Nickname"]: thing for thing in table_of(done)}
    seasons = [things[f"seasons: {name}"] for name in ("spring", "summer", "autumn", "winter")]
    assert sum(len(deck["DeckIDs"]) for deck in seasons) == 135
    assert "Custom_Tile" in {thing["Name"] for thing in things.values()}
    assert "board" in {card["deck"] for card in done.cards}
    for path in done.folder.glob("*.png"):
        with Image.open(path) as image:
            assert image.mode == "RGB" and max(image.size) <= 4096


@pytest.mark.parametrize("game", GAMES)
def test_each_room_is_tidy_and_has_the_cards_in_play(exported, games, game):
    room = Room(exported(game, "vtt"))
    room.assert_tidy()
    assert [count for title, count in room.counts() if title != "removed at random"] == [
        pile.in_play for deck in games[game].decks.values() for pile in deck.piles(2).values()
    ]
    assert room.all("deck")[0]["cardDefaults"]["width"] >= 65


def test_each_palm_island_card_has_its_own_two_sides_on_the_table(exported):
    table, pictures = exported("palm-island", "tts"), exported("palm-island", "png")
    sheets = Sheets(table)
    known = {name: pictures.image(name).resize((50, 70)) for name in pictures.manifest["files"]}

    def likest(image):
        small = image.resize((50, 70), reducing_gap=3)
        gaps = {n: ImageStat.Stat(ImageChops.difference(small, k)).sum for n, k in known.items()}
        return min(gaps, key=lambda name: sum(gaps[name]))

    decks = table_of(table)[:2]
    assert [len(deck["DeckIDs"]) for deck in decks] == [17, 17]
    assert [
        (card["Nickname"], likest(sheets.cut(card)), likest(sheets.cut(card, "Back")))
        for deck in decks
        for card in cards_on_table(deck)
    ] == [
        (card["name"], card["front"], card["back"])
        for card in pictures.cards
        for _ in range(card["quantity"] * (card["deck"] == "island"))
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_deck_reads_back_from_its_csv(project, games, game):
    for deck in games[game].decks.values():
        project.write("list.csv", deck_as_csv(deck, None))
        project.deck("list.csv", game=f"players: {list(games[game].players)}")
        again = read_project(project.folder)
        assert again.problems == ()
        assert described(again.game().decks["d"]) == described(deck)
