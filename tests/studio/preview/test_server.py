"""The preview without a browser."""

import io
import socket
import struct
import threading
import time
from urllib.parse import urlencode

import pytest
from PIL import Image

from generator.cli import serving as command
from generator.studio.server import listen, serving
from generator.studio.workspace import Studio
from tests.studio.running import cards_of, names_of, previewing
from tests.support.browser import PATIENCE
from tests.support.projects import Scratch, cardmill

SOCKET_REQUEST = (
    b"GET /news HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("project")).deck()
    with previewing(project.folder) as running:
        running.state()  # any test may be its worker's first, and must find the cards drawn
        yield running


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


@pytest.mark.parametrize(
    "host",
    ["", "example.com", "example.com:{}", "localhost.example.com:{}", "127.0.0.1:{}.example"],
)
def test_a_foreign_host_is_refused(preview, host):
    face = f"/faces/{cards_of(preview.state())[0]['front']}.png"
    for path in ("/", "/state", face):
        answer = preview.get(path, host.format(preview.port))
        assert answer[:2] == (403, f"Open {preview.address}".encode())


@pytest.mark.parametrize("host", ["127.0.0.1:{}", "LocalHost:{}", "localhost:9000"])
def test_this_computers_own_names_are_answered(preview, host):
    status, body, headers = preview.get("/state", host.format(preview.port))
    assert status == 200 and b"Hen" in body
    assert "Access-Control-Allow-Origin" not in headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path",
    [
        *("/cards.yaml", "/templates/front.svg", "/server.py", "/../cards.yaml", "/faces/"),
        *("/faces/../cards.yaml", "/faces/%2e%2e/cards.yaml", "/faces/00.png", "/api/history"),
    ],
)
def test_nothing_but_the_preview_is_served(preview, path):
    assert preview.get(path)[:2] == (404, b"Not found")


def test_nothing_can_be_sent_to_it(preview):
    assert {preview.get("/state", method=method)[0] for method in ("POST", "PUT")} == {405}


def test_a_taken_port_is_refused_if_it_was_asked_for(project, taken_port):
    project.deck()
    said = cardmill("preview", "--port", taken_port, status=2).err
    assert said == f"Cannot use port {taken_port}: another program is using it. Choose another.\n"


def test_another_loopback_port_is_used_if_the_usual_one_is_taken(monkeypatch, taken_port):
    monkeypatch.setattr(command, "USUAL_PORT", taken_port)
    with command.listening(None) as listener:
        host, port = listener.getsockname()
    assert host == "127.0.0.1" and port != taken_port


def test_a_missing_file_or_game_ends_it_with_advice(project):
    assert "no such file" in cardmill("preview", "-f", "none.yaml", "--port", 0, status=1).err
    project.deck()
    assert "Choose from g" in cardmill("preview", "nope", "--port", 0, status=2).err


def test_ctrl_c_stops_it_cleanly_with_a_page_open_and_it_has_written_nothing(project, monkeypatch):
    scratch = project.folder.parent / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    project.write("rules.py", "open('ran', 'w').close()")
    before = set(project.deck(game="rules: rules.py\nplayers: 2").folder.rglob("*"))
    with previewing(project.folder) as running, socket.socket() as page:
        with socket.create_connection(("127.0.0.1", running.port)) as closed_tab:
            closed_tab.sendall(b"GET /sta")
            closed_tab.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        page.connect(("127.0.0.1", running.port))
        page.sendall(SOCKET_REQUEST)
        assert page.recv(12) == b"HTTP/1.1 101"
        assert names_of(running.state()) == ["Hen"]
        assert list(scratch.iterdir())
    assert (running.out, running.err) == ("The preview has stopped.\n", "")
    assert not list(scratch.iterdir())
    assert set(project.folder.rglob("*")) == before


def test_a_slow_request_that_is_cut_short_by_the_stop_leaves_no_traceback(tmp_path, caplog):
    studio, asked = Studio(tmp_path, editable=False), threading.Event()

    def slow_state():
        asked.set()
        deadline = time.monotonic() + PATIENCE
        while not caplog.text and time.monotonic() < deadline:
            time.sleep(0.05)

    studio.state = slow_state
    with (
        listen(0) as listener,
        socket.create_connection(listener.getsockname()) as page,
        serving(studio, listener),
    ):
        page.sendall(b"GET /state HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert asked.wait(PATIENCE)
    assert "Cancel 1 running task" in caplog.text and "Traceback" not in caplog.text


def close_up(preview, **changes):
    query = urlencode({"scale": 10, "x": -30, "y": 0, "width": 300, "height": 200} | changes)
    return preview.get(f"/faces/{cards_of(preview.state())[0]['front']}/close-up.png?{query}")


def test_a_close_up_has_the_pixels_asked_for_and_is_not_kept(preview):
    status, body, headers = close_up(preview)
    assert (status, headers["Cache-Control"]) == (200, "no-store")
    assert Image.open(io.BytesIO(body)).size == (300, 200)
    assert preview.get("/faces/00/close-up.png?scale=1&x=0&y=0&width=1&height=1")[0] == 404


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        *(("width", value, "1 to 2048 pixels") for value in (0, -1, 2049)),
        ("height", 2049, "1 to 2048 pixels"),
        *(("scale", value, "0.01 to 400") for value in (0, 401, "nan", "inf")),
        *(("x", value, "whole pixels") for value in ("", "1.5")),
        ("y", 10**12, "far outside"),
    ],
)
def test_a_close_up_past_its_bounds_is_refused(preview, name, value, said):
    status, body, _ = close_up(preview, **{name: value})
    assert status == 400 and said in body.decode()
