"""The file that a learner hands in: their progress under a name that they type. Nothing is sent anywhere."""

import json
import re
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from markupsafe import Markup
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from cardlab.basics.errors import BadFile, plain
from cardlab.drawing.controls import Download, box, fold, upload
from cardlab.drawing.markup import act, button, h
from cardlab.engine.game import Game
from cardlab.files.reading import parse_json, uploaded
from cardlab.teaching.lesson_file import Lesson
from cardlab.teaching.progress import Progress, Record

MAX_NAME = 60

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Counts = dict[str, dict[str, Annotated[int, Field(ge=0, le=10**9, strict=True)]]]  # by course and rule
Signature = tuple[Name, str]  # a learner's name and browser, which together tell one learner's files from another's


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True)  # a learner's page must start quickly


class Outline(_Part):
    """A course as the learner had it, so that the teacher needs neither its lesson file nor its house rules."""

    title: str
    lessons: dict[str, str]  # titles by key, in order
    rules: dict[str, str]  # texts by name
    taught_in: dict[str, str]  # a lesson's key, by rule


def outline_of(game: Game, lessons: Sequence[Lesson]) -> Outline:
    """A rule is taught in the first lesson that is chiefly about it, or else in the first that names it."""
    rules = {name: rule.text for name, rule in game.rules.items()}
    naming = [(lesson.rules[:1], lesson) for lesson in lessons] + [(lesson.rules, lesson) for lesson in lessons]
    keys = {plain(name): lesson.key for names, lesson in reversed(naming) for name in names}
    return Outline(
        title=game.title,
        lessons={lesson.key: lesson.title for lesson in lessons},
        rules=rules,
        taught_in={name: keys[plain(name)] for name in rules if plain(name) in keys},
    )


class HandedIn(_Part):
    """What the file holds."""

    format: Literal[1]
    learner: Name
    browser: str
    at: AwareDatetime
    earlier: list[Signature] = []
    solved: dict[str, list[str]]
    tried: Counts
    missed: Counts
    courses: dict[str, Outline] = {}

    @property
    def signatures(self) -> list[Signature]:
        return [*self.earlier, (self.learner, self.browser)]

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

    def __init__(self, courses: Sequence[Progress], outlines: Callable[[], dict[str, Outline]]) -> None:
        self._courses, self._outlines = courses, outlines
        self._name, self._message = "", ""
        self._browser = secrets.token_hex(4)  # tells two learners of one name from one who hands in twice
        self._signed: list[Signature] = []  # this learner's files so far
        self._afresh = False  # whether a new name is a new learner, and no correction
        for progress in courses:
            progress.when_forgotten = self.on_someone_else

    def to_keep(self) -> dict[str, Any]:
        return {"name": self._name, "browser": self._browser, "signed": self._signed, "afresh": self._afresh}

    def recall(self, before: dict[str, Any], now: dict[str, Any]) -> None:
        if self._name == before.get("name", ""):
            self._name = str(now.get("name", ""))
        if self._afresh == before.get("afresh", False):
            self._afresh = bool(now.get("afresh"))
        if list(map(list, self._signed)) == before.get("signed", []):
            with suppress(TypeError, ValueError):
                self._signed = [(str(name), str(browser)) for name, browser in now.get("signed", ())]
        self._browser = str(now.get("browser", self._browser))

    def _has_signed_as(self, name: str) -> bool:
        return any(name.casefold() == each.casefold() for each, _ in self._signed)

    def on_learner(self, value: str) -> None:
        self._name, self._message = " ".join(str(value).split())[:MAX_NAME], ""

    def on_someone_else(self) -> None:
        self._afresh = True

    def on_hand_in(self) -> Download | None:
        if not self._name:
            self._message = "Type your name first."
            return None
        own = self._name, self._browser
        is_new = self._afresh and not self._has_signed_as(self._name)
        earlier = [] if is_new else [each for each in self._signed if each != own]
        self._signed, self._afresh = [*earlier, own], False
        document: dict[str, Any] = {}
        for progress in self._courses:
            document = progress.record.written(document, progress.course)
        begun = [progress.course for progress in self._courses if progress.record != Record()]
        document["courses"] = {name: each.model_dump() for name, each in self._outlines().items() if name in begun}
        who = {"learner": self._name, "browser": self._browser, "at": datetime.now(UTC).isoformat(), "earlier": earlier}
        name = "cardlab-" + (re.sub(r"\W+", "-", self._name).strip("-") or "learner") + ".json"
        self._message = f"Look in your downloads for {name}, and give it to your teacher."
        return Download(name, json.dumps(who | document, indent=1, ensure_ascii=False))

    def on_bring(self, value: dict[str, str]) -> None:
        """Take in a handed-in file, and be its learner from now on; or the progress.json of a notebook."""
        name = value["name"]
        document = parse_json(uploaded(value).text(), name)
        if not isinstance(document, dict) or not isinstance(document.get("solved"), dict):
            raise BadFile(f"{name} holds no progress. Choose a file that was saved with “Save my results”.")
        if "learner" in document:
            work = read_hand_in(document, name)
            own = self._signed if self._has_signed_as(work.learner) else []
            self._signed = list(dict.fromkeys([*own, *work.signatures]))
            self._name, self._afresh = work.learner, False
        records = [Record.read(document, progress.course) for progress in self._courses]
        for progress, record in zip(self._courses, records, strict=True):
            progress.take_in(record)
        self._message = f"Lessons solved in {name}: {sum(len(record.solved) for record in records)}."

    def _renaming(self) -> Markup | None:
        """On a shared computer, a new name may be another learner's."""
        if not (self._name and self._signed) or self._afresh or self._has_signed_as(self._name):
            return None
        old = self._signed[-1][0]
        words = h("span", f"Your teacher will see {self._name} in place of {old}.")
        return h("div.cl-note.cl-row", words, button(f"I am not {old}", act("someone_else")), key="renaming")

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
            self._renaming(),  # below the button, which must not move as the name box is left
            h("p.cl-note", self._message, role="status", key="handed") if self._message else None,
        )
