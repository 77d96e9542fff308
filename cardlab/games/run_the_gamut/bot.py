"""How Run the Gamut's bots play, and what they imagine of all that they cannot see."""

import math

from cardlab.engine.bits import lowest, without_lowest
from cardlab.engine.chance import derive, shuffle, sort
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING, best_by
from cardlab.games.run_the_gamut.rules.cards import CHALLENGE, INSIDE, LEFT, MISFIT, OPEN, RIGHT, SCALE, parts_of
from cardlab.games.run_the_gamut.rules.opinions import ANY_ROOM, TOPICS, draw_tastes, nerve, opinion, room, stance
from cardlab.games.run_the_gamut.rules.options import Voting
from cardlab.games.run_the_gamut.rules.play import challenges_held, draw, slot_place, votes_to_remove
from cardlab.games.run_the_gamut.rules.state import State, card_at, neighbours, remove, was_taken_back

STRETCH = 15  # a bluff is at most this many points out of place
SURE = 0.7  # more than evens, as a challenger's estimate overlooks that the defendant had reasons too


@rule
def hand_on(state: State, seat: int, scale: int) -> tuple[float, float]:
    """The mean and the variance of a seat's opinions of its hand."""
    total = squares = 0.0
    for word in range(state.words):
        cards = state.held[seat, word]
        while cards:
            held = opinion(state, seat, scale, word * 64 + lowest(cards))
            total, squares = total + held, squares + held * held
            cards = without_lowest(cards)
    mean = total / state.sizes[seat]
    return mean, squares / state.sizes[seat] - mean * mean


@rule
def agreement(state: State, gap: float) -> float:
    """The chance that somebody else finds two cards in order, given one's own gap. Four errors lie between."""
    if not state.options.disagreement:
        return 1.0 if gap >= 0 else 0.0
    return 0.5 + 0.5 * math.erf(gap / (2 * state.options.disagreement * math.sqrt(2)))


@rule
def ganged_up_on(state: State, cards: int) -> bool:
    """Whether bystanders vote against a defendant with this many cards, whatever they think."""
    return bool(state.options.voting == Voting.TACTICAL and cards == 0)


@rule
def laying_appeal(state: State, seat: int, slot: int, card: int) -> float:
    """Lay what fits, is likely to be accepted, and uses up least room. Now and then, bluff."""
    safe, place = not challenges_held(state, seat), slot_place(state, slot)
    # A card that was voted out waits for another run. So does a last card that would be.
    if not safe and (was_taken_back(state, card) or ganged_up_on(state, state.sizes[seat] - 1)):
        return -1.0
    before, behind = room(state, seat, card_at(state, place - 1), card), room(state, seat, card, card_at(state, place))
    if min(before, behind) < 0:
        bold = derive(state.tastes[seat], state.core.turns + TOPICS) % 100 < nerve(state, seat)
        return min(before, behind) + (ANY_ROOM if safe else STRETCH) if bold else -1.0
    approval = 1.0 if safe else agreement(state, before) * agreement(state, behind)
    used = behind if slot == LEFT else min(before, behind)
    return 2000 + 500 * (slot == INSIDE) + 100 * approval - used if approval >= 0.5 else -1.0


@rule
def chance_of_removing(state: State, seat: int, card: int) -> float:
    """How likely a seat thinks it is that enough bystanders would back its challenge."""
    if ganged_up_on(state, state.sizes[state.player]):
        return 1.0
    left, right = neighbours(state, card)
    fits = agreement(state, room(state, seat, left, card)) * agreement(state, room(state, seat, card, right))
    bystanders, chance, ways = state.core.players - 2, 0.0, 1.0
    for backers in range(bystanders + 1):
        if 1 + backers >= votes_to_remove(state.core.players):
            chance += ways * math.pow(1 - fits, float(backers)) * math.pow(fits, float(bystanders - backers))
        ways *= (bystanders - backers) / (backers + 1)
    return chance


@rule
def votes_against(state: State, seat: int) -> bool:
    """The two sides vote for themselves, and bystanders as they think."""
    if seat == state.challenger or seat == state.player:
        return bool(seat == state.challenger)
    card = state.laid[state.disputed]
    left, right = neighbours(state, card)
    return ganged_up_on(state, state.sizes[state.player]) or stance(state, seat, left, card, right) != 0


@rule
def appeal(state: State, move: int) -> float:
    """To pass, to stop, to allow and to vote "fits" are each worth 0."""
    (verb, thing), seat = parts_of(move), state.core.to_move
    if verb <= RIGHT:
        return laying_appeal(state, seat, verb, thing)
    if verb == SCALE:  # a hand that is spread out has cards for both ends
        return hand_on(state, seat, thing)[1]
    if verb == OPEN:
        return -abs(opinion(state, seat, state.scale, thing) - hand_on(state, seat, state.scale)[0])
    if verb == CHALLENGE:  # against a player who has gone out there is nothing to lose
        return chance_of_removing(state, seat, thing) - (SURE if state.out == NOTHING else -1.0)
    if move == MISFIT:
        return 1.0 if votes_against(state, seat) else -1.0
    return 0.0


greedy = best_by(appeal)


@rule
def standing(state: State, seat: int) -> int:
    return -int(state.sizes[seat])


@rule
def redeal(state: State, viewer: int) -> None:
    """Other hands, the decks, others' opinions and unseen votes are made afresh. Cards taken back stay put."""
    core = state.core
    draw_tastes(state, viewer)
    for seat in range(core.players):
        state.hidden[seat] = 0
        for word in range(state.words if seat != viewer else 0):
            cards = state.held[seat, word] & ~state.taken_back[word]
            while cards:
                state.stock[state.n_stock] = word * 64 + lowest(cards)
                remove(state, seat, state.stock[state.n_stock])
                state.n_stock += 1
                state.hidden[seat] += 1
                cards = without_lowest(cards)
    sort(state.stock, state.n_stock)
    shuffle(core.deck, state.stock, state.n_stock)
    sort(state.scales, state.n_undrawn)
    shuffle(core.deck, state.scales, state.n_undrawn)
    for seat in range(core.players):
        for _ in range(state.hidden[seat]):
            draw(state, seat)
    for seat in range(core.players):
        if seat != viewer and state.voted >> seat & 1:
            state.against = state.against & ~(1 << seat) | int(votes_against(state, seat)) << seat
