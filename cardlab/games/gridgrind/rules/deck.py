"""GridGrind's deck: the built-in one, with stand-in arrows, and a user's own."""

import re
from collections import Counter
from typing import Any

from cardlab.basics.english import listed
from cardlab.basics.errors import BadValue
from cardlab.files.decks import count_column, warn_of_columns_left_out
from cardlab.files.sheets import read_rows
from cardlab.games.gridgrind.rules.cards import ARROWS, MAX_CARDS, MAX_VALUE, NAMES, card_of, letters, value_of
from cardlab.games.gridgrind.rules.grid import MIN_WIDTH

Rows = list[dict[str, Any]]

CARDS_TO_A_COLUMN = 4  # two in each grid
BUILT_IN: Rows = [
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


def read_deck(source: Any, width: int) -> Rows:
    """A file's or a list's rows, checked, in order and in the usual spelling. Rows of the same card add up."""
    copies: Counter[int] = Counter()
    rows = read_rows(source, ("value", "arrows"), optional=("copies",))
    count = count_column(rows, ("value", "arrows"))
    for row in rows:
        value, arrows = row.whole("value", 1, MAX_VALUE), read_arrows(row.text("arrows"))
        if arrows is None:
            typed = row.text("arrows")[:60]
            raise row.error(f"{typed!r} cannot be arrows. Write L, F and R, each at most once, such as LR, or 'none'.")
        copies[card_of(value, arrows)] += row.whole(count, 0, MAX_CARDS) if count else 1
        if copies.total() > MAX_CARDS:
            raise row.error(f"the deck now has {copies.total()} cards. The limit is {MAX_CARDS}.")
    if (widest := copies.total() // CARDS_TO_A_COLUMN) < width:
        needed = CARDS_TO_A_COLUMN * width
        cause = f"the deck ends with {copies.total()} cards, but two grids need {needed} at width {width}."
        if widest >= MIN_WIDTH:
            cause += f" Add cards, or set width to {widest}."
        if not count:
            cause += " Each row is one card, since no column is headed 'copies'."
        raise row.error(cause)
    warn_of_columns_left_out(rows, ("value", "arrows", count))
    return [
        {"value": value_of(card), "arrows": letters(card) or "none", "copies": number}
        for card, number in sorted((+copies).items())
    ]


def copies_of(rows: Rows) -> Counter[int]:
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
