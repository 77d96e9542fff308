"""What can be chosen in Run the Gamut: its deck, its options and its position keys."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import fmean, median
from typing import Any, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from cardlab.basics.errors import plain, warn
from cardlab.basics.validation import NamedValue, readings
from cardlab.engine.game import ReadDeck
from cardlab.engine.options import Options, Position, option
from cardlab.files.decks import warn_of_columns_left_out
from cardlab.files.sheets import SheetRow, headings, read_rows
from cardlab.games.run_the_gamut.rules.cards import MAX_PICTURES, MAX_SCALES

Rows = list[dict[str, Any]]

LONGEST = {"name": 200, "emoji": 20}
LONGEST_SCALE = 120
MAX_RATING = 10**12
_SCALE = re.compile(r"(.+?) to (.+?)(?: \(column \d+\))?", re.IGNORECASE)  # the reader numbers a repeated heading
_NO_SCALE = re.compile(
    r"((no\.?|number) of \w+|copies|count|qty\.?|quantity|number|amount|cards|how many|links?|notes?|ready) to .*"
    r"|(?!.* to .* to ).* to (print|be \w+|make|buy|cut|draw|do|use|keep|include)",
    re.IGNORECASE,
)
CURRENCIES = tuple("$€£¥₹")
_RATING = re.compile(
    r"(?P<minus>[-−]?)(?P<before>[$€£¥₹]|A\.?D\.?)? ?(?P<number>[-−+]?[\d.,'’ ]*\d) ?"
    r"(?P<after>[%$€£¥₹]|(?P<bc>B\.?C\.?(?:E\.?)?)|A\.?D\.?|C\.?E\.?)?",
    re.IGNORECASE,
)
_ONLY_A_SUMMARY = re.compile(r"(grand |sub)?(total|average|avg\.?)s?:?( \(.*\))?", re.IGNORECASE)
_SUMMARIES: dict[str, Callable[[list[float]], float]] = {
    "total|sum": sum, "average|avg|mean": fmean, "median": median, "count": len,
    "max(imum)?|highest": max, "min(imum)?|lowest": min,
}  # fmt: skip


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _as_typed(name: str) -> str:
    """What tells one move from another with the same verb."""
    return plain(f"verb {name}")


def poles(scale: str) -> tuple[str, str]:
    """A scale's two ends."""
    first, _, second = scale.partition(" to ")
    return first, second


def _holds_only_words(rows: list[SheetRow], heading: str) -> bool:
    """A file's name or a link is a word, whatever digits it has."""
    filled = [row.cells[heading] for row in rows if row.cells.get(heading) and heading not in row.faults]
    return bool(filled) and all(re.search(r"^\D*$|\.[a-z]{3,4}$|://", cell, re.IGNORECASE) for cell in filled)


def _scales(rows: list[SheetRow], *, stored: bool) -> dict[str, str]:
    """Each scale's name, by the heading of its column. "Link to image" and "Copies to print" are none."""
    scales, first = {}, rows[0]
    for heading in headings(rows):
        ends = _SCALE.fullmatch(_tidy(heading)[: 2 * LONGEST_SCALE])
        if ends and (stored or not (_NO_SCALE.fullmatch(ends[0]) or _holds_only_words(rows, heading))):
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


def _number_and_unit(row: SheetRow, heading: str) -> tuple[str, str]:
    """Such as "-44" and "BC", or "7" and "$"."""
    if not row.cells.get(heading):
        raise row.error(
            f"{heading!r} is empty. Rate every picture on every scale, or none at all. "
            "If that column is no scale, take the word 'to' out of its heading."
        )
    if len(text := row.text(heading)) > 100 or not (parts := _RATING.fullmatch(text)):
        return text, ""
    return parts["minus"] + ("-" if parts["bc"] else "") + parts["number"], parts["before"] or parts["after"] or ""


