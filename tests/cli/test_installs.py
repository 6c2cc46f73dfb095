"""What users install: it builds the bundled games from anywhere, and starts at once."""

import os
import shutil
import subprocess
import sys
import sysconfig
from functools import partial
from importlib.util import find_spec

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

# In place of a browser, it fetches the page and its files, and presses Quit.
USE_THE_STUDIO = """
import pathlib, runpy, sys, urllib.request, webbrowser
script, report, *files = sys.argv[1:]
def browse(address):
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    pathlib.Path(report).write_text(str([fetch(address + name).status for name in ("", *files)]))
    fetch(address + "api/quit", b"{}")
webbrowser.open = browse
sys.argv, sys.stdout, sys.stderr = [script], None, None  # as on Windows, with no console
runpy.run_path(script, run_name="__main__")
"""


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
    copy_folder = partial(shutil.copytree, ignore=shutil.ignore_patterns("__pycache__"))
    for name in SOURCES:
        (copy_folder if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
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


def installed(source, folder):
    if not find_spec("pip"):
        pytest.skip("needs pip")
    site = folder / "site"
    options = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--target", site]
    run(sys.executable, "-m", "pip", "install", *options, source(folder / "source"))
    return site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return installed(a_wheel, tmp_path_factory.mktemp("wheel"))


def test_a_git_address_installs_the_same_program_as_a_wheel(site, tmp_path):
    def program(folder):
        """Every file's bytes, but for bytecode and pip's notes on where it came from."""
        return {
            path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("*")
            if path.is_file()
            and path.suffix not in (".pyc", ".exe")  # a launcher holds the time it was made
            and path.name not in ("RECORD", "direct_url.json")
        }

    assert program(installed(a_git_address, tmp_path)) == program(site)


def test_an_install_builds_all_three_games_from_an_empty_folder(site, tmp_path):
    empty = tmp_path / "empty"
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
    assert len(list(site.glob("generator/_bundled/examples/*/templates/rulebook.md"))) == 11
    assert (site / "generator/model/phrases/sheets.toml").is_file()


def test_the_installed_studio_opens_with_no_terminal_and_no_node(site, tmp_path):
    [script] = site.glob("*/cardmill-studio.exe" if os.name == "nt" else "bin/cardmill-studio")
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    page = ROOT / "generator/studio/page"
    files = [file.relative_to(page).as_posix() for file in page.rglob("*.[jc]s*")]
    command = (sys.executable, "-S", "-c", USE_THE_STUDIO, script, tmp_path / "served", *files)
    run(*command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path, "PATH": ""}, timeout=120)
    assert (tmp_path / "served").read_text() == str([200] * (len(files) + 1))


def test_help_loads_no_heavy_library():
    script = "import sys, generator.cli; print(*sys.modules)"
    loaded = set(run(sys.executable, "-c", script, cwd=ROOT).split())
    assert not loaded & {"yaml", "jinja2", "lxml", "pikepdf", "reportlab", "PIL", "rich", "typst"}


def test_build_loads_none_of_the_studio(project):
    script = (
        "import atexit, sys, generator.cli\n"
        "atexit.register(lambda: print(*sys.modules))\n"
        "generator.cli.main()"
    )
    options = {"cwd": project.deck().folder, "env": os.environ | {"PYTHONPATH": str(ROOT)}}
    loaded = set(run(sys.executable, "-c", script, "build", **options).split())
    assert "generator.press.kit.build" in loaded
    assert not loaded & {"generator.studio", "generator.editing", "starlette", "uvicorn", "wsproto"}
