"""Is it fair? What each side wins, or in a game that is played for points, what it scores."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from statistics import fmean
from typing import Literal, NamedTuple

import polars as pl

from cardlab.basics.english import amount, capital, figure, listed
from cardlab.basics.errors import BadValue, plain
from cardlab.basics.intervals import FEWEST, Difference, contrast, widest
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.engine.state import Array
from cardlab.lab import wording
from cardlab.lab.answer import VERDICT, Answer, Claim, Example, Status, at_the_end
from cardlab.lab.figures import Level, as_run, play_versions
from cardlab.lab.metrics import Measure, by_side, measured, side_edges, side_metric
from cardlab.lab.run import Run, unfired
from cardlab.lab.wording import TOO_FEW, how_many

# Of the games that were won, an edge below the one is hard to notice in play, and one above the other is plain.
SLIGHT, LARGE = 0.025, 0.08
UNWON = {"drawn": "drawn", "capped": "unfinished"}
_SCHEMA = {
    **{"players": pl.Int64, "side": pl.String},
    **dict.fromkeys(("share", "low", "high", "shared", "edge", "edge_low", "edge_high"), pl.Float64),
    **{"finding": pl.Boolean, "example": pl.Int64},
}


class Side(NamedTuple):
    """A seat or a team, at a table of so many players."""

    players: int
    number: int
    noun: str  # "player" or "team"
    result: Measure  # its wins or its points
    edge: Difference
    edges: Array  # in each deal

    @property
    def who(self) -> str:
        return wording.who(self.number, self.noun)

    @property
    def place(self) -> str:
        return wording.place(self.number, self.noun)


def _sides(run: Run, comparisons: int) -> list[Side]:
    game, what = run.game, "points" if run.game.for_points else "wins"
    results = measured(run, *(side_metric(game, side, what) for side in range(len(game.teams))))
    edge = partial(contrast, share=not game.for_points, comparisons=comparisons)
    return [
        Side(game.players, number, game.side_noun, result, edge(edges), edges)
        for number, (result, edges) in enumerate(zip(results.values(), by_side(run, side_edges(game)), strict=True))
    ]


def _clearest_first(sides: Iterable[Side]) -> list[Side]:
    """Of two opposite edges, the side that gains is first."""
    return sorted(sides, key=lambda side: (-side.edge.finding, -round(abs(side.edge.value), 9), -side.edge.value))


def _even(sides: Sequence[Side]) -> float:
    return fmean(side.result.estimate.value for side in sides)


def _first_game(run: Run, result: Measure) -> int | None:
    """The first game that has the most of it, if any has some."""
    return int(run.games["game"][int(result.deals.argmax())]) if result.deals.any() else None


def _rows(run: Run, sides: Sequence[Side]) -> pl.DataFrame:
    def row(name: str, result: Measure) -> dict[str, object]:
        shared = ((result.deals > 0) & (result.deals < 1)).mean() if name.lower() not in UNWON else None
        where = {"players": run.game.players, "side": name, "example": _first_game(run, result)}
        return {**where, **result.estimate.columns("share"), "shared": shared}

    rows = [
        row(name, result) | {"edge": edge.value, "edge_low": edge.low, "edge_high": edge.high, "finding": edge.finding}
        for name, (*_, result, edge, _) in zip(run.game.side_names, sides, strict=True)
    ]
    if run.game.for_points:
        return pl.DataFrame(rows, _SCHEMA).drop("shared", "example").rename({"share": "points"})
    return pl.DataFrame(rows + [row(name.title(), each) for name, each in measured(run, *UNWON).items()], _SCHEMA)


# Words


def _in_100(sides: Sequence[Side]) -> tuple[int, int]:
    """The wins of the clearest side, and those of the other side or else of an even share."""
    first, *others = _clearest_first(sides)
    return round(100 * first.result.estimate.value), round(100 * _even(others if len(others) == 1 else sides))


def _grade(sides: Sequence[Side]) -> str:
    """It goes by the figures as the headline rounds them, so the same figures always get the same word."""
    won, (wins, other) = _even(sides) * len(sides), _in_100(sides)
    edge = abs(wins - other) / max(2 * (wins + other) if len(sides) == 2 else other * len(sides), 1)
    could_be_large = max(side.edge.bound for side in sides) >= LARGE * won
    if not any(side.edge.finding for side in sides) and (edge >= SLIGHT or could_be_large):
        return TOO_FEW
    return "Fair" if edge < SLIGHT else "Somewhat unfair" if edge < LARGE else "Unfair"


def _at_one_table(run: Run, sides: Sequence[Side]) -> str:
    first, grade, (wins, other) = _clearest_first(sides)[0], _grade(sides), _in_100(sides)
    if first.edge.finding:
        beside = f"and the other {other}" if len(sides) == 2 else f"where {other} would be even"
        only = "only " if first.edge.value < 0 else ""
        found = f"{grade}: {first.who} wins {only}{amount(wins, 'game')} in 100, {beside}"
    else:
        found = f"{grade}: each {first.noun} wins about {how_many(_even(sides))}"
    shares = {UNWON[name]: each.estimate.value for name, each in measured(run, *UNWON).items()}
    unwon = listed(f"{round(100 * share)} {word}" for word, share in shares.items() if share >= 0.01)
    return wording.headline(f"{found}, with {unwon}" if unwon else found, found)


def _at_each_size(tables: Sequence[Sequence[Side]]) -> str:
    sizes: dict[str, list[int]] = {}
    for sides in tables:
        sizes.setdefault(_grade(sides), []).append(sides[0].players)
    first, *more = (f"{grade.lower()} with {listed(players)}" for grade, players in sizes.items())
    return wording.headline("; ".join([f"{first} players", *more]), "Fairness depends on the number of players")


def _named(side: Side, several: bool) -> str:
    return f"{side.place} of {side.players}" if several else side.place


def _verdict(run: Run, tables: Sequence[Sequence[Side]], first: Side) -> tuple[str, Status]:
    if _is_mixed(run):
        return "The seats had different bots, so this says nothing about the order of play", "nothing"
    if run.games.height < FEWEST:
        return TOO_FEW, "too-few"
    if run.game.for_points:
        gap = f"{figure(abs(first.edge.value))} points a game {'above' if first.edge.value > 0 else 'below'}"
        found = f"The {_named(first, len(tables) > 1)} scores {gap} the average"
        return found if first.edge.finding else "No player was found to have an edge", "ok"
    if not any(map(_even, tables)):
        return "Nobody won a game", "nothing"
    if all(_grade(sides) == TOO_FEW for sides in tables):
        return TOO_FEW, "too-few"
    return _at_one_table(run, tables[0]) if len(tables) == 1 else _at_each_size(tables), "ok"


def _sentence(runs: Sequence[Run], tables: Sequence[Sequence[Side]], first: Side) -> str:
    run, several = runs[0], len(runs) > 1
    basis = wording.played(run.games.height, run.plan.setup.bots_named) + " at each table size" * several
    if run.games.height < FEWEST and not _is_mixed(run):
        return wording.too_few(basis)
    even = figure(_even(next(sides for sides in tables if sides[0].players == first.players)), percent=first.edge.share)
    result = f"won {first.result.estimate}" if first.edge.share else f"scored {first.result.estimate} points a game"
    if _is_mixed(run):
        verdict = "That measures the bots as well as the seats: cardlab.ladder compares bots from every seat."
    elif first.edge.finding:
        verdict = f"That is an edge of {first.edge}."
    else:
        most = widest(side.edge for sides in tables for side in sides)
        verdict = f"No edge was found: any is at most {most.at_most}{'' if most.share else ' points'}."
    endings = {**UNWON, "shared_wins": "shared"} if first.edge.share else {"capped": UNWON["capped"]}
    found = [measured(each, *endings) for each in runs]
    shares = {word: fmean(each[name].estimate.value for each in found) for name, word in endings.items()}
    unwon = listed(f"{figure(share, percent=True)} were {word}" for word, share in shares.items() if share)
    unwon = unwon and f"Of all the games, {unwon}."
    if first.edge.share and not any(map(_even, tables)):
        return wording.sentence(f"In {basis}, nobody won.", unwon)
    opening = f"In {basis}, the {_named(first, several)} {result}, where {even} would be even."
    return wording.sentence(opening, verdict, unwon)


def _meaning(first: Side) -> str:
    if not first.edge.finding:
        return "These games give no reason to care who starts."
    if not first.edge.share:
        return "This game is played for points. Take turns to start."
    gains = "wins" if first.edge.value > 0 else "misses a win"
    return f"About once in {1 / abs(first.edge.value):,.0f} games, {first.who} {gains} because of their place."


def _plot(headline: str, frame: pl.DataFrame, tables: Sequence[Sequence[Side]], marked: Side | None) -> Plot:
    share = tables[0][0].edge.share
    measure, title = ("share", "Share of games won") if share else ("points", "Points in a game")
    even = "an even share" if share else "the average"
    if len(tables) > 1:
        places = pl.Series([capital(_named(side, True)) for sides in tables for side in sides])
        return Plot(
            "dots", headline, "place", "edge",
            y_title=f"{title}, less {even}",
            series="verdict" if frame["finding"].count() else None,
            percent=share,
            reference=(0, even),
            data=frame.drop_nulls("edge").with_columns(VERDICT, low="edge_low", high="edge_high", place=places),
        )  # fmt: skip
    labels = [*(side.place for side in tables[0]), *(UNWON.values() if share else ())]
    shown = frame.with_columns(side=pl.Series(list(map(capital, labels))))
    return Plot(
        "bars", headline, "side", measure,
        y_title=title,
        percent=share,
        reference=(_even(tables[0]), even),
        data=shown.filter(pl.col("edge").is_not_null() | (pl.col(measure) > 0)),
        callout=(capital(marked.place), how_many(marked.result.estimate.value)) if marked and share else None,
    )  # fmt: skip


# Playing


def _is_mixed(run: Run) -> bool:
    first, *others = run.plan.setup.seats
    return any(seat != first for seat in others)


def _sizes(game: Game, players: object) -> list[int]:
    if isinstance(players, str):
        if plain(players) != "all":
            raise BadValue(f"players is a list of table sizes or 'all', not {players!r:.60}.")
        return list(game.at_each_size())
    asked = players if isinstance(players, Iterable) else [game.players if players is None else players]
    if not (sizes := sorted({n if n == game.players else game.replace(players=n).players for n in asked})):
        raise BadValue(f"players needs at least one table size, such as [{game.players}].")
    return sizes


def _at_sizes(run: Run, sizes: Sequence[int], workers: int | None) -> list[Run]:
    """The same deals and bots, at tables of these sizes."""
    runs = {run.game.players: run}
    others = {str(n): run.plan.under(run.game.adjusted({"players": n})).setup for n in sizes if n not in runs}
    if others:
        played = play_versions(others, [Level("", run.games.height)], workers or run.plan.workers)
        runs |= {each.game.players: each for *_, each in played}
    return [runs[size] for size in sizes]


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
    given = as_run(game, games, bots, seed, workers)
    runs = _at_sizes(given, _sizes(given.game, players), workers)
    counts = [len(run.game.teams) if len(run.game.teams) > 2 else 1 for run in runs]  # of two edges, one tells both
    tables = [_sides(run, sum(counts)) for run in runs]
    frame = pl.concat(map(_rows, runs, tables))
    first = _clearest_first(side for sides in tables for side in sides)[0]
    headline, status = _verdict(runs[-1], tables, first)
    if _is_mixed(runs[-1]):
        frame = frame.with_columns(finding=pl.lit(None, pl.Boolean))
    claimed = _clearest_first(side for sides, count in zip(tables, counts, strict=True) for side in sides[:count])
    run = next(run for run in runs if run.game.players == first.players)
    win, several = _first_game(run, first.result), len(runs) > 1
    return Answer(
        frame,
        _sentence(runs, tables, first),
        _plot(headline, frame, tables, first if status == "ok" and first.edge.finding else None),
        status=status,
        meaning=_meaning(first) if status == "ok" else "",
        claims={f"the edge of the {_named(side, several)}": Claim(side.edge, 0, side.edges.copy) for side in claimed},
        example=None if win is None else Example(f"a win for {first.who}", partial(run.replay, win), at_the_end),
        unfired=unfired(*runs),
    )
