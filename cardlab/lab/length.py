"""How long is it?"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, Self

import numpy as np
import polars as pl

from cardlab.basics.english import amount
from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import Estimate, average, quantile
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.engine.state import Array
from cardlab.lab.analysis import limit_of
from cardlab.lab.answer import Answer, Claim, Result, Words
from cardlab.lab.histograms import histogram, histogram_plot
from cardlab.lab.measures import as_run, lost_early, played
from cardlab.lab.run import Run
from cardlab.lab.wording import duration, how_many


@dataclass(frozen=True)
class Length(Answer):
    """The answer of `length`. `distribution` has a row for each bar of its chart."""

    distribution: pl.DataFrame = field(repr=False, kw_only=True)


@dataclass(frozen=True)
class Spread:
    mean: Estimate
    median: Estimate
    p95: Estimate

    @classmethod
    def of(cls, values: Array) -> Self:
        ordered = np.sort(values)
        return cls(average(values), quantile(ordered, 0.5), quantile(ordered, 0.95))


def _in_turns(turns: Estimate) -> str:
    ends = f"{turns.low:,.0f} to {turns.high:,.0f}" if turns.is_bounded else "too few games for an interval"
    return f"{amount(int(turns.value), 'turn')} ({ends})"


@dataclass(frozen=True)
class Lengths(Result):
    basis: str
    pace: float  # seconds a turn
    turns: Spread
    moves: Spread
    minutes: Spread
    games: int
    capped: int
    early: float  # the share of games that were lost before everybody had had a turn
    bars: pl.DataFrame
    limit: str

    @classmethod
    def measure(cls, run: Run, pace: float) -> Self:
        turns, moves = run.games["turns"].to_numpy(), run.games["moves"].to_numpy()
        spreads = Spread.of(turns), Spread.of(moves), Spread.of(turns * pace / 60)
        capped = int((run.games["outcome"] == "capped").sum())
        early = run.games.select(lost_early(run.game).mean()).item()
        return cls(played(run), pace, *spreads, len(turns), capped, early, histogram(run, turns), limit_of(run.game))

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame(
            {"unit": unit, "statistic": statistic, **each.columns()}
            for unit, spread in {"turns": self.turns, "moves": self.moves, "minutes": self.minutes}.items()
            for statistic, each in vars(spread).items()
        )

    def describe(self) -> Words:
        turns, minutes = self.turns, self.minutes
        usual = amount(int(turns.median.value), "turn")
        headline = f"A typical game takes about {duration(minutes.median.value)}, or {usual}"
        sentence = (
            f"In {self.basis}, a typical (median) game took {_in_turns(turns.median)}, and the mean was {turns.mean}. "
            f"One game in 20 took {_in_turns(turns.p95)} or more. At {self.pace:g} seconds a turn, that is about "
            f"{duration(minutes.median.value)} for a typical game, and {duration(minutes.p95.value)} for a long one."
        )
        if self.capped:
            stopped = amount(self.capped, "game")
            sentence += f" The limit stopped {stopped}, counted up to there, so these figures may be too low."
        if self.capped >= self.games / 20:
            headline = f"Play drags on: {how_many(self.capped / self.games)} were still unfinished at our limit"
            if self.capped < self.games:
                headline += f", and a typical one took {duration(minutes.median.value)} or more"
        return Words(headline, sentence)

    def meaning(self) -> str:
        said = (
            f"Allow {duration(self.minutes.p95.value)}: one game in 20 takes that long or longer. "
            f"A turn is one player's go, and the times assume {self.pace:g} seconds for each."
        )
        if self.capped:
            said += f" We stop a game after {self.limit}."
        return said + f" At the other extreme, {how_many(self.early)} are over before everybody has had a turn." * (
            self.early >= 0.005
        )

    def claims(self) -> dict[str, Claim]:
        return {
            "the length of an average game in turns": Claim(self.turns.mean),
            "the length of a long game in turns": Claim(self.turns.p95),
        }

    def plot(self, headline: str) -> Plot:
        marks = {self.turns.p95.value: "1 game in 20 is longer", self.turns.median.value: "a typical game"}
        plot = histogram_plot(self.bars, headline, "Turns in a game", marks)
        if self.early >= 0.005 and abs(self.bars["share"][0] - self.early) < 0.001:
            return replace(plot, callout=(self.bars["middle"][0], "over before everybody has had a turn"))
        return plot


def length(
    game: Run | Game | str,
    *,
    seconds_per_turn: float | None = None,
    games: int | None = None,
    bots: Bots | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Length:
    """How long a game is in turns moves and minutes. The pace is by default the game's own guess."""
    pace: Any = seconds_per_turn
    if pace is not None and (isinstance(pace, bool) or not isinstance(pace, Real) or not 0 < float(pace) <= 3600):
        raise BadValue(f"seconds_per_turn is a number above 0 and up to 3,600, not {pace!r:.60}.")
    run = as_run(game, games, bots, seed, workers)
    found = Lengths.measure(run, float(pace or run.game.definition.seconds_per_turn))
    return Length(*found.parts(), distribution=found.bars)
