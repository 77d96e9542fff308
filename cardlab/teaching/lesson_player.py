"""The lesson player: one idea, a goal and the real table to try it on; and the prize at the finish."""

from collections.abc import Collection
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.drawing.controls import fold
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.page import board, confetti
from cardlab.engine.game import Game
from cardlab.teaching.attempt import Attempt
from cardlab.teaching.house_rules import differences_in_words, house_rules_note
from cardlab.teaching.lesson_file import fill_words
from cardlab.teaching.live_table import rule_tag
from cardlab.teaching.progress import Progress
from cardlab.teaching.syllabus import Syllabus, count_solved

_GROUPS = {True: "The basics", False: "Special cases"}
_CUE = "Your turn. Do what your goal says."  # the table's own prompt would offer other moves too


class LessonPlayer:
    """Takes a learner through a syllabus. `afterwards` is what the finish offers."""

    def __init__(self, game: Game, syllabus: Syllabus, progress: Progress, afterwards: Markup) -> None:
        self._game, self._syllabus, self._progress, self._afterwards = game, syllabus, progress, afterwards
        self._lessons = syllabus.lessons
        self._attempt: Attempt | None = None  # None at the finish
        self._at, self._tries, self._forgetting = -1, 0, False
        if (at := self._next_unsolved(core=True)) is not None:
            self.on_lesson(at)
        elif self._lessons and not syllabus.basics:
            self.on_lesson(self._next_unsolved(core=False) or 0)

    def parts(self) -> list[Any]:
        return [self._attempt.live] if self._attempt and self._attempt.verdict is None else []

    def _next_unsolved(self, core: bool) -> int | None:
        """The next among the basics or the special cases, going round to any that were skipped."""
        solved = self._progress.solved
        waiting = [at for at, lesson in enumerate(self._lessons) if lesson.core == core and lesson.key not in solved]
        return min(waiting, key=lambda at: at <= self._at, default=None)

    def on_lesson(self, at: int) -> None:
        self._attempt = Attempt(fill_words(self._lessons[at], self._game), self._game)
        self._at, self._hinted, self._tries, self._forgetting = at, False, self._tries + 1, False
        self._missed: set[str] = set()  # in this try, which counts each rule once
        self._judged = False

    def on_hint(self) -> None:
        self._hinted = True

    def on_finish(self) -> None:
        if self._next_unsolved(core=True) is None:
            self._attempt, self._at = None, -1

    def on_ask_to_forget(self, asking: bool) -> None:
        self._forgetting = asking

    def on_forget(self) -> None:
        self._progress.forget()
        self.on_lesson(0)

    def _record(self, attempt: Attempt, verdict: bool | None) -> None:
        if self._judged:
            return
        self._judged = verdict is not None
        if (rule := attempt.missed) and rule.name not in self._missed:
            self._missed.add(rule.name)
            self._progress.tally(missed=[rule.name])
        if verdict:
            self._progress.tally({rule.name for rule in attempt.taught} - self._missed)
            self._progress.solve(attempt.lesson.key)

    def _path(self, core: bool) -> Markup | None:
        solved = self._progress.solved
        lessons = {at: lesson for at, lesson in enumerate(self._lessons) if lesson.core == core}
        stops = [
            button(
                "★" if lesson.key in solved else at + 1,
                act("lesson", at=at),
                "cl-stop",
                lesson.key in solved and "cl-solved",
                title=lesson.title,
                aria_label=f"Lesson {at + 1}: {lesson.title}{', solved' if lesson.key in solved else ''}",
                aria_current=at == self._at and "step",
            )
            for at, lesson in lessons.items()
        ]
        count = f"{_GROUPS[core]}: {count_solved(lessons.values(), solved)} of {len(stops)}"
        return h("div.cl-row.cl-path", h("span.cl-quiet", count), stops) if stops else None

    def _onward(self, core: bool, main: bool = True) -> Markup:
        at = self._next_unsolved(core=core)
        at = self._next_unsolved(core=True) if at is None else at
        if at is None:
            label, do = "You are ready: get your prize →", act("finish")
        else:
            label, do = f"Next: {self._lessons[at].title} →", act("lesson", at=at)
        return button(label, do, main and "cl-main", "cl-go", data_focus=main, key="on" if main else "more")

    def _result(self, attempt: Attempt, verdict: bool | None) -> Markup:
        lesson, again = attempt.lesson, act("lesson", at=self._at)
        if verdict is None:
            note = self._hinted and h("p.cl-note", h("strong", "Hint: "), lesson.hint, role="status", key="hint")
            buttons = join(not self._hinted and button("Hint", act("hint"), key="hint"), button("Start again", again))
        elif verdict:
            note = h("p.cl-note.cl-right", h("strong", "★ Well done! "), lesson.explanation, role="status", key="right")
            buttons = self._onward(lesson.core)
        else:
            note = h("p.cl-note.cl-wrong", h("strong", "✗ Not quite. "), lesson.hint, role="alert", key="wrong")
            buttons = button("Try again", again, "cl-main", "cl-go", data_focus=True, key="again")
        return h("div.cl-stack.cl-result", note, h("div.cl-row", buttons), cls=[verdict is not None and "cl-judged"])

    def _lesson(self, attempt: Attempt) -> Markup:
        lesson, verdict = attempt.lesson, attempt.verdict
        self._record(attempt, verdict)
        aside, scored = differences_in_words(lesson, self._game), verdict is not None and any(attempt.live.table.scores)
        return h(
            "section.cl-lesson",
            self._path(lesson.core),
            h(
                "div.cl-stack.cl-idea",
                h("h3", f"{self._at + 1}. {lesson.title}"),
                h("p", lesson.idea),
                aside and h("p.cl-quiet", aside),
                data_show=True,
            ),
            # The focus starts here, since its ring on the first card would look like a hint.
            h(
                "p.cl-note.cl-goal",
                h("strong", "Your goal: "),
                lesson.goal,
                tabindex="-1",
                data_focus=not attempt.begun,
            ),
            h(
                "div.cl-trying",
                _failure(attempt)
                if verdict is False
                else attempt.live.draw(wait=bool(verdict), cue="" if attempt.begun else _CUE),
                cls=[scored and "cl-scored"],
                data_show=True,
            ),
            self._result(attempt, verdict),
            key=f"try-{self._tries}",
        )

    def _finish(self) -> Markup:
        at = self._next_unsolved(core=False)
        cup = h("span", "For the gold cup, solve the special cases too.")
        more = at is not None and h("div.cl-row", cup, self._onward(core=False, main=False))
        below = h("h3", "What next?"), self._afterwards, more, house_rules_note(self._game)
        return _finish_page(self._game, self._syllabus, self._progress.solved, *below)

    def _forget(self) -> Markup:
        if not self._forgetting:
            return button("Forget my progress", act("ask_to_forget", asking=True), key="forget")
        stars = amount(len(self._progress.solved), "star")
        return h(
            "div.cl-note.cl-stack",
            h("p", f"Forget your {stars} in {self._game.title}, and start again? This cannot be undone."),
            h(
                "div.cl-row",
                # The harmless answer takes the first button's place and focus, in case of a double click.
                button("No, keep my progress", act("ask_to_forget", asking=False), "cl-main", key="forget"),
                button("Yes, forget it", act("forget")),
            ),
            role="alert",
        )

    def draw(self) -> Markup:
        left_out = [
            h("p.cl-quiet", f"“{title}” is left out, because of {why}.")
            for title, why in self._syllabus.left_out.items()
        ]
        if not self._lessons:
            return h("div.cl-stack", h("p", "There are no lessons here. Read the rules, and play."), left_out)
        if not self._attempt and (at := self._next_unsolved(core=True)) is not None:  # another tab has started afresh
            self.on_lesson(at)
        page = self._lesson(self._attempt) if self._attempt else self._finish()
        shown = self._attempt and self._attempt.lesson.core
        others = [self._path(core) for core in _GROUPS if core is not shown]
        forget = bool(self._progress.solved) and self._forget()
        more = [each for each in (*others, *left_out, forget) if each]
        return join(page, fold("More lessons, and starting again", *more) if more else None)


