"""Play many games in batches, on every core. Game `i` depends only on the seed and `i`."""

import os
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import cycle, islice

import numpy as np

from cardlab.basics.notices import progress
from cardlab.basics.validation import whole
from cardlab.bots.players import Bots, Player, bot_key, bots_named, seat_players
from cardlab.bots.trained import seat_weights
from cardlab.engine.bits import only
from cardlab.engine.chance import derive
from cardlab.engine.compiling.loops import (
    FIRST_VALUE,
    LOG_WIDTH,
    SCRIPT,
    STEP,
    Batch,
    Scratch,
    play_games,
    play_on,
    scratch,
)
from cardlab.engine.core import NOTHING
from cardlab.engine.foresight import COPIES, watch_lists
from cardlab.engine.game import Game, Revision
from cardlab.engine.house_rules import blaming
from cardlab.engine.options import seed_of
from cardlab.engine.registry import as_game
from cardlab.engine.state import Array, place_of
from cardlab.engine.table import Table

BATCH_SECONDS = 0.05  # short enough for a prompt Ctrl-C, long enough to hide Python's part
MAX_WORKERS = 1024
FEW_GAMES = 2_000  # need no batches, on one core
HANDFUL = 16  # games that are not worth a thread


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
    revision: Revision = field(default=None, repr=False)  # type: ignore[assignment]

    def __post_init__(self) -> None:
        if self.revision is None:
            object.__setattr__(self, "revision", self.game.revision())

    @property
    def compiled(self) -> bool:
        return all(seat.compiled is not None for seat in self.seats)

    @cached_property
    def decided(self) -> tuple[Player, ...]:
        """The seats' bots, each knowing on which moves it looks ahead at house rules."""
        from cardlab.bots.duels import decided  # which plays setups of its own

        return tuple(decided(self.game, self.revision, seat) for seat in self.seats)

    @cached_property
    def _watched(self) -> Array:
        return watch_lists([seat.watches or () for seat in self.decided])

    @property
    def bots_named(self) -> str:
        return bots_named([seat.name for seat in self.seats])

    def table(self, index: int) -> Table:
        """One game of the run, played to its end."""
        self.game.require_revision(self.revision)
        played = Table(self.game, derive(self.seed, index), planted=self.planted)
        for step in self._steps(index, lambda: None).tolist():
            played.take(step)
        return played

    def _steps(self, index: int, check: Callable[[], None]) -> Array:
        if self.compiled:
            log = self.play(index, np.empty((0, 1), np.int64), np.empty(0, np.int64), only(STEP), check)
            return log[:, FIRST_VALUE]
        if index not in self.scripts:
            self.scripts[index] = self._script(index, check)
        return self.scripts[index]

    def _script(self, index: int, check: Callable[[], None]) -> Array:
        """Play a game that has search or a Python bot in it. Compiled code makes the moves between theirs."""
        game, key = self.game, bot_key(derive(self.bot_seed, index))
        table = Table(game, derive(self.seed, index), planted=self.planted, compiled=True)
        state = table.array
        bots = np.array([SCRIPT if seat.compiled is None or seat.watches else seat.compiled for seat in self.decided])
        script, taken, move, table.core.logging = np.zeros(64, np.int32), 0, NOTHING, False
        for seat, bot in enumerate(self.seats):
            seat_weights(table.array, seat, bot.weights)
        with blaming(game, table.array):
            go_on = game.compile(play_on, self.revision).for_types_of((state, bots, key, move, script, taken))
        while not table.is_over:
            check()
            if taken + 2 > len(script):
                script = np.resize(script, 2 * len(script))
            if (bot := self.decided[table.core.to_move]).compiled is None or bot.watches:
                move = int(bot.choose(table, key))
            try:
                taken, move = go_on((state, bots, key, move, script, taken)), NOTHING
            except Exception:
                with blaming(game, table.array):
                    raise
        return script[:taken].copy()

    def scratch(self, *, logging: bool) -> Scratch:
        work = scratch(self.game.blank, COPIES if any(seat.watches for seat in self.decided) else 2, logging=logging)
        work.states["core"]["planted_card"], work.states["core"]["planted_seat"] = self.planted
        for seat, bot in enumerate(self.seats):
            seat_weights(work.states, seat, bot.weights)
        return work

    def play(
        self, first: int, results: Array, picks: Array, wanted: int = 0,
        check: Callable[[], None] = lambda: None, work: Scratch | None = None,
    ) -> Array:  # fmt: skip
        """Fill `results`, a column to a game, with the `picks` of each last state. Return the `wanted` log."""
        games, work = range(first, first + results.shape[1]), work or self.scratch(logging=bool(wanted))
        script = np.zeros(0, np.int32) if self.compiled else np.concatenate([self._steps(at, check) for at in games])
        bots = np.array([seat.compiled if self.compiled else SCRIPT for seat in self.seats], np.int64)
        rows = 400 * len(games) if wanted else 0
        while True:
            log = np.zeros((rows, LOG_WIDTH), np.int32)
            batch = Batch(self.seed, self.bot_seed, first, bots, self._watched, script, picks, results, wanted, log)
            with blaming(self.game, work.states):
                rows = self.game.compile(play_games, self.revision)(work, batch)
            if rows <= len(log):
                return log[:rows].copy()


