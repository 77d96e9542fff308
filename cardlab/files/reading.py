"""A user's file as bytes, as text, and as a JSON or YAML document, within limits."""

import base64
import json
import logging
import math
import os
import re
import stat
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardlab.basics.errors import BadFile, BadValue, warn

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
        text, encoding = _decoded(self.data)
        if encoding == "latin-1" or re.search(r"\A%PDF|[\x00-\x08\x0e-\x19]", text):
            other = "UTF-16 without its byte-order mark" if "\0" in text else "in neither UTF-8 nor Windows-1252"
            raise BadFile(f"{self.name} is not a text file, or is {other}. Save it as plain text in UTF-8.")
        if encoding == "windows-1252" and (letter := re.search(r"[^\x00-\x7f]", text)):
            warn(f"{self.name} is not UTF-8, so it was read as Windows-1252. If {letter[0]!r} is wrong, save as UTF-8.")
        return re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def _decoded(data: bytes) -> tuple[str, str | None]:
    """The text, and its encoding."""
    try:
        return data.decode(), "utf-8"
    except UnicodeDecodeError:
        from bs4 import UnicodeDammit  # slow to import in the course file, which reads a deck as it starts

        # Latin-1 fits any bytes, so the library never goes on to guess.
        found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
        return found.unicode_markup or "", found.original_encoding


def as_path(path: AnyPath) -> Path:
    """`path` with `~` expanded."""
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise BadFile(f"Expected the name of a file, not {path!r:.60}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for "~$deck.csv")


def require_regular(file: Path) -> None:
    """Refuse a folder, a pipe or a device."""
    mode = file.stat().st_mode
    if not stat.S_ISREG(mode):
        raise BadFile(f"{file} is {'a folder, not a file' if stat.S_ISDIR(mode) else 'not an ordinary file'}.")


def read_file(path: AnyPath) -> File:
    """A file from the disk, or `BadFile` with the reason."""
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
    """The text of a file on the disk."""
    return read_file(path).text()


def uploaded(value: Mapping[str, str]) -> File:
    """The file that an `upload` control has sent."""
    return File(value["name"], base64.b64decode(value["base64"]))


# Documents

MAX_DEPTH = 20
MAX_JSON_VALUES = 2_000_000  # a saved game may have a million steps
MAX_DIGITS = 40
TOO_DEEP = f"this is nested more than {MAX_DEPTH} levels deep."
CUT_OFF = "the file is cut off, or a quote or bracket is never closed."


def read_document(path: AnyPath, keys: Collection[str] = ()) -> Any:
    """A .json file as JSON, and any other as YAML that may have `keys` at the top."""
    file = read_file(path)
    if file.name.lower().endswith(".json"):
        return parse_json(file.text(), file.name)
    from cardlab.files.typed_yaml import parse_yaml  # the course file has no YAML library

    return parse_yaml(file.text(), file.name, keys)


def refuse_newer(document: object, newest: int) -> None:
    """Refuse a later cardlab's file. Call this before its keys are checked, as it may have others."""
    if isinstance(document, Mapping) and type(found := document.get("format")) is int and found > newest:
        raise BadValue(f"It has format {found}, from a newer cardlab. This one reads up to {newest}.")


def parse_json(text: str, name: str) -> Any:
    """JSON within the limits. `name` is what messages call it."""

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(entries := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise BadFile(f"{name}: the key {key[:60]!r} appears twice.")
        return entries

    def number(digits: str) -> float:
        if len(digits) > MAX_DIGITS or not math.isfinite(float(digits)):
            raise BadFile(f"{name}: {digits[:12]!r} is too large, or is not a number.")
        return int(digits) if digits.lstrip("-").isdecimal() else float(digits)

    if not text.strip():
        raise BadFile(f"{name} is empty.")
    try:
        document = json.loads(
            text, object_pairs_hook=mapping, parse_int=number, parse_float=number, parse_constant=number
        )
    except RecursionError:
        raise BadFile(f"{name}: {TOO_DEEP}") from None
    except json.JSONDecodeError as error:
        cut_off = text.lstrip()[0] in "[{" and text.rstrip()[-1] not in "]}"
        cause = CUT_OFF if cut_off else "this is not JSON. Check the commas, double quotes and brackets."
        raise BadFile(f"{name}, line {error.lineno}: {cause}") from None
    return within_limits(document, name, MAX_JSON_VALUES)


def within_limits(document: Any, name: str, most_values: int) -> Any:
    """The document, unless it is too deep or too large. A part counts each time that it occurs."""
    level, values = [document], 0
    for _ in range(MAX_DEPTH + 1):
        if not (nests := [each for each in level if isinstance(each, list | dict)]):
            return document
        if (values := values + sum(map(len, nests))) > most_values:
            raise BadFile(f"{name}: the file holds more than {most_values:,} values.")
        level = [value for nest in nests for value in (nest.values() if isinstance(nest, dict) else nest)]
    raise BadFile(f"{name}: {TOO_DEEP}")
