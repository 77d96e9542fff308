"""Grimy's cards and moves: as numbers, and by name."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import product

from cardlab.basics.errors import plain
from cardlab.engine.bits import has, only
from cardlab.engine.compiling.marks import hot

# A card is a colour and a face. Faces come in groups of 16, and cards are numbered group by group, then by colour.
# The printed faces are the first group, so a printed deck fits in one bit set however many other faces there could be.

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


# What the cards are called: at the table, in a deck file, and as people spell them.


# In the order of a hand. A coloured card's name is its colour and then its face's.
FACE_NAMES: dict[int, str] = {
    Face.G: "G",
    **{draw_face(size, wild=True): f"G +{size}" for size in _SIZES},
    Face.WILD_SWAP: "G swap",
    Face.ZERO: "0",
    **{number: str(number) for number in range(1, 11)},
    Face.SKIP: "skip",
    Face.REVERSE: "reverse",
    Face.SWAP: "swap",
    **{draw_face(size): f"+{size}" for size in _SIZES},
}
# A spreadsheet turns "+2" into 2, so files say "draw 2".
WRITTEN = {face: name.replace("+", "draw ").replace("G ", "wild ") for face, name in FACE_NAMES.items()}

_IN_WORDS = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
]  # fmt: skip


def _spellings(name: str) -> list[str]:
    wild = ("G", "wild", "wild card")
    if name == "G":
        return list(wild)
    if name.startswith("G "):
        return [f"{first} {rest}" for first, rest in product(wild, _spellings(name[2:]))]
    if name == "swap":
        return ["swap", "swap hands", "swap hand", "trade hands"]
    if not (number := name.removeprefix("+")).isdigit():
        return [name]
    verbs = ("+", "draw", "draw +", "plus", "take", "pick up") if name.startswith("+") else ("",)
    return [verb + each for verb in verbs for each in (number, f"{number}.0", f"{number},0", _IN_WORDS[int(number)])]


_FACES = {plain(spelling): face for face, name in FACE_NAMES.items() for spelling in _spellings(name)}


def face_spelt(typed: str) -> int | None:
    """The face that a deck file means. The rules of some games put "card" after every name."""
    return _FACES.get(plain(typed), _FACES.get(plain(typed).removesuffix("card")))


def is_wild_card(name: str) -> bool:
    """Colours are in lower case, so only a wild card's name starts with a G."""
    return name.startswith("G")


def a_move_for(card: str, colours: Sequence[str]) -> str:
    """A move that is legal just when the card can be played."""
    return f"{card} {colours[0]}" if is_wild_card(card) else card


def card_and_colour(move: str) -> tuple[str, str | None]:
    """The card that a move plays and the colour that it names, if any: "G +4" and "red" for "G +4 red"."""
    wild = re.fullmatch(r"(G(?: \+\d+| swap)?) (.+)", move)
    return (wild[1], wild[2]) if wild else (move, None)
