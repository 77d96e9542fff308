"""What is measured of a run, once for every question that asks. docs/balance.md has the definitions."""

import re
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from cardlab.analysis.batches import Setup
from cardlab.analysis.simulation import Run, simulate
from cardlab.analysis.stats import FEWEST, average, contrast, figure
from cardlab.basics.english import amount, listed
from cardlab.bots.players import player, players
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadValue
from cardlab.engine.game import Game, definition_of, ruleset_of
from cardlab.engine.options import MAX_GAMES, seed_of, whole
from cardlab.engine.table import playthrough_of

GAMES = 10_000  # as in `simulate`
PILOT = 16  # games played to judge how much work more would be
PILOT_MOVES = 200  # looked at to judge how dear a move is
PYTHON_MOVE = 500  # the work of a move that passes through Python

work_share = ContextVar("work_share", default=1.0)
"""The share of its usual work that a question may take. A report of few games lowers it."""


@dataclass(frozen=True)
class Measure:
    """A number for each game, whose mean is the metric."""

    values: Any
    share: bool = False
    ratio: bool = False

    def estimate(self, among: int = 1) -> dict[str, float]:
        return average(self.values, share=self.share, among=among)


def label(metric: str) -> str:
    """A metric's name as a reader sees it."""
    plainer = {"forced_share": "forced moves", "drawn": "drawn games", "capped": "capped games"}
    return plainer.get(metric) or re.sub(r"(\d) wins$", r"\1's wins", metric.replace("_", " "))


def as_run(game: Run | Game | str, games: int, bots: Bot | Sequence[Bot], seed: int, workers: int | None) -> Run:
    if not isinstance(game, Run):
        return simulate(game, games, bots, seed, workers)
    games, seed, seats = whole("games", games, 1, MAX_GAMES), seed_of(seed), tuple(players(game.game, bots))
    usual = all(seat.name == "greedy" for seat in seats)
    if (
        games not in (GAMES, game.games.height)
        or seed not in (0, game.seed)
        or not (usual or seats == game._setup.seats)
    ):
        raise BadValue("A run has its own games, bots and seed. Leave them out, or pass the game in place of the run.")
    return game


def bots_named(names: Sequence[str]) -> str:
    return f"{names[0]} bots" if len(set(names)) == 1 else f"the bots {listed(names)}"


def played(run: Run, games: int | None = None) -> str:
    """What a result rests on: "10,000 games between greedy bots"."""
    return f"{amount(games or run.games.height, 'game')} between {bots_named(run.bots)}"


def wins(run: Run) -> Any:
    """Each side's win share (a row) in each game (a column). A draw or a capped game is nobody's."""
    won = pl.col("outcome") == "won"
    firsts = (team[0] for team in run.game.teams)
    among = run.games.select((won & pl.col("winners").list.contains(seat)).alias(str(seat)) for seat in firsts)
    winners = np.array([column.to_numpy() for column in among])
    return winners / np.maximum(winners.sum(axis=0), 1)


def edges(shares: Any) -> Any:
    """Win shares less an even share of the games that somebody won."""
    return shares - shares.mean(axis=0)


def questions(sides: int) -> int:
    """How many questions "is this side's edge 0?" there are. With two sides, one answers the other."""
    return sides if sides > 2 else 1


def unfairness(shares: Any, among: int = 1) -> dict[str, float]:
    """The largest size of any side's edge, from intervals that hold for all the sides at once."""
    found = [contrast(edge, share=True, among=among * questions(len(shares))) for edge in edges(shares)]
    sizes, bounds = (np.abs([each[key] for each in found]) for key in ("difference", "bound"))
    least = (2 * sizes - bounds).max(initial=0) if shares.shape[1] >= FEWEST else 0
    return {"value": float(sizes.max()), "low": float(least), "high": float(bounds.max())}


def ratio(top: Any, bottom: Any, *, share: bool = False) -> Measure:
    """One total over another, as numbers for each game that have its mean and variance (the delta method)."""
    found = top.sum() / bottom.sum()
    return Measure(found + (top - found * bottom) / bottom.mean(), share, ratio=True)


def win_metrics(game: Game) -> list[str]:
    return [f"{name.lower().replace(' ', '_')}_wins" for name in ruleset_of(game).side_names]


