import itertools
import json
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import nbformat
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_notebook

import cardlab
from cardlab import CardlabWarning
from tests.support import SHIPPED, main, meant, nearest, read_study

STUDIES = Path(__file__).parents[2] / "reports"
KERNEL = "cardlab.reports.publish.execute"  # runs a notebook, which takes seconds


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"options": {"stackng": False}}, meant("stacking")),
        ({"bots": "gredy"}, meant("greedy")),
        ({"bots": print}, "by name only"),
        ({"games": 0}, nearest(1)),
        ({"options": ["players"]}, "each option by name"),
        ({"parameters": "games"}, "each one by name"),
        ({"out": "."}, meant("grimy.html")),
        ({"out": "page.pdf"}, meant("page.html")),
        ({"out": "no/such/page.html"}, "no/such"),
    ],
)
def test_a_mistake_is_refused_before_anything_runs(how, message, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(KERNEL, None)
    with pytest.raises(cardlab.CardlabError, match=message):
        cardlab.report("grimy", **how)
    assert not list(tmp_path.rglob("*.*"))


@pytest.mark.parametrize(
    ("first", "parameters", "message"),
    [
        ("games = 10", {"gmaes": 5}, meant("games")),
        ("games = 10", {"games": "many"}, "whole number"),
        ("games = 10", {"games": "2.5"}, "whole number"),
        ("games = None", {"games": "2.5"}, "whole number"),
        ("shift = -1", {"shift": "True"}, "whole number"),
        ("rate = 0.5", {"rate": "True"}, "number"),
        ("stacking = True", {"stacking": "maybe"}, "true or false"),
        ("games = (", {}, "parameters .*line 1"),
        ("", {"games": 5}, "'games'.* tag 'parameters'"),
    ],
)
def test_a_notebooks_parameters_are_checked_before_anything_runs(first, parameters, message, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(KERNEL, None)
    nbformat.write(new_notebook(cells=[new_code_cell(first, metadata={"tags": ["parameters"]})]), "mine.ipynb")
    with pytest.raises(cardlab.CardlabError, match=message):
        cardlab.report("mine.ipynb", parameters=parameters)
    with pytest.raises(cardlab.BadValue, match=r"^Parameters .*notebook"):
        cardlab.report("grimy", parameters={"games": 5})


@pytest.mark.parametrize("content", ["", "[1]", "{}", '{"nbformat": 4, "cells": 3}'])
def test_a_file_that_is_no_notebook_is_refused(content, tmp_path):
    (tmp_path / "mine.ipynb").write_text(content)
    with pytest.raises(cardlab.BadFile, match=r"mine.ipynb .*Jupyter"):
        cardlab.report(tmp_path / "mine.ipynb", out=tmp_path / "page.html")


def as_given_to_the_notebook(defaults, typed, folder):
    cell = "\n".join(f"{name} = {default!r}" for name, default in defaults.items())
    nbformat.write(new_notebook(cells=[new_code_cell(cell, metadata={"tags": ["parameters"]})]), folder / "a.ipynb")
    with mock.patch(KERNEL, side_effect=InterruptedError) as kernel, pytest.raises(InterruptedError):
        cardlab.report(folder / "a.ipynb", parameters=typed, out=folder / "a.html")
    return kernel.call_args.args[1]


def test_a_typed_parameter_becomes_the_kind_of_its_default(tmp_path):
    defaults = {"a": 1, "b": True, "c": "", "d": None, "e": 1.0, "f": None}
    typed = {"a": "5,000", "b": "false", "c": "2024", "d": "[1, 2]", "e": "0.5", "f": "grimy"}
    given = as_given_to_the_notebook(defaults, typed, tmp_path)
    assert given == {"a": 5000, "b": False, "c": "2024", "d": [1, 2], "e": 0.5, "f": "grimy"}


@pytest.mark.parametrize(("name", "default"), [("rounds", 10), ("games", None)])
def test_a_whole_parameter_is_read_as_in_a_study(name, default, tmp_path):
    with pytest.warns(CardlabWarning, match="'5.000'.* 5000"):
        assert as_given_to_the_notebook({name: default}, {name: "5.000"}, tmp_path) == {name: 5000}


@pytest.mark.parametrize(
    ("study", "how", "message"),
    [
        ("grid: {hand size: [5, 7]}", {"options": {"Hand-Size": 6}}, "grid sets Hand-Size"),
        ("grid: {bots: [random, greedy]}", {"bots": "expert"}, "grid sets bots"),
        ("variants: [{name: a, bots: random}, {name: b, bots: greedy}]", {"bots": "expert"}, "variant sets bots"),
        (
            "variants: [{name: a, options: {players: 2}}, {name: b, options: {players: 3}}]",
            {"options": {"players": 5}},
            "variant sets players",
        ),
    ],
)
def test_a_change_that_the_study_would_override_is_refused(study, how, message, folder):
    (folder / "study.yaml").write_text(f"game: grimy\n{study}")
    with pytest.raises(cardlab.BadValue, match=message):
        cardlab.report("study.yaml", **how)
    assert cardlab.report("study.yaml", options={"stacking": False}).exists()


def test_a_change_that_a_notebook_would_override_is_refused(folder):
    template = SHIPPED / "templates" / "sweep.ipynb"
    with pytest.raises(cardlab.BadValue, match="grid sets players"):
        cardlab.report(template, options={"players": 3})
    with pytest.raises(cardlab.BadValue, match=r"games .*twice"):
        cardlab.report(template, games=5, parameters={"games": 6})


@pytest.mark.parametrize("failure", [KeyboardInterrupt, cardlab.CardlabError])
def test_a_failure_publishes_nothing_and_leaves_the_earlier_report(failure, monkeypatch, tmp_path):
    def fail(*_, **__):
        raise failure

    (tmp_path / "page.html").write_text("earlier")
    monkeypatch.setattr(KERNEL, fail)
    with pytest.raises(failure):
        cardlab.report("grimy", out=tmp_path / "page.html")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("page.html", "earlier")]


def test_a_notebook_that_makes_its_own_report_is_stopped(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDLAB_REPORT_DEPTH", "2")  # as if two kernels had already been started
    code = "import os, cardlab\nassert os.environ['CARDLAB_REPORT_DEPTH'] == '3'\ncardlab.report('mine.ipynb')"
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), tmp_path / "mine.ipynb")
    with pytest.raises(cardlab.CardlabError, match="without end"):
        cardlab.report(tmp_path / "mine.ipynb", out=tmp_path / "page.html")


