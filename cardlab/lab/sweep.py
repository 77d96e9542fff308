"""What if I vary these? Every combination in a grid, on the same deals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

import cardlab
from cardlab.basics.english import amount, capital, continued
from cardlab.basics.errors import BadFile, BadValue, warn
from cardlab.basics.intervals import FEWEST, widest
from cardlab.basics.validation import whole
from cardlab.bots.batches import MAX_WORKERS, Setup
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.compiling.fingerprint import fingerprint
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES
from cardlab.engine.registry import as_game
from cardlab.files.reading import AnyPath, as_path
from cardlab.lab import wording
from cardlab.lab.answer import Answer, Claim, nothing
from cardlab.lab.changes import FigureRow, drags_on, scorecard, unfinished
from cardlab.lab.figures import SCHEMA, Level, difference_in, estimate_in, judged, level_name, parts, play_versions
from cardlab.lab.frame_files import save_frame
from cardlab.lab.grid import Combination, combinations_of, described, value_in_words
from cardlab.lab.metrics import ON_REQUEST, Metrics, metric_named, metrics_of, own_metrics
from cardlab.lab.run import USUAL_GAMES
from cardlab.lab.unfired import unfired_in

MOST_LINES = 8
MOST_DOTS = 24


@dataclass(frozen=True, kw_only=True)
class Sweep(Answer):
    """The answer of `sweep`. Its frame has a row for each combination and metric."""

    _labels: pl.DataFrame = field(repr=False)  # each combination's `version`, and its place on every axis

    @property
    def metrics(self) -> list[str]:
        """The names of the metrics in the frame."""
        return self.frame["metric"].unique(maintain_order=True).to_list()

    def answer(self, metric: str) -> Answer:
        """The rows, words and chart of one metric."""
        assert self.figures is not None
        return replace(about(self.figures, self._labels, metric_named(metric, self.metrics)), unfired=self.unfired)


def labels_of(spread: Sequence[Combination]) -> pl.DataFrame:
    """A row for each combination: its name as a `version`, and its place on every axis."""
    return pl.DataFrame([{"version": cell.name, **cell.labels} for cell in spread], infer_schema_length=None)


def sweep_frame(figures: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """The figures, with the axes in place of each version's name."""
    rows = figures.select("games", pl.exclude("games", "level", "label", "share", "p"))
    return labels.join(rows, "version", maintain_order="right").drop("version")


# One metric


def _plot(headline: str, rows: pl.DataFrame, axes: Sequence[str], metric: FigureRow) -> Plot:
    def named(columns: Sequence[str]) -> pl.Series:
        return pl.Series([described(row) for row in rows.select(columns).iter_rows(named=True)])

    def title(axis: str) -> str:
        return capital(axis.replace("_", " "))

    varying = [name for name in axes if rows[name].n_unique() > 1] or axes[:1]
    plot = partial(Plot, title=headline, y="value", y_title=metric["label"], percent=metric["share"])
    if numeric := [name for name in varying if rows.schema[name].is_numeric() and not rows[name].has_nulls()]:
        across = max(numeric, key=lambda name: rows[name].n_unique())
        others = [name for name in varying if name != across]
        if not others or rows.n_unique(others) <= MOST_LINES:
            data = rows.with_columns(_line=named(others)) if others else rows
            return plot(
                "lines", x=across, x_title=title(across), series="_line" if others else None,
                subtitle="With 95% intervals.", data=data.sort(across, maintain_order=True),
            )  # fmt: skip
    if len(varying) == 2 and rows.height > MOST_DOTS:
        x, y = varying
        return plot(
            "heat", x=x, y=y, x_title=title(x), y_title=title(y), value="value",
            subtitle=f"{metric['label']}. Point at a cell for its 95% interval.",
            data=rows.with_columns(pl.Series(name, list(map(value_in_words, rows[name]))) for name in varying),
        )  # fmt: skip
    data, note = rows.with_columns(_cell=named(varying)), ""
    if rows.height > MOST_DOTS:
        ranked, half = data.sort("value", descending=True), MOST_DOTS // 2
        data = pl.concat([ranked.head(half), ranked.tail(half)])
        note = f"The highest and lowest {half} of {rows.height}. Lines show 95% intervals."
    return plot("dots", x="_cell", subtitle=note, data=data)


def _words(rows: pl.DataFrame) -> tuple[str, str]:
    """The headline, and what follows the basis in the sentence. They differ if any differs from the first."""
    least, most = (rows.sort("value", maintain_order=True).row(at, named=True) for at in (0, -1))
    label, (low, high) = wording.shortened(least["label"], 8), map(estimate_in, (least, most))
    low_at, high_at = (wording.shortened(row["version"], 8) for row in (least, most))
    if rows.height == 1:
        return f"{label}: {low.brief}", f"{label}: {low} with {low_at}."
    if not rows["finding"].any():
        compared = [difference_in(row) for row in rows.drop_nulls("p").iter_rows(named=True)]
        if len(compared) < rows.height - 1:
            why = "Not all were compared with the first, as their sides differ or too few games have a value."
            return f"{label}: from {low.brief} to {high.brief}", why
        return f"{label}: no difference found", f"{label}: each is within {widest(compared).at_most} of the first."
    small = "" if rows["noticeable"].any() else ", which players would not notice"
    headline = wording.headline(
        f"{label}: from {low.brief} with {low_at} to {high.brief} with {high_at}{small}",
        f"{label}: from {low.brief} to {high.brief}{small}",
    )
    return headline, f"{label} ran from {low} with {low_at}, to {high} with {high_at}."


