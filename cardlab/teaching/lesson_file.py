"""A lesson file: what it holds, how a try at one of its lessons is judged, and reading it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, TypeVar

from cardlab.basics.errors import BadFile, BadValue, CardlabError, look_up, plain
from cardlab.basics.validation import Model, proper_names, validate
from cardlab.bots.players import Player
from cardlab.engine.events import Step
from cardlab.engine.game import Game
from cardlab.engine.steps import GREEDY
from cardlab.engine.table import Table, seat_in
from cardlab.files.decks import deck_in_document
from cardlab.files.reading import as_path, read_document
from cardlab.teaching.blanks import Pattern, facts_of, fill, has_blank, holds, matches
from cardlab.teaching.extension import teaching_of
from cardlab.teaching.live_table import LiveTable

# What a lesson file holds.


class Start(Model):
    """Where a lesson or an example begins."""

    title: str
    options: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)
    position: dict[str, Any] | None = None  # without one, the deal of `seed`
    seed: int = 0
    seat: int = 0

    def table(self, game: Game) -> Table:
        return game.adjusted(self.options).start(self.seed, self.position)


class Lesson(Start):
    key: str = ""  # what stored progress calls it, so that the title may be reworded; the title, if none is given
    core: bool = True
    rules: tuple[str, ...] = ()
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
    spare_moves: int = 0
    wrong: tuple[str, ...] = ()  # a try that must fail
    strict: bool = False
    all_up: bool = False
    written: dict[str, Any] | None = None  # set by the reader in format 2: the keys with their blanks unfilled


class Note(Model):
    after: int  # this many moves
    say: str
    answer: str | None = None  # makes it a pause for "what would you play?"
    accept: tuple[str, ...] = ()  # moves that are as good as the one played; * stands for anything


class Example(Start):
    moves: str  # separated by commas
    notes: tuple[Note, ...]

    def finished(self, game: Game) -> Table:
        table = self.table(game)
        for move in self.moves.split(","):
            table.play(move.strip())
        return table


class LessonFile(Model):
    format: Literal[1, 2] = 1  # in 2, lessons may have blanks
    game: str
    options: dict[str, Any] = {}  # noqa: RUF012 (for every lesson)
    lessons: list[Any]
    example: dict[str, Any] | None = None


# One try at a lesson, and the judging of it.


@dataclass(frozen=True)
class _Scripted(Player):
    """The other seats: they make the lesson's replies while those are legal, and else play greedily."""

    replies: list[str] = field(default_factory=list)

    def choose(self, table: Table, key: int) -> int:
        reply = self.replies.pop(0) if self.replies else None
        return table.legal_number(reply) if reply and table.why_not(reply) is None else super().choose(table, key)


class Attempt:
    """One try at a lesson. A `patient` one does not count the learner's turns."""

    def __init__(self, lesson: Lesson, game: Game, *, patient: bool = False) -> None:
        self._game = game
        self._patient = patient or (lesson.spare_moves > 0 and lesson.written is None)
        table = lesson.table(game)
        for move in lesson.before:
            table.play(move)
        self.lesson, self._start = lesson, len(table.taken)
        self._others = _Scripted("script", GREEDY, replies=list(lesson.replies))
        seats = [
            None if seat == seat_in(table.game, lesson.seat) else self._others for seat in range(table.game.players)
        ]
        self.live = LiveTable(table, seats, strict=lesson.strict, all_up=lesson.all_up, step_by_step=True)

    @property
    def steps(self) -> list[Step]:
        return self.live.table.history[self._start :]

    @property
    def turns(self) -> int:
        """How often the move has been the learner's."""
        return sum(seat == self.lesson.seat for seat, _ in groupby(step.seat for step in self.steps))

    @property
    def begun(self) -> bool:
        """Whether the learner has tried a move, or selected something."""
        return bool(self.turns or self.live.picked or self.live.refusal)

    @cached_property
    def _turns_allowed(self) -> int:
        return solved(self.lesson, self._game).turns

    @property
    def verdict(self) -> bool | None:
        """Whether the goal was reached; None while the attempt goes on."""
        lesson, live, table = self.lesson, self.live, self.live.table
        steps = self.steps
        own = [plain(step.move) for step in steps if step.seat == lesson.seat and not step.move.startswith("mistake ")]
        solution = [plain(move) for move in lesson.solution if not move.startswith("pick ")]

        def happened(pattern: Pattern | None) -> bool:
            return bool(pattern) and any(matches(event, pattern or {}) for step in steps for event in step.events)

        reached = happened(lesson.solved_by) if lesson.solved_by else own == solution
        replying = not table.is_over and not live.my_turn and self._others.replies
        if not live.caught_up:
            return None
        if happened(lesson.failed_by) or not (lesson.solved_by or own == solution[: len(own)]):
            return False
        if replying:
            return None
        if reached:
            return True
        out_of_moves = len(own) >= len(solution) + lesson.spare_moves
        handed_on = bool(own) and not (live.my_turn or self._patient)
        return False if table.is_over or out_of_moves or (handed_on and self.turns >= self._turns_allowed) else None

    def run(self, moves: Sequence[str]) -> bool:
        """Play some moves as a learner would, and say whether they solve the lesson."""
        waiting = list(moves)
        for _ in range(2_000):
            if (verdict := self.verdict) is not None:
                return verdict
            if not self.live.my_turn:
                self.live.on_next()
            elif not waiting or self.live.refusal:
                break
            elif (move := waiting.pop(0)).startswith("pick "):
                self.live.on_pick(move.split()[1:])
            else:
                self.live.on_move([move])
        return False


def solved(lesson: Lesson, game: Game) -> Attempt:
    """The lesson, played by its solution."""
    attempt = Attempt(lesson, game, patient=True)
    attempt.run(lesson.solution)
    return attempt


def fault_of(lesson: Lesson, game: Game) -> str | None:
    """Why a lesson does not work in a game."""
    attempt = solved(lesson, game)
    if not attempt.verdict:
        return f"its solution does not reach its goal. {attempt.live.refusal or ''}".strip()
    if lesson.wrong and Attempt(lesson, game).run(lesson.wrong):
        return "its wrong answer reaches the goal too."
    return None


# Reading a course: its lessons, with their blanks filled, and its example.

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
