"""Reads the languages of a game, and joins each field like `text_de` to its source."""

import re
from collections.abc import Container, Mapping
from functools import lru_cache
from typing import cast

from generator.loading.schema import keys
from generator.loading.schema.node_reader import Reader
from generator.loading.source.nodes import Entries, Items, Node, value_of
from generator.model.game import PICTURE_SUFFIXES, FileName
from generator.model.twins import Twin, twins_of, with_twin
from generator.model.values import BLANK, Fields, Value, ValueList, ValueMapping, as_text
from generator.problems import Refusal, quoted

_CODE = re.compile(r"([A-Za-z]{2,3})((?:[-_][A-Za-z0-9]{2,4}){0,3})")
_WINDOWS_DEVICES = ("con", "prn", "aux", "nul")


def parse_language(written: str) -> str:
    """A code such as "de" or "pt-BR", in its usual capitals. It is safe as a file's name."""
    found = _CODE.fullmatch(written.strip())
    if not found or found[0].lower() in _WINDOWS_DEVICES:
        advice = "Write one like [en], [de] or [pt-BR]."
        raise Refusal(f"{quoted(written)} is not a language's code. {advice}")
    parts = re.split("[-_]", found[2])[1:]
    return "-".join([found[1].lower(), *(p.title() if p[3:] else p.upper() for p in parts)])


def read_languages(node: Node | None, reader: Reader) -> tuple[str, ...]:
    """The first is the language that the game is written in."""
    codes: list[str] = []
    for written in reader.texts(node, "languages"):
        assert node
        try:
            codes += map(parse_language, written.split(","))
        except Refusal as refusal:
            reader.error(node, str(refusal))
    return tuple(dict.fromkeys(codes))


def with_language(languages: tuple[str, ...], code: str) -> tuple[str, ...]:
    """A game's languages, with one more. If it lists none, its own is a guess."""
    first = "de" if code == "en" else "en"
    return tuple(dict.fromkeys([*(languages or [first]), code]))


def split_language(name: str, languages: tuple[str, ...]) -> tuple[str, str]:
    """("text", "de") for text_de or "text (de)". Any other field is in no language."""
    source, code = _split(name, languages)
    return (name, "") if source in keys.CARD else (source, code)


@lru_cache(maxsize=4096)
def _split(name: str, languages: tuple[str, ...]) -> tuple[str, str]:
    for code in sorted(languages, key=len, reverse=True) if languages[1:] else ():
        written = code.replace("-", "[-_]")
        found = re.fullmatch(rf"(.*\S)(?:[-_]{written}| ?\({written}\))", name, re.IGNORECASE)
        if found:
            return found[1], code
    return name, ""


def source_name(name: str, languages: tuple[str, ...]) -> str:
    """The name that a field is read by: text_en is text, in a game that is written in English."""
    source, language = split_language(name, languages)
    return source if language in languages[:1] else name


def without_language(name: str, heading: str, languages: tuple[str, ...]) -> tuple[str, str]:
    """A column's field and heading, less the code of the language that the game is written in."""
    source = source_name(name, languages)
    if source == name:
        return name, heading
    code = languages[0].replace("-", "[-_ ]")
    return source, re.sub(rf"[\W_]+{code}\W*$", "", heading, flags=re.IGNORECASE)


def value_with_twins(node: Node, reader: Reader) -> Value:
    """A node's value, with the twins joined in every mapping inside it."""
    if isinstance(node, Entries):
        return ValueMapping(fields_with_twins(node, reader))
    if isinstance(node, Items):
        return ValueList(value_with_twins(item, reader) for item in node.items)
    return value_of(node)


def fields_with_twins(
    written: Entries, reader: Reader, without: Container[str] = ()
) -> dict[str, Value]:
    """A mapping's fields. A twin whose source is blank or missing here is left among them."""
    entries = written.entries
    if not reader.languages[1:]:
        return {name: value_of(node) for name, node in entries.items() if name not in without}
    fields: dict[str, Value] = {}
    for name, node in entries.items():
        if name in without:
            continue
        key = source_name(name, reader.languages)
        value, other = value_with_twins(node, reader), fields.get(key, BLANK)
        if BLANK not in (value, other) and value != other:
            reader.problems.error(
                reader.at_key(written, name),
                f"the game is written in {reader.languages[0]}, so {quoted(key)} is given twice, "
                'with and without that code. Remove one, or put another first in "languages".',
            )
        fields[key] = other if value == BLANK else value
    return joined(fields, written, reader)


def joined(
    fields: Fields, node: Node, reader: Reader, sources: Container[str] = ()
) -> dict[str, Value]:
    """The fields, with each twin moved onto its source. `sources` take theirs even when blank."""
    result = dict(fields)
    for name, value in fields.items():
        source, language = split_language(name, reader.languages)
        if not language or not (source in fields or source in sources):
            continue
        if value == BLANK:
            del result[name]
        elif result.get(source, BLANK) != BLANK or source in sources:
            at = reader.at_key(node, name) if isinstance(node, Entries) else reader.at(node)
            twin = Twin(name, "", at)
            result[source] = _paired(result.get(source, BLANK), result.pop(name), language, twin)
    return result


def side_with_twins(
    side: str, written: Entries, fields: dict[str, Value], reader: Reader
) -> FileName | None:
    """A card's `front` or `back`. Its twins, such as `front_de`, are taken out of the `fields`."""
    file = reader.file_name(written.entries.get(side), side)
    for name in list(fields) if reader.languages[1:] else ():
        source, language = _split(name, reader.languages)
        if source != side or language not in reader.languages[1:]:
            continue
        twin = Twin(name, as_text(fields[name]).strip(), reader.at_key(written, name))
        if file and twin.text:
            file = file._replace(name=cast(str, with_twin(file.name, language, twin)))
        elif twin.text.lower().endswith(PICTURE_SUFFIXES):
            text = f'{name} is filled in, but "{side}" is not. Give both here, or neither.'
            reader.problems.error(twin.location, text)
        elif twin.text:
            continue  # words, as on the back of a quiz card
        del fields[name]
    return file


def _paired(source: Value, translation: Value, language: str, twin: Twin) -> Value:
    """The source, with each of its single values given its own part of the translation."""
    if translation == BLANK:
        return source
    misfit = twin._replace(fits=False)
    if isinstance(source, tuple):
        items = translation if isinstance(translation, tuple) else as_text(translation).split(",")
        if translation == "=":
            items = ["="] * len(source)
        if len(items) != len(source):
            items, twin = ["?"] * len(source), misfit
        pairs = zip(source, items, strict=True)
        return ValueList(_paired(one, item, language, twin) for one, item in pairs)
    if isinstance(source, Mapping):
        if not (isinstance(translation, Mapping) and translation.keys() <= source.keys()):
            translation, twin = dict.fromkeys(source, "?"), misfit
        return ValueMapping(
            (key, _paired(one, translation.get(key, BLANK), language, twin))
            for key, one in source.items()
        )
    twin = misfit if isinstance(translation, tuple | Mapping) else twin
    text = as_text(translation).strip()
    return with_twin(source, language, twin._replace(text=text)) if text else source


def twin_names(fields: Fields) -> tuple[str, ...]:
    """The twins that have been joined to these fields."""
    return tuple(twin.name for value in fields.values() for twin in twins_of(value).values())
