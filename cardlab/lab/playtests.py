"""Are people's games like the bots' at some level of play, and what is their pace? docs/playtests.md has the method.

People's games and the bots' take one form: a row for each game, with its `players` and a column for each metric,
which is null where it is not known.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from cardlab.basics.english import SHORT_ORDINALS, amount, listed
from cardlab.basics.errors import BadValue, warn
from cardlab.basics.intervals import FEWEST, LEVEL, Estimate, apart, critical, interval
from cardlab.basics.validation import as_list, whole
from cardlab.bots.batches import setup_of
from cardlab.bots.effort import affordable, effort
from cardlab.bots.players import LEVELS, Bot, Bots, bots_named, levels_of, player
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.engine.options import seed_of
from cardlab.engine.registry import as_game
from cardlab.engine.state import Array
from cardlab.files.playtests import Columns, PlaytestGame, Source, read_playtests
from cardlab.lab import wording
from cardlab.lab.answer import Answer
from cardlab.lab.changes import FigureRow, is_about_a_side
from cardlab.lab.figures import SCHEMA, Level, at_level, estimate_in, play_versions
from cardlab.lab.metrics import WON, Metric, Metrics, measure, metrics_of, ratio, side_metric, side_results
from cardlab.lab.scorecard import Cell, Line, Mark, Scorecard, ScoreTable

PEOPLE = "your games"
USUAL_GAMES, MOST_GAMES = 4_000, 1_000_000
WORK = 10_000_000  # in compiled moves, for each level and size of table
SHEETS = 1_000  # the real one, and those that it is tested against
POWER = 0.84  # standard errors beyond the threshold, at which a gap is found four times in five
BEYOND_REACH = 1_000  # games: more than a group will play
TURNS, MINUTES, PACE = "turns_median", "minutes_median", "seconds_per_turn"
COUNTS = {TURNS: "turns", "rounds_median": "rounds", "top_score": "top score", "score_gap": "score gap"}
OTHERS = {"drawn": "draws", "capped": "unfinished", MINUTES: "minutes", PACE: "seconds a turn"}
LEANINGS = {  # of people's games, where they have less of a metric and where they have more
    TURNS: ("they are shorter", "they are longer"),
    "rounds_median": ("they take fewer rounds", "they take more rounds"),
    "top_score": ("scores are lower", "scores are higher"),
    "score_gap": ("they are closer", "they are less close"),
    "drawn": ("fewer are drawn", "more are drawn"),
    "capped": ("more of them are finished", "fewer of them are finished"),
}


@dataclass(frozen=True, kw_only=True)
class Playtests(Answer):
    """The answer of `playtests`. docs/playtests.md describes its fields."""

    different: bool
    closest: str | None
    seconds_per_turn: float | None
    more_games: int | None
    unfinished: int
    levels: pl.DataFrame = field(repr=False)
    by_measure: dict[str, Answer] = field(repr=False)


class Gap(NamedTuple):
    """People's games against a level's, in one metric."""

    p: float  # that allows for all the metrics
    is_higher: bool  # for the people

    @property
    def is_finding(self) -> bool:
        return self.p <= round(1 - LEVEL, 9)


Gaps = Mapping[str, Mapping[str, Gap]]  # by level and metric
Everyone = Mapping[str, pl.DataFrame]  # the people's games, and then each level's


# The games


def _metrics(table: Game, largest: Game) -> dict[str, Metric]:
    """Those that a sheet can hold. The sides have their names from the `largest` table."""
    usual, finished = metrics_of(largest), pl.col("outcome").ne_missing("capped")
    scores = pl.col(r"^score_\d$")
    top, bottom = pl.max_horizontal(scores), pl.min_horizontal(scores)
    counts = {
        TURNS: usual[TURNS],
        "rounds_median": Metric("Rounds in a typical game", pl.col("rounds"), quantile=0.5),
        "top_score": Metric("Typical top score", top, quantile=0.5),
        "score_gap": Metric("Typical gap from first to last", top - bottom, quantile=0.5),
    }
    found = {name: replace(metric, value=pl.when(finished).then(metric.value)) for name, metric in counts.items()}
    for side, wins in enumerate(side_results(table, points=False)):
        name = side_metric(largest, side)
        found[name] = replace(usual[name], value=pl.when(WON).then(wins))
    found["drawn"] = replace(usual["drawn"], value=pl.when(finished).then(usual["drawn"].value))
    return found | {"capped": replace(usual["capped"], value=~finished)}


def _values(games: pl.DataFrame, table: Game, largest: Game) -> pl.DataFrame:
    values = {name: metric.value.cast(pl.Float64) for name, metric in _metrics(table, largest).items()}
    return games.select(players=pl.lit(table.players), **values)


def _peoples_games(played: Sequence[PlaytestGame], largest: Game) -> pl.DataFrame:
    tables = defaultdict[Game, list[tuple[Any, ...]]](list)
    for one in played:
        outcome = "capped" if not one.finished else "won" if one.winners else "drawn" if one.drawn else None
        winners = [one.game.teams[side][0] for side in one.winners]
        ends = max(one.scores, default=None), min(one.scores, default=None)
        tables[one.game].append((outcome, winners, one.turns, one.rounds, *ends))
    numbers = dict.fromkeys(("turns", "rounds", "score_0", "score_1"), pl.Int64)
    schema: dict[str, Any] = {"outcome": pl.String, "winners": pl.List(pl.Int64), **numbers}
    parts = (_values(pl.DataFrame(rows, schema, orient="row"), table, largest) for table, rows in tables.items())
    return pl.concat(parts, how="diagonal")


def _bots_games(
    tables: Sequence[Game], bots: Mapping[str, Bot], games: int | None, seed: int, workers: int | None
) -> dict[str, pl.DataFrame]:
    """Each level plays at each of the `tables`, of which the largest is last."""
    setups = {str(table.players): setup_of(table, next(iter(bots.values())), seed) for table in tables}

    def affordable_for(bot: Bot) -> int:
        return affordable(WORK, max(effort(at_level(setup, bot)) for setup in setups.values()), USUAL_GAMES)

    levels = [Level(name, games or affordable_for(bot), bot) for name, bot in bots.items()]
    parts = defaultdict[str, list[pl.DataFrame]](list)
    for _, level, run in play_versions(setups, levels, workers):
        parts[level].append(_values(run.games, run.game, tables[-1]))
    return {level: pl.concat(frames, how="diagonal") for level, frames in parts.items()}


def _without_constants(people: pl.DataFrame, bots: pl.DataFrame, game: Game) -> pl.DataFrame:
    """A game of one round, or with no scoring, has nothing there to compare."""
    constant = {name: values[0] for name in COUNTS if len(values := bots[name].drop_nulls().unique()) == 1}
    for name, always in constant.items():
        if (people[name] != always).any():
            warn(
                f"Under these options, every simulated game of {game.title} has the same {COUNTS[name]}: {always:,.0f}."
                " The sheet differs, and that was left out. Check that the options are those that were played."
            )
    return people.drop(constant)


def _mixed(games: pl.DataFrame, people: pl.DataFrame, name: str) -> pl.DataFrame:
    """The games that have a metric, with the sizes of table in the same mix as the people's that have it."""
    wanted = people.drop_nulls(name).group_by("players", maintain_order=True).len().rows()
    parts = [(games.filter(players=size).drop_nulls(name), count) for size, count in wanted]
    times = min(part.height / count for part, count in parts)
    return pl.concat(part.head(round(times * count)) for part, count in parts)


