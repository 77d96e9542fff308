"""How long is it, and how many of its moves are real decisions?"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import polars as pl

from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST, Estimate, interval
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.engine.state import Array
from cardlab.engine.table import Table
from cardlab.lab import wording
from cardlab.lab.analysis import limit_of
from cardlab.lab.answer import Answer, Example, nothing, unjudged
from cardlab.lab.figures import as_run
from cardlab.lab.metrics import measure, measured, metrics_frame, metrics_of
from cardlab.lab.run import Run, capped_share, unfired
from cardlab.lab.wording import duration, how_many

BARS = 30
UNITS, STATISTICS = ("turns", "moves", "minutes"), {"mean": None, "median": 0.5, "p95": 0.95}
NOTABLE = 0.005  # the least share of games that is worth a mention
OPENING = 180  # steps of a game that are looked through for its widest choice


def bins(values: Array) -> tuple[int, int, int]:
    """The start, width and number of the bars for whole numbers. The last takes in a thin tail."""
    least, most = int(values.min()), int(np.quantile(values, 0.995, method="higher"))
    needed = (most - least + 1) / BARS
    scale = 10 ** max(0, math.floor(math.log10(needed)))
    width = next(step * scale for step in (1, 2, 5, 10) if step * scale >= needed)
    return least // width * width, width, most // width - least // width + 1


def histogram(run: Run, values: Array, layout: tuple[int, int, int] | None = None) -> pl.DataFrame:
    """A row for each bar: middle, label, share, low, high, and an example game (of the last bar, the extreme)."""
    start, width, count = layout or bins(values)
    bar, numbers = np.clip((values - start) // width, 0, count - 1).astype(int), run.games["game"].to_numpy()
    share, n = np.bincount(bar, minlength=count) / len(bar), len(bar)
    low, high = interval(share, share * (1 - share) / n, n, share=True)
    examples = {int(at): int(numbers[first]) for at, first in zip(*np.unique(bar, return_index=True), strict=True)}
    examples[int(bar.max())] = int(numbers[values.argmax()])
    starts = start + width * np.arange(count)
    labels = [f"{at:,}" if width == 1 else f"{at:,} to {at + width - 1:,}" for at in starts]
    if values.max() >= start + width * count:
        labels[-1] = f"{starts[-1]:,} or more"
    shown = {"middle": starts + (width - 1) / 2, "label": labels, "share": share, "low": low, "high": high}
    return pl.DataFrame(shown | {"example": pl.Series([examples.get(at) for at in range(count)], dtype=pl.Int64)})


def _plot(bars: pl.DataFrame, headline: str, across: str, marks: Mapping[float, str] | None = None) -> Plot:
    tail = f"The last bar is {bars['label'][-1]}. " if bars["label"][-1].endswith("more") else ""
    return Plot(
        "bars", headline, "middle", "share", across, "Share of games",
        percent=True, subtitle=f"{tail}Lines show 95% intervals.", data=bars, marks=tuple((marks or {}).items()),
    )  # fmt: skip


# Length


@dataclass(frozen=True, kw_only=True)
class Length(Answer):
    """The answer of `length`. `distribution` has a row for each bar of its chart."""

    distribution: pl.DataFrame = field(repr=False)


def _typical_game(run: Run) -> dict[str, Any]:
    """The row of a game of the median length: one that was won, if there is such."""
    turns = pl.col("turns")
    return run.games.filter(turns == turns.quantile(0.5, "lower")).sort("outcome", "game").row(0, named=True)


def _turns(count: float) -> str:
    """A median may lie half-way between two whole numbers."""
    return f"{count:,.10g} {'turn' if count == 1 else 'turns'}"


def _turns_within(turns: Estimate) -> str:
    return _turns(turns.value) + (f" ({turns.low:,.0f} to {turns.high:,.0f})" if turns.low < turns.high else "")


def _length_headline(turns: float, minutes: float, capped: float) -> str:
    if capped < wording.MANY_CAPPED:
        return f"A typical game takes about {duration(minutes)}, or {_turns(turns)}"
    typical = f", and a typical one took {duration(minutes)} or more" if capped < 1 else ""
    return f"Play drags on: {how_many(capped)} were unfinished at our limit{typical}"


def length(
    game: Run | Game | str,
    *,
    seconds_per_turn: float | None = None,
    games: int | None = None,
    bots: Bots | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Length:
    """How long a game is in turns, moves and minutes. The pace is by default the game's own guess."""
    pace: Any = seconds_per_turn
    if pace is not None and (isinstance(pace, bool) or not isinstance(pace, Real) or not 0 < float(pace) <= 3600):
        raise BadValue(f"seconds_per_turn is a number above 0 and up to 3,600, not {pace!r:.60}.")
    run = as_run(game, games, bots, seed, workers)
    pace = float(pace or run.game.definition.seconds_per_turn)
    metrics = metrics_of(run.game, seconds_per_turn=pace)
    found = {
        unit: measure(run.games, {name: replace(metrics[unit], quantile=level) for name, level in STATISTICS.items()})
        for unit in UNITS
    }
    frame = pl.DataFrame(
        {"unit": unit, "statistic": name, **each.estimate.columns()}
        for unit in UNITS
        for name, each in found[unit].items()
    )
    mean, median, long = (each.estimate for each in found["turns"].values())
    _, median_minutes, long_minutes = (each.estimate.value for each in found["minutes"].values())
    capped, early = (each.estimate.value for each in measured(run, "capped", "early_losses").values())
    bars = histogram(run, run.games["turns"].to_numpy())
    basis = wording.played(run.games.height, run.plan.setup.bots_named)
    sentence = wording.sentence(
        f"In {basis}, a typical game took {_turns_within(median)}, "
        f"or about {duration(median_minutes)} at {pace:g} seconds a turn.",
        f"Our limit stopped {how_many(capped)}, so these figures may be too low." if capped else "",
        f"One game in 20 took {_turns_within(long)} or more." if long.is_bounded else "",
        f"The mean was {mean}.",
    )
    meaning = wording.sentence(
        f"A turn is one player's go, and the times assume {pace:g} seconds for each.",
        f"Allow {duration(long_minutes)}: one game in 20 takes that long or longer." if long.is_bounded else "",
        f"We stop a game after {limit_of(run.game)}." if capped else "",
        f"In {how_many(early)}, somebody loses before their first turn." if early >= NOTABLE else "",
    )
    marks = {long.value: "1 game in 20 is longer"} if long.is_bounded else {}
    marks[median.value] = "a typical game"
    plot = _plot(bars, _length_headline(median.value, median_minutes, capped), "Turns in a game", marks)
    if early >= NOTABLE and abs(bars["share"][0] - early) < 0.001:
        plot = replace(plot, callout=(bars["middle"][0], "lost before a first turn"))
    typical = _typical_game(run)
    example = Example("a game of typical length", partial(run.replay, typical["game"]))
    answer = Length(
        frame, sentence, plot,
        meaning=meaning,
        claims={
            "the length of an average game in turns": found["turns"]["mean"].claim(),
            "the length of a long game in turns": found["turns"]["p95"].claim(),
        },
        example=None if typical["outcome"] == "capped" else example,
        distribution=bars,
        unfired=unfired(run),
        capped=capped,
    )  # fmt: skip
    return answer if run.games.height >= FEWEST else unjudged(answer, wording.too_few(basis))


