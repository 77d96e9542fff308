"""What can be chosen in Grimy: its deck, its options and its position keys."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from statistics import mode
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from cardlab.basics.errors import close_match, plain, warn
from cardlab.basics.validation import NamedValue
from cardlab.engine.game import ReadDeck
from cardlab.engine.options import Options, Position, option
from cardlab.files.decks import count_cards, count_column, warn_of_columns_left_out
from cardlab.files.sheets import SheetRow, read_rows
from cardlab.games.grimy.rules.cards import (
    FACE_NAMES,
    MAX_CARDS,
    MAX_COLOURS,
    MAX_DRAW,
    WRITTEN,
    Face,
    card_of,
    colour_of,
    draw_face,
    face_of,
    face_spelt,
    is_draw_card,
    is_wild,
)

Rows = list[dict[str, Any]]

_NUMBERED = {name: face for face, name in WRITTEN.items()}
# What a file may give as a wild card's colour, in the `plain` form.
NO_COLOUR = {"any", "wild", "wildcard", "none", "all", "n/a", "anycolour", "nocolour", "colourless", "multicolour"}
BUILT_IN: Rows = [  # a stand-in
    *(
        {"colour": colour, "card": WRITTEN[face], "copies": 2 if face <= Face.PLUS_TWO else 1}
        for colour in ("red", "green", "blue", "black")
        for face in range(1, Face.PLUS_TEN + 1)
        if face <= Face.PLUS_TWO or colour == "black"
    ),
    {"colour": "any", "card": "G", "copies": 4},
]


def _face(row: SheetRow) -> int:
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


def _typed_cards(rows: list[SheetRow]) -> list[tuple[str, int]]:
    """Each row's colour and face, as a person meant them."""
    cards = []
    for row in rows:
        typed = unicodedata.normalize("NFKC", row.get("colour")).lower()  # a move's name starts with it: "red 5"
        colour, face = " ".join(typed.split()).strip(" .,;:!?*'`"), _face(row)
        if plain(colour) in NO_COLOUR and not is_wild(face):
            if (wild := f"wild {WRITTEN[face]}") not in _NUMBERED:
                hint = _lost_plus(face) or " Give this card a colour."
                raise row.error(f"{colour!r} is no colour, and Grimy has no {wild}.{hint}")
            face = _NUMBERED[wild]
        cards.append((colour, face))
    faces = Counter(colour for colour, _ in {(plain(colour), face) for colour, face in cards if not is_wild(face)})
    common = sorted(colour for colour, count in faces.items() if count > 2)[:MAX_COLOURS]
    for row, (colour, face) in zip(rows, cards, strict=True):
        if not is_wild(face) and faces[plain(colour)] == 1 and (close := close_match(colour, common)):
            raise row.error(f"no other card has the colour {colour[:60]!r}. Did you mean {close!r}?")
    return cards


def _stored_cards(rows: list[SheetRow]) -> list[tuple[str, int]]:
    """Each row's colour and face, in a deck that has been read before."""
    cards = [(row.get("colour"), _face(row)) for row in rows]
    for word in sorted({"any", "wild"} & {colour for colour, face in cards if not is_wild(face)}):
        warn(f"{word!r} is a colour in this deck. For a wild card, write the card as 'wild draw 2' or the like.")
    return cards


def _lost_plus(face: int) -> str:
    return f" If a spreadsheet turned +{face} into {face}, write 'draw {face}'." if 1 <= face <= 10 else ""


def _refuse_lost_plus(rows: dict[tuple[str, int], SheetRow], copies: Counter[tuple[str, int]]) -> None:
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


def _colour(row: SheetRow, name: str, colours: dict[str, str]) -> str:
    if len(name) > 20 or not any(map(str.isalpha, name)) or name[-1] in "0123456789+":
        typed = row.text("colour")  # which refuses an empty cell
        raise row.error(f"{typed[:60]!r} cannot be a colour. Use a word of up to 20 letters.")
    if plain(name) not in colours and len(colours) == MAX_COLOURS:
        raise row.error(f"{name!r} is one colour too many. The limit is {MAX_COLOURS}.")
    return colours.setdefault(plain(name), name)


def _name(colour: str, face: int) -> str:
    return FACE_NAMES[face] if is_wild(face) else f"{colour} {FACE_NAMES[face]}"


def card_in_row(row: Mapping[str, Any]) -> str:
    """The name of the card in a row that has been read."""
    return _name(row["colour"], _NUMBERED[row["card"]])


