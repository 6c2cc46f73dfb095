"""A server on loopback that stands in for Google. With it running, nothing else can be reached."""

import http.client
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LINK = "https://docs.google.com/spreadsheets/d/1aB-c_9/edit"
FILE_HOST = "doc-0s-4k-sheets.googleusercontent.com"


class StandIn(ThreadingHTTPServer):
    """Gives its `answers` in turn. `hosts` has every connection that was asked for."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers, self.hosts, self.requests = [], [], []
        self.closing = threading.Event()

    def answer(self, body=b"", status=200, **headers):
        body = body.encode() if isinstance(body, str) else body
        headers = {"Content_Type": "text/csv", "Content_Length": len(body), **headers}
        lines = [f"{key.replace('_', '-')}: {value}" for key, value in headers.items() if value]
        self.answers.append(["\r\n".join([f"HTTP/1.1 {status} X", *lines, "", ""]).encode() + body])

    def redirect(self, address):
        self.answer(status=307, Location=address)

    def share(self, body):
        """As Google does: a redirect, and then the file."""
        self.redirect(f"https://{FILE_HOST}/export/abc")
        self.answer(body)

    def drip(self, start):
        """Goes on sending a byte at a time, too often for a socket to time out."""

        def parts():
            yield start
            while not self.closing.wait(0.01):
                yield b"x"

        self.answers.append(parts())


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(f"{self.headers['Host']}{self.path}")
        with suppress(OSError):
            for part in self.server.answers.pop(0):
                self.wfile.write(part)


@contextmanager
def standing_in(monkeypatch):
    server = StandIn()

    def connect(connection):
        server.hosts.append(connection.host)
        connection.sock = socket.create_connection(server.server_address, connection.timeout)

    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(http.client.HTTPConnection, "connect", connect)
    monkeypatch.setattr(http.client.HTTPSConnection, "connect", connect)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
