"""Play many games in batches, on every core. Game `i` depends only on the seed and `i`."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from cardlab.basics.notices import status
from cardlab.bots.players import Player, bot_key, play_to_end
from cardlab.engine.bits import only
from cardlab.engine.chance import derive
from cardlab.engine.compiling.loops import FIRST_VALUE, LOG_WIDTH, SCRIPT, STEP, Batch, play_games, scratch
from cardlab.engine.core import NOTHING
from cardlab.engine.game import Game, ruleset_of
from cardlab.engine.options import whole
from cardlab.engine.playthrough import Playthrough
from cardlab.engine.state import Array
from cardlab.engine.table import Table

T = TypeVar("T")

BATCH_SECONDS = 0.05  # short enough for a prompt Ctrl-C, long enough to hide Python's part
MAX_WORKERS = 1024

quiet = ContextVar("quiet", default=False)
"""Set by callers that show progress of their own."""


class _Stopped(Exception):
    """The run was interrupted, and a worker gives up its game."""


@dataclass(frozen=True)
class Setup:
    """All that decides a run's games."""

    game: Game
    seats: tuple[Player, ...]
    seed: int
    bot_seed: int
    planted: tuple[int, int] = (NOTHING, 0)  # a card, and the seat whose starting cards get it
    # Search and Python bots are too slow to ask twice, and the latter may not repeat themselves.
    scripts: dict[int, Array] = field(default_factory=dict, repr=False, compare=False)

    @property
    def compiled(self) -> bool:
        return all(seat.compiled is not None for seat in self.seats)

    def table(self, index: int) -> Table:
        """One game of the run, played to its end."""
        played = self._dealt(index)
        for step in self._steps(index, lambda: None).tolist():
            played.take(step)
        return Table(self.game, played)

    def _dealt(self, index: int, *, compiled: bool = False) -> Playthrough:
        return Playthrough(ruleset_of(self.game), derive(self.seed, index), planted=self.planted, compiled=compiled)

    def _steps(self, index: int, check: Callable[[], None]) -> Array:
        if self.compiled:
            log = self.play(index, np.empty((0, 1), np.int64), np.empty(0, np.int64), only(STEP), check)
            return log[:, FIRST_VALUE]
        if index not in self.scripts:
            played = self._dealt(index, compiled=True)
            play_to_end(Table(self.game, played), self.seats, bot_key(derive(self.bot_seed, index)), check)
            self.scripts[index] = np.array(played.steps, np.int32)
        return self.scripts[index]

    def play(self, first: int, results: Array, picks: Array, wanted: int, check: Callable[[], None]) -> Array:
        """Fill `results`, a column to a game, with the `picks` of each last state. Return the `wanted` log."""
        ruleset, games = ruleset_of(self.game), range(first, first + results.shape[1])
        script = np.zeros(0, np.int32) if self.compiled else np.concatenate([self._steps(at, check) for at in games])
        bots = np.array([seat.compiled if self.compiled else SCRIPT for seat in self.seats], np.int64)
        work = scratch(ruleset.blank, 2, logging=bool(wanted))
        work.states["core"]["planted_card"], work.states["core"]["planted_seat"] = self.planted
        rows = 400 * len(games) if wanted else 0
        while True:
            log = np.zeros((rows, LOG_WIDTH), np.int32)
            batch = Batch(self.seed, self.bot_seed, first, bots, script, picks, results, wanted, log)
            rows = ruleset.compiled(play_games)(work, batch)
            if rows <= len(log):
                return log[:rows].copy()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def holding(variable: ContextVar[T], value: T) -> Iterator[None]:
    """Give a context variable a value for the length of a block."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


@contextmanager
def progress(total: int, what: str, unit: str = " games") -> Iterator[Callable[[int], Any]]:
    """A bar that appears only if the work takes a while. Bars inside it stay silent."""
    if quiet.get():
        yield lambda done: None
        return
    from tqdm import tqdm

    with holding(quiet, True):
        look: dict[str, Any] = {"desc": what, "unit": unit, "unit_scale": total > 999, "leave": False}
        with status() as stream, tqdm(total=total, delay=1.5, file=stream, **look) as bar:
            yield bar.update


def in_batches(
    setup: Setup, games: range, workers: int | None, picks: Sequence[int], wanted: int,
    take: Callable[[int, Any, Any], None],
) -> None:  # fmt: skip
    """Play the games, and hand each batch in order to `take(first game, picked numbers, events)`."""
    workers = cores() if workers is None else whole("workers", workers, 1, MAX_WORKERS)
    if any(seat.function for seat in setup.seats):
        workers = 1  # Python code holds the interpreter, and a user's may not expect threads
    stopped, picked = False, np.array(picks, np.int64)

    def check() -> None:
        if stopped:
            raise _Stopped

    def play(first: int, count: int) -> tuple[int, Any, Any, float]:
        began, out = time.perf_counter(), np.empty((len(picked), count), np.int64)
        log = setup.play(first, out, picked, wanted, check)
        return first, out, log, time.perf_counter() - began

    # The first game is played here, where Ctrl-C can interrupt a compile.
    take(*play(games.start, 1)[:3])
    start, size = games.start + 1, 1
    waiting: deque[Future[tuple[int, Any, Any, float]]] = deque()
    with progress(len(games), setup.game.title) as advance, ThreadPoolExecutor(workers) as pool:
        try:
            while start < games.stop or waiting:
                while start < games.stop and len(waiting) < 2 * workers:
                    count = min(size, -((start - games.stop) // workers))
                    waiting.append(pool.submit(play, start, count))
                    start += count
                first, out, log, seconds = waiting.popleft().result()
                take(first, out, log)
                advance(out.shape[1])
                size = max(1, int(out.shape[1] * min(50, BATCH_SECONDS / max(seconds, 1e-6))))
        finally:
            stopped = True
            pool.shutdown(cancel_futures=True)
