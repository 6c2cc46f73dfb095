"""Turns a rulebook's Markdown into paragraphs, lists, tables and figures for reportlab to place."""

import html
import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from reportlab.platypus import Flowable, HRFlowable, PageBreak, Spacer, Table

from generator.press.rulebook.figures import FigureRow
from generator.press.rulebook.inline import InlineSetter, unmarked, with_stars_freed
from generator.press.rulebook.overlay import Overlay
from generator.press.rulebook.paragraphs import Heading, ListMarker, TextBlock
from generator.press.rulebook.styles import BlockStyle, Styles
from generator.press.rulebook.table_diagram import TableDiagram
from generator.press.rulebook.table_plan import TableGroup
from generator.press.rulebook.tables import TableCell, column_widths
from generator.press.rulebook.template import (
    BOLD,
    DIAGRAM,
    FIGURE,
    PAGE_BREAK,
    Figure,
    RulebookTemplate,
)
from generator.problems import Refusal, quoted
from generator.render import MissingGlyph, Typesetter, is_mostly_rtl, reads_rtl

_CELL_BORDER = re.compile(r"(?<!\\)\|")
_INDENT, _MARKER_INDENT, _MARKER_GAP = 15, 2, 3
_BESIDE_GAP = 12
_NOTE_START, _NOTE_END = 9, 6


