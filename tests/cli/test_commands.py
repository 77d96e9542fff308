import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import nbformat
import polars as pl
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_notebook

import cardlab
from tests import plugin
from tests.support import main, meant, nearest


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


def test_simulate_writes_the_librarys_frame(run):
    for out in ("a.parquet", "a.csv"):
        assert run(f"simulate Grimy --games 50 --seed 2 --bots random --set Players=3 --out {out}").exit_code == 0
    games = cardlab.simulate(cardlab.load("grimy", players=3), 50, "random", 2).games
    assert pl.read_parquet("a.parquet").equals(games)
    assert pl.read_csv("a.csv")["moves"].to_list() == games["moves"].to_list()


def test_a_written_deck_can_be_edited_and_used(run, tmp_path):
    run("deck grimy --out deck.csv")
    file = tmp_path / "deck.csv"
    file.write_bytes(file.read_bytes().replace(b"blue", b"teal"))
    sheet = run("rules grimy --set deck=deck.csv").output
    assert "teal" in sheet and "deck [stand-in, changed]" in sheet


def test_a_deck_is_printed_under_its_options(run, tmp_path):
    output = run("deck gridgrind --set mirrored_decks=yes --paper letter --backs --out cards.html").output
    assert all(each in output for each in ("88 cards", "10 sheets", "Letter", "both sides"))
    assert "size: Letter" in (tmp_path / "cards.html").read_text(encoding="utf-8")


def test_paper_is_written(run, tmp_path):
    run("worksheet grimy --questions 2 --out a.html")
    run("rules grimy --out b.html")
    assert "Answer key" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "The rules of Grimy" in (tmp_path / "b.html").read_text(encoding="utf-8")


def test_a_worksheet_follows_a_plugins_rule(run, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "release/e8e9b8e/our_rules.py.txt", "ours.py")
    assert not run("worksheet grimy --plugin ours.py --set house_rules=ThreesTradeHands --out a.html").stderr
    assert "Whoever plays a 3 swaps hands" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_only_an_explicit_plugin_loads_code(run, tmp_path):
    plugin.write(tmp_path)
    (tmp_path / "study.yaml").write_text("game: dont-bust\nplugin: dont_bust.py")
    assert "key 'plugin'" in run("report study.yaml").output
    assert "no game 'dont-bust'" in run("simulate dont-bust").output
    assert "50 games of Don't Bust" in run("simulate dont-bust --games 50 --plugin dont_bust.py").output
    assert "Nothing from --plugin" in run("rules grimy --plugin dont_bust.py").stderr
    assert not run("rules dont-bust --plugin dont_bust.py").stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate grimey", meant("grimy")),
        ("simulate grimy --set players=9", nearest(6)),
        ("simulate grimy --set players", "OPTION=VALUE"),
        ("simulate grimy --set deck=missing.csv", "missing.csv"),
        ("simulate grimy --bots greedy,random", "one for each of the 4 seats"),
        ("simulate grimy --games 999999999999", nearest(100_000_000)),
        ("simulate grimy --games 99999999 --out a.xlsx", "no kind of file '.xlsx'"),
        ("simulate grimy --games 99999999 --out no/a.csv", "no"),
        ("report missing.yaml", "missing.yaml"),
        ("report grimy --set stackng=no", meant("stacking")),
        ("rules grimy --out rules.pdf", meant("rules.html")),
        ("deck grimy --out cards.pdf", "print it to PDF"),
        ("deck grimy --backs --out deck.csv", "ends in .html"),
        ("deck grimy --paper= --out deck.csv", "ends in .html"),
        ("simulate grimy --set players=3 --set Players=4", "gives Players twice"),
        ("report mine.ipynb -p games 3 -p games 4", "gives games twice"),
        ("teach --set stacking=no", "Name the game"),
        ("rules grimy --plugin missing.py", "no Python file"),
    ],
)
def test_a_mistake_gets_a_short_message(run, line, message):
    result = run(line)
    assert result.exit_code == 1 and message in result.output and len(result.output) < 300


@pytest.mark.parametrize(
    "line", ["simulate grimy --bots random --bots expert", "rules grimy --out a.html --out=b.html"]
)
def test_a_flag_that_is_given_twice_is_refused(run, line):
    result = run(line)
    assert result.exit_code == 2 and "twice" in result.output


def test_a_plugin_reaches_a_notebook_or_is_refused(run, tmp_path, monkeypatch):
    plugin.write(tmp_path)
    monkeypatch.setattr(
        "cardlab.reports.publish.execute", lambda _, values, **how: new_notebook(metadata={"given": values})
    )
    for name, first in {"with": "plugin = None", "without": "games = 1"}.items():
        nbformat.write(new_notebook(cells=[new_code_cell(first, metadata={"tags": ["parameters"]})]), f"{name}.ipynb")
    assert "no parameter 'plugin'" in run("report without.ipynb --plugin dont_bust.py").output
    run("report with.ipynb --plugin dont_bust.py")
    assert nbformat.read("reports/with.ipynb", 4).metadata.given.plugin == str((tmp_path / "dont_bust.py").resolve())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
