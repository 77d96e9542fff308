"""What a workbench shows for the rules as they are set: the games, their scorecard, and a chart for each question."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import ipywidgets
import numpy as np
import polars as pl
from markupsafe import Markup

from cardlab.basics.english import amount, continued
from cardlab.basics.errors import BadValue
from cardlab.basics.notices import holding, quiet
from cardlab.bots.batches import Plan, setup_of
from cardlab.bots.trained import TrainedBot
from cardlab.drawing.controls import Download
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.plot import Plot
from cardlab.drawing.replay import tied_to
from cardlab.engine.game import Game
from cardlab.engine.table import Table
from cardlab.lab import charts
from cardlab.lab.answer import Answer, nothing
from cardlab.lab.changes import LEADING, scorecard
from cardlab.lab.comebacks import greatest_comeback
from cardlab.lab.compare import compared
from cardlab.lab.fairness import fairness
from cardlab.lab.figures import figures
from cardlab.lab.length import bins, decisions, histogram, length
from cardlab.lab.metrics import metrics_of, side_metric
from cardlab.lab.run import Run, resized
from cardlab.lab.study import Study, make_study, study_text
from cardlab.widgets.controls import Problem, mark, push_button, styled
from cardlab.widgets.live import Drawing
from cardlab.widgets.panel import Panel
from cardlab.widgets.stills import Forms, new_chart_name

PRINTED, YOURS = "the printed rules", "your rules"
SLICE_SECONDS = 0.25  # the longest that a control should wait for its turn
SHARPER = 3  # A chart is drawn again once it would have this many times the games. More often, it would not keep still.
# In pixels, so that the scorecard and a chart fit a laptop's screen together.
BARS_HEIGHT, HEADROOM = 225, 50
UNJUDGED = "Estimates so far. They are judged after the last game."

Bots = str | TrainedBot | tuple[str | TrainedBot, ...]  # those that a study can hold


class Experiment:
    """A game and its printed rules at the same table size, played on the same deals a slice at a time.

    The clock decides only how it is sliced: the finished runs are those that `simulate` gives.
    """

    def __init__(self, game: Game, bots: Bots, seed: int, games: int, earlier: "Experiment | None" = None) -> None:
        self.game, self.games, self.played, self._bots, self._seed = game, games, 0, bots, seed
        self.runs: dict[str, Run] = {}
        # The most games of each set of rules that have been played, which a later experiment may use too.
        self.longest: dict[str, Run] = {}
        kept, self._printed = earlier.longest.values() if earlier else (), game.printed("players")
        for name, rules in ({PRINTED: self._printed} | ({} if game == self._printed else {YOURS: game})).items():
            setup = setup_of(rules, bots, seed)
            same = (run for run in kept if run.plan.setup == setup)
            self.longest[name] = next(same, Run(Plan(setup, range(0)), pl.DataFrame()))

    @property
    def done(self) -> bool:
        return self.played == self.games

    @property
    def run(self) -> Run:
        """Of the rules as they are set."""
        return self.runs.get(YOURS, self.runs[PRINTED])

    def comparison(self) -> Answer:
        return compared(self.runs[PRINTED], self.run, (PRINTED, YOURS))

    @cached_property
    def verdict(self) -> Answer:
        """Once it is done."""
        if YOURS in self.runs:
            return self.comparison()
        frame = figures([(PRINTED, self.run.plan.setup.bots_named, self.run)])
        seen = frame.filter(pl.col("metric").is_in(LEADING), pl.col("value") > 0)["metric"]
        card = scorecard(frame, asked=[*seen, side_metric(self.game, 0, "points" if self.game.for_points else "wins")])
        return Answer(frame, "Change a rule or the deck to see what it does.", scorecard=card, figures=frame)

    def play_to(self, count: int) -> None:
        """Play on until so many games are in, or all."""
        count = min(count, self.games)
        with holding(quiet, True):
            self.runs = {name: resized(run, count) for name, run in self.longest.items()}
        self.longest |= {name: run for name, run in self.runs.items() if count > self.longest[name].games.height}
        self.played = count

    def advance(self) -> None:
        """Play on for about one slice, in growing steps, since the pace of a game is not known beforehand."""
        end, step = time.perf_counter() + SLICE_SECONDS, 2
        while not self.done:
            began = time.perf_counter()
            self.play_to(self.played + step)
            if (now := time.perf_counter()) >= end:
                break
            step = max(2, int(step * min(8, (end - now) / max(now - began, 1e-6))))

    def study(self) -> Study:
        """What `cardlab report` needs to ask the same question again."""
        table = self._printed.recipe(in_full=False)
        changes = {name: value for name, value in self.game.recipe(in_full=False).items() if name not in table}
        variants = [{"name": "printed rules"}, {"name": "house rules", "options": changes}] if changes else []
        plan = {"games": self.games, "bots": self._bots, "seed": self._seed}
        return make_study({"game": self.game.name, "options": table, "variants": variants, **plan})


# The questions: those of `cardlab.length` and the rest, with both sets of rules in one chart


def _side_by_side(answer: Answer, frames: Mapping[str, pl.DataFrame], note: str = "") -> Answer:
    """An answer about your rules, with the printed rules' bars beside its own."""
    if (plot := answer.plot) is None or YOURS not in frames:
        return answer
    data = pl.concat(frame.with_columns(rules=pl.lit(name, pl.Enum(list(frames)))) for name, frame in frames.items())
    marks = tuple((at, f"{label} ({YOURS})") for at, label in plot.marks)
    title = f"Under {YOURS}, {continued(plot.title)}" if answer.status == "ok" else plot.title
    both = replace(plot, title=title, data=data, series="rules", marks=marks, subtitle=note or plot.subtitle)
    return replace(answer, plot=both)


