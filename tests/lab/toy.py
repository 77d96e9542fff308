"""A game small enough that every answer about it is known.

Each turn the mover flips a coin, and scores a point for heads. It may first choose the poor coin,
which scores nothing; seat 0's first turn has no such choice. Each seat is also dealt a charm: the
lucky one adds `luck` to its score, and the dull ones nothing. Most points win, and a tie is a draw.
With `encores`, turns that score nothing are added at the end for as long as a fair coin shows heads.
"""

from enum import IntEnum

import numpy as np

import cardlab
from cardlab import authoring as a

Rule = IntEnum("Rule", ["FLIP"])
Did = IntEnum("Did", ["FLIPPED"])
GOOD, POOR = 0, 1
LUCKY, DULL, PLAIN, CHARMS = 0, 1, 2, 10


@a.rule
def deal(state):
    core = state.core
    a.next_round(core)
    for at in range(CHARMS):
        state.charms[at] = LUCKY if at == 0 else DULL + at % 2
    a.shuffle(core.deck, state.charms, CHARMS)
    a.plant(core, state.charms, CHARMS, core.planted_seat, 1)
    for seat in range(core.players):
        core.scores[seat] = state.options.luck * (state.charms[seat] == LUCKY) + state.options.lead * (seat == 0)


@a.rule
def forbids(state, move):
    core = state.core
    return (
        Rule.FLIP.value if move == POOR and (core.turns == 0 or core.turns >= state.options.flips * core.players) else 0
    )


@a.rule
def settle_round(state, went_out):
    best = a.top_scorers(state.core)
    a.finish(state.core, best if state.options.shared or best & (best - 1) == 0 else 0)


@a.rule
def apply(state, move):
    core, seat = state.core, state.core.to_move
    if core.turns < state.options.flips * core.players:
        points = 1 if a.below(core.deck, 100) < state.options.heads and move == GOOD else 0
        core.scores[seat] += points
        a.emit(core, Did.FLIPPED, Rule.FLIP, seat, points)
    core.turns += 1
    core.to_move = (seat + 1) % core.players
    is_over = core.turns >= state.options.flips * core.players and not (state.options.encores and a.below(core.deck, 2))
    if is_over and not a.is_held(core, -1):
        settle_round(state, -1)


@a.rule
def redeal(state, seat):
    pass


@a.rule
def greedy(state):
    return GOOD


class Options(a.Options):
    players: int = a.option(2, "Players", ge=2, le=3)
    flips: int = a.option(2, "Flips for each seat", "flip", ge=1, le=12)
    heads: int = a.option(50, "Chance of heads, in 100", "flip", ge=0, le=100)
    lead: int = a.option(0, "Seat 0's head start", "flip", ge=0, le=3)
    luck: int = a.option(0, "Points for the lucky charm", "flip", ge=0, le=100)
    encores: bool = a.option(False, "Turns are added at the end", "flip")
    shared: bool = a.option(False, "A tie is a shared win", "flip")


class Toy(a.Definition):
    name, title, aim = "toy", "Toy", "Flip coins. Most heads win."
    state = a.layout({}, {"charms": (np.int64, CHARMS)})
    rules = a.Rules(
        state=state, deal=deal, forbids=forbids, apply=apply, redeal=redeal, greedy=greedy, settle_round=settle_round
    )
    Rule, Options, search_budget = Rule, Options, 32
    events = {Did.FLIPPED: a.Carries(("points",))}  # noqa: RUF012
    moves = {GOOD: "good", POOR: "poor"}  # noqa: RUF012
    cards = {LUCKY: "lucky", DULL: "dull", PLAIN: "plain"}  # noqa: RUF012

    def view(self, state, viewer):
        return {}

    def rulebook(self):
        return {Rule.FLIP: (a.PRINTED, self.aim)}


def toy(**options):
    return cardlab.Game(Toy, options)
