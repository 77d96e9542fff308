import _thread
import json
import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from cardlab import BadValue, CardlabError
from cardlab.reports.execute import execute
from tests.support import meant


@pytest.fixture
def template(tmp_path):
    def write(*cells):
        lines = "games: int | None = 1  # 0 = none", "title = ''"  # The second cell must not undo a parameter.
        first = [new_code_cell(line, metadata={"tags": ["parameters"]}) for line in lines]
        nbformat.write(new_notebook(cells=[*first, *map(new_code_cell, cells)]), tmp_path / "{a}.ipynb")
        return tmp_path / "{a}.ipynb"

    return write


def test_two_run_at_once_in_this_python_with_progress_shown(template, tmp_path, monkeypatch, capfd):
    decoy = tmp_path / "kernels/python3"
    decoy.mkdir(parents=True)
    (decoy / "kernel.json").write_text(json.dumps({"argv": ["false"], "display_name": "", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    path = template("import sys; print('half', file=sys.stderr, flush=True); [sys.prefix, games, title]")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(execute, path, {"games": (2, False), "title": '{x} "é"\n\\'})
        second = pool.submit(execute, path, {"title": Path("b")}, progress=False)
    for run, expected in (first, [[2, False], '{x} "é"\n\\']), (second, [1, "b"]):
        [output] = run.result().cells[-1].outputs
        assert eval(output.data["text/plain"]) == [sys.prefix, *expected]
        nbformat.validate(run.result())
    assert capfd.readouterr().err == "half\n"


def test_a_bad_parameter_is_refused_before_anything_runs(template):
    with pytest.raises(BadValue, match=meant("games")):
        execute(template("1 / 0"), {"gmaes": 5})
    with pytest.raises(BadValue, match="cannot take"):
        execute(template("1 / 0"), {"games": len})


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero$"),
        ("from cardlab import BadValue; raise BadValue('No such bot.')", "No such bot.$"),
        ("import os; os._exit(1)", "its kernel died"),
        ("raise SystemExit", "it stopped before its last cell"),
    ],
)
def test_a_failed_cell_gives_its_cause(template, code, cause):
    with pytest.raises(CardlabError, match=f"^[^:]*: {cause}"):
        execute(template(code, "1"), {})


@pytest.mark.parametrize("timeout", [0.01, 3])
def test_a_report_that_never_ends_is_stopped(template, timeout):
    with pytest.raises(CardlabError, match="stopped after"):
        execute(template("import time; time.sleep(600)"), {}, timeout=timeout)


def test_ctrl_c_ends_even_a_kernel_that_ignores_it(template, tmp_path):
    code = f"""
import os, pathlib, signal, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
pathlib.Path(title).write_text(str(os.getpid()))
os.kill({os.getpid()}, signal.SIGINT)
time.sleep(600)"""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # Background jobs ignore it.
    try:
        with pytest.raises(KeyboardInterrupt):
            execute(template(code), {"title": tmp_path / "pid"})
    finally:
        signal.signal(signal.SIGINT, previous)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_ctrl_c_is_noticed_where_it_cannot_break_a_wait(template):
    """As on Windows: `interrupt_main` sets Python's flag, and wakes nothing."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(1, _thread.interrupt_main)
    path = template("import pathlib, time; time.sleep(20); pathlib.Path(title).touch()")
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            execute(path, {"title": path.with_name("finished")})
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert not path.with_name("finished").exists()
