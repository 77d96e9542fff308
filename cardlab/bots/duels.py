"""One bot on one side of the table, against another on all the others."""

from dataclasses import dataclass

import numpy as np

from cardlab.bots.batches import Plan, Setup, picked
from cardlab.bots.players import Player
from cardlab.engine.bits import has
from cardlab.engine.core import Outcome
from cardlab.engine.game import Game, definition_of, is_for_points
from cardlab.engine.state import Array


def seated(game: Game, bot: Player, against: Player, side: int, seed: int) -> Setup:
    return Setup(game, tuple(bot if its == side else against for its in definition_of(game).sides), seed, seed)


@dataclass(frozen=True)
class Duel:
    """How a side did in each of some games."""

    scores: Array  # its points, if they are the aim; or else its share of the win, with an unwon game split evenly
    outcomes: Array
    moves: int


def duel(plan: Plan, side: int) -> Duel:
    game = plan.setup.game
    firsts = np.array([team[0] for team in game.teams])
    outcomes, winners, moves, points = picked(
        plan, ("outcome", 0), ("winners", 0), ("moves", 0), ("scores", firsts[side])
    )
    if is_for_points(game):
        return Duel(points.astype(float), outcomes, int(moves.sum()))
    won = np.array([has(winners, seat) for seat in firsts]) | (outcomes != Outcome.WON)
    return Duel(won[side] / won.sum(axis=0), outcomes, int(moves.sum()))


def from_every_side(game: Game, bot: Player, against: Player, deals: range, seed: int, workers: int | None) -> Duel:
    """The scores are a bot's mean over the sides of each deal."""
    duels = [
        duel(Plan(seated(game, bot, against, side, seed), deals, workers), side) for side in range(len(game.teams))
    ]
    scores = np.mean([each.scores for each in duels], axis=0)
    return Duel(scores, np.concatenate([each.outcomes for each in duels]), sum(each.moves for each in duels))
