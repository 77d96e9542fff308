"""A lesson file: what it holds, filling its blanks, and reading it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from cardlab.basics.errors import BadFile, BadValue, errors_in, look_up, plain
from cardlab.basics.validation import Model, proper_names, validate
from cardlab.engine.events import Event
from cardlab.engine.game import Game
from cardlab.engine.table import Table
from cardlab.files.decks import deck_in_document
from cardlab.files.reading import as_path, read_document
from cardlab.teaching.attempt import fault_of, play_solution
from cardlab.teaching.blanks import Pattern, facts_of, fill, has_blank, holds
from cardlab.teaching.extension import teaching_of

MAX_LESSONS = 200
WORDS = ("idea", "goal", "hint", "explanation")
_LISTS = ("rules", "before", "solution", "replies", "wrong")

# What the file holds


class Start(Model):
    """Where a lesson or an example begins."""

    title: str
    options: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)
    position: dict[str, Any] | None = None  # without one, the deal of `seed`
    seed: int = 0
    seat: int = 0

    def table(self, game: Game) -> Table:
        """The table that it starts at."""
        return game.adjusted(self.options).start(self.seed, self.position)


class LessonEntry(Start):
    """The keys of a lesson, as docs/teaching.md gives them."""

    key: str = ""  # what stored progress calls it, so that the title may be reworded; the title, if none is given
    core: bool = True
    rules: tuple[str, ...] = ()  # a failed try misses the first
    needs: str = ""  # what must be true of the house rules for the idea to hold
    idea: str
    goal: str
    hint: str
    explanation: str
    before: tuple[str, ...] = ()  # moves that lead up to the learner's first
    solution: tuple[str, ...]  # the learner's moves; "pick knock" presses a button
    replies: tuple[str, ...] = ()  # the other seats' moves
    solved_by: Pattern | None = None  # without it, only the solution itself will do
    failed_by: Pattern | None = None
    breaks: str = ""  # the rule that is got wrong when `failed_by` happens, if not the first of `rules`
    free_tries: bool = False  # the goal invites moves that will be refused, so those are no misses
    spare_moves: int = 0
    wrong: tuple[str, ...] = ()  # a try that must fail
    strict: bool = False
    all_up: bool = False


class Lesson(LessonEntry):
    """A lesson as it is played, whichever format it was read from."""

    blanks: dict[str, Any] = {}  # noqa: RUF012 (the values that have blanks, unfilled, by key)
    fixed_rules: tuple[str, ...] = ()  # its words cannot follow a change to these, so that leaves it out
    limit_turns: bool = True  # whether a try fails once it has used as many turns as the solution


class Note(Model):
    """A comment in the example game."""

    after: int  # this many moves
    say: str
    answer: str | None = None  # makes it a pause for "what would you play?"
    accept: tuple[str, ...] = ()  # moves that are as good as the one played; * stands for anything


class ExampleGame(Start):
    """A recorded game, with comments."""

    moves: str  # separated by commas
    notes: tuple[Note, ...]

    def finished(self, game: Game) -> Table:
        """The table after all of its moves."""
        table = self.table(game)
        for move in self.moves.split(","):
            table.play(move.strip())
        return table


class LessonFile(Model):
    """The top of a lesson file."""

    format: Literal[1, 2] = 1  # only `_converted` reads this
    game: str
    options: dict[str, Any] = {}  # noqa: RUF012 (for every lesson)
    lessons: list[Any]
    example: dict[str, Any] | None = None


# Filling the blanks


def _entry(given: Mapping[str, Any]) -> LessonEntry:
    # A single move or rule need not be written as a list, and several may be separated by commas.
    lists = {key: given[key].split(",") for key in _LISTS if isinstance(given.get(key), str)}
    given = {**given, **{key: [part.strip() for part in parts if part.strip()] for key, parts in lists.items()}}
    return validate(LessonEntry, {key: value for key, value in given.items() if value is not None}, "key")


def fill_setup(lesson: Lesson, game: Game, overrides: Mapping[str, Any]) -> Lesson:
    """The lesson with the blanks in its options, cards and moves filled. `overrides` are options for its table."""
    options = {**overrides, **lesson.options}
    if option_blanks := lesson.blanks.get("options"):
        options |= fill(option_blanks, facts_of(game.adjusted(overrides), game))
    changes: dict[str, Any] = {"options": options}
    if blanks := {key: value for key, value in lesson.blanks.items() if key not in (*WORDS, "options")}:
        given = {key: getattr(lesson, key) for key in LessonEntry.model_fields}
        changes = dict(_entry(given | fill(blanks, facts_of(game.adjusted(options), game)) | changes))
    return lesson.model_copy(update=changes)


def fill_words(lesson: Lesson, game: Game) -> Lesson:
    """The lesson with the blanks in its words filled. They may quote its solution, so `fill_setup` comes first."""
    blanks = {key: value for key, value in lesson.blanks.items() if key in WORDS}
    if not blanks:
        return lesson

    @cache  # The solution is played only if a blank asks.
    def events() -> list[Event]:
        return [event for step in play_solution(lesson, game).steps for event in step.events]

    facts = facts_of(game.adjusted(lesson.options), game, events)
    return lesson.model_copy(update=fill(blanks, facts, prose=True) | {"blanks": {}})


# Reading the file

S = TypeVar("S", bound=Start)


@dataclass(frozen=True)
class Course:
    """One game's lessons and example, as they were read."""

    name: str  # under which progress is kept
    lessons: Sequence[Lesson] = ()
    example: ExampleGame | None = None
    extras: Sequence[Lesson] = ()  # lessons for house rules alone: their `needs` fail under the printed ones
    from_teacher: bool = False  # whether it comes from a teacher's file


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


