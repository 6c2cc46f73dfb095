"""The net of a tuck box, sized from the cards that it holds."""

from dataclasses import dataclass

from generator.model import Game, Piece, Size
from generator.render import Box, Net, TemplateFields, measures_of

SLACK = 1.5
"""Added to each inner measure, so that the cards slide in."""
SHALLOWEST = 8.0

_GLUE_FLAP = 9.0
_TUCK = 14.0
_BLEED = 2.0
_OVERLAP = 10.0
"""The two bottom flaps of a deep box overlap by this much, which keeps the net on one sheet."""


@dataclass(frozen=True)
class TuckBox:
    """A tuck box, laid flat.

    Left to right: glue flap, back, left side, front, right side. The lid is on the back.
    """

    size: Size
    cards: int
    depth: float
    panels: dict[str, Box]
    glued: tuple[Box, ...]
    net: Net

    def for_template(self) -> TemplateFields:
        parts = {name: measures_of(box) for name, box in self.panels.items()}
        measures = {"cards": self.cards, "depth": round(self.depth, 3)}
        return TemplateFields(
            "part of a box", parts | measures | {"glued": [measures_of(box) for box in self.glued]}
        )


def box_for(box: Piece, game: Game, players: int | None) -> TuckBox:
    return tuck_box(
        box.size, sum(game.decks[deck].printed(players) for deck in box.holds), box.stock
    )


def tuck_box(card: Size, cards: int, stock: float) -> TuckBox:
    width, height = card.width + SLACK, card.height + SLACK
    depth = max(cards * stock + SLACK, SHALLOWEST)
    tuck, glue = min(_TUCK, height / 3), min(_GLUE_FLAP, depth - 1)
    floor = min(depth, (depth + _OVERLAP) / 2) if depth > 2 * _OVERLAP else depth
    dust = min(floor, width / 2 - 1, 20)
    top = tuck + depth
    back = Box(glue, top, width, height)
    left = Box(back.right, top, depth, height)
    front = Box(left.right, top, width, height)
    right = Box(front.right, top, depth, height)
    panels = {"back": back, "left": left, "front": front, "right": right}
    panels["top"] = Box(back.x, tuck, width, depth)
    panels["tuck"] = Box(back.x, 0, width, tuck)
    panels["bottom"] = Box(front.x, front.bottom, width, floor)
    glued = (Box(0, top, glue, height), Box(back.x, back.bottom, width, floor))
    flaps = [Box(side.x, top - dust, depth, height + 2 * dust) for side in (left, right)]
    areas = tuple(area.grown(_BLEED) for area in (*panels.values(), *glued, *flaps))
    sides = tuple(panels.values())
    net = Net(areas, _outline(panels, glue, dust), _folds(panels), sides, sides.index(front))
    return TuckBox(Size(right.right, front.bottom + floor), cards, depth, panels, glued, net)


def _outline(panels: dict[str, Box], glue: float, dust: float) -> str:
    """The box's cut as SVG path data, clockwise from the glue flap."""
    back, left, front, right = (panels[name] for name in ("back", "left", "front", "right"))
    top, bottom, tuck = back.y, back.bottom, panels["tuck"].height
    floor, taper = panels["bottom"].bottom, min(2.0, left.width / 5)
    corner, thumb = min(tuck - 1, back.width / 4), min(8.0, front.width / 5)

    def flap(start: float, end: float, hinge: float, tip: float) -> str:
        inward = taper if end > start else -taper
        return f"L{start:g} {hinge:g} {start + inward:g} {tip:g}H{end - inward:g}L{end:g} {hinge:g}"

    return (
        f"M0 {top + glue / 2:g}L{back.x:g} {top:g}V{tuck:g}h.5V{corner:g}"
        f"q0 {-corner:g} {corner:g} {-corner:g}H{back.right - 0.5 - corner:g}"
        f"q{corner:g} 0 {corner:g} {corner:g}V{tuck:g}h.5"
        + flap(left.x, left.right, top, top - dust)
        + f"H{front.centre[0] - thumb:g}a{thumb:g} {thumb:g} 0 0 0 {2 * thumb:g} 0"
        + flap(right.x, right.right, top, top - dust)
        + flap(right.right, right.x, bottom, bottom + dust)
        + f"V{floor:g}H{front.x:g}"
        + flap(left.right, left.x, bottom, bottom + dust)
        + flap(back.right, back.x, bottom, floor)
        + f"L0 {bottom - glue / 2:g}z"
    )


def _folds(panels: dict[str, Box]) -> str:
    back, left, right, lid = (panels[name] for name in ("back", "left", "right", "top"))
    uprights = "".join(
        f"M{x:g} {back.y:g}V{back.bottom:g}" for x in (back.x, left.x, left.right, right.x)
    )
    return (
        f"{uprights}M{lid.x:g} {lid.y:g}H{lid.right:g}M{back.x:g} {back.y:g}H{left.right:g}"
        f"M{right.x:g} {back.y:g}H{right.right:g}M{back.x:g} {back.bottom:g}H{right.right:g}"
    )
