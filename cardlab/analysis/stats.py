"""Estimates with intervals. Rows that share a deal are not independent, so the deal is the unit."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

LEVEL = 0.95


def critical(units: Any, among: int = 1) -> Any:
    """How many standard errors wide an interval is on each side. `among` allows for that many of them."""
    from scipy.special import stdtrit

    return stdtrit(np.maximum(units - 1, 1), 1 - (1 - LEVEL) / 2 / among)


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
    mean, t = total / n, critical(k, among)
    variance = spread / n**2 * k / np.maximum(k - 1, 1)
    if share:
        # The number of independent trials that would give this variance.
        trials = np.divide(mean * (1 - mean), variance, out=k.copy(), where=variance > 1e-18)
        centre = (mean + t**2 / (2 * trials)) / (1 + t**2 / trials)
        half = t * np.sqrt(np.abs(mean * (1 - mean)) / trials + t**2 / (4 * trials**2)) / (1 + t**2 / trials)
        low, high = np.clip(centre - half, 0, mean), np.clip(centre + half, mean, 1)
    else:
        half = np.where(k > 1, t * np.sqrt(variance), np.inf)
        low, high = mean - half, mean + half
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


def figure(value: float, *, percent: bool = False, signed: bool = False) -> str:
    """A number to a precision that people can take in."""
    sign = "+" if signed else ""
    if percent:
        return f"{value * 100:{sign}.{2 if 0 < abs(value) < 0.001 else 1}f}%"
    digits = 0 if abs(value) >= 1000 or not value else 1 if abs(value) >= 10 else 2 if abs(value) >= 0.1 else 3
    return f"{value:{sign},.{digits}f}"


def with_interval(row: Mapping[str, Any], name: str = "value", *, percent: bool = False, signed: bool = False) -> str:
    """A row of `estimate` in words: "25.1% (24.3% to 26.0%)"."""
    value, low, high = (figure(row[key], percent=percent, signed=signed) for key in (name, "low", "high"))
    return f"{value} ({low} to {high})" if np.isfinite(row["low"]) else f"{value} (too few games for an interval)"
