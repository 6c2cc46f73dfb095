"""What users install: it builds the bundled games from anywhere, and starts at once."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.projects import ROOT

SOURCES = (
    "generator",
    "templates",
    "fonts",
    "examples",
    "cards.yaml",
    "pyproject.toml",
    "README.md",
    "LICENSE",
)


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def a_wheel(folder):
    """By way of the sdist, as a release is made."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def a_git_address(folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    folder.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    author = (
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    )
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        run("git", *arguments, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [a_wheel, a_git_address])
def test_an_install_builds_all_three_games_from_an_empty_folder(source, tmp_path):
    site, empty = tmp_path / "site", tmp_path / "empty"
    options = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--target", site]
    run(sys.executable, "-m", "pip", "install", *options, source(tmp_path / "source"))
    empty.mkdir()
    # -S leaves out the editable install, so that nothing can come from the checkout.
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    # On Windows it is an .exe, which Python can run too: it ends in a zip file of the script.
    [script] = site.glob("*/cardmill.exe" if os.name == "nt" else "bin/cardmill")
    cardmill = [sys.executable, "-S", script]
    run(*cardmill, "build", cwd=empty, env=os.environ | {"PYTHONPATH": path})
    assert len(list(empty.glob("output/*/*.pdf"))) == 9
    assert run(*cardmill, "new", "mine", cwd=empty, env=os.environ | {"PYTHONPATH": path})
    run(
        *cardmill,
        "new",
        "duel",
        "--from",
        "millpond",
        cwd=empty,
        env=os.environ | {"PYTHONPATH": path},
    )
    assert run(*cardmill, "validate", cwd=empty / "duel", env=os.environ | {"PYTHONPATH": path})
    assert len(list(site.glob("generator/_bundled/examples/*/templates/rulebook.md"))) == 9
    assert (site / "generator/preview/page.js").exists()


def test_help_loads_no_heavy_library():
    script = "import sys, generator.cli; print(*sys.modules)"
    loaded = set(run(sys.executable, "-c", script, cwd=ROOT).split())
    assert not loaded & {"yaml", "jinja2", "lxml", "pikepdf", "reportlab", "PIL", "rich", "typst"}
