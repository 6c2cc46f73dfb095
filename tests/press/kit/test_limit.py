import pytest

from generator import limits
from generator.press.imposition.piece_packing import PieceSheets
from tests.support.projects import cardmill


@pytest.mark.parametrize("command", ["build", "validate"])
def test_a_mountain_of_boards_is_refused_before_any_is_laid_out(project, monkeypatch, command):
    monkeypatch.delattr(PieceSheets, "add")
    project.deck(game="pieces:\n  coin: {size: 20 mm}\n  board: {size: 3000 mm, count: 10000}")
    said = cardmill(command, status=1).err
    assert "cards.yaml:6: g > board: with this, the PDF needs at least 1,870,0" in said
    assert "past the limit of 20,000" in said


@pytest.mark.parametrize(
    ("cards", "piece", "fits"),
    [
        (18, "size: 95 x 135 mm, count: 4", True),
        (19, "size: 20 mm", False),
        (1, "size: 95 x 135 mm, count: 5", False),
        (1, "size: 180 x 250 mm, back: token.svg, count: 2", False),
    ],
)
def test_the_limit_is_exact_for_cards_and_for_pieces(project, monkeypatch, cards, piece, fits):
    monkeypatch.setattr(limits, "SHEETS_IN_A_PDF", 2)
    project.deck(f"- {{name: Hen, count: {cards}}}", game=f"pieces: {{mat: {{{piece}}}}}")
    said = cardmill("build", status=0 if fits else 1).err
    assert ("past the limit of 2" in said) != fits
