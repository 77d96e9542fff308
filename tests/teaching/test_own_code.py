"""A teacher's code in the course file. `course` itself deals each game from what it packed, in another process."""

import base64
import gzip
import json
import linecache
import pickle
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

import cardlab
from cardlab.teaching.course_file import bundle
from tests import plugin
from tests.teaching.test_learning import OWN_LESSON

CELLS = [
    "from cardlab.authoring import HouseRule, grimy, rule",
    "import numpy as np\nFACES, move = np.array([7, 8]), 'SECRET'",
    "@rule\ndef is_banned(move):\n    return grimy.plays(move, FACES[0])",
    "marks = 'SECRET'\nclass NoSevens(HouseRule):\n    'No 7s.'\n    def forbids(state, move): return is_banned(move)",
]
RULE = """
from cardlab.authoring import HouseRule, grimy
{}
class NoSevens(HouseRule):
    "No 7s."
    def forbids(state, move):
        return grimy.plays(move, 7)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """No runtime is packed, which would take seconds."""
    monkeypatch.setattr(bundle, "contents", dict)
    monkeypatch.setattr("cardlab.basics.errors._already_said", {})
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def short_course(game):
    """With one lesson, since each is played several times to fit it to a house rule."""
    Path("lessons.yaml").write_text(OWN_LESSON, encoding="utf-8")
    return cardlab.course(game, out="course.html", lessons="lessons.yaml")


def packed(game, told):
    with pytest.warns(cardlab.CardlabWarning, match=f"can read.*: {told}"):
        page = cardlab.course(game, out="course.html").read_text(encoding="utf-8")
    index, _, content = gzip.decompress(base64.b64decode(re.search('id="bundle">([^<]*)', page)[1])).partition(b"\n")
    return {name for name, _ in json.loads(index)}, content


@pytest.fixture
def notebook(monkeypatch):
    def run(*cells):
        """As IPython runs them."""
        monkeypatch.setitem(sys.modules, "__main__", main := ModuleType("__main__"))
        names = vars(main)
        for at, cell in enumerate(cells):
            monkeypatch.setitem(linecache.cache, f"<cell {at}>", (0, None, cell.splitlines(True), ""))
            exec(compile(cell, f"<cell {at}>", "exec"), names)
        return names

    return run


def test_from_a_notebook_only_the_rule_and_what_it_uses_go_in(notebook):
    _, content = packed(cardlab.load("grimy").with_rules(notebook(*CELLS)["NoSevens"]), "NoSevens")
    assert b"def is_banned" in content and b"SECRET" not in content


def test_a_file_with_other_rules_or_questions_keeps_its_stars_under_another_name(notebook):
    def name(game, **how):
        page = cardlab.course(game, out="course.html", **how).read_text(encoding="utf-8")
        return json.loads(re.search('id="identity">([^<]*)', page)[1])["name"]

    game = cardlab.load("grimy")
    with pytest.warns(cardlab.CardlabWarning):
        with_rule = name(game.with_rules(notebook(*CELLS)["NoSevens"]))
    assert len({name(game), name(game), name(game, seed=1), name(game.replace(hand_size=5)), with_rule}) == 4


SWAPS = """
from cardlab.authoring import HouseRule, grimy
class SevenSwapsHands(HouseRule):
    "Whoever plays a 7 swaps hands with the next player."
    def after(state, event):
        if grimy.played(event, 7):
            seat = grimy.who(event)
            grimy.swap_hands(state, seat, grimy.next_player(state, seat))
"""


def test_the_file_says_which_bots_look_ahead_since_it_cannot_find_out(folder, monkeypatch):
    (folder / "swaps.py").write_text(SWAPS)
    monkeypatch.syspath_prepend(folder)
    cardlab.register("swaps.py")
    _, content = packed(cardlab.load("grimy", house_rules="SevenSwapsHands"), "swaps.py")
    assert pickle.loads(content).lookers == ["greedy", "expert"]  # the settings come first


def test_a_whole_game_can_come_from_a_notebook(notebook):
    cardlab.register(notebook(plugin.source())["DontBust"])
    assert b"def redeal" in packed("dont-bust", "DontBust")[1]


def test_a_game_goes_in_with_the_files_that_it_imports_and_no_others(folder):
    (folder / "parts").mkdir()
    for name, text in {
        "parts/__init__": "",
        "parts/sizes": "from . import more",
        "parts/more": "",
        "marks": "",
    }.items():
        (folder / f"{name}.py").write_text(text)
    file = plugin.write(folder, ("import numpy as np", "import numpy as np, polars as pl, parts.sizes"))
    cardlab.register(file.rename("dont-bust.v2.py"))
    names, content = packed("dont-bust", "dont-bust.v2.py")
    assert {"parts/sizes.py", "parts/more.py"} < names and "marks.py" not in names
    assert str(folder).encode() not in content


@pytest.mark.parametrize(
    ("line", "cause"),
    [("import scipy", "No module named 'scipy'"), ("open('faces.txt').close()", "faces.txt")],
)
def test_code_that_the_page_could_not_run_is_refused(folder, line, cause):
    (folder / "rules.py").write_text(RULE.format(line))
    (folder / "faces.txt").touch()
    cardlab.register("rules.py")
    with pytest.raises(cardlab.BadValue, match=f"course file: .*{cause}"):
        short_course(cardlab.load("grimy", house_rules="NoSevens"))
    assert not (folder / "course.html").exists()


def test_a_file_that_was_edited_since_it_was_run_is_refused(folder):
    (folder / "rules.py").write_text(RULE.format(""))
    cardlab.register("rules.py")
    (folder / "rules.py").write_text(RULE.format("").replace("7)", "8)"))
    with pytest.raises(cardlab.BadValue, match="changed since"):
        short_course(cardlab.load("grimy", house_rules="NoSevens"))


def test_a_rule_without_source_is_refused():
    exec(RULE.format(""), names := {"__name__": "__main__"})
    with pytest.raises(cardlab.BadValue, match=r"source .*NoSevens"):
        short_course(cardlab.load("grimy").with_rules(names["NoSevens"]))
