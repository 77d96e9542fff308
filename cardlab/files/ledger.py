"""Which files cardlab wrote and nobody has edited since. It replaces no other file, unless told to by name."""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock

from cardlab.basics.errors import BadFile
from cardlab.files.documents import read_document
from cardlab.files.writing import other_names, replacing, write_text

LEDGER = ".cardlab-copies.json"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Ledger:
    """The digest of each file that cardlab wrote in a folder, kept in that folder. Losing it loses no file.

    What another process writes after this ledger is opened is that one's work. Hold `lock` from choosing a name to
    writing the file.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.lock = FileLock(folder / ".cardlab-copies.lock")
        self._ours: dict[str, tuple[str, int]] = {}  # each file's digest, and when it was written
        for name, digest in self._listed().items():
            with suppress(OSError, ValueError):
                self._ours[name] = digest, (folder / name).stat().st_mtime_ns

    def _listed(self) -> dict[str, str]:
        with suppress(BadFile):
            if isinstance(known := read_document(self._folder / LEDGER), dict):
                return known
        return {}

    def _name(self, file: Path) -> str:
        return file.relative_to(self._folder).as_posix()

    def is_free(self, file: Path) -> bool:
        """Whether writing here would lose nobody's work."""
        if not os.path.lexists(file):
            return True
        if self._name(file) not in self._ours or not file.is_file():
            return False
        return (_digest(file.read_bytes()), file.stat().st_mtime_ns) == self._ours[self._name(file)]

    def place_for(self, file: Path, taken: Collection[Path] = ()) -> Path:
        """`file` if it is free, or else the first of a.html's other names that is: a-cardlab.html, a-cardlab-2.html…"""
        if self.is_free(file) and file not in taken:
            return file
        return next(other for other in other_names(file, "cardlab") if self.is_free(other) and other not in taken)

    def write(self, files: Mapping[Path, bytes]) -> None:
        """None takes its place until all are written."""
        with ExitStack() as renames:
            for file, content in files.items():
                renames.enter_context(replacing(file)).write_bytes(content)
        self.record(files)

    def record(self, files: Mapping[Path, bytes]) -> None:
        new = {self._name(file): _digest(content) for file, content in files.items()}
        with suppress(BadFile, OSError), self.lock:
            write_text(self._folder / LEDGER, json.dumps(self._listed() | new, indent=1))
