"""The verbs that mean the same in every game."""

from cardlab.engine.compiling.marks import hot
from cardlab.engine.core import AnyState
from cardlab.engine.state import Row


@hot
def players(state: AnyState) -> int:
    return state.core.players


@hot
def mover(state: AnyState) -> int:
    """The seat whose decision it is. In `after`, that is the next decision."""
    return state.core.to_move


@hot
def turns(state: AnyState) -> int:
    """How many turns are complete."""
    return state.core.turns


@hot
def who(event: Row) -> int:
    """The seat that an event happened to."""
    return event[2]


@hot
def kind_of(event: Row) -> int:
    return event[0]


@hot
def detail(event: Row, index: int) -> int:
    return event[3 + index]


@hot
def within(number: int, limit: int) -> int:
    """A seat or a place from a house rule. The arrays have spare room, so bounds checks would not notice."""
    if not 0 <= number < limit:
        raise IndexError("out of range")
    return number


@hot
def a_seat(state: AnyState, seat: int) -> int:
    return within(seat, state.core.players)
