"""GridGrind's moves as numbers, and their notation."""

from functools import cache
from itertools import product

from cardlab.engine.compiling.marks import hot
from cardlab.games.gridgrind.rules.grid import COLUMNS, MAX_SLOTS, MAX_WIDTH, slot_names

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