def _example(entry: Mapping[str, Any]) -> ExampleGame:
    given = proper_names(ExampleGame, entry, "key")
    if isinstance(given.get("notes"), list):
        given["notes"] = [validate(Note, note, "key of a note") for note in given["notes"]]
    return validate(ExampleGame, given, "key")


def _converted(given: dict[str, Any], file: LessonFile) -> Lesson:
    """A lesson in either format, as the one kind of `Lesson`."""
    if file.format == 1:  # Braces are plain text here, so its words cannot follow a house rule.
        entry = _entry(given)
        return Lesson(**dict(entry), fixed_rules=entry.rules, limit_turns=entry.spare_moves <= 0)
    blanks = {key: value for key, value in given.items() if has_blank(value) and key != "needs"}
    if isinstance(options := given.get("options"), dict):
        blanks["options"] = {name: value for name, value in options.items() if has_blank(value)}
        given = given | {"options": {name: value for name, value in options.items() if not has_blank(value)}}
    return Lesson(**dict(_entry(given)), blanks=blanks)


def _read_lesson(entry: Mapping[str, Any], file: LessonFile, game: Game, folder: Path) -> Lesson:
    given = proper_names(LessonEntry, entry, "key")
    if file.options and isinstance(options := given.get("options") or {}, dict):
        given["options"] = file.options | options
    lesson = _converted(given, file)
    lesson = lesson.model_copy(update={"key": lesson.key or lesson.title})
    return fill_setup(_with_deck(lesson, game, folder), game, {})


def _check(lesson: Lesson, game: Game) -> None:
    """Raise unless its rules exist, its solution works and its words can be filled in."""
    for rule in filter(None, (*lesson.rules, lesson.breaks)):
        look_up("rule", rule, game.rules)
    if fault := fault_of(lesson, game):
        raise BadValue(fault)
    fill_words(lesson, game)


def _top_of(file: Path, game: Game) -> LessonFile:
    content = read_document(file, LessonFile.model_fields)
    with errors_in(file.name, BadFile):
        top = validate(LessonFile, content, "key")
        if plain(top.game) != plain(game.name):
            raise BadValue(f"these are lessons for {top.game}, not {game.name}.")
        if len(top.lessons) > MAX_LESSONS:
            raise BadValue(f"there are more than the limit of {MAX_LESSONS} lessons.")
    return top


def read_course(game: Game, path: str | os.PathLike[str] | None = None) -> Course:
    """A teacher's lesson file, every lesson of which is tried first; or else the game's own lessons."""
    from_teacher = path is not None
    if (source := path if from_teacher else teaching_of(game).lessons) is None:
        return Course(game.name)
    file, printed = as_path(source), game.printed()
    top = _top_of(file, game)
    lessons: list[Lesson] = []
    extras: list[Lesson] = []
    for number, entry in enumerate(top.lessons, 1):
        with errors_in(f"{file.name}, lesson {number}", BadFile):
            lesson = _read_lesson(entry, top, printed, file.parent)
            if from_teacher:
                _check(lesson, printed)
            for part in ("title", "key"):
                if (name := getattr(lesson, part)) in (getattr(other, part) for other in (*lessons, *extras)):
                    raise BadValue(f"the {part} {name!r} is used twice.")
            is_extra = lesson.needs and not holds(lesson.needs, facts_of(printed, printed))
            (extras if is_extra else lessons).append(lesson)
    with errors_in(f"{file.name}, example", BadFile):
        example = None if top.example is None else _with_deck(_example(top.example), printed, file.parent)
        if example and from_teacher:
            example.finished(printed)
    return Course(f"{game.name}/{file.stem}" if from_teacher else game.name, lessons, example, extras, from_teacher)
