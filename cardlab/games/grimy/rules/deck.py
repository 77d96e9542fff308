"""Grimy's deck: the built-in stand-in, and a user's own, as rows of colour, card and copies."""

from collections import Counter
from typing import Any

from cardlab.basics.errors import close_match, plain
from cardlab.files.decks import count_column, warn_of_columns_left_out
from cardlab.files.sheets import Row, read_rows
from cardlab.games.grimy.rules.cards import MAX_CARDS, MAX_COLOURS, Face, G, card_of, colour_of, face_of

Rows = list[dict[str, Any]]

FACE_NAMES = ["G", *map(str, range(1, 11)), "skip", "reverse", "+2", "+5", "+10"]
# A spreadsheet turns "+2" into 2, so files say "draw 2".
_WRITTEN = [name.replace("+", "draw ") for name in FACE_NAMES]
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_IN_WORDS = {str(number): word for number, word in enumerate(_NUMBERS, 1)}


def _spellings(name: str) -> list[str]:
    number = name.removeprefix("+")
    if number not in _IN_WORDS:
        return [name]
    verbs = ("+", "draw", "draw +", "plus", "take", "pick up") if name.startswith("+") else ("",)
    return [verb + each for verb in verbs for each in (number, f"{number}.0", f"{number},0", _IN_WORDS[number])]


_FACES = {plain(spelling): face for face, name in enumerate(FACE_NAMES) for spelling in _spellings(name)}
_FACES |= {"wild": Face.G, "wildcard": Face.G}

BUILT_IN: Rows = [
    *(
        {"colour": colour, "card": card, "copies": 2 if face <= Face.PLUS_TWO else 1}
        for colour in ("red", "green", "blue", "black")
        for face, card in enumerate(_WRITTEN)
        if face != Face.G and (face <= Face.PLUS_TWO or colour == "black")
    ),
    {"colour": "any", "card": "G", "copies": 4},
]


def _face(row: Row) -> int:
    typed = row.text("card")
    if (face := _FACES.get(plain(typed))) is None:
        # A draw card of another size is no slip of the finger, so only words get a hint.
        close = close_match(typed, ["skip", "reverse", "wild"])
        choices = "Grimy's cards are 1 to 10, skip, reverse, draw 2, draw 5, draw 10 and G, a wild that draws nothing."
        raise row.error(f"There is no card {typed[:60]!r}. {f'Did you mean {close!r}?' if close else choices}")
    return face


def _colour(row: Row, colours: dict[str, str]) -> str:
    """In lower case, since it is the first word of a move's name: "red 5"."""
    name = " ".join(row.text("colour").lower().split())
    if len(name) > 20 or not any(map(str.isalpha, name)) or name[-1] in "0123456789+":
        raise row.error(f"{name[:60]!r} cannot be a colour. Use a word of up to 20 letters.")
    if plain(name) not in colours and len(colours) == MAX_COLOURS:
        raise row.error(f"{name!r} is one colour too many. The limit is {MAX_COLOURS}.")
    return colours.setdefault(plain(name), name)


def read_deck(source: Any) -> Rows:
    """A file's or a list's rows, checked and in the usual spelling."""
    colours: dict[str, str] = {}
    copies: Counter[tuple[str, int]] = Counter()
    rows = read_rows(source, ("colour", "card"), optional=("copies",))
    count = count_column(rows)
    for row in rows:
        face = _face(row)
        colour = "any" if face == Face.G else _colour(row, colours)
        if count and (colour, face) in copies:
            hint = f" If a spreadsheet turned +{face} into {face}, write 'draw {face}'." if face in (2, 5, 10) else ""
            raise row.error(f"{colour} {FACE_NAMES[face]} is listed twice.{hint}")
        copies[colour, face] += row.whole(count, 0, MAX_CARDS) if count else 1
        if copies.total() > MAX_CARDS:
            raise row.error(f"the deck now has {copies.total()} cards. The limit is {MAX_CARDS}.")
    if not any(number for (_, face), number in copies.items() if face != Face.G):
        raise row.error("the deck ends without any coloured card.")
    warn_of_columns_left_out(rows, ("colour", "card", count))
    return [{"colour": colour, "card": _WRITTEN[face], "copies": number} for (colour, face), number in copies.items()]


class Deck:
    """The rows as card numbers and names."""

    def __init__(self, rows: Rows) -> None:
        self.colours = list(dict.fromkeys(row["colour"] for row in rows if row["card"] != "G" and row["copies"]))
        self.copies: Counter[int] = Counter()
        for row in rows:
            if row["copies"]:
                face = _WRITTEN.index(row["card"])
                card = G if face == Face.G else card_of(self.colours.index(row["colour"]), face)
                self.copies[card] = row["copies"]
        self.names = {
            card: "G" if card == G else f"{self.colours[colour_of(card)]} {FACE_NAMES[face_of(card)]}"
            for card in sorted(self.copies)
        }
