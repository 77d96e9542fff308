"""A real browser and a real JupyterLab, kept off the network, for tests and screenshots."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

# The first is the same engine with no window round it, which takes a tenth less work.
CHROMIUM = next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))), None)
FLAGS = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync""".split()  # noqa: SIM905
# Each new window would load two hidden pages for its address bar, which takes a second. This flag replaces
# Playwright's own, so the others are those of its list that bear on the network or on drawing.
FEATURES_OFF = """WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup AimEnabled HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch"""
FLAGS.append(f"--disable-features={','.join(FEATURES_OFF.split())}")
# Optimising the course's Python takes as much work as running it, which a test is too short to repay.
FLAGS.append("--js-flags=--no-wasm-inlining --wasm-tiering-budget=200000000")
START_SECONDS = 120
RUN_SECONDS = 300  # A first compile on busy cores takes minutes.
MOST_SCREENS = 200
SCROLLER = ".jp-Notebook .jp-WindowedPanel-outer"
# A pattern, not a function, so that a local request does not have to pass through Python.
REMOTE = re.compile(r"^(?!(file|data|blob):|\w+://(127\.0\.0\.1|localhost|\[::1\])(:\d+)?/)")
WINDOW = {"width": 1280, "height": 900}
# The notebook's own settings stay as a user has them: they decide how a cell out of view is drawn.
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},  # Each page's own colour scheme decides.
    "docmanager-extension/plugin": {"autosave": False},
}

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def offline_page(browser, **context_options):
    """A page with two lists: `requests_blocked` (addresses) and `errors` (console and uncaught)."""
    context = browser.new_context(**{"viewport": WINDOW, **context_options})
    try:
        page = context.new_page()
        page.requests_blocked, page.errors = [], []

        def block(route):
            page.requests_blocked.append(route.request.url)
            route.abort()

        context.route(REMOTE, block)
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        yield page
    finally:
        context.close()


@dataclass(frozen=True)
class Lab:
    folder: Path
    port: int
    token: str

    def url(self, notebook):
        path = f"lab/workspaces/{secrets.token_hex(4)}/tree/{notebook.relative_to(self.folder).as_posix()}"
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"

    def api(self, method, path):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=START_SECONDS)
        try:
            connection.request(method, f"/api/{path}", headers={"Authorization": f"token {self.token}"})
            return json.loads(connection.getresponse().read() or "null")
        finally:
            connection.close()


def stop(server):
    """A Jupyter server can hang as it shuts down, if a kernel is just starting."""
    server.terminate()
    with suppress(subprocess.TimeoutExpired):
        server.wait(10)
    server.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def jupyter_lab(folder):
    """A JupyterLab server on `folder`, with settings of its own."""
    lab = Lab(Path(folder).resolve(), free_port(), secrets.token_hex(16))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        kinds = "JUPYTER_CONFIG JUPYTER_DATA JUPYTER_RUNTIME JUPYTERLAB_SETTINGS JUPYTERLAB_WORKSPACES"
        env = os.environ | {f"{kind}_DIR": str(home / kind) for kind in kinds.split()}
        env |= {"JUPYTER_TOKEN": lab.token, "IPYTHONDIR": str(home / "ipython")}
        env["CARDLAB_DATA"] = "."  # Lesson progress stays in each notebook's own folder.
        for name, values in SETTINGS.items():
            file = home / f"JUPYTERLAB_SETTINGS/@jupyterlab/{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        flags = f"""--no-browser --allow-root --ip=127.0.0.1 --port={lab.port} --ServerApp.port_retries=0
            --expose-app-in-browser --JupyterNotebookApp.expose_app_in_browser=True
            --LabApp.extension_manager=readonly --LabApp.news_url=None
            --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate
            --KernelManager.shutdown_wait_time=0.1"""  # or each kernel takes a second to tidy up after Numba
        with (home / "log").open("w") as log:
            command = [sys.executable, "-P", "-m", "tests.browser.forking_lab", *flags.split()]
            server = subprocess.Popen(command, cwd=lab.folder, env=env, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + START_SECONDS
            while True:
                with suppress(OSError):
                    lab.api("GET", "status")
                    break
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text()}")
                time.sleep(0.2)
            yield lab
        finally:
            stop(server)


def command(page, name, **args):
    """Run a JupyterLab command and wait for it."""
    page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, args])


def wait_until_idle(page, seconds=RUN_SECONDS):
    page.wait_for_function(
        """() => {
            const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
            const kernel = context?.isReady && context.session?.kernel;
            return kernel && kernel.connectionStatus === "connected" && kernel.status === "idle";
        }""",
        timeout=seconds * 1000,
        polling=100,
    )


def scroll_to_end(page):
    """Turn the mouse's wheel, a screenful at a time, until the notebook ends."""
    notebook = page.locator(SCROLLER).element_handle()  # each search takes long
    box = notebook.bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + box["height"] / 2)  # in the margin, where no output takes the wheel
    room = """async el => {
        await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
        return el.scrollHeight - el.clientHeight - el.scrollTop;
    }"""
    for _ in range(MOST_SCREENS):
        if notebook.evaluate(room) < 2:
            return
        page.mouse.wheel(0, box["height"] * 0.8)
    raise AssertionError("The wheel never reached the notebook's end.")


