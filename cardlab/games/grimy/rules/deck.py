"""Grimy's deck: the built-in stand-in, and a user's own, as rows of colour, card and copies."""

from collections import Counter
from typing import Any

from cardlab.basics.errors import close_match, plain, warn
from cardlab.files.decks import count_column, warn_of_columns_left_out
from cardlab.files.sheets import Row, read_rows
from cardlab.games.grimy.rules.cards import (
    MAX_CARDS,
    MAX_COLOURS,
    MAX_DRAW,
    Face,
    card_of,
    colour_of,
    face_of,
    is_draw_card,
    is_number,
    is_printed,
    is_wild,
)
from cardlab.games.grimy.rules.names import FACE_NAMES, WRITTEN, face_spelt

Rows = list[dict[str, Any]]

_NUMBERED = {name: face for face, name in WRITTEN.items()}
NO_COLOUR = ("any", "wild")  # what a file may give as a wild card's colour
BUILT_IN: Rows = [
    *(
        {"colour": colour, "card": WRITTEN[face], "copies": 2 if face <= Face.PLUS_TWO else 1}
        for colour in ("red", "green", "blue", "black")
        for face in range(1, Face.PLUS_TEN + 1)
        if face <= Face.PLUS_TWO or colour == "black"
    ),
    {"colour": "any", "card": "G", "copies": 4},
]


def _face(row: Row) -> int:
    typed = row.text("card")
    if (face := face_spelt(typed)) is None:
        # A number out of range is no slip of the finger, so only words get a hint.
        close = close_match(typed, ["skip", "reverse", "wild", "swap", "swap hands"])
        choices = (
            f"Grimy's cards are 0 to 10, skip, reverse, swap, draw 1 to draw {MAX_DRAW}, and the wild cards: "
            f"G, wild swap, and wild draw 1 to wild draw {MAX_DRAW}."
        )
        raise row.error(f"There is no card {typed[:60]!r}. {f'Did you mean {close!r}?' if close else choices}")
    return face


def _faces(rows: list[Row]) -> list[int]:
    """Each row's face. "wild, draw 4" is a wild card, unless "wild" has printed faces too, and so is a colour."""
    faces = [_face(row) for row in rows]
    for word in NO_COLOUR:
        places = [
            at for at, row in enumerate(rows) if plain(row.cells.get("colour", "")) == word and not is_wild(faces[at])
        ]
        if not any(is_printed(faces[at]) or is_number(faces[at]) for at in places):
            for at in places:
                faces[at] = _NUMBERED[f"wild {WRITTEN[faces[at]]}"]
        elif drawing := [at for at in places if is_draw_card(faces[at])]:
            row, card = rows[drawing[0]], f"wild {WRITTEN[faces[drawing[0]]]}"
            warn(f"{row.where}: {word!r} was read as a colour. For a wild card, write the card as {card!r}.")
    return faces


def _colour(row: Row, colours: dict[str, str]) -> str:
    """In lower case, since it is the first word of a move's name: "red 5"."""
    name = " ".join(row.text("colour").lower().split())
    if len(name) > 20 or not any(map(str.isalpha, name)) or name[-1] in "0123456789+":
        raise row.error(f"{name[:60]!r} cannot be a colour. Use a word of up to 20 letters.")
    if plain(name) not in colours and len(colours) == MAX_COLOURS:
        raise row.error(f"{name!r} is one colour too many. The limit is {MAX_COLOURS}.")
    return colours.setdefault(plain(name), name)


def _name(colour: str, face: int) -> str:
    return FACE_NAMES[face] if is_wild(face) else f"{colour} {FACE_NAMES[face]}"


def read_deck(source: Any) -> Rows:
    """A file's or a list's rows, checked and in the usual spelling."""
    colours: dict[str, str] = {}
    copies: Counter[tuple[str, int]] = Counter()
    rows = read_rows(source, ("colour", "card"), optional=("copies",))
    count = count_column(rows)
    for row, face in zip(rows, _faces(rows), strict=True):
        colour = "any" if is_wild(face) else _colour(row, colours)
        if count and (colour, face) in copies:
            hint = f" If a spreadsheet turned +{face} into {face}, write 'draw {face}'." if 1 <= face <= 10 else ""
            raise row.error(f"{_name(colour, face)} is listed twice.{hint}")
        copies[colour, face] += row.whole(count, 0, MAX_CARDS) if count else 1
        if copies.total() > MAX_CARDS:
            raise row.error(f"the deck now has {copies.total()} cards. The limit is {MAX_CARDS}.")
    if not any(number for (_, face), number in copies.items() if not is_wild(face)):
        raise row.error("the deck ends without any coloured card.")
    warn_of_columns_left_out(rows, ("colour", "card", count))
    return [{"colour": colour, "card": WRITTEN[face], "copies": number} for (colour, face), number in copies.items()]


class Deck:
    """The rows as card numbers and names."""

    def __init__(self, rows: Rows) -> None:
        kinds = [(row["colour"], _NUMBERED[row["card"]], row["copies"]) for row in rows if row["copies"]]
        self.colours = list(dict.fromkeys(colour for colour, face, _ in kinds if not is_wild(face)))
        self.faces = {face for _, face, _ in kinds}
        self.copies = Counter(
            {card_of(0 if is_wild(face) else self.colours.index(colour), face): count for colour, face, count in kinds}
        )
        in_order = sorted(self.copies, key=lambda card: (colour_of(card), list(FACE_NAMES).index(face_of(card))))
        self.names = {card: _name(self.colours[colour_of(card)], face_of(card)) for card in in_order}
