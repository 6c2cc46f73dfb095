"""The kits' pieces fit their jobs, and the rulebooks say so."""

import itertools
import math
from collections import Counter
from dataclasses import replace

import pytest
from lxml import etree

import generator
from generator.api.playing import prepare
from generator.playtesting.play.match import Match
from generator.press.faces.session import RenderSession
from generator.problems import Problems
from tests.support.projects import ROOT, cardmill


def drawn(folder, game_id, piece):
    game, problems = generator.load(folder).games[game_id], Problems()
    with RenderSession(folder) as session:
        (item,) = session.draw(game, None, problems, game.pieces[piece].cards)
    assert not list(problems)
    return item


def marker_places(board):
    circles = etree.fromstring(board.front.svg).iter("{*}circle")
    return sorted(
        (float(circle.get("cx")), float(circle.get("cy")))
        for circle in circles
        if float(circle.get("r")) == 9 and circle.get("stroke-dasharray")
    )


def test_the_track_has_room_for_the_markers_of_real_games():
    board = drawn(ROOT, "harvest-island", "board")
    places = marker_places(board)
    assert min(math.dist(*pair) for pair in itertools.combinations(places, 2)) >= 18
    berths = [
        (float(rect.get("x")), float(rect.get("width")))
        for rect in etree.fromstring(board.front.svg).iter("{*}rect")
        if rect.get("height") == "39"
    ]
    room = [sum(left < x < left + width for x, _ in places) for left, width in berths]
    assert room == [12, 8, 6, 4, 4, 2, 2, 2, 2, 2]

    def watch(state, *_):
        crowds = Counter((total - 3) % 10 for _, total in state.claims.values())
        assert all(markers <= room[berth] for berth, markers in crowds.items())

    setup = replace(prepare(ROOT, "harvest-island", players=4)[0], bots=("heuristic",) * 4)
    assert all(Match(setup, number).play(watch) for number in range(10))


@pytest.mark.parametrize(("highest", "places"), [(7, 34), (34, 40)])
def test_the_track_follows_the_highest_sum(project, highest, places):
    cardmill("new", ".", "--from", "harvest-island")
    project.edit("cards.yaml", "medal_maximum: 22", f"medal_maximum: {highest}")
    assert len(marker_places(drawn(project.folder, "harvest-island", "board"))) == places


def test_the_pointer_is_cut_round_the_trowel_with_a_hole_at_its_middle():
    edge, hole = drawn(ROOT, "hot-potato-harvest", "pointer").front.trim.rings()
    assert max(edge) == pytest.approx((82.4, 13))
    assert all(math.dist(point, (42, 13)) == pytest.approx(2, abs=0.05) for point in hole)


def test_the_rulebook_follows_the_stock_and_the_variants(project):
    cardmill("new", ".", "--from", "hot-potato-harvest")
    project.edit("cards.yaml", "{shape: box,", "{shape: box, stock: 0.45 mm,")
    project.edit("cards.yaml", "any_season: false", "any_season: true")
    assert not project.warnings("--players", 2)
    rules = project.pdf("rules.pdf", "hot-potato-harvest")
    text = " ".join(" ".join(rules.text(page) for page in range(len(rules))).split())
    assert "up to 0.45 mm thick" in text and "measure 4.5 mm" in text
    assert "safe. Only a wrong guess" in text and "no season. These rules use it" in text
