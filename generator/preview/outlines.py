"""A component's cut and safe zone as SVG paths, in millimetres from its top left corner."""

from generator.model import Component, Game, Piece
from generator.press.faces.tuck_box import net_for
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box


def cut_path(trim: Trim) -> str:
    return trim.die.cuts if trim.die else _inside(trim, 0)


def safe_path(trim: Trim, component: Component, game: Game, players: int | None) -> str:
    """Each panel of a box has its own, since text should stay off the folds too."""
    if isinstance(component, Piece) and trim.die:
        panels = net_for(component, game, players).panels.values()
        return "".join(_rectangle(panel.grown(-trim.safe_zone)) for panel in panels)
    return _inside(trim, trim.safe_zone)


def _inside(trim: Trim, margin: float) -> str:
    box = Box(0, 0, *trim.size).grown(-margin)
    if min(box.width, box.height) <= 0:
        return ""
    return _circle(box) if trim.round else _rectangle(box)


def _rectangle(box: Box) -> str:
    return f"M{box.x:g} {box.y:g}H{box.right:g}V{box.bottom:g}H{box.x:g}z"


def _circle(box: Box) -> str:
    radius, middle = box.width / 2, box.centre[1]
    arc = f"A{radius:g} {radius:g} 0 0 1"
    return f"M{box.x:g} {middle:g}{arc} {box.right:g} {middle:g}{arc} {box.x:g} {middle:g}z"
