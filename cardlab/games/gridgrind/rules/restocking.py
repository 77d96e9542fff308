"""The Restock phase: supports slide up, and the library refills."""

from cardlab.engine.bits import has, how_many, without
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import emit
from cardlab.games.gridgrind.rules.grid import behind, from_the_right
from cardlab.games.gridgrind.rules.state import (
    Did,
    Rule,
    State,
    attack_line,
    draw,
    put,
    support_gaps,
    support_line,
    take,
)


@hot
def can_advance(state: State, seat: int) -> int:
    """The columns where a gap in the Attack Line has a card behind it."""
    return without(support_line(state, seat), attack_line(state, seat))


@rule
def can_restock(state: State, seat: int) -> bool:
    """Whether a Restock would move any card."""
    return can_advance(state, seat) != 0 or (state.n_library[seat] > 0 and support_gaps(state, seat) != 0)


@rule
def chooses_gap(state: State, seat: int) -> bool:
    """A library's last card goes where its owner likes, if there is more than one gap."""
    return state.n_library[seat] == 1 and how_many(support_gaps(state, seat)) > 1


@rule
def refill(state: State, seat: int, column: int, why: int) -> None:
    card = draw(state, seat)
    put(state, seat, behind(column), card)
    emit(state.core, Did.REFILLED, why, seat, column, card)


@rule
def restock(state: State, seat: int) -> bool:
    """Slide up and refill, from the seat's right, until nothing moves. False if the last card needs placing."""
    width, refilled = state.options.width, True
    while refilled:
        refilled = False
        for steps in range(width):
            column = from_the_right(seat, steps, width)
            if has(can_advance(state, seat), column):
                card = take(state, seat, behind(column))
                put(state, seat, column, card)
                emit(state.core, Did.ADVANCED, Rule.RESTOCK, seat, column, card)
        for steps in range(width):
            column = from_the_right(seat, steps, width)
            if state.n_library[seat] > 0 and has(support_gaps(state, seat), column):
                if chooses_gap(state, seat):
                    return False
                refill(state, seat, column, Rule.RESTOCK)
                refilled = True
    return True
