"""Estimates with their intervals, from a number for each deal. docs/balance.md has the methods."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlab.basics.english import figure, points

LEVEL = 0.95
FEWEST = 20  # deals, below which nothing is called a finding
VAGUE = 0.1  # in win share: a bound this wide says nothing of use
ROUNDING = 1e-9

Numbers = NDArray[Any]


@dataclass(frozen=True)
class Estimate:
    """A value and its interval. As text it is "25.1% (24.3% to 26.0%)"."""

    value: float
    low: float
    high: float
    share: bool = False

    @property
    def brief(self) -> str:
        return figure(self.value, percent=self.share)

    @property
    def is_bounded(self) -> bool:
        return math.isfinite(self.high - self.low)

    def columns(self, name: str = "value") -> dict[str, float]:
        """As part of a frame's row."""
        return {name: self.value, "low": self.low, "high": self.high}

    def figures(self, *, signed: bool = False) -> list[str]:
        """The value and the two ends, with one more digit if the ends would look the same."""

        def written(finer: int) -> list[str]:
            return [figure(each, percent=self.share, signed=signed, finer=finer) for each in self.columns().values()]

        _, low, high = usual = written(0)
        return written(1) if low == high and not math.isclose(self.low, self.high, abs_tol=1e-12) else usual

    def in_words(self, *, signed: bool = False) -> str:
        if math.isnan(self.value):
            return "no value"
        value, low, high = self.figures(signed=signed)
        if low == high:
            return value
        return f"{value} ({low} to {high})" if self.is_bounded else f"{value} (too few games for an interval)"

    def as_change(self) -> str:
        """Such as "+1.2 points (+0.8 to +1.6)"."""
        return self.in_words(signed=True).replace("%", " points", 1).replace("%", "")

    def __str__(self) -> str:
        return self.in_words()


@dataclass(frozen=True, kw_only=True)
class Difference(Estimate):
    """Its interval is its own. `finding` and `bound` allow for how many such differences were looked at."""

    finding: bool  # it is not 0
    bound: float  # the most that its size can be
    p: float = math.nan  # the chance of one so large, if there were none

    @property
    def at_most(self) -> str:
        return points(self.bound) if self.share else figure(self.bound)

    def __str__(self) -> str:
        return self.as_change()


def widest(differences: Iterable[Difference]) -> Difference:
    """The one that could be largest."""
    return max(differences, key=lambda difference: difference.bound)


def critical(units: Any, comparisons: int = 1) -> Any:
    """How many standard errors wide an interval is on each side. `comparisons` allows for that many of them."""
    from scipy.special import stdtrit

    return stdtrit(np.maximum(units - 1, 1), 1 - (1 - LEVEL) / 2 / comparisons)


def interval(mean: Any, variance: Any, units: Any, *, share: bool = False, comparisons: int = 1) -> tuple[Any, Any]:
    """Student's interval round a mean that has this variance, or for a `share`, Wilson's."""
    if not share:
        half = np.where(units > 1, critical(units, comparisons) * np.sqrt(variance), np.inf)
        return mean - half, mean + half
    t = critical(np.inf, comparisons)
    # The number of independent trials that would give this variance.
    trials = np.where(variance > 1e-18, mean * (1 - mean) / np.maximum(variance, 1e-18), units)
    centre = (mean + t**2 / (2 * trials)) / (1 + t**2 / trials)
    half = t * np.sqrt(np.abs(mean * (1 - mean)) / trials + t**2 / (4 * trials**2)) / (1 + t**2 / trials)
    return np.clip(centre - half, 0, mean), np.clip(centre + half, mean, 1)


def average(values: Numbers, *, share: bool = False, comparisons: int = 1) -> Estimate:
    mean, n = values.mean(), len(values)
    low, high = interval(mean, values.var() / (n if share else max(n - 1, 1)), n, share=share, comparisons=comparisons)
    return Estimate(float(mean), float(low), float(high), share)


def contrast(differences: Numbers, *, share: bool = False, comparisons: int = 1, exact: bool = False) -> Difference:
    """The mean of a difference for each deal, as one of so many `comparisons`.

    A difference of shares is given two imaginary deals, one that went each way (after Bonett and Price), so that
    "it never happened" is not taken for "it cannot happen". One that is `exact` does without them.
    """
    from scipy.special import stdtr

    mean, n, padded = float(differences.mean()), len(differences), share and not exact
    variance = (differences.var() + (2 / n if padded else 0)) / max(n - 1, 1)
    most = 1 if padded else np.inf
    (low, high), (lowest, highest) = (
        np.clip(interval(mean, variance, n, comparisons=m), -most, most) for m in (1, comparisons)
    )
    finding = bool(n >= FEWEST and (lowest > ROUNDING or highest < -ROUNDING))
    p = 1.0 if abs(mean) <= ROUNDING else 2 * stdtr(max(n - 1, 1), -abs(mean) / math.sqrt(variance or 1e-300))
    return Difference(
        mean, float(low), float(high), share, finding=finding, bound=float(max(-lowest, highest)), p=float(p)
    )


def apart(one: Estimate, other: Estimate, comparisons: int = 1) -> Difference:
    """One estimate less another from other games, by their own intervals (Newcombe's method)."""
    gap, wider = one.value - other.value, float(critical(10**6, comparisons) / critical(10**6))
    below = math.hypot(one.value - one.low, other.high - other.value)
    above = math.hypot(one.high - one.value, other.value - other.low)
    lowest, highest = gap - wider * below, gap + wider * above
    finding = lowest > ROUNDING or highest < -ROUNDING
    return Difference(gap, gap - below, gap + above, one.share, finding=finding, bound=max(-lowest, highest))


def quantile(ordered: Numbers, level: float) -> Estimate:
    """A quantile of a sorted array, between the order statistics that hold it whatever the distribution."""
    from scipy.special import bdtr  # `scipy.stats.quantile_test` agrees, but takes most of a second to import

    n, tail = len(ordered), (1 - LEVEL) / 2
    first, last = (bisect_left(range(n + 1), p, key=lambda below: bdtr(below, n, level)) for p in (tail, 1 - tail))
    low, high = float(ordered[first - 1]) if first else -np.inf, float(ordered[last]) if last < n else np.inf
    place = round(level * n, 6)  # where it falls between two values, it is their mean
    return Estimate(float(ordered[math.ceil(place) - 1] + ordered[min(math.floor(place), n - 1)]) / 2, low, high)
