"""Lessons as data, and the judging of an attempt at one."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from cardlab.basics.english import listed
from cardlab.basics.errors import BadFile, BadValue, CardlabError, look_up, plain
from cardlab.basics.models import proper_names, validate
from cardlab.bots.players import Player
from cardlab.engine.events import Event
from cardlab.engine.game import Game, definition_of, printed, ruleset_of
from cardlab.engine.steps import GREEDY
from cardlab.engine.table import Table, legal_number, playthrough_of, seat_in
from cardlab.files.decks import deck_in_document
from cardlab.files.documents import read_document
from cardlab.files.lessons import Example, Lesson, LessonFile, Note, Pattern, Start
from cardlab.files.reading import as_path
from cardlab.teaching.live_table import LiveTable
from cardlab.teaching.room import teaching_of

MAX_LESSONS = 200

S = TypeVar("S", bound=Start)


def _matches(event: Event, pattern: Pattern) -> bool:
    named = {"kind": event.kind, "rule": event.rule, "seat": event.seat, **event.details}
    facts = {plain(key): fact for key, fact in named.items()}

    def spellings(fact: object) -> set[str]:
        return {plain(fact), "yes" if fact else "no"} if isinstance(fact, bool) else {plain(fact)}

    return all(
        plain(key) in facts
        and spellings(facts[plain(key)]) & set(map(plain, [wanted] if isinstance(wanted, str) else wanted))
        for key, wanted in pattern.items()
    )


@dataclass(frozen=True)
class _Scripted(Player):
    """The other seats: they make the lesson's replies while those are legal, and else play greedily."""

    replies: list[str] = field(default_factory=list)

    def choose(self, table: Table, key: int) -> int:
        reply = self.replies.pop(0) if self.replies else None
        return legal_number(table, reply) if reply and table.why_not(reply) is None else super().choose(table, key)


class Attempt:
    """One try at a lesson."""

    def __init__(self, lesson: Lesson, game: Game) -> None:
        table = lesson.table(game)
        for move in lesson.before:
            table.play(move)
        self.lesson, self._start = lesson, len(playthrough_of(table).taken)
        self._others = _Scripted("script", GREEDY, replies=list(lesson.replies))
        seats = [
            None if seat == seat_in(table.game, lesson.seat) else self._others for seat in range(table.game.players)
        ]
        self.live = LiveTable(table, seats, strict=lesson.strict, all_up=lesson.all_up, step_by_step=True)

    @property
    def verdict(self) -> bool | None:
        """Whether the goal was reached; None while the attempt goes on."""
        lesson, live, table = self.lesson, self.live, self.live.table
        steps = table.history[self._start :]
        own = [plain(step.move) for step in steps if step.seat == lesson.seat and not step.move.startswith("mistake ")]
        solution = [plain(move) for move in lesson.solution if not move.startswith("pick ")]

        def happened(pattern: Pattern | None) -> bool:
            return bool(pattern) and any(_matches(event, pattern or {}) for step in steps for event in step.events)

        reached = happened(lesson.solved_by) if lesson.solved_by else own == solution
        replying = not table.is_over and not live.my_turn and self._others.replies
        if not live.caught_up:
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
            if not self.live.my_turn:
                self.live.on_next()
            elif not waiting or self.live.refusal:
                break
            elif (move := waiting.pop(0)).startswith("pick "):
                self.live.on_pick(move.split()[1:])
            else:
                self.live.on_move([move])
        return False


def _fault(lesson: Lesson, game: Game) -> str | None:
    """Why a lesson does not work in a game."""
    attempt = Attempt(lesson, game)
    if not attempt.run(lesson.solution):
        return f"its solution does not reach its goal. {attempt.live.refusal or ''}".strip()
    if lesson.wrong and Attempt(lesson, game).run(lesson.wrong):
        return "its wrong answer reaches the goal too."
    return None


