"""The course file of all four games, opened from disk with no network. It is slow to start, so tests share a page."""

import hashlib
import json
import os

import pytest
from playwright.sync_api import expect

import cardlab
from tests.benchmarks.review import played
from tests.browser import webkit
from tests.browser.course_file import (
    AT_REST,
    NO_PAUSES,
    STORED,
    UNCOVERED,
    clicks_that_solve,
    kept,
    press,
    solve,
    wait_for_rest,
)
from tests.browser.harness import offline_page
from tests.support import GAMES, read_course
from tests.teaching.test_coach import PLAYED

LAPTOP, PHONE, SMALL_PHONE = ({"width": x, "height": y} for x, y in ((1280, 800), (390, 720), (375, 667)))
OLD_LESSON = "The chain of 15"  # as the release called it
LEFT_BY_THE_RELEASE = {  # by its file with the printed rules: a star, and a bookmark
    "cardlab:grimy": json.dumps({"format": 1, "solved": {"grimy": [OLD_LESSON]}}),
    f"cardlab-place:grimy:{hashlib.sha256(b'{}').hexdigest()[:12]}": "{}",
}
IN_VIEW = """css => {
    const el = document.querySelector(css), box = el.getBoundingClientRect();
    const seen = (y) => el.contains(document.elementFromPoint(box.x + box.width / 2, y));
    return seen(box.top + 3) && seen(box.bottom - 3) && document.documentElement.scrollWidth <= 390;
}"""
PLAY_OUT = """
import json, cardlab
from cardlab.bots.players import bot_key, seat_players
game = cardlab.load({name!r}, **{options!r})
table, seats = game.deal({seed}), seat_players(game, {bots!r})
while not table.is_over:
    seats[table.to_move].move(table, bot_key({seed}))
json.dumps([table.steps, table.scores])
"""


@pytest.fixture(scope="module")
def started(browser, course_html):
    with offline_page(browser, is_mobile=True, has_touch=True, reduced_motion="reduce") as page:
        page.add_init_script(f"{NO_PAUSES}; Object.assign(localStorage, {json.dumps(LEFT_BY_THE_RELEASE)})")
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url[:5]))
        page.goto(course_html.as_uri())
        wait_for_rest(page)
        yield page


@pytest.fixture
def course(started):
    started.set_viewport_size(LAPTOP)
    yield started
    assert started.errors == [] and started.requests_blocked == []
    assert set(started.requested) <= {"file:", "data:", "blob:"} and started.requested.count("file:") == 1
    if not started.query_selector(".cl-tile"):
        press(started, {"act": "game"})


@pytest.fixture
def phone(course):
    course.set_viewport_size(PHONE)
    return course


def open_tab(page, game, tab):
    press(page, {"act": "game", "name": game})
    press(page, {"act": "tab", "name": tab})


def test_the_file_is_small_and_shows_its_games_and_licences_before_any_script_runs(browser, course_html):
    assert course_html.stat().st_size < 20_000_000
    with offline_page(browser, java_script_enabled=False) as page:
        page.goto(course_html.as_uri())
        assert page.locator(".cl-tile:has(.cl-cover)").count() == 4 and page.is_visible("progress")
        named = " ".join(page.locator("footer details details summary").all_text_contents()).lower()
    packages = "pyodide python emscripten numpy pydantic- pydantic_core markupsafe soup annotated typing_ext typing_ins"
    assert [name for name in packages.split() if name not in named] == []


@pytest.mark.parametrize("name", GAMES)
def test_the_core_lessons_can_be_finished(course, name):
    game = cardlab.load(name)
    core = [lesson for lesson in read_course(game).lessons if lesson.core]
    if name == "grimy":
        course.set_viewport_size(SMALL_PHONE)
    open_tab(course, name, "lessons")
    for at, lesson in enumerate(core):
        solve(course, at, lesson, game)
        assert course.evaluate("document.documentElement.scrollWidth") <= course.viewport_size["width"]
    press(course, {"act": "finish"})
    expect(course.locator(".cl-finish")).to_be_visible()
    assert set(kept(course, name)) == {lesson.key for lesson in core} | ({OLD_LESSON} if name == "grimy" else set())


