"""Cards where --grid, --gap and --origin put them: upright, and alike on every sheet."""

import math
from dataclasses import replace
from typing import NamedTuple

from generator.model import Size
from generator.press.imposition.page import TOLERANCE, Axis, F, Slot
from generator.press.options import MARGIN, PrintOptions
from generator.problems import Refusal
from generator.render import LEAST_BLEED, Box, Trim

_LEAST_EDGE = 3.0
"""How near the paper's edge a grid may come unasked. Most label sheets lie within the default
margin, and from here a printer that needs it all takes little more than a card's safe zone."""
_ROUNDING = 0.05
_UNEVEN_EDGES = 0.5
"""Makers round their figures, so a sheet's far edge may seem this much narrower than its near."""


class _CellsInLine(NamedTuple):
    """A grid along one axis: `cells` cards of this `side`, the first at `start`."""

    start: float
    cells: int
    side: float
    gap: float

    @property
    def length(self) -> float:
        return self.cells * (self.side + self.gap) - self.gap

    def at(self, index: int) -> float:
        return self.start + index * (self.side + self.gap)

    def inked(self, index: int, bleed: float) -> tuple[float, float]:
        """Where a cell's ink starts, and its length. Bleed stops halfway to the next cell."""
        inner = min(bleed, self.gap / 2)
        before = inner if index else bleed
        after = inner if index < self.cells - 1 else bleed
        return self.at(index) - before, before + self.side + after

    def fitting(self, room: float) -> int:
        """How many such cells that room would hold."""
        return max(int((room + self.gap + TOLERANCE) // (self.side + self.gap)), 0)


class ChosenGrid(NamedTuple):
    """The cells of a sheet. Nothing but its own card is printed in one, used or not."""

    trim: Trim
    across: _CellsInLine
    down: _CellsInLine
    bleed: float
    fold: Axis | None = None

    @property
    def capacity(self) -> int:
        return self.across.cells * self.down.cells

    @property
    def box(self) -> Box:
        """The box round all the cells."""
        return Box(self.across.start, self.down.start, self.across.length, self.down.length)

    @property
    def inner_bleed(self) -> float:
        """The bleed that every edge has."""
        return min(self.bleed, self.across.gap / 2, self.down.gap / 2)

    @property
    def counts(self) -> str:
        return f"{self.across.cells} x {self.down.cells}"

    @property
    def gaps(self) -> str:
        """A clause that spells them out, since "2,5" may have been meant as one length."""
        across, down = (round(run.gap, 2) for run in (self.across, self.down))
        return f", with gaps of {across:g} mm across and {down:g} mm down" if across or down else ""

    def __str__(self) -> str:
        left, top = (f"{round(run.start, 2):g} mm" for run in (self.across, self.down))
        return f"{self.counts}, {left} from the left and {top} from the top{self.gaps}"

    def slot(self, face: F, index: int, filled: int = 0) -> Slot[F]:
        row, column = divmod(index, self.across.cells)
        x, width = self.across.inked(column, self.bleed)
        y, height = self.down.inked(row, self.bleed)
        box = Box(self.across.at(column), self.down.at(row), *self.trim.size)
        return Slot(face, box, 0, Box(x, y, width, height), self.bleed)


def chosen_grid(trim: Trim, options: PrintOptions, *, folded: bool) -> ChosenGrid:
    """The grid that the options ask for. Raises Refusal, with the figures, if it does not fit."""
    folds: tuple[Axis | None, ...] = ("x", "y") if folded else (None,)
    grids = [_grid(trim, options, fold) for fold in folds]
    if fitting := [grid for grid in grids if _fits(grid, options)]:
        return max(fitting, key=lambda grid: grid.capacity)
    grid = _grid(trim, options)
    if _fits(grid, options):
        raise Refusal(
            f"an upright card of {trim.size} does not fit beside its back: {options.room()}. Use "
            "--layout duplex."
        )
    raise Refusal(" ".join([_need(grid, options), *_remedies(grid, options)]))


def _grid(trim: Trim, options: PrintOptions, fold: Axis | None = None) -> ChosenGrid:
    """The grid, whether it fits or not. What the options leave open is filled and centred."""
    bleed, runs = options.bleed or LEAST_BLEED, []
    for index, axis in enumerate("xy"):
        page, origin = options.page[index], options.origin and options.origin[index]
        run = _CellsInLine(0, 0, trim.size[index], options.gap[index] if options.gap else 0)
        if options.grid:
            cells = int(options.grid.split("x")[index])
        elif origin is not None:
            far_edge = max(min(MARGIN, origin - _UNEVEN_EDGES), _least_edge(options))
            cells = run.fitting(page - origin - far_edge)
        elif axis == fold:
            cells = run.fitting(page / 2 - bleed - options.margin)
        else:
            cells = run.fitting(page - 2 * options.margin)
        run = run._replace(cells=max(cells, 1))
        if origin is None:
            origin = page / 2 - bleed - run.length if axis == fold else (page - run.length) / 2
        runs.append(run._replace(start=origin))
    return ChosenGrid(trim, runs[0], runs[1], bleed, fold)


def _least_edge(options: PrintOptions) -> float:
    """How near the paper's edge a card may lie. Only the default margin gives way to a sheet."""
    if options.margin != MARGIN or not options.is_pre_cut:
        return options.margin
    return 0 if options.origin else _LEAST_EDGE


def _edge(grid: ChosenGrid, page: Size) -> float:
    """How near the paper's edge the grid comes. It is negative if the grid runs off."""
    box = grid.box
    return min(box.x, box.y, page.width - box.right, page.height - box.bottom)


def _fits(grid: ChosenGrid, options: PrintOptions) -> bool:
    return _edge(grid, options.page) >= _least_edge(options) - _ROUNDING


def _need(grid: ChosenGrid, options: PrintOptions) -> str:
    """What the grid needs, and what the paper has."""
    box, least = grid.box, _least_edge(options)
    need = str(Size(box.width, box.height))
    if options.origin:
        need += f", or {Size(box.right, box.bottom)} with its origin"
    return (
        f"a grid of {grid.counts}, each {grid.trim.size}{grid.gaps}, does not fit. It needs "
        f"{need}, but {replace(options, margin=least).room()}."
    )


def _remedies(grid: ChosenGrid, options: PrintOptions) -> list[str]:
    """Each edit that would make it fit, as a sentence."""
    box, least, edge = grid.box, _least_edge(options), _edge(grid, options.page)
    remedies = []
    if edge >= -_ROUNDING and options.is_pre_cut and options.margin == MARGIN:
        remedies.append(
            "Few printers reach so near the edge. If your sheets really are cut that way, add "
            f"--origin {_pair((max(box.x, 0), max(box.y, 0)))} to the command."
        )
    elif edge >= -_ROUNDING:
        remedies.append(f"If your printer can, use --margin {max(edge, 0) * 100 // 1 / 100:g}.")
    starts = options.origin or (least, least)
    columns, rows = (
        run.fitting(page - start - least + _ROUNDING) if start >= least else 0
        for run, page, start in zip((grid.across, grid.down), options.page, starts, strict=True)
    )
    if columns and rows:
        remedies.append(f"The most that fits is --grid {columns}x{rows}.")
    turned = grid.trim.size.turned()
    other_way = _grid(Trim(turned), options)
    if _fits(other_way, options):
        remedies.append(
            "Cards on a grid are never turned, but it would fit with the size written the other "
            f'way round, as "{turned}".'
        )
        # Printers turn a wide page either way, so only a centred grid is sure to land rightly.
        off_centre = math.dist(other_way.box.centre, Box(0, 0, *options.page).centre)
        if options.is_pre_cut and off_centre <= _UNEVEN_EDGES:
            remedies.append(f"To keep their shape, turn the sheet: {_sideways(grid, options)}.")
    return remedies or ["Check the size, --paper, --margin and --origin."]


def _sideways(grid: ChosenGrid, options: PrintOptions) -> str:
    """The options for the same sheet, after a quarter turn."""
    flags = [f'--paper "{options.page.turned()}"']
    if options.grid:
        flags.append(f"--grid {grid.down.cells}x{grid.across.cells}")
    for flag, pair in (("--gap", options.gap), ("--origin", options.origin)):
        if pair:
            flags.append(f"{flag} {_pair((pair[1], pair[0]))}")
    return " ".join(flags)


def _pair(lengths: tuple[float, float]) -> str:
    return ",".join(f"{round(length, 2):g}" for length in lengths)
