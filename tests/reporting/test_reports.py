import itertools
import re
from html import unescape
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook

import cardlab
from cardlab.analysis.study import make_study, read_study
from cardlab.basics.errors import CardlabWarning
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


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder, in which a report takes no kernel and each one's files differ from the last's."""
    numbers = itertools.count(1)

    def execute(_, values):
        Path(values["data"]).write_text(f"data {next(numbers)}")
        tags = {"tags": ["injected-parameters", "findings"]}
        return new_notebook(cells=[new_code_cell(f"data = {values['data']!r}", metadata=tags)])

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reports, "execute", execute)
    return tmp_path


def names(folder):
    return {file.name for file in folder.glob("[!.]*")}


def test_only_the_named_file_is_replaced(folder):
    own = {"a.html", "a.ipynb", "a.parquet", "a-cardlab.parquet"}
    for name in own:
        (folder / name).write_text("mine")
    for number in (1, 2):
        with pytest.warns(CardlabWarning, match="left as it is. The new one is a-cardlab"):
            assert cardlab.report("grimy", out="a.html") == Path("a.html")
        assert names(folder) == own | {"a-cardlab.ipynb", "a-cardlab-2.parquet"}
        assert (folder / "a-cardlab-2.parquet").read_text() == f"data {number}"
    assert {name for name in own if (folder / name).read_bytes() == b"mine"} == own - {"a.html"}
    assert "data = 'a-cardlab-2.parquet'" in (folder / "a-cardlab.ipynb").read_text()


def test_a_report_renews_its_own_files_until_they_are_edited(folder):
    page = cardlab.report("grimy")
    assert cardlab.report("grimy") == page == Path("reports/grimy.html")
    assert page.with_suffix(".parquet").read_text() == "data 2" and len(names(page.parent)) == 3
    page.write_text("edited")
    with pytest.warns(CardlabWarning, match="grimy.html may hold your own work"):
        assert cardlab.report("grimy") == Path("reports/grimy-cardlab.html")
    assert page.read_text() == "edited" and page.with_suffix(".parquet").read_text() == "data 2"


@pytest.mark.filterwarnings("ignore::cardlab.basics.errors.CardlabWarning")
def test_an_index_links_to_the_pages_where_they_went(folder):
    (folder / "reports").mkdir()
    (folder / "grimy-cardlab.yaml").write_text("game: grimy")
    own = [folder / "reports" / name for name in ("index.html", "grimy.html", ".cardlab-copies.json")]
    for file in own:
        file.write_text("mine")
    index = cardlab.report(["grimy", "grimy-cardlab.yaml"])
    assert index.name == "index-cardlab.html" and own[0].read_text() == own[1].read_text() == "mine"
    links = re.findall(r'href="([^"#]+html)"', index.read_text(encoding="utf-8"))
    assert links == ["grimy-cardlab-2.html", "grimy-cardlab.html"]


def test_a_file_that_is_saved_during_the_run_survives(folder, monkeypatch):
    execute = reports.execute

    def saving_meanwhile(*arguments):
        (folder / "a.ipynb").write_text("mine")
        return execute(*arguments)

    monkeypatch.setattr(reports, "execute", saving_meanwhile)
    with pytest.warns(CardlabWarning):
        cardlab.report("grimy", out="a.html")
    assert (folder / "a.ipynb").read_text() == "mine"
