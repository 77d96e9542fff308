"""The same rules run as plain Python at a table, and compiled in a simulation."""

import subprocess
import sys

import numpy as np
import pytest

import cardlab
from cardlab.engine import steps
from cardlab.engine.bits import all_below
from cardlab.engine.compiling.loops import GAME, KIND, LOG_WIDTH, Batch, play_games, scratch
from cardlab.engine.core import KINDS
from cardlab.engine.foresight import watch_lists
from tests.games.varied import EVERY_OTHER_KIND, varied
from tests.support import GAMES, as_simulated

# Decks that reach bit 63 of a set of cards, and the bit sets after it.
EIGHT_COLOURS = [
    {"colour": colour, "card": card, "copies": 2}
    for colour in "abcdefgh"
    for card in (1, 2, "skip", "draw 2", "draw 5", "draw 10")
]
OTHER_CARDS = [*EIGHT_COLOURS, *({"colour": "h", "card": card, "copies": 4} for card in EVERY_OTHER_KIND)]
MANY_PICTURES = [{"name": f"picture {n}", "Low to High": n % 97} for n in range(130)]


def plain_events(game, bot, seed, number):
    played = as_simulated(game, bot, seed, number)
    assert not played.compiled
    return np.concatenate([played.opening, *(taken.log for taken in played.taken)]).tolist()


def compiled_events(game, bot, seed, games):
    log = np.zeros((100_000, LOG_WIDTH), np.int32)
    bots = np.full(game.players, {"random": steps.RANDOM, "greedy": steps.GREEDY}[bot], np.int64)
    no_script, no_picks, no_results = np.zeros(0, np.int32), np.zeros(0, np.int64), np.zeros((0, games), np.int64)
    blind = watch_lists([()] * game.players)
    batch = Batch(seed, seed, 0, bots, blind, no_script, no_picks, no_results, all_below(KINDS), log)
    log = log[: game.compile(play_games, game.revision())(scratch(game.blank, 2, logging=True), batch)]
    return [log[log[:, GAME] == number, KIND:].tolist() for number in range(games)]


def same_both_ways(game, seed, games=2):
    for bot in ("random", "greedy"):
        for number, events in enumerate(compiled_events(game, bot, seed, games)):
            assert len(events) > 2 and events == plain_events(game, bot, seed, number)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", GAMES)
def test_seeded_games_have_identical_events(name, seed):
    game = varied(name, seed) if seed else cardlab.load(name)
    same_both_ways(game.replace(max_moves=600), seed)


@pytest.mark.parametrize(
    ("name", "deck"), [("grimy", EIGHT_COLOURS), ("grimy", OTHER_CARDS), ("run-the-gamut", MANY_PICTURES)]
)
def test_so_do_those_with_large_sets_of_cards(name, deck):
    same_both_ways(cardlab.load(name, deck=deck, hand_size=20, max_moves=400), 2**63 - 1, games=3)


WITHOUT_NUMBA = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
import cardlab
from tests.clicking import click, wait

name, file = sys.argv[1:]
course = cardlab.learn(name)
for tab in "Lessons", "Watch a game", "Practice", "Rules", "Play":
    click(course, tab)
watched = cardlab.play(cardlab.load(name, max_moves=60), seats="greedy", seed=1)
wait(watched)
watched.table.save(file)
assert cardlab.restore(file).history == watched.table.history
assert watched.table.is_over and "polars" not in sys.modules
"""


@pytest.mark.parametrize("name", GAMES)
def test_tables_lessons_practice_and_saves_need_no_numba(name, tmp_path, pytestconfig):
    command = [sys.executable, "-c", WITHOUT_NUMBA, name, tmp_path / "game.json"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
