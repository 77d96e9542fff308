"""One bot on one side of the table, against another on all the others. Such a duel says whether bots look ahead."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from cardlab.basics.intervals import FEWEST
from cardlab.bots.batches import FEW_GAMES, PILOT, Plan, Setup, picked
from cardlab.bots.players import Player, levels_of, player
from cardlab.engine.bits import has, only
from cardlab.engine.compiling.loops import FIRST_VALUE, GAME, KIND, MOVE, STEP
from cardlab.engine.core import Outcome
from cardlab.engine.game import Game, Revision
from cardlab.engine.hooks import Did
from cardlab.engine.rules import can_look_ahead
from cardlab.engine.state import Array
from cardlab.engine.steps import RANDOM, WEIGHTED


def seated(game: Game, bot: Player, against: Player, side: int, seed: int) -> Setup:
    return Setup(game, tuple(bot if its == side else against for its in game.definition.sides), seed, seed)


@dataclass(frozen=True)
class Duel:
    """How a side did in each of some games."""

    scores: Array  # its points, if they are the aim; or else its share of the win, with an unwon game split evenly
    outcomes: Array
    moves: int


def _among_winners(game: Game, winners: Array) -> Array:
    return np.array([has(winners, team[0]) for team in game.teams])  # type: ignore[arg-type]


def win_shares(plan: Plan, side: int) -> Array:
    """A side's share of each win, without the cost of a frame. A game that nobody won counts as 0."""
    won = _among_winners(plan.setup.game, picked(plan, ("winners", 0))[0])
    return np.asarray(won[side] / np.maximum(won.sum(axis=0), 1))


def duel(plan: Plan, side: int) -> Duel:
    game = plan.setup.game
    outcomes, winners, moves, points = picked(
        plan, ("outcome", 0), ("winners", 0), ("moves", 0), ("scores", game.teams[side][0])
    )
    if game.for_points:
        return Duel(points.astype(float), outcomes, int(moves.sum()))
    won = _among_winners(game, winners) | (outcomes != Outcome.WON)
    return Duel(won[side] / won.sum(axis=0), outcomes, int(moves.sum()))


def from_every_side(game: Game, bot: Player, against: Player, deals: range, seed: int, workers: int | None) -> Duel:
    """The scores are a bot's mean over the sides of each deal."""
    duels = [
        duel(Plan(seated(game, bot, against, side, seed), deals, workers), side) for side in range(len(game.teams))
    ]
    scores = np.mean([each.scores for each in duels], axis=0)
    return Duel(scores, np.concatenate([each.outcomes for each in duels]), sum(each.moves for each in duels))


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


def decided(game: Game, revision: Revision, bot: Player) -> Player:
    """A bot for a run. Every trained bot looks ahead if the expert does, and any other if the greedy bot does."""
    if bot.watches is not None:
        return bot
    if bot.compiled == RANDOM or bot.budget or not can_look_ahead(game.functions):
        return bot.blind
    levels = levels_of(game)
    name = "expert" if bot.compiled == WEIGHTED and "expert" in levels else "greedy"
    return replace(bot, watches=_worth_watching(game, revision, name) if name in levels else ())
