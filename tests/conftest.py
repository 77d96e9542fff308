import compileall
import gc
import os
import random
import uuid
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardlab.engine.registry import GAMES

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or its threads spin in every process that a test starts
os.environ.setdefault("POLARS_MAX_THREADS", "1")  # and these spin on small frames, beside the other workers
STARTUP = str(Path(__file__).with_name("startup"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [STARTUP, os.environ.get("PYTHONPATH")]))


def pytest_sessionstart(session):
    """Tests start many a kernel and command. Where Python writes no bytecode, each would parse the package again."""
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(session.config.rootpath / "cardlab", quiet=2, workers=0)


def pytest_collection_modifyitems(items):
    """The browser's tests are the longest, so they go first, and no worker waits for one at the end.

    They begin with some that simulate nothing, while another worker compiles the games. That worker starts half-way
    down the list. It checks the printed games, which compiles them before a notebook needs them, and goes on to the
    house rules, so that it translates each game only once for all of them.
    """
    order = "browser/test_t browser/ files/ games/ widgets/ test_m basics/ games/test_conformance.py::test_the_printed"
    starts = [*(f"tests/{each}" for each in order.split()), ""]
    items.sort(key=lambda item: starts.index(max(filter(item.nodeid.startswith, starts), key=len)))
    gc.freeze()  # what has been imported stays to the end


@pytest.fixture(autouse=True)
def own_progress(tmp_path_factory, monkeypatch):
    """No test reads or writes the developer's own lesson progress."""
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path_factory.getbasetemp() / "progress" / uuid.uuid4().hex))


@pytest.fixture(autouse=True)
def repeatable_deals(monkeypatch):
    """A deal with no seed, such as a sandbox's, is the same in every run of a test."""
    monkeypatch.setattr("cardlab.engine.game.secrets", SimpleNamespace(randbelow=random.Random(0).randrange))


@pytest.fixture(autouse=True)
def built_in_games_only(monkeypatch):
    """A game or a house rule that a test registers is gone afterwards."""
    monkeypatch.setattr("cardlab.engine.house_rules._known", {})
    before = dict(GAMES)
    yield
    GAMES.clear()
    GAMES.update(before)


@pytest.fixture
def in_browser(monkeypatch):
    """Call it, and a course that is made from then on keeps its progress as the course file does."""
    return lambda is_so=True: monkeypatch.setattr("cardlab.teaching.course_screen.CourseScreen._in_browser", is_so)


@pytest.fixture(scope="session")
def course_runtime():
    """The folder of the Python that the course file embeds. No test fetches it from the internet."""
    from cardlab.teaching.course_file import runtime

    if not all((runtime.folder() / name).exists() for name in runtime.PYODIDE | runtime.WHEELS):
        why = "The course's runtime is not in the cache. Run `cardlab course --out course.html` once, or .ci/runtime."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    return runtime.folder()
