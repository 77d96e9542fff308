"""`Plot`: a chart described, with no drawing library in sight."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Plot:
    """What to draw; `lab.charts` draws it. Columns `low` and `high` are shown as the interval.

    A column `label` names a point under the pointer, and `example` holds the number of a game behind it.

    - "bars", "stack" and "lines": `y` against `x`, with one of each for every value of `series`.
    - "dots": a row for each category in `x`, with its `y` and interval along the bottom axis.
    - "heat": a cell for each `x` and `y`, shaded and labelled by `value`.
    - "flow": a Sankey diagram, with a band of width `value` from each `x` to its `y`.
    """

    kind: Literal["bars", "stack", "lines", "dots", "heat", "flow"]
    title: str  # states the finding
    x: str
    y: str
    x_title: str = ""  # with units
    y_title: str = ""
    series: str | None = None
    value: str | None = None
    percent: bool = False  # whether the measured quantity is a share
    reference: tuple[float, str] | None = None  # a line at this value, with its label
    subtitle: str = ""
    data: pl.DataFrame | None = None  # if not the answer's own frame
    marks: tuple[tuple[float, str], ...] = ()  # upright lines at these values of a numeric `x`, with labels
    band: tuple[float, float, str] | None = None  # a shaded stretch of the measured quantity, with its label
    callout: tuple[object, str] | None = None  # the `x` of the point that the title is about, and words to put by it
    span: tuple[float, float] | None = None  # the stretch of the measured quantity to show, if not all
