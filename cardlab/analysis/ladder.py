"""Luck or skill? Bots of rising strength, each against the same opponents on the same deals."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from cardlab.analysis.answer import Answer, Plot
from cardlab.analysis.batches import Setup, progress
from cardlab.analysis.measures import affordable, edges, effort, wins, work_share
from cardlab.analysis.simulation import Run
from cardlab.analysis.stats import FEWEST, average, contrast, figure, points, with_interval
from cardlab.basics.english import amount, listed
from cardlab.bots.players import Player, player
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadValue
from cardlab.engine.game import Game, definition_of
from cardlab.engine.options import MAX_GAMES, as_list, seed_of, whole
from cardlab.engine.registry import as_game

DOUBLINGS = 3
LEAST_BUDGET = 10  # below which a search is little but noise
# In simple compiled moves, when the number of games is left open: for any rung, and at most for the top one.
RUNG_WORK, TOP_WORK = 25_000_000, 80_000_000


def _seated(game: Game, bot: Player, against: Player, side: int, seed: int) -> Setup:
    return Setup(game, tuple(bot if its == side else against for its in definition_of(game).sides), seed, seed)


def _usual_rungs(game: Game, against: Player, seed: int, games: int | None) -> list[Bot]:
    """Search climbs to its default budget, or in a very long game to what there is time for."""
    top = definition_of(game).search_budget
    least = max(2, min(LEAST_BUDGET, top >> DOUBLINGS))
    while games is None and top >= 4 * least:
        each = effort(_seated(game, player(game, f"search:{top}"), against, 0, seed))
        if FEWEST * len(game.teams) * each <= TOP_WORK * work_share.get():
            break
        top //= 2
    return ["random", "greedy", *(f"search:{top >> n}" for n in range(DOUBLINGS, -1, -1) if top >> n >= least)]


def _climb(
    game: Game, bot: Player, against: Player, games: int | None, seed: int, workers: int | None
) -> tuple[Any, dict[str, Any]]:
    """A bot's score on each deal, averaged over the sides that it sat on, and its row."""
    sides = len(game.teams)
    setups = [_seated(game, bot, against, side, seed) for side in range(sides)]
    deals = -(-games // sides) if games else max(FEWEST, affordable(RUNG_WORK, effort(setups[0])) // sides)
    runs = [Run(setup, range(deals), workers) for setup in setups]
    scores = np.mean([edges(wins(run))[side] + 1 / sides for side, run in enumerate(runs)], axis=0).clip(0, 1)
    found, outcomes = average(scores, share=True), pl.concat(run.games["outcome"] for run in runs)
    if bot == against:  # the same games from every side
        found = dict.fromkeys(found, 1 / sides)
    unwon = {kind: (outcomes == kind).mean() for kind in ("drawn", "capped")}
    return scores, {"bot": bot.name, "games": deals * sides, "score": found.pop("value"), **found, **unwon}


def _told(rows: list[dict[str, Any]], against: str, even: float, few: bool) -> tuple[str, str]:
    others = [row for row in rows if row["bot"] != against] or rows
    worst, best = (pick(others, key=lambda row: row["score"]) for pick in (min, max))
    ends = {row["bot"]: row for row in (worst, best)}.values()
    scored = (
        f"{row['bot']} scored {with_interval(row, 'score', percent=True)} in {amount(row['games'], 'game')}"
        for row in ends
    )
    said = [f"Against {against} bots, where an even share is {figure(even, percent=True)}, {listed(scored)}."]
    if few:
        return "Too few games to tell", f"{said[0]} That is too few to tell: a finding needs {FEWEST} deals."
    if found := [row for row in rows if row["finding"]]:
        clear = {row["bot"]: row["score"] for row in (pick(found, key=lambda row: row["score"]) for pick in (min, max))}
        extremes = (f"{name} scores {figure(score, percent=True)}" for name, score in clear.items())
        title = f"Skill counts: {listed(extremes)}, where {against} scores {figure(even, percent=True)}"
        kinds = {
            word: [row["bot"] for row in found if (row["score"] > even) == better]
            for word, better in (("worse", False), ("better", True))
        }
        verdicts = [f"{listed(names)} did {word} than {against}" for word, names in kinds.items() if names]
        said.append(f"How one plays matters: {'; '.join(verdicts)}.")
    else:
        title = f"No bot was found to differ from {against}"
    if unsure := [row for row in rows if not row["finding"] and row["bot"] != against]:
        most = points(max(row["bound"] for row in unsure))
        said.append(
            f"No difference was found for {listed((row['bot'] for row in unsure), 'or')}: any is at most {most}."
        )
    if any(row["drawn"] or row["capped"] for row in rows):
        said.append("A drawn or capped game is split evenly.")
    return title, " ".join(said)


def ladder(
    game: Game | str,
    *,
    bots: Bot | Sequence[Bot] | None = None,
    against: Bot = "greedy",
    games: int | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> Answer:
    """Each of `bots` plays one side against the bot `against`, from every side of the same deals.

    By default they are random, greedy, and search at doubling budgets. A single bot, such as your own
    function, is set beside random and greedy. Each plays `games` games, or as many as take a few seconds.
    """
    game, seed = as_game(game), seed_of(seed)
    opponent, even = player(game, against), 1 / len(game.teams)
    games = None if games is None else whole("games", games, 1, MAX_GAMES)
    note = ""
    if bots is None:
        bots, usual = _usual_rungs(game, opponent, seed, games), definition_of(game).search_budget
        if bots[-1] != f"search:{usual}":
            note = f" To save time, search stops short of its usual budget of {usual}."
    if (asked := as_list(bots)) is None:
        asked = ["random", "greedy", bots]
    rungs: list[Player] = []
    for bot in (player(game, bot) for bot in asked):
        rungs += [bot] * (bot not in rungs)
    if not rungs:
        raise BadValue("A ladder needs at least one bot, such as bots=['random'].")
    rows: list[dict[str, Any]] = []
    among, below = 2 * len(rungs) - 1, None
    with progress(len(rungs), f"{game.title} ladder", " bots") as advance:
        for bot in rungs:
            scores, row = _climb(game, bot, opponent, games, seed, workers)
            if any(row["bot"] == earlier["bot"] for earlier in rows):
                row["bot"] += f" ({len(rows) + 1})"
            edge = contrast(scores - even, share=True, among=among)
            row |= {"finding": edge["finding"], "bound": edge["bound"], "beats_previous": None}
            if below is not None:
                both = min(len(scores), len(below))
                step = contrast(scores[:both] - below[:both], share=True, among=among)
                row["beats_previous"] = step["finding"] and step["difference"] > 0
            rows.append(row)
            below = scores
            advance(1)
    title, sentence = _told(rows, opponent.name, even, rows[0]["games"] < FEWEST * len(game.teams))
    across = f"Score against {opponent.name} bots (share of games won)"
    plot = Plot("dots", title, "bot", "score", y_title=across, percent=True, reference=(even, "an even share"))
    return Answer(
        pl.DataFrame(rows, schema_overrides={"beats_previous": pl.Boolean}).drop("bound"), sentence + note, plot
    )
