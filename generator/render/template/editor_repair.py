"""Undoes what drawing programs do to the Jinja tags that are typed into them."""

import html
import re

_SPLIT = r"(?:(?:</tspan\s*>)+(?:<tspan\b[^<>]*>)+)"
_JINJA_TAG = re.compile(rf"\{{{_SPLIT}?(?:\{{.*?\}}|%.*?%){_SPLIT}?\}}", re.DOTALL)
_BETWEEN_SPANS = re.compile(_SPLIT)
_SPAN = re.compile(r"</tspan\s*>|<tspan\b[^<>]*>")
_XML_ENTITY = re.compile(r"&(?:quot|apos|lt|gt|amp|#34|#39);")


def with_tags_as_typed(source: str) -> str:
    """They escape a tag's quotes, and split it wherever the line wraps or a pair is kerned."""
    return _JINJA_TAG.sub(_as_typed, source)


def _as_typed(tag: re.Match[str]) -> str:
    if "<" not in tag[0] and "&" not in tag[0]:
        return tag[0]
    spans = [span for split in _BETWEEN_SPANS.findall(tag[0]) for span in _SPAN.findall(split)]
    opened = sum(-1 if span[1] == "/" else 1 for span in spans)
    # A split may close more spans than it opens, or fewer, and the rest of the text expects that.
    balance = "<tspan>" * opened if opened > 0 else "</tspan>" * -opened
    whole = _BETWEEN_SPANS.sub("", tag[0])
    whole = _XML_ENTITY.sub(lambda entity: html.unescape(entity[0]), whole)
    lost_lines = tag[0].count("\n") - whole.count("\n")
    start = 3 if whole[2] in "+-" else 2
    return whole[:start] + "\n" * lost_lines + whole[start:] + balance