def test_a_long_run_shows_progress_and_ctrl_c_stops_it(tmp_path):
    command = [sys.executable, "-m", "cardlab", "simulate", "grimy", "--games=30000000", "--out=a.csv"]

    def listen():  # a background job would ignore it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    terminal, stderr = os.openpty()  # a bar is drawn only where somebody can watch it
    pytest.importorskip("termios").tcsetwinsize(stderr, (24, 100))
    with subprocess.Popen(command, cwd=tmp_path, stderr=stderr, preexec_fn=listen) as process:
        os.close(stderr)
        output = rest = b""
        while b"games/s" not in output:
            output += os.read(terminal, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):  # Linux ends a terminal's output with one
            while more := os.read(terminal, 4096):
                rest += more
    os.close(terminal)
    assert process.returncode == 130 and rest.endswith(b"Stopped. Nothing was written.\r\n")
    assert b"Traceback" not in rest and not list(tmp_path.glob("*.csv*"))


def test_an_edited_deck_is_kept_beside_the_new_one(run, tmp_path):
    file = tmp_path / "deck.csv"
    assert run("deck grimy --out deck.csv").output == run("deck grimy --out deck.csv").output == "Wrote deck.csv\n"
    printed = file.read_bytes()
    for colour, kept in (b"teal", "deck-old.csv"), (b"pink", "deck-old-2.csv"), (b"teal", "deck-old.csv"):
        file.write_bytes(printed.replace(b"blue", colour))
        assert re.search(f"Note: deck.csv .* {kept}", run("deck grimy --out deck.csv").output)
        assert file.read_bytes() == printed and (tmp_path / kept).read_bytes() == printed.replace(b"blue", colour)


@pytest.mark.parametrize(("typed", "notes"), [("1,000", 0), ("1.000", 1)])
def test_games_are_read_as_in_a_study(run, typed, notes):
    result = run(f"simulate grimy --games {typed}")
    assert "1,000 games" in result.stdout and result.stderr.count("Note: ") == notes


def test_a_guess_is_one_note(run, tmp_path):
    (tmp_path / "deck.csv").write_text("colour,card,copies,artist\nred,1,30,Ann\nblue,2,30,Ann")
    assert run("rules grimy --set deck=deck.csv").stderr == "Note: deck.csv: the column 'artist' was left out.\n"


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    """A folder full of a user's own files, and the command that wrote a report in it."""
    folder = tmp_path_factory.mktemp("report")
    for name in "tqdm.py", "click.py", "ipykernel_launcher.py", "a.ipynb":
        (folder / name).write_text("raise SystemExit('It was run.')")
    plugin.write(folder)
    (folder / "neighbour.py").touch()
    with (folder / "dont_bust.py").open("a") as source:
        source.write("\nimport neighbour\n")
    (folder / "study.yaml").write_text(
        "title: Our fix\ngame: gridgrind\ngames: 30\nseed: 3\noptions: {mirrored_decks: yes, max_moves: 900}\n"
        "grid: {bots: [random, greedy]}"
    )
    command = [sys.executable, "-m", "cardlab", "report", "study.yaml", "--out=a.html", "--plugin=dont_bust.py"]
    return folder, subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_a_report_runs_and_replaces_nothing_in_its_folder_but_a_plugin_has_its_neighbours(reported):
    folder, done = reported
    assert done.stdout == "Wrote a.html\nWrote a-cardlab.ipynb\nWrote a.parquet\n", done.stderr
    assert re.search("Note: .*--plugin", done.stderr)
    assert "Note: a.ipynb " in done.stderr and "was run" in (folder / "a.ipynb").read_text()


def parameters_of(notebook):
    [cell] = (cell for cell in nbformat.read(notebook, 4).cells if "injected-parameters" in cell.metadata.tags)
    exec(cell.source, {}, values := {})
    return values


def test_a_report_that_is_run_again_is_the_same_study(reported, tmp_path):
    notebook, data = reported[0] / "a-cardlab.ipynb", reported[0] / "a.parquet"
    first, rows = parameters_of(notebook), pl.read_parquet(data)
    page = cardlab.report(notebook, games=20, options={"Max Moves": 800}, out=tmp_path / "small.html")
    changed = {"games": 20, "options": {"mirrored_decks": True, "Max Moves": 800}, "data": "small.parquet"}
    assert parameters_of(tmp_path / "small.ipynb") == first | changed and first["game"] == "gridgrind"
    assert "<h1>Our fix</h1>" in (html := page.read_text(encoding="utf-8")) and "GridGrind" in html
    assert pl.read_parquet(data).equals(rows) and not pl.read_parquet(tmp_path / "small.parquet").equals(rows)


@pytest.mark.parametrize("name", ["a.parquet", "a.csv"])
def test_a_write_that_fails_gives_the_reason_and_leaves_the_old_file(run, tmp_path, name):
    resource = pytest.importorskip("resource")
    games, limits = cardlab.simulate("grimy", 2000), resource.getrlimit(resource.RLIMIT_FSIZE)
    (tmp_path / name).write_text("old")
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(cardlab.CardlabError) as failure:
            games.save(name)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert re.fullmatch(f"{name} .*: File too large.", str(failure.value))
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(name, "old")]


def test_simulate_names_a_warning_sign_unasked(run):
    assert "Warning sign: " in run("simulate gridgrind --games 500").output
    assert "Warning sign: " not in run("simulate grimy --games 500").output


def test_train_writes_a_bot_that_can_be_named(run):
    assert "It likes a move that:" in run("train gridgrind --effort 0,002 --out mine.json").output
    assert "mine" in run("simulate gridgrind --games 20 --bots mine.json").output
