"""What can be chosen in GridGrind: its deck, its options and its position keys."""

import re
from collections import Counter
from typing import Any, ClassVar, Literal

from pydantic import Field, StrictInt, ValidationInfo, field_validator

from cardlab.basics.english import listed
from cardlab.basics.errors import BadValue
from cardlab.engine.options import Options, Position, option
from cardlab.files.decks import count_cards, count_column, warn_of_columns_left_out
from cardlab.files.sheets import SheetRow, read_rows
from cardlab.games.gridgrind.rules.cards import (
    ARROWS,
    MAX_CARDS,
    MAX_VALUE,
    MAX_WIDTH,
    MIN_WIDTH,
    NAMES,
    card_of,
    letters,
    value_of,
)

Rows = list[dict[str, Any]]

CARDS_TO_A_COLUMN = 4  # two in each grid
BUILT_IN: Rows = [  # the arrows are a stand-in
    {"value": value, "arrows": ("LFR", "LR", "F")[(value - 1) // 3], "copies": copies}
    for value, copies in enumerate((6, 5, 5, 5, 5, 5, 5, 4, 4), 1)
]


def read_arrows(text: str) -> int | None:
    """Arrows as letters or words, in any order and case; None if the text is anything else."""
    typed = re.sub(r"\band\b|[\s,;/+&|]", "", text.lower())
    if typed in ("none", "-"):
        return 0
    found = re.sub("left|forward|right", lambda word: word[0][0], typed).upper()
    fits = found != "" and len(set(found)) == len(found) and set(found) <= set(ARROWS)
    return sum(ARROWS[letter] for letter in found) if fits else None


def _card(row: SheetRow) -> int:
    value, typed = row.whole("value", 1, MAX_VALUE), row.text("arrows")
    if (arrows := read_arrows(typed)) is None:
        raise row.error(f"{typed[:60]!r} cannot be arrows. Write L, F and R, each at most once, such as LR, or 'none'.")
    return card_of(value, arrows)


def read_deck(source: Any, width: int) -> Rows:
    """A file's or a list's rows, checked, in order and in the usual spelling. Rows of the same card add up."""
    rows = read_rows(source, ("value", "arrows"), optional=("copies",))
    count = count_column(rows, ("value", "arrows"))
    copies = count_cards(rows, list(map(_card, rows)), count, MAX_CARDS)
    if (widest := copies.total() // CARDS_TO_A_COLUMN) < width:
        needed = CARDS_TO_A_COLUMN * width
        cause = f"the deck ends with {copies.total()} cards, but two grids need {needed} at width {width}."
        if widest >= MIN_WIDTH:
            cause += f" Add cards, or set width to {widest}."
        if not count:
            cause += " Each row is one card, since no column is headed 'copies'."
        raise rows[-1].error(cause)
    warn_of_columns_left_out(rows, ("value", "arrows", count))
    return [
        {"value": value_of(card), "arrows": letters(card) or "none", "copies": number}
        for card, number in sorted((+copies).items())
    ]


def copies_of(rows: Rows) -> Counter[int]:
    """How many there are of each card, by its number."""
    return Counter({card_of(row["value"], read_arrows(row["arrows"]) or 0): row["copies"] for row in rows})


def read_card(name: str | int, deck: Counter[int]) -> int:
    """A card by name, whether the deck has it or not. A bare value takes the deck's arrows."""
    typed = re.fullmatch(r"\s*([0-9]{1,9})\s*(.*?)\s*", str(name)[:60])
    arrows = read_arrows(typed[2] or "-") if typed else None
    if not typed or arrows is None:
        raise BadValue(f"There is no card {str(name)[:60]!r}. Write its value, then any of L, F and R, such as '5LR'.")
    value = int(typed[1])
    if not 1 <= value <= MAX_VALUE:
        nearest = min(max(value, 1), MAX_VALUE)
        raise BadValue(f"A card's value goes from 1 to {MAX_VALUE}. The nearest valid value is {nearest}.")
    if typed[2]:
        return card_of(value, arrows)
    alike = [card for card in deck if value_of(card) == value]
    if len(alike) != 1:
        names = listed((NAMES[card] for card in alike), "or") or f"such as {value}F"
        raise BadValue(f"The deck does not say which arrows a {value} has. Write them too: {names}.")
    return alike[0]


Card = str | StrictInt


class GridGrindOptions(Options):
    TOPICS: ClassVar = {
        "Fights": "must_attack flips_per_turn attackers_get_support attacker_wins_ties attacker_can_die",
        "Mighty 1s": "ones_are_mighty mighty_hits_face_down",
        "Setting up and restocking": "width mirrored_decks both_restock",
    }

    # Where attackers cannot die, a game can be deadlocked. Any other is over long before this.
    max_moves: int = option(10_000, "Moves after which a game is stopped, as capped", ge=1, le=1_000_000)
    must_attack: bool = option(True, "You must attack if you can", "must-attack")
    flips_per_turn: int = option(1, "Supports that the defender turns up", "defend defend-limits", ge=0, le=MAX_WIDTH)
    attackers_get_support: bool = option(True, "Attackers get support too", "support-face-up")
    attacker_wins_ties: bool = option(True, "The attacker wins a tie", "compare")
    attacker_can_die: bool = option(True, "A failed attacker is discarded", "failed-attack")
    both_restock: bool = option(False, "Both players restock every turn", "restock-who")
    ones_are_mighty: bool = option(True, "A face-up 1 can strike", "mighty mighty-when mighty-effect")
    mighty_hits_face_down: bool = option(True, "A Mighty 1 can hit a face-down card", "mighty-effect")
    mirrored_decks: bool = option(False, "Both players get the same cards", "setup")
    width: int = option(4, "Columns in a grid", "setup", ge=MIN_WIDTH, le=MAX_WIDTH)
    deck: Rows | None = option(None, "Deck", "deck arrows")

    @field_validator("deck", mode="before")
    @classmethod
    def _read(cls, source: Any, info: ValidationInfo) -> Rows | None:
        width = info.data.get("width", MIN_WIDTH)  # a width that is missing here has been refused already
        return None if source is None or (rows := read_deck(source, width)) == BUILT_IN else rows


class GridGrindPosition(Position):
    attack: list[list[Card | None]]
    support: list[list[Card | None]] | None = None
    libraries: list[list[Card]] | None = None  # top first
    to_move: int = 0
    discards: list[list[Card]] | None = None  # latest first
    quiet_turns: int = Field(0, ge=0, le=1)  # just played, with no attack and nothing to restock
    # The rest is for the middle of a turn.
    phase: Literal["before-attack", "attack", "defend", "after-defend", "after-compare", "restock", "wipe-out"] = (
        "before-attack"
    )
    active: int | None = None  # whose turn it is, if not the one that the phase and to_move imply
    attacks: dict[str, str] = Field(default_factory=dict)  # each attacker's column, and its target's
    flipped: list[str] = Field(default_factory=list)  # the columns that the defender has turned up in this turn
    declined: bool = False  # the other player has just passed in this window
    wiped_out: bool = False  # the Attack Line was empty when this Restock began
