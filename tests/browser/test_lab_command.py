"""`cardlab lab`."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

from playwright.sync_api import expect

from tests.browser.harness import START_SECONDS, free_port, stop


@contextmanager
def served(*arguments, cwd):
    """`cardlab` as a server on a free port. Yields its address, and the status of a visit without the token."""
    port = free_port()
    command = [sys.executable, "-m", "cardlab", *arguments, f"--port={port}", "--no-browser"]
    with (cwd / "log").open("w") as log, subprocess.Popen(command, cwd=cwd, stdout=log, stderr=log) as server:
        try:
            deadline, status = time.monotonic() + 3 * START_SECONDS, None
            while status is None:
                assert server.poll() is None and time.monotonic() < deadline, (cwd / "log").read_text()
                with suppress(OSError):
                    connection = HTTPConnection("127.0.0.1", port, timeout=START_SECONDS)
                    connection.request("GET", "/api/kernels")
                    status = connection.getresponse().status
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}", status
        finally:
            stop(server)


def test_lab_opens_its_copies_behind_a_token(page, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_TOKEN", "secret")
    for kind in ("JUPYTER_CONFIG", "JUPYTER_RUNTIME", "JUPYTERLAB_WORKSPACES"):
        monkeypatch.setenv(f"{kind}_DIR", str(tmp_path / kind))
    offline = "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"
    with served("lab", "mine", *offline, cwd=tmp_path) as (address, refused):
        assert refused == 403
        page.goto(f"{address}/?token=secret", timeout=START_SECONDS * 1000)
        expect(page.get_by_role("heading", name="cardlab in two minutes")).to_be_visible(timeout=START_SECONDS * 1000)
    assert (tmp_path / "mine/learn/grimy.ipynb").exists()
