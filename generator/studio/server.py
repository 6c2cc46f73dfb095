"""Serves the page to this computer's browser: the preview, or with its parts, the studio."""

import asyncio
import errno
import logging
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute

from generator import limits
from generator.problems import Refusal
from generator.studio.guards import Guard
from generator.studio.live.close_up import parse_close_up
from generator.studio.news import news
from generator.studio.routing import PageRequest, json_response, post
from generator.studio.workspace import Studio

HOST = "127.0.0.1"

_PAGE = Path(__file__).parent / "page"
# Windows' own table, which `mimetypes` reads, often calls a script plain text.
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


def listen(port: int) -> socket.socket:
    """A socket on loopback. Port 0 is any free one."""
    listener = socket.create_server((HOST, port))
    # Each connection inherits this. Without it, an answer in two writes can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def serving(studio: Studio, listener: socket.socket) -> Iterator[str]:
    """Serves from another thread, and gives the page's address. The studio's holds a secret."""
    root = f"/{secrets.token_urlsafe(16)}/" if studio.editable else "/"
    address = f"http://{HOST}:{listener.getsockname()[1]}{root}"
    advice = f"Open {address}"
    if studio.editable:
        advice = "This is not the studio's address, which is new at each start. Start it again."
    config = uvicorn.Config(
        Guard(_application(studio, root), root, advice),
        http="h11",
        ws="wsproto",
        ws_max_size=limits.MEGABYTE,
        ws_per_message_deflate=False,
        lifespan="off",
        log_config=None,  # the terminal is for the project's problems, and there may be none
        log_level="error",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=_run, args=(server, listener), daemon=True)
    thread.start()
    try:
        yield address
    finally:
        server.should_exit = True
        thread.join()


def _run(server: uvicorn.Server, listener: socket.socket) -> None:
    logging.getLogger("uvicorn.error").addFilter(_is_worth_saying)
    # Windows' usual loop stops listening for good if a browser drops a connection as it opens.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.get_loop().set_exception_handler(_report_unless_dropped)
        runner.run(server.serve([listener]))


def _is_worth_saying(record: logging.LogRecord) -> bool:
    """A slow request that is cut short as the studio stops needs no traceback."""
    return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)


def _report_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A dropped connection is no fault, though on Windows accepting one raises."""
    error = context.get("exception")
    if not (isinstance(error, ConnectionError) or getattr(error, "errno", 0) == errno.ENOTCONN):
        loop.default_exception_handler(context)


def _application(studio: Studio, root: str) -> Starlette:
    routes: list[BaseRoute] = [
        Route("/state", lambda request: json_response(studio.state())),
        WebSocketRoute("/news", news),
        Route("/faces/{digest}.png", _picture),
        Route("/faces/{digest}/close-up.png", _close_up),
        *_page_routes(),
    ]
    if studio.editable:
        from generator.studio.parts import ROUTES

        routes.append(Mount("/api", routes=[*ROUTES, post("quit", _quit)]))
    app = Starlette(
        routes=[Mount(root.rstrip("/"), routes=routes)],
        exception_handlers={
            404: lambda request, error: _not_found(),
            Refusal: lambda request, error: PlainTextResponse(str(error), 400),
        },
    )
    app.state.studio = studio
    return app


def _page_routes() -> Iterator[Route]:
    """A route for each of the page's own files, so that no path from outside is ever opened."""

    def route(path: str, file: Path) -> Route:
        kind = _MEDIA_TYPES[file.suffix]
        return Route(path, lambda request: Response(file.read_bytes(), media_type=kind))

    yield route("/", _PAGE / "index.html")
    for file in _PAGE.rglob("*"):
        if file.suffix in (".js", ".css"):
            yield route(f"/{file.relative_to(_PAGE).as_posix()}", file)


def _picture(request: Request) -> Response:
    png = request.app.state.studio.live.picture(request.path_params["digest"])
    # A face's name is its content, so it never goes stale.
    headers = {"Cache-Control": "max-age=86400, immutable"}
    return Response(png, headers=headers, media_type="image/png") if png else _not_found()


def _close_up(request: Request) -> Response:
    part = parse_close_up(request.url.query)
    png = request.app.state.studio.live.close_up(request.path_params["digest"], part)
    return Response(png, media_type="image/png") if png else _not_found()


def _not_found() -> Response:
    return PlainTextResponse("Not found", 404)


def _quit(studio: Studio, call: PageRequest) -> None:
    studio.quitting.set()