# The test


def _places(games: pl.DataFrame, names: Sequence[str]) -> Array:
    """Each value's percentile at its size of table, from -0.5 to 0.5."""
    values = pl.col(names)
    return games.select(((values.rank() - 0.5) / values.count() - 0.5).over("players")).to_numpy()


def _gaps(people: pl.DataFrame, bots: pl.DataFrame, names: Sequence[str], seed: int) -> dict[str, Gap]:
    """A permutation test of the sums of percentiles, which allows for all the metrics (Westfall and Young)."""
    names = [name for name in names if _mixed(bots, people, name).height]
    chance, totals = np.random.default_rng(seed), np.zeros((SHEETS, 2, len(names)))
    for (size,), own in people.group_by("players", maintain_order=True):
        places = _places(pl.concat([own, bots.filter(players=size)], how="diagonal"), names)
        known = ~np.isnan(places)
        cells = np.stack([np.nan_to_num(places), known], axis=1)
        drawn = (chance.choice(len(places), own.height, replace=False) for _ in range(SHEETS - 1))
        for row, games in enumerate(np.array([np.arange(own.height), *drawn]).T):
            totals += cells[games] * known[row]  # every sheet has the real one's blanks
    sums = (totals[:, 0] / np.sqrt(np.maximum(totals[:, 1], 1))).round(9)
    # People stop for their own reasons, so only finishing more often than a level counts against it.
    sizes = np.where(np.array(names) == "capped", np.maximum(-sums, 0), np.abs(sums))
    as_large = np.array([SHEETS - np.searchsorted(np.sort(each), each) for each in sizes.T])
    rarest = as_large.min(axis=0)
    return {
        name: Gap(float((rarest <= as_large[at, 0]).mean()), bool(sums[0, at] > 0)) for at, name in enumerate(names)
    }


