"""GridGrind's cards, slots and moves as numbers, and their notation."""

from cardlab.engine.compiling.marks import hot

MAX_VALUE = 99
MAX_CARDS = 400
MAX_OWNED = MAX_CARDS // 2  # by one seat

EMPTY = 0  # any other card is its value times 8, plus its arrows
LEFT, FORWARD, RIGHT = 1, 2, 4
ARROWS = {"L": LEFT, "F": FORWARD, "R": RIGHT}

WIDTH = 4
BEHIND = WIDTH  # a column's number is its slot in the Attack Line; add this for the Support Line
SLOTS = 2 * WIDTH
COLUMNS = "abcd"
SLOT_NAMES = [f"{column}{row}" for row in "12" for column in COLUMNS]

# An attack's number is its column times WIDTH, plus its target.
DONE = WIDTH * WIDTH
PASS = DONE + 1
FLIP = PASS + 1  # plus the column
PLACE = FLIP + WIDTH  # plus the column
MIGHTY = PLACE + WIDTH  # plus the 1's slot times SLOTS, plus its victim's

MOVES = {
    **{move: f"attack {COLUMNS[move // WIDTH]} {COLUMNS[move % WIDTH]}" for move in range(DONE)},
    DONE: "done",
    PASS: "pass",
    **{FLIP + at: f"flip {column}" for at, column in enumerate(COLUMNS)},
    **{PLACE + at: f"place {column}" for at, column in enumerate(COLUMNS)},
    **{MIGHTY + at: f"mighty {SLOT_NAMES[at // SLOTS]} {SLOT_NAMES[at % SLOTS]}" for at in range(SLOTS * SLOTS)},
}


def letters(arrows: int) -> str:
    return "".join(letter for letter, arrow in ARROWS.items() if arrows & arrow)


NAMES = {card: f"{card >> 3}{letters(card) or '-'}" for card in range(8, (MAX_VALUE + 1) * 8)}
NUMBERS = {name: card for card, name in NAMES.items()}


def face(name: str) -> int:
    """The value in a card's name: 5 for "5LR*"."""
    return NUMBERS[name.rstrip("*")] >> 3


@hot
def value_of(card: int) -> int:
    return card >> 3


@hot
def points_at(card: int, seat: int, column: int) -> int:
    """The bit set of the columns, one row ahead, that a card's arrows reach. Seat 1 faces the other way."""
    arrows = (card & LEFT) << 2 | card & FORWARD | (card & RIGHT) >> 2 if seat else card & 7
    return arrows << column >> 1 & 15
