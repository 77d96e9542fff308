"""Luck or skill? Bots of rising strength, each against the same opponents on the same deals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from cardlab.basics.english import amount, capital, figure, listed
from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST, ROUNDING, VAGUE, Difference, Estimate, average, contrast, widest
from cardlab.basics.notices import progress
from cardlab.basics.validation import as_list, whole
from cardlab.bots.batches import Plan, Setup
from cardlab.bots.duels import Duel, duel, from_every_side, seated
from cardlab.bots.effort import affordable, effort, work_share
from cardlab.bots.players import LEVELS, Bot, Bots, Player, bots_named, levels_of, player
from cardlab.drawing.plot import Plot
from cardlab.engine.core import Outcome
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES, seed_of
from cardlab.engine.registry import as_game
from cardlab.engine.state import Array
from cardlab.engine.table import Table
from cardlab.lab import wording
from cardlab.lab.answer import Answer, Claim, Example
from cardlab.lab.wording import TOO_FEW, how_many

DOUBLINGS = 3
SMALL_EDGE = 5  # games in 100
LEAST_BUDGET = 10  # below which a search is little but noise
# In simple compiled moves, when the number of games is left open: for any rung, and at most for the top one.
RUNG_WORK, TOP_WORK = 25_000_000, 80_000_000


def _usual_rungs(game: Game, against: Player, seed: int, games: int | None) -> list[Bot]:
    """Search climbs to its default budget, or in a very long game to what there is time for."""
    top = game.definition.search_budget
    least = max(2, min(LEAST_BUDGET, top // 2**DOUBLINGS))
    while games is None and top >= 4 * least:
        each = effort(seated(game, player(game, f"search:{top}"), against, 0, seed))
        if FEWEST * len(game.teams) * each <= TOP_WORK * work_share.get():
            break
        top //= 2
    budgets = [top // 2**halvings for halvings in range(DOUBLINGS, -1, -1)]
    return [*levels_of(game), *(f"search:{budget}" for budget in budgets if budget >= least)]


class Rung(NamedTuple):
    bot: str
    scores: Array  # in each deal
    edges: Array  # the same, less what the opponent scores against itself
    score: Estimate
    edge: Difference
    played: Duel

    @property
    def unwon(self) -> float:
        """The share of its games that nobody won."""
        return float((self.played.outcomes != Outcome.WON).mean())


def _edge(scores: Array, even: float, comparisons: int) -> Difference:
    """A share of wins less an even one. It is judged by the interval that the frame shows, so the two agree."""
    own, widened = (average(scores, share=True, comparisons=count) for count in (1, comparisons))
    finding = len(scores) >= FEWEST and not widened.low - ROUNDING <= even <= widened.high + ROUNDING
    bound = max(even - widened.low, widened.high - even)
    return Difference(own.value - even, own.low - even, own.high - even, True, finding=finding, bound=bound)


def _rung(
    game: Game, bot: Player, against: Player, games: int | None, seed: int, workers: int | None, comparisons: int
) -> Rung:
    sides = len(game.teams)
    if games is None:
        games = max(FEWEST, affordable(RUNG_WORK, effort(seated(game, bot, against, 0, seed))) // sides) * sides
    deals, even = range(math.ceil(games / sides)), 1 / sides
    if bot == against and not game.for_points:  # every side would play the same games, and share each win
        found = duel(Plan(seated(game, bot, bot, 0, seed), deals, workers), 0)
        scores = np.full(len(deals), even)
        return Rung(bot.name, scores, scores - even, Estimate(even, even, even, True), _edge(scores, even, 1), found)
    found = from_every_side(game, bot, against, deals, seed, workers)
    if game.for_points:
        edges = found.scores - from_every_side(game, against, against, deals, seed, workers).scores
        edge = contrast(edges, comparisons=comparisons)
    else:
        edges, edge = found.scores - even, _edge(found.scores, even, comparisons)
    return Rung(bot.name, found.scores, edges, average(found.scores, share=edge.share), edge, found)


def _frame(rungs: Sequence[Rung], sides: int) -> pl.DataFrame:
    def beats(rung: Rung, below: Rung) -> bool:
        gains = rung.scores[: len(below.scores)] - below.scores[: len(rung.scores)]
        step = contrast(gains, share=rung.score.share, comparisons=len(rungs) - 1)
        return step.finding and step.value > 0

    rows = [
        {"bot": rung.bot, "games": len(rung.scores) * sides, **rung.score.columns("score")}
        | {"drawn": (rung.played.outcomes == Outcome.DRAWN).mean()}
        | {"capped": (rung.played.outcomes == Outcome.CAPPED).mean()}
        | {"finding": rung.edge.finding, "beats_previous": beats(rung, rungs[at - 1]) if at else None}
        for at, rung in enumerate(rungs)
    ]
    return pl.DataFrame(rows, schema_overrides={"beats_previous": pl.Boolean})


# Words


def _is_built_in(bot: str) -> bool:
    return bot in LEVELS or bot.partition(":")[0] == "search"


def _strength(bot: str) -> int:
    """Any bot that is no level is meant to be better than all of them."""
    return list(LEVELS).index(bot) if bot in LEVELS else len(LEVELS)


def _called(bot: str) -> str:
    """One such player, as a reader would say it."""
    if bot in LEVELS:
        return f"{'an' if LEVELS[bot][0] in 'aeiou' else 'a'} {LEVELS[bot].removesuffix('s')}"
    return f"a bot that thinks ahead ({bot})" if _is_built_in(bot) else f"the bot {wording.shortened(bot)}"


def _extremes(rungs: Sequence[Rung]) -> list[Rung]:
    """The best and the worst, which may be one."""
    ranked = sorted(rungs, key=lambda rung: -rung.score.value)
    return ranked if len(ranked) == 1 else [ranked[0], ranked[-1]]


def _is_wins_in_100(rung: Rung) -> bool:
    """A score is not that if it is all but none or all, or if it has many split games in it."""
    return 0.01 <= rung.score.value <= 0.99 and rung.unwon < wording.MANY_CAPPED


def _does(rung: Rung) -> str:
    if not rung.score.share:
        return f"scores {rung.score.brief} points"
    return f"wins {how_many(rung.score.value)}" if _is_wins_in_100(rung) else f"scores {rung.score.brief}"


def _about_skill(found: Sequence[Rung], against: str, even: float) -> str:
    if not any((_strength(rung.bot) - _strength(against)) * rung.edge.value > 0 for rung in found):
        return "How one plays matters"
    largest = max(abs(round(100 * rung.score.value) - round(100 * even)) for rung in found)
    return "Skill counts for little" if found[0].score.share and largest < SMALL_EDGE else "Skill pays"


def _headline(reported: Sequence[Rung], against: str, even: float, *, is_own: bool) -> str:
    """About the user's own bots if there are any, and otherwise about the game."""
    opponents, found = wording.shortened(bots_named([against])), [rung for rung in reported if rung.edge.finding]
    unit = "" if all(map(_is_wins_in_100, _extremes(found or reported))) else "%"
    beside = f", where {round(100 * even)}{unit} would be even" if reported[0].score.share else ""
    if is_own:
        best = _extremes(reported)[0]
        verdict = "does better than" if best.edge.value > 0 else "does worse than"
        opening = f"{_called(best.bot)} {verdict if best.edge.finding else 'does about as well as'} {opponents}"
        return wording.headline(f"{opening}: it {_does(best)}{beside}", opening)
    if not found:
        return f"No other way of playing was found to do better or worse than {opponents}"
    verdict, furthest = _about_skill(found, against, even), max(found, key=lambda rung: abs(rung.edge.value))
    both, one = (
        f"{verdict}: against {opponents}, " + listed(f"{_called(rung.bot)} {_does(rung)}" for rung in rungs)
        for rungs in (_extremes(found), [furthest])
    )
    return wording.headline(both + beside, both, one + beside, one, verdict)


