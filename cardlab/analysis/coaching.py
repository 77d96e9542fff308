"""The coach: what each legal move is worth, judged only from what the mover can see."""

import time
from typing import Any

import numpy as np
import polars as pl

from cardlab.analysis.answer import Answer, Plot
from cardlab.analysis.stats import critical, estimate, figure
from cardlab.basics.english import listed
from cardlab.bots.players import player
from cardlab.bots.search import weigh
from cardlab.engine.chance import derive
from cardlab.engine.errors import BadValue
from cardlab.engine.game import ruleset_of
from cardlab.engine.options import seed_of, whole
from cardlab.engine.table import Table, playthrough_of, table_at

MOST_WORLDS = 4_000
FEWEST_WORLDS = 16
SECONDS = 0.5
MOST_REVIEWED = 40  # decisions; of a longer game, an even sample


def _weighed(table: Table, seconds: float, key: int) -> Any:
    """As many worlds as there is time for."""
    weigh(playthrough_of(table), 1, key)  # any compiling is not on the clock
    began, parts, worlds = time.perf_counter(), [], 0
    while worlds < FEWEST_WORLDS or (worlds < MOST_WORLDS and time.perf_counter() - began < seconds * 0.75):
        parts.append(weigh(playthrough_of(table), max(4, worlds // 3), int(derive(key, worlds))))
        worlds += len(parts[-1])
    return np.concatenate(parts)


def _gap(values: Any, better: int, worse: int, among: int = 1) -> tuple[float, float]:
    """How much one move gains on another in the same worlds, and the interval's half-width."""
    gains = values[:, better] - values[:, worse]
    return gains.mean(), critical(len(gains), among) * gains.std(ddof=1) / len(gains) ** 0.5


def coach(table: Table, *, worlds: int | None = None, seed: int = 0) -> Answer:
    """The legal moves, ranked by the mover's estimated chance of winning after each.

    Each move is played out by bots in the same re-dealt `worlds`: by default, half a second's worth.
    """
    if not isinstance(table, Table) or table.is_over:
        raise BadValue("The coach needs a table at which somebody has a move to make.")
    player(table.game, "search")  # refuses a game that bots cannot play
    moves, key = table.legal_moves, seed_of(seed)
    values = (
        _weighed(table, SECONDS, key)
        if worlds is None
        else weigh(playthrough_of(table), whole("worlds", worlds, 2, 20_000), key)
    )
    best, pairs = int(values.mean(0).argmax()), max(1, len(moves) * (len(moves) - 1) // 2)
    close = [move for at, move in enumerate(moves) if np.subtract(*_gap(values, best, at, pairs)) <= 0]
    rows = pl.DataFrame({"move": np.tile(moves, len(values)), "chance": values.ravel()})
    ranked = (
        estimate(rows, "chance", ["move"], name="chance", share=True, unit=None)
        .with_columns(close=pl.col("move").is_in(close))
        .sort("chance", descending=True, maintain_order=True)
    )
    close = ranked.filter("close")["move"].to_list()
    if len(moves) == 1:
        verdict = f"There is only one legal move: {moves[0]}."
    elif len(close) == 1:
        verdict = f"The best move is {close[0]}."
    else:
        shown = listed(close if len(close) <= 4 else [*close[:3], f"{len(close) - 3} more"])
        verdict = f"It is too close to call between {shown}."
    chance = figure(ranked["chance"][0], percent=True)
    sentence = (
        f"{verdict} After {ranked['move'][0]}, bots playing on won about {chance} of {len(values):,} games, "
        "with the cards that you cannot see dealt anew each time."
    )
    return Answer(ranked, sentence, Plot("dots", verdict, "move", "chance", "", "Chance of winning", percent=True))


def _against_the_next_best(table: Table, move: int, seconds: float, key: int, other: int | None) -> tuple[Any, ...]:
    values, chosen = _weighed(table, seconds, key), playthrough_of(table).legal.index(move)
    if other is None:
        other = next(int(at) for at in np.argsort(-values.mean(0)) if at != chosen)
    return other, *_gap(values, chosen, other)


def turning_points(table: Table, seat: int, most: int = 3) -> pl.DataFrame:
    """The seat's decisions that mattered most: step, move, other (the best other move), gain, low, high.

    They are picked by a quick look and then measured afresh, so that luck in the picking does not swell them.
    """
    walker, decisions = table_at(table, 0), []
    for step, taken in enumerate(playthrough_of(table).taken):
        if taken.seat == seat and taken.step >= 0 and len(playthrough_of(walker).legal) > 1:
            decisions.append((step, taken.step))
        playthrough_of(walker).take(taken.step)
    decisions = decisions[:: 1 + len(decisions) // MOST_REVIEWED]
    looks = [
        (step, move, *_against_the_next_best(table_at(table, step), move, 1.5 / len(decisions), 1, None))
        for step, move in decisions
    ]
    rows = []
    for step, move, other, *_ in sorted(looks, key=lambda look: -abs(look[3]))[:most]:
        then = table_at(table, step)
        _, gain, half = _against_the_next_best(then, move, 0.3, 2, other)
        rows.append(
            (step, ruleset_of(table.game).step_names[move], then.legal_moves[other], gain, gain - half, gain + half)
        )
    return pl.DataFrame(sorted(rows), ["step", "move", "other", "gain", "low", "high"], orient="row")
