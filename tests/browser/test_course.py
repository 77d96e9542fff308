"""The course file, opened from disk with no network. Starting it takes some seconds, so tests share a page."""

import hashlib
import json
import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import cardlab
from cardlab.teaching.syllabus import fit_course
from tests import plugin
from tests.browser import webkit
from tests.browser.course_file import (
    AT_REST,
    NO_PAUSES,
    UNCOVERED,
    clicks_that_solve,
    press,
    served,
    solve,
    wait_for_rest,
)
from tests.browser.harness import offline_page
from tests.support import GAMES, main, read_course

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests/release/833da23"
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 667}
OLD_LESSON = "The chain of 15"  # as the release called it
STORED = "key => Object.entries(localStorage).find(([name]) => name.includes(`/${key}`))[1]"
PLAY_OUT = """
import json, cardlab
from cardlab.bots.players import bot_key, play_to_end, players
game = cardlab.load({name!r}, **{options!r})
table = play_to_end(game.deal({seed}), players(game, {bots!r}), bot_key({seed}))
json.dumps([table.steps, table.scores])
"""


@pytest.fixture(scope="module")
def file(course_html):
    return course_html


@pytest.fixture(scope="module")
def started(browser, file):
    with offline_page(browser, reduced_motion="reduce") as page:
        released = json.dumps({"format": 1, "solved": {"grimy": [OLD_LESSON]}})
        page.add_init_script(f"{NO_PAUSES}; localStorage['cardlab:grimy'] ??= {json.dumps(released)}")
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url[:5]))
        page.goto(file.as_uri())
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


def kept(page, course):
    return json.loads(page.evaluate(STORED, f"cardlab:{course}"))["solved"][course]


def test_the_file_is_small_and_shows_its_games_and_licences_before_any_script_runs(browser, file):
    assert file.stat().st_size < 20_000_000
    with offline_page(browser, java_script_enabled=False) as page:
        page.goto(file.as_uri())
        assert page.locator(".cl-tile:has(.cl-cover)").count() == 4 and page.is_visible("progress")
        named = " ".join(page.locator("footer details details summary").all_text_contents()).lower()
    packages = "pyodide python emscripten numpy pydantic- pydantic_core markupsafe soup annotated typing_ext typing_ins"
    assert [name for name in packages.split() if name not in named] == []


@pytest.mark.parametrize("name", GAMES)
def test_the_core_lessons_can_be_finished(course, name):
    game = cardlab.load(name)
    core = [lesson for lesson in read_course(game).lessons if lesson.core]
    if name == "grimy":
        course.set_viewport_size(PHONE)
    press(course, {"act": "game", "name": name})
    press(course, {"act": "tab", "name": "lessons"})
    for at, lesson in enumerate(core):
        solve(course, at, lesson, game)
        assert course.evaluate("document.documentElement.scrollWidth <= innerWidth")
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


def test_the_file_starts_from_disk_in_webkit_and_a_lesson_is_solved(file, tmp_path):
    if not webkit.INSTALLED:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("WebKitWebDriver and xvfb-run are not both on PATH.")
    game = cardlab.load("grimy")
    lesson = read_course(game).lessons[0]
    clicks = [{"act": "game", "name": "grimy"}, {"act": "tab", "name": "lessons"}, *clicks_that_solve(lesson, game)]
    with webkit.webkit(tmp_path) as window:
        window.ask("POST", "/url", url=file.as_uri())
        window.wait_for(f"{AT_REST}, #starting.failed")
        assert window.evaluate("() => document.querySelector('#starting.failed')?.innerText") is None
        for action in clicks:
            written = json.dumps(action, separators=(",", ":"))
            window.wait_for(f"{AT_REST} [data-do='{written}']")
            window.click(*window.evaluate(UNCOVERED, written))
        window.wait_for(".cl-result .cl-right")
        assert lesson.key in window.evaluate(STORED, "cardlab:grimy")


def test_a_teachers_file_keeps_a_game_across_tabs_and_is_handed_in(course_runtime, page, tmp_path):
    lessons, file = RELEASED / "lessons/week-one.yaml", tmp_path / "week-one.html"
    deck = RELEASED / "decks/grimy-edited.csv"
    flags = ["--set", "hand_size=5", "--set", f"deck={deck}", "--lessons", str(lessons), "--seed", "3"]
    done = CliRunner().invoke(main, ["course", "grimy", *flags, "--out", str(file)])
    assert done.exit_code == 0, done.output
    game, older, newer = cardlab.load("grimy", hand_size=5, deck=deck), page, page.context.new_page()
    page.context.add_init_script(NO_PAUSES)

    def saved(tab):
        return json.loads(json.loads(tab.evaluate(STORED, "cardlab-place"))["hand"]["saved"])

    for tab in older, newer:
        tab.emulate_media(reduced_motion="reduce")
    older.goto(file.as_uri())
    wait_for_rest(older)
    press(older, {"act": "tab", "name": "practice"})
    asked = cardlab.worksheet(game, seed=3, questions=1)._body.striptags()
    assert older.inner_text(".cl-practice h3") in asked
    press(older, {"act": "tab", "name": "play"})
    (table := game.deal(1)).save(tmp_path / "game.json")
    older.locator("input[data-do*=resume]").set_input_files(tmp_path / "game.json")
    older.wait_for_function("Object.values(localStorage).some(text => /seed\\W+1\\b/.test(text))")
    wait_for_rest(older)
    press(older, {"act": "move", "moves": table.legal_moves[:1]})
    in_hand = saved(older)
    assert in_hand["options"] == game.options and in_hand["steps"][0] == table.legal_moves[0]

    newer.goto(file.as_uri())
    wait_for_rest(newer)
    assert newer.inner_text(".cl-felt") == older.inner_text(".cl-felt")
    press(newer, {"act": "tab", "name": "lessons"})
    first = fit_course(read_course(game, lessons), game).lessons[0]
    solve(newer, 0, first, game)
    press(older, {"act": "tab", "name": "rules"})
    assert kept(older, "grimy/week-one") == [first.key] and saved(older) == in_hand

    older.get_by_text("Hand in my work", exact=True).click()
    older.get_by_label("Your name").fill("Zoë")
    with older.expect_download() as download:
        press(older, {"act": "hand_in"})
    download.value.save_as(tmp_path / "class" / download.value.suggested_filename)
    results = cardlab.class_results(tmp_path / "class").frame
    assert results.select("learner", "course", "lessons_solved").unique().rows() == [("Zoë", "grimy/week-one", 1)]
    assert older.errors == [] and not re.search(re.escape(str(ROOT)), file.read_text(encoding="utf-8"))


