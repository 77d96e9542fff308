"""What Grimy's cards are called: at the table, in a deck file, and as people spell them."""

import re
from collections.abc import Sequence
from itertools import product

from cardlab.basics.errors import plain
from cardlab.games.grimy.rules.cards import MAX_DRAW, Face, draw_face

_SIZES = range(1, MAX_DRAW + 1)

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