def _more_games(people: pl.DataFrame, truth: pl.DataFrame, other: pl.DataFrame, names: Sequence[str]) -> int | None:
    """How many games like the `truth`'s would rule the `other` level out four times in five."""
    best = 0.0
    for name in names:
        first, second = (_mixed(games, people, name) for games in (truth, other))
        if first.height and second.height and (places := _places(pl.concat([first, second]), [name])).any():
            gap = (places[: first.height].mean() - places[first.height :].mean()) / places.std()
            # Two samples of the same bots would differ a little too, so that much is taken off.
            squared = gap**2 - critical(np.inf, len(names)) ** 2 * (1 / first.height + 1 / second.height)
            best = max(best, squared * people[name].count() / people.height)
    needed = (critical(np.inf, len(names)) + POWER) ** 2 / best if best else math.inf
    return 5 * math.ceil(needed / 5) if needed <= BEYOND_REACH else None


# The figures


def _row(who: str, name: str, metric: Metric, found: Estimate, games: int) -> dict[str, Any]:
    about = {"level": who, "metric": name, "label": metric.label, "share": metric.share}
    return about | {"games": games, **found.columns()}


def _measured(who: str, name: str, metric: Metric, values: pl.Series) -> dict[str, Any]:
    found = measure(values.to_frame(name), {name: replace(metric, value=pl.col(name))})[name]
    return _row(who, name, metric, found.estimate, found.games)


def _compared(everyone: Everyone, metrics: Metrics, gaps: Gaps) -> list[dict[str, Any]]:
    rows, people = [], everyone[PEOPLE]
    for name, metric in metrics.items():
        rows.append(own := _measured(PEOPLE, name, metric, people[name].drop_nulls()))
        for level, found in gaps.items():
            if len(values := _mixed(everyone[level], people, name)[name]):
                row = _measured(level, name, metric, values) | {"p": found[name].p, "finding": found[name].is_finding}
                gap = apart(estimate_in(row), estimate_in(own))
                ends = {"difference_low": gap.low, "difference_high": gap.high} if gap.is_bounded else {}
                rows.append(row | {"difference": gap.value} | ends)
    return rows


def _timings(
    timed: Sequence[PlaytestGame], stand_in: pl.DataFrame, compared: Sequence[FigureRow]
) -> list[dict[str, Any]]:
    """The minutes and the pace. If no timed game has its turns, the `stand_in`'s are taken."""
    typical = metrics_of(timed[0].game)[MINUTES]
    rows = [_measured(PEOPLE, MINUTES, typical, pl.Series([one.minutes for one in timed], dtype=pl.Float64))]
    counted = [one for one in timed if one.turns]
    turns = [one.turns or stand_in.filter(players=one.game.players)[TURNS].mean() for one in counted or timed]
    if not all(turns):
        return rows
    pace = ratio(60 * np.array([one.minutes for one in counted or timed]), np.array(turns)).estimate
    for row in compared:
        if row["metric"] == TURNS and row["level"] != PEOPLE and counted:
            minutes = Estimate(*(row[end] * pace.value / 60 for end in ("value", "low", "high")))
            rows.append(_row(row["level"], MINUTES, typical, minutes, row["games"]))
    seconds = Metric("Seconds a turn", pl.col(PACE))
    return [*rows, _row(PEOPLE, PACE, seconds, replace(pace, low=max(pace.low, 0)), len(turns))]


