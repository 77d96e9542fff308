"""A user's file as bytes, and as text."""

import logging
import os
import re
import stat
from dataclasses import dataclass
from pathlib import Path

from cardlab.basics.errors import BadFile, warn

MAX_BYTES = 20_000_000

AnyPath = str | os.PathLike[str]

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # It calls an empty file undecodable.


@dataclass(frozen=True)
class File:
    """The bytes of a file from the disk or from a browser, and what messages call it."""

    name: str
    data: bytes

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise BadFile(f"{self.name} is larger than the limit of {MAX_BYTES // 1_000_000} MB.")

    def text(self) -> str:
        """With "\\n" for every kind of line end."""
        from bs4 import UnicodeDammit

        # Latin-1 fits any bytes, so the library never goes on to guess.
        found = UnicodeDammit(self.data, user_encodings=["utf-8", "windows-1252", "latin-1"])
        text = found.unicode_markup or ""
        if found.original_encoding == "latin-1" or re.search(r"\A%PDF|[\x00-\x08\x0e-\x19]", text):
            other = "UTF-16 without its byte-order mark" if "\0" in text else "in neither UTF-8 nor Windows-1252"
            raise BadFile(f"{self.name} is not a text file, or is {other}. Save it as plain text in UTF-8.")
        if found.original_encoding == "windows-1252" and (letter := re.search(r"[^\x00-\x7f]", text)):
            warn(f"{self.name} is not UTF-8, so it was read as Windows-1252. If {letter[0]!r} is wrong, save as UTF-8.")
        return re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def as_path(path: AnyPath) -> Path:
    """`path` with `~` expanded."""
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise BadFile(f"Expected the name of a file, not {path!r:.60}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for "~$deck.csv")


def require_regular(file: Path) -> None:
    mode = file.stat().st_mode
    if not stat.S_ISREG(mode):
        raise BadFile(f"{file} is {'a folder, not a file' if stat.S_ISDIR(mode) else 'not an ordinary file'}.")


def read_file(path: AnyPath) -> File:
    file = as_path(path)
    try:
        require_regular(file)
        with file.open("rb") as stream:
            return File(file.name, stream.read(MAX_BYTES + 1))
    except FileNotFoundError:
        raise BadFile(f"There is no file {file}.") from None
    except OSError as error:
        raise BadFile(f"{file} cannot be read: {error.strerror or error}.") from None


def read_text(path: AnyPath) -> str:
    return read_file(path).text()


def decode(data: bytes, name: str) -> str:
    return File(name, data).text()
