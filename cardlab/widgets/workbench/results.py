"""An experiment's charts and verdict. Bars are buttons, so a click or a key opens a game behind one."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from markupsafe import Markup

from cardlab.analysis.comparison import Effect, Effects
from cardlab.analysis.decisions import decisions
from cardlab.analysis.fairness import fairness
from cardlab.analysis.histograms import bins, histogram
from cardlab.analysis.length import length
from cardlab.analysis.measures import label, summary
from cardlab.analysis.simulation import Run
from cardlab.analysis.stats import in_row
from cardlab.basics.english import amount, continued
from cardlab.basics.figures import figure
from cardlab.bots.levels import bots_named
from cardlab.drawing.controls import fold
from cardlab.drawing.markup import act, button, grid, h, join, piece
from cardlab.widgets.workbench.experiment import PRINTED, YOURS, Experiment

MOST_TICKS = 7


def _bar(rules: str, row: Mapping[str, Any], top: float, unit: str) -> Markup:
    told = f"{row['label']}{unit}, under {rules}: {in_row(row, 'share', share=True)} of games"
    do = None if row["example"] is None else act("watch", rules=rules, game=row["example"])
    heights = ";".join(f"--{name}:{100 * row[name] / top:.1f}%" for name in ("share", "low", "high"))
    return piece(".cl-bar", told, do, title=told, style=heights, cls=[rules == YOURS and "cl-ours"])


def _bars(
    frames: Mapping[str, pl.DataFrame], ticks: Sequence[str], unit: str = "", even: float | None = None
) -> Markup:
    """Each frame has a row for each tick: label, share, low, high, and an example game."""
    most = max(max(frame["high"]) for frame in frames.values())
    step = next(each for each in (0.01, 0.02, 0.05, 0.1, 0.2, 0.25) if 4 * each >= most - 1e-9)
    lines = max(1, math.ceil(most / step - 1e-9))
    top = lines * step
    rules = [h("span.cl-gridline", f"{at * step:.0%}", style=f"--at:{at / lines:.1%}") for at in range(lines + 1)]
    groups = (
        h(
            "div.cl-bars",
            (_bar(name, frame.row(at, named=True), top, unit) for name, frame in frames.items()),
            h("i", tick),
        )
        for at, tick in enumerate(ticks)
    )
    return h("div.cl-plot", rules, groups, even and h("span.cl-even", style=f"--at:{even / top:.1%}"))


def _chart(question: str, finding: str, plot: Markup, axes: str, *more: Any) -> Markup:
    return h(
        "section.cl-chart",
        h("h4", question),
        h("p.cl-finding", finding),
        plot,
        h("p.cl-axes", axes),
        *more,
        key=question,
    )


def _wins(runs: Mapping[str, Run], finding: str) -> Markup:
    frames = {name: fairness(run).frame.with_columns(label="side") for name, run in runs.items()}
    together = pl.concat(frames.values()).filter(pl.col("edge").is_not_null() | (pl.col("share") > 0))
    sides = together.select("side").unique(maintain_order=True)
    shown = {
        name: sides.join(frame, "side", "left", maintain_order="left").with_columns(
            pl.col("share", "low", "high").fill_null(0), label="side"
        )
        for name, frame in frames.items()
    }
    even = float(np.mean([*frames.values()][-1].drop_nulls("edge")["share"].to_numpy()))
    plot = _bars(shown, sides["side"].to_list(), even=even)
    return _chart("Who wins?", finding, plot, "Share of games. The dotted line is an even share.")


def _spread(runs: Mapping[str, Run], measure: pl.Expr, unit: str) -> Markup:
    values = {name: run.games.select(measure).to_series().to_numpy() for name, run in runs.items()}
    start, width, count = layout = bins(np.concatenate(list(values.values())))
    every = next(each for each in (1, 2, 5, 10) if count <= each * MOST_TICKS)
    ticks = ["" if at % (every * width) else f"{at:,}" for at in range(start, start + count * width, width)]
    return _bars({name: histogram(run, values[name], layout) for name, run in runs.items()}, ticks, f" {unit}")


def _outliers(rules: str, run: Run) -> Markup:
    turns = run.games["turns"].to_numpy()
    found = {
        f"{word} ({amount(int(turns[at]), 'turn')})": int(at)
        for word, at in (("Shortest", turns.argmin()), ("Longest", turns.argmax()))
    }
    tools = (button(name, act("watch", rules=rules, game=game)) for name, game in found.items())
    return h("div.cl-row", tools, button("Greatest comeback", act("watch", rules=rules)))


def _figures(run: Run, comparison: Effects | None, done: bool) -> Markup:
    if comparison is None:
        lines = ([label(metric), str(each)] for metric, each in summary(run).items() if each.value)
        return grid(["Metric", "Mean, or share of games"], lines)

    def line(effect: Effect) -> list[Any]:
        ends, moved = (figure(end, percent=effect.change.share) for end in (effect.before, effect.after)), effect.change
        return [label(effect.metric), *ends, h("b", f"★ {moved}") if done and moved.finding else str(moved)]

    rows = (line(effect) for effect in comparison.effects.values() if effect.scale)
    return join(grid(["Metric", "Printed", "Yours", "Change"], rows), h("p.cl-quiet", "★ marks a finding."))


def results(experiment: Experiment, seconds_per_turn: float) -> Markup:
    """Estimates are shown all along. Verdicts wait for the last game, because peeking finds what is not there."""
    runs, done = experiment.runs, experiment.done
    rules, run = list(runs.items())[-1]
    comparison = Effects.measure(runs[PRINTED], run, (PRINTED, YOURS)) if YOURS in runs else None
    fair, long, real = (
        f"Under {rules}, {continued(each.sentence)}"
        for each in (fairness(run), length(run, seconds_per_turn=seconds_per_turn), decisions(run))
    )
    if not done:
        verdict = h(
            "p", f"{experiment.played:,} of {amount(experiment.games, 'game')} so far. The verdict comes at the end."
        )
    elif comparison:
        headline, sentence = comparison.describe()
        verdict = join(h("h3", headline), h("p", sentence))
    else:
        basis = f"{amount(experiment.games, 'game')} between {bots_named(run.bots)}"
        verdict = join(h("h3", "These are the printed rules"), h("p", f"{basis}. Change a rule to see what it does."))
    keys = (h("span", h("span.cl-swatch", cls=[name == YOURS and "cl-ours"]), name) for name in runs)
    turns, choices = pl.col("turns"), pl.col("moves") - pl.col("forced")
    return join(
        h(
            "div.cl-verdict",
            h("div", verdict, role="status" if done else None),
            not done and h("progress", value=experiment.played, max=experiment.games, aria_label="Games played"),
            key="verdict",
        ),
        h("div.cl-row.cl-keys", keys, h("span.cl-quiet", "Lines show 95% intervals. Click a bar to watch a game.")),
        _wins(runs, fair if done else "Whether any side has an edge is judged after the last game."),
        _chart(
            "How long is it?",
            long,
            _spread(runs, turns, "turns"),
            "Share of games, by turns taken. The last bar takes in any longer ones.",
            _outliers(rules, run),
        ),
        _chart(
            "Are there real decisions?",
            real,
            _spread(runs, choices, "choices"),
            "Share of games, by moves with a choice. The last bar takes in any with more.",
        ),
        fold("Every metric", _figures(run, comparison, done)),
    )
