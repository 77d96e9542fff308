"""The questions that a workbench asks: those of `cardlab.length` and the rest, with both sets of rules in one chart."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from cardlab.basics.english import continued
from cardlab.lab.answer import Answer
from cardlab.lab.compare import compare
from cardlab.lab.decisions import decisions
from cardlab.lab.fairness import fairness
from cardlab.lab.histograms import bins, histogram
from cardlab.lab.length import length
from cardlab.widgets.workbench.experiment import PRINTED, YOURS, Experiment

UNJUDGED = "Estimates so far. They are judged after the last game."


def _side_by_side(answer: Answer, frames: Mapping[str, pl.DataFrame], note: str = "") -> Answer:
    """An answer about your rules, with the printed rules' bars beside its own."""
    if (plot := answer.plot) is None:
        return answer
    data = pl.concat(frame.with_columns(rules=pl.lit(name, pl.Enum(list(frames)))) for name, frame in frames.items())
    marks = tuple((at, f"{label} ({YOURS})") for at, label in plot.marks)
    both = replace(plot, data=data, series="rules", marks=marks, subtitle=note or plot.subtitle)
    return Answer(data, answer.sentence, replace(both, title=f"Under {YOURS}, {continued(plot.title)}"))


def _spread(experiment: Experiment, answer: Answer, measure: pl.Expr) -> Answer:
    if YOURS not in experiment.runs:
        return answer
    values = {name: run.games.select(measure).to_series().to_numpy() for name, run in experiment.runs.items()}
    layout = bins(np.concatenate(list(values.values())))
    frames = {name: histogram(run, values[name], layout) for name, run in experiment.runs.items()}
    return _side_by_side(answer, frames, "The last bar takes in all beyond it. Lines show 95% intervals.")


def _unjudged(answer: Answer, **changes: None) -> Answer:
    """Peeking finds what is not there, so a verdict waits for the last game."""
    plot = answer.plot
    return Answer(answer.frame, "", plot and replace(plot, title=UNJUDGED, **changes))  # type: ignore[arg-type]


def _length(experiment: Experiment, pace: float) -> Answer:
    return _spread(experiment, length(experiment.run, seconds_per_turn=pace), pl.col("turns"))


def _decisions(experiment: Experiment, pace: float) -> Answer:
    return _spread(experiment, decisions(experiment.run), pl.col("moves") - pl.col("forced"))


def _wins(experiment: Experiment, pace: float) -> Answer:
    answers = {name: fairness(run) for name, run in experiment.runs.items()}
    answer = answers[experiment.rules]
    if YOURS in answers:
        plots = {name: each.plot for name, each in answers.items()}
        answer = _side_by_side(answer, {name: its.data for name, its in plots.items() if its and its.data is not None})
    return answer if experiment.done else _unjudged(answer)


def _changes(experiment: Experiment, pace: float) -> Answer:
    if YOURS not in experiment.runs:
        return Answer(pl.DataFrame(), "Nothing yet. Change a rule or the deck, and each metric's change is drawn here.")
    answer = compare(experiment.runs[PRINTED], experiment.run, names=(PRINTED, YOURS))
    return answer if experiment.done else _unjudged(answer, series=None)


# Each is given the seconds that a turn takes.
QUESTIONS: dict[str, Callable[[Experiment, float], Answer]] = {
    "How long is it?": _length,
    "Who wins?": _wins,
    "Real decisions?": _decisions,
    "What changed?": _changes,
}
