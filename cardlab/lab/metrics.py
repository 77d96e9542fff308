"""The one table of metrics, and how a run is measured by it. docs/balance.md has the definitions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
import polars as pl

from cardlab.basics.english import capital
from cardlab.basics.errors import BadValue, look_up, unknown
from cardlab.basics.intervals import FEWEST, Estimate, average, contrast, critical, quantile
from cardlab.engine.game import Game
from cardlab.engine.state import Array
from cardlab.lab.answer import Claim
from cardlab.lab.run import Run, simulate, widened
from cardlab.lab.wording import place

WON = pl.col("outcome") == "won"


@dataclass(frozen=True)
class Metric:
    """By default, the mean of `value` over the games that have one."""

    label: str
    value: pl.Expr
    share: bool = False  # of games or moves, from 0 to 1
    bad: bool = False  # more of it is worse
    phrase: str = ""  # how a player would say it, with {} for the figure
    per: pl.Expr | None = None  # it is the total of `value` over the total of this
    quantile: float | None = None  # in place of the mean. Such a metric is measured only when it is asked for
    least: float = 0  # a smaller change is not noticeable, however large a part of the figure it is
    signed: bool = False  # it is a gap between sides, so it may be below 0, and half of it means nothing
    unit: str = ""  # to follow a goal for it, such as "turns"


class Measure(NamedTuple):
    """One metric of one run."""

    estimate: Estimate
    games: int  # that it rests on
    deals: Array  # a number for each deal, whose mean is the estimate. Two runs are paired by these
    is_direct: bool = True  # whether those are the games' own values, and not a linear stand-in for them

    def claim(self, neutral: float | None = None) -> Claim:
        return Claim(self.estimate, neutral, self.deals.copy)


Metrics = Mapping[str, Metric]
NO_METRICS: Metrics = MappingProxyType({})
ON_REQUEST = ("turns_median", "turns_p95", "minutes", "minutes_median", "minutes_p95")


def side_results(game: Game, *, points: bool | None = None) -> list[pl.Expr]:
    """What each side gets from a game: its `points`, if they are the aim, or else its share of the win."""
    if game.for_points if points is None else points:
        return [pl.col(f"score_{team[0]}") for team in game.teams]
    won = [(WON & pl.col("winners").list.contains(team[0])).cast(pl.Float64) for team in game.teams]
    # Without teams the count is at hand, and Polars then plans a run's metrics in half the time.
    sharing = pl.col("winners").list.len() if len(won) == game.players else pl.sum_horizontal(won)
    return [side / pl.max_horizontal(sharing, 1) for side in won]


def side_edges(game: Game) -> list[pl.Expr]:
    """Each side's result, less an even share."""
    results = side_results(game)
    return [side - pl.mean_horizontal(results) for side in results]


def side_metric(game: Game, side: int, what: str = "wins") -> str:
    """Such as "seat_0_wins" or "team_1_points"."""
    return f"{game.side_names[side].lower().replace(' ', '_')}_{what}"


def by_side(run: Run, values: Iterable[pl.Expr]) -> Array:
    """A row for each side, and a column for each game."""
    columns = run.games.lazy().select(value.cast(pl.Float64).alias(str(at)) for at, value in enumerate(values))
    return np.asarray(columns.collect().to_numpy().T)


def _lengths(seconds_per_turn: float) -> dict[str, Metric]:
    found = {}
    for unit, value in {"turns": pl.col("turns"), "minutes": pl.col("turns") * (seconds_per_turn / 60)}.items():
        label, takes = capital(unit), f"takes {{}} {unit}"
        mean = found[unit] = Metric(label, value, phrase=f"an average game {takes}", unit=unit)
        found[f"{unit}_median"] = replace(
            mean, label=f"{label} in a typical game", phrase=f"a typical game {takes}", quantile=0.5
        )
        found[f"{unit}_p95"] = replace(
            mean, label=f"{label} in a long game (1 in 20)", phrase=f"one game in 20 {takes} or more", quantile=0.95
        )
    return found