def run_all(page):
    """Run every cell, and fail with the traceback if one fails."""
    page.evaluate("""() => {
        window.allRun = false;
        jupyterapp.commands.execute("notebook:run-all-cells").finally(() => { window.allRun = true });
    }""")
    page.wait_for_function("window.allRun", timeout=RUN_SECONDS * 1000, polling=100)
    wait_until_idle(page)
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    for cell in cells:
        for output in cell.get("outputs", []):
            if output["output_type"] == "error":
                raise AssertionError(re.sub(r"\x1b\[[\d;]*m", "", "\n".join(output["traceback"])))
        if cell["cell_type"] == "code" and cell["source"].strip() and not cell["execution_count"]:
            raise AssertionError(f"This cell did not run:\n{cell['source']}")


@contextmanager
def running_notebook(page, lab, *cells):
    """Open and run a new notebook of code `cells`, or a copy of one given as a Path.

    It has a folder to itself, `page.folder`, which is the kernel's working folder.
    JupyterLab is loaded only if the page does not show it yet.
    """
    page.folder = Path(tempfile.mkdtemp(dir=lab.folder))
    path = page.folder / "notebook.ipynb"
    if isinstance(cells[0], Path):
        notebook = nbformat.read(cells[0], as_version=4)
        notebook.cells += map(nbformat.v4.new_code_cell, cells[1:])
    else:
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, path)
    try:
        if page.evaluate("'jupyterapp' in window"):
            command(page, "docmanager:open", path=path.relative_to(lab.folder).as_posix())
        else:
            page.goto(lab.url(path), timeout=START_SECONDS * 1000)
        wait_until_idle(page, START_SECONDS)
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        page.errors.clear()  # Whatever JupyterLab logs while it starts is not the notebook's doing.
        run_all(page)
        page.locator(SCROLLER).evaluate("el => el.scrollTo(0, 0)")  # Run All ends at the last cell.
        yield page
    finally:
        for session in lab.api("GET", "sessions"):
            if session["path"].startswith(page.folder.name):
                lab.api("DELETE", f"sessions/{session['id']}")


def clear_lab(page):
    """Close the notebooks, and undo what a test did to the window, so that the next test can use the page."""
    page.set_viewport_size(WINDOW)
    page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    if page.evaluate("!window.jupyterapp || !!document.querySelector('.jp-Dialog')"):
        page.goto("about:blank")
    else:
        page.evaluate("[...jupyterapp.shell.widgets('main')].forEach(widget => widget.dispose())")
        _wait_for_theme(page, light=True)
    page.requests_blocked.clear()


def dark_theme(page):
    """Switch this page, and no other, to the dark theme."""
    page.emulate_media(color_scheme="dark")
    if page.evaluate("'jupyterapp' in window"):
        _wait_for_theme(page, light=False)


def _wait_for_theme(page, light):
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", json.dumps(light))
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
