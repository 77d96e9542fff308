"""A user's own metrics: Polars expressions over `run.games`, each with a value for every game."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import polars as pl

from cardlab.basics.errors import BadValue, unknown
from cardlab.lab.run import widened

EXAMPLE = "{'quick': pl.col('turns') <= 4}"


@dataclass(frozen=True)
class OwnMetric:
    expression: pl.Expr
    share: bool  # it is true or false, so its mean is a share of games

    @property
    def identity(self) -> object:
        """For a fingerprint. A Python function inside it could change unseen, so then it is what has none."""
        return self.expression if "python_udf" in str(self.expression) else self.expression.meta.serialize()


OwnMetrics = Mapping[str, OwnMetric]
NO_METRICS: OwnMetrics = MappingProxyType({})


def values_of(name: str, expression: pl.Expr, games: pl.DataFrame) -> pl.Series:
    """A number or a truth for each game, or null where it has none."""
    if missing := [column for column in expression.meta.root_names() if column not in games.columns]:
        raise BadValue(f"In the metric {name!r}: {unknown('column', missing[0], games.columns)}")
    try:
        found = widened(games).select(expression)
    except pl.exceptions.PolarsError as error:
        raise BadValue(f"The metric {name!r} cannot be worked out. Try it in run.games.select(...).") from error
    if found.shape != (games.height, 1):
        raise BadValue(
            f"The metric {name!r} must give one value for each game. Leave out any mean or sum: that is done for you."
        )
    if (values := found.to_series()).dtype.is_float():
        return values.set(~values.is_finite().fill_null(False), None)
    if not values.dtype.is_numeric() and values.dtype != pl.Boolean:
        raise BadValue(f"The metric {name!r} must give a number, or true or false, for each game.")
    return values


def checked(given: object, games: pl.DataFrame) -> dict[str, OwnMetric]:
    if not isinstance(given, Mapping) or not all(isinstance(each, pl.Expr) for each in given.values()):
        raise BadValue(f"metrics gives a name to each Polars expression, such as {EXAMPLE}.")
    return {
        str(name): OwnMetric(expression, values_of(name, expression, games).dtype == pl.Boolean)
        for name, expression in given.items()
    }