@pytest.mark.parametrize("file", sorted(STUDIES.glob("*.yaml")), ids=lambda file: file.stem)
def test_a_shipped_study_is_valid_and_answered(file):
    lines = (STUDIES / "README.md").read_text(encoding="utf-8").splitlines()
    [row] = (line for line in lines if f"]({file.name})" in line)
    assert read_study(file).title in row and f"cardlab report reports/{file.name}" in row


def test_lab_updates_its_copies_but_never_an_edited_one(tmp_path, monkeypatch):
    def kept_by_lab():
        result = CliRunner().invoke(main, ["lab", str(theirs)])
        assert result.exit_code == 0
        return re.findall(r"[\w/]+\.ipynb", result.stderr)

    monkeypatch.setitem(sys.modules, "jupyterlab.labapp", mock.Mock())
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")  # which the command sets
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    (ours / "learn").mkdir(parents=True)
    monkeypatch.setattr("cardlab.reports.notebooks.shipped", lambda: ours)
    for name in ("a.ipynb", "learn/b.ipynb"):
        (ours / name).write_text("first")
    assert kept_by_lab() == []
    (theirs / "a.ipynb").write_text("edited")
    for name in ("a.ipynb", "learn/b.ipynb"):
        (ours / name).write_text("second")
    for _ in range(2):
        assert kept_by_lab() == ["a.ipynb"]
        assert [(theirs / name).read_text() for name in ("a.ipynb", "learn/b.ipynb")] == ["edited", "second"]


@pytest.fixture
def execute():
    """In place of a kernel. Each report's files differ from the last's."""
    numbers = itertools.count(1)

    def execute(_, values, on_warning):
        Path(values["data"]).write_text(f"data {next(numbers)}")
        tags = {"tags": ["injected-parameters", "findings"]}
        return new_notebook(cells=[new_code_cell(f"data = {values['data']!r}", metadata=tags)])

    return execute