def contradiction(lesson: Lesson, game: Game) -> str | None:
    """Why a lesson is left out under a game's house rules, if it is."""
    own = proper_names(definition_of(game).Options, lesson.options, "option")
    changes = [
        ruleset_of(game).settings[name] for name in ruleset_of(game).changes if name not in own and name != "players"
    ]
    if any(setting.name == "deck" for setting in changes):
        return "it needs the built-in deck"
    taught = set(map(plain, lesson.rules))
    against = [f"“{setting.label}”" for setting in changes if taught & set(map(plain, setting.rules))]
    if against:
        return f"you changed {listed(against)}"
    try:
        return (
            "its moves work differently under your house rules"
            if ruleset_of(game).changes and _fault(lesson, game)
            else None
        )
    except CardlabError:
        return "its cards cannot be set out under your house rules"


@dataclass(frozen=True)
class Course:
    name: str  # under which progress is kept
    lessons: Sequence[Lesson] = ()
    example: Example | None = None


def _with_deck(start: S, game: Game, folder: Path) -> S:
    """A lesson or an example with the deck that it names read in full."""
    key = next((key for key in start.options if plain(key) == "deck"), None)
    if key is None:
        return start
    source = start.options[key]
    if isinstance(source, str) and not os.path.exists(folder / source) and os.path.exists(source):  # noqa: PTH110
        source = str(Path(source).absolute())  # not beside the lessons, but in the working folder
    deck = game.replace(**start.options | {key: deck_in_document(source, folder)}).options["deck"]
    return start.model_copy(update={"options": start.options | {key: deck}})


def _example(entry: Mapping[str, Any]) -> Example:
    given = proper_names(Example, entry, "key")
    if isinstance(given.get("notes"), list):
        given["notes"] = [validate(Note, note, "key of a note") for note in given["notes"]]
    return validate(Example, given, "key")


def _checked(entry: Mapping[str, Any], game: Game, folder: Path, thorough: bool) -> Lesson:
    # A single move or rule need not be written as a list, and several may be separated by commas.
    lists = ("rules", "before", "solution", "replies", "wrong")
    given = proper_names(Lesson, entry, "key")
    given |= {key: [part.strip() for part in given[key].split(",")] for key in lists if isinstance(given.get(key), str)}
    lesson = validate(Lesson, {key: value for key, value in given.items() if value is not None}, "key")
    lesson = _with_deck(lesson.model_copy(update={"key": lesson.key or lesson.title}), game, folder)
    if thorough:
        for rule in lesson.rules:
            look_up("rule", rule, game.rules)
        if fault := _fault(lesson, game):
            raise BadValue(fault)
    return lesson


def read_course(game: Game, path: str | os.PathLike[str] | None = None) -> Course:
    """A teacher's lesson file, every lesson of which is tried first; or else the game's own lessons."""
    own = teaching_of(game).lessons
    if path is None and own is None:
        return Course(game.name)
    file = as_path(path or own or "")
    content, where = read_document(file, LessonFile.model_fields), file.name
    try:
        parts = validate(LessonFile, content, "key")
        if plain(parts.game) != plain(game.name):
            raise BadValue(f"these are lessons for {parts.game}, not {game.name}.")
        if len(parts.lessons) > MAX_LESSONS:
            raise BadValue(f"there are more than the limit of {MAX_LESSONS} lessons.")
        lessons: list[Lesson] = []
        for number, entry in enumerate(parts.lessons, 1):
            where = f"{file.name}, lesson {number}"
            lessons.append(_checked(entry, printed(game), file.parent, path is not None))
            for part in ("title", "key"):
                if (name := getattr(lessons[-1], part)) in (getattr(lesson, part) for lesson in lessons[:-1]):
                    raise BadValue(f"the {part} {name!r} is used twice.")
        where = f"{file.name}, example"
        example = None if parts.example is None else _with_deck(_example(parts.example), printed(game), file.parent)
        if example and path is not None:
            example.finished(printed(game))
    except CardlabError as error:
        raise BadFile(f"{where}: {error}") from None
    return Course(game.name if path is None else f"{game.name}/{file.stem}", lessons, example)
