"""A course's lessons, fitted to the house rules. One is left out only if its idea no longer holds."""

from collections.abc import Collection
from dataclasses import dataclass

from cardlab.basics.english import listed
from cardlab.basics.errors import CardlabError, plain
from cardlab.basics.validation import proper_names
from cardlab.engine.events import Step
from cardlab.engine.game import Game
from cardlab.teaching.attempt import Attempt, fault_of, play_solution
from cardlab.teaching.blanks import facts_of, holds
from cardlab.teaching.house_rules import option_in_words
from cardlab.teaching.lesson_file import Course, Lesson, fill_setup, fill_words


@dataclass(frozen=True)
class Syllabus:
    """The lessons that a learner gets under one set of house rules."""

    lessons: list[Lesson]  # the basics first
    left_out: dict[str, str]  # why, by title

    @property
    def basics(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.core]

    def medal(self, solved: Collection[str]) -> str | None:
        """A medal for all of the basics, and a cup for every lesson."""
        if not self.basics or count_solved(self.basics, solved) < len(self.basics):
            return None
        return "🏆" if count_solved(self.lessons, solved) == len(self.lessons) else "🏅"


def count_solved(lessons: Collection[Lesson], keys: Collection[str]) -> int:
    """How many of the lessons have one of these keys."""
    return sum(lesson.key in keys for lesson in lessons)


def _solvable(lesson: Lesson, game: Game, overrides: Collection[str]) -> Lesson | None:
    """The lesson, with these options as printed, if it can be set out and solved."""
    settings = game.settings
    try:
        fitted = fill_setup(lesson, game, {name: settings[name].default for name in overrides})
        return None if fault_of(fitted, game) else fitted
    except CardlabError:
        return None


def _because_of(game: Game, names: Collection[str]) -> str:
    return listed(f"“{option_in_words(game, name)}”" for name in names) or "the house rules"


def _needs_met(lesson: Lesson, game: Game, *overrides: str) -> bool:
    """Whether the house rules, with these options as printed, meet the lesson's needs."""
    try:
        changed = game.replace(**{name: game.settings[name].default for name in overrides})
    except CardlabError:
        return False
    return holds(lesson.needs, facts_of(changed, changed))


def _options_changing(rules: Collection[str], lesson: Lesson, game: Game) -> list[str]:
    """The changed options that bear on any of these rules, and that the lesson does not set for itself."""
    names = set(map(plain, rules))
    own = {"players", *proper_names(game.definition.Options, lesson.options, "option")}
    changed = [game.settings[name] for name in game.changes if name not in own]
    return [setting.name for setting in changed if names & set(map(plain, setting.rules))]


def _wrong_try(lesson: Lesson, game: Game) -> list[Step]:
    """What its wrong answer leads to. If a house rule allows that, the lesson's words would be false."""
    attempt = Attempt(lesson, game)
    attempt.run(lesson.wrong)
    return attempt.steps


def fit_lesson(lesson: Lesson, game: Game) -> Lesson | str:
    """The lesson as it is played under the house rules; or else the house rules that are against its idea."""
    if not (added := game.added_rules):
        return _fit_options(lesson, game)
    # No blank can know what an added rule does, so only playing the lesson can tell.
    without = game.replace(house_rules=[])
    if isinstance(fitted := _fit_options(lesson, without), str):
        return fitted
    try:
        attempt = play_solution(fitted, game)
        if (refusal := attempt.live.refusal) and (rule := game.rules.get(refusal.rule)) and rule.text in added:
            return f"“{rule.text.rstrip('.')}”"
        same = attempt.steps == play_solution(fitted, without).steps
        if attempt.verdict and same and _wrong_try(fitted, game) == _wrong_try(fitted, without):
            return fitted
    except CardlabError:  # it forbids a move that leads up to the lesson
        pass
    return fitted.model_copy(update={"options": fitted.options | {"house_rules": []}})


def _fit_options(lesson: Lesson, game: Game) -> Lesson | str:
    if game == game.printed():
        return lesson
    if lesson.needs and not _needs_met(lesson, game):
        blamed = [name for name in game.changes if _needs_met(lesson, game, name)]
        return _because_of(game, blamed or _options_changing(lesson.rules, lesson, game))
    if changing := _options_changing(lesson.fixed_rules, lesson, game):
        return _because_of(game, changing)
    if fitted := _solvable(lesson, game, ()):
        return fitted
    # The idea holds, but the cards do not work. The lesson does without as few house rules as it can.
    overrides = list(game.changes)
    if not (fitted := _solvable(lesson, game, overrides)):
        return _because_of(game, ())
    for name in list(overrides) if len(overrides) > 1 else ():
        if closer := _solvable(lesson, game, fewer := [other for other in overrides if other != name]):
            fitted, overrides = closer, fewer
    return fitted


@dataclass(frozen=True, kw_only=True)
class _FittedCourse(Course):
    game: Game
    syllabus: Syllabus


def prepared(course: Course, game: Game) -> Course:
    """The course with its lessons fitted and worded ahead, for a page whose Python is slow."""
    syllabus = fit_course(course, game)
    ready = Syllabus([fill_words(lesson, game) for lesson in syllabus.lessons], syllabus.left_out)
    return _FittedCourse(**vars(course), game=game, syllabus=ready)


def fit_course(course: Course, game: Game) -> Syllabus:
    """The course's lessons under the game's house rules."""
    if isinstance(course, _FittedCourse) and course.game == game:
        return course.syllabus
    fits = [(lesson.title, fit_lesson(lesson, game)) for lesson in course.lessons]
    extras = [] if game == game.printed() else [fit_lesson(lesson, game) for lesson in course.extras]
    kept = [each for each in (*(each for _, each in fits), *extras) if isinstance(each, Lesson)]
    left_out = {title: each for title, each in fits if isinstance(each, str)}
    return Syllabus(sorted(kept, key=lambda lesson: not lesson.core), left_out)
