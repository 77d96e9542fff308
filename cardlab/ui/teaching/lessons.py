"""Lessons as data, and the judging of an attempt at one."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from cardlab.engine.bots import Player
from cardlab.engine.errors import BadFile, BadValue, CardlabError, look_up, plain
from cardlab.engine.events import Event
from cardlab.engine.files import as_path, read_document
from cardlab.engine.game import Game
from cardlab.engine.kernel import GREEDY
from cardlab.engine.options import Model, proper_names, validate
from cardlab.engine.table import Table
from cardlab.engine.words import listed
from cardlab.ui.sitting import Sitting

MAX_LESSONS = 200
Pattern = dict[str, str | list[str]]  # an event's kind, rule, seat or details; a list means any of them


class Start(Model):
    """Where a lesson or an example begins."""

    title: str
    options: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)
    position: dict[str, Any] | None = None  # without one, the deal of `seed`
    seed: int = 0
    seat: int = 0

    def table(self, game: Game) -> Table:
        game = game.replace(**self.options)
        return game.deal(self.seed) if self.position is None else game._position(self.seed, self.position)


class Lesson(Start):
    core: bool = True
    rules: tuple[str, ...] = ()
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


class Note(Model):
    after: int  # this many moves
    say: str
    answer: str | None = None  # makes it a pause for "what would you play?"


class Example(Start):
    moves: str  # separated by commas
    notes: tuple[Note, ...]

    def finished(self, game: Game) -> Table:
        table = self.table(game)
        for move in self.moves.split(","):
            table.play(move.strip())
        return table


class _File(Model):
    format: Literal[1] = 1
    game: str
    lessons: list[Any]
    example: dict[str, Any] | None = None


def _matches(event: Event, pattern: Pattern) -> bool:
    facts = {"kind": event.kind, "rule": event.rule, "seat": event.seat, **event.details}

    def spellings(fact: object) -> set[str]:
        return {plain(fact), "yes" if fact else "no"} if isinstance(fact, bool) else {plain(fact)}

    return all(
        key in facts and spellings(facts[key]) & set(map(plain, [wanted] if isinstance(wanted, str) else wanted))
        for key, wanted in pattern.items()
    )


@dataclass(frozen=True)
class _Scripted(Player):
    """The other seats: they make the lesson's replies while those are legal, and else play greedily."""

    replies: list[str] = field(default_factory=list)

    def choose(self, table: Table, key: int) -> int:
        reply = self.replies.pop(0) if self.replies else None
        return table._checked(reply) if reply and table.why_not(reply) is None else super().choose(table, key)


class Attempt:
    """One try at a lesson."""

    def __init__(self, lesson: Lesson, game: Game) -> None:
        table = lesson.table(game)
        for move in lesson.before:
            table.play(move)
        self.lesson, self._start = lesson, len(table._taken)
        self._others = _Scripted("script", GREEDY, replies=list(lesson.replies))
        seats = [None if seat == table._seat(lesson.seat) else self._others for seat in range(table.game.players)]
        self.sitting = Sitting(table, seats, strict=lesson.strict, all_up=lesson.all_up, step_by_step=True)

    @property
    def verdict(self) -> bool | None:
        """Whether the goal was reached; None while the attempt goes on."""
        lesson, sitting, table = self.lesson, self.sitting, self.sitting.table
        steps = table.history[self._start :]
        own = [plain(step.move) for step in steps if step.seat == lesson.seat and not step.move.startswith("mistake ")]
        solution = [plain(move) for move in lesson.solution if not move.startswith("pick ")]

        def happened(pattern: Pattern | None) -> bool:
            return bool(pattern) and any(_matches(event, pattern or {}) for step in steps for event in step.events)

        reached = happened(lesson.solved_by) if lesson.solved_by else own == solution
        replying = not table.is_over and not sitting.my_turn and self._others.replies
        if not sitting.caught_up:
            return None
        if happened(lesson.failed_by) or not (lesson.solved_by or own == solution[: len(own)]):
            return False
        if replying:
            return None
        return True if reached else False if table.is_over or len(own) >= len(solution) + lesson.spare_moves else None

    def run(self, moves: Sequence[str]) -> bool:
        """Play some moves as a learner would, and say whether they solve the lesson."""
        waiting = list(moves)
        for _ in range(2_000):
            if (verdict := self.verdict) is not None:
                return verdict
            if not self.sitting.my_turn:
                self.sitting.on_next()
            elif not waiting or self.sitting.refusal:
                break
            elif (move := waiting.pop(0)).startswith("pick "):
                self.sitting.on_pick(move.split()[1:])
            else:
                self.sitting.on_move([move])
        return False


