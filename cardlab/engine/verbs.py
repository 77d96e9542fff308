"""The verbs that mean the same in every game."""

from __future__ import annotations

from collections.abc import Callable

from cardlab.engine.compiling.marks import hot
from cardlab.engine.core import AnyState
from cardlab.engine.state import Ints

MOST_COUNTED = 10_000  # more than any deck has


@hot
def players(state: AnyState) -> int:
    """How many seats there are."""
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
def who(event: Ints) -> int:
    """The seat that an event happened to, or -1 if it happened to nobody."""
    return event[2]


@hot
def kind_of(event: Ints) -> int:
    return event[0]


@hot
def detail(event: Ints, index: int) -> int:
    return event[3 + index]


def whole_number(advice: str) -> Callable[[int, int, int], int]:
    """A check on a verb's argument: text would match nothing, and the arrays have room beyond their seats."""
    complaint = f"it gives a verb text, or a number that is out of range. {advice}"

    @hot
    def check(given: int, lowest: int, highest: int) -> int:
        for number in range(lowest, highest + 1):  # only `==` takes anything at all, both plain and compiled
            if given == number:
                return number
        raise RuntimeError(complaint)

    return check


_seat = whole_number("A seat counts from 0, and `who` is -1 for an event that happened to nobody")
_count = whole_number(f"A count is a whole number from 0 to {MOST_COUNTED:,}")


@hot
def a_seat(state: AnyState, seat: int) -> int:
    return _seat(seat, 0, state.core.players - 1)


@hot
def a_count(count: int) -> int:
    return _count(count, 0, MOST_COUNTED)
