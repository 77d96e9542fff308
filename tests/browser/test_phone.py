"""The course file on a small phone. Whatever the learner is asked stays in view, uncovered, after every tap."""

import pytest

import cardlab
from tests.browser.course_file import NO_PAUSES, clicks_that_solve, press, wait_for_rest
from tests.browser.harness import offline_page
from tests.support import GAMES, read_course

PHONE = {"viewport": {"width": 390, "height": 720}, "is_mobile": True, "has_touch": True, "reduced_motion": "reduce"}
IN_VIEW = """css => {
    const el = document.querySelector(css), box = el.getBoundingClientRect();
    const seen = (y) => el.contains(document.elementFromPoint(box.x + box.width / 2, y));
    return seen(box.top + 3) && seen(box.bottom - 3) && document.documentElement.scrollWidth <= 390;
}"""


@pytest.fixture(scope="module")
def started(browser, course_html):
    with offline_page(browser, **PHONE) as page:
        page.add_init_script(NO_PAUSES)
        page.goto(course_html.as_uri())
        wait_for_rest(page)
        yield page


@pytest.fixture
def phone(started):
    yield started
    assert started.errors == []
    press(started, {"act": "game"})


def open_tab(page, game, tab):
    press(page, {"act": "game", "name": game})
    press(page, {"act": "tab", "name": tab})


def hidden(page, *parts):
    return [part for part in parts if not page.evaluate(IN_VIEW, part)]


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_is_finished_with_its_goal_in_view(phone, name):
    game = cardlab.load(name)
    open_tab(phone, name, "lessons")
    assert not hidden(phone, ".cl-goal", ".cl-idea")
    for action in clicks_that_solve(read_course(game).lessons[0], game):
        press(phone, action)
        assert not hidden(phone, ".cl-goal")
    assert not hidden(phone, ".cl-result .cl-right", ".cl-result .cl-go")
    press(phone, {"act": "lesson", "at": 1})
    assert not hidden(phone, ".cl-goal", ".cl-idea")


def test_a_lost_fight_is_in_view_with_its_reason(phone):
    open_tab(phone, "gridgrind", "lessons")
    press(phone, {"act": "lesson", "at": 0})
    for action in {"act": "pick", "things": ["a1"]}, *({"act": "move", "moves": [m]} for m in ("attack a a", "done")):
        press(phone, action)
    assert "The 7 failed to beat the 9" in phone.inner_text(".cl-failed")
    assert not hidden(phone, ".cl-goal", ".cl-failed", ".cl-result .cl-go")
    fight, goal = (phone.locator(part).first.bounding_box() for part in (".cl-felt .gg-lost", ".cl-goal"))
    assert fight["y"] > goal["y"] + goal["height"]


@pytest.mark.parametrize("name", GAMES)
def test_practice_is_answered_with_its_question_in_view(phone, name):
    question = ".cl-practice h3"
    open_tab(phone, name, "practice")
    for _ in range(2):
        assert not hidden(phone, question, "[aria-label=Answers]")
        press(phone, {"act": "tick", "at": 0})
        if phone.query_selector("[data-key=mark]"):
            assert not hidden(phone, question, "[data-key=mark]")
            press(phone, {"act": "mark"})
        assert not hidden(phone, question, "[data-key=another]")
        press(phone, {"act": "another"})
    # The cards are not left behind the question either.
    assert not hidden(phone, question, ".cl-practice .cl-quiet") and "out of 2" in phone.inner_text(".cl-practice")
