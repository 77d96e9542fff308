"""A seat's chance of winning through a game, judged from what that seat knew."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from cardlab.basics.intervals import Estimate, average
from cardlab.bots.batches import cores
from cardlab.bots.effort import move_work, playout_length
from cardlab.bots.search import prospects, share_of_win
from cardlab.engine.table import Table

WORK = 10_000_000  # in simple compiled moves, for all the points of a game together


@dataclass(frozen=True)
class Chance:
    step: int
    seat: int
    chance: Estimate


def stops_in(table: Table, points: int) -> list[int]:
    """Up to so many evenly spaced steps. Nothing can be judged where a limit has stopped the game."""
    steps = len(table.taken)
    last = steps - 1 if table.outcome == "capped" else steps
    return [int(stop) for stop in np.unique(np.linspace(0, last, points).round())]


def usual_worlds(table: Table, judgements: int) -> int:
    """As many re-deals for each judgement as take about a second in all."""
    game = table.game
    each = judgements * playout_length(game, max(len(table.taken), 50), table.core.round) * move_work(game)
    return int(np.clip(WORK / each, 32, 2_000))


def _judged(table: Table, seat: int, worlds: int, key: int) -> Chance:
    if not table.is_over:
        return Chance(len(table.taken), seat, average(prospects(table, seat, worlds, key), share=True))
    share = share_of_win(table.core, seat)
    return Chance(len(table.taken), seat, Estimate(share, share, share, share=True))


def chances(table: Table, seats: Sequence[int], stops: Sequence[int], worlds: int, key: int = 0) -> list[Chance]:
    """Each seat's chance at each stop, seat by seat."""
    positions = [table.at(stop) for stop in stops]
    first, *rest = [(table, seat, worlds, key) for seat in seats for table in positions]
    found = [_judged(*first)]  # here, where Ctrl-C can interrupt a compile
    with ThreadPoolExecutor(cores()) as pool:
        return found + list(pool.map(lambda task: _judged(*task), rest))