def _fault(lesson: Lesson, game: Game) -> str | None:
    """Why a lesson does not work in a game."""
    attempt = Attempt(lesson, game)
    if not attempt.run(lesson.solution):
        return f"its solution does not reach its goal. {attempt.sitting.refusal or ''}".strip()
    if lesson.wrong and Attempt(lesson, game).run(lesson.wrong):
        return "its wrong answer reaches the goal too."
    return None


def contradiction(lesson: Lesson, game: Game) -> str | None:
    """Why a lesson is left out under a game's house rules, if it is."""
    own = proper_names(game._definition.Options, lesson.options, "option")
    changes = [game._settings[name] for name in game._changes if name not in own and name != "players"]
    if any(setting.name == "deck" for setting in changes):
        return "it needs the built-in deck"
    taught = set(map(plain, lesson.rules))
    against = [f"“{setting.label}”" for setting in changes if taught & set(map(plain, setting.rules))]
    if against:
        return f"you changed {listed(against)}"
    try:
        return "its moves work differently under your house rules" if game._changes and _fault(lesson, game) else None
    except CardlabError:
        return "its cards cannot be set out under your house rules"


@dataclass(frozen=True)
class Course:
    name: str  # under which progress is kept
    lessons: Sequence[Lesson] = ()
    example: Example | None = None


def _checked(entry: Mapping[str, Any], game: Game, thorough: bool) -> Lesson:
    # A single move or rule need not be written as a list, and several may be separated by commas.
    lists = ("rules", "before", "solution", "replies", "wrong")
    given = proper_names(Lesson, entry, "key")
    given |= {key: [part.strip() for part in given[key].split(",")] for key in lists if isinstance(given.get(key), str)}
    lesson = validate(Lesson, {key: value for key, value in given.items() if value is not None}, "key")
    if thorough:
        for rule in lesson.rules:
            look_up("rule", rule, game.rules)
        if fault := _fault(lesson, game):
            raise BadValue(fault)
    return lesson


def read_course(game: Game, path: str | os.PathLike[str] | None = None) -> Course:
    """A teacher's lesson file, every lesson of which is tried first; or else the game's own lessons."""
    package = game._part("definition")
    own = Path(package.__file__ or "").with_name("lessons.yaml") if package else None
    if path is None and not (own and own.exists()):
        return Course(game.name)
    file = as_path(path or own or "")
    content, where, printed = read_document(file), file.name, Game(type(game._definition), {})
    try:
        parts = validate(_File, content, "key")
        if plain(parts.game) != plain(game.name):
            raise BadValue(f"these are lessons for {parts.game}, not {game.name}.")
        if len(parts.lessons) > MAX_LESSONS:
            raise BadValue(f"there are more than the limit of {MAX_LESSONS} lessons.")
        lessons: list[Lesson] = []
        for number, entry in enumerate(parts.lessons, 1):
            where = f"{file.name}, lesson {number}"
            lessons.append(_checked(entry, printed, path is not None))
            if lessons[-1].title in (lesson.title for lesson in lessons[:-1]):
                raise BadValue(f"the title {lessons[-1].title!r} is used twice.")
        where = f"{file.name}, example"
        example = None if parts.example is None else validate(Example, parts.example, "key")
        if example and path is not None:
            example.finished(printed)
    except CardlabError as error:
        raise BadFile(f"{where}: {error}") from None
    return Course(game.name if path is None else f"{game.name}/{file.stem}", lessons, example)
