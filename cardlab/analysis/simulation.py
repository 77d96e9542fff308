"""`simulate`: many games, as a frame with a row to each."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl

from cardlab.analysis.answer import Answer
from cardlab.analysis.batches import Setup, in_batches
from cardlab.analysis.room import analysis_of
from cardlab.basics.english import SEAT_SETS, amount, listed
from cardlab.bots.players import players
from cardlab.engine.core import VALUES
from cardlab.engine.definition import Bot, Column
from cardlab.engine.errors import BadValue, look_up
from cardlab.engine.events import word
from cardlab.engine.game import Game, definition_of, ruleset_of
from cardlab.engine.options import MAX_GAMES, seed_of, whole
from cardlab.engine.registry import as_game
from cardlab.engine.state import place_of
from cardlab.engine.table import Table
from cardlab.files.reading import as_path
from cardlab.files.writing import replacing, write_failure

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
# Polars sums a column in its own type, so those that reach billions are wide.
_TYPES = {"outcome": np.uint8, "winners": np.uint8, "moves": np.int64, "turns": np.int64}


class Run:
    """The result of `simulate`."""

    def __init__(self, setup: Setup, indices: range, workers: int | None = None) -> None:
        self._setup, self._indices, self._workers = setup, indices, workers
        self._games = _play(setup, indices, workers)

    @property
    def game(self) -> Game:
        return self._setup.game

    @property
    def bots(self) -> list[str]:
        """Each seat's bot, by name."""
        return [seat.name for seat in self._setup.seats]

    @property
    def seed(self) -> int:
        return self._setup.seed

    @property
    def games(self) -> pl.DataFrame:
        """A row for each game."""
        return self._games

    def replay(self, game: int) -> Table:
        """That very game, as a finished table."""
        return self._setup.table(whole("The game's number", game, self._indices[0], self._indices[-1]))

    def events(self, *kinds: str, games: int | None = None) -> pl.DataFrame:
        """A row for each event of these kinds, hidden details too, in all the games or the first so many."""
        definition = definition_of(self.game)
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
            **{name: _labelled(value, ruleset_of(self.game).labels.get(name)) for name, value in details.items()},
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
        return look_up(f"{self.game.title} question", question, analysis_of(self.game).questions)(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `games` as Parquet or CSV, by the file's ending. A failed write leaves the old file."""
        save_frame(self.games, path)

    def __repr__(self) -> str:
        return f"<{self._described()}>"

    def _described(self) -> str:
        bots = f"{self.bots[0]} bots" if len(set(self.bots)) == 1 else f"the bots {listed(self.bots)}"
        return f"{amount(self.games.height, 'game')} of {self.game.title} between {bots}, seed {self.seed}"

    def _varied(self, games: int | None = None, **options: Any) -> "Run":
        """The same deals and bots under other options, for all the games or the first so many."""
        game, seats = self.game.replace(**options), self._setup.seats
        seats = tuple(seats[seat % len(seats)] for seat in range(game.players))
        return Run(Setup(game, seats, self.seed, self._setup.bot_seed), self._indices[:games], self._workers)

    def _log(self, kinds: Iterable[int], games: int | None) -> pl.DataFrame:
        """Events are not stored: the games are played again, with the wanted kinds logged."""
        indices = self._indices[: None if games is None else whole("games", games, 1, MAX_GAMES)]
        parts: list[Any] = []
        wanted = sum(1 << kind for kind in kinds)
        in_batches(self._setup, indices, self._workers, (), wanted, lambda _, __, log: parts.append(log))
        names = ["game", "move", "kind", "rule", "seat", *(f"value_{at}" for at in range(VALUES))]
        return pl.from_numpy(np.concatenate(parts), names, orient="row")


def _labelled(codes: pl.Expr, labels: Any) -> pl.Expr:
    return codes.replace_strict(labels, default=None) if labels else codes


def _play(setup: Setup, indices: range, workers: int | None) -> pl.DataFrame:
    columns = {**COMMON, **definition_of(setup.game).columns}
    layout = ruleset_of(setup.game).blank.dtype

    def pick(field: str, index: int) -> int:
        return place_of(layout, "core", field) + index

    picks = {name: pick(each.field, each.index) for name, each in columns.items()}
    picks |= {f"has {name}": pick("tally", each.only_if) for name, each in columns.items() if each.only_if is not None}
    data = {name: np.empty(len(indices), _TYPES.get(name, np.int32)) for name in picks}

    def take(first: int, out: Any, _: Any) -> None:
        start = first - indices.start
        for values, batch in zip(data.values(), out, strict=True):
            values[start : start + len(batch)] = batch

    in_batches(setup, indices, workers, list(picks.values()), 0, take)

    def finished(name: str, column: Column) -> pl.Series:
        values = pl.Series(name, data.pop(name))
        if name == "outcome":
            return pl.Series(name, OUTCOME.categories, OUTCOME).gather(values - 1)
        if name == "winners":
            return _WINNERS.gather(values)
        if column.only_if is not None:
            values = values.set(pl.Series(data.pop(f"has {name}") == 0), None)
        return pl.Series(name, column.labels, pl.Enum(column.labels)).gather(values) if column.labels else values

    number = pl.Series("game", np.arange(indices.start, indices.stop, dtype=np.int32))
    return pl.DataFrame([number, *(finished(name, column) for name, column in columns.items())])


def frame_format(path: str | os.PathLike[str]) -> str:
    """Either "parquet" or "csv", by a file's ending."""
    return look_up("kind of file", as_path(path).suffix, {".parquet": "parquet", ".csv": "csv"})


def save_frame(frame: pl.DataFrame, path: str | os.PathLike[str]) -> None:
    kind = frame_format(path)
    with replacing(path) as temporary:
        if kind == "parquet":
            try:
                frame.write_parquet(temporary)
            except pl.exceptions.ComputeError as error:
                raise write_failure(path, error) from None
            return
        lists = pl.selectors.list().cast(pl.List(pl.String)).list.join(" ")
        # A spreadsheet would run text that begins like a formula.
        text = (pl.selectors.string() | pl.selectors.enum()).cast(pl.String).str.replace(r"^(\s*[=+\-@])", "'$1")
        frame.with_columns(text).with_columns(lists).write_csv(temporary)


def setup_of(game: Game | str, bots: Bot | Sequence[Bot], seed: int, bot_seed: int | None = None) -> Setup:
    game = as_game(game)
    return Setup(game, tuple(players(game, bots)), seed_of(seed), seed_of(seed if bot_seed is None else bot_seed))


def simulate(
    game: Game | str,
    games: int = 10_000,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Run:
    """Play many games between bots, on every core unless `workers` says otherwise.

    `bots` is one bot or one for each seat: "random", "greedy", "search", "search:BUDGET", or a
    function of a view, the legal moves and a NumPy generator.
    """
    return Run(setup_of(game, bots, seed), range(whole("games", games, 1, MAX_GAMES)), workers)
