"""Can you come back from behind? Who led when in each game of a run, and which games are worth watching."""

from __future__ import annotations

from functools import partial

import numpy as np
import polars as pl

from cardlab.basics.english import figure
from cardlab.basics.intervals import FEWEST, Estimate
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.bits import only
from cardlab.engine.compiling.loops import FIRST_VALUE, STANDING
from cardlab.engine.game import Game
from cardlab.engine.rules import has_standing
from cardlab.engine.state import Array
from cardlab.engine.table import Table
from cardlab.lab import wording
from cardlab.lab.answer import Answer, Example, Status
from cardlab.lab.figures import as_run
from cardlab.lab.metrics import Metric, by_side, measure, metrics_frame, side_results
from cardlab.lab.run import Run, games_within, once_per_run, play_again, unfired
from cardlab.lab.win_chances import win_chances
from cardlab.lab.wording import TOO_FEW, how_many

TENTHS, HALF_WAY = range(1, 10), 5
MOST_MOVES = 2_000_000  # of a run, that are followed step by step
AS_A_RULE = 0.9  # the share of wins that must go to the highest score, or to the lowest, for that to be the aim
_SCHEMA = {"metric": pl.String, **dict.fromkeys(("value", "low", "high"), pl.Float64)}


@once_per_run
def _sign(run: Run) -> int:
    """1 if the highest standing leads, -1 if the lowest does, and 0 if we cannot tell.

    A game without a `standing` has only its scores, so its winners show which way those count.
    """
    if has_standing(run.game.base.rules) or run.game.for_points:
        return 1
    wins, scores = (by_side(run, side_results(run.game, points=points)) for points in (False, True))
    telling = wins.any(axis=0) & (np.ptp(scores, axis=0) > 0)
    if not telling.any():
        return int(scores.any())
    for sign in (1, -1):
        ahead = sign * scores == (sign * scores).max(axis=0)
        if (wins * ahead).sum(axis=0)[telling].mean() >= AS_A_RULE:
            return sign
    return 0


