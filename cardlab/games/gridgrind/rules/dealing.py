"""The deal, and the re-deal of what a seat cannot see."""

from cardlab.engine.bits import members
from cardlab.engine.chance import shuffle, sort
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING, emit, next_round, plant
from cardlab.games.gridgrind.rules.cards import EMPTY
from cardlab.games.gridgrind.rules.grid import behind
from cardlab.games.gridgrind.rules.play import begin_turn, proceed
from cardlab.games.gridgrind.rules.state import Did, Phase, Rule, State, draw, face_down, put, support_at


@rule
def deal(state: State) -> None:
    """Halve the shuffled deck. Each half is a grid and a library; a mirrored copy is shuffled again."""
    core, count, half = state.core, state.n_deck, state.n_deck // 2
    next_round(core)
    for at in range(count):
        state.aside[at] = state.cards[at]
    shuffle(core.deck, state.aside, count)
    state.mirrored = state.options.mirrored_decks
    dealt_before = 0 if state.mirrored else core.planted_seat * half
    width = state.options.width
    plant(core, state.aside, count, count - dealt_before - 2 * width, 2 * width)
    for seat in range(2):
        state.n_aside = count - half if state.mirrored else count - half * (seat + 1)
        state.n_library[seat] = half
        for at in range(half):
            state.library[seat, at] = state.aside[state.n_aside + at]
        if state.mirrored and seat != core.planted_seat:
            shuffle(core.deck, state.library[seat], half)
        for column in range(width):
            put(state, seat, column, draw(state, seat))
        for column in range(width):
            put(state, seat, behind(column), draw(state, seat))
    emit(core, Did.DEALT, Rule.SETUP, NOTHING, half)
    begin_turn(state, 0)
    proceed(state)


@rule
def unseen_supports(state: State, seat: int, viewer: int) -> int:
    return 0 if seat == viewer else face_down(state, seat)


@rule
def unseen_in_library(state: State, seat: int, viewer: int) -> int:
    """How many of a library's cards the viewer cannot see: all, unless it is placing its own last card."""
    is_placing_it = seat == viewer == state.core.to_move and state.phase == Phase.RESTOCK
    return 0 if is_placing_it else state.n_library[seat]


@rule
def gather(state: State, seat: int, viewer: int) -> int:
    """Copy a seat's cards that the viewer cannot see into its pool, and count them."""
    count = unseen_in_library(state, seat, viewer)
    for at in range(count):
        state.pool[seat, at] = state.library[seat, at]
    for column in members(unseen_supports(state, seat, viewer)):
        state.pool[seat, count] = support_at(state, seat, column)
        count += 1
    return count


@rule
def put_back(state: State, seat: int, viewer: int) -> None:
    """Fill the places that `gather` copied from with what is in the pool now."""
    count = unseen_in_library(state, seat, viewer)
    for at in range(count):
        state.library[seat, at] = state.pool[seat, at]
    for column in members(unseen_supports(state, seat, viewer)):
        put(state, seat, behind(column), state.pool[seat, count])
        count += 1


@rule
def set_aside(state: State, seat: int, at: int) -> None:
    state.aside[state.n_aside] = state.pool[seat, at]
    state.n_aside += 1


@rule
def mix_aside(state: State) -> None:
    sort(state.aside, state.n_aside)
    shuffle(state.core.deck, state.aside, state.n_aside)


@rule
def mix_mirrored(state: State, first: int, second: int) -> None:
    """A card seen on one side is known to be on the other. One unseen on both could be any that was left out."""
    sort(state.pool[0], first)
    sort(state.pool[1], second)
    unknown = other = 0
    for at in range(first):
        while other < second and state.pool[1, other] < state.pool[0, at]:
            other += 1
        if other < second and state.pool[1, other] == state.pool[0, at]:
            set_aside(state, 0, at)
            state.pool[0, at] = state.pool[1, other] = EMPTY
            unknown += 1
    mix_aside(state)
    for seat in range(2):
        count = second if seat else first
        sort(state.pool[seat], count)
        for at in range(unknown):
            state.pool[seat, at] = state.aside[state.n_aside - 1 - at]
        shuffle(state.core.deck, state.pool[seat], count)
    state.n_aside -= unknown


@rule
def redeal(state: State, viewer: int) -> None:
    """Both libraries, the opponent's face-down supports and any cards left out of the deal change places."""
    counts = gather(state, 0, viewer), gather(state, 1, viewer)
    if state.mirrored:
        mix_mirrored(state, counts[0], counts[1])
    else:
        for seat in range(2):
            for at in range(counts[seat]):
                set_aside(state, seat, at)
        mix_aside(state)
        for seat in range(2):
            for at in range(counts[seat]):
                state.n_aside -= 1
                state.pool[seat, at] = state.aside[state.n_aside]
    for seat in range(2):
        put_back(state, seat, viewer)
