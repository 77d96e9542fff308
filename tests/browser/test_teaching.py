"""The course in a bare page, and the servers `cardlab teach` and `cardlab lab`."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from cardlab.cli.class_server import WATCH
from cardlab.drawing.page import STATIC, read
from cardlab.teaching.course_screen import CourseScreen
from cardlab.teaching.lesson_file import read_course
from tests.browser.course_file import first_lesson
from tests.browser.harness import START_SECONDS, free_port, offline_page, stop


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
                    connection.request("GET", "/api/kernels" if arguments[0] == "lab" else "/")
                    status = connection.getresponse().status
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}", status
        finally:
            stop(server)


MOUNT = """async ([source, html]) => {
    const { mount } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    window.draw = mount(document.querySelector(".cl"), async (action) => draw(await answer(action)));
    draw(html);
}"""


def show_course(page):
    """The course in a bare page, with Python in this process."""
    school = CourseScreen(None, read_course, 0)

    def answer(action):
        school._act(action)
        return school._frame["html"].replace('data-after="900"', 'data-after="0"')

    page.expose_function("answer", answer)
    page.set_content(f"<!doctype html><style>{school._styles}</style><body style='margin:12px'><div class='cl'></div>")
    page.evaluate(MOUNT, [read(STATIC / "cardlab.js"), school._frame["html"]])
    return school


def expect_goal_and_table_in_view(page):
    for part in (".cl-idea", ".cl-goal", ".cl-felt"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99, timeout=5000)


@pytest.mark.parametrize(("width", "height"), [(390, 844), (1280, 800)])
def test_next_brings_the_goal_and_its_cards_into_view(browser, width, height):
    with offline_page(browser, viewport={"width": width, "height": height}, reduced_motion="reduce") as page:
        school = show_course(page)
        for title, tallest in (("Grimy", 6), ("GridGrind", 6), ("Hand and Foot", 10), ("Run the Gamut", 7)):
            for name in (title, "Start: lessons", f"Lesson {tallest}:"):
                page.get_by_role("button", name=name).click()
            expect(page.locator(".cl-idea h3")).to_contain_text(f"{tallest}. ")
            expect_goal_and_table_in_view(page)
            if title != "Run the Gamut":
                page.get_by_role("button", name="All games").click()
        page.get_by_role("button", name="Lesson 3:").click()
        expect(page.get_by_text("3. Three in one turn")).to_be_visible()
        page.evaluate(
            "async moves => draw(await answer({act: 'move', moves}))", school._game_course.syllabus.lessons[2].solution
        )
        page.get_by_role("button", name="Next: Pass").click()
        expect(page.locator(".cl-goal")).to_contain_text("between the mouse and the elephant")
        expect(page.locator(".cl-goal")).to_be_focused()
        expect(page.locator(".cl-status")).to_have_text("Your turn. Do what your goal says.")
        expect_goal_and_table_in_view(page)
        expect(page.get_by_role("img", name="mouse")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= width and not page.errors


def test_teach_serves_a_front_page_to_one_tablet_which_can_reload(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_TOKEN", "secret")
    for name in ("tqdm.py", "voila.py", "jupyter_config.py"):
        (tmp_path / name).write_text(f"open({str(tmp_path / 'run')!r}, 'w')")
    tablet = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
    with served("teach", "--learners=1", cwd=tmp_path) as (address, refused), offline_page(browser, **tablet) as page:
        assert refused in (302, 403)
        page.goto(f"{address}/?token=secret", timeout=START_SECONDS * 1000)
        expect(page.locator(".cl-tile")).to_have_count(4, timeout=START_SECONDS * 1000)
        page.get_by_role("button", name="Grimy").click()
        first_lesson(page)
        page.get_by_role("button", name="Play", exact=True).click()
        expect(page.locator(".cl-seat-menu").first).to_be_visible()
        hand = page.locator(".cl-hand").first.text_content()

        another = page.context.request.get(f"{address}/?token=secret")
        assert another.status == 503 and "The class is full" in another.text()
        page.reload(timeout=START_SECONDS * 1000)  # The one place is free only if the old kernel is stopped.
        expect(page.locator(".cl-seat-menu").first).to_be_visible(timeout=START_SECONDS * 1000)
        assert page.locator(".cl-hand").first.text_content() == hand
        assert "seconds of inactivity" not in (tmp_path / "log").read_text()
        page.get_by_role("button", name="Lessons", exact=True).click()
        expect(page.get_by_text("The basics: 1 of")).to_be_visible()
        expect(page.get_by_text("import cardlab")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 768
    assert not (tmp_path / "data").exists()  # the progress was in the browser
    assert not (tmp_path / "run").exists()  # and nothing in the working folder was run


@pytest.mark.parametrize(
    ("shown", "kernel", "reloads"),
    [
        ("Error displaying widget: model not found", 200, True),
        ("<p class=cl>", 404, True),
        ("<p class=cl>", 200, False),
    ],
)
def test_a_served_page_reloads_only_if_it_is_broken(page, shown, kernel, reloads):
    config = '<script id="jupyter-config-data" type="application/json">{"baseUrl": "/", "kernelId": "k"}</script>'
    keep = "<script>setInterval = (look) => { window.look = look }</script>"
    page.route("**/course", lambda route: route.fulfill(content_type="text/html", body=shown + config + keep + WATCH))
    page.route("**/api/kernels/k", lambda route: route.fulfill(status=kernel))
    page.goto("http://127.0.0.1/course")  # answered above, not by a server
    if reloads:
        with page.expect_navigation():
            page.evaluate("void look()")
    else:
        assert page.evaluate("look().then(() => sessionStorage.tries)") == "0"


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
