"""What is measured of a run, once for every question that asks. docs/balance.md has the definitions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from cardlab.basics.english import amount, figure, listed
from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST, Estimate, average, contrast
from cardlab.basics.validation import whole
from cardlab.bots.players import Bots, bots_named, players
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES, seed_of
from cardlab.engine.state import Array
from cardlab.lab.own_metrics import NO_METRICS, OwnMetrics, checked, values_of
from cardlab.lab.run import Run, simulate
from cardlab.lab.wording import place

GAMES = 10_000  # as in `simulate`
ALL_WON = "Every game had a single winner."
_PLAINER = {
    "forced_share": "forced moves",
    "drawn": "drawn games",
    "capped": "unfinished games",
    "first_seat_edge": "the first player's edge",
}


@dataclass(frozen=True)
class Measure:
    """A number for each game, whose mean is the metric."""

    values: Array
    share: bool = False
    ratio: bool = False

    def estimate(self, comparisons: int = 1) -> Estimate:
        return average(self.values, share=self.share, comparisons=comparisons)


def label(metric: str) -> str:
    """A metric's name as a reader sees it."""
    if side := re.fullmatch(r"(seat|team)_(\d)_(wins|points)", metric):
        return f"the {place(f'{side[1]} {side[2]}')}'s {side[3]}"
    return _PLAINER.get(metric) or metric.replace("_", " ")


def as_run(game: Run | Game | str, games: int | None, bots: Bots | None, seed: int | None, workers: int | None) -> Run:
    """For a question that takes a game or a finished run. What is None is as usual, or as in the run."""
    if not isinstance(game, Run):
        usual = "greedy" if bots is None else bots
        return simulate(game, GAMES if games is None else games, usual, 0 if seed is None else seed, workers)
    if (
        (games is not None and whole("games", games, 1, MAX_GAMES) != game.games.height)
        or (seed is not None and seed_of(seed) != game.seed)
        or (bots is not None and tuple(players(game.game, bots)) != game.plan.setup.seats)
    ):
        raise BadValue("A run has its own games, bots and seed. Leave them out, or pass the game in place of the run.")
    return game


def played(run: Run, games: int | None = None) -> str:
    """What a result rests on: "10,000 games between greedy bots"."""
    return f"{amount(games or run.games.height, 'game')} between {bots_named(run.bots)}"


def first_game(run: Run, where: Array) -> int | None:
    """The number of the first game that has the largest value, unless that is 0."""
    return int(run.games["game"][int(where.argmax())]) if where.any() else None


def wins(run: Run) -> Array:
    """Each side's win share (a row) in each game (a column). A draw or a capped game is nobody's."""
    won = pl.col("outcome") == "won"
    firsts = (team[0] for team in run.game.teams)
    comparisons = run.games.select((won & pl.col("winners").list.contains(seat)).alias(str(seat)) for seat in firsts)
    winners = np.array([column.to_numpy() for column in comparisons])
    return np.asarray(winners / np.maximum(winners.sum(axis=0), 1))


def scores(run: Run) -> Array:
    """Each side's points (a row) in each game (a column)."""
    return np.array([run.games[f"score_{team[0]}"].to_numpy() for team in run.game.teams], float)


def payoffs(run: Run) -> Array:
    """What each side plays for: its points, or its share of the win."""
    return scores(run) if run.game.for_points else wins(run)


def lost_early(game: Game) -> pl.Expr:
    """Whether a game was won before every player had had a turn."""
    return (pl.col("outcome") == "won") & (pl.col("turns") < game.players)


def edges(shares: Array) -> Array:
    """Win shares less an even share of the games that somebody won."""
    return np.asarray(shares - shares.mean(axis=0))


def questions(sides: int) -> int:
    """How many questions "is this side's edge 0?" there are. With two sides, one answers the other."""
    return sides if sides > 2 else 1


def unfairness(shares: Array, comparisons: int = 1, *, share: bool = True) -> Estimate:
    """The largest size of any side's edge, from intervals that hold for all the sides at once."""
    found = [contrast(edge, share=share, comparisons=comparisons * questions(len(shares))) for edge in edges(shares)]
    least = max(0, *(2 * abs(each.value) - each.bound for each in found)) if shares.shape[1] >= FEWEST else 0
    return Estimate(max(abs(each.value) for each in found), float(least), max(each.bound for each in found), share)


