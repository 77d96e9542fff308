"""Fetching the course's runtime, from a server on loopback; and what `course` refuses."""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import cardlab
from cardlab.teaching.course_file import runtime

MODULE, WHEEL = "pyodide.mjs", list(runtime.WHEELS)[-1]


@pytest.fixture
def server(course_runtime, tmp_path, monkeypatch):
    """It stands for both the CDN and the package index, and the runtime is cut down to a small file from each."""
    served = tmp_path / "served"
    served.mkdir()
    for name in MODULE, WHEEL:
        (served / name).write_bytes((course_runtime / name).read_bytes())
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as server:
        server.folder, address = served, f"http://127.0.0.1:{server.server_port}/"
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
    with pytest.raises(cardlab.CardlabError, match=r"pyodide\.mjs is damaged, and could not be fetched"):
        runtime.files()


def test_offline_says_what_to_do_and_leaves_nothing(server, tmp_path):
    go_offline(server)
    with pytest.raises(cardlab.CardlabError, match=r"Connect to the internet and try again, or copy the folder"):
        cardlab.course("grimy", out=tmp_path / "course.html")
    assert not list(runtime.folder().iterdir()) and not list(tmp_path.glob("*.html"))


def test_a_wheel_that_the_index_lacks_is_named(server):
    (server.folder / WHEEL).unlink()
    with pytest.raises(cardlab.CardlabError, match=f"{WHEEL} could not be fetched from your package index"):
        runtime.files()


def test_a_wrong_file_is_thrown_away(server):
    (server.folder / MODULE).write_text("Please sign in")
    with pytest.raises(cardlab.CardlabError, match=r"pyodide\.mjs came from .* its hash differs"):
        runtime.files()
    assert not list(runtime.folder().iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"out": "course.pdf"}, "must end in .html"),
        ({"out": "nowhere/course.html"}, "there is no folder"),
        ({"out": "course.html", "lessons": "mine.yaml"}, "Name the game"),
        ({"out": "course.html", "game": "grimy", "lessons": "mine.yaml"}, "There is no file"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_fetched(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(runtime, "files")
    with pytest.raises(cardlab.CardlabError, match=message):
        cardlab.course(**arguments)