def _ratings(rows: list[SheetRow], heading: str) -> list[float]:
    """A column's numbers. What "1,066" or "1.066" is, the rest of the column and the file's separator may tell."""
    numbers, units = zip(*(_number_and_unit(row, heading) for row in rows), strict=True)
    marked = (re.fullmatch(r"[^.,]*([.,])\d+", number) for number in numbers)
    decimal_marks = {found[1] for found in marked if found and len(readings(found[0])) == 1}
    years = any(unit[:1].isalpha() for unit in units)
    is_money = any(unit in CURRENCIES for unit in units)  # which has no thousandths
    large = years or is_money or any(re.fullmatch(r"-?\d{4,}|.*\.000", number) for number in numbers)
    ratings = []
    for row, number in zip(rows, numbers, strict=True):
        comma_groups = "," not in decimal_marks and (years or not row.point_may_group) and len(readings(number)) > 1
        point_may_group = "." not in decimal_marks and (row.point_may_group or large) and heading not in row.numbers
        cell = SheetRow(row.where, {heading: number.replace(",", "") if comma_groups else number}, point_may_group)
        limits = (-MAX_RATING, MAX_RATING) if readings(number) else (None, None)  # they are no help with a word
        ratings.append(cell.number(heading, *limits))
    signs = list(dict.fromkeys(unit for unit in units if unit in CURRENCIES))
    for row, unit, rating in zip(rows, units, ratings, strict=True):
        if unit in signs[1:] or ("%" in units and not unit and 0 < rating < 1):
            raise row.error(f"{heading!r} is {row.cells[heading]!r}, but other rows have another unit. Use just one.")
    return ratings


def _out_of_100(ratings: list[float]) -> list[float]:
    """Ratings out of 1, 10 or 20 as points out of 100, in which the bots' errors are measured."""
    if min(ratings) < 0 or not 1e-9 < (top := max(ratings)) <= 20:
        return ratings
    tens = 10.0 ** math.floor(math.log10(100 / top))
    factor = 5 * tens if round(top * tens, 9) <= 20 else tens
    return [round(rating * factor, 9) for rating in ratings]


def _refuse_summaries(rows: list[SheetRow], columns: list[list[float]]) -> None:
    """A spreadsheet's totals or averages would be played as a picture. "Total eclipse" is told by its numbers."""
    suspects = {
        at: function
        for at, row in enumerate(rows)
        for words, function in _SUMMARIES.items()
        if re.search(rf"\b(sub)?({words})s?\b", row.cells["name"], re.IGNORECASE)
    }
    others = [[each for at, each in enumerate(column) if at not in suspects] for column in columns]
    found = [
        at
        for at, function in suspects.items()
        if _ONLY_A_SUMMARY.fullmatch(rows[at].cells["name"])
        or all(rest and _rounds_to(function(rest), column[at]) for rest, column in zip(others, columns, strict=True))
    ]
    if found or all(map(_ends_in_its_summary, columns)):
        row = rows[found[0] if found else -1]
        raise row.error(
            f"{row.cells['name']!r} holds a column's sum, average or the like, so it is no picture. Delete this row."
        )


def _rounds_to(value: float, shown: float) -> bool:
    return any(round(value, places) == shown for places in range(4)) or math.isclose(value, shown)


def _ends_in_its_summary(column: list[float]) -> bool:
    """In any language: the last number is the others' sum, or the only fraction and their mean."""
    *rest, last = column
    if len(set(rest)) < 5:
        return False
    only_fraction = last % 1 != 0 and not any(each % 1 for each in rest)
    return (last != 0 and math.isclose(last, sum(rest))) or (only_fraction and _rounds_to(fmean(rest), last))


def _points(rows: list[SheetRow], scales: dict[str, str], *, stored: bool) -> list[list[float]]:
    """Each scale's ratings, as the deck keeps them."""
    typed = [_ratings(rows, heading) for heading in scales]
    points = list(map(_out_of_100, typed))
    if stored:
        for scale, before, after in zip(scales.values(), typed, points, strict=True):
            if before != after:
                warn(f"Ratings for {scale!r} are taken as points out of 100, as when this game was stored.")
        return typed
    _refuse_summaries(rows, typed)
    _refuse_summaries(rows, points)  # or `game.deck` might be refused when it is passed back
    return points


