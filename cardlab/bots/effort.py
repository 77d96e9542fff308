"""How much work some games are. It is counted, not timed, so a seed gives the same figures on any machine."""

from contextvars import ContextVar
from dataclasses import replace
from functools import lru_cache

import numpy as np

from cardlab.basics.intervals import FEWEST
from cardlab.bots.batches import Plan, Setup, picked
from cardlab.bots.players import player
from cardlab.engine.game import Game

PILOT = 16  # games played to judge how much work more would be
PILOT_MOVES = 200  # looked at to judge how much work a move is
PYTHON_MOVE = 500  # the work of a move that passes through Python
MOST_GAMES = 10_000

work_share = ContextVar("work_share", default=1.0)
"""The share of its usual work that a question may take. A report of few games lowers it."""


def playout_length(game: Game, moves: float, rounds: float) -> float:
    """About how many moves the search bot imagines at a time, in a game of this length."""
    rules = game.definition.rules
    return 1 + min(rules.horizon, moves / (max(rounds, 1) if rules.round_is_horizon else 1) / 2)


@lru_cache(maxsize=32)
def move_work(game: Game) -> float:
    """The work of a compiled move, where 1 is a choice between two. It grows with the moves to be weighed."""
    greedy, offered = player(game, "greedy").blind, [2]
    for deal in range(2):
        table = game.deal(deal)
        while not table.is_over and table.core.moves < PILOT_MOVES:
            offered.append(table.core.n_legal)
            greedy.move(table, deal)
    return max(1.0, float(np.mean(offered)) / 2)


def effort(setup: Setup) -> float:
    """About how much work one game is, in simple compiled moves."""
    game, greedy = setup.game, player(setup.game, "greedy")
    quick = tuple(seat if seat.compiled is not None else greedy for seat in setup.seats)
    pilot = picked(
        Plan(replace(setup, seats=quick, scripts={}), range(PILOT), 1), ("moves", 0), ("forced", 0), ("round", 0)
    )
    moves, forced, rounds = pilot.mean(axis=1)
    if setup.compiled:
        return float(moves + 1) * move_work(game)
    playouts = (moves - forced) / game.players * sum(seat.budget or 0 for seat in setup.seats)
    return float((moves + 1) * PYTHON_MOVE + playouts * playout_length(game, moves, rounds) * move_work(game))


def round_number(games: float) -> int:
    """To one significant figure."""
    return int(float(f"{games:.1g}"))


def affordable(work: float, each: float, most: int = MOST_GAMES) -> int:
    """A round number of games that takes about this much work, if one takes `each`."""
    return min(round_number(max(min(work / each, most) * work_share.get(), FEWEST)), most)
