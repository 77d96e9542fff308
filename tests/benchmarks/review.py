"""How often the full coach agrees with the review that the course file gives, which is only the expert's opinion.

`strengths` chooses each game's `strong_preference` on one set of deals, and `review` tries it on another.
The coach gets the most worlds that it ever uses, whatever time that takes, so the figures depend only on the seeds.
"""

import random
from typing import NamedTuple

import numpy as np

import cardlab
from cardlab.basics.intervals import Estimate, average, interval
from cardlab.bots.advice import MOST_WORLDS
from cardlab.bots.players import bot_key, player
from cardlab.bots.review import experts_opinions, moves_made
from cardlab.bots.search import weigh
from cardlab.teaching.extension import teaching_of

GAMES = {"grimy": 300, "gridgrind": 150, "hand-and-foot": 300, "run-the-gamut": 300}  # in each set
PRAISE_GAMES = 30  # the first of a set, which have many more rows of praise than of advice
# The learner is the casual bot, but makes this share of its moves at random. The three take turns.
LEARNERS = {"casual": 0, "careless": 0.2, "beginner": 1}
CHOOSING, REPORTING = 0, 1_000_000  # the first seeds
STRENGTHS = range(2, 21)
AIM = 0.95  # on the choosing deals, so that other deals still reach nine in ten


class Row(NamedTuple):
    seed: int
    good: bool
    strength: float
    agreed: bool  # the coach rates the expert's move at least as high as the other


def learner(seed):
    return list(LEARNERS)[seed % len(LEARNERS)]


def played(game, seed):
    table, chance = game.deal(seed), random.Random(seed)
    casual, beginner = player(game, "greedy"), player(game, "random")
    while not table.is_over:
        slips = table.to_move == 0 and chance.random() < LEARNERS[learner(seed)]
        (beginner if slips else casual).move(table, bot_key(seed))
    return table


def rows_of(game, seeds, strength, praised=()):
    for seed in seeds:
        table = played(game, seed)
        for each in experts_opinions(table, moves_made(table, 0), strength, teaching_of(game).discounted):
            if each.good and seed not in praised:
                continue
            preferred, other = weigh(table.at(each.step), MOST_WORLDS, 0, each.ranked).mean(0)
            yield Row(seed, each.good, abs(each.lead), bool(preferred >= other))


def agreement(rows, seeds):
    """The interval allows for rows that come from the same game."""
    if not rows:
        return "none"
    counts = np.array([sum(row.seed == seed for row in rows) for seed in seeds])
    agreed = np.array([sum(row.seed == seed and row.agreed for row in rows) for seed in seeds])
    share = agreed.sum() / len(rows)
    variance = ((agreed - share * counts) ** 2).sum() / len(rows) ** 2
    found = Estimate(share, *map(float, interval(share, variance, np.count_nonzero(counts), share=True)), share=True)
    return f"{agreed.sum()} of {len(rows)} agreed, {found}; {average(counts)} a game"


def strengths():
    for name, games in GAMES.items():
        seeds = range(CHOOSING, CHOOSING + games)
        suggestions = list(rows_of(cardlab.load(name), seeds, STRENGTHS[0]))
        for strength in STRENGTHS:
            rows = [row for row in suggestions if row.strength >= strength]
            yield f"{name}, strength {strength}: {agreement(rows, seeds)}"
            if sum(row.agreed for row in rows) >= AIM * len(rows):
                break


def review():
    for name, games in GAMES.items():
        game, seeds = cardlab.load(name), range(REPORTING, REPORTING + games)
        rows = list(rows_of(game, seeds, strength := teaching_of(game).strong_preference, seeds[:PRAISE_GAMES]))
        yield f"{name}, strength {strength}, {games} games"
        yield f"  praise: {agreement([row for row in rows if row.good], seeds[:PRAISE_GAMES])}"
        yield f"  suggestions: {agreement([row for row in rows if not row.good], seeds)}"
        for who in LEARNERS:
            own = [seed for seed in seeds if learner(seed) == who]
            yield f"    to the {who} learner: {agreement([r for r in rows if not r.good and r.seed in own], own)}"
