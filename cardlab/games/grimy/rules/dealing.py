"""The deal, and the re-deal of what a seat cannot see."""

from cardlab.engine.bits import member_at, members
from cardlab.engine.chance import below, shuffle, sort
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING, emit, next_round, plant
from cardlab.games.grimy.rules.cards import Face, colour_of, face_of, is_draw_card, is_number, is_wild
from cardlab.games.grimy.rules.legality import playable_when_drawn
from cardlab.games.grimy.rules.state import Did, Phase, Rule, State, empty_hand, put_on_top
from cardlab.games.grimy.rules.turns import add_to_chain, draw_one, skip


@rule
def turn_first_card(state: State) -> None:
    """Without `first_card_binds`, the cards above the first number go back into the deck."""
    at = last = state.n_stock - 1
    while not state.options.first_card_binds and at > 0 and not is_number(face_of(state.stock[at])):
        at -= 1
    put_on_top(state, state.stock[at], face_of(state.stock[at]))
    state.stock[at] = state.stock[last]
    state.n_stock, state.colour = last, colour_of(state.top)
    for back in range(at, last):
        other = below(state.core.deck, last)
        state.stock[back], state.stock[other] = state.stock[other], state.stock[back]


@rule
def deal(state: State) -> None:
    core, size = state.core, state.options.hand_size
    next_round(core)
    for at in range(state.n_deck):
        state.stock[at] = state.cards[at]
    state.n_stock, state.n_pile, state.owed, state.links, state.direction = state.n_deck, 0, 0, 0, 1
    shuffle(core.deck, state.stock, state.n_stock)
    plant(core, state.stock, state.n_stock, state.n_stock - (core.planted_seat + 1) * size, size)
    for seat in range(core.players):
        empty_hand(state, seat)
        for _ in range(size):
            draw_one(state, seat)
    turn_first_card(state)
    core.to_move = (core.round - 1) % core.players
    emit(core, Did.DEALT, Rule.DEAL, core.to_move, core.round, size)
    emit(core, Did.TURNED, Rule.FIRST_CARD, NOTHING, state.top)
    face = state.top_face
    state.phase = Phase.NAMING if is_wild(face) else Phase.PLAY
    if face == Face.SKIP:
        skip(state, Rule.FIRST_CARD_EFFECT)
    elif face == Face.REVERSE:
        state.direction = -1
        emit(core, Did.REVERSED, Rule.FIRST_CARD_EFFECT, NOTHING, -1)
    elif is_draw_card(face):
        add_to_chain(state, NOTHING, Rule.FIRST_CARD_EFFECT)


@rule
def copy_to_deck(state: State, seat: int) -> None:
    for block in range(state.blocks):
        for place in members(state.held[seat, block]):
            for _ in range(state.hands[seat, member_at(block, place)]):
                state.stock[state.n_stock] = member_at(block, place)
                state.n_stock += 1


@rule
def choose_drawn_card(state: State) -> None:
    """The mover is known to have just drawn a card that can be played, so one goes to the top of the deck."""
    at = top = state.n_stock - 1
    while not playable_when_drawn(state, state.stock[at]):
        at -= 1
    state.drawn = state.stock[at]
    state.stock[at], state.stock[top] = state.stock[top], state.drawn


@rule
def redeal(state: State, viewer: int) -> None:
    """The other hands and the deck are gathered, shuffled, and dealt out in the same numbers."""
    core = state.core
    for seat in range(core.players):
        if seat != viewer:
            copy_to_deck(state, seat)
    sort(state.stock, state.n_stock)
    shuffle(core.deck, state.stock, state.n_stock)
    for turn in range(core.players):
        seat = (core.to_move + turn) % core.players
        if seat != viewer:
            size = state.sizes[seat]
            empty_hand(state, seat)
            if turn == 0 and state.phase == Phase.DRAWN:
                choose_drawn_card(state)
            for _ in range(size):
                draw_one(state, seat)
