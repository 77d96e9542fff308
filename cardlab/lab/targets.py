"""Targets: the range in which a designer wants a metric, and whether a figure is in it."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, Literal, NamedTuple

from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST, Estimate
from cardlab.basics.validation import as_list
from cardlab.lab.metrics import Metrics, metric_named

Judgement = Literal["met", "missed", "unsure"]
GUARDED = ("drawn", "capped", "early_losses")  # no target may be gained by more of these


class Target(NamedTuple):
    """From `low` to `high`. If both are 0, the thing must never be seen."""

    low: float
    high: float
    share: bool = False

    @property
    def is_never(self) -> bool:
        return self.low == self.high == 0

    def judge(self, found: Estimate, games: int) -> Judgement:
        """It is met if the whole interval is inside, and missed if all of it is outside."""
        if games < FEWEST:
            return "unsure"
        if self.is_never:
            return "missed" if found.value else "met"
        if found.high < self.low or found.low > self.high:
            return "missed"
        # Nothing lies below none or above all, so an interval that seems to is still inside.
        is_above = found.low >= self.low or self.low == 0 <= found.value
        is_below = found.high <= self.high or (self.share and self.high == 1)
        return "met" if is_above and is_below else "unsure"

    def __str__(self) -> str:
        scale, unit = (100, "%") if self.share else (1, "")
        low, high = (f"{end * scale:,.10g}" for end in (self.low, self.high))
        return "never" if self.is_never else f"under {high}{unit}" if self.low == 0 else f"{low} to {high}{unit}"


Targets = Mapping[str, Target]


def read_targets(given: Any, metrics: Metrics) -> dict[str, Target]:
    """From a user's mapping of metrics to their ranges. A lone 0 stands for never."""
    if not isinstance(given, Mapping) or not given:
        raise BadValue("Give each target as a metric and its range, such as {'turns': (60, 80)}.")
    found = {}
    for typed, ends in given.items():
        name, pair = metric_named(typed, metrics), as_list(ends) or ([0, 0] if ends == 0 else [])
        numbers = len(pair) == 2 and all(isinstance(end, Real) and math.isfinite(end) for end in pair)
        if not numbers or (pair[0] >= pair[1] and pair != [0, 0]):
            raise BadValue(f"The target for {name} is two numbers, the lower first, or 0 for never; not {ends!r:.60}.")
        if metrics[name].share and pair[1] > 1:
            raise BadValue(f"{name} is a share from 0 to 1. For {pair[1]:g}%, write {pair[1] / 100:g}.")
        found[name] = Target(float(pair[0]), float(pair[1]), metrics[name].share)
    return found
