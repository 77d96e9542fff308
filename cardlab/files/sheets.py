"""The one reader and writer of rows: CSV as people and spreadsheets save it, a workbook, or mappings from Python."""

import csv
import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain, islice, zip_longest
from numbers import Number
from xml.etree import ElementTree

from cardlab.basics.english import listed
from cardlab.basics.errors import BadFile, BadValue, close_match, plain, warn
from cardlab.basics.validation import read_number
from cardlab.files.reading import MAX_BYTES, AnyPath, File, read_file
from cardlab.files.writing import write_keeping_old

MAX_ROWS = 5000
MAX_COLUMNS = 500
_TITLE_ROWS = 100  # How many filled rows are searched for the header.
FORMULA = re.compile(r"'*\s*[=+\-@]")  # the start of text that a spreadsheet would run
_ERROR = re.compile(r"#N/A|#NAME\?|#(VALUE|REF|DIV/0|NUM|NULL|SPILL|CALC|FIELD|BLOCKED|UNKNOWN|ERROR)!|Err:\d{3}")

_Record = tuple[int, list[str] | None]  # A row's number and its cells; None if its quotes are broken.


@dataclass(frozen=True)
class SheetRow:
    """One row. `cells` has the wanted columns under their proper names, and the others as headed."""

    where: str
    cells: dict[str, str]
    point_may_group: bool = field(default=False, repr=False, compare=False)  # Can 1.234 be 1234?
    faults: dict[str, str] = field(default_factory=dict, repr=False, compare=False)  # why a cell cannot be used
    numbers: Collection[str] = field(default=(), repr=False, compare=False)  # columns that Python gave as numbers

    @property
    def source(self) -> str:
        """The file, or the sheet in it."""
        return self.where.rpartition(", row ")[0]

    def error(self, cause: str) -> BadFile:
        """A refusal that names this row."""
        return BadFile(f"{self.where}: {cause}")

    def get(self, column: str) -> str:
        """A cell that may be empty or missing. A spreadsheet's error or a merged cell is refused."""
        if column in self.faults:
            raise self.error(f"{column!r} {self.faults[column]}")
        return self.cells.get(column, "")

    def text(self, column: str) -> str:
        """A cell that must be filled."""
        if not (text := self.get(column)):
            raise self.error(f"{column!r} is empty.")
        return text

    def number(self, column: str, low: float | None, high: float | None, *, whole: bool = False) -> float:
        """A cell as a number within limits."""
        try:
            text, name = self.text(column), repr(column)
            return float(read_number(name, text, low, high, whole=whole, point_may_group=self.point_may_group))
        except BadValue as error:
            raise self.error(str(error)) from None

    def whole(self, column: str, low: int, high: int) -> int:
        """A cell as a whole number within limits."""
        return int(self.number(column, low, high, whole=True))


def headings(rows: Iterable[SheetRow]) -> list[str]:
    """Every heading that any of the rows has, in order."""
    return list(dict.fromkeys(heading for row in rows for heading in row.cells))


def read_rows(
    source: AnyPath | File | Iterable[Mapping[str, object]],
    columns: Sequence[str],
    *,
    optional: Sequence[str] = (),
    usual: Sequence[str] = (),
    what: str = "deck",
) -> list[SheetRow]:
    """The filled rows of a file, or of a list of mappings, that has all of `columns`.

    The `usual` headings only help to find the header: the caller works out what they mean.
    """
    if isinstance(source, str | os.PathLike | File):
        file = source if isinstance(source, File) else read_file(source)
        name, rows = file.name, _file_rows(file, columns, optional, usual, what)
    elif hasattr(source, "columns"):
        raise BadFile(f"A {what} is a list of rows, not a frame. From Polars, pass frame.to_dicts().")
    elif isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
        name = what
        rows = _mapping_rows(name, source, columns, optional)
    else:
        raise BadFile(f"A {what} is the name of a CSV or .xlsx file, or a list of rows, not {source!r:.60}.")
    found = list(islice(rows, MAX_ROWS + 1))
    if not found:
        raise BadFile(f"{name} has no rows.")
    if len(found) > MAX_ROWS:
        raise BadFile(f"{name} has more than the limit of {MAX_ROWS:,} rows.")
    return found


# From text or mappings to rows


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
    others = [name for name in names if name and plain(name) not in wanted]
    for name in (name for name in wanted.values() if name not in names):
        # A misspelt optional column would otherwise be left out.
        if near := close_match(name, others, 0.75 if name in columns else 0.85):
            raise BadFile(f"{where}: there is no column {name!r}. The nearest is {near!r}.")
        if name in columns:  # Nothing is quoted, since the file may be no deck at all.
            raise BadFile(
                f"{where}: there is no column {name!r}. A deck's headings include {listed(map(repr, columns))}."
            )
    return names


