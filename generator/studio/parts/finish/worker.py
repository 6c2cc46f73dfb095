"""The process of one job. It reads a line of JSON, and writes a line for each piece of news."""

import _thread
import json
import os
import signal
import threading
import time
from pathlib import Path
from typing import Any, BinaryIO

from generator import api
from generator.api.projects import opened
from generator.problems import ProjectError, Refusal, UsageError, counted
from generator.progress import Progress
from generator.studio.live.page_json import problems_for_page
from generator.studio.parts.finish.consent import own_python
from generator.studio.parts.finish.controls import BUILD_CONTROLS, PLAYTEST_CONTROLS
from generator.studio.parts.finish.output import PUBLISHED, REPORT, output_folder
from generator.studio.wording import for_page

_SECONDS_TO_CLEAR_UP = 3
_SECONDS_BETWEEN_NEWS = 0.1


def build(request: dict[str, Any], file: Path, progress: Progress) -> dict[str, Any]:
    game = request["game"]
    out = output_folder(file.parent, game).parent
    output_folder(file.parent, game, request["options"].get("language", ""))  # refuses a link
    result = api.build(file, game, out=out, progress=progress, **request["options"])
    changes = next((kit.changes for kit in result.runs if kit.changes is not None), None)
    return {
        "problems": problems_for_page(result.problems, BUILD_CONTROLS, file.parent),
        "notes": [for_page(note, BUILD_CONTROLS) for note in result.notes],
        "summaries": {
            path.name: for_page(summary, BUILD_CONTROLS)
            for kit in result.runs
            for path, summary in kit.files
        },
        "standings": [kit.standing for kit in result.runs],
        "take_out": changes.to_take_out if changes else [],
        "put_in": changes.to_add if changes else [],
    }


def translate(request: dict[str, Any], file: Path, progress: Progress) -> dict[str, Any]:
    done = api.translate(file, request["game"], progress=progress, **request["options"])
    name = f"{done.file.parent.name}/{done.file.name}"
    notes = [f"{name} has {counted(done.rows, 'text')}, with {done.left:,} left to translate."]
    if done.left:
        notes.append("Fill it in with a spreadsheet program. Write = where words stay the same.")
    notes += (
        f"{copy.name} is still a copy. Translate it in a text editor." for copy in done.copies
    )
    return {
        "problems": problems_for_page(done.problems, BUILD_CONTROLS, file.parent),
        "notes": notes,
    }


def publish(request: dict[str, Any], file: Path, progress: Progress) -> dict[str, Any]:
    from generator.api.exporting import export

    out = output_folder(file.parent, request["game"], PUBLISHED).parents[1]
    _, problems = export(PUBLISHED, file, request["game"], out=out, progress=progress)
    return {"problems": problems_for_page(problems, {}, file.parent)}


def playtest(request: dict[str, Any], file: Path, progress: Progress) -> dict[str, Any]:
    project = opened(file)
    if not project.games:
        raise ProjectError(project.problems)
    game = project.game(request["game"])
    if (python := own_python(project, game)) and python.digest != request["agreed"]:
        raise Refusal(f"{python.name} has changed since you agreed to run it. Start again.")
    result = api.playtest(
        project,
        game.id,
        report=output_folder(file.parent, game.id) / REPORT if request["report"] else None,
        jobs=max((os.cpu_count() or 1) - 1, 1),  # one core is left for editing
        progress=progress,
        **request["options"],
    )
    balance = result.balance()
    verdict = f"{balance.label.capitalize()}. {balance.words}" if balance else result.why_no_balance
    return {
        "problems": problems_for_page(result.problems, PLAYTEST_CONTROLS, file.parent),
        "figures": result.to_json(),
        "cautions": [for_page(one, PLAYTEST_CONTROLS) for one in result.cautions],
        "verdict": for_page(verdict, PLAYTEST_CONTROLS),
    }


def outcome(request: dict[str, Any], progress: Progress) -> dict[str, Any]:
    file = Path(request["file"])
    work, controls = {
        "build": (build, BUILD_CONTROLS),
        "playtest": (playtest, PLAYTEST_CONTROLS),
        "publish": (publish, {}),
    }[request["kind"]]
    if request.get("translate"):  # it takes a build's place, since a build would read its file
        work = translate
    try:
        return {"state": "done", **work(request, file, progress)}
    except ProjectError as error:
        problems = problems_for_page(error.problems, controls, file.parent)
        return {"state": "failed", "problems": problems}
    except (UsageError, Refusal) as error:
        return {"state": "failed", "error": for_page(str(error), controls)}
    except OSError as error:
        text = f"Cannot use {error.filename or 'a file'}: {error.strerror or error}."
        return {"state": "failed", "error": text}
    except Exception as error:  # there is no terminal to show it in
        return {"state": "failed", "error": f"This is a fault in cardmill: {error!r}"}


def _stop_when_closed(orders: BinaryIO) -> None:
    """The pipe closes on a cancel, and also if the server is killed."""
    orders.read()
    _thread.interrupt_main()
    time.sleep(_SECONDS_TO_CLEAR_UP)
    os._exit(1)


def main() -> None:
    # The pipes move aside, so that rules which print or read cannot disturb them.
    orders, news = os.fdopen(os.dup(0), "rb", buffering=0), os.fdopen(os.dup(1), "wb", buffering=0)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    request = json.loads(orders.readline())
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=_stop_when_closed, args=[orders], daemon=True).start()
    last_told = ("", 0.0)

    def tell(said: dict[str, Any]) -> None:
        news.write(json.dumps(said).encode() + b"\n")

    def progress(task: str, done: int, total: int) -> None:
        nonlocal last_told
        if task != last_told[0] or time.monotonic() > last_told[1] + _SECONDS_BETWEEN_NEWS:
            last_told = (task, time.monotonic())
            tell({"progress": {"task": task, "done": done, "total": total}})

    tell(outcome(request, progress))


if __name__ == "__main__":
    main()
