"""GridGrind's cards as numbers, and their notation."""

from cardlab.engine.bits import all_below
from cardlab.engine.compiling.marks import hot
from cardlab.games.gridgrind.rules.grid import AWAY_FROM_A, STRAIGHT, TOWARDS_A, columns_reached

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
