"""One question's finding and chart, and the games behind it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets
import polars as pl
from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.basics.errors import BadValue
from cardlab.drawing.markup import h, join
from cardlab.drawing.plot import Plot
from cardlab.engine.table import Table
from cardlab.lab.leads import highlights
from cardlab.lab.run import Run
from cardlab.widgets.controls import Problem, mark, push_button, styled
from cardlab.widgets.workbench.experiment import Experiment
from cardlab.widgets.workbench.questions import QUESTIONS

if TYPE_CHECKING:
    from cardlab.widgets.workbench.live_chart import LiveChart

SHARPER = 3  # A chart is drawn again once it would have this many times the games. More often, it would not keep still.


def _comeback(run: Run) -> int:
    if not (found := highlights(run).get("comeback")):
        raise BadValue("There was no comeback: no winner was ever behind.")
    return found.game


class Results(ipywidgets.VBox):  # type: ignore[misc]
    """A click on a bar passes a heading and a game to `watch`. The keyboard finds the same games in a menu."""

    def __init__(self, watch: Callable[[str, Table], None]) -> None:
        self._watch = watch
        self._experiment: Experiment | None = None
        self._pace, self._drawn = 0.0, 0  # seconds a turn, and how many games the chart has
        self._runs: dict[str, Run] = {}  # those that are drawn
        self._traces: list[pl.DataFrame] = []  # the rows behind each trace
        self._chart: LiveChart | None = None
        self._question = styled(ipywidgets.ToggleButtons(options=list(QUESTIONS)), "cl-questions")
        self._caption, self._sentence, self._problem = ipywidgets.HTML(), ipywidgets.HTML(), Problem()
        self._frame = ipywidgets.VBox()
        self._games: dict[str, Callable[[], None]] = {}
        self._game = ipywidgets.Dropdown(description="Click a bar, or pick a game")
        self._button = push_button("Watch", self._picked)
        tools = styled(ipywidgets.HBox([self._game, self._button]), "cl-tools")
        self._answer = ipywidgets.VBox([self._caption, self._frame, tools, self._problem, self._sentence])
        self._question.observe(self._asked, "value")
        super().__init__([self._question, self._answer])

    def finding(self) -> Markup:
        return join(Markup(self._caption.value), " ", Markup(self._sentence.value))

    def focus(self) -> None:
        self._button.focus()

    def follow(self, experiment: Experiment, pace: float) -> None:
        """The last answer is dimmed until this experiment has one."""
        self._experiment, self._pace, self._drawn = experiment, pace, 0
        self._answer.add_class("cl-stale")

    def played(self) -> None:
        if (now := self._experiment) and (now.done or now.played >= SHARPER * self._drawn):
            self.show()

    def show(self, *, chart: bool = True) -> None:
        """Words need no `chart`, which takes seconds to make the first time."""
        if not self._experiment or not self._experiment.played:
            return
        answer = QUESTIONS[self._question.value](self._experiment, self._pace)
        plot = answer.plot
        data = answer.frame if plot is None or plot.data is None else plot.data
        plot = None if data.is_empty() else plot
        self._sentence.value = str(h("div.cl", h("p.cl-told", answer.sentence)))
        self._caption.value = str(h("div.cl", plot and h("div.cl-caption", h("b", plot.title))))
        self._answer.remove_class("cl-stale")
        self._runs, self._traces = self._experiment.runs, []
        if chart:
            self._drawn = self._experiment.played
            mark(self._frame, "cl-away", plot is None)
            if plot:
                self._draw(plot, data)
        self._list_games()

    def _draw(self, plot: Plot, data: pl.DataFrame) -> None:
        from cardlab.lab import charts  # Plotly is imported only now, after the first words have shown
        from cardlab.widgets.workbench.live_chart import LiveChart

        self._caption.value = str(h("div.cl", charts.caption(plot, data)))
        if "example" in data.columns:
            data = data.with_columns(named=pl.col("label" if "label" in data.columns else plot.x))
            self._traces = data.partition_by(plot.series, maintain_order=True) if plot.series else [data]
        figure = charts.untitled(plot, data)
        if self._chart is None:
            self._chart = LiveChart(figure, self._clicked)
            self._frame.children = [self._chart]
        else:
            self._chart.become(figure)

    def _list_games(self) -> None:
        rules, run = list(self._runs.items())[-1]
        turns = run.games["turns"].to_numpy()
        games: dict[str, Callable[[], None]] = {
            f"The {word} ({amount(int(turns[at]), 'turn')})": partial(self._open, rules, int(at), f"The {word}")
            for word, at in (("shortest", turns.argmin()), ("longest", turns.argmax()))
        }
        games["The greatest comeback"] = lambda: self._open(rules, _comeback(run), "The greatest comeback")
        for rows in self._traces:
            for row in rows.drop_nulls("example").iter_rows(named=True):
                games[f"{row['named']}, under {row.get('rules', rules)}"] = partial(self._open_bar, row)
        chosen, self._games = self._game.value, games
        self._game.options = list(games)
        self._game.value = chosen if chosen in games else next(iter(games))

    def _open(self, rules: str, game: int, why: str) -> None:
        self._watch(f"{why}: game {game:,}, under {rules}", self._runs[rules].replay(game))

    def _open_bar(self, row: dict[str, Any]) -> None:
        if row["example"] is not None:
            self._open(row.get("rules", list(self._runs)[-1]), row["example"], f"Behind the bar “{row['named']}”")

    def _clicked(self, trace: int, point: int) -> None:
        with self._problem.shown():
            if trace < len(self._traces) and point < len(self._traces[trace]):
                self._open_bar(self._traces[trace].row(point, named=True))

    def _picked(self) -> None:
        with self._problem.shown():
            self._games[self._game.value]()

    def _asked(self, _: object) -> None:
        with self._problem.shown():
            self.show()