@pytest.mark.parametrize("name", GAMES)
def test_every_tab_opens_and_the_coach_answers_without_search(course, name):
    press(course, {"act": "game", "name": name})
    for tab in course.locator(".cl-tab").all():
        tab.click()
        wait_for_rest(course)
        assert not course.query_selector("[data-key=error]"), course.inner_text("[data-key=error]")
    press(course, {"act": "tab", "name": "play"})
    seats = course.locator("option").evaluate_all("options => options.map(each => each.value)")
    assert "expert" in seats and "search" not in seats
    press(course, {"act": "coach"})
    assert not course.query_selector("[data-key=error]"), course.inner_text("[data-key=error]")
    expect(course.locator(".cl-coach button").first).to_be_visible()


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_game_matches_the_compiled_one(course, name):
    options = {"max_moves": 400}
    game = cardlab.load(name, **options)
    bots = ["expert", "greedy"] * (game.players // 2) + ["random"] * (game.players % 2)
    run = cardlab.simulate(game, 1, bots=bots, seed=5)
    table = run.replay(0)
    code = PLAY_OUT.format(name=name, options=options, bots=bots, seed=table.seed)
    steps, scores = json.loads(course.workers[0].evaluate("code => python.runPython(code)", code))
    assert (steps, scores) == (table.steps, table.scores) and len(steps) >= run.games["moves"][0] > 5


# On a phone, whatever the learner is asked stays in view, uncovered, after every tap.


def open_first_lesson(page, game):
    open_tab(page, game, "lessons")
    if page.query_selector(".cl-finish"):  # another test has solved them all
        page.get_by_text("More lessons").click()
    press(page, {"act": "lesson", "at": 0})


def hidden(page, *parts):
    return [part for part in parts if not page.evaluate(IN_VIEW, part)]


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_is_finished_with_its_goal_in_view(phone, name):
    game = cardlab.load(name)
    open_first_lesson(phone, name)
    assert not hidden(phone, ".cl-goal", ".cl-idea")
    for action in clicks_that_solve(read_course(game).lessons[0], game):
        press(phone, action)
        assert not hidden(phone, ".cl-goal")
    assert not hidden(phone, ".cl-result .cl-right", ".cl-result .cl-go")
    press(phone, {"act": "lesson", "at": 1})
    assert not hidden(phone, ".cl-goal", ".cl-idea")


def test_a_lost_fight_is_in_view_with_its_reason(phone):
    open_first_lesson(phone, "gridgrind")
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


@pytest.mark.parametrize(("name", "options", "seed"), PLAYED, ids=[each[0] for each in PLAYED])
def test_a_game_is_reviewed_with_the_words_and_the_table_in_view(phone, tmp_path, name, options, seed):
    played(cardlab.load(name, **options), seed).save(tmp_path / "game.json")
    open_tab(phone, name, "play")
    phone.locator("input[data-do*=resume]").set_input_files(tmp_path / "game.json")
    phone.get_by_role("button", name="Review my game").click()
    review, said = phone.locator(".cl-review"), []
    while True:
        expect(review.locator("h4")).to_contain_text(f"{len(said) + 1} of ")
        for part in (".cl-note", "[data-key=close]"):
            expect(review.locator(part)).to_be_in_viewport(ratio=1)
        assert phone.evaluate("document.documentElement.scrollWidth <= 390")
        said.append(review.locator(".cl-note").text_content())
        if "agrees with" not in said[-1]:  # a count has no table
            expect(felt := review.locator(".cl-felt")).to_be_in_viewport(ratio=0.9)
            assert felt.evaluate("el => el.getBoundingClientRect().bottom <= 720"), "The hand is cut off."
        if not (onward := review.get_by_role("button", name="Next")).count():
            break
        onward.click()
    praise, *_, advice, turn = said
    assert "Well played" in praise and "The expert bot would have preferred" in advice and "turning point" in turn
    assert "opinion" in praise and "opinion" in advice
    review.get_by_role("button", name="Previous").click()
    review.get_by_role("button", name="Try again").click()
    expect(phone.locator(".cl-status.cl-yours")).to_be_in_viewport()


CRASHING = """window.starts = [];
window.Worker = class {
  terminate() {}
  postMessage(bundle) {
    starts.push(bundle.length);
    setTimeout(() => this.onmessage({ data: JSON.stringify({ failure: `crash ${starts.length}` }) }));
  }
}"""


def test_a_start_that_crashes_is_tried_once_more_and_then_explained(course_html, page):
    page.add_init_script(CRASHING)
    page.goto(course_html.as_uri())
    expect(page.locator("#starting.failed")).to_contain_text("crash 2")
    first, second = page.evaluate("starts")
    assert first == second > 1_000_000


def test_the_file_starts_from_disk_in_webkit_and_a_lesson_is_solved(course_html, tmp_path):
    if not webkit.INSTALLED:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("WebKitWebDriver and xvfb-run are not both on PATH.")
    game = cardlab.load("grimy")
    lesson = read_course(game).lessons[0]
    clicks = [{"act": "game", "name": "grimy"}, {"act": "tab", "name": "lessons"}, *clicks_that_solve(lesson, game)]
    with webkit.webkit(tmp_path) as window:
        window.ask("POST", "/url", url=course_html.as_uri())
        window.wait_for(f"{AT_REST}, #starting.failed")
        assert window.evaluate("() => document.querySelector('#starting.failed')?.innerText") is None
        for action in clicks:
            written = json.dumps(action, separators=(",", ":"))
            window.wait_for(f"{AT_REST} [data-do='{written}']")
            window.click(*window.evaluate(UNCOVERED, written))
        window.wait_for(".cl-result .cl-right")
        assert lesson.key in window.evaluate(STORED, "cardlab:grimy")