def read_deck(source: Any) -> Rows:
    """A file's or a list's rows, checked and in the usual spelling. A deck without ratings has None for each."""
    rows, stored = read_rows(source, ("name",), optional=("emoji",)), isinstance(source, ReadDeck)
    if len(rows) > MAX_PICTURES:
        raise rows[MAX_PICTURES].error(f"this is one picture too many. The limit is {MAX_PICTURES:,}.")
    scales = _scales(rows, stored=stored)
    pictures: dict[str, dict[str, Any]] = {}
    for row in rows:
        face = {"name": _tidy(row.text("name")), "emoji": _tidy(row.get("emoji"))}
        for column, most in LONGEST.items():
            if len(face[column]) > most:
                raise row.error(f"{column!r} is longer than the limit of {most} characters.")
        if (key := _as_typed(face["name"])) in pictures:
            raise row.error(f"{face['name']!r} is listed twice. Each picture needs a name of its own.")
        pictures[key] = face | dict.fromkeys(scales.values())
    if any(row.cells.get(heading) for row in rows for heading in scales):
        for scale, points in zip(scales.values(), _points(rows, scales, stored=stored), strict=True):
            for picture, rating in zip(pictures.values(), points, strict=True):
                picture[scale] = int(rating) if rating.is_integer() else rating
    warn_of_columns_left_out(rows, (*LONGEST, *scales, "ratings"))  # the built-in deck says there who rated it
    return list(pictures.values())


@cache
def built_in() -> Rows:
    """The stand-in deck."""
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


MAX_CHALLENGES = 20
PICTURES_EACH = {3: 13, 4: 13, 5: 11, 6: 11, 7: 9, 8: 9}  # by the number of players


class Voting(NamedValue):
    HONEST, TACTICAL = range(2)


class GamutOptions(Options):
    TOPICS: ClassVar = {
        "The deal": "players hand_size",
        "Challenges": "challenge_cards end_without_challenges",
        "The bots' opinions": "disagreement voting",
    }

    players: int = option(4, "Players", "deal", ge=3, le=8)
    hand_size: int | None = option(None, "Pictures dealt to each", "deal", ge=1, le=40)
    challenge_cards: int | None = option(None, "Challenge cards dealt to each", "deal", ge=0, le=MAX_CHALLENGES)
    end_without_challenges: bool = option(
        True, "The game ends with the last Challenge card", "no-challenges-left no-challenges-when"
    )
    disagreement: float = option(10.0, "How far bots' opinions stray, out of 100", "fit-is-opinion", ge=0, le=100)
    voting: Voting = option(Voting.HONEST, "How bots vote", "vote")
    deck: Rows | None = option(None, "Deck", "pictures")

    @property
    def pictures_each(self) -> int:
        return self.hand_size or PICTURES_EACH[self.players]

    @property
    def challenges_each(self) -> int:
        if self.challenge_cards is not None:
            return self.challenge_cards
        return 2 if self.players <= 4 else 1

    @field_validator("deck", mode="before")
    @classmethod
    def _read(cls, source: Any) -> Rows | None:
        if source is None:
            return None
        rows = read_deck(source)
        return None if rows == built_in() and list(rows[0]) == list(built_in()[0]) else rows

    @model_validator(mode="after")
    def _enough_cards(self) -> Self:
        cards = len(self.deck or built_in())
        if self.pictures_each > (most := cards // self.players):
            advice = f"The nearest valid hand_size is {most}." if most else "Add pictures to the deck."
            raise ValueError(f"{cards} pictures are too few for {self.players} hands of {self.pictures_each}. {advice}")
        return self


class GamutPosition(Position):
    hands: list[list[str]]
    scale: str | None = None  # if left out, the mover is about to choose one
    row: list[str] = Field(default_factory=list)  # from the left; if empty, the mover opens
    to_move: int = 0
    challenge_cards: list[int] | None = None
    passes: int = 0
    last_player: int | None = None  # who laid the last card before this turn
    stock: list[str] = Field(default_factory=list)  # top first
    swept: list[str] = Field(default_factory=list)
    taken_back: list[str] = Field(default_factory=list)  # cards in hands that were voted out of this run
    gamut: list[str] = Field(default_factory=list)  # the scales on the Gamut card
    gamut_stock: list[str] = Field(default_factory=list)  # scales to come, top first
    gamut_used: list[str] = Field(default_factory=list)
    # Within a turn
    laid: dict[str, str] = Field(default_factory=dict)  # this turn's cards in the row, by slot
    defendant: int | None = None  # who laid them, once the turn is over
    upheld: list[str] = Field(default_factory=list)  # those that have survived a challenge
    challenged: str | None = None  # the one that is being voted on
    votes: list[str] = Field(default_factory=list)  # those cast so far, clockwise from the challenger's