def measures(run: Run) -> dict[str, Measure]:
    """Every metric that is a mean over games: the common ones, then the game's own."""
    games, shares = run.games, wins(run)

    def numbers(column: pl.Series) -> Any:
        return column.fill_null(0).cast(pl.Float64).to_numpy()

    found = {name: Measure(numbers(games[name])) for name in ("turns", "moves", "rounds")}
    moves, forced = found["moves"].values, numbers(games["forced"])
    found["choices"] = Measure(moves - forced)
    if moves.any():
        found["forced_share"] = ratio(forced, moves, share=True)
    found |= {name: Measure(side, True) for name, side in zip(win_metrics(run.game), shares, strict=True)}
    found["shared_wins"] = Measure(1.0 * ((shares > 0).sum(axis=0) > 1), True)
    found |= {name: Measure(numbers(games["outcome"] == name), True) for name in ("drawn", "capped")}
    for name, column in definition_of(run.game).columns.items():
        own = games[name]
        if column.labels:
            found |= {f"{name}: {each}": Measure(numbers(own == each), True) for each in column.labels}
        elif column.only_if is None:
            found[name] = Measure(numbers(own), column.share)
        elif own.count():
            found[name] = ratio(numbers(own), numbers(own.is_not_null()))
    return found


def metric_names(game: Game) -> dict[str, bool]:
    """Every metric that `summary` can give for a game, and whether it is a share."""
    names = dict.fromkeys(("turns", "moves", "rounds", "choices"), False)
    names |= dict.fromkeys(("forced_share", *win_metrics(game), "shared_wins", "drawn", "capped"), True)
    for name, column in definition_of(game).columns.items():
        names |= {f"{name}: {each}": True for each in column.labels} or {name: column.share}
    return names | {"unfairness": True}


def summary(run: Run, among: int = 1) -> pl.DataFrame:
    """A row for each metric: metric, value, low, high."""
    rows = [{"metric": name, **measure.estimate(among)} for name, measure in measures(run).items()]
    return pl.DataFrame([*rows, {"metric": "unfairness", **unfairness(wins(run), among)}])


def unwon(run: Run) -> str:
    """How many games had no single winner, as a sentence."""
    games = run.games
    counts = {
        "shared": int(((wins(run) > 0).sum(axis=0) > 1).sum()),
        "drawn": int((games["outcome"] == "drawn").sum()),
        "capped": int((games["outcome"] == "capped").sum()),
    }
    parts = [f"{n:,} {kind} ({figure(n / games.height, percent=True)})" for kind, n in counts.items() if n]
    return f"Games without a single winner: {listed(parts)}." if parts else "No game was drawn, shared or capped."


def playout_length(game: Game, moves: float, rounds: float) -> float:
    """About how many moves the search bot imagines at a time, in a game of this length."""
    rules = definition_of(game).rules
    return 1 + min(rules.horizon, moves / (max(rounds, 1) if rules.round_is_horizon else 1) / 2)


def move_work(game: Game) -> float:
    """The work of a compiled move, where 1 is a choice between two. It grows with the moves to be weighed."""
    greedy, offered = player(game, "greedy"), [2]
    for deal in range(2):
        table = game.deal(deal)
        while not table.is_over and playthrough_of(table).core.moves < PILOT_MOVES:
            offered.append(playthrough_of(table).core.n_legal)
            greedy.move(table, deal)
    return max(1.0, float(np.mean(offered)) / 2)


def effort(setup: Setup) -> float:
    """About how much work one game is, in simple compiled moves. It is counted, not timed, so results repeat."""
    game, greedy = setup.game, player(setup.game, "greedy")
    quick = tuple(seat if seat.compiled is not None else greedy for seat in setup.seats)
    pilot = Run(replace(setup, seats=quick, scripts={}), range(PILOT), 1).games
    moves, forced, rounds = pilot.select("moves", "forced", "rounds").mean().row(0)
    if setup.compiled:
        return float(moves + 1) * move_work(game)
    playouts = (moves - forced) / game.players * sum(seat.budget or 0 for seat in setup.seats)
    return float((moves + 1) * PYTHON_MOVE + playouts * playout_length(game, moves, rounds) * move_work(game))


def affordable(work: float, each: float, most: int = GAMES) -> int:
    """A round number of games that takes about this much work, if one takes `each`."""
    games = max(min(work / each, most) * work_share.get(), FEWEST)
    return min(int(float(f"{games:.1g}")), most)
