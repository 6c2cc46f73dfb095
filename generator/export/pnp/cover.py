"""Draws the cover of a kit, from the template `pnp-cover.svg`."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from generator.export.pnp.showcase import Showcase, ShownFace
from generator.model import FileName, Game, Size
from generator.model.counts import spans
from generator.model.phrases import printed_title
from generator.model.translator import Translated, has_words
from generator.press.options import PrintOptions
from generator.problems import Location, Problems, Refusal
from generator.render import (
    DrawFace,
    Face,
    FaceRenderer,
    FaceRequest,
    ProseLook,
    TemplateFields,
    Trim,
    Typesetter,
)

TEMPLATE = "pnp-cover.svg"

_LINE_OF_CREDITS = 110
"""Letters in a line. Wider ones than usual shrink to fit, and a Chinese one counts as two."""
_MOST_LINES = 8


class Cover(NamedTuple):
    """The cover's own drawing, and the game's faces that lie on it."""

    face: Face
    shown: Sequence[ShownFace]
    edition: str
    """Its words for the version, the paper and the ink."""


def share_credits(game: Game, icon_credit: str) -> tuple[list[str], list[str]]:
    """The lines for the cover, and those for the guide, which takes what is too long for it."""
    lines = [_fact(game, "credits", line) for line in game.about.credits.split("\n")]
    designers: list[str] = [Translated(line) for line in lines if line.strip()]
    icons: list[str] = [Translated(icon_credit)] if icon_credit else []
    if _height_of(designers + icons) <= _MOST_LINES:
        return designers + icons, []
    pointer = [game.translator.own("The credits follow this cover.")]
    if _height_of(pointer + icons) <= _MOST_LINES:
        return pointer + icons, designers
    return pointer, designers + icons


def _height_of(credits: Sequence[str]) -> int:
    widths = (len(line) + sum(east_asian_width(one) in "WF" for one in line) for line in credits)
    return sum(math.ceil(width / _LINE_OF_CREDITS) for width in widths)


def check_facts(game: Game, renderer: FaceRenderer, problems: Problems) -> bool:
    """Reports, at its own line, a fact that the cover could not print. False if there is one."""
    errors, typesetter = problems.error_count, Typesetter(renderer.assets.fonts)
    for name, text in game.about.facts.items():
        try:
            if name == "picture" and text:
                renderer.assets.image(text, Location(""), low_ink=renderer.low_ink)
            elif name != "version":  # it has been checked for the sheets
                typesetter.prose(" ".join(text.split()), ProseLook(10))
        except Refusal as refusal:
            problems.error(game.about.locations[name], str(refusal))
    return problems.error_count == errors


def draw_cover(
    draw: DrawFace,
    game: Game,
    options: PrintOptions,
    showcase: Showcase,
    colour: str,
    credits: Sequence[str],
) -> Cover | None:
    """The cover, or None if it has errors."""
    faces: list[Face] = []
    shown: dict[ShownFace, None] = {}

    def thing(face: Face | None) -> TemplateFields | str:
        if face is None:
            return ""
        faces.append(face)
        _, _, width, height = face.trim.shown_part
        return TemplateFields("measure", {"width": width, "height": height}, number=len(faces) - 1)

    def lay(what: object, x: Any, y: Any, width: Any, height: Any, turn: Any = 0) -> str:
        number = what.extras.get("number") if isinstance(what, TemplateFields) else None
        measures = (x, y, width, height, turn)
        if not isinstance(number, int) or not all(map(_is_measure, measures)):
            raise Refusal(
                "lay() needs cover.box, cover.board or one of cover.cards, then its middle and its "
                "room in millimetres, like lay(cover.cards[0], 105, 150, 63, 88, turn=10)."
            )
        shown[ShownFace.fitted(faces[number], x, y, Size(width, height), turn)] = None
        return ""

    words = _words(game, options)
    cover = {
        **words,
        "credits": Translated("\n".join(credits)),
        "credit_lines": _height_of(credits),
        "colour": colour,
        "cards": [thing(face) for face in showcase.cards],
        "box": thing(showcase.box),
        "board": thing(showcase.board),
    }
    names = {"cover": TemplateFields("part of a cover", cover), "lay": lay}
    template, trim = FileName(TEMPLATE, game.location), Trim(options.page, uncut=True)
    face = draw(FaceRequest(None, None, template, trim, extra=names))
    edition = ". ".join(filter(None, (words["version"], words["edition"])))
    return Cover(face, list(shown), edition) if face else None


def _is_measure(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) <= 1000


def _words(game: Game, options: PrintOptions) -> dict[str, str]:
    """What the cover says, ready to print. A fact that was not given is blank."""
    own, about, paper = game.translator.own, game.about, options.paper_name
    counts = (options.players,) if options.players else game.players
    words = {
        "title": printed_title(game),
        "author": about.author and own("by {author}", author=about.author),
        "version": about.version and own("Version {version}", version=about.version),
        "players": "",
        "time": _fact(game, "minutes", about.minutes),
        "age": _fact(game, "age", about.age),
        "edition": own("Print and play, on {paper} paper, in colour", paper=paper),
    }
    if counts == (1,):
        words["players"] = own("1 player")
    elif counts:
        words["players"] = own("{players} players", players=spans(counts))
    if about.minutes and not has_words(about.minutes):
        words["time"] = own("{minutes} minutes", minutes=about.minutes)
    if about.age and not has_words(about.age):
        words["age"] = own("Ages {ages}", ages=re.sub(r"^\d+$", r"\g<0>+", about.age))
    if options.low_ink:
        words["edition"] = own("Print and play, on {paper} paper, in low ink", paper=paper)
    return {name: Translated(text) for name, text in words.items()}


def _fact(game: Game, name: str, text: str) -> str:
    if not has_words(text):
        return text
    return game.translator.words(text, game.about.locations[name].within("about"))
