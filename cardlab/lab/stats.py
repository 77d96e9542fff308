"""Estimates from the rows of a frame. Rows that share a deal are not independent, so the deal is the unit."""

from collections.abc import Mapping, Sequence
from math import nan
from typing import Any, overload

import numpy as np
import polars as pl

from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import Estimate, interval


def means(
    rows: pl.DataFrame,
    value: pl.Expr | str,
    by: Sequence[str] = (),
    *,
    name: str = "value",
    share: bool = False,
    weight: pl.Expr | None = None,
    unit: str | None = "game",
    comparisons: int = 1,
) -> pl.DataFrame:
    """The mean of `value` in each group: the `by` columns, then `n` (rows), `name`, `low` and `high`.

    Rows with the same `unit` count as one observation; None says that each row is its own. With
    `weight`, the result is the sum of `value` over the sum of `weight`. A `share` lies between 0 and 1,
    and gets Wilson's interval. With `comparisons`, that many intervals all hold with 95% confidence.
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
    low, high = interval(
        mean, spread / n**2 * (1 if share else k / np.maximum(k - 1, 1)), k, share=share, comparisons=comparisons
    )
    found = groups.select(*by, pl.col("n").cast(pl.Int64)).with_columns(
        pl.Series(name, mean), low=pl.Series(low), high=pl.Series(high)
    )
    return found.sort(by) if by else found


def shares(rows: pl.DataFrame, column: str, by: Sequence[str] = (), *, unit: str | None = "game") -> pl.DataFrame:
    """How often `column` has each of its values: the `by` columns, `column`, n, share, low, high."""
    kind = rows.schema[column]
    values = pl.Series(column, kind.categories, kind) if isinstance(kind, pl.Enum) else rows[column].unique().sort()
    parts = [
        means(rows, pl.col(column).eq_missing(each), by, name="share", share=True, unit=unit).select(
            *by, pl.lit(each, kind).alias(column), "n", "share", "low", "high"
        )
        for each in values
    ]
    return pl.concat(parts) if parts else pl.DataFrame(schema=[*by, column, "n", "share", "low", "high"])


def in_row(row: Mapping[str, Any], name: str = "value", *, share: bool = False) -> Estimate:
    """The estimate in a row of such a frame."""
    return Estimate(row[name], row["low"], row["high"], share)


def by_key(frame: pl.DataFrame, key: str, name: str = "value", *, share: bool = False) -> dict[Any, Estimate]:
    """The estimates in such a frame, in its order, by their values of the column `key`."""
    return {row[key]: in_row(row, name, share=share) for row in frame.iter_rows(named=True)}


def overall(
    rows: pl.DataFrame, value: pl.Expr | str, *, share: bool = False, weight: pl.Expr | None = None
) -> Estimate:
    """`means` for all the rows together, of which there is at least one."""
    return in_row(means(rows, value, share=share, weight=weight).row(0, named=True), share=share)


@overload
def estimate(rows: pl.DataFrame, value: pl.Expr | str) -> Estimate: ...
@overload
def estimate(rows: pl.DataFrame, value: pl.Expr | str, by: str | Sequence[str]) -> pl.DataFrame: ...
def estimate(rows: pl.DataFrame, value: pl.Expr | str, by: str | Sequence[str] = ()) -> Estimate | pl.DataFrame:
    """The mean of `value` with its 95% interval, which prints as "25.1% (24.3% to 26.0%)". True or false gives a share.

    With `by`, a frame with a row for each group: `n`, `value`, `low` and `high`, and for Plotly's error bars
    `plus` and `minus`. Rows of the same `game` are not independent, and the interval allows for that.
    """
    if not isinstance(rows, pl.DataFrame):
        raise BadValue(f"estimate needs a Polars frame, such as run.games, not {rows!r:.60}.")
    groups = [by] if isinstance(by, str) else list(by)
    values = rows.with_columns(_value=value)["_value"]
    if not (share := values.dtype == pl.Boolean) and not values.dtype.is_numeric():
        raise BadValue(f"estimate needs numbers, or true and false, not {values.dtype}.")
    unit = "game" if "game" in rows.columns and "game" not in groups else None
    if taken := {"n", "value", "low", "high", "plus", "minus"} & set(groups):
        raise BadValue(f"The result has a column {min(taken)!r} of its own. Rename yours, to group by it.")
    found = means(rows.with_columns(values), "_value", groups, share=share, unit=unit)
    if groups:
        return found.with_columns(plus=pl.col("high") - pl.col("value"), minus=pl.col("value") - pl.col("low"))
    if found.is_empty():
        return Estimate(nan, nan, nan, share)  # which prints as "no value"
    return in_row(found.row(0, named=True), share=share)
