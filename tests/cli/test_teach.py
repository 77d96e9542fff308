"""`cardlab teach`, on loopback. Building the page takes some seconds, so the tests share a server."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Barrier

import pytest
from click.testing import CliRunner

from tests.browser.course_file import served
from tests.support import main


@pytest.fixture(scope="module")
def server(course_runtime, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teach")
    (folder / "marks.csv").write_text("Ann,3")
    (folder / "tqdm.py").write_text("raise SystemExit('It was run.')")
    with served("grimy", cwd=folder, browser=True) as server:
        yield server


def visit(server, path, method="GET", before_reading=lambda: None, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=300)) as connection:
        connection.request(method, path, headers={name.replace("_", "-"): each for name, each in headers.items()})
        response = connection.getresponse()
        before_reading()
        return response.status, response.read(), response.headers


def test_fifty_learners_get_the_course_file_at_once(server):
    page, all_begun = visit(server, server.path)[1], Barrier(50, timeout=300)
    assert b"<title>Learn Grimy</title>" in page and page.endswith(b"</html>") and len(page) > 10_000_000
    with ThreadPoolExecutor(50) as learners:
        got = learners.map(lambda _: visit(server, server.path, before_reading=all_begun.wait)[1] == page, range(50))
        assert list(got) == [True] * 50


def test_the_teachers_browser_is_given_the_token(server):
    assert server.opened() == server.address and server.address.startswith("http://127.0.0.1:")


def test_the_token_is_asked_for_once(server):
    for path in "/", "/?token=", "/?token=wrong", "/?token=%C3%A9":
        status, page, _ = visit(server, path, Cookie=f"cardlab-{server.port}=wrong")
        assert status == 403 and b'name="token"' in page and len(page) < 1000
    headers = visit(server, server.path, "HEAD")[2]
    cookie = headers["Set-Cookie"].partition(";")[0]
    assert visit(server, "/", "HEAD", Cookie=f"a=b; {cookie}")[0] == 200
    assert visit(server, "/", Cookie=cookie, If_None_Match=headers["ETag"])[:2] == (304, b"")


def test_nothing_else_is_served_and_nothing_is_taken(server):
    for path in "/marks.csv", "/files/marks.csv", "/../marks.csv", "/api/kernels":
        assert visit(server, path + server.path[1:])[0] == 404
    assert visit(server, server.path, "POST")[0] == 501


def test_a_busy_port_is_an_error_before_anything_is_built(monkeypatch):
    monkeypatch.delattr("cardlab.teaching.course_file.runtime.files")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["teach", f"--port={taken.getsockname()[1]}"])
    assert result.exit_code == 1 and "in use" in result.output and "http" not in result.output
