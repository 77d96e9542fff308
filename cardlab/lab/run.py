"""`simulate`: many games, as a frame with a row to each."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from cardlab.basics.english import SEAT_SETS, amount
from cardlab.basics.errors import BadValue, CardlabError, look_up
from cardlab.basics.intervals import FEWEST
from cardlab.basics.validation import whole
from cardlab.bots.batches import Plan, in_batches, setup_of
from cardlab.bots.players import Bots, bots_named
from cardlab.engine.bits import only
from cardlab.engine.core import VALUES
from cardlab.engine.definition import Column
from cardlab.engine.events import word
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES
from cardlab.engine.state import Array, place_of
from cardlab.engine.table import Table
from cardlab.lab import wording
from cardlab.lab.analysis import analysis_of
from cardlab.lab.answer import Answer, unjudged
from cardlab.lab.unfired import unfired_in

OUTCOME = pl.Enum(["won", "drawn", "capped"])
_WINNERS = pl.Series("winners", list(SEAT_SETS.values()), pl.List(pl.Int8))
COMMON = {
    "outcome": Column("Won, drawn, or capped by a limit", "outcome", 0),
    "winners": Column("The seats that won", "winners", 0),
    "moves": Column("Decisions, forced ones too", "moves", 0),
    "turns": Column("Turns taken", "turns", 0),
    "rounds": Column("Rounds dealt", "round", 0),
    "forced": Column("Decisions with only one legal move", "forced", 0),
}
_NARROW = {"outcome": np.uint8, "winners": np.uint8}
USUAL_GAMES = 10_000
MOST_WIDE = 1_000_000  # games. A larger run saves memory: a column has 32 bits if its sum fits in them
Result = TypeVar("Result")


class Run:
    """The result of `simulate`."""

    def __init__(self, plan: Plan, games: pl.DataFrame) -> None:
        self.plan, self._games = plan, games

    @property
    def game(self) -> Game:
        """The game that was played."""
        return self.plan.setup.game

    @property
    def bots(self) -> list[str]:
        """Each seat's bot, by name."""
        return [seat.name for seat in self.plan.setup.seats]

    @property
    def looks_ahead(self) -> list[bool]:
        """Whether each seat's bot weighed what the house rules do."""
        return [bool(seat.watches) and seat.compiled is not None for seat in self.plan.setup.decided]

    @property
    def seed(self) -> int:
        """The seed of its deals."""
        return self.plan.setup.seed

    @property
    def games(self) -> pl.DataFrame:
        """A row for each game."""
        return self._games

    def replay(self, game: int) -> Table:
        """That very game, as a finished table."""
        number = whole("The game's number", game, self.plan.games[0], self.plan.games[-1])
        core = (table := self.plan.setup.table(number)).core
        _require_same(self, number, np.array([[core.outcome], [core.winners], [core.moves], [core.turns]]))
        return table

    def events(self, *kinds: str, games: int | None = None) -> pl.DataFrame:
        """A row for each event of these kinds, hidden details too, in all the games or the first so many."""
        definition = self.game.definition
        known = {word(kind): kind for kind in definition.events}
        if not kinds:
            raise BadValue(f"Name the kinds of event that you want: {', '.join(known)}.")
        chosen = list(dict.fromkeys(look_up("kind of event", kind, known) for kind in kinds))
        log = self._log(chosen, games)
        details: dict[str, Any] = {}
        for kind in chosen:
            for at, name in enumerate(definition.events[kind].fields):
                details[name] = pl.when(pl.col("kind") == int(kind)).then(f"value_{at}").otherwise(details.get(name))
        return log.select(
            "game",
            "move",
            _labelled(pl.col("kind"), {int(kind): word(kind) for kind in chosen}),
            _labelled(pl.col("rule"), {int(rule): word(rule) for rule in definition.Rule}),
            pl.when(pl.col("seat") >= 0).then("seat"),
            **{name: _labelled(value, self.game.labels.get(name)) for name, value in details.items()},
        )

    def frame(self, name: str, *, games: int | None = None) -> pl.DataFrame:
        """One of the game's own frames, such as Grimy's "chains" or GridGrind's "fights"."""
        return look_up(f"{self.game.title} frame", name, analysis_of(self.game).frames)(self, games)

    @property
    def questions(self) -> list[str]:
        """The names of the game's own charts."""
        return list(analysis_of(self.game).questions)

    def answer(self, question: str) -> Answer:
        """One of the game's own charts, with its frame and sentence. Some play further games."""
        found = look_up(f"{self.game.title} question", question, analysis_of(self.game).questions)(self)
        capped = capped_share(self)
        if found.status == "ok" and (note := wording.unwon(capped)):
            found = replace(found, sentence=wording.opened_with(wording.full_stop(note), found.sentence))
        is_whole = (pl.col("outcome") != "capped") | (pl.col("moves") < self.game.options["max_moves"])
        if found.status == "ok" and self.games.filter(is_whole).height < FEWEST:
            found = unjudged(found, found.sentence)
        return replace(found, unfired=unfired(self), capped=capped)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `games` as Parquet or CSV, by the file's ending. A failed write leaves the old file.

        `cardlab.restore` makes a run of a Parquet file again.
        """
        from cardlab.lab.saved_runs import write_run

        write_run(self, path)

    def __repr__(self) -> str:
        return f"<{in_brief(self)}>"

    def _log(self, kinds: Iterable[int], games: int | None) -> pl.DataFrame:
        """Events are not stored: the games are played again, with the wanted kinds logged."""
        count = None if games is None else whole("games", games, 1, MAX_GAMES)
        parts: list[Array] = []
        play_again(self, count, sum(map(only, kinds)), lambda _, log: parts.append(log))
        names = ["game", "move", "kind", "rule", "seat", *(f"value_{at}" for at in range(VALUES))]
        return widened(pl.from_numpy(np.concatenate(parts), names, orient="row"))


def _require_same(run: Run, first: int, ends: Array) -> None:
    """Hold games that were played again against their rows. `ends` has their outcomes, winners, moves and turns."""
    rows = run.games.slice(first - run.plan.games.start, ends.shape[1])
    outcomes = rows["outcome"].to_physical() + 1
    winners = rows["winners"].list.eval(2 ** pl.element().cast(int)).list.sum()
    if (differs := (np.array([outcomes, winners, rows["moves"], rows["turns"]]) != ends).any(axis=0)).any():
        raise CardlabError(
            f"Game {first + differs.argmax()} does not play as its row says. "
            "The rules, a bot or the row have changed since it was first played."
        )


def play_again(run: Run, count: int | None, wanted: int, take: Callable[[range, Array], None]) -> None:
    """Play a run's first games again, and hand `take` the numbers of each batch's games and its `wanted` log."""
    layout = run.game.blank.dtype

    def checked(first: int, ends: Array, log: Array) -> None:
        _require_same(run, first, ends)
        take(range(first, first + ends.shape[1]), log)

    picks = [place_of(layout, "core", field) for field in ("outcome", "winners", "moves", "turns")]
    in_batches(run.plan.first(count), picks, wanted, checked)


def unfired(*runs: Run) -> frozenset[str]:
    """The columns of the house rules that fired in none of these runs."""
    return unfired_in((run.game for run in runs), *(run.games for run in runs))


def capped_share(run: Run) -> float:
    return int((run.games["outcome"] == "capped").sum()) / run.games.height


def games_within(run: Run, moves: float) -> int:
    """How many of a run's first games take no more than so many moves together. It is at least one."""
    return max(int((run.games["moves"].cum_sum() <= moves).sum()), 1)


