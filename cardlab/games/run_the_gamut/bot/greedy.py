"""How Run the Gamut's bots play."""

import math

from cardlab.engine.bits import member_at, members
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING, best_by
from cardlab.games.run_the_gamut.rules.cards import (
    CHALLENGE,
    INSIDE,
    LEFT,
    MISFIT,
    OPEN,
    SCALE,
    is_slot,
    parts_of,
)
from cardlab.games.run_the_gamut.rules.opinions import (
    ANY_ROOM,
    feels_bold,
    ganged_up_on,
    opinion,
    room_between,
    votes_against,
)
from cardlab.games.run_the_gamut.rules.play import challenges_held, index_for, votes_to_remove
from cardlab.games.run_the_gamut.rules.state import State, card_at, neighbours, was_taken_back

STRETCH = 15  # a bluff is at most this many points out of place
FITS_AT_AN_END, FITS_INSIDE = 2000, 2500  # above any bluff; a card inside leaves the ends their room
SURE = 0.7  # more than evens, as a challenger's estimate overlooks that the defendant had reasons too


@rule
def hand_on_scale(state: State, seat: int, scale: int) -> tuple[float, float]:
    """The mean and the variance of a seat's opinions of its hand."""
    total = squares = 0.0
    for block in range(state.n_blocks):
        for member in members(state.held[seat, block]):
            held = opinion(state, seat, scale, member_at(block, member))
            total, squares = total + held, squares + held * held
    mean = total / state.sizes[seat]
    return mean, squares / state.sizes[seat] - mean * mean


@rule
def agreement(state: State, gap: float) -> float:
    """The chance that somebody else finds two cards in order, given one's own gap. Four errors lie between."""
    if not state.options.disagreement:
        return 1.0 if gap >= 0 else 0.0
    return 0.5 + 0.5 * math.erf(gap / (2 * state.options.disagreement * math.sqrt(2)))


@rule
def laying_appeal(state: State, seat: int, slot: int, card: int) -> float:
    """Lay what fits, is likely to be accepted, and uses up least room. Now and then, bluff."""
    safe, index = not challenges_held(state, seat), index_for(state, slot)
    # A card that was voted out waits for another run. So does a last card that would be.
    if not safe and (was_taken_back(state, card) or ganged_up_on(state, state.sizes[seat] - 1)):
        return -1.0
    before = room_between(state, seat, card_at(state, index - 1), card)
    behind = room_between(state, seat, card, card_at(state, index))
    least_room = min(before, behind)
    if least_room < 0:
        stretch = ANY_ROOM if safe else STRETCH
        return least_room + stretch if feels_bold(state, seat) else -1.0
    approval = 1.0 if safe else agreement(state, before) * agreement(state, behind)
    if approval < 0.5:
        return -1.0
    used = behind if slot == LEFT else least_room
    return (FITS_INSIDE if slot == INSIDE else FITS_AT_AN_END) + 100 * approval - used


@rule
def chance_of_removing(state: State, seat: int, card: int) -> float:
    """How likely a seat thinks it is that enough bystanders would back its challenge."""
    if ganged_up_on(state, state.sizes[state.player]):
        return 1.0
    left, right = neighbours(state, card)
    fits = agreement(state, room_between(state, seat, left, card)) * agreement(
        state, room_between(state, seat, card, right)
    )
    bystanders, chance, ways = state.core.players - 2, 0.0, 1.0
    for backers in range(bystanders + 1):
        if 1 + backers >= votes_to_remove(state.core.players):
            chance += ways * math.pow(1 - fits, float(backers)) * math.pow(fits, float(bystanders - backers))
        ways *= (bystanders - backers) / (backers + 1)
    return chance


@rule
def appeal(state: State, move: int) -> float:
    """To pass, to stop, to allow and to vote "fits" are each worth 0."""
    (verb, thing), seat = parts_of(move), state.core.to_move
    if is_slot(verb):
        return laying_appeal(state, seat, verb, thing)
    if verb == SCALE:  # a hand that is spread out has cards for both ends
        _, variance = hand_on_scale(state, seat, thing)
        return variance
    if verb == OPEN:
        mean, _ = hand_on_scale(state, seat, state.scale)
        return -abs(opinion(state, seat, state.scale, thing) - mean)
    if verb == CHALLENGE:  # against a player who has gone out there is nothing to lose
        chance = chance_of_removing(state, seat, thing)
        return chance - SURE if state.out == NOTHING else chance + 1
    if move == MISFIT:
        return 1.0 if votes_against(state, seat) else -1.0
    return 0.0


greedy = best_by(appeal)


@rule
def standing(state: State, seat: int) -> int:
    return -state.sizes[seat]


@rule
def card_in(state: State, move: int) -> int:
    verb, thing = parts_of(move)
    return thing if is_slot(verb) or verb == OPEN else NOTHING
