"""One bot on one side of the table, against another on all the others. Such a duel says whether bots look ahead."""

from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from io import StringIO

import numpy as np

from cardlab.basics.errors import CardlabError
from cardlab.basics.intervals import FEWEST
from cardlab.bots.batches import FEW_GAMES, Plan, Setup, picked
from cardlab.bots.effort import PILOT
from cardlab.bots.players import Player, levels_of, player
from cardlab.engine.bits import has, only
from cardlab.engine.compiling.loops import FIRST_VALUE, GAME, KIND, MOVE, STEP
from cardlab.engine.compiling.marks import can_compile
from cardlab.engine.core import Outcome
from cardlab.engine.game import Game, Revision
from cardlab.engine.hooks import Did
from cardlab.engine.rules import can_look_ahead
from cardlab.engine.state import Array
from cardlab.engine.steps import RANDOM, WEIGHTED
from cardlab.engine.table import Table
from cardlab.engine.variant import fired_columns


def seated(game: Game, bot: Player, against: Player, side: int, seed: int, revision: Revision | None = None) -> Setup:
    seats = tuple(bot if own == side else against for own in game.definition.sides)
    return Setup(game, seats, seed, seed, revision=revision or game.revision())


@dataclass(frozen=True)
class Duel:
    """How a side did in each of some games."""

    scores: Array  # its points, if they are the aim; or else its share of the win, with an unwon game split evenly
    outcomes: Array
    moves: int
    unfired: frozenset[str]  # the columns of the house rules that never fired


def duel(plan: Plan, side: int) -> Duel:
    """Play the games, without the cost of a frame."""
    game, counters = plan.setup.game, fired_columns(plan.setup.game.definition)
    outcomes, winners, moves, points, *counts = picked(
        plan,
        *(("outcome", 0), ("winners", 0), ("moves", 0), ("scores", game.teams[side][0])),
        *((column.field, column.index) for column in counters.values()),
    )
    won = np.array([has(winners, team[0]) for team in game.teams]) | (outcomes != Outcome.WON)
    scores = points.astype(float) if game.for_points else won[side] / won.sum(axis=0)
    unfired = frozenset(name for name, count in zip(counters, counts, strict=True) if not count.any())
    return Duel(scores, outcomes, int(moves.sum()), unfired)


def joined(duels: Sequence[Duel], scores: Array) -> Duel:
    """All the games of some duels, with these scores."""
    outcomes, unfired = np.concatenate([each.outcomes for each in duels]), [each.unfired for each in duels]
    return Duel(scores, outcomes, sum(each.moves for each in duels), frozenset.intersection(*unfired))


def from_every_side(game: Game, bot: Player, against: Player, deals: range, seed: int, workers: int | None) -> Duel:
    """The scores are a bot's mean over the sides of each deal."""
    duels = [
        duel(Plan(seated(game, bot, against, side, seed), deals, workers), side) for side in range(len(game.teams))
    ]
    return joined(duels, np.mean([each.scores for each in duels], axis=0))


# Seeing a house rule can hurt, as when a bot puts off what it must pay anyway. So a duel decides.

DUEL_MOVES, TRIAL_MOVES = 400_000, 40_000  # about how many are played in the duel, and by each bot before it
DUEL_SEED = 1 << 40  # apart from the seeds that people type


def _games_in(moves: int, setup: Setup) -> int:
    each = picked(Plan(setup, range(PILOT), 1), ("moves", 0)).mean()
    return int(np.clip(moves / (each + 1), PILOT, FEW_GAMES))


def _moves_acted_on(setup: Setup) -> set[int]:
    """The moves that made a house rule act or ask, in some trial games."""
    no_results = np.empty((0, _games_in(TRIAL_MOVES, setup)), np.int64)
    log = setup.play(0, no_results, np.empty(0, np.int64), only(STEP) | only(Did.HOUSE_RULE) | only(Did.HOUSE_QUESTION))
    moments, is_step = log[:, GAME].astype(np.int64) << 32 | log[:, MOVE], log[:, KIND] == STEP
    return {step for step in log[is_step & np.isin(moments, moments[~is_step]), FIRST_VALUE].tolist() if step >= 0}


@lru_cache(64)
def _worth_watching(game: Game, revision: Revision, bot: str) -> tuple[int, ...]:
    """The moves on which house rules act; or none, if a bot that looks ahead at them loses to one that does not."""
    blind = player(game, bot).blind
    careless, usual = (seated(game, each, each, 0, DUEL_SEED) for each in (player(game, "random"), blind))
    if not (moves := tuple(sorted(_moves_acted_on(careless) | _moves_acted_on(usual)))):
        return ()
    deals = range(max(FEWEST, _games_in(DUEL_MOVES // len(game.teams), usual)))
    scores = from_every_side(game, replace(blind, watches=moves), blind, deals, DUEL_SEED, 1).scores
    even = from_every_side(game, blind, blind, deals, DUEL_SEED, 1).scores if game.for_points else 1 / len(game.teams)
    gains = scores - even
    return () if gains.mean() < -gains.std() / len(gains) ** 0.5 - 1e-9 else moves


def _judged_as(game: Game, bot: Player) -> str | None:
    """Every trained bot looks ahead if the expert does, and any other if the greedy bot does. None if it cannot."""
    if bot.compiled == RANDOM or bot.budget or not can_look_ahead(game.functions):
        return None
    levels = levels_of(game)
    name = "expert" if bot.compiled == WEIGHTED and "expert" in levels else "greedy"
    return name if name in levels else None


def decided(game: Game, revision: Revision, bot: Player) -> Player:
    """A bot that knows on which moves it looks ahead."""
    if bot.watches is not None:
        return bot
    return replace(bot, watches=_worth_watching(game, revision, name) if (name := _judged_as(game, bot)) else ())


# A duel needs compiled rules, so a table puts it off until it would change a move.

lookers_in_browser: set[str] = set()
"""The levels that look ahead in the course file. It cannot compile, so the duel was held when it was made."""


def needs_duel(bot: Player, table: Table, key: int) -> bool:
    """Whether this bot's next move may depend on a duel that it has not heard of yet."""
    if bot.watches is not None or not _judged_as(table.game, bot):
        return False
    return bot.wants_adviser if bot.function else bot.choose(table, key) != bot.blind.choose(table, key)


def decided_for_table(game: Game, bot: Player) -> Player:
    """As for a run. A table takes rules that a run would refuse, and under those it is safest not to look."""
    if not can_compile():
        looks = _judged_as(game, bot) in lookers_in_browser
        return replace(bot, watches=tuple(game.definition.moves) if looks else ())
    with suppress(CardlabError), redirect_stdout(StringIO()):  # a rule's `print` is meant for the table
        return decided(game, game.revision(), bot)
    return bot.blind
