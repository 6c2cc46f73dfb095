"""Who the studio answers, and what it takes."""

import json
import socket

import pytest

from generator.problems import Refusal
from generator.studio.parts.finish.jobs import Jobs
from generator.studio.routing import MOST_JSON
from tests.studio.running import names_of, previewing, studio_running
from tests.support.links import needs_links
from tests.support.projects import Scratch, cardmill


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with studio_running(Scratch(tmp_path_factory.mktemp("project")).deck().folder) as running:
        yield running


def socket_status(server, path, origin):
    request = (
        f"GET {path}/news HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nOrigin: {origin}\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port)) as link:
        link.sendall(request.encode())
        return int(link.recv(12)[-3:])


def test_nothing_is_served_without_the_secret_nor_is_it_given_away(studio):
    assert len(studio.root) > 20 and names_of(studio.state()) == ["Hen"]
    for root in ("", studio.root[:-1], f"{studio.root}x", "/%ff%C3%A9"):
        for path, method in (("/", "GET"), ("/state", "GET"), ("/api/quit", "POST")):
            status, body, _ = studio.get(path, method=method, root=root)
            assert status == 403 and studio.root[1:].encode() not in body
    status, body, _ = studio.get("/", "example.com")
    assert status == 403 and studio.root[1:].encode() not in body
    assert studio.get("/")[2]["Referrer-Policy"] == "same-origin"


@pytest.mark.parametrize("origin", ["http://example.com", "null", "http://127.0.0.1:1"])
def test_another_site_is_refused_even_with_the_secret(studio, origin):
    assert studio.get("/api/quit", method="POST", headers={"Origin": origin})[0] == 403
    assert socket_status(studio, studio.root, origin) == 403
    own = f"http://127.0.0.1:{studio.port}"
    assert (socket_status(studio, studio.root, own), socket_status(studio, "", own)) == (101, 403)


def test_a_request_that_is_too_large_or_is_not_json_is_refused(studio):
    promise = {"Content-Length": str(MOST_JSON + 1)}
    status, body, _ = studio.get("/api/quit", method="POST", headers=promise)
    assert (status, json.loads(body)["error"]) == (413, "That is more than the limit of 4 MB.")
    unannounced = iter([b" " * (MOST_JSON + 1)])
    assert studio.get("/api/quit", method="POST", body=unannounced)[0] == 413
    for body in (b"{", b"[1]", b"\xff", b"[" * 100_000):
        assert studio.api("quit", body) == (400, {"error": "Send a JSON object.", "problems": []})
    assert studio.get("/api/quit")[0] == 405


def test_the_preview_has_no_route_that_writes_and_no_socket_for_other_sites(project):
    with previewing(project.deck().folder) as preview:
        assert preview.root == "" and not preview.state()["editable"]
        assert preview.get("/api/quit", method="POST")[0] == 404
        assert socket_status(preview, "", "http://example.com") == 403


def test_it_starts_with_no_project_and_a_new_secret_and_can_be_quit(studio, project):
    with studio_running(project.folder) as other:
        assert other.root != studio.root
        assert (other.state()["project"], other.state()["games"]) == (None, [])
        assert other.api("quit", {}) == (200, {})
        other.ended()
    assert other.out == "The studio has stopped.\n" and not list(project.folder.iterdir())
    assert "no such file" in cardmill("studio", "-f", "none.yaml", status=1).err


@needs_links
@pytest.mark.parametrize("link", ["output", "output/.cache", "output/.cache/trainings"])
def test_a_link_never_leads_the_bots_trainings_out_of_the_project(tmp_path, monkeypatch, link):
    monkeypatch.delenv("CARDMILL_CACHE", raising=False)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "game" / link).parent.mkdir(parents=True)
    (tmp_path / "game" / link).symlink_to(tmp_path / "elsewhere", target_is_directory=True)
    with pytest.raises(Refusal, match="stays inside the project"):
        Jobs(tmp_path / "game").start("playtest", {})