def _figures(rows: Sequence[FigureRow], game: Game) -> pl.DataFrame:
    """Whatever so few games can show is large enough to notice."""
    frame = pl.DataFrame(rows, pl.Schema({**SCHEMA, "finding": pl.Boolean()})).drop("noticeable")
    finding = pl.col("finding").fill_null(False)
    return frame.with_columns(version=pl.lit(game.title), finding=finding, noticeable=finding)


def _levels(everyone: Everyone, gaps: Gaps, bots: Mapping[str, str]) -> pl.DataFrame:
    widest, rows = {level: min(found.values()) for level, found in gaps.items()}, []
    best = max(widest, key=lambda level: widest[level].p, default="")
    for level, gap in widest.items():
        games, more = everyone[level], 0 if gap.is_finding else None
        if not gap.is_finding and level != best:
            more = _more_games(everyone[PEOPLE], everyone[best], games, list(gaps[level]))
        rows.append((level, bots[level], games.height, int(games["capped"].sum()), gap.p, gap.is_finding, more))
    columns = {"level": pl.String, "bots": pl.String, "games": pl.Int64, "capped": pl.Int64, "p": pl.Float64}
    return pl.DataFrame(rows, columns | {"different": pl.Boolean, "more_games": pl.Int64}, orient="row")


def _frame(figures: pl.DataFrame, largest: Game) -> pl.DataFrame:
    noun = largest.side_noun
    sides = {side_metric(largest, side): f"{SHORT_ORDINALS[side]} {noun} wins" for side in range(len(largest.teams))}
    return figures.select(
        pl.col("metric").replace(COUNTS | OTHERS | sides).alias("measure"),
        pl.col("level").alias("who"),
        *("games", "value", "low", "high"),
        different=pl.when(pl.col("p").is_not_null()).then("finding"),
    )


def _scorecard(figures: pl.DataFrame, gaps: Gaps, basis: str) -> Scorecard:
    rows = {(row["level"], row["metric"]): row for row in figures.iter_rows(named=True)}
    names = figures["metric"].unique(maintain_order=True).to_list()

    def cell(row: FigureRow) -> Cell:
        mark: Mark = "" if not row["finding"] else "below" if gaps[row["level"]][row["metric"]].is_higher else "above"
        return Cell(estimate_in(row), mark, detail=f"From {amount(row['games'], 'game')}.")

    def line(name: str) -> Line:
        cells = [cell(rows[who, name]) if (who, name) in rows else None for who in (PEOPLE, *gaps)]
        return Line(rows[PEOPLE, name]["label"], cells, reference=rows[PEOPLE, name]["value"])

    first_side = [name for name in names if is_about_a_side(name)][:1]
    wanted = [TURNS, MINUTES, PACE, *first_side, *OTHERS, *figures.filter("finding")["metric"]]
    shown = [name for name in dict.fromkeys(wanted) if name in names]
    folded = [line(name) for name in names if name not in shown]
    card = ScoreTable(
        [PEOPLE, *gaps], [line(name) for name in shown], folded, amount(len(folded), "more metric"), basis
    )
    return Scorecard({PEOPLE: card})


def _plot(title: str, names: Sequence[str], everyone: Everyone, figures: pl.DataFrame) -> Plot:
    """Some shares side by side; or for one count, how many games had each value or less."""
    rows = figures.filter(pl.col("metric").is_in(names))
    series, name = pl.Enum(rows["level"].unique(maintain_order=True)), names[0]
    note = "All but your games are played by bots. Bands or lines show 95% intervals."
    if name not in COUNTS:
        data = rows.select("value", "low", "high", measure="label", who=pl.col("level").cast(series))
        axis = "Share of games with a winner" if is_about_a_side(name) else "Share of games"
        return Plot("dots", title, "measure", "value", "", axis, "who", percent=True, subtitle=note, data=data)
    values = {who: _mixed(everyone[who], everyone[PEOPLE], name)[name].sort().to_numpy() for who in series.categories}
    # Bots that play on for ever may run off the chart.
    nearest = rows.sort(pl.col("difference").abs(), nulls_last=True)["level"][0]
    ends = np.r_[values[PEOPLE], np.quantile(values[nearest], [0.01, 0.99])]
    steps, parts = np.unique(np.linspace(ends.min() - 1, ends.max(), 120).round().astype(int)), []
    for who, ordered in values.items():
        share, count = np.searchsorted(ordered, steps, "right") / len(ordered), len(ordered)
        low, high = interval(share, share * (1 - share) / count, count, share=True)
        parts.append(pl.DataFrame({"who": who, "value": steps, "share": share, "low": low, "high": high}))
    across = f"{COUNTS[name].capitalize()} in a game"
    return Plot(
        "lines", title, "value", "share", across, "Games with this many or fewer", "who",
        percent=True, subtitle=note, data=pl.concat(parts).cast({"who": series}),
    )  # fmt: skip


