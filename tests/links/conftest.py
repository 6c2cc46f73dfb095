import pytest

from tests.links.stand_in import standing_in


@pytest.fixture(autouse=True)
def google(monkeypatch):
    with standing_in(monkeypatch) as server:
        yield server