def _leads(log: Array, wins: Array, results: Array, sign: int) -> pl.DataFrame:
    """For each game in a log of standings: the result of whoever led when, and how far behind its winner had been."""
    standings = sign * log[:, FIRST_VALUE : FIRST_VALUE + len(wins)].T.astype(np.int64)
    starts = np.flatnonzero(np.diff(log[:, 0], prepend=-1))
    sizes = np.diff(starts, append=len(log))
    game, best = np.repeat(np.arange(len(starts)), sizes), standings.max(axis=0)
    leader = np.where((standings == best).sum(axis=0) == 1, standings.argmax(axis=0), -1)
    led_game, led_by = game[leader >= 0], leader[leader >= 0]
    changed = (np.diff(led_game) == 0) & (np.diff(led_by) != 0)
    behind = (best - standings[wins.argmax(axis=0)[game], np.arange(len(log))]) * (wins.max(axis=0) == 1)[game]
    found = {
        "game": log[starts, 0],
        "lead_changes": np.bincount(led_game[1:][changed], minlength=len(starts)),
        "deficit": np.maximum.reduceat(behind, starts),
        "even": results.mean(axis=0),
    }
    for tenth in TENTHS:
        ahead = leader[starts + (sizes - 1) * tenth // 10]
        found[f"leader_{tenth}"] = np.where(ahead >= 0, results[ahead, np.arange(len(starts))], np.nan)
    return pl.DataFrame(found)


@once_per_run
def leads_of(run: Run) -> pl.DataFrame:
    """`_leads` for a run's games, or for the first of a very large run's. Only a batch's log is held."""
    wins, results = by_side(run, side_results(run.game, points=False)), by_side(run, side_results(run.game))
    count, parts = games_within(run, MOST_MOVES), []

    def take(games: range, log: Array) -> None:
        batch = slice(games.start - run.plan.games.start, games.stop - run.plan.games.start)
        parts.append(_leads(log, wins[:, batch], results[:, batch], _sign(run)))

    play_again(run, count, only(STANDING), take)
    return pl.concat(parts, rechunk=True).with_columns(run.games["outcome"].head(count))


def greatest_comeback(run: Run) -> int | None:
    """The number of the game whose winner had been furthest behind, if any winner was ever behind."""
    furthest = leads_of(run).filter(pl.col("deficit") > 0, deficit=pl.col("deficit").max())
    return furthest["game"][0] if furthest.height else None


def _example(run: Run) -> Example | None:
    def low_point(table: Table) -> int:
        lowest = win_chances(table, seat=table.winners[0], seed=run.seed, points=20).example
        return lowest.step(table) if lowest else 0

    if (greatest := greatest_comeback(run)) is None:
        return None
    return Example("the greatest comeback, from its low point", partial(run.replay, greatest), low_point)


def _headline(games: int, leaders: int, result: Estimate | None, capped: float, drawn: float) -> tuple[str, Status]:
    """`result` is that of the half-way leaders, of whom there were so many."""
    if games < FEWEST or 0 < leaders < FEWEST:
        return TOO_FEW, "too-few"
    if capped > 0.5 or (capped and not result):
        return f"Our limit stopped {how_many(capped)}, so leads say little", "nothing"
    if not result:
        return "No game had a single leader half-way", "nothing"
    outcome = f"win {how_many(result.value)}" if result.share else f"score {result.brief} points a game"
    draws = f", but {note}" if result.share and (note := wording.unwon(0, drawn)) else ""
    return f"Whoever leads half-way goes on to {outcome}{draws}", "ok"


def _meaning(result: Estimate, even: float) -> str:
    if not result.share or even >= 1:
        return "The leader is the one side that is ahead after half of a game's steps."
    wins, even = round(result.value, 2), round(even, 2)
    settled = (wins - even) / max(1 - even, 0.01)  # 0 if a lead means nothing, and 1 if it means everything
    feel = "Comebacks are common" if settled < 0.4 else "A lead counts" if settled < 0.7 else "Comebacks are rare"
    return f"{feel}. If a lead meant nothing, the half-way leader would win {how_many(even)}."


def _plot(headline: str, leads: pl.DataFrame, even: float, share: bool) -> Plot | None:
    """Behind each point is a game that its leader then lost."""
    ended = leads.filter(pl.col("outcome") != "capped")
    curve = []
    for tenth in TENTHS:
        result = pl.col(f"leader_{tenth}")
        if found := measure(ended, {"leader": Metric("The leader", result, share)}).get("leader"):
            lost = ended.filter(result < pl.col("even"))["game"].first()
            curve.append({"played": 10 * tenth, **found.estimate.columns(), "example": lost})
    if not curve:
        return None
    return Plot(
        "lines", headline, "played", "value", "Share of the game played (%)",
        y_title=f"The leader goes on to {'win' if share else 'score'}",
        percent=share,
        reference=(even, "an even share"),
        subtitle="Lines show 95% intervals.",
        data=pl.DataFrame(curve),
        span=(0, 1.04) if share else None,
        callout=(10 * HALF_WAY, "half-way"),
    )  # fmt: skip


def comebacks(
    game: Run | Game | str,
    *,
    games: int | None = None,
    bots: Bots | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """How often the lead changes, and what whoever leads goes on to win or, in a game for points, to score."""
    run = as_run(game, games, bots, seed, workers)
    if not _sign(run):
        why = f"{run.game.title} is not won on score, and its rules have no `standing` to say who is ahead."
        return Answer(pl.DataFrame(schema=_SCHEMA), why, headline="We cannot tell who leads", status="nothing")
    leads, ended, share = leads_of(run), pl.col("outcome") != "capped", not run.game.for_points
    what = "wins" if share else "points"
    metrics = {
        "lead_changes": Metric("Changes of lead", pl.col("lead_changes")),
        "halfway_level": Metric("No leader half-way", pl.col(f"leader_{HALF_WAY}").is_nan(), share=True),
        f"halfway_leader_{what}": Metric("The half-way leader", pl.when(ended).then(f"leader_{HALF_WAY}"), share),
    }
    found = measure(leads, metrics)
    changes, level, leader = found["lead_changes"], found["halfway_level"], found.get(f"halfway_leader_{what}")
    even, capped = leads.select(pl.col("even").filter(ended).mean().fill_null(0), ended.not_().mean()).row(0)
    drawn = leads.select((pl.col("outcome") == "drawn").mean()).item()
    headline, status = _headline(leads.height, leader.games if leader else 0, leader and leader.estimate, capped, drawn)

    basis = wording.played(leads.height, run.plan.setup.bots_named)
    claims, fared = {}, "No game that ended had a single leader half-way."
    if leader:
        claims[f"the half-way leader's {'share of wins' if share else 'score'}"] = leader.claim(even)
        result = f"won {leader.estimate} of the time" if share else f"scored {leader.estimate}"
        fared = f"Whoever led half-way {result}, where {figure(even, percent=share)} would be even."
        fared = fared if leader.games >= FEWEST else "Too few had a leader half-way to tell how a lead ends."
    claims["the number of changes of lead"] = changes.claim()
    sentence = wording.sentence(
        f"In {basis}, the lead changed hands {changes.estimate} times a game.",
        "The lowest score leads." if _sign(run) < 0 else "",
        fared,
        wording.full_stop(wording.unwon(0, drawn)) if share else "",
        f"Our limit stopped {figure(capped, percent=True)} of games, which are left out." if capped else "",
        f"In {level.estimate.brief} of games nobody led half-way." if leader and level.estimate.value else "",
    )
    return Answer(
        metrics_frame(found),
        wording.too_few(basis) if leads.height < FEWEST else sentence,
        _plot(headline, leads, even, share),
        headline=headline,
        status=status,
        meaning=_meaning(leader.estimate, even) if leader and status == "ok" else "",
        claims=claims,
        example=_example(run),
        unfired=unfired(run),
    )