def once_per_run(work: Callable[[Run], Result]) -> Callable[[Run], Result]:
    """Keep a function's result for as long as its run lives."""
    results = WeakKeyDictionary[Run, Result]()

    def kept(run: Run) -> Result:
        if run not in results:
            results[run] = work(run)
        return results[run]

    return kept


def _labelled(codes: pl.Expr, labels: Any) -> pl.Expr:
    return codes.replace_strict(labels, default=None) if labels else codes


def _safe_to_sum(values: Array) -> Array:
    """Polars sums a column of 32 bits in 32 bits, and wraps round in silence."""
    if values.dtype != np.int32:
        return values
    parts = (np.abs(part).sum(dtype=np.int64) for part in np.array_split(values, 64))  # so as to need little memory
    return values.astype(np.int64) if sum(parts) > np.iinfo(np.int32).max else values


def _play(plan: Plan) -> pl.DataFrame:
    game, indices = plan.setup.game, plan.games
    own = game.definition.columns
    scores = {f"score_{seat}": Column.score(seat, f"Seat {seat}'s score") for seat, *_ in game.teams}
    columns = {**COMMON, **own, **{name: column for name, column in scores.items() if name not in own}}

    def pick(field: str, index: int) -> int:
        return place_of(game.blank.dtype, "core", field) + index

    picks = {name: pick(each.field, each.index) for name, each in columns.items()}
    picks |= {f"has {name}": pick("tally", each.only_if) for name, each in columns.items() if each.only_if is not None}
    usual = np.int64 if len(indices) <= MOST_WIDE else np.int32
    data = {name: np.zeros(len(indices), _NARROW.get(name, usual)) for name in picks}

    def take(first: int, out: Array, _: Array) -> None:
        start = first - indices.start
        for values, batch in zip(data.values(), out, strict=True):
            if batch.any():  # zeros that are never written take no memory
                values[start : start + len(batch)] = batch

    in_batches(plan, list(picks.values()), 0, take)

    def finished(name: str, column: Column) -> pl.Series:
        values = pl.Series(name, _safe_to_sum(data.pop(name)))
        if name == "outcome":
            return pl.Series(name, OUTCOME.categories, OUTCOME).gather(values - 1)
        if name == "winners":
            return _WINNERS.gather(values)
        if column.only_if is not None:
            values = values.set(pl.Series(data.pop(f"has {name}") == 0), None)
        return pl.Series(name, column.labels, pl.Enum(column.labels)).gather(values) if column.labels else values

    made = [finished(name, column) for name, column in columns.items()]
    games = pl.DataFrame([pl.Series("game", np.arange(indices.start, indices.stop, dtype=usual)), *made])
    return widened(games) if len(indices) <= MOST_WIDE else games


