"""The three kits as they are printed."""

import re
from collections import defaultdict
from dataclasses import replace

import pytest
from PIL import ImageStat

import generator
from generator.model.values import as_text
from generator.render.graphics.geometry import Box
from tests.support.pdfs import Pdf
from tests.support.projects import ROOT, cardmill

BUNDLED = generator.load(ROOT)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Each kind of build is made once, and must have no warning."""
    folders = {}

    def pdf(game, name, **options):
        key = (game, *options.items())
        if key not in folders:
            folders[key] = tmp_path_factory.mktemp("kit")
            assert generator.build(BUNDLED, game, out=folders[key], **options).problems == ()
        return Pdf(folders[key] / game / name)

    return pdf


def pairs(pdf):
    """Each front, with the back that a long-edge flip puts behind it."""
    for page in range(0, len(pdf), 2):
        backs = {
            (round(210 - back.box.right), round(back.box.y)): back for back in pdf.faces(page + 1)
        }
        yield from (
            (front, backs[round(front.box.x), round(front.box.y)]) for front in pdf.faces(page)
        )


@pytest.mark.parametrize("game", BUNDLED.games)
def test_a_kit_is_whole_small_vector_and_embeds_its_fonts(built, game):
    files = [built(game, name) for name in ("cards.pdf", "pieces.pdf", "rules.pdf")]
    assert sum(len(pdf.data) for pdf in files) < 5_000_000
    assert all(all(pdf.fonts().values()) and not pdf.pictures() for pdf in files)
    cards = sum(deck.printed(None) for deck in BUNDLED.games[game].decks.values())
    assert len(list(pairs(files[0]))) == cards
    assert all(card.box[2:] == pytest.approx((63.5, 88.9), abs=0.01) for card in files[0].faces())


@pytest.mark.parametrize("game", BUNDLED.games)
def test_low_ink_takes_at_most_a_third(built, game):
    def ink(name, **options):
        pdf = built(game, name, **options)
        # Much coarser, and thin lines would be drawn a whole pixel wide.
        pages = (pdf.image(page, 3).reduce(4) for page in range(len(pdf)))
        return sum(765 - sum(ImageStat.Stat(page).mean) for page in pages)

    names = ("cards.pdf", "pieces.pdf")
    assert sum(ink(name, low_ink=True) for name in names) <= sum(map(ink, names)) / 3


@pytest.mark.parametrize("game", BUNDLED.games)
def test_the_smallest_kit_builds_on_letter(built, game):
    fewest = BUNDLED.games[game].players[0]
    pdf = built(game, "cards.pdf", paper="letter", players=fewest)
    assert len(pdf.faces()) == 2 * sum(
        d.printed(fewest) for d in BUNDLED.games[game].decks.values()
    )


@pytest.mark.parametrize("options", [{}, {"paper": "letter", "players": 2}])
def test_the_season_board_takes_four_sheets(built, options):
    pdf = built("harvest-island", "pieces.pdf", **options)
    assert len([face for face in pdf.faces() if max(face.box[2:]) > 400]) == 4


def test_season_backs_show_the_season_and_nothing_else(built):
    pdf, backs = built("harvest-island", "cards.pdf"), defaultdict(list)
    for _, back in list(pairs(pdf))[:135]:
        backs[back.form].append(back)
    assert {pdf.text(same[0]): len(same) for same in backs.values()} == {
        "Spring": 35, "Summer": 38, "Autumn": 32, "Winter": 30,
    }  # fmt: skip


def test_every_seed_packet_has_the_same_back(built):
    seeds = BUNDLED.games["hot-potato-harvest"].decks["seeds"].printed(None)
    packets = list(pairs(built("hot-potato-harvest", "cards.pdf")))[:seeds]
    assert len({back.form for _, back in packets}) == 1


def test_palm_islands_halves_lie_where_rotating_and_flipping_reach_them(built):
    """Rotating brings up a side's lower half, and flipping the top half of the other side."""
    pdf = built("palm-island", "cards.pdf")

    def halves(face):
        x, y, width, height = face.box
        tops = (y, y + height / 2)
        return [pdf.text(replace(face, box=Box(x, top, width, height / 2))) for top in tops]

    cards = BUNDLED.games["palm-island"].decks["island"].cards
    copies = [card for card in cards for _ in range(card.count.most)]
    for card, (front, back) in zip(copies, pairs(pdf), strict=False):
        assert front.turn == back.turn == 0
        for half, text in zip("abcd", halves(front) + halves(back), strict=True):
            if card.get("rounds"):
                assert f"Round {' or '.join(map(as_text, card.get('rounds')[half]))}" in text
            else:
                assert card.name in text
                assert re.findall(r"Level (\d)", text) == [as_text(card.get(half)["level"])]


def test_the_board_and_the_rulebook_follow_the_yaml(project):
    cardmill("new", ".", "--from", "harvest-island")
    project.edit("cards.yaml", "Pomelo", "Kumquat")
    project.edit("cards.yaml", "autumn", "monsoon")
    project.edit("cards.yaml", "art: monsoon", "art: autumn")
    project.edit("cards.yaml", "hand_size: 4", "hand_size: 6")
    assert not project.warnings()
    pieces, rules = (project.pdf(name, "harvest-island") for name in ("pieces.pdf", "rules.pdf"))
    tile = next(face.page for face in pieces.faces() if max(face.box[2:]) > 400)
    board = " ".join(pieces.text(page) for page in range(tile, tile + 4))
    assert "Kumquat" in board and "Monsoon" in board
    assert "Pomelo" not in board and "Autumn" not in board
    assert "hand to 6" in " ".join(rules.text(page) for page in range(len(rules)))


def test_the_spinner_follows_the_seasons(project):
    cardmill("new", ".", "--from", "hot-potato-harvest")
    project.edit("cards.yaml", "summer, fall]", "summer, fall, winter]")
    assert not project.warnings("--players", 2)
    pieces = project.pdf("pieces.pdf", "hot-potato-harvest")
    dial = max(
        (face for face in pieces.faces() if face.box.width == pytest.approx(face.box.height)),
        key=lambda face: face.box.width,
    )
    assert pieces.text(dial).count("Mixed") == 4  # there is an arrow between each two seasons


@pytest.mark.parametrize("game", BUNDLED.games)
def test_a_rulebook_says_how_thick_a_card_its_box_takes(built, game):
    rules = built(game, "rules.pdf")
    assert any("up to 0.32 mm thick" in rules.text(page) for page in range(len(rules)))