def _sentence(reported: Sequence[Rung], against: str, even: float, sides: int, *notes: str) -> str:
    opponents, share = wording.shortened(bots_named([against])), reported[0].score.share
    counts = {amount(len(rung.scores) * sides, "simulated game") for rung in reported}
    if len(reported[0].scores) < FEWEST:
        return wording.too_few(f"{amount(len(reported[0].scores), 'deal')} against {opponents}, played from every side")
    scored = listed(
        f"{_called(rung.bot)} scored {rung.score}"
        + f" in {amount(len(rung.scores) * sides, 'game')}" * (len(counts) > 1)
        for rung in _extremes(reported)
    )
    basis = "simulated games" if len(counts) > 1 else counts.pop()
    opening = f"In {basis} against {opponents}, where {figure(even, percent=share)} would be even, {scored}."
    if not (unsure := [rung for rung in reported if not rung.edge.finding]):
        return wording.sentence(opening, *notes)
    names = listed((_called(rung.bot) for rung in unsure), "or") if len(unsure) < 3 else f"{len(unsure)} of the bots"
    most = widest(rung.edge for rung in unsure).at_most
    return wording.sentence(opening, f"For {names}, any edge could be chance, and is at most {most}.", *notes)


def _plot(headline: str, frame: pl.DataFrame, marked: Rung | None, against: str, even: float, share: bool) -> Plot:
    return Plot(
        "dots", headline, "player", "score",
        y_title=f"{'Games won' if share else 'Points in a game'} against {bots_named([against])}",
        percent=share,
        reference=(even, "an even share" if share else "an even score"),
        data=frame.with_columns(player=pl.Series([capital(_called(bot)) for bot in frame["bot"]])),
        callout=marked and (capital(_called(marked.bot)), _does(marked)),
    )  # fmt: skip


