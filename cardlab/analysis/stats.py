"""Estimates with intervals. Rows that share a deal are not independent, so the deal is the unit."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

LEVEL = 0.95
FEWEST = 20  # deals, below which nothing is called a finding
ROUNDING = 1e-9


def critical(units: Any, among: int = 1) -> Any:
    """How many standard errors wide an interval is on each side. `among` allows for that many of them."""
    from scipy.special import stdtrit

    return stdtrit(np.maximum(units - 1, 1), 1 - (1 - LEVEL) / 2 / among)


def interval(mean: Any, variance: Any, units: Any, *, share: bool = False, among: int = 1) -> tuple[Any, Any]:
    """Student's interval round a mean that has this variance, or for a `share`, Wilson's."""
    t = critical(units, among)
    if not share:
        half = np.where(units > 1, t * np.sqrt(variance), np.inf)
        return mean - half, mean + half
    # The number of independent trials that would give this variance.
    trials = np.where(variance > 1e-18, mean * (1 - mean) / np.maximum(variance, 1e-18), units)
    centre = (mean + t**2 / (2 * trials)) / (1 + t**2 / trials)
    half = t * np.sqrt(np.abs(mean * (1 - mean)) / trials + t**2 / (4 * trials**2)) / (1 + t**2 / trials)
    return np.clip(centre - half, 0, mean), np.clip(centre + half, mean, 1)


def average(values: Any, *, share: bool = False, among: int = 1) -> dict[str, float]:
    """The mean of an array with a number for each deal: `value`, `low` and `high`."""
    mean, n = values.mean(), len(values)
    low, high = interval(mean, values.var() / max(n - 1, 1), n, share=share, among=among)
    return {"value": float(mean), "low": float(low), "high": float(high)}


def contrast(differences: Any, *, share: bool = False, among: int = 1) -> dict[str, Any]:
    """The mean of a difference for each deal: `difference`, with its own interval in `low` and `high`.

    `finding` says that it is not 0, and `bound` is the most that its size can be; both allow for
    `among` such questions. A difference of shares is given two imaginary deals, one that went each way
    (after Bonett and Price), so that "it never happened" is not taken for "it cannot happen".
    """
    mean, n = float(differences.mean()), len(differences)
    variance = (differences.var() + 2 * share / n) / max(n - 1, 1)
    most = 1 if share else np.inf
    (low, high), (lowest, highest) = (np.clip(interval(mean, variance, n, among=m), -most, most) for m in (1, among))
    return {
        "difference": mean,
        "low": float(low),
        "high": float(high),
        "finding": bool(n >= FEWEST and (lowest > ROUNDING or highest < -ROUNDING)),
        "bound": float(max(-lowest, highest)),
    }


def quantile(ordered: Any, level: float) -> dict[str, float]:
    """A quantile of a sorted array, between the order statistics that hold it whatever the distribution."""
    from scipy.special import bdtr

    n, tail = len(ordered), (1 - LEVEL) / 2
    first, last = (bisect_left(range(n + 1), p, key=lambda below: bdtr(below, n, level)) for p in (tail, 1 - tail))
    return {
        "value": float(ordered[math.ceil(round(level * n, 6)) - 1]),
        "low": float(ordered[first - 1]) if first else -np.inf,
        "high": float(ordered[last]) if last < n else np.inf,
    }


def estimate(
    rows: pl.DataFrame,
    value: pl.Expr | str,
    by: Sequence[str] = (),
    *,
    name: str = "value",
    share: bool = False,
    weight: pl.Expr | None = None,
    unit: str | None = "game",
    among: int = 1,
) -> pl.DataFrame:
    """The mean of `value` in each group: the `by` columns, then `n` (rows), `name`, `low` and `high`.

    Rows with the same `unit` count as one observation; None says that each row is its own. With
    `weight`, the result is the sum of `value` over the sum of `weight`. A `share` lies between 0 and 1,
    and gets Wilson's interval. With `among`, that many intervals all hold with 95% confidence.
    """
    value = pl.col(value) if isinstance(value, str) else value
    size = pl.lit(1.0) if weight is None else weight.cast(pl.Float64)
    keys = [pl.col(column) for column in by] or [pl.lit(0).alias("_all")]
    units = rows.lazy().with_columns(_y=value.cast(pl.Float64), _m=size).drop_nulls("_y")
    y, m = pl.col("_y"), pl.col("_m")
    if unit is not None:
        units = units.group_by(*by, unit, maintain_order=True).agg(y.sum(), m.sum())
    groups = (
        units.group_by(keys, maintain_order=True)
        .agg(n=m.sum(), _k=pl.len(), _sum=y.sum(), _spread=((y - y.sum() / m.sum() * m) ** 2).sum())
        .filter(pl.col("n") > 0)
        .collect()
    )
    n, k, total, spread = (groups[column].to_numpy().astype(float) for column in ("n", "_k", "_sum", "_spread"))
    mean = total / n
    low, high = interval(mean, spread / n**2 * k / np.maximum(k - 1, 1), k, share=share, among=among)
    found = groups.select(*by, pl.col("n").cast(pl.Int64)).with_columns(
        pl.Series(name, mean), low=pl.Series(low), high=pl.Series(high)
    )
    return found.sort(by) if by else found


def shares(rows: pl.DataFrame, column: str, by: Sequence[str] = (), *, unit: str | None = "game") -> pl.DataFrame:
    """How often `column` has each of its values: the `by` columns, `column`, n, share, low, high."""
    kind = rows.schema[column]
    values = pl.Series(column, kind.categories, kind) if isinstance(kind, pl.Enum) else rows[column].unique().sort()
    parts = [
        estimate(rows, pl.col(column).eq_missing(each), by, name="share", share=True, unit=unit).select(
            *by, pl.lit(each, kind).alias(column), "n", "share", "low", "high"
        )
        for each in values
    ]
    return pl.concat(parts) if parts else pl.DataFrame(schema=[*by, column, "n", "share", "low", "high"])


def figure(value: float, *, percent: bool = False, signed: bool = False, finer: int = 0) -> str:
    """A number to a precision that people can take in, or so many digits `finer`."""
    sign, value = "+" * bool(signed and value), value or 0  # neither +0 nor -0
    if percent:
        # Something rare is not shown as never.
        digits = min(4, math.ceil(-math.log10(100 * abs(value)))) if 1e-6 <= abs(value) < 0.001 else 1
        return f"{value * 100:{sign}.{digits + finer}f}%"
    digits = 0 if abs(value) >= 1000 or not value else 1 if abs(value) >= 10 else 2 if abs(value) >= 0.1 else 3
    return f"{value:{sign},.{digits + finer}f}"


def figures(values: Sequence[float], **style: Any) -> list[str]:
    """A value and the ends of its interval, with one more digit if the ends would look the same."""
    usual = [figure(value, **style) for value in values]
    hidden = usual[1] == usual[2] and not math.isclose(values[1], values[2], abs_tol=1e-12)
    return [figure(value, finer=1, **style) for value in values] if hidden else usual


def with_interval(row: Mapping[str, Any], name: str = "value", *, percent: bool = False, signed: bool = False) -> str:
    """A row of `estimate` in words: "25.1% (24.3% to 26.0%)"."""
    if math.isnan(row[name]):
        return "no value"
    value, low, high = figures([row[key] for key in (name, "low", "high")], percent=percent, signed=signed)
    bounded = np.isfinite(row["high"] - row["low"])
    return f"{value} ({low} to {high})" if bounded else f"{value} (too few games for an interval)"


def points(value: float, *, signed: bool = False) -> str:
    """A difference of shares, in percentage points."""
    return figure(value, percent=True, signed=signed).replace("%", " points")


def change(row: Mapping[str, Any], name: str = "difference", *, share: bool = False) -> str:
    """A row of `contrast` in words: "+1.2 points (+0.8 to +1.6)"."""
    return with_interval(row, name, percent=share, signed=True).replace("%", " points", 1).replace("%", "")
