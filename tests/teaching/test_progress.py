"""Progress and the game in hand, across reloads and tabs. tests/browser/test_course.py has the real browser."""

import base64
import json
import os
from collections import Counter
from pathlib import Path

import pytest

import cardlab
from tests.clicking import click, controls, text, wait
from tests.support import from_text, read_course

RELEASED = Path(__file__).parents[1] / "release/833da23/lessons/progress.json"
FIRST, SECOND, *_ = read_course(cardlab.load("grimy")).lessons


class Tab:
    """A served page, over a browser's `storage`. It does what `remember` in cardlab.js does."""

    def __init__(self, storage, game="grimy"):
        self.widget, self.storage, self.known, self.files = cardlab.learn(game), storage, {}, {}
        self.widget._download = self.files.__setitem__
        self.remember()

    def remember(self):
        [note] = [each for each in controls(self.widget) if "data-remember" in each]
        changed = {}
        for key, value in json.loads(note["data-remember"]).items():
            before, now = self.known.get(key), self.storage.get(key)
            if before == now:
                self.storage[key] = json.dumps(value)
            else:
                changed[key] = {"before": before, "now": now}
            self.known[key] = self.storage.get(key)
        if changed:
            self.do("recall", changed=changed)

    def do(self, act, **details):
        self.widget._act({"act": act, **details})
        assert not self.widget._frame["failed"], text(self.widget)[:300]
        wait(self.widget)
        self.remember()

    def solve(self, at, lesson):
        self.do("tab", name="lessons")
        self.do("lesson", at=at)
        for move in lesson.solution:
            self.do("move", moves=[move])

    @property
    def place(self):
        [note] = [each for each in controls(self.widget) if "data-remember" in each]
        [place] = [value for key, value in json.loads(note["data-remember"]).items() if key.startswith("cardlab-place")]
        return place

    @property
    def table(self):
        """The game in hand, as the browser keeps it."""
        return self.place["hand"] and from_text(self.place["hand"]["saved"], "The game in hand")

    def hand_in(self, folder, name=None):
        if name:
            self.do("learner", value=name)
        self.files.clear()
        self.do("hand_in")
        file = folder / f"{len(list(folder.iterdir()))}.json"
        file.write_text(*self.files.values(), encoding="utf-8")
        return file

    def bring(self, file):
        self.do("bring", value={"name": file.name, "base64": base64.b64encode(file.read_bytes()).decode()})

    def play(self):
        self.do("tab", name="play")
        self.do("move", moves=self.table.legal_moves[:1])


@pytest.fixture
def storage(in_browser):
    in_browser()
    return {}


def kept(storage, part="solved"):
    return json.loads(storage["cardlab:grimy"])[part]["grimy"]


def test_an_older_tab_adds_to_the_progress_of_a_newer(storage):
    older, newer = Tab(storage), Tab(storage)
    newer.solve(0, FIRST)
    older.do("tab", name="rules")
    assert kept(storage) == [FIRST.key]
    older.solve(1, SECOND)
    newer.do("tab", name="rules")
    assert kept(storage) == sorted([FIRST.key, SECOND.key])
    assert sum(kept(storage, "tried").values()) == len(FIRST.rules) + len(SECOND.rules)
    older.do("forget")
    newer.do("tab", name="aim")
    assert kept(storage) == []


def test_an_older_widget_adds_to_the_file_of_a_newer():
    older, newer = cardlab.learn("grimy"), cardlab.learn("grimy")
    for widget, number, moves in ((newer, 1, ["blue 7", *FIRST.solution]), (older, 2, SECOND.solution)):
        click(widget, "Lessons")
        click(widget, f"Lesson {number}:")
        for move in moves:
            widget._act({"act": "move", "moves": [move]})
            wait(widget)
    stored = json.loads(Path(os.environ["CARDLAB_DATA"], "progress.json").read_text(encoding="utf-8"))
    assert stored["solved"]["grimy"] == sorted([FIRST.key, SECOND.key])
    assert stored["tried"]["grimy"] == Counter([*FIRST.rules, *SECOND.rules])
    assert stored["missed"]["grimy"] == {"follow-colour": 1}