# Words


def _in_words(row: FigureRow, *, bounds: bool = True) -> str:
    scale, unit = (100, "%") if row["share"] else (1, "")
    value, low, high = (f"{row[end] * scale:,.1f}".removesuffix(".0") + unit for end in ("value", "low", "high"))
    return f"{value} ({low} to {high})" if bounds and low != high and estimate_in(row).is_bounded else value


def _side_by_side(figures: pl.DataFrame, name: str) -> str:
    own, *levels = figures.filter(metric=name).iter_rows(named=True)
    others = listed(f"{_in_words(row, bounds=False)} for {row['level']}" for row in levels)
    return f"{own['label']}: {_in_words(own)}{others and f', against {others}'}."


def _pace_in_words(own: Mapping[str, FigureRow], borrowed_from: str) -> str:
    if MINUTES not in own:
        return ""
    pace = f", at {_in_words(own[PACE])} seconds a turn" if PACE in own else ""
    guess = f" if the turns were as many as for {borrowed_from}" if pace and borrowed_from else ""
    return f"A typical game took {_in_words(own[MINUTES])} minutes{pace}{guess}."


def _telling(figures: pl.DataFrame) -> str:
    """The metric that rules out most levels, if possible one in which people lie beyond all of those.

    Of several, it is the first count, or else the share that is furthest off.
    """
    size = pl.when("share").then(pl.col("difference").abs().min()).otherwise(1).first()
    beyond = pl.col("difference").sign().n_unique() == 1
    found = figures.filter("finding").group_by("metric", maintain_order=True).agg(pl.len(), beyond=beyond, size=size)
    return str(found.sort("len", "beyond", "size", descending=True, maintain_order=True)["metric"][0])


def _leaning(gaps: Gaps, row: FigureRow) -> str:
    """How people's games differ in a metric, if they differ so from every level."""
    found = [each.get(row["metric"]) for each in gaps.values()]
    for higher in (False, True):
        if all(gap and gap.is_finding and gap.is_higher == higher for gap in found):
            wins = [f"the {row['label'].lower()} {often} often" for often in ("less", "more")]
            return f": {LEANINGS.get(row['metric'], wins)[higher]}"
    return ""


def _by_measure(everyone: Everyone, figures: pl.DataFrame, largest: Game) -> dict[str, Answer]:
    groups, answers = defaultdict[str, list[str]](list), {}
    for name in figures.drop_nulls("p")["metric"].unique(maintain_order=True):
        if name not in OTHERS:
            groups[COUNTS.get(name, "wins")].append(name)
    for key, names in groups.items():
        rows = figures.filter(pl.col("metric").is_in(names))
        unlike = listed(rows.filter("finding")["level"].unique(maintain_order=True))
        verdict = f"differ from {unlike}" if unlike else "show no clear difference from the bots"
        plot = _plot(wording.headline(f"In {key}, your games {verdict}"), names, everyone, figures)
        ranked = rows.sort("p", nulls_last=True, maintain_order=True)["metric"].unique(maintain_order=True)
        text = wording.sentence(*(_side_by_side(figures, name) for name in ranked))
        answers[key] = Answer(_frame(rows, largest), text, plot)
    return answers


