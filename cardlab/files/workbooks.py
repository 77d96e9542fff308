"""The cells of a workbook, as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import reduce
from xml.etree import ElementTree

from cardlab.basics.errors import BadFile
from cardlab.files.reading import MAX_BYTES, File

MAX_UNPACKED = 5 * MAX_BYTES
MAX_CELLS = 5_000_000  # A sheet is held as a full rectangle, so one stray cell could fill the memory.
MERGED = "part of the merged cells "  # and their range: the text of a cell that the one above it covers

# The library tells of none of these: it reads an error as a blank, or fails on it.
_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")
_FILLED = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Z]{1,9})(\d{1,10})["'][^<>]*(?<!/)>""")
_MERGE = re.compile(rb"""mergeCell\s+ref=["'](([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7}))["']""")


def is_workbook(file: File) -> bool:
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
            mended.writestr(name, _ERROR.sub(rb"\1str", archive.read(name)))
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


def read_sheets(file: File) -> Iterator[tuple[str, list[list[str]]]]:
    """Each visible sheet's name and rows. A formula gives the value, or the error, that was saved with it."""
    import fastexcel

    try:
        data, room = _errors_as_text(file), MAX_CELLS
        book = fastexcel.read_excel(data.getvalue())
        for name, xml in _visible_sheets(zipfile.ZipFile(data)):
            column, height = _far_corner(xml)
            if (room := room - _column(column) * height) < 0:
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
