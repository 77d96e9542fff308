"""Grimy's cards and moves as numbers."""

from enum import IntEnum

from cardlab.engine.compiling.marks import hot

MAX_COLOURS = 8
MAX_CARDS = 500
FACE_BITS = 4
FACES = 1 << FACE_BITS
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
def card_of(colour: int, face: int) -> int:
    return colour * FACES + face


@hot
def face_of(card: int) -> int:
    return card & FACES - 1  # the remainder, without a test of the sign


@hot
def colour_of(card: int) -> int:
    return card >> FACE_BITS


@hot
def is_number(face: int) -> bool:
    return 1 <= face <= 10


@hot
def is_draw_card(face: int) -> bool:
    return face >= Face.PLUS_TWO


@hot
def is_big_draw(face: int) -> bool:
    return face == Face.PLUS_FIVE or face == Face.PLUS_TEN


@hot
def draws(face: int) -> int:
    """How many cards a face makes the next player owe."""
    if face == Face.PLUS_TWO:
        return 2
    if face == Face.PLUS_FIVE:
        return 5
    return 10 if face == Face.PLUS_TEN else 0


@hot
def plays_a_card(move: int) -> bool:
    return 0 <= move < NAME


@hot
def names_first_colour(move: int) -> bool:
    return NAME <= move < DRAW


@hot
def card_played(move: int) -> int:
    """The coloured card that a move plays, or else a G."""
    return move if move < PLAY_G else G


@hot
def colour_after(move: int) -> int:
    """The current colour after a move that plays a card or names a colour."""
    if move < PLAY_G:
        return colour_of(move)
    return move - (NAME if names_first_colour(move) else PLAY_G)
