"""Numbers as a reader can take them in."""

import math

from cardlab.basics.english import amount


def figure(value: float, *, percent: bool = False, signed: bool = False, finer: int = 0) -> str:
    """A number to a precision that people can take in, or so many digits `finer`."""
    sign, value = "+" if signed and value else "", value or 0  # neither +0 nor -0
    if percent:
        # Something rare is not shown as never.
        digits = min(4, math.ceil(-math.log10(100 * abs(value)))) if 1e-6 <= abs(value) < 0.001 else 1
        return f"{value * 100:{sign}.{digits + finer}f}%"
    digits = 0 if abs(value) >= 1000 or not value else 1 if abs(value) >= 10 else 2 if abs(value) >= 0.1 else 3
    return f"{value:{sign},.{digits + finer}f}"


def in_a_hundred(share: float) -> str:
    """A share of games as people say it: "7 games in 100", or if it is rare, "6 games in 1,000"."""
    among = 100 if share >= 0.0195 else 1_000
    return f"{amount(round(share * among), 'game')} in {among:,}"


def points(value: float, *, signed: bool = False) -> str:
    """A difference of shares, in percentage points."""
    return figure(value, percent=True, signed=signed).replace("%", " points")
