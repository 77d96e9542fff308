import pytest


@pytest.fixture(autouse=True)
def own_progress(tmp_path, monkeypatch):
    """No test reads or writes the developer's own lesson progress."""
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path / "data"))
