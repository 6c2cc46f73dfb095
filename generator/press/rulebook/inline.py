"""Turns a paragraph's Markdown into marked text, and that into prose."""

import html
import re
import unicodedata
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode as Node

from generator.press.rulebook.html_tags import name_of
from generator.press.rulebook.overlay import room_for
from generator.press.rulebook.styles import BlockStyle
from generator.press.rulebook.template import (
    BOLD,
    COLOUR,
    FIGURE,
    ITALIC,
    PAGE_BREAK,
    STRUCK,
    UNDERLINED,
    RulebookTemplate,
)
from generator.render import (
    EMOJI,
    FaceProblem,
    MissingGlyph,
    Prose,
    ProseLook,
    ProseSpan,
    Typesetter,
    unclosed_bold,
)

_STYLES = (BOLD, ITALIC, STRUCK, UNDERLINED)
_TAG_MARKS = {
    "b": BOLD, "strong": BOLD, "i": ITALIC, "em": ITALIC, "s": STRUCK, "del": STRUCK,
    "u": UNDERLINED, "br": "\n",
}  # fmt: skip
_MARKS = re.compile(f"([{''.join(_STYLES)}\n]|\ufdd5\\d+\ufdd6|\\{{\ufdd7#?\\w*\ufdd7\\}})")
_UNPAIRED_STARS = re.compile(r"(?<!\S)[^\s*]*\*\*(?!\*)\S*")
_IMAGE_WIDTH = 60

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff9f"
"""Chinese and Japanese, with their punctuation."""
_UNSPACED = f"{_WIDE}\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\uac00-\ud7af"
"""The scripts in which no space need follow a word."""
_AS_A_LETTER, _END_OF_LINE = "\ufdee", "\ufdef"
_STARS_IN_A_WORD = re.compile(
    f"(?<=[{_UNSPACED}])\\*++(?=\\S)|(?<=[^\\s*\\\\])\\*++(?=[{_UNSPACED}])"
)
_ANY_STYLES = f"[{''.join(_STYLES)}]*"
_BETWEEN_WIDE = re.compile(
    f"([{_WIDE}]{_ANY_STYLES}){_END_OF_LINE}(?={_ANY_STYLES}[{_WIDE}\ufdd5])"
)
_SPACES = re.compile(f"[ \t\r\f{_END_OF_LINE}]+")


def with_stars_freed(markdown: str) -> str:
    """Lets stars pair beside punctuation, as in `**「剣」**を`, where Markdown wants a space."""
    return _STARS_IN_A_WORD.sub(f"{_AS_A_LETTER}\\g<0>{_AS_A_LETTER}", markdown)


def _as_typed(text: str) -> str:
    return text.replace(_AS_A_LETTER, "")


def unmarked(text: str) -> str:
    """The words of marked text, on one line."""
    return " ".join(_MARKS.sub("", _spaced(text).replace("\n", " ")).split())


def _spaced(text: str) -> str:
    """The text with single spaces. In Chinese or Japanese, the end of a typed line is none."""
    return _SPACES.sub(" ", _BETWEEN_WIDE.sub(r"\1", _as_typed(text)))


class InlineSetter:
    """Sets what is inside paragraphs. It gathers the `missing` characters, which no font has."""

    def __init__(self, template: RulebookTemplate, typesetter: Typesetter) -> None:
        self._template = template
        self._typesetter = typesetter
        self.missing = ""

    def marked(self, node: Node) -> str:
        """Inline Markdown as text, with marks where bold and italic start and stop."""
        inside, content = "".join(map(self.marked, node.children)), ""
        if node.token:
            content = _as_typed(node.content)
        match node.type:
            case "text":
                self._check_stars(content)
                return content
            case "text_special":
                return content
            case "code_inline":
                return BOLD + html.unescape(content) + BOLD
            case "strong" | "em" | "s":
                mark = _TAG_MARKS[node.type]
                return mark + inside.replace(mark, "") + mark
            case "html_inline":
                return _TAG_MARKS.get(name_of(content), html.unescape(content))
            case "softbreak" | "hardbreak":
                return _END_OF_LINE if node.type == "softbreak" else "\n"
            case "image":
                return self._template.art(unquote(str(node.attrs["src"])), _IMAGE_WIDTH, inside)
            case "link" if node.attrs["href"] != inside:
                return f"{inside} ({unquote(str(node.attrs['href']))})"
        return inside

    def _check_stars(self, text: str) -> None:
        if stars := _UNPAIRED_STARS.search(text):
            location = self._template.locate(text, stars[0], stars[0].replace("**", ""))
            advice = unclosed_bold(_MARKS.sub("", text))
            self._template.problems.append(FaceProblem("error", location, advice))

    def prose(self, text: str, style: BlockStyle) -> list[Prose]:
        """Marked text as prose, with a part for each line that it starts."""
        text = unicodedata.normalize("NFC", _spaced(text.replace(PAGE_BREAK, "")))
        text = EMOJI.sub(lambda emoji: self._template.emoji(emoji[0]), text)
        marks: set[str] = set()
        lines: list[list[ProseSpan]] = [[]]
        colour = ""
        for part in filter(None, _MARKS.split(text)):
            spans = lines[-1]
            if part in _STYLES:
                marks ^= {part}
            elif part == "\n":
                lines.append([])
            elif change := COLOUR.fullmatch(part):
                colour = change[1]
            elif icon := FIGURE.fullmatch(part):
                room = room_for(self._template.figures[int(icon[1])], style.look.size)
                spans.append(self._typesetter.room(icon[1], room, style.look))
            else:
                follows_word = spans and not spans[-1][0].endswith(" ")
                words = part if follows_word else part.lstrip(" ")
                spans += self._spans(words, _look(style.look, marks, colour))
        return [Prose(spans, self._typesetter.language, within_rtl=style.rtl) for spans in lines]

    def _spans(self, text: str, look: ProseLook) -> list[ProseSpan]:
        try:
            return self._typesetter.spans(text, look)
        except MissingGlyph as missing:  # later paragraphs may lack more
            self.missing += missing.value
            return []


def _look(plain: ProseLook, marks: set[str], colour: str) -> ProseLook:
    return plain._replace(
        colour=colour or plain.colour,
        bold=plain.bold or BOLD in marks,
        italic=ITALIC in marks,
        underlined=UNDERLINED in marks,
        struck=STRUCK in marks,
    )
