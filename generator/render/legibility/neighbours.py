"""Finds the marks that lie under a text, and those over it that may hide it."""

from collections.abc import Iterator, Sequence
from functools import partial

from generator.render.legibility import paints
from generator.render.legibility.areas import Area, area_of, stays_whole
from generator.render.legibility.crowds import Choice, Crowd, Excerpt, indices
from generator.render.legibility.letters import Block
from generator.render.legibility.marks import Bounds, Drawing, Mark, is_decorative, meet

_WIDEST_RULE = 0.15
"""In ems. A line that is no wider strikes text through, and does not hide it."""
_MOST_TOLD_APART = 32
"""Where more of a crowd lie under a text, one scene of them all is quicker than their colours."""

Near = list[tuple[Mark, Area]]
Below = list[tuple[Mark, Area] | Excerpt]


class Neighbours:
    """The `marks` of one face, lowest first."""

    def __init__(self, drawing: Drawing, marks: Sequence[Mark | Crowd]) -> None:
        self._drawing = drawing
        self._marks = [one if isinstance(one, Crowd) else (one, area_of(one)) for one in marks]

    def below(self, block: Block) -> Iterator[tuple[Mark, Area] | Excerpt]:
        """The marks that may touch its letters, from the top down."""
        for one in reversed(self._marks[: block.lettering.order]):
            if isinstance(one, Crowd):
                yield from reversed(self._showing(one, block.bounds))
            elif (area := one[1]) and meet(area.bounds, block.bounds):
                yield one[0], area

    def covers(self, block: Block) -> Near:
        above: Near = []
        for one in self._marks[block.lettering.order :]:
            if isinstance(one, Crowd):
                bold = one.those(block.em, partial(self._is_bold, em=block.em))
                above += _meeting(one, one.near(block.bounds) & bold, block.bounds)
            elif (area := one[1]) and meet(area.bounds, block.bounds):
                above.append((one[0], area))
        return [(mark, area) for mark, area in above if self._may_hide(mark, area, block)]

    def keep_within(self, levels: paints.Levels, under: Below, bounds: Bounds) -> bool:
        """True if all that these marks and the paper show in the bounds is within the levels."""
        marks: Near = []
        for one in under:
            if isinstance(one, Excerpt):
                within = one.crowd.those(levels, partial(self._is_always_within, levels))
                others = one.choice(bounds) & ~within
                if others.bit_count() > _MOST_TOLD_APART:
                    return False
                marks += _meeting(one.crowd, others, bounds)
            else:
                marks.append(one)
        lowest = under[0]
        hides_paper = (
            lowest.is_opaque
            if isinstance(lowest, Excerpt)
            else self._is_opaque_over(*lowest, bounds)
        )
        return (hides_paper or levels[1] == 1) and all(
            self._is_within(levels, mark, bounds) for mark, _ in marks
        )

    def _is_always_within(self, levels: paints.Levels, mark: Mark, area: Area) -> bool:
        return not _may_vary(mark) and self._is_within(levels, mark, area.bounds)

    def _is_within(self, levels: paints.Levels, mark: Mark, bounds: Bounds) -> bool:
        fill = paints.fill_of(mark, bounds, self._drawing)
        outline = paints.paint_of(mark.element, mark.style, "stroke")
        stroke = paints.colours_in(outline, mark.style, self._drawing)
        if fill is None or stroke is None:
            return False
        least, most = levels
        return all(least <= min(one[:3]) and max(one[:3]) <= most for one in (*fill, *stroke))

    def _showing(self, crowd: Crowd, bounds: Bounds) -> Sequence[tuple[Mark, Area] | Excerpt]:
        """What may show of a crowd within these bounds."""
        excerpt = Excerpt(crowd)
        boxes = crowd.round(bounds) & crowd.those("boxes", _may_be_opaque_box)
        for index in reversed([*indices(boxes)]):
            if self._is_opaque_over(*crowd.marks[index], bounds):
                excerpt = Excerpt(crowd, index, is_opaque=True)
                break
        near = excerpt.choice(bounds)
        return [excerpt] if near.bit_count() > _MOST_TOLD_APART else _meeting(crowd, near, bounds)

    def _is_opaque_over(self, mark: Mark, area: Area, bounds: Bounds) -> bool:
        if not area.holds(bounds):
            return False
        if mark.viewport.clipped and not stays_whole(mark.element, bounds, self._drawing):
            return False
        fill = paints.fill_of(mark, bounds, self._drawing)
        return {colour.alpha for colour in fill or ()} == {1}

    def _may_hide(self, mark: Mark, area: Area, block: Block) -> bool:
        if is_decorative(mark.style) or not any(map(area.touches, block.lines)):
            return False
        if self._is_solid(mark, block.bounds):
            return True
        return _is_wide(area, block.em) and not area.holds(block.bounds)

    def _is_bold(self, mark: Mark, area: Area, em: float) -> bool:
        """False if it can hide no text of this size, on any face."""
        if is_decorative(mark.style):
            return False
        return _may_vary(mark) or self._is_solid(mark, area.bounds) or _is_wide(area, em)

    def _is_solid(self, mark: Mark, bounds: Bounds) -> bool:
        fill = paints.fill_of(mark, bounds, self._drawing)
        return fill is None or (mark.tag != "line" and any(colour.alpha > 0.5 for colour in fill))


def _may_vary(mark: Mark) -> bool:
    """A picture's colours depend on the place, and a gradient may be the face's own."""
    used = (paints.paint_of(mark.element, mark.style, name) for name in ("fill", "stroke"))
    return mark.tag == "image" or any(paint.startswith("url(") for paint in used)


def _may_be_opaque_box(mark: Mark, area: Area) -> bool:
    is_veiled = paints.opacity_of(mark.element, mark.viewport) < 1 or paints.has_effect(mark)
    return area.radii is not None and not is_veiled


def _is_wide(area: Area, em: float) -> bool:
    return 2 * area.reach / area.from_millimetres.scale > _WIDEST_RULE * em


def _meeting(crowd: Crowd, choice: Choice, bounds: Bounds) -> Near:
    return [(mark, area) for mark, area in crowd.chosen(choice) if meet(area.bounds, bounds)]
