"""The section for a question, such as `comebacks`, that is asked of each version's run at each level."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from cardlab.basics.english import capital
from cardlab.basics.errors import BadValue
from cardlab.bots.batches import setup_of
from cardlab.bots.players import levels_of
from cardlab.drawing.markup import h
from cardlab.lab.answer import Answer, claims_of
from cardlab.lab.cards import card_values, values_under
from cardlab.lab.comebacks import comebacks
from cardlab.lab.fairness import fairness
from cardlab.lab.ladder import ladder
from cardlab.lab.length import length
from cardlab.lab.levels import across_levels, follow
from cardlab.lab.run import Run
from cardlab.reports.metric_sections import ENDINGS, dots, in_version
from cardlab.reports.played import MOST_KEPT, PlayedStudy
from cardlab.reports.sections import Section, fold, section, watch

LabQuestion = Callable[..., Answer] | str
Answers = Mapping[str, Answer]  # by level

MOST_PLACES = 8  # in a chart that has the levels side by side
HOLDS = {
    "holds": "It is much the same at every level of play.",
    "changes in size": "Its size depends on how well people play.",
    "reverses": "Which way it goes depends on how well people play.",
    "unclear": "",
}


def _asked(run: Run, question: LabQuestion, how: Mapping[str, Any]) -> Answer:
    """`ladder` and `card_values` play games of their own, like the run's."""
    game, setup = run.game, run.plan.setup
    if isinstance(question, str):
        return run.answer(question)
    if question is ladder:
        rungs = {"bots": list(levels_of(game))} if "expert" in levels_of(game) else {}
        return ladder(game, **{**rungs, "seed": run.seed, **how})
    if question is card_values:  # every card needs games of its own, which only compiled bots have time for
        return values_under(setup if setup.compiled else setup_of(game, "greedy", run.seed), **how)
    if not callable(question) or not isinstance(answer := question(run, **how), Answer):
        raise BadValue(
            f"A question takes a run and gives an Answer, as cardlab.length does. {question!r:.60} does not."
        )
    return answer


def _at_each_level(played: PlayedStudy, version: str, question: LabQuestion, how: Mapping[str, Any]) -> Answers:
    """The ladder sets the levels against each other, so it has one answer."""
    how = {"seconds_per_turn": played.pace, **how} if question is length else how
    replays_games = isinstance(question, str) or question is comebacks
    found = {}
    for level in [played.level] if question is ladder else played.levels:
        run = (played.samples if replays_games else played.runs)[version][level]
        with played.budget(level):
            found[level] = _asked(run, question, how)
    return found


def _side_by_side(answers: Answers, main: str) -> Answer | None:
    """The main level's chart with the other levels in it, if they can share one."""
    plots = {level: answer.plot for level, answer in answers.items() if answer.plot}
    plot = plots.get(main)
    if len(plots) < 2 or not plot or plot.kind not in ("bars", "dots", "lines") or plot.series not in (None, "verdict"):
        return None
    frames = {level: answers[level].plotted for level in plots}
    places = frames[main][plot.x]
    if plot.kind != "lines" and places.n_unique() > MOST_PLACES:
        return None
    kept = (
        frame.filter(pl.col(plot.x).is_in(places.implode())).with_columns(level=pl.lit(level, pl.Enum(list(frames))))
        for level, frame in frames.items()
        if plot.kind == "lines" or set(frame[plot.x]) & set(places)
    )
    data = pl.concat(kept, how="diagonal_relaxed")
    return Answer(data, "", replace(plot, data=data, series="level", callout=None))


def _of_one_game(asked: str, answers: Answers, level: str, *, is_on_first_screen: bool) -> Section:
    main, together = answers[level], _side_by_side(answers, level)
    why, others = main.meaning, None
    if len(answers) > 1 and not together:
        across = across_levels(answers, level)
        why = f"{why} {HOLDS[across.verdict]}".strip()
        others = across.scorecard and fold("At each level of play", across.scorecard.html())
    headline = "" if is_on_first_screen else main.headline
    exact = [answer.sentence for answer in answers.values()]
    return section(asked, headline, together or main, why, watch(main.example), others, exact=exact)


def _of_versions(played: PlayedStudy, asked: str, answers: Mapping[str, Answers]) -> Section:
    """The figure that leads the first version's answer, in every version."""
    exact = [f"{capital(version)}: {answer.sentence}" for version, at in answers.items() for answer in at.values()]
    # The game's question may lead with a figure that the warning signs have given already.
    given = played.frame.filter(pl.col("metric").is_in(list(ENDINGS)), version=played.baseline, level=played.level)
    first = claims_of(answers[played.baseline][played.level]).items()
    what = next((name for name, claim in first if not np.isclose(claim.estimate.value, given["value"]).any()), "")
    claims = {
        (version, level): claim
        for version, at in answers.items()
        for level, answer in at.items()
        if answer.status == "ok" and (claim := claims_of(answer).get(what))
    }
    here = {version: claim for (version, level), claim in claims.items() if level == played.level}
    if len(here) < 2 or follow(what, here).verdict not in ("changes in size", "reverses"):
        return Section([fold(f"{asked} No clear difference", (h("p", sentence) for sentence in exact))])
    lowest, *others, highest = sorted(here, key=lambda version: here[version].estimate.value)
    top, bottom = played.versions.named([highest]), played.versions.named([lowest])
    order = f"highest with {top}, and lowest with {bottom}" if others else f"higher with {top} than with {bottom}"
    chart = dots(((*key, claim.estimate) for key, claim in claims.items()), played.levels, capital(what))
    shown = answers[highest][played.level]
    replay = watch(in_version(played, highest, shown.example))
    return section(asked, f"{capital(what)} is {order}", chart, shown.meaning, replay, exact=exact)


def question_section(played: PlayedStudy, asked: str, question: LabQuestion, how: Mapping[str, Any]) -> Section:
    """`asked` is the question in words, and `how` has its other arguments."""
    if not played.runs:
        raise BadValue(f"A grid of over {MOST_KEPT} keeps no games, so a question here is the name of a metric.")
    answers = {version: _at_each_level(played, version, question, how) for version in played.runs}
    if not played.is_one_game:
        return _of_versions(played, asked, answers)
    is_on_first_screen = question in (fairness, length) and not how and not played.targets
    return _of_one_game(asked, answers[played.baseline], played.level, is_on_first_screen=is_on_first_screen)
