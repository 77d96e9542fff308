"""GridGrind's moves as numbers, and their notation."""

from itertools import product

from cardlab.engine.compiling.marks import hot
from cardlab.games.gridgrind.rules.grid import COLUMNS, SLOT_NAMES, SLOTS, WIDTH

DONE = WIDTH * WIDTH  # the attacks come before it
PASS = DONE + 1
FLIP = PASS + 1  # plus the column
PLACE = FLIP + WIDTH  # plus the column
MIGHTY = PLACE + WIDTH  # the first of the strikes


@hot
def attack_move(column: int, target: int) -> int:
    return column * WIDTH + target


@hot
def attack_moves(column: int, targets: int) -> int:
    """The bit set of the attacks from one column on each of these."""
    return targets << attack_move(column, 0)


@hot
def attack_parts(move: int) -> tuple[int, int]:
    """The attacker's column, and its target's."""
    return divmod(move, WIDTH)


@hot
def strike_move(one: int, victim: int) -> int:
    return MIGHTY + one * SLOTS + victim


@hot
def strike_parts(move: int) -> tuple[int, int]:
    """The Mighty 1's slot, and its victim's."""
    return divmod(move - MIGHTY, SLOTS)


@hot
def is_attack(move: int) -> bool:
    return move < DONE


@hot
def is_flip(move: int) -> bool:
    return FLIP <= move < PLACE


@hot
def is_placing(move: int) -> bool:
    return PLACE <= move < MIGHTY


@hot
def is_strike(move: int) -> bool:
    return move >= MIGHTY


MOVES = {
    **{
        attack_move(column, target): f"attack {COLUMNS[column]} {COLUMNS[target]}"
        for column, target in product(range(WIDTH), repeat=2)
    },
    DONE: "done",
    PASS: "pass",
    **{FLIP + column: f"flip {name}" for column, name in enumerate(COLUMNS)},
    **{PLACE + column: f"place {name}" for column, name in enumerate(COLUMNS)},
    **{
        strike_move(one, victim): f"mighty {SLOT_NAMES[one]} {SLOT_NAMES[victim]}"
        for one, victim in product(range(SLOTS), repeat=2)
    },
}
