"""What if I vary these? Every combination in a grid, on the same deals."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Self

import polars as pl

import cardlab
from cardlab.basics.english import amount, capital, figure, points
from cardlab.basics.errors import BadFile, BadValue, look_up, warn
from cardlab.basics.intervals import FEWEST, ROUNDING, apart, critical
from cardlab.basics.notices import holding, progress, quiet
from cardlab.basics.validation import whole
from cardlab.bots.batches import MAX_WORKERS, Plan, Setup
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.compiling.fingerprint import fingerprint
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES
from cardlab.engine.registry import as_game
from cardlab.files.reading import AnyPath, as_path
from cardlab.lab.answer import TOO_FEW, Answer, Claim, Nothing, Result, Tabled, Words
from cardlab.lab.grid import Cell, cells, described, value_in_words
from cardlab.lab.measures import GAMES, label, metric_names, own_metrics, summary
from cardlab.lab.own_metrics import OwnMetrics
from cardlab.lab.run import run_of, save_frame
from cardlab.lab.stats import by_key, in_row, metrics_frame

MOST_LINES = 8
MOST_DOTS = 24
_PART = {"metric": pl.String, "value": pl.Float64, "low": pl.Float64, "high": pl.Float64}


@dataclass(frozen=True)
class Swept:
    """Every metric for every combination."""

    frame: pl.DataFrame
    shares: Mapping[str, bool]  # by metric
    basis: str

    @classmethod
    def of(cls, spread: Sequence[Cell], parts: Sequence[pl.DataFrame], games: int, shares: Mapping[str, bool]) -> Self:
        """From each combination's metrics."""
        labels = pl.DataFrame([cell.labels for cell in spread], infer_schema_length=None).with_columns(games=games)
        order = [at for at, part in enumerate(parts) for _ in range(part.height)]
        who = "" if "bots" in labels.columns else f" between {spread[0].setup.bots_named}"
        basis = f"{amount(len(spread), 'combination')} had {amount(games, 'game')} each{who}, on the same deals."
        return cls(labels[order].hstack(pl.concat(parts)), shares, basis)

    @property
    def axes(self) -> list[str]:
        return self.frame.columns[: self.frame.columns.index("games")]

    def about(self, metric: str) -> Result:
        name = look_up("metric", metric, {each: each for each in self.shares})
        if (rows := self.frame.filter(metric=name)).is_empty():
            return Nothing(rows, f"{self.basis} No game had a value for {label(name)}.")
        return Variation(rows, name, self)


@dataclass(frozen=True)
class Sweep(Answer):
    """The answer of `sweep`. Its frame has a row for each combination and metric."""

    swept: Swept = field(repr=False, kw_only=True)

    @property
    def metrics(self) -> list[str]:
        return self.frame["metric"].unique(maintain_order=True).to_list()

    def answer(self, metric: str) -> Answer:
        """The rows, sentence and chart of one metric."""
        return self.swept.about(metric).answer()


def _named(rows: pl.DataFrame, axes: Sequence[str]) -> pl.Series:
    return pl.Series([described(row) for row in rows.select(axes).iter_rows(named=True)])


@dataclass(frozen=True)
class Variation(Tabled):
    """How one metric varies."""

    metric: str
    swept: Swept

    @property
    def share(self) -> bool:
        return self.swept.shares[self.metric]

    def describe(self) -> Words:
        headline, verdict = self._verdict()
        capped = self.swept.frame.filter(pl.col("value") > 0, metric="capped")["value"].to_numpy()
        if len(capped) and self.metric != "capped":
            worst = figure(capped.max(), percent=True)
            verdict += f" In {amount(len(capped), 'combination')} the limit stopped some games, at most {worst}."
        return Words(headline, f"{self.swept.basis} {verdict}")

    def claims(self) -> dict[str, Claim]:
        """How each combination differs from the first."""
        (base, first), *others = by_key(
            self.rows.with_columns(_cell=_named(self.rows, self.swept.axes)), "_cell", share=self.share
        ).items()
        gaps = {
            f"{label(self.metric)} with {cell}, less with {base}": apart(its, first, len(others))
            for cell, its in others
        }
        return {what: Claim(gap, 0) for what, gap in sorted(gaps.items(), key=lambda each: -abs(each[1].value))}

    def _verdict(self) -> Words:
        rows, name, games = self.rows.sort("value", maintain_order=True), label(self.metric), self.rows["games"][0]
        found = [in_row(row, share=self.share) for row in rows.iter_rows(named=True)]
        least, most, where = found[0], found[-1], _named(rows, self.swept.axes)
        if len(found) == 1:
            return Words(f"{capital(name)}: {least.brief}", f"{capital(name)}: {least} with {where[0]}.")
        if games < FEWEST:
            return Words(TOO_FEW.headline, f"That is too few to tell whether they differ in {name}.")
        wider = float(critical(games, len(found)) / critical(games))  # so that they hold for every row at once
        lows = [each.value - wider * (each.value - each.low) for each in found]
        highs = [each.value + wider * (each.high - each.value) for each in found]
        if max(lows) <= min(highs) + ROUNDING:
            gap, headline = max(highs) - min(lows), f"No difference found in {name}"
            return Words(headline, f"{headline}: any is at most {points(min(gap, 1)) if self.share else figure(gap)}.")
        ends = f"{least.brief} to {most.brief}"
        if len(self.swept.axes) == 1:
            ends = f"{least.brief} with {where[0]} to {most.brief} with {where[-1]}"
        return Words(
            f"{capital(name)}: from {ends}",
            f"The range in {name} is more than chance explains: from {least} with {where[0]}, to {most} with "
            f"{where[-1]}.",
        )

    def plot(self, headline: str) -> Plot:
        rows, axes = self.rows, self.swept.axes
        varying = [name for name in axes if rows[name].n_unique() > 1] or axes[:1]
        up = capital(label(self.metric)) + ("" if self.share else " (mean per game)")
        plot = partial(Plot, title=headline, y="value", y_title=up, percent=self.share)
        if numeric := [name for name in varying if rows.schema[name].is_numeric() and not rows[name].has_nulls()]:
            across = max(numeric, key=lambda name: rows[name].n_unique())
            others = [name for name in varying if name != across]
            if not others or rows.n_unique(others) <= MOST_LINES:
                data = rows.with_columns(_line=_named(rows, others)) if others else rows
                return plot(
                    "lines", x=across, x_title=capital(label(across)), series="_line" if others else None,
                    subtitle="With 95% intervals.", data=data.sort(across, maintain_order=True),
                )  # fmt: skip
        if len(varying) == 2 and rows.height > MOST_DOTS:
            x, y = varying
            return plot(
                "heat", x=x, y=y, x_title=capital(label(x)), y_title=capital(label(y)), value="value",
                subtitle=f"{up}. Point at a cell for its 95% interval.",
                data=rows.with_columns(pl.Series(name, list(map(value_in_words, rows[name]))) for name in varying),
            )  # fmt: skip
        data, note = rows.with_columns(_cell=_named(rows, varying)), ""
        if rows.height > MOST_DOTS:
            ranked, half = data.sort("value", descending=True), MOST_DOTS // 2
            data = pl.concat([ranked.head(half), ranked.tail(half)])
            note = f"The highest and lowest {half} of {rows.height}. Lines show 95% intervals."
        return plot("dots", x="_cell", subtitle=note, data=data)


