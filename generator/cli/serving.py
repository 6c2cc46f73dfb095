"""What `studio` and `preview` share: a port, a browser, and a project's problems as they change."""

import errno
import os
import sys
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from generator.cli.terminal import say, show_problems
from generator.problems import Problem, UsageError

if TYPE_CHECKING:
    import socket

    from generator.studio.workspace import Studio

USUAL_PORT = 8765

Port = Annotated[
    int | None,
    Option(metavar="N", min=0, max=65535, help=f"The default is {USUAL_PORT}, if it is free."),
]
Browser = Annotated[bool, Option(help="Open the page in your browser.")]


class ProblemPrinter:
    """Prints a project's problems and notes when they change, once the address has been said."""

    def __init__(self) -> None:
        self.may_speak = threading.Event()
        self._problems: Sequence[Problem] = []
        self._notes: Sequence[str] = []

    def __call__(self, problems: Sequence[Problem], notes: Sequence[str]) -> None:
        self.may_speak.wait()
        if problems != self._problems:
            show_problems(problems)
        if self._problems and not problems:
            say("No problems now.")
        for note in notes:
            if note not in self._notes:
                say(note)
        self._problems, self._notes = problems, notes


def serve(
    name: str,
    studio: "Studio",
    printer: ProblemPrinter,
    port: int | None,
    *,
    browser: bool,
    is_over: Callable[[], bool] = lambda: False,
) -> None:
    """Serves until Ctrl-C or the page's Quit button, and then closes the studio."""
    from generator.studio.server import serving

    try:
        with listening(port) as listener, serving(studio, listener) as address:
            say(f"The {name} is at {address} until you press Ctrl-C.")
            printer.may_speak.set()
            if browser:
                import webbrowser

                webbrowser.open(address)
            # On Windows, Ctrl-C does not end a wait that has no time limit.
            while not (studio.quitting.wait(0.2) or is_over()):
                pass
    except KeyboardInterrupt:
        pass
    finally:
        printer.may_speak.set()
        studio.close()
    say(f"The {name} has stopped.")


def listening(port: int | None) -> "socket.socket":
    from generator.studio.server import listen

    try:
        return listen(USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return listen(0)
        is_taken = error.errno == errno.EADDRINUSE
        reason = "another program is using it" if is_taken else "this computer does not allow it"
        raise UsageError(f"Cannot use port {port}: {reason}. Choose another.") from error


def is_at_a_desktop() -> bool:
    """Whether a person is, with a terminal. A text browser would take that over."""
    desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    return bool(desktop) and sys.stdout.isatty()