def about(figures: pl.DataFrame, labels: pl.DataFrame, metric: str) -> Answer:
    """How one metric varies, at one level."""
    rows, frame = figures.filter(metric=metric), sweep_frame(figures.filter(metric=metric), labels)
    games = wording.played(figures["games"][0], figures["level"][0])
    basis = f"{amount(labels.height, 'combination')} had {games} each, on the same deals."
    if rows.is_empty():
        return nothing(frame, f"No game had a value for {metric}.")
    paired = rows.drop_nulls("difference")
    if too_few := (rows["games"] < FEWEST).all() or (paired.height and not paired["p"].count()):
        headline, verdict = wording.TOO_FEW, f"That is too few to tell: a finding needs {FEWEST} games with a value."
    else:
        headline, verdict = _words(rows)
        headline = drags_on(figures) or headline
    capped = max(unfinished(figures))
    claims = {}
    for row in paired.sort(pl.col("difference").abs(), descending=True).iter_rows(named=True):
        claims[f"the change in “{continued(row['label'])}” with {row['version']}"] = Claim(difference_in(row), 0)
    plot = _plot(headline, frame, labels.columns[1:], rows.row(0, named=True))
    sentence = wording.sentence(basis, verdict, wording.cut_short(capped))
    return Answer(frame, sentence, plot, status="too-few" if too_few else "ok", claims=claims, capped=capped)


# Resuming


def _digest(setup: Setup, own: Metrics) -> str | None:
    """None if an edit to the game, a bot or a metric could go unnoticed."""
    game, expressions = setup.game.adjusted({}), [metric.value for metric in own.values()]
    if any("python_udf" in str(each) for each in expressions):
        return None
    rules = game.functions, game.blank, game.options, dict(game.definition.columns)
    metrics = list(own), [each.meta.serialize() for each in expressions]
    return fingerprint(cardlab.__version__, rules, setup.seats, setup.seed, metrics)


def _files(folder: AnyPath, setups: Mapping[str, Setup], own: Metrics, *how: object) -> dict[str, Path]:
    """A combination's rows hold its difference from the first, so its name depends on both."""
    home, digests = as_path(folder), {name: _digest(setup, own) for name, setup in setups.items()}
    with suppress(OSError):  # the first part that cannot be saved will say so
        home.mkdir(parents=True, exist_ok=True)
    first = next(iter(digests.values()))
    return {
        name: home / f"{setups[name].game.name}-{fingerprint(first, digest, at == 0, *how)}.parquet"
        for at, (name, digest) in enumerate(digests.items())
        if first and digest
    }


def _saved(files: Mapping[str, Path], level: str) -> dict[str, pl.DataFrame]:
    found = {}
    for name, file in files.items():
        with suppress(OSError, pl.exceptions.PolarsError):  # a part that is missing or damaged is played again
            if (part := pl.read_parquet(file.read_bytes())).schema == SCHEMA:
                found[name] = part.with_columns(version=pl.lit(name), level=pl.lit(level))
    return found


def _keep(part: pl.DataFrame, file: Path) -> None:
    try:
        save_frame(part, file)
    except BadFile:
        warn(f"Nothing can be saved in {file.parent}, so this sweep could not be resumed. Its results are the same.")


def sweep(
    game: Game | str,
    grid: Mapping[str, Any],
    *,
    metric: str | None = None,
    games: int = USUAL_GAMES,
    bots: Bots = "greedy",
    seed: int = 0,
    workers: int | None = None,
    folder: AnyPath | None = None,
    executor: Executor | None = None,
    metrics: Mapping[str, pl.Expr] | None = None,
) -> Sweep:
    """Every metric for every combination in `grid`, which lists values for options, "deck" and "bots".

    `metrics` adds your own, as in `compare`. The words and chart are of `metric`: by default the first of your
    own, or else the turns. Each finished combination is saved in `folder`, if one is given, and is not played
    again. With an `executor`, each combination is a task of its own.
    """
    spread, games = combinations_of(as_game(game), grid, bots, seed), whole("games", games, 1, MAX_GAMES)
    workers = None if workers is None else whole("workers", workers, 1, MAX_WORKERS)
    if executor is not None and not isinstance(executor, Executor):
        raise BadValue(f"Expected a concurrent.futures executor, such as client.get_executor(), not {executor!r:.60}.")
    setups, ends = {cell.name: cell.setup for cell in spread}, [spread[at].setup.game for at in (0, -1)]
    own, level = own_metrics(metrics, ends), Level(level_name(setups.values()), games)
    sizes = {setup.game.players: setup.game for setup in setups.values()}.values()
    known = [name for each in (*ends, *sizes) for name in metrics_of(each, own)]
    metric = metric_named(next(iter(own), "turns") if metric is None else metric, known)
    asked = [metric] if metric in ON_REQUEST else []
    files = {} if folder is None else _files(folder, setups, own, games, asked)
    done = _saved(files, level.name)
    if todo := {name: setup for name, setup in setups.items() if name not in done}:
        for part in parts(
            play_versions({spread[0].name: spread[0].setup} | todo, [level], workers, executor), own, asked
        ):
            done[name := part["version"][0]] = part
            if name in files:
                _keep(part, files[name])
    figures, labels = judged(done[name] for name in setups), labels_of(spread)
    main = about(figures, labels, metric)
    return Sweep(
        sweep_frame(figures, labels), main.sentence, main.plot,
        status=main.status,
        claims=main.claims,
        capped=main.capped,
        scorecard=scorecard(figures, asked=[metric, *own]),
        figures=figures,
        unfired=unfired_in((setup.game for setup in setups.values()), figures),
        _labels=labels,
    )  # fmt: skip
