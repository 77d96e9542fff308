"""The lesson player: one idea, a goal, and the real table to try it on."""

from typing import Any

from markupsafe import Markup

from cardlab.drawing.controls import fold
from cardlab.drawing.markup import act, button, h, join
from cardlab.engine.game import Game
from cardlab.teaching.lessons import Attempt, Course, contradiction
from cardlab.teaching.progress import Progress


class LessonPlayer:
    def __init__(self, game: Game, course: Course, progress: Progress) -> None:
        self._game, self._progress = game, progress
        self._afterwards = ("example", "watch") if course.example else ("play", "play")
        reasons = [(lesson, contradiction(lesson, game)) for lesson in course.lessons]
        self._left_out = [(lesson.title, why) for lesson, why in reasons if why]
        self._lessons = sorted((lesson for lesson, why in reasons if not why), key=lambda lesson: not lesson.core)
        self._attempt: Attempt | None = None
        unsolved = (at for at, lesson in enumerate(self._lessons) if lesson.key not in progress.solved)
        self.on_lesson(next(unsolved, 0))

    def parts(self) -> list[Any]:
        return [self._attempt.live] if self._attempt and self._attempt.verdict is None else []

    def on_lesson(self, at: int) -> None:
        self._at, self._hinted = at, False
        self._attempt = Attempt(self._lessons[at], self._game) if self._lessons else None

    def on_hint(self) -> None:
        self._hinted = True

    def on_forget(self) -> None:
        self._progress.keep(set())
        self.on_lesson(0)

    def _path(self, label: str, core: bool) -> Markup | None:
        solved = self._progress.solved
        lessons = [(at, lesson) for at, lesson in enumerate(self._lessons) if lesson.core == core]
        stops = [
            button(
                "✓" if lesson.key in solved else at + 1,
                act("lesson", at=at),
                "cl-stop",
                lesson.key in solved and "cl-main",
                title=lesson.title,
                aria_label=f"Lesson {at + 1}: {lesson.title}{', solved' if lesson.key in solved else ''}",
                aria_current=at == self._at and "step",
            )
            for at, lesson in lessons
        ]
        done = sum(lesson.key in solved for _, lesson in lessons)
        return h("div.cl-row.cl-path", h("span.cl-quiet", f"{label}: {done} of {len(stops)}"), stops) if stops else None

    def _result(self, attempt: Attempt, verdict: bool | None) -> Markup:
        lesson, again = attempt.lesson, act("lesson", at=self._at)
        hint = h("p.cl-note", h("strong", "Hint: "), lesson.hint, role="status")
        if verdict is None:
            return join(
                self._hinted and hint, h("div.cl-row", button("Hint", act("hint")), button("Start again", again))
            )
        if not verdict:
            sorry = h(
                "p.cl-note.cl-wrong",
                h("strong", "✗ Not quite. "),
                "That did not reach the goal. ",
                lesson.hint,
                role="alert",
            )
            return join(sorry, h("div.cl-row", button("Try again", again, "cl-main", data_focus=True, key="again")))
        following = self._lessons[self._at + 1 : self._at + 2]
        more = following and button(
            f"Next: {following[0].title} →", act("lesson", at=self._at + 1), "cl-main", data_focus=True, key="on"
        )
        tab, verb = self._afterwards
        ready = (not following or following[0].core != lesson.core) and button(
            f"You are ready: {verb} a game →", act("tab", name=tab), "cl-main", key="ready"
        )
        well_done = h("p.cl-note.cl-right", h("strong", "✓ Well done. "), lesson.explanation, role="status")
        return join(well_done, h("div.cl-row", ready, more or None))

    def draw(self) -> Markup:
        left_out = [h("p.cl-quiet", f"“{title}” is left out, because {why}.") for title, why in self._left_out]
        if not (attempt := self._attempt):
            return h("div.cl-stack", h("p", "There are no lessons here. Read the rules, and play."), left_out)
        lesson, verdict = attempt.lesson, attempt.verdict
        self._progress.tally_attempt(attempt)
        if verdict and lesson.key not in self._progress.solved:
            self._progress.keep(self._progress.solved | {lesson.key})
        return h(
            "div.cl-stack",
            h("div.cl-row.cl-paths", self._path("The basics", True), self._path("The corners", False)),
            h("h3", f"{self._at + 1}. {lesson.title}"),
            h("p.cl-prose", lesson.idea),
            h("p.cl-note.cl-goal", h("strong", "Your goal: "), lesson.goal),
            h(
                "div",
                attempt.live.draw(self._result(attempt, verdict), wait=verdict is not None),
                key=f"lesson-{self._at}",
            ),
            left_out,
            bool(self._progress.solved)
            and fold("Start the whole course again", button("Forget my progress", act("forget"))),
        )
