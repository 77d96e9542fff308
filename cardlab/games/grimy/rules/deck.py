"""Grimy's deck: the built-in stand-in, and a user's own, as rows of colour, card and copies."""

import unicodedata
from collections import Counter
from statistics import mode
from typing import Any

from cardlab.basics.errors import close_match, plain, warn
from cardlab.files.decks import count_column, is_exact, warn_of_columns_left_out
from cardlab.files.sheets import Row, read_rows
from cardlab.games.grimy.rules.cards import (
    MAX_CARDS,
    MAX_COLOURS,
    MAX_DRAW,
    Face,
    card_of,
    colour_of,
    draw_face,
    face_of,
    is_draw_card,
    is_number,
    is_printed,
    is_wild,
)
from cardlab.games.grimy.rules.names import FACE_NAMES, WRITTEN, face_spelt

Rows = list[dict[str, Any]]

_NUMBERED = {name: face for face, name in WRITTEN.items()}
# What a file may give as a wild card's colour, in the `plain` form.
NO_COLOUR = {"any", "wild", "wildcard", "none", "all", "n/a", "anycolour", "nocolour", "colourless", "multicolour"}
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


def _typed_colour(row: Row) -> str:
    """In lower case, since it is the first word of a move's name: "red 5"."""
    return " ".join(row.cells.get("colour", "").lower().split())


def _sheet_cards(rows: list[Row]) -> list[tuple[str, int]]:
    """Each row's colour and face, as a person meant them."""
    cards = []
    for row in rows:
        colour, face = unicodedata.normalize("NFKC", _typed_colour(row)).strip(" .,;:!?*'`"), _face(row)
        if plain(colour) in NO_COLOUR and not is_wild(face):
            if (wild := f"wild {WRITTEN[face]}") not in _NUMBERED:
                hint = _lost_plus(face) or " Give this card a colour."
                raise row.error(f"{colour!r} is no colour, and Grimy has no {wild}.{hint}")
            face = _NUMBERED[wild]
        cards.append((colour, face))
    uses = Counter(plain(colour) for colour, face in cards if not is_wild(face))
    common = [colour for colour, count in uses.most_common(MAX_COLOURS) if count > 2]
    for row, (colour, face) in zip(rows, cards, strict=True):
        if not is_wild(face) and uses[plain(colour)] == 1 and (close := close_match(colour, common)):
            raise row.error(f"no other row has the colour {colour[:60]!r}. Did you mean {close!r}?")
    return cards


def _exact_cards(rows: list[Row]) -> list[tuple[str, int]]:
    """Each row's colour and face. In a stored deck, "wild" is a colour if it has a printed face."""
    cards = [(_typed_colour(row), _face(row)) for row in rows]
    coloured = {colour for colour, face in cards if not is_wild(face) and (is_printed(face) or is_number(face))}
    for word in sorted({"any", "wild"} & coloured):
        warn(f"{word!r} is a colour in this deck. For a wild card, write the card as 'wild draw 2' or the like.")
    return [
        (colour, _NUMBERED.get(f"wild {WRITTEN[face]}", face) if colour in {"any", "wild"} - coloured else face)
        for colour, face in cards
    ]


def _lost_plus(face: int) -> str:
    return f" If a spreadsheet turned +{face} into {face}, write 'draw {face}'." if 1 <= face <= 10 else ""


def _refuse_lost_plus(rows: dict[tuple[str, int], Row], copies: Counter[tuple[str, int]]) -> None:
    """With a row for each card, a +2 that became 2 shows as more 2s than other numbers, and too few +2s."""
    drawing = [(face, count) for (_, face), count in copies.items() if is_draw_card(face) and not is_wild(face)]
    for (colour, face), count in copies.items():
        if 2 <= face <= 10 and (
            not drawing or any(each == draw_face(face) and many > copies[colour, each] for each, many in drawing)
        ):
            others = [copies[colour, each] for each in range(1, 11) if each != face and copies[colour, each]]
            if others and count > (usual := mode(others)) and 2 * others.count(usual) > len(others):
                raise rows[colour, face].error(
                    f"{_name(colour, face)} has {count} rows, where other numbers have {usual}.{_lost_plus(face)} "
                    "If it is meant, give each card one row, and its count under 'copies'."
                )


def _colour(row: Row, name: str, colours: dict[str, str]) -> str:
    if len(name) > 20 or not any(map(str.isalpha, name)) or name[-1] in "0123456789+":
        typed = row.text("colour")  # which refuses an empty cell
        raise row.error(f"{typed[:60]!r} cannot be a colour. Use a word of up to 20 letters.")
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
    count, last_rows = count_column(rows, ("colour", "card")), {}
    cards = _exact_cards(rows) if count and is_exact(source, "colour", "card") else _sheet_cards(rows)
    for row, (typed, face) in zip(rows, cards, strict=True):
        colour = "any" if is_wild(face) else _colour(row, typed, colours)
        if count and (colour, face) in copies:
            raise row.error(f"{_name(colour, face)} is listed twice.{_lost_plus(face)}")
        last_rows[colour, face] = row
        copies[colour, face] += row.whole(count, 0, MAX_CARDS) if count else 1
        if copies.total() > MAX_CARDS:
            raise row.error(f"the deck now has {copies.total()} cards. The limit is {MAX_CARDS}.")
    if not any(number for (_, face), number in copies.items() if not is_wild(face)):
        raise row.error("the deck ends without any coloured card.")
    if not count:
        _refuse_lost_plus(last_rows, copies)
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
