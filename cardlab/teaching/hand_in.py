"""The file that a learner hands in: their progress under a name that they type. Nothing is sent anywhere."""

import base64
import json
import re
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from markupsafe import Markup
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from cardlab.basics.errors import BadFile
from cardlab.drawing.controls import Download, box, fold, upload
from cardlab.drawing.markup import act, button, h
from cardlab.files.reading import decode, parse_json
from cardlab.teaching.progress import Progress, Record

MAX_NAME = 60

Counts = dict[str, dict[str, Annotated[int, Field(ge=0, le=10**9, strict=True)]]]  # by course and rule


class HandedIn(BaseModel):
    """What the file holds."""

    model_config = ConfigDict(defer_build=True)  # only a teacher reads one, and a learner's page must start quickly

    format: Literal[1]
    learner: str = Field(min_length=1, max_length=MAX_NAME)
    browser: str
    at: AwareDatetime
    solved: dict[str, list[str]]
    tried: Counts
    missed: Counts

    def records(self) -> dict[str, Record]:
        document = self.model_dump()
        return {course: Record.read(document, course) for course in self.solved}


def read_hand_in(document: Any, name: str) -> HandedIn:
    """A handed-in file's content, checked. `name` is the file's, for a message."""
    try:
        work = HandedIn.model_validate(document)
    except ValidationError as error:
        if not isinstance(document, dict) or "learner" not in document:
            raise BadFile(f"{name} was not saved with “Hand in my work”.") from None
        part = error.errors()[0]["loc"][0]
        cause = "is from a newer cardlab, or is damaged" if part == "format" else f"is damaged: see its {part!r}"
        raise BadFile(f"{name} {cause}.") from None
    if any(record.missed - record.tried for record in work.records().values()):
        raise BadFile(f"{name} is damaged: it has more misses than tries.")
    return work


class HandIn:
    """The form in which a learner saves their results, or carries on from them."""

    key = "cardlab-learner"

    def __init__(self, courses: Sequence[Progress]) -> None:
        self._courses = courses
        self._name, self._message = "", ""
        self._browser = secrets.token_hex(4)  # tells two learners of one name from one who hands in twice

    def to_keep(self) -> dict[str, Any]:
        return {"name": self._name, "browser": self._browser}

    def recall(self, before: dict[str, Any], now: dict[str, Any]) -> None:
        if self._name == before.get("name", ""):
            self._name = str(now.get("name", ""))
        self._browser = str(now.get("browser", self._browser))

    def on_learner(self, value: str) -> None:
        self._name, self._message = " ".join(str(value).split())[:MAX_NAME], ""

    def on_hand_in(self) -> Download | None:
        if not self._name:
            self._message = "Type your name first."
            return None
        document: dict[str, Any] = {}
        for progress in self._courses:
            document = progress.record.written(document, progress.course)
        who = {"learner": self._name, "browser": self._browser, "at": datetime.now(UTC).isoformat(timespec="seconds")}
        name = "cardlab-" + (re.sub(r"\W+", "-", self._name).strip("-") or "learner") + ".json"
        self._message = f"Look in your downloads for {name}, and give it to your teacher."
        return Download(name, json.dumps(who | document, indent=1, ensure_ascii=False))

    def on_bring(self, value: dict[str, str]) -> None:
        """Take in a handed-in file, or the progress.json of a notebook."""
        name = value["name"]
        document = parse_json(decode(base64.b64decode(value["base64"]), name), name)
        if not isinstance(document, dict) or not isinstance(document.get("solved"), dict):
            raise BadFile(f"{name} holds no progress. Choose a file that was saved with “Save my results”.")
        records = [Record.read(document, progress.course) for progress in self._courses]
        for progress, record in zip(self._courses, records, strict=True):
            progress.take_in(record)
        self._message = f"Lessons solved in {name}: {sum(len(record.solved) for record in records)}."

    def draw(self) -> Markup:
        return fold(
            "Hand in my work",
            h("p.cl-quiet", "This saves a small file: your name, the lessons you solved and the rules you missed."),
            h("div.cl-fields", box("Your name", self._name, act("learner"), maxlength=MAX_NAME, autocomplete="off")),
            h(
                "div.cl-row",
                button("Save my results", act("hand_in"), "cl-main", key="hand-in"),
                upload("Carry on from a results file…", act("bring"), ".json"),
            ),
            h("p.cl-note", self._message, role="status", key="handed") if self._message else None,
        )
