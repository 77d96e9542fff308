"""Every shipped notebook, after Run All in JupyterLab as it is installed."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.course_file import first_lesson
from tests.browser.harness import RUN_SECONDS, scroll_to_end, wait_until_idle
from tests.support import SHIPPED
from tests.test_notebooks import NOTEBOOKS, each

START, LESSONS = SHIPPED / "start-here.ipynb", SHIPPED / "learn/grimy.ipynb"
# The outputs that are drawn in the browser, and what each one becomes there.
DRAWN = {
    "application/vnd.plotly.v1+json": ".jp-RenderedPlotly:not(.jupyter-widgets *) .svg-container:visible",
    "application/vnd.jupyter.widget-view+json": ".jp-OutputArea-output.lm-Panel:not(.jupyter-widgets *) > .lm-Widget",
}
# What the prose of NAME.ipynb says in words, NAME.py asserts. It is run as a last cell.
CLAIMS = Path(__file__).parents[1] / "claims"
SMALLEST = {"width": 600, "height": 100}
SMALLEST_CONTROL = {"width": 200, "height": 20}


def shown(outputs):
    """The media types of a cell's outputs, but for its still pictures, which a live widget hides."""
    forms = [output.get("data", {}) for output in outputs]
    marks = [at for at, each in enumerate(forms) if "<div data-still-of=" in each.get("text/html", "")]
    return [kind for at, each in enumerate(forms) if not (marks and marks[0] < at < marks[-1]) for kind in each]


def assert_all_is_drawn(page):
    """The notebook has been run, and is at its top. Scroll down as a reader would, and return the number of charts."""
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    kinds = [kind for cell in cells for kind in shown(cell.get("outputs", ()))]
    assert kinds
    scroll_to_end(page)
    for kind, selector in DRAWN.items():
        expect(page.locator(selector)).to_have_count(kinds.count(kind))
        for output in page.locator(selector).all():
            expect(output).to_be_visible()
            expect(output).not_to_have_class(re.compile("jupyter-widgets-error-widget"))
            size = output.bounding_box()
            smallest = SMALLEST if output.locator(".cl, .main-svg").count() else SMALLEST_CONTROL
            assert all(size[side] >= least for side, least in smallest.items()), (kind, size)
    expect(page.locator(".cl-problem")).to_have_count(0)
    for view in page.locator(".cl-live").all():
        expect(view.locator(".jp-OutputArea-output:visible").first).to_be_visible()
    assert (page.errors, page.requests_blocked) == ([], [])
    return kinds.count("application/vnd.plotly.v1+json")


@each([path for path in NOTEBOOKS if path not in (START, LESSONS)])
def test_it_runs_and_every_chart_and_widget_has_a_size(notebook, path, tmp_path):
    if path.parent.name == "templates":  # the same charts from fewer games
        text = path.read_text(encoding="utf-8")
        assert "games = None" in text
        (path := tmp_path / path.name).write_text(text.replace("games = None", "games = 100"), encoding="utf-8")
    claims = [
        file.read_text(encoding="utf-8") for file in CLAIMS.glob(f"{path.stem}.py") if path.parent.name != "learn"
    ]
    assert_all_is_drawn(notebook(path, *claims))


def test_the_first_notebook_ends_on_its_chart_and_links_back_to_its_table(notebook):
    page = notebook(START)
    assert assert_all_is_drawn(page) == 1
    expect(page.locator(".cl-scorecard")).to_have_count(1)
    page.get_by_role("link", name="Back to the table").click()
    expect(page.locator(".cl-felt").first).to_be_in_viewport(ratio=0.8)


def test_the_first_notebook_runs_in_notebook_7(lab, page):
    shutil.copy(START, lab.folder / "seven.ipynb")
    page.goto(f"http://127.0.0.1:{lab.port}/notebooks/seven.ipynb?token={lab.token}")
    wait_until_idle(page)  # The page's own indicator says "idle" before there is a kernel.
    page.locator(".lm-MenuBar").get_by_text("Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(page.locator(".jp-RenderedPlotly .svg-container")).to_be_visible(timeout=RUN_SECONDS * 1000)
    page.get_by_role("link", name="Back to the table").click()
    table = page.locator(".jp-CodeCell").first
    dealt = table.locator(".cl-felt").text_content()
    table.get_by_role("button", name="New deal").click()
    expect(table.locator(".cl-felt")).not_to_have_text(dealt)
    expect(page.locator(".cl-problem, .jupyter-widgets-error-widget")).to_have_count(0)
    for session in lab.api("GET", "sessions"):
        lab.api("DELETE", f"sessions/{session['id']}")


def test_a_course_is_drawn_and_its_first_lesson_is_solved(notebook):
    assert_all_is_drawn(page := notebook(LESSONS))
    first_lesson(page)
    assert page.errors == []


def test_an_answer_and_its_bare_chart_follow_the_windows_width(notebook):
    page = notebook("import cardlab; answer = cardlab.fairness('grimy', games=100)", "answer", "answer.chart")
    assert assert_all_is_drawn(page) == 2
    page.set_viewport_size({"width": 700, "height": 900})
    page.wait_for_function(
        """() => [...document.querySelectorAll(".svg-container")]
            .every(chart => chart.offsetWidth < 700 && chart.offsetHeight > 300)"""
    )