NO_SEVENS = """
from cardlab.authoring import HouseRule, grimy
from ours import BANNED

class NoSevens(HouseRule):
    "Nobody may play a 7."

    def forbids(state, move):
        return grimy.plays(move, BANNED)
"""


def test_a_python_rule_refuses_a_move_offline_and_its_file_has_its_own_stars(course_runtime, page, file, tmp_path):
    (tmp_path / "ours.py").write_text("BANNED = 7")
    (tmp_path / "rules.py").write_text(NO_SEVENS)
    flags = ["--plugin", str(tmp_path / "rules.py"), "--set", "house_rules=NoSevens"]
    done = CliRunner().invoke(main, ["course", "grimy", *flags, "--out", str(own := tmp_path / "own.html")])
    assert done.exit_code == 0 and "can read it: rules.py and ours.py" in done.stderr, done.output
    assert own.stat().st_size < 20_000_000

    # A released file with the printed rules left a star, and its bookmark.
    game = cardlab.load("grimy", players=2, house_rules="NoSevens")
    first, second, *_ = read_course(game).lessons
    released = {
        "cardlab:grimy": json.dumps({"format": 1, "solved": {"grimy": [second.key]}}),
        f"cardlab-place:grimy:{hashlib.sha256(b'{}').hexdigest()[:12]}": "{}",
    }
    page.add_init_script(f"{NO_PAUSES}; Object.assign(localStorage, {json.dumps(released)})")
    page.emulate_media(reduced_motion="reduce")
    page.goto(own.as_uri())
    wait_for_rest(page)
    press(page, {"act": "tab", "name": "lessons"})
    solve(page, 0, first, game)
    assert kept(page, "grimy") == [first.key]

    press(page, {"act": "tab", "name": "play"})
    game.position(hands=[["red 7", "red 5"], ["blue 1", "blue 2"]], top="red 3").save(tmp_path / "game.json")
    page.locator("input[data-do*=resume]").set_input_files(tmp_path / "game.json")
    expect(page.get_by_role("group", name="You, 2 cards")).to_be_visible()
    page.get_by_role("button", name="red 7").click()
    expect(page.get_by_role("alert")).to_contain_text("Nobody may play a 7.")

    # In a second tab, and waited for: Chromium passes storage between its processes in its own time.
    other = page.context.new_page()
    other.on("pageerror", page.errors.append)
    other.goto(file.as_uri())
    wait_for_rest(other)
    both = """() => {
        const keys = Object.keys(localStorage).filter(key => key.endsWith("/cardlab:grimy"));
        return keys.length > 1 && keys.map(key => localStorage[key]);
    }"""
    stars = other.wait_for_function(both).json_value()
    assert sorted(json.loads(each)["solved"]["grimy"] for each in stars) == sorted([[first.key], [second.key]])
    assert page.errors == [] and page.requests_blocked == []


def test_teach_serves_a_game_of_ones_own_and_keeps_the_progress_of_its_address(course_runtime, page, tmp_path):
    released = json.dumps({"format": 1, "solved": {"grimy": [read_course(cardlab.load("grimy")).lessons[0].key]}})
    page.add_init_script(f"{NO_PAUSES}; localStorage['cardlab:grimy'] ??= {json.dumps(released)}")
    with served("--plugin", plugin.write(tmp_path), cwd=tmp_path) as server:
        assert "can read it: dont_bust.py" in server.said
        page.goto(server.address.partition("?")[0])
        page.errors.clear()  # the status of that page
        page.get_by_label("token").fill(server.address.partition("=")[2])
        page.get_by_role("button", name="Open").click()
        wait_for_rest(page)
    expect(page.get_by_role("button", name="Grimy: 1 of")).to_be_visible()
    press(page, {"act": "game", "name": "dont-bust"})
    press(page, {"act": "tab", "name": "play"})
    page.locator(".bust button").first.click()
    expect(page.locator(".cl-account")).to_contain_text("played")
    assert page.errors == [] and page.requests_blocked == []
