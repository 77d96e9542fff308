"""One bot on one side of the table, against another on all the others."""

from dataclasses import dataclass

import numpy as np

from cardlab.bots.batches import Plan, Setup, picked
from cardlab.bots.players import Player
from cardlab.engine.bits import has
from cardlab.engine.core import Outcome
from cardlab.engine.game import Game
from cardlab.engine.state import Array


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
