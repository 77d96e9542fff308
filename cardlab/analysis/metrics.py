"""Is it fair, and how long is it?"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal

import numpy as np
import polars as pl

from cardlab.analysis.answer import VERDICT, Answer, Plot
from cardlab.analysis.measures import GAMES, as_run, edges, played, questions, unwon, wins
from cardlab.analysis.simulation import Run
from cardlab.analysis.stats import (
    FEWEST,
    average,
    change,
    contrast,
    figure,
    interval,
    points,
    quantile,
    with_interval,
)
from cardlab.basics.english import amount, continued, listed
from cardlab.engine.core import MAX_SEATS
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadValue, plain
from cardlab.engine.game import Game, definition_of, ruleset_of

BARS = 30
_FAIRNESS = {
    **{"players": pl.Int64, "side": pl.String},
    **dict.fromkeys(("share", "low", "high", "shared", "edge", "edge_low", "edge_high"), pl.Float64),
    **{"finding": pl.Boolean, "example": pl.Int64, "bound": pl.Float64},
}


def table_sizes(game: Game) -> list[int]:
    """Every number of players that the game allows under its other options."""
    sizes = []
    for players in range(1, MAX_SEATS + 1):
        try:
            sizes.append(game.players if players == game.players else game.replace(players=players).players)
        except BadValue:
            continue
    return sorted(set(sizes))


def _first(run: Run, where: Any) -> int | None:
    return int(run.games["game"][int(where.argmax())]) if where.any() else None


def _seating(run: Run, among: int) -> list[dict[str, Any]]:
    def row(side: str, values: Any) -> dict[str, Any]:
        found = average(values, share=True)
        return {
            "players": run.game.players,
            "side": side,
            "share": found["value"],
            **found,
            "example": _first(run, values),
        }

    shares, rows = wins(run), []
    for side, share, edge in zip(ruleset_of(run.game).side_names, shares, edges(shares), strict=True):
        found = contrast(edge, share=True, among=among)
        named = {"edge": found["difference"], "edge_low": found["low"], "edge_high": found["high"]}
        rows.append(found | named | row(side, share) | {"shared": float(((share > 0) & (share < 1)).mean())})
    return rows + [row(kind.title(), 1.0 * (run.games["outcome"] == kind).to_numpy()) for kind in ("drawn", "capped")]


def _verdict(run: Run, table: pl.DataFrame) -> tuple[str, str]:
    """A title and a sentence for one table size."""
    sides, kind = table.drop_nulls("edge"), ruleset_of(run.game).side_names[0].split()[0].lower()
    even = figure(sides["share"].to_numpy().mean(), percent=True)
    if not sides["share"].sum():
        return "Nobody won a game", f"nobody won, so nothing can be said of the {kind}s."
    if run.games.height < FEWEST:
        return "Too few games to tell", f"there is too little to tell whether any {kind} has an edge."
    if not sides["finding"].any():
        most = points(sides["bound"].to_numpy().max())
        return (
            f"No {kind} has an edge of more than {most}",
            f"no {kind} was found to have an edge: each is within {most} of an even share, {even}.",
        )
    worst, *_, best = sides.sort("share").iter_rows(named=True)
    clearest = sides.filter("finding").sort(pl.col("edge").abs().round(9), "edge").row(-1, named=True)
    return (
        f"{clearest['side']} wins {figure(clearest['share'], percent=True)} of games; {even} would be even",
        f"the {kind} matters: {best['side'].lower()} won most, {with_interval(best, 'share', percent=True)}, and "
        f"{worst['side'].lower()} least, {with_interval(worst, 'share', percent=True)}. An even share is {even}.",
    )


def _one_table(run: Run, table: pl.DataFrame) -> tuple[str, Plot]:
    title, verdict = _verdict(run, table)
    sides = table.drop_nulls("edge")
    plot = Plot(
        "bars",
        title,
        "side",
        "share",
        y_title="Share of games",
        percent=True,
        reference=(sides["share"].to_numpy().mean(), "an even share"),
        subtitle="A shared win is split. " * bool(sides["shared"].sum()) + "Lines show 95% intervals.",
        data=table.filter(pl.col("edge").is_not_null() | (pl.col("share") > 0)),
    )
    return f"In {played(run)}, {verdict} {unwon(run)}", plot


def _many_tables(runs: list[Run], table: pl.DataFrame) -> tuple[str, Plot]:
    sides = table.drop_nulls("edge").with_columns(low="edge_low", high="edge_high")
    uneven = sides.filter("finding")["players"].unique().sort().to_list()
    # Where nobody won, no edge could have shown.
    judged = sides.filter(pl.col("share").sum().over("players") > 0, runs[0].games.height >= FEWEST)
    said = []
    if judged.is_empty():
        title = "Too few games to tell" if sides["share"].sum() else "Nobody won a game"
        said.append(f"{title}.")
    elif uneven:
        largest = sides.filter("finding").sort(pl.col("edge").abs().round(9), "edge").row(-1, named=True)
        title = f"Where you sit matters with {listed(uneven)} players"
        said.append(
            f"{title}. The largest edge is {largest['side'].lower()}'s with {largest['players']} players: "
            f"{change(largest, 'edge', share=True)} against an even share."
        )
    else:
        title = "No edge was found at any table size"
    if not (rest := judged.filter(~pl.col("players").is_in(uneven))).is_empty():
        sizes, most = listed(rest["players"].unique().sort(), "or"), points(rest["bound"].to_numpy().max())
        said.append(f"No edge was found with {sizes} players: any is at most {most}.")
    notes = [(run.game.players, unwon(run)) for run in runs]
    unfinished = [f"With {size} players, {continued(note)}" for size, note in notes if ":" in note]
    said += [f"Each table size had {played(runs[0])}.", *(unfinished or [notes[0][1]])]
    plot = Plot(
        "dots",
        title,
        "place",
        "edge",
        y_title="Edge in win share (percentage points)",
        series="verdict",
        percent=True,
        reference=(0, "an even share"),
        data=sides.with_columns(VERDICT, place=pl.format("{} of {} players", "side", "players")),
    )
    return " ".join(said), plot


def fairness(
    game: Run | Game | str,
    *,
    players: Literal["all"] | int | Iterable[int] | None = None,
    games: int = GAMES,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Answer:
    """Win share by seat or team: at the game's own table size, at those in `players`, or at "all"."""
    run = as_run(game, games, bots, seed, workers)
    if players is None or isinstance(players, str):
        if players is not None and plain(players) != "all":
            raise BadValue(f"players is a list of table sizes or 'all', not {players!r:.60}.")
        sizes = table_sizes(run.game) if players else [run.game.players]
    else:
        asked = players if isinstance(players, Iterable) else [players]
        sizes = sorted({n if n == run.game.players else run.game.replace(players=n).players for n in asked})
    if not sizes:
        raise BadValue(f"players needs at least one table size, such as [{run.game.players}].")
    runs = [run if size == run.game.players else run._varied(players=size) for size in sizes]
    among = sum(questions(len(each.game.teams)) for each in runs)
    table = pl.DataFrame([row for each in runs for row in _seating(each, among)], _FAIRNESS)
    sentence, plot = _one_table(runs[0], table) if len(runs) == 1 else _many_tables(runs, table)
    if len(set(run.bots)) > 1:
        sentence += " The seats had different bots, so this measures the bots as well as the seats."
    return Answer(table.drop("bound"), sentence, plot)


