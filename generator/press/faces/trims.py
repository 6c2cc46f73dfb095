"""How each deck and piece is cut."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from generator.model import Component, Game, Piece
from generator.press.faces.tuck_box import box_for
from generator.render.graphics.cut_shape import Trim


class Cut(NamedTuple):
    """The `trim` of the front, and the `names` that the shape adds for a template."""

    trim: Trim
    names: Mapping[str, Any] = {}


def cut_of(component: Component, game: Game, players: int | None) -> Cut:
    if isinstance(component, Piece) and component.shape == "box":
        box = box_for(component, game, players)
        return Cut(Trim(box.size, net=box.net), {"box": box.for_template()})
    return Cut(Trim(component.size, round=component.shape == "circle"))
