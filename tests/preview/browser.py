"""Headless Chromium, driven over its debugging pipe."""

import base64
import io
import json
import os
import select
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from PIL import Image

PATIENCE = 60
"""Seconds before a wait is called a hang. Nothing passes for being quick."""

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
).split()


@contextmanager
def chromium(profile):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program or sys.platform == "win32":
        pytest.skip("needs Chromium")
    flags = [*_FLAGS, f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
    # Chromium reads commands from descriptor 3, and answers on 4.
    launch = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", program, *flags]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*launch, "about:blank"], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0
    ) as process:
        try:
            tab = Tab(process)
            yield tab
            tab.quit()
            process.wait(PATIENCE)
        finally:
            process.kill()


class Tab:
    """`errors` has what the page's scripts threw."""

    def __init__(self, process):
        self._process = process
        self._unread = bytearray()
        self._asked = 0
        self._session = {}
        self.errors = []
        target = self.ask("Target.createTarget", url="about:blank")
        self._session = self.ask("Target.attachToTarget", **target, flatten=True)
        self.ask("Runtime.enable")
        self.resize(1280, 800)

    def ask(self, method, **params):
        self._send(method, params, self._session)
        while (message := self._receive()).get("id") != self._asked:
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message["params"])
        assert "error" not in message, message
        return message["result"]

    def quit(self):
        self._send("Browser.close", {}, {})

    def _send(self, method, params, session):
        self._asked += 1
        message = {"id": self._asked, "method": method, "params": params, **session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "Chromium hangs"
            data = self._process.stdout.read(1 << 20)
            assert data, "Chromium has closed"
            self._unread += data
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.ask("Emulation.setDeviceMetricsOverride", **metrics)

    def open(self, address):
        self.ask("Page.navigate", url=address)
        self.until(f"location.href == {json.dumps(address)} && document.readyState == 'complete'")

    def run(self, script):
        answer = self.ask(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def until(self, script):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.run(script)):
            assert time.monotonic() < deadline, f"never true: {script}"
            time.sleep(0.02)
        return value

    def each(self, selector, script="e.textContent"):
        """The script's value for each visible element `e`."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.run(f"{found}.filter(e => e.checkVisibility()).map(e => {script})")

    def click(self, selector):
        self.run(f"document.querySelector({json.dumps(selector)}).click()")

    def type(self, selector, text):
        self.run(f"document.querySelector({json.dumps(selector)}).focus()")
        self.run("document.execCommand('selectAll'); document.execCommand('delete')")
        self.ask("Input.insertText", text=text)

    def screenshot(self, selector=None):
        data = base64.b64decode(self.ask("Page.captureScreenshot")["data"])
        image = Image.open(io.BytesIO(data)).convert("RGB")
        if selector is None:
            return image
        box = self.each(selector, "e.getBoundingClientRect().toJSON()")[0]
        return image.crop([round(box[side]) for side in ("left", "top", "right", "bottom")])