def _cells(names: list[str], values: list[str]) -> dict[str, str]:
    pairs = enumerate(zip_longest(names, values, fillvalue=""), 1)
    return {name or f"(column {number})": value for number, (name, value) in pairs if name or value}


def _mapping_rows(
    name: str, source: Iterable[object], columns: Sequence[str], optional: Sequence[str]
) -> Iterator[SheetRow]:
    for number, item in enumerate(source, 1):
        where = f"{name}, row {number}"
        if not isinstance(item, Mapping):
            raise BadFile(f"{where}: a row is a dict with the keys {', '.join(columns)}, not {item!r:.60}.")
        for key, value in item.items():
            if not isinstance(value, str | Number | None) or (isinstance(value, int) and abs(value) > 1e300):
                raise BadFile(f"{where}: {key!r} must be one piece of text or a number of ordinary size.")
        values = ["" if each is None or each != each else _trim(str(each)) for each in item.values()]  # or NaN
        if any(values):
            names = _names(where, [_trim(str(key)) for key in item], columns, optional)
            numbers = {name for name, value in zip(names, item.values(), strict=True) if isinstance(value, Number)}
            yield SheetRow(where, _cells(names, values), numbers=numbers)


def _split(text: str, separator: str) -> Iterator[list[str] | None]:
    text = re.sub(rf'"[ \xa0]+(?={re.escape(separator)}|\n|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield None


def _records(rows: Iterable[list[str] | None]) -> Iterator[_Record]:
    """The filled rows, numbered as a spreadsheet does."""
    for number, cells in enumerate(rows, 1):
        while cells and not _trim(cells[-1]):
            cells.pop()
        if cells is None:
            yield number, None
        elif cells:
            trimmed = (unicodedata.normalize("NFC", _trim(cell)) for cell in cells[: MAX_COLUMNS + 1])
            yield number, [cell.removeprefix("'") if FORMULA.match(cell) else cell for cell in trimmed]


def _layouts(file: File) -> Iterator[tuple[str, str, Iterator[_Record]]]:
    """The ways to take a file as rows, each with its name and separator: every sheet, or every separator."""
    if _is_workbook(file):
        yield from ((f"{file.name}, sheet {name}", "", _records(rows)) for name, rows in _read_sheets(file))
        return
    text, separators = file.text(), ",;\t|"
    if hint := re.match(r'(?i)"?sep=([^"\n])"?[,;\t ]*\n', text):  # A spreadsheet does not show this line.
        separators, text = hint[1].strip(" ") + separators, text[hint.end() :]
    yield from ((file.name, separator, _records(_split(text, separator))) for separator in separators)


def _fault(cell: str) -> str:
    if cell.startswith(MERGED):
        return f"is {cell[:60]}. Unmerge them, and give each row its own value."
    return f"holds the spreadsheet's error {cell}. Type its value instead." if _ERROR.fullmatch(cell) else ""


def _file_rows(
    file: File, columns: Sequence[str], optional: Sequence[str], usual: Sequence[str], what: str
) -> Iterator[SheetRow]:
    """The header is the first row that has the most of the wanted headings."""
    required, wanted = set(map(plain, columns)), set(map(plain, (*columns, *optional, *usual)))
    candidates = []
    for name, separator, rest in _layouts(file):
        top = list(islice(rest, _TITLE_ROWS))
        for at, (number, cells) in enumerate(top):
            if cells:
                headings = set(map(plain, cells))
                likeness = len(headings & required), len(headings & wanted), len(cells) > 1, -number
                candidates.append((likeness, name, separator, number, cells, chain(top[at + 1 :], rest)))
    if not candidates:
        raise BadFile(f"{file.name} is empty, or has no header row.")
    _, name, separator, start, header, records = max(candidates, key=lambda each: each[0])
    names = _names(f"{name}, row {start}", header, columns, optional)
    if any(other != name and likeness[0] == len(required) and likeness[1] for likeness, other, *_ in candidates):
        warn(f"{name} was read. Another sheet looks like a {what} too, and was left out.")
    for number, cells in records:
        where = f"{name}, row {number}"
        if cells is None:
            raise BadFile(f'{where}: a quote (") is out of place or never closed, or a cell is far too long.')
        if separator and len(cells) > len(names):
            advice = f"Give every column a heading, and put quotes round a cell that holds {separator!r}."
            raise BadFile(f"{where}: there are {len(cells)} cells, but the header has {len(names)}. {advice}")
        if cells != header:
            named = _cells(names, cells)
            faults = {column: fault for column, cell in named.items() if (fault := _fault(cell))}
            yield SheetRow(where, named, point_may_group=separator not in (",", ""), faults=faults)


# Workbooks

MAX_UNPACKED = 5 * MAX_BYTES
MAX_CELLS = 5_000_000  # A sheet is held as a full rectangle, so one stray cell could fill the memory.
MERGED = "part of the merged cells "  # and their range: the text of a cell that the one above it covers

# The library tells of none of these: it reads an error as a blank, or fails on it.
_ERROR_TAG = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")
_FILLED = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Z]{1,9})(\d{1,10})["'][^<>]*(?<!/)>""")
_MERGE = re.compile(rb"""mergeCell\s+ref=["'](([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7}))["']""")


