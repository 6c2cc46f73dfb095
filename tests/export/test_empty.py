import pytest

from tests.export.exported import TARGETS, contents, export
from tests.support.projects import cardmill

COIN = "pieces: {coin: {size: 20 mm}}"


@pytest.mark.parametrize("target", [target for target in TARGETS if target != "csv"])
def test_with_every_count_0_the_last_export_stays(project, target):
    done = export(project.deck(), target)
    before = contents(done.folder)
    project.deck("- {name: Hen, count: 0}")
    said = cardmill("export", target, status=1).err
    assert "cards.yaml:3: g: there is nothing to export: every count is 0" in said
    assert contents(done.folder) == before


def test_a_list_keeps_cards_whose_count_is_0(project):
    done = export(project.deck("- {name: Hen, count: 0}"), "csv")
    assert b"Hen" in (done.folder / "d.csv").read_bytes()


@pytest.mark.parametrize("target", ["csv", "png"])
def test_a_number_of_players_that_needs_nothing_is_named(project, target):
    project.deck("- {name: Hen, count: {2 players: 0, 3 players: 1}}", game="players: 2-3")
    assert "with --players 2" in cardmill("export", target, "--players", 2, status=1).err


@pytest.mark.parametrize("target", ["csv", "gamecrafter", "mpc"])
def test_a_target_for_cards_says_that_it_takes_no_pieces(project, target):
    project.write("cards.yaml", f"games:\n  g:\n    {COIN}\n")
    assert f"{target} takes only cards" in cardmill("export", target, status=1).err
    assert not (project.folder / "output").exists()


def test_a_box_alone_is_nothing_for_a_table(project):
    project.deck("- {name: Hen, count: 0}", game="pieces: {box: {shape: box}}")
    assert "tts leaves out boxes" in cardmill("export", "tts", status=1).err


def test_one_empty_game_among_others_is_a_warning(project):
    project.deck().edit("cards.yaml", "games:\n", f"games:\n  bits:\n    {COIN}\n")
    assert "warning: bits: there is nothing to export" in cardmill("export", "csv").err
    assert (project.folder / "output/g/csv/d.csv").exists()
