"""A user's file as text."""

import codecs
import os
import re
import stat
from pathlib import Path

from cardlab.engine.errors import BadFile

MAX_BYTES = 20_000_000

AnyPath = str | os.PathLike[str]

_MARKS = {  # UTF-32's mark begins with UTF-16's, so it comes first.
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "UTF-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "UTF-16",
    (codecs.BOM_UTF8,): "UTF-8",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def as_path(path: AnyPath) -> Path:
    """`path` with `~` expanded."""
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise BadFile(f"Expected the name of a file, not {path!r:.60}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for "~$deck.csv")


def read_text(path: AnyPath) -> str:
    """A text file in UTF-8, UTF-16 or Windows-1252, with "\\n" for every kind of line end."""
    file = as_path(path)
    try:
        require_regular(file)
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise BadFile(f"There is no file {file}.") from None
    except OSError as error:
        raise BadFile(f"{file} cannot be read: {error.strerror or error}.") from None
    return decode(data, file.name)


def decode(data: bytes, name: str) -> str:
    """A file's bytes as text. `name` is what messages call it."""
    if len(data) > MAX_BYTES:
        raise BadFile(f"{name} is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    if data.startswith(_WORKBOOKS):
        raise BadFile(f"{name} is a workbook or an archive, not text. Save it as CSV or plain text.")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding, "replace" if encoding == "cp1252" else "strict")
    except UnicodeDecodeError:
        raise BadFile(f"{name} is cut off, damaged or not all in {encoding}. Save it as UTF-8.") from None
    if text.startswith("%PDF") or re.search(r"[\x00-\x08\x0e-\x19]", text):
        raise BadFile(f"{name} is not a text file. Save it as CSV or plain text.")
    return re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def require_regular(file: Path) -> None:
    mode = file.stat().st_mode
    if not stat.S_ISREG(mode):
        raise BadFile(f"{file} is {'a folder, not a file' if stat.S_ISDIR(mode) else 'not an ordinary file'}.")


def _encoding(data: bytes) -> str:
    for marks, encoding in _MARKS.items():
        if data.startswith(marks):
            return encoding
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 20:  # In UTF-16, every other byte of a digit or a comma is zero.
        return "UTF-16-LE" if odd > even else "UTF-16-BE"
    # Windows-1252 accepts anything, so it must not be given UTF-8 with a few bad bytes.
    text = data.decode("utf-8", "ignore")
    bad_bytes, accents = len(data) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    return "cp1252" if bad_bytes > accents else "UTF-8"
