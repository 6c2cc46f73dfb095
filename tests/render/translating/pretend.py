"""Translators that need no file, and a way to see what a game prints through one."""

import re

from lxml import etree

from generator.loading.project import read_project
from generator.model.translator import Translator, fill_in, has_words
from generator.press.faces.session import RenderSession
from generator.press.kit.plan import plan_kit
from generator.press.options import PrintOptions
from generator.problems import Problems
from generator.render.preflight.checks import Prepared
from generator.render.template.rich_text.spans import plain

_NOT_WORDS = re.compile(r"(\{[^{}:]*[:}]|\[\w+\]|\bN\b|<[^<>]*>|\\n)")
_CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопярстувшжызАБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ",
)
_LATIN = {cyrillic: latin for latin, cyrillic in _CYRILLIC.items()}


def disguised(text):
    """The same length in Cyrillic, so that any Latin letter that prints was not translated."""
    parts = _NOT_WORDS.split(text)
    parts[::2] = (part.translate(_CYRILLIC) for part in parts[::2])
    return "".join(parts)


def undisguised(text):
    return text.translate(_LATIN)


class Pretend(Translator):
    """Translates by a dict or a function, and lists the `rows` that it is asked for."""

    translates = True

    def __init__(self, by=disguised, language="en"):
        super().__init__(language)
        self.by = by if callable(by) else lambda source: by.get(source, source)
        self.rows = {}

    def preview(self, source):
        return self.by(str(source)) if has_words(source) else source

    def words(self, source, where):
        if has_words(source):
            self.rows.setdefault(str(source), where)
        return self.preview(source)

    def field(self, fields, name, where):
        value = fields[name]
        items = value if isinstance(value, tuple) else [value]
        return ", ".join(self.words(str(item), where) for item in items)

    def own(self, phrase, /, **values):
        return fill_in(self.by(phrase), values)


def filled(game, folder, translator=None, *, faces=True):
    """The text of every template that a build fills, the rulebook's drawings too, and the plan.

    With no `faces` it is quicker, and the plan is empty.
    """
    texts, problems = [], Problems()
    if translator:
        game = game.worded_by(translator)
    with RenderSession(folder, dry=True) as session:
        prepare = session.renderer.prepare

        def noting(context, request, result):
            texts.append(re.sub(r' data-at="\d+"', "", result.text))
            return prepare(context, request, result) if faces else Prepared(None)

        session.renderer.prepare = noting
        plan = plan_kit(session, game, PrintOptions(), problems)
    return list(dict.fromkeys(texts)), plan, list(problems)


def only_game(path):
    [game] = read_project(path).games.values()
    return game


def parsed(text):
    return etree.fromstring(text.strip().encode(), etree.XMLParser(huge_tree=True))


def words_in(text):
    """What each <text> holds, but for those that are marked to stay."""
    for element in (root := parsed(text)).xpath("//*[@translate='no']"):
        element.clear(keep_tail=True)
    return [plain("".join(one.itertext())).strip() for one in root.iter("{*}text")]


def without_words(text):
    """All but what is inside each <text>."""
    for element in (root := parsed(text)).iter("{*}text"):
        element.text = ""
        del element[:]
    return etree.tostring(root)
