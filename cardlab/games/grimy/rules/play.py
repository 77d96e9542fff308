"""What happens in Grimy: the deal, each move, and the end."""

from cardlab.engine.bits import BLOCK, member_at, members
from cardlab.engine.chance import below, shuffle
from cardlab.engine.compiling.marks import cold, hot, rule
from cardlab.engine.core import (
    NOTHING,
    emit,
    finish,
    is_held,
    is_mistake,
    mistake_parts,
    next_round,
    plant,
    top_scorers,
)
from cardlab.games.grimy.rules.cards import (
    DRAW,
    KEEP,
    SWAP_WITH,
    Face,
    card_played,
    chooses_a_hand,
    colour_after,
    colour_of,
    draws,
    face_of,
    is_big_draw,
    is_draw_card,
    is_number,
    is_swap,
    is_wild,
    plays_a_card,
)
from cardlab.games.grimy.rules.legality import allowed_by, first_playable, playable_when_drawn, stacking_rule
from cardlab.games.grimy.rules.options import Mode
from cardlab.games.grimy.rules.state import Did, Phase, Rule, State, after, empty_hand, give, put_on_top, remove

# What both the deal and a move can set off: a draw, a skip, a chain, a swap, and the next turn.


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


# The deal, and the re-deal of what a seat cannot see.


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
def sort_deck(state: State, seat: int) -> None:
    """A hand is a count of each card, so passing the deck through one is the quickest way to sort it."""
    size = state.sizes[seat]
    empty_hand(state, seat)
    for at in range(state.n_stock):
        give(state, seat, state.stock[at])
    state.n_stock = 0
    copy_to_deck(state, seat)
    state.sizes[seat] = size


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
    sort_deck(state, after(state, viewer))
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


# Each move, and the end of a round.


@rule
def points(state: State, face: int) -> int:
    """What a card costs if it is still in the hand when the round ends."""
    if is_number(face):
        return 10 if 6 <= face <= 10 else 5
    if is_wild(face):
        return 15 if face == Face.G else 25
    if not is_draw_card(face):
        return 15
    if not is_big_draw(face):
        return state.options.plus_two_points
    return 20 if draws(face) < 10 else 25


@rule
def score_hands(state: State, winner: int) -> None:
    """In extended play the winner gains points, and the others lose what their cards cost."""
    core = state.core
    for seat in range(core.players):
        change = state.options.win_points if seat == winner else 0
        for block in range(state.blocks):
            for place in members(state.held[seat, block]):
                card = member_at(block, place)
                change -= state.hands[seat, card] * points(state, face_of(card))
        core.scores[seat] += change
        emit(core, Did.SCORED, Rule.SCORING, seat, change, core.scores[seat], core.round)


@rule
def game_ended_by(state: State, winner: int) -> Rule:
    """The rule by which the round that `winner` has won is the last, or Rule.NONE."""
    options, last_round = state.options, state.core.round >= state.options.rounds
    if options.mode == Mode.SINGLE:
        return Rule.SINGLE
    if options.mode == Mode.TOURNAMENT:
        return Rule.TOURNAMENT if last_round else Rule.NONE
    return Rule.EXTENDED if last_round or state.core.scores[winner] >= options.target_score else Rule.NONE


@cold
def settle_round(state: State, winner: int) -> None:
    core = state.core
    if state.options.mode == Mode.EXTENDED:
        score_hands(state, winner)
    else:
        core.scores[winner] += 1
    why = game_ended_by(state, winner)
    if why == Rule.NONE:
        deal(state)
    else:
        finish(core, top_scorers(core))
        emit(core, Did.ENDED, why, NOTHING, core.winners)


@cold
def end_round(state: State, winner: int) -> None:
    core = state.core
    core.turns += 1
    emit(core, Did.WENT_OUT, Rule.WIN_ROUND, winner, core.round, state.owed)
    state.owed = state.links = 0
    state.phase = Phase.PLAY
    if not is_held(core, winner):
        settle_round(state, winner)


