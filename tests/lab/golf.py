"""A game that the lowest score wins. Four players each play out a hand, and score what they play.

A player's view leaves out the sizes of the other hands. The option `flaw` turns on a mistake that an author might make.
"""

from collections import Counter
from enum import IntEnum
from typing import Literal

import numpy as np

import cardlab
from cardlab import authoring as a

Rule = IntEnum("Rule", ["PLAY"])
SEATS, HAND = 4, 3
CARDS, PLAYED = SEATS * HAND, SEATS
UNEVEN_DEAL, NO_REDEAL = 1, 3
LOWEST, HIGHEST, CHANCE = range(3)


@a.rule
def deal(state):
    a.next_round(state.core)
    for card in range(CARDS):
        state.holder[card] = card % SEATS
    a.shuffle(state.core.deck, state.holder, CARDS)


@a.rule
def forbids(state, card):
    return 0 if state.holder[card] == state.core.to_move else Rule.PLAY.value


@a.rule
def apply(state, card):
    core, wins = state.core, state.options.wins
    state.holder[card] = PLAYED
    core.scores[core.to_move] += card
    core.turns, core.to_move = core.turns + 1, (core.to_move + 1) % SEATS
    if core.turns == CARDS:
        best = 0
        for seat in range(SEATS):
            if core.scores[seat] < core.scores[best] if wins == LOWEST else core.scores[seat] > core.scores[best]:
                best = seat
        a.finish(core, 1 << (a.below(core.deck, SEATS) if wins == CHANCE else best))


@a.rule
def redeal(state, seat):
    count, flaw = 0, state.options.flaw
    if flaw == NO_REDEAL:
        return
    for card in range(CARDS):
        if state.holder[card] != seat and state.holder[card] != PLAYED:
            state.cards[count], state.holders[count] = card, state.holder[card]
            count += 1
    a.sort(state.holders, count)
    for at in range(count if flaw else 0):  # dealt round afresh, whatever each had held
        state.holders[at] = (seat + 1 + at % (SEATS - 1)) % SEATS
    if flaw == UNEVEN_DEAL:
        state.holders[0] = (seat + 2) % SEATS
    a.shuffle(state.core.deck, state.holders, count)
    for at in range(count):
        state.holder[state.cards[at]] = state.holders[at]


class WithoutPlayers(a.Options):
    wins: Literal["lowest", "highest", "chance"] = a.option("lowest", "Who wins")
    flaw: Literal["none", "uneven deal", "uneven later", "no redeal"] = a.option("none", "A mistake in the code")


class Options(WithoutPlayers):
    players: int = a.option(SEATS, "Players", ge=SEATS, le=SEATS)


class Golf(a.Definition):
    name, title, aim = "golf", "Golf", "Play your cards. The lowest total wins."
    state = a.layout({}, dict.fromkeys(("holder", "cards", "holders"), (np.int8, CARDS)))
    rules = a.Rules(state=state, deal=deal, forbids=forbids, apply=apply, redeal=redeal)
    Rule, Options = Rule, Options
    events = {}  # noqa: RUF012
    moves = {card: str(card) for card in range(CARDS)}  # noqa: RUF012

    def view(self, state, viewer):
        hands = [[card for card in range(CARDS) if state.holder[card] == seat] for seat in range(SEATS)]
        return {"hands": [hand if a.sees(viewer, seat) else None for seat, hand in enumerate(hands)]}

    def census(self, state):
        return Counter(range(CARDS))

    def rulebook(self):
        return {Rule.PLAY: (a.PRINTED, self.aim)}


def golf(**options):
    return cardlab.load(cardlab.register(Golf).name, **options)
