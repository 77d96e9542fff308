"""What a workbench finds for the rules as they are set: the games, and the answer to each question."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np
import polars as pl

from cardlab.basics.english import continued
from cardlab.basics.notices import holding, quiet
from cardlab.bots.batches import Plan, setup_of
from cardlab.bots.trained import TrainedBot
from cardlab.engine.game import Game
from cardlab.lab.answer import Answer, nothing
from cardlab.lab.changes import LEADING, scorecard
from cardlab.lab.compare import compared
from cardlab.lab.fairness import fairness
from cardlab.lab.figures import figures
from cardlab.lab.length import bins, decisions, histogram, length
from cardlab.lab.metrics import metrics_of, side_metric
from cardlab.lab.run import Run, resized
from cardlab.lab.study import Study, make_study

BASELINE, YOURS = "the printed rules", "your rules"
SLICE_SECONDS = 0.25  # the longest that a control should wait for its turn
UNJUDGED = "Estimates so far. They are judged after the last game."

StudyBots = str | TrainedBot | tuple[str | TrainedBot, ...]  # those that a study can hold


class Experiment:
    """A game and its printed rules at the same table size, played on the same deals a slice at a time.

    The clock decides only how it is sliced: the finished runs are those that `simulate` gives.
    """

    def __init__(self, game: Game, bots: StudyBots, seed: int, games: int, earlier: "Experiment | None" = None) -> None:
        self.game, self.games, self.played, self._bots, self._seed = game, games, 0, bots, seed
        self.runs: dict[str, Run] = {}
        # The most games of each set of rules that have been played, which a later experiment may use too.
        self.longest: dict[str, Run] = {}
        kept, self._printed = earlier.longest.values() if earlier else (), game.printed("players")
        for name, rules in ({BASELINE: self._printed} | ({} if game == self._printed else {YOURS: game})).items():
            setup = setup_of(rules, bots, seed)
            same = (run for run in kept if run.plan.setup == setup)
            self.longest[name] = next(same, Run(Plan(setup, range(0)), pl.DataFrame()))

    @property
    def done(self) -> bool:
        return self.played == self.games

    @property
    def run(self) -> Run:
        """Of the rules as they are set."""
        return self.runs.get(YOURS, self.runs[BASELINE])

    def comparison(self) -> Answer:
        return compared(self.runs[BASELINE], self.run, (BASELINE, YOURS))

    @cached_property
    def verdict(self) -> Answer:
        """Once it is done."""
        if YOURS in self.runs:
            return self.comparison()
        frame = figures([(BASELINE, self.run.plan.setup.bots_named, self.run)])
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
    answer = _side_by_side(answers.get(YOURS, answers[BASELINE]), frames)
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
