"""Small pieces of English, and numbers as a reader can take them in."""

import math
from collections.abc import Iterable, Sequence

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
SHORT_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def amount(count: int, noun: str) -> str:
    """A count with its noun: 1 card, 2 cards."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(things: Iterable[object], joiner: str = "and") -> str:
    """Things as a sentence lists them: a, b and c."""
    *most, last = [str(thing) for thing in things] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def capital(words: str) -> str:
    """Words to begin a sentence. Unlike `str.capitalize`, it leaves the rest as it is."""
    return words[:1].upper() + words[1:]


def continued(sentence: str) -> str:
    """A sentence to follow other words."""
    return sentence[:1].lower() + sentence[1:]


def usual_names(players: int, people: Sequence[int] | None = None) -> list[str]:
    """What a screen or a page calls seats that have no names. The API counts seats from 0, but these count from 1.

    Where the seats of the `people` are known, they and the bots are counted apart, and one person alone is "You".
    """
    if people is None:
        return [f"Player {seat + 1}" for seat in range(players)]
    names = dict(zip(people, ["You"] if len(people) == 1 else usual_names(len(people)), strict=True))
    bots = [seat for seat in range(players) if seat not in people]
    return [names.get(seat) or f"Bot {bots.index(seat) + 1}" for seat in range(players)]


def winners_named(winners: Sequence[int], names: Sequence[str]) -> str:
    if not winners:
        return "The game was a draw."
    return f"{listed(names[seat] for seat in winners)} won the game."


SEAT_SETS = {bits: [seat for seat in range(8) if bits >> seat & 1] for bits in range(256)}
"""The label for an event's field that holds a bit set of seats."""


def in_words(value: object, inner: bool = False) -> str:
    """Plain data without quotes."""
    if isinstance(value, dict):
        text = ", ".join(f"{key} {in_words(each, True)}" for key, each in value.items())
    elif isinstance(value, list | tuple):
        text = ", ".join(in_words(each, True) for each in value)
    else:
        return "?" if value is None else str(value)
    return f"[{text}]" if inner else text


# Numbers as a reader can take them in.


def figure(value: float, *, percent: bool = False, signed: bool = False, finer: int = 0) -> str:
    """A number to a precision that people can take in, or so many digits `finer`."""
    sign, value = "+" if signed and value else "", value or 0  # neither +0 nor -0
    if percent:
        # Something rare is not shown as never.
        digits = min(4, math.ceil(-math.log10(100 * abs(value)))) if 1e-6 <= abs(value) < 0.001 else 1
        return f"{value * 100:{sign}.{digits + finer}f}%"
    digits = 0 if abs(value) >= 1000 or not value else 1 if abs(value) >= 10 else 2 if abs(value) >= 0.1 else 3
    return f"{value:{sign},.{digits + finer}f}"


def points(value: float) -> str:
    """A difference of shares, in percentage points."""
    return figure(value, percent=True).replace("%", " points")
