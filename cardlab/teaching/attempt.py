"""A try at a lesson, and how it is judged."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from cardlab.basics.errors import plain
from cardlab.bots.players import Player
from cardlab.drawing.scene import Scene, Story
from cardlab.engine.events import Step
from cardlab.engine.game import Clause, Game
from cardlab.engine.steps import GREEDY
from cardlab.engine.table import Table, seat_in
from cardlab.teaching.blanks import Pattern, matches
from cardlab.teaching.extension import teaching_of
from cardlab.teaching.live_table import LiveTable

if TYPE_CHECKING:
    from cardlab.teaching.lesson_file import Lesson

MOST_TOLD = 3  # events, of a failed try


@dataclass(frozen=True)
class _Scripted(Player):
    """The other seats: they make the lesson's replies while those are legal, and else play greedily."""

    replies: list[str] = field(default_factory=list)

    def choose(self, table: Table, key: int) -> int:
        reply = self.replies.pop(0) if self.replies else None
        return table.legal_number(reply) if reply and table.why_not(reply) is None else super().choose(table, key)


class Attempt:
    """One try at a lesson."""

    def __init__(self, lesson: Lesson, game: Game) -> None:
        self._game = game
        table = lesson.table(game)
        for move in lesson.before:
            table.play(move)
        self.lesson, self._start = lesson, len(table.taken)
        self._others = _Scripted("script", GREEDY, watches=(), replies=list(lesson.replies))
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
        return play_solution(self.lesson, self._game).turns

    def _happened(self, pattern: Pattern | None) -> bool:
        return bool(pattern) and any(matches(event, pattern or {}) for step in self.steps for event in step.events)

    def _outcome(self) -> bool | None:
        """The verdict on the table as it is, which may be some scenes ahead of the screen."""
        lesson, table = self.lesson, self.live.table
        own = [step.move for step in self.steps if step.seat == lesson.seat and not step.move.startswith("mistake ")]
        own, solution = list(map(plain, own)), [plain(move) for move in lesson.solution if not move.startswith("pick ")]
        others_turn = not table.is_over and table.to_move not in self.live.people
        if self._happened(lesson.failed_by) or not (lesson.solved_by or own == solution[: len(own)]):
            return False
        if others_turn and self._others.replies:
            return None
        if self._happened(lesson.solved_by) if lesson.solved_by else own == solution:
            return True
        out_of_moves = len(own) >= len(solution) + lesson.spare_moves
        out_of_turns = bool(own) and others_turn and lesson.limit_turns and self.turns >= self._turns_allowed
        return False if table.is_over or out_of_moves or out_of_turns else None

    @property
    def verdict(self) -> bool | None:
        """Whether the goal was reached; None while the attempt goes on. A failure stops the screen where it shows."""
        outcome, live = self._outcome(), self.live
        return outcome if live.caught_up or (outcome is False and self._failure_shown()) else None

    def _failure_shown(self) -> bool:
        return len(self.live.scene().past) >= len(self.failure.past)

    @cached_property
    def failure(self) -> Scene:
        """Of a failed try, the scene that shows why: what decided it, or else the learner's last move."""
        live, failed_by = self.live, self.lesson.failed_by
        scenes = Story(live.table, live.viewer, live.names, live.people).scenes
        scenes = [scene for scene in scenes if scene.step > self._start] or scenes[-1:]
        steps = enumerate(self.steps, self._start + 1)
        last_move = max((number for number, step in steps if step.seat in live.people), default=0)
        decided = [scene for scene in scenes if scene.of_kind(*teaching_of(self._game).deciding)]
        failed = [scene for scene in scenes if failed_by and any(matches(event, failed_by) for event in scene.events)]
        moved = [scene for scene in scenes if scene.step >= last_move]
        return (decided[-1:] or failed or moved)[0]

    @property
    def why_failed(self) -> str:
        """What happened in that scene, in brief, and any rule that it broke."""
        events, failed_by = [event for event in self.failure.events if str(event)], self.lesson.failed_by
        failing = [event for event in events if failed_by and matches(event, failed_by)]
        return " ".join(map(str, filter(None, [*(failing or events)[:MOST_TOLD], self._broken])))

    def _rule(self, name: str) -> Clause | None:
        return next((rule for rule in self.live.table.game.rules.values() if plain(rule.name) == plain(name)), None)

    @property
    def taught(self) -> list[Clause]:
        return [rule for name in self.lesson.rules if (rule := self._rule(name))]

    @property
    def _broken(self) -> Clause | None:
        """The rule that the lesson says its `failed_by` breaks, once that has happened."""
        return self._rule(self.lesson.breaks) if self._happened(self.lesson.failed_by) else None

    @property
    def missed(self) -> Clause | None:
        """The one rule that the learner has just got wrong. A click while a bot moves is only impatience."""
        if (refusal := self.live.refusal) and self.live.my_turn:
            return None if self.lesson.free_tries else self._rule(refusal.rule)
        return (self._broken or next(iter(self.taught), None)) if self.verdict is False else None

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


def play_solution(lesson: Lesson, game: Game) -> Attempt:
    """The lesson, played by its solution."""
    attempt = Attempt(lesson.model_copy(update={"limit_turns": False}), game)
    attempt.run(lesson.solution)
    return attempt


def fault_of(lesson: Lesson, game: Game) -> str | None:
    """Why a lesson does not work in a game."""
    attempt = play_solution(lesson, game)
    if not attempt.verdict:
        return f"its solution does not reach its goal. {attempt.live.refusal or ''}".strip()
    if lesson.wrong and Attempt(lesson, game).run(lesson.wrong):
        return "its wrong answer reaches the goal too."
    return None
