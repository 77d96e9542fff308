"""The Restock phase: supports slide up, and the library refills."""

from cardlab.engine.bits import how_many
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import emit
from cardlab.games.gridgrind.rules.cards import EMPTY
from cardlab.games.gridgrind.rules.grid import WIDTH, behind, from_the_right
from cardlab.games.gridgrind.rules.state import Did, Rule, State, card_at, draw, support_at, support_gaps, take


@hot
def can_advance(state: State, seat: int, column: int) -> bool:
    """A gap in the Attack Line is filled by the card behind it."""
    return card_at(state, seat, column) == EMPTY and support_at(state, seat, column) != EMPTY


@rule
def can_restock(state: State, seat: int) -> bool:
    """Whether a Restock would move any card."""
    for column in range(WIDTH):
        if can_advance(state, seat, column):
            return True
    return state.n_library[seat] > 0 and support_gaps(state, seat) != 0


@rule
def chooses_gap(state: State, seat: int) -> bool:
    """A library's last card goes where its owner likes, if there is more than one gap."""
    return state.n_library[seat] == 1 and how_many(support_gaps(state, seat)) > 1


@rule
def refill(state: State, seat: int, column: int, why: int) -> None:
    state.grid[seat, behind(column)] = card = draw(state, seat)
    emit(state.core, Did.REFILLED, why, seat, column, card)


@rule
def restock(state: State, seat: int) -> bool:
    """Slide up and refill, from the seat's right, until nothing moves. False if the last card needs placing."""
    refilled = True
    while refilled:
        refilled = False
        for steps in range(WIDTH):
            column = from_the_right(seat, steps)
            if can_advance(state, seat, column):
                state.grid[seat, column] = card = take(state, seat, behind(column))
                emit(state.core, Did.ADVANCED, Rule.RESTOCK, seat, column, card)
        for steps in range(WIDTH):
            column = from_the_right(seat, steps)
            if state.n_library[seat] > 0 and support_at(state, seat, column) == EMPTY:
                if chooses_gap(state, seat):
                    return False
                refill(state, seat, column, Rule.RESTOCK)
                refilled = True
    return True
