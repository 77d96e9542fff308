"""What both the deal and a move can set off: a draw, a skip, a chain, a swap, and the next turn."""

from cardlab.engine.bits import BLOCK
from cardlab.engine.chance import shuffle
from cardlab.engine.compiling.marks import cold, hot, rule
from cardlab.engine.core import NOTHING, emit
from cardlab.games.grimy.rules.cards import draws
from cardlab.games.grimy.rules.state import Did, Phase, Rule, State, after, give


@cold
def reshuffle(state: State) -> None:
    """An empty deck is rebuilt from the pile below its top card."""
    for at in range(state.n_pile):
        state.stock[at] = state.pile[at]
    state.n_stock, state.n_pile = state.n_pile, 0
    shuffle(state.core.deck, state.stock, state.n_stock)
    emit(state.core, Did.RESHUFFLED, Rule.RESHUFFLE, NOTHING, state.n_stock)


@hot
def draw_one(state: State, seat: int) -> int:
    """Draw a card and return it, or NOTHING if there is none to draw."""
    if not state.n_stock:
        if not state.n_pile:
            return NOTHING
        reshuffle(state)
    state.n_stock -= 1
    card = state.stock[state.n_stock]
    give(state, seat, card)
    return card


@hot
def end_turn(state: State) -> None:
    state.phase = Phase.PLAY
    state.core.turns += 1
    state.core.to_move = after(state, state.core.to_move)


@hot
def skip(state: State, why: int) -> None:
    emit(state.core, Did.SKIPPED, why, state.core.to_move)
    state.core.to_move = after(state, state.core.to_move)


@rule
def swap_hands(state: State, seat: int, other: int, why: int) -> None:
    """The event tells only how many cards each seat now holds."""
    for card in range(state.blocks * BLOCK):
        state.hands[seat, card], state.hands[other, card] = state.hands[other, card], state.hands[seat, card]
    for block in range(state.blocks):
        state.held[seat, block], state.held[other, block] = state.held[other, block], state.held[seat, block]
    state.sizes[seat], state.sizes[other] = state.sizes[other], state.sizes[seat]
    emit(state.core, Did.SWAPPED, why, seat, state.sizes[seat], other, state.sizes[other])


@hot
def add_to_chain(state: State, seat: int, why: int) -> None:
    state.owed += draws(state.top_face)
    state.links += 1
    emit(state.core, Did.CHAINED, why, seat, state.owed, state.links, state.top, state.core.to_move)
