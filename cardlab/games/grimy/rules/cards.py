"""Grimy's cards and moves as numbers."""

from enum import IntEnum

from cardlab.engine.compiling.marks import hot

MAX_COLOURS = 8
MAX_CARDS = 500
FACES = 16
CARD_KINDS = MAX_COLOURS * FACES


class Face(IntEnum):
    """What a card shows. 1 to 10 are the numbers."""

    G = 0
    SKIP = 11
    REVERSE = 12
    PLUS_TWO = 13
    PLUS_FIVE = 14
    PLUS_TEN = 15


G = 0  # the one card without a colour

# A coloured card's number is also the move that plays it.
PLAY_G = CARD_KINDS  # plus the colour named
NAME = PLAY_G + MAX_COLOURS  # plus the colour named
DRAW = NAME + MAX_COLOURS
KEEP = DRAW + 1


@hot
def face_of(card: int) -> int:
    return card & (FACES - 1)


@hot
def colour_of(card: int) -> int:
    return card >> 4


@hot
def card_played(move: int) -> int:
    return move if move < PLAY_G else G


@hot
def is_number(face: int) -> bool:
    return 1 <= face <= 10


@hot
def draws(face: int) -> int:
    """How many cards a face makes the next player owe."""
    return 2 * (face == Face.PLUS_TWO) + 5 * (face == Face.PLUS_FIVE) + 10 * (face == Face.PLUS_TEN)
