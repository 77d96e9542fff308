"""`Answer`: what every question gives. Its words are made last, from its figures."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

import polars as pl

from cardlab.basics.english import continued, listed
from cardlab.basics.intervals import Difference, Estimate
from cardlab.drawing.plot import Plot
from cardlab.engine.state import Array
from cardlab.engine.table import Table
from cardlab.lab.scorecard import Cell, Scorecard
from cardlab.lab.stats import in_row
from cardlab.lab.unfired import never_fired
from cardlab.lab.wording import TOO_FEW, opened_with

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Status = Literal["ok", "too-few", "nothing"]  # with "nothing", no game had anything to measure

# The series of a chart whose rows have a `finding`.
VERDICT = pl.when("finding").then(pl.lit("more than chance")).otherwise(pl.lit("could be chance"))
VERDICT = VERDICT.cast(pl.Enum(["more than chance", "could be chance"])).alias("verdict")


@dataclass(frozen=True)
class Claim:
    """One figure of an answer, which `by_level` holds against the same figure at another level."""

    estimate: Estimate
    neutral: float | None = None  # the value that would mean "no effect", if there is one
    deals: Callable[[], Array] | None = None  # a number for each deal, whose mean it is, so that levels can be paired

    @property
    def size(self) -> float:
        return self.estimate.value - (self.neutral or 0)

    @property
    def is_finding(self) -> bool:
        if isinstance(self.estimate, Difference):
            return self.estimate.finding
        return self.neutral is not None and not self.estimate.low <= self.neutral <= self.estimate.high

    @property
    def cell(self) -> Cell:
        return Cell(self.estimate, "" if not self.is_finding else "above" if self.size > 0 else "below")


def at_the_end(table: Table) -> int:
    return len(table.taken)


class Example(NamedTuple):
    """A moment of a game that shows what an answer says. It is played only if somebody wants to see it."""

    title: str  # it follows "Watch": "a win for the player who goes first"
    table: Callable[[], Table]
    step: Callable[[Table], int] = lambda table: 0


@dataclass(frozen=True)
class Answer:
    """A Polars `frame`, a Plotly `chart`, a `headline` of up to 25 words and a `sentence` of up to 60.

    `status` is "ok", "too-few" if the games cannot tell, or "nothing" if they had nothing to measure.
    A game's own question gives the first three fields. The rest are for reports and `by_level`.
    """

    frame: pl.DataFrame = field(repr=False)
    sentence: str
    plot: Plot | None = field(default=None, repr=False)
    _: KW_ONLY
    headline: str = ""  # by default, the plot's title or else the sentence
    status: Status = "ok"
    meaning: str = field(default="", repr=False)  # a line for a report: why it happens, or what its terms mean
    claims: Mapping[str, Claim] = field(default_factory=dict, repr=False, compare=False)  # the headline's first
    example: Example | None = field(default=None, repr=False, compare=False)
    scorecard: Scorecard | None = field(default=None, repr=False, compare=False)
    figures: pl.DataFrame | None = field(default=None, repr=False, compare=False)  # the frame behind the scorecard
    unfired: frozenset[str] = field(default=frozenset(), repr=False)  # house rules' columns. The sentence names them
    capped: float = field(default=0, repr=False)  # the share of games that its figures count only up to the limit

    def __post_init__(self) -> None:
        if not self.headline:
            object.__setattr__(self, "headline", self.plot.title if self.plot else self.sentence.removesuffix("."))
        if self.unfired:
            object.__setattr__(self, "sentence", opened_with(f"{never_fired(self.unfired)}.", self.sentence))

    @property
    def plotted(self) -> pl.DataFrame:
        """The rows that its chart draws."""
        return self.frame if self.plot is None or self.plot.data is None else self.plot.data

    @property
    def chart(self) -> Figure:
        """Its chart, with the headline as the title."""
        from cardlab.lab.charts import draw  # Plotly is slow to import

        return draw(self.plot, self.plotted)

    def __str__(self) -> str:
        return f"{self.headline}.\n\n{self.scorecard}\n\n{self.sentence}" if self.scorecard else self.sentence

    def _ipython_display_(self) -> None:
        from cardlab.lab.charts import show

        show(self)


def nothing(frame: pl.DataFrame, why: str) -> Answer:
    """The answer where no game had anything to measure."""
    return Answer(frame, why, status="nothing")


AnyAnswer = TypeVar("AnyAnswer", bound=Answer)


def unjudged(answer: AnyAnswer, sentence: str) -> AnyAnswer:
    """The same figures with no verdict on them, since they rest on too few games."""
    plot = answer.plot and replace(answer.plot, title=TOO_FEW, callout=None, marks=())
    return replace(answer, headline=TOO_FEW, sentence=sentence, plot=plot, status="too-few", meaning="")


def claims_of(answer: Answer) -> Mapping[str, Claim]:
    """Those that the question names, or else its chart's points."""
    if answer.claims or not (plot := answer.plot):
        return answer.claims
    data, measure = answer.plotted, plot.value or plot.y
    if not {"low", "high"} <= set(data.columns):
        return {}
    keys = [name for name in (plot.x, plot.y, plot.series) if name and name != measure]
    what = continued(plot.y_title) if plot.y_title and not plot.value else measure.replace("_", " ")
    neutral, found = plot.reference[0] if plot.reference else None, {}
    for row in data.drop_nulls(measure).iter_rows(named=True):
        where = listed(f"{key.replace('_', ' ')} is {row[key]}" for key in keys)
        found[f"the figure for {what} where {where}"] = Claim(in_row(row, measure, share=plot.percent), neutral)
    return found
