"""Is it fair?"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
import polars as pl

from cardlab.basics.english import capital, continued, figure, listed, points
from cardlab.basics.errors import BadValue, plain
from cardlab.basics.intervals import FEWEST, Difference, Estimate, average, contrast
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.core import MAX_SEATS
from cardlab.engine.game import Game
from cardlab.engine.state import Array
from cardlab.lab.answer import TOO_FEW, VERDICT, Answer, Claim, Result, Words
from cardlab.lab.earnings import Earnings
from cardlab.lab.measures import ALL_WON, as_run, edges, first_game, played, questions, unwon, wins
from cardlab.lab.run import Run, varied
from cardlab.lab.wording import at_most, how_many, place, told_apart, who

SLIGHT, LARGE = 0.025, 0.08  # an edge below the one is hard to notice in play, and one above the other is plain
VAGUE = 0.1  # of the games that were won: a wider bound on an edge tells a reader nothing
_SCHEMA = {
    **{"players": pl.Int64, "side": pl.String},
    **dict.fromkeys(("share", "low", "high", "shared", "edge", "edge_low", "edge_high"), pl.Float64),
    **{"finding": pl.Boolean, "example": pl.Int64},
}


@dataclass(frozen=True)
class Ending:
    """One way for a game to end, at a table of so many players."""

    players: int
    name: str
    share: Estimate
    example: int | None

    def row(self) -> dict[str, object]:
        return {"players": self.players, "side": self.name, **self.share.columns("share"), "example": self.example}


@dataclass(frozen=True)
class Side(Ending):
    """That this side wins."""

    edge: Difference
    shared: float

    def row(self) -> dict[str, object]:
        edge = {"edge": self.edge.value, "edge_low": self.edge.low, "edge_high": self.edge.high}
        return super().row() | edge | {"finding": self.edge.finding, "shared": self.shared}


def _clearest(sides: Iterable[Side]) -> Side:
    """The largest edge that is a finding. Of two opposite ones, the side that gains."""
    return max((side for side in sides if side.edge.finding), key=lambda s: (round(abs(s.edge.value), 9), s.edge.value))


@dataclass(frozen=True)
class Seating(Result):
    """Who wins at one table size."""

    basis: str
    games: int
    sides: list[Side]
    others: list[Ending]
    unwon: str

    @classmethod
    def measure(cls, run: Run, comparisons: int) -> Self:
        players, shares = run.game.players, wins(run)

        def ending(name: str, values: Array) -> tuple[int, str, Estimate, int | None]:
            return players, name, average(values, share=True), first_game(run, values)

        sides = [
            Side(
                *ending(name, won), contrast(edge, share=True, comparisons=comparisons), ((won > 0) & (won < 1)).mean()
            )
            for name, won, edge in zip(run.game.side_names, shares, edges(shares), strict=True)
        ]
        others = [
            Ending(*ending(kind.title(), (run.games["outcome"] == kind).to_numpy())) for kind in ("drawn", "capped")
        ]
        return cls(played(run), run.games.height, sides, others, unwon(run))

    @property
    def players(self) -> int:
        return self.sides[0].players

    @property
    def even(self) -> float:
        return float(np.mean([side.share.value for side in self.sides]))

    @property
    def is_uneven(self) -> bool:
        return any(side.edge.finding for side in self.sides)

    @property
    def bound(self) -> float:
        return max(side.edge.bound for side in self.sides)

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame([each.row() for each in (*self.sides, *self.others)], _SCHEMA)

    @property
    def marked(self) -> Side:
        """The side that the headline is about."""
        return _clearest(self.sides) if self.is_uneven else max(self.sides, key=lambda side: side.share.value)

    @property
    def is_vague(self) -> bool:
        """Whether the games neither show an edge nor rule out a large one."""
        return self.games < FEWEST or (not self.is_uneven and self.bound > VAGUE * self.even * len(self.sides))

    @property
    def too_few(self) -> str:
        drawn, stopped = (each.share.value for each in self.others)
        return f"Too few games {'finished' if stopped >= 0.5 else 'were won' if drawn >= 0.5 else 'were played'}"

    @property
    def without_winner(self) -> str:
        """Why the wins do not add up to all the games, to follow them: ", with 33 games in 100 drawn"."""
        said = [f"{how_many(it.share.value)} {place(it.name)}" for it in self.others if it.share.value >= 0.01]
        return f", with {listed(said)}" if said else ""

    @property
    def grade(self) -> str:
        """A word for size is used only if the whole interval bears it out, so that two samples seldom disagree."""
        if not self.even or self.games < FEWEST:
            return "Nobody won a game" if not self.even else TOO_FEW.headline
        if self.is_vague:
            return f"{self.too_few} to tell whether it is fair"
        if not self.is_uneven:
            return "Fair" if self.bound < SLIGHT else "No unfairness found"
        least = max(2 * abs(side.edge.value) - side.edge.bound for side in self.sides)
        if least >= LARGE:
            return "Unfair"
        if least >= SLIGHT:
            return "Somewhat unfair" if self.bound < LARGE else "At least somewhat unfair"
        if self.bound < SLIGHT:
            return "Close to fair"
        return "A small edge" if self.bound < LARGE else "An edge of uncertain size"

    def describe(self) -> Words:
        kind, even = place(self.sides[0].name).split()[-1], figure(self.even, percent=True)
        if not self.even:
            headline, verdict = self.grade, f"nobody won, so nothing can be said of the {kind}s."
        elif self.games < FEWEST:
            headline, verdict = self.grade, f"there is too little to tell whether any {kind} has an edge."
        elif not self.is_uneven:
            bounded = f"{self.grade}: if any {kind} has an edge, it is at most {at_most(self.bound)}"
            headline = self.grade if self.is_vague else bounded
            verdict = (
                f"no {kind} was found to have an edge: each is within {points(self.bound)} of an even share, {even}."
            )
        else:
            worst, *_, best = sorted(self.sides, key=lambda side: side.share.value)
            marked, two = self.marked, len(self.sides) == 2
            its, other = told_apart(marked.share.value, worst.share.value if two else self.even)
            beside = f"and the other {other}" if two else f"where {other} would be even"
            headline = f"{self.grade}: {who(marked.name)} wins {'only ' * (marked.edge.value < 0)}{its}, {beside}"
            headline += self.without_winner
            verdict = (
                f"the order of play matters: {who(best.name)} won most, {best.share}, and "
                f"{who(worst.name)} least, {worst.share}. An even share is {even}."
            )
        return Words(headline, f"In {self.basis}, {verdict} {self.unwon}")

    def meaning(self) -> str:
        if not self.even or self.games < FEWEST:
            return ""
        size = abs(self.marked.edge.value)
        if self.is_vague:
            said = "These games neither show an edge nor rule out a large one."
        elif not self.is_uneven:
            said = "These games give no reason to care who starts."
        elif self.bound < SLIGHT:
            said = "The edge is real, but too small to notice in an evening's play."
        else:
            said = (
                f"About once in {1 / size:.0f} games, {who(self.marked.name)} "
                f"{'wins' if self.marked.edge.value > 0 else 'misses a win'} because of their place. "
                "Take turns to start."
            )
        drawn, stopped = (each.share.value for each in self.others)
        unwon = {"A draw ends": drawn, "Our limit on a game's length stops": stopped}
        return " ".join([said, *(f"{what} {how_many(share)}." for what, share in unwon.items() if share >= 0.005)])

    def claims(self) -> dict[str, Claim]:
        """With two sides, the first one's edge tells the other's."""
        sides = sorted(self.sides, key=lambda side: -abs(side.edge.value)) if len(self.sides) > 2 else self.sides[:1]
        return {f"the {place(side.name)}'s edge": Claim(side.edge, 0) for side in sides}

    def plot(self, headline: str) -> Plot:
        split = "A shared win is split. " if any(side.shared for side in self.sides) else ""
        shown = self.frame().filter(pl.col("edge").is_not_null() | (pl.col("share") > 0))
        return Plot(
            "bars", headline, "side", "share",
            y_title="Share of games won",
            percent=True,
            reference=(self.even, "an even share"),
            subtitle=f"{split}Lines show 95% intervals.",
            data=shown.with_columns(side=pl.Series([capital(place(side)) for side in shown["side"]])),
            callout=(capital(place(self.marked.name)), how_many(self.marked.share.value)) if self.is_uneven else None,
        )  # fmt: skip


@dataclass(frozen=True)
class Seatings(Result):
    """Who wins at several table sizes."""

    tables: list[Seating]

    def frame(self) -> pl.DataFrame:
        return pl.concat(table.frame() for table in self.tables)

    def describe(self) -> Words:
        won = [table for table in self.tables if table.even]  # where nobody won, no edge could have shown
        judged = [table for table in won if table.games >= FEWEST]
        said = []
        if not judged:
            headline = TOO_FEW.headline if won else "Nobody won a game"
            said.append(f"{headline}.")
        elif uneven := [table for table in judged if table.is_uneven]:
            largest = _clearest(side for table in uneven for side in table.sides)
            headline = f"Where you sit matters with {listed(table.players for table in uneven)} players"
            said.append(
                f"{headline}. The largest edge is that of {who(largest.name)}, with {largest.players} players: "
                f"{largest.edge} against an even share."
            )
        else:
            headline = "No edge was found at any table size"
        if rest := [table for table in judged if not table.is_uneven]:
            sizes, most = listed((table.players for table in rest), "or"), points(max(table.bound for table in rest))
            said.append(f"No edge was found with {sizes} players: any is at most {most}.")
        said.append(f"Each table size had {self.tables[0].basis}.")
        unfinished = [table for table in self.tables if table.unwon != ALL_WON]
        said += [f"With {table.players} players, {continued(table.unwon)}" for table in unfinished] or [ALL_WON]
        return Words(headline, " ".join(said))

    def claims(self) -> dict[str, Claim]:
        found = {
            f"{what} with {table.players} players": its for table in self.tables for what, its in table.claims().items()
        }
        return dict(sorted(found.items(), key=lambda item: -abs(item[1].size)))

    def plot(self, headline: str) -> Plot:
        sides = self.frame().drop_nulls("edge").with_columns(low="edge_low", high="edge_high")
        places = [f"{capital(place(side))} of {players}" for side, players in sides.select("side", "players").rows()]
        return Plot(
            "dots", headline, "place", "edge",
            y_title="Share of games won, less an even share",
            series="verdict",
            percent=True,
            reference=(0, "an even share"),
            data=sides.with_columns(VERDICT, place=pl.Series(places)),
        )  # fmt: skip


def table_sizes(game: Game) -> list[int]:
    """Every number of players that the game allows under its other options."""
    sizes = []
    for players in range(1, MAX_SEATS + 1):
        try:
            sizes.append(game.players if players == game.players else game.replace(players=players).players)
        except BadValue:
            continue
    return sorted(set(sizes))


def _sizes(game: Game, players: object) -> list[int]:
    if players is None:
        return [game.players]
    if isinstance(players, str):
        if plain(players) != "all":
            raise BadValue(f"players is a list of table sizes or 'all', not {players!r:.60}.")
        return table_sizes(game)
    asked = players if isinstance(players, Iterable) else [players]
    if not (sizes := sorted({n if n == game.players else game.replace(players=n).players for n in asked})):
        raise BadValue(f"players needs at least one table size, such as [{game.players}].")
    return sizes


def fairness(
    game: Run | Game | str,
    *,
    players: Literal["all"] | int | Iterable[int] | None = None,
    games: int | None = None,
    bots: Bots | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """Win share by seat or team: at the game's own table size, at those in `players`, or at "all".

    In a game that is played for points, it is each side's mean score.
    """
    run = as_run(game, games, bots, seed, workers)
    runs = [run if size == run.game.players else varied(run, players=size) for size in _sizes(run.game, players)]
    comparisons = sum(questions(len(each.game.teams)) for each in runs)
    if run.game.for_points:
        answer = Earnings.measure(runs, comparisons).answer()
    else:
        tables = [Seating.measure(each, comparisons) for each in runs]
        answer = (tables[0] if len(tables) == 1 else Seatings(tables)).answer()
    if len(set(run.bots)) > 1:
        mixed = "The seats had different bots, so this measures the bots as well as the seats."
        return replace(answer, sentence=f"{answer.sentence} {mixed}")
    return answer
