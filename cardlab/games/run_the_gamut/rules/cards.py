"""Run the Gamut's limits, and its moves as numbers."""

from cardlab.engine.compiling.marks import hot

MAX_PICTURES = 1024
MAX_SCALES = 64
SCALES_ON_A_CARD = 4
MAX_HAND = 300  # three slots for each card must fit in the list of legal moves
# A move is a verb and a picture or a scale. The first three verbs are the slots.
SLOTS = ("left", "inside", "right")
N_SLOTS = len(SLOTS)
LEFT, INSIDE, RIGHT, OPEN, CHALLENGE, SCALE, OTHER = range(7)
PASS, DONE, ALLOW, FITS, MISFIT = range(OTHER * MAX_PICTURES, OTHER * MAX_PICTURES + 5)


@hot
def move_of(verb: int, thing: int) -> int:
    return verb * MAX_PICTURES + thing


@hot
def parts_of(move: int) -> tuple[int, int]:
    """A move's verb, and its picture or scale."""
    return move // MAX_PICTURES, move % MAX_PICTURES


@hot
def is_slot(verb: int) -> bool:
    return LEFT <= verb <= RIGHT


@hot
def is_vote(move: int) -> bool:
    return move in (FITS, MISFIT)


WHERE = {"left": "at the left end", "inside": "just left of the rightmost card", "right": "at the right end"}