def _failure(attempt: Attempt) -> Markup:
    """The table where a try went wrong, and on it what happened."""
    scene, missed = attempt.failure, attempt.missed
    why = (attempt.live.my_turn and attempt.live.refusal) or attempt.why_failed
    note = h(
        "p.cl-note.cl-wrong.cl-failed", h("strong", "✗ "), why, " ", missed and rule_tag(missed.name), role="alert"
    )
    return board(scene, [scene], prompt=note)


def _finish_page(game: Game, syllabus: Syllabus, solved: Collection[str], *below: Any) -> Markup:
    """For a learner who has solved all of the basics."""
    learnt = [lesson for lesson in syllabus.lessons if lesson.key in solved]
    everything = len(learnt) == len(syllabus.lessons)
    words = h(
        "div.cl-stack",
        h("h2.cl-big", f"You can play {game.title}!"),
        h(
            "p.cl-aim",
            "You solved every lesson." if everything else f"You solved all {len(syllabus.basics)} basic lessons.",
        ),
        h("ul.cl-learnt", (h("li", lesson.title) for lesson in learnt), aria_label="What you have learnt"),
    )
    medal = h("span.cl-medal", syllabus.medal(solved) or "🏆", role="img", aria_label="Your prize")
    hero = h("div.cl-hero.cl-finish", confetti(), medal, words, data_show=True)
    return h("div.cl-stack.cl-front", hero, below, key="finish")