def ratio(top: Array, bottom: Array, *, share: bool = False) -> Measure:
    """One total over another, as numbers for each game that have its mean and variance (the delta method)."""
    found = top.sum() / bottom.sum()
    return Measure(found + (top - found * bottom) / bottom.mean(), share, ratio=True)


def side_metrics(game: Game, what: str) -> list[str]:
    return [f"{name.lower().replace(' ', '_')}_{what}" for name in game.side_names]


def win_metrics(game: Game) -> list[str]:
    return side_metrics(game, "wins")


def point_metrics(game: Game) -> list[str]:
    return side_metrics(game, "points") if game.for_points else []


def _of_column(column: pl.Series, share: bool) -> Measure | None:
    """The mean over the games that have a value, if any has."""
    values = column.fill_null(0).cast(pl.Float64).to_numpy()
    if not column.has_nulls():
        return Measure(values, share)
    return ratio(values, column.is_not_null().to_numpy().astype(float), share=share) if column.count() else None


def measures(run: Run, own: OwnMetrics = NO_METRICS) -> dict[str, Measure]:
    """Every metric that is a mean over games: the common ones, then the game's, then a user's `own`."""
    games, shares = run.games, wins(run)

    def numbers(column: pl.Series) -> Array:
        return column.fill_null(0).cast(pl.Float64).to_numpy()

    found = {name: Measure(numbers(games[name])) for name in ("turns", "moves", "rounds")}
    moves, forced = found["moves"].values, numbers(games["forced"])
    found["choices"] = Measure(moves - forced)
    if moves.any():
        found["forced_share"] = ratio(forced, moves, share=True)
    found |= {name: Measure(side, True) for name, side in zip(win_metrics(run.game), shares, strict=True)}
    found["shared_wins"] = Measure(1.0 * ((shares > 0).sum(axis=0) > 1), True)
    found |= {name: Measure(numbers(games["outcome"] == name), True) for name in ("drawn", "capped")}
    found["early_losses"] = Measure(numbers(games.select(lost_early(run.game)).to_series()), True)
    found |= {name: Measure(side) for name, side in zip(point_metrics(run.game), scores(run), strict=False)}
    for name, column in run.game.definition.columns.items():
        if column.labels:
            found |= {f"{name}: {each}": Measure(numbers(games[name] == each), True) for each in column.labels}
        elif measure := _of_column(games[name], column.share):
            found[name] = measure
    for name, metric in own.items():
        if measure := _of_column(values_of(name, metric.expression, games), metric.share):
            found[name] = measure
    return found


def metric_names(game: Game, own: OwnMetrics = NO_METRICS) -> dict[str, bool]:
    """Every metric that `summary` can give for a game, and whether it is a share."""
    names = dict.fromkeys(("turns", "moves", "rounds", "choices"), False)
    names |= dict.fromkeys(("forced_share", *win_metrics(game), "shared_wins", "drawn", "capped", "early_losses"), True)
    names |= dict.fromkeys(point_metrics(game), False)
    for name, column in game.definition.columns.items():
        names |= {f"{name}: {each}": True for each in column.labels} or {name: column.share}
    return names | {name: metric.share for name, metric in own.items()} | {"unfairness": not game.for_points}


def own_metrics(given: object, games: Iterable[Game]) -> OwnMetrics:
    """A user's `metrics`, tried on a few games of each of these before any more are played."""
    if given is None:
        return NO_METRICS
    found = {}
    for game in dict.fromkeys(games):
        found = checked(given, simulate(game, 2, "random", workers=1).games)
        if taken := [name for name in found if name in metric_names(game)]:
            raise BadValue(f"There is already a metric {taken[0]!r}. Give yours another name.")
    return found


def summary(run: Run, comparisons: int = 1, own: OwnMetrics = NO_METRICS) -> dict[str, Estimate]:
    """Every metric of a run."""
    found = {name: measure.estimate(comparisons) for name, measure in measures(run, own).items()}
    return found | {"unfairness": unfairness(payoffs(run), comparisons, share=not run.game.for_points)}


def unwon(run: Run) -> str:
    """How many games had no single winner, as a sentence."""
    games = run.games
    counts = {
        "shared": int(((wins(run) > 0).sum(axis=0) > 1).sum()),
        "drawn": int((games["outcome"] == "drawn").sum()),
        "stopped at the limit": int((games["outcome"] == "capped").sum()),
    }
    parts = [f"{n:,} {kind} ({figure(n / games.height, percent=True)})" for kind, n in counts.items() if n]
    return f"Games without a single winner: {listed(parts)}." if parts else ALL_WON
