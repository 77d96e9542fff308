"""What a lesson file holds."""

from typing import Any, Literal

from cardlab.basics.validation import Model
from cardlab.engine.game import Game
from cardlab.engine.table import Table

Pattern = dict[str, str | list[str]]  # an event's kind, rule, seat or details; a list means any of them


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
