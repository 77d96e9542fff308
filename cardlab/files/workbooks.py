"""The cells of a workbook, as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from cardlab.basics.errors import BadFile
from cardlab.files.reading import MAX_BYTES, File

MAX_UNPACKED = 5 * MAX_BYTES
# A sheet is held as a full rectangle, so one stray cell past column ZZ or row 99,999 could fill the memory.
_FAR_CELL = re.compile(rb"""<(?:\w+:)?c r=["'](?:[A-Z]{3}\d+|[A-Z]+\d{6,})["'][^>]*(?<!/)>""")


def is_workbook(file: File) -> bool:
    return file.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheets(file: File) -> Iterator[tuple[str, list[list[str]]]]:
    """Each visible sheet's name and rows. A formula gives the value that was saved with it."""
    import fastexcel

    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise BadFile(f"{file.name} unpacks to more than the limit of {MAX_UNPACKED // 1_000_000} MB.")
            if any(_FAR_CELL.search(archive.read(part)) for part in archive.infolist()):
                raise BadFile(f"{file.name} has a cell past column ZZ or row 99,999. Delete it.")
        book = fastexcel.read_excel(file.data)
        for name in book.sheet_names:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.visible == "visible" and sheet.width:
                yield name, [[cell or "" for cell in row] for row in sheet.to_polars().iter_rows()]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, fastexcel.FastExcelError):
        advice = "It may be damaged, locked or of an old kind. Save it as .xlsx or CSV."
        raise BadFile(f"{file.name} cannot be read as a workbook. {advice}") from None
