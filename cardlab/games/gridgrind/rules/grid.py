"""The shape of a grid. Only this file says how wide it is, and how its slots are numbered.

Columns count from 0, at `a`. An Attack Line slot has its column's number, and the Support Line's slots follow.
Sets of columns and of slots are bit sets.
"""

from string import ascii_lowercase

from cardlab.engine.bits import all_below, only, without
from cardlab.engine.compiling.marks import hot

WIDTH = 4
SLOTS = 2 * WIDTH
ALL_COLUMNS = all_below(WIDTH)
COLUMNS = ascii_lowercase[:WIDTH]
SLOT_NAMES = [f"{column}{row}" for row in "12" for column in COLUMNS]

# The ways from a column to the next row. `|` joins them.
TOWARDS_A, STRAIGHT, AWAY_FROM_A = only(0), only(1), only(2)


@hot
def behind(column: int) -> int:
    """A column's slot in the Support Line."""
    return WIDTH + column


@hot
def column_of(slot: int) -> int:
    return slot % WIDTH


@hot
def is_support(slot: int) -> bool:
    return slot >= WIDTH


@hot
def front_columns(slots: int) -> int:
    """The columns whose Attack Line slot is among these."""
    return slots & ALL_COLUMNS


@hot
def back_columns(slots: int) -> int:
    """The columns whose Support Line slot is among these."""
    return slots >> WIDTH


@hot
def slots_at(front: int, back: int) -> int:
    """The Attack Line slots of the columns `front`, and the Support Line slots of the columns `back`."""
    return front | back << WIDTH


@hot
def slots_of(column: int) -> int:
    return slots_at(only(column), only(column))


@hot
def other_columns(columns: int) -> int:
    return without(ALL_COLUMNS, columns)


@hot
def columns_reached(column: int, ways: int) -> int:
    """Where these ways lead from a column. None wraps round the edge."""
    return (ways << column >> 1) & ALL_COLUMNS


@hot
def columns_around(column: int) -> int:
    """A column and its neighbours."""
    return columns_reached(column, TOWARDS_A | STRAIGHT | AWAY_FROM_A)


@hot
def from_the_right(seat: int, steps: int) -> int:
    """The column so many steps from a seat's right edge. Seat 1 faces the other way, so its right is `a`."""
    return WIDTH - 1 - steps if seat == 0 else steps
