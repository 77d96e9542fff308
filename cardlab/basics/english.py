"""Small pieces of English."""

from collections.abc import Iterable, Sequence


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
