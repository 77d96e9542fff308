"""Play some versions of a game at some levels on the same deals, and put what they show into one frame.

Every question that sets runs against each other reads this frame, so no two of them can disagree.
"""

import math
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from typing import Any, NamedTuple

import polars as pl

from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST, LEVEL, Difference, Estimate, contrast
from cardlab.basics.notices import holding, progress, quiet
from cardlab.basics.validation import whole
from cardlab.bots.batches import Plan, Setup
from cardlab.bots.effort import effort, round_number
from cardlab.bots.players import LEVELS, Bot, Bots, levels_of, seat_players
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES, seed_of
from cardlab.lab.metrics import NO_METRICS, ON_REQUEST, Measure, Metric, Metrics, measure, metrics_of, side_metric
from cardlab.lab.run import USUAL_GAMES, Run, run_of, simulate

OWN_BOTS = "each version's own bots"  # in place of a level, where the versions differ in that
SLOW = 3  # a level whose games are this many times the work of the headline's plays fewer
IN_FLIGHT = 1_000_000  # games that an executor is given at a time, whose rows must fit in memory
# A change is noticeable if a share moves by the first, or halves or doubles by the second; or else by the third part.
NOTICED_SHARE, RARE, NOTICED_PART = 0.02, 0.005, 0.05
SCHEMA = pl.Schema(
    {
        **dict.fromkeys(("version", "level", "metric", "label"), pl.String),
        **{"share": pl.Boolean, "games": pl.Int64},
        **dict.fromkeys(("value", "low", "high", "difference", "difference_low", "difference_high", "p"), pl.Float64),
        "noticeable": pl.Boolean,
    }
)


class Level(NamedTuple):
    """Who plays, and how many games."""

    name: str
    games: int
    bots: Bots | None = None  # None for each version's own


Played = tuple[str, str, Run]  # a version, a level, and their games


# Playing


def level_name(setups: Iterable[Setup]) -> str:
    """The level of some versions' own bots."""
    names = {setup.bots_named for setup in setups}
    return names.pop() if len(names) == 1 else OWN_BOTS


def at_level(setup: Setup, bots: Bots | None) -> Setup:
    """The same rules and deals, with these bots if any are given."""
    return setup if bots is None else replace(setup, seats=tuple(seat_players(setup.game, bots)), scripts={})


def every_level(setups: Collection[Setup], games: int, expert: Bot | None = None) -> list[Level]:
    """The versions' own level with so many `games`, and the game's others, weakest first. A slow one plays fewer."""
    own = Level(level_name(setups), games)
    bots: dict[str, Bot] = {level: bot for bot, level in levels_of(next(iter(setups)).game).items()}
    if expert is not None:
        bots[LEVELS["expert"]] = expert
    if own.name == OWN_BOTS:
        return [own]
    levels, work = {}, max(map(effort, setups))
    for name, bot in bots.items():
        share = 1 if name == own.name else work / max(effort(at_level(setup, bot)) for setup in setups)
        fewer = max(round_number(games * share), FEWEST)
        levels[name] = Level(name, games if share * SLOW >= 1 else min(games, fewer), bot)
    return list((levels | {own.name: own}).values())


def _rows_of(plan: Plan) -> pl.DataFrame:
    with holding(quiet, True):
        return run_of(plan).games