def _spread(experiment: Experiment, answer: Answer, metric: str) -> Answer:
    value = metrics_of(experiment.game)[metric].value
    values = {name: run.games.select(value).to_series().to_numpy() for name, run in experiment.runs.items()}
    layout = bins(np.concatenate(list(values.values())))
    frames = {name: histogram(run, values[name], layout) for name, run in experiment.runs.items()}
    return _side_by_side(answer, frames, "The last bar takes in all beyond it. Lines show 95% intervals.")


def _unjudged(answer: Answer) -> Answer:
    """Peeking finds what is not there, so a verdict waits for the last game."""
    if plot := answer.plot:
        plot = replace(plot, title=UNJUDGED, callout=None, series=None if plot.series == "verdict" else plot.series)
    return Answer(answer.frame, "", plot, status="too-few")


def _length(experiment: Experiment, pace: float) -> Answer:
    return _spread(experiment, length(experiment.run, seconds_per_turn=pace), "turns")


def _decisions(experiment: Experiment, pace: float) -> Answer:
    return _spread(experiment, decisions(experiment.run), "choices")


def _wins(experiment: Experiment, pace: float) -> Answer:
    answers = {name: fairness(run) for name, run in experiment.runs.items()}
    frames = {name: each.plot.data for name, each in answers.items() if each.plot and each.plot.data is not None}
    answer = _side_by_side(answers.get(YOURS, answers[PRINTED]), frames)
    return answer if experiment.done else _unjudged(answer)


def _changes(experiment: Experiment, pace: float) -> Answer:
    if YOURS not in experiment.runs:
        return nothing(pl.DataFrame(), "Nothing yet. Change a rule or the deck, and what it changes is drawn here.")
    if not experiment.done:
        return _unjudged(experiment.comparison())
    answer = experiment.verdict  # its headline is above the scorecard already
    return replace(answer, plot=answer.plot and replace(answer.plot, title="The size of each change"))


# Each is given the seconds that a turn takes.
QUESTIONS: dict[str, Callable[[Experiment, float], Answer]] = {
    "How long is it?": _length,
    "Who wins?": _wins,
    "Real decisions?": _decisions,
    "What changed?": _changes,
}


# The two widgets


def _judged(experiment: Experiment) -> Markup:
    answer = experiment.verdict
    is_claim = YOURS in experiment.runs and answer.status == "ok"
    headline = h("div", h("h3" if is_claim else "p", answer.headline), role="status")
    return h("div", headline, answer.scorecard and answer.scorecard.html())


class Verdict(Panel):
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
        self._question = styled(ipywidgets.ToggleButtons(options=list(QUESTIONS)), "cl-questions")
        self._caption, self._sentence, self._problem = ipywidgets.HTML(), ipywidgets.HTML(), Problem()
        self._chart = Drawing()
        self._games: dict[str, Callable[[], None]] = {}
        self._game = ipywidgets.Dropdown(description="Click a bar, or pick a game")
        self._button = push_button("Watch", self._picked)
        tools = styled(ipywidgets.HBox([self._game, self._button]), "cl-tools")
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
        plot = answer.plot
        data = answer.frame if plot is None or plot.data is None else plot.data
        plot = None if data.is_empty() else plot
        self._sentence.value = str(h("div.cl", h("p.cl-told", answer.sentence)))
        title = plot and (h("b", plot.title) if answer.status == "ok" else plot.title)
        self._caption.value = str(h("div.cl", title and h("div.cl-caption", title)))
        self._answer.remove_class("cl-stale")
        mark(self._answer, "cl-too-few", answer.status == "too-few")
        self._runs, self._traces = self._experiment.runs, []
        self._drawn = self._experiment.played
        if plot:
            self._draw(plot, data)
        else:
            self._chart.show()
        self._list_games()

    def _draw(self, plot: Plot, data: pl.DataFrame) -> None:
        self._caption.value = str(h("div.cl", charts.caption(plot, data)))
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
