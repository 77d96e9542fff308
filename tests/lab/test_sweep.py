import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import polars as pl
import pytest

import cardlab
from cardlab.lab import figures
from tests import plugin
from tests.lab.toy import Toy, toy

GRID = {"flips": [1, 2, 3], "lead": [0, 1]}
# It says when its fourth combination has begun, and waits there to be killed.
DOOMED = f"""
import sys, threading
import cardlab
from cardlab.lab import figures
from tests.lab.toy import toy

part, count = figures.run_of, iter(range(9))
def slow(*given):
    if next(count) == 3:
        print("begun", flush=True)
        threading.Event().wait(120)
    return part(*given)
figures.run_of = slow
cardlab.sweep(toy(), {GRID}, games=200, folder=sys.argv[1])
"""


@pytest.fixture
def played(monkeypatch):
    """The games of the combinations that are really played."""
    games, run_of = [], figures.run_of
    monkeypatch.setattr(figures, "run_of", lambda plan: games.append(plan.setup.game) or run_of(plan))
    return games


def test_a_sweep_is_one_tidy_frame():
    swept = cardlab.sweep(toy(), GRID, games=4_000)
    assert swept.frame.columns[:8] == ["flips", "lead", "games", "metric", "value", "low", "high", "difference"]
    assert swept.frame.filter(metric="turns")["value"].to_list() == [2, 2, 4, 4, 6, 6]
    assert swept.frame.filter(metric="seat_0_wins", flips=2, lead=1)["value"][0] == pytest.approx(11 / 16, abs=0.03)
    assert swept.frame.filter(metric="turns")["difference"].to_list() == [None, 0, 2, 2, 4, 4]
    assert swept.frame.filter(metric="turns")["finding"].to_list() == [False, False, True, True, True, True]
    assert "no difference found" in swept.answer("capped").headline and "2.00" in swept.headline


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
    assert played == [toy(flips=1), toy(flips=2, lead=1), toy(flips=3), toy(flips=3, lead=1)]
    whole = cardlab.sweep(toy(), GRID, games=200)
    assert resumed.frame.equals(whole.frame) and resumed.sentence == whole.sentence


def test_a_damaged_part_is_played_again(tmp_path, played):
    first = cardlab.sweep(toy(), GRID, games=50, folder=tmp_path)
    file = next(each for each in tmp_path.glob("*.parquet") if pl.read_parquet(each)["difference"].count())
    file.write_bytes(file.read_bytes()[:100])
    assert cardlab.sweep(toy(), GRID, games=50, folder=tmp_path).frame.equals(first.frame)
    assert len(played) == 6 + 2  # the first combination too, to pair it with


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


class Steady:
    def __init__(self, move):
        self.move = move

    def __call__(self, view, moves, chance):
        return self.move if self.move in moves else moves[0]


def prefer(wanted, view, moves, chance):
    return wanted["move"] if wanted["move"] in moves else moves[0]


HABITS = {"move": "good"}


def by_habit(view, moves, chance):
    return prefer(HABITS, view, moves, chance)


@pytest.mark.parametrize("kind", ["partial", "dict", "object"])
def test_an_edited_bot_gets_new_results(kind, tmp_path, monkeypatch):
    wins = []
    for move in ("good", "poor"):
        monkeypatch.setitem(HABITS, "move", move)
        bot = {"partial": partial(prefer, {"move": move}), "dict": by_habit, "object": Steady(move)}[kind]
        swept = cardlab.sweep(toy(heads=100), {"lead": [0]}, games=20, bots=["greedy", bot], folder=tmp_path)
        wins.append(swept.frame.filter(metric="seat_0_wins")["value"][0])
    assert wins == [0, 1]


def test_an_edited_definition_gets_new_results(tmp_path):
    def turns(flips):
        class Edited(Toy):
            def set_up(self, state):
                state.options.flips = flips

        swept = cardlab.sweep(cardlab.Game(Edited, {}), {"lead": [0]}, games=20, folder=tmp_path)
        return swept.frame.filter(metric="turns")["value"][0]

    assert [turns(1), turns(3)] == [2, 6]


def test_a_folder_that_cannot_be_written_stops_nothing(tmp_path):
    (tmp_path / "taken").write_text("a file")
    with pytest.warns(UserWarning, match="Nothing can be saved"):
        swept = cardlab.sweep(toy(), GRID, games=50, folder=tmp_path / "taken" / "parts")
    assert swept.frame.equals(cardlab.sweep(toy(), GRID, games=50).frame)


def test_a_registered_game_sweeps_in_processes_that_never_heard_of_it(tmp_path):
    cardlab.register(plugin.write(tmp_path))
    grid = {"bots": ["random", "greedy"]}
    local = cardlab.sweep("dont-bust", grid, games=100)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert cardlab.sweep("dont-bust", grid, games=100, executor=pool).frame.equals(local.frame)


def test_threads_give_the_same_result():
    with ThreadPoolExecutor(2) as pool:
        swept = cardlab.sweep(toy(), GRID, games=100, executor=pool)
    assert swept.frame.equals(cardlab.sweep(toy(), GRID, games=100).frame)


def test_a_dask_cluster_gives_the_same_result(tmp_path):
    from distributed import Client, LocalCluster

    grid = {"players": [2, 4], "stacking": [True, False], "bots": ["greedy", "random"]}
    local = cardlab.sweep("grimy", grid, games=200)
    cardlab.register(plugin.write(tmp_path))
    own = partial(cardlab.sweep, "dont-bust", {"bots": ["random", "greedy"]}, games=100)
    expected = own().frame
    private = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **private
        ) as cluster,
        Client(cluster) as client,
    ):
        remote = cardlab.sweep("grimy", grid, games=200, executor=client.get_executor(pure=False))
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) == 8
        assert own(executor=client.get_executor(pure=False)).frame.equals(expected)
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


def test_tables_that_were_not_compared_are_not_said_to_be_alike():
    grid = {"players": [2, 3], "max_moves": [500, 1_000]}
    answer = cardlab.sweep(toy(), grid, games=400).answer("seat_0_wins")
    low, high = min(answer.frame["value"]), max(answer.frame["value"])
    assert not answer.frame["finding"].any() and high - low > 0.05
    assert answer.headline.endswith(f"from {low:.1%} to {high:.1%}") and "within" not in answer.sentence