class MarkdownSetter:
    """Turns Markdown into reportlab's flowables. Widths and heights are in points."""

    def __init__(
        self,
        template: RulebookTemplate,
        typesetter: Typesetter,
        styles: Styles,
        overlay: Overlay,
        height: float,
    ) -> None:
        self._template = template
        self._typesetter = typesetter
        self._inline = InlineSetter(template, typesetter)
        self._styles = styles
        self._overlay = overlay
        self._height = height
        self._lines: list[str] = []
        self.rtl = False
        """Whether most of the text runs from right to left. `flowables` finds that out."""

    def flowables(self, markdown: str, width: float) -> list[Flowable]:
        parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("html_block")
        self._lines = markdown.split("\n")
        parser.disable("text_join")  # keeps escaped stars apart from those that found no partner
        nodes = Node(parser.parse(with_stars_freed(markdown))).children
        texts = list(map(_words_in, nodes))
        self.rtl = is_mostly_rtl("".join(texts))
        blocks: list[Flowable] = []
        for node, text in zip(nodes, texts, strict=True):  # a list, table or note turns as a whole
            rtl = reads_rtl(text, within_rtl=self.rtl)
            blocks += self._block(node, width, self._styles.body._replace(rtl=rtl))
        if self._inline.missing:
            raise MissingGlyph(self._inline.missing)
        return blocks

    def _blocks(self, nodes: Sequence[Node], width: float, style: BlockStyle) -> list[Flowable]:
        return [flowable for node in nodes for flowable in self._block(node, width, style)]

    def _block(self, node: Node, width: float, style: BlockStyle) -> Iterator[Flowable]:
        match node.type:
            case "heading":
                yield self._heading(node, style.rtl)
            case "paragraph":
                yield from self._with_figures(self._inline.marked(node), width, style)
            case "bullet_list" | "ordered_list":
                yield from self._list(node, width, style)
            case "table":
                yield self._table(node, width, style.rtl)
            case "blockquote":
                yield from (Spacer(0, 2), self._note(node, width, style.rtl), Spacer(0, 7))
            case "hr":
                yield HRFlowable(
                    width="100%", color=self._styles.accent, spaceBefore=4, spaceAfter=8
                )
            case _:
                yield self._paragraph(html.unescape(node.content).rstrip(), style)

    def _heading(self, node: Node, rtl: bool) -> Heading:
        text, style = self._inline.marked(node), self._styles.heading(node.tag)._replace(rtl=rtl)
        parts = self._inline.prose(text, style)
        return Heading(parts, style, self._overlay, unmarked(text), int(node.tag[1]))

    def _note(self, node: Node, width: float, rtl: bool) -> Table:
        # Its sides are columns: reportlab forgets a cell's padding when it splits the cell.
        widths = [_NOTE_START, width - _NOTE_START - _NOTE_END, _NOTE_END][:: -1 if rtl else 1]
        inside = self._blocks(node.children, widths[1], self._styles.item._replace(rtl=rtl))
        note = Table([["", inside or "", ""]], widths, style=self._styles.note(rtl=rtl))
        note.splitInRow = note.wrap(width, self._height)[1] > self._height / 2
        return note

    def _paragraph(
        self, text: str, style: BlockStyle, marker: ListMarker | None = None
    ) -> TextBlock:
        return TextBlock(self._inline.prose(text, style), style, self._overlay, marker)

    def _split(self, text: str, rtl: bool) -> tuple[FigureRow | None, str]:
        """The pictures of a paragraph, and the rest of it, icons included."""
        figures: list[Figure] = []

        def take(found: re.Match[str]) -> str:
            figure = self._template.figures[int(found[1])]
            if not figure.size:
                return found[0]
            figures.append(figure)
            return ""

        words = FIGURE.sub(take, text)
        words = words if unmarked(words) or FIGURE.search(words) else ""
        if not figures:
            return None, words
        style = self._styles.caption._replace(rtl=rtl)
        captioned = [(one, self._paragraph(one.caption, style)) for one in figures]
        return FigureRow(captioned[:: -1 if rtl else 1], self._overlay, self._height * 0.8), words

    def _with_figures(
        self, text: str, width: float, style: BlockStyle, marker: ListMarker | None = None
    ) -> Iterator[Flowable]:
        """Sets a paragraph's pictures: in a row, or before its words if there is room."""
        if text == PAGE_BREAK:
            yield PageBreak()
            return
        if diagram := DIAGRAM.fullmatch(text):
            yield self._diagram(self._template.diagrams[int(diagram[1])])
            return
        row, words = self._split(text, style.rtl)
        paragraph = self._paragraph(words, style, marker) if words or marker else None
        if row and paragraph and row.natural_width < width * 0.6:
            widths = [row.natural_width, _BESIDE_GAP, width - row.natural_width - _BESIDE_GAP]
            order = -1 if style.rtl else 1
            cells = [row, Spacer(0, 0), paragraph][::order]
            commands = self._styles.plain_table()
            yield Table([cells], widths[::order], style=commands, spaceBefore=3, spaceAfter=8)
        else:
            yield from filter(None, (row, paragraph))

    def _diagram(self, rows: Sequence[Sequence[TableGroup]]) -> TableDiagram:
        groups = list(enumerate((group for row in rows for group in row), 1))
        # The marks keep each number beside its own words, whichever way those run.
        mark = "\u200f" if self.rtl else ""
        entries = (f"{mark}{BOLD}{n}{BOLD}{mark}\xa0{group.words}" for n, group in groups)
        style = self._styles.caption._replace(rtl=self.rtl)
        key = self._paragraph("\xa0 ·\xa0 ".join(entries), style)
        look = self._styles.number_in_disc
        numbers = [self._typesetter.prose(str(number), look).line() for number, _ in groups]
        tallest, colour = self._height * 0.55, self._styles.accent
        return TableDiagram(rows, key, self._overlay, tallest, colour, numbers)

    def _list(self, node: Node, width: float, outer: BlockStyle) -> Iterator[Flowable]:
        start = int(node.attrs.get("start", 1))
        signs = [
            f"{number}." if node.type == "ordered_list" else "•"
            for number in range(start, start + len(node.children))
        ]
        lines = [
            self._typesetter.prose(one, outer.look, within_rtl=outer.rtl).line() for one in signs
        ]
        needed = _MARKER_INDENT + max(line.width for line in lines) + _MARKER_GAP
        style = self._styles.item._replace(
            indent=outer.indent + max(_INDENT, needed), rtl=outer.rtl
        )
        for line, item in zip(lines, node.children, strict=True):
            first = [child for child in item.children[:1] if child.type == "paragraph"]
            text = "".join(map(self._inline.marked, first))
            marker = ListMarker(line, outer.indent + _MARKER_INDENT)
            yield from self._with_figures(text, width, style, marker)
            yield from self._blocks(item.children[len(first) :], width, style)
        yield Spacer(0, 3)

    def _table(self, node: Node, width: float, rtl: bool) -> Table:
        rows = [row.children for section in node.children for row in section.children]
        self._check_rows(node, len(rows[0]))
        cells = [[self._cell(cell, rtl) for cell in row][:: -1 if rtl else 1] for row in rows]
        return Table(
            [[cell.content for cell in row] for row in cells],
            column_widths(cells, width),
            style=self._styles.table(),
            repeatRows=1,
            hAlign="RIGHT" if rtl else "LEFT",
            spaceAfter=9,
            spaceBefore=3,
            rowSplitRange=(3, -2) if len(rows) > 5 else None,
        )

    def _check_rows(self, table: Node, columns: int) -> None:
        """Reports table cells that are past the last heading, which Markdown would drop."""
        for line in self._lines[slice(*table.map or (0, 0))]:
            cells = _CELL_BORDER.split(line.lstrip(" \t>").removeprefix("|"))
            if lost := "".join(cells[columns:]).strip():
                raise Refusal(
                    f"{quoted(unmarked(html.unescape(lost)))} is past the table's last "
                    "column. Add a heading for it, or write \\| for a bar inside a cell.",
                    value=line.strip() if "&#" not in line else html.unescape(lost),
                )

    def _cell(self, cell: Node, rtl: bool) -> TableCell:
        row, words = self._split(self._inline.marked(cell), rtl)
        style = self._styles.cell(str(cell.attrs.get("style", "")), is_heading=cell.tag == "th")
        paragraph = self._paragraph(words, style._replace(rtl=rtl)) if words or not row else None
        return TableCell(row, paragraph)


def _words_in(block: Node) -> str:
    return unmarked("".join(one.content for one in block.walk() if one.token and not one.children))
