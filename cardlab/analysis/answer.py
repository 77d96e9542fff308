"""An answer to a question: a frame, a sentence, and a description of the chart that shows it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import polars as pl

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# The series of a chart whose rows have a `finding`.
VERDICT = pl.when("finding").then(pl.lit("a finding")).otherwise(pl.lit("could be chance"))
VERDICT = VERDICT.cast(pl.Enum(["a finding", "could be chance"])).alias("verdict")


@dataclass(frozen=True)
class Plot:
    """What to draw; `ui.charts` draws it. Columns `low` and `high` are shown as the interval.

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
    span: tuple[float, float] | None = None  # the stretch of the measured quantity to show, if not all


@dataclass(frozen=True)
class Answer:
    """A Polars `frame`, a Plotly `chart` and a `sentence`. In a notebook it shows the last two."""

    frame: pl.DataFrame = field(repr=False)
    sentence: str
    _plot: Plot | None = field(repr=False)  # None if there is nothing to draw

    @property
    def chart(self) -> "Figure":
        from cardlab.widgets.charts import draw  # drawing is loaded only by those who draw

        return draw(self._plot, self.frame)

    def __str__(self) -> str:
        return self.sentence

    def _ipython_display_(self) -> Any:
        from cardlab.widgets.charts import show

        show(self)
