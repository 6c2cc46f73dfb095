"""The routes of Finish: builds, playtests, their files, and a game's facts and languages."""

from typing import Any

from starlette.responses import Response

from generator.model import Game, Project
from generator.model.options import rows_of
from generator.press.options import PrintOptions
from generator.problems import ProjectError, Refusal
from generator.studio.parts.finish.consent import own_python
from generator.studio.parts.finish.controls import BOTS, print_form
from generator.studio.parts.finish.game import change_fact, new_language
from generator.studio.parts.finish.jobs import Jobs
from generator.studio.parts.finish.output import (
    last_edit,
    output_file,
    output_json,
    published_file,
    published_json,
)
from generator.studio.routing import PageRequest, get, post
from generator.studio.workspace import Studio


def about(studio: Studio, call: PageRequest) -> dict[str, Any]:
    """The forms, and each game with its output."""
    games = [
        {
            "id": game.id,
            "title": game.title,
            "players": game.players,
            "has_rules": game.rules is not None,
            "output": output_json(studio.folder, game.id),
            "facts": game.about.facts,
            "published": published_json(studio.folder, game.id),
            "languages": game.languages,
            "translated_output": {
                code: output_json(studio.folder, game.id, code) for code in game.languages[1:]
            },
        }
        for game in studio.read().games.values()
    ]
    return {
        "form": print_form(),
        "bots": [*BOTS.items()],
        "games": games,
        "last_edit": last_edit(studio.folder),
    }


def jobs(studio: Studio, call: PageRequest) -> dict[str, Any]:
    return studio.per_project(Jobs).to_json()


def build(studio: Studio, call: PageRequest) -> dict[str, Any]:
    given = call.values.get("options", {})
    if not isinstance(given, dict):
        raise Refusal('"options" must be an object.')
    options: dict[str, object] = {
        name: value is True if row.kind is bool else str(value)
        for name, row in rows_of(PrintOptions).items()
        if (value := given.get(name)) not in (None, "")
    }
    options |= _numbers(call, "players") | {"changed": call.values.get("changed") is True}
    return _start(studio, call, "build", options=options | _language(call))


def mark_printed(studio: Studio, call: PageRequest) -> dict[str, Any]:
    return _start(studio, call, "build", options={"mark_printed": True} | _language(call))


def translate(studio: Studio, call: PageRequest) -> dict[str, Any]:
    options = {"language": call.text("language")}
    return _start(studio, call, "build", options=options, translate=True)


def publish(studio: Studio, call: PageRequest) -> dict[str, Any]:
    return _start(studio, call, "publish")


def playtest(studio: Studio, call: PageRequest) -> dict[str, Any]:
    """Starts a playtest, or answers with the Python `to_agree` to. Send its digest as `agreed`."""
    agreed = studio.per_project(Jobs).agreed
    python = own_python(*_game(studio, call))
    if python and call.text("agreed", "") == python.digest:
        agreed.add(python.digest)
    if python and python.digest not in agreed:
        return {"to_agree": python._asdict()}
    return _start(
        studio,
        call,
        "playtest",
        options=_numbers(call, "players", "games") | {"bots": call.text("bots", "") or None},
        report=call.values.get("report") is True,
        agreed=python and python.digest,
    )


def cancel(studio: Studio, call: PageRequest) -> dict[str, Any]:
    studio.per_project(Jobs).cancel(call.text("kind"))
    return jobs(studio, call)


def file(studio: Studio, call: PageRequest) -> Response:
    return output_file(
        studio.folder, call.text("game"), call.text("name"), call.text("language", "")
    )


def published(studio: Studio, call: PageRequest) -> Response:
    return published_file(studio.folder, call.text("game"), call.text("name"))


def _game(studio: Studio, call: PageRequest) -> tuple[Project, Game]:
    project = studio.read()
    if not project.games:
        raise ProjectError(project.problems)
    return project, project.game(call.text("game", "") or None)


def _language(call: PageRequest) -> dict[str, object]:
    """The page names only a translation, so a game as it is written keeps its usual folder."""
    return {"language": code} if (code := call.text("language", "")) else {}


def _numbers(call: PageRequest, *names: str) -> dict[str, object]:
    return {name: call.number(name) for name in names if call.values.get(name) not in (None, "")}


def _start(studio: Studio, call: PageRequest, kind: str, **request: object) -> dict[str, Any]:
    game = call.text("game", "") or _game(studio, call)[1].id
    request |= {"file": str(studio.file), "game": game, "revision": studio.state()["revision"]}
    studio.per_project(Jobs).start(kind, request)
    return jobs(studio, call)


ROUTES = [
    get("finish/about", about),
    get("finish/jobs", jobs),
    get("finish/file/{game}/{name}", file),
    get("finish/published/{game}/{name}", published),
    post("finish/fact", change_fact),
    post("finish/language", new_language),
    post("finish/publish", publish),
    post("finish/build", build),
    post("finish/printed", mark_printed),
    post("finish/translate", translate),
    post("finish/playtest", playtest),
    post("finish/cancel", cancel, exclusive=False),
]
