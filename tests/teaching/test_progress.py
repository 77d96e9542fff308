"""Progress and the game in hand, across reloads and tabs. tests/browser/test_course.py has the real browser."""

import base64
import json
import os
from collections import Counter
from pathlib import Path

import pytest

import cardlab
from cardlab.files.saves import from_text
from cardlab.teaching.lesson_file import read_course
from tests.clicking import click, controls, text, wait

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

    def play(self):
        self.do("tab", name="play")
        self.do("move", moves=self.table.legal_moves[:1])


@pytest.fixture
def storage(monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "/")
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
    assert stored["tried"]["grimy"] == Counter(["follow-colour", *FIRST.rules, *SECOND.rules])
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
    tab.do("bring", value={"name": "progress.json", "base64": base64.b64encode(RELEASED.read_bytes()).decode()})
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


def test_a_sandbox_in_the_course_has_its_own_options(storage):
    tab = Tab(storage)
    tab.do("tab", name="sandbox")
    before = text(tab.widget)
    tab.do("option", name="stacking", value=False)
    assert text(tab.widget) != before and tab.place["options"]["stacking"] is True
