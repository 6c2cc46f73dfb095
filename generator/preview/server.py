"""Serves the preview to this computer's browser, and serves nothing else."""

import json
import re
import socketserver
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from generator.preview.state import LivePreview

HOST = "127.0.0.1"

_PAGE = {
    "/": ("page.html", "text/html"),
    "/page.js": ("page.js", "text/javascript"),
    "/page.css": ("page.css", "text/css"),
}
_STATE = re.compile(r"/state(?:\?after=(\d{1,9}))?")
_FACE = re.compile(r"/faces/([0-9a-f]+)\.png")
# A web page that points a name of its own at 127.0.0.1 still sends that name. Any port will do,
# since a tunnel from another computer may have its own.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_POLL_SECONDS = 20
_GUARDS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class PreviewServer(socketserver.ThreadingTCPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, live: LivePreview, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.live = live
        self.address = f"http://{HOST}:{self.server_address[1]}/"


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed
            super().handle()

    def do_GET(self) -> None:
        if not _OWN_HOST.fullmatch(self.headers.get("Host", "")):
            self._answer(HTTPStatus.FORBIDDEN, "text/plain", f"Open {self.server.address}".encode())
            return
        content = self._content()
        if content is None:
            self._answer(HTTPStatus.NOT_FOUND, "text/plain", b"Not found")
        else:
            self._answer(HTTPStatus.OK, *content)

    def _content(self) -> tuple[str, bytes] | None:
        """The media type and the body of what is asked for."""
        route = self.path.partition("?")[0]
        if route in _PAGE:
            name, kind = _PAGE[route]
            return kind, Path(__file__).with_name(name).read_bytes()
        if asked := _STATE.fullmatch(self.path):
            state = self.server.live.state_after(int(asked[1] or -1), _POLL_SECONDS)
            return "application/json", json.dumps(state).encode()
        if face := _FACE.fullmatch(self.path):
            png = self.server.live.picture(face[1])
            if png:
                return "image/png", png
        return None

    def _answer(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        is_face = kind == "image/png"  # its name is its content, so it never goes stale
        headers = _GUARDS | {
            "Content-Type": kind if is_face else f"{kind}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Cache-Control": "max-age=86400, immutable" if is_face else "no-store",
        }
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news."""
