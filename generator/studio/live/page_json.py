"""A game and its problems, as the page is told of them."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from generator.checks.composition import check_deck
from generator.model import Board, Component, Count, Deck
from generator.model.counts import for_players
from generator.model.game import PileCount
from generator.model.values import BLANK, as_text
from generator.problems import Problem
from generator.render import Face, Trim
from generator.studio.live.game_drawing import GameDrawing
from generator.studio.wording import Controls, for_page

WordsOf = Callable[[Face], str]

_TEXT = re.compile(rb"<text\b[^>]*>([^<]+)")


def words_on(face: Face) -> str:
    """What a face says, its template's own words included, for the filter."""
    plain = (line.text for passage in face.passages for line in passage)
    other = (html.unescape(text.decode()) for text in _TEXT.findall(face.skeleton))
    return " ".join(dict.fromkeys((*plain, *other)))


def problem_json(problem: Problem) -> dict[str, Any]:
    where = problem.location
    return {**problem.to_json(), "text": str(problem), "cell": where.cell, "subject": where.subject}


def problems_for_page(
    problems: Iterable[Problem], controls: Controls, folder: Path
) -> list[dict[str, Any]]:
    """The JSON of each problem, errors first, with its place as it is called inside the folder."""
    found = []
    for problem in sorted(problems, key=lambda one: one.severity != "error"):
        file = Path(problem.file).absolute()
        name = file.relative_to(folder).as_posix() if file.is_relative_to(folder) else problem.file
        message = for_page(problem.message, controls)
        place = name if problem.line is None else f"{name}, line {problem.line}"
        text = for_page(str(problem), controls)
        found.append(problem_json(problem) | {"message": message, "text": text, "place": place})
    return found


def game_json(drawing: GameDrawing, words_of: WordsOf) -> dict[str, Any]:
    game = drawing.game
    decks = [_deck(drawing, part, trim, words_of) for part, trim in drawing.trims.items()]
    return {
        "id": game.id,
        "title": game.title,
        "players": game.players,
        "languages": game.languages,
        "language": game.translator.language,
        "decks": decks,
    }


def _deck(drawing: GameDrawing, part: Component, trim: Trim, words_of: WordsOf) -> dict[str, Any]:
    return {
        "id": part.id,
        "noun": _noun(part),
        "size": list(trim.size),
        "bleed": drawing.bleed,
        "safe": trim.safe_zone,
        "round": trim.round,
        **_paths(trim),
        "back": _paths(trim.from_behind()),
        "counts": list(_counts(drawing, part)),
        "cards": list(_cards(drawing, part, words_of)),
    }


def _noun(component: Component) -> str:
    if isinstance(component, Deck):
        return "card"
    return "board" if isinstance(component, Board) else "piece"


def _paths(trim: Trim) -> dict[str, str]:
    return {"cut_path": trim.path(), "safe_path": trim.safe_path()}


def _counts(drawing: GameDrawing, part: Component) -> Iterator[dict[str, Any]]:
    for players in drawing.game.player_counts(drawing.players):
        if isinstance(part, Deck):
            tally = part.tally(players)
            results = check_deck(part, players) if part.valid else ()
        else:
            tally, results = PileCount(part.printed(players), 0), ()
        yield {"players": players, **tally.to_json(), "checks": [one.to_json() for one in results]}


def _cards(drawing: GameDrawing, part: Component, words_of: WordsOf) -> Iterator[dict[str, Any]]:
    """The JSON of each card. Those alike in every way, as `each` can make, are shown once."""
    alike: dict[object, dict[str, Any]] = {}
    for index, card in enumerate(part.cards):
        copies: list[tuple[tuple[Face, ...], int]]
        copies = [(item.faces, item.copies) for item in drawing.printables.get(card, ())]
        if not copies and card in drawing.waiting:
            copies = [((), card.count.at(drawing.players))]
        fields = {name: as_text(value) for name, value in card.fields.items() if value != BLANK}
        for faces, number in copies:
            # A count by players describes one design, so such a design stays apart.
            design = card if card.count.by_players or not faces else None
            key = (faces, card.name, *fields.items(), design)
            if key not in alike:
                alike[key] = {
                    "name": card.name,
                    "pile": part.pile_of(card) if isinstance(part, Deck) else "",
                    "count": 0,
                    "front": faces[0].digest if faces else None,
                    "back": faces[1].digest if len(faces) > 1 else None,
                    "words": " ".join(map(words_of, faces)),
                    "where": str(card.location),
                    "file": card.location.file,
                    "line": card.location.line,
                    "indexes": [],
                    "counts": _by_players(card.count),
                    "fields": fields,
                }
            alike[key]["count"] += number
            alike[key]["indexes"].append(index)
    yield from alike.values()


def _by_players(count: Count) -> str:
    if not count.by_players:
        return ""
    return ", ".join(f"{for_players([n])}: {copies}" for n, copies in count.by_players.items())
