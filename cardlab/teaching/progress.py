"""Which lessons a learner has solved. Kept in a file; or, when a class shares the server, in the browser."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs
from markupsafe import Markup

from cardlab.basics.errors import BadFile
from cardlab.drawing.markup import act, h
from cardlab.files.documents import parse_json, read_document
from cardlab.files.writing import write_text

FORMAT = 1


def _file() -> Path:
    return Path(os.environ.get("CARDLAB_DATA") or platformdirs.user_data_dir("cardlab")) / "progress.json"


def _courses(content: Any) -> dict[str, list[str]]:
    """Progress is not worth an error: whatever cannot be read counts as none."""
    courses = content.get("solved") if isinstance(content, dict) else None
    entries = courses.items() if isinstance(courses, dict) else ()
    return {name: list(map(str, titles)) for name, titles in entries if isinstance(titles, list)}


def _on_disk() -> dict[str, list[str]]:
    with suppress(BadFile):
        return _courses(read_document(_file()))
    return {}


class Progress:
    def __init__(self, course: str) -> None:
        self._course = course
        self._served = "VOILA_REQUEST_URL" in os.environ
        self._recalled = not self._served
        self.solved = set() if self._served else set(_on_disk().get(course, ()))

    def _text(self, others: dict[str, list[str]]) -> str:
        return json.dumps({"format": FORMAT, "solved": others | {self._course: sorted(self.solved)}}, indent=1)

    def keep(self, solved: set[str]) -> None:
        self.solved = solved
        if not self._served:
            with suppress(OSError, BadFile):  # a read-only home must not stop the lesson
                _file().parent.mkdir(parents=True, exist_ok=True)
                write_text(_file(), self._text(_on_disk()))

    def recall(self, text: str | None) -> None:
        self._recalled = True
        with suppress(BadFile):
            self.solved |= set(_courses(parse_json(text or "", "progress")).get(self._course, ()))

    def note(self) -> Markup | None:
        """Asks the browser for what it has kept, and from then on tells it what to keep."""
        if not self._served:
            return None
        wish = {"data_value": self._text({})} if self._recalled else {"do": act("recall")}
        return h("span", hidden=True, data_remember=f"cardlab:{self._course}", key="progress", **wish)