def _endings(game: Game) -> dict[str, Metric]:
    def ending(label: str, happened: pl.Expr, phrase: str, bad: bool = True) -> Metric:
        return Metric(label, happened, share=True, bad=bad, phrase=f"{{}} of games {phrase}")

    early = WON & (pl.col("turns") < game.players)
    shared = pl.sum_horizontal(side > 0 for side in side_results(game, points=False)) > 1
    return {
        "shared_wins": ending("Shared wins", shared, "have a shared win", bad=False),
        "drawn": ending("Drawn games", pl.col("outcome") == "drawn", "are drawn"),
        "capped": ending("Unfinished games", pl.col("outcome") == "capped", "are unfinished at our limit"),
        "early_losses": ending("Lost before a first turn", early, "are lost before a first turn"),
    }


def _sides(game: Game) -> dict[str, Metric]:
    found, edges, in_wins = {}, side_edges(game), not game.for_points
    names = [place(side, game.side_noun) for side in range(len(game.teams))]
    for side, wins in enumerate(side_results(game, points=False)):
        label, phrase = f"{capital(names[side])} wins", f"the {names[side]} wins {{}} of games"
        found[side_metric(game, side)] = Metric(label, wins, share=True, phrase=phrase)
    if game.for_points:
        for side, points in enumerate(side_results(game)):
            label, phrase = f"{capital(names[side])}'s points", f"the {names[side]} scores {{}} points a game"
            found[side_metric(game, side, "points")] = Metric(label, points, phrase=phrase)
    if in_wins:  # where nobody won, nothing is known of them
        edges = [pl.when(WON.any()).then(edge) for edge in edges]
    first = Metric("First player's edge", edges[game.definition.sides[0]], in_wins, signed=True)
    largest = Metric("Largest edge of any side", pl.concat_arr(edges), in_wins, bad=True, signed=True)
    return found | {
        "first_seat_edge": replace(first, phrase="the first player's edge over an even share is {}"),
        "unfairness": replace(largest, phrase="the largest edge of any side is {}"),
    }


def _columns(game: Game) -> dict[str, Metric]:
    found = {}
    for name, column in game.definition.columns.items():
        is_known = pl.col(name).is_not_null() | (pl.col("outcome") != "capped")
        for value in column.labels:
            label = f"{column.meaning}{' ' if column.meaning.endswith(' by') else ': '}{value.replace('-', ' ')}"
            has_it = pl.col(name).cast(pl.String).eq_missing(value)
            found[f"{name}: {value}"] = Metric(label, pl.when(is_known).then(has_it), share=True)
        if not column.labels:
            found[name] = Metric(column.meaning, pl.col(name), column.share, least=0 if column.share else 0.5)
    return found


def metrics_of(game: Game, own: Metrics = NO_METRICS, seconds_per_turn: float | None = None) -> dict[str, Metric]:
    """Every metric of a game by name: those that all games have, then its own columns, then a user's `own`."""
    moves, forced = pl.col("moves"), pl.col("forced")
    return {
        **_lengths(seconds_per_turn or game.definition.seconds_per_turn),
        "moves": Metric("Moves", moves),
        "rounds": Metric("Rounds", pl.col("rounds"), phrase="an average game takes {} rounds"),
        "choices": Metric("Moves with a choice", moves - forced, phrase="a game has {} moves with a choice"),
        "forced_share": Metric("Forced moves", forced, True, bad=True, phrase="{} of moves are forced", per=moves),
        **_sides(game),
        **_endings(game),
        **_columns(game),
        **own,
    }


def metric_named(typed: object, metrics: Iterable[str]) -> str:
    """A metric's name as it is spelt."""
    return look_up("metric", typed, {name: name for name in metrics})


# Measuring


def ratio(top: Array, bottom: Array, *, share: bool = False) -> Measure:
    """One total over another, by the delta method."""
    value = top.sum() / bottom.sum()
    deals = value + (top - value * bottom) / bottom.mean()
    return Measure(average(deals, share=share), len(deals), deals, False)


def _mean(values: Array, share: bool) -> Measure:
    known = np.isfinite(values)
    found = average(values[known], share=share)
    if values[known].min() >= 0 and found.is_bounded:
        found = replace(found, low=max(found.low, 0))
    if known.all():
        return Measure(found, len(values), values)
    return Measure(found, int(known.sum()), ratio(np.where(known, values, 0), known).deals, False)


