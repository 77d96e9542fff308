"""One try at a lesson, and the judging of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from cardlab.basics.errors import plain
from cardlab.bots.players import Player
from cardlab.engine.events import Step
from cardlab.engine.game import Game
from cardlab.engine.steps import GREEDY
from cardlab.engine.table import Table, seat_in
from cardlab.teaching.facts import matches
from cardlab.teaching.lesson_file import Lesson, Pattern
from cardlab.teaching.live_table import LiveTable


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
