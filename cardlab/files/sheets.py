"""The one reader and writer of rows: CSV as people and spreadsheets save it, or mappings from Python."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from numbers import Number

from cardlab.engine.errors import BadFile, plain
from cardlab.files.reading import AnyPath, as_path, read_text
from cardlab.files.writing import write_text

MAX_ROWS = 5000
MAX_COLUMNS = 500
_TITLE_ROWS = 100  # How many filled rows are searched for the header.
_FORMULA = re.compile(r"'*\s*[=+\-@]")

_Record = tuple[int, list[str] | None]  # A row's number and its cells; None if its quotes are broken.


@dataclass(frozen=True)
class Row:
    """One row. `cells` has every column, and "" for an optional one that is absent."""

    where: str
    cells: dict[str, str]
    _point_may_group: bool = field(default=False, repr=False, compare=False)  # Can 1.234 be 1234?

    def error(self, cause: str) -> BadFile:
        return BadFile(f"{self.where}: {cause}")

    def text(self, column: str) -> str:
        if not (text := self.cells.get(column)):
            raise self.error(f"{column!r} is empty.")
        return text

    def number(self, column: str, low: float, high: float) -> float:
        return self._number(column, low, high, whole=False)

    def whole(self, column: str, low: int, high: int) -> int:
        return int(self._number(column, low, high, whole=True))

    def _number(self, column: str, low: float, high: float, *, whole: bool) -> float:
        text = self.text(column)
        digits, readings = text.replace("−", "-"), set()
        if re.fullmatch(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?", digits):
            readings.add(float(digits.replace(",", ".")))
        grouped = re.fullmatch(r"([+-]?[1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits)
        if grouped and (grouped[2] != "." or self._point_may_group or not readings):
            readings.add(float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
        fits = sorted(x for x in readings if low <= x <= high and abs(x) < 1e300 and not (whole and x % 1))
        if not fits:
            kind = "a whole number" if whole else "a number"
            raise self.error(f"{column!r} must be {kind} from {low} to {high}, not {text[:60]!r}.")
        if len(fits) > 1:
            small, large = sorted(fits, key=abs)
            raise self.error(f"{column!r} is {text!r}, which is ambiguous. Write {small:.4f} or {large:.0f}.")
        return fits[0]


def read_rows(
    source: AnyPath | Iterable[Mapping[str, object]], columns: Sequence[str], *, optional: Sequence[str] = ()
) -> list[Row]:
    """The filled rows of a CSV file, or of a list of mappings, that has all of `columns`."""
    if isinstance(source, str | os.PathLike):
        name = as_path(source).name
        rows = _file_rows(name, read_text(source), columns, optional)
    elif hasattr(source, "columns"):
        raise BadFile("A deck is a list of rows, not a frame. From Polars, pass frame.to_dicts().")
    elif isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
        name = "deck"
        rows = _mapping_rows(name, source, columns, optional)
    else:
        raise BadFile(f"A deck is the name of a CSV file or a list of rows, not {source!r:.60}.")
    found = list(islice(rows, MAX_ROWS + 1))
    if not found:
        raise BadFile(f"{name} has no rows.")
    if len(found) > MAX_ROWS:
        raise BadFile(f"{name} has more than the limit of {MAX_ROWS:,} rows.")
    return found


def _trim(cell: str) -> str:
    return re.sub(r"[\xa0\u202f\u2009]", " ", re.sub(r"[\u200b\ufeff]", "", cell)).strip()


def _names(where: str, header: list[str], columns: Sequence[str], optional: Sequence[str]) -> list[str]:
    """The key in `Row.cells` for each cell of the header."""
    if len(header) > MAX_COLUMNS:
        raise BadFile(f"{where}: there are more than the limit of {MAX_COLUMNS} columns.")
    wanted = {plain(name): name for name in (*columns, *optional)}
    names: list[str] = []
    for cell in header:
        name = wanted.get(plain(cell), cell)
        if name and name in names:
            if plain(name) in wanted:
                raise BadFile(f"{where}: the column {name!r} appears twice.")
            name = f"{name} (column {len(names) + 1})"
        names.append(name)
    others = {plain(name)[:60]: name for name in names if name and plain(name) not in wanted}
    for key, name in wanted.items():
        if name in names:
            continue
        # A misspelt optional column would otherwise be dropped in silence.
        if near := get_close_matches(key, others, n=1, cutoff=0 if name in columns else 0.85):
            raise BadFile(f"{where}: there is no column {name!r}. The nearest is {others[near[0]][:60]!r}.")
        if name in columns:
            raise BadFile(f"{where}: there is no column {name!r}.")
    return names


def _cells(names: list[str], values: list[str], optional: Sequence[str]) -> dict[str, str]:
    cells = {name: values[at] if at < len(values) else "" for at, name in enumerate(names) if name}
    return cells | {name: "" for name in optional if name not in cells}


def _mapping_rows(
    name: str, source: Iterable[object], columns: Sequence[str], optional: Sequence[str]
) -> Iterator[Row]:
    for number, item in enumerate(source, 1):
        where = f"{name}, row {number}"
        if not isinstance(item, Mapping):
            raise BadFile(f"{where}: a row is a dict with the keys {', '.join(columns)}, not {item!r:.60}.")
        for key, value in item.items():
            if not isinstance(value, str | Number | None) or (isinstance(value, int) and abs(value) > 1e300):
                raise BadFile(f"{where}: {key!r} must be one piece of text or a number of ordinary size.")
        values = ["" if value is None else _trim(str(value)) for value in item.values()]
        if any(values):
            names = _names(where, [_trim(str(key)) for key in item], columns, optional)
            yield Row(where, _cells(names, values, optional))


def _records(text: str, separator: str) -> Iterator[_Record]:
    """The filled rows, numbered as a spreadsheet does."""
    text = re.sub(rf'"[ \xa0]+(?={re.escape(separator)}|\n|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    for number in range(1, len(text) + 1):
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield number, None
            continue
        while cells and not _trim(cells[-1]):
            cells.pop()
        if cells:
            trimmed = map(_trim, cells[: MAX_COLUMNS + 1])
            yield number, [cell.removeprefix("'") if _FORMULA.match(cell) else cell for cell in trimmed]


def _file_rows(name: str, text: str, columns: Sequence[str], optional: Sequence[str]) -> Iterator[Row]:
    separators = ",;\t|"
    if hint := re.match(r'(?i)"?sep=([^"\n])"?[,;\t ]*\n', text):  # A spreadsheet does not show this line.
        separators, text = hint[1].strip(" ") + separators, text[hint.end() :]
    required, wanted = set(map(plain, columns)), set(map(plain, (*columns, *optional)))

    def likeness(header: list[str]) -> tuple[int, int, bool]:
        cells = set(map(plain, header))
        return len(cells & required), len(cells & wanted), len(header) > 1

    candidates = [
        (separator, number, cells)
        for separator in separators
        for number, cells in islice(_records(text, separator), _TITLE_ROWS)
        if cells
    ]
    if not candidates:
        raise BadFile(f"{name} {'has no header row' if text.strip() else 'is empty'}.")
    separator, start, header = max(candidates, key=lambda each: (likeness(each[2]), -each[1]))
    names = _names(f"{name}, row {start}", header, columns, optional)
    for number, cells in _records(text, separator):
        if number <= start or cells == header:
            continue
        row = Row(f"{name}, row {number}", _cells(names, cells or [], optional), separator != ",")
        if cells is None:
            raise row.error('a quote (") is out of place or never closed, or a cell is far too long.')
        if len(cells) > len(names):
            advice = f"Give every column a heading, and put quotes round a cell that holds {separator!r}."
            raise row.error(f"there are {len(cells)} cells, but the header has {len(names)}. {advice}")
        yield row


def write_rows(path: AnyPath, rows: Sequence[Mapping[str, object]]) -> None:
    """Write a CSV file for Excel. Text that it would run as a formula gets a leading apostrophe."""
    header = list(dict.fromkeys(name for row in rows for name in row))
    lines: list[Sequence[object]] = [header, *([row.get(name) for name in header] for row in rows)]
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells] for cells in lines
    )
    write_text(path, "\ufeff" + text.getvalue())