def read_deck(source: Any) -> Rows:
    """A file's or a list's rows, checked and in the usual spelling."""
    rows = read_rows(source, ("colour", "card"), optional=("copies",))
    count = count_column(rows, ("colour", "card"))
    meant = _stored_cards(rows) if isinstance(source, ReadDeck) else _typed_cards(rows)
    colours: dict[str, str] = {}
    cards, last_rows = [], {}
    for row, (typed, face) in zip(rows, meant, strict=True):
        card = "any" if is_wild(face) else _colour(row, typed, colours), face
        if count and card in last_rows:
            raise row.error(f"{_name(*card)} is listed twice.{_lost_plus(face)}")
        cards.append(card)
        last_rows[card] = row
    copies = count_cards(rows, cards, count, MAX_CARDS)
    if not any(number for (_, face), number in copies.items() if not is_wild(face)):
        raise rows[-1].error("the deck ends without any coloured card.")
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


class Mode(NamedValue):
    SINGLE, TOURNAMENT, EXTENDED = range(3)


class DrawWhen(NamedValue):
    NO_COLOUR, NO_PLAY, ANY = range(3)

    @property
    def label(self) -> str:
        return ("if you lack the colour", "if you cannot play", "on any turn")[self]


class GrimyOptions(Options):
    TOPICS: ClassVar = {
        "The deal": "players hand_size first_card_binds",
        "Draw cards": "stacking mixed_stacks wild_escapes_draw big_draws_need_black",
        "A turn": "actions_match reverse_skips draw_when draw_until_playable forget_rate",
        "Scoring": "mode rounds target_score win_points plus_two_points",
    }

    players: int = option(4, "Players", "deal", ge=2, le=6)
    hand_size: int = option(7, "Cards dealt to each", "deal", ge=1, le=30)
    mode: Mode = option(Mode.SINGLE, "Kind of game", "single")
    stacking: bool = option(True, "Draw cards can be stacked", "stack-twos stack-big")
    mixed_stacks: bool = option(False, "Any draw card answers any other", "stack-apart")
    wild_escapes_draw: bool = option(False, "A G cancels what is owed", "wild-limits")
    big_draws_need_black: bool = option(True, "+5 and +10 need black", "big-draws")
    actions_match: bool = option(False, "Skip on Skip, Reverse on Reverse, +2 on +2", "skip reverse stack-colour")
    reverse_skips: bool = option(False, "With two players a Reverse skips", "reverse-two")
    first_card_binds: bool = option(
        True, "A special card turned up at the start takes effect", "first-card first-card-effect"
    )
    draw_when: DrawWhen = option(DrawWhen.NO_COLOUR, "When you may draw", "draw-choice")
    draw_until_playable: bool = option(False, "Draw until a card can be played", "draw-choice")
    forget_rate: float = option(0.0, "Chance that a bot forgets to knock (0 to 1)", "call", ge=0, le=1)
    rounds: int = option(7, "Rounds in a match", "tournament extended", ge=1, le=50)
    target_score: int = option(150, "Points that win extended play", "extended", ge=1, le=2_000)
    win_points: int = option(50, "Points for winning a round", "scoring", ge=0, le=500)
    plus_two_points: int = option(15, "Cost of holding a +2", "scoring-two", ge=0, le=100)
    deck: Rows | None = option(None, "Deck", "deck")

    def overridden(self) -> dict[str, str]:
        causes = {}
        if self.mode == Mode.SINGLE:
            causes["rounds"] = "mode is single"
        if self.mode != Mode.EXTENDED:
            causes["target_score"] = "mode is not extended"  # the points for cards still count in lessons and practice
        if not self.stacking:
            causes["mixed_stacks"] = "stacking is off"
        return causes

    @field_validator("deck", mode="before")
    @classmethod
    def _read(cls, source: Any) -> Rows | None:
        return None if source is None or (rows := read_deck(source)) == BUILT_IN else rows

    @model_validator(mode="after")
    def _enough_cards(self) -> Self:
        cards = sum(row["copies"] for row in self.deck or BUILT_IN)
        if self.hand_size > (most := (cards - 1) // self.players):
            advice = f"The nearest valid hand_size is {most}." if most else "Add cards to the deck."
            raise ValueError(f"{cards} cards are too few for {self.players} hands of {self.hand_size}. {advice}")
        return self


class GrimyPosition(Position):
    hands: list[list[str]]
    top: str
    colour: str | None = None  # the top card's if left out; on a wild card, still to be named
    owed: int = Field(0, ge=0, le=MAX_DRAW * MAX_CARDS)
    direction: Literal[1, -1] = 1
    to_move: int = 0
    stock: list[str] = Field(default_factory=list)  # top first
    pile: list[str] = Field(default_factory=list)  # beneath the top card, latest first
    drawn: str | None = None  # a card in the mover's hand, just drawn, to play or keep
    swapping: bool = False  # the mover has just played the Swap on top, and is to choose a hand
    round: int = Field(1, ge=1)
    scores: list[int] | None = None
