"""Are there real decisions, and comebacks? And which games are worth watching?"""

import copy
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from cardlab.analysis.answer import Answer, Plot
from cardlab.analysis.batches import cores, in_batches
from cardlab.analysis.measures import GAMES, as_run, measures, move_work, played, playout_length, wins
from cardlab.analysis.metrics import histogram, histogram_note
from cardlab.analysis.simulation import Run
from cardlab.analysis.stats import average, figure, with_interval
from cardlab.basics.english import amount, winners_named
from cardlab.bots.players import per_seat, player
from cardlab.bots.search import prospects
from cardlab.engine.compiling.loops import STANDING
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadValue
from cardlab.engine.game import Game, definition_of, ruleset_of
from cardlab.engine.options import seed_of, whole
from cardlab.engine.table import Table, playthrough_of, seat_in, table_at

TENTHS = range(1, 10)
MOST_MOVES = 2_000_000  # of a run, that are followed step by step
CHANCES_WORK = 10_000_000  # in simple compiled moves, for all the points of a game together

_followed: WeakKeyDictionary[Run, pl.DataFrame] = WeakKeyDictionary()


def decisions(
    game: Run | Game | str,
    *,
    games: int = GAMES,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Answer:
    """How many moves are forced, and how many offer a choice."""
    run = as_run(game, games, bots, seed, workers)
    found = measures(run)
    choices = found["choices"].values
    rows = {name: each.estimate() for name, each in found.items() if name in ("choices", "forced_share")}
    rows["choices_per_seat"] = average(choices / run.game.players)
    frame = pl.DataFrame([{"metric": name, **row} for name, row in rows.items()])
    if "forced_share" not in rows:
        return Answer(frame, f"In {played(run)}, no move was made.", None)
    sentence = (
        f"In {played(run)}, {with_interval(rows['forced_share'], percent=True)} of moves were forced. "
        f"A player had a choice {with_interval(rows['choices_per_seat'])} times a game. "
        "That counts every move with an alternative, however obvious the answer."
    )
    title = (
        f"{figure(rows['forced_share']['value'], percent=True)} of moves are forced, "
        f"which leaves {figure(rows['choices']['value'])} choices a game"
    )
    bars = histogram(run, choices.astype(int))
    across = "Moves with a choice in a game, all players together"
    plot = Plot(
        "bars",
        title,
        "middle",
        "share",
        across,
        "Share of games",
        percent=True,
        subtitle=histogram_note(bars),
        data=bars,
    )
    return Answer(frame, sentence, plot)


def _leads(log: Any, shares: Any) -> dict[str, Any]:
    """For each game in a log of standings: who led when, and how far behind its winner had been."""
    standings = log[:, 5 : 5 + len(shares)].T.astype(np.int64)
    starts = np.flatnonzero(np.diff(log[:, 0], prepend=-1))
    sizes = np.diff(starts, append=len(log))
    game, best = np.repeat(np.arange(len(starts)), sizes), standings.max(axis=0)
    leader = np.where((standings == best).sum(axis=0) == 1, standings.argmax(axis=0), -1)
    led_game, led_by = game[leader >= 0], leader[leader >= 0]
    changed = (np.diff(led_game) == 0) & (np.diff(led_by) != 0)
    behind = (best - standings[shares.argmax(axis=0)[game], np.arange(len(log))]) * (shares.max(axis=0) == 1)[game]
    found = {
        "game": log[starts, 0],
        "lead_changes": np.bincount(led_game[1:][changed], minlength=len(starts)),
        "deficit": np.maximum.reduceat(behind, starts),
    }
    for tenth in TENTHS:
        ahead = leader[starts + (sizes - 1) * tenth // 10]
        found[f"leader_{tenth}"] = np.where(ahead >= 0, shares[ahead, np.arange(len(starts))], np.nan)
    return found


def _follow(run: Run) -> pl.DataFrame:
    """`_leads` for a run's games, or for the first of a very large run's. Only a batch's log is held."""
    if run not in _followed:
        count = max(1, int((run.games["moves"].cum_sum() <= MOST_MOVES).sum()))
        shares, parts = wins(run), []

        def take(first: int, out: Any, log: Any) -> None:
            start = first - run._indices.start
            parts.append(pl.DataFrame(_leads(log, shares[:, start : start + out.shape[1]])))

        in_batches(run._setup, run._indices[:count], run._workers, (), 1 << STANDING, take)
        _followed[run] = pl.concat(parts, rechunk=True)
    return _followed[run]


def comebacks(
    game: Run | Game | str,
    *,
    games: int = GAMES,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Answer:
    """How often the lead changes, and how often whoever leads goes on to win."""
    run = as_run(game, games, bots, seed, workers)
    leads = _follow(run)
    curve: list[dict[str, Any]] = []
    for tenth in TENTHS:
        led = leads.select("game", won=f"leader_{tenth}").drop_nans()
        if led.height:
            upset = led.filter(pl.col("won") == 0)["game"].first()
            curve.append({"played": 10 * tenth, **average(led["won"].to_numpy(), share=True), "example": upset})
    rows = {
        "lead_changes": average(leads["lead_changes"].to_numpy()),
        "halfway_level": average(1.0 * leads["leader_5"].is_nan().to_numpy(), share=True),
    }
    even = wins(run)[:, : leads.height].mean()
    sentence = (
        f"In {played(run, leads.height)}, the lead changed hands {with_interval(rows['lead_changes'])} times a game. "
    )
    if halfway := next((row for row in curve if row["played"] == 50), None):
        rows["halfway_leader_wins"] = {key: halfway[key] for key in ("value", "low", "high")}
        title = f"Whoever leads half-way wins {figure(halfway['value'], percent=True)} of the time"
        sentence += (
            f"Whoever led half-way won {with_interval(halfway, percent=True)} of the time, "
            f"where an even share is {figure(even, percent=True)}."
        )
        if level := rows["halfway_level"]["value"]:
            sentence += f" That leaves out the {figure(level, percent=True)} of games that had no single leader then."
    else:
        title = "No game had a single leader half-way"
        sentence += f"{title}."
    plot = Plot(
        "lines",
        title,
        "played",
        "value",
        "Share of the game played (%)",
        "The leader goes on to win",
        percent=True,
        reference=(even, "an even share"),
        subtitle="Lines show 95% intervals.",
        data=pl.DataFrame(curve),
        span=(0, 1.04),
    )
    return Answer(
        pl.DataFrame([{"metric": name, **row} for name, row in rows.items()]), sentence, plot if curve else None
    )


class Highlight(NamedTuple):
    """A game worth replaying: its number for `run.replay`, a heading and a sentence."""

    game: int
    title: str
    sentence: str


def highlights(run: Run) -> dict[str, Highlight]:
    """The "typical" game, the "longest" and, if any winner was ever behind, the greatest "comeback"."""
    games, leads = run.games, _follow(run)
    turns = pl.col("turns")
    typical = games.filter(turns == turns.quantile(0.5, "lower")).sort("outcome", "game").row(0, named=True)
    longest = games.filter(turns == turns.max()).row(0, named=True)

    def told(row: dict[str, Any]) -> str:
        return f"Game {row['game']} took {amount(row['turns'], 'turn')}"

    capped = " before the limit stopped it" * (longest["outcome"] == "capped")
    found = {
        "typical": Highlight(typical["game"], "A typical game", f"{told(typical)}, the median."),
        "longest": Highlight(
            longest["game"], "The longest game", f"{told(longest)}{capped}, the most in {amount(games.height, 'game')}."
        ),
    }
    furthest = leads.filter(pl.col("deficit") == pl.col("deficit").max()).row(0, named=True)
    if furthest["deficit"] > 0:
        number = furthest["game"]
        seat = games["winners"][number - run._indices.start][0]
        winner = ruleset_of(run.game).side_names[definition_of(run.game).sides[seat]]
        among = f"{'the first ' * (leads.height < games.height)}{amount(leads.height, 'game')}"
        sentence = f"{winner} won game {number}. No winner in {among} had been further behind."
        found["comeback"] = Highlight(number, "The greatest comeback", sentence)
    return found


def _share(table: Table, seat: int) -> float:
    """As a playout counts a finished game: a draw or a shared win is split."""
    sides = definition_of(table.game).sides
    winning = {sides[winner] for winner in table.winners} or set(sides)
    return (sides[seat] in winning) / len(winning)


def win_chances(
    table: Table,
    *,
    seat: int | None = None,
    points: int = 30,
    worlds: int | None = None,
    seed: int = 0,
    names: Sequence[str] | None = None,
) -> Answer:
    """Each seat's chance of winning through a game, or one `seat`'s, judged from what that seat knew.

    At up to `points` evenly spaced steps, the game is played out in `worlds` re-deals of the unseen
    cards: by default, as many as take about a second.
    """
    if not isinstance(table, Table):
        raise BadValue(f"Expected a table, such as run.replay(0), not {table!r:.60}.")
    game, steps, key = table.game, playthrough_of(table).steps, seed_of(seed)
    player(game, "greedy")  # refuses a game that bots cannot play
    seats = list(range(game.players)) if seat is None else [seat_in(table.game, seat)]
    called = ruleset_of(game).seat_names if names is None else [str(name) for name in per_seat(game, names, "name")]
    last = len(steps) - (table.outcome == "capped")
    stops = np.unique(np.linspace(0, last, whole("points", points, 2, 10_000)).round().astype(int)).tolist()
    if worlds is None:
        each = (
            len(stops)
            * len(seats)
            * playout_length(game, max(len(steps), 50), playthrough_of(table).core.round)
            * move_work(game)
        )
        worlds = int(np.clip(CHANCES_WORK / each, 32, 2_000))
    count = whole("worlds", worlds, 2, 1_000_000)

    walker, positions = table_at(table, 0), []
    for stop in stops:
        for step in steps[len(playthrough_of(walker).taken) : stop]:
            playthrough_of(walker).take(step)
        positions.append(copy.copy(walker))

    def judge(position: Table, seat: int) -> dict[str, Any]:
        if position.is_over:
            found = dict.fromkeys(("value", "low", "high"), _share(position, seat))
        else:
            found = average(prospects(playthrough_of(position), seat, count, key), share=True)
        return {"step": len(playthrough_of(position).taken), "seat": seat, "chance": found.pop("value"), **found}

    first, *rest = [(position, seat) for seat in seats for position in positions]
    rows = [judge(*first)]  # here, where Ctrl-C can interrupt a compile
    with ThreadPoolExecutor(cores()) as pool:
        rows += pool.map(lambda task: judge(*task), rest)
    frame = pl.DataFrame(rows)

    hero = next((each for each in seats if each in table.winners), None)
    story = frame.filter(pl.col("seat") == (seats[0] if hero is None else hero))
    live = story.filter(pl.col("step") < len(steps)) if table.is_over and steps else story
    if not table.is_over:
        at, word = live.row(-1, named=True), "latest"
    elif hero is None:
        at, word = live.sort("chance").row(-1, named=True), "highest"
    else:
        at, word = live.sort("chance").row(0, named=True), "lowest"
    who = called[at["seat"]]
    unfinished = {None: "The game goes on.", "capped": "The limit stopped the game."}
    ending = unfinished.get(table.outcome) or winners_named(table.winners, called)
    title = f"{who}: {word} chance {figure(at['chance'], percent=True)}, after move {at['step']:,}"
    sentence = (
        f"{ending} Of {amount(live.height, 'position')} looked at, the {word} chance for {who} was "
        f"{with_interval(at, 'chance', percent=True)}, after move {at['step']:,}. A chance is judged from "
        f"what that seat knew, by bots playing on in {count:,} re-deals of the unseen cards"
        + (", so the seats' chances need not add up." if len(seats) > 1 else ".")
    )
    if hero is not None:
        title = f"{who} won, from a chance as low as {figure(at['chance'], percent=True)}"
    plot = Plot(
        "lines",
        title,
        "step",
        "chance",
        "Moves played",
        "Chance of winning",
        series="who" if len(seats) > 1 else None,
        percent=True,
        subtitle=f"From {'each' if len(seats) > 1 else 'that'} seat's own view, with 95% intervals.",
        data=frame.with_columns(who=pl.Series([called[each] for each in frame["seat"]])),
        span=(-0.02, 1.02),
    )
    return Answer(frame, sentence, plot)
