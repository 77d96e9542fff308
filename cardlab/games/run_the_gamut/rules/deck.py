"""Run the Gamut's deck: the built-in stand-in, and a user's own, as rows of a name, an emoji and ratings."""

import math
import re
from bisect import bisect_left
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from cardlab.basics.errors import plain
from cardlab.basics.numbers import readings
from cardlab.files.decks import headings, warn_of_columns_left_out
from cardlab.files.sheets import Row, read_rows
from cardlab.games.run_the_gamut.rules.cards import MAX_PICTURES, MAX_SCALES

Rows = list[dict[str, Any]]

LONGEST = {"name": 200, "emoji": 20}
LONGEST_SCALE = 120
MAX_RATING = 10**12
_SCALE = re.compile(r"(.+?) to (.+?)(?: \(column \d+\))?", re.IGNORECASE)  # the reader numbers a repeated heading
_ERA = re.compile(r"(?:A\.?D\.? *)?(\d[\d,. ]*?) *(?:(B\.?C\.?(?:E\.?)?)|A\.?D\.?|C\.?E\.?)?", re.IGNORECASE)


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _as_typed(name: str) -> str:
    """What tells one move from another with the same verb."""
    return plain(f"verb {name}")


def poles(scale: str) -> tuple[str, str]:
    first, _, second = scale.partition(" to ")
    return first, second


def _holds_only_words(rows: list[Row], heading: str) -> bool:
    filled = [row.cells[heading] for row in rows if row.cells.get(heading)]
    return bool(filled) and not any(readings(cell) or _ERA.fullmatch(cell) for cell in filled)


def _scales(rows: list[Row]) -> dict[str, str]:
    """Each scale's name, by the heading of its column. "Link to image" is none, as it holds no number."""
    scales, first = {}, rows[0]
    for heading in headings(rows):
        if (ends := _SCALE.fullmatch(_tidy(heading)[: 2 * LONGEST_SCALE])) and not _holds_only_words(rows, heading):
            scales[heading] = f"{ends[1]} to {ends[2]}"
    if not scales:
        advice = "Head a column with its two ends, such as 'Earliest to Latest', and fill it with numbers."
        raise first.error(f"there is no scale. {advice}")
    seen: set[str] = set()
    for scale in scales.values():
        if len(scale) > LONGEST_SCALE:
            raise first.error(f"the scale {scale[:60]!r} is longer than the limit of {LONGEST_SCALE} letters.")
        if _as_typed(scale) in seen:
            raise first.error(f"the scale {scale!r} has two columns.")
        if len(seen) == MAX_SCALES:
            raise first.error(f"{scale!r} is one scale too many. The limit is {MAX_SCALES}.")
        seen.add(_as_typed(scale))
    return scales


def _rating(row: Row, heading: str) -> float:
    if not row.cells.get(heading):
        raise row.error(
            f"{heading!r} is empty. Rate every picture on every scale, or none at all. "
            "If that column is no scale, take the word 'to' out of its heading."
        )
    if year := _ERA.fullmatch(row.cells[heading]):  # "44 BC" is -44
        row = replace(row, cells={heading: f"-{year[1]}" if year[2] else year[1]})
    rating = row.number(heading, -MAX_RATING, MAX_RATING)
    return int(rating) if rating.is_integer() else rating


def read_deck(source: Any) -> Rows:
    """A file's or a list's rows, checked and in the usual spelling. A deck without ratings has None for each."""
    rows = read_rows(source, ("name",), optional=("emoji",))
    if len(rows) > MAX_PICTURES:
        raise rows[MAX_PICTURES].error(f"this is one picture too many. The limit is {MAX_PICTURES:,}.")
    scales = _scales(rows)
    rated = any(row.cells.get(heading) for row in rows for heading in scales)
    pictures: dict[str, dict[str, Any]] = {}
    for row in rows:
        face = {"name": _tidy(row.text("name")), "emoji": _tidy(row.cells.get("emoji", ""))}
        for column, most in LONGEST.items():
            if len(face[column]) > most:
                raise row.error(f"{column!r} is longer than the limit of {most} characters.")
        if (key := _as_typed(face["name"])) in pictures:
            raise row.error(f"{face['name']!r} is listed twice. Each picture needs a name of its own.")
        pictures[key] = face | {scale: _rating(row, heading) if rated else None for heading, scale in scales.items()}
    *others, last = pictures.values()
    # A spreadsheet's sums would be played as a picture, and would stretch every scale.
    named_so = re.fullmatch(r"(grand )?(totals?|sum):?", last["name"], re.IGNORECASE)
    if named_so and rated and any(math.isclose(last[s], sum(row[s] for row in others)) for s in scales.values()):
        raise rows[-1].error(f"{last['name']!r} holds a column's sum, so it is no picture. Delete this row.")
    warn_of_columns_left_out(rows, (*LONGEST, *scales, "ratings"))  # the built-in deck says there who rated it
    return [*others, last]


@cache
def built_in() -> Rows:
    return read_deck(Path(__file__).with_name("deck.csv"))


def _in_points(ratings: list[float]) -> list[float]:
    """Ratings from 0 to 100 stand. Others, such as years, are spread evenly over that range, in their order."""
    if all(0 <= rating <= 100 for rating in ratings):
        return ratings
    steps = sorted(set(ratings))
    return [100 * bisect_left(steps, rating) / max(len(steps) - 1, 1) for rating in ratings]


class Deck:
    """The rows as numbers. Pictures go by the alphabet, since a file's own order may give the answers away."""

    def __init__(self, rows: Rows) -> None:
        rows = sorted(rows, key=lambda row: row["name"].casefold())
        self.names: list[str] = [row["name"] for row in rows]
        self.emoji: dict[str, str] = {row["name"]: row["emoji"] for row in rows}
        self.scales = [column for column in rows[0] if column not in LONGEST]
        self.rated = rows[0][self.scales[0]] is not None
        self.ratings = [_in_points([row[scale] or 0 for row in rows]) for scale in self.scales]
