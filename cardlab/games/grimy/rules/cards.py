"""Grimy's cards and moves as numbers.

A card is a colour and a face. Faces come in groups of 16, and cards are numbered group by group, then colour by colour.
The printed faces are the first group, so a printed deck fits in one bit set however many other faces there could be.
"""

from collections.abc import Iterable
from enum import IntEnum

from cardlab.engine.bits import has, only
from cardlab.engine.compiling.marks import hot

MAX_CARDS = 500
MAX_DRAW = 20
BIG_DRAW = 5  # the least that a big draw card draws

COLOUR_BITS, GROUP_BITS = 3, 4
MAX_COLOURS, GROUP = 1 << COLOUR_BITS, 1 << GROUP_BITS
FACES = 4 * GROUP
GROUP_KINDS = MAX_COLOURS * GROUP  # the cards of one group of faces
CARD_KINDS = MAX_COLOURS * FACES


class Face(IntEnum):
    """What a card shows. 1 to 10 are those numbers."""

    G = 0
    SKIP = 11
    REVERSE = 12
    PLUS_TWO = 13
    PLUS_FIVE = 14
    PLUS_TEN = 15
    # Only a user's own deck has the rest.
    ZERO = 16
    SWAP = 17
    PLUS_ONE = 18  # and on to +20
    WILD_SWAP = PLUS_ONE + MAX_DRAW
    WILD_PLUS_ONE = WILD_SWAP + 1  # and on to +20


PRINTED_DRAWS = {2: Face.PLUS_TWO, 5: Face.PLUS_FIVE, 10: Face.PLUS_TEN}


def draw_face(size: int, wild: bool = False) -> int:
    return Face.WILD_PLUS_ONE + size - 1 if wild else PRINTED_DRAWS.get(size, Face.PLUS_ONE + size - 1)


def _set_of(faces: Iterable[int]) -> int:
    return sum(only(face) for face in faces)


_SIZES = range(1, MAX_DRAW + 1)
NUMBERS = _set_of([Face.ZERO, *range(1, 11)])
SWAPS = _set_of([Face.SWAP, Face.WILD_SWAP])
WILDS = _set_of([Face.G, Face.WILD_SWAP, *(draw_face(size, wild=True) for size in _SIZES)])
DRAW_CARDS = _set_of(draw_face(size, wild) for size in _SIZES for wild in (False, True))

G = 0  # A wild card has no colour, and is numbered as if it had the first.

# A coloured card's number is also the move that plays it. A wild card is played as if it had the colour named.
NAME = CARD_KINDS  # plus the move that plays a G with that colour
DRAW = NAME + GROUP_KINDS
KEEP = DRAW + 1
SWAP_WITH = KEEP + 1  # plus the seat


@hot
def card_of(colour: int, face: int) -> int:
    return (face >> GROUP_BITS) * GROUP_KINDS + colour * GROUP + (face & GROUP - 1)


@hot
def face_of(card: int) -> int:
    group, place = card >> COLOUR_BITS + GROUP_BITS, card & GROUP - 1
    return group * GROUP + place


@hot
def colour_of(card: int) -> int:
    return card >> GROUP_BITS & MAX_COLOURS - 1


@hot
def is_number(face: int) -> bool:
    return has(NUMBERS, face)


@hot
def is_wild(face: int) -> bool:
    return has(WILDS, face)


@hot
def is_swap(face: int) -> bool:
    return has(SWAPS, face)


@hot
def is_draw_card(face: int) -> bool:
    return has(DRAW_CARDS, face)


@hot
def is_printed(face: int) -> bool:
    return face < GROUP


@hot
def draws(face: int) -> int:
    """How many cards a face makes the next player owe."""
    if face == Face.PLUS_TWO:
        return 2
    if not is_draw_card(face):
        return 0
    if is_printed(face):
        return 5 if face == Face.PLUS_FIVE else 10
    return 1 + face - (Face.WILD_PLUS_ONE if is_wild(face) else Face.PLUS_ONE)


@hot
def is_big_draw(face: int) -> bool:
    return draws(face) >= BIG_DRAW


@hot
def plays_a_card(move: int) -> bool:
    return 0 <= move < NAME


@hot
def names_first_colour(move: int) -> bool:
    return NAME <= move < DRAW


@hot
def chooses_a_hand(move: int) -> bool:
    return move >= SWAP_WITH


@hot
def card_played(move: int) -> int:
    """The card that a move plays, or else a G."""
    if not plays_a_card(move):
        return G
    return move - colour_of(move) * GROUP * is_wild(face_of(move))  # without a branch for the processor to guess


@hot
def colour_after(move: int) -> int:
    """The current colour after a move that plays a card or names a colour."""
    return colour_of(move)
