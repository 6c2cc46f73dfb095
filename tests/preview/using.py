"""What a person does with the page: real mouse, key and touch events."""

import json
from contextlib import contextmanager

from tests.preview.running import previewing

LOADED = "document.images.length && [...document.images].every(image => image.naturalWidth)"
_KEY_CODES = {"Enter": 13, "Escape": 27}


@contextmanager
def showing(tab, project, *options, ready=LOADED):
    with previewing(project.folder, *options) as preview:
        tab.open(preview.address)
        tab.until(ready)
        yield preview
        assert tab.errors == []


def next_frame(tab):
    tab.run("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def reload(tab):
    tab.run("window.isOld = true")
    tab.ask("Page.reload")
    tab.until("!window.isOld && document.images.length")


def wait_for_text(tab, selector, text):
    found = f"document.querySelector({json.dumps(selector)})"
    tab.until(f"{found}.textContent.includes({json.dumps(text)})")


def box_of(tab, selector):
    return tab.each(selector, "e.getBoundingClientRect().toJSON()")[0]


def mouse(tab, kind, x, y, **details):
    tab.ask("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, **details)
    next_frame(tab)


def drag(tab, start, end, clicks=1):
    mouse(tab, "Pressed", *start, button="left", clickCount=clicks)
    mouse(tab, "Moved", *end, button="left")
    mouse(tab, "Released", *end, button="left", clickCount=clicks)


def press(tab, *keys):
    for key in keys:
        for kind in ("keyDown", "keyUp"):
            code = _KEY_CODES.get(key, 0)
            tab.ask("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)


def touch(tab, start, end):
    """Puts fingers down at some points, moves them to others, and lifts them."""
    for kind, points in (("Start", start), ("Move", end), ("End", [])):
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        tab.ask("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=fingers)
        next_frame(tab)
