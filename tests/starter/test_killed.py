"""A `new` that was killed does not block the next."""

import signal

from generator import load
from tests.files.test_commands import SIGNALLED, run, unix_only
from tests.support.projects import cardmill


@unix_only
def test_the_next_run_starts_the_project(project):
    assert run(SIGNALLED, int(signal.SIGKILL), "new", "g").returncode == -signal.SIGKILL
    assert list((project.folder / "g").rglob("*.svg"))
    cardmill("new", "g")
    assert load("g").problems == ()
    assert not list((project.folder / "g").rglob(".cardmill*"))
