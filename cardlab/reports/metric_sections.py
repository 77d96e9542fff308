"""The sections that are read from the frame of figures: one metric, and the warning signs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import polars as pl

from cardlab.basics.english import amount, capital
from cardlab.basics.intervals import Estimate
from cardlab.drawing.markup import h, join
from cardlab.drawing.plot import Plot
from cardlab.lab import wording
from cardlab.lab.analysis import limit_of
from cardlab.lab.answer import Answer, Example, at_the_end
from cardlab.lab.changes import (
    FigureRow,
    changed,
    drags_on,
    is_about_a_side,
    is_about_fairness,
    noticed,
    scorecard,
    too_few_won,
)
from cardlab.lab.fairness import fairness
from cardlab.lab.figures import difference_in, estimate_in
from cardlab.lab.length import length
from cardlab.lab.metrics import ON_REQUEST, side_results
from cardlab.lab.run import Run
from cardlab.lab.scorecard import Scorecard
from cardlab.lab.sweep import about, labels_of
from cardlab.reports.played import MOST_KEPT, PlayedStudy
from cardlab.reports.sections import Part, Section, fold, heading, section, watch
from cardlab.reports.verdict import direction

ENDINGS = {"early_losses": "Are games lost at once?", "capped": "Does every game end?", "drawn": "Are games drawn?"}
FEW_WON = "Too few games were won to compare"
FLAWS = {
    "early_losses": "A player can lose before having a turn",
    "capped": "Some games do not end",
    "drawn": "Games are often drawn",
}


def dots(found: Iterable[tuple[str, str, Estimate]], levels: Sequence[str], title: str, **how: Any) -> Answer:
    """A chart of versions, levels and figures: a row for each version, with its levels side by side."""
    data = pl.DataFrame(
        {"version": capital(version), "level": level, "share": figure.share, **figure.columns()}
        for version, level, figure in found
    ).cast({"level": pl.Enum(levels)})
    series = "level" if len(levels) > 1 else None
    plot = Plot("dots", title, "version", "value", y_title=title, series=series, percent=data["share"][0], **how)
    return Answer(data.drop("share"), title, plot)


def _chart(played: PlayedStudy, metric: str) -> Answer:
    if not played.runs:
        return about(played.frame, labels_of(played.grid), metric)
    rows, target = played.frame.filter(metric=metric), played.targets.get(metric)
    return dots(
        ((row["version"], row["level"], estimate_in(row)) for row in rows.iter_rows(named=True)),
        played.levels,
        rows["label"][0],
        band=(target.low, target.high, "the goal") if target and not target.is_never else None,
        reference=(0, "even") if metric == "first_seat_edge" else None,
    )


def _exactly(row: FigureRow) -> str:
    figure = (
        f"{capital(row['version'])}, between {row['level']}, in {amount(row['games'], 'game')}: {estimate_in(row)}."
    )
    if row["difference"] is None:
        return figure
    doubt = "" if row["finding"] else ", which could be chance"
    return f"{figure} That is a change of {difference_in(row).as_change()}{doubt}."


def in_version(played: PlayedStudy, version: str, example: Example | None) -> Example | None:
    if played.is_one_game or not example:
        return example
    return example._replace(title=f"{example.title}, with {played.versions.named([version])}")


def _why(played: PlayedStudy, metric: str, version: str, *, gained: bool) -> tuple[str, Example | None]:
    """The cause of a metric, where the game knows it, and a game that shows it."""
    if signs := {flawed: sign for flawed, sign in played.signs if sign.metric == metric}:
        sign = signs[flawed := version if gained and version in signs else next(iter(signs))]
        between = f", between {sign.level}" * (len(played.levels) > 1)
        where = "" if played.is_one_game else f" That is with {played.versions.named([flawed])}{between}."
        return sign.cause and sign.cause + where, in_version(played, flawed, sign.example)
    if not played.runs:
        return "", None
    run = played.runs[version][played.level]
    if metric in ("turns", *ON_REQUEST):
        return "", in_version(played, version, length(run).example)
    if metric != played.fairness_metric:
        return "", None
    return "", in_version(played, version, _win(run, metric) if gained else fairness(run).example)


def _win(run: Run, metric: str) -> Example | None:
    """For the side that the metric is about."""
    side = int(metric.split("_")[1]) if is_about_a_side(metric) else 0
    won = run.games.filter(side_results(run.game, points=False)[side] == 1)["game"]
    title = f"a win for {wording.who(side, run.game.side_noun)}"
    return Example(title, partial(run.replay, won[0]), at_the_end) if len(won) else None


def _no_change(played: PlayedStudy, metric: str) -> str:
    if is_about_fairness(metric) and too_few_won(played.frame.filter(level=played.level)):
        return FEW_WON
    return "No noticeable change was found" if played.frame.filter(metric=metric)["p"].count() else wording.TOO_FEW


def _folded(played: PlayedStudy, summary: str, metric: str) -> Section:
    card = scorecard(played.frame, played.level, [metric]).cards[played.level]
    alone = Scorecard({"": replace(card, lines=card.lines[:1], folded=())})
    return Section([fold(summary, alone.html())])


def metric_section(played: PlayedStudy, question: str, metric: str) -> Section:
    """It is folded if the metric did not move, and left out if it is about something that never happened."""
    rows = played.frame.filter(metric=metric)
    if rows.is_empty() or (metric in (*ENDINGS, "shared_wins") and not rows["value"].sum()):
        return Section()
    if metric not in ENDINGS and drags_on(played.frame.filter(level=played.level)):
        return _folded(played, f"{question} {FEW_WON}", metric)
    moved = changed(played.frame).filter(metric=metric)
    moved = moved.sort(pl.col("level") == played.level, pl.col("difference").abs(), descending=True)
    if moved.height:
        headline = direction(played.frame, metric, played.level, played.versions)
    elif any(sign.metric == metric for _, sign in played.signs):
        headline = FLAWS[metric]
    elif played.is_one_game:
        headline = ""
    elif metric in played.targets:
        headline = _no_change(played, metric)
    else:
        return _folded(played, f"{question} {_no_change(played, metric)}", metric)
    version, change = moved.select("version", "difference").row(0) if moved.height else (played.baseline, 0)
    why, example = _why(played, metric, version, gained=change > 0 and metric != "unfairness")
    if metric == "capped":
        limits = list(dict.fromkeys(limit_of(setup.game) for setup in played.setups.values()))[:3]
        why = f"We stop a game after {f'; in another {played.versions.noun}, after '.join(limits)}. {why}".strip()
    exact = map(_exactly, rows.head(3 * MOST_KEPT).iter_rows(named=True))
    return section(question, headline, _chart(played, metric), why, watch(example), exact=exact)


def signs_section(played: PlayedStudy) -> Section:
    """Each warning sign with its cause and a game that shows it, and any such flaw that a version changes."""
    matter = {*(sign.metric for _, sign in played.signs), *played.targets, *noticed(played.frame)}
    parts: list[Part] = []
    for metric in filter(matter.__contains__, ENDINGS):
        parts += metric_section(played, ENDINGS[metric], metric).parts
    for sign in played.other_signs:
        words = h("p.meaning", sign.sentence, " ", sign.cause)
        parts.append(join(heading("What else is wrong?", sign.headline), words, watch(sign.example)))
    return Section(parts)
