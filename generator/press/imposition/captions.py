"""Finds room in a page's margin for its captions and a scale ruler."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from generator.model import Size
from generator.model.phrases import OwnPhrase
from generator.press.imposition.page import F, GuideLine, Note, PageLayout, Slot
from generator.render import Box, Point, shift, turn

HEIGHT = 2.7
"""Of a caption or the ruler."""

_PADDING = 1.5
_RULER_LENGTHS = (50, 30, 20)
_RULER_WORDS = 12
_LEAST_VERSION = 14
_PRINTERS_REACH = 4.25
"""How near the paper's edge most laser printers can print. Inkjets come nearer."""
_ON_BLEED = 2.0
"""The height of a version that has to stand on the bleed."""
_SCALES = [0.95**step for step in range(30)]
_LEADING = 2.4
_OF_TWO_LINES = 0.6
"""At this scale, two lines are hardly taller than one of the usual size."""


class _Placed(IntEnum):
    NOWHERE = 0
    SQUEEZED = 1
    WHOLE = 2


class _Gap(NamedTuple):
    """A free stretch of margin. It runs along x, or along y if it is `upright`."""

    start: float
    end: float
    across: float
    upright: bool

    @property
    def length(self) -> float:
        return self.end - self.start

    def point(self, along: float, aside: float = 0) -> Point:
        return (self.across + aside, along) if self.upright else (along, self.across + aside)

    def note(self, text: str, start: float, length: float) -> Note:
        return Note(text, self.point(start + length / 2), length, 90 if self.upright else 0)


def annotate(
    page: PageLayout[F],
    margin: float,
    width_of: Callable[[str], float],
    credit: str = "",
    translate: Callable[[str], str] = str,
    version: str = "",
) -> bool:
    """Adds the page's captions, a ruler and a credit to its margin, as far as there is room.

    Translated captions get less room each, until all that would stand in English do. False if the
    credit found none. The `version` is given room before all else.
    """
    free = list(_gaps(page, margin))
    if version:
        _add_version(page, free, margin, version, width_of)
    added, gaps, in_english = _fill(page.size, free, page.captions, width_of)
    captions = list(map(translate, page.captions))
    for scale in _SCALES if captions != page.captions else ():
        added, gaps, placed = _fill(page.size, free, captions, width_of, scale)
        if all(new >= old for new, old in zip(placed, in_english, strict=True)):
            break
    page.lines += added.lines
    page.notes += added.notes
    return not credit or _add_credit(page, gaps, credit, width_of)


def _add_version(
    page: PageLayout[F],
    gaps: list[_Gap],
    margin: float,
    version: str,
    width_of: Callable[[str], float],
) -> None:
    """Puts it at the far end of the first side that has room, and takes that from the gaps."""
    for choices, is_on_bleed in chain([(gaps, False)], _tight_places(page, margin)):
        width = width_of(version) * (_ON_BLEED / HEIGHT if is_on_bleed else 1)
        for least in (width, min(width, _LEAST_VERSION)):
            if wide := [gap for gap in choices if gap.length >= least]:
                gap = [one for one in wide if one[2:] == wide[0][2:]][-1]
                room = min(width, gap.length)
                note = gap.note(version, gap.end - room, room)
                if is_on_bleed:
                    scale = room / width_of(version)
                    page.notes.append(note._replace(scale=scale, white_height=_ON_BLEED))
                else:
                    page.notes += fitted(note, width_of)
                choices[choices.index(gap)] = gap._replace(end=gap.end - room - 2 * _PADDING)
                return


def _tight_places(page: PageLayout[F], margin: float) -> Iterator[tuple[list[_Gap], bool]]:
    """Gaps for a page whose margin is full, best first, and whether they lie on its bleed.

    Bare paper is best as far as printers reach. Then comes the bleed or a glue tab, but only on a
    side that is cut by its own marks: any other may drift, and needs all its bleed.
    """
    edges = [step / 4 for step in reversed(range(int(margin * 4)))]
    yield from ((list(_gaps(page, edge)), False) for edge in edges if edge >= _PRINTERS_REACH)
    if (page.lines or page.outlines) and not page.reserved:
        cuts = [slot._replace(clip=_kept_of(slot)) for slot in page.slots]
        bare = replace(page, slots=cuts, tabs=[])
        yield from ((list(_gaps(bare, edge, _ON_BLEED)), True) for edge in edges)
    yield from ((list(_gaps(page, edge)), False) for edge in edges if edge < _PRINTERS_REACH)


def _kept_of(slot: Slot[F]) -> Box:
    """The part of a slot's ink that lies within its cut."""
    box, clip = slot.box, slot.clip
    return Box.between(
        max(box.x, clip.x),
        max(box.y, clip.y),
        min(box.right, clip.right),
        min(box.bottom, clip.bottom),
    )


def _fill(
    size: Size,
    free: Sequence[_Gap],
    captions: Sequence[str],
    width_of: Callable[[str], float],
    scale: float = 1,
) -> tuple[PageLayout[object], list[_Gap], list[_Placed]]:
    """A page of just the captions and the ruler, the gaps that are left, and how each fared."""
    page, gaps = PageLayout[object](size), list(free)
    wanted = [(width_of(caption) * scale, caption) for caption in captions]
    placed = [_add_caption(page, gaps, text, width, may_shorten=True) for width, text in wanted[:2]]
    beside_ruler = _add_ruler(page, gaps)
    placed.append(_Placed.WHOLE if beside_ruler else _Placed.NOWHERE)
    for width, text in wanted[2:]:
        placed.append(_add_caption(page, gaps, text, width, may_shorten=False))
    return page, [*gaps, *beside_ruler], placed