def _is_workbook(file: File) -> bool:
    return file.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def _column(letters: bytes) -> int:
    """Column A is 1."""
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)


def _errors_as_text(file: File) -> io.BytesIO:
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive, zipfile.ZipFile(copy, "w") as mended:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise BadFile(f"{file.name} unpacks to more than the limit of {MAX_UNPACKED // 1_000_000} MB.")
        for name in dict.fromkeys(archive.namelist()):
            mended.writestr(name, _ERROR_TAG.sub(rb"\1str", archive.read(name)))
    return copy


def _visible_sheets(archive: zipfile.ZipFile) -> Iterator[tuple[str, bytes]]:
    """Each one's name and XML."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.attrib["Target"].removeprefix("/").removeprefix("xl/") for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        part = parts.get(next((value for key, value in sheet.items() if key.endswith("}id")), None), "")
        if sheet.get("state", "visible") == "visible" and not part.startswith("chartsheets/"):
            yield sheet.attrib["name"], archive.read(f"xl/{part}")


def _far_corner(xml: bytes) -> tuple[bytes, int]:
    """The last column and the last row that hold anything."""
    last_rows = {cell[1]: int(cell[2]) for cell in _FILLED.finditer(xml)}
    return max(last_rows, key=_column, default=b""), max(last_rows.values(), default=0)


def _mark_merged(rows: list[list[str]], xml: bytes, first_column: int) -> None:
    for span, letters, top, bottom in _MERGE.findall(xml):
        at, covered = _column(letters) - 1 - first_column, rows[int(top) - 1 : int(bottom)]
        if covered and 0 <= at < len(covered[0]) and covered[0][at]:
            for row in filter(None, covered[1:]):
                row[at] = MERGED + span.decode()


def _read_sheets(file: File) -> Iterator[tuple[str, list[list[str]]]]:
    """Each visible sheet's name and rows. A formula gives the value, or the error, that was saved with it."""
    import fastexcel

    try:
        data, cells_left = _errors_as_text(file), MAX_CELLS
        book = fastexcel.read_excel(data.getvalue())
        for name, xml in _visible_sheets(zipfile.ZipFile(data)):
            column, height = _far_corner(xml)
            if (cells_left := cells_left - _column(column) * height) < 0:
                raise BadFile(
                    f"{file.name}, sheet {name} reaches column {column.decode()} and row {height:,}, which is past "
                    f"the limit of {MAX_CELLS:,} cells. Delete any stray cell, or save just your sheet as CSV."
                )
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.width:
                rows = [list(row) if any(row) else [] for row in sheet.to_polars().fill_null("").iter_rows()]
                _mark_merged(rows, xml, sheet.available_columns()[0].absolute_index)
                yield name, rows
    except (zipfile.BadZipFile, zlib.error, RuntimeError, KeyError, ElementTree.ParseError, fastexcel.FastExcelError):
        advice = "It may be damaged, locked or of an old kind. Save it as .xlsx or CSV."
        raise BadFile(f"{file.name} cannot be read as a workbook. {advice}") from None


# Writing


def csv_text(rows: Sequence[Mapping[str, object]]) -> str:
    """CSV for Excel. Text that it would run as a formula gets a leading apostrophe."""
    header = list(dict.fromkeys(name for row in rows for name in row))
    lines: list[Sequence[object]] = [header, *([row.get(name) for name in header] for row in rows)]
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in cells] for cells in lines
    )
    return "\ufeff" + text.getvalue()


def write_rows(path: AnyPath, rows: Sequence[Mapping[str, object]]) -> None:
    """Write rows as CSV. Another file of that name is kept beside it."""
    write_keeping_old(path, csv_text(rows))
