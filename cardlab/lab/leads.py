"""Who led when, in each game of a run; and which games are worth watching."""

from collections.abc import Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from cardlab.basics.english import amount, capital
from cardlab.engine.bits import only
from cardlab.engine.compiling.loops import FIRST_VALUE, STANDING
from cardlab.engine.state import Array
from cardlab.lab.measures import wins
from cardlab.lab.run import Run, play_again
from cardlab.lab.wording import who

TENTHS = range(1, 10)
MOST_MOVES = 2_000_000  # of a run, that are followed step by step

_followed: WeakKeyDictionary[Run, pl.DataFrame] = WeakKeyDictionary()


def _leads(log: Array, shares: Array) -> pl.DataFrame:
    """For each game in a log of standings: who led when, and how far behind its winner had been."""
    standings = log[:, FIRST_VALUE : FIRST_VALUE + len(shares)].T.astype(np.int64)
    starts = np.flatnonzero(np.diff(log[:, 0], prepend=-1))
    sizes = np.diff(starts, append=len(log))
    game, best = np.repeat(np.arange(len(starts)), sizes), standings.max(axis=0)
    leader = np.where((standings == best).sum(axis=0) == 1, standings.argmax(axis=0), -1)
    led_game, led_by = game[leader >= 0], leader[leader >= 0]
    changed = (np.diff(led_game) == 0) & (np.diff(led_by) != 0)
    behind = (best - standings[shares.argmax(axis=0)[game], np.arange(len(log))]) * (shares.max(axis=0) == 1)[game]
    found = {
        "game": log[starts, 0],
        "lead_changes": np.bincount(led_game[1:][changed], minlength=len(starts)),
        "deficit": np.maximum.reduceat(behind, starts),
    }
    for tenth in TENTHS:
        ahead = leader[starts + (sizes - 1) * tenth // 10]
        found[f"leader_{tenth}"] = np.where(ahead >= 0, shares[ahead, np.arange(len(starts))], np.nan)
    return pl.DataFrame(found)


def leads_of(run: Run) -> pl.DataFrame:
    """`_leads` for a run's games, or for the first of a very large run's. Only a batch's log is held."""
    if run not in _followed:
        count = max(1, int((run.games["moves"].cum_sum() <= MOST_MOVES).sum()))
        shares, parts = wins(run), []

        def take(games: range, log: Array) -> None:
            start = games.start - run.plan.games.start
            parts.append(_leads(log, shares[:, start : start + len(games)]))

        play_again(run, count, only(STANDING), take)
        _followed[run] = pl.concat(parts, rechunk=True)
    return _followed[run]


class Highlight(NamedTuple):
    """A game worth replaying: its number for `run.replay`, a heading and a sentence."""

    game: int
    title: str
    sentence: str


def highlights(run: Run) -> dict[str, Highlight]:
    """The "typical" game, the "longest" and, if any winner was ever behind, the greatest "comeback"."""
    games, leads = run.games, leads_of(run)
    turns = pl.col("turns")
    typical = games.filter(turns == turns.quantile(0.5, "lower")).sort("outcome", "game").row(0, named=True)
    longest = games.filter(turns == turns.max()).row(0, named=True)

    def told(row: Mapping[str, int]) -> str:
        return f"Game {row['game']} took {amount(row['turns'], 'turn')}"

    capped = " before the limit stopped it" if longest["outcome"] == "capped" else ""
    found = {
        "typical": Highlight(typical["game"], "A typical game", f"{told(typical)}, the median."),
        "longest": Highlight(
            longest["game"], "The longest game", f"{told(longest)}{capped}, the most in {amount(games.height, 'game')}."
        ),
    }
    furthest = leads.filter(pl.col("deficit") == pl.col("deficit").max()).row(0, named=True)
    if furthest["deficit"] > 0:
        number = furthest["game"]
        seat = games["winners"][number - run.plan.games.start][0]
        winner = run.game.side_names[run.game.definition.sides[seat]]
        among = f"{'the first ' if leads.height < games.height else ''}{amount(leads.height, 'game')}"
        sentence = f"{capital(who(winner))} won game {number}. No winner in {among} had been further behind."
        found["comeback"] = Highlight(number, "The greatest comeback", sentence)
    return found
