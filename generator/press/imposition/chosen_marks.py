"""Changes a page's cut marks from corners to whole lines, or takes some or all of them away."""

from dataclasses import replace

from generator.press.imposition.page import F, GuideLine, PageLayout


def with_card_marks(page: PageLayout[F], marks: str) -> PageLayout[F]:
    """A page of cards with the chosen cut marks. Its folds always stay."""
    if marks == "corners":
        return page
    if marks == "margin":
        return replace(page, lines=[line for line in page.lines if line.kind != "cut"])
    folds = [line for line in page.lines if line.kind == "fold"]
    if marks == "none":
        return replace(page, lines=folds, outlines=[])
    across = dict.fromkeys(_across(line, page) for line in page.lines if line.kind == "mark")
    return replace(page, lines=[*across, *folds])


def _across(mark: GuideLine, page: PageLayout[F]) -> GuideLine:
    """A cut line from edge to edge, through a mark in the margin."""
    (x, y), (end_x, _) = mark.start, mark.end
    if x == end_x:
        return GuideLine("cut", (x, 0), (x, page.size.height))
    return GuideLine("cut", (0, y), (page.size.width, y))


def with_piece_marks(page: PageLayout[F], marks: str) -> PageLayout[F]:
    """A page of pieces with the chosen marks. A tile keeps those that show its seams."""
    if marks != "none":
        return page
    return replace(page, outlines=[outline for outline in page.outlines if outline.clip])
