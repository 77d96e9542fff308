"""The other browser tests are only worth something if the harness notices what goes wrong."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import REMOTE, dark_theme


def test_a_failed_cell_and_script_errors_are_noticed(notebook, lab_page):
    page = lab_page
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        notebook("6 * 7", "1 / 0")
    expect(page.locator(".jp-OutputArea-output").first).to_have_text("42")
    dark_theme(page)
    with page.expect_event("pageerror"):
        page.evaluate("console.error('logged'); setTimeout(() => { throw Error('thrown') })")
    assert {"logged", "thrown"} <= set(page.errors)
    assert page.requests_blocked == []


def test_only_local_addresses_are_let_through():
    local = [
        "http://127.0.0.1:8888/lab",
        "http://localhost/",
        "ws://[::1]:1/a",
        "file:///a.html",
        "data:,",
        "blob:null/1",
    ]
    remote = ["https://example.org/", "http://localhost.example.org/", "http://127.0.0.1:1@example.org/"]
    assert [url for url in local + remote if REMOTE.search(url)] == remote
