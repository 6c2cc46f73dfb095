import http.client
import socket
import ssl

import pytest

from generator import limits
from generator.links.download import download
from generator.links.sheet_link import is_link, parse_link
from generator.problems import Refusal
from tests.links.stand_in import FILE_HOST, LINK

SHEETS = "docs.google.com/spreadsheets"


def fetch(link=LINK, suffix=".csv"):
    return download(parse_link(link), suffix)


@pytest.mark.parametrize(
    ("link", "suffix", "asked"),
    [
        ("d/A-_1/edit?usp=sharing", ".xlsx", "A-_1/export?format=xlsx"),
        ("d/A", ".ODS", "A/export?format=ods"),
        ("u/1/d/A/edit#gid=7", ".csv", "A/export?format=csv&gid=7"),
        ("d/A/edit?gid=0#gid=12", ".tsv", "A/export?format=tsv&gid=12"),
        ("d/A/edit?gid=7#gid=7&range=B2", ".xlsx", "A/export?format=xlsx"),
        ("d/A/edit?resourcekey=0-k", ".csv", "A/export?format=csv&resourcekey=0-k"),
        ("d/A/../../../url?q=x", ".csv", "A/export?format=csv"),
        ("d/e/2PACX-1/pubhtml", ".xlsx", "e/2PACX-1/pub?output=xlsx"),
        ("d/e/2P/pubhtml?gid=5&single=true", ".csv", "e/2P/pub?gid=5&single=true&output=csv"),
    ],
)
def test_each_kind_of_link_asks_for_its_export(google, link, suffix, asked):
    google.share("Name\nHen\n")
    assert fetch(f" https://{SHEETS}/{link}\n", suffix) == b"Name\nHen\n"
    assert google.requests == [f"{SHEETS}/d/{asked}", f"{FILE_HOST}/export/abc"]


def test_a_link_to_one_sheet_is_best_saved_as_csv():
    assert parse_link(f"{SHEETS}/d/A/edit#gid=0").suffix == ".csv"
    assert parse_link(LINK).suffix == ".xlsx"


def test_a_file_name_is_not_a_link():
    assert all(map(is_link, [LINK, f"{SHEETS}/d/A", "ftp://example.invalid/a.csv"]))
    assert not any(map(is_link, ["cards.csv", "C://cards.csv", r"C:\cards.csv", "palm-island"]))


@pytest.mark.parametrize(
    "link",
    [
        "https://example.invalid/spreadsheets/d/A/edit",
        "https://docs.google.com.example.invalid/spreadsheets/d/A/edit",
        "https://docs.google.com@example.invalid/spreadsheets/d/A/edit",
        "https://docs.google.com:8443/spreadsheets/d/A/edit",
        "https://docs.google.com/document/d/A/edit",
        f"https://{SHEETS}/d/e/",
        f"https://{SHEETS}/d/A%2F/edit",
        f"https://{SHEETS}/d/A/edit#gid=one",
        f"ftp://{SHEETS}/d/A/edit",
        "file:///cards.csv",
        "",
    ],
)
def test_any_other_link_is_refused_before_a_connection(google, link):
    with pytest.raises(Refusal, match=r"not a link to a Google Sheet|gid"):
        fetch(link)
    assert google.hosts == []


@pytest.mark.parametrize(
    "address",
    [
        "https://example.invalid/a.csv",
        f"http://{FILE_HOST}/a",
        f"https://{FILE_HOST}:8443/a",
        f"https://{FILE_HOST}.example.invalid/a",
        f"https://{FILE_HOST}@example.invalid/a",
        f"https://example.invalid\\.{FILE_HOST}/a",
        "https://notgoogleusercontent.com/a",
        "//example.invalid/a",
        "file:///cards.csv",
    ],
)
def test_a_redirect_elsewhere_is_refused_before_a_connection(google, address):
    google.redirect(address)
    with pytest.raises(Refusal, match="not a secure address of Google Sheets"):
        fetch()
    assert google.hosts == ["docs.google.com"]


def test_redirects_end(google):
    for _ in range(10):
        google.redirect("/again")
    with pytest.raises(Refusal, match="too many times"):
        fetch()


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ({"status": 401}, "not shared.*Anyone with the link"),
        ({"status": 403}, "not shared"),
        ({"body": "Sign in", "Content_Type": "text/html; charset=utf-8"}, "not shared"),
        ({"body": "\n<!DOCTYPE html><title>Sign in</title>"}, "not shared"),
        ({"status": 302, "Location": "https://accounts.google.com/ServiceLogin"}, "not shared"),
        ({"status": 404, "Content_Type": "text/html"}, "no such sheet"),
        ({"status": 429}, "error 429.*Try again"),
        ({"body": "Name\nHen\n", "Content_Length": 50}, "broke off"),
        ({"body": "5\r\nName\n\r\n", "Transfer_Encoding": "chunked"}, "broke off"),
        ({"Content_Length": limits.TEXT_FILE_BYTES + 1}, "larger than the limit of 20 MB"),
    ],
)
def test_an_answer_that_is_not_the_sheet_is_explained(google, answer, said):
    google.answer(**answer)
    with pytest.raises(Refusal, match=said):
        fetch()
    assert google.hosts == ["docs.google.com"]


def test_an_answer_of_no_stated_length_stops_at_the_limit(google, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_FILE_BYTES", 1000)
    google.answer("x" * 1000, Content_Length=None)
    assert len(fetch()) == 1000
    google.answer("x" * 1001, Content_Length=None)
    with pytest.raises(Refusal, match="larger than the limit"):
        fetch()


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nSlow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_slow_drip_times_out(google, monkeypatch, start):
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.3)
    google.drip(start)
    with pytest.raises(Refusal, match="timed out"):
        fetch()


@pytest.mark.parametrize(
    ("failure", "said"),
    [
        (socket.gaierror(-2, "Name or service not known"), "cannot reach Google: Name or"),
        (ssl.SSLCertVerificationError(), "certificate could not be checked"),
        (TimeoutError(), "timed out"),
    ],
)
def test_a_failure_to_connect_is_explained(monkeypatch, failure, said):
    def fail(_):
        raise failure

    monkeypatch.setattr(http.client.HTTPSConnection, "connect", fail)
    with pytest.raises(Refusal, match=said):
        fetch()
