"""Reading a course: its lessons, with their blanks filled, and its example."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from cardlab.basics.errors import BadFile, BadValue, CardlabError, look_up, plain
from cardlab.basics.validation import proper_names, validate
from cardlab.engine.game import Game
from cardlab.files.decks import deck_in_document
from cardlab.files.reading import as_path, read_document
from cardlab.teaching.attempt import fault_of, solved
from cardlab.teaching.facts import facts_of, fill, has_blank, holds
from cardlab.teaching.lesson_file import Example, Lesson, LessonFile, Note, Start
from cardlab.teaching.room import teaching_of

MAX_LESSONS = 200
WORDS = ("idea", "goal", "hint", "explanation")
_LISTS = ("rules", "before", "solution", "replies", "wrong")

S = TypeVar("S", bound=Start)


def _lesson(given: Mapping[str, Any]) -> Lesson:
    # A single move or rule need not be written as a list, and several may be separated by commas.
    lists = {key: given[key].split(",") for key in _LISTS if isinstance(given.get(key), str)}
    given = {**given, **{key: [part.strip() for part in parts if part.strip()] for key, parts in lists.items()}}
    return validate(Lesson, {key: value for key, value in given.items() if value is not None}, "key")


def staged(lesson: Lesson, house: Game, overrides: Mapping[str, Any]) -> Lesson:
    """A lesson with the blanks in its cards and moves filled, and with options `lent` to it. Its words wait."""
    written = lesson.written or {}
    options = {**overrides, **lesson.options}
    if has_blank(own := written.get("options")):
        options |= fill(own, facts_of(house.adjusted(overrides), house))
    blanks = {key: value for key, value in written.items() if key not in (*WORDS, "options")}
    if not blanks:
        return lesson.model_copy(update={"options": options})
    return _lesson(dict(lesson) | fill(blanks, facts_of(house.adjusted(options), house)) | {"options": options})


def worded(lesson: Lesson, house: Game) -> Lesson:
    """A staged lesson with the blanks in its words filled."""
    blanks = {key: value for key, value in (lesson.written or {}).items() if key in WORDS}
    if not blanks:
        return lesson
    attempt = solved(lesson, house)
    facts = facts_of(attempt.live.table.game, house, [event for step in attempt.steps for event in step.events])
    return lesson.model_copy(update=fill(blanks, facts, prose=True) | {"written": {}})


@dataclass(frozen=True)
class Course:
    name: str  # under which progress is kept
    lessons: Sequence[Lesson] = ()
    example: Example | None = None
    extras: Sequence[Lesson] = ()  # lessons for house rules alone: their `needs` fail under the printed ones
    teachers: bool = False  # whether it comes from a teacher's file


def _with_deck(start: S, game: Game, folder: Path) -> S:
    """A lesson or an example with the deck that it names read in full."""
    key = next((key for key in start.options if plain(key) == "deck"), None)
    if key is None or start.options[key] is None:
        return start
    source = start.options[key]
    if isinstance(source, str) and not os.path.exists(folder / source) and os.path.exists(source):  # noqa: PTH110
        source = str(Path(source).absolute())  # not beside the lessons, but in the working folder
    deck = game.adjusted(start.options | {key: deck_in_document(source, folder)}).options["deck"]
    return start.model_copy(update={"options": start.options | {key: deck}})


def _example(entry: Mapping[str, Any]) -> Example:
    given = proper_names(Example, entry, "key")
    if isinstance(given.get("notes"), list):
        given["notes"] = [validate(Note, note, "key of a note") for note in given["notes"]]
    return validate(Example, given, "key")


def _checked(entry: Mapping[str, Any], file: LessonFile, game: Game, folder: Path, thorough: bool) -> Lesson:
    given = proper_names(Lesson, entry, "key") | {"written": None}
    if file.options and isinstance(own := given.get("options") or {}, dict):
        given["options"] = file.options | own
    if file.format > 1:
        written = {key: value for key, value in given.items() if has_blank(value) and key != "needs"}
        if isinstance(own := given.get("options"), dict):
            written["options"] = {name: value for name, value in own.items() if has_blank(value)}
            given["options"] = {name: value for name, value in own.items() if not has_blank(value)}
        given["written"] = written
    lesson = _lesson(given)
    lesson = staged(_with_deck(lesson.model_copy(update={"key": lesson.key or lesson.title}), game, folder), game, {})
    if thorough:
        for rule in lesson.rules:
            look_up("rule", rule, game.rules)
        if fault := fault_of(lesson, game):
            raise BadValue(fault)
        worded(lesson, game)
    return lesson


def read_course(game: Game, path: str | os.PathLike[str] | None = None) -> Course:
    """A teacher's lesson file, every lesson of which is tried first; or else the game's own lessons."""
    own = teaching_of(game).lessons
    if path is None and own is None:
        return Course(game.name)
    file = as_path((own or "") if path is None else path)
    content, where = read_document(file, LessonFile.model_fields), file.name
    try:
        parts = validate(LessonFile, content, "key")
        if plain(parts.game) != plain(game.name):
            raise BadValue(f"these are lessons for {parts.game}, not {game.name}.")
        if len(parts.lessons) > MAX_LESSONS:
            raise BadValue(f"there are more than the limit of {MAX_LESSONS} lessons.")
        as_printed = game.printed()
        lessons: list[Lesson] = []
        extras: list[Lesson] = []
        for number, entry in enumerate(parts.lessons, 1):
            where = f"{file.name}, lesson {number}"
            lessons.append(_checked(entry, parts, as_printed, file.parent, path is not None))
            for part in ("title", "key"):
                if (name := getattr(lessons[-1], part)) in (getattr(lesson, part) for lesson in lessons[:-1]):
                    raise BadValue(f"the {part} {name!r} is used twice.")
            if lessons[-1].needs and not holds(lessons[-1].needs, facts_of(as_printed, as_printed)):
                extras.append(lessons[-1])
        where = f"{file.name}, example"
        example = None if parts.example is None else _with_deck(_example(parts.example), as_printed, file.parent)
        if example and path is not None:
            example.finished(as_printed)
    except CardlabError as error:
        raise BadFile(f"{where}: {error}") from None
    name = game.name if path is None else f"{game.name}/{file.stem}"
    return Course(name, [lesson for lesson in lessons if lesson not in extras], example, extras, path is not None)
