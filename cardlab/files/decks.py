"""What the games' decks share: how cards are counted, columns that are left out, and a deck named in a file."""

import os
import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, TypeVar

from cardlab.basics.english import listed
from cardlab.basics.errors import BadFile, BadValue, plain, warn
from cardlab.files.reading import as_path
from cardlab.files.sheets import SheetRow, headings

_COUNT = re.compile(r"(card|(no\.?|number|#)of)?(copies|count|qty\.?|quantity|amount|howmany)|(no\.?|number|#)ofcards")
_PERHAPS_COUNT = re.compile(r"n|x|#|no\.?|num|number|cards|copy|total|freq(uency)?|.*(copies|qty|quantity).*")
_NO_COUNT = re.compile(r"points?|scores?|values?|id|years?")

Card = TypeVar("Card")


def _could_count(rows: Sequence[SheetRow], heading: str) -> bool:
    """Whether a column holds mostly whole numbers, and does not just number the rows."""
    cells = [cell for row in rows if (cell := row.cells.get(heading))]
    numbers = [int(found[1]) for cell in cells if (found := re.fullmatch(r"[x×]? ?(\d{1,3})([.,]0+)? ?[x×]?", cell))]
    return 2 * len(numbers) > len(cells) and numbers != list(range(numbers[0], numbers[0] + len(rows)))


def count_column(rows: Sequence[SheetRow], used: Collection[str]) -> str | None:
    """The heading of the column that says how many there are of each card. Without one, a row is one card."""
    others, source = [each for each in headings(rows) if each not in used], rows[0].source
    if "copies" in others:
        return "copies"
    counts = [each for each in others if _COUNT.fullmatch(plain(each))]
    if len(counts) > 1:
        named = listed(repr(each[:60]) for each in counts[:3])
        raise BadFile(f"{source}: {named} could each be the count. Head just one column 'copies'.")
    if counts:
        return counts[0]
    for heading in others:
        if not _NO_COUNT.fullmatch(plain(heading)) and _could_count(rows, heading):
            serial = len({row.cells.get(heading) for row in rows}) == len(rows) > 4  # counts repeat
            if _PERHAPS_COUNT.fullmatch(plain(heading)) and not serial:
                warn(f"{source}: the column {heading[:60]!r} was read as the count. Head it 'copies' to be sure.")
                return heading
            raise BadFile(
                f"{source}: is the column {heading[:60]!r} the count of each card? If so, head it 'copies'. "
                "If each row is one card, delete that column."
            )
    return None


def count_cards(rows: Sequence[SheetRow], cards: Sequence[Card], count: str | None, most: int) -> Counter[Card]:
    """The copies of each row's card, by the column `count`, in a deck that may have `most` cards."""
    copies: Counter[Card] = Counter()
    for row, card in zip(rows, cards, strict=True):
        copies[card] += row.whole(count, 0, most) if count else 1
        if copies.total() > most:
            raise row.error(f"the deck now has {copies.total()} cards. The limit is {most}.")
    return copies


def warn_of_columns_left_out(rows: Sequence[SheetRow], used: Collection[str | None]) -> None:
    """Name the columns that were not `used`. A None among those is a count that was not found."""
    if others := [repr(each[:60]) for each in headings(rows) if each not in used]:
        named = listed([*others[:10], f"{len(others) - 10} more"] if len(others) > 10 else others)
        which = f"the column {named} was" if len(others) == 1 else f"the columns {named} were"
        counted = " No column is headed 'copies', so each row is one card." if None in used else ""
        warn(f"{rows[0].source}: {which} left out.{counted}")


def deck_in_document(source: Any, folder: Path | None, what: str = "deck") -> Any:
    """Rows in a study or a lesson: a file's name, rows as mappings, or rows as lists under a header.

    `folder` holds the document, if that is a file. Somebody else may have written it, so it reaches out only aloud.
    """
    if isinstance(source, str) and folder is not None:
        file = folder / as_path(source)
        if not Path(os.path.realpath(file)).is_relative_to(os.path.realpath(folder)):
            warn(
                f"The {what} {source!r} is outside the folder of the file that names it. Check that you mean to use it."
            )
        return file
    if isinstance(source, list) and source and all(isinstance(row, list) for row in source):
        header, *rows = source
        for number, row in enumerate(rows, 1):
            if len(row) != len(header):
                raise BadValue(f"{what}, row {number}: there are {len(row)} values, but the header has {len(header)}.")
        return [dict(zip(map(str, header), row, strict=True)) for row in rows]
    return source