def _quantile(values: Array, level: float) -> Measure:
    """Its deals are whether each game lies above it, scaled by its own interval (Woodruff's method)."""
    found = quantile(np.sort(values), level)
    error = np.sqrt(level * (1 - level) / len(values)) * critical(len(values))
    slope = (found.high - found.low) / (2 * error) if found.is_bounded else np.ptp(values) / error
    above = values > found.value
    return Measure(found, len(values), found.value + slope * (above - above.mean()), False)


def _largest(edges: Array, share: bool) -> Measure:
    """The largest size of any side's edge, from intervals that hold for all the sides at once."""
    found = [contrast(edge, share=share, comparisons=len(edges) if len(edges) > 2 else 1) for edge in edges]
    least = max(0, *(2 * abs(each.value) - each.bound for each in found)) if edges.shape[1] >= FEWEST else 0
    worst = int(np.argmax([abs(each.value) for each in found]))
    estimate = Estimate(abs(found[worst].value), float(least), max(each.bound for each in found), share)
    return Measure(estimate, edges.shape[1], edges[worst] * (-1 if found[worst].value < 0 else 1))


def measure(games: pl.DataFrame, metrics: Metrics) -> dict[str, Measure]:
    """Each metric for which some game has a value."""
    # A run that an earlier release stored has no columns for its house rules.
    metrics = {name: each for name, each in metrics.items() if {*each.value.meta.root_names()} <= {*games.columns}}
    wanted = {name: metric.value for name, metric in metrics.items()}
    wanted |= {f"per {name}": metric.per for name, metric in metrics.items() if metric.per is not None}
    columns, found = widened(games).lazy().select(**wanted).collect(), {}
    for name, metric in metrics.items():
        column = columns[name]
        values = (column if column.dtype == pl.Array else column.cast(pl.Float64)).to_numpy()
        if not np.isfinite(values).any():
            continue
        if metric.per is not None:
            if (per := columns[f"per {name}"].to_numpy()).any():
                found[name] = ratio(values, per, share=metric.share)
        elif values.ndim > 1:
            found[name] = _largest(values.T.astype(float), metric.share)
        elif metric.quantile:
            found[name] = _quantile(values, metric.quantile)
        elif metric.signed:
            found[name] = Measure(contrast(values, share=metric.share), len(values), values)
        else:
            found[name] = _mean(values, metric.share)
    return found


def measured(run: Run, *names: str) -> dict[str, Measure]:
    """Some of a run's metrics, by name."""
    metrics = metrics_of(run.game)
    return measure(run.games, {name: metrics[name] for name in names})


def metrics_frame(found: Mapping[str, Measure]) -> pl.DataFrame:
    """A row for each: metric, value, low, high."""
    return pl.DataFrame([{"metric": name, **each.estimate.columns()} for name, each in found.items()])


# A user's own


def _own_metric(name: str, expression: pl.Expr, games: pl.DataFrame) -> Metric:
    if missing := [column for column in expression.meta.root_names() if column not in games.columns]:
        raise BadValue(f"In the metric {name!r}: {unknown('column', missing[0], games.columns)}")
    try:
        found = games.select(expression)
    except pl.exceptions.PolarsError as error:
        raise BadValue(f"The metric {name!r} cannot be worked out. Try it in run.games.select(...).") from error
    if found.shape != (games.height, 1):
        raise BadValue(
            f"The metric {name!r} must give one value for each game. Leave out any mean or sum: that is done for you."
        )
    if not (kind := found.dtypes[0]).is_numeric() and kind != pl.Boolean:
        raise BadValue(f"The metric {name!r} must give a number, or true or false, for each game.")
    return Metric(capital(name.replace("_", " ")), expression, share=kind == pl.Boolean)


def own_metrics(given: object, games: Iterable[Game]) -> Metrics:
    """A user's `metrics`, tried on a few games of each of these before any more are played."""
    if given is None:
        return NO_METRICS
    if not isinstance(given, Mapping) or not all(isinstance(each, pl.Expr) for each in given.values()):
        raise BadValue("metrics gives a name to each Polars expression, such as {'quick': pl.col('turns') <= 4}.")
    found = {}
    for game in dict.fromkeys(games):
        sample = simulate(game, 2, "random", workers=1).games
        found = {str(name): _own_metric(name, expression, sample) for name, expression in given.items()}
        if taken := [name for name in found if name in metrics_of(game)]:
            raise BadValue(f"There is already a metric {taken[0]!r}. Give yours another name.")
    return found