def _best_game(setup: Setup) -> Table:
    """The first of a few games in which the first side does best."""
    return setup.table(int(duel(Plan(setup, range(FEWEST if setup.compiled else 3)), 0).scores.argmax()))


def _answer(game: Game, played: Sequence[tuple[Player, Rung]], opponent: Player, seed: int, note: str) -> Answer:
    rungs, sides, share = [rung for _, rung in played], len(game.teams), not game.for_points
    others = [rung for bot, rung in played if bot != opponent]
    own = [rung for rung in others if not _is_built_in(rung.bot)]
    reported = own or others or rungs
    even = 1 / sides if share else round(rungs[0].score.value - rungs[0].edge.value, 9)
    best = _extremes(reported)[0]
    is_vague = (
        share and not any(rung.edge.finding for rung in reported) and max(rung.edge.bound for rung in reported) > VAGUE
    )
    too_few = len(best.scores) < FEWEST or is_vague
    headline = TOO_FEW if too_few else _headline(reported, opponent.name, even, is_own=bool(own))
    frame = _frame(rungs, sides)
    split = f"Nobody won {how_many(best.unwon)}, which were split evenly." if share and best.unwon else ""
    # A level between two others beats the one and loses to the other, which says nothing of the game.
    claimed = [*own, *(rung for rung in others if rung.bot != "greedy")]
    bot = next(bot for bot, rung in played if rung is best)
    return Answer(
        frame,
        _sentence(reported, opponent.name, even, sides, note, split),
        _plot(headline, frame, best if best.edge.finding else None, opponent.name, even, share),
        status="too-few" if too_few else "ok",
        meaning=f"One side plays as shown, and every other as {_called(opponent.name)}. "
        "The further a score is from even, the more the way of playing counts.",
        claims={f"the edge of {_called(rung.bot)}": Claim(rung.edge, 0, rung.edges.copy) for rung in claimed},
        example=Example(
            f"{_called(best.bot)}, who goes first, against the others",
            partial(_best_game, seated(game, bot, opponent, 0, seed)),
        ),
        unfired=frozenset.intersection(*(rung.played.unfired for rung in rungs)),
    )


def ladder(
    game: Game | str,
    *,
    bots: Bots | None = None,
    against: Bot = "greedy",
    games: int | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> Answer:
    """Each of `bots` plays one side against the bot `against`, from every side of the same deals.

    By default they are random, greedy, expert, and search at doubling budgets. A single bot, such as your own
    function, is set beside random and greedy. Each plays `games` games, or as many as take a few seconds.
    """
    game, seed = as_game(game), seed_of(seed)
    opponent = player(game, against)
    games = None if games is None else whole("games", games, 1, MAX_GAMES)
    note = ""
    if bots is None:
        bots, usual = _usual_rungs(game, opponent, seed, games), game.definition.search_budget
        if bots[-1] != f"search:{usual}":
            note = f"To save time, search stops short of its usual budget of {usual}."
    given = as_list(bots)
    asked: list[Any] = ["random", "greedy", bots] if given is None else given
    named = [player(game, bot) for bot in asked]
    if not (climbers := [bot for at, bot in enumerate(named) if bot not in named[:at]]):
        raise BadValue("A ladder needs at least one bot, such as bots=['random'].")
    # A bot that is there only for scale widens no test.
    comparisons = 1 if given is None else max(1, sum(bot != opponent for bot in climbers))
    rungs: list[Rung] = []
    with progress(len(climbers), f"{game.title} ladder", " bots") as advance:
        for bot in climbers:
            name = f"{bot.name} ({len(rungs) + 1})" if any(rung.bot == bot.name for rung in rungs) else bot.name
            rungs.append(_rung(game, bot, opponent, games, seed, workers, comparisons)._replace(bot=name))
            advance(1)
    return _answer(game, list(zip(climbers, rungs, strict=True)), opponent, seed, note)
