"""The widgets that show an experiment: its verdict, and a chart for each question."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets
import polars as pl
from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.basics.errors import BadValue
from cardlab.drawing.controls import Download
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.plot import Plot
from cardlab.drawing.replay import tied_to
from cardlab.engine.table import Table
from cardlab.lab import charts
from cardlab.lab.comebacks import greatest_comeback
from cardlab.lab.run import Run
from cardlab.lab.study import study_text
from cardlab.widgets.panel import Panel
from cardlab.widgets.parts import Drawing, Problem, push_button, set_class
from cardlab.widgets.stills import Forms, new_chart_name
from cardlab.widgets.workbench.experiment import QUESTIONS, YOURS, Experiment

SHARPER = 3  # A chart is drawn again once it would have this many times the games. More often, it would not keep still.
# In pixels, so that the scorecard and a chart fit a laptop's screen together.
BARS_HEIGHT, HEADROOM = 225, 50


def _judged(experiment: Experiment) -> Markup:
    answer = experiment.verdict
    is_claim = YOURS in experiment.runs and answer.status == "ok"
    headline = h("div", h("h3" if is_claim else "p", answer.headline), role="status")
    return h("div", headline, answer.scorecard and answer.scorecard.html())


class VerdictPanel(Panel):
    """An experiment's progress, and then its headline and scorecard.

    Its page asks for each slice of games, so nothing runs behind the page's back, and a new frame cancels.
    It also hears the clicks on the chart of the `results`.
    """

    def __init__(self, results: "Results") -> None:
        self._results = results
        self._experiment: Experiment | None = None
        self._asked = False  # whether the page has asked since the experiment began
        super().__init__()

    def follow(self, experiment: Experiment | None) -> None:
        """None stands for one that is being set up."""
        self._experiment, self._asked = experiment, False
        self._show()

    def still(self) -> list[Forms]:
        """There is none before the last game."""
        if not (experiment := self._experiment) or not experiment.done:
            return []
        return [{"text/html": h("div.cl", _judged(experiment)), "text/plain": experiment.verdict.headline}]

    def _on_next(self) -> None:
        if self._experiment:
            self._experiment.advance()
            self._asked = True
            self._results.played()

    def _on_point(self, trace: int, index: int, **_: object) -> None:
        self._results.clicked(trace, index)

    def _on_study(self) -> Download | None:
        if (experiment := self._experiment) is None:
            return None
        return Download(f"{experiment.game.name}-study.yaml", study_text(experiment.study()))

    def _draw(self) -> Markup:
        return join(self._verdict(), tied_to(self._results.chart_name))

    def _verdict(self) -> Markup:
        if (experiment := self._experiment) is None:
            waiting = h("p", "Setting up. A game's first simulation compiles its rules, which takes some seconds.")
            return h("div.cl-verdict", h("div", waiting, h("progress", aria_label="Setting up")), key="verdict")
        if experiment.done:
            body = _judged(experiment)
        else:
            so_far = f"{experiment.played:,} of {amount(experiment.games, 'game')} so far."
            bar = h("progress", value=experiment.played, max=experiment.games, aria_label="Games played")
            body = h("div", h("p", so_far, " The verdict comes at the end."), bar)
        save = button("Save as a study file", act("study"), key="study")
        timer = h("span", do=act("next"), data_after=30, hidden=True, key="timer")
        return join(h("div.cl-verdict", body, save, key="verdict"), not (experiment.done and self._asked) and timer)


def _comeback(run: Run) -> int:
    if (found := greatest_comeback(run)) is None:
        raise BadValue("There was no comeback: no winner was ever behind.")
    return found


class Results(ipywidgets.VBox):  # type: ignore[misc]
    """A click on a bar passes a heading and a game to `watch`. The keyboard finds the same games in a menu."""

    def __init__(self, watch: Callable[[str, Table], None]) -> None:
        self._watch, self.chart_name = watch, new_chart_name()
        self._experiment: Experiment | None = None
        self._pace, self._drawn = 0.0, 0  # seconds a turn, and how many games the chart has
        self._runs: dict[str, Run] = {}  # those that are drawn
        self._traces: list[pl.DataFrame] = []  # the rows behind each trace
        self._question = ipywidgets.ToggleButtons(options=list(QUESTIONS)).add_class("cl-questions")
        self._caption, self._sentence, self._problem = ipywidgets.HTML(), ipywidgets.HTML(), Problem()
        self._chart = Drawing()
        self._games: dict[str, Callable[[], None]] = {}
        self._game = ipywidgets.Dropdown(description="Click a bar, or pick a game")
        self._button = push_button("Watch", self._picked)
        tools = ipywidgets.HBox([self._game, self._button]).add_class("cl-tools")
        self._answer = ipywidgets.VBox([self._caption, self._chart, tools, self._problem, self._sentence])
        self._question.observe(self._asked, "value")
        super().__init__([self._question, self._answer])

    def still(self) -> list[Forms]:
        caption, sentence = (
            {"text/html": each.value, "text/plain": Markup(each.value).striptags()}
            for each in (self._caption, self._sentence)
        )
        return [caption, *self._chart.shown, sentence]

    def focus(self) -> None:
        self._button.focus()

    def follow(self, experiment: Experiment, pace: float) -> None:
        """The last answer is dimmed until this experiment has one."""
        self._experiment, self._pace, self._drawn = experiment, pace, 0
        self._answer.add_class("cl-stale")

    def played(self) -> None:
        if (now := self._experiment) and (now.done or now.played >= SHARPER * self._drawn):
            self.show()

    def show(self) -> None:
        if not self._experiment or not self._experiment.played:
            return
        answer = QUESTIONS[self._question.value](self._experiment, self._pace)
        data = answer.plotted
        plot = None if data.is_empty() else answer.plot
        self._sentence.value = str(h("div.cl", h("p.cl-told", answer.sentence)))
        self._caption.value = str(h("div.cl", plot and charts.caption(plot, data)))
        self._answer.remove_class("cl-stale")
        set_class(self._answer, "cl-too-few", answer.status == "too-few")
        self._runs, self._traces = self._experiment.runs, []
        self._drawn = self._experiment.played
        if plot:
            self._draw(plot, data)
        else:
            self._chart.show()
        self._list_games()

    def _draw(self, plot: Plot, data: pl.DataFrame) -> None:
        if "example" in data.columns:
            data = data.with_columns(named=pl.col("label" if "label" in data.columns else plot.x))
            self._traces = data.partition_by(plot.series, maintain_order=True) if plot.series else [data]
        figure = charts.untitled(plot, data)
        height = BARS_HEIGHT if plot.kind == "bars" else figure.layout.height - HEADROOM
        self._chart.show(charts.bundle(figure.update_layout(height=height, margin_t=8, meta=self.chart_name)))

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

    def clicked(self, trace: int, point: int) -> None:
        with self._problem.shown():
            if trace < len(self._traces) and point < len(self._traces[trace]):
                self._open_bar(self._traces[trace].row(point, named=True))

    def _picked(self) -> None:
        with self._problem.shown():
            self._games[self._game.value]()

    def _asked(self, _: object) -> None:
        with self._problem.shown():
            self.show()
