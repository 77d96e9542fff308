"""What each legal move is worth, judged only from what the mover can see."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cardlab.basics.english import listed
from cardlab.basics.intervals import Estimate, average
from cardlab.bots.search import weigh
from cardlab.engine.chance import derive
from cardlab.engine.core import is_mistake
from cardlab.engine.playthrough import Playthrough
from cardlab.engine.state import Array
from cardlab.engine.table import Table, playthrough_of, table_at

MOST_WORLDS = 4_000
FEWEST_WORLDS = 16
SECONDS = 0.5
MOST_REVIEWED = 40  # decisions; of a longer game, an even sample


@dataclass(frozen=True)
class Weighed:
    move: str
    chance: Estimate
    close: bool  # it may be the best


@dataclass(frozen=True)
class Advice:
    moves: list[Weighed]  # the best first
    worlds: int

    def verdict(self, named: Callable[[str], str] = str) -> str:
        close = [named(each.move) for each in self.moves if each.close]
        if len(self.moves) == 1:
            return f"There is only one legal move: {close[0]}."
        if len(close) == 1:
            return f"The best move is {close[0]}."
        shown = close if len(close) <= 4 else [*close[:3], f"{len(close) - 3} more"]
        return f"It is too close to call between {listed(shown)}."

    def sentence(self, named: Callable[[str], str] = str) -> str:
        best = self.moves[0]
        return (
            f"{self.verdict(named)} After {named(best.move)}, bots playing on won about {best.chance.brief} of "
            f"{self.worlds:,} games, with the cards that you cannot see dealt anew each time."
        )


@dataclass(frozen=True)
class TurningPoint:
    step: int
    move: str
    other: str  # the best of the other moves
    gain: Estimate  # in the chance of winning, of the move over the other


def _in_time(now: Playthrough, seconds: float, key: int) -> Array:
    """`weigh`, in as many worlds as there is time for."""
    weigh(now, 1, key)  # any compiling is not on the clock
    began, parts, worlds = time.perf_counter(), [], 0
    while worlds < FEWEST_WORLDS or (worlds < MOST_WORLDS and time.perf_counter() - began < seconds * 0.75):
        parts.append(weigh(now, max(4, worlds // 3), derive(key, worlds)))
        worlds += len(parts[-1])
    return np.concatenate(parts)


def advise(table: Table, worlds: int | None = None, key: int = 0) -> Advice:
    """Play each move out in the same re-dealt worlds: by default, half a second's worth."""
    now, moves = playthrough_of(table), table.legal_moves
    values = _in_time(now, SECONDS, key) if worlds is None else weigh(now, worlds, key)
    best, pairs = values[:, values.mean(0).argmax()], max(1, math.comb(len(moves), 2))
    weighed = [
        Weighed(move, average(its, share=True), close=average(best - its, among=pairs).low <= 0)
        for move, its in zip(moves, values.T, strict=True)
    ]
    return Advice(sorted(weighed, key=lambda each: (-each.chance.value, each.move)), len(values))


def _looked_at(table: Table, step: int, seconds: float, key: int, other: str | None = None) -> TurningPoint:
    then = table_at(table, step)
    moves, values = then.legal_moves, _in_time(playthrough_of(then), seconds, key)
    made = playthrough_of(then).legal.index(playthrough_of(table).taken[step].step)
    other = other or next(moves[at] for at in np.argsort(-values.mean(0)) if at != made)
    return TurningPoint(step, moves[made], other, average(values[:, made] - values[:, moves.index(other)]))


def turning_points(table: Table, seat: int, most: int = 3) -> list[TurningPoint]:
    """The seat's decisions that mattered most, in order.

    They are picked by a quick look and then measured afresh, so that luck in the picking does not swell them.
    """
    walker, decisions = playthrough_of(table).at(0), []
    for step, taken in enumerate(playthrough_of(table).taken):
        if taken.seat == seat and not is_mistake(taken.step) and len(walker.legal) > 1:
            decisions.append(step)
        walker.take(taken.step)
    decisions = decisions[:: 1 + len(decisions) // MOST_REVIEWED]
    looks = [_looked_at(table, step, 1.5 / len(decisions), 1) for step in decisions]
    largest = sorted(looks, key=lambda look: -abs(look.gain.value))[:most]
    return [_looked_at(table, look.step, 0.3, 2, look.other) for look in sorted(largest, key=lambda look: look.step)]
