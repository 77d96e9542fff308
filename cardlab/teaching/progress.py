"""What a learner has solved and missed. It is kept in a file; or, where there is no disk of their own, in the browser.

Another tab or widget may have written since this one last looked, so its changes are merged in before each write.
"""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardlab.basics.errors import BadFile
from cardlab.files.reading import parse_json, read_document
from cardlab.files.writing import write_text

FORMAT = 1
PARTS = ("solved", "tried", "missed")


def stored(text: str | None) -> dict[str, Any]:
    """What a browser kept. It is not worth an error: whatever cannot be read counts as nothing."""
    with suppress(BadFile):
        return _mapping(parse_json(text or "", "progress"))
    return {}


def _mapping(content: Any) -> dict[str, Any]:
    return content if isinstance(content, dict) else {}


def _file() -> Path:
    import platformdirs

    return Path(os.environ.get("CARDLAB_DATA") or platformdirs.user_data_dir("cardlab")) / "progress.json"


def _on_disk() -> dict[str, Any]:
    with suppress(BadFile):
        return _mapping(read_document(_file()))
    return {}


@dataclass(frozen=True)
class Record:
    """One course's part of a progress document."""

    solved: frozenset[str] = frozenset()  # lessons, by key
    tried: Counter[str] = field(default_factory=Counter)  # how often each rule was put to the test
    missed: Counter[str] = field(default_factory=Counter)

    @staticmethod
    def read(document: dict[str, Any], course: str) -> "Record":
        solved, *counts = (_mapping(document.get(part)).get(course) for part in PARTS)
        tried, missed = (Counter({rule: n for rule, n in _mapping(each).items() if type(n) is int}) for each in counts)
        return Record(frozenset(map(str, solved) if isinstance(solved, list) else ()), +tried, +missed)

    def written(self, document: dict[str, Any], course: str) -> dict[str, Any]:
        """`document`, with this as its record of the course."""
        values = sorted(self.solved), dict(sorted(self.tried.items())), dict(sorted(self.missed.items()))
        parts = {part: _mapping(document.get(part)) | {course: each} for part, each in zip(PARTS, values, strict=True)}
        return {"format": FORMAT, **parts}

    def __or__(self, other: "Record") -> "Record":
        """Two copies of one learner's record. What they share counts once."""
        return Record(self.solved | other.solved, self.tried | other.tried, self.missed | other.missed)

    def merged(self, before: "Record", theirs: "Record") -> "Record":
        """This and `theirs` both began as `before`. The result has the changes of both."""
        return Record(
            (theirs.solved - (before.solved - self.solved)) | (self.solved - before.solved),
            self.tried + theirs.tried - before.tried,
            self.missed + theirs.missed - before.missed,
        )


class Progress:
    """One learner's record of one course, which is stored at each change."""

    def __init__(self, course: str, in_browser: bool) -> None:
        self.course, self.key = course, f"cardlab:{course}"
        self._in_browser = in_browser
        self.record = Record() if self._in_browser else Record.read(_on_disk(), course)
        self._last_on_disk = self.record
        self.when_forgotten: Callable[[], None] = lambda: None

    @property
    def solved(self) -> frozenset[str]:
        return self.record.solved

    def solve(self, lesson: str) -> None:
        self._change(self.record | Record(frozenset([lesson])))

    def forget(self) -> None:
        self._change(Record())
        self.when_forgotten()

    def tally(self, tried: Iterable[str] = (), missed: Iterable[str] = ()) -> None:
        """Count the rules that an attempt or a question put to the test."""
        now, wrong = self.record, set(missed) - {""}
        self._change(Record(now.solved, now.tried + Counter({*tried, *wrong} - {""}), now.missed + Counter(wrong)))

    def take_in(self, other: Record) -> None:
        """Add progress from a file. The same file twice adds no more."""
        self._change(self.record | other)

    def _change(self, record: Record) -> None:
        self.record = record
        if self._in_browser:
            return
        document = _on_disk()
        self.record = record.merged(self._last_on_disk, theirs := Record.read(document, self.course))
        self._last_on_disk = theirs
        with suppress(OSError, BadFile):  # a read-only home must not stop the lesson
            _file().parent.mkdir(parents=True, exist_ok=True)
            write_text(_file(), json.dumps(self.record.written(document, self.course), indent=1))
            self._last_on_disk = self.record

    def to_keep(self) -> dict[str, Any]:
        return self.record.written({}, self.course)

    def recall(self, before: dict[str, Any], now: dict[str, Any]) -> None:
        """The browser holds `now`, where this page last saw `before`."""
        self.record = self.record.merged(Record.read(before, self.course), Record.read(now, self.course))
