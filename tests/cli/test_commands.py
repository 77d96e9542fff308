import signal
import subprocess
import sys

import polars as pl
import pytest
from click.testing import CliRunner

import cardlab
from cardlab.cli import main
from tests import plugin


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


def test_paper_is_written(run, tmp_path):
    run("worksheet grimy --questions 2 --out a.html")
    run("rules grimy --out b.html")
    assert "Answer key" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "The rules of Grimy" in (tmp_path / "b.html").read_text(encoding="utf-8")


def test_only_an_explicit_plugin_loads_code(run, tmp_path):
    plugin.write(tmp_path)
    (tmp_path / "study.yaml").write_text("game: dont-bust\nplugin: dont_bust.py")
    assert "no study key 'plugin'" in run("report study.yaml").output
    assert "no game 'dont-bust'" in run("simulate dont-bust").output
    assert "50 games of Don't Bust" in run("simulate dont-bust --games 50 --plugin dont_bust.py").output


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate grimey", "Did you mean 'grimy'?"),
        ("simulate grimy --set players=9", "nearest valid value is 6"),
        ("simulate grimy --set players", "OPTION=VALUE"),
        ("simulate grimy --set deck=missing.csv", "missing.csv"),
        ("simulate grimy --bots greedy,random", "one for each of the 4 seats"),
        ("simulate grimy --games 999999999999", "nearest valid value is 100,000,000"),
        ("simulate grimy --games 99999999 --out a.xlsx", "no kind of file '.xlsx'"),
        ("simulate grimy --games 99999999 --out no/a.csv", "no"),
        ("report missing.yaml", "missing.yaml"),
        ("report grimy --set stackng=no", "Did you mean 'stacking'?"),
        ("rules grimy --out rules.pdf", "Did you mean 'rules.html'?"),
        ("teach --set stacking=no", "Name the game"),
        ("rules grimy --plugin missing.py", "no Python file"),
    ],
)
def test_a_mistake_gets_a_short_message(run, line, message):
    result = run(line)
    assert result.exit_code == 1 and message in result.output and len(result.output) < 300


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
def test_a_long_run_shows_progress_and_ctrl_c_stops_it(tmp_path):
    command = [sys.executable, "-m", "cardlab", "simulate", "grimy", "--games=30000000", "--out=a.csv"]

    def listen():  # a background job would ignore it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=listen) as process:
        said = b""
        while b"games/s" not in said:
            said += (more := process.stderr.read1())
            assert more, said
        process.send_signal(signal.SIGINT)
        rest = process.communicate()[1]
    assert process.returncode == 130 and rest.endswith(b"Stopped. Nothing was written.\n")
    assert b"Traceback" not in rest and not list(tmp_path.glob("*.csv*"))
