"""GridGrind's cards and moves: as numbers, and by name."""

from functools import cache
from itertools import product
from string import ascii_lowercase

from cardlab.engine.bits import all_below, only, without
from cardlab.engine.compiling.marks import hot

# The shape of a grid. Only this file says how its slots are numbered.
#
# Columns count from 0, at `a`. An Attack Line slot has its column's number, and the Support Line's slots follow.
# Every grid is numbered as if it were the widest, so a slot or a move has the same number at any `width`.
# Sets of columns and of slots are bit sets.

MIN_WIDTH, MAX_WIDTH = 3, 6
MAX_SLOTS = 2 * MAX_WIDTH
COLUMNS = ascii_lowercase[:MAX_WIDTH]

SPELT = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")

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


def slot_in_words(slot: str) -> str:
    """Where a slot such as "b2" is."""
    return f"at the {'front' if slot[1] == '1' else 'back'} of column {slot[0]}"


# Cards, and their notation

MAX_VALUE = 99
MAX_CARDS = 400
MAX_OWNED = MAX_CARDS // 2  # by one seat

EMPTY = 0  # no card: it has no value, and points nowhere
LEFT, FORWARD, RIGHT = TOWARDS_A, STRAIGHT, AWAY_FROM_A  # as seat 0 sees them
ARROWS = {"L": LEFT, "F": FORWARD, "R": RIGHT}
ARROW_BITS = len(ARROWS)
ALL_ARROWS = all_below(ARROW_BITS)


def card_of(value: int, arrows: int) -> int:
    return value << ARROW_BITS | arrows


@hot
def value_of(card: int) -> int:
    return card >> ARROW_BITS


@hot
def arrows_of(card: int) -> int:
    return card & ALL_ARROWS


@hot
def turned_round(arrows: int) -> int:
    """Left for right, and right for left."""
    return (arrows & LEFT) << 2 | arrows & FORWARD | (arrows & RIGHT) >> 2


@hot
def points_at(card: int, seat: int, column: int, width: int) -> int:
    """The columns, one row ahead, that a card's arrows reach. Seat 1 faces the other way."""
    arrows = arrows_of(card)
    return columns_reached(column, arrows if seat == 0 else turned_round(arrows), width)


def letters(card: int) -> str:
    return "".join(letter for letter, arrow in ARROWS.items() if arrows_of(card) & arrow)


NAMES = {card: f"{value_of(card)}{letters(card) or '-'}" for card in range(card_of(1, 0), card_of(MAX_VALUE + 1, 0))}
NUMBERS = {name: card for card, name in NAMES.items()}


def face(name: str) -> int:
    """The value in a card's name: 5 for "5LR*"."""
    return value_of(NUMBERS[name.rstrip("*")])


# Moves, and their notation

DONE = MAX_WIDTH * MAX_WIDTH  # the attacks come before it
PASS = DONE + 1
FLIP = PASS + 1  # plus the column
PLACE = FLIP + MAX_WIDTH  # plus the column
MIGHTY = PLACE + MAX_WIDTH  # the first of the strikes


@hot
def attack_move(column: int, target: int) -> int:
    return column * MAX_WIDTH + target


@hot
def attack_moves(column: int, targets: int) -> int:
    """The bit set of the attacks from one column on each of these."""
    return targets << attack_move(column, 0)


@hot
def attack_parts(move: int) -> tuple[int, int]:
    """The attacker's column, and its target's."""
    return divmod(move, MAX_WIDTH)


@hot
def strike_move(one: int, victim: int) -> int:
    return MIGHTY + one * MAX_SLOTS + victim


@hot
def strike_parts(move: int) -> tuple[int, int]:
    """The Mighty 1's slot, and its victim's."""
    return divmod(move - MIGHTY, MAX_SLOTS)


@hot
def is_attack(move: int) -> bool:
    """Whether a move declares an attack."""
    return move < DONE


@hot
def is_flip(move: int) -> bool:
    """Whether a move turns up a support."""
    return FLIP <= move < PLACE


@hot
def is_placing(move: int) -> bool:
    return PLACE <= move < MIGHTY


@hot
def is_strike(move: int) -> bool:
    """Whether a move sacrifices a Mighty 1."""
    return move >= MIGHTY


@cache
def move_names(width: int) -> dict[int, str]:
    columns, slots = dict(enumerate(COLUMNS[:width])), slot_names(width)
    return {
        **{attack_move(at, to): f"attack {columns[at]} {columns[to]}" for at, to in product(columns, repeat=2)},
        DONE: "done",
        PASS: "pass",
        **{FLIP + column: f"flip {name}" for column, name in columns.items()},
        **{PLACE + column: f"place {name}" for column, name in columns.items()},
        **{
            strike_move(one, victim): f"mighty {slots[one]} {slots[victim]}" for one, victim in product(slots, repeat=2)
        },
    }
