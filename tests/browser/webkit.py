"""WebKitGTK, which has Safari's engine, driven over WebDriver on a virtual screen. Playwright cannot drive it."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.browser.harness import RUN_SECONDS, START_SECONDS, free_port

INSTALLED = all(map(shutil.which, ("WebKitWebDriver", "xvfb-run")))


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, ""

    def ask(self, method, path, **body):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=START_SECONDS)) as connection:
            connection.request(method, self._session + path, json.dumps(body) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def open_window(self):
        [browser, *_] = sorted(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"))  # where Debian puts it
        options = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
        self._session = "/session/" + self.ask("POST", "/session", capabilities={"alwaysMatch": options})["sessionId"]

    def evaluate(self, function, *args):
        return self.ask("POST", "/execute/sync", script=f"return ({function})(...arguments)", args=args)

    def wait_for(self, css):
        _until(lambda: self.evaluate("css => !!document.querySelector(css)", css), css)

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.ask("POST", "/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


def _until(look, what):
    deadline = time.monotonic() + RUN_SECONDS
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            if look():
                return
        time.sleep(0.2)
    raise AssertionError(f"WebKit never had {what}.")


@contextmanager
def webkit(home):
    """A window, whose browser keeps its files in the folder `home`."""
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    env = os.environ | {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "DATA")} | {"TMPDIR": str(home)}
    env["WEBKIT_SKIA_ENABLE_CPU_RENDERING"] = "1"  # or it paints through an imitation of a graphics card
    env["JSC_useOMGJIT"] = "false"  # The last tier of its compiler takes longer than the page lasts.
    with subprocess.Popen(command, env=env, start_new_session=True) as driver:
        try:
            window = WebKit(port)
            _until(lambda: window.ask("GET", "/status"), "a driver")
            window.open_window()
            yield window
        finally:
            os.killpg(driver.pid, signal.SIGTERM)  # the screen, the driver and the browser