# Decisions


def _widest_choice(table: Table) -> int:
    """The step of a game's opening that offered the most moves."""
    now, offered = table.at(0), []
    for taken in table.taken[:OPENING]:
        offered.append(len(now.legal))
        now.take(taken.step)
    return offered.index(max(offered))


def decisions(
    game: Run | Game | str,
    *,
    games: int | None = None,
    bots: Bots | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """How many moves are forced, and how many offer a choice."""
    run = as_run(game, games, bots, seed, workers)
    metrics, basis = metrics_of(run.game), wording.played(run.games.height, run.plan.setup.bots_named)
    metrics["choices_per_seat"] = replace(metrics["choices"], value=metrics["choices"].value / run.game.players)
    found = measure(run.games, {name: metrics[name] for name in ("choices", "forced_share", "choices_per_seat")})
    frame = metrics_frame(found)
    if "forced_share" not in found:
        return nothing(frame, f"In {basis}, no move was made.")
    capped = capped_share(run)
    forced, per_seat = found["forced_share"].estimate, found["choices_per_seat"].estimate
    often = f"{per_seat.value:,.0f}" if per_seat.value >= 10 else f"{per_seat.value:.2g}"
    times = "once" if often == "1" else f"{often} times"
    headline = f"A player has a choice in {how_many(1 - forced.value, 'move')}, about {times} a game"
    headline = headline if per_seat.value else "No player ever had a choice"
    meaning = "Any move with an alternative counts as a choice, however obvious the answer."
    sentence = wording.sentence(
        f"In {basis}, {forced} of moves were forced: nothing else was allowed.",
        f"A player had a choice {per_seat} times a game.",
        wording.full_stop(wording.unwon(capped)),
        meaning,
    )
    chosen = run.games.filter(pl.col("moves") > pl.col("forced"), pl.col("outcome") != "capped")["game"]
    bars = histogram(run, found["choices"].deals.astype(int))
    answer = Answer(
        frame, sentence, _plot(bars, headline, "Moves with a choice in a game, all players together"),
        meaning=meaning,
        claims={
            "the share of moves that are forced": found["forced_share"].claim(),
            "the number of a player's choices": found["choices_per_seat"].claim(),
        },
        example=Example("a moment of choice", partial(run.replay, chosen[0]), _widest_choice) if len(chosen) else None,
        unfired=unfired(run),
        capped=capped,
    )  # fmt: skip
    return answer if run.games.height >= FEWEST else unjudged(answer, wording.too_few(basis))
