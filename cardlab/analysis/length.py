"""How long is it?"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Self

import numpy as np
import polars as pl

from cardlab.analysis.answer import Answer, Claim, Result, Words
from cardlab.analysis.histograms import histogram, histogram_plot
from cardlab.analysis.measures import GAMES, as_run, played
from cardlab.analysis.simulation import Run
from cardlab.basics.english import amount
from cardlab.basics.errors import BadValue
from cardlab.basics.figures import figure
from cardlab.basics.intervals import Estimate, average, quantile
from cardlab.bots.players import Bot
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game, definition_of
from cardlab.engine.state import Array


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


def _in_minutes(minutes: Estimate) -> str:
    return f"{minutes.value:,.0f}" if minutes.value >= 10 else f"{minutes.value:.2g}"


@dataclass(frozen=True)
class Lengths(Result):
    basis: str
    pace: float  # seconds a turn
    turns: Spread
    moves: Spread
    minutes: Spread
    games: int
    capped: int
    bars: pl.DataFrame

    @classmethod
    def measure(cls, run: Run, pace: float) -> Self:
        turns, moves = run.games["turns"].to_numpy(), run.games["moves"].to_numpy()
        spreads = Spread.of(turns), Spread.of(moves), Spread.of(turns * pace / 60)
        capped = int((run.games["outcome"] == "capped").sum())
        return cls(played(run), pace, *spreads, len(turns), capped, histogram(run, turns))

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame(
            {"unit": unit, "statistic": statistic, **each.columns()}
            for unit, spread in {"turns": self.turns, "moves": self.moves, "minutes": self.minutes}.items()
            for statistic, each in vars(spread).items()
        )

    def describe(self) -> Words:
        turns, minutes = self.turns, self.minutes
        usual = amount(int(turns.median.value), "turn")
        headline = f"A typical game takes {usual}; the longest 5% take {turns.p95.value:,.0f} or more"
        sentence = (
            f"In {self.basis}, the median game took {_in_turns(turns.median)}, and the mean was {turns.mean}. "
            f"The longest 5% took {_in_turns(turns.p95)} or more. At {self.pace:g} seconds a turn, that is about "
            f"{_in_minutes(minutes.median)} minutes for the median game, and {_in_minutes(minutes.p95)} for a long one."
        )
        if self.capped:
            stopped = amount(self.capped, "game")
            sentence += f" The limit stopped {stopped}, counted up to there, so these figures may be too low."
        if self.capped >= self.games / 20:
            headline = f"The limit stopped {figure(self.capped / self.games, percent=True)} of games"
        return Words(headline, sentence)

    def claims(self) -> dict[str, Claim]:
        return {
            "the length of an average game in turns": Claim(self.turns.mean),
            "the length of a long game in turns": Claim(self.turns.p95),
        }

    def plot(self, headline: str) -> Plot:
        marks = {self.turns.p95.value: "longest 5%", self.turns.median.value: "median"}
        return histogram_plot(self.bars, headline, "Turns in a game", marks)


def length(
    game: Run | Game | str,
    *,
    seconds_per_turn: float | None = None,
    games: int = GAMES,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Length:
    """How long a game is in turns moves and minutes. The pace is by default the game's own guess."""
    pace: Any = seconds_per_turn
    if pace is not None and (isinstance(pace, bool) or not isinstance(pace, Real) or not 0 < float(pace) <= 3600):
        raise BadValue(f"seconds_per_turn is a number above 0 and up to 3,600, not {pace!r:.60}.")
    run = as_run(game, games, bots, seed, workers)
    found = Lengths.measure(run, float(pace or definition_of(run.game).seconds_per_turn))
    return Length(*found.parts(), distribution=found.bars)
