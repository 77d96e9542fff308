"""Is it fair, where points and not wins are the aim?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import polars as pl

from cardlab.basics.english import capital, figure
from cardlab.basics.intervals import Difference, Estimate, average, contrast
from cardlab.drawing.plot import Plot
from cardlab.lab.answer import Claim, Result, Words
from cardlab.lab.measures import edges, played, scores
from cardlab.lab.run import Run
from cardlab.lab.wording import place


@dataclass(frozen=True)
class Earner:
    players: int
    side: str
    points: Estimate
    edge: Difference  # over the mean of all the sides


@dataclass(frozen=True)
class Earnings(Result):
    basis: str
    earners: list[Earner]

    @classmethod
    def measure(cls, runs: Sequence[Run], comparisons: int) -> Self:
        earners = [
            Earner(run.game.players, name, average(its), contrast(edge, comparisons=comparisons))
            for run in runs
            for name, its, edge in zip(run.game.side_names, scores(run), edges(scores(run)), strict=True)
        ]
        return cls(played(runs[0]), earners)

    def _named(self, earner: Earner) -> str:
        several = any(other.players != earner.players for other in self.earners)
        return f"the {place(earner.side)} of {earner.players}" if several else f"the {place(earner.side)}"

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame(
            {"players": each.players, "side": each.side, **each.points.columns("points")}
            | {"edge": each.edge.value, "edge_low": each.edge.low, "edge_high": each.edge.high}
            | {"finding": each.edge.finding}
            for each in self.earners
        )

    def describe(self) -> Words:
        opening = f"This game is played for points. In {self.basis},"
        if not any(each.edge.finding for each in self.earners):
            most = f"{figure(max(each.edge.bound for each in self.earners))} points a game"
            return Words(
                f"No player has an edge of more than {most}",
                f"{opening} no player was found to have an edge: each is within {most} of the mean.",
            )
        worst, *_, best = sorted(self.earners, key=lambda each: each.edge.value)
        return Words(
            f"{capital(self._named(best))} is ahead by {best.edge.brief} points a game",
            f"{opening} {self._named(best)} did best, scoring {best.points.as_change()} a game, "
            f"and {self._named(worst)} worst, with {worst.points.as_change()}.",
        )

    def claims(self) -> dict[str, Claim]:
        return {f"{self._named(each)}'s edge in points": Claim(each.edge, 0) for each in self.earners}

    def plot(self, headline: str) -> Plot:
        data = self.frame().with_columns(place=pl.Series(map(self._named, self.earners)))
        return Plot("bars", headline, "place", "points", y_title="Points in a game", data=data)
