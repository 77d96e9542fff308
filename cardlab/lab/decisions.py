"""Are there real decisions?"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

import polars as pl

from cardlab.basics.intervals import Estimate, average
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.lab.answer import Answer, Claim, Result, Words
from cardlab.lab.histograms import histogram, histogram_plot
from cardlab.lab.measures import as_run, measures, played
from cardlab.lab.run import Run
from cardlab.lab.stats import metrics_frame
from cardlab.lab.wording import how_many


@dataclass(frozen=True)
class Decisions(Result):
    basis: str
    choices: Estimate  # in a game
    per_seat: Estimate
    forced: Estimate | None  # None if no move was made
    bars: pl.DataFrame

    @classmethod
    def measure(cls, run: Run) -> Self:
        found = measures(run)
        choices, forced = found["choices"].values, found.get("forced_share")
        per_seat, bars = average(choices / run.game.players), histogram(run, choices.astype(int))
        return cls(played(run), average(choices), per_seat, forced.estimate() if forced else None, bars)

    def frame(self) -> pl.DataFrame:
        rows = {"choices": self.choices, "forced_share": self.forced, "choices_per_seat": self.per_seat}
        return metrics_frame({name: each for name, each in rows.items() if each})

    def describe(self) -> Words:
        if not self.forced:
            return Words("", f"In {self.basis}, no move was made.")
        return Words(
            f"A player has a choice in {how_many(1 - self.forced.value, 'move')}, "
            f"about {self.per_seat.value:,.0f} times a game",
            f"In {self.basis}, {self.forced} of moves were forced: nothing else was allowed. "
            f"A player had a choice {self.per_seat} times a game. "
            "That counts every move with an alternative, however obvious the answer.",
        )

    def meaning(self) -> str:
        if not self.forced:
            return ""
        feel = "The game often plays itself" if self.forced.value > 1 / 3 else "Players are mostly deciding"
        return (
            f"{feel}: in {how_many(self.forced.value, 'move')} the rules allow only one thing. "
            "Any move with an alternative counts as a choice, however obvious the answer."
        )

    def claims(self) -> dict[str, Claim]:
        forced = {"the share of moves that are forced": Claim(self.forced)} if self.forced else {}
        return forced | {"the number of a player's choices": Claim(self.per_seat)}

    def plot(self, headline: str) -> Plot | None:
        across = "Moves with a choice in a game, all players together"
        return histogram_plot(self.bars, headline, across) if self.forced else None


def decisions(
    game: Run | Game | str,
    *,
    games: int | None = None,
    bots: Bots | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """How many moves are forced, and how many offer a choice."""
    return Decisions.measure(as_run(game, games, bots, seed, workers)).answer()
