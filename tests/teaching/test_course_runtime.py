"""Fetching the course's runtime, from a server on loopback; and what `course` refuses."""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import cardlab
from cardlab.teaching.course_file import runtime
from tests.browser.harness import free_port

MODULE, WHEEL = "pyodide.mjs", list(runtime.WHEELS)[-1]


class Troubled(SimpleHTTPRequestHandler):
    """It answers with each of the server's `troubles` first."""

    def do_GET(self):
        if self.server.troubles:
            self.send_error(self.server.troubles.pop())
        else:
            super().do_GET()


@pytest.fixture
def server(course_runtime, tmp_path, monkeypatch):
    """It stands for both the CDN and the package index, and the runtime is cut down to a small file from each."""
    served = tmp_path / "served"
    served.mkdir()
    for name in MODULE, WHEEL:
        (served / name).write_bytes((course_runtime / name).read_bytes())
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Troubled, directory=served)) as server:
        server.folder, address = served, f"http://127.0.0.1:{server.server_port}/"
        server.troubles = []
        monkeypatch.setattr(runtime, "PAUSES", (0,))
        monkeypatch.setattr(runtime, "CDN", address)
        monkeypatch.setattr(runtime, "PYODIDE", {MODULE: runtime.PYODIDE[MODULE]})
        monkeypatch.setattr(runtime, "WHEELS", {WHEEL: runtime.WHEELS[WHEEL]})
        pip = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": address, "PIP_CONFIG_FILE": os.devnull, "PIP_NO_CACHE_DIR": "1"}
        for name, value in {**pip, "CARDLAB_RUNTIME": str(tmp_path / "runtime"), "no_proxy": "127.0.0.1"}.items():
            monkeypatch.setenv(name, value)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def go_offline(server):
    server.shutdown()
    server.server_close()


def test_it_is_fetched_once_and_again_only_if_damaged(server):
    files = runtime.files()
    files[MODULE].write_text("cut off")
    assert runtime.files()[MODULE].read_bytes() == (server.folder / MODULE).read_bytes()
    go_offline(server)
    assert runtime.files() == files and sorted(runtime.folder().iterdir()) == sorted(files.values())
    files[MODULE].write_text("cut off")
    with pytest.raises(cardlab.CardlabError, match=r"pyodide\.mjs .*damaged.* fetched"):
        runtime.files()


def test_offline_says_what_to_do_and_leaves_nothing(server, tmp_path):
    go_offline(server)
    with pytest.raises(cardlab.CardlabError, match=r"internet.* folder"):
        cardlab.course("grimy", out=tmp_path / "course.html")
    assert not list(runtime.folder().iterdir()) and not list(tmp_path.glob("*.html"))


@pytest.mark.parametrize("name", [MODULE, WHEEL])
def test_a_busy_server_is_tried_again_and_then_named(server, monkeypatch, name):
    monkeypatch.setattr(runtime, "WHEELS" if name == MODULE else "PYODIDE", {})
    server.troubles = [503] * 10
    with pytest.raises(cardlab.CardlabError, match=f"{name} .* 503.* later"):
        runtime.files()
    server.troubles = [503]
    assert runtime.files()[name].exists() and not server.troubles


@pytest.mark.parametrize("name", [MODULE, WHEEL])
def test_a_deleted_file_is_named(server, name):
    (server.folder / name).unlink()
    with pytest.raises(cardlab.CardlabError, match=f"{name} .* no longer"):
        runtime.files()


@pytest.mark.parametrize(("name", "scheme"), [(MODULE, "http"), (MODULE, "socks5"), (WHEEL, "http")])
def test_a_proxy_that_fails_is_named(server, monkeypatch, name, scheme):
    monkeypatch.setattr(runtime, "WHEELS" if name == MODULE else "PYODIDE", {})
    for variable in "no_proxy", "NO_PROXY", "PIP_PROXY":
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("http_proxy", f"{scheme}://127.0.0.1:{free_port()}")
    with pytest.raises(cardlab.CardlabError, match="proxy did not let it through"):
        runtime.files()


def test_a_wrong_file_is_thrown_away(server):
    (server.folder / MODULE).write_text("Please sign in")
    with pytest.raises(cardlab.CardlabError, match=r"pyodide\.mjs .* another hash"):
        runtime.files()
    assert not list(runtime.folder().iterdir())


def test_no_release_candidate_is_pinned_since_those_are_deleted():
    assert all(wheel.split("-")[1].replace(".", "").isdigit() for wheel in runtime.WHEELS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"out": "course.pdf"}, r"end.* \.html"),
        ({"out": "nowhere/course.html"}, "no folder"),
        ({"out": "course.html", "lessons": "mine.yaml"}, "Name the game"),
        ({"out": "course.html", "game": "grimy", "lessons": "mine.yaml"}, "no file.*mine.yaml"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_fetched(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(runtime, "files")
    with pytest.raises(cardlab.CardlabError, match=message):
        cardlab.course(**arguments)