def widened(frame: pl.DataFrame) -> pl.DataFrame:
    """With 64 bits for every whole number, since Polars calculates in a column's own type."""
    return frame.cast({pl.selectors.integer(): pl.Int64, pl.selectors.list(pl.selectors.integer()): pl.List(pl.Int64)})


def run_of(plan: Plan) -> Run:
    return Run(plan, _play(plan))


def varied(run: Run, games: int | None = None, **options: Any) -> Run:
    """The same deals and bots under other options, for all the games or the first so many."""
    plan, game = run.plan.first(games), run.game.adjusted(options)
    return resized(run, len(plan.games)) if game == run.game else run_of(plan.under(game))


def resized(run: Run, count: int) -> Run:
    """The same run with fewer games or more. None is played twice."""
    plan = run.plan
    wanted = replace(plan, games=range(plan.games.start, plan.games.start + count))
    if count <= run.games.height:
        return Run(wanted, run.games.head(count))
    more = _play(replace(plan, games=wanted.games[run.games.height :]))
    return Run(wanted, pl.concat([run.games, more], how="diagonal_relaxed", rechunk=True))


def in_brief(run: Run) -> str:
    return f"{amount(run.games.height, 'game')} of {run.game.title} between {bots_named(run.bots)}, seed {run.seed}"


def simulate(
    game: Game | str,
    games: int = USUAL_GAMES,
    bots: Bots = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Run:
    """Play many games between bots, on every core unless `workers` says otherwise.

    `bots` is one bot or one for each seat: "random", "greedy", "expert", "search", "search:BUDGET", a trained
    bot or its file, or a function of a view, the legal moves and a NumPy generator.
    """
    return run_of(Plan(setup_of(game, bots, seed), range(whole("games", games, 1, MAX_GAMES)), workers))
