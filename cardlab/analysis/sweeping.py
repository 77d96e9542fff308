"""What if I vary these? Every combination in a grid, on the same deals."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

import cardlab
from cardlab.analysis.answer import Answer, Plot
from cardlab.analysis.batches import MAX_WORKERS, Setup, holding, progress, quiet
from cardlab.analysis.grid import cells, described, value_in_words
from cardlab.analysis.measures import GAMES, bots_named, label, metric_names, summary
from cardlab.analysis.simulation import Run, save_frame
from cardlab.analysis.stats import FEWEST, critical, figure, points, with_interval
from cardlab.basics.english import amount
from cardlab.engine.compiling.fingerprint import fingerprint
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadFile, BadValue, look_up
from cardlab.engine.game import Game, ruleset_of
from cardlab.engine.options import MAX_GAMES, whole
from cardlab.engine.registry import as_game
from cardlab.files.reading import AnyPath, as_path

MOST_LINES = 8
MOST_DOTS = 24
_PART = {"metric": pl.String, "value": pl.Float64, "low": pl.Float64, "high": pl.Float64}


@dataclass(frozen=True)
class Sweep(Answer):
    """The answer of `sweep`. Its frame has a row for each combination and metric."""

    _shares: Mapping[str, bool] = field(repr=False)
    _basis: str = field(repr=False)

    @property
    def metrics(self) -> list[str]:
        return self.frame["metric"].unique(maintain_order=True).to_list()

    def answer(self, metric: str) -> Answer:
        """The rows, sentence and chart of one metric."""
        name = look_up("metric", metric, {each: each for each in self._shares})
        return _about(self.frame, name, self._shares[name], self._basis)


def _words(rows: pl.DataFrame, axes: Sequence[str]) -> pl.Series:
    return pl.Series([described(row) for row in rows.select(axes).iter_rows(named=True)])


def _plot(rows: pl.DataFrame, axes: list[str], title: str, metric: str, share: bool) -> Plot:
    varied = [name for name in axes if rows[name].n_unique() > 1] or axes[:1]
    numeric = [name for name in varied if rows.schema[name].is_numeric() and not rows[name].has_nulls()]
    up = label(metric).capitalize() + ("" if share else " (mean per game)")
    common: dict[str, Any] = {"title": title, "percent": share, "y_title": up}
    if numeric:
        across = max(numeric, key=lambda name: rows[name].n_unique())
        others = [name for name in varied if name != across]
        if not others or rows.n_unique(others) <= MOST_LINES:
            data = (rows.with_columns(_line=_words(rows, others)) if others else rows).sort(across, maintain_order=True)
            named: dict[str, Any] = {"x_title": label(across).capitalize(), "series": "_line" if others else None}
            return Plot("lines", x=across, y="value", subtitle="With 95% intervals.", data=data, **named, **common)
    if len(varied) == 2 and rows.height > MOST_DOTS:
        data = rows.with_columns(pl.Series(name, list(map(value_in_words, rows[name]))) for name in varied)
        x, y = (label(name).capitalize() for name in varied)
        note = f"{up}. Point at a cell for its 95% interval."
        return Plot("heat", title, varied[0], varied[1], x, y, value="value", percent=share, subtitle=note, data=data)
    data, note = rows.with_columns(_cell=_words(rows, varied)), ""
    if rows.height > MOST_DOTS:
        ranked, half = data.sort("value", descending=True), MOST_DOTS // 2
        data = pl.concat([ranked.head(half), ranked.tail(half)])
        note = f"The highest and lowest {half} of {rows.height}. Lines show 95% intervals."
    return Plot("dots", x="_cell", y="value", subtitle=note, data=data, **common)


def _about(frame: pl.DataFrame, metric: str, share: bool, basis: str) -> Answer:
    rows, axes = frame.filter(pl.col("metric") == metric), frame.columns[: frame.columns.index("games")]
    name = label(metric)
    if rows.is_empty():
        return Answer(rows, f"{basis} No game had a value for {name}.", None)
    least, most = (rows.sort("value", maintain_order=True).row(at, named=True) for at in (0, -1))

    def told(row: dict[str, Any]) -> str:
        return f"{with_interval(row, percent=share)} with {described({axis: row[axis] for axis in axes})}"

    # Intervals wide enough to hold for every row at once.
    wider, value = float(critical(least["games"], rows.height) / critical(least["games"])), pl.col("value")
    lows, highs = rows.select(*((value + wider * (pl.col(end) - value)).alias(end) for end in ("low", "high")))
    if rows.height == 1:
        title = f"{name.capitalize()}: {figure(least['value'], percent=share)}"
        verdict = f"{name.capitalize()}: {told(least)}."
    elif least["games"] < FEWEST:
        title, verdict = "Too few games to tell", f"That is too few to tell whether they differ in {name}."
    elif lows.to_numpy().max() > highs.to_numpy().min() + 1e-9:
        ends = [
            figure(row["value"], percent=share) + f" with {described({axes[0]: row[axes[0]]})}" * (len(axes) == 1)
            for row in (least, most)
        ]
        title = f"{name.capitalize()}: from {' to '.join(ends)}"
        verdict = f"The range in {name} is more than chance explains: from {told(least)}, to {told(most)}."
    else:
        gap = highs.to_numpy().max() - lows.to_numpy().min()
        title = f"No difference found in {name}"
        verdict = f"{title}: any is at most {points(min(gap, 1)) if share else figure(gap)}."
    capped = frame.filter(pl.col("metric") == "capped", value > 0)
    if capped.height and metric != "capped":
        worst = figure(capped["value"].to_numpy().max(), percent=True)
        verdict += f" In {amount(capped.height, 'combination')} the limit stopped some games, at most {worst}."
    return Answer(rows, f"{basis} {verdict}", _plot(rows, axes, title, metric, share))


def _part(setup: Setup, games: int, workers: int | None) -> pl.DataFrame:
    with holding(quiet, True):
        return summary(Run(setup, range(games), workers))


def _file_name(setup: Setup, games: int) -> str | None:
    """None if an edit to the game or to a bot could go unnoticed."""
    ruleset = ruleset_of(setup.game)
    table = ruleset.rules, ruleset.blank, setup.game.options, dict(ruleset.definition.columns)
    digest = fingerprint(cardlab.__version__, table, setup.seats, setup.seed, games)
    return digest and f"{setup.game.name}-{digest}.parquet"


def _files(folder: AnyPath, setups: list[Setup], games: int) -> dict[int, Path]:
    home = as_path(folder)
    try:
        home.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(f"{home} cannot be used as a folder: {error.strerror or error}.") from None
    return {at: home / name for at, setup in enumerate(setups) if (name := _file_name(setup, games))}


def _played(
    todo: Mapping[int, Setup], games: int, workers: int | None, executor: Executor | None
) -> Iterator[tuple[int, pl.DataFrame]]:
    if executor is None:
        yield from ((at, _part(setup, games, workers)) for at, setup in todo.items())
        return
    futures = {executor.submit(_part, setup, games, workers or 1): at for at, setup in todo.items()}
    try:
        yield from ((futures[future], future.result()) for future in as_completed(futures))
    finally:
        for future in futures:
            future.cancel()


def sweep(
    game: Game | str,
    grid: Mapping[str, Any],
    *,
    metric: str = "turns",
    games: int = GAMES,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
    folder: AnyPath | None = None,
    executor: Executor | None = None,
) -> Sweep:
    """Every metric for every combination in `grid`, which lists values for options, "deck" and "bots".

    The sentence and chart are of `metric`. Each finished combination is saved in `folder`, if one is
    given, and is not played again. With an `executor`, each combination is a task of its own.
    """
    spread, games = cells(as_game(game), grid, bots, seed), whole("games", games, 1, MAX_GAMES)
    workers = None if workers is None else whole("workers", workers, 1, MAX_WORKERS)
    if executor is not None and not isinstance(executor, Executor):
        raise BadValue(f"Expected a concurrent.futures executor, such as client.get_executor(), not {executor!r:.60}.")
    setups = [cell.setup for cell in spread]
    shares = {name: share for setup in setups for name, share in metric_names(setup.game).items()}
    metric = look_up("metric", metric, {name: name for name in shares})
    files, parts = {} if folder is None else _files(folder, setups, games), {}
    for at, file in files.items():
        with suppress(OSError, pl.exceptions.PolarsError):  # a part that is missing or damaged is played again
            if (saved := pl.read_parquet(file.read_bytes())).schema == _PART:
                parts[at] = saved
    todo = {at: setup for at, setup in enumerate(setups) if at not in parts}
    with progress(len(todo), f"{setups[0].game.title} sweep", " combinations") as advance:
        for at, part in _played(todo, games, workers, executor):
            if at in files:
                save_frame(part, files[at])
            parts[at] = part
            advance(1)
    labels = pl.DataFrame([cell.labels for cell in spread], infer_schema_length=None).with_columns(games=games)
    order = [at for at in range(len(spread)) for _ in range(parts[at].height)]
    frame = labels[order].hstack(pl.concat(parts[at] for at in range(len(spread))))
    who = "" if "bots" in labels.columns else f" between {bots_named([seat.name for seat in setups[0].seats])}"
    basis = f"{amount(len(spread), 'combination')} had {amount(games, 'game')} each{who}, on the same deals."
    first = _about(frame, metric, shares[metric], basis)
    return Sweep(frame, first.sentence, first._plot, shares, basis)
