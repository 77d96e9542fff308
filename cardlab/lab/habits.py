"""Does a fixed habit beat the expert? Each is the expert itself, made always or never to do one thing."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from cardlab.basics.intervals import FEWEST, Difference, Estimate, average, contrast
from cardlab.bots.batches import Plan, workers_for
from cardlab.bots.duels import duel, from_every_side, seated
from cardlab.bots.effort import effort, work_share
from cardlab.bots.players import Player, levels_of, player
from cardlab.bots.trained import key_of
from cardlab.engine.chance import derive
from cardlab.engine.core import CERTAIN
from cardlab.engine.game import Game
from cardlab.engine.state import Array
from cardlab.engine.steps import WEIGHTED

WORK = 12_000_000  # in simple compiled moves
FIXED = 20  # a weight that outweighs all that was learnt, and nothing that is certain
FINALISTS = 2


class Challenge(NamedTuple):
    """How the best of the habits did on fresh deals."""

    tried: int
    habit: str  # it completes "a player who"
    score: Estimate
    edge: Difference
    games: int
    best_game: Plan  # the one in which it did best from the first side


def _habits(game: Game, best: Player) -> dict[str, Player]:
    found = {"plays at random": player(game, "random")}
    if "greedy" in levels_of(game):
        found["follows the casual rules of thumb"] = player(game, "greedy")
    for feature, weight in zip(game.definition.Feature, best.weights, strict=False):
        for word, sign in ("always", 1), ("never", -1):
            if abs(weight) < CERTAIN:
                weights = (*best.weights[:feature], sign * FIXED, *best.weights[feature + 1 :])
                words = f"{word} chooses a move that {feature.words}, and otherwise plays as an expert does,"
                found[words] = Player(f"{word} {key_of(feature)}", WEIGHTED, weights=weights)
    return found


def challenge(game: Game, best: Player, seed: int, workers: int | None) -> Challenge:
    """The worse half of the habits drops out in stages. The last few are then measured on deals that none has met."""
    bots, sides, share = _habits(game, best), len(game.teams), not game.for_points
    alive, stages = list(bots), math.ceil(math.log2(len(bots)))
    deals = WORK * work_share.get() / effort(seated(game, best, best, 0, seed)) / sides

    def scores(bot: Player, count: float, branch: int) -> Array:
        return from_every_side(game, bot, best, range(math.ceil(count)), derive(seed, branch), 1).scores

    with ThreadPoolExecutor(workers_for(workers)) as pool:
        while len(alive) > FINALISTS:
            trial = partial(scores, count=deals / 2 / stages / len(alive), branch=len(alive))
            means = [each.mean() for each in pool.map(trial, [bots[habit] for habit in alive])]
            alive = [alive[at] for at in np.argsort(means, kind="stable")[len(alive) // 2 :]]
        count = max(deals / 2 / len(alive), FEWEST)
        finals = list(pool.map(partial(scores, count=count, branch=0), [bots[habit] for habit in alive]))
    habit, results = max(zip(alive, finals, strict=True), key=lambda each: each[1].mean())
    par = 1 / sides if share else scores(best, count, 0)
    edge = contrast(results - par, share=share, comparisons=len(alive))
    plan = Plan(seated(game, bots[habit], best, 0, derive(seed, 0)), range(FEWEST), workers)
    number = int(duel(plan, 0).scores.argmax())
    best_game = replace(plan, games=range(number, number + 1))
    return Challenge(len(bots), habit, average(results, share=share), edge, len(results) * sides, best_game)
