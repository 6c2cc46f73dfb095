"""Rewrites a line that YAML misreads into what its author meant."""

import re
from collections.abc import Iterator

_KEY = r"[^\W\d][\w -]*"
_BLOCK_ENTRY = re.compile(rf"(\s*(?:- +)*{_KEY}: +)(\S.*?)\s*")
_LIST_ITEM = re.compile(r"(\s*(?:- +)+)(\S.*?)\s*")
_FLOW_MAPPING = re.compile(rf"(.*?)\{{(\s*{_KEY}:.*)\}}(\s*(?:#.*)?)")
_KEY_WITHOUT_SPACE = re.compile(r"((?:^\s*(?:- +)*|[{,]\s*)[^\W\d][\w-]*:)(?=[^\s/\\])")
_NEXT_ENTRY = re.compile(r",\s*(?=[^\W\d][\w-]*:(?:\s|$))")
_SAFE_IN_FLOW = re.compile(
    r"""[^\s,{}\[\]#&*!|>%@`'"](?:[^,{}\[\]:#]|:\S)*|"(?:[^"\\]|\\["n\\])*"|'[^']*'"""
    r"""|\{[^{}]*:.*\}|\[[^\[\]]*\]|"""
)


def quote(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def mendings(line: str) -> Iterator[tuple[str, str]]:
    """Ways to mend a line, the likeliest first, each with what was wrong."""
    if len(line) > 2000:
        return
    indent = line[: len(line) - len(line.lstrip())]
    if "\t" in indent or "\xa0" in indent:
        what = "a tab" if "\t" in indent else "a no-break space"
        for width in (2, 4, 8, 6, 10, 12, 1):
            spaces = indent.replace("\t", " " * width).replace("\xa0", " ")
            yield spaces + line.lstrip(), f"this line is indented with {what}. Use spaces"
        return
    if (spaced := _KEY_WITHOUT_SPACE.sub(r"\1 ", line)) != line:
        yield spaced, "a colon needs a space after it"
    needs_quotes = "YAML reads some of this text as punctuation. Put it in quotes"
    if flow := _FLOW_MAPPING.fullmatch(line):
        entries = ", ".join(map(_quote_entry, _split_entries(flow[2])))
        if (mended := f"{flow[1]}{{{entries}}}{flow[3]}") != line:
            yield mended, needs_quotes
    if line.count("{") == line.count("}") + 1:
        yield line.rstrip() + "}", 'a "{" is never closed'
    if line.count("[") == line.count("]") + 1:
        yield line.rstrip() + "]", 'a "[" is never closed'
    if entry := _BLOCK_ENTRY.fullmatch(line) or _LIST_ITEM.fullmatch(line):
        head, text = entry.groups()
        if text[0] in "\"'" and text.count(text[0]) == 1:
            yield head + quote(text[1:]), "a quotation mark is never closed"
        elif text[0] == text[-1] and text[0] in "\"'":
            yield head + quote(text[1:-1]), "these quotes clash with the text inside. Write"
        elif not re.match(rf"\{{\s*{_KEY}:", text):
            yield head + quote(text), needs_quotes
    for shift in (-1, 1, -2, 2):
        if len(indent) + shift >= 0:
            moved = " " * (len(indent) + shift) + line.lstrip()
            yield moved, f"this line is out of step. Indent it by {len(indent) + shift} spaces"


def _split_entries(inside: str) -> list[str]:
    entries: list[str] = []
    for part in _NEXT_ENTRY.split(inside.strip()):
        if entries and (
            entries[-1].count("{") > entries[-1].count("}") or entries[-1].count('"') % 2
        ):
            entries[-1] += ", " + part
        else:
            entries.append(part)
    return entries


def _quote_entry(entry: str) -> str:
    key, _, text = entry.partition(":")
    text = text.strip()
    return f"{key}: {text if _SAFE_IN_FLOW.fullmatch(text) else quote(text)}"
