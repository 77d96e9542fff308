import os
from contextlib import ExitStack

import pytest

import cardlab
from tests.browser import harness


@pytest.fixture(scope="session")
def browser():
    if not harness.CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with harness.jupyter_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="session")
def course_html(course_runtime, tmp_path_factory):
    """The course file of all four games."""
    return cardlab.course(out=tmp_path_factory.mktemp("course") / "course.html")


@pytest.fixture
def page(browser):
    with harness.offline_page(browser) as page:
        yield page


@pytest.fixture(scope="session")
def lab_page(browser, lab):
    with harness.offline_page(browser) as page:
        yield page


@pytest.fixture
def notebook(request, lab):
    """`notebook("code", ...)` or `notebook(Path(...))` runs it in JupyterLab, with a new kernel, and returns the page.

    JupyterLab takes longer to load than most notebooks to run, so tests share a page.
    A test that also asks for `page` has that one to itself, and JupyterLab is loaded afresh.
    """
    shared = "page" not in request.fixturenames
    page = request.getfixturevalue("lab_page" if shared else "page")
    with ExitStack() as stack:
        yield lambda *cells: stack.enter_context(harness.running_notebook(page, lab, *cells))
        if shared:
            harness.clear_lab(page)