def test_a_reload_opens_the_same_place_and_game_and_an_older_tab_takes_it_up(storage):
    older = Tab(storage, None)
    older.do("game", name="grimy")
    older.play()
    newer = Tab(storage, None)
    assert newer.place["tab"] == "play" and newer.table.history == older.table.history
    newer.play()
    older.do("tab", name="rules")
    assert Tab(storage, None).table.history == newer.table.history == older.table.history


def test_a_score_sheet_outlasts_a_change_of_rules_a_reload_and_an_older_tab(storage):
    older, tab = Tab(storage, "hand-and-foot"), Tab(storage, "hand-and-foot")
    tab.do("tab", name="sandbox")
    tab.do("name", seat=0, value="Gran")
    tab.do("tab", name="rules")
    tab.do("option", name="clean_bonus", value="777")
    older.do("tab", name="rules")
    for each in (tab, Tab(storage, "hand-and-foot")):
        each.do("tab", name="sandbox")
        assert "Gran" in text(each.widget) and "+777" in text(each.widget)
    each.do("undo")
    assert "Gran" in text(each.widget)


def test_taking_the_example_over_leaves_a_way_back_to_the_game_in_hand(storage):
    (tab := Tab(storage)).play()
    begun = tab.table.history
    tab.do("tab", name="example")
    tab.do("try_it")
    assert tab.table.history != begun
    tab.do("go_back")
    assert tab.table.history == begun


def test_a_game_in_hand_does_not_follow_into_a_course_under_other_rules(storage):
    Tab(storage).play()
    assert Tab(storage, cardlab.load("grimy", stacking=False)).table is None


@pytest.mark.parametrize(
    "damage", ["", "[]", '{"options": 3}', '{"options": {}, "tab": "play", "hand": {"saved": "{"}}']
)
def test_damaged_storage_counts_as_none(storage, damage):
    Tab(storage).solve(0, FIRST)
    storage.update(dict.fromkeys(storage, damage))
    Tab(storage).solve(1, SECOND)
    assert kept(storage) == [SECOND.key]


def test_the_releases_progress_can_be_brought_in(storage):
    tab = Tab(storage)
    tab.bring(RELEASED)
    assert kept(storage) == json.loads(RELEASED.read_text())["solved"]["grimy"]


def test_a_hand_in_needs_a_name_and_holds_each_miss_once(storage):
    tab = Tab(storage)
    tab.do("tab", name="lessons")
    tab.do("move", moves=["blue 7"])
    tab.do("hand_in")
    assert not tab.files and "Type your name" in text(tab.widget)
    tab.do("learner", value=" Zoë  <b>/ ")
    tab.do("hand_in")
    handed = json.loads(tab.files["cardlab-Zoë-b.json"])
    assert handed["learner"] == "Zoë <b>/" and handed["missed"] == {"grimy": {"follow-colour": 1}}


@pytest.mark.parametrize(
    ("game", "title", "moves", "missed"),
    [
        ("run-the-gamut", "Keep the row in order", ["left whale"], {"fit": 1}),
        ("run-the-gamut", "Three in one turn", ["left mountain"], {"fit": 1}),
        ("run-the-gamut", "Three in one turn", ["pass"], {"three-slots": 1}),
        ("gridgrind", "The bigger number wins", ["attack a a", "done"], {"compare": 1}),
        ("grimy", "Follow the colour", ["blue 7", "green 2", "red 5"], {"follow-colour": 1}),
        ("grimy", "Knock, and win", ["red 4"], {"call": 1}),
        ("grimy", "No escape", ["G red", "black +5", "black 3", "green 8", "draw"], {}),
        ("hand-and-foot", "Not enough to open", ["meld A A A", "discard 4"], {}),
    ],
)
def test_a_miss_is_charged_to_the_one_rule_that_was_got_wrong(storage, game, title, moves, missed):
    tab = Tab(storage, game)
    tab.do("tab", name="lessons")
    click(tab.widget, next(each["label"] for each in controls(tab.widget) if each["label"].endswith(title)))
    for move in moves:
        tab.do("move", moves=[move])
    tab.do("hint")  # drawing the verdict again counts nothing more
    assert json.loads(storage[f"cardlab:{game}"])["missed"][game] == missed