@cold
def swap_with(state: State, seat: int, other: int) -> None:
    swap_hands(state, seat, other, Rule.SWAP)
    end_turn(state)


@cold
def begin_swap(state: State, seat: int) -> None:
    """With only two players there is nobody to choose."""
    if state.core.players == 2:
        swap_with(state, seat, 1 - seat)
    else:
        state.phase = Phase.SWAPPING


@hot
def play(state: State, seat: int, move: int) -> None:
    core, card = state.core, card_played(move)
    face, colour = face_of(move), colour_after(move)
    why = allowed_by(state, card) if core.logging else Rule.NONE  # only a log has room for it
    emit(core, Did.PLAYED, why, seat, card, colour)
    remove(state, seat, card)
    state.pile[state.n_pile] = state.top
    state.n_pile += 1
    put_on_top(state, card, face)
    state.colour = colour
    if not state.sizes[seat]:
        end_round(state, seat)
        return
    if is_swap(face):
        begin_swap(state, seat)
        return
    if state.sizes[seat] == 1:
        state.called = True
        emit(core, Did.CALLED, Rule.CALL, seat)
    if face == Face.REVERSE:
        state.direction = -state.direction
        emit(core, Did.REVERSED, Rule.REVERSE_TWO if core.players == 2 else Rule.REVERSE, seat, state.direction)
    end_turn(state)
    if is_draw_card(face):
        add_to_chain(state, seat, stacking_rule(face) if core.logging and state.owed else Rule.DRAW_PENALTY)
    elif face == Face.SKIP:
        skip(state, Rule.SKIP)
    elif state.options.reverse_skips and core.players == 2 and face == Face.REVERSE:
        skip(state, Rule.REVERSE_TWO)
    elif state.owed:
        emit(core, Did.ESCAPED, Rule.WILD_LIMITS, seat, state.owed)
        state.owed = state.links = 0


@hot
def pay(state: State, seat: int) -> None:
    """Whoever takes a chain draws that many, or what there is, and loses the turn."""
    answer, count = first_playable(state, seat), 0
    while count < state.owed and draw_one(state, seat) != NOTHING:
        count += 1
    emit(state.core, Did.PAID, Rule.DRAW_PENALTY, seat, count, state.owed, state.links, answer)
    state.owed = state.links = 0
    end_turn(state)


@hot
def draw(state: State, seat: int) -> None:
    count, drawn, fits = 0, NOTHING, False
    while not fits and (not count or state.options.draw_until_playable):
        card = draw_one(state, seat)
        if card == NOTHING:
            break
        count, drawn, fits = count + 1, card, playable_when_drawn(state, card)
    emit(state.core, Did.DREW, Rule.MUST_DRAW, seat, count, drawn)
    if fits:
        state.phase, state.drawn = Phase.DRAWN, drawn
    else:
        end_turn(state)


@cold
def dummy_card(state: State, step: int) -> None:
    """A mistake costs one card, and changes nothing else."""
    kind, seat = mistake_parts(step)
    card = draw_one(state, seat)
    emit(state.core, Did.ERRED, Rule.DUMMY_CARD, seat, int(card != NOTHING), kind, card)


@hot
def apply(state: State, move: int) -> None:
    seat, state.called = state.core.to_move, False
    if is_mistake(move):
        dummy_card(state, move)
    elif plays_a_card(move):
        play(state, seat, move)
    elif move == DRAW:
        if state.owed:
            pay(state, seat)
        else:
            draw(state, seat)
    elif move == KEEP:
        emit(state.core, Did.KEPT, Rule.DRAWN_CARD, seat, state.drawn)
        end_turn(state)
    elif chooses_a_hand(move):
        swap_with(state, seat, move - SWAP_WITH)
    else:
        state.phase, state.colour = Phase.PLAY, colour_after(move)
        emit(state.core, Did.NAMED, Rule.FIRST_CARD_EFFECT, seat, state.colour)
