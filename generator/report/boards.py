"""Each printed board, shaded by how much its spaces were used."""

import base64
import io
from collections.abc import Collection, Mapping
from math import ceil
from statistics import quantiles
from typing import NamedTuple

from generator.model import Board, Project
from generator.model.geometry import Box
from generator.model.space_labels import id_and_name
from generator.model.spaces import BoardPart, Space
from generator.playtesting.analysis.playtest import Playtest
from generator.press.faces.session import RenderSession
from generator.problems import Problems, listed
from generator.progress import Progress

SHADES = (0.08, 0.21, 0.35, 0.5, 0.66)
"""The opacity of each fifth of a part's scale."""

_PIXELS = 1500
_MOST_NAMED = 5
_FEWEST_FOR_OUTLIERS = 5
_SMALLEST_FIGURE, _LARGEST_FIGURE = 1 / 90, 1 / 70
"""The size of a space's figure, as a share of the board's longer side. On A4, 6 to 8 points."""


class ShadedSpace(NamedTuple):
    """A space with its uses in a game. Its `figure` goes in `plate`, if there is room for one."""

    label: str
    points: str
    shade: float
    figure: str
    plate: Box | None


class ShadedPart(NamedTuple):
    """A part's spaces, the top of each shade's range, and the most and least used in words."""

    name: str
    spaces: list[ShadedSpace]
    steps: list[str]
    most: str
    least: str
    unused: str


class ShadedBoard(NamedTuple):
    """A board in millimetres. It has no `picture` if its template has errors."""

    name: str
    width: float
    height: float
    picture: str
    has_copies: bool
    parts: list[ShadedPart]


def shaded_boards(playtest: Playtest, project: Project, progress: Progress) -> list[ShadedBoard]:
    """The boards that have a part which was used."""
    uses: dict[str, dict[str, dict[str, float]]] = {}
    for (board_id, part, space), times in playtest.totals.spaces.items():
        uses.setdefault(board_id, {}).setdefault(part, {})[space] = times / playtest.finished
    boards = [board for board in playtest.setup.game.boards.values() if board.id in uses]
    pictures = _pictures(boards, playtest, project, progress) if boards else {}
    return [
        ShadedBoard(
            board.id,
            *board.size,
            pictures.get(board.id, ""),
            sum(card.count.at(playtest.setup.players) for card in board.cards) > 1,
            [
                _shaded(part, uses[board.id][name], max(board.size))
                for name, part in board.parts.items()
                if name in uses[board.id]
            ],
        )
        for board in boards
    ]


def _pictures(
    boards: list[Board], playtest: Playtest, project: Project, progress: Progress
) -> dict[str, str]:
    """Each board's front in greys, so that its own colours are not taken for shading."""
    setup, pictures = playtest.setup, dict[str, str]()
    cards = [card for board in boards for card in board.cards]
    with RenderSession(project.folder, progress=progress) as session:
        for item in session.draw(setup.game, setup.players, Problems(), cards):
            if item.component.id not in pictures and item.front in session.pages:
                grey = session.pages.thumbnail(item.front, _PIXELS).convert("L")
                # Tints go to white, and ink stays dark enough to read through a shade.
                grey = grey.point(lambda level: min(level * 3 // 2, 255))
                data = io.BytesIO()
                grey.save(data, "WEBP")
                encoded = base64.b64encode(data.getvalue()).decode()
                pictures[item.component.id] = f"data:image/webp;base64,{encoded}"
    return pictures


def _top_of_scale(uses: Collection[float]) -> float:
    """It stops short of outliers, or a start that every pawn uses would pale all the rest."""
    if len(uses) < _FEWEST_FOR_OUTLIERS:
        return max(uses)
    low, _, high = quantiles(uses, method="inclusive")
    # Where nearly all are alike, a little more than them is not far out.
    fence = max(high + 1.5 * (high - low), 1.5 * high)
    return min(max(uses), fence)


def _shaded(part: BoardPart, uses: Mapping[str, float], board_side: float) -> ShadedPart:
    most, top, spaces = max(uses.values()), _top_of_scale(uses.values()), []
    for space in part.spaces.values():
        use = uses.get(space.id, 0)
        step = ceil(round(min(use / top, 1) * len(SHADES), 9))
        points = " ".join(f"{x:.2f},{y:.2f}" for x, y in space.outline)
        plate = _plate(space, _figure(use), board_side)
        shade = SHADES[max(step, 1) - 1] if use else 0
        spaces.append(ShadedSpace(id_and_name(space), points, shade, _figure(use), plate))
    used = [space for space in part.spaces.values() if space.id in uses]
    ranked = [
        f"{id_and_name(space)}: {_figure(uses[space.id])}"
        for space in sorted(used, key=lambda space: -uses[space.id])
    ]
    named = min(_MOST_NAMED, len(ranked) // 2) if min(uses.values()) < most else 0
    unused = [id_and_name(space) for space in part.spaces.values() if space.id not in uses]
    return ShadedPart(
        part.id,
        spaces,
        [*(_figure(top * step / len(SHADES)) for step in range(1, len(SHADES))), _figure(most)],
        "; ".join(ranked[:named]),
        "; ".join(ranked[::-1][:named]),
        listed(unused, most=20) if unused else "",
    )


def _plate(space: Space, figure: str, board_side: float) -> Box | None:
    """A box at the foot of a space, clear of most of what is printed there."""
    around = Box.around(space.outline)
    size = min(board_side * _LARGEST_FIGURE, around.width / 3.4, around.height / 3)
    if size < board_side * _SMALLEST_FIGURE:
        return None
    centre = space.x, around.bottom - size * 0.65
    return Box.about(centre, size * (0.6 * len(figure) + 0.3), size * 1.1)


def _figure(use: float) -> str:
    if 0 < use < 0.005:
        return "<.01"
    return f"{use:.{0 if use >= 9.95 or not use else 1 if use >= 0.995 else 2}f}"
