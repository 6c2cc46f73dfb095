"""Fills a rulebook's template. Values stay text, and pictures become numbered placeholders."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from markupsafe import Markup

from generator.checks.comparing import matches
from generator.files.project_folder import read_text
from generator.model import FileName, Game, Size
from generator.model.phrases import printed_name
from generator.model.translator import fill_in
from generator.press.faces.printables import Printable
from generator.press.rulebook.html_tags import without_comments
from generator.press.rulebook.table_plan import TableGroup, plan_table
from generator.problems import Location, Refusal, listed, quoted, suggest
from generator.render import (
    BUNDLED,
    DISC,
    ICON_DROP,
    ICON_SIZE,
    ICON_WIDTH,
    TEXT_FAMILY,
    Box,
    DrawFace,
    Face,
    FaceProblem,
    FaceRenderer,
    FaceRequest,
    GameContext,
    IconLink,
    MissingGlyph,
    RichSpan,
    Trim,
    Typed,
    as_svg,
    icon_width,
    literal,
    parse_braces,
    parse_colour,
    plain,
    swatch_of,
    templates_for,
    text_of,
)

# Noncharacters, which `literal` lets into no value.
BOLD, ITALIC, PAGE_BREAK = "\ufdd2", "\ufdd3", "\ufdd4"
STRUCK, UNDERLINED = "\ufdd8", "\ufdd9"
FIGURE = re.compile("\ufdd5(\\d+)\ufdd6")
DIAGRAM = re.compile("\ufdda(\\d+)")
COLOUR = re.compile("\\{\ufdd7(#[0-9a-f]+|)\ufdd7\\}")
"""Starts a colour, or ends one. Its braces are punctuation to the stars beside it."""

_MARKDOWN_SYNTAX = re.compile(r"[^\w ]|_|^ | $", re.ASCII)
_OWN_MARKS = re.compile(r"(\*\*|\{\w+\})")
_CARD_WIDTH = 36
_ICON_MM = 10
_EMOJI_MIDDLE = 0.34
"""In ems above the baseline."""
_BADGE = f"{BUNDLED}rulebook-badge.svg"


@dataclass(frozen=True)
class Figure:
    """A face on the page. With no `size`, it is an icon as tall as the text.

    With a `panel`, only that part of the face shows.
    """

    face: Face
    size: Size | None = None
    caption: str = ""
    turn: int = 0
    panel: Box | None = None


@dataclass
class RulebookTemplate:
    """A rulebook's template, with the figures and problems that filling it gives."""

    renderer: FaceRenderer
    draw: DrawFace
    context: GameContext
    game: Game
    printables: Sequence[Printable]
    source: FileName
    figures: list[Figure] = field(default_factory=list)
    diagrams: list[list[list[TableGroup]]] = field(default_factory=list)
    problems: list[FaceProblem] = field(default_factory=list)
    accent: str = "#2f6f62"
    families: tuple[str, str] = ("", "")
    """The fonts that it chose for its text and its headings, if any."""

    def __post_init__(self) -> None:
        self._printed: dict[str, Location] = {}
        folder, translator = self.renderer.assets.folder, self.game.translator
        self.templates = templates_for(folder, translator, self._print)
        self.templates.add_filters(rich=self._rich)

    def fill(self, printing: Mapping[str, Any]) -> str:
        """Fills the template, and returns Markdown with a placeholder for each figure."""
        names = self.context.names | {
            "printing": printing,
            "own": self._own,
            "name_of": self._name_of,
            "find": self._find,
            "picture": self._picture,
            "art": self.art,
            "drawing": self._drawing,
            "setup": self._setup,
            "accent": self._set_accent,
            "fonts": self._set_fonts,
            "page_break": lambda: Markup(f"\n\n{PAGE_BREAK}\n\n"),
        }
        filled = self.templates.fill(self.source, names)
        self.problems = filled.problems
        reading = self.templates.reading(lambda words: self.locate(words, words[:8], words[-8:]))
        parts = parse_braces(without_comments(filled.text), reading)
        return "".join(
            self._coloured("".join(map(self._marked, same)), colour)
            for colour, same in groupby(parts, lambda part: part.colour)
        )

    def locate(self, *values: str) -> Location:
        """The first line that holds or prints a value, since filled text has no line numbers."""
        for value in filter(None, values):
            for name, path in self.templates.paths.items():
                for number, line in enumerate(read_text(path).split("\n"), 1):
                    if value in line:
                        return Location(name, number)
            if translation := self.game.translator.written_at(value):
                return translation
            for text, location in self._printed.items():
                if value in text:
                    return location
        return self.templates.start_of(self.source)

    def _print(self, value: object) -> str:
        markdown = _as_markdown(value)
        self._printed.setdefault(html.unescape(str(markdown)), self.templates.current_line())
        return markdown

    def _own(self, phrase: str, /, **values: object) -> Markup:
        """One of our phrases. Only its bold and its `{names}` are not plain text."""
        parts = _OWN_MARKS.split(self.game.translator.own(phrase))
        parts[::2] = map(_escaped, parts[::2])
        marked = "".join(parts).replace("**", BOLD)
        return Markup(fill_in(marked, {name: self._print(one) for name, one in values.items()}))

    def _name_of(self, part: Mapping[str, Any], *, capital: bool = False) -> Markup:
        """What a deck or a piece is called."""
        component = next(one for one in self.game.components if one.id == part["id"])
        name = printed_name(component, self.game.translator)
        return Markup(self._print(name[:1].upper() + name[1:] if capital else name))

    def _rich(self, value: object, *, reminders: bool = True, html: bool = False) -> Markup:
        parts = self.templates.parse_rich(value, reminders=reminders, html=html)
        return Markup("".join(self._coloured(self._marked(part), part.colour) for part in parts))

    def _marked(self, part: RichSpan | Typed) -> str:
        if isinstance(part, Typed):
            return part.text
        marks = ""
        if part.bold:
            marks += BOLD
        if part.italic:
            marks += ITALIC
        return marks + (str(self._icon(part)) if part.icon else _escaped(part.text)) + marks

    def _coloured(self, markdown: str, colour: str) -> str:
        if not colour or self.renderer.low_ink:
            return markdown
        return f"{{\ufdd7{colour[:7]}\ufdd7}}{markdown}{{\ufdd7\ufdd7}}"

    def _set_accent(self, colour: object) -> str:
        self.accent = str(parse_colour(text_of(colour)))[:7]
        return ""

    def _set_fonts(self, text: object = "", headings: object = "") -> str:
        self.families = text_of(text), text_of(headings)
        for family in self.families:
            self.renderer.assets.fonts.choose(family, 400, False)  # refuses an unknown one
        return ""

    def _find(self, deck: str, /, **where: Any) -> Any:
        components = {component.id: component for component in self.game.components}
        if deck not in components:
            raise Refusal(f"there is no deck or piece {quoted(deck)}. {suggest(deck, components)}")
        wanted = {name: (value,) for name, value in where.items()}
        found = [
            self.context.cards[c]
            for c in components[deck].cards
            if matches(c, wanted, components[deck].compare)
        ]
        if not found:
            terms = listed(f"{name} {quoted(value)}" for name, value in where.items())
            raise Refusal(f"{deck} has no card with {terms}. Ask for one that it has.")
        return max(found, key=lambda card: card.extras["count"] != 0)

    def _picture(
        self,
        card: object,
        side: str = "front",
        width: float = 0,
        caption: object = "",
        turn: int = 0,
    ) -> Markup:
        caption = self._caption(caption)
        design = next((one for one, fields in self.context.cards.items() if fields is card), None)
        if design is None:
            raise Refusal('picture() needs a card or piece, like picture(find("fruit", points=3)).')
        if side not in ("front", "back", "folded") or turn % (360 if side == "folded" else 90):
            raise Refusal(
                'a picture\'s side is "front" or "back", and its turn 0, 90, 180 or 270. A die or '
                'a box can also be "folded", with no turn.'
            )
        if not design.count.at(None):
            raise Refusal(
                f"{quoted(design.name)} has a count of 0, so there is no picture of it. Show "
                "another card."
            )
        item = next((item for item in self.printables if item.card is design), None)
        if item is None:  # it is not printed for this player count, or has errors of its own
            return Markup()
        face = item.back if side == "back" else item.front
        if face is None:
            raise Refusal(f"{quoted(item.card.name)} has no back. Show its front.")
        panel = face.trim.shown_part if side == "folded" and face.trim.net else None
        size = Size(panel.width, panel.height) if panel else face.size
        size = size.turned() if turn % 180 else size
        width = _measure(width or min(size.width, _CARD_WIDTH))
        shown = Size(width, width * size.height / size.width)
        return self._add(face, shown, caption, turn % 360, panel)

    def art(self, path: object, width: float = 30, caption: object = "") -> Markup:
        href = text_of(path)
        source = self.renderer.assets.image(href, Location(""), low_ink=self.renderer.low_ink)
        size = Size(_measure(width), _measure(width * source.height / source.width))
        face = self._draw("picture.svg", size, {"href": href, "ink": "fade"})
        return self._add(face, size, self._caption(caption))

    def _drawing(
        self, template: str, width: float, height: float, caption: object = "", **values: Any
    ) -> Markup:
        size = Size(_measure(width), _measure(height))
        face = self._draw(text_of(template), size, self.templates.for_drawing(values))
        return self._add(face, size, self._caption(caption))

    def _setup(self, *rows: object) -> Markup:
        table = plan_table(list(map(text_of, rows)), self.game, self.printables)
        if not table:
            return Markup()
        self.diagrams.append(table)
        return Markup(f"\n\n\ufdda{len(self.diagrams) - 1}\n\n")

    def _icon(self, part: RichSpan) -> Markup:
        if part.text != DISC:
            self.renderer.assets.icon(part.text)
        if part.number:
            return self._add(self._badge(part))
        values = {"href": IconLink(part.text).href, "ink": "keep"}
        return self._add(self._draw("picture.svg", Size(_ICON_MM, _ICON_MM), values))

    def emoji(self, emoji: str) -> str:
        """The emoji, or a placeholder for it if it has colours of its own, which text cannot."""
        fonts = self.renderer.assets.fonts.choose(TEXT_FAMILY, 400, False)
        try:
            [(font, _)] = fonts.by_font(emoji)
        except MissingGlyph:  # it is reported with all the others
            return emoji
        if swatch_of(emoji) and font not in fonts.fonts:
            return self._add(self._badge(RichSpan(emoji)))
        if not font.has_colours:
            return emoji
        size = _ICON_MM / font.width(emoji)
        values = {"badge": emoji, "size": size, "x": 0, "y": _ICON_MM / 2 + _EMOJI_MIDDLE * size}
        return self._add(self._draw(_BADGE, Size(_ICON_MM, _ICON_MM), values))

    def _badge(self, part: RichSpan) -> Face | None:
        em, bearings = _ICON_MM / ICON_SIZE, ICON_WIDTH - ICON_SIZE
        values = {
            "badge": as_svg([part]),
            "size": em,
            "x": -bearings / 2 * em,
            "y": _ICON_MM - ICON_DROP * em,
        }
        size = Size(round((icon_width(part.number) - bearings) * em, 3), _ICON_MM)
        return self._draw(_BADGE, size, values)

    def _draw(self, template: str, size: Size, values: Mapping[str, Any]) -> Face | None:
        name = FileName(template, self.source.location)
        return self.draw(FaceRequest(None, None, name, Trim(size, uncut=True), (), values))

    def _caption(self, value: object) -> str:
        """A caption's text, less the escapes that `rich` added for Markdown."""
        words = self.templates.translated(value)
        return html.unescape(str(words)) if isinstance(words, Markup) else text_of(words)

    def _add(
        self,
        face: Face | None,
        size: Size | None = None,
        caption: str = "",
        turn: int = 0,
        panel: Box | None = None,
    ) -> Markup:
        if face is None:
            return Markup()
        self.figures.append(Figure(face, size, caption, turn, panel))
        return Markup(f"\ufdd5{len(self.figures) - 1}\ufdd6")


def _measure(value: object) -> float:
    if not (isinstance(value, int | float) and 1 <= value <= 1000):
        raise Refusal(f"a picture cannot be {quoted(value)} mm across. Give a number, like 40.")
    return float(value)


def _as_markdown(value: object) -> str:
    return value if isinstance(value, Markup) else Markup(_escaped(literal(value)))


def _escaped(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", plain(text))
