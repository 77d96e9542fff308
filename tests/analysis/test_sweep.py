import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import cardlab
from cardlab.analysis import sweeping
from tests.analysis.toy import toy

GRID = {"flips": [1, 2, 3], "lead": [0, 1]}
# It says when its fourth combination has begun, and waits there to be killed.
DOOMED = f"""
import sys, threading
from cardlab.analysis import sweeping
from tests.analysis.toy import toy

part, count = sweeping._part, iter(range(9))
def slow(*given):
    if next(count) == 3:
        print("begun", flush=True)
        threading.Event().wait(120)
    return part(*given)
sweeping._part = slow
sweeping.sweep(toy(), {GRID}, games=200, folder=sys.argv[1])
"""


@pytest.fixture
def played(monkeypatch):
    """The games of the combinations that are really played."""
    games, part = [], sweeping._part
    monkeypatch.setattr(sweeping, "_part", lambda setup, *more: games.append(setup.game) or part(setup, *more))
    return games


def test_a_sweep_is_one_tidy_frame():
    swept = cardlab.sweep(toy(), GRID, games=4_000)
    assert swept.frame.columns == ["flips", "lead", "games", "metric", "value", "low", "high"]
    assert swept.frame.filter(metric="turns")["value"].to_list() == [2, 2, 4, 4, 6, 6]
    assert swept.frame.filter(metric="seat_0_wins", flips=2, lead=1)["value"][0] == pytest.approx(11 / 16, abs=0.03)
    assert "The range in turns is more than chance explains" in swept.sentence
    assert "No difference found" in swept.answer("capped").sentence


def test_decks_and_bots_are_axes_too():
    game = cardlab.load("grimy")
    deck = [row | {"copies": 12} if row["card"] == "G" else row for row in game.deck]
    swept = cardlab.sweep(game, {"deck": {"usual": None, "more Gs": deck}, "bots": ["random", "greedy"]}, games=100)
    cell = swept.frame.filter(deck="more Gs", bots="random", metric="turns")
    assert cell["value"][0] == pytest.approx(
        cardlab.simulate(game.replace(deck=deck), 100, "random").games["turns"].mean()
    )


def test_a_killed_sweep_resumes_with_the_same_result(tmp_path, played):
    command = [sys.executable, "-c", DOOMED, str(tmp_path)]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True) as child:
        said = child.stdout.readline()
        child.kill()
    assert said == "begun\n"
    resumed = cardlab.sweep(toy(), GRID, games=200, folder=tmp_path)
    assert played == [toy(flips=2, lead=1), toy(flips=3), toy(flips=3, lead=1)]
    whole = cardlab.sweep(toy(), GRID, games=200)
    assert resumed.frame.equals(whole.frame) and resumed.sentence == whole.sentence


def test_a_damaged_part_is_played_again(tmp_path, played):
    first = cardlab.sweep(toy(), GRID, games=50, folder=tmp_path)
    file = next(tmp_path.glob("*.parquet"))
    file.write_bytes(file.read_bytes()[:100])
    assert cardlab.sweep(toy(), GRID, games=50, folder=tmp_path).frame.equals(first.frame)
    assert len(played) == 6 + 1


def test_saved_parts_serve_only_the_same_question(tmp_path, played):
    def always(move):
        return lambda view, moves, chance: move if move in moves else moves[0]

    for change in [
        {},
        {"seed": 1},
        {"games": 31},
        {"bots": "random"},
        {"bots": always("good")},
        {"bots": always("poor")},
    ]:
        for _ in range(2):
            cardlab.sweep(toy(), {"lead": [1]}, **{"games": 30, **change}, folder=tmp_path)
    assert len(played) == 6


def test_threads_give_the_same_result():
    with ThreadPoolExecutor(2) as pool:
        swept = cardlab.sweep(toy(), GRID, games=100, executor=pool)
    assert swept.frame.equals(cardlab.sweep(toy(), GRID, games=100).frame)


def test_a_dask_cluster_gives_the_same_result(tmp_path):
    from distributed import Client, LocalCluster

    grid = {"players": [2, 4], "stacking": [True, False], "bots": ["greedy", "random"]}
    local = cardlab.sweep("grimy", grid, games=200)
    private = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **private
        ) as cluster,
        Client(cluster) as client,
    ):
        remote = cardlab.sweep("grimy", grid, games=200, executor=client.get_executor(pure=False))
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) == 8
    assert remote.frame.equals(local.frame)


@pytest.mark.parametrize(
    ("grid", "more", "message"),
    [
        ({}, {}, "A grid gives a list"),
        ({"flps": [1]}, {}, "flips"),
        ({"flips": 3}, {}, r"such as \[3\]"),
        ({"flips": []}, {}, "no values"),
        ({"flips": [1, 99]}, {}, "With flips 99"),
        ({"flips": [1, 1]}, {}, "twice"),
        ({"heads": range(100), "luck": range(100)}, {}, "limit of 5,000"),
        (GRID, {"metric": "trns"}, "turns"),
        (GRID, {"executor": "dask"}, "executor"),
    ],
)
def test_a_bad_grid_is_refused_before_anything_is_played(grid, more, message, played):
    with pytest.raises(cardlab.BadValue, match=message):
        cardlab.sweep(toy(), grid, **more)
    assert not played