def bins(values: Any) -> tuple[int, int, int]:
    """The start, width and number of the bars for whole numbers. The last takes in a thin tail."""
    least, most = int(values.min()), int(np.quantile(values, 0.995, method="higher"))
    needed = (most - least + 1) / BARS
    scale = 10 ** max(0, math.floor(math.log10(needed)))
    width = next(step * scale for step in (1, 2, 5, 10) if step * scale >= needed)
    return least // width * width, width, most // width - least // width + 1


def histogram(run: Run, values: Any, layout: tuple[int, int, int] | None = None) -> pl.DataFrame:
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
    return pl.DataFrame(shown).with_columns(
        example=pl.Series([examples.get(at) for at in range(count)], dtype=pl.Int64)
    )


def histogram_note(bars: pl.DataFrame) -> str:
    tail = f"The last bar is {bars['label'][-1]}. " if bars["label"][-1].endswith("more") else ""
    return f"{tail}Lines show 95% intervals."


@dataclass(frozen=True)
class Length(Answer):
    """The answer of `length`. `distribution` has a row for each bar of its chart."""

    distribution: pl.DataFrame = field(repr=False)


def length(
    game: Run | Game | str,
    *,
    seconds_per_turn: float | None = None,
    games: int = GAMES,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Length:
    """How long a game is, in turns, moves and minutes. The pace is by default the game's own guess."""
    pace: Any = seconds_per_turn
    if pace is not None and (isinstance(pace, bool) or not isinstance(pace, Real) or not 0 < float(pace) <= 3600):
        raise BadValue(f"seconds_per_turn is a number above 0 and up to 3,600, not {pace!r:.60}.")
    run = as_run(game, games, bots, seed, workers)
    pace = float(pace or definition_of(run.game).seconds_per_turn)
    turns = run.games["turns"].to_numpy()
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for unit, values in {"turns": turns, "moves": run.games["moves"].to_numpy(), "minutes": turns * pace / 60}.items():
        ordered = np.sort(values)
        found = {"mean": average(values), "median": quantile(ordered, 0.5), "p95": quantile(ordered, 0.95)}
        rows |= {(unit, name): {"unit": unit, "statistic": name, **row} for name, row in found.items()}

    def in_turns(row: dict[str, Any]) -> str:
        ends = f"{row['low']:,.0f} to {row['high']:,.0f}"
        known = ends if np.isfinite(row["high"] - row["low"]) else "too few games for an interval"
        return f"{amount(int(row['value']), 'turn')} ({known})"

    def minutes(statistic: str) -> str:
        value = rows["minutes", statistic]["value"]
        return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"

    median, worst = rows["turns", "median"], rows["turns", "p95"]
    sentence = (
        f"In {played(run)}, the median game took {in_turns(median)}, and the mean was "
        f"{with_interval(rows['turns', 'mean'])}. The longest 5% took {in_turns(worst)} or more. "
        f"At {pace:g} seconds a turn, that is about {minutes('median')} minutes for the "
        f"median game, and {minutes('p95')} for a long one."
    )
    usual = amount(int(median["value"]), "turn")
    title = f"A typical game takes {usual}; the longest 5% take {worst['value']:,.0f} or more"
    if capped := int((run.games["outcome"] == "capped").sum()):
        sentence += (
            f" The limit stopped {amount(capped, 'game')}, counted up to there, so these figures may be too low."
        )
        title = (
            title
            if capped < len(turns) / 20
            else f"The limit stopped {figure(capped / len(turns), percent=True)} of games"
        )
    bars = histogram(run, turns)
    marks = {worst["value"]: "longest 5%", median["value"]: "median"}
    plot = Plot(
        "bars",
        title,
        "middle",
        "share",
        "Turns in a game",
        "Share of games",
        percent=True,
        subtitle=histogram_note(bars),
        data=bars,
        marks=tuple(marks.items()),
    )
    return Length(pl.DataFrame(list(rows.values())), sentence, plot, bars)
