"""A question is measured, which gives a `Result`. Described and plotted, that becomes an `Answer`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import polars as pl

from cardlab.basics.english import continued, listed
from cardlab.basics.intervals import FEWEST, Difference, Estimate
from cardlab.drawing.plot import Plot
from cardlab.lab.stats import in_row

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# The series of a chart whose rows have a `finding`.
VERDICT = pl.when("finding").then(pl.lit("more than chance")).otherwise(pl.lit("could be chance"))
VERDICT = VERDICT.cast(pl.Enum(["more than chance", "could be chance"])).alias("verdict")


@dataclass(frozen=True)
class Answer:
    """A Polars `frame`, a Plotly `chart` and a `sentence`. In a notebook it shows the last two."""

    frame: pl.DataFrame = field(repr=False)
    sentence: str
    plot: Plot | None = field(default=None, repr=False)  # None if there is nothing to draw
    result: Result | None = field(default=None, repr=False, compare=False)

    @property
    def chart(self) -> Figure:
        """Its chart, with the headline as the title."""
        from cardlab.lab.charts import draw  # drawing is loaded only by those who draw

        return draw(self.plot, self.frame)

    def __str__(self) -> str:
        return self.sentence

    def _ipython_display_(self) -> Any:
        from cardlab.lab.charts import show

        show(self)


@dataclass(frozen=True)
class Claim:
    """One thing that an answer says, in a form that can be held against the same from other games."""

    estimate: Estimate
    neutral: float | None = None  # the value that would mean "no effect", if there is one

    @property
    def size(self) -> float:
        return self.estimate.value - (self.neutral or 0)

    @property
    def is_finding(self) -> bool:
        if isinstance(self.estimate, Difference):
            return self.estimate.finding
        return self.neutral is not None and not self.estimate.low <= self.neutral <= self.estimate.high


def claims_of(answer: Answer) -> dict[str, Claim]:
    """By what each is about, with the headline's first. If the question names none, they are its chart's points."""
    if (result := answer.result) and (own := result.claims()):
        return own
    if not (plot := answer.plot):
        return {}
    data, measure = answer.frame if plot.data is None else plot.data, plot.value or plot.y
    keys = [name for name in (plot.x, plot.y, plot.series) if name and name != measure]
    what = continued(plot.y_title) if plot.y_title and not plot.value else measure.replace("_", " ")
    neutral, found = plot.reference[0] if plot.reference else None, {}
    for row in data.drop_nulls(measure).iter_rows(named=True) if {"low", "high"} <= set(data.columns) else ():
        where = listed(f"{key.replace('_', ' ')} is {row[key]}" for key in keys)
        found[f"the figure for {what} where {where}"] = Claim(in_row(row, measure, share=plot.percent), neutral)
    return found


class Words(NamedTuple):
    headline: str
    sentence: str


class Result(ABC):
    """What a question measured, as a dataclass. Nothing is played or estimated after this."""

    @abstractmethod
    def frame(self) -> pl.DataFrame: ...

    @abstractmethod
    def describe(self) -> Words: ...

    @abstractmethod
    def plot(self, headline: str) -> Plot | None: ...

    def meaning(self) -> str:
        """What the headline means at the table, with its terms explained, for a reader who skips the sentence."""
        return ""

    def claims(self) -> dict[str, Claim]:
        """See `claims_of`."""
        return {}

    def parts(self) -> tuple[pl.DataFrame, str, Plot | None, Result]:
        """What every kind of `Answer` begins with."""
        headline, sentence = self.describe()
        return self.frame(), sentence, self.plot(headline), self

    def answer(self) -> Answer:
        return Answer(*self.parts())


@dataclass(frozen=True)
class Tabled(Result):
    """A result that has its frame already."""

    rows: pl.DataFrame

    def frame(self) -> pl.DataFrame:
        return self.rows


@dataclass(frozen=True)
class Nothing(Tabled):
    """There was nothing to measure, for the reason `why`."""

    why: str

    def describe(self) -> Words:
        return Words("", self.why)

    def plot(self, headline: str) -> None:
        return None


TOO_FEW = Words("Too few games to tell", f"That is too few to tell: a finding needs at least {FEWEST}.")
