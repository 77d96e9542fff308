"""Which files cardlab wrote and nobody has edited since. It replaces no other file, unless told to by name."""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from cardlab.basics.errors import BadFile
from cardlab.files.documents import read_document
from cardlab.files.writing import other_names, replacing, write_text

LEDGER = ".cardlab-copies.json"


class Ledger:
    """The digest of each file that cardlab wrote in a folder, kept in that folder. Losing it loses no file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._digests: dict[str, str] = {}
        with suppress(BadFile):
            if isinstance(known := read_document(folder / LEDGER), dict):
                self._digests = known

    def _name(self, file: Path) -> str:
        return file.relative_to(self._folder).as_posix()

    def is_free(self, file: Path) -> bool:
        """Whether writing here would lose nobody's work."""
        if not os.path.lexists(file):
            return True
        if self._name(file) not in self._digests or not file.is_file():
            return False
        return hashlib.sha256(file.read_bytes()).hexdigest() == self._digests[self._name(file)]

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
        self._digests |= {self._name(file): hashlib.sha256(content).hexdigest() for file, content in files.items()}
        with suppress(BadFile):
            write_text(self._folder / LEDGER, json.dumps(self._digests, indent=1))