def fitted(note: Note, width_of: Callable[[str], float]) -> list[Note]:
    """A note made small enough to stand whole in its room: on two lines, if that is larger."""
    width, words = width_of(note.text), note.text.split(" ")
    if width <= note.room + 0.01:
        return [note]
    halves = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    lines = min(halves, key=lambda pair: max(map(width_of, pair)), default=None)
    if lines is None or note.room / width >= _OF_TWO_LINES:
        return [note._replace(scale=note.room / width)]
    scale = min(note.room / max(map(width_of, lines)), _OF_TWO_LINES)
    place = shift(*note.centre) @ turn(note.turn)
    return [
        note._replace(text=line, centre=place.apply(0, side * scale * _LEADING / 2), scale=scale)
        for side, line in zip((-1, 1), lines, strict=True)
    ]


def take_line(words: list[str], room: float, width_of: Callable[[str], float]) -> str:
    """Removes as many of the first words as fit on a line, and gives that line."""
    line = ""
    while words and width_of(longer := f"{line} {words[0]}".lstrip()) <= room:
        line = longer
        del words[0]
    return line


def _add_credit(
    page: PageLayout[F], gaps: list[_Gap], credit: str, width_of: Callable[[str], float]
) -> bool:
    """Runs the whole credit from gap to gap, along one side of the page if it can."""
    sides = [list(side) for _, side in groupby(gaps, lambda gap: (gap.across, gap.upright))]
    for stretch in (*sides, gaps):
        words, notes = credit.split(), []
        for gap in stretch:
            if line := take_line(words, gap.length, width_of):
                notes.append(gap.note(line, gap.start, width_of(line)))
        if not words:
            page.notes += notes
            return True
    return False


def _add_caption(
    page: PageLayout[F], gaps: list[_Gap], caption: str, width: float, *, may_shorten: bool
) -> _Placed:
    gap = next((gap for gap in gaps if gap.length >= width), None)
    if gap is None and may_shorten:
        gap = max(gaps, key=lambda gap: gap.length, default=None)
    if gap is None or gap.length <= min(width, 20) - 0.01:
        return _Placed.NOWHERE
    room = min(width, gap.length)
    page.notes.append(gap.note(caption, gap.start, room))
    gaps[gaps.index(gap)] = gap._replace(start=gap.start + room + 4 * _PADDING)
    return _Placed.WHOLE if room == width else _Placed.SQUEEZED


def _add_ruler(page: PageLayout[F], gaps: list[_Gap]) -> list[_Gap]:
    """Adds the longest ruler that fits. Gives what is left of its gap."""
    for length in _RULER_LENGTHS:
        for gap in reversed(gaps):
            if gap.length >= length + _RULER_WORDS - 2:
                base = HEIGHT / 2 - 0.2
                ends = gap.point(gap.start, base), gap.point(gap.start + length, base)
                page.lines.append(GuideLine("mark", *ends))
                for step in range(0, length + 1, 5):
                    at = gap.start + step
                    tick = 1.1 if step % 10 else 2.2
                    page.lines.append(
                        GuideLine("mark", gap.point(at, base), gap.point(at, base - tick))
                    )
                words = OwnPhrase("{length} mm", length=length)
                page.notes.append(gap.note(words, gap.start + length, _RULER_WORDS - 2))
                gaps.remove(gap)
                return [gap._replace(start=gap.start + length + _RULER_WORDS)]
    return []


def _gaps(page: PageLayout[F], margin: float, thickness: float = HEIGHT) -> Iterator[_Gap]:
    """The free stretches of margin above, below, right and left of what is printed."""
    width, height = page.size
    inked = page.inked() if page.slots or page.reserved else Box(width / 2, height / 2, 0, 0)
    level = [
        (margin + thickness / 2, inked.y - margin),
        (height - margin - thickness / 2, height - margin - inked.bottom),
    ]
    upright = [
        (width - margin - thickness / 2, width - margin - inked.right),
        (margin + thickness / 2, inked.x - margin),
    ]
    roomy = [(across, False) for across, room in level if room >= thickness + 0.3]
    # Side strips stop short of the corners, which belong to the level ones.
    end = margin
    if roomy:
        end += thickness + _PADDING
    roomy += [(across, True) for across, room in upright if room >= thickness + 0.3]
    for across, is_upright in roomy:
        along, aside = (1, 0) if is_upright else (0, 1)
        first, last = (end, height - end) if is_upright else (margin, width - margin)
        crossings = {
            start[along]
            for _, start, stop in page.lines
            if min(start[aside], stop[aside]) < across + thickness / 2
            and max(start[aside], stop[aside]) > across - thickness / 2
            and first < start[along] < last
        }
        for start, stop in pairwise([first, *sorted(crossings), last]):
            yield _Gap(start + _PADDING, stop - _PADDING, across, is_upright)
