"""A course's lessons, fitted to the house rules. One is left out only if its idea no longer holds."""

from collections.abc import Collection
from dataclasses import dataclass

from cardlab.basics.english import listed
from cardlab.basics.errors import CardlabError, plain
from cardlab.basics.validation import proper_names
from cardlab.engine.game import Game
from cardlab.teaching.blanks import facts_of, holds
from cardlab.teaching.lesson_file import Course, Lesson, Start, fault_of, solved, staged, worded


@dataclass(frozen=True)
class Syllabus:
    lessons: list[Lesson]  # the basics first
    left_out: dict[str, str]  # why, by title

    @property
    def basics(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.core]


def count_solved(lessons: Collection[Lesson], keys: Collection[str]) -> int:
    return sum(lesson.key in keys for lesson in lessons)


def _said(game: Game, name: str) -> str:
    value = game.options[name]
    if name == "deck":
        return "a special one" if value else "the usual one"
    if isinstance(value, bool):
        return "on" if value else "off"
    return "as printed" if value is None else f"{value:,}" if isinstance(value, int) else str(value).replace("_", " ")


def option_in_words(game: Game, name: str) -> str:
    return f"{game.settings[name].label}: {_said(game, name)}"


def added_rules(game: Game) -> list[str]:
    """The sentences of the rules that `with_rules` added."""
    return [rule.text for rule in game.rules.values() if rule.source == "house rule"]


def house_rules_in_words(game: Game) -> list[str]:
    return [*(f"{option_in_words(game, name)}." for name in game.changes), *added_rules(game)]


def departures(start: Start, house: Game) -> str:
    """Tells the learner which of the house rules a lesson's or an example's table does without."""
    game = house.adjusted(start.options)
    own, changes = game.options | {"players": house.players}, house.changes  # who sits there is plain
    differing = [
        "It has other cards."
        if name == "deck"
        else f"{option_in_words(game, name)} here, but {_said(house, name)} in yours."
        for name, value in changes.items()
        if own[name] != value
    ]
    if "house_rules" in start.options:
        differing += [f"It does without this rule: {sentence}" for sentence in added_rules(house)]
    return " ".join(["This table is not quite like your game.", *differing]) if differing else ""


def _works(lesson: Lesson, house: Game, overrides: Collection[str]) -> Lesson | None:
    """The lesson, with these options as printed, if it can be set out and solved."""
    settings = house.settings
    try:
        fitted = staged(lesson, house, {name: settings[name].default for name in overrides})
        return None if fault_of(fitted, house) else fitted
    except CardlabError:
        return None


def _because_of(house: Game, names: Collection[str]) -> str:
    return listed(f"“{option_in_words(house, name)}”" for name in names) or "the house rules"


def _meets(lesson: Lesson, house: Game, *overrides: str) -> bool:
    """Whether the house rules, with these options as printed, meet the lesson's needs."""
    try:
        game = house.replace(**{name: house.settings[name].default for name in overrides})
    except CardlabError:
        return False
    return holds(lesson.needs, facts_of(game, game))


def _touching(lesson: Lesson, house: Game) -> list[str]:
    """The house rules that change a rule which the lesson teaches, and that it does not set for itself."""
    taught = set(map(plain, lesson.rules))
    own = {"players", *proper_names(house.definition.Options, lesson.options, "option")}
    changed = [house.settings[name] for name in house.changes if name not in own]
    return [setting.name for setting in changed if taught & set(map(plain, setting.rules))]


def fit(lesson: Lesson, house: Game) -> Lesson | str:
    """The lesson as it is played under the house rules; or else the house rules that are against its idea."""
    if not (added := added_rules(house)):
        return _fit_options(lesson, house)
    # No blank can know what an added rule does, so only playing the lesson can tell.
    without = house.replace(house_rules=[])
    if isinstance(fitted := _fit_options(lesson, without), str):
        return fitted
    try:
        attempt = solved(fitted, house)
        if (refusal := attempt.live.refusal) and (rule := house.rules.get(refusal.rule)) and rule.text in added:
            return f"“{rule.text.rstrip('.')}”"
        if attempt.verdict and attempt.steps == solved(fitted, without).steps:
            return fitted
    except CardlabError:  # it forbids a move that leads up to the lesson
        pass
    return fitted.model_copy(update={"options": fitted.options | {"house_rules": []}})


def _fit_options(lesson: Lesson, house: Game) -> Lesson | str:
    if house == house.printed():
        return lesson
    if lesson.needs and not _meets(lesson, house):
        blamed = [name for name in house.changes if _meets(lesson, house, name)]
        return _because_of(house, blamed or _touching(lesson, house))
    if lesson.written is None and (touching := _touching(lesson, house)):  # its words cannot follow
        return _because_of(house, touching)
    if fitted := _works(lesson, house, ()):
        return fitted
    # The idea holds, but the cards do not work. The lesson does without as few house rules as it can.
    overrides = list(house.changes)
    if not (fitted := _works(lesson, house, overrides)):
        return _because_of(house, ())
    for name in list(overrides) if len(overrides) > 1 else ():
        if closer := _works(lesson, house, fewer := [other for other in overrides if other != name]):
            fitted, overrides = closer, fewer
    return fitted


@dataclass(frozen=True, kw_only=True)
class _Prepared(Course):
    house: Game
    taught: Syllabus


def prepared(course: Course, house: Game) -> Course:
    """The course with its lessons fitted and worded ahead, for a page whose Python is slow."""
    taught = syllabus(course, house)
    ready = Syllabus([worded(lesson, house) for lesson in taught.lessons], taught.left_out)
    return _Prepared(**vars(course), house=house, taught=ready)


def syllabus(course: Course, house: Game) -> Syllabus:
    if isinstance(course, _Prepared) and course.house == house:
        return course.taught
    fits = [(lesson.title, fit(lesson, house)) for lesson in course.lessons]
    extras = [] if house == house.printed() else [fit(lesson, house) for lesson in course.extras]
    kept = [each for each in (*(each for _, each in fits), *extras) if isinstance(each, Lesson)]
    left_out = {title: each for title, each in fits if isinstance(each, str)}
    return Syllabus(sorted(kept, key=lambda lesson: not lesson.core), left_out)
