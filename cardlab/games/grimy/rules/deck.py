"""Grimy's deck: the built-in stand-in, and a user's own, as rows of colour, card and copies."""

from collections import Counter
from typing import Any

from cardlab.engine.errors import BadFile, plain, unknown
from cardlab.files.sheets import Row, read_rows
from cardlab.games.grimy.rules.cards import FACES, MAX_CARDS, MAX_COLOURS, Face, G

Rows = list[dict[str, Any]]

FACE_NAMES = ["G", *map(str, range(1, 11)), "skip", "reverse", "+2", "+5", "+10"]
# A spreadsheet turns "+2" into 2, so files say "draw 2".
_WRITTEN = [name.replace("+", "draw ") for name in FACE_NAMES]
_FACES = {
    plain(spelling): face
    for face, name in enumerate(FACE_NAMES)
    for spelling in (name, name.replace("+", "draw"), name.replace("+", "plus"), f"{name}.0", f"{name},0")
} | {"wild": Face.G}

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
    if (face := _FACES.get(plain(row.text("card")))) is None:
        raise row.error(unknown("card", row.text("card"), _WRITTEN))
    return face


def _colour(row: Row, colours: dict[str, str]) -> str:
    name = " ".join(row.text("colour").lower().split())
    if len(name) > 20 or not any(map(str.isalpha, name)) or name[-1] in "0123456789+":
        raise row.error(f"{name[:60]!r} cannot be a colour. Use a word of up to 20 letters.")
    if plain(name) not in colours and len(colours) == MAX_COLOURS:
        raise row.error(f"{name!r} is one colour too many. The limit is {MAX_COLOURS}.")
    return colours.setdefault(plain(name), name)


def read_deck(source: Any) -> Rows:
    """A file's or a list's rows, checked and in the usual spelling."""
    colours: dict[str, str] = {}
    rows: dict[tuple[str, int], dict[str, Any]] = {}
    total = 0
    for row in read_rows(source, ("colour", "card", "copies")):
        face = _face(row)
        colour = "any" if face == Face.G else _colour(row, colours)
        if (colour, face) in rows:
            hint = f" If a spreadsheet turned +{face} into {face}, write 'draw {face}'." * (face in (2, 5, 10))
            raise row.error(f"{colour} {FACE_NAMES[face]} is listed twice.{hint}")
        rows[colour, face] = {
            "colour": colour,
            "card": _WRITTEN[face],
            "copies": row.whole("copies", 0, MAX_CARDS),
        }
        if (total := total + rows[colour, face]["copies"]) > MAX_CARDS:
            raise row.error(f"the deck now has {total} cards. The limit is {MAX_CARDS}.")
    if not any(row["copies"] for (_, face), row in rows.items() if face != Face.G):
        raise BadFile(f"{row.where}: the deck ends without any coloured card.")
    return list(rows.values())


class Deck:
    """The rows as card numbers and names."""

    def __init__(self, rows: Rows) -> None:
        self.colours = list(dict.fromkeys(row["colour"] for row in rows if row["card"] != "G" and row["copies"]))
        self.copies: Counter[int] = Counter()
        for row in rows:
            if row["copies"]:
                face = _WRITTEN.index(row["card"])
                self.copies[face and self.colours.index(row["colour"]) * FACES + face] = row["copies"]
        self.names = {
            card: "G" if card == G else f"{self.colours[card // FACES]} {FACE_NAMES[card % FACES]}"
            for card in sorted(self.copies)
        }