def _part(setup: Setup, games: int, workers: int | None, own: OwnMetrics) -> pl.DataFrame:
    with holding(quiet, True):
        return metrics_frame(summary(run_of(Plan(setup, range(games), workers)), own=own))


def _file_name(setup: Setup, games: int, own: OwnMetrics) -> str | None:
    """None if an edit to the game or to a bot could go unnoticed."""
    game = setup.game
    table = game.functions, game.blank, game.options, dict(game.definition.columns)
    metrics = list(metric_names(setup.game, own)), [metric.identity for metric in own.values()]
    digest = fingerprint(cardlab.__version__, table, setup.seats, setup.seed, games, metrics)
    return digest and f"{setup.game.name}-{digest}.parquet"


def _files(folder: AnyPath, setups: list[Setup], games: int, own: OwnMetrics) -> dict[int, Path]:
    home = as_path(folder)
    with suppress(OSError):  # the first part that cannot be saved will say so
        home.mkdir(parents=True, exist_ok=True)
    return {at: home / name for at, setup in enumerate(setups) if (name := _file_name(setup, games, own))}


def _keep(part: pl.DataFrame, file: Path) -> None:
    try:
        save_frame(part, file)
    except BadFile:
        warn(f"Nothing can be saved in {file.parent}, so this sweep could not be resumed. Its results are the same.")


def _played(
    todo: Mapping[int, Setup], games: int, workers: int | None, executor: Executor | None, own: OwnMetrics
) -> Iterator[tuple[int, pl.DataFrame]]:
    if executor is None:
        yield from ((at, _part(setup, games, workers, own)) for at, setup in todo.items())
        return
    futures = {executor.submit(_part, setup, games, workers or 1, dict(own)): at for at, setup in todo.items()}
    try:
        yield from ((futures[future], future.result()) for future in as_completed(futures))
    finally:
        for future in futures:
            future.cancel()


def sweep(
    game: Game | str,
    grid: Mapping[str, Any],
    *,
    metric: str | None = None,
    games: int = GAMES,
    bots: Bots = "greedy",
    seed: int = 0,
    workers: int | None = None,
    folder: AnyPath | None = None,
    executor: Executor | None = None,
    metrics: Mapping[str, pl.Expr] | None = None,
) -> Sweep:
    """Every metric for every combination in `grid`, which lists values for options, "deck" and "bots".

    `metrics` adds your own, as in `compare`. The sentence and chart are of `metric`: by default the first of your
    own, or else the turns. Each finished combination is saved in `folder`, if one is
    given, and is not played again. With an `executor`, each combination is a task of its own.
    """
    spread, games = cells(as_game(game), grid, bots, seed), whole("games", games, 1, MAX_GAMES)
    workers = None if workers is None else whole("workers", workers, 1, MAX_WORKERS)
    if executor is not None and not isinstance(executor, Executor):
        raise BadValue(f"Expected a concurrent.futures executor, such as client.get_executor(), not {executor!r:.60}.")
    setups = [cell.setup for cell in spread]
    own = own_metrics(metrics, [setups[0].game, setups[-1].game])
    shares = {name: share for setup in setups for name, share in metric_names(setup.game, own).items()}
    metric = next(iter(own), "turns") if metric is None else metric
    metric = look_up("metric", metric, {name: name for name in shares})
    files, parts = {} if folder is None else _files(folder, setups, games, own), {}
    for at, file in files.items():
        with suppress(OSError, pl.exceptions.PolarsError):  # a part that is missing or damaged is played again
            if (saved := pl.read_parquet(file.read_bytes())).schema == _PART:
                parts[at] = saved
    todo = {at: setup for at, setup in enumerate(setups) if at not in parts}
    with progress(len(todo), f"{setups[0].game.title} sweep", " combinations") as advance:
        for at, part in _played(todo, games, workers, executor, own):
            if at in files:
                _keep(part, files[at])
            parts[at] = part
            advance(1)
    swept = Swept.of(spread, [parts[at] for at in range(len(spread))], games, shares)
    return Sweep(swept.frame, *swept.about(metric).parts()[1:], swept=swept)
