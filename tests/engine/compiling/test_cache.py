"""The cache only ever saves time."""

import os
import subprocess
import sys
import time

import pytest

from cardlab.engine.compiling import cache
from tests import plugin

KEY = "0123456789abcdef01234567"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data[:-1] + b"?",
    ],
    ids=["emptied", "halved", "zeroed", "one byte"],
)
def test_a_damaged_file_is_not_used_and_is_replaced(folder, damage):
    cache.save(KEY, b"machine code" * 50)
    [file] = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cache.load(KEY) is None
    cache.save(KEY, b"again")
    assert cache.load(KEY) == b"again"


def test_a_folder_may_be_named_from_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CARDLAB_CACHE", "~/kept")
    cache.save(KEY, b"machine code")
    assert list(tmp_path.rglob("*.compiled")) == [tmp_path / f"home/kept/{KEY}.compiled"]


def test_a_file_under_another_name_is_not_used(folder):
    cache.save(KEY, b"machine code")
    (folder / f"{KEY}.compiled").rename(folder / f"{KEY[::-1]}.compiled")
    assert cache.load(KEY[::-1]) is None


def test_a_full_disk_or_a_missing_folder_stops_nothing(folder, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.write_bytes", full)
        cache.save(KEY, b"machine code")
    assert cache.load(KEY) is None
    (folder / "file").touch()
    monkeypatch.setenv("CARDLAB_CACHE", str(folder / "file/cache"))
    cache.save(KEY, b"machine code")
    assert cache.load(KEY) is None


def test_only_our_own_files_are_cleared_away_and_only_when_long_unused(folder):
    ours = [f"{'a' * 24}.compiled"]
    theirs = ["notes.txt", f"photos-{'c' * 16}/cat.png", f"{KEY}.compiled"]
    cache.save(KEY, b"still in use")
    for name in ours + theirs:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    long_ago = time.time() - (cache.UNUSED_DAYS + 1) * 24 * 3600
    for path in folder.iterdir():
        os.utime(path, (long_ago, long_ago))
    assert cache.load(KEY) == b"still in use"
    cache.save(KEY[::-1], b"new")
    assert [name for name in ours + theirs if (folder / name).exists()] == theirs


def test_a_run_gives_the_same_games_from_a_fresh_a_kept_and_a_damaged_cache(folder, tmp_path):
    file = plugin.write(tmp_path)
    code = f"import cardlab; cardlab.register({str(file)!r}); print(cardlab.simulate('dont-bust', 30).games.rows())"

    def run():
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
        return done.stdout, "Compiling" in done.stderr

    games, compiled = run()
    assert compiled and run() == (games, False)
    for kept in folder.iterdir():
        kept.write_bytes(kept.read_bytes()[:-2000] + bytes(2000))
    assert run() == (games, True)