@dataclass(frozen=True)
class Plan:
    """Which of a setup's games to play, and on how many cores. None is all of them."""

    setup: Setup
    games: range
    workers: int | None = None

    def first(self, count: int | None) -> "Plan":
        return replace(self, games=self.games[:count])

    def under(self, game: Game) -> "Plan":
        """The same deals and bots under other rules. At a larger table the bots repeat."""
        seats = tuple(replace(seat, watches=None) for seat in islice(cycle(self.setup.seats), game.players))
        return replace(self, setup=Setup(game, seats, self.setup.seed, self.setup.bot_seed))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def workers_for(asked: int | None) -> int:
    return cores() if asked is None else whole("workers", asked, 1, MAX_WORKERS)


def in_batches(plan: Plan, picks: Sequence[int], wanted: int, take: Callable[[int, Array, Array], None]) -> None:
    """Play the games, and hand each batch in order to `take(first game, picked numbers, events)`."""
    setup, games, workers = plan.setup, plan.games, plan.workers
    setup.game.require_revision(setup.revision)
    workers = workers_for(workers)
    if any(seat.function for seat in setup.seats):
        workers = 1  # Python code holds the interpreter, and a user's may not expect threads
    stopped, places = False, np.array(picks, np.int64)

    def check() -> None:
        if stopped:
            raise _Stopped

    def play(first: int, count: int) -> tuple[int, Array, Array, float]:
        began, out = time.perf_counter(), np.empty((len(places), count), np.int64)
        log = setup.play(first, out, places, wanted, check)
        return first, out, log, time.perf_counter() - began

    # The first game is played here, where Ctrl-C can interrupt a compile.
    take(*play(games.start, 1)[:3])
    start, size = games.start + 1, 1
    waiting: deque[Future[tuple[int, Array, Array, float]]] = deque()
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


def picked(plan: Plan, *fields: tuple[str, int]) -> Array:
    """Numbers of the core at the end of each game, by field and index: a row for each, and a column for each game."""
    layout = plan.setup.game.blank.dtype
    places = [place_of(layout, "core", field) + index for field, index in fields]
    if plan.setup.compiled and len(plan.games) <= (FEW_GAMES if workers_for(plan.workers) == 1 else HANDFUL):
        out = np.empty((len(places), len(plan.games)), np.int64)
        plan.setup.play(plan.games.start, out, np.array(places, np.int64))
        return out
    parts: list[Array] = []
    in_batches(plan, places, 0, lambda _, out, __: parts.append(out))
    return np.concatenate(parts, axis=1)


def setup_of(game: Game | str, bots: Bots, seed: int, bot_seed: int | None = None) -> Setup:
    game = as_game(game)
    return Setup(game, tuple(seat_players(game, bots)), seed_of(seed), seed_of(seed if bot_seed is None else bot_seed))
