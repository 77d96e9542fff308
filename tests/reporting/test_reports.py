import re
from html import unescape
from pathlib import Path

import pytest

import cardlab
from cardlab.analysis.study import make_study, read_study
from cardlab.reporting import reports
from cardlab.reporting.investigations.base import _usual_games
from cardlab.reporting.notebooks import copy_notebooks

STUDIES = Path(__file__).parents[2] / "reports"


def words(section):
    html = " ".join(part for part in section._parts if isinstance(part, str))
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def compared(options, games=2000):
    return cardlab.investigate(game="grimy", games=games, variants=[{"name": "a"}, {"name": "b", "options": options}])


def test_a_change_is_reported_with_the_figures_of_the_data():
    study = compared({"hand_size": 3})
    before, after = (cardlab.simulate(cardlab.load("grimy", hand_size=n), 2000).games["turns"].mean() for n in (7, 3))
    assert f"turns went down from {before:.1f} to {after:.1f}" in words(study.findings())
    assert "Cards dealt to each: 7 (varied here)" in words(study.basis())


def test_no_difference_is_an_answer():
    found = words(compared({"win_points": 60}).findings())  # a single round is not scored
    assert found.count("No difference found.") == 5


def test_too_few_games_give_no_verdict():
    assert words(compared({"hand_size": 3}, games=3).findings()).count("Too few games to tell") == 6


def test_variants_may_all_have_another_table_size_and_bots_to_fit_it():
    variants = [{"name": f"{n} cards", "options": {"players": 2, "hand_size": n}} for n in (1, 2, 3, 4)]
    shown = words(cardlab.investigate(game="grimy", games=20, bots=["random", "greedy"], variants=variants).charts())
    assert "Seat 1's wins" in shown and "Seat 2's wins" not in shown


def test_a_slow_variant_lowers_the_usual_number_of_games():
    def usual(**keys):
        return _usual_games(make_study({"game": "grimy", **keys}))

    assert usual(grid={"players": [2, 6]}) == usual() == 20_000
    assert usual(grid={"bots": ["greedy", "search"]}) == usual(
        variants=[{"name": "a"}, {"name": "b", "bots": "search"}]
    )
    assert usual(grid={"bots": ["greedy", "search"]}) < 1_000


def test_a_game_that_never_ends_still_gets_a_whole_report():
    study = cardlab.investigate(game="grimy", options={"max_moves": 3}, games=40)
    assert "Nobody won a game" in words(study.findings())
    assert "before the limit stopped it" in words(study.replays())
    assert "cardlab report grimy --games 40 --bots greedy --seed 0 --set max_moves=3" in words(study.basis())


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"options": {"stackng": False}}, "Did you mean 'stacking'"),
        ({"bots": "gredy"}, "Did you mean 'greedy'"),
        ({"bots": print}, "by name only"),
        ({"games": 0}, "nearest valid value is 1"),
        ({"options": ["players"]}, "each option by name"),
        ({"out": "."}, "Did you mean 'grimy.html'"),
        ({"out": "page.pdf"}, "Did you mean 'page.html'"),
        ({"out": "no/such/page.html"}, "no/such"),
    ],
)
def test_a_mistake_is_refused_before_anything_runs(how, message, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reports, "execute", None)
    with pytest.raises(cardlab.CardlabError, match=message):
        cardlab.report("grimy", **how)
    assert not list(tmp_path.rglob("*.*"))


@pytest.mark.parametrize("failure", [KeyboardInterrupt, cardlab.CardlabError])
def test_a_failure_publishes_nothing_and_leaves_the_earlier_report(failure, monkeypatch, tmp_path):
    def fail(*_):
        raise failure

    (tmp_path / "page.html").write_text("earlier")
    monkeypatch.setattr(reports, "execute", fail)
    with pytest.raises(failure):
        cardlab.report("grimy", out=tmp_path / "page.html")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("page.html", "earlier")]


@pytest.mark.parametrize("file", sorted(STUDIES.glob("*.yaml")), ids=lambda file: file.stem)
def test_a_shipped_study_is_valid_and_answered(file):
    assert read_study(file).title in (answers := (STUDIES / "README.md").read_text(encoding="utf-8"))
    assert f"cardlab report reports/{file.name}" in answers


def test_lab_updates_its_copies_but_never_an_edited_one(tmp_path, monkeypatch):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    (ours / "learn").mkdir(parents=True)
    monkeypatch.setattr("cardlab.reporting.notebooks.shipped", lambda: ours)
    for name in ("a.ipynb", "learn/b.ipynb"):
        (ours / name).write_text("first")
    assert copy_notebooks(theirs) == []
    (theirs / "a.ipynb").write_text("edited")
    for name in ("a.ipynb", "learn/b.ipynb"):
        (ours / name).write_text("second")
    for _ in range(2):
        assert copy_notebooks(theirs) == ["a.ipynb"]
        assert [(theirs / name).read_text() for name in ("a.ipynb", "learn/b.ipynb")] == ["edited", "second"]