def _runs(plans: Iterable[Plan], executor: Executor | None) -> Iterator[Run]:
    """In order. An executor is given only so much at a time."""
    if executor is None:
        yield from map(run_of, plans)
        return
    waiting: deque[tuple[Plan, Future[pl.DataFrame]]] = deque()

    def oldest() -> Run:
        plan, future = waiting.popleft()
        return Run(plan, future.result())

    try:
        for plan in plans:
            waiting.append((plan, executor.submit(_rows_of, replace(plan, workers=plan.workers or 1))))
            if len(waiting) > max(8, IN_FLIGHT // len(plan.games)):
                yield oldest()
        while waiting:
            yield oldest()
    finally:
        for _, future in waiting:
            future.cancel()


def play_versions(
    versions: Mapping[str, Setup], levels: Sequence[Level], workers: int | None = None, executor: Executor | None = None
) -> Iterator[Played]:
    """Each version at each level, on the same deals. Nothing is kept, so there may be thousands."""
    cells = [(version, level) for version in versions for level in levels]

    def plan(version: str, level: Level) -> Plan:
        setup = at_level(versions[version], level.bots)
        # A game keeps its state once it has been played, so a copy plays.
        return Plan(replace(setup, game=setup.game.adjusted({}), scripts={}), range(level.games), workers)

    with progress(len(cells), next(iter(versions.values())).game.title, " runs") as advance:
        for (version, level), run in zip(cells, _runs((plan(*cell) for cell in cells), executor), strict=True):
            yield version, level.name, run
            advance(1)


def as_run(game: Run | Game | str, games: int | None, bots: Bots | None, seed: int | None, workers: int | None) -> Run:
    """For a question that takes a game or a finished run. What is None is as usual, or as in the run."""
    if not isinstance(game, Run):
        usual = "greedy" if bots is None else bots
        return simulate(game, USUAL_GAMES if games is None else games, usual, 0 if seed is None else seed, workers)
    if (
        (games is not None and whole("games", games, 1, MAX_GAMES) != game.games.height)
        or (seed is not None and seed_of(seed) != game.seed)
        or (bots is not None and tuple(seat_players(game.game, bots)) != game.plan.setup.seats)
    ):
        raise BadValue("A run has its own games, bots and seed. Leave them out, or pass the game in place of the run.")
    return game


# The frame


def _is_large(metric: Metric, before: float, after: float) -> bool:
    size, scale = abs(after - before), max(abs(before), abs(after))
    if not metric.share:
        return size >= max(NOTICED_PART * scale, metric.least)
    return size >= NOTICED_SHARE or (not metric.signed and size >= max(RARE, scale / 2))


def _paired(metric: Metric, before: Measure, after: Measure, same: bool) -> dict[str, Any]:
    """The one way in which two figures are found to differ: by each deal's difference."""
    change = contrast(after.deals - before.deals, share=metric.share, exact=same or not after.is_direct)
    enough = min(before.games, after.games) >= FEWEST
    return {
        "difference": change.value,
        "difference_low": change.low if enough else None,
        "difference_high": change.high if enough else None,
        "p": change.p if enough else None,
        "noticeable": _is_large(metric, before.estimate.value, after.estimate.value),
    }


def _comparable(first: Game, other: Game, names: Iterable[str]) -> set[str]:
    """A side's result means something else at another table."""
    sides = {side_metric(other, side, what) for side in range(len(other.teams)) for what in ("wins", "points")}
    return set(names) - (sides if first.teams != other.teams else set())


def parts(
    runs: Iterable[Played],
    own: Metrics = NO_METRICS,
    asked: Collection[str] = (),
    seconds_per_turn: float | None = None,
) -> Iterator[pl.DataFrame]:
    """Each run's rows of the frame, not yet `judged`. Only the first version's games are kept."""
    baselines: dict[str, tuple[Setup, dict[str, Measure]]] = {}
    for version, level, run in runs:
        known = metrics_of(run.game, own, seconds_per_turn)
        metrics = {name: metric for name, metric in known.items() if name not in ON_REQUEST or name in asked}
        setup, found = run.plan.setup, measure(run.games, metrics)
        first, before = baselines.setdefault(level, (setup, found))
        paired = set() if before is found else _comparable(first.game, run.game, before)
        rows = []
        for name, after in found.items():
            metric = metrics[name]
            about = {"version": version, "level": level, "metric": name, "label": metric.label, "share": metric.share}
            change = _paired(metric, before[name], after, first == setup) if name in paired else {}
            rows.append({**about, "games": after.games, **after.estimate.columns(), **change})
        yield pl.DataFrame(rows, SCHEMA)


def judged(rows: Iterable[pl.DataFrame], comparisons: int = 1) -> pl.DataFrame:
    """A `finding` allows for every difference at its level (Bonferroni), and for so many other `comparisons`."""
    looked_at = (pl.col("p").is_not_null() & ~pl.col("metric").is_in(ON_REQUEST)).sum().over("level")
    finding = (pl.col("p") * looked_at * comparisons < 1 - LEVEL).fill_null(False)
    frame = pl.concat(rows, rechunk=True)
    return frame.select(pl.exclude("noticeable"), finding=finding, noticeable=finding & pl.col("noticeable"))


def figures(runs: Iterable[Played], asked: Collection[str] = (), seconds_per_turn: float | None = None) -> pl.DataFrame:
    """A row for each version, level and metric, with its difference from the first version at that level.

    `asked` may name metrics that are measured only on request.
    """
    return judged(parts(runs, NO_METRICS, asked, seconds_per_turn))


def estimate_in(row: Mapping[str, Any]) -> Estimate:
    """The figure in a row of the frame."""
    return Estimate(row["value"], row["low"], row["high"], row["share"])


def difference_in(row: Mapping[str, Any]) -> Difference:
    """Its difference from the first version. Too few games leave that without bounds."""
    low = -math.inf if row["difference_low"] is None else row["difference_low"]
    high = math.inf if row["difference_high"] is None else row["difference_high"]
    return Difference(row["difference"], low, high, row["share"], finding=row["finding"], bound=max(-low, high))
