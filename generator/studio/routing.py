"""Makes routes of plain functions, and answers of whatever they return or raise."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from generator import limits
from generator.editing import Scope, Shared
from generator.problems import ProjectError, Refusal, UsageError
from generator.studio.live.page_json import problem_json
from generator.studio.workspace import Studio

MOST_JSON = 4 * limits.MEGABYTE
MOST_UPLOAD = 64 * limits.MEGABYTE


@dataclass(frozen=True)
class PageRequest:
    """What the page sent: the `values` of its query, path and JSON, and an upload's `data`."""

    values: dict[str, Any]
    data: bytes = b""

    def text(self, name: str, default: str | None = None) -> str:
        value = self.values.get(name)
        value = default if value is None else value
        if not isinstance(value, str):
            raise Refusal(f'"{name}" must be given, as text.')
        return value

    def number(self, name: str, default: int | None = None) -> int:
        value = self.values.get(name)
        try:
            return int(str(default if value is None else value))
        except ValueError:
            raise Refusal(f'"{name}" must be given, as a whole number.') from None

    @property
    def scope(self) -> Scope:
        """The user's answer to `question_about`, if there is one yet."""
        scopes: dict[str, Scope] = {"all": "all", "one": "one"}
        return scopes.get(self.text("scope", ""))


class TooLarge(Refusal):
    """A request that is past its limit."""

    status = 413


Handler = Callable[[Studio, PageRequest], object]


def get(path: str, handler: Handler) -> Route:
    """A route that changes nothing."""
    return _route(path, handler, "GET", upload=False, exclusive=False)


def post(path: str, handler: Handler, *, upload: bool = False, exclusive: bool = True) -> Route:
    """A route that may write. Those that are `exclusive` run one at a time."""
    return _route(path, handler, "POST", upload=upload, exclusive=exclusive)


def question_about(shared: Shared) -> dict[str, Any]:
    """The answer that has the page ask how far a change should reach, and then send it again."""
    text = str(shared)
    return {"shared": {"text": text[:1].upper() + text[1:], "can_be_own": shared.can_be_own}}


def json_response(content: object, status: int = 200) -> Response:
    # Starlette's own fails on half a surrogate pair, which a file's name can hold.
    return Response(json.dumps(content), status, media_type="application/json")


def _route(path: str, handler: Handler, method: str, *, upload: bool, exclusive: bool) -> Route:
    def run(studio: Studio, call: PageRequest, project_id: str | None) -> Response:
        with studio.writing if exclusive else nullcontext():
            studio.expect(project_id)
            answer = handler(studio, call)
        if isinstance(answer, Response):
            return answer
        return json_response({} if answer is None else answer)

    async def endpoint(request: Request) -> Response:
        try:
            call = await _call(request, upload)
            project_id = request.headers.get("Cardmill-Project")
            return await run_in_threadpool(run, request.app.state.studio, call, project_id)
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception as error:
            if (answer := _explained(error)) is None:
                raise
            return answer

    return Route(f"/{path}", endpoint, methods=[method])


async def _call(request: Request, upload: bool) -> PageRequest:
    most, body = MOST_UPLOAD if upload else MOST_JSON, bytearray()
    promised = int(request.headers.get("Content-Length", 0))
    if promised <= most:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                break
    if max(promised, len(body)) > most:
        raise TooLarge(f"That is more than the limit of {most // limits.MEGABYTE} MB.")
    values = {**request.query_params, **request.path_params}
    if upload or not body:
        return PageRequest(values, bytes(body))
    try:
        return PageRequest({**json.loads(body), **values})
    except (ValueError, TypeError, RecursionError):
        raise Refusal("Send a JSON object.") from None


def _explained(error: Exception) -> Response | None:
    """The answer for a failure that the user can act on. Any other is a fault of ours."""
    status = getattr(error, "status", 400)
    if isinstance(error, ProjectError):
        problems = [problem_json(problem) for problem in error.problems]
        return json_response({"error": str(error), "problems": problems}, status)
    if isinstance(error, Refusal | UsageError) or hasattr(error, "status"):
        return json_response({"error": str(error), "problems": []}, status)
    if isinstance(error, OSError):
        text = f"Cannot use {error.filename or 'a file'}: {error.strerror or error}."
        return json_response({"error": text, "problems": []}, 500)
    return None
