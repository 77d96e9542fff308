"""The shape of a grid. Only this file says how its slots are numbered.

Columns count from 0, at `a`. An Attack Line slot has its column's number, and the Support Line's slots follow.
Every grid is numbered as if it were the widest, so a slot or a move has the same number at any `width`.
Sets of columns and of slots are bit sets.
"""

from string import ascii_lowercase

from cardlab.engine.bits import all_below, only, without
from cardlab.engine.compiling.marks import hot

MIN_WIDTH, MAX_WIDTH = 3, 6
MAX_SLOTS = 2 * MAX_WIDTH
COLUMNS = ascii_lowercase[:MAX_WIDTH]

# The ways from a column to the next row. `|` joins them.
TOWARDS_A, STRAIGHT, AWAY_FROM_A = only(0), only(1), only(2)


@hot
def behind(column: int) -> int:
    """A column's slot in the Support Line."""
    return MAX_WIDTH + column


@hot
def column_of(slot: int) -> int:
    return slot - MAX_WIDTH if is_support(slot) else slot


@hot
def is_support(slot: int) -> bool:
    return slot >= MAX_WIDTH


@hot
def front_columns(slots: int) -> int:
    """The columns whose Attack Line slot is among these."""
    return slots & all_below(MAX_WIDTH)


@hot
def back_columns(slots: int) -> int:
    """The columns whose Support Line slot is among these."""
    return slots >> MAX_WIDTH


@hot
def slots_at(front: int, back: int) -> int:
    """The Attack Line slots of the columns `front`, and the Support Line slots of the columns `back`."""
    return front | back << MAX_WIDTH


@hot
def slots_of(column: int) -> int:
    return slots_at(only(column), only(column))


@hot
def other_columns(columns: int, width: int) -> int:
    return without(all_below(width), columns)


@hot
def columns_reached(column: int, ways: int, width: int) -> int:
    """Where these ways lead from a column. None wraps round the edge."""
    return (ways << column >> 1) & all_below(width)


@hot
def columns_around(column: int) -> int:
    """A column and its neighbours, on the widest grid."""
    return columns_reached(column, TOWARDS_A | STRAIGHT | AWAY_FROM_A, MAX_WIDTH)


@hot
def from_the_right(seat: int, steps: int, width: int) -> int:
    """The column so many steps from a seat's right edge. Seat 1 faces the other way, so its right is `a`."""
    return width - 1 - steps if seat == 0 else steps


def slot_names(width: int) -> dict[int, str]:
    """A grid's slots by number, from "a1" to the last of the Support Line."""
    columns = list(enumerate(COLUMNS[:width]))
    return {at: f"{name}1" for at, name in columns} | {behind(at): f"{name}2" for at, name in columns}