def _answer(
    everyone: Everyone, gaps: Gaps, figures: pl.DataFrame, levels: pl.DataFrame, largest: Game, borrowed_from: str
) -> Playtests:
    own = {row["metric"]: row for row in figures.filter(level=PEOPLE).iter_rows(named=True)}
    people, fitting = everyone[PEOPLE], levels.filter(~pl.col("different"))
    different, unfinished = bool(gaps) and fitting.is_empty(), int(people["capped"].sum())
    compared = [name for name in own if name in people]
    too_few = not fitting.is_empty() and all(own[name]["games"] < FEWEST for name in compared if name != "capped")
    telling = _telling(figures) if different else compared[0]

    if not gaps:
        verdict = "Only the pace is known, as no turns or winners were noted"
    elif different:
        verdict = "Your games are " + ("like no level of play" if len(gaps) > 1 else f"unlike those of {listed(gaps)}")
    elif too_few:
        verdict = f"{wording.TOO_FEW} who you play like"
    elif fitting.height == len(gaps) > 1:
        verdict = "Your games could be those of any level of play"
    else:
        verdict = f"Your games look like those of {listed(fitting['level'], 'or')}"
    title = verdict + (_leaning(gaps, own[telling]) if different else "")
    took = f". A typical game took {wording.duration(own[MINUTES]['value'])}" if MINUTES in own else ""
    title = wording.headline(title + took, title)
    count = amount(people.height - unfinished, "game")
    text = wording.sentence(
        f"{verdict}, from {count}{' and simulated ones' if gaps else ''}.",
        f"You left {amount(unfinished, 'more game')} unfinished." if unfinished else "",
        _pace_in_words(own, borrowed_from),
        _side_by_side(figures, telling) if gaps else "",
    )
    basis = f"The tick is your figure, from {count} of {listed(people['players'].unique().sort(), 'or')} players."
    if gaps:
        basis += f" Bots played {listed(f'{games:,} as {level}' for level, games in levels['level', 'games'].rows())}."
    if figures.filter(metric=MINUTES).height > 1:
        basis += " Their minutes are at your pace."
    return Playtests(
        _frame(figures, largest),
        text,
        _plot(title, [telling], everyone, figures) if gaps else None,
        headline=title,
        status="too-few" if too_few else "ok",
        scorecard=_scorecard(figures, gaps, basis),
        figures=figures,
        different=different,
        closest=None if too_few or fitting.is_empty() else fitting["level"][fitting["p"].arg_max() or 0],
        seconds_per_turn=float(f"{own[PACE]['value']:.3g}") if PACE in own else None,
        more_games=0 if different else max(fitting["more_games"].drop_nulls(), default=None),
        unfinished=unfinished,
        levels=levels,
        by_measure=_by_measure(everyone, figures, largest),
    )


def playtests(
    game: Game | str,
    file: Source,
    *,
    columns: Columns | None = None,
    seats_from: int | None = None,
    bots: Bots | None = None,
    games: int | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> Playtests:
    """People's games, from a CSV or .xlsx sheet or a list of rows, against the bots' at each level of play.

    `columns` says what a heading means, as in {"Length": "minutes", "Venue": None}; None leaves a column out.
    `seats_from` is the number, 0 or 1, that the sheet gives the first player. `bots` names the levels to compare
    with, by default all that the game has. `games` is how many each level plays, by default as many as take a moment.
    """
    game, seed = as_game(game), seed_of(seed)
    games = None if games is None else whole("games", games, FEWEST, MOST_GAMES)
    played = read_playtests(game, file, seats_from, columns)
    tables = sorted(dict.fromkeys(one.game for one in played), key=lambda table: table.players)
    largest, timed = tables[-1], [one for one in played if one.minutes]
    wanted: Any = list(levels_of(game) or ["random"]) if bots is None else as_list(bots) or [bots]
    named = {player(largest, bot).name: bot for bot in wanted}
    simulated = _bots_games(tables, {bots_named([name]): bot for name, bot in named.items()}, games, seed, workers)
    people = _without_constants(_peoples_games(played, largest), pl.concat(simulated.values()), game)
    everyone = {PEOPLE: people, **simulated}

    noted = {name: each for name, each in _metrics(largest, largest).items() if name in people and people[name].count()}
    results = [name for name in noted if name != "capped"]
    if not results and not timed:
        raise BadValue("Nothing on the sheet can be compared with the bots' games. Note the turns of each game.")
    gaps = {level: _gaps(people, theirs, list(noted), seed) for level, theirs in simulated.items() if results}
    rows = _compared(everyone, noted, gaps)
    stand_in = LEVELS["greedy"] if LEVELS["greedy"] in simulated else list(simulated)[-1]  # as `length` plays
    rows += _timings(timed, simulated[stand_in], rows) if timed else []
    borrowed_from = "" if any(one.turns for one in timed) else stand_in
    levels = _levels(everyone, gaps, {bots_named([name]): name for name in named})
    return _answer(everyone, gaps, _figures(rows, game), levels, largest, borrowed_from)
