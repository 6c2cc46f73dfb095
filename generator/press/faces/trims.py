"""How each deck and piece is cut."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from generator.files.project_folder import Folder, read_text, shown
from generator.model import Board, Component, Game, Piece
from generator.model.game import OutlineFile
from generator.press.faces.die import fold_up_die
from generator.press.faces.tuck_box import box_for
from generator.problems import Location, Problems, Refusal
from generator.render import FaceError, Trim, find_drawing, hexagon, triangle


class Cut(NamedTuple):
    """The `trim` of the front, and the `names` that the shape adds for a template."""

    trim: Trim
    names: Mapping[str, Any] = {}


def cut_of(
    component: Component, game: Game, players: int | None, folder: Folder, problems: Problems
) -> Cut | None:
    """How a deck or piece is cut, or None if its outline cannot be.

    A standee's cut is its figure: the sheet adds the base.
    """
    cut = _cut_of_shape(component, game, players, folder, problems)
    if not (cut and isinstance(component, Board)):
        return cut
    from generator.press.faces.board import board_names, check_inside_cut

    if not check_inside_cut(component, cut.trim, problems):
        return None
    return Cut(cut.trim, {"board": board_names(component, game, problems)})


def _cut_of_shape(
    component: Component, game: Game, players: int | None, folder: Folder, problems: Problems
) -> Cut | None:
    if component.drawing:
        trim = _drawn(component, component.drawing, folder, problems)
        return Cut(trim) if trim else None
    if isinstance(component, Piece) and component.shape == "box":
        box = box_for(component, game, players)
        return Cut(Trim(box.size, net=box.net), {"box": box.for_template()})
    if isinstance(component, Piece) and component.shape in ("lidded box", "lid"):
        return _tray(component, game, players, problems)
    if component.shape == "pointer":
        from generator.press.faces.pointer import pointer

        return Cut(pointer(component.size))
    if component.shape == "die":
        die = fold_up_die(component.size.width)
        return Cut(Trim(die.size, net=die.net), {"die": die.for_template()})
    if component.shape == "hexagon":
        return Cut(hexagon(component.size))
    if component.shape == "triangle":
        return Cut(triangle(component.size))
    return Cut(Trim(component.size, round=component.shape in ("circle", "spinner")))


def _tray(piece: Piece, game: Game, players: int | None, problems: Problems) -> Cut | None:
    from generator.press.faces.lidded_box import tray_for

    try:
        tray = tray_for(piece, game, players)
    except Refusal as refusal:
        if not piece.part_of:  # the base has said it
            problems.error(piece.location, str(refusal))
        return None
    return Cut(Trim(tray.size, net=tray.net), {"box": tray.for_template()})


def _drawn(
    component: Component, drawing: OutlineFile, folder: Folder, problems: Problems
) -> Trim | None:
    from generator.render import read_outline

    try:
        path = find_drawing(folder, drawing.file.name)
        start = Location(shown(path), 1, subject=component.location.subject)
        text = read_text(path, problems)
        return read_outline(text, start, component.size, drawing.keeps_proportions)
    except Refusal as refusal:
        problems.error(drawing.file.location, str(refusal))
    except FaceError as error:
        problems.error(error.problem.location, error.problem.text)
    return None
