"""All that is to go on one board, and how much room each thing asks for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.loading.sections.boards.arranging.frames import (
    Spacing,
)
from generator.loading.sections.boards.arranging.key_panels import KeyPanel
from generator.loading.sections.boards.arranging.layouts import TypedLayout
from generator.loading.sections.boards.arranging.packing import Panel, Split, Tree
from generator.loading.sections.boards.parts.grids import GridPlan
from generator.loading.sections.boards.parts.places import PlacesPlan
from generator.loading.sections.boards.parts.tracks import TrackPlan
from generator.loading.sections.boards.plan import PartPlan
from generator.model import Size
from generator.model.board_wording import AS_WRITTEN, BoardWording
from generator.model.game import Shape
from generator.model.space_labels import HEADING_SIZE, NAMED_SPACE, RULER, name_from, width_of
from generator.model.spaces import Point

HEADING = 7.5
"""The height of a heading, with the gap below it."""


class Title(NamedTuple):
    """The room that a board's title needs. One that is not `asked` for may be left out."""

    width: float
    asked: bool
    below: float = 0
    """The height of the board's other fields, which print under it."""


@dataclass(frozen=True)
class BoardPlan:
    """All that is to go on a board. `keys` has the key of each part that has one."""

    shape: Shape
    parts: Mapping[str, PartPlan]
    layout: TypedLayout | None
    title: Title | None
    keys: Mapping[str, KeyPanel] = field(default_factory=dict)
    needs_key: frozenset[str] = frozenset()
    wording: BoardWording = AS_WRITTEN

    @property
    def border(self) -> TrackPlan | None:
        tracks = (one for one in self.parts.values() if isinstance(one, TrackPlan))
        return next((one for one in tracks if one.form == "border"), None)

    def corner_of(self, plan: PartPlan) -> Point | None:
        """Where a part is pinned: by its `at`, or by those of its places."""
        at = plan.keys.at
        if not isinstance(plan, PlacesPlan) or plan.is_free:
            return at
        if self.layout and plan.keys.id in self.layout:
            return None
        return plan.written.x + (at[0] if at else 0), plan.written.y + (at[1] if at else 0)

    def heading_of(self, plan: PartPlan, spacing: Spacing) -> str:
        if plan.keys.title is not None:
            return plan.keys.title
        is_whole_board = len(self.parts) == 1 and plan.keys.kind not in ("slots", "table")
        return name_from(plan.keys.id) if spacing.extras and not is_whole_board else ""

    def heading_width(self, heading: str) -> float:
        return width_of(self.wording.words(heading)) * HEADING_SIZE + 5 if heading else 0

    def title_height(self, spacing: Spacing) -> float:
        if not self.title or not (self.title.asked or spacing.padding):
            return 0
        return spacing.title + self.title.below

    def tree(self, spacing: Spacing) -> Tree:
        """The parts that arrange themselves, and all the keys."""

        def panels_of(name: str) -> tuple[Panel, ...]:
            plan, panels = self.parts[name], []
            if plan is not self.border and self.corner_of(plan) is None:
                panels.append(
                    Panel(name, self._sizes_of(plan, spacing), appetite=8 if plan.grows else 1)
                )
            if name in self.keys and (spacing.extras or name in self.needs_key):
                pad = 2 * key_padding(spacing)
                sizes = [Size(w + pad, h + pad) for w, h in self.keys[name].sizes()]
                panels.append(Panel(name, lambda _: sizes, is_key=True, appetite=0.02))
            return tuple(panels)

        names = [name for name in self.parts if not (self.layout and name in self.layout)]
        panels = [panel for name in names for panel in panels_of(name)]
        # The keys of pinned parts come last.
        free = {panel.part for panel in panels if not panel.is_key}
        rest = tuple(sorted(panels, key=lambda panel: panel.part not in free))
        if not self.layout:
            return rest
        typed = self.layout.tree(panels_of)
        return Split(typed, rest, across=False) if rest else typed

    def _sizes_of(self, plan: PartPlan, spacing: Spacing) -> Callable[[float], list[Size]]:
        heading, pad = self.heading_of(plan, spacing), 2 * spacing.padding
        least, top = self.heading_width(heading), HEADING * bool(heading)

        def sizes(scale: float) -> list[Size]:
            found = []
            for size in [plan.size_in(plan.keys.size)] if plan.keys.size else plan.sizes(scale):
                ruler = RULER * (spacing.extras and has_rulers(plan, size))
                width = max(size.width + ruler, least) + pad
                found.append(Size(width, size.height + ruler + top + pad))
            return found

        return sizes


def key_padding(spacing: Spacing) -> float:
    return spacing.padding or 2


def has_rulers(plan: PartPlan, size: Size) -> bool:
    return isinstance(plan, GridPlan) and size.width / plan.shapes[0].width < NAMED_SPACE - 0.01
