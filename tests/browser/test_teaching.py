"""The course in a bare page."""

import pytest
from playwright.sync_api import expect

import cardlab
from cardlab.drawing.page import STATIC, read
from tests.browser.harness import offline_page
from tests.clicking import html
from tests.support import read_course

MOUNT = """async ([source, html]) => {
    const { mount } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    window.draw = mount(document.querySelector(".cl"), async (action) => draw(await answer(action)));
    draw(html);
}"""


def show_course(page):
    """The course in a bare page, with Python in this process."""
    course = cardlab.learn()

    def answer(action):
        course._act(action)
        return html(course).replace('data-after="900"', 'data-after="0"')

    page.expose_function("answer", answer)
    page.set_content(f"<!doctype html><style>{course._styles}</style><body style='margin:12px'><div class='cl'></div>")
    page.evaluate(MOUNT, [read(STATIC / "cardlab.js"), html(course)])


def expect_goal_and_table_in_view(page):
    for part in (".cl-idea", ".cl-goal", ".cl-felt"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99, timeout=5000)


@pytest.mark.parametrize(("width", "height"), [(390, 844), (1280, 800)])
def test_next_brings_the_goal_and_its_cards_into_view(browser, width, height):
    with offline_page(browser, viewport={"width": width, "height": height}, reduced_motion="reduce") as page:
        show_course(page)
        for title, tallest in (("Grimy", 6), ("GridGrind", 6), ("Hand and Foot", 10), ("Run the Gamut", 7)):
            for name in (title, "Start: lessons", f"Lesson {tallest}:"):
                page.get_by_role("button", name=name).click()
            expect(page.locator(".cl-idea h3")).to_contain_text(f"{tallest}. ")
            expect_goal_and_table_in_view(page)
            if title != "Run the Gamut":
                page.get_by_role("button", name="All games").click()
        page.get_by_role("button", name="Lesson 3:").click()
        expect(page.get_by_text("3. Three in one turn")).to_be_visible()
        solution = read_course(cardlab.load("run-the-gamut")).lessons[2].solution
        page.evaluate("async moves => draw(await answer({act: 'move', moves}))", solution)
        page.get_by_role("button", name="Next: Pass").click()
        expect(page.locator(".cl-goal")).to_contain_text("between the mouse and the elephant")
        expect(page.locator(".cl-goal")).to_be_focused()
        expect(page.locator(".cl-status")).to_have_text("Your turn. Do what your goal says.")
        expect_goal_and_table_in_view(page)
        expect(page.get_by_role("img", name="mouse")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= width and not page.errors
