"""Kuhn poker (Kuhn, 1950), whose best play is known. At equilibrium the first seat loses 1/18 of a chip a hand.

Each seat antes a chip and is dealt one of three cards. It may bet one more chip, or pass. A pass after a bet folds.
"""

from enum import IntEnum

import numpy as np

import cardlab
from cardlab import authoring as a

Rule = IntEnum("Rule", ["BETTING"])
PASS, BET = 0, 1
JACK, QUEEN, KING = range(3)


class Feature(a.Features):
    BETS_A_JACK = 0, "bets a Jack"
    BETS_A_QUEEN = 0, "bets a Queen"
    BETS_A_KING = 0, "bets a King"
    CALLS_WITH_A_JACK = 0, "calls with a Jack"
    CALLS_WITH_A_QUEEN = 0, "calls with a Queen"
    CALLS_WITH_A_KING = 0, "calls with a King"


@a.rule
def deal(state):
    a.next_round(state.core)
    for card in range(3):
        state.cards[card] = card
    a.shuffle(state.core.deck, state.cards, 3)


@a.rule
def forbids(state, move):
    return 0


@a.rule
def settle(state, winner, chips):
    state.core.scores[winner], state.core.scores[1 - winner] = chips, -chips
    a.finish(state.core, a.top_scorers(state.core))


@a.rule
def apply(state, move):
    core, seat = state.core, state.core.to_move
    core.turns, core.to_move = core.turns + 1, 1 - seat
    if state.bet and move == PASS:
        settle(state, 1 - seat, 1)
    elif state.bet or (move == PASS and seat == 1):
        settle(state, 0 if state.cards[0] > state.cards[1] else 1, 1 + state.bet)
    else:
        state.bet = move


@a.rule
def redeal(state, seat):
    low, high = min(state.cards[1 - seat], state.cards[2]), max(state.cards[1 - seat], state.cards[2])
    state.cards[1 - seat], state.cards[2] = (low, high) if a.below(state.core.deck, 2) else (high, low)


@a.rule
def equilibrium(state):
    """The one in which the first seat never opens the betting."""
    seat = state.core.to_move
    card, one_in_three = state.cards[seat], a.below(state.core.dice, 3) == 0
    if state.bet:
        return BET if card == KING or (card == QUEEN and one_in_three) else PASS
    return BET if seat == 1 and (card == KING or (card == JACK and one_in_three)) else PASS


@a.rule
def features(state, move):
    if move == BET:
        a.note(state, 3 * state.bet + state.cards[state.core.to_move])


class Kuhn(a.Definition):
    name, title, aim = "kuhn", "Kuhn poker", "Win chips."
    rules = a.Rules(
        state=a.layout({}, {"cards": (np.int64, 3), "bet": int}),
        deal=deal, forbids=forbids, apply=apply, redeal=redeal, greedy=equilibrium, features=features, for_points=True,
    )  # fmt: skip
    Rule, Feature, search_budget = Rule, Feature, 32
    events = {}  # noqa: RUF012
    moves = {PASS: "pass", BET: "bet"}  # noqa: RUF012

    def view(self, state, viewer):
        return {
            "cards": [int(state.cards[seat]) if a.sees(viewer, seat) else None for seat in (0, 1)],
            "bet": int(state.bet),
        }

    def rulebook(self):
        return {Rule.BETTING: (a.PRINTED, self.aim)}


def kuhn():
    return cardlab.Game(Kuhn, {})
