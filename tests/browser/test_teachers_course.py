"""A teacher's own course: as a file from `cardlab course`, and served by `cardlab teach`."""

import json
from pathlib import Path

from bs4 import BeautifulSoup
from click.testing import CliRunner
from playwright.sync_api import expect

import cardlab
from tests import downloads, plugin
from tests.browser.course_file import NO_PAUSES, STORED, kept, press, served, solve, wait_for_rest
from tests.support import main, read_course

ROOT = Path(__file__).parents[2]
LESSONS = ROOT / "tests/release/833da23/lessons/week-one.yaml"
DECK = ROOT / "tests/release/833da23/decks/grimy-edited.csv"
NO_TENS = """
from cardlab.authoring import HouseRule, grimy
from banned_cards import BANNED

class NoTens(HouseRule):
    "Nobody may play a 10."

    def forbids(state, move):
        return grimy.plays(move, BANNED)
"""


def leave_a_star(page, course, lesson):
    """As the release stored it, under no file's name. A page that has loaded from the same place must be open.

    It is no script for the start of a page, since two tabs of a file were then seen not to share their storage.
    """
    progress = json.dumps({"format": 1, "solved": {course: [lesson.key]}})
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [f"cardlab:{course}", progress])
    page.context.add_init_script(NO_PAUSES)


def open_file(tab, file):
    tab.emulate_media(reduced_motion="reduce")
    tab.goto(file.as_uri())
    wait_for_rest(tab)


def game_in_hand(tab):
    return json.loads(json.loads(tab.evaluate(STORED, "cardlab-place"))["hand"]["saved"])


def test_a_teachers_file_has_its_own_rules_and_stars_in_two_tabs_and_is_handed_in(course_runtime, page, tmp_path):
    (tmp_path / "banned_cards.py").write_text("BANNED = 10")
    (tmp_path / "rules.py").write_text(NO_TENS)
    file = tmp_path / "week-one.html"
    flags = ["--set=hand_size=5", f"--set=deck={DECK}", "--set=house_rules=NoTens", f"--plugin={tmp_path / 'rules.py'}"]
    done = CliRunner().invoke(main, ["course", "grimy", *flags, f"--lessons={LESSONS}", "--seed=3", f"--out={file}"])
    assert done.exit_code == 0 and "can read it: rules.py and banned_cards.py" in done.stderr, done.output
    assert file.stat().st_size < 20_000_000 and str(ROOT) not in file.read_text(encoding="utf-8")
    game = cardlab.load("grimy", hand_size=5, deck=DECK, house_rules="NoTens")
    first, second, *_ = read_course(game, LESSONS).lessons
    (tmp_path / "older.html").write_text("An older course")
    page.goto((tmp_path / "older.html").as_uri())
    leave_a_star(page, "grimy/week-one", second)  # No file of the release had a teacher's code, so it was another's.

    open_file(older := page, file)
    assert older.evaluate("localStorage['cardlab:grimy/week-one']")
    press(older, {"act": "tab", "name": "practice"})
    on_paper = BeautifulSoup(downloads.page(cardlab.worksheet(game, seed=3, questions=1)), "html.parser")
    assert older.inner_text(".cl-practice h3") == on_paper.select_one(".cl-questions b").text

    press(older, {"act": "tab", "name": "play"})
    hands = [["red 10", "red 5", "red 6"], *([f"purple {number}"] * 2 for number in (1, 2, 3))]
    game.position(hands=hands, top="red 4").save(tmp_path / "game.json")
    older.locator("input[data-do*=resume]").set_input_files(tmp_path / "game.json")
    expect(older.get_by_role("group", name="You, 3 cards")).to_be_visible()
    wait_for_rest(older)
    press(older, {"act": "move", "moves": ["red 10"]})
    expect(older.get_by_role("alert")).to_contain_text("Nobody may play a 10.")
    press(older, {"act": "move", "moves": ["red 5"]})
    in_hand = game_in_hand(older)
    assert in_hand["options"].items() >= game.options.items() and in_hand["steps"][0] == "red 5"

    open_file(newer := page.context.new_page(), file)
    assert newer.inner_text(".cl-felt") == older.inner_text(".cl-felt")
    press(newer, {"act": "tab", "name": "lessons"})
    solve(newer, 0, first, game.printed())  # The lesson needs cards that this deck lacks.
    press(older, {"act": "tab", "name": "rules"})
    assert kept(older, "grimy/week-one") == [first.key] and game_in_hand(older) == in_hand

    older.get_by_text("Hand in my work", exact=True).click()
    older.get_by_label("Your name").fill("Zoë")
    with older.expect_download() as download:
        press(older, {"act": "hand_in"})
    download.value.save_as(tmp_path / "class" / download.value.suggested_filename)
    results = cardlab.class_results(tmp_path / "class").frame
    assert results.select("learner", "course", "lessons_solved").unique().rows() == [("Zoë", "grimy/week-one", 1)]
    assert older.errors == [] and older.requests_blocked == []


def test_teach_serves_a_game_of_ones_own_and_keeps_the_progress_of_its_address(course_runtime, page, tmp_path):
    with served("--plugin", plugin.write(tmp_path), cwd=tmp_path) as server:
        assert "can read it: dont_bust.py" in server.said
        page.goto(server.address.partition("?")[0])
        page.errors.clear()  # the status of that page
        leave_a_star(page, "grimy", read_course(cardlab.load("grimy")).lessons[0])
        page.get_by_label("token").fill(server.address.partition("=")[2])
        page.get_by_role("button", name="Open").click()
        wait_for_rest(page)
    expect(page.get_by_role("button", name="Grimy: 1 of")).to_be_visible()
    press(page, {"act": "game", "name": "dont-bust"})
    press(page, {"act": "tab", "name": "play"})
    page.locator(".bust button").first.click()
    expect(page.locator(".cl-account")).to_contain_text("played")
    assert page.errors == [] and page.requests_blocked == []
