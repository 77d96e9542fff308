"""`estimate`: the mean of a column of one's own, with its interval."""

from collections.abc import Sequence
from math import nan
from typing import overload

import polars as pl

from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import Estimate
from cardlab.lab import stats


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
    found = stats.estimate(rows.with_columns(values), "_value", groups, share=share, unit=unit)
    if groups:
        return found.with_columns(plus=pl.col("high") - pl.col("value"), minus=pl.col("value") - pl.col("low"))
    if found.is_empty():
        return Estimate(nan, nan, nan, share)  # which prints as "no value"
    return stats.in_row(found.row(0, named=True), share=share)