@pytest.fixture
def folder(tmp_path, monkeypatch, execute):
    """A working folder, in which a report takes no kernel."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(KERNEL, execute)
    return tmp_path


def names(folder):
    return {file.name for file in folder.glob("[!.]*")}


def test_only_the_named_file_is_replaced(folder):
    own = {"a.html", "a.ipynb", "a.parquet", "a-cardlab.parquet"}
    for name in own:
        (folder / name).write_text("mine")
    for number in (1, 2):
        with pytest.warns(CardlabWarning, match=r"^a\.\w+ .* a-cardlab"):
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
    with pytest.warns(CardlabWarning, match="grimy.html .* grimy-cardlab.html"):
        assert cardlab.report("grimy") == Path("reports/grimy-cardlab.html")
    assert page.read_text() == "edited" and page.with_suffix(".parquet").read_text() == "data 2"


@pytest.mark.filterwarnings("ignore::cardlab.CardlabWarning")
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


def test_a_file_that_is_saved_during_the_run_survives(folder, execute, monkeypatch):
    def saving_meanwhile(*arguments, **how):
        (folder / "a.ipynb").write_text("mine")
        return execute(*arguments, **how)

    monkeypatch.setattr(KERNEL, saving_meanwhile)
    with pytest.warns(CardlabWarning):
        cardlab.report("grimy", out="a.html")
    assert (folder / "a.ipynb").read_text() == "mine"


@pytest.mark.filterwarnings("ignore::cardlab.CardlabWarning")
@pytest.mark.parametrize("earlier", [False, True], ids=["first", "after an earlier report"])
def test_two_reports_at_once_give_two_pages(folder, execute, monkeypatch, earlier):
    (folder / "reports").mkdir()
    (folder / "reports" / "grimy.html").write_text("mine")
    if earlier:
        cardlab.report("grimy", title="A")
    both = threading.Barrier(2)

    def together(*arguments, **how):
        both.wait(60)
        return execute(*arguments, **how)

    monkeypatch.setattr(KERNEL, together)
    with ThreadPoolExecutor(2) as pool:
        pages = dict(zip("AB", pool.map(lambda title: cardlab.report("grimy", title=title), "AB"), strict=True))
    assert all(f"<h1>{title}</h1>" in page.read_text(encoding="utf-8") for title, page in pages.items())
    listed = json.loads((folder / "reports" / ".cardlab-copies.json").read_text())
    assert set(listed) == names(folder / "reports") - {"grimy.html"} and len(listed) == 6
    assert (folder / "reports" / "grimy.html").read_text() == "mine"


def warnings_on(page):
    html = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
    return [each.get_text() for each in html.select(".warnings li")]


def test_a_studys_warning_is_said_once_and_is_on_its_own_page(folder):
    (folder / "deck.csv").write_text("colour,card,copies,Art\n" + "".join(f"red,{n},9,x\n" for n in range(9)))
    (folder / "own.yaml").write_text("game: grimy\ngames: '5.000'\noptions: {deck: deck.csv}")
    for _ in range(2):
        with pytest.warns(CardlabWarning) as said:
            cardlab.report(["own.yaml", "grimy"])
        sentences = [str(each.message) for each in said if each.category is CardlabWarning]
        assert sorted(("5000" in each, "'Art'" in each) for each in sentences) == [(False, True), (True, False)]
        assert warnings_on(folder / "reports/own.html") == sentences
        assert warnings_on(folder / "reports/grimy.html") == []


NOISY = """
import sys, warnings, tqdm, helper
from cardlab.basics.errors import warn
for _ in tqdm.tqdm(range(3), leave=False):
    warnings.resetwarnings()
    warn(f"{helper.__file__} was left out.")
print("mine", file=sys.stderr)
for _ in tqdm.tqdm(range(3)):
    pass
print("Compiling the rules of Grimy. This takes some seconds.", file=sys.stderr)
helper.complain()"""


def test_a_notebooks_warnings_are_on_the_page_without_paths_or_progress(tmp_path, capfd):
    (home := tmp_path / "Ann Lee").mkdir()
    (home / "helper.py").write_text("import warnings\ndef complain(): warnings.warn('Mind this')")
    blank = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": ""}}
    nbformat.write(new_notebook(cells=[new_code_cell(NOISY)], metadata=blank), home / "mine.ipynb")
    with pytest.warns(CardlabWarning) as said:
        page = cardlab.report(home / "mine.ipynb", out=tmp_path / "page.html")
    ours = [str(each.message) for each in said if each.category is CardlabWarning]  # garbage collection may warn too
    assert ours == [f"{home / 'helper.py'} was left out."] and "left out" not in capfd.readouterr().err
    assert warnings_on(page) == ["helper.py was left out."]
    html = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
    lines = [line for line in html.select_one("pre.stderr").get_text().splitlines() if line]
    assert lines[:2] == ["mine", "helper.py:2: UserWarning: Mind this"] and len(lines) == 3
