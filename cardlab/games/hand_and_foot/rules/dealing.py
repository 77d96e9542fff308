"""The deal of a round, and the re-deal of all that a seat cannot see."""

from cardlab.engine.bits import only
from cardlab.engine.chance import below, shuffle, sort, uniform
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import emit, next_round, plant
from cardlab.games.hand_and_foot.rules.cards import CARDS
from cardlab.games.hand_and_foot.rules.legality import is_stranded
from cardlab.games.hand_and_foot.rules.state import TEAMS, Did, Rule, State, begin_turn, clear_sets, give, off_stock

REDEAL_TRIES = 20_000


@rule
def onto_stock(state: State, card: int, count: int) -> None:
    for _ in range(count):
        state.stock[state.n_stock] = card
        state.n_stock += 1


@rule
def deal_foot(state: State, seat: int) -> None:
    for at in range(state.foot_cards):
        state.feet[seat, at] = off_stock(state)


@rule
def deal(state: State) -> None:
    core = state.core
    next_round(core)
    state.n_stock = state.n_pile = state.round_turns = state.exact_cuts = 0
    for card in range(CARDS):
        onto_stock(state, card, state.copies[card])
    shuffle(core.deck, state.stock, state.n_stock)
    hand = state.options.hand_size
    dealt_before = core.planted_seat * (hand + state.foot_cards)  # to the earlier seats
    plant(core, state.stock, state.n_stock, state.n_stock - dealt_before - hand, hand)
    first = (core.round - 1) % core.players
    emit(core, Did.DEALT, Rule.HAND_AND_FOOT, first, core.round)
    for seat in range(core.players):
        state.sizes[seat] = state.in_foot[seat] = 0
        for card in range(CARDS):
            state.hands[seat, card] = 0
        for _ in range(hand):
            give(state, seat, off_stock(state), 1)
        deal_foot(state, seat)
        if uniform(core.deck) < state.options.exact_cut_rate:
            state.exact_cuts |= only(seat)
            emit(core, Did.CUT, Rule.CUT, seat)
    for team in range(TEAMS):
        state.opened[team] = 0
        clear_sets(state, team)
    begin_turn(state, first)


@rule
def return_hand(state: State, seat: int) -> None:
    """Put a hand on the stock. `sizes` still says how many cards it is owed."""
    for card in range(CARDS):
        onto_stock(state, card, state.hands[seat, card])
        state.hands[seat, card] = 0


@rule
def refill_hand(state: State, seat: int) -> None:
    for _ in range(state.sizes[seat]):
        at = below(state.core.deck, state.n_stock)
        state.hands[seat, state.stock[at]] += 1
        state.stock[at] = off_stock(state)


@rule
def redeal(state: State, viewer: int) -> None:
    """The other hands, the stock and every waiting foot, the viewer's too, are dealt out again.

    Whoever is part-way through a turn is dealt to first, and until the turn can be finished.
    """
    core = state.core
    for seat in range(core.players):
        if seat != viewer:
            return_hand(state, seat)
        if not state.in_foot[seat]:
            for at in range(state.foot_cards):
                onto_stock(state, state.feet[seat, at], 1)
    sort(state.stock, state.n_stock)
    if state.player != viewer:
        for _ in range(REDEAL_TRIES):
            return_hand(state, state.player)
            refill_hand(state, state.player)
            if not is_stranded(state):
                break
    shuffle(core.deck, state.stock, state.n_stock)
    for seat in range(core.players):
        if seat != viewer and seat != state.player:
            refill_hand(state, seat)
        if not state.in_foot[seat]:
            deal_foot(state, seat)
