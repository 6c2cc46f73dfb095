import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.projects import Scratch

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

collect_ignore = [] if os.name == "nt" else ["cli/test_windows.py"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty project folder, which is also the working directory."""
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return Scratch(folder)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test can need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CARDMILL_NO_SKIPS"):
        report.outcome = "failed"
    return report
