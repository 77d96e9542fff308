import pytest

from cardlab.engine.registry import GAMES


@pytest.fixture(autouse=True)
def own_progress(tmp_path, monkeypatch):
    """No test reads or writes the developer's own lesson progress."""
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path / "data"))


@pytest.fixture(autouse=True)
def built_in_games_only():
    """A game that a test registers is gone afterwards."""
    before = dict(GAMES)
    yield
    GAMES.clear()
    GAMES.update(before)