def test_a_click_while_a_bot_moves_is_no_miss(storage):
    tab = Tab(storage, "hand-and-foot")  # which has a rule that is called "turn"
    tab.do("tab", name="lessons")
    click(tab.widget, "Lesson 10: Go out")
    for move in ("ask", "discard Q"):
        tab.widget._act({"act": "move", "moves": [move]})
    assert "It is not your turn yet" in text(tab.widget)
    tab.remember()
    assert json.loads(storage["cardlab:hand-and-foot"])["missed"] == {"hand-and-foot": {}}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class").mkdir()
    return tmp_path / "class"


def counted(folder):
    return (
        cardlab.class_results(folder).frame.filter(rule="follow-colour")["learner", "lessons_solved", "missed"].rows()
    )


def with_one_miss(storage):
    tab = Tab(storage)
    tab.do("tab", name="lessons")
    for move in ("blue 7", "red 5"):
        tab.do("move", moves=[move])
    return tab


def test_a_learner_is_one_learner_across_browsers_and_a_corrected_name(storage, folder):
    first = with_one_miss(storage).hand_in(folder, "Zeo")
    at_home = {}
    Tab(at_home).bring(first)
    tab = Tab(at_home)  # after a reload
    tab.solve(1, SECOND)
    tab.hand_in(folder)
    assert counted(folder) == [("Zeo", 2, 1)]
    Tab(storage).hand_in(folder, "Zoë")  # from the first browser, which lacks the second lesson
    assert counted(folder) == [("Zoë", 2, 1)] and "(was Zeo)" in cardlab.class_results(folder)._repr_html_()


@pytest.mark.parametrize("how", ["forget", "say so"])
def test_two_learners_at_one_computer_stay_two(storage, folder, how):
    (tab := with_one_miss(storage)).hand_in(folder, "Sam")
    if how == "forget":
        tab.do("forget")
        tab = with_one_miss(storage)
    else:
        tab.do("learner", value="Kit")
        click(tab.widget, "I am not Sam")
    tab.hand_in(folder, "Kit")
    assert counted(folder) == [("Sam", 1, 1), ("Kit", 1, 1)]


def test_the_results_have_the_courses_own_words_and_lessons(storage, folder):
    game = cardlab.load("grimy", actions_match=True, stacking=False)
    tab = Tab(storage, game)
    tab.solve(1, SECOND)
    tab.do("lesson", at=4)
    tab.do("move", moves=["blue 4"])
    tab.hand_in(folder, "<i>Kit")
    results = cardlab.class_results(folder)
    assert results.rules["rule", "text", "lesson"].rows() == [("skip", game.rules["skip"].text, "5. Skip")]
    assert results.lessons.filter("solved")["learner", "number", "lesson"].rows() == [("<i>Kit", 2, SECOND.title)]
    assert "Pass it on" not in results.lessons["lesson"]  # it was left out of this course
    page = results._repr_html_()
    assert game.rules["skip"].text in page and "5. Skip" in str(results) and "<i>" not in page


def test_a_sandbox_in_the_course_has_its_own_options(storage):
    tab = Tab(storage)
    tab.do("tab", name="sandbox")
    before = text(tab.widget)
    tab.do("option", name="stacking", value=False)
    assert text(tab.widget) != before and tab.place["options"]["stacking"] is True
