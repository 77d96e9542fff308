"""A question is measured, which gives a `Result`. Described and plotted, that becomes an `Answer`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import polars as pl

from cardlab.basics.intervals import FEWEST
from cardlab.drawing.plot import Plot

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# The series of a chart whose rows have a `finding`.
VERDICT = pl.when("finding").then(pl.lit("a finding")).otherwise(pl.lit("could be chance"))
VERDICT = VERDICT.cast(pl.Enum(["a finding", "could be chance"])).alias("verdict")


@dataclass(frozen=True)
class Answer:
    """A Polars `frame`, a Plotly `chart` and a `sentence`. In a notebook it shows the last two."""

    frame: pl.DataFrame = field(repr=False)
    sentence: str
    _plot: Plot | None = field(default=None, repr=False)  # None if there is nothing to draw

    @property
    def chart(self) -> "Figure":
        from cardlab.widgets.charts import draw  # drawing is loaded only by those who draw

        return draw(self._plot, self.frame)

    def __str__(self) -> str:
        return self.sentence

    def _ipython_display_(self) -> Any:
        from cardlab.widgets.charts import show

        show(self)


def plot_of(answer: Answer) -> Plot | None:
    """The way in, for the rest of the package. The plot's title is the answer's headline."""
    return answer._plot  # noqa: SLF001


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

    def parts(self) -> tuple[pl.DataFrame, str, Plot | None]:
        """What every kind of `Answer` begins with."""
        headline, sentence = self.describe()
        return self.frame(), sentence, self.plot(headline)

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
