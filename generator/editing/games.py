"""A game's own keys in cards.yaml: the facts of its `about`, and its `languages`."""

from difflib import SequenceMatcher
from itertools import zip_longest

from generator.editing.change import Change
from generator.editing.decks import deck_ids, quiet_reader
from generator.editing.sharing import Scope, alias_sharing
from generator.editing.values import editing_yaml, refuse_if_aliased, remove_value, set_value
from generator.files.text_file import Splice
from generator.loading.project import read_project
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.about import BETWEEN_ITEMS, read_about
from generator.loading.sections.languages import parse_language, read_languages
from generator.loading.source.nodes import Entries, Node, Scalar
from generator.loading.yaml.spans import MERGE, KeyPath, Span, read_spans
from generator.problems import Refusal, quoted, suggest


def fact_of(change: Change, game: str, name: str) -> str:
    """A fact about the game as it loads, or blank."""
    span = _game(change, game).child("about")
    span = span and span.child(name)
    return _loaded(name, span.node(), quiet_reader()) if span else ""


def set_fact(change: Change, game: str, name: str, text: str, *, scope: Scope = None) -> None:
    """Sets a fact from a text box, or removes it if that is empty. Credits have a line each."""
    path, reader = ("games", game, "about", name), quiet_reader()
    text = _loaded(name, Scalar(text, 1), reader)
    _refuse_problems(reader)
    if text == fact_of(change, game, name):
        return
    if not text:
        remove_value(change, path, scope=scope)
        return
    if name in BETWEEN_ITEMS:
        _list_pairs(change, path)
    file = read_spans(change.text(change.project_file))
    about, old = file.at(path[:-1]), file.at(path)
    is_list = old is not None and old.resolved.kind == "list"
    is_block = old is not None and old.resolved.style in ("|", ">")
    value: str | list[str] = text
    if name in BETWEEN_ITEMS and (is_list or ("\n" in text and not is_block)):
        value = [item.strip() for item in text.split(BETWEEN_ITEMS[name]) if item.strip()]
    if about and is_list and isinstance(value, list) and not alias_sharing(file, about, name):
        _set_items(change, path, name, value)
    else:
        set_value(change, path, value, scope=scope, after="title")


def add_language(
    change: Change, game: str, code: str, *, written_in: str = "", scope: Scope = None
) -> str:
    """Lists one more language, and returns its code in the usual capitals.

    A game that lists none needs the one that it is `written_in`, and then `code` may be blank.
    """
    path, reader = ("games", game, "languages"), quiet_reader()
    old = _game(change, game).child("languages")
    codes = [*read_languages(old.node() if old else None, reader)]
    _refuse_problems(reader)
    if not (codes or written_in):
        raise Refusal("Choose the language that the game is written in.")
    if codes and not code:
        raise Refusal("Choose a language to add.")
    for new in map(parse_language, filter(None, ["" if codes else written_in, code])):
        if new in codes:
            raise Refusal(f"The game is in {quoted(new)} already. Choose another language.")
        codes.append(new)
    before = _errors(change)
    if old and old.resolved.kind == "list" and any(old.value()):
        set_value(change, (*path, len(old.resolved.items)), codes[-1], scope=scope)
    else:
        set_value(change, path, codes, scope=scope, after="title")
    # A field like text_en now means something else, and may clash with another.
    if len(after := _errors(change)) > len(before):
        raise Refusal(next((one for one in after if one not in before), after[0]))
    return codes[-1]


def _game(change: Change, game: str) -> Span:
    span = read_spans(change.text(change.project_file)).at(["games", game])
    if span is None:
        raise Refusal(f"there is no game {quoted(game)}. {suggest(game, deck_ids(change))}")
    return span


def _loaded(name: str, node: Node, reader: Reader) -> str:
    return read_about(Entries(node.line, {name: node}), reader).facts.get(name, "")


def _refuse_problems(reader: Reader) -> None:
    for problem in reader.problems:
        raise Refusal(problem.text)


def _errors(change: Change) -> list[str]:
    file = change.folder.root / change.project_file
    problems = read_project(file, text=change.text(change.project_file)).problems
    return [one.message for one in problems if one.severity == "error"]


def _list_pairs(change: Change, path: KeyPath) -> None:
    """Puts a dash before each bare line like "Art: Ann", so that other lines can join them."""
    text = change.text(change.project_file)
    span = read_spans(text).at(path)
    if span and span.kind == "mapping" and not span.style:
        pairs = zip(span.keys, span.items, strict=True)
        if all(key.text != MERGE and "\n" not in text[key.start : one.end] for key, one in pairs):
            dashes = [Splice(key.start, key.start, "- ") for key in span.keys]
            change.splice(change.project_file, dashes)


def _set_items(change: Change, path: KeyPath, name: str, texts: list[str]) -> None:
    """Changes only the items of a fact's list that differ, so the others keep their comments."""
    with editing_yaml(change, change.project_file) as edit:
        span = edit.file.at(path)
        assert span
        span = span.resolved
        old = [_loaded(name, item.node(), quiet_reader()) for item in span.items]
        for kind, start, end, first, last in SequenceMatcher(None, old, texts).get_opcodes():
            pairs = zip_longest(span.items[start:end], texts[first:last])
            for item, text in pairs if kind != "equal" else ():
                if item is None:
                    edit.add_item(span, text, end)
                elif text is None:
                    refuse_if_aliased(edit, [item], quoted(item.value()))
                    edit.remove(item)
                else:
                    edit.replace(item, text)
