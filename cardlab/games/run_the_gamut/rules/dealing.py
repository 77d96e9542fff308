"""The deal, the drawing of cards, and the re-deal of all that a seat cannot see."""

from cardlab.engine.bits import member_at, members, only, only_if, without
from cardlab.engine.chance import shuffle, sort
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING, emit, next_round, plant
from cardlab.games.run_the_gamut.rules.cards import MAX_HAND
from cardlab.games.run_the_gamut.rules.opinions import draw_tastes, nerve, votes_against
from cardlab.games.run_the_gamut.rules.state import Did, Phase, Rule, State, begin_turn, give, take


@rule
def lead(state: State, seat: int) -> None:
    """The leader draws a Gamut card."""
    if state.n_undrawn < state.n_listed:
        state.n_undrawn = state.n_scales
        shuffle(state.core.deck, state.scales, state.n_scales)
    state.n_undrawn -= state.n_listed
    begin_turn(state, seat)
    state.phase, state.scale, state.passes, state.last_player = Phase.SCALE, NOTHING, 0, seat
    emit(state.core, Did.LED, Rule.OPEN_RUN, seat)


@rule
def draw(state: State, seat: int) -> int:
    """Draw a picture and return it, or NOTHING if there is none to draw."""
    if not state.n_stock and state.n_swept:
        for at in range(state.n_swept):
            state.stock[at] = state.swept[at]
        state.n_stock, state.n_swept = state.n_swept, 0
        shuffle(state.core.deck, state.stock, state.n_stock)
        emit(state.core, Did.RESHUFFLED, Rule.RESHUFFLE, NOTHING, state.n_stock)
    if not state.n_stock or state.sizes[seat] == MAX_HAND:
        return NOTHING
    state.n_stock -= 1
    give(state, seat, state.stock[state.n_stock])
    return state.stock[state.n_stock]


@rule
def deal(state: State) -> None:
    core, size = state.core, state.hand_size
    next_round(core)
    draw_tastes(state, NOTHING)
    for card in range(state.n_pictures):
        state.stock[card] = card
    for scale in range(state.n_scales):
        state.scales[scale] = scale
    state.n_stock, state.out = state.n_pictures, NOTHING
    shuffle(core.deck, state.stock, state.n_stock)
    plant(core, state.stock, state.n_stock, state.n_stock - (core.planted_seat + 1) * size, size)
    for seat in range(core.players):
        for _ in range(size):
            draw(state, seat)
        state.challenges[seat] = state.challenge_cards
        emit(core, Did.DEALT, Rule.DEAL, seat, size, state.challenge_cards, nerve(state, seat))
    lead(state, 0)


@rule
def return_unseen(state: State, seat: int) -> int:
    """Put on the stock all of a hand but the cards that were seen to go back to it. Returns how many."""
    before = state.n_stock
    for block in range(state.n_blocks):
        for member in members(without(state.held[seat, block], state.taken_back[block])):
            card = member_at(block, member)
            take(state, seat, card)
            state.stock[state.n_stock] = card
            state.n_stock += 1
    return state.n_stock - before


@rule
def redeal(state: State, viewer: int) -> None:
    """Other hands, the decks, others' opinions and unseen votes are made afresh. Cards taken back stay put."""
    core = state.core
    draw_tastes(state, viewer)
    for seat in range(core.players):
        state.hidden[seat] = 0 if seat == viewer else return_unseen(state, seat)
    sort(state.stock, state.n_stock)
    shuffle(core.deck, state.stock, state.n_stock)
    sort(state.scales, state.n_undrawn)
    shuffle(core.deck, state.scales, state.n_undrawn)
    for seat in range(core.players):
        for _ in range(state.hidden[seat]):
            draw(state, seat)
    for seat in members(state.voted):
        if seat != viewer:
            state.against = without(state.against, only(seat)) | only_if(seat, votes_against(state, seat))
